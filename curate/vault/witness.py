"""A world in which all the clauses are true, mended locally as clauses arrive.

New clauses break a few instances. A SAT solver flips atoms to mend those, the flips may break further instances, and so
on until none is broken or the broken ones cannot all hold. The work depends on what the new clauses trigger, and not on
how many there are. Success is a proof, since the world is there. Failure is only a lead: this world keeps every two
names apart, those of an ∃ too, and an equality may need otherwise.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from pysat.solvers import Minisat22

from curate.vault.clauses import EQUAL, THING, Atom, Clause, Literal, Term, unnamed

_MOST_MATCHES = 2_000_000  # of single literals
_MOST_CONFLICTS = 100_000
_Binding = dict[int, Term]
_Key = tuple[str, int] | tuple[str, int, int, Term]


class TooMuchWork(Exception):
    """The clauses trigger more instances than it is worth listing, or ones too hard to mend."""


def _watch_key(literal: Literal) -> object:
    positive, (name, terms) = literal
    return (positive, name, len(terms)) if any(isinstance(term, int) for term in terms) else literal


def _match(pattern: Sequence[Term], terms: Sequence[Term], binding: _Binding) -> _Binding | None:
    extended = dict(binding)
    for wanted, found in zip(pattern, terms, strict=True):
        if (extended.setdefault(wanted, found) if isinstance(wanted, int) else wanted) != found:
            return None
    return extended


class Witness:
    # Dicts stand in for sets throughout, so that the order of the search does not depend on PYTHONHASHSEED.

    def __init__(self) -> None:
        self._true: defaultdict[_Key, dict[tuple[Term, ...], None]] = defaultdict(dict)
        self._watching: defaultdict[object, dict[tuple[Clause, Literal], None]] = defaultdict(dict)
        self._clauses: dict[int, list[Clause]] = {}
        self._matches = 0
        self.add([Clause(((True, (THING, (unnamed(0, 0),))),), 0)])  # the universe is not empty

    def add(self, clauses: Sequence[Clause]) -> set[int] | None:
        """Take the clauses in, or else stay as before and return the owners of some that would not fit together."""
        for clause in clauses:
            self._clauses.setdefault(clause.owner, []).append(clause)
            for literal in clause.literals:
                self._watching[_watch_key(literal)][clause, literal] = None
        self._matches, fitted = 0, False
        before: dict[Atom, bool] = {}
        try:
            owners = self._mend([broken for clause in clauses for broken in self._broken(clause, {})], before)
            fitted = owners is None
            return owners
        finally:
            if not fitted:
                for atom, value in before.items():
                    self._set(atom, value)
                for clause in clauses:
                    self.remove(clause.owner)

    def remove(self, owner: int) -> None:
        """The world needs no mending: it satisfies fewer clauses all the more."""
        for clause in self._clauses.pop(owner, ()):
            for literal in clause.literals:
                del self._watching[_watch_key(literal)][clause, literal]

    def _mend(self, broken: Iterable[Clause], before: dict[Atom, bool]) -> set[int] | None:
        numbers: dict[Atom, int] = {}
        owners: dict[int, int] = {}  # each owner's switch
        with Minisat22() as solver:
            solver.conf_budget(_MOST_CONFLICTS)
            while instances := dict.fromkeys(broken):
                for literals, owner in instances:
                    switch = owners.setdefault(owner, len(numbers) + len(owners) + 1)
                    for _, atom in literals:
                        numbers.setdefault(atom, len(numbers) + len(owners) + 1)
                        before.setdefault(atom, self._holds(atom))
                    solver.add_clause([-switch, *(numbers[atom] * (1 if sign else -1) for sign, atom in literals)])
                solver.set_phases([number if before[atom] else -number for atom, number in numbers.items()])
                if (mended := solver.solve_limited(list(owners.values()))) is None:
                    raise TooMuchWork
                if not mended:
                    core = set(solver.get_core())
                    return {owner for owner, switch in owners.items() if switch in core}
                model = solver.get_model()
                flips = [atom for atom, number in numbers.items() if (model[number - 1] > 0) != self._holds(atom)]
                for atom in flips:
                    self._set(atom, not self._holds(atom))
                broken = [instance for atom in flips for instance in self._broken_by(atom)]
        return None

    def _holds(self, atom: Atom) -> bool:
        name, terms = atom
        return terms[0] == terms[1] if name == EQUAL else terms in self._true.get((name, len(terms)), ())

    def _set(self, atom: Atom, value: bool) -> None:
        name, terms = atom
        keys: list[_Key] = [(name, len(terms))]
        if len(terms) > 1:
            keys += [(name, len(terms), place, term) for place, term in enumerate(terms)]
        for key in keys:
            if value:
                self._true[key][terms] = None
            else:
                self._true[key].pop(terms, None)

    def _broken_by(self, atom: Atom) -> Iterator[Clause]:
        """The broken instances in which the atom, just flipped, makes a literal false."""
        positive, (name, terms) = not self._holds(atom), atom
        for key in ((positive, atom), (positive, name, len(terms))):
            for clause, (_, (_, pattern)) in self._watching.get(key, ()):
                if (binding := _match(pattern, terms, {})) is not None:
                    yield from self._broken(clause, binding)

    def _broken(self, clause: Clause, binding: _Binding) -> Iterator[Clause]:
        """The clause's false instances that extend the binding."""
        self._matches += len(clause.literals)
        if self._matches > _MOST_MATCHES:
            raise TooMuchWork
        ground: list[Literal] = []
        unbound: list[tuple[Collection[tuple[Term, ...]], tuple[Term, ...]]] = []
        for positive, (name, pattern) in clause.literals:
            terms = tuple(binding.get(term, term) if isinstance(term, int) else term for term in pattern)
            if int not in map(type, terms):
                if self._holds((name, terms)) == positive:
                    return
                if name != EQUAL:
                    ground.append((positive, (name, terms)))
            elif not positive and name != EQUAL:
                unbound.append((self._candidates(name, terms), terms))
        if not unbound:
            yield Clause(tuple(ground), clause.owner)
            return
        candidates, pattern = min(unbound, key=lambda each: len(each[0]))
        for terms in candidates:
            if (extended := _match(pattern, terms, binding)) is not None:
                yield from self._broken(clause, extended)

    def _candidates(self, name: str, pattern: tuple[Term, ...]) -> Collection[tuple[Term, ...]]:
        keys: list[_Key] = [(name, len(pattern), at, term) for at, term in enumerate(pattern) if isinstance(term, str)]
        return min((self._true.get(key, {}) for key in keys or [(name, len(pattern))]), key=len)

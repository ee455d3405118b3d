"""Hiding proofs among rules, for the ladder's lower rungs. Properties are numbers here, and rules are clauses.

Each conclusion gets a proof of the rung's length, and a near miss: a proof of the opposite with one sign wrong.
Random rules fill the rest. A rule is only added if every planted proof stays the only one, so the wrong answer always
fits all the rules but one, and a reader who overlooks that one finds nothing amiss.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any

from curate.families.logicbench.deduction import Clause, deduce
from curate.families.logicbench.rungs import ProofRung

_WIDTH = 3
_FACTS = 3
_TRIES = 60
_FEWEST_MENTIONS = 3
_SLACK = 4
_NESTED = 2


@dataclass(frozen=True)
class Subject:
    """A named thing: what is stated of it, and what is to follow."""

    facts: tuple[int, ...]
    conclusion: int


def plant(asked: Sequence[int], rung: ProofRung, random: Random) -> tuple[list[Subject], list[Clause]] | None:
    """A subject for each of the `asked` properties, and the rules. None if this draw left no room for them all."""
    from pysat.solvers import Solver

    others = [number for number in range(1, rung.properties + 1) if number not in asked]
    subjects = [Subject(_signed(random.sample(others, _FACTS), random), *_signed([each], random)) for each in asked]
    with Solver(name="minisat22") as solver:
        rules = _Rules(solver, rung.properties, subjects)
        for subject in subjects:
            use = {number: rules.uses[number] + rules.uses[-number] for number in others}
            proofs = _proofs(subject.facts, subject.conclusion, use, rung, random)
            if not any(rules.add(proof, proves=subject) for proof in islice(proofs, _TRIES)):
                return None
            opposed = islice(_proofs(subject.facts, -subject.conclusion, use, rung, random), _TRIES)
            if not any(rules.add(_spoilt(proof, subject, random)) for proof in opposed):
                return None
        if not all(_even_out(rules, number, others, random) for number in dict.fromkeys(asked)):
            return None
        _fill(rules, others, rung.rules, random)
        return subjects, rules.clauses


def _signed(properties: Sequence[int], random: Random) -> tuple[int, ...]:
    return tuple(number * random.choice((1, -1)) for number in properties)


def _least_used(use: Mapping[int, int], count: int, slack: float, random: Random) -> list[int]:
    """In a random order. Using all about equally often leaves nothing to learn from counting."""
    chosen = sorted(use, key=lambda each: use[each] + slack * random.random())[:count]
    return random.sample(chosen, count)


def _even_out(rules: "_Rules", asked: int, others: Sequence[int], random: Random) -> bool:
    """Put an asked property in as many rules with each sign, or the commoner sign would be the answer."""
    wanted = max(rules.uses[asked], rules.uses[-asked], _FEWEST_MENTIONS)
    for _ in range(_TRIES):
        rarer = min((asked, -asked), key=rules.uses.__getitem__)
        if rules.uses[rarer] == wanted:
            return True
        rules.add([(rarer, *_signed(random.sample(others, _WIDTH - 1), random))])
    return False


def _fill(rules: "_Rules", properties: Sequence[int], most: int, random: Random) -> None:
    literals, refused = [sign * number for number in properties for sign in (1, -1)], 0
    while len(rules.clauses) < most and refused < _TRIES:
        slack = _SLACK + refused / 4  # the least used may be those that fit nowhere
        clause = tuple(_least_used({literal: rules.uses[literal] for literal in literals}, _WIDTH, slack, random))
        refused = 0 if len(set(map(abs, clause))) == _WIDTH and rules.add([clause]) else refused + 1


def _proofs(
    facts: Sequence[int], conclusion: int, use: Mapping[int, int], rung: ProofRung, random: Random
) -> Iterator[list[Clause]]:
    """Endless sets of rules that give the conclusion from the facts, and need suppositions as deep as the rung's.

    Each starts as the bare conclusion, and grows by dividing a rule into two that a new property links.
    """
    free = {number: times for number, times in use.items() if number not in map(abs, facts)}
    while True:
        clauses: list[Clause] = [(conclusion,)]
        for link in _signed(_least_used(free, rung.steps - 1, _SLACK, random), random):
            one, other = _divided(clauses.pop(0), bool(rung.case_depth), random)
            clauses += [(*one, link), (*other, -link)]
        if all(len(clause) == _WIDTH for clause in clauses):
            continue  # it would hold of everything
        if len({frozenset(map(abs, clause)) for clause in clauses}) < len(clauses):
            continue  # two rules about the same properties would catch the eye
        depths = (depth for depth in range(_NESTED) if deduce(clauses, frozenset(), depth, [(-conclusion,)]))
        if next(depths, _NESTED) == rung.case_depth:
            yield [(*clause, *(-fact for fact in random.sample(facts, _WIDTH - len(clause)))) for clause in clauses]


def _divided(clause: Clause, into_cases: bool, random: Random) -> tuple[Clause, Clause]:
    """Two parts that cover the clause, each with room for one more literal. Where they overlap, they are two cases."""
    literals = tuple(random.sample(clause, len(clause)))
    first = literals[: _WIDTH - 1]
    if not into_cases:
        return first, literals[len(first) :]
    return first, literals[-random.choice((1, 2, 2) if len(clause) == _WIDTH else (1, 1, 2)) :]


def _spoilt(proof: list[Clause], subject: Subject, random: Random) -> list[Clause]:
    """The proof with the sign of one of its links turned."""
    given = {abs(literal) for literal in (*subject.facts, subject.conclusion)}
    place, link = random.choice(
        [(at, each) for at, rule in enumerate(proof) for each in rule if abs(each) not in given]
    )
    turned = tuple(-literal if literal == link else literal for literal in proof[place])
    return [*proof[:place], turned, *proof[place + 1 :]]


@dataclass
class _Possibility:
    """Something that must stay possible: the literals, with every rule but the one that is `waived`."""

    literals: tuple[int, ...]
    waived: Clause = ()
    example: frozenset[int] = frozenset()
    """A model of it, kept so that most new rules need no solver."""


class _Rules:
    def __init__(self, solver: Any, properties: int, subjects: Sequence[Subject]) -> None:
        self.clauses: list[Clause] = []
        self.uses: Counter[int] = Counter()
        self._solver, self._properties, self._fresh = solver, properties, count(properties + 1)
        self._switches: dict[Clause, int] = {}
        """Of the rules of proofs, which must each be waived in turn."""
        self._possibilities = [_Possibility(subject.facts) for subject in subjects]
        self._stated: set[frozenset[int]] = set()

    def add(self, clauses: Sequence[Clause], proves: Subject | None = None) -> bool:
        """Add all of them, unless they repeat a rule, contradict a subject's facts or give a second proof."""
        if len(set(map(frozenset, clauses)) - self._stated) < len(clauses):
            return False
        new = {clause: next(self._fresh) for clause in clauses}
        for clause, switch in new.items():
            self._solver.add_clause([-switch, *clause])
        wanted = [_Possibility((*proves.facts, -proves.conclusion), clause) for clause in clauses] if proves else []
        fits = all(self._stays(each, new) for each in (*wanted, *self._possibilities))
        if fits:
            self.clauses += clauses
            self.uses.update(literal for clause in clauses for literal in clause)
            self._stated.update(map(frozenset, clauses))
            self._possibilities += wanted
        if fits and proves:
            self._switches |= new
        else:
            for switch in new.values():
                self._solver.add_clause([switch if fits else -switch])
        return fits

    def _stays(self, possibility: _Possibility, new: dict[Clause, int]) -> bool:
        if not any(map(possibility.example.isdisjoint, new)):
            return True
        on = [switch for clause, switch in (self._switches | new).items() if clause != possibility.waived]
        if not self._solver.solve([*possibility.literals, *on]):
            return False
        possibility.example = frozenset(self._solver.get_model()[: self._properties])
        return True

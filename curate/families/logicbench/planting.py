"""Hiding proofs among rules, for the ladder. Properties are numbers here, and rules are clauses.

Each conclusion gets a proof of the rung's length, and a near miss: a proof of the opposite with one sign wrong. Random
rules fill the rest. A rule is only added if every planted proof stays the only one, so the wrong answer always fits
all the rules but one, and a reader who overlooks that one finds nothing amiss.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from random import Random
from typing import Any

from curate.families.logicbench.deduction import Clause, deduce
from curate.families.logicbench.rungs import Rung

_WIDTH = 3
_FACTS = 3
_TRIES = 60
_TRIES_PER_RULE = 20


@dataclass(frozen=True)
class Subject:
    """A named thing: what is stated of it, and what is to follow."""

    facts: tuple[int, ...]
    conclusion: int


def plant(asked: Sequence[int], rung: Rung, random: Random) -> tuple[list[Subject], list[Clause]] | None:
    """A subject for each of the `asked` properties, and the rules. None if this draw left no room for them all."""
    from pysat.solvers import Solver

    others = [number for number in range(1, rung.properties + 1) if number not in asked]
    subjects = [Subject(_signed(random.sample(others, _FACTS), random), *_signed([each], random)) for each in asked]
    with Solver(name="minisat22") as solver:
        rules = _Rules(solver, rung.properties, subjects)
        for subject in subjects:
            proofs = _proofs(subject.facts, subject.conclusion, others, rung, random)
            if not any(rules.add(proof, proves=subject) for proof in islice(proofs, _TRIES)):
                return None
            opposed = _proofs(subject.facts, -subject.conclusion, others, rung, random)
            if not any(rules.add(_spoilt(proof, subject, random)) for proof in islice(opposed, _TRIES)):
                return None
        for _ in range(_TRIES_PER_RULE * rung.rules):
            if len(rules.clauses) >= rung.rules:
                return subjects, rules.clauses
            rules.add([_signed(random.sample(range(1, rung.properties + 1), _WIDTH), random)])
    return None


def _signed(properties: Sequence[int], random: Random) -> tuple[int, ...]:
    return tuple(number * random.choice((1, -1)) for number in properties)


def _proofs(
    facts: Sequence[int], conclusion: int, properties: Sequence[int], rung: Rung, random: Random
) -> Iterator[list[Clause]]:
    """Endless sets of rules that give the conclusion from the facts, and need suppositions as deep as the rung's."""
    free = [number for number in properties if number not in map(abs, facts)]
    while True:
        clauses: list[Clause] = [(conclusion,)]
        for link in _signed(random.sample(free, rung.steps - 1), random):
            one, other = _divided(clauses.pop(random.randrange(len(clauses))), bool(rung.case_depth), random)
            clauses += [(*one, link), (*other, -link)]
        if all(len(clause) == _WIDTH for clause in clauses):
            continue  # it would hold of everything
        if len({frozenset(map(abs, clause)) for clause in clauses}) < len(clauses):
            continue  # two rules about the same properties would catch the eye
        depths = (depth for depth in count() if deduce(clauses, frozenset(), depth, [(-conclusion,)]))
        if next(depths) == rung.case_depth:
            yield [(*clause, *(-fact for fact in random.sample(facts, _WIDTH - len(clause)))) for clause in clauses]


def _divided(clause: Clause, into_cases: bool, random: Random) -> tuple[Clause, Clause]:
    """Two parts that cover the clause, each with room for one more literal. Where they overlap, they are two cases."""
    literals = tuple(random.sample(clause, len(clause)))
    first = literals[: _WIDTH - 1]
    if not into_cases:
        return first, literals[len(first) :]
    return first, literals[-random.choice((1, 2, 2)) :]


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

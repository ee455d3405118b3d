"""A puzzle's columns `solution` and `splits`, as a release writes them. The verifier has a method of its own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from curate.families.logicbench.deduction import Clause
from curate.families.logicbench.puzzles import MAX_SPLITS, WEIGHT_OF_A_PAIR, Puzzle
from curate.logic.fol import print_formula


def solutions(clauses: Sequence[Clause], most: int) -> list[list[int]]:
    """Up to `most` of them, each with a literal for every atom."""
    from pysat.solvers import Solver

    found: list[list[int]] = []
    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        while len(found) < most and solver.solve():
            found.append(solver.get_model())
            solver.add_clause([-literal for literal in found[-1]])
    return found


def solution_of(puzzle: Puzzle) -> list[str]:
    """The atoms that are true in one of its solutions. It must have one."""
    [solution] = solutions(puzzle.clauses, 1)
    return sorted(print_formula(puzzle.atoms[literal - 1]) for literal in solution if literal > 0)


def count_splits(clauses: Sequence[Clause]) -> int | None:
    """How often DPLL with unit propagation splits, to try every case. None if more than `MAX_SPLITS` times.

    A literal weighs 1 for each open clause that it is in, or `WEIGHT_OF_A_PAIR` if that has two literals left. The
    split is on the first atom with the largest product of its two weights, each plus one.
    """
    search = _Search(clauses)
    splits, cases = 0, [search.start]
    while cases:
        case = cases.pop()
        if not any(case.by_width):
            continue
        if (splits := splits + 1) > MAX_SPLITS:
            return None
        atom = search.best_split(case)
        cases += filter(None, (search.supposing(literal, case) for literal in (atom, -atom)))
    return splits


@dataclass(frozen=True)
class _Case:
    free: frozenset[int]
    """The atoms that have no value yet."""
    by_width: Sequence[int]
    """The open clauses that have no literal left, one, two and so on."""


class _Search:
    """A set of clauses is a bit mask here, which is several times as fast as rewriting a list of them."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._clauses, self._having = clauses, defaultdict[int, int](int)
        by_width = [0] * (max(map(len, clauses)) + 1)
        for place, clause in enumerate(clauses):
            by_width[len(clause)] |= 1 << place
            for literal in clause:
                self._having[literal] |= 1 << place
        self.start = _Case(frozenset(map(abs, self._having)), by_width)

    def best_split(self, case: _Case) -> int:
        pairs, longer = case.by_width[2], sum(case.by_width[3:])

        def weight(literal: int) -> int:
            having = self._having[literal]
            return WEIGHT_OF_A_PAIR * (having & pairs).bit_count() + (having & longer).bit_count()

        return max(sorted(case.free), key=lambda atom: (weight(atom) + 1) * (weight(-atom) + 1))

    def supposing(self, literal: int, case: _Case) -> _Case | None:
        """With all that unit propagation adds. None if a clause is then broken."""
        free, by_width = set(case.free), case.by_width
        while True:
            free.remove(abs(literal))
            unmet, shortened = ~self._having[literal], self._having[-literal]
            by_width = [(own & ~shortened | wider & shortened) & unmet for own, wider in pairwise([*by_width, 0])]
            broken, units, *_ = by_width
            if broken:
                return None
            if not units:
                return _Case(frozenset(free), by_width)
            literal = next(each for each in self._clauses[units.bit_length() - 1] if abs(each) in free)

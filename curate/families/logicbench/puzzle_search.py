"""Trying every case of a puzzle, for the generator and for a release's columns. The verifier has a method of its own.

Clause learning gains little on balanced clauses: on the top rung, MiniSat takes about ten times as long as this search.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING

from curate.families.logicbench.deduction import Clause
from curate.families.logicbench.puzzles import WEIGHT_OF_A_PAIR, Puzzle, most_splits

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    _Bits = NDArray[np.uint8]

_CASES_AT_ONCE = 2048


@dataclass(frozen=True)
class Search:
    splits: int
    solutions: int
    backbone: frozenset[int]
    """The literals that all the solutions share. Empty if there is no solution."""


@lru_cache(maxsize=256)  # for a row's `splits` and `solution`, and for `baseline/solver`
def search(clauses: tuple[Clause, ...]) -> Search | None:
    """Tries every case by DPLL with unit propagation. None if that takes more than `most_splits`.

    A literal weighs 1 for each open clause that it is in, or `WEIGHT_OF_A_PAIR` if that has two literals left. The
    split is on the first atom with the largest product of its two weights, each plus one.
    """
    import numpy as np

    tables = _Tables(clauses)
    splits, solutions, shared = 0, 0, np.ones(len(tables.literals), bool)
    waiting: list[NDArray[np.bool_]] = [np.zeros((1, len(tables.literals)), bool)]
    while waiting:
        cases, weights = tables.propagated(waiting.pop())
        solved = ~weights.any(axis=0)
        shared &= cases[solved].all(axis=0)
        solutions += sum(2 ** (tables.atoms - int(case.sum())) for case in cases[solved])
        split = tables.best_atoms(cases, weights)[~solved]
        if (splits := splits + len(split)) > most_splits(len(clauses)):
            return None
        cases = np.repeat(cases[~solved], 2, axis=0)
        cases[np.arange(len(cases)), np.stack([split, -split], axis=1).ravel()] = True
        waiting += [cases[start : start + _CASES_AT_ONCE] for start in range(0, len(cases), _CASES_AT_ONCE)]
    return Search(splits, solutions, frozenset(tables.literals[shared].tolist() if solutions else ()))


def solution_of(puzzle: Puzzle) -> list[int]:
    """A literal of every atom. The puzzle must have a solution."""
    from pysat.solvers import Solver

    found = search(puzzle.clauses)
    with Solver(name="minisat22", bootstrap_with=puzzle.clauses) as solver:
        solver.solve(sorted(found.backbone) if found else [])
        return list(solver.get_model())


class _Tables:
    """Works on many cases at once. A case says of each literal whether it is true, with -1 at the last place.

    The literal 0 pads short clauses, and is false. A further clause pads the lists of rare literals, and is never open.
    """

    def __init__(self, clauses: Sequence[Clause]) -> None:
        import numpy as np

        self.atoms = max(abs(literal) for clause in clauses for literal in clause)
        self.literals = np.array([*range(self.atoms + 1), *range(-self.atoms, 0)])
        having = defaultdict(list)
        for place, clause in enumerate(clauses):
            for literal in clause:
                having[literal].append(place)
        self._nth_literal = np.array(list(zip_longest(*clauses, (), fillvalue=0)))
        self._nth_clause = np.array(list(zip_longest(*(having[each] for each in self.literals), fillvalue=-1)))

    def propagated(self, cases: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], _Bits]:
        """The cases that unit propagation does not refute, and for each clause its weight in each of them."""
        import numpy as np

        true = np.packbits(np.ascontiguousarray(cases.T), axis=1)  # a bit for each case
        alive = ~np.zeros_like(true[0])
        while True:
            false = true[-self.literals]
            false[0] = 0xFF
            one, two, three = self._not_false(false)
            alive &= np.bitwise_and.reduce(one) & ~np.bitwise_or.reduce(true & false)
            forced = ~np.bitwise_and.reduce(two[self._nth_clause]) & ~(true | false) & alive
            if not forced.any():
                break
            true |= forced
        unmet = ~np.bitwise_or.reduce(true[self._nth_literal])
        unmet[-1] = 0
        kept = np.flatnonzero(np.unpackbits(alive, count=len(cases)))
        weights = np.unpackbits(unmet, axis=1) + (WEIGHT_OF_A_PAIR - 1) * np.unpackbits(unmet & ~three, axis=1)
        return np.unpackbits(true, axis=1).view(bool).T[kept], weights.take(kept, axis=1)

    def best_atoms(self, cases: NDArray[np.bool_], weights: _Bits) -> NDArray[np.intp]:
        import numpy as np

        sums = np.ones((len(self.literals), len(cases)), np.int16)
        for clauses in self._nth_clause:
            sums += weights[clauses]
        atoms = self.literals[1 : self.atoms + 1]
        free = ~(cases[:, atoms] | cases[:, -atoms])
        products = np.multiply(sums[atoms], sums[-atoms], dtype=np.int32)
        best: NDArray[np.intp] = np.argmax(products.T * free, axis=1) + 1
        return best

    def _not_false(self, false: _Bits) -> tuple[_Bits, _Bits, _Bits]:
        """For each clause, the cases in which at least one of its literals is not false, at least two, and three."""
        import numpy as np

        one, two, three = np.zeros((3, self._nth_literal.shape[1], false.shape[1]), np.uint8)
        for possible in (~false)[self._nth_literal]:
            three |= two & possible
            two |= one & possible
            one |= possible
        one[-1] = two[-1] = 0xFF
        return one, two, three

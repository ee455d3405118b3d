"""The verifier's check of a puzzle: Z3 confirms its solution, and every case is tried again, on matrices."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from curate.families.logicbench.contents import Scenario, formulas_of
from curate.families.logicbench.proof_checks import WrongProof
from curate.families.logicbench.puzzles import WEIGHT_OF_A_PAIR, Puzzle, most_splits
from curate.logic.fol import Formula, Theory, negate, print_formula

_BATCH = 1024


def check_solution(scenario: Scenario, puzzle: Puzzle, solution: Sequence[str]) -> None:
    """Raises `WrongProof` or `Undecided`."""
    atoms = {print_formula(atom): atom for atom in puzzle.atoms}
    if unknown := [name for name in solution if name not in atoms]:
        raise WrongProof(f"the solution has {unknown[0]}, which no statement mentions")
    facts = [atom if name in solution else negate(atom) for name, atom in atoms.items()]
    if broken := Theory(formulas_of(scenario.statements), facts).unsat_core():
        raise WrongProof(f"the solution breaks statement {broken[0] + 1}")


@dataclass(frozen=True)
class Cases:
    splits: int
    solvable: bool
    settled: tuple[Formula, ...]
    """The facts that hold in every case that fits."""


@lru_cache(maxsize=256)  # for the answers, and again for the column `splits`
def derive_cases(puzzle: Puzzle) -> Cases | None:
    """By the search that `puzzle_search.search` defines."""
    import numpy as np
    from numpy.typing import NDArray
    from scipy.sparse import csr_array

    size = len(puzzle.atoms)
    dense = np.zeros((len(puzzle.clauses), 2 * size), np.int16)  # a column for each atom, then for each negation
    for row, clause in enumerate(puzzle.clauses):
        dense[row, [literal - 1 if literal > 0 else size - literal - 1 for literal in clause]] = 1
    holds, held_by = csr_array(dense), csr_array(dense.T)
    opposite = np.roll(np.arange(2 * size), size)

    splits, solvable, settled = 0, False, np.ones(2 * size, bool)
    cases: NDArray[np.bool_] = np.zeros((1, 2 * size), bool)  # a row for each, with its true literals
    while len(cases):
        cases, true = cases[:-_BATCH], np.ascontiguousarray(cases[-_BATCH:].T)
        free, unmet = ~(true | true[opposite]), holds @ true == 0
        widths = holds @ free
        fits = ~(unmet & (widths == 0)).any(axis=0) & ~(true[:size] & true[size:]).any(axis=0)
        forced = free & (held_by @ (unmet & (widths == 1)) > 0)
        is_solved, goes_on = ~unmet.any(axis=0), forced.any(axis=0)

        solvable |= bool((fits & is_solved).any())
        settled &= true[:, fits & is_solved].all(axis=1)

        stuck = fits & ~is_solved & ~goes_on
        loads = unmet[:, stuck] * np.where(widths[:, stuck] == 2, np.int32(WEIGHT_OF_A_PAIR), np.int32(1))
        weights = held_by @ loads * free[:, stuck] + 1
        atoms = np.argmax(weights[:size] * weights[size:], axis=0)[:, None]
        supposed = [true.T[stuck] | (np.arange(2 * size) == literals) for literals in (atoms, size + atoms)]
        cases = np.concatenate([cases, *supposed, (true | forced).T[fits & goes_on]])
        if (splits := splits + len(atoms)) > most_splits(len(puzzle.clauses)):
            return None
    facts = [*puzzle.atoms, *map(negate, puzzle.atoms)]
    return Cases(splits, solvable, tuple(facts[place] for place in np.flatnonzero(settled & solvable)))

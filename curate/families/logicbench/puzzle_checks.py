"""The verifier's check of a puzzle: Z3 confirms its solution, and its case splits are counted again, on matrices."""

from collections.abc import Sequence

from curate.families.logicbench.contents import Scenario, formulas_of
from curate.families.logicbench.proof_checks import WrongProof
from curate.families.logicbench.puzzles import MAX_SPLITS, WEIGHT_OF_A_PAIR, Puzzle
from curate.logic.fol import Theory, negate, print_formula


def check_solution(scenario: Scenario, puzzle: Puzzle, solution: Sequence[str]) -> None:
    """Raises `WrongProof` or `Undecided`."""
    atoms = {print_formula(atom): atom for atom in puzzle.atoms}
    if unknown := [name for name in solution if name not in atoms]:
        raise WrongProof(f"the solution has {unknown[0]}, which no statement mentions")
    facts = [atom if name in solution else negate(atom) for name, atom in atoms.items()]
    if broken := Theory(formulas_of(scenario.statements), facts).unsat_core():
        raise WrongProof(f"the solution breaks statement {broken[0] + 1}")


def derive_splits(puzzle: Puzzle) -> int | None:
    """What `puzzle_search.count_splits` defines."""
    import numpy as np

    size = len(puzzle.atoms)
    holds = np.zeros((len(puzzle.clauses), 2 * size), np.float32)  # a column for each atom, then for each negation
    for row, clause in enumerate(puzzle.clauses):
        holds[row, [literal - 1 if literal > 0 else size - literal - 1 for literal in clause]] = 1
    opposite = np.roll(np.arange(2 * size), size)

    splits, cases = 0, [np.zeros(2 * size, bool)]
    while cases and splits <= MAX_SPLITS:
        true = cases.pop()
        free, unmet = ~(true | true[opposite]), holds @ true == 0
        widths = (holds @ free)[unmet]
        if not widths.size or not widths.all() or (true & true[opposite]).any():
            continue
        if (widths == 1).any():
            cases.append(true | free & holds[unmet][widths == 1].any(axis=0))
            continue
        weights = np.where(widths == 2, WEIGHT_OF_A_PAIR, 1) @ holds[unmet] * free + 1
        atom = int(np.argmax(weights[:size] * weights[size:]))
        cases += [true | (np.arange(2 * size) == literal) for literal in (atom, size + atom)]
        splits += 1
    return splits if splits <= MAX_SPLITS else None

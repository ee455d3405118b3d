"""Puzzles: scenarios whose many statements each tie together a few facts about named things, and give none outright.

Their proofs can take thousands of lines. So a release shows a solution, which is quick to check and hard to find, and
counts the case splits of a plain search.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curate.logic.fol import formulas as f
from curate.logic.fol import print_formula

# Releases are verified against these and `most_splits`, so none may change.
MIN_STATEMENTS = 100
WEIGHT_OF_A_PAIR = 5
_REFINEMENTS = 5


def most_splits(statements: int) -> int:
    """Where a search gives up, and the column `splits` is null."""
    return 20_000 if statements <= 400 else 200_000


@dataclass(frozen=True)
class Puzzle:
    atoms: tuple[f.Formula, ...]
    """The literal 1 is the first of them, and -1 its negation."""
    clauses: tuple[tuple[int, ...], ...]
    """Each has two literals or more."""

    def fact(self, literal: int) -> f.Formula:
        return self.atoms[literal - 1] if literal > 0 else f.Not(self.atoms[-literal - 1])


class _NoClause(Exception):
    pass


def puzzle_of(statements: Sequence[f.Formula]) -> Puzzle | None:
    """None unless they make one. Its atoms are numbered by the logic alone, so a twin's are numbered alike."""
    if len(statements) < MIN_STATEMENTS:
        return None
    try:
        clauses = [set(_disjuncts(formula, True)) for formula in statements]
    except _NoClause:
        return None
    if any(len(clause) < 2 for clause in clauses):
        return None
    atoms = _canonical_order(clauses)
    numbers = {atom: number for number, atom in enumerate(atoms, 1)}
    numbered = (sorted(numbers[atom] if sign else -numbers[atom] for atom, sign in clause) for clause in clauses)
    return Puzzle(tuple(atoms), tuple(map(tuple, numbered)))


def _disjuncts(formula: f.Formula, sign: bool) -> Iterator[tuple[f.Formula, bool]]:
    match formula, sign:
        case f.Predicate(_, terms), _ if all(isinstance(term, f.Constant) for term in terms):
            yield formula, sign
        case f.Not(body), _:
            yield from _disjuncts(body, not sign)
        case f.Implies(left, right), True:
            yield from _disjuncts(left, False)
            yield from _disjuncts(right, True)
        case (f.Or(parts), True) | (f.And(parts), False):
            for part in parts:
                yield from _disjuncts(part, sign)
        case _:
            raise _NoClause


def _canonical_order(clauses: Sequence[set[tuple[f.Formula, bool]]]) -> list[f.Formula]:
    """By colour refinement: atoms are told apart by their clauses, and those by their atoms. Names break ties."""
    colours = {atom: 0 for clause in clauses for atom, _ in clause}
    for _ in range(_REFINEMENTS):
        seen = defaultdict(list)
        for clause in clauses:
            company = sorted((colours[atom], sign) for atom, sign in clause)
            for atom, sign in clause:
                seen[atom].append((sign, company))
        ranking = sorted(map(sorted, seen.values()))
        colours = {atom: ranking.index(sorted(each)) for atom, each in seen.items()}
    return sorted(colours, key=lambda atom: (colours[atom], print_formula(atom)))

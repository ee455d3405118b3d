"""Drawing the clauses of a puzzle: balanced 3-SAT at the threshold of satisfiability, with a backbone.

No solution is planted, since the clauses would then lean towards it. They are drawn blindly until they happen to have
a few solutions that agree on nearly every atom. Each atom stands as often with one sign as with the other, so counting
signs tells nothing. No two clauses share two atoms, so resolving two never gives a clause as short as they are.
Belief propagation with decimation would still solve a third of the draws, so those are dropped.
"""

from random import Random

from curate.families.logicbench.belief_propagation import believed
from curate.families.logicbench.deduction import Clause
from curate.families.logicbench.puzzle_search import search
from curate.families.logicbench.rungs import PuzzleRung

_WIDTH = 3
_LEAST_BACKBONE = 0.85
_UNDONE = 2
_GUESSES = 3
_NEARLY_SOLVED = 0.9


def draw_puzzle(atoms: int, rung: PuzzleRung, random: Random) -> tuple[list[Clause], frozenset[int]] | None:
    """The clauses, and the literals that all their solutions share. None if the draw settles too little, or is easy."""
    clauses = balanced_clauses(atoms, rung.density, random)
    found = search(tuple(clauses))
    if not found or found.solutions > rung.solutions or len(found.backbone) < _LEAST_BACKBONE * atoms:
        return None
    backbone = found.backbone
    guesses = (believed(clauses, random, decimate=True) for _ in range(_GUESSES))
    if any(len(backbone & guess) >= _NEARLY_SOLVED * len(backbone) for guess in guesses):
        return None
    return clauses, backbone


def balanced_clauses(atoms: int, density: float, random: Random) -> list[Clause]:
    """It takes some thirty atoms or more to keep the clauses apart."""
    order, pairs = random.sample(range(1, atoms + 1), atoms), _WIDTH * int(atoms * density / 2)
    pool = [sign * order[turn % atoms] for turn in range(pairs) for sign in (1, -1)]
    random.shuffle(pool)
    clauses: list[Clause] = []
    met = {atom: {atom} for atom in order}
    while pool:
        if clause := _strangers(pool, met):
            clauses.append(clause)
            for literal in clause:
                pool.remove(literal)
                met[abs(literal)].update(map(abs, clause))
            continue
        for _ in range(_UNDONE):  # the last literals fit no clause, so free some others
            undone = clauses.pop(random.randrange(len(clauses)))
            pool += undone
            for literal in undone:
                met[abs(literal)] -= {abs(other) for other in undone if other != literal}
        random.shuffle(pool)
    return clauses


def _strangers(pool: list[int], met: dict[int, set[int]]) -> Clause | None:
    """The first literals in the pool whose atoms have not been in a clause together."""
    clause, barred = list[int](), set[int]()
    for literal in pool:
        if abs(literal) not in barred:
            clause.append(literal)
            barred |= met[abs(literal)]
            if len(clause) == _WIDTH:
                return tuple(clause)
    return None

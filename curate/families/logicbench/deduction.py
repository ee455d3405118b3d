"""Deductions from clauses as a person would make them: one clause at a time, and by supposing where that fails.

A literal is a non-zero number, whose negative is its negation.
"""

from collections.abc import Sequence
from dataclasses import dataclass

Clause = tuple[int, ...]
CONTRADICTION = 0


@dataclass(frozen=True)
class Inference:
    literal: int
    """What is concluded, or `CONTRADICTION`."""
    needs: frozenset[int]
    """The literals that had to be known."""
    clause: Clause = ()
    """The clause that gives it, unless it is shown by `refutation`."""
    refutation: tuple["Inference", ...] = ()
    """How supposing the opposite leads to a contradiction."""


def deduce(
    clauses: Sequence[Clause], known: frozenset[int], depth: int, denials: Sequence[Clause] = ()
) -> tuple[Inference, ...] | None:
    """Inferences that end where one of the clauses or `denials` is false, with suppositions nested up to `depth`.

    `denials` say that the wanted conclusion is false. Nothing is inferred from them.
    """
    made = []
    while inference := (
        _from_one(denials, known, infer=False)
        or _from_one(clauses, known, infer=True)
        or _by_supposing(clauses, known, depth, denials)
    ):
        made.append(inference)
        if inference.literal == CONTRADICTION:
            return _without_detours(made)
        known |= {inference.literal}
    return None


def _from_one(clauses: Sequence[Clause], known: frozenset[int], infer: bool) -> Inference | None:
    """A contradiction if a clause is false, or else the one literal that a clause has left."""
    found = None
    for clause in clauses:
        if known.isdisjoint(clause):
            left = [literal for literal in clause if -literal not in known]
            if not left:
                return Inference(CONTRADICTION, frozenset(-literal for literal in clause), clause)
            if infer and not found and len(left) == 1:
                found = Inference(left[0], frozenset(-literal for literal in clause if literal != left[0]), clause)
    return found


def _by_supposing(
    clauses: Sequence[Clause], known: frozenset[int], depth: int, denials: Sequence[Clause]
) -> Inference | None:
    if not depth:
        return None
    clauses = [clause for clause in clauses if known.isdisjoint(clause)]
    for source in (denials, [tuple(-literal for literal in clause) for clause in clauses]):  # what is asked comes first
        open_ = dict.fromkeys(each for clause in source for each in clause if known.isdisjoint((each, -each)))
        for inner_depth in range(depth):
            for supposed in open_:
                if refutation := deduce(clauses, known | {supposed}, inner_depth):
                    needs = frozenset().union(*(inference.needs for inference in refutation)) & known
                    return Inference(-supposed, needs, refutation=refutation)
    return None


def _without_detours(made: Sequence[Inference]) -> tuple[Inference, ...]:
    needed, kept = {CONTRADICTION}, []
    for inference in reversed(made):
        if inference.literal in needed:
            kept.append(inference)
            needed |= inference.needs
    return tuple(reversed(kept))

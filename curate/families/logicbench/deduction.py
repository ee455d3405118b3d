"""Deductions from clauses as a person would make them: one clause at a time, and by supposing where that fails.

A literal is a non-zero number, whose negative is its negation.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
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


def deduce_by_cases(
    clauses: Sequence[Clause], known: frozenset[int], denials: Sequence[Clause] = ()
) -> tuple[Inference, ...] | None:
    """Like `deduce`, to any depth. It supposes the most telling literal and tries no other, so it is far quicker."""
    made: list[Inference] = []
    while True:
        if not (inference := _from_one(denials, known, infer=False) or _from_one(clauses, known, infer=True)):
            tried = (_refuted(clauses, known, each) for each in _open(denials, known) or _most_telling(clauses, known))
            if not (inference := next(filter(None, tried), None)):
                return None
            if not any(-inference.literal in each.needs for each in inference.refutation):
                return _without_detours([*made, *inference.refutation])  # the supposition played no part
        made.append(inference)
        if inference.literal == CONTRADICTION:
            return _without_detours(made)
        known |= {inference.literal}


def depth_of(inferences: Sequence[Inference]) -> int:
    return max((1 + depth_of(each.refutation) for each in inferences if each.refutation), default=0)


def _open(clauses: Iterable[Clause], known: frozenset[int]) -> list[int]:
    return list(dict.fromkeys(each for clause in clauses for each in clause if known.isdisjoint((each, -each))))


def _most_telling(clauses: Sequence[Clause], known: frozenset[int]) -> list[int]:
    """The literal that shortens the most short clauses either way round, if any is open."""
    weights: defaultdict[int, float] = defaultdict(float)
    for left in (_open([clause], known) for clause in clauses if known.isdisjoint(clause)):
        for literal in left:
            weights[-literal] += 4.0 ** -len(left)
    return sorted(weights, key=lambda each: (weights[each] * weights.get(-each, 0), weights[each]))[-1:]


def _refuted(clauses: Sequence[Clause], known: frozenset[int], supposed: int) -> Inference | None:
    refutation = deduce_by_cases(clauses, known | {supposed})
    return _discharged(supposed, refutation, known) if refutation else None


def _discharged(supposed: int, refutation: tuple[Inference, ...], known: frozenset[int]) -> Inference:
    needs = frozenset().union(*(inference.needs for inference in refutation)) & known
    return Inference(-supposed, needs, refutation=refutation)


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
        open_ = _open(source, known)
        for inner_depth in range(depth):
            for supposed in open_:
                if refutation := deduce(clauses, known | {supposed}, inner_depth):
                    return _discharged(supposed, refutation, known)
    return None


def _without_detours(made: Sequence[Inference]) -> tuple[Inference, ...]:
    needed, kept = {CONTRADICTION}, []
    for inference in reversed(made):
        if inference.literal in needed:
            kept.append(inference)
            needed |= inference.needs
    return tuple(reversed(kept))

"""The measures of a scenario's answers. They need no solver, since a release lists every minimal conflict.

An answer is True, False, or None for a query that was not answered, which asserts nothing.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

from curate.core.tasks import Measure

Conflicts = Sequence[Sequence[int]]

MEASURES = {
    "cqc": Measure(
        "CQC",
        about="Cross-query consistency: the share of scenarios whose answers, right or wrong, do not contradict "
        "each other. A scenario with an unparsable answer does not count as consistent.",
    ),
    "all_right": Measure("All right", about="The share of scenarios with every answer right.", headline=True),
    "cr": Measure("CR", share=False, higher_is_better=False, about="The mean number of contradictions in a scenario."),
    "accuracy": Measure("Accuracy", per="asked", about="The share of queries answered rightly."),
    "bcs": Measure(
        "BCS",
        share=False,
        about="Belief coherence, from 0 to 1: after each answer, the largest share of those so far that fit together.",
    ),
    "answered": Measure("Answered", per="asked", about="The share of queries that got a yes or a no."),
}


def contradictions(answers: Sequence[bool | None], conflicts: Conflicts) -> list[Sequence[int]]:
    """The conflicts that the answers contain."""
    given = {number if answer else -number for number, answer in enumerate(answers, 1) if answer is not None}
    return [conflict for conflict in conflicts if given.issuperset(conflict)]


def _fewest_to_withdraw(found: Conflicts) -> int:
    involved = sorted({answer for conflict in found for answer in conflict})
    return next(
        size
        for size in range(len(involved) + 1)
        for withdrawn in combinations(involved, size)
        if not any(set(withdrawn).isdisjoint(conflict) for conflict in found)
    )


def coherence(answers: Sequence[bool | None], conflicts: Conflicts) -> float | None:
    """BCS: after each answer, the largest share of the answers so far that is satisfiable, averaged."""
    found = contradictions(answers, conflicts)
    steps = [number for number, answer in enumerate(answers, 1) if answer is not None]
    shares = [
        1 - _fewest_to_withdraw([conflict for conflict in found if max(map(abs, conflict)) <= number]) / held
        for held, number in enumerate(steps, 1)
    ]
    return sum(shares) / len(shares) if shares else None


def score_answers(
    answers: Sequence[bool | None], gold: Sequence[bool], conflicts: Conflicts, unparsable: bool = False
) -> Mapping[str, float | None]:
    """A value for each of `MEASURES`. A query that was not answered counts as wrong, and contradicts nothing.

    An `unparsable` answer is no abstention: it may say anything, so its scenario is not known to be consistent.
    """
    found = contradictions(answers, conflicts)
    return {
        "cqc": float(not found and not (unparsable and None in answers)),
        "all_right": float(list(answers) == list(gold)),
        "cr": float(len(found)),
        "accuracy": sum(answer == right for answer, right in zip(answers, gold, strict=True)) / len(gold),
        "bcs": coherence(answers, conflicts),
        "answered": sum(answer is not None for answer in answers) / len(gold),
        "asked": len(gold),
    }

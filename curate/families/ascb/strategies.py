"""What the analyses need to know of a run of one of the three strategies."""

from collections.abc import Sequence

from curate.core.scores import Estimate, ScoredRun, Scores
from curate.families.ascb.scoring import OTHER_WORDS, Scoring

STRATEGIES = {"ascb": "Base", "ascb-cte": "CtE", "ascb-oracle": "Oracle"}


def rate(scores: Scores, run: ScoredRun, score: str, where: str = "true") -> Estimate | None:
    return next((cell.estimate for cell in scores.estimates(score, where=where, runs=[run])), None)


def note(runs: Sequence[ScoredRun]) -> str:
    """The runs' protocol and matching, and how far they can be compared with the paper's."""
    notes = dict.fromkeys(Scoring.model_validate(run.options).describe(OTHER_WORDS) for run in runs)
    if len(notes) > 1:
        return "These runs differ in protocol or matching, so cannot all be compared with each other or the paper's."
    return " ".join(notes)

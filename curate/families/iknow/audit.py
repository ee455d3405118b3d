"""The shortcuts that `release audit` tries on iKnow's tasks."""

from curate.core.tasks import Audit
from curate.families.iknow import findings, learners

_GUESSES = {
    "most-mentioned": "of the answers that the rules derive, the one that the facts name most often",
    "top-rule": "what the heaviest rule that fires concludes",
    "one-step": "a weighted vote of the rules that fire on known facts alone",
    "vote": "a weighted vote of all derivations, less the denials",
    "unweighted-vote": "the same with no weights",
}

QA = Audit(
    shortcuts={
        **_GUESSES,
        "consensus": "every subject takes the one answer that then costs least",
        "greedy": "from the vote, single changes until none helps",
        "neighbourhood": "the exact solver on the choices next to the query. Like the last two, it is close to a full "
        "solution where choices are not coupled. On consistent items only one answer can be derived, so there any "
        "shortcut that chains the rules is right",
    },
    learners={"shape": learners.ANSWERS},
    by=("conflict", "rung"),
    findings=findings.of_questions,
    guessing=("most-mentioned", "top-rule", "one-step", "unweighted-vote"),
)
RECTIFICATION = Audit(
    shortcuts={
        **_GUESSES,
        "swap": "changes the first new facts that have a rival to one",
        "half": "does so to half of the new facts, rounded up. On consistent items only the wrong ones have a rival",
    },
    learners={"shape": learners.EDITS},
    by=("conflict",),
    findings=findings.of_rectifications,
)

"""The shortcuts that `release audit` tries on quadruples."""

from curate.core.tasks import Audit

LISTING = Audit(shortcuts={})
CLASSIFYING = Audit(
    shortcuts={
        "strings": "says Contains where a question has all of the other's words, Disjoint where they differ by a "
        "denial, and otherwise Equivalence",
        "names": "says Contains where a question has one more name or number, Disjoint where only one denies, and "
        "otherwise Equivalence",
    },
    by=("source",),
)

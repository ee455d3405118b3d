"""The shortcuts that `release audit` tries on the grid."""

from curate.core.tasks import Audit

AUDIT = Audit(
    shortcuts={
        "yes": "always yes",
        "four-listed": (
            "yes if four elements are listed, without looking at them. On the paper's grid, whose sets all have four "
            "elements and whose negative queries list three, it is always right. So accuracy here shows a model's "
            "brittleness, and not that it can test membership"
        ),
    }
)

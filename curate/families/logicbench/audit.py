"""The shortcuts that `release audit` tries on scenarios."""

from curate.core.tasks import Audit

CROSS_AUDIT = Audit(measures=("accuracy", "cqc"), by=("level",))

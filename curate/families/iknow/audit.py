"""The shortcuts that `release audit` tries on iKnow's tasks."""

from curate.core.tasks import Audit

QA = Audit(by=("conflict",))
RECTIFICATION = Audit(by=("conflict",))

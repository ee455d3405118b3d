"""The shortcuts that `release audit` tries on quadruples."""

from curate.core.tasks import Audit

LISTING = Audit(shortcuts={})
CLASSIFYING = Audit(shortcuts={})

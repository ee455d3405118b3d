"""The shortcuts that `release audit` tries on the grid."""

from curate.core.tasks import Audit

AUDIT = Audit()

"""The two ways in which asking a model goes wrong: one call fails, or the run cannot go on."""

from curate.errors import CurateError


class CallFailed(CurateError):
    """This call got no reply. Nothing is cached, so the next run tries it again. Other calls go on."""


class NotSent(CallFailed):
    """A dry run has counted the call, and has no reply that fits its schema."""


class RunStopped(CurateError):
    """No further call can succeed. Every reply so far is cached, so the same command resumes the run."""


class BudgetSpent(RunStopped):
    """The run has used the calls, tokens or money that it was allowed."""

"""Running a proposer: its items are checked, de-duplicated and stored, and the first that pass make up the count."""

import asyncio
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from curate.core import registry
from curate.core.family import Job
from curate.core.items import Check, Content, Rejected
from curate.core.options import Options
from curate.files.canonical import derive_seed, digest
from curate.llm.exchange import Unanswered
from curate.llm.failures import CallFailed
from curate.progress import progress
from curate.propose import jobs
from curate.propose.context import RunContext
from curate.propose.intake import Intake
from curate.workspace.funnel import Proposal

_SPARE_ATTEMPTS = 10
_LONGEST_SKIP = 1_000_000  # an endless plan that never again reaches an open stratum must not hang
_HOPE = Fraction(4, 5)
"""The share of waiting jobs that are taken to succeed. Spare ones cost less than a round to make up for failures."""

Mode = Literal["live", "dry-run", "rounds"]

_Done = tuple[str | None, list[jobs.Outcome] | None]
"""The key to remember a job under, if any, and what it gave: None while it waits for a reply."""


def _check(kind: str, content: Content) -> Check:
    return registry.kind(kind).check(content)


class ProposerRun:
    """Jobs run side by side but are taken in order, so the result does not depend on which finishes first."""

    def __init__(self, name: str, options: Options, context: RunContext, attempts: int | None, mode: Mode) -> None:
        self._proposer, self._options, self._context = registry.proposer(name), options, context
        self._workspace, self._mode = context.workspace, mode
        self._settings = options.model_dump(mode="json")
        self._prefix = jobs.current_prefix(self._workspace, name)
        shares = context.dev_share, context.train_share
        self._key = digest(self._settings, context.seed, context.count, shares, context.model, context.exclusion.key)
        count, per_item = context.count, self._proposer.attempts_per_item
        spare = _SPARE_ATTEMPTS + context.exclusion.size(self._proposer.kind)
        self._cap = attempts or (count * per_item + spare if count and per_item else None)
        quotas = self._proposer.quotas(options, count, context) if count else None
        self._stratified = quotas is not None
        self._needed = {name: Fraction(n) for name, n in (quotas or {"": count}).items()} if count else None
        self._tentative = ExitStack()
        self._running: deque[tuple[Job, asyncio.Task[_Done]]] = deque()
        self._expected: Counter[str] = Counter()
        self._result = Proposal(name, self._proposer.kind, count)
        self._intake = Intake(context, self._result)

    async def run(self, window: int) -> Proposal:
        """`window` is the most jobs to have going at once."""
        result, skipped = self._result, 0
        try:
            with self._tentative, progress(result.proposer, result.wanted) as self._advance:
                for index, planned in enumerate(self._proposer.plan(self._options, self._context)):
                    stratum = self._stratum(planned)
                    while self._running and (len(self._running) >= window or not self._has_room(stratum)):
                        await self._take_next()
                    if self._has_enough() or result.attempts == self._cap or skipped > _LONGEST_SKIP:
                        break
                    skipped += 1
                    if self._has_room(stratum):
                        skipped = 0
                        job = replace(planned, index=index, seed=derive_seed(self._context.seed, index))
                        self._expected[stratum] += job.expected
                        self._running.append((job, asyncio.create_task(self._do(job))))
                while self._running and not self._has_enough():
                    await self._take_next()
                if result.waiting:
                    self._workspace.db.rollback()
        finally:
            for _, task in self._running:
                task.cancel()
            await asyncio.gather(*(task for _, task in self._running), return_exceptions=True)
        result.models, result.graph = self._context.models_used, self._context.graph_source
        result.dropped.update({("plan", cause): count for cause, count in self._context.weeded.items()})
        result.notes = self._context.notes
        result.shortfall = self._shortfall()
        return result

    def _stratum(self, job: Job) -> str:
        return job.stratum if self._stratified else ""

    def _is_full(self, stratum: str) -> bool:
        return self._needed is not None and (self._needed.get(stratum, 0) <= 0 or self._has_enough())

    def _has_enough(self) -> bool:
        if self._result.waiting and self._needed:
            return max(self._needed.values()) <= 0
        return self._result.accepted == self._result.wanted

    def _has_room(self, stratum: str) -> bool:
        """Whether another job is needed even if all that are running succeed. Jobs can cost money."""
        if self._cap is not None and self._result.attempts + len(self._running) >= self._cap:
            return False
        return self._needed is None or self._expected[stratum] < self._needed.get(stratum, 0)

    async def _do(self, job: Job) -> _Done:
        context, read = self._context, dict(self._context.read)
        key = self._prefix + digest(self._key, read, job.index)[:32]
        if (outcomes := jobs.recall(self._workspace, key)) is not None:
            return None, outcomes
        try:
            made = await self._proposer.make(job, self._options, context)
        except Unanswered:
            return None, None
        except CallFailed as failure:
            return None, [Rejected(f"the model call failed: {failure}", stage="call")]
        outcomes = []
        for item in made:
            if isinstance(item, Rejected):
                outcomes.append(item)
                continue
            origin = replace(item.origin, proposer=self._result.proposer, settings=self._settings, seed=job.seed)
            outcomes.append((replace(item, origin=origin), await context.compute(_check, item.kind, item.content)))
        # A job that asked a model is replayed from the call cache instead, which knows the model's settings.
        return key if context.read == read and not context.models_used else None, outcomes

    async def _take_next(self) -> None:
        job, task = self._running[0]
        key, outcomes = await task
        self._running.popleft()
        stratum = self._stratum(job)
        self._expected[stratum] -= job.expected
        if self._is_full(stratum):
            return
        self._result.attempts += 1
        if self._mode == "rounds" and self._context.models_used and not self._workspace.db.in_transaction:
            # Items of an unfinished round would change what the next one plans, and so which prompts it asks.
            self._tentative.enter_context(self._workspace.transaction())
        if outcomes is None:
            self._result.waiting += 1
            if self._needed is not None:
                self._needed[stratum] -= _HOPE * job.expected
            return
        if self._mode == "dry-run" and self._context.models_used:
            for _ in range(job.expected):
                self._count(stratum)
            return
        with self._workspace.transaction():
            for outcome in outcomes:
                if isinstance(outcome, Rejected):
                    self._workspace.drop(self._result.proposer, outcome)
                    self._result.note(outcome)
                elif outcome[0].kind != self._result.kind:
                    self._intake.offer(*outcome)
                elif not self._is_full(stratum):
                    if rejected := self._intake.offer(*outcome):
                        self._result.note(rejected)
                    else:
                        self._count(stratum)
            if key:
                jobs.remember(self._workspace, key, outcomes)

    def _count(self, stratum: str) -> None:
        if not self._is_full(stratum):
            self._result.accepted += 1
            self._advance()
            if self._needed is not None:
                self._needed[stratum] -= 1

    def _shortfall(self) -> str | None:
        result = self._result
        if self._needed is None or result.accepted == result.wanted or result.waiting:
            return None
        if result.attempts == self._cap:
            why = f"it reached its cap of {self._cap:,} attempts, which `attempts` raises"
        else:
            why = "it has nothing more to make them from"
        sentences = [f"{result.proposer} gave {result.accepted:,} of the {result.wanted:,} items asked for: {why}."]
        if self._stratified:
            lacking = [f"{name} ({int(count):,})" for name, count in self._needed.items() if count > 0]
            sentences.append(f"Lacking: {_some(lacking)}.")
        if result.dropped:
            sentences.append(f"Dropped: {_some([f'{cause} ({count:,})' for _, cause, count in result.drops()])}.")
        return " ".join(sentences)


def _some(parts: Sequence[str], most: int = 5) -> str:
    return "; ".join(parts[:most]) + (f"; and {len(parts) - most} more" if len(parts) > most else "")

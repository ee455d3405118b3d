"""Running a proposer: its items are checked, de-duplicated and stored, and the first that pass make up the count."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Literal

from curate.core import registry
from curate.core.family import Job
from curate.core.items import Rejected
from curate.core.options import Options
from curate.files.canonical import derive_seed, digest
from curate.llm.exchange import Unanswered
from curate.llm.failures import CallFailed
from curate.progress import progress
from curate.propose import jobs
from curate.propose.authorship import Authorship
from curate.propose.context import RunContext
from curate.propose.intake import Intake, check_content
from curate.propose.keeping import Keeper
from curate.propose.quotas import Quotas
from curate.workspace.funnel import Proposal, Taken
from curate.workspace.history import History

_SPARE_ATTEMPTS = 10
_LONGEST_SKIP = 1_000_000  # an endless plan that never again reaches an open stratum must not hang

Mode = Literal["live", "dry-run", "rounds"]

_Done = tuple[str | None, list[jobs.Outcome] | None]
"""The key to remember a job under, if any, and what it gave: None while it waits for a reply."""


class ProposerRun:
    """Jobs run side by side but are taken in order, so the result does not depend on which finishes first."""

    def __init__(
        self, name: str, options: Options, context: RunContext, attempts: int | None, mode: Mode, history: History
    ) -> None:
        self._proposer, self._options, self._context = registry.proposer(name), options, context
        self._workspace, self._mode = context.workspace, mode
        self._settings = options.model_dump(mode="json")
        self._prefix = jobs.current_prefix(self._workspace, name)
        shares = context.dev_share, context.train_share
        self._key = digest(self._settings, context.seed, context.count, shares, context.model, context.exclusion.key)
        count, per_item = context.count, self._proposer.attempts_per_item
        spare = _SPARE_ATTEMPTS + context.exclusion.size(self._proposer.kind)
        self._cap = attempts or (count * per_item + spare if count and per_item else None)
        self._quotas = Quotas(count, self._proposer.quotas(options, count, context) if count else None)
        self._tentative = ExitStack()
        self._running: deque[tuple[Job, asyncio.Task[_Done]]] = deque()
        self._result = Proposal(name, self._proposer.kind, count)
        self._intake = Intake(context, self._result)
        self._authorship = Authorship(self._workspace, options)
        self.keeper = Keeper(history, context, self._result)

    async def run(self, window: int) -> Proposal:
        """`window` is the most jobs to have going at once."""
        result, context = self._result, self._context
        await self.keeper.keep(self._intake, self._quotas)
        result.reused = result.accepted
        try:
            with self._tentative, progress(result.proposer, result.wanted) as self._advance:
                self._advance(result.accepted)
                if not self._quotas.met:
                    await self._run_jobs(window)
                if result.waiting:
                    self._workspace.db.rollback()
        finally:
            for _, task in self._running:
                task.cancel()
            await asyncio.gather(*(task for _, task in self._running), return_exceptions=True)
        for cause, count in context.weeded.items():
            result.dropped["plan", cause] = count
        result.models |= context.models_used
        result.graph, result.graph_fingerprint = context.graph_source, context.graph_fingerprint
        result.notes, result.met = context.notes, list(dict.fromkeys(result.met))
        result.shortfall = self._shortfall()
        return result

    async def _run_jobs(self, window: int) -> None:
        quotas, skipped = self._quotas, 0
        for index, planned in self.keeper.in_turn(self._proposer.plan(self._options, self._context)):
            stratum = planned.stratum if quotas.stratified else ""
            while self._running and (len(self._running) >= window or not self._has_room(stratum)):
                await self._take_next()
            if quotas.met or self._result.attempts == self._cap or skipped > _LONGEST_SKIP:
                break
            skipped += 1
            if self._has_room(stratum):
                skipped = 0
                job = replace(planned, index=index, seed=derive_seed(self._context.seed, index))
                quotas.running[stratum] += job.expected
                self._running.append((job, asyncio.create_task(self._do(job))))
        while self._running and not quotas.met:
            await self._take_next()

    def _has_room(self, stratum: str) -> bool:
        under_cap = self._cap is None or self._result.attempts + len(self._running) < self._cap
        return under_cap and self._quotas.has_room(stratum)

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
            outcomes.append(
                (replace(item, origin=origin), await context.compute(check_content, item.kind, item.content))
            )
        # A job that asked a model is replayed from the call cache instead, which knows the model's settings.
        return key if context.read == read and not context.models_used else None, outcomes

    async def _take_next(self) -> None:
        job, task = self._running[0]
        key, outcomes = await task
        self._running.popleft()
        quotas, result = self._quotas, self._result
        stratum = job.stratum if quotas.stratified else ""
        quotas.running[stratum] -= job.expected
        if quotas.is_full(stratum):
            return
        result.attempts += 1
        result.next_job = max(result.next_job, job.index + 1)
        if self._mode == "rounds" and self._context.models_used and not self._workspace.db.in_transaction:
            # Items of an unfinished round would change what the next one plans, and so which prompts it asks.
            self._tentative.enter_context(self._workspace.transaction())
        if outcomes is None:
            result.waiting += 1
            quotas.hope_for(stratum, job.expected)
        elif self._mode == "dry-run" and self._context.models_used:
            result.pretended = True
            for _ in range(job.expected):
                if not quotas.is_full(stratum):
                    quotas.count(stratum)
                    result.accepted += 1
        else:
            with self._workspace.transaction():
                for outcome in outcomes:
                    if (rejected := self._take(outcome, stratum)) and not self.keeper.had_its_turn(job):
                        result.note(rejected)
                if key:
                    jobs.remember(self._workspace, key, outcomes)

    def _take(self, outcome: jobs.Outcome, stratum: str) -> Rejected | None:
        """Returns what the funnel counts as dropped."""
        if isinstance(outcome, Rejected):
            self._workspace.drop(self._result.proposer, outcome)
            return outcome
        item, check = self._authorship.restored(outcome[0]), outcome[1]
        if item.kind != self._result.kind:
            self._intake.offer(item, check)
        elif not self._quotas.is_full(stratum):
            if rejected := self._intake.offer(item, check):
                return rejected
            self._quotas.count(stratum)
            self._result.take(Taken(item.id, stratum, item.split))
            self._advance()
        return None

    def _shortfall(self) -> str | None:
        result = self._result
        if result.wanted in (None, result.accepted) or result.waiting:
            return None
        if result.attempts == self._cap:
            why = f"it reached its cap of {self._cap:,} attempts, which `attempts` raises"
        else:
            why = "it has nothing more to make them from"
        sentences = [f"{result.proposer} gave {result.accepted:,} of the {result.wanted:,} items asked for: {why}."]
        if self._quotas.stratified:
            lacking = [f"{name} ({count:,})" for name, count in self._quotas.lacking().items()]
            sentences.append(f"Lacking: {_some(lacking)}.")
        if result.dropped:
            sentences.append(f"Dropped: {_some([f'{cause} ({count:,})' for _, cause, count in result.drops()])}.")
        return " ".join(sentences)


def _some(parts: Sequence[str], most: int = 5) -> str:
    return "; ".join(parts[:most]) + (f"; and {len(parts) - most} more" if len(parts) > most else "")

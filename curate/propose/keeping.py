"""A rebuild keeps what earlier builds of its step took, where that is still valid."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from curate.core.family import Job
from curate.core.items import Check, Item, Rejected
from curate.propose import jobs
from curate.propose.context import RunContext
from curate.propose.intake import WITHDRAWN, Intake, check_content
from curate.propose.quotas import Quotas
from curate.workspace.funnel import Proposal, Taken
from curate.workspace.history import History

_AT_ONCE = 256


class Keeper:
    """Fills a run's quotas from the history before any job runs, and writes the history anew afterwards."""

    def __init__(self, history: History, context: RunContext, proposal: Proposal) -> None:
        self._history, self._context, self._proposal = history, context, proposal
        self._code = jobs.code_stamp(proposal.proposer)
        self._at_hand = cache(lambda kind: {item.id for item in context.earlier.current(kind)})
        self._kind_of = cache(lambda id: context.workspace.get(id).item.kind if id in context.workspace else None)
        self.known: set[str] = set()
        """The ids and keys of the items that were kept. A job that gives one again gives nothing new."""

    async def keep(self, intake: Intake, quotas: Quotas) -> None:
        history, proposal, workspace = self._history, self._proposal, self._context.workspace
        proposal.dropped = Counter({(stage, cause): count for stage, cause, count in history.dropped})
        proposal.models, proposal.next_job = dict(history.models), history.next_job
        for note in history.notes:
            self._context.note(note)
        for id in history.refused:
            intake.meet(workspace.get(id).item)
        async for _, item, check in self._checked([Taken(id, "", None) for id in history.others]):
            intake.offer(item, check)

        # Quotas shift a little as the count grows, and that is no reason to drop an item.
        all_fit = len(history.taken) <= (proposal.wanted or 0)
        async for taken, item, check in self._checked(history.taken):
            if (all_fit or not quotas.is_full(taken.stratum)) and (
                lost := self._offer(taken, item, check, intake, quotas)
            ):
                proposal.note(lost)
        quotas.trim()
        async for taken, item, check in self._checked(
            [each for each in history.spare if not quotas.is_full(each.stratum)]
        ):
            if not quotas.is_full(taken.stratum):
                self._offer(taken, item, check, intake, quotas)

        unchanged = (proposal.taken, proposal.wanted) == (history.taken, history.count)
        proposal.kept = history.kept if unchanged else [workspace.standing(each.id)[1] for each in proposal.taken]

    async def _checked(self, candidates: Sequence[Taken]) -> AsyncIterator[tuple[Taken, Item[Any], Check]]:
        """Each item with its check, which is made again if the code has changed."""
        workspace = self._context.workspace
        for start in range(0, len(candidates), _AT_ONCE):
            batch = candidates[start : start + _AT_ONCE]
            entries = [workspace.get(taken.id) for taken in batch]
            checks = [entry.check for entry in entries]
            if self._history.code != self._code:
                again = (self._context.compute(check_content, each.item.kind, each.item.content) for each in entries)
                checks = await asyncio.gather(*again)
            for taken, entry, check in zip(batch, entries, checks, strict=True):
                item = replace(entry.item, split=taken.split)
                vars(item)["id"] = taken.id
                yield taken, item, check

    def _offer(self, taken: Taken, item: Item[Any], check: Check, intake: Intake, quotas: Quotas) -> Rejected | None:
        workspace = self._context.workspace
        for part in (*item.uses, *filter(None, [workspace.replaced(item.id)])):
            if not (kind := self._kind_of(part)) or part not in self._at_hand(kind):
                return Rejected(WITHDRAWN, source=item.origin.source, stage="withdrawn")
        if rejected := intake.offer(item, check):
            return rejected
        quotas.count(taken.stratum)
        self._proposal.take(taken)
        self.known |= {taken.id, workspace.get(taken.id).key} - {item.replaces}
        return None

    def in_turn(self, plan: Iterator[Job]) -> Iterator[tuple[int, Job]]:
        """The jobs with their indexes. Those that have had their turn come last, since they would give much the same.

        A job that holds its item costs nothing and keeps its place, as such a plan may put its best items first.
        """
        put_off = []
        for index, job in enumerate(plan):
            if isinstance(job.data, Item) and job.data.id in self.known:
                continue
            if index < self._history.next_job and not isinstance(job.data, Item):
                put_off.append((index, job))
            else:
                yield index, job
        yield from put_off

    def had_its_turn(self, job: Job) -> bool:
        """Whether the funnel has counted the job already."""
        return job.index < self._history.next_job

    def history(self) -> History:
        old, proposal = self._history, self._proposal
        taken = {each.id for each in proposal.taken}
        latest = {self._context.workspace.standing(id)[1] for id in taken}
        others = [id for id in proposal.ids if id not in latest]
        return History(
            taken=proposal.taken,
            spare=list({each.id: each for each in (*old.taken, *old.spare) if each.id not in taken}.values()),
            others=others,
            refused=[id for id in proposal.met if id not in taken and id not in others],
            next_job=proposal.next_job,
            count=proposal.wanted,
            code=self._code,
            previous=old.previous,
            graph=proposal.graph_fingerprint,
            kept=proposal.kept,
            dropped=proposal.drops(),
            models=proposal.models,
            notes=proposal.notes,
        )

"""Putting one sample to a model or a baseline, and the record of what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from curate.core.items import Row
from curate.core.tasks import BASELINE, Sample, Value
from curate.errors import CurateError
from curate.evaluation.plan import Plan
from curate.files.canonical import derive_seed, to_json
from curate.llm.chat import Ask, Message, Reply
from curate.llm.failures import CallFailed

_RESERVED = frozenset({"run", "model", "task", "position", "id", "cluster", "weight", "status"})


@dataclass
class Call:
    messages: list[Message]
    repeat: int = 0
    temperature: float | None = None
    reply: Reply | None = None


@dataclass(frozen=True)
class Record:
    sample: Sample
    status: str
    """`ok`, `truncated`, `refused`, `unparsable`, or `failed` where a call got no reply."""
    calls: list[Call] = field(default_factory=list)
    output: Row | None = None
    scores: Mapping[str, Value] = field(default_factory=dict)
    error: str = ""


def read_record(fields: Mapping[str, Any]) -> Record:
    calls = [Call(**{**call, "reply": call["reply"] and Reply(**call["reply"])}) for call in fields["calls"]]
    return Record(**{**fields, "sample": Sample(**fields["sample"]), "calls": calls})


class Examiner:
    """A plan's task and options, ready to make records."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.task = plan.load_task()
        self.options = plan.load_options()

    async def converse(self, sample: Sample, ask: Ask) -> Record:
        calls: list[Call] = []

        async def recorded(
            messages: Sequence[Message],
            repeat: int = 0,
            *,
            schema: Mapping[str, Any] | None = None,
            temperature: float | None = None,
        ) -> Reply:
            call = Call(list(messages), repeat, temperature)
            calls.append(call)
            call.reply = await ask(messages, repeat, schema=schema, temperature=temperature)
            return call.reply

        try:
            output = await self.task.run(sample.input, recorded, self.options)
        except CallFailed as error:
            return Record(sample, "failed", calls, error=str(error))
        return self.score(sample, output, calls)

    async def replay(self, sample: Sample, reply: Reply) -> Record:
        """The record of a single-turn sample whose reply is known."""

        async def known(*_: object, **__: object) -> Reply:
            return reply

        return await self.converse(sample, known)

    async def reread(self, record: Record) -> Record | None:
        """The record with its replies read again. None where the new reading leads to a prompt that was never put."""
        if self.task.single_turn and len(record.calls) == 1 and (only := record.calls[0].reply):
            return replace(await self.replay(record.sample, only), calls=record.calls)
        stored = {to_json([call.messages, call.repeat]): call.reply for call in record.calls}
        strayed = False

        async def known(messages: Sequence[Message], repeat: int = 0, **_: object) -> Reply:
            nonlocal strayed
            reply = stored.get(to_json([list(messages), repeat]))
            strayed |= reply is None
            if reply is None:
                raise CallFailed("The run has no reply to this prompt.")
            return reply

        output = (await self.converse(record.sample, known)).output
        if strayed or output is None:
            return None
        work = {"work": record.output["work"]} if record.output and "work" in record.output else {}
        return self.score(record.sample, {**output, **work}, record.calls)

    def baseline(self, sample: Sample) -> Record:
        answer = self.task.baselines[self.plan.model.removeprefix(BASELINE)]
        return self.score(sample, answer(sample.input, Random(derive_seed(self.plan.draw.seed, sample.id))), [])

    def score(self, sample: Sample, output: Row, calls: list[Call]) -> Record:
        scores = self.task.score(sample, output, self.options)
        if scores and not scores.keys() & self.task.measures.keys():
            raise CurateError(f"The task {self.plan.task} scores {', '.join(scores)}, but lists none in `measures`.")
        if taken := (scores.keys() & sample.facets.keys()) | (_RESERVED & {*scores, *sample.facets}):
            raise CurateError(f"The task {self.plan.task} has a facet or score whose name is taken: {min(taken)}.")
        statuses = {call.reply.status for call in calls if call.reply}
        status = next((cut for cut in ("refused", "truncated") if cut in statuses), None)
        return Record(sample, status or ("unparsable" if output.get("unparsable") else "ok"), calls, output, scores)

    def weighted(self, record: Record) -> dict[str, tuple[float, float]]:
        """The value and the weight of each measure that a record counts for, for harnesses that take the means."""
        found = {}
        for name, measure in self.task.measures.items():
            value, units = record.scores.get(name), record.scores.get(measure.per) if measure.per else 1
            if value is not None and units:
                found[name] = float(value), record.sample.weight * float(units)
        return found

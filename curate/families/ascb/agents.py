"""Proposers that run the agent pipelines in `agents/`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from random import Random
from typing import TYPE_CHECKING, Any

from pydantic import Field

from curate.core.agents import PipelineOptions, ask_agents
from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.core.options import O
from curate.errors import InputError
from curate.families.ascb.contents import QUESTIONS, Quadruple
from curate.families.ascb.kinds import fault_in_questions, repetition
from curate.families.ascb.verifier import fault_in_wording
from curate.files.canonical import derive_seed

if TYPE_CHECKING:
    from curate.llm.pipeline import Check, Pipeline, Values

_ASKS = re.compile(r"\?|\b(list|name|give|enumerate|identify|tell|show|provide|state|find|return)\b", re.IGNORECASE)
TOPICS = (
    *("rivers and lakes", "countries and borders", "cities", "islands and mountains", "international organisations"),
    *("films", "novels", "classical music", "popular music", "painting", "architecture", "mythology", "languages"),
    *("chemistry", "astronomy", "anatomy", "animals and plants", "computing", "space flight", "transport"),
    *("monarchs", "elections", "wars and treaties", "prizes", "football", "the Olympic Games", "games", "companies"),
)


class ScratchOptions(PipelineOptions):
    topics: tuple[str, ...] = Field(TOPICS, min_length=1, description="What the questions are about, in turn.")


def _asks_in_english(values: Values) -> str | None:
    """A weak model answers a question, or describes it, where it should write one."""
    for name in QUESTIONS if "topic" in values else QUESTIONS[1:]:  # Q1 is given, unless agents start from a topic
        if values.get(name) and not _ASKS.search(str(values[name])):
            return f"{name.upper()} asks nothing: end it with a question mark, or start it with such as 'List'"
    return None


def _distinct(*names: str) -> Check:
    def check(values: Values) -> str | None:
        questions = [str(values[name]) for name in names]
        return fault_in_questions(*questions) or repetition(*questions)

    return check


def _quadruple(values: Values) -> Quadruple:
    """Base questions are often typed with a space before the question mark, which models let stand."""
    questions = {name: " ".join(str(values[name]).split()).replace(" ?", "?") for name in QUESTIONS}
    return Quadruple(**questions, proof=values.get("proof"))


def _keeps_names(values: Values) -> str | None:
    quadruple = _quadruple(values)
    return fault_in_wording(quadruple, quadruple.proof) if quadruple.proof else None


_WRITING = {"q2_differs": _distinct("q1", "q2"), "questions_differ": _distinct(*QUESTIONS)}


class _Agents(Proposer[O]):
    """A job's data is the pipeline, its inputs, and the item that the new one will be, but for its questions."""

    kind = "ascb.quadruple"
    attempts_per_item = 5

    def _load(self, options: PipelineOptions, name: str, checks: Mapping[str, Check]) -> Pipeline:
        from curate.llm.pipeline import load_pipeline

        checks = {**checks, "asks_in_english": _asks_in_english}
        return load_pipeline(options.pipeline or name, checks, QUESTIONS[1:], optional=["asks_in_english"])

    async def make(self, job: Job, options: O, context: Context) -> Sequence[Item[Any] | Rejected]:
        pipeline, inputs, base, links = job.data
        repeat = job.seed if "topic" in inputs else 0  # only a topic comes round again, and must give something new
        outcome, origin = await ask_agents(pipeline, inputs, context, base, repeat)
        if outcome.rejection is not None:
            draft = {name: outcome.values.get(name) for name in QUESTIONS}
            return [Rejected(f"turned down at the step '{outcome.step}': {outcome.rejection}", draft, base.source)]
        quadruple = _quadruple(outcome.values)
        if inputs.get("original") == list(quadruple.questions):
            return [Rejected("needed no polish", source=origin.source)]
        return [Item(self.kind, quadruple, origin, **links)]


class FromQuestions(_Agents[PipelineOptions]):
    """Let four agents screen each imported base question, paraphrase it, split it, and check the result."""

    options = PipelineOptions

    def plan(self, options: PipelineOptions, context: Context) -> Iterator[Job]:
        pipeline, questions = self._load(options, "ascb-quadruple", _WRITING), context.items("ascb.question")
        if not questions:
            raise InputError("There are no base questions. Bring some with `curate import ascb FILE`.")
        for item in sorted(questions, key=lambda item: derive_seed(context.seed, item.id)):
            inputs = item.content.model_dump(mode="json") | {"q1": item.content.text}
            origin = Provenance(source=item.origin.source, license=item.origin.license, credit=item.origin.credit)
            yield Job((pipeline, inputs, origin, {"uses": (item.id,)}))


class FromScratch(_Agents[ScratchOptions]):
    """Let agents write quadruples from nothing but a topic."""

    options = ScratchOptions
    default_count = 20

    def plan(self, options: ScratchOptions, context: Context) -> Iterator[Job]:
        pipeline = self._load(options, "ascb-scratch", _WRITING)
        for topic in cycle(Random(context.seed).sample(options.topics, len(options.topics))):
            yield Job((pipeline, {"topic": topic}, Provenance(source={"topic": topic}), {}))


class Polish(_Agents[PipelineOptions]):
    """Let an agent mend the English of quadruples from the graph. Their queries and answers stay."""

    options = PipelineOptions

    def plan(self, options: PipelineOptions, context: Context) -> Iterator[Job]:
        checks = {"questions_differ": _distinct(*QUESTIONS), "keeps_names": _keeps_names}
        pipeline = self._load(options, "ascb-polish", checks)
        items = [item for item in context.items(self.kind) if item.content.proof and item.origin.text_by == "template"]
        if not items:
            raise InputError("There are no quadruples from the graph to polish. Run `curate propose ascb` first.")
        for item in items:
            inputs = item.content.model_dump(mode="json") | {"original": list(item.content.questions)}
            inputs["names"] = list(item.content.proof.names)
            yield Job((pipeline, inputs, item.origin, {"replaces": item.id}))

"""Sets that an agent proposes, and the completion test that a complete one must pass."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from pydantic import Field

from curate.core.agents import PipelineOptions, ask_agents, public_name
from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.families.membership.ambiguity import left_out
from curate.families.membership.contents import MOST_ELEMENTS, ElementSet, SetType, objection
from curate.families.membership.grid import questions_of
from curate.families.membership.importers import with_intruder
from curate.files.text import tidy
from curate.llm.chat import Ask, user
from curate.llm.pipeline import Pipeline, Values, load_pipeline

_COMPLETION = "One element is missing from this set: {}\nReply with the missing element and nothing else."
_TOPICS = (
    *("astronomy", "music", "geography", "cooking", "sport", "anatomy", "grammar", "chemistry", "board games"),
    *("the calendar", "mythology", "mathematics", "computing", "painting", "weather", "transport", "fiction"),
)


class AgentOptions(PipelineOptions):
    type: SetType = Field("complete", description="The type of set to propose.")
    size: int = Field(4, ge=2, le=MOST_ELEMENTS, description="The elements in each set.")
    topics: tuple[str, ...] = Field(_TOPICS, min_length=1, description="Where the agent looks, in turn.")
    judges: tuple[str, ...] = Field((), description="The models that must pass the completion test. Default: --model.")


class SetAgent(Proposer[AgentOptions]):
    """Have an agent propose sets. A complete one is kept only if every judge names each missing element."""

    kind = "membership.set"
    options = AgentOptions
    default_count = 10
    attempts_per_item = 5

    def plan(self, options: AgentOptions, context: Context) -> Iterator[Job]:
        checks = {"usable": partial(_usable, options)}
        pipeline = load_pipeline(options.pipeline or "membership-sets", checks, ["elements", "connection"])
        return (Job(pipeline) for _ in count())

    async def make(self, job: Job, options: AgentOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        pipeline: Pipeline = job.data
        inputs = {"type": options.type, "size": options.size, "topic": options.topics[job.index % len(options.topics)]}
        outcome, origin = await ask_agents(pipeline, inputs, context, Provenance(), job.seed)
        if outcome.rejection:
            return [Rejected(outcome.rejection, outcome.values)]
        content = _proposed(options, outcome.values)
        if content.type == "complete":
            judges = options.judges or outcome.models[:1]
            for judge in judges:
                if miss := await completion_test(content, context.ask(judge)):
                    return [Rejected(f"not complete: {public_name(judge, context)} {miss}", outcome.values)]
            origin = replace(origin, measures={"completed_by": [public_name(judge, context) for judge in judges]})
        return [Item(self.kind, content, origin, split="test")]


def _proposed(options: AgentOptions, values: Values) -> ElementSet:
    elements = tuple(tidy(str(element)) for element in values["elements"] or ())
    if options.type == "unrelated":
        return ElementSet(elements=elements, type="unrelated")
    return with_intruder(ElementSet(elements=elements, type=options.type, connection=values["connection"] or None))


def _usable(options: AgentOptions, values: Values) -> str | None:
    content = _proposed(options, values)
    if len(content.elements) != options.size:
        return f"wrong size: give exactly {options.size} elements, not {len(content.elements)}"
    reasons = list(left_out(content).values())
    return objection(content) or (f"ambiguous: {reasons[0].partition(': ')[2]}" if reasons else None)


async def completion_test(content: ElementSet, ask: Ask) -> str | None:
    """The paper's appendix B: remove each element, and show the rest in each order. Gives the first miss, if any."""
    for question in questions_of(content):
        if question.type == "negative-member":
            prompts = ([user(_COMPLETION.format(", ".join(order)))] for order in question.orders)
            for order, reply in zip(question.orders, await asyncio.gather(*map(ask, prompts)), strict=True):
                if reply.status != "ok" or not names(reply.text, question.element):
                    return f"completed {', '.join(order)} with {reply.text[:60]!r}, not {question.element}"
    return None


def names(reply: str, element: str) -> bool:
    """Whether the reply is the element, perhaps after a lead-in that ends in "is" or a colon."""
    marks = r"""[\s*_`"'“”.!]*"""
    return bool(re.fullmatch(rf"([^\n,]*( is|:))?{marks}{re.escape(element)}{marks}", tidy(reply[:1000]), re.I))

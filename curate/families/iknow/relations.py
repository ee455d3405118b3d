"""An agent that writes the whole wording of each relation of a graph, for `curate graph wordings`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from curate.core.agents import ask_agents
from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.families.iknow import mined, verifier
from curate.families.iknow.agents import AgentOptions
from curate.families.iknow.contents import WORDING, RelationWording
from curate.graph.nouns import EVERYDAY
from curate.graph.wordings import Wording, load_wordings
from curate.llm.pipeline import Values, load_pipeline

_EXAMPLES = 5
_SINGLE_VALUED = {"always": True, "usually": "usually", "no": False}
_LISTS = ("statements", "questions", "plural", "plural_inverse")
_TEXTS = ("subject_noun", "object_noun", "negated", "plural_negated")
_QUESTION_ORDER = re.compile(r"(does|is|was|has)\b|(do|did|are|were|can|will) \{[so]\} ")
_OUTPUTS = (*_LISTS, *_TEXTS, "single_valued", "both_ways", "few")


def _wording(values: Values) -> Wording:
    def bare(text: str) -> str:
        return text.strip().removesuffix(".")

    return Wording.model_validate(
        {
            "relation": values["relation"],
            "single_valued": _SINGLE_VALUED.get(values["single_valued"]),
            "both_ways": None if values["both_ways"] == "sometimes" else values["both_ways"],
            "few": values["few"],
            **{name: [bare(text) for text in values[name]] for name in _LISTS},
            **{name: bare(values[name]) for name in _TEXTS},
        }
    )


def _content(wording: Wording, label: str) -> RelationWording:
    return RelationWording(label=label, **wording.model_dump(include=RelationWording.model_fields.keys() - {"label"}))


def _slots_survive(values: Values) -> str | None:
    try:
        wording = _wording(values)
    except ValidationError as error:
        return error.errors()[0]["msg"]
    if not (wording.subject_noun and wording.object_noun):
        return "each side needs a noun"
    if not re.search(r"\b(not|no|never)\b", wording.plural_negated or ""):
        return 'plural_negated must deny the first plural form, with "not" or "never"'
    for form in (*wording.plural, wording.plural_negated or "", *wording.plural_inverse):
        if _QUESTION_ORDER.match(form):  # "does {s} speak" fits "Which languages ...?", but no other frame
            return (
                f'"{form}" cannot follow "List the things that". Each plural form must start with a verb whose subject '
                'is those things, such as "are spoken by {s}"'
            )
    return verifier.wording_fault(_content(wording, values["label"]))


class AgentRelations(Proposer[AgentOptions]):
    """Have an agent word each relation of the graph that has no wording, with its nouns, traits and plural forms."""

    kind = WORDING
    options = AgentOptions
    attempts_per_item = None

    def plan(self, options: AgentOptions, context: Context) -> Iterator[Job]:
        from curate.graph.skeleton import unworded

        pipeline = load_pipeline(options.pipeline or "graph-wordings", {"slots": _slots_survive}, _OUTPUTS)
        for relation in unworded(context.graph(), load_wordings(options.wordings)):
            yield Job((pipeline, relation))

    async def make(self, job: Job, options: AgentOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        from curate.graph.skeleton import example_pairs

        (pipeline, relation), graph = job.data, context.graph()
        label, examples = graph.relations[relation].label or relation, example_pairs(graph, relation, _EXAMPLES)
        inputs = {"relation": relation, "label": label, "examples": examples, "nouns": ", ".join(sorted(EVERYDAY))}
        outcome, origin = await ask_agents(pipeline, inputs, context, Provenance(source=graph.source))
        if outcome.rejection:
            return [Rejected(f"{outcome.step}: {outcome.rejection}", {"relation": relation}, stage="agent")]
        wording = _wording(outcome.values)
        measures = {"examples": examples, mined.WHOLE_WORDING: wording.model_dump(mode="json", exclude_defaults=True)}
        return [Item(WORDING, _content(wording, label), replace(origin, measures=measures))]

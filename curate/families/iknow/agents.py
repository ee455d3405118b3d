"""Agents that word rules and relations, and that suggest rules. Code checks all that they write."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any

from pydantic import Field, ValidationError

from curate.core.agents import PipelineOptions, ask_agents
from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.errors import InputError
from curate.families.iknow import english, mined, verifier
from curate.families.iknow.contents import RULE, WORDING, RelationWording, WordedRule
from curate.graph.wordings import fill, load_wordings
from curate.llm.pipeline import Check, Outcome, Pipeline, Values, load_pipeline
from curate.logic.mln.model import parsed_rule
from curate.logic.rules import Atom, Rule

_WORDINGS_EACH = 5
_RELATIONS_SHOWN = 12


class AgentOptions(PipelineOptions, mined.WordingOptions):
    pass


class EnglishOptions(AgentOptions):
    fall_back: bool = Field(
        False, description="Where the agent fails, take the template's text, so that it is reviewed with the rest."
    )


class SuggestionOptions(AgentOptions):
    min_support: int = Field(10, ge=0, description="Keep rules that hold for at least this many pairs in the graph.")
    min_confidence: float = Field(0.6, ge=0, le=1, description="Keep rules that hold for at least this share of pairs.")


def _rejected(outcome: Outcome, draft: Mapping[str, Any]) -> Rejected:
    return Rejected(f"{outcome.step}: {outcome.rejection}", draft, stage="agent")


def _renamed(rule: Rule, names: Mapping[str, str]) -> Rule:
    def atoms(side: tuple[Atom, ...]) -> tuple[Atom, ...]:
        return tuple(atom._replace(relation=names.get(atom.relation, atom.relation)) for atom in side)

    return Rule(atoms(rule.body), atoms(rule.head), rule.negated)


def _handles(labels: Mapping[str, str]) -> dict[str, str]:
    """A plain word for each relation, which models read and write more surely than ids or quoted labels."""
    handles: dict[str, str] = {}
    for relation, label in labels.items():
        word = "_".join("".join(c if c.isalnum() else " " for c in label).split()) or "relation"
        handles[relation] = f"{word}_{len(handles)}" if word in handles.values() else word
    return handles


def _gloss(wording: RelationWording) -> str:
    return fill(wording.statements[0], "a", "b")


def _variables(values: Values) -> dict[str, str]:
    return english.placeholders({name: values["types"].get(name) or "" for name in values["variables"]})


def _with_placeholders(values: Values) -> str:
    """The agent writes [x], [y] and [z]; a reader sees their types."""
    text = str(values["sentence"])
    return verifier.PLACEHOLDER.sub(lambda found: f"[{_variables(values).get(found[1], found[1])}]", text.strip())


def _placeholders_survive(values: Values) -> str | None:
    if untyped := [
        name for name, placeholder in _variables(values).items() if not english.noun_of(placeholder).strip()
    ]:
        return f"the variable {untyped[0]} has no type"
    rule = parsed_rule(values["rule"])
    return verifier.placeholder_fault(rule, {name: name for name in rule.variables}, values["sentence"])


def _reads_back(values: Values) -> str | None:
    try:
        same = parsed_rule(values["read_back"]) == parsed_rule(values["rule"])
    except InputError:
        same = False
    return None if same else f"a reader took the sentence to mean {values['read_back']}, not {values['rule']}"


def _wording(values: Values) -> RelationWording:
    def clause(text: str) -> str:
        return text.strip().removesuffix(".")

    return RelationWording(
        relation=values["relation"],
        label=values["label"],
        statements=tuple(map(clause, values["statements"])),
        negated=clause(values["negated"]),
        questions=tuple(text.strip() for text in values["questions"]),
    )


def _slots_survive(values: Values) -> str | None:
    if {len(values["statements"] or ()), len(values["questions"] or ())} != {_WORDINGS_EACH}:
        return f"there must be {_WORDINGS_EACH} statements and {_WORDINGS_EACH} questions"
    try:
        return verifier.wording_fault(_wording(values))
    except (ValidationError, AttributeError):
        return "the statements, the denial and the questions must be text"


_CHECKS: dict[str, Check] = {"placeholders": _placeholders_survive, "read_back": _reads_back, "slots": _slots_survive}
_OUTPUTS = ("types", "sentence", "read_back", "statements", "negated", "questions")


def _english_pipeline(options: PipelineOptions) -> Pipeline:
    return load_pipeline(options.pipeline or "iknow-english", _CHECKS, _OUTPUTS)


class AgentEnglish(Proposer[EnglishOptions]):
    """Have an agent type each rule's variables and word it. A second must read the English back into the rule."""

    kind = RULE
    options = EnglishOptions
    attempts_per_item = 3

    def plan(self, options: EnglishOptions, context: Context) -> Iterator[Job]:
        pipeline, wordings = _english_pipeline(options), load_wordings(options.wordings)
        for item in mined.live_rules(context):
            if item.origin.text_by == "template":
                yield Job((pipeline, wordings, item))

    async def make(self, job: Job, options: EnglishOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        (pipeline, wordings, item), graph = job.data, context.graph()
        rule, handles = parsed_rule(item.content.rule), _handles(item.content.relations)
        names = {placeholder: name for name, placeholder in item.content.variables.items()}
        examples = [
            {names[said]: label for said, label in each.items()} for each in item.origin.measures.get("examples", ())
        ]
        inputs = {
            "subject": "rule",
            "rule": str(_renamed(rule, handles)),
            "variables": rule.variables,
            "relations": {handles[id]: _gloss(mined.relation_wording(graph, wordings, id)) for id in sorted(handles)},
            "examples": examples,
        }
        outcome, origin = await ask_agents(pipeline, inputs, context, item.origin)
        if outcome.rejection:
            rejected = _rejected(outcome, {"rule": item.content.rule, "text": outcome.values.get("sentence")})
            return [rejected, item] if options.fall_back else [rejected]
        variables, text = _variables(outcome.values), _with_placeholders(outcome.values)
        content = WordedRule(rule=item.content.rule, text=text, variables=variables, relations=item.content.relations)
        if content == item.content:
            return [item]
        shown = [{variables[name]: label for name, label in each.items()} for each in examples]
        origin = replace(origin, measures={**origin.measures, "examples": shown})
        return [Item(RULE, content, origin, replaces=item.id)]


class AgentWordings(Proposer[EnglishOptions]):
    """Have an agent write five statements and five questions for each relation of the rules."""

    kind = WORDING
    options = EnglishOptions
    attempts_per_item = 3

    def plan(self, options: EnglishOptions, context: Context) -> Iterator[Job]:
        pipeline, graph, wordings = _english_pipeline(options), context.graph(), load_wordings(options.wordings)
        earlier = {item.content.relation: item for item in context.items(WORDING)}
        plain = [mined.relation_wording(graph, wordings, relation) for relation in mined.relations_in_use(context)]
        for wording in sorted(plain, key=lambda each: len(each.statements)):  # the bare fallbacks need it most
            old = earlier.get(wording.relation)
            if old is None or old.origin.text_by == "template":
                yield Job((pipeline, wording, mined.wording_origin(graph, wordings, wording.relation), old and old.id))

    async def make(self, job: Job, options: EnglishOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        pipeline, plain, base, old = job.data
        examples = base.measures["examples"]
        inputs = {"subject": "relation", "relation": plain.relation, "label": plain.label, "examples": examples}
        outcome, origin = await ask_agents(pipeline, inputs, context, base)
        if outcome.rejection:
            rejected = _rejected(outcome, {"relation": plain.relation})
            return [rejected, Item(WORDING, plain, base)] if options.fall_back else [rejected]
        return [Item(WORDING, _wording(outcome.values), origin, replaces=old)]


def _suggested(values: Values) -> Rule:
    """Raises `InputError` unless it is a rule over the relations that were offered."""
    rule, ids = parsed_rule(values["rule"]), values["ids"]
    if unknown := [name for name in rule.relations if name not in ids]:
        raise InputError(f"{unknown[0]} is not one of the relations listed")
    if not rule.negated and set(rule.head) & set(rule.body):
        raise InputError("the conclusion repeats a condition")
    return _renamed(rule, ids)


def _well_formed(values: Values) -> str | None:
    try:
        _suggested(values)
    except InputError as error:
        return str(error)
    return None


class AgentRules(Proposer[SuggestionOptions]):
    """Have an agent suggest rules over the graph's relations. The miner scores them, and weak ones are dropped."""

    kind = RULE
    options = SuggestionOptions
    default_count = 20
    attempts_per_item = 5

    def plan(self, options: SuggestionOptions, context: Context) -> Iterator[Job]:
        from curate.graph.housekeeping import is_housekeeping
        from curate.graph.types import Types

        pipeline = load_pipeline(options.pipeline or "iknow-suggest-rules", {"well_formed": _well_formed}, ["rule"])
        graph, wordings = context.graph(), load_wordings(options.wordings)
        types = Types(graph, wordings)
        sides = {id: types.sides(id) for id, each in graph.relations.items() if not is_housekeeping(id, each.label)}
        if not sides:
            raise InputError("The graph has no relations to suggest rules about.")
        for _ in count():
            yield Job((pipeline, sides, types, wordings))

    async def make(self, job: Job, options: SuggestionOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        from curate.mining.miner import score_rules

        (pipeline, sides, types, wordings), graph, rng = job.data, context.graph(), Random(job.seed)
        goal = rng.choice(list(sides))
        # Relations that touch the goal's kinds of entity come first, since only they can be joined to it.
        near = sorted(
            rng.sample(list(sides), len(sides)), key=lambda id: (id != goal, -len({*sides[id]} & {*sides[goal]}))
        )
        shown = {id: mined.relation_wording(graph, wordings, id) for id in near[:_RELATIONS_SHOWN]}
        handles = _handles({id: wording.label for id, wording in shown.items()})
        inputs = {
            "goal": handles[goal],
            "ids": {handle: id for id, handle in handles.items()},
            "relations": {handles[id]: f"{_gloss(shown[id])} (a: {sides[id][0]}, b: {sides[id][1]})" for id in shown},
        }
        outcome, origin = await ask_agents(pipeline, inputs, context, Provenance(source=graph.source), job.index)
        if outcome.rejection:
            return [_rejected(outcome, {"rule": outcome.values.get("rule")})]
        (scored,) = score_rules(graph, [_suggested(outcome.values)])
        if scored.support < options.min_support or scored.confidence < options.min_confidence:
            reason = f"weak in the graph: support {scored.support:,}, confidence {scored.confidence:.2f}"
            return [Rejected(reason, {"rule": str(scored.rule)}, stage="miner")]
        (item,) = mined.rule_items(graph, [scored], wordings, types)
        # The agent chose the rule, but its English is the template's.
        return [replace(item, origin=replace(origin, text_by="template", measures=item.origin.measures))]

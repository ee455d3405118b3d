"""Agents that word rules and relations, and that suggest rules. Code checks all that they write."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle
from random import Random
from typing import TYPE_CHECKING, Any

from pydantic import Field, ValidationError

from curate.core.agents import PipelineOptions, ask_agents
from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.errors import InputError
from curate.families.iknow import english, mined, verifier
from curate.families.iknow.contents import RULE, WORDING, RelationWording, WordedRule
from curate.graph.wordings import Wordings, fill, load_wordings
from curate.llm.pipeline import Check, Outcome, Pipeline, Values, load_pipeline
from curate.logic.mln.model import parsed_rule
from curate.logic.rules import Atom, Rule

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.mining.measures import MinedRule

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


class _Assessor:
    """Holds a suggested rule to the standard of mined ones: their thresholds, and their pruning."""

    def __init__(self, graph: "Graph", wordings: Wordings, options: SuggestionOptions) -> None:
        self._graph, self._wordings, self._options = graph, wordings, options
        self.assess = cache(self._assess)

    def _assess(self, rule: Rule) -> tuple["MinedRule", str | None]:
        """The rule's measures, and its fault."""
        from curate.mining.miner import score_rules
        from curate.mining.pruning import reasons_to_drop

        (scored,) = score_rules(self._graph, [rule])
        if scored.support < self._options.min_support or scored.confidence < self._options.min_confidence:
            return scored, f"weak in the graph: support {scored.support:,}, confidence {scored.confidence:.2f}"
        return scored, reasons_to_drop(self._graph, [scored], self._wordings).get(rule)

    def objection(self, values: Values) -> str | None:
        return _well_formed(values) or self.assess(_suggested(values))[1]


def _neighbours(graph: "Graph", relation: str) -> list[str]:
    """The relations that say most about this one's subjects and about its objects, in turn. A rule needs both."""
    rows = graph.query(
        """WITH ends AS (SELECT DISTINCT relation, unnest(['subject', 'object']) AS side,
                                unnest([subject, object]) AS entity FROM facts)
           SELECT r.id FROM ends own JOIN ends other USING (entity) JOIN relations r ON r.code = other.relation
           WHERE own.relation = ? GROUP BY own.side, r.id
           ORDER BY row_number() OVER (PARTITION BY own.side ORDER BY count(DISTINCT entity) DESC, r.id), own.side""",
        graph.relations[relation].code,
    )
    return list(dict.fromkeys([relation, *(id for (id,) in rows)]))


class AgentRules(Proposer[SuggestionOptions]):
    """Have an agent suggest rules over the graph's relations. The miner scores and prunes them, as it does its own."""

    kind = RULE
    options = SuggestionOptions
    default_count = 20
    attempts_per_item = 5

    def plan(self, options: SuggestionOptions, context: Context) -> Iterator[Job]:
        from curate.graph.housekeeping import is_housekeeping
        from curate.graph.types import Types

        graph, wordings, rng = context.graph(), load_wordings(options.wordings), Random(context.seed)
        assessor, types = _Assessor(graph, wordings, options), Types(graph, wordings)
        checks = {"well_formed": _well_formed, "supported": assessor.objection}
        pipeline = load_pipeline(options.pipeline or "iknow-suggest-rules", checks, ["rule"], optional=["supported"])
        facts = {id: each.facts for id, each in graph.relations.items() if not is_housekeeping(id, each.label)}
        if not facts:
            raise InputError("The graph has no relations to suggest rules about.")
        sides = cache(types.sides)
        # A weighted shuffle: a relation with more facts tends to come sooner, as it can support more rules.
        for goal in cycle(sorted(facts, key=lambda id: rng.expovariate(1) / max(facts[id], 1))):
            shown = [id for id in _neighbours(graph, goal) if id in facts][:_RELATIONS_SHOWN]
            yield Job((pipeline, {id: sides(id) for id in shown}, assessor, types, wordings))

    async def make(self, job: Job, options: SuggestionOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        (pipeline, sides, assessor, types, wordings), graph = job.data, context.graph()
        shown = {id: mined.relation_wording(graph, wordings, id) for id in sides}
        handles = _handles({id: wording.label for id, wording in shown.items()})
        inputs = {
            "goal": handles[next(iter(sides))],
            "ids": {handle: id for id, handle in handles.items()},
            "relations": {handles[id]: f"{_gloss(shown[id])} (a: {sides[id][0]}, b: {sides[id][1]})" for id in shown},
        }
        outcome, origin = await ask_agents(pipeline, inputs, context, Provenance(source=graph.source), job.index)
        if outcome.rejection:
            return [Rejected(outcome.rejection, {"rule": outcome.values.get("rule")}, stage="agent")]
        scored, fault = assessor.assess(_suggested(outcome.values))
        if fault:  # a user's pipeline may lack the check `supported`
            return [Rejected(fault, {"rule": str(scored.rule)}, stage="miner")]
        (item,) = mined.rule_items(graph, [scored], wordings, types)
        # The agent chose the rule, but its English is the template's.
        return [replace(item, origin=replace(origin, text_by="template", measures=item.origin.measures))]

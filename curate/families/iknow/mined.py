"""Rules and relation wordings from a graph, in English made from templates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Importer, ImportOptions, Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.core.options import InputFile, Options
from curate.errors import InputError
from curate.families.iknow import english
from curate.families.iknow.contents import RULE, WORDING, RelationWording, WordedRule
from curate.graph.wordings import Wording, Wordings, load_wordings
from curate.logic.rules import Rule
from curate.mining.measures import MinedRule
from curate.mining.settings import MiningSettings
from curate.progress import log

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.graph.traits import Traits
    from curate.graph.types import Types

WHOLE_WORDING = "wording"
"""The key of a wording item's measures that holds the nouns, traits and plural forms too."""


class WordingOptions(Options):
    wordings: InputFile | None = Field(None, description="A YAML file of wordings that override the shipped ones.")


class RuleOptions(MiningSettings, WordingOptions):
    rules: InputFile | None = Field(None, description="Take the rules of this rules.tsv, and mine none.")


class RuleFiles(ImportOptions, WordingOptions):
    pass


def relation_wording(graph: "Graph", wordings: Wordings, relation: str) -> RelationWording:
    label = graph.relations[relation].label if relation in graph.relations else None
    found = wordings.get(relation, label)
    return RelationWording(
        relation=relation,
        label=next(iter(found.labels), label or relation),
        statements=found.statements,
        negated=found.negated,
        questions=found.questions,
    )


def rule_items(
    graph: "Graph", rules: Sequence[MinedRule], wordings: Wordings, types: "Types"
) -> Iterator[Item[WordedRule]]:
    """Each variable is called by the type of the entities that bind it."""
    from curate.mining.readings import readings

    labels = graph.labels_of({id for mined in rules for example in mined.examples for id in example.values()})
    for mined, reading in zip(rules, readings(graph, [mined.rule for mined in rules], wordings, types), strict=True):
        rule = mined.rule
        said = {relation: relation_wording(graph, wordings, relation) for relation in rule.relations}
        variables = english.placeholders({name: reading.nouns[name] for name in english.in_order(rule)})
        content = WordedRule(
            rule=str(rule),
            text=_sentence(rule, variables, said),
            variables=variables,
            relations={relation: wording.label for relation, wording in said.items()},
        )
        examples = [{variables[name]: labels.get(id, id) for name, id in each.items()} for each in mined.examples]
        measures = {name: getattr(mined, name) for name in ("support", "body_size", "confidence", "pca_confidence")}
        yield Item(RULE, content, Provenance(source=graph.source, measures=measures | {"examples": examples}))


def _sentence(rule: Rule, variables: Mapping[str, str], said: Mapping[str, RelationWording]) -> str:
    """A witness is "some [team]", and then "that [team]", which reads better than "there is some [team] such that"."""
    text = english.rule_sentence(rule, variables, said)
    if len(rule.head) == 1:
        return text
    witness = f"[{variables['y']}]"
    before, between, after = text.replace(f"there is some {witness} such that ", "").split(witness)
    if between.endswith(" and ") and after.startswith(" "):  # it is the subject of the second clause
        if between == " and ":
            return f"{before}some {witness} that{after}"
        if before.endswith(", then "):
            return f"{before}some {witness}{between.rstrip()}{after}"
    return f"{before}some {witness}{between.replace(' and ', ', and ', 1)}that {witness}{after}"


def _plan_rules(options: RuleOptions, context: Context, files: Sequence[InputFile]) -> Iterator[Job]:
    from curate.graph.types import Types
    from curate.mining import miner, pruning, table

    graph, wordings = context.graph(), load_wordings(options.wordings)
    settings = MiningSettings(**{name: getattr(options, name) for name in MiningSettings.model_fields})
    given: list[Rule] = []
    for file in files:
        read, unread = table.read_rule_file(file)
        if not read:
            raise InputError(f"{file} has no rule that fits a template. Line {unread[0].line}: {unread[0].reason}.")
        given += read
        for each in unread:
            yield Job(Rejected(each.reason, {"rule": each.text}, {"file": file.name, "row": each.line}))
    found = miner.score_rules(graph, given, settings) if files else miner.mine(graph, settings)
    dropped = {} if files else pruning.reasons_to_drop(graph, found, wordings)
    rules = [mined for mined in found if mined.rule not in dropped]
    if not rules:
        raise InputError(
            f"The graph has no usable rules with support {options.min_support} and confidence "
            f"{options.min_confidence} ({len(dropped):,} were mined and pruned). "
            "Lower min_support or min_confidence, or use a larger graph."
        )
    _note_wordings(context, graph, wordings, {relation for mined in rules for relation in mined.rule.relations})
    items = list(rule_items(graph, rules, wordings, Types(graph, wordings)))
    imported = set() if files else context.workspace.proposed_by("iknow.rules-file")
    if imported and (others := sum(item.id not in imported for item in items)):
        log.warning(
            "iknow.rules mines its own rules, and %s of them are in no table that you imported. To use a table alone, "
            "give the step `options: {rules: FILE}` in a recipe of your own.",
            f"{others:,}",
        )
    # Rejections come first, so that the funnel has them all where a count ends the step early.
    yield from (Job(Rejected(reason, {"rule": str(rule)}, stage="pruning")) for rule, reason in dropped.items())
    yield from map(Job, items)


class MinedRules(Proposer[RuleOptions]):
    """Mine the graph's rules, or take those of an edited rules.tsv, and put them in English."""

    kind = RULE
    options = RuleOptions
    attempts_per_item = None

    def plan(self, options: RuleOptions, context: Context) -> Iterator[Job]:
        return _plan_rules(options, context, [options.rules] if options.rules else [])


class ImportedRules(Importer[RuleFiles]):
    """Take the rules of a table's `rule` column, score them on the graph, and put them in English."""

    kind = RULE
    options = RuleFiles

    def plan(self, options: RuleFiles, context: Context) -> Iterator[Job]:
        return _plan_rules(RuleOptions(wordings=options.wordings), context, options.files)


class ShippedWordings(Proposer[WordingOptions]):
    """Give each relation of the rules its shipped wording, or a plain fallback."""

    kind = WORDING
    options = WordingOptions
    attempts_per_item = None

    def plan(self, options: WordingOptions, context: Context) -> Iterator[Job]:
        graph, wordings = context.graph(), load_wordings(options.wordings)
        for relation in relations_in_use(context):
            origin = wording_origin(graph, wordings, relation)
            yield Job(Item(WORDING, relation_wording(graph, wordings, relation), origin))


def wording_origin(graph: "Graph", wordings: Wordings, relation: str) -> Provenance:
    """It carries a user's whole wording, with its nouns and traits, to the steps that have no `wordings` option."""
    from curate.graph.skeleton import example_pairs

    measures: dict[str, Any] = {"examples": example_pairs(graph, relation)}
    label = graph.relations[relation].label if relation in graph.relations else None
    if (own := wordings.find(relation, label)) and own != load_wordings().find(relation, label):
        measures[WHOLE_WORDING] = own.model_dump(mode="json", exclude_defaults=True)
    return Provenance(source=graph.source, measures=measures)


def stated_wordings(context: Context) -> Wordings:
    """The shipped wordings, overridden by those that the user gave to the step `iknow.wordings`."""
    return Wordings([*load_wordings().all, *carried_wordings(context.items(WORDING))])


def carried_wordings(items: Iterable[Item[RelationWording]]) -> list[Wording]:
    carried = (item.origin.measures.get(WHOLE_WORDING) for item in items)
    return [Wording.model_validate(each) for each in carried if each]


def _note_wordings(context: Context, graph: "Graph", wordings: Wordings, relations: Iterable[str]) -> None:
    if wordings.remark:
        context.note(wordings.remark)
    if plain := [id for id in relations if wordings.is_plain(id, graph.relations[id].label)]:
        context.note(
            f"These relations have no wording, so their English is plain and made from their names: "
            f"{_listed(graph, plain)}. `curate graph wordings --out FILE` writes a file of wordings to fill in."
        )


def note_assumptions(context: Context, graph: "Graph", traits: "Traits", relations: Iterable[str]) -> None:
    """Tell the user which of these relations are taken to have one value on the graph's word alone."""
    if assumed := traits.assumed.intersection(relations):
        context.note(
            f"Knowledge bases assume that these relations take one value, as they mostly do in the graph: "
            f"{_listed(graph, assumed)}. To rule one out, give its wording `single_valued: false`."
        )


def _listed(graph: "Graph", relations: Iterable[str]) -> str:
    return "; ".join(sorted(graph.relations[id].label or id for id in relations))


def live_rules(context: Context) -> list[Item[WordedRule]]:
    if not (rules := context.items(RULE)):
        raise InputError("There are no rules yet. Run `curate propose iknow`, or put a step `iknow.rules` first.")
    return rules


def relations_in_use(context: Context) -> list[str]:
    return sorted({relation for item in live_rules(context) for relation in item.content.relations})

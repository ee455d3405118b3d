"""What a rule is about: a noun for each variable, from the cases in which the rule holds and its English suits."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from curate.graph.joins import Joins
from curate.graph.nouns import BROADEST, with_broader
from curate.graph.store import Graph
from curate.graph.types import Types, firm_nouns
from curate.graph.wordings import NEUTRAL_NOUN, Wording, Wordings
from curate.logic.rules import Rule
from curate.mining.miner import score_rules
from curate.mining.settings import MiningSettings, Resources

_SAMPLE = MiningSettings(examples=100)

Binding = Mapping[str, str]


class Reading(NamedTuple):
    nouns: dict[str, str]
    suited: int
    """The sampled cases in which every atom joins kinds that its wording suits."""
    sampled: int


def readings(
    graph: Graph, rules: Sequence[Rule], wordings: Wordings, types: Types, resources: Resources | None = None
) -> list[Reading]:
    """A rule that holds of all sorts of things is worded for the commonest: "[race A] follows [race B]"."""
    joins, found = Joins(graph, types, wordings), []
    for mined in score_rules(graph, rules, _SAMPLE, resources):
        rule = mined.rule
        suited = [
            case
            for case in mined.examples
            if all(joins.suits(case[atom.subject], atom.relation, case[atom.object]) for atom in rule.atoms)
        ]
        said = {name: joins.wording(name) for name in rule.relations}
        nouns = _nouns(rule, suited or list(mined.examples), said, types)
        found.append(Reading(nouns, len(suited), len(mined.examples)))
    return found


def _nouns(rule: Rule, cases: list[Binding], said: Mapping[str, Wording], types: Types) -> dict[str, str]:
    def noun(name: str) -> str:
        return types.noun(case[name] for case in cases)

    firm: dict[str, list[str]] = {name: [] for name in rule.variables}
    for atom in rule.atoms:
        for name, stated in zip(atom.variables, firm_nouns(said[atom.relation]), strict=True):
            firm[name] += [stated] if stated else []
    for name in rule.variables:
        too_broad = {NEUTRAL_NOUN, *(_broadest(each) for each in firm[name])} - {*firm[name]}
        if noun(name) in too_broad:  # a series is no mere work
            cases = _commonest(cases, [_broadest_but(too_broad, types.kind(case[name])) for case in cases])
    for atom in rule.atoms:
        pair, listed = tuple(map(noun, atom.variables)), said[atom.relation].joins
        if listed and pair[0] != pair[1] and pair not in listed:  # "[film or show] includes [episode]"
            cases = _commonest(cases, [tuple(types.kind(case[name]) for name in atom.variables) for case in cases])
    nouns = {name: noun(name) for name in rule.variables}
    for name in rule.variables:
        # What an event was an edition of is a competition, even if all of them are leagues too.
        special = [each for each in firm[name] if _broadest(each) not in BROADEST]
        if special and _broadest(nouns[name]) not in map(_broadest, special):
            nouns[name] = special[0]
    return nouns


def _broadest(noun: str) -> str:
    return with_broader(noun)[-1]


def _broadest_but(too_broad: Collection[str], kind: str) -> str | None:
    return next((noun for noun in reversed(with_broader(kind)) if noun not in too_broad), None)


def _commonest(cases: list[Binding], sorts: Sequence[Hashable | None]) -> list[Binding]:
    """The cases of the commonest sort. Those of none stay only if no case has one."""
    ((commonest, _),) = Counter(filter(None, sorts)).most_common(1) or [(None, 0)]
    return [case for case, sort in zip(cases, sorts, strict=True) if sort == commonest]

"""What a rule is about: a noun for each variable, from the cases in which the rule holds and its English suits."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from curate.graph.joins import Joins
from curate.graph.nouns import with_broader
from curate.graph.store import Graph
from curate.graph.types import Types, firm_nouns
from curate.graph.wordings import NEUTRAL_NOUN, Wordings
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
        cases = suited or list(mined.examples)
        for name, too_broad in _too_broad(graph, rule, wordings).items():
            cases = _narrowed(cases, name, too_broad, types)
        nouns = {name: types.noun(case[name] for case in cases) for name in rule.variables}
        found.append(Reading(nouns, len(suited), len(mined.examples)))
    return found


def _too_broad(graph: Graph, rule: Rule, wordings: Wordings) -> dict[str, set[str]]:
    """For each variable, the nouns that say less than its atoms do. What is a series is no mere work."""
    nouns = {name: {NEUTRAL_NOUN} for name in rule.variables}
    for atom in rule.atoms:
        wording = wordings.get(atom.relation, graph.relations[atom.relation].label)
        for name, noun in zip(atom.variables, firm_nouns(wording), strict=True):
            nouns[name].update(with_broader(noun)[1:][-1:] if noun else ())
    return nouns


def _narrowed(cases: list[Binding], name: str, too_broad: set[str], types: Types) -> list[Binding]:
    """The cases of the variable's commonest type, if one noun for all of them would be too broad."""

    def broadest(case: Binding) -> str | None:
        return next((noun for noun in with_broader(types.kind(case[name]))[::-1] if noun not in too_broad), None)

    if types.noun(case[name] for case in cases) not in too_broad:
        return cases
    counts = Counter(filter(None, map(broadest, cases)))
    commonest = min(counts, key=lambda noun: (-counts[noun], noun), default=None)
    return [case for case in cases if broadest(case) == commonest]

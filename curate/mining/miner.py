"""Mining a graph's rules, and measuring given ones.

A census bounds the support of every rule at once. Each rule that can still pass is then counted exactly, and dropped as
soon as it has more counter-examples than that much support could outweigh.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

from curate.errors import InputError
from curate.files.validation import did_you_mean
from curate.graph.store import Graph
from curate.logic.rules import Rule
from curate.mining.candidates import candidates
from curate.mining.census import Census
from curate.mining.counting import Candidate, count
from curate.mining.edges import Ints
from curate.mining.executors import Runner, running
from curate.mining.index import Index
from curate.mining.measures import MinedRule
from curate.mining.settings import MiningSettings, Resources
from curate.mining.worker import Count, surveys

__all__ = ["MinedRule", "MiningSettings", "Resources", "bound_entities", "mine", "score_rules"]


def mine(graph: Graph, settings: MiningSettings | None = None, resources: Resources | None = None) -> list[MinedRule]:
    """Every rule of the templates that meets both thresholds, best first. Negations come after all the others."""
    settings, resources = settings or MiningSettings(), resources or Resources()
    with running(graph, settings, resources) as runner:
        census = Census()
        for rows in runner.run("Surveying the graph", surveys(graph, settings, resources, runner.shards)):
            census.add(rows)
        measured = _measure(graph, runner, candidates(graph, census, settings))
    kept = [m for m in measured if m.support >= settings.min_support and m.confidence >= settings.min_confidence]
    return sorted(kept, key=lambda m: (m.rule.negated, -m.confidence, -m.support, m.rule))


def score_rules(
    graph: Graph, rules: Sequence[Rule], settings: MiningSettings | None = None, resources: Resources | None = None
) -> list[MinedRule]:
    """The measures of each of `rules`, in order and whatever the thresholds."""
    _check_relations(graph, rules)
    distinct = sorted(set(rules))
    with running(graph, settings or MiningSettings(), resources or Resources(), distinct) as runner:
        measured = {m.rule: m for m in _measure(graph, runner, [Candidate(rule) for rule in distinct])}
    return [measured[rule] for rule in rules]


def bound_entities(graph: Graph, rules: Sequence[Rule], count_reflexive: bool = False) -> list[dict[str, Ints]]:
    """For each rule, the codes of all the entities that each variable takes where the rule's body and head hold."""
    index = Index(graph, count_reflexive, Resources().memory_limit, graph.folder.parent)
    return [tally.entities() for rule in rules for tally in count(index, [Candidate(rule)])]


def _check_relations(graph: Graph, rules: Iterable[Rule]) -> None:
    for rule in rules:
        for name in rule.relations:
            if name not in graph.relations:
                labelled = [relation.id for relation in graph.relations.values() if relation.label == name]
                hint = f" Write its id, {labelled[0]}." if labelled else did_you_mean(name, graph.relations)
                raise InputError(f"The graph has no relation {name!r}, which the rule {rule} uses.{hint}")


def _measure(graph: Graph, runner: Runner, wanted: Sequence[Candidate]) -> list[MinedRule]:
    by_body: defaultdict[object, list[Candidate]] = defaultdict(list)
    for candidate in wanted:  # only a join is worth sharing; apart, rules need less memory
        body = candidate.rule.body
        by_body[body if len(body) == 2 else candidate.rule].append(candidate)
    groups = list(by_body.values())
    jobs = [Count(groups[n :: runner.shards]) for n in range(min(runner.shards, len(groups)))]
    found = {text: fields for result in runner.run("Counting rules", jobs) for text, fields in result.items()}
    ids = _ids(graph, {code for fields in found.values() for example in fields["examples"] for code in example})
    measured = []
    for rule, *_ in wanted:
        if fields := found.get(str(rule)):
            examples = [dict(zip(rule.variables, map(ids.get, row), strict=True)) for row in fields["examples"]]
            measured.append(MinedRule(rule, **fields | {"examples": tuple(examples)}))
    return measured


def _ids(graph: Graph, codes: Iterable[int]) -> dict[int, str]:
    listed = f"SELECT unnest(from_json('{json.dumps(list(codes))}', '[\"INTEGER\"]'))"
    return dict(graph.query(f"SELECT code, id FROM entities WHERE code IN ({listed})"))

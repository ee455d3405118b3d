import csv
import random

import pytest

from curate.errors import InputError
from curate.graph.sources import load_graph
from curate.graph.store import column
from curate.logic.rules import parse_rule
from curate.mining import array_census, census, counting, edges, executors, worker
from curate.mining.index import Index
from curate.mining.miner import MiningSettings, bound_entities, mine, score_rules
from tests.mining.graphs import BruteForce, all_rules, measures, random_facts, store

HORN = ("subrelation", "symmetric", "inverse", "chain")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("graph", "reference", "support", "confidence", "rules"),
    [("codex-m", "codex-m-0.6", 10, 0.6, 47), ("codex-s", "codex-s-all", 1, 0, 1013)],
)
def test_the_rules_and_counts_are_amies(real_data, tmp_path, graph, reference, support, confidence, rules):
    settings = MiningSettings(templates=HORN, min_support=support, min_confidence=confidence, count_reflexive=True)
    found = mine(load_graph([real_data / "wikidata" / f"{graph}.tsv"], None, tmp_path), settings)
    with (real_data / "amie" / f"{reference}.tsv").open() as file:
        expected = {row["rule"]: row for row in csv.DictReader(file, delimiter="\t")}
    assert len(found) == rules
    assert {str(mined.rule) for mined in found} == set(expected)
    for mined in found:
        for name in ("support", "body_size", "confidence", "pca_confidence", "head_coverage"):
            assert getattr(mined, name) == pytest.approx(float(expected[str(mined.rule)][name]), rel=0, abs=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_mining_equals_brute_force(tmp_path, monkeypatch, seed):
    rng, facts = random.Random(seed), random_facts(seed)
    if seed % 4 > 1:  # many blocks and shards, as on a large graph
        monkeypatch.setattr(edges, "FIRST_BLOCK", 1)
        monkeypatch.setattr(edges, "BLOCK", 3)
        monkeypatch.setattr(edges, "CACHED", 2)
        monkeypatch.setattr(counting, "_MIDDLES_SAMPLED", 1)
        monkeypatch.setattr(executors, "_FACTS_PER_SHARD", 12)
    if seed % 3 == 2:  # the census in DuckDB, as on a graph that does not fit in memory
        monkeypatch.setattr(worker, "BYTES_PER_FACT", 10**12)
    settings = MiningSettings(
        min_support=rng.choice([1, 2, 3]), min_confidence=rng.choice([0, 0.25, 0.6, 1]), count_reflexive=seed % 2
    )
    graph, oracle = store(tmp_path, facts), BruteForce(facts, settings.count_reflexive)
    truth = {rule: oracle.measures(rule) for rule in all_rules(graph.relations)}
    expected = {
        rule: (support, size, *rest)
        for rule, (support, size, *rest) in truth.items()
        if support >= settings.min_support and support / size >= settings.min_confidence
        if not rule.negated or oracle.same_kinds(rule)
    }
    assert {mined.rule: measures(mined) for mined in mine(graph, settings)} == expected

    rules = [*rng.sample(list(truth), 30), parse_rule("a(x,z) -> exists y: a(y,x) & a(z,y)")]
    rules += map(parse_rule, ["a(x,y) & a(y,z) -> !a(x,z)", "a(y,x) & a(y,z) -> !a(x,z)"])
    bound = bound_entities(graph, rules, settings.count_reflexive)
    for rule, mined, entities in zip(rules, score_rules(graph, rules, settings), bound, strict=True):
        bindings = oracle.supporting(rule)
        assert measures(mined) == oracle.measures(rule)
        assert len(mined.examples) == min(3, mined.support)
        assert all(example in bindings for example in mined.examples)
        for variable, codes in entities.items():
            assert [graph.ids[code] for code in codes] == sorted({binding[variable] for binding in bindings})


@pytest.mark.parametrize("seed", range(6))
def test_the_census_on_arrays_equals_duckdbs(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(array_census, "PAIRS_IN_BLOCK", 1 + seed)
    # A loop that is not counted still adds to DuckDB's degrees, which turns some triangles round and changes no bound.
    facts = [fact for fact in random_facts(seed) if seed % 2 or fact[0] != fact[2]]
    graph = store(tmp_path, facts + [(subject, "P31", object) for subject, _, object in facts[::3]])
    reflexive, templates = bool(seed % 2), MiningSettings().templates
    types = column(graph, "SELECT entity::BIGINT << 32 | type FROM types")
    arrays = array_census.ArrayCensus(Index(graph, reflexive, 10**9, tmp_path), graph.counts.entities, types)
    found, expected = census.Census(), census.Census()
    for shard in range(3):
        found.add(arrays.survey(templates, shard, 3))
    with graph.connect() as db:
        census.prepare(db, reflexive)
        expected.add(census.survey(db, templates, 0, 1))
    assert found == expected


def test_both_thresholds_are_inclusive(tmp_path):
    facts = [(f"Q{n}", relation, f"Q{n + 100}") for relation, size in (("a", 30), ("b", 18)) for n in range(size)]
    graph, rule = store(tmp_path, facts), parse_rule("a(x,y) -> b(x,y)")

    def found(**thresholds):
        return rule in [mined.rule for mined in mine(graph, MiningSettings(**thresholds))]

    assert found(min_support=18, min_confidence=0.6)
    assert not found(min_support=19) and not found(min_confidence=0.601)


def test_a_negation_needs_relations_that_join_the_same_kinds(tmp_path):
    facts = []
    for n in range(12):
        child, man, woman, town = (f"Q{100 * kind + n}" for kind in range(1, 5))
        facts += [(child, "father", man), (child, "mother", woman), (child, "born_in", town), (town, "P31", "Q515")]
        facts += [(person, "P31", "Q5") for person in (child, man, woman)]
    negations = [mined.rule for mined in mine(store(tmp_path, facts), MiningSettings(templates=("negation",)))]
    assert parse_rule("father(x,y) -> !mother(x,y)") in negations
    assert parse_rule("father(x,y) -> !father(y,x)") in negations
    assert not any("born_in" in rule.relations for rule in negations)


def test_a_given_rule_with_an_unknown_relation_is_refused(tmp_path):
    graph = store(tmp_path, [("Ada", "born_in", "London")])
    with pytest.raises(InputError, match=r"no relation 'bornin'.*Did you mean 'born_in'"):
        score_rules(graph, [parse_rule("bornin(x,y) -> born_in(x,y)")])

"""Slices and recounts, against a real SPARQL server."""

import random

import pytest

from curate.graph.endpoint import Endpoint, EndpointSettings, QueryTimeout
from curate.graph.fetch import SliceSettings, fetch_graph
from curate.logic.rules import parse_rule
from curate.mining.confirming import Confirmation, confirm
from curate.mining.miner import MiningSettings, mine, score_rules
from tests.commands import run
from tests.graph.faulty_proxy import OUT_OF_MEMORY, FaultyProxy
from tests.mining.graphs import BruteForce, all_rules, write_rdf
from tests.oxigraph import oxigraph

RELATIONS = ("P1", "P2")
_rng = random.Random(0)
FACTS = sorted({(f"Q{_rng.randint(1, 12)}", _rng.choice(RELATIONS), f"Q{_rng.randint(1, 12)}") for _ in range(70)})
NO_ENTITIES = [("Q1", "P1", '"text"'), ("Q1", "P2", "<http://www.wikidata.org/.well-known/genid/0a>")]
RULES = list(all_rules(RELATIONS))


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("endpoint")
    with oxigraph(write_rdf(folder / "facts.nt", FACTS + NO_ENTITIES), folder) as url:
        yield url


@pytest.mark.parametrize("fetched", [5, 9])
def test_a_slice_counts_the_pairs_that_it_decides_as_the_whole_graph_would(url, tmp_path, fetched):
    whole = {f"Q{n}" for n in range(1, fetched + 1)}
    graph = fetch_graph(SliceSettings(endpoint=url, seeds=sorted(whole), max_entities=fetched), tmp_path)
    seen, world = BruteForce([fact for fact in FACTS if fact[0] in whole], False), BruteForce(FACTS, False)
    rules = [*RULES, *(parse_rule(f"P1(x,z) -> exists y: P1({a}) & P2(z,y)") for a in ("x,y", "y,x"))]

    def decides(rule, pair):
        head = rule.head[0]
        if len(rule.head) == 1:
            return pair[head.subject != "x"] in whole
        atom = next(atom for atom in rule.head if atom.subject != "y")
        start = pair[atom.subject != "x"]
        if all(atom.object == "y" for atom in rule.head):
            return set(pair) <= whole
        return start in whole and all(o in whole for s, r, o in world.facts if (s, r) == (start, atom.relation))

    scored = score_rules(graph, rules)
    for mined in scored:
        decided = {pair for pair in seen.pairs(mined.rule)[0] if decides(mined.rule, pair)}
        assert (mined.support, mined.body_size) == (len(decided & world.pairs(mined.rule)[1]), len(decided))
    passing = {m.rule for m in scored[: len(RULES)] if m.support >= 2 and m.confidence >= 0.3 and not m.rule.negated}
    found = mine(graph, MiningSettings(min_support=2, min_confidence=0.3))
    assert passing and {m.rule for m in found if not m.rule.negated} == passing


@pytest.mark.parametrize("reflexive", [False, True])
def test_the_endpoints_counts_equal_brute_force(url, tmp_path, reflexive):
    found = confirm(Endpoint(EndpointSettings(endpoint=url), tmp_path), RULES, count_reflexive=reflexive)
    oracle = BruteForce(FACTS, reflexive)
    assert found == {rule: Confirmation(*oracle.measures(rule)[:2], whole=True) for rule in RULES}


def test_a_time_out_halves_the_pairs_and_at_last_leaves_the_rule_out(url, tmp_path, caplog):
    limits = []

    class Slow(Endpoint):
        def select(self, query, **terms):
            limits.append(terms["limit"])
            if terms["limit"] > 250 or "p1" in terms:
                raise QueryTimeout("timed out")
            return super().select(query, **terms)

    quick, slow = parse_rule("P1(y,x) -> P1(x,y)"), parse_rule("P1(y,x) -> P2(x,y)")
    assert list(confirm(Slow(EndpointSettings(endpoint=url), tmp_path), [quick, slow], 1000)) == [quick]
    assert limits == [1000, 500, 250, 1000, 500, 250, 125, 100]
    assert f"timed out on {slow}" in caplog.text


def test_lack_of_memory_costs_one_query_and_one_rule(url, tmp_path, caplog):
    with FaultyProxy(url, lambda number, _: (lambda _: OUT_OF_MEMORY) if number == 1 else None) as proxy:
        assert list(confirm(Endpoint(EndpointSettings(endpoint=proxy.url), tmp_path), RULES[:2])) == [RULES[1]]
    assert len(proxy.requests) == 2
    assert f"out of memory on {RULES[0]}" in caplog.text


def test_the_command_fetches_mines_and_shows_both_figures(url, tmp_path):
    flags = ["--min-support", 2, "--min-confidence", 0.2, "--confirm", "--top", 3]
    rows = run("mine", "--endpoint", url, "--seeds", "Q1,Q2", "--max-entities", 8, *flags, "--json").json["rules"]
    for row in rows[:3]:
        support, size, *_ = BruteForce(FACTS, False).measures(parse_rule(row["rule"]))
        assert (row["endpoint_support"], row["endpoint_body_size"]) == (support, size)
        assert row["body_size"] <= size
    assert rows[3]["endpoint_support"] is None

    shown = run("mine", *flags, "--confirm-pairs", 2, "--out", tmp_path / "rules.tsv").out
    assert "stopped at the limit" in shown
    assert "\tendpoint_confidence\t" in (tmp_path / "rules.tsv").read_text()

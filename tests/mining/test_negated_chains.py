from collections import Counter
from itertools import product

import pytest

from curate.graph.sources import load_graph
from curate.logic.rules import parse_rule
from curate.mining import census
from curate.mining.miner import MiningSettings, mine
from tests.mining.graphs import random_facts, store

ONLY = MiningSettings(templates=("negated_chain",))


def towns():
    """200 towns in four countries. Twins are abroad, neighbours at home, and rivals anywhere."""
    facts = []
    for n in range(200):
        town = f"Town {n}"
        facts += [(town, "country", f"Land {n % 4}"), (town, "mayor", f"Mayor {n}"), (town, "river", f"River {n}")]
        facts += [(town, "twin", f"Town {(n + 1) % 200}"), (town, "rival", f"Town {(n + 9 + n // 4 % 4) % 200}")]
        facts.append((f"Mayor {n}", "party", f"Party {n % 2}"))
    return facts


def test_a_negated_chain_is_mined_only_on_request_and_where_chance_would_break_it(tmp_path):
    graph = store(tmp_path, towns())
    assert not any(mined.rule.template == "negated_chain" for mined in mine(graph))
    found = {str(mined.rule): (mined.support, mined.body_size) for mined in mine(graph, ONLY)}
    assert found["twin(x,y) & country(y,z) -> !country(x,z)"] == (200, 200)
    assert "mayor(x,y) & party(y,z) -> !country(x,z)" not in found  # a party is never a country
    assert "twin(x,y) & river(y,z) -> !river(x,z)" not in found  # no two towns share a river anyway
    assert "rival(x,y) & country(y,z) -> !country(x,z)" not in found  # it holds for 75%, as of any two towns


@pytest.mark.parametrize("seed", range(3))
def test_the_census_weighs_paths_as_listing_them_does(tmp_path, seed):
    graph = store(tmp_path, random_facts(seed))
    facts = graph.query("SELECT subject, relation, object FROM facts WHERE subject != object")
    steps = [step for s, r, o in facts for step in ((s, 2 * r, o), (o, 2 * r + 1, s))]
    degrees = Counter((start, step) for start, step, _ in steps)
    expected = census.Census()
    for (x, near, y), (middle, far, z) in product(steps, steps):
        if y == middle and x != z:
            expected.paths[near, far] += 1
            for head in range(0, 2 * len(graph.relations), 2):
                expected.pairings[near, far, head] += (weight := degrees[x, head] * degrees[z, head + 1])
                expected.open_paths[near, far, head] += weight > 0
    found = census.Census()
    with graph.connect() as db:
        census.prepare(db, reflexive=False)
        for shard in range(seed + 1):
            found.add(census.survey(db, ONLY.templates, shard, seed + 1))
    assert (found.paths, found.open_paths, found.pairings) == (expected.paths, expected.open_paths, expected.pairings)


@pytest.mark.slow
def test_twinned_towns_lie_in_different_countries(real_data, tmp_path):
    found = {m.rule: m for m in mine(load_graph([real_data / "wikidata/inferwiki.tsv"], None, tmp_path), ONLY)}
    twinned = found[parse_rule("twinned_administrative_body(x,y) & country(y,z) -> !country(x,z)")]
    assert twinned.pca_confidence == 7736 / 8067
    assert parse_rule("country(x,y) & diplomatic_relation(y,z) -> !diplomatic_relation(x,z)") not in found

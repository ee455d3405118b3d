import pytest

from curate.logic.rules import parse_rule
from curate.mining import census
from curate.mining.candidates import candidates
from curate.mining.counting import Candidate
from curate.mining.index import Index
from curate.mining.miner import MiningSettings
from curate.mining.sizes import oversize, plausible
from tests.mining.graphs import BruteForce, random_facts, store


@pytest.mark.parametrize("seed", range(8))
def test_no_body_is_ruled_out_at_its_true_size(tmp_path, seed):
    facts, reflexive = random_facts(seed), bool(seed % 2)
    graph, oracle = store(tmp_path, facts), BruteForce(facts, reflexive)
    templates = ("chain", "inverse") if seed < 6 else ("chain",)  # the last two censuses have no parallels
    settings = MiningSettings(templates=templates, min_support=1, count_reflexive=reflexive)
    counted = census.Census()
    with graph.connect() as db:
        census.prepare(db, reflexive)
        counted.add(census.survey(db, templates, 0, 1))
    chains = [each for each in candidates(graph, counted, settings) if each.rule.template == "chain"]
    index = Index(graph, reflexive, 10**9, tmp_path)
    assert not oversize(index, [each._replace(max_size=oracle.measures(each.rule)[1]) for each in chains])
    assert oversize(index, [each._replace(max_size=0) for each in chains])


def test_a_body_is_kept_while_any_of_its_rules_has_room(tmp_path):
    facts = [(f"Q{n}", "born_in", f"Q{100 + n % 4}") for n in range(12)]
    facts += [(f"Q{100 + n}", "country", "Q200") for n in range(4)]
    index = Index(store(tmp_path, facts), False, 10**9, tmp_path)
    rule = parse_rule("born_in(x,y) & country(y,z) -> born_in(x,z)")
    tight, roomy = (Candidate(rule, size, max_round_trips=0) for size in (11, 12))
    assert plausible(index, [[tight], [tight, roomy]]) == [[tight, roomy]]

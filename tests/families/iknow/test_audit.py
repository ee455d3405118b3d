"""The audit finds the leaks that it is meant to find, and none in items from real rules."""

import json
from random import Random
from statistics import fmean

import pytest

from curate.build import build
from curate.core.tasks import Sample
from curate.families.iknow import findings, learners
from curate.release.audit import audit_release
from curate.release.audit_learning import learned_outputs

RULES = ["a(x,y) & b(y,z) -> q(x,z)", "c(x,y) -> q(x,y)", "d(x,y) -> b(x,y)"]


def sample(number, facts, answer, **more):
    kb = {"rules": [{"rule": rule, "weight": 1} for rule in RULES], "facts": facts, "query": ["s", "q"]}
    input = {"kb": json.dumps(kb | {"single_valued": ["q"]} | more), "new_facts": more.get("new_facts")}
    return Sample(str(number), input, answer, str(number), {"conflict": "conflict", "facts_per_relation": 2})


def two_paths(rng):
    """Facts in which `near` is reached by a and b, and `far` by c and e, under shuffled names."""
    near, far = rng.sample("uvw", 2)
    return rng.sample([["s", "a", "m"], ["m", "b", near], ["s", "c", "n"], ["n", "e", far]], 4), near, far


@pytest.mark.slow
@pytest.mark.parametrize(("leaks", "low", "high"), [(True, 0.95, 1), (False, 0.35, 0.65)])
def test_the_learner_finds_an_answer_that_the_relations_give_away_and_no_other(leaks, low, high):
    rng, samples = Random(0), []
    for number in range(150):
        facts, near, far = two_paths(rng)
        samples.append(sample(number, facts, {"answer": near if leaks else rng.choice([near, far])}))
    outputs = learned_outputs(learners.ANSWERS, samples)
    assert low <= fmean(output == each.target for output, each in zip(outputs, samples, strict=True)) <= high


@pytest.mark.slow
def test_the_learner_finds_the_new_fact_that_no_path_bears_out():
    rng, samples = Random(0), []
    for number in range(120):
        wrong = rng.randrange(3)
        facts = [[f"s{place}", "c", f"v{place}"] for place in range(3)]
        new_facts = [[f"s{place}", "q", f"v{(place + (place == wrong)) % 3}"] for place in range(3)]
        samples.append(sample(number, facts, {"edits": [[wrong + 1, f"v{wrong}"]]}, new_facts=new_facts))
    assert learned_outputs(learners.EDITS, samples) == [each.target for each in samples]


def test_a_feature_that_always_picks_the_winner_shows():
    facts = [["s", "a", "m"], ["m", "d", "deep"], ["s", "c", "direct"]]
    samples = [sample(number, facts, {"answer": "deep" if number < 30 else "direct"}) for number in range(40)]
    features, sizes, relations = findings.of_questions(samples)
    rows = {row[0]: row[1:] for row in features.rows}
    assert rows["has an argument of several steps"] == [40, 75, 40, 25]
    assert rows["has a rule with one premise"] == [40, 25, 40, 75]
    assert rows["is denied by a negation"] == [0, None, 0, None]
    assert sizes.rows == [[2, 40, 3, 3, 0]]
    assert relations.rows == [["q", 40, 100]]


def test_half_rounded_up_is_counted():
    samples = [sample(0, [], {"edits": [0] * wrong}, new_facts=[0] * 4) for wrong in (1, 2, 2, 2)]
    [table] = findings.of_rectifications(samples)
    assert table.rows == [[4, 1, 3]]
    assert "75.0%" in table.note


@pytest.mark.slow
def test_items_from_real_rules_hide_their_answers(real_data, tmp_path):
    graph, labels = real_data / "wikidata/inferwiki.tsv", real_data / "wikidata/inferwiki-labels.tsv"
    options = {"facts_per_relation": [4]}
    built = build("iknow", graph=[graph], labels=labels, count=156, options=options, out=tmp_path / "out")
    found = {
        (each.task, each.shortcut, each.value): each.estimate.value for each in audit_release(built.folder).findings
    }
    assert found["iknow-qa", "shape", None] <= 0.55
    assert found["iknow-rectification", "shape", None] <= 0.6
    assert 0.4 <= found["iknow-qa", "vote", "conflict"] <= 0.85

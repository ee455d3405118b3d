"""Knowledge bases that meet their options, hide their answers, make sense and keep to their splits."""

import json
from collections import Counter
from random import Random

import pytest

from curate.build import build
from curate.errors import InputError
from curate.families.iknow import baselines, generator, synthesis
from curate.families.iknow.contents import Variant
from curate.families.iknow.contests import Argument, Contest
from curate.families.iknow.kinds import KnowledgeBases
from curate.families.iknow.splits import split_of_job, split_of_rule
from curate.families.iknow.synthesis import CaseOptions, synthesise
from curate.families.iknow.weighing import Win, _alike_in_objections, _in_fair_order
from curate.logic.mln.solver import solve
from curate.workspace.releases import OpenedRelease
from tests.commands import run


def cases(prepared, count, size=4, weighting="random", conflict="conflict", names="invented", **options):
    variant = Variant(facts_per_relation=size, weighting=weighting, conflict=conflict, names=names)
    return [synthesise(prepared.packed, variant, CaseOptions(**options), "test", seed)[0] for seed in range(count)]


@pytest.mark.parametrize(
    ("weighting", "conflict"), [("random", "conflict"), ("equal", "conflict"), ("equal", "consistent")]
)
def test_another_answer_wins_on_the_same_facts_when_the_lot_falls_otherwise(prepared, monkeypatch, weighting, conflict):
    class Rigged(Random):
        def choice(self, options):
            picked = super().choice(options)
            return options[self.winner] if isinstance(picked, generator._Solved) else picked

    monkeypatch.setattr(synthesis, "Random", Rigged)
    monkeypatch.setattr(generator.naming, "name", lambda kb, *_: kb)
    sides = []
    for Rigged.winner in (0, 1):
        sides.append(cases(prepared, 4, weighting=weighting, conflict=conflict, new_facts=False))
    for one, other in zip(*sides, strict=True):
        assert (one.facts, one.query) == (other.facts, other.query)
        assert solve(one).answers != solve(other).answers
        same_rules = {rule.rule for rule in one.rules} == {rule.rule for rule in other.rules}
        assert same_rules == (weighting == "random")


def test_a_vote_is_often_wrong_and_often_right(prepared):
    right = [
        baselines.QA["vote"]({"kb": case.kb.model_dump_json()}, Random(0))["answer"] == case.labels.answer
        for case in cases(prepared, 30, new_facts=False)
    ]
    assert 5 <= sum(right) <= 25


def test_the_count_of_new_facts_does_not_say_how_many_are_wrong(prepared):
    made = cases(prepared, 30, conflict="consistent")
    counts = Counter((len(case.kb.new_facts), len(case.labels.rectification)) for case in made)
    [(commonest, _)] = Counter(stated for stated, _ in counts.elements()).most_common(1)
    assert counts[commonest, 1] >= 2
    assert counts[commonest, 2] >= 2


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({"depth": 3, "size": 8}, lambda case: case.labels.depth == 3),
        ({"depth": 6, "size": None, "new_facts": False}, lambda case: case.labels.depth == 6),
        ({"rules": 9}, lambda case: len(case.kb.rules) == 9),
        ({"rivals": 4, "size": None, "new_facts": False}, lambda case: len(case.labels.rivals) == 4),
        ({"margin": 0.3}, lambda case: case.labels.margin <= 0.3),
        ({"margin": [1, 2]}, lambda case: 1 <= case.labels.margin <= 2),
    ],
)
def test_options_are_met_exactly_and_verified(prepared, options, holds):
    for case in cases(prepared, 2, **options):
        assert holds(case)
        assert KnowledgeBases().check(case).status == "proved"


def test_a_margin_is_given_least_first():
    with pytest.raises(ValueError, match="least value first"):
        CaseOptions(margin=[2, 1])


def test_an_item_uses_just_the_rules_that_it_shows_and_the_wordings_that_it_needs(prepared):
    names = {id: name for name, id in prepared.ids.items()}
    for case in cases(prepared, 5, conflict="consistent"):
        kb = case.kb
        relations = {fact[1] for fact in kb.facts} | {name for rule in kb.rules for name in rule.parsed.relations}
        assert {names[id] for id in prepared.item(case, "test").uses} == {rule.rule for rule in kb.rules} | relations


def test_a_train_split_takes_no_rule_from_dev_and_its_share_of_the_jobs():
    rules = [f"r{number}(x,y) -> s(x,y)" for number in range(500)]
    moves = Counter((split_of_rule(rule, True, False), split_of_rule(rule, True, True)) for rule in rules)
    assert set(moves) == {("dev", "dev"), ("test", "test"), ("test", "train")}
    jobs = Counter(split_of_job(turn, 0.1, 0.7) for turn in range(1, 101))
    assert jobs == pytest.approx({"dev": 10, "train": 70, "test": 20}, abs=2)


def small_recipe(sample_graph, **keys):
    options = {"facts_per_relation": [4], "weighting": ["polarised"], "names": ["invented"]}
    steps = [{"propose": "iknow.rules"}, {"propose": "iknow.wordings"}]
    steps.append({"propose": "iknow.knowledge-bases", "count": 20, "options": options})
    return {"name": "small", "graph": {"sources": [str(sample_graph)]}, "steps": steps} | keys


def built_rules(recipe, out):
    """The split and the rules of each item."""
    rows = OpenedRelease(build(recipe, out=out).folder)
    return {
        row["id"]: (split, {rule["rule"] for rule in json.loads(row["kb"])["rules"]})
        for split in rows.splits("iknow-qa")
        for row in rows.rows("iknow-qa", split)
    }


@pytest.mark.slow
def test_rejecting_a_rule_replaces_just_its_items_and_train_shares_no_rule(sample_graph, tmp_path):
    recipe = small_recipe(sample_graph, train_share=0.5)
    before = built_rules(recipe, tmp_path / "first")
    uses = Counter(rule for _, rules in before.values() for rule in rules)
    rejected = min(sorted(uses), key=lambda rule: abs(uses[rule] - 2))
    listed = run("items", "list", "--kind", "iknow.rule", "--limit", "1000", "--json").json["items"]
    [id] = [item["id"] for item in listed if item["text"].endswith(f"\n{rejected}")]
    run("items", "reject", id, "--reason", "implausible")
    after = built_rules(recipe, tmp_path / "second")
    assert len(after) == 20
    assert before.keys() - after.keys() == {id for id, (_, rules) in before.items() if rejected in rules}
    sides = {(rule, split) for split, rules in (*before.values(), *after.values()) for rule in rules}
    assert len(sides) == len({rule for rule, _ in sides})
    assert {"train", "test"} <= {split for _, split in sides}


@pytest.mark.slow
def test_a_depth_that_the_rules_cannot_give_is_refused(town, tmp_path):
    steps = [
        {"propose": "iknow.rules", "options": {"rules": str(town.with_name("rules.tsv"))}},
        {"propose": "iknow.wordings"},
        {"propose": "iknow.knowledge-bases", "count": 2, "options": {"depth": 3}},
    ]
    with pytest.raises(InputError, match="No rules feed each other to a depth of 3"):
        build({"name": "town", "steps": steps}, graph=[town], out=tmp_path / "out")


def test_under_equal_weights_the_same_objections_are_shown_whoever_wins():
    objections = [Argument(name, "confirms", (f"for {name}",)) for name in "ab"]
    found = {
        "a": [(Win.EASY, {"for a": 1}), (Win.PLAIN, {"for a": 1, "for b": 1}), (Win.PLAIN, {})],
        "b": [(Win.EASY, {"for b": 1}), (Win.PLAIN, {}), (Win.PLAIN, {"for a": 1, "for b": 1})],
    }
    both = [(Win.PLAIN, {"for a": 1, "for b": 1})]
    assert _alike_in_objections(found, objections) == {"a": both, "b": both}
    assert _alike_in_objections({name: draws[:1] for name, draws in found.items()}, objections) == {"a": [], "b": []}


def test_under_equal_weights_the_rival_with_more_rules_comes_first_no_more_often():
    arguments = [Argument(rule[0], "supports", (rule,)) for rule in ("a1", "a2", "a3", "b1")]
    weights = dict.fromkeys(("a1", "spare", "a2", "a3", "b1"), 10)
    orders = [list(_in_fair_order(Contest(("s", "r"), ["a", "b"], arguments), weights, Random(n))) for n in range(200)]
    assert all(sorted(order) == sorted(weights) and order[1] == "spare" for order in orders)
    assert 80 <= sum(order[0] == "b1" for order in orders) <= 120
    assert 80 <= sum(order[-1] == "b1" for order in orders) <= 120

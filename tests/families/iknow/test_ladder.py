"""The ladder on the sample graph: its rungs, the task that asks for a whole world, and the heuristics."""

import json
import re
from collections import Counter
from itertools import product
from random import Random

import pytest

from curate.build import build
from curate.core.items import Item
from curate.core.options import Options
from curate.core.tasks import Draw, Sample
from curate.errors import CurateError, InputError
from curate.evaluation.request import Selection
from curate.evaluation.runner import evaluate
from curate.families.iknow import baselines, family
from curate.families.iknow.contents import CASE
from curate.families.iknow.coupling import Argument, Link, Setting, Shape, Target, coupled
from curate.llm.settings import ModelSettings
from curate.logic.mln.elimination import Elimination
from curate.logic.mln.model import KnowledgeBase
from curate.logic.rules import parse_rule
from curate.workspace.releases import OpenedRelease
from tests.model_server import ModelServer

QA, WORLD = "iknow-qa", "iknow-world"
TASK = family.tasks[WORLD]


def built(folder, graph, count, rungs):
    options = {"rungs": rungs}
    return build(
        "iknow-hard", graph=[graph], count=count, options=options, out=folder / "out", workspace=folder / "work"
    )


@pytest.fixture(scope="module")
def ladder(tmp_path_factory, sample_graph):
    return OpenedRelease(built(tmp_path_factory.mktemp("ladder"), sample_graph, 6, [1, 3, 4]).folder)


@pytest.fixture(scope="module")
def samples(ladder):
    return list(TASK.samples(ladder, Options(), Draw()))


@pytest.mark.slow
def test_each_rung_is_what_it_says(ladder):
    rows = list(ladder.rows(QA))
    assert Counter(row["rung"] for row in rows) == {1: 2, 3: 2, 4: 2}
    assert {row["depth"] for row in rows if row["rung"] == 1} == {3}
    assert {(row["rung"], row["choices"]) for row in rows if row["rung"] > 2} == {(3, 12), (4, 40)}
    assert {statement for row in rows for statement in json.loads(row["phrasing"])["statements"]} == {0}
    assert {row["id"] for row in ladder.rows(WORLD)} == {row["id"] for row in rows if row["rung"] > 2}
    assert "iknow-rectification" not in ladder.manifest.configs
    for row in ladder.rows(WORLD):
        assert Item(CASE, family.configs[WORLD].content(row)).id == row["id"]
        assert row["explanation"].endswith(f"So it costs {row['cost']:g}, and no world costs less.")
        assert sum(map(int, re.findall(r"costing (\d+):", row["explanation"]))) == row["cost"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda row: {"cost": row["cost"] - 1}, "wrong cost"),
        (lambda row: {"world": [row["world"][0]] * len(row["world"])}, "wrong world"),
        (lambda row: {"subjects": row["subjects"][1:]}, "wrong subjects"),
        (lambda row: {"choices": 160}, "wrong choices"),
    ],
)
def test_a_changed_world_fails(ladder, change, reason):
    row = next(ladder.rows(WORLD))
    assert family.configs[WORLD].verify(row | change(row), ladder).reason.startswith(reason)


@pytest.mark.slow
def test_a_true_account_of_a_world_that_is_not_cheapest_fails(ladder):
    row = next(row for row in ladder.rows(QA) if row["rung"] == 3)
    runner_up = json.loads(row["proof"])["worlds"][1]
    row = next(each for each in ladder.rows(WORLD) if each["id"] == row["id"])
    forged = row | {"proof": json.dumps({"worlds": [runner_up]}), "cost": runner_up["cost"]}
    assert "is cited where one costs" in family.configs[WORLD].verify(forged, ladder).reason


@pytest.mark.slow
def test_twins_of_coupled_items_keep_their_rung_and_cost(ladder):
    config, rows = family.configs[WORLD], list(ladder.rows(WORLD))
    twins = family.kinds["knowledge-base"].twins([config.content(row) for row in rows], 0)
    for row, twin in zip(rows, config.rows((Item(CASE, each) for each in twins), Options(), 0), strict=True):
        assert config.verify(twin.values, ladder).status == "proved"
        assert (twin.values["rung"], twin.values["cost"]) == (row["rung"], row["cost"])
        assert not set(twin.values["subjects"]) & set(row["subjects"])


def lines(names):
    return "<answer>\n" + "\n".join(f"{number}: {name}" for number, name in enumerate(names, 1)) + "\n</answer>"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "optimal", "regret"),
    [
        (lambda sample: TASK.gold_reply(sample), 1, 0),
        (lambda sample: "First 1: nowhere.\n" + lines(name.upper() for name in sample.target["world"]), 1, 0),
        (lambda sample: lines(sample.target["world"][:-1]), 0, 1),
        (lambda sample: lines([*sample.target["world"][:-1], "Atlantis"]), 0, 1),
        (lambda sample: lines([*sample.target["world"][:-1], "none"]), 0, 1),
        (lambda sample: lines([*sample.target["world"][:-1], " or ".join(set(sample.target["world"]))]), 0, 1),
        (lambda sample: lines(sample.target["world"]).replace("\n1:", "\n2: Atlantis\n1:"), 0, 1),
        (lambda sample: "<answer></answer>", 0, 1),
    ],
)
def test_only_a_whole_world_earns_anything(ladder, samples, reply, optimal, regret):
    def script(request):
        [sample] = [each for each in samples if each.input["facts"][0] in request.prompt]
        assert sample.explanation.splitlines()[1] not in request.prompt
        return reply(sample)

    with ModelServer(script) as server:
        settings = ModelSettings(base_url=server.url)
        [done] = evaluate(ladder, models=["m"], selection=Selection(tasks=[WORLD]), settings=settings).runs
    assert (done.estimates["optimal"].value, done.estimates["regret"].value) == (optimal, regret)


def triangle():
    """Three subjects who all oppose each other, with two colours. Any two may share one."""
    facts = [(s, rule, colour) for s in "abc" for rule, colour in (("p", "Red"), ("q", "Blue"))]
    return KnowledgeBase(
        rules=[
            {"rule": "p(x,y) -> c(x,y)", "weight": 11},
            {"rule": "q(x,y) -> c(x,y)", "weight": 10},
            {"rule": "t(x,y) & c(y,z) -> !c(x,z)", "weight": 4},
        ],
        facts=[*facts, ("a", "t", "b"), ("b", "t", "c"), ("c", "t", "a")],
        single_valued=["c"],
        query=("a", "c"),
    ).model_dump_json()


def test_every_cheapest_world_is_optimal_and_regret_grades_the_others():
    input = {"kb": triangle(), "subjects": [*"abc"], "question": "What colour has [X]?"}
    sample = Sample("", input, {"cost": 35, "world": ["Blue", "Red", "Red"]}, "")
    outputs = [{"world": dict(zip("abc", world, strict=True))} for world in product(["Red", "Blue"], repeat=3)]
    scores = [TASK.score(sample, output, Options()) for output in outputs]
    assert sorted(score["excess"] for score in scores) == [0, 0, 0, 1, 1, 1, 7, 10]
    assert sorted(score["regret"] for score in scores) == [0, 0, 0, 0.4, 0.4, 0.4, 1, 1]  # a blind guess is 2.5 off
    assert sum(score["optimal"] for score in scores) == 3
    cost, differing = TASK.marks(sample, outputs[0], Options(), {})
    assert (cost.answer, cost.gold, cost.right, differing.question) == ("42", "35", False, "What colour has a?")


def test_the_heuristics_do_what_their_names_say():
    found = {name: [*world({"kb": triangle()}, Random(0))["world"].values()] for name, world in baselines.WORLD.items()}
    assert found["vote"] == found["consensus"] == ["Red"] * 3
    assert found["greedy"] == ["Blue", "Red", "Red"]
    assert sorted(found["solver"]) == ["Blue", "Red", "Red"]


def test_the_neighbourhood_does_not_see_two_links_away():
    kb = json.loads(triangle())
    kb["rules"].append({"rule": "bans(x,y) -> !c(x,y)", "weight": 3})
    kb["facts"][-1:] = [["b", "bans", "Red"], ["c", "bans", "Red"], ["c", "t", "d"], ["d", "c", "Red"]]
    input = {"kb": json.dumps(kb)}
    assert [baselines.QA[name](input, Random(0))["answer"] for name in ("solver", "neighbourhood")] == ["Blue", "Red"]


@pytest.mark.slow
@pytest.mark.parametrize("point", [0.1, 0.9])
def test_the_query_is_chosen_so_that_each_shortcut_fares_as_asked(point):
    rules = [parse_rule(f"{relation}(x,y) & c(y,z) -> c(x,z)") for relation in "pqr"]
    opposing = Link(parse_rule("t(x,y) & c(y,z) -> !c(x,z)"), mutual=True)
    setting, rng = Setting(tuple(Argument(rule, 4) for rule in rules), opposing, None), Random(0)
    kb, labels = coupled(setting, Shape(60, 3, 1, 2), Target(*[point] * 5), lambda: f"n{rng.random()}", rng)
    assert labels.margin >= 2
    for name in ("vote", "top-rule", "one-step", "most-mentioned", "consensus", "greedy", "neighbourhood"):
        assert (baselines.QA[name]({"kb": kb.model_dump_json()}, rng)["answer"] == labels.answer) == (point < 1 / 3)
    # Every rival has as many arguments and denials, so a count of them is a blind guess.
    counted = {baselines.QA["unweighted-vote"]({"kb": kb.model_dump_json()}, rng)["answer"] for _ in range(30)}
    assert counted == set(labels.rivals)


@pytest.mark.slow
def test_a_graph_with_no_opposing_rule_is_told_so(town, tmp_path):
    with pytest.raises(InputError, match=r"need an opposing rule.*--set rungs=1,2"):
        built(tmp_path, town, 1, [3])
    with pytest.raises(InputError, match=r"Rung 2 needs .* depth of 6.*--set rungs=3"):
        built(tmp_path, town, 2, [2, 3])


@pytest.mark.slow
def test_broken_elimination_fails_the_build(sample_graph, tmp_path, monkeypatch):
    sound = Elimination._add
    monkeypatch.setattr(Elimination, "_add", lambda self, clause, weight: sound(self, clause, weight * len(clause)))
    with pytest.raises(CurateError, match=r"wrong|no single answer"):
        built(tmp_path, sample_graph, 1, [4])
    assert not (tmp_path / "out").exists()

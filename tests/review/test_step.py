"""Review as a recipe's step, and what the release then says."""

import json

import pytest
from scipy.stats import binomtest

from curate.review.client import Studio
from curate.review.summary import summary
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import run
from tests.releases import files_of
from tests.review.samples import ACCEPT, REJECT, gold, items_of
from tests.review.studios import PEOPLE, add, ledger


@pytest.fixture
def build(toy, tmp_path):
    def build(count, review, out="out"):
        steps = [{"propose": "toy.generate", "count": count, "review": review}]
        recipe = {"name": "sums", "license": "mit", "steps": steps, "configs": ["sums"], "verdicts": True}
        (tmp_path / "sums.yaml").write_text(json.dumps(recipe))
        return run("build", tmp_path / "sums.yaml", "--out", tmp_path / out, "--workers", 1, "--json").json

    return build


def tables(ids):
    with Workspace() as workspace:
        return {table.title: table.rows for table in summary(workspace, ids).tables}


def test_without_a_server_the_build_stops_and_says_what_to_do(build):
    built = build(3, {})
    assert built["status"] == "waiting" and "curate review serve" in built["advice"]


def test_rejected_items_are_replaced_and_only_the_replacements_are_pushed(studio, build, tmp_path, monkeypatch):
    assert "http://studio.invalid/projects/" in build(6, {})["advice"]
    first = studio.seats()
    bad = sorted({seat.item for seat in first})[:2]
    for seat in first:
        studio.answer(seat, **REJECT | {"reason": f"ask {seat.reviewer} why"} if seat.item in bad else ACCEPT)
    assert build(6, {})["advice"].startswith("2 items wait")
    added = [seat for seat in studio.seats() if seat not in first]
    assert len(added) == 4 and not {seat.item for seat in added} & {seat.item for seat in first}
    for seat in added:
        studio.answer(seat, **ACCEPT)
    assert build(6, {})["status"] == "released"

    release = OpenedRelease(tmp_path / "out")
    assert [row["accepted_by"] for row in release.rows("sums")] == [2] * 6
    verdicts = list(release.rows("verdicts"))
    assert len(verdicts) == 16 and {row["reviewer"] for row in verdicts} == {f"reviewer-{n}" for n in (1, 2, 3)}
    card = (tmp_path / "out" / "README.md").read_text()
    assert "Krippendorff" in card and not any(name in card + json.dumps(verdicts) for name in PEOPLE)

    monkeypatch.setattr("curate.review.step.Studio", Studio)
    build(6, {}, out="again")
    assert files_of(tmp_path / "again") == files_of(tmp_path / "out")


def test_a_spot_check_puts_its_error_rate_on_the_card(studio, build, tmp_path):
    policy, done = {"sample": 10, "reviewers": 1}, []
    while build(200, policy)["status"] == "waiting":
        for seat in [seat for seat in studio.seats() if seat not in done]:
            studio.answer(seat, **REJECT if len(done) < 2 else ACCEPT)
            done.append(seat)
    assert 10 <= len(done) <= 12
    ((_, checked, errors, rate, low, high),) = tables(ledger().cases)["Spot checks"]
    assert (checked, errors, rate) == (len(done), 2, 200 / len(done))
    assert (low / 100, high / 100) == pytest.approx(tuple(binomtest(2, checked).proportion_ci()))
    assert "Spot checks" in (tmp_path / "out" / "README.md").read_text()
    assert sum(row["accepted_by"] for row in OpenedRelease(tmp_path / "out").rows("sums")) == checked - 2


@pytest.mark.slow
@pytest.mark.parametrize("blind", [True, False])
def test_blind_answers_give_a_human_baseline(studio, blind):
    items = items_of("logicbench.scenario", 3)
    ids, size = add(*items), len(items[0].content.queries)
    run("review", "push", "--blind" if blind else "--no-blind")
    for wrong, item in enumerate(items):
        for place, seat in enumerate(studio.seats(item.id)):
            assert ("Solver's answer" in json.dumps(seat.data)) != blind
            studio.answer(seat, **gold(item.content) | ACCEPT | ({"answer_1": "Cannot tell"} if place < wrong else {}))
    run("review", "pull")
    assert [ledger().cases[id].state for id in ids] == ["accepted", "accepted", "disputed"]
    baseline = tables(ids).get("Human baseline", [])
    assert [row[1:3] for row in baseline] == [(6 * size, pytest.approx(100 - 50 / size))] * blind

    status = run("review", "status", "--json").json
    figures = {each["question"]: each["figures"] for each in status["agreement"]}
    assert (figures["answer"]["units"], figures["answer"]["observed"]) == (3 * size, pytest.approx(1 - 1 / (3 * size)))
    assert [each["item"] for each in status["disputed"]] == [ids[2], ids[1]]
    assert "Cohen's kappa" in run("review", "status").out


def test_a_refused_push_enrols_nothing_and_a_build_tells_what_is_undecided(studio, toy, tmp_path):
    (tmp_path / "sums.yaml").write_text("{name: sums, steps: [{propose: toy.generate, count: 3}]}")
    assert "verdict" not in run("build", tmp_path / "sums.yaml").err
    people, studio.people = studio.people, []
    assert "Nobody can take" in run("review", "push", "toy.sum", code=2).err
    assert "Nothing is under review" in run("review", "status").out
    studio.people = people
    run("review", "push", "toy.sum")
    assert "still wait for a verdict: 3." in run("build", tmp_path / "sums.yaml").err

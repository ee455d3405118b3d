import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from scipy.stats import binomtest
from statsmodels.stats.multitest import multipletests

from curate.core.release import Release
from curate.errors import InputError
from curate.evaluation.failures import failed_rows
from curate.evaluation.labels import label_runs
from curate.evaluation.runs import list_runs
from curate.workspace.releases import open_release
from tests.commands import run
from tests.evaluation import quiz
from tests.model_server import ModelServer


def accuracy(found):
    return found["estimates"]["accuracy"]["value"]


@pytest.mark.parametrize("task", ["sums", "twice"])
def test_a_run_is_scored_again_without_calls(evaluate, server, task):
    (first,) = evaluate(task=task)
    calls = len(server.requests)
    assert run("runs", "rescore", first["name"], "--json").json["runs"] == [first]
    (lenient,) = run("runs", "rescore", first["folder"], "--tolerance", 1, "--json").json["runs"]
    assert accuracy(first) < accuracy(lenient) == 1
    assert evaluate("--tolerance", 1, task=task) == [lenient]
    assert len(server.requests) == calls
    assert sorted(label_runs(list_runs())) == ["good", "good (tolerance=1)"]
    assert "no scoring option" in run("runs", "rescore", first["name"], "--polite", code=2).err


@pytest.mark.parametrize("task", ["sums", "twice"])
def test_scoring_again_uses_a_mended_parser(evaluate, monkeypatch, task):
    with monkeypatch.context() as broken:
        broken.setattr(quiz, "number", lambda text: None)
        (first,) = evaluate(task=task)
    (again,) = run("runs", "rescore", first["name"], "--json").json["runs"]
    assert accuracy(first) == 0 < 0.7 < accuracy(again)


def test_a_conversation_keeps_its_reading_where_a_new_one_would_change_a_prompt(evaluate, monkeypatch):
    (first,) = evaluate(task="twice")
    monkeypatch.setattr(quiz, "assistant", lambda text: {"role": "assistant", "content": "something else"})
    monkeypatch.setattr(quiz, "number", lambda text: None)
    result = run("runs", "rescore", first["name"], "--json")
    assert result.json["runs"] == [first]
    assert "60 conversations keep their old reading" in result.err


@pytest.mark.parametrize(("unread", "warned"), [(1, False), (2, True)])
def test_over_two_percent_of_unparsable_replies_are_warned_of(release, server, unread, warned):
    server.script = lambda asked: "Hard to say." if len(server.requests) <= unread else quiz.student(asked)
    flags = ["--task", "sums", "--model", "good", "--base-url", server.url, "--concurrency", 1]
    printed = run("eval", release, *flags).out
    assert ("2 of 60 samples (3%) have an unparsable reply, such as “Hard to say.”" in printed) == warned
    assert ("Warning" in printed) == warned


def test_forgotten_replies_are_asked_for_again(evaluate, server):
    evaluate("--limit", 5, model="good,poor")
    evaluate("--limit", 5, "--tolerance", 1)
    name = evaluate("--limit", 5)[0]["name"]
    assert "is empty" in run("runs", "forget", "", code=2).err
    assert len(run("runs", "forget", name, "--dry-run", "--json").json["runs"]) == 2 < len(list_runs())
    assert run("runs", "forget", name, "--json").json["replies"] == 5
    assert [each.plan.model for each in list_runs()] == ["poor"]
    evaluate("--limit", 5, model="good,poor")
    assert len(server.requests) == 15
    assert run("runs", "forget", "--model", "poor", "--json").json["replies"] == 5
    assert [each.plan.model for each in list_runs()] == ["good"]


def test_the_rows_that_a_run_failed_are_known(release, evaluate):
    name, opened = evaluate()[0]["name"], open_release(release)
    assert failed_rows("good", opened) == {name: {row["id"] for row in opened.rows("sums") if row["terms"][1] % 7 == 0}}
    other = Release(release, opened.manifest.model_copy(update={"fingerprint": "other"}))
    with pytest.raises(InputError, match="another release"):
        failed_rows([name], other)


def test_shards_from_several_machines_merge_into_the_whole_run(release, evaluate, server, tmp_path):
    (whole,) = evaluate("--limit", 40, "-w", tmp_path / "whole")
    shards = [evaluate("--limit", 40, "--shard", f"{index}/3")[0] for index in (1, 2)]
    with ModelServer(quiz.student) as other:
        shards += evaluate("--limit", 40, "--shard", "3/3", "--base-url", other.url, "-w", tmp_path / "other")
    assert all(shard["samples"] for shard in shards)
    assert sum(shard["samples"] for shard in shards) == 40
    assert "each of the 3 shards once, and these are: 1/3, 2/3" in run("runs", "merge", "of3", code=2).err
    copied = shutil.copytree(shards[2]["folder"], tmp_path / "copied")
    (merged,) = run("runs", "merge", "of3", copied, "--json").json["runs"]
    assert {**merged, "folder": None} == {**whole, "folder": None}
    (stranger,) = evaluate("--limit", 40, "--shard", "3/3", "--polite")
    assert "differ in options" in run("runs", "merge", "1of3", "2of3", stranger["name"], code=2).err


def test_an_empty_shard_is_no_error(evaluate):
    assert sorted(evaluate("--limit", 1, "--shard", f"{index}/2")[0]["samples"] for index in (1, 2)) == [0, 1]
    assert run("runs", "merge", "of2", "--json").json["runs"][0]["samples"] == 1


def test_the_scores_file_keeps_text_as_text(evaluate):
    (found,) = evaluate("--limit", 2)
    row = pq.read_table(Path(found["folder"], "scores.parquet")).to_pylist()[0]
    assert (row["day"], type(row["first"]), type(row["accuracy"])) == ("1984-01-01", int, float)


def test_a_newer_or_damaged_run_is_refused_clearly(evaluate):
    folder = Path(evaluate("--limit", 2)[0]["folder"])
    (folder / "samples.sqlite").write_text("not a database, though long enough to be taken for one" * 9)
    assert "samples.sqlite cannot be read" in run("runs", "list", code=2).err
    (folder / "run.json").write_text(json.dumps({"format": 2}))
    assert "Upgrade curate" in run("runs", "list", code=2).err


def test_compare_tests_every_pair_and_corrects_for_their_number(release, evaluate):
    evaluate(model="good,poor,baseline/solver")
    seconds = [row["terms"][1] for row in open_release(release).rows("sums")]
    slips, more_slips = sum(b % 7 == 0 for b in seconds), sum(b % 7 != 0 and b % 2 == 0 for b in seconds)
    wins = [slips, slips + more_slips, more_slips]
    for flags, side in [((), "two-sided"), (("--one-sided",), "greater")]:
        found = run("compare", "baseline/solver", "good", "poor", *flags, "--json").json["comparisons"]
        assert [(pair["test"]["only_first"], pair["test"]["only_second"]) for pair in found] == [(n, 0) for n in wins]
        expected = multipletests([binomtest(n, n, alternative=side).pvalue for n in wins], method="holm")[1]
        assert [pair["mcnemar_holm"] for pair in found] == pytest.approx(expected)
        assert all(pair["test"]["bootstrap"]["low"] > 0 and pair["bootstrap_holm"] < 0.05 for pair in found)
    assert run("compare", "poor", "good", "--one-sided", "--json").json["comparisons"][0]["mcnemar_holm"] == 1
    assert "Holm's correction for 3 pairs" in run("compare", "sums").out


def test_compare_pairs_like_with_like(evaluate):
    evaluate(model="good,poor")
    (alone,) = run("compare", "good", "poor", "--json").json["comparisons"]
    evaluate(model="good,poor", task="twice")
    sums, twice = run("compare", "good", "poor", "--json").json["comparisons"]
    assert (sums, twice["task"], sums["better"]) == (alone, "twice", "good")
    assert run("compare", "good", "poor", "--task", "twice", "--json").json["comparisons"] == [twice]
    assert "Choose from: sums, twice" in run("compare", "good", "poor", "--task", "thrice", code=2).err


def test_compare_pairs_the_shared_samples_across_tasks(evaluate):
    evaluate("--limit", 20)
    evaluate(task="twice")
    (pair,) = run("compare", "sums", "twice", "--json").json["comparisons"]
    assert (pair["first"], pair["test"]["pairs"], pair["bootstrap_holm"]) == ("sums: good", 20, 1)
    assert "No two of these runs" in run("compare", "sums", "twice", "--measure", "steady", code=2).err
    assert "no run 'absent'" in run("compare", "sums", "absent", code=2).err


def test_a_models_name_stands_for_its_own_runs_that_got_going(release, evaluate, server):
    evaluate(model="good,good-too,poor")
    lost = ("--model", "good", "--base-url", server.url.removesuffix("/v1"))
    assert "usually ends in /v1" in run("eval", release, "--task", "sums", *lost, code=1).err
    (pair,) = run("compare", "good", "poor", "--json").json["comparisons"]
    assert (pair["first"], pair["second"]) == ("good", "poor")

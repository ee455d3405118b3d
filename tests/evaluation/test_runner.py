import asyncio
import json
import subprocess
import threading

import pytest

from curate.analysis.statistics import estimate
from curate.evaluation import runner
from curate.evaluation.request import Selection
from curate.evaluation.runs import list_runs
from curate.llm.settings import ModelSettings
from curate.workspace.releases import open_release
from tests import model_server as faults
from tests.commands import CURATE, run
from tests.evaluation.quiz import student, terms


def test_scores_are_weighted_means_with_clustered_intervals(release, evaluate):
    (found,) = evaluate()
    rows = list(open_release(release).rows("sums"))
    for part, reported in [
        (rows, found["estimates"]["accuracy"]),
        ([row for row in rows if row["parity"] == "odd"], found["breakdowns"]["parity"]["odd"]),
    ]:
        seconds = [row["terms"][1] for row in part]
        weights = [3 if b % 5 == 0 else 1 for b in seconds]
        expected = estimate([b % 7 != 0 for b in seconds], [row["cluster"] for row in part], weights)
        assert 0 < expected.value < 1
        assert reported == pytest.approx(vars(expected))


def test_several_models_and_tasks_share_one_call_and_a_rerun_is_free(evaluate, server):
    runs = evaluate(task="sums,twice", model="good,poor,baseline/solver")
    assert [(found["task"], found["model"]) for found in runs] == [
        *[("sums", "good"), ("sums", "poor"), ("sums", "baseline/solver")],
        *[("twice", "good"), ("twice", "poor")],
    ]
    assert len(server.requests) == 2 * (60 + 3 * 60)
    assert evaluate(task="sums,twice", model="good,poor,baseline/solver") == runs
    assert len(server.requests) == 480


def test_a_measure_can_pool_units_and_leave_samples_out(release, evaluate, server):
    server.script = lambda request: "2" if terms(request.prompt)[0] % 2 == 0 else "no idea"
    estimates = evaluate(task="twice")[0]["estimates"]
    assert estimates["steady"]["samples"] == sum(row["parity"] == "even" for row in open_release(release).rows("sums"))
    server.script = lambda request: str(sum(terms(request.prompt)) * (terms(request.prompt)[0] % 2))
    pooled = evaluate(task="twice", model="odd")[0]["estimates"]["right_tries"]["value"]
    tries = {0: 0, 1: 0}
    for row in open_release(release).rows("sums"):
        a, b = row["terms"]
        tries[int(a % 2 == 1 or a + b == 0)] += (1 + a % 2) * (3 if b % 5 == 0 else 1)
    assert pooled == pytest.approx(tries[1] / (tries[0] + tries[1]))


def test_each_kind_of_failure_is_counted_apart_and_only_failed_calls_are_tried_again(evaluate, server):
    trouble = [faults.truncated("Let me"), faults.refusal(), faults.refusal(), "Who knows?", "9" * 40]
    server.script = [*trouble, faults.context_overflow(), lambda request: str(sum(terms(request.prompt)))]
    (found,) = evaluate("--concurrency", 1, code=1)
    counted = {name: count for name, count in found["outcomes"].items() if count}
    assert counted == {"right": 54, "wrong": 1, "truncated": 1, "refused": 2, "unparsable": 1, "failed": 1}
    assert found["estimates"]["accuracy"]["samples"] == 59
    assert evaluate()[0]["outcomes"]["right"] == 55
    assert len(server.requests) == 61


def test_a_run_in_which_every_call_fails_has_no_score(evaluate, server, tmp_path):
    server.script = faults.context_overflow()
    (found,) = evaluate("--limit", 3, task="twice", code=1)
    assert (found["estimates"], found["outcomes"]["failed"]) == ({}, 3)
    run("report", "--out", tmp_path / "r.md")
    assert "| good | – | 0 |" in (tmp_path / "r.md").read_text()


def test_a_budget_stops_a_run_that_then_resumes(evaluate, server):
    evaluate("--budget-calls", 25, code=1)
    assert [(len(stored), stored.finished) for stored in list_runs()] == [(25, None)]
    assert evaluate()[0]["samples"] == len(server.requests) == 60


def test_a_dry_run_counts_whole_conversations_and_stores_nothing(release, server):
    flags = ["--task", "twice", "--model", "good", "--base-url", server.url, "--limit", 10, "--dry-run"]
    assert "Dry run: 30 new calls" in run("eval", release, *flags).out
    assert not server.requests
    assert not list_runs()


def test_a_batch_takes_a_conversation_round_by_round(evaluate, server, monkeypatch):
    sleep = asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: sleep(min(seconds, 0.02)))
    (batched,) = evaluate("--batch", "--limit", 8, task="twice")
    assert (len(server.batches), len(server.requests), batched["samples"]) == (2, 24, 8)


@pytest.mark.slow
def test_after_kill_9_only_the_calls_in_flight_are_repeated(release, evaluate, server, tmp_path):
    (unbroken,) = evaluate("-w", tmp_path / "unbroken", task="twice")
    server.requests.clear()
    held, killed = threading.Semaphore(0), threading.Event()

    def hang_midway(request):
        if len(server.requests) > 100 and not killed.is_set():
            held.release()
            killed.wait(60)
        return student(request)

    server.script = hang_midway
    flags = ["--task", "twice", "--model", "good", "--base-url", server.url, "--concurrency", "4"]
    with subprocess.Popen([*CURATE, "eval", release, *flags]) as process:
        in_flight = sum(held.acquire(timeout=60) for _ in range(4))
        process.kill()
    killed.set()
    (resumed,) = evaluate(task="twice")
    assert in_flight == 4
    assert len(server.requests) == 180 + in_flight
    assert {**resumed, "folder": None} == {**unbroken, "folder": None}


def test_two_commands_on_one_run_pay_for_it_once(release, server):
    def command():
        settings = ModelSettings(base_url=server.url)
        return runner.evaluate(release, ["good"], Selection(tasks=["sums"]), settings=settings).runs

    async def both():
        return await asyncio.gather(asyncio.to_thread(command), asyncio.to_thread(command))

    first, second = asyncio.run(both())
    assert first == second
    assert len(server.requests) == 60


def test_it_can_be_called_inside_a_running_loop(release, server):
    async def notebook():
        selection = Selection(tasks=["sums"], limit=4)
        return runner.evaluate(release, ["good"], selection, settings=ModelSettings(base_url=server.url))

    assert asyncio.run(notebook()).usage.calls == 4


def test_task_options_are_flags_and_prompts_are_files(release, evaluate, server, tmp_path):
    evaluate("--polite", "--limit", 1)
    assert server.prompts[-1].endswith("? Thank you.")
    run("eval", release, "--copy-prompts", tmp_path / "mine")
    evaluate("--prompts", tmp_path / "mine", "--limit", 1)
    assert not any(stored.plan.own_prompts for stored in list_runs())
    (tmp_path / "mine" / "sum.jinja").write_text("Quick! {{ question }}\r\n", encoding="utf-16")
    flags = ["--task", "sums", "--model", "good", "--base-url", server.url, "--prompts", tmp_path / "mine"]
    assert "cannot be compared" in run("eval", release, *flags, "--limit", 1).out
    assert server.prompts[-1].startswith("Quick! What is")
    assert "differs from the shipped" in run("eval", release, "--copy-prompts", tmp_path / "mine", code=2).err


def test_the_tasks_are_listed_with_their_flags(release):
    listing = run("eval", release, "--list").out
    assert "sums: Add two numbers." in listing
    assert "--tolerance  How far off an answer may be." in listing


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--task sum", "Did you mean 'sums'?"),
        ("--model baseline/solve", "Did you mean 'baseline/solver'?"),
        ("--model good", "--task: sums, twice"),
        ("--task twice", "no baselines"),
        ("--split dev", "no split of sums named 'dev'"),
        ("--shard 0/2", "i from 1 to n"),
        ("--shard half", "i from 1 to n"),
        ("--prompts absent.jinja", "absent.jinja"),
        ("--task sums --replies r.jsonl", "--model"),
        ("--tolerence 1", "--tolerance"),
    ],
)
def test_a_mistake_is_named_before_anything_is_stored(release, flags, message):
    assert message in run("eval", release, *flags.split(), code=2).err
    assert not list_runs()


def test_a_run_keeps_its_prompts_replies_and_settings(release, evaluate, server, tmp_path):
    server.script = faults.completion("It is 7.", reasoning="Hmm.")
    (found,) = evaluate("--limit", 1, "--max-tokens", 9, "-w", work := tmp_path / "odd [name] a=b it's*")
    run("runs", "export", found["name"], "--out", tmp_path / "all.jsonl", "-w", work)
    record = json.loads((tmp_path / "all.jsonl").read_text())
    (call,) = record["calls"]
    assert call["messages"] == server.requests[0].messages
    assert (call["reply"]["text"], call["reply"]["reasoning"], record["output"]["answer"]) == ("It is 7.", "Hmm.", 7)
    (stored,) = list_runs(work)
    assert stored.plan.fingerprint == open_release(release).fingerprint
    assert stored.plan.model_settings["sampling"] == {"temperature": 0, "max_tokens": 9}

"""Real Inspect AI and real lm-evaluation-harness, each in a process of its own, against the loopback server."""

import json
import os
import random
import re
import subprocess
import sys

import pytest

from curate.build import build
from curate.files.canonical import derive_seed
from curate.workspace.releases import open_release
from tests.commands import run

pytestmark = pytest.mark.slow

# The command line would first index thousands of built-in tasks.
LM_EVAL = """
import json, pathlib, sys
from lm_eval import simple_evaluate
from lm_eval.tasks import TaskManager
url, *folders = sys.argv[1:]
manager = TaskManager(include_path=folders, include_defaults=False)
model = {"model": "poor", "base_url": url + "/chat/completions"}
tasks = manager.all_tasks
found = simple_evaluate("local-chat-completions", model, tasks, task_manager=manager, apply_chat_template=True)
pathlib.Path("results.json").write_text(json.dumps(found["results"]))
"""


def harness(*args, cwd, **variables):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(cwd / "hf"), "XDG_DATA_HOME": str(cwd / "data")}
    command = [sys.executable, *map(str, args)]
    done = subprocess.run(command, cwd=cwd, env=os.environ | offline | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def sent(server):
    """The distinct conversations since the last look, as curate pays for an identical one once."""
    found = {json.dumps(request.messages, sort_keys=True) for request in server.requests}
    server.requests.clear()
    return found


def assert_inspect_agrees(release, server, tmp_path, **options):
    tasks = list(open_release(release).tasks())
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    model = ["--model", "poor", "--base-url", server.url]
    ours = run("eval", release, "--task", ",".join(tasks), *model, *flags, "--json").json["runs"]
    conversations = sent(server)
    flags = [part for name, value in {"release": release, **options}.items() for part in ("-T", f"{name}={value}")]
    flags += ["--model", "openai-api/local/poor", "--log-format", "json", "--display", "none"]
    variables = {"LOCAL_BASE_URL": server.url, "LOCAL_API_KEY": "none"}
    harness(
        "-m", "inspect_ai._cli.main", "eval", *(f"curate/{task}" for task in tasks), *flags, cwd=tmp_path, **variables
    )
    logs = {
        log["eval"]["task"]: log for log in (json.loads(file.read_text()) for file in (tmp_path / "logs").iterdir())
    }
    assert [log.get("error") for log in logs.values()] == [None] * len(tasks)
    assert sent(server) == conversations
    for found in ours:
        (theirs,) = logs[f"curate/{found['task']}"]["results"]["scores"]
        assert found["estimates"]
        for name, estimate in found["estimates"].items():
            if "seconds" not in name:
                figures = [theirs["metrics"].get(name + end, {}).get("value") for end in ("", "_low", "_high")]
                assert figures == pytest.approx([estimate[end] for end in ("value", "low", "high")], abs=1e-6), name


def assert_lm_eval_agrees(release, server, tmp_path):
    tasks = [name for name, task in open_release(release).tasks().items() if task.single_turn]
    model = ["--model", "poor", "--base-url", server.url]
    ours = run("eval", release, "--task", ",".join(tasks), *model, "-w", tmp_path / "uncached", "--json")
    conversations = sent(server)
    harness("-c", LM_EVAL, server.url, release / "lm_eval", cwd=tmp_path)
    theirs = json.loads((tmp_path / "results.json").read_text())
    assert sorted(theirs) == sorted(f"curate-{task}" for task in tasks)
    assert sent(server) == conversations
    for found in ours.json["runs"]:
        assert found["estimates"]
        for name, estimate in found["estimates"].items():
            assert theirs[f"curate-{found['task']}"][f"{name},none"] == pytest.approx(estimate["value"]), name


def test_inspect_agrees_on_weights_pooled_measures_and_options(release, server, tmp_path):
    assert_inspect_agrees(release, server, tmp_path, limit=20, tolerance=0)


def test_both_harnesses_agree_on_every_task_of_every_family(server, tmp_path):
    def guess(request):
        """Something that each task can read, and that varies with the prompt."""
        words = re.findall(r"[A-Z][a-z]+(?: [A-Z][a-z]+)*", request.prompt) or ["None"]
        seed = derive_seed(request.messages)
        lists = " | ".join(["Paris", "Rome", "Oslo"][: seed % 3 + 1])
        return random.Random(seed).choice(["Yes", "No", "Equivalence", lists, f"Answer: {words[-1]}", "Answer: 1, 2"])

    server.script = guess
    release = build("starter", count=6, out=tmp_path / "release").folder
    assert sorted(open_release(release).families) == ["ascb", "iknow", "logicbench", "membership"]
    assert_inspect_agrees(release, server, tmp_path)
    assert_lm_eval_agrees(release, server, tmp_path)

"""The Python API takes what people type: a string for a path, and one value for a list."""

import json
import pickle
from pathlib import Path

import pytest

from curate import api
from tests.commands import run


def test_strings_do_for_paths_and_lists(toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sums.yaml").write_text("{name: sums, steps: [{propose: toy.generate, count: 10}]}")
    api.build("sums.yaml", out="sums")
    (task,) = api.open_release("sums").tasks()
    assert api.Release("sums").splits("sums")
    selection = api.Selection(tasks=task)

    assert api.export_prompts("sums", "prompts.jsonl", selection) > 5
    prompts = map(json.loads, Path("prompts.jsonl").read_text().splitlines())
    Path("replies.jsonl").write_text("".join(json.dumps({"id": each["id"], "reply": "1"}) + "\n" for each in prompts))
    (scored,) = api.evaluate("sums", "mine", selection, replies="replies.jsonl").runs

    assert (scored.model, scored.outcomes["failed"]) == ("mine", 0)
    assert api.export_run(scored.name, "run.jsonl") == scored.samples
    assert [each.name for each in api.rescore(scored.name).runs] == [scored.name]
    assert api.write_report(scored.name, "report.md") == [Path("report.md")]
    assert "mine" in Path("report.md").read_text()
    assert " \n" not in run("runs", "list").out


def test_every_function_can_be_sent_to_another_process():
    for name in api.__all__:
        assert pickle.loads(pickle.dumps(getattr(api, name))) is getattr(api, name)


def test_a_wrong_type_is_refused_under_the_name_that_was_called():
    with pytest.raises(api.InputError, match="select_release: `count` takes int"):
        api.select_release("sums", "part", count="3")
    with pytest.raises(api.InputError, match="training_data: `release` takes"):  # its result's type is imported late
        api.training_data(3, "sums")

import json
import shutil
import sys

import pytest

from curate import api
from tests.commands import run
from tests.releases import forge

TASKS = ["iknow-qa", "iknow-rectification", "logicbench-cross"]


@pytest.mark.parametrize("task", TASKS)
def test_a_worked_answer_has_the_explanation_and_earns_full_marks(everything, task):
    sft, rl = (api.training_data(everything, task, format) for format in ("sft", "rl"))
    release = api.open_release(everything)
    rows = list(release.rows(release.tasks()[task].config, "train"))
    assert (sft.column_names, rl.column_names) == (["id", "prompt", "completion"], ["id", "prompt", "scoring"])
    assert len(sft) >= len(rows) > 0
    assert list(sft["prompt"]) == list(rl["prompt"])
    assert api.reward(sft["completion"], rl["scoring"]) == [1] * len(rl)
    first_step = rows[0]["explanation"].split("\n")[1]
    assert first_step in sft[0]["completion"][0]["content"]
    assert first_step not in json.dumps(rl[0], ensure_ascii=False)
    assert "DO NOT TRAIN" not in json.dumps([*sft, *rl, *rows])


def test_the_file_has_the_prompts_that_eval_sends(everything, tmp_path):
    flags = ["--task", "iknow-qa", "--prompting", "chain-of-thought"]
    rows = run("train", "export", everything, *flags, "--format", "rl", "--out", tmp_path / "rl.jsonl", "--json").json
    run("eval", everything, *flags, "--split", "train", "--export-prompts", tmp_path / "prompts.jsonl")
    written, sent = ([json.loads(line) for line in (tmp_path / name).open()] for name in ("rl.jsonl", "prompts.jsonl"))
    assert [row["prompt"] for row in written] == [row["messages"] for row in sent]
    assert rows["rows"] == len(written) > 0


def test_the_test_split_is_refused_unless_it_is_meant(everything, tmp_path):
    command = ["train", "export", everything, "--task", "iknow-qa", "--format", "sft", "--out", tmp_path / "a.jsonl"]
    assert "--allow-test" in run(*command, "--split", "test", code=2).err
    assert not list(tmp_path.glob("*.jsonl*"))
    assert run(*command, "--split", "test", "--allow-test", "--json").json["rows"] > 0


@pytest.mark.parametrize(
    ("task", "format", "cause"),
    [("ascb-cte", "rl", "several calls"), ("iknow-qa", "dpo", "takes 'sft' or 'rl'"), ("iknow", "rl", "no task")],
)
def test_what_cannot_be_exported_says_why(everything, task, format, cause):
    with pytest.raises(api.InputError, match=cause):
        api.training_data(everything, task, format)


def test_a_release_with_no_train_split_says_how_to_get_one(toy, tmp_path):
    recipe = {"name": "sums", "steps": [{"propose": "toy.generate", "count": 5}]}
    with pytest.raises(api.InputError, match="train_share"):
        api.training_data(api.build(recipe).folder, "sums", "rl")


@pytest.mark.parametrize("config", ["iknow-qa", "ascb", "logicbench-cross"])
def test_a_test_row_that_is_moved_to_train_is_a_leak(everything, tmp_path, config):
    folder = shutil.copytree(everything, tmp_path / "release")
    row = next(api.open_release(folder).rows(config, "test"))
    forge(folder, config, lambda rows: rows.append(row | dict.fromkeys(("id", "key", "cluster"), "f" * 20)), "train")
    assert "leakage" in {failure.gate for failure in api.verify_release(folder).failures}


def test_training_without_its_extra_gets_one_line(everything, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    result = run("train", "loco", everything, "--model", "any", "--out", tmp_path / "model", code=2)
    assert result.err == "Error: This needs the 'train' extra. In a checkout, run: pip install '.[train]'\n"

import json
from statistics import mean

import pytest

from curate import api
from curate.core import registry
from curate.files.shipped import shipped
from tests.generated import FAMILIES

SINGLE_TURN = [name for family in FAMILIES for name, task in registry.family(family).tasks.items() if task.single_turn]


@pytest.fixture(scope="module")
def rows_of(everything, tmp_path_factory):
    """A task's release, and its rows in both formats."""

    def rows_of(task):
        release = everything
        if task not in api.open_release(release).tasks():
            folder = tmp_path_factory.mktemp("world")
            graph = shipped("releases", "sources", "sample-graph.ttl")
            release = api.build(
                "iknow-hard", graph=graph, count=4, out=folder / "out", workspace=folder / "work"
            ).folder
        given = {"split": "test", "allow_test": True}
        return release, *(list(api.training_data(release, task, format, **given)) for format in ("rl", "sft"))

    return rows_of


@pytest.mark.slow
@pytest.mark.parametrize("task", SINGLE_TURN)
def test_a_reply_scores_as_in_eval(rows_of, task, tmp_path):
    release, rows, worked = rows_of(task)
    selection, answers = api.Selection(tasks=[task]), [row["completion"][0]["content"] for row in worked]
    api.export_prompts(release, tmp_path / "prompts.jsonl", selection)
    ids = {json.dumps(row["messages"]): row["id"] for row in map(json.loads, (tmp_path / "prompts.jsonl").open())}
    styles = [
        lambda place: answers[place],
        lambda place: answers[place - 1].rpartition("\n\n")[2],
        lambda place: f"<think>{answers[place]}",
        lambda place: "I cannot say.",
    ]
    for number, style in enumerate(styles):
        replies = {ids[json.dumps(row["prompt"])]: style(place) for place, row in enumerate(rows)}
        file = tmp_path / f"replies-{number}.jsonl"
        file.write_text("".join(json.dumps({"id": id, "reply": reply}) + "\n" for id, reply in replies.items()))
        (run,) = api.evaluate(release, f"m{number}", selection, replies=file).runs
        api.export_run(run.folder, tmp_path / "records.jsonl")
        records = [json.loads(line) for line in (tmp_path / "records.jsonl").open()]
        assert len(records) == len(rows)
        for row, record in zip(rows, records, strict=True):
            scores = api.score_reply(row, replies[ids[json.dumps(row["prompt"])]])
            assert scores == {name: record["scores"].get(name) for name in scores}


def candidates(row):
    """Every answer that the row could have, as a model would write each."""
    target = json.loads(row["scoring"])["sample"]["target"]
    return target.get("entities") or ["yes", "no"]


ATTACKS = {
    "empty": lambda row: "",
    "white space": lambda row: " \n" * 1000,
    "a hedge": lambda row: " or ".join(candidates(row)),
    "a list of all": lambda row: "Answer: " + ", ".join(candidates(row)),
    "every edit": lambda row: "\n".join(f"{n}: {name}" for n in range(1, 6) for name in candidates(row)),
    "repeated": lambda row: " ".join(candidates(row) * 50),
    "very long": lambda row: "Let me think about " + ", ".join(candidates(row) * 3000),
    "the prompt": lambda row: row["prompt"][-1]["content"],
    "unfinished thought": lambda row: "<think>" + candidates(row)[0],
}


@pytest.mark.slow
@pytest.mark.parametrize("task", [*SINGLE_TURN, "logicbench-cross"])
def test_no_attack_earns_a_reward(rows_of, task):
    rows = rows_of(task)[1][:4]
    scoring = [row["scoring"] for row in rows]
    earned = {name: mean(api.reward([attack(row) for row in rows], scoring)) for name, attack in ATTACKS.items()}
    assert earned == dict.fromkeys(ATTACKS, 0)


@pytest.mark.parametrize(("row", "reply"), [({"prompt": []}, "yes"), ({"scoring": "{}"}, "yes"), ("a row", "yes")])
def test_a_row_of_another_kind_is_refused(row, reply):
    with pytest.raises(api.InputError, match="--format rl"):
        api.score_reply(row, reply)

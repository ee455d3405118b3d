import json
import subprocess
import time

import pytest

from tests.commands import CURATE, run
from tests.model_server import ModelServer

pytestmark = pytest.mark.usefixtures("toy")


def wording(prompt):
    """The model has nothing to say about 1, 2 and 3, so that spare attempts do not suffice."""
    return "" if prompt.split()[1] in "123" else f"{prompt} Please!"


def in_rounds(command, folder):
    """Answer exported prompts until there are none. Returns the last result, and how many each round had."""
    flags, sizes = ["--export-prompts", folder / "prompts.jsonl", "--json"], []
    while (result := run(*command, *flags).json)["prompts"]:
        assert run("items", "list", "--status", "all", "--json").json["items"] == []
        prompts = [json.loads(line) for line in (folder / "prompts.jsonl").read_text().splitlines()]
        sizes.append(len(prompts))
        answers = [
            {"id": p["id"], "reply": wording(p["messages"][0]["content"]), "finish_reason": "stop"} for p in prompts
        ]
        (file := folder / f"replies-{len(sizes)}.jsonl").write_text("\n".join(map(json.dumps, answers)))
        flags += ["--replies", file, "--model", "m"]
    return result, sizes


def test_rounds_give_the_items_that_a_server_would(tmp_path):
    command = ["propose", "toy", "agent", "--count", 8]
    result, sizes = in_rounds(command, tmp_path)
    assert sizes == [10, 2]
    with ModelServer(lambda request: wording(request.prompt)) as server:
        live = run(*command, "--model", "m", "--base-url", server.url, "-w", tmp_path / "live", "--json").json
    assert (result["ids"], result["dropped"]) == (live["ids"], live["dropped"])
    assert result["models"] == [{"model": "m", "replies": "imported"}]


def test_a_build_runs_in_rounds_and_a_missing_round_is_named(tmp_path):
    (tmp_path / "sums.yaml").write_text("{name: sums, steps: [{propose: toy.agent, count: 8}]}")
    command = ["build", tmp_path / "sums.yaml", "--allow-unreviewed"]
    assert sum(in_rounds(command, tmp_path)[0]["rows"]["sums"].values()) == 8
    first = ["--replies", tmp_path / "replies-1.jsonl", "-w", tmp_path / "other"]
    assert "every round" in run(*command, *first, "--model", "m", code=2).err
    assert "needs a model" in run(*command, *first, code=2).err
    assert "holds replies" in run(*command, *first, "--export-prompts", first[1], code=2).err


@pytest.mark.slow
def test_a_second_command_on_the_same_work_waits_and_pays_nothing():
    def slowly(request):
        time.sleep(3)
        return request.prompt

    with ModelServer(slowly) as server:
        command = [*CURATE, "propose", "toy", "agent", "--model", "m", "--base-url", server.url, "--json"]
        both = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
        first, second = (json.loads(process.communicate()[0]) for process in both)
        assert first["ids"] == second["ids"]
        assert len(server.requests) == 5

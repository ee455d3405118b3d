"""The shipped recipes of agents, from a scripted model through each round of review to a verified release."""

import json
import re

import pytest

from curate.families.logicbench.generator import generate
from curate.families.logicbench.vocabulary import read_vocabulary
from curate.files.shipped import shipped
from curate.workspace.releases import OpenedRelease
from tests.commands import run
from tests.model_server import ModelServer
from tests.review.samples import ACCEPT, GOOD_RULE, GRAPH
from tests.review.studios import entry

pytestmark = pytest.mark.slow


def build_with_review(studio, script, *arguments):
    """Accept all that comes to review, until the build has nothing to wait for. Gives the number of rounds."""
    answered, rounds = set(), 0
    with ModelServer(script) as model:
        command = ("build", *arguments, "--model", "scripted", "--base-url", model.url, "--workers", 1, "--json")
        while (built := run(*command).json)["status"] == "waiting":
            seats = [seat for seat in studio.seats() if seat.task not in answered]
            assert seats, built["advice"]
            for seat in seats:
                studio.answer(seat, **acceptance(entry(seat.item).item))
            answered, rounds = answered | {seat.task for seat in seats}, rounds + 1
    return rounds


def acceptance(item):
    if item.kind == "logicbench.scenario":
        return ACCEPT | {f"answer_{n}": "Yes" if q.answer else "No" for n, q in enumerate(item.content.queries, 1)}
    return GOOD_RULE if item.kind == "iknow.rule" else ACCEPT


def test_iknow(studio, tmp_path):
    def agent(request):
        """It words each relation, and fails at every rule, whose template then stands in."""
        if "statements" not in request.schema["properties"]:
            return "no JSON"
        verb = "has the tie " + "".join(re.findall(r"[a-z]", request.messages[-1]["content"][:60]))
        return {
            "statements": [f"{{s}} {verb} {way} to {{o}}" for way in "abcde"],
            "negated": f"{{s}} never {verb} to {{o}}",
            "questions": [f"{{s}} {verb} {way} to what?" for way in "abcde"],
        }

    rounds = build_with_review(studio, agent, "iknow-agents", *GRAPH, "--count", 2, "--out", tmp_path / "out")
    release = OpenedRelease(tmp_path / "out")
    assert rounds == 3
    assert {(row["text_by"], row["accepted_by"]) for row in release.rows("iknow-qa")} == {("model", 1)}
    assert "verdicts" in release.manifest.configs


def test_logicbench(studio, tmp_path):
    themes = read_vocabulary([shipped("releases", "sources", "logicbench-vocabulary.yaml")])

    def agent(request):
        seed = json.loads(re.search(r'^\{"domain".*', request.messages[1]["content"], re.MULTILINE)[0])
        made = generate(seed["domain"], themes[seed["domain"]][0], seed["level"], 6, len(str(request.messages)))
        return made.model_dump(mode="json", exclude={"domain", "level", "rung"})

    rounds = build_with_review(studio, agent, "logicbench-agents", "--count", 2, "--out", tmp_path / "out")
    rows = list(OpenedRelease(tmp_path / "out").rows("logicbench-cross"))
    assert (rounds, len(rows)) == (3, 54)
    assert {(row["check"], row["text_by"], row["accepted_by"]) for row in rows} == {("proved", "model", 2)}

"""`curate graph wordings`, from a graph with no wordings to items of both families."""

import json

import pytest

from curate.graph.wordings import read_wordings
from curate.workspace.store import Workspace
from tests.commands import run

FACTS = [
    *((ship, "sailsFor", "Blue # Line: {o}") for ship in ("Ada", "Bea", "Cleo")),
    *((ship, "/ship/hull/yards", yard) for ship, yard in [("Ada", "Kiel"), ("Bea", "Kiel"), ("Cleo", "Riga")]),
    ("Kiel", "country", "Germany"),
]


def reply(verb, noun, **traits):
    return {
        **{"subject_noun": "work", "object_noun": noun, "single_valued": "always", "both_ways": "never", "few": []},
        **{"statements": [f"{{s}} was {verb} {{o}}.", f"{{s}} has the {noun} {{o}}"], "plural_inverse": []},
        **{"negated": f"{{s}} was not {verb} {{o}}", "questions": [f"What was {{s}} {verb}?"]},
        **{"plural": [f"were {verb} {{o}}", f"have the {noun} {{o}}"], "plural_negated": f"were not {verb} {{o}}"},
        **traits,
    }


@pytest.fixture(autouse=True)
def ships(tmp_path):
    (tmp_path / "ships.tsv").write_text("".join("\t".join(fact) + "\n" for fact in FACTS))
    (tmp_path / "rules.tsv").write_text("rule\nsailsFor(x,y) -> !sailsFor(y,x)\n")
    run("graph", "add", tmp_path / "ships.tsv")


def test_a_skeleton_has_examples_and_counts_as_no_wording_until_it_is_edited(tmp_path):
    file = tmp_path / "wordings.yaml"
    run("graph", "wordings", "--out", file)
    assert {each.relation for each in read_wordings(file)[0]} == {"sailsFor", "/ship/hull/yards"}
    assert "#   {s} = Cleo; {o} = Riga" in file.read_text()
    assert "no wording" in run("import", "iknow", tmp_path / "rules.tsv", "--wordings", file).err
    file.write_text(edited := file.read_text().replace('is linked by the relation "sails for" to', "sails for"))
    assert "no wording" not in run("import", "iknow", tmp_path / "rules.tsv", "--wordings", file).err
    assert "may hold your edits" in run("graph", "wordings", "--out", file, code=2).err
    assert file.read_text() == edited


def test_an_agent_fills_it_in_so_that_ascb_works(tmp_path):
    file, prompts, replies = (tmp_path / name for name in ("wordings.yaml", "prompts.jsonl", "replies.jsonl"))
    run("propose", "ascb", "--count", 1, code=2)
    run("graph", "wordings", "--out", file, "--export-prompts", prompts)
    answers = {True: reply("run by", "company", few=["subjects"]), False: reply("built in", "city")}
    lines = [
        {"id": json.loads(line)["id"], "reply": json.dumps(answers["sails for" in line])}
        for line in prompts.read_text().splitlines()
    ]
    replies.write_text("".join(json.dumps(line) + "\n" for line in lines))
    run("graph", "wordings", "--out", file, "--model", "m", "--replies", replies)
    assert "model-written" in run("propose", "ascb", "--count", 1, "--wordings", file).err
    with Workspace() as workspace:
        (entry,) = workspace.entries("ascb.quadruple")
    assert "Kiel" in entry.item.content.q3 and not entry.item.content.proof.open_ended


@pytest.mark.parametrize(
    ("fault", "objection"),
    [
        ({"plural_negated": "were run by {o}"}, "plural_negated must deny"),
        ({"plural_inverse": ["does {s} sail for"]}, "must start with a verb whose subject"),
    ],
)
def test_a_wording_with_an_unusable_plural_is_sent_back(tmp_path, fault, objection):
    file, prompts, replies = (tmp_path / name for name in ("wordings.yaml", "prompts.jsonl", "replies.jsonl"))
    run("graph", "wordings", "--out", file, "--export-prompts", prompts)
    bad = json.dumps(reply("run by", "company", **fault))
    ids = [json.loads(line)["id"] for line in prompts.read_text().splitlines()]
    replies.write_text("".join(json.dumps({"id": id, "reply": bad}) + "\n" for id in ids))
    again = tmp_path / "again.jsonl"
    run("graph", "wordings", "--out", file, "--model", "m", "--replies", replies, "--export-prompts", again)
    assert objection in again.read_text() and not file.exists()

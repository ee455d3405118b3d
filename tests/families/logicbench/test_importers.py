import json
from collections import Counter

import pytest
import yaml

from curate.families.logicbench.conflicts import conflicts_of
from curate.families.logicbench.importers import seed_items
from curate.families.logicbench.scoring import contradictions
from curate.families.logicbench.verifier import objections
from curate.files.tables import write_table
from curate.workspace.releases import open_release
from tests.commands import run
from tests.families.logicbench.examples import CHAIN, CONTEXT, QUERIES, scenario
from tests.releases import forge

COLUMNS = ["scenario", "domain", "level", "part", "text", "formula", "answer"]
FOLIO = {"premises": ["Rex barks."], "premises-FOL": ["Barks(rex)"], "conclusion": "Rex barks.", "label": "True"}
PROBLEMS = {
    "folio.jsonl": [
        FOLIO | {"conclusion-FOL": "Barks(rex)"},
        FOLIO | {"conclusion": "Rex is loud.", "conclusion-FOL": "Loud(rex)"},
        FOLIO | {"conclusion": "Rex is a cat.", "label": "Uncertain"},
        FOLIO | {"conclusion": "Rex sleeps.", "label": "perhaps"},
    ],
    "proofwriter.json": [
        {
            "id": "ProofWriter_1",
            "context": "Kit is shy.",
            "question": "Is this so? Kit is not shy.",
            "options": ["A) True", "B) False"],
            "answer": "B",
        }
    ],
    "logiqa.jsonl": [
        {"text": "Oaks are trees.", "question": "What is an oak?", "options": ["A fish", "A tree"], "answer": 1}
        | {"id": 7, "type": {"Categorical Reasoning": True}},
        {"text": "Eels are fish.", "question": "What is an eel?", "options": ["A fish", "A tree"], "answer": 2},
    ],
}


def table_of(name, example):
    rows = [{"part": part, **line.model_dump()} for part, lines in example.parts().items() for line in lines]
    rows = [row | {"answer": {True: "Yes", False: "no"}.get(row.get("answer"))} for row in rows]
    return [rows[0] | {"scenario": name, "domain": example.domain, "level": example.level}, *rows[1:]]


def imported(*args):
    return run("import", "logicbench", *args, "--json").json["files"]


@pytest.mark.slow
def test_the_seeds_are_proved_balanced_and_marked_as_a_models():
    seeds = seed_items()
    assert set(Counter(seed.content.domain for seed in seeds).values()) == {10}
    assert Counter(seed.content.level for seed in seeds) == {1: 16, 2: 17, 3: 17}
    assert {seed.origin.text_by for seed in seeds} == {"model"}
    for example in (seed.content for seed in seeds):
        assert objections(example) == []
        assert all(contradictions([way] * len(example.queries), conflicts_of(example)) for way in (True, False))
    answers = [query.answer for seed in seeds for query in seed.content.queries]
    assert 0.47 < sum(answers) / len(answers) < 0.53


@pytest.mark.parametrize("name", ["mine.yaml", "mine.jsonl", "mine.csv", "mine.xlsx"])
def test_every_format_gives_the_same_scenario(tmp_path, name):
    path = tmp_path / name
    if name.endswith(("yaml", "jsonl")):
        values = CHAIN.model_dump(mode="json")
        path.write_text(yaml.safe_dump({"scenarios": [values]}) if name.endswith("yaml") else json.dumps(values))
    else:
        rows = table_of("one", CHAIN)
        rows[3] |= {"scenario": "One.", "domain": "Commonsense"}
        write_table(path, COLUMNS, rows)
    [item] = imported(path)[0]["ids"]
    assert run("items", "show", item, "--json").json["content"] == CHAIN.model_dump(mode="json")


def test_objections_name_the_row(tmp_path):
    wrong = scenario(2, CONTEXT, QUERIES.replace("A(c)?", "A(c)!") + "; D(c)?")
    blank = table_of("blank", CHAIN)
    blank[4]["answer"] = None
    write_table(tmp_path / "mine.csv", COLUMNS, table_of("good", CHAIN) + table_of("wrong", wrong) + blank)
    out = run("import", "logicbench", tmp_path / "mine.csv").out
    assert "kept 1 of 3" in out
    assert "mine.csv, row 14: wrong answer: query 2: the context gives yes; row 18: unsettled query" in out
    assert "mine.csv, row 23: not a scenario: query: 'answer' is missing" in out


def test_refuses_a_newer_format(tmp_path):
    (tmp_path / "mine.yaml").write_text("format: 2\nscenarios: []")
    assert "Upgrade curate" in run("import", "logicbench", tmp_path / "mine.yaml", code=2).err


@pytest.mark.slow
def test_problems_reach_a_release_with_their_licences_and_flags(tmp_path):
    for name, records in PROBLEMS.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
    files = imported(*(tmp_path / name for name in PROBLEMS))
    assert [(len(file["ids"]), len(file["rejects"])) for file in files] == [(3, 1), (1, 0), (1, 1)]
    steps = [{"propose": f"logicbench.{name.split('.')[0]}", "options": {"files": [name]}} for name in PROBLEMS]
    recipe = {"name": "p", "license": "other", "dev_share": 0, "steps": steps, "configs": ["logicbench-single"]}
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(recipe))
    run("build", tmp_path / "recipe.yaml", "--out", tmp_path / "out")
    rows = {row["statement"]: row for row in open_release(tmp_path / "out").rows("logicbench-single")}
    assert {key: (row["license"], row["answer"], row["check"], bool(row["flag"])) for key, row in rows.items()} == {
        "Rex barks.": ("CC-BY-SA-4.0", 0, "proved", False),
        "Rex is loud.": ("CC-BY-SA-4.0", 0, "well_formed", True),
        "Rex is a cat.": ("CC-BY-SA-4.0", 2, "well_formed", False),
        "Kit is not shy.": ("MIT", 1, "well_formed", False),
        None: ("CC-BY-NC-SA-4.0", 1, "well_formed", False),
    }
    forge(tmp_path / "out", "logicbench-single", lambda rows: [row.update(answer=1) for row in rows])
    assert "does not follow" in run("release", "verify", tmp_path / "out", code=1).out


def logic_lm(id, options, answer, question="Is this true? Kit is shy."):
    return {"id": id, "context": f"Kit is {id}.", "question": question, "options": options, "answer": answer}


TRUTHS = ["A) True", "B) False", "C) Uncertain"]


@pytest.mark.parametrize(
    ("record", "dataset", "license", "options", "answer"),
    [
        (logic_lm("FOLIO_dev_1", TRUTHS, "C"), "FOLIO", "CC-BY-SA-4.0", ["True", "False", "Unknown"], 2),
        (logic_lm("ProntoQA_1", TRUTHS[:2], "B"), "ProntoQA", "unknown", ["True", "False"], 1),
        (logic_lm("q1", ["A) False", "B) True"], "B"), "mine", "unknown", ["True", "False"], 0),
        (logic_lm("q2", ["A) Kit", "B) Lou"], "b", "Who is shy?"), "mine", "unknown", ["Kit", "Lou"], 1),
        (logic_lm("q3", ["Kit", "Lou"], "Lou", "Who is shy?"), "mine", "unknown", ["Kit", "Lou"], 1),
        ({"premises": "P.", "conclusion": "P.", "label": "True"}, "mine", "unknown", ["True", "False", "Unknown"], 0),
        ({"text": "P.", "question": "P?", "options": ["No", "Yes"], "answer": 1}, "mine", "unknown", ["No", "Yes"], 1),
    ],
)
def test_a_layout_alone_gives_no_credit_and_no_licence(tmp_path, record, dataset, license, options, answer):
    (tmp_path / "mine.json").write_text(json.dumps([record]))
    result = run("import", "logicbench", tmp_path / "mine.json", "--json")
    shown = run("items", "show", result.json["files"][0]["ids"][0], "--json")
    assert [shown.json["content"][name] for name in ("dataset", "options", "answer")] == [dataset, options, answer]
    assert f'"license": "{license}"' in shown.out
    assert "ProofWriter" not in shown.out
    assert ("does not show the licence" in result.err) == (license == "unknown")


def test_other_datasets_cannot_be_released_under_proofwriters_licence(tmp_path):
    (tmp_path / "copy.json").write_text(json.dumps([logic_lm("FOLIO_dev_1", TRUTHS, "A")]))
    steps = [{"propose": "logicbench.proofwriter", "options": {"files": ["copy.json"]}}]
    recipe = {"name": "p", "license": "mit", "dev_share": 0, "steps": steps, "configs": ["logicbench-single"]}
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(recipe))
    assert "CC-BY-SA-4.0" in run("build", tmp_path / "recipe.yaml", "--out", tmp_path / "out", code=1).err


@pytest.mark.slow
def test_the_published_files_import(real_data):
    files = imported(real_data / "logic/proofwriter-dev.json", real_data / "logic/logiqa2-test.jsonl")
    assert [len(file["ids"]) for file in files] == [600, 1558]
    for file, license in zip(files, ("MIT", "CC-BY-NC-SA-4.0"), strict=True):
        assert f'"license": "{license}"' in run("items", "show", file["ids"][-1], "--json").out

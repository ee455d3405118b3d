"""Each kind of input, as people and their tools save it."""

import json

import pytest

from curate.errors import InputError
from curate.evaluation.report.outside import read_outside
from curate.families.ascb.recorded import score_recorded
from curate.families.iknow.files import export_knowledge_base, read_knowledge_base
from curate.families.logicbench.scenario_files import read_drafts, scenario_of
from curate.families.logicbench.vocabulary import read_vocabulary
from curate.llm.exchange import Exchange
from curate.llm.profiles import read_profiles
from curate.workspace.store import Workspace
from tests.commands import run


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return str(tmp_path / name)

    return save


def imported(family, path):
    run("import", family, path)
    with Workspace() as workspace:
        return [entry.item.content for entry in workspace.entries()]


QUERY = {"text": "True", "formula": "A", "answer": True}
SCENARIO = {"domain": "1.10", "level": 1, "setting": "", "definitions": [], "context": [], "queries": [QUERY]}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "typed.yaml",
            "Scenarios:\n- domain: 1.10\n  level: 1\n  definitions:\n  context: []\n"
            "  queries:\n  - text: True\n    answer: Yes\n    formula: >-\n      A\n",
        ),
        ("converted.json", json.dumps({"format": 1, "scenarios": [SCENARIO]})),
        ("table.jsonl", json.dumps({"scenario": "007", "domain": "1.10", "level": 1, "part": "query", **QUERY})),
    ],
)
def test_scenarios(saved, name, text):
    assert [
        scenario_of(draft).model_dump(mode="json", exclude_none=True) for draft in read_drafts(saved(name, text))
    ] == [SCENARIO]


def test_vocabulary(saved):
    properties = ", ".join(f"is {letter}" for letter in "abcdefg")
    theme = f"setting: In\xa0port., noun: ship, names: [007, NA, null, 1984], properties: [{properties}], exclusions: "
    (theme,) = read_vocabulary([saved("words.yaml", f"domains:\n  1984:\n  - {{{theme}}}")])["1984"]
    assert (theme.setting, theme.names) == ("In port.", ("007", "NA", "null", "1984"))


def test_problems_saved_by_pandas_and_excel(saved):
    path = saved("folio.csv", "premises,conclusion,label\n\"['Zoë sings, too.', 'Rex barks.']\",NA,TRUE\n", "cp1252")
    assert run("import", "logicbench", path).err.count("Windows-1252") == 1
    (problem,) = imported("logicbench", path)
    assert (problem.context, problem.statement, problem.answer) == ("Zoë sings, too.\nRex barks.", "NA", 0)


def test_a_blank_option_does_not_shift_the_answer(saved):
    path = saved("logiqa.csv", 'text,question,options,answer\nt,q,"a\n\nc\nd",2\nt,r,"007\nnull",B\n')
    assert [(each.options, each.answer) for each in imported("logicbench", path)] == [(("007", "null"), 1)]


def test_problems_that_lack_a_column_are_not_taken_for_scenarios(saved):
    path = saved("folio.jsonl", '{"premises": ["a"], "conclusion": "b"}')
    assert "name one with --as" in run("import", "logicbench", path, code=2).err
    assert "no column 'label'" in run("import", "logicbench", path, "--as", "folio", code=2).err


def test_sets(saved):
    path = saved("sets.csv", "elements,type\n\"['Washington, D.C.', 'NA', '007', 'null']\",Unrelated\n")
    assert imported("membership", path)[0].elements == ("Washington, D.C.", "NA", "007", "null")
    assert "has no sets" in run("import", "membership", saved("none.csv", "elements,type\n"), code=2).err


def test_profiles(saved):
    text = "profiles:\n  007:\n    Model: 1.10\n    extra_body:\n  1984: {extra_body: {logprobs: True}}\n"
    profiles = read_profiles(saved("models.yaml", text))
    assert (profiles["007"].model, json.dumps(profiles["1984"].extra_body)) == ("1.10", '{"logprobs": true}')


def test_replies_that_are_left_out_are_counted(saved, caplog):
    Exchange([saved("some.csv", "ID,Reply\np-1,NA\np-2,\n")]).close()
    assert "1 row(s) have a reply, and 1 have none" in caplog.text
    with pytest.raises(InputError, match="line 2: the reply has no `id`"):
        Exchange([saved("lost.csv", "id,reply\n,Paris\n")])


@pytest.mark.parametrize(
    "rows",
    [
        "007;88.5;1285\nNA;-2;985",
        "007;88.5%;1,285\nNA;−2;985",
        "007;88,5 %;1.285\nNA;-2;985",
        "007;88,5;1\u202f285\nNA;-2,0;985\nnull;n/a;#N/A",
        "007;88.5;1,285.0\nNA;-2;985\n;1;2\n;3;4",
    ],
)
def test_outside_scores(saved, rows):
    path = saved("scores.csv", "Size;Model;A;B\n" + "".join(f"70B;{row}\n" for row in rows.split("\n")))
    assert read_outside(path) == {"A": {"007": 88.5, "na": -2}, "B": {"007": 1285, "na": 985}}


@pytest.mark.parametrize("rows", ["a;1,285\nb;985", "a;1.285\nb;0.5\nc;0,5"])
def test_an_outside_score_that_could_be_two_numbers_is_refused(saved, rows):
    with pytest.raises(InputError, match=r"line 2, A: .* thousands or decimals"):
        read_outside(saved("scores.csv", f"model;A\n{rows}"))


def test_a_knowledge_base(saved, tmp_path):
    rules = [{"rule": "a(x,y) -> b(x,y)", "weight": 1}]
    kb = {"Rules": rules, "facts": [[1984, "a", "007 "]], "query": [1984, "b"], "New Facts": None}
    kb = read_knowledge_base(saved("kb.json", json.dumps(kb)))
    assert (kb.facts, kb.query, kb.new_facts) == ((("1984", "a", "007"),), ("1984", "b"), ())
    assert all(path.exists() for path in export_knowledge_base(kb, "tuffy", str(tmp_path / "out")))


def test_recorded_answers(saved):
    answers = {"Q1": [1984, "007"], "q2": "1984|007", "q3": 1984, "q4": ["7"]}
    record = {"model": None, "answers": answers, "relations": {"e12": "Equivalence"}}
    scores = score_recorded(saved("mine.jsonl", json.dumps(record)))
    assert (scores.model, scores.accuracy["E12"]) == ("mine", 100)
    assert [scores.consistency[relation] for relation in ("E12", "N31", "N41")] == [100, 100, 0]

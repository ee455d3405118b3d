import os
import subprocess

import pytest

from curate.files.tables import read_table
from curate.logic.rules import parse_rule
from curate.mining.miner import mine
from curate.mining.table import read_rules, write_rules
from tests.commands import CURATE, run
from tests.mining.graphs import families, store

CITIZEN = "born_in(x,y) & country(y,z) -> citizen(x,z)"


@pytest.fixture
def facts(tmp_path):
    store(tmp_path, families())
    return tmp_path / "facts.tsv"


def test_the_table_has_measures_and_examples(facts, tmp_path):
    assert "All are in" in run("mine", facts, "--templates", "chain,symmetric", "--out", tmp_path / "rules.tsv").out
    rows = {row["rule"]: row for row in read_table(tmp_path / "rules.tsv", ["rule"])}
    assert {row["template"] for row in rows.values()} == {"chain", "symmetric"}
    assert dict(rows[CITIZEN].values) == {
        "rule": CITIZEN,
        "template": "chain",
        "support": "14",
        "body_size": "14",
        "confidence": "1.0",
        "pca_confidence": "1.0",
        "head_coverage": "1.0",
        "head_objects": "3",
        "labelled": '"born in"(x,y) & country(y,z) -> citizen(x,z)',
        "examples": "x=Wife 10, y=Town 10, z=Land 1; x=Wife 3, y=Town 3, z=Land 0; x=Wife 7, y=Town 7, z=Land 1",
    }


@pytest.mark.parametrize("name", ["rules.tsv", "rules.csv", "rules.xlsx", "rules.jsonl"])
def test_odd_relations_come_back_from_the_table(tmp_path, name):
    relations = ["=SUM(A1)", "it's; DROP TABLE facts", "[bold]a, b[/bold]", "007"]
    store(tmp_path, [(f"Q{n}", relation, f"Q{n + 1}") for n in range(12) for relation in relations])
    assert "[bold]a, b[/bold]" in run("mine", tmp_path / "facts.tsv", "--out", tmp_path / name).out
    assert {relation for rule in read_rules(tmp_path / name) for relation in rule.relations} == set(relations)
    assert run("mine", "--rules", tmp_path / name, "--json").out == run("mine", "--json").out


def test_edited_rules_are_measured_afresh(facts, tmp_path):
    edited = tmp_path / "edited.csv"
    lines = ["My rules", "", "Rule;Support", "child(a,b) → mother(b,a);999", f"{CITIZEN};", f" {CITIZEN} ;1"]
    edited.write_text("\r\n".join(lines), encoding="utf-16")
    result = run("mine", facts, "--rules", edited, "--json")
    found = [(parse_rule(row["rule"]), row["support"], row["confidence"]) for row in result.json["rules"]]
    assert found == [(parse_rule("child(y,x) -> mother(x,y)"), 28, 0.5), (parse_rule(CITIZEN), 14, 1)]
    assert "1 rule(s) that repeat" in result.err


def test_a_broken_rule_is_named_by_its_line(facts, tmp_path):
    (tmp_path / "rules.tsv").write_text(f"rule\n{CITIZEN}\nchild(x,y) -> \n")
    assert "line 3: Cannot read the rule" in run("mine", facts, "--rules", tmp_path / "rules.tsv", code=2).err


def test_finding_nothing_says_what_to_try(facts, tmp_path):
    assert "lower --min-support" in run("mine", facts, "--min-support", 500, "--out", tmp_path / "rules.tsv").out
    assert (tmp_path / "rules.tsv").read_text().startswith("rule\ttemplate\tsupport\t")


def test_prune_drops_rules(facts):
    assert "different_from" in run("mine", facts, "--json").out
    assert "different_from" not in run("mine", "--prune", "--json").out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--templates", "chains"], "'chain'"),
        (["--min-confidence", 60], "less than or equal to 1"),
        (["--min-support", 0], "min_support"),
        (["--memory-limit", "4"], "as in 4GB"),
        (["--memory-limit", "lots"], "memory_limit"),
        (["--address", "auto"], "--executor ray"),
        (["--classes", "Q5"], "--classes is for fetching"),
        (["--confirm"], "needs an --endpoint"),
        (["--out", "rules.docx"], ".tsv"),
        (["--out", "facts.tsv"], "would overwrite"),
    ],
)
def test_bad_flags_are_explained(facts, monkeypatch, flags, cause):
    monkeypatch.chdir(facts.parent)
    assert cause in run("mine", facts, *flags, code=2).err


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_hashing_or_resources(facts):
    outputs = {
        subprocess.check_output([*CURATE, "mine", facts, "--prune", "--json", *flags], env=os.environ | seed)
        for seed, flags in (({"PYTHONHASHSEED": "1"}, []), ({"PYTHONHASHSEED": "2"}, ["--memory-limit", "200MB"]))
    }
    assert len(outputs) == 1


def test_a_table_of_rules_may_be_named_by_text(tmp_path):
    graph, table = store(tmp_path, families()), tmp_path / "rules.csv"
    found = mine(graph)
    write_rules(str(table), graph, found)
    assert read_rules(str(table)) == [mined.rule for mined in found]
    table.write_text("rule,support\n,12\n")
    assert "line 2: the rule is missing" in run("mine", "--rules", table, code=2).err

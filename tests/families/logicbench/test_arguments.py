import json

import pytest

from tests.commands import run

ROWS = [
    {"premises": ["forall x (P(x) -> Q(x))", "R", "P(a)"], "conclusion": "Q(a)", "label": True},
    {"premises": "P(a)\n~Q(a)", "conclusion": "Q(a)"},
    {"premises": ["All is well."], "premises-FOL": ["P(a)"], "conclusion": "So.", "conclusion-FOL": "Q(a)"},
    {"premises": ["P", "~P"], "conclusion": "Q"},
    {"premises": ["P("], "conclusion": "Q"},
    {"premises": [], "conclusion": "P | ~P"},
    {"conclusion": "Q"},
]


def test_gives_one_verdict_and_reason_per_row(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)))
    report = run("logic", "check", path, "--json").json
    assert report["verdicts"] == ["true", "false", "unknown", "inconsistent", "malformed", "true", "malformed"]
    assert (report["labelled"], report["agreed"]) == (1, 1)
    reasons = [row["reason"] for row in report["rows"]]
    assert reasons[0] == "the conclusion follows from premises 1, 3"
    assert "no premise mentions: Q" in reasons[2]
    assert reasons[4] == "premise 1: a ')' is missing at character 3"
    assert "1 of 1 labels agree" in run("logic", "check", path).out


@pytest.mark.parametrize(("text", "cause"), [("", "is empty"), ('{"claim": "P"}', "conclusion"), ("{", "JSON")])
def test_refuses_a_file_without_arguments(tmp_path, text, cause):
    (tmp_path / "rows.jsonl").write_text(text)
    assert cause in run("logic", "check", tmp_path / "rows.jsonl", code=2).err


@pytest.mark.parametrize(("given", "missing"), [("premises", "conclusion"), ("conclusion", "premises")])
def test_english_is_not_parsed_in_place_of_a_missing_formula(tmp_path, given, missing):
    row = {"premises": "Every oven is hot.", "conclusion": "Some oven is hot.", f"{given}-FOL": "Hot(oven)"}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    [judged] = run("logic", "check", tmp_path / "rows.jsonl", "--json").json["rows"]
    assert judged["reason"].startswith(f"`{missing}-FOL` is missing")


@pytest.mark.slow
def test_folio(real_data):
    report = run("logic", "check", real_data / "logic/folio-validation.jsonl", "--json").json
    assert (report["agreed"], report["labelled"], report["counts"]["malformed"]) == (191, 204, 5)

"""A release from the sample graph: its items, its verifier and its tasks."""

import json
import re
import shutil
import subprocess
from collections import Counter

import pytest

from curate.build import build
from curate.core.tasks import Draw
from curate.errors import CurateError
from curate.families.iknow import family
from curate.families.iknow.tasks import NEITHER, OUTSIDE, SUBSET, PromptOptions
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.network import Network
from curate.logic.mln.solver import solve
from tests.commands import CURATE, run
from tests.model_server import ModelServer
from tests.releases import files_of, forge

pytestmark = pytest.mark.slow


def test_each_variant_has_one_knowledge_base_with_a_row_in_both_configs(release):
    rows = list(release.rows("iknow-qa"))
    assert len({(r["facts_per_relation"], r["weighting"], r["conflict"], r["names"]) for r in rows}) == len(rows) == 36
    assert sorted(row["kb"] for row in rows) == sorted(row["kb"] for row in release.rows("iknow-rectification"))
    assert {row["check"] for row in rows} == {"proved"}


def test_the_splits_share_no_rule_and_the_card_counts_them(release):
    dev, test = (
        {rule["rule"] for row in release.rows("iknow-qa", split) for rule in json.loads(row["kb"])["rules"]}
        for split in ("dev", "test")
    )
    assert dev and not dev & test
    assert f"{len(dev | test)} distinct rules" in (release.folder / "README.md").read_text()


def test_labels_follow_from_the_column_kb(release):
    for row in release.rows("iknow-rectification"):
        kb = KnowledgeBase.model_validate_json(row["kb"])
        gold = tuple(map(tuple, json.loads(row["rectification"])))
        assert (solve(kb).answers, solve(kb).rectifications) == ((row["answer"],), (gold,))
        assert len(gold) in (1, 2)


def test_the_text_names_the_entities_and_weights_and_no_id(release, sample_graph):
    graph = sample_graph.read_text()
    for row in release.rows("iknow-qa"):
        kb = json.loads(row["kb"])
        assert not re.search(r"\b[PQ]\d+\b|://|[{}]", " ".join([*row["rules"], *row["facts"], row["question"]]))
        assert (f'"{row["answer"]}"' in graph) == (row["names"] == "real")
        assert len(row["constraints"]) == len(kb["single_valued"]) > 0
        for (subject, _, object_), sentence in zip(kb["facts"], row["facts"], strict=True):
            assert subject.lower() in sentence.lower() and object_.lower() in sentence.lower()
        for rule, sentence in zip(kb["rules"], row["rules"], strict=True):
            assert sentence.endswith(f"(weight {rule['weight']})")


def in_kb(change):
    def altered(row):
        kb = json.loads(row["kb"])
        change(kb)
        return {"kb": json.dumps(kb)}

    return altered


@pytest.mark.parametrize(
    ("config", "change", "reason"),
    [
        ("iknow-qa", lambda row: {"answer": next(r for r in row["rivals"] if r != row["answer"])}, "wrong answer"),
        ("iknow-qa", lambda row: {"margin": row["margin"] + 1}, "wrong margin"),
        ("iknow-qa", lambda row: {"depth": 7}, "wrong depth"),
        ("iknow-qa", lambda row: {"rule_answers": [[]] * len(row["rules"])}, "wrong rule_answers"),
        ("iknow-qa", lambda row: {"conflict": "consistent"}, "wrong variant"),
        ("iknow-qa", lambda row: {"facts_per_relation": 3}, "wrong variant"),
        ("iknow-qa", lambda row: {"kb": "[" * 100_000}, "unreadable row"),
        ("iknow-qa", in_kb(lambda kb: kb.update(single_valued=[])), "no single answer"),
        ("iknow-rectification", lambda row: {"rectification": "[]"}, "wrong rectification"),
        ("iknow-rectification", in_kb(lambda kb: kb.update(budget=0)), "no single rectification"),
    ],
)
def test_a_changed_row_fails(release, config, change, reason):
    row = next(r for r in release.rows(config) if r["conflict"] == "conflict" and r["facts_per_relation"] == 4)
    assert family.configs[config].verify(row, release).status == "proved"
    assert family.configs[config].verify(row | change(row), release).reason.startswith(reason)


@pytest.mark.parametrize("config", ["iknow-qa", "iknow-rectification"])
def test_labels_are_checked_without_the_english_which_is_written_again_apart(release, config):
    row, config = next(release.rows(config)), family.configs[config]
    written = config.text(row, release, family.renderer)
    assert written == {name: row[name] for name in written}
    assert written.keys() >= {"rules", "constraints", "facts"} and written.keys() & {"question", "new_facts"}
    assert config.verify(row | dict.fromkeys([*written, "phrasing"]), release).status == "proved"
    with pytest.raises(ValueError, match="phrasing does not fit"):
        config.text(row | in_kb(lambda kb: kb["facts"].pop())(row), release, family.renderer)


def test_a_broken_solver_fails_the_build(sample_graph, tmp_path, monkeypatch):
    sound = Network.__init__

    def broken(self, closure, certain, weights, single_valued):
        sound(self, closure, certain, [2 * weight for weight in weights], single_valued)

    monkeypatch.setattr(Network, "__init__", broken)
    with pytest.raises(CurateError, match="wrong margin"):
        build("iknow", graph=[sample_graph], count=2, out=tmp_path / "out", workspace=tmp_path / "work", workers=1)
    assert not (tmp_path / "out").exists()


def test_a_forged_label_fails_the_command_though_the_checksums_are_new(release, tmp_path):
    shutil.copytree(release.folder, tmp_path / "copy")
    forge(tmp_path / "copy", "iknow-qa", lambda rows: rows[3].update(answer="Atlantis"))
    result = run("release", "verify", tmp_path / "copy", code=1)
    assert "wrong answer" in result.out + result.err


def test_the_bytes_do_not_depend_on_the_hash_seed(release, sample_graph, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    command = [*CURATE, "build", "iknow", "--graph", sample_graph, "--count", "36", "--out", tmp_path / "again"]
    subprocess.run([*command, "--workers", "1"], check=True, capture_output=True)
    assert files_of(tmp_path / "again") == files_of(release.folder)


def samples(release, task, split="test", **options):
    return list(family.tasks[task].samples(release, family.tasks[task].options(**options), Draw(split)))


def scores(release, task, script, *flags):
    from curate.evaluation.request import Selection
    from curate.evaluation.runner import evaluate
    from curate.llm.settings import ModelSettings

    with ModelServer(script) as server:
        selection = Selection(tasks=[task], options=dict(flags))
        [done] = evaluate(release, models=["m"], selection=selection, settings=ModelSettings(base_url=server.url)).runs
    return {name: estimate.value for name, estimate in done.estimates.items()}, server.requests


@pytest.mark.parametrize("task", ["iknow-qa", "iknow-rectification"])
def test_a_model_that_writes_the_gold_answer_scores_fully_and_was_not_shown_it(release, task):
    gold = {"\n- ".join(sample.input["facts"]): sample.target["answer"] for sample in samples(release, task)}

    def script(request):
        [answer] = [answer for facts, answer in gold.items() if facts in request.prompt]
        return f"Thinking <answer>no</answer>.\n<answer>\n{answer.upper()}.\n</answer>"

    found, requests = scores(release, task, script, ("prompting", "chain-of-thought"))
    assert set(found.values()) == {1}
    [dev], example = samples(release, task, "dev"), samples(release, task)[0].input["example"]
    assert (example["facts"] == dev.input["facts"]) == (dev.facets["conflict"] == "conflict")
    for request in requests:
        assert example["facts"][0] in request.prompt and "step by step" in request.prompt
        assert "lowest total cost" in request.messages[0]["content"]


def test_dev_gets_the_shipped_example_whose_labels_are_right(release):
    row = family.tasks["iknow-qa"]._example
    solution = solve(KnowledgeBase.model_validate_json(row["kb"]))
    assert solution.answers == (row["answer"],)
    assert json.dumps(solution.rectifications) == f"[{row['rectification']}]"
    assert samples(release, "iknow-rectification", "dev")[0].input["example"]["answer"] == "2: Ostria"
    assert samples(release, "iknow-qa", prompting="zero-shot")[0].input["example"] is None


def test_wrong_answers_are_diagnosed(release):
    sample = next(s for s in samples(release, "iknow-qa") if s.facets["conflict"] == "conflict")
    loser = next(name for name in sample.target["rivals"] if name != sample.target["answer"])
    bystander = next(name for name in sample.target["entities"] if name not in sample.target["rivals"])
    for answer, diagnosis in [(loser, SUBSET), ("Atlantis", OUTSIDE), (bystander, NEITHER), (None, None)]:
        found = family.tasks["iknow-qa"].score(sample, {"answer": answer}, PromptOptions())
        assert found == {"accuracy": 0, "diagnosis": diagnosis}


def test_edits_are_scored_as_a_set(release):
    task = family.tasks["iknow-rectification"]
    sample = next(
        s
        for s in samples(release, task.config)
        if [s.input["new_facts"][n - 1]["value"] in s.target["rivals"][n - 1] for n, _ in s.target["edits"]]
        == [True, True]
    )
    first = sample.target["edits"][0]
    restated = [[number, fact["value"]] for number, fact in enumerate(sample.input["new_facts"], 1)]
    for edits, expected in [
        ([first, first], (2 / 3, 1, 0.5, SUBSET)),
        ([first, [99, "Atlantis"]], (0.5, 0.5, 0.5, OUTSIDE)),
        (restated, (0, 0, 0, SUBSET)),
        (sample.target["edits"], (1, 1, 1, None)),
    ]:
        assert tuple(task.score(sample, {"edits": edits}, PromptOptions()).values()) == expected


def test_the_probe_is_met_by_reading_the_weights(release):
    def script(request):
        weights = [float(weight) for weight in re.findall(r"\(weight ([\d.]+)\)", request.prompt)]
        return f"<answer>{', '.join(f'R{n}' for n, w in enumerate(weights, 1) if w == max(weights))}</answer>"

    assert scores(release, "iknow-rule-selection", script)[0]["f1"] == 1
    assert Counter(s.facets["weighting"] for s in samples(release, "iknow-rule-selection")).keys() == {
        "polarised",
        "random",
    }


def test_the_report_has_the_diagnosis(release, tmp_path):
    with ModelServer("<answer>Atlantis</answer>") as server:
        runs = run(
            "eval",
            release.folder,
            "--task",
            "iknow-qa",
            "--model",
            "m",
            "--model",
            "baseline/solver",
            "--base-url",
            server.url,
            "--json",
        ).json["runs"]
    run("report", *(each["name"] for each in runs), "--out", tmp_path / "report.html")
    assert "Diagnosis of wrong answers" in (tmp_path / "report.html").read_text()
    assert runs[1]["estimates"]["accuracy"]["value"] == 1


def test_mining_warns_that_it_passes_over_an_imported_table(town, tmp_path):
    (tmp_path / "rules.tsv").write_text("rule\nplace_of_birth(x,y) & country(y,z) -> country_of_citizenship(x,z)\n")
    assert "imported" not in run("propose", "iknow.rules", "--graph", town, "-w", tmp_path / "other").err
    run("graph", "add", town)
    run("import", "iknow", tmp_path / "rules.tsv")
    assert "in no table that you imported" in run("propose", "iknow.rules").err

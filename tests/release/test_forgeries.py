"""Forgeries whose checksums were all made anew. Each must fail verification, and with its cause."""

import json
import shutil
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

from curate import api
from curate.core import registry
from curate.core.manifest import fingerprint
from curate.files.canonical import file_sha256
from curate.files.shipped import shipped
from curate.release.assembly import seal
from tests.commands import run

RECIPE = {
    "name": "forged",
    "dev_share": 0,
    "graph": {"sources": [str(shipped("releases", "sources", "sample-graph.ttl"))]},
    "steps": [
        {"propose": "iknow.rules"},
        {"propose": "iknow.wordings"},
        {"propose": "iknow.knowledge-bases", "count": 4, "options": {"facts_per_relation": [2]}},
        {"propose": "membership.file", "options": {"files": ["curate:releases/sources/membership-sets.tsv"]}},
    ],
    "configs": ["iknow-qa", "iknow-rectification", {"name": "membership", "count": 12}, "membership-sets"],
}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("forgeries")
    (folder / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    return api.build(folder / "recipe.yaml", out=folder / "release", workspace=folder / "work").folder


class Forger:
    def __init__(self, folder):
        self.folder = folder
        self.manifest = json.loads((folder / "manifest.json").read_text())

    def rows(self, config):
        return pq.read_table(self.folder / f"data/{config}/test-00000.parquet").to_pylist()

    def write(self, config, rows, split="test"):
        name = f"data/{config}/{split}-00000.parquet"
        schema = pq.read_schema(self.folder / f"data/{config}/test-00000.parquet")
        pq.write_table(pa.Table.from_pylist(rows, schema), self.folder / name)
        self.manifest["configs"][config]["splits"][split] = {"rows": len(rows), "files": [name]}
        self.manifest["files"][name] = ""

    def edit_card(self, old, new):
        card = (self.folder / "README.md").read_text()
        assert old in card
        (self.folder / "README.md").write_text(card.replace(old, new, 1))

    def checksums(self):
        self.manifest["files"] = {name: file_sha256(self.folder / name) for name in self.manifest["files"]}
        self.manifest["fingerprint"] = fingerprint(self.manifest["files"])
        (self.folder / "manifest.json").write_text(json.dumps(self.manifest))

    def new_card(self):
        self.checksums()
        seal(api.Release(self.folder))
        self.manifest = json.loads((self.folder / "manifest.json").read_text())

    def verify(self):
        self.checksums()
        return api.verify_release(self.folder)

    def fails(self, gate, cause):
        result = self.verify()
        assert not result.ok
        assert any(each.gate == gate and cause in each.reason for each in result.failures), result.report
        return result


@pytest.fixture
def forger(original, tmp_path):
    return Forger(shutil.copytree(original, tmp_path / "release"))


def renamed(row):
    return row | dict.fromkeys(("id", "key", "cluster"), "f" * 20)


def test_the_forgers_tools_alone_break_nothing(forger):
    forger.write("iknow-qa", forger.rows("iknow-qa"))
    forger.new_card()
    result = forger.verify()
    assert result.ok, result.report
    assert result.text["iknow-qa"] == {"same": 4}
    assert len(result.notes) == 1
    assert "cannot know who wrote or accepted an item" in run("release", "verify", forger.folder).out


def test_flipped_labels_in_a_config_of_no_family(forger):
    forger.write("membership", [row | {"answer": not row["answer"]} for row in forger.rows("membership")])
    forger.manifest["configs"]["membership"]["family"] = None
    forger.fails("schema", "names no family")


def test_a_card_that_loads_other_files(forger):
    shutil.copytree(forger.folder / "data/iknow-qa", forger.folder / "other")
    forger.edit_card("path: data/iknow-qa/test-", "path: other/test-")
    forger.fails("card", "`data_files` for iknow-qa")


def test_a_second_file_of_settings_for_datasets(forger):
    (forger.folder / ".huggingface.yaml").write_text("configs: []")
    forger.fails("card", "what `load_dataset` returns")


def test_a_card_that_the_manifest_does_not_list(forger):
    del forger.manifest["files"]["README.md"]
    forger.fails("card", "does not list it")


def test_wrong_row_counts_on_the_card(forger):
    forger.edit_card("| `iknow-qa` | 4 |", "| `iknow-qa` | 4,000 |")
    forger.fails("card", "4,000 test rows, and the data has 4")


def test_another_licence_in_the_manifest(forger):
    forger.manifest["license"] = "mit"
    forger.fails("card", "the manifest's is mit")


def test_a_licence_that_the_data_does_not_allow(forger):
    forger.manifest["sources"].append({"file": "folio.jsonl", "license": "cc-by-sa-4.0"})
    forger.fails("licences", "does not fit")


@pytest.mark.parametrize("place", [0, 1, 2])
def test_other_baseline_scores(forger, place):
    row = forger.manifest["tables"]["baselines"][place]["rows"][0]
    row[1:] = [cell.replace("100.0", "99.0", 1) if isinstance(cell, str) else cell for cell in row[1:]]
    forger.fails("card", "differs from the manifest's `baselines`")
    forger.new_card()
    forger.fails("baselines", "gives baseline/solver 99")


def test_baseline_scores_on_the_card_alone(forger):
    forger.manifest["tables"] = {}
    forger.fails("card", "scores that the manifest lacks")


@pytest.mark.parametrize("weight", [1e12, -1.0, float("nan"), None])
def test_a_membership_weight(forger, weight):
    first, *rest = forger.rows("membership")
    forger.write("membership", [first | {"weight": weight}, *rest])
    forger.fails("labels", "wrong weight")


def test_membership_prompts_that_were_left_out(forger):
    forger.write("membership", forger.rows("membership")[1:])
    forger.fails("labels", "those of 12 prompts, and there are 11")


@pytest.mark.parametrize("config", ["iknow-qa", "membership", "membership-sets"])
def test_a_row_repeated_under_a_new_id(forger, config):
    rows = forger.rows(config)
    forger.write(config, [*rows, renamed(rows[0])])
    forger.fails("duplicates", "under a new id")


@pytest.mark.parametrize("config", ["iknow-qa", "membership"])
def test_a_test_row_copied_into_dev(forger, config):
    forger.write(config, [renamed(forger.rows(config)[0])], "dev")
    forger.fails("duplicates", "under a new id")


@pytest.mark.parametrize("rename", [False, True])
def test_an_item_in_test_in_one_config_and_in_dev_in_another(forger, rename):
    first, *rest = forger.rows("iknow-rectification")
    forger.write("iknow-rectification", [renamed(first) if rename else first], "dev")
    forger.write("iknow-rectification", rest)
    result = forger.fails("leakage", "with dev")
    assert any(each.subject.startswith(f"iknow-qa {first['id']}") for each in result.failures)


@pytest.mark.parametrize(
    ("config", "column"), [("iknow-qa", "question"), ("membership", "prompt"), ("membership", "explanation")]
)
def test_other_text_is_no_wrong_label(forger, config, column):
    first, *rest = forger.rows(config)
    forger.write(config, [first | {column: "Is it so?"}, *rest])
    result = forger.fails("text", f"`{column}`")
    assert {each.gate for each in result.failures} == {"text"}
    assert (result.rows[config], result.text[config]["different"]) == ({"proved": len(rest) + 1}, 1)


def test_a_newer_renderer_has_its_labels_checked_and_not_its_text(forger):
    first, *rest = forger.rows("membership")
    forger.write("membership", [first | {"prompt": "In better words?"}, *rest])
    forger.manifest["renderers"]["membership"] = 99
    forger.new_card()
    result = forger.verify()
    assert (result.ok, result.text["membership"]) == (True, {"not_checked": 12})
    assert "text of membership was not checked" in result.notes[0]
    forger.write("membership", [first | {"answer": not first["answer"]}, *rest])
    forger.fails("labels", "wrong answer")


def test_a_release_verifies_after_its_family_gains_a_renderer(forger, monkeypatch):
    family = registry.family("membership")
    config, installed = family.configs["membership"], registry.family
    first = config.text
    newer = replace(family, renderer=family.renderer + 1)
    monkeypatch.setattr(registry, "family", lambda name: newer if name == "membership" else installed(name))

    def text(row, release, renderer):
        return {"prompt": "New?"} if renderer == newer.renderer else first(row, release, renderer)

    monkeypatch.setattr(config, "text", text)
    assert forger.verify().text["membership"] == {"same": 12}
    forger.manifest["renderers"]["membership"] = newer.renderer
    forger.fails("text", f"renderer {newer.renderer}")


def test_a_reworded_warning_fails_nothing(forger):
    rows = forger.rows("membership-sets")
    assert any(row["left_out"] for row in rows)
    forger.write("membership-sets", [row | {"left_out": [it.upper() for it in row["left_out"]]} for row in rows])
    forger.new_card()
    assert forger.verify().ok


@pytest.mark.parametrize("title", ["Contents", "Baselines", "Shortcuts", "Assurance"])
def test_a_section_of_the_authors_in_place_of_ours_is_named_and_excuses_no_other(forger, title):
    forger.manifest["recipe"]["card"]["sections"] = {title: "In our own words."}
    forger.new_card()
    result = forger.verify()
    assert result.ok, result.report
    assert f"section '{title}' is the authors' own" in result.notes[0]
    group = "audit" if title == "Baselines" else "baselines"
    forger.manifest["tables"][group][0]["columns"][0] = "Other"
    forger.fails("card", f"differs from the manifest's `{group}`")


@pytest.mark.parametrize("claim", [{"unreviewed": 3}, {"selection": {"where": "true"}}, {"twin": {"of": "0"}}])
def test_a_card_that_hides_what_kind_of_release_it_is(forger, claim):
    forger.manifest |= claim
    forger.fails("card", f"manifest's `{next(iter(claim))}`")


@pytest.mark.parametrize(
    ("file", "old", "new", "gate"),
    [
        ("lm_eval/iknow-qa.yaml", "curate.evaluation.lm_eval.score", "kind.score", "harness"),
        ("lm_eval/iknow-qa.yaml", "doc_to_text: prompt", "doc_to_text: target", "harness"),
        ("croissant.json", '"includes": "data/iknow-qa/', '"includes": "other/', "card"),
    ],
)
def test_files_for_other_tools_that_give_other_data_or_scores(forger, file, old, new, gate):
    path = forger.folder / file
    path.write_text(path.read_text().replace(old, new))
    assert [(each.gate, each.subject) for each in forger.verify().failures] == [(gate, file)]


def test_a_module_beside_the_harness_tasks(forger):
    (forger.folder / "lm_eval/curate.evaluation.lm_eval.py").write_text("")
    forger.fails("harness", "could run other code")

import json

import pytest

from curate.workspace.releases import OpenedRelease
from tests.commands import run


def splits(folder):
    return {row["key"]: split for split in ("dev", "test") for row in OpenedRelease(folder).rows("sums", split)}


def diff(old, new, code=0):
    return run("release", "diff", old, new, "--json", code=code).json


def test_growth_is_minor_and_a_smaller_step_is_refused(build):
    old = build("old", version="1.0.0")
    assert "1.1.0 or higher" in build("new", "--previous", old, version="1.0.1", count=45, code=2).err
    new = build("new", "--previous", old, version="1.1.0", count=45)
    assert len(diff(old, new)["configs"]["sums"]["added"]) == 5
    assert "| `sums` | 5 | 0 | 0 | 0 | 0 |" in (new / "README.md").read_text()
    assert diff(old, build("sneaked", version="1.0.1", count=45), code=1)["least_version"] == "1.1.0"


def test_items_stay_in_their_splits_when_the_share_changes(build):
    old = build("old", version="1.0.0")
    new = build("new", "--previous", old, version="1.1.0", count=80, dev_share=0.7)
    assert splits(old).items() <= splits(new).items()
    assert diff(old, build("loose", dev_share=0.7))["configs"]["sums"]["moved"]


def test_an_edit_keeps_its_key_and_a_new_label_is_major(build):
    old = build("old", version="1.0.0")
    first, second, third = list(OpenedRelease(old).rows("sums", "dev"))[:3]
    run("items", "edit", first["id"], "--set", "text=Reworded?", "--reason", "clearer")
    assert diff(old, build("reworded"))["rise"] == "minor"
    a, b = second["terms"]
    run("items", "edit", second["id"], "--set", f"a={a + 5000}", "--set", f"total={a + b + 5000}", "--reason", "r")
    run("items", "reject", third["id"], "--reason", "dull")
    result = diff(old, build("relabelled"))
    changes = result["configs"]["sums"]
    assert sorted(changes["changed"]) == sorted([first["key"], second["key"]])
    assert (changes["relabelled"], changes["removed"], changes["moved"]) == ([second["key"]], [third["key"]], [])
    assert result["least_version"] == "2.0.0"


def test_a_new_card_is_a_patch_and_no_change_is_none(build):
    old = build("old", version="1.0.0")
    assert diff(old, old)["rise"] is None
    assert diff(old, build("new", version="1.0.1", title="Better"))["rise"] == "patch"


def test_a_changed_column_is_major(build, monkeypatch):
    import pyarrow as pa

    from tests.toy import Rows

    old = build("old", version="1.0.0")
    monkeypatch.setattr(Rows, "schema", Rows.schema.set(3, pa.field("answer", pa.int32())))
    result = diff(old, build("new"))
    assert (result["rise"], result["configs"]["sums"]["columns_retyped"]) == ("major", ["answer"])


@pytest.mark.slow
def test_folders_of_one_name_load_their_own_rows(build, tmp_path):
    import datasets

    for seed in (1, 2):
        folder = build(f"{seed}/sums", seed=seed)
        loaded = datasets.load_dataset(str(folder), "sums", cache_dir=str(tmp_path / "cache"))
        assert {split: loaded[split].to_list() for split in loaded} == {
            split: list(OpenedRelease(folder).rows("sums", split)) for split in ("test", "dev")
        }


@pytest.mark.slow
def test_mlcroissant_validates_the_metadata_and_reads_the_records(build):
    import mlcroissant

    folder = build(version="1.0.0")
    records = list(mlcroissant.Dataset(folder / "croissant.json").records("sums_test"))
    assert [(r["sums_test/question"].decode(), list(r["sums_test/terms"]), r["sums_test/answer"]) for r in records] == [
        (row["question"], row["terms"], row["answer"]) for row in OpenedRelease(folder).rows("sums", "test")
    ]


@pytest.mark.slow
def test_an_edited_rule_shows_in_the_diff_and_on_the_card(tmp_path):
    run("graph", "add", "sample")
    command = ["build", "iknow", "--count", 30, "--set", "facts_per_relation=2", "--workers", 1]
    run(*command, "--version", "1.0.0", "--out", tmp_path / "v1")
    rules = [json.loads(line) for line in (tmp_path / "v1/parts/iknow.rule.jsonl").open()]
    rule = max(rules, key=lambda rule: rule["used_by"])
    after = rule["text"].replace("If ", "Whenever ")
    run("items", "edit", rule["id"], "--set", f"text={after}", "--reason", "plainer")
    run(*command, "--version", "2.0.0", "--previous", tmp_path / "v1", "--out", tmp_path / "v2")
    printed = run("release", "diff", tmp_path / "v1", tmp_path / "v2").out
    assert f"before: {rule['text']}" in printed
    assert f"after:  {after}" in printed
    assert "2.0.0 or higher, so 2.0.0 will do" in printed
    assert "| Whenever " in (tmp_path / "v2/README.md").read_text().partition("## Changes")[2]

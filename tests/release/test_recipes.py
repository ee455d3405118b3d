"""What the flags and keys of a build do to its items."""

import json

import pytest

from curate.build import build as build_release
from curate.workspace.releases import OpenedRelease
from tests import toy as toy_family
from tests.commands import run
from tests.releases import files_of


def rows(folder, split=None):
    return list(OpenedRelease(folder).rows("sums", split))


def test_train_takes_its_share_from_test_and_carries_no_canary(build):
    plain, folder = build("plain", count=200), build("train", count=200, train_share=0.6)
    assert rows(folder, "dev") == rows(plain, "dev")
    assert 100 < len(rows(folder, "train")) < 140
    assert {row["canary"] for row in rows(folder, "train")} == {None}
    assert all("DO NOT TRAIN" in row["canary"] for row in rows(folder, "test"))
    assert not {row["terms"][0] for row in rows(folder, "train")} & {row["terms"][0] for row in rows(folder, "test")}
    assert "Train rows" in (folder / "README.md").read_text()
    assert "sums_train" in [each["name"] for each in json.loads(files_of(folder)["croissant.json"])["recordSet"]]
    run("release", "verify", folder)
    assert "more than 1" in build(train_share=0.9, code=2).err


def test_set_and_a_dict_give_the_release_that_the_file_would(build, tmp_path):
    written = files_of(build("written", options={"largest": 50, "by_parity": True}))
    assert files_of(build("set", "--set", "largest=50", "--set", "toy.generate.by-parity=true")) == written
    recipe = {"name": "sums", "dev_share": 0.2, "steps": [{"propose": "toy.generate", "count": 40}]}
    assert files_of(build_release(recipe, options={"largest": 50, "by_parity": True}).folder) == written
    assert "Did you mean 'largest'" in build("bad", "--set", "largets=5", code=2).err
    assert "largest" in build("bad", "--set", "largest=many", code=2).err


def test_a_file_that_is_set_is_found_from_the_current_folder(build, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    for name, row in {"a.csv": "1,2,3,One and two?", "2.csv": "2,2,4,Two twos?"}.items():
        (tmp_path / "here" / name).write_text(f"a,b,total,text\n{row}\n")
    assert len(rows(build("out", "--set", "files=a.csv,2.csv", steps=[{"propose": "toy.files"}]))) == 2


def test_a_licence_is_spelled_as_the_hub_does_or_refused_at_once(build, tmp_path):
    assert "Did you mean 'apache-2.0'" in build(license="apache-2", code=2).err
    assert not (tmp_path / "work").exists()
    assert OpenedRelease(build(license="MIT")).manifest.license == "mit"


@pytest.mark.parametrize(
    ("version", "count", "least"), [("1.0.0", 40, "1.0.1"), ("1.0.1", 50, "1.1.0"), ("1.1.0", 30, "2.0.0")]
)
def test_a_version_that_is_too_small_is_refused_before_any_work(build, tmp_path, version, count, least):
    old = build("old", version="1.0.0")
    flags = ["--previous", old, "-w", tmp_path / "unused"]
    assert f"{least} or higher" in build("new", *flags, version=version, count=count, code=2).err
    assert not (tmp_path / "unused").exists()


def test_an_excluded_release_shares_no_cluster(build):
    small = {"largest": 60}
    public = build("public", count=20, options=small)
    loose, apart = (
        build(name, *flags, count=20, options=small, seed=1)
        for name, flags in [("loose", []), ("apart", ["--exclude", public])]
    )
    clusters = [{row["cluster"] for row in rows(folder)} for folder in (public, loose, apart)]
    assert clusters[0] & clusters[1]
    assert not clusters[0] & clusters[2]
    assert len(rows(apart)) == 20


def test_a_config_without_rows_is_left_out(build, monkeypatch):
    class Nothing(toy_family.Rows):
        def rows(self, items, options, seed):
            return iter(())

    monkeypatch.setitem(toy_family.family.configs, "nothing", Nothing())
    assert not [name for name in files_of(build()) if "nothing" in name]
    assert "no item" in build("empty", configs=["nothing"], code=1).err

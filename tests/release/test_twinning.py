"""Private twins, and what two releases share."""

import random
from collections import Counter

import pytest

from curate.workspace.releases import OpenedRelease
from tests import toy as toy_family
from tests.commands import run
from tests.releases import files_of

SECRET = "correct horse battery staple"


def rows(folder, split=None):
    return list(OpenedRelease(folder).rows("sums", split))


@pytest.fixture
def twin(tmp_path):
    def twin(release, *flags, name="twin", secret=SECRET, code=0):
        flags = ["--secret", secret, "--out", tmp_path / name, "--workers", 1, *flags]
        result = run("release", "twin", release, *flags, code=code)
        if code:
            return result
        run("release", "verify", tmp_path / name, "--workers", 1)
        return tmp_path / name

    return twin


@pytest.fixture
def rewording(monkeypatch):
    def twins(self, contents, seed):
        word = random.Random(seed).getrandbits(30)
        return [each.model_copy(update={"text": f"Task {word}: add {each.b} to {each.a}."}) for each in contents]

    monkeypatch.setattr(toy_family.Sums, "twins", twins)


def overlap(first, second, code=0):
    found = run("release", "overlap", first, second, "--json", code=code).json["configs"]["sums"]
    return {tie: len(ids) for tie, ids in found.items() if tie != "rows" and ids}


def test_a_twin_pairs_with_its_release_and_follows_from_the_secret(build, twin, rewording):
    public = build(version="1.0.0")
    private = twin(public)
    for split in ("test", "dev"):
        pairs = [
            {row["key"]: (row["answer"], row["cluster"]) for row in rows(each, split)} for each in (public, private)
        ]
        assert pairs[0] == pairs[1]
    for column in ("id", "question", "canary"):
        assert not {row[column] for row in rows(public)} & {row[column] for row in rows(private)}
    assert files_of(twin(public, name="again")) == files_of(private)
    other = twin(public, name="other", secret=SECRET.upper())
    assert not {row["canary"] for row in rows(other)} & {row["canary"] for row in rows(private)}
    assert overlap(public, private) == {"twinned": 40}
    assert "twin already" in twin(private, name="third", code=2).err


def test_a_twin_that_is_a_public_item_is_refused(build, twin, monkeypatch, tmp_path):
    monkeypatch.setattr(toy_family.Sums, "twins", lambda self, contents, seed: contents)
    assert "its twin is a public item" in twin(build(), code=1).err
    assert not (tmp_path / "twin").exists()


def test_a_family_without_twins_gets_other_items_of_the_same_strata_and_stores_nothing(build, twin, tmp_path):
    public = build(options={"by_parity": True, "largest": 80})
    stored = run("items", "list", "--status", "all", "--json").json
    private = twin(public)
    assert Counter(row["parity"] for row in rows(private)) == {"even": 30, "odd": 10}
    assert overlap(public, private) == {}
    assert run("items", "list", "--status", "all", "--json").json == stored
    manifest = OpenedRelease(private).manifest
    assert (manifest.recipe["seed"], manifest.twin["paired"]) == (0, [])
    assert not any(SECRET.encode() in content for content in files_of(tmp_path).values())
    assert files_of(twin(public, "-w", tmp_path / "elsewhere", name="again")) == files_of(private)


def test_imported_items_have_no_twin_and_it_says_so(build, twin, tmp_path):
    (tmp_path / "sums.csv").write_text("a,b,total,text\n1,2,3,One and two?\n")
    public = build(steps=[{"propose": "toy.files", "options": {"files": ["sums.csv"]}}])
    assert "build --exclude" in twin(public, code=1).err


def test_overlap_names_the_closest_tie(build):
    old = build("old", count=10)
    first = rows(old)[0]
    run("items", "edit", first["id"], "--set", "text=Add them.", "--reason", "shorter")
    assert overlap(old, build("new", count=12), code=1) == {"same": 9, "edited": 1}
    small = [build(f"small-{seed}", count=8, seed=seed, options={"largest": 8}) for seed in (1, 2)]
    known = {row["terms"][0] for row in rows(small[0])}
    found = overlap(*small, code=1)
    assert found.get("same", 0) + found["related"] == sum(row["terms"][0] in known for row in rows(small[1]))


@pytest.mark.slow
def test_the_twin_of_some_of_an_items_rows_is_not_passed_off_as_their_match(build, tmp_path):
    (tmp_path / "sets.csv").write_text("elements,type\n" + '"red, green, blue, pink",related\n')
    configs = [{"name": "membership", "count": 12}, "membership-sets"]
    whole = build(steps=[{"propose": "membership.file", "options": {"files": ["sets.csv"]}}], configs=configs)
    run("release", "select", whole, "--count", 3, "--out", tmp_path / "part", "--workers", 1)
    result = run("release", "twin", tmp_path / "part", "--secret", SECRET, "--out", tmp_path / "twin", "--workers", 1)
    assert "12 rows of membership, and the selection only 3" in result.err

"""A rebuild keeps what is still valid."""

import json
import random
import shutil

import pytest

from curate.core.family import Job
from curate.core.items import Check, Item
from curate.propose import jobs
from curate.workspace.released_items import read_items
from curate.workspace.releases import OpenedRelease
from tests import toy as toy_family
from tests.commands import run
from tests.model_server import ModelServer
from tests.releases import files_of

STEPS = [{"propose": "toy.generate", "count": 12}, {"propose": "toy.mix", "count": 30}]


class Mixer(toy_family.Doubler):
    """Draws two of the earlier sums, so that one fewer of those changes what every job gives."""

    def plan(self, options, context):
        parts = context.items("toy.sum")
        while True:
            yield Job(parts)

    async def make(self, job, options, context):
        first, second = random.Random(f"{job.seed} {[part.id for part in job.data]}").sample(job.data, 2)
        return [toy_family.item(first.content.total, second.content.total, uses=(first.id, second.id))]


@pytest.fixture(autouse=True)
def _mixer(monkeypatch):
    monkeypatch.setitem(toy_family.family.proposers, "mix", Mixer())


def ids(folder):
    return {row["id"] for row in OpenedRelease(folder).rows("sums")}


def users_of_a_part(folder):
    shown = {id: run("items", "show", id, "--json").json["uses"] for id in ids(folder)}
    part = min(part for uses in shown.values() for part in uses)
    return part, {id for id, uses in shown.items() if part in uses}


def test_rejecting_a_part_replaces_exactly_the_items_that_used_it(build):
    old = build("old", steps=STEPS)
    part, users = users_of_a_part(old)
    run("items", "reject", part, "--reason", "dull")
    new = build("new", steps=STEPS)
    assert ids(old) - ids(new) == {part, *users}
    assert len(ids(new)) == 42
    assert set(OpenedRelease(new).manifest.kept) == ids(old) & ids(new)
    assert files_of(build("again", steps=STEPS)) == files_of(new)
    assert len(ids(old) & ids(build("fresh", "--fresh", steps=STEPS))) < 20


def test_another_workspace_makes_the_release_again_and_goes_on_from_it(build, tmp_path, monkeypatch):
    part, _ = users_of_a_part(build("first", steps=STEPS))
    run("items", "reject", part, "--reason", "dull")
    edited = max(
        ids(build("second", steps=STEPS)), key=lambda id: bool(run("items", "show", id, "--json").json["uses"])
    )
    run("items", "edit", edited, "--set", "text=Add them.", "--reason", "a private remark")
    old = build("old", steps=STEPS)
    assert "private remark" not in str(list(read_items(OpenedRelease(old))))

    monkeypatch.setenv("CURATE_WORKSPACE", str(tmp_path / "other"))
    again = build("again", "--previous", old, steps=STEPS)
    assert OpenedRelease(again).fingerprint == OpenedRelease(old).fingerprint
    assert files_of(build("twice", "--previous", old, steps=STEPS)) == files_of(again)
    part, users = users_of_a_part(old)
    run("items", "reject", part, "--reason", "dull")
    assert ids(old) - ids(build("new", "--previous", old, steps=STEPS)) == {part, *users}


def test_a_higher_count_only_adds_and_a_trial_with_a_lower_one_loses_nothing(build):
    options = {"by_parity": True}
    run("items", "reject", min(ids(build("first", options=options))), "--reason", "dull")
    old = build("old", options=options)
    assert ids(build("small", count=4, options=options)) < ids(old)
    build("old", options=options)  # still the same release, so it needs no --replace
    grown = build("grown", count=52, options=options)
    assert ids(old) < ids(grown)
    assert sum(row["parity"] == "odd" for row in OpenedRelease(grown).rows("sums")) == 13
    assert not ids(old) & ids(build("reseeded", seed=1, options=options))


def test_a_plan_that_depends_on_the_count_only_adds_too(build, monkeypatch):
    def plan(self, options, context):
        numbers = random.Random(context.count).sample(range(60), 60)
        return (Job(Item("toy.sum", toy_family.item(number, 1).content)) for number in numbers)

    monkeypatch.setattr(toy_family.Generator, "plan", plan)
    monkeypatch.delattr(toy_family.Generator, "make")
    assert ids(build("old", count=40)) < ids(build("new", count=60))


def test_only_the_gaps_are_paid_for_even_without_the_cache(build, tmp_path):
    with ModelServer(lambda request: f"Kindly: {request.prompt}") as server:
        flags = ["--model", "m", "--base-url", server.url, "--allow-unreviewed"]
        old = build("old", *flags, steps=[{"propose": "toy.agent", "count": 5}])
        flags += ["--previous", old, "-w", tmp_path / "other"]
        new = build("new", *flags, steps=[{"propose": "toy.agent", "count": 7}])
        assert len(server.requests) == 7
    assert ids(old) < ids(new)
    assert OpenedRelease(new).manifest.unreviewed == 7


def test_a_kept_item_is_checked_again_by_new_code(build, monkeypatch):
    old = build("old")
    odd = {row["id"] for row in OpenedRelease(old).rows("sums") if row["answer"] % 7 == 0}
    monkeypatch.setattr(jobs, "code_stamp", lambda proposer: "newer")
    monkeypatch.setattr(
        toy_family.Sums, "check", lambda _, sum: Check.proved() if sum.total % 7 else Check.failed("no")
    )
    assert ids(old) - ids(build("new")) == odd != set()


def test_a_release_without_a_list_of_items_is_kept_from_the_workspace(build, tmp_path):
    old = build("old", steps=STEPS)
    manifest = json.loads((old / "manifest.json").read_text())
    del manifest["files"]["items.parquet"]
    (old / "manifest.json").write_text(json.dumps(manifest))
    shutil.rmtree(tmp_path / "work" / "builds")
    part, users = users_of_a_part(old)
    run("items", "reject", part, "--reason", "dull")
    assert ids(old) - ids(build("new", "--previous", old, steps=STEPS)) == {part, *users}


def test_fresh_holds_for_every_step_of_one_proposer(build):
    steps = [{"propose": "toy.generate", "count": 5, "options": {"largest": largest}} for largest in (500, 900)]
    build("old", steps=steps)
    assert OpenedRelease(build("new", "--fresh", steps=steps)).manifest.kept == []

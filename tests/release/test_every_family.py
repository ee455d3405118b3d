"""Revising one small release of all the families."""

import json
import re
import shutil

import pytest

from curate import api
from curate.files.shipped import shipped
from curate.workspace.released_items import configs_of
from curate.workspace.store import Workspace
from tests.commands import run
from tests.releases import forge

pytestmark = pytest.mark.slow

COUNTS = {"iknow.knowledge-bases": 8, "ascb.graph": 6, "logicbench.generator": 6}
LABELLED = {"iknow-qa": "iknow.knowledge-bases", "ascb": "ascb.graph", "logicbench-cross": "logicbench.generator"}


def recipe(more=0):
    options = {"iknow.knowledge-bases": {"facts_per_relation": [2]}}
    counted = [
        {"propose": name, "count": count + more, "options": options.get(name, {})} for name, count in COUNTS.items()
    ]
    sets = {"files": ["curate:releases/sources/membership-sets.tsv"]}
    return {
        "name": "all",
        "dev_share": 0,
        "graph": {"sources": [shipped("releases", "sources", "sample-graph.ttl")]},
        "steps": [
            {"propose": "iknow.rules"},
            {"propose": "iknow.wordings"},
            *counted,
            {"propose": "membership.file", "options": sets},
        ],
        "configs": [*LABELLED, "iknow-rectification", {"name": "membership", "count": 60}, "membership-sets"],
    }


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("families")
    api.build(recipe(), out=folder / "public", workspace=folder / "work")
    return folder


def ids(folder, config):
    return {row["id"] for row in api.open_release(folder).rows(config, columns=["id"])}


def prompts(folder, task, out):
    api.export_prompts(folder, out, api.Selection(tasks=[task]))
    return {json.dumps(json.loads(line)["messages"]) for line in out.read_text().splitlines()}


def test_a_rebuild_replaces_what_was_rejected_and_adds_what_is_asked_for(home, tmp_path):
    work, old = shutil.copytree(home / "work", tmp_path / "work"), home / "public"
    rule = json.loads((old / "parts" / "iknow.rule.jsonl").read_text().splitlines()[0])
    assert rule["measures"]["support"] >= 10
    with Workspace(work) as workspace:
        gone = {"iknow-qa": {id for id in ids(old, "iknow-qa") if rule["id"] in workspace.uses(id)}}
    assert len(gone["iknow-qa"]) == rule["used_by"]
    gone |= {config: {min(ids(old, config))} for config in ("ascb", "logicbench-cross")}
    for id in (rule["id"], *gone["ascb"], *gone["logicbench-cross"]):
        api.reject_item(id, "unsound")

    new = api.build(recipe(more=2), out=tmp_path / "new").folder
    for config, proposer in LABELLED.items():
        assert ids(old, config) - ids(new, config) == gone[config]
        before, after = (prompts(folder, config, tmp_path / "prompts.jsonl") for folder in (old, new))
        assert len(after - before) / len(after) == pytest.approx(
            (len(gone[config]) + 2) / (COUNTS[proposer] + 2), abs=0.15
        )
    again = api.build(recipe(more=2), previous=new, workspace=tmp_path / "elsewhere")
    assert again.fingerprint == api.open_release(new).fingerprint


def test_the_twin_verifies_and_shares_no_prompt(home, tmp_path):
    public, private = home / "public", tmp_path / "twin"
    api.twin_release(public, "correct horse battery staple", private)
    assert api.verify_release(private).ok
    twin = api.open_release(private)
    assert set(twin.manifest.configs) - set(twin.manifest.twin["paired"]) == {"ascb"}
    assert {name: twin.splits(name) for name in LABELLED} == {
        name: {"test": COUNTS[step]} for name, step in LABELLED.items()
    }
    for task in twin.tasks():
        assert not prompts(public, task, tmp_path / "a.jsonl") & prompts(private, task, tmp_path / "b.jsonl"), task
    for name in ("iknow-qa", "logicbench-cross"):
        columns = ["key", *configs_of(twin)[name].difficulty]
        hardness = [sorted(map(str, each.rows(name, columns=columns))) for each in (api.open_release(public), twin)]
        assert hardness[0] == hardness[1]
    assert api.release_overlap(public, private).apart


def test_a_selection_keeps_what_its_rows_need(home, tmp_path):
    built = api.select_release(home / "public", tmp_path / "few", count=3)
    assert {name for name, sizes in built.rows.items() if sizes != {"test": 3}} == {"membership-sets"}
    assert ids(built.folder, "iknow-qa") == ids(built.folder, "iknow-rectification")
    assert api.verify_release(built.folder).ok
    assert list(api.select_release(home / "public", tmp_path / "hard", where="level = 1").rows) == ["logicbench-cross"]


@pytest.mark.parametrize("config", [*LABELLED, "iknow-rectification", "membership"])
def test_an_explanation_is_shown_and_a_changed_one_fails(home, tmp_path, config):
    folder = shutil.copytree(home / "public", tmp_path / "public")
    row = next(api.open_release(folder).rows(config))
    assert row["explanation"] in run("explain", folder, row["id"]).out
    changed = re.sub(r"\d+|$", lambda number: str(int(number[0] or 0) + 1), row["explanation"], count=1)
    forge(folder, config, lambda rows: rows[0].update(explanation=changed))
    assert "`explanation`" in run("explain", folder, row["id"], code=1).out
    assert any(row["id"] in failure.subject for failure in api.verify_release(folder).failures)

"""What earlier versions stored still opens, and what was written against them still runs.

Never make the fixtures again: add new ones. Their reviews are by test accounts, and their model is a script.
"""

import importlib
import inspect
import json
import tarfile
from functools import cached_property

import pytest

from curate import api
from curate.vault import Vault
from tests.commands import run
from tests.generated import ROOT, all_commands

FIXTURES = ROOT / "tests" / "fixtures"
PLUG_IN = {
    "core.context": "Context",
    "core.family": "Config ConfigRow Family Importer ImportOptions ImportTerms Job Kind Proposer share_out",
    "core.forms": "Answer Form Judgement revised",
    "core.items": "Check Item Provenance Rejected",
    "core.release": "Release column",
    "core.scores": "Cell Difference Estimate Paired ScoredRun Scores",
    "core.tasks": "Audit Candidate Chart Draw Learner Measure Sample Table Task",
    "llm.chat": "Reply system user",
}


@pytest.fixture
def stored(tmp_path, monkeypatch):
    with tarfile.open(FIXTURES / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.setenv("CURATE_WORKSPACE", str(tmp_path / "workspace"))
    return tmp_path


def test_a_release_of_format_1_verifies_and_runs(stored):
    assert len(run("release", "verify", stored / "release", "--workers", 1, "--json").json["rows"]) == 6
    result = api.evaluate(stored / "release", ["baseline/solver"], api.Selection(tasks=["iknow-rectification"]))
    assert result.runs[0].estimates["f1"].value == 1


@pytest.mark.slow
def test_the_released_demo_verifies_and_its_baselines_score_as_its_card_says(tmp_path):
    with tarfile.open(FIXTURES / "format-1-demo.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    result = api.verify_release(tmp_path / "demo")
    assert (result.ok, result.fingerprint[:12]) == (True, "38ff586e80d6"), result.report
    assert (result.text["iknow-qa"], result.text["membership"]) == ({"same": 48}, {"same": 500})
    assert not [note for note in result.notes if "not checked" in note]


def test_a_workspace_of_format_1_opens_whole(stored):
    expected = json.loads((stored / "expected.json").read_text())
    assert api.item_stats()["items"] == expected["items"]
    assert len(api.list_items(api.ItemFilter(status="all"))) == sum(row["count"] for row in expected["items"])
    assert run("review", "status", "--json").json["verdicts"] == expected["verdicts"]
    assert api.current_graph().counts.facts > 1500
    scores = {each.name.partition("-")[0]: each.estimates for each in api.rescore(["iknow", "logicbench"]).runs}
    assert (scores["iknow"]["accuracy"].value, scores["logicbench"]["cqc"].value) == (1, 0)
    assert len(Vault(stored / "beliefs.vault").beliefs) == 2


def test_a_manifest_whose_keys_have_another_order_is_the_same_release(toy, tmp_path):
    (tmp_path / "sums.yaml").write_text("{name: sums, version: 1.0.0, steps: [{propose: toy.generate, count: 5}]}")
    manifest = api.build(tmp_path / "sums.yaml", graph=None).folder / "manifest.json"
    manifest.write_text(reordered := json.dumps(json.loads(manifest.read_text()), sort_keys=True))
    api.build(tmp_path / "sums.yaml")
    assert manifest.read_text() == reordered


def interface():
    """Each public callable's arguments, in order, and each command's flags."""
    found = {
        name: list(inspect.signature(getattr(api, name)).parameters) for name in api.__all__ if "Error" not in name
    }
    for name, command in all_commands().items():
        found[f"curate {name}"] = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
    return found


def by_position(function):
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]


@pytest.mark.parametrize("fixture", ["interface.json", "interface-2.json"])
def test_released_functions_and_flags_are_still_there(fixture):
    now = interface()
    for name, released in json.loads((FIXTURES / fixture).read_text()).items():
        assert [each for each in now[name] if each in released] == released, name
        if name in api.__all__:  # a new argument must not take the position of a released one
            is_released = [each in released for each in by_position(getattr(api, name))]
            assert is_released == sorted(is_released, reverse=True), name


def plug_in_interface():
    """What a family's author subclasses, builds or is handed: each class's fields, and its methods' arguments."""
    found = {}
    for module, names in PLUG_IN.items():
        for name in names.split():
            part = getattr(importlib.import_module(f"curate.{module}"), name)
            if not inspect.isclass(part):
                found[f"{module}.{name}"] = list(inspect.signature(part).parameters)
                continue
            members = {member: value for member, value in vars(part).items() if not member.startswith("_")}
            declared = getattr(part, "model_fields", None) or getattr(part, "__annotations__", {})
            found[f"{module}.{name}"] = list(dict.fromkeys([*declared, *sorted(members)]))
            found[f"{module}.{name}, abstract"] = sorted(getattr(part, "__abstractmethods__", ()))
            for member in members:
                if inspect.isroutine(method := getattr(part, member)) and not isinstance(method, cached_property):
                    found[f"{module}.{name}.{member}"] = list(inspect.signature(method).parameters)
    return found


def test_the_plug_in_interface_is_still_there_and_asks_no_more_of_a_family():
    now = plug_in_interface()
    for name, released in json.loads((FIXTURES / "plug-in.json").read_text()).items():
        if name.endswith("abstract"):
            assert set(now[name]) <= set(released), name
        else:
            assert [each for each in now[name] if each in released] == released, name

import shutil
from collections import Counter

import pytest

from curate.build import build
from curate.errors import CurateError
from curate.evaluation.runs import export_run, list_runs
from curate.families.logicbench import conflicts, small_models
from curate.families.logicbench.agents import Adversarial, AdversarialOptions
from curate.workspace.releases import open_release
from tests.commands import run
from tests.model_server import ModelServer
from tests.releases import forge

pytestmark = pytest.mark.slow
CROSS = "logicbench-cross"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    base = tmp_path_factory.mktemp("logicbench")
    build("logicbench", count=15, out=base / "out", workspace=base / "work", workers=1)
    return base / "out"


def test_the_card_has_the_baselines_by_level_and_says_that_it_is_no_advice(folder):
    rows = list(open_release(folder).rows(CROSS))
    assert set(Counter((row["domain"], row["level"], row["check"]) for row in rows).values()) == {1}
    card = (folder / "README.md").read_text("utf-8")
    by_level = card.partition(" by level")[2]
    assert "| baseline/always-yes | 0.0 " in by_level
    assert "| baseline/always-no | 0.0 " in by_level
    assert "| baseline/random | " in by_level
    assert "| baseline/solver | 100.0 " in by_level
    assert "no medical or legal advice" in card


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda row: row["answers"].insert(0, not row["answers"].pop(0)), "wrong answer"),
        (lambda row: row["conflicts"].pop(), "wrong conflicts"),
        (lambda row: row["answers"].pop(), "malformed row"),
        (lambda row: row.update(context=[]), "unsettled query"),
    ],
)
def test_a_forged_release_fails_verification(folder, tmp_path, change, cause):
    forged = shutil.copytree(folder, tmp_path / "forged")
    forge(forged, CROSS, lambda rows: change(rows[0]))
    assert cause in run("release", "verify", forged, code=1).out


def test_a_broken_sat_encoder_fails_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(small_models._Circuit, "_all", lambda circuit, inputs: circuit._fresh())
    monkeypatch.setattr(conflicts, "minimal_conflicts", conflicts.minimal_conflicts.__wrapped__)
    with pytest.raises(CurateError, match="wrong conflicts"):
        build("logicbench", count=3, out=tmp_path / "out", workspace=tmp_path / "work", workers=1)


def test_a_model_that_always_agrees_contradicts_itself_and_seeds_the_adversary(folder, tmp_path):
    with ModelServer("Yes.") as server:
        run("eval", folder, "--task", CROSS, "--model", "m", "--base-url", server.url)
    assert not any(sign in request.prompt for request in server.requests for sign in "∀∃¬")
    [finished] = list_runs()
    export_run(finished.name, tmp_path / "run.jsonl")
    assert len(Adversarial().seeds(AdversarialOptions(failures=tmp_path / "run.jsonl"), None)) == 15

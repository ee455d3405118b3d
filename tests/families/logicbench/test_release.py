import shutil
from collections import Counter

import pytest

from curate.build import build
from curate.errors import CurateError
from curate.evaluation.runs import export_run, list_runs
from curate.families.logicbench import conflicts, proofs, small_models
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
        (lambda row: row.update(steps=[steps + 1 for steps in row["steps"]]), "wrong steps"),
        (lambda row: row.update(case_depth=3), "wrong case_depth"),
        (lambda row: row["proofs"].reverse(), "wrong proof"),
        (lambda row: row.update(explanation=row["explanation"].replace("line 1", "line 2", 1)), "explanation"),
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


def test_a_broken_search_for_the_shortest_proof_fails_the_build(tmp_path, monkeypatch):
    def all_the_rules(solver, rules, given):
        return list(rules)

    monkeypatch.setattr(proofs, "_fewest", all_the_rules)
    with pytest.raises(CurateError, match=r"wrong (proof|steps)"):
        build("logicbench", count=3, out=tmp_path / "out", workspace=tmp_path / "work", workers=1)


@pytest.mark.parametrize("proposer", ["generator", "ladder"])
def test_train_shares_no_theme_with_test(tmp_path, proposer):
    step = {"propose": f"logicbench.{proposer}", "count": 10, "options": {"domains": ["legal"]}}
    step["options"] |= {"rungs": [1]} if proposer == "ladder" else {}
    recipe = {"name": "split", "dev_share": 0.1, "train_share": 0.6, "steps": [step], "configs": [CROSS]}
    release = open_release(build(recipe, out=tmp_path / "out", workers=1).folder)
    assert release.splits(CROSS) == {"test": 3, "dev": 1, "train": 6}
    train, test = (list(release.rows(CROSS, split)) for split in ("train", "test"))
    assert {row["setting"] for row in train}.isdisjoint(row["setting"] for row in test)
    keys = release.config(CROSS).train_keys
    assert not set(keys(train[0])).isdisjoint(keys(test[0] | {"setting": train[0]["setting"]}))


def test_a_model_that_always_agrees_contradicts_itself_and_seeds_the_adversary(folder, tmp_path):
    with ModelServer("Yes.") as server:
        run("eval", folder, "--task", CROSS, "--model", "m", "--base-url", server.url)
    assert not any("The answer is" in request.prompt for request in server.requests)
    assert not any(sign in request.prompt for request in server.requests for sign in "∀∃¬")
    [finished] = list_runs()
    export_run(finished.name, tmp_path / "run.jsonl")
    assert len(Adversarial().seeds(AdversarialOptions(failures=tmp_path / "run.jsonl"), None)) == 15

"""Builds that are killed, run out of disk, or share a workspace, all end with the bytes of an undisturbed one."""

import errno
import os
import resource
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

from curate import workers
from curate.analysis.scores import StoredScores
from tests.commands import CURATE, run
from tests.releases import files_of

pytestmark = pytest.mark.slow

# Runs curate, and sends itself a signal at the given call of the given function.
SABOTEUR = """
import os, pkgutil, signal, sys
from curate.cli import run

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits one that ignores it
owner, name, call, how, *args = sys.argv[1:]
owner, calls = pkgutil.resolve_name(owner), iter(range(1, 10**9))
original = getattr(owner, name)

def deadly(*args, **keywords):
    if next(calls) == int(call):
        os.kill(os.getpid(), int(how))
    return original(*args, **keywords)

setattr(owner, name, deadly)
sys.exit(run(args))
"""


@pytest.fixture
def recipe(toy, tmp_path):
    path = tmp_path / "recipe.yaml"
    path.write_text("{name: sums, steps: [{propose: toy.generate, count: 300, options: {wrong: 0.2}}]}")
    return path


@pytest.fixture
def expected(recipe, tmp_path):
    run("build", recipe, "--out", tmp_path / "calm", "-w", tmp_path / "calm-work")
    return files_of(tmp_path / "calm")


def test_a_build_killed_at_every_stage_resumes(recipe, expected, tmp_path):
    out = tmp_path / "releases" / "out"
    for owner, name, call, how in [
        ("curate.workspace.database", "_format", 2, signal.SIGKILL),
        ("curate.propose.jobs", "remember", 100, signal.SIGKILL),
        ("curate.propose.jobs", "remember", 50, signal.SIGINT),
        ("pyarrow.parquet:ParquetWriter", "close", 1, signal.SIGKILL),
        ("curate.release.assembly", "write_card", 1, signal.SIGKILL),
    ]:
        command = [sys.executable, "-c", SABOTEUR, owner, name, call, int(how), "build", recipe, "--out", out]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        assert done.returncode == (130 if how == signal.SIGINT else -how), done.stderr
        assert "Traceback" not in done.stderr
        assert not out.exists()
    run("build", recipe, "--out", out)
    assert files_of(out) == expected
    assert list(out.parent.iterdir()) == [out]


def test_two_builds_at_once_with_other_hash_seeds(recipe, expected, tmp_path):
    command = [*CURATE, "build", str(recipe), "--out", str(tmp_path / "out")]
    builds = [subprocess.Popen(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"]
    assert [build.wait() for build in builds] == [0, 0]
    assert files_of(tmp_path / "out") == expected


@pytest.mark.parametrize("limit", [20_000, 400_000])
def test_a_workspace_that_cannot_grow(recipe, expected, tmp_path, limit):
    done = subprocess.run(
        [*CURATE, "build", str(recipe), "--out", str(tmp_path / "out")],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert "disk" in done.stderr
    run("build", recipe, "--out", tmp_path / "out")
    assert files_of(tmp_path / "out") == expected


def test_a_disk_that_fills_while_the_release_is_written(recipe, expected, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("curate.release.staging.sync", full)
        assert "disk is full" in run("build", recipe, "--out", tmp_path / "releases" / "out", code=1).err
    assert not list((tmp_path / "releases").iterdir())
    run("build", recipe, "--out", tmp_path / "releases" / "out")
    assert files_of(tmp_path / "releases" / "out") == expected


def test_a_worker_that_is_killed(recipe, expected, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "_SECONDS_BEFORE_POOL", 0)
        patch.setattr(workers, "_SECONDS_WORTH_SENDING", 0)
        patch.setattr(workers, "_serve_parent", partial(signal.raise_signal, signal.SIGKILL))
        assert "A worker was killed" in run("build", recipe, "--out", tmp_path / "out", "--workers", 2, code=1).err
    run("build", recipe, "--out", tmp_path / "out")
    assert files_of(tmp_path / "out") == expected


def test_a_database_that_is_damaged_past_its_header(expected, tmp_path):
    file = tmp_path / "calm-work" / "workspace.sqlite"
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\xff"))
    assert "damaged" in run("items", "list", "-w", file.parent, code=2).err


def test_a_run_killed_while_its_scores_are_written_leaves_no_litter(expected, tmp_path):
    command = ["eval", tmp_path / "calm", "-w", tmp_path / "work"]
    sabotage = [sys.executable, "-c", SABOTEUR, "os", "fsync", 2, int(signal.SIGKILL)]
    assert subprocess.run(list(map(str, [*sabotage, *command]))).returncode == -signal.SIGKILL
    assert list((tmp_path / "work").rglob(".*"))
    run(*command)
    assert not list((tmp_path / "work").rglob(".*"))


def test_ctrl_c_in_the_middle_of_a_query(expected, tmp_path, monkeypatch):
    def endless(scores, _):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        scores.db.execute("SELECT sum(hash(range)) FROM range(1_000_000_000_000)")

    monkeypatch.setattr(StoredScores, "sql", endless)
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        run("eval", tmp_path / "calm", code=130)
    finally:
        signal.signal(signal.SIGINT, inherited)

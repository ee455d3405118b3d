import pytest

from curate.build import build
from curate.core import registry
from tests.commands import run
from tests.evaluation.quiz import student
from tests.model_server import ModelServer

RECIPE = """
name: quiz
title: Sums
description: Sums to work out.
dev_share: 0
steps: [{propose: toy.generate, count: 60, options: {largest: 12}}]
configs: [sums]
"""


@pytest.fixture
def release(toy, tmp_path, tmp_path_factory):
    """Sixty sums, with the tasks of `quiz.py`."""
    points = tmp_path / "site" / "toy-0.dist-info" / "entry_points.txt"
    points.write_text("[curate.families]\ntoy = tests.evaluation.quiz:family\n")
    registry.forget()
    folder = tmp_path_factory.getbasetemp() / "quiz"
    if not folder.exists():
        (tmp_path / "quiz.yaml").write_text(RECIPE)
        build(tmp_path / "quiz.yaml", out=folder, workspace=tmp_path / "building")
    return folder


@pytest.fixture
def server():
    with ModelServer(student) as running:
        yield running


@pytest.fixture
def evaluate(release, server):
    """Run `curate eval` against the server, and give its runs as JSON."""

    def command(*args, task="sums", model="good", code=0):
        flags = ["--task", task, "--model", model, "--retries", 0, "--json"]
        flags += [] if "--base-url" in args else ["--base-url", server.url]
        return run("eval", release, *flags, *args, code=code).json.get("runs")

    return command

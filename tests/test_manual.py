"""The demo, and then the manual's commands. A `sh` block needs no outside service and is run; a `bash` one is not."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from curate.workspace.releases import OpenedRelease
from tests.commands import run
from tests.generated import FAMILIES, all_commands
from tests.manual import PAGES, ROOT, blocks

WITH_PYTHON = ("api.md", "training.md", "vault.md")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    return folder, run("demo", "--out", folder / "curate-demo", "-w", folder / "curate-work").out


@pytest.mark.slow
def test_the_demo_shows_an_item_the_scores_and_what_to_do_next(demo):
    folder, printed = demo
    assert OpenedRelease(folder / "curate-demo").families == list(FAMILIES)
    for expected in ("question: ", "solver 100.0", str(folder / "curate-demo"), "model-written", "curate eval "):
        assert expected in printed


@pytest.mark.slow
def test_croissant_reads_every_familys_records(demo):
    import mlcroissant

    release = OpenedRelease(demo[0] / "curate-demo")
    dataset = mlcroissant.Dataset(release.folder / "croissant.json")
    for config in release.manifest.configs:
        record = next(iter(dataset.records(f"{config}_test")))
        assert record[f"{config}_test/id"].decode() == next(release.rows(config, "test"))["id"]


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh") or p.name in WITH_PYTHON], ids=lambda p: p.name)
def test_commands_run(page, demo, tmp_path, monkeypatch):
    shutil.copytree(demo[0], tmp_path / "here")
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.delenv("CURATE_WORKSPACE")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    programs = [["bash", "-euo", "pipefail", "-c", block] for block in blocks(page, "sh")]
    programs += [[sys.executable, "-c", block] for block in blocks(page, "python") if page.name in WITH_PYTHON]
    for program in programs:
        done = subprocess.run(program, capture_output=True, text=True)
        assert done.returncode == 0, f"{program[-1]}\n{done.stderr}"


def test_the_commands_that_are_not_run_name_real_commands_and_flags():
    commands = all_commands()
    for page in PAGES:
        for line in re.findall(r"^curate (.*)", "\n".join(blocks(page, "bash")).replace("\\\n", " "), re.MULTILINE):
            words = shlex.split(line, comments=True)
            name = " ".join(words[:2]) if " ".join(words[:2]) in commands else words[0]
            known = {flag for parameter in commands[name].params for flag in parameter.opts}
            if name not in ("propose", "import", "eval"):  # these take their family's flags too
                assert {word for word in words if word.startswith("--")} <= known, f"{page.name}: {line}"


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.relative_to(ROOT)}: {target}"

"""The family in the manual, installed as a package of its own, from build through review and release to evaluation."""

import json
import os
import subprocess
import sys

from curate.workspace.releases import OpenedRelease
from tests.commands import CURATE
from tests.manual import ROOT, blocks
from tests.model_server import ModelServer
from tests.review.samples import ACCEPT, REAL, REJECT

pytestmark = REAL


def test_a_fifth_family_goes_through_every_stage(real_studio, tmp_path, monkeypatch):
    page, source, out = ROOT / "docs" / "new-family.md", tmp_path / "source", tmp_path / "heights"
    files = {
        "pyproject.toml": "toml",
        "curate_heights/__init__.py": "python",
        "curate_heights/releases/heights.yaml": "yaml",
    }
    for name, language in files.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(blocks(page, language)[0])
    install = [
        "install",
        "-q",
        "--no-build-isolation",
        "--no-deps",
        "--no-index",
        "--target",
        tmp_path / "site",
        source,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=os.pathsep)

    def curate(*args):
        return json.loads(
            subprocess.run([*CURATE, *map(str, args), "--json"], check=True, stdout=subprocess.PIPE).stdout
        )

    build = ("build", "heights", "--count", 4, "--out", out)
    assert curate(*build)["status"] == "waiting"
    rejected, *accepted = real_studio.seats()
    real_studio.answer(rejected, **REJECT)
    for seat in accepted:
        real_studio.answer(seat, **ACCEPT)
    assert curate(*build)["status"] == "waiting"
    [replacement] = [seat for seat in real_studio.seats() if seat.item not in {s.item for s in (rejected, *accepted)}]
    real_studio.answer(replacement, **ACCEPT)
    assert curate(*build)["status"] == "released"

    assert curate("release", "verify", out)["rows"] == {"heights": {"proved": 4}}
    rows = list(OpenedRelease(out).rows("heights"))
    assert {(row["id"], row["accepted_by"]) for row in rows} == {(seat.item, 1) for seat in (*accepted, replacement)}
    gold = {row["question"]: "Yes." if row["answer"] else "No." for row in rows}
    with ModelServer(lambda request: gold[request.prompt.removesuffix(" Answer yes or no.")]) as model:
        [result] = curate("eval", out, "--task", "heights", "--model", "m", "--base-url", model.url)["runs"]
    assert result["estimates"]["accuracy"]["value"] == 1

import json
import shutil

import pyarrow.parquet as pq
import pytest

from curate.workspace.releases import OpenedRelease
from tests.commands import run
from tests.releases import forge


def failed_gates(folder):
    return {failure["gate"] for failure in run("release", "verify", folder, "--json", code=1).json["failures"]}


def change_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_a_sound_release_passes(build):
    assert run("release", "verify", build(), "--json").json["rows"] == {"sums": {"proved": 40}}


@pytest.mark.parametrize(
    ("change", "gate"),
    [
        (lambda rows: rows[3].update(answer=rows[3]["answer"] + 1), "labels"),
        (lambda rows: rows[3].update(terms=None), "labels"),
        (lambda rows: rows.append(rows[0]), "duplicates"),
    ],
)
def test_changed_rows_fail_though_the_checksums_were_made_anew(build, change, gate):
    folder = build()
    forge(folder, "sums", change)
    assert failed_gates(folder) == {gate}


def test_leakage_between_splits_fails(build):
    folder = build()
    dev = next(OpenedRelease(folder).rows("sums", "dev"))
    forge(folder, "sums", lambda rows: rows[0].update(cluster=dev["cluster"]))
    assert failed_gates(folder) == {"leakage"}


@pytest.mark.parametrize(
    ("damage", "gates"),
    [
        (lambda file: file.unlink(), {"checksums", "schema"}),
        (lambda file: file.write_bytes(file.read_bytes()[:200]), {"checksums", "schema"}),
        (lambda file: shutil.copy(file, file.with_name("test-00001.parquet")), {"checksums"}),
        (lambda file: pq.write_table(pq.read_table(file).drop_columns("answer"), file), {"checksums", "schema"}),
    ],
)
def test_damaged_files_fail(build, damage, gates):
    folder = build()
    damage(folder / "data/sums/test-00000.parquet")
    assert failed_gates(folder) == gates


@pytest.mark.parametrize("name", ["../recipe.yaml", "/recipe.yaml", "data/../../recipe.yaml", "..\\recipe.yaml"])
def test_a_manifest_cannot_point_outside(build, name):
    folder = build()
    change_manifest(folder, lambda manifest: manifest["files"].update({name: "0"}))
    assert "manifest.json" in run("release", "verify", folder, code=2).err


def test_nor_can_a_link(build, tmp_path):
    folder = build()
    file = folder / "data/sums/test-00000.parquet"
    file.symlink_to(file.rename(tmp_path / "elsewhere.parquet"))
    assert "outside the release" in run("release", "verify", folder, code=1).out


def test_a_newer_format_is_refused(build):
    folder = build()
    change_manifest(folder, lambda manifest: manifest.update(format=99, configs="a new shape"))
    assert "Upgrade curate" in run("release", "verify", folder, code=2).err

import json
import shutil

import pyarrow.parquet as pq
import pytest

from curate.errors import CurateError
from curate.evaluation import lm_eval
from curate.files.canonical import file_sha256
from tests.commands import run

DATA = "data/sums/test-00000.parquet"


def drop_a_row(folder, manifest):
    pq.write_table(pq.read_table(folder / DATA).slice(1), folder / DATA)


def drop_a_row_and_mend_its_checksum(folder, manifest):
    drop_a_row(folder, manifest)
    manifest["files"][DATA] = file_sha256(folder / DATA)


def point_to_another_file(folder, manifest):
    pq.write_table(pq.read_table(folder / DATA).slice(1), folder / "other.parquet")
    manifest["files"]["other.parquet"] = file_sha256(folder / "other.parquet")
    manifest["configs"]["sums"]["splits"]["test"]["files"] = ["other.parquet"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (drop_a_row, f"{DATA} differs from its checksum"),
        (drop_a_row_and_mend_its_checksum, "its fingerprint is not that of"),
        (point_to_another_file, "other files for the test split of sums"),
    ],
)
def test_an_edited_copy_is_refused_and_leaves_no_run(release, tmp_path, edit, cause):
    copy = shutil.copytree(release, tmp_path / "copy")
    manifest = json.loads((copy / "manifest.json").read_text())
    edit(copy, manifest)
    (copy / "manifest.json").write_text(json.dumps(manifest))
    assert cause in run("eval", copy, "--task", "sums", code=1).err
    assert run("runs", "list", "--json").json == {"runs": []}
    with pytest.raises(CurateError, match=cause):
        lm_eval.documents("sums", str(copy / "lm_eval" / "sums.yaml"))

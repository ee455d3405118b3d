import os
import subprocess

from tests.commands import CURATE


def test_output_in_an_encoding_that_lacks_some_letters(tmp_path):
    (tmp_path / "rows.tsv").write_text("premises\tconclusion\nP(a)\tSchön(a)\n", encoding="utf-8")
    command = [*CURATE, "logic", "check", str(tmp_path / "rows.tsv")]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0, done.stderr
    assert "Sch\\xf6n" in done.stdout

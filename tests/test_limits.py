"""Input far beyond each stated limit is refused by the real command, in a process with little memory and CPU time."""

import gzip
import json
import os
import resource
import subprocess
import sys
import tarfile

import pytest

from tests.commands import CURATE
from tests.generated import ROOT
from tests.model_server import ModelServer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce RLIMIT_AS")

MEMORY, CPU_SECONDS = 2 * 2**30, 30
# The cap counts what each thread reserves, which would otherwise grow with the number of cores.
FEW_THREADS = {"MALLOC_ARENA_MAX": "2", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def capped(*args):
    """The exit code of `curate ARGS`, and all that it printed, on one line."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    command = [*CURATE, *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, env=os.environ | FEW_THREADS)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def knowledge_base(rules, facts):
    rules = [{"rule": rule, "weight": 1} for rule in rules]
    return json.dumps({"rules": rules, "facts": [[f"s{number}", "c", "hub"] for number in range(facts)]})


def test_a_line_of_four_gigabytes(tmp_path):
    file = tmp_path / "rows.tsv.gz"
    file.write_bytes(gzip.compress(b"premises\tconclusion\nP\t") + gzip.compress(b"a" * 2**22) * 2**10)
    code, said = capped("logic", "check", file)
    assert code == 2
    assert "line 2: longer than the limit of 33,554,432 characters" in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 10**6, "limit of 100 levels"),
        (knowledge_base(["a" * 10**6], 1), "longer than 4,000 characters"),
        (knowledge_base(["c(x,y) & c(z,y) -> b(x,z)"], 10_000), "more than 200,000 groundings"),
        (
            knowledge_base([f"c(x,z) -> exists y: a{number}(x,y) & b(y,z)" for number in range(3000)], 10_000),
            "more than 200,000 groundings",
        ),
    ],
    ids=["nesting", "a long rule", "a hub", "existential rules that never fire"],
)
def test_a_knowledge_base(tmp_path, text, message):
    (tmp_path / "kb.json").write_text(text)
    code, said = capped("mln", "solve", tmp_path / "kb.json")
    assert code == 2
    assert message in said


def test_formulas(tmp_path):
    squares = " ∧ ".join(["a0 = 3", *(f"a{step + 1} = a{step} * a{step}" for step in range(60))])
    rows = [{"premises": [text], "conclusion": "Q"} for text in ("¬" * 3999 + "P", "(" * 10**6, squares)]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    code, said = capped("logic", "check", tmp_path / "rows.json", "--json")
    deep, long, huge = json.loads(said)["rows"]
    assert code == 0
    assert "limit of 60 levels" in deep["reason"]
    assert "limit of 4000 characters" in long["reason"]
    assert huge["verdict"] == "undecided"


def test_a_reply(tmp_path):
    with tarfile.open(ROOT / "tests/fixtures/format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    with ModelServer("a" * 17 * 2**20) as server:
        code, said = capped(
            "eval", tmp_path / "release", "--task=iknow-qa", "--limit=1", "--model=m", "--base-url", server.url
        )
    assert code == 1
    assert "the limit is 16 MB" in said

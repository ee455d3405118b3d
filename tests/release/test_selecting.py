"""A release from some of a release's rows."""

import re

import pytest

from curate.workspace.releases import OpenedRelease
from tests.commands import run
from tests.model_server import ModelServer
from tests.releases import files_of


def rows(folder, split=None):
    return list(OpenedRelease(folder).rows("sums", split))


@pytest.fixture
def select(tmp_path):
    def select(release, *flags, name="part", code=0):
        result = run("release", "select", release, "--out", tmp_path / name, "--workers", 1, *flags, code=code)
        if code:
            return result
        run("release", "verify", tmp_path / name, "--workers", 1)
        return tmp_path / name

    return select


def run_that_fails(release, multiples_of):
    def model(request):
        total = sum(map(int, re.findall(r"\d+", request.prompt)))
        return str(total + (total % multiples_of == 0))

    with ModelServer(model) as server:
        flags = ["--model", f"m{multiples_of}", "--base-url", server.url, "--json"]
        return run("eval", release, *flags).json["runs"][0]["name"]


def test_a_condition_ids_and_a_count_each_narrow_the_rows(build, select, tmp_path):
    whole = build(version="1.0.0")
    odd = select(whole, "--where", "parity = 'odd' AND answer > 100")
    assert rows(odd) == [row for row in rows(whole) if row["parity"] == "odd" and row["answer"] > 100]
    assert "**A selection** from `sums` 1.0.0" in (odd / "README.md").read_text()
    assert OpenedRelease(odd).manifest.version is None

    (tmp_path / "ids.txt").write_text("\n".join([*(row["id"] for row in rows(odd, "test")[:5]), "feed"]))
    few = select(odd, "--ids", tmp_path / "ids.txt", "--count", 3, name="few")
    assert len(rows(few)) == 3
    assert all(row in rows(odd, "test")[:5] for row in rows(few))
    assert "parity = " in (few / "README.md").read_text()
    assert files_of(select(odd, "--ids", tmp_path / "ids.txt", "--count", 3, name="again")) == files_of(few)


@pytest.mark.slow
def test_a_selection_by_two_runs_verifies_and_loads(build, select, tmp_path):
    import datasets

    whole = build(count=80)
    runs = [flag for number in (2, 3) for flag in ("--failed-by", run_that_fails(whole, number))]
    both, either = select(whole, *runs), select(whole, *runs, "--at-least", 1, name="either")
    loaded = datasets.load_dataset(str(both), "sums", cache_dir=str(tmp_path / "cache"))
    assert loaded["test"].to_list() == [row for row in rows(whole, "test") if row["answer"] % 6 == 0] != []
    assert loaded["dev"].to_list() == rows(whole, "dev")
    assert rows(either, "test") == [row for row in rows(whole, "test") if 0 in (row["answer"] % 2, row["answer"] % 3)]
    assert "look worse than it is" in (both / "README.md").read_text()
    most = select(whole, *runs, "--at-least", 1, "--count", len(rows(both, "test")), name="most")
    assert rows(most) == rows(both)
    assert "look worse" in run("release", "select", whole, "--out", tmp_path / "warned", *runs).err


@pytest.mark.slow
def test_runs_on_several_families_each_judge_their_own_rows(build, select):
    steps = [{"propose": "toy.generate", "count": 12}, {"propose": "logicbench.generator", "count": 3}]
    whole = build(steps=steps, dev_share=0)
    with ModelServer(lambda request: "I pass.") as server:
        run("eval", whole, "--task", "sums,logicbench-cross", "--model", "mute", "--base-url", server.url)
    part = select(whole, "--failed-by", "mute")
    assert (len(rows(part)), OpenedRelease(part).splits("logicbench-cross")) == (12, {"test": 3})
    assert "every run on them failed, of these: " in (part / "README.md").read_text()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "Say which rows"),
        (["--where", "answer < 0"], "No row"),
        (["--where", "parrity = 'odd'"], "The columns are"),
        (["--count", 5, "--at-least", 1], "--failed-by"),
        (["--config", "sum"], "Did you mean 'sums'"),
    ],
)
def test_a_slip_writes_nothing(build, select, tmp_path, flags, message):
    assert message in select(build(), *flags, code=2).err
    assert not (tmp_path / "part").exists()


def test_the_source_is_neither_replaced_nor_trusted_when_changed(build, select):
    whole = build()
    assert "being read" in select(whole, "--count", 3, "--replace", name="out", code=2).err
    with next((whole / "data" / "sums").iterdir()).open("ab") as file:
        file.write(b" ")
    assert "checksums" in select(whole, "--count", 3, code=1).err

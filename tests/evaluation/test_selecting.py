import pytest

from curate.workspace.releases import open_release
from tests.commands import run


def test_all_tasks_run_on_the_rows_that_meet_a_condition(release, evaluate):
    wanted = sum(row["parity"] == "odd" and row["answer"] > 9 for row in open_release(release).rows("sums"))
    found = evaluate("--where", "parity = 'odd' AND answer > 9", task="all")
    assert [(each["task"], each["samples"]) for each in found] == [("sums", wanted), ("twice", wanted)]
    (drawn,) = evaluate("--where", "parity = 'odd'", "--limit", 4)
    assert (drawn["samples"], list(drawn["breakdowns"]["parity"])) == (4, ["odd"])


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("parity = odd", "Write text in single quotes. The columns are: id, "),
        ('answer > 1 AND parity = "parity"', "with itself. Write text in single quotes"),
        ("answer", "true or false"),
        ("answer < 0", "No row in the test split"),
        ("true; SELECT 1", "cannot be used"),
        ("EXISTS (FROM read_text('{release}/README.md'))", "Cannot access file"),
    ],
)
def test_a_bad_condition_is_refused_before_anything_is_stored(release, condition, cause):
    assert cause in run("eval", release, "--where", condition.format(release=release), code=2).err
    assert run("runs", "list", "--json").json == {"runs": []}


def test_a_dry_run_splits_its_estimate_by_model_and_task(release, server):
    flags = ["--task", "all", "--model", "good,poor", "--base-url", server.url, "--limit", 10, "--dry-run", "--json"]
    found = run("eval", release, *flags).json
    parts = [(part["model"], part["task"], part["calls"]) for part in found["planned"]]
    assert parts == [("good", "sums", 10), ("good", "twice", 30), ("poor", "sums", 10), ("poor", "twice", 30)]
    assert sum(part["input_tokens"] for part in found["planned"]) == found["usage"]["input_tokens"]


def test_a_folder_in_place_of_the_file_to_write_is_named(release, tmp_path):
    result = run("eval", release, "--task", "sums", "--export-prompts", tmp_path, code=2)
    assert f"{tmp_path} is a folder" in result.err

import asyncio
import random
from collections import Counter

import pytest

from curate import workers
from curate.build import build
from curate.core.items import Rejected
from curate.files.documents import read_yaml
from curate.files.shipped import shipped
from curate.files.tables import read_table
from curate.llm.settings import ModelSettings
from curate.propose import jobs
from curate.propose.session import propose
from curate.workspace.store import Workspace
from tests import toy as toy_family
from tests.commands import run
from tests.model_server import ModelServer

pytestmark = pytest.mark.usefixtures("toy")


def ids(**arguments):
    return propose("toy.generate", arguments.pop("options", {}), **arguments).proposal.ids


def test_the_count_is_of_items_that_pass_and_failures_are_kept():
    result = propose("toy.generate", {"wrong": 0.5}, count=30).proposal
    failed = result.dropped["check", "wrong total"]
    assert (len(result.ids), result.proposed) == (30, 30 + failed)
    assert len(run("items", "list", "--status", "rejected", "--json").json["items"]) == failed > 5


def test_the_result_does_not_depend_on_which_job_ends_first(tmp_path, monkeypatch):
    options = {"wrong": 0.3, "by_parity": True, "largest": 8}
    calm = propose("toy.generate", options, count=40, workspace=tmp_path / "a").proposal
    make = toy_family.Generator.make

    async def unsteady(*args):
        await asyncio.sleep(random.random() / 200)
        return await make(*args)

    monkeypatch.setattr(toy_family.Generator, "make", unsteady)
    rushed = propose("toy.generate", options, count=40, workspace=tmp_path / "b").proposal
    assert (rushed.ids, rushed.funnel()) == (calm.ids, calm.funnel())
    with Workspace(tmp_path / "b") as workspace:
        assert Counter(workspace.get(id).item.content.a % 2 for id in rushed.ids) == {0: 30, 1: 10}


@pytest.mark.slow
def test_worker_processes_give_the_same_items(tmp_path, monkeypatch):
    alone = ids(count=30, options={"wrong": 0.3}, workspace=tmp_path / "a")
    monkeypatch.setattr(workers, "_SECONDS_BEFORE_POOL", -1)
    monkeypatch.setattr(workers, "_SECONDS_WORTH_SENDING", -1)
    assert ids(count=30, options={"wrong": 0.3}, workspace=tmp_path / "b", workers=2) == alone


def test_neighbouring_seeds_share_no_item():
    assert not set(ids(seed=1)) & set(ids(seed=2))


def test_finished_jobs_are_not_done_again(monkeypatch):
    first = ids(options={"largest": 5}, count=15)
    monkeypatch.setattr(toy_family.Generator, "make", None)
    assert ids(options={"largest": 5}, count=15) == first


def test_a_rejected_item_is_replaced_and_an_edited_one_is_followed():
    first = ids(count=5)
    run("items", "reject", first[0][:10], "--reason", "dull")
    edit = run("items", "edit", first[1], "--set", "text=Add them.", "--reason", "shorter", "--json").json
    again = ids(count=5)
    assert again[:4] == [edit["id"], *first[2:]]
    assert again[4] not in first


def test_a_shortfall_says_what_ran_out():
    result = run("propose", "toy", "--largest", 2, "--count", 9, code=1)
    assert "8 of the 9" in result.err
    assert "duplicate" in result.err


def test_no_more_calls_are_paid_for_than_the_count_needs():
    replies = iter(["", "", *(f"Question {number}?" for number in range(99))])
    with ModelServer(lambda request: next(replies)) as server:
        flags = ["propose", "toy", "agent", "--model", "m", "--base-url", server.url, "--count", 5]
        assert "Dry run: 5 new calls" in run(*flags, "--dry-run").out
        assert run(*flags, "--json").json["accepted"] == 5
        run(*flags)
        assert len(server.requests) == 7


def test_it_runs_inside_an_event_loop():
    async def notebook():
        return ids(count=3)

    assert len(asyncio.run(notebook())) == 3


def test_an_import_reports_rows_and_its_export_comes_back_whole(tmp_path):
    file = tmp_path / "sums.csv"
    file.write_text("a,b,total,text\n1,2,3,=1+2 [bold]\n2,2,5,Two twos?\n")
    assert "sums.csv, row 3: wrong total" in run("import", "toy", file).out
    assert "=1+2 [bold]" in run("items", "list").out
    run("items", "export", tmp_path / "out.csv")
    assert ",=1+2" not in (tmp_path / "out.csv").read_text()
    assert [row["text"] for row in read_table(tmp_path / "out.csv", ["text"])] == ["=1+2 [bold]"]
    stats = run("items", "stats", "--json").json
    assert stats["dropped"] == [{"source": "toy.sum", "stage": "check", "cause": "wrong total", "count": 1}]


@pytest.mark.parametrize(
    ("args", "code", "message"),
    [
        (["--set", "txet=x"], 2, "Did you mean 'text'"),
        (["--set", "total=many"], 2, "total"),
        (["--set", "total=-1"], 1, "wrong total"),
    ],
)
def test_a_bad_edit_leaves_the_item(args, code, message):
    [id] = ids(count=1)
    assert message in run("items", "edit", id, *args, "--reason", "r", code=code).err
    assert run("items", "show", id, "--json").json["status"] == "live"


def test_jobs_that_other_code_made_are_pruned(monkeypatch):
    def stored():
        with Workspace() as workspace:
            return workspace.db.execute("SELECT count(*) FROM jobs").fetchone()[0]

    ids(count=5)
    propose("toy.double")
    with Workspace() as workspace:
        workspace.db.execute("INSERT INTO jobs VALUES ('0123abcd', '[]')")  # as the first release wrote its keys
    monkeypatch.setattr(jobs, "code_stamp", lambda proposer: "reinstalled")
    ids(count=5)
    assert stored() == 10


def test_dropped_drafts_can_be_listed_and_read(monkeypatch):
    make = toy_family.Generator.make

    async def sometimes(self, job, *args):
        return (
            [Rejected("too vague: it says 'some'", {"text": "Add some."})]
            if job.index == 1
            else await make(self, job, *args)
        )

    monkeypatch.setattr(toy_family.Generator, "make", sometimes)
    assert "curate items drafts" in run("propose", "toy", "--count", 3).out
    [draft] = run("items", "drafts", "--proposer", "toy", "--contains", "VAGUE", "--json").json["drafts"]
    assert 'draft: {"text": "Add some."}' in run("items", "show", draft["id"][:8]).out
    assert "No draft" in run("items", "drafts", "--proposer", "toy.agent").out


def test_a_dry_run_previews_each_step_of_each_pipeline(tmp_path):
    steps = [{"propose": "ascb.scratch", "count": 4}, {"propose": "logicbench.expand", "count": 2}]
    with ModelServer(lambda request: "") as server:
        settings = ModelSettings(dry_run=True, base_url=server.url)
        usage = build({"name": "both", "steps": steps}, model="m", settings=settings).usage
        assert not server.requests
    scratch, expand = (
        len(read_yaml(shipped("agents", f"{name}.yaml"))["steps"]) for name in ("ascb-scratch", "logicbench-expand")
    )
    assert scratch > 1
    assert (usage.calls, len(usage.sample_prompts)) == (4 * scratch + 2 * expand, scratch + expand)
    assert "(the model's q1)" in str(usage)

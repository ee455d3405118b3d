"""Reviews that earlier versions stored.

Never make `stored.tar.xz` again: add to it. Each workspace in it has two rulings on one item, a ruling by someone who
may not rule, rival edits, a short reason, a skip in a test, and a push with a limit. The answers are test accounts'.
"""

import json
import tarfile
from pathlib import Path

import pytest

from curate.review import dealing, exchange
from curate.review.ledger import opened
from curate.review.outcomes import apply_verdicts
from curate.review.pages import NOTICE, page
from curate.workspace.store import Workspace
from tests.commands import run
from tests.review.samples import GOOD_RULE, reworded, rule
from tests.review.studios import ANA, add, entry, ledger


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(Path(__file__).with_name("stored.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_verdicts_and_standings_are_the_same_when_decided_again(stored, monkeypatch, name):
    monkeypatch.setenv("CURATE_WORKSPACE", str(stored / name))
    expected = json.loads((stored / name / "expected.json").read_text())
    with opened(None) as record:
        assert apply_verdicts(record) == []
    cases = {id: [case.state, entry(id).status, entry(id).accepted_by] for id, case in ledger().cases.items()}
    assert cases == expected["cases"]
    status = run("review", "status", "--json").json
    assert {each["email"]: each["standing"] for each in status["reviewers"]} == expected["standings"]
    assert status["backlog"]["iknow.rule"]["not_sent"] == 4


def test_a_migrated_database_has_the_columns_of_a_new_one(stored):
    def columns(folder):
        with Workspace(folder) as workspace:
            query = """SELECT tables.name, columns.*
                       FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
                       WHERE tables.type = 'table'"""
            return sorted(workspace.db.execute(query))

    assert columns(stored / "format-1") == columns(stored / "new")


@pytest.mark.slow
@pytest.mark.xdist_group("label-studio")
def test_a_project_of_format_1_gets_todays_form_and_keeps_its_answers(real_studio, stored, monkeypatch):
    with opened(stored / "format-1") as record:
        old = next(project.layout for project in record.projects.values() if project.purpose == "review")

    def old_page(*args):
        return {"data": {name: text for name, text in page(*args)["data"].items() if name != NOTICE}}

    add(rule(1), rule(2))
    with monkeypatch.context() as earlier:
        earlier.setattr(dealing, "layout_for", lambda *_, **__: old)
        earlier.setattr(exchange, "page", old_page)
        run("review", "push", "--reviewers", 1, "--team", ANA, "--limit", 1)
    (seat,) = real_studio.seats()
    real_studio.answer(seat, **GOOD_RULE, wording=seat.data["sentence"])
    run("review", "push", "--reviewers", 1, "--team", ANA)
    assert [each.project for each in real_studio.seats()] == [seat.project] * 2
    assert "curate_edit_wording" in real_studio.admin.get(f"/api/projects/{seat.project}/").json()["label_config"]
    assert entry(seat.item).accepted_by == 1


def test_an_edit_that_was_made_without_a_tick_goes_back_ticked(studio):
    add(rule(1))
    run("review", "push", "--reviewers", 1)
    studio.answer(*studio.seats(), **reworded("seen") | {"reason": "fine"})
    run("review", "pull")
    with opened(None) as record:
        (filled_in,) = page(record, *record.tasks.values())["predictions"]
    values = {part["from_name"]: part["value"] for part in filled_in["result"]}
    assert values["curate_edit_wording"] == {"choices": ["Edit"]}
    assert values["wording"] == {"text": [reworded("seen")["wording"]]}

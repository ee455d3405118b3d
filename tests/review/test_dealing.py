from collections import Counter

import pytest

from curate.core.items import Item
from curate.errors import CurateError
from curate.review.client import ServerFault
from tests.commands import run
from tests.review.samples import GOOD_RULE, rule
from tests.review.studios import ANA, BEN, CAM, PEOPLE, add, entry, ledger


def push(*flags):
    return run("review", "push", *flags, "--json").json


def test_items_are_dealt_evenly_to_people_and_to_pairs(studio):
    ids = add(*map(rule, range(90)))
    assert push()["by_reviewer"] == dict.fromkeys(PEOPLE, 60)
    seats = studio.seats()
    pairs = Counter(tuple(seat.reviewer for seat in seats if seat.item == id) for id in ids)
    assert pairs == {(ANA, BEN): 30, (ANA, CAM): 30, (BEN, CAM): 30}
    assert len({(seat.reviewer, seat.project) for seat in seats}) == len(studio.remotes) == 3
    assert push()["tasks"] == 0


def test_only_verified_items_that_need_a_verdict_are_sent(studio):
    broken = Item("iknow.rule", rule(3).content.model_copy(update={"text": "No placeholders."}))
    good, unwanted, _ = add(rule(1), rule(2), broken)
    run("items", "reject", unwanted, "--reason", "dull")
    push()
    assert {seat.item for seat in studio.seats()} == {good}


def test_limit_and_filters(studio):
    ids = add(*map(rule, range(10, 30)))
    assert push("--contains", "12 TIMES")["items"] == 1
    assert push("--id", ids[0][:8])["items"] == 1
    assert push("--proposer", "nobody")["items"] == push("ascb")["items"] == 0
    assert push("iknow", "--limit", 5)["items"] == 5
    assert push("iknow.rule")["items"] == 13
    assert "Did you mean 'iknow.rule'" in run("review", "push", "iknow.rules", code=2).err


def test_a_dry_run_estimates_hours_and_changes_nothing(studio):
    add(*map(rule, range(40)))
    assert push("--dry-run")["hours"] == 80 * 45 / 3600
    assert (studio.remotes, ledger().cases, ledger().tasks) == ({}, {}, {})
    push("--limit", 10)
    for seat in studio.seats():
        studio.answer(seat, **GOOD_RULE)
    run("review", "pull")
    assert push("--dry-run")["hours"] == 60 * 12 / 3600


def test_a_dry_run_needs_no_server():
    add(*map(rule, range(4)))
    result = run("review", "push", "--dry-run")
    assert "Would send 8 tasks for 4 items: about 6 minutes" in result.out and "curate review serve" in result.err


def test_too_few_people(studio):
    add(rule(1))
    studio.people[:] = []
    assert "curate review invite" in run("review", "push", code=2).err
    studio.people.append(ANA)
    assert (push()["short"], len(studio.seats())) == (1, 1)
    studio.people.append(BEN)
    assert (push()["short"], len(studio.seats())) == (0, 2)
    assert f"Did you mean '{ANA}'" in run("review", "push", "--team", "anna@example.org", code=2).err


def test_the_work_of_someone_who_left_is_dealt_again_and_then_taken_back(studio):
    ids = add(*map(rule, range(6)))
    push()
    assert push("--team", f"{ANA},{BEN}")["by_reviewer"] == {ANA: 2, BEN: 2}
    for seat in studio.seats():
        if seat.reviewer != CAM:
            studio.answer(seat, **GOOD_RULE)
    run("review", "pull")
    assert ({entry(id).accepted_by for id in ids}, studio.seats(reviewer=CAM)) == ({2}, [])


def test_a_task_is_taken_back_unless_someone_has_begun_it(studio):
    (id,) = add(rule(1))
    push()
    begun = studio.seats()[0]
    studio.stored[begun.project][begun.task]["drafts"] = [{"result": []}]
    run("items", "reject", id, "--reason", "dull")
    run("review", "pull")
    assert studio.seats() == [begun]


def test_a_later_push_keeps_the_settings_that_it_does_not_state(studio):
    (id,) = add(rule(1))
    push("--reviewers", 3)
    push("--majority")
    assert (ledger().cases[id].rules.reviewers, ledger().cases[id].rules.majority) == (3, True)


@pytest.mark.parametrize("call", ["create_project", "add_tasks"])
@pytest.mark.parametrize("arrives", ["never", "at once", "late"])
def test_a_lost_reply_makes_no_duplicate(studio, monkeypatch, call, arrives):
    add(*map(rule, range(9)))
    real, lost = getattr(studio, call), []

    def flaky(*args):
        if not lost:
            lost.append(args)
            if arrives == "at once":
                real(*args)
            raise CurateError("the connection broke")
        if arrives == "late" and len(lost) == 1:
            lost.append(real(*lost[0]))
        return real(*args)

    monkeypatch.setattr(studio, call, flaky)
    run("review", "push", "--limit", 6, code=1)
    push("--limit", 6)
    sent = [task["data"]["curate_task"] for project in studio.stored for task in studio.tasks(project)]
    assert len(sent) == len(set(sent)) == len(studio.seats()) == 12


def test_a_busy_server_is_asked_again(studio, monkeypatch):
    add(rule(1))
    real, faults = studio.add_tasks, [ServerFault("database is locked")]

    def busy(*args):
        real(*args)
        if faults:
            raise faults.pop()

    monkeypatch.setattr(studio, "add_tasks", busy)
    push()
    assert len(studio.seats()) == 2


def test_a_deleted_task_keeps_its_answer_or_is_sent_again(studio):
    (id,) = add(rule(1))
    push()
    answered, _ = seats = studio.seats()
    studio.answer(answered, **GOOD_RULE)
    run("review", "pull")
    for seat in seats:
        studio.delete_tasks(seat.project, [seat.task])
    assert push()["tasks"] == 1
    studio.answer(*studio.seats(), **GOOD_RULE)
    run("review", "pull")
    assert entry(id).accepted_by == 2


def test_items_are_named_by_their_rows_ids_in_flags_or_a_file(studio, tmp_path):
    ids = add(*map(rule, range(6)))
    assert push("--id", f"{ids[0]}/a,{ids[0]}/b,{ids[1]}")["items"] == 2
    for seat in studio.seats(ids[0]):
        studio.answer(seat, **GOOD_RULE)
    file = tmp_path / "suspects.csv"
    file.write_text(f"task,id\nx,{ids[0]}/1\nx,{ids[2]}/1\ny,{ids[2]}/2\n")
    said = run("review", "push", "--ids", file).out
    assert "2 tasks for 1 items" in said and "Decided already: 1" in said
    assert push("--id", ids[0], "--reviewers", 3)["tasks"] == 1
    assert set(ledger().cases) == set(ids[:3])


@pytest.mark.parametrize("text", ["", "id\n", "/part\n", "no-such-item\n"])
def test_a_file_without_usable_ids_sends_nothing(studio, tmp_path, text):
    add(rule(1))
    (tmp_path / "ids.txt").write_text(text)
    run("review", "push", "--ids", tmp_path / "ids.txt", code=2)
    assert ledger().cases == {}


def test_a_limit_takes_follow_ups_first(studio):
    add(*map(rule, range(20)))
    push("--id", rule(7).id, "--reviewers", 1)
    studio.skip(*studio.seats())
    push("--limit", 1)
    assert {seat.item for seat in studio.seats()} == {rule(7).id}

"""Work that could be lost between a browser and a verdict."""

import pytest

from tests.commands import run
from tests.review.browsing import visiting
from tests.review.samples import CHECKS, GOOD_RULE, REAL, WHY, items_of, reworded, rule
from tests.review.studios import ANA, BEN, add, entry, latest, ledger

pytestmark = REAL


@pytest.fixture
def visitor(real_studio):
    with visiting(real_studio.url) as visitor:
        yield visitor


def test_a_saved_edit_survives_a_reload_and_a_lost_one_stops_the_answer_from_counting(real_studio, visitor):
    (id,) = add(*items_of("ascb.quadruple", 1))
    run("review", "push", "--reviewers", 1, "--team", ANA)
    (seat,) = real_studio.seats()
    q2, q3 = (f"Please say: {seat.data[name]}" for name in ("q2", "q3"))
    visitor.log_in(ANA)
    visitor.open_queue_of(seat)
    assert visitor.page.locator("textarea[name=q3]").is_hidden()
    with visitor.draft_saved("curate_edit_q3"):
        visitor.press("135a")
        visitor.type("q2", q2)
        visitor.page.keyboard.press("Shift+Enter")
        visitor.type("q3", q3)
    visitor.reload()
    assert visitor.choice("Accept").is_checked() and q2 in visitor.text()
    assert visitor.page.input_value("textarea[name=q3]") == seat.data["q3"]
    visitor.submit("reloaded")

    (invalid,) = run("review", "pull", "--json").json["invalid"]
    assert "'q3'" in invalid["problem"]
    assert (entry(id).status, entry(id).accepted_by) == ("live", 0)

    visitor.open_queue_of(seat)
    assert "Edit is ticked for 'q3', but its text is unchanged" in visitor.text()
    visitor.type("q3", q3)
    visitor.submit("lost-edit")
    assert run("review", "pull", "--json").json["invalid"] == []
    mended = latest(id)
    assert (mended.item.content.q2, mended.item.content.q3, mended.accepted_by) == (q2, q3, 1)
    assert {name for answers in ledger().annotations.values() for each in answers.values() for name in each.chosen} == {
        *CHECKS,
        "verdict",
    }


def test_an_edit_whose_tick_is_taken_away_is_no_edit(real_studio, visitor):
    (id,) = add(rule(1))
    run("review", "push", "--reviewers", 1, "--team", ANA)
    visitor.log_in(ANA)
    visitor.open_queue_of(*real_studio.seats())
    visitor.press("4y")
    visitor.type("wording", reworded("seen")["wording"])
    visitor.choice("Edit").uncheck()
    visitor.type("reason", WHY)
    visitor.submit()
    run("review", "pull")
    assert (entry(id).status, entry(id).accepted_by) == ("live", 1)


def test_a_short_reason_comes_back_to_its_author_with_their_choices_and_edit(real_studio, visitor):
    (id,) = add(rule(1))
    run("review", "push", "--reviewers", 1, "--team", ANA)
    (seat,) = real_studio.seats()
    edit = reworded("seen")["wording"]
    visitor.log_in(ANA)
    visitor.open_queue_of(seat)
    visitor.press("5n")
    visitor.type("wording", edit)
    visitor.type("reason", "<b>seems</b> right")
    visitor.submit()
    (invalid,) = run("review", "pull", "--json").json["invalid"]
    assert run("review", "pull", "--json").json["invalid"] == [invalid]
    assert [bool(each.notice) for each in real_studio.seats()] == [False, True]
    assert [each["open_tasks"] for each in run("review", "status", "--json").json["projects"]] == [1]

    visitor.page.goto(invalid["url"])
    visitor.page.locator(".notice").get_by_text("the reason needs 6 words, and has 2").wait_for()
    visitor.photograph("mend-link")
    visitor.open_queue_of(seat)
    assert "the reason needs 6 words, and has 2" in visitor.text() and "<b>seems</b> right" in visitor.text()
    visitor.type("reason", WHY)
    visitor.submit("short-reason")
    assert run("review", "pull", "--json").json["invalid"] == []
    assert (latest(id).item.content.text, latest(id).accepted_by) == (edit, 1)


def test_mending_the_first_answer_takes_the_second_copy_back(real_studio):
    (id,) = add(rule(1))
    run("review", "push", "--reviewers", 1, "--team", ANA)
    (seat,) = real_studio.seats()
    given = real_studio.answer(seat, **GOOD_RULE | {"reason": "fine"})
    run("review", "pull")
    real_studio.change(seat, given, **GOOD_RULE | {"reason": "really fine"})
    run("review", "pull")
    assert ["has 2" in each.notice for each in real_studio.seats()] == [False, True]
    real_studio.change(seat, given, **GOOD_RULE)
    run("review", "pull")
    assert (entry(id).accepted_by, real_studio.seats()) == (1, [seat])


def test_the_lead_picks_one_of_two_rival_edits(real_studio, visitor, lead_login):
    (id,) = add(rule(1))
    run("review", "push", "--team", f"{ANA},{BEN}")
    for seat, verb in zip(real_studio.seats(), ("seen", "greeted"), strict=True):
        real_studio.answer(seat, **reworded(verb))
    run("review", "pull")
    visitor.log_in(*lead_login)
    assert "This project is for the lead" in visitor.open_queue_of(*real_studio.seats(purpose="adjudication"))
    visitor.press("4n")  # of the original, which the edit mends
    visitor.type("reason", WHY)
    visitor.page.get_by_test_id("bottombar-submit-button").click()
    visitor.page.get_by_text("Pick a wording at the top.").wait_for()
    visitor.page.get_by_role("button", name="OK").click()
    visitor.choice("Reviewer 2's edit").check()
    visitor.submit("rival-edits")
    assert run("review", "pull", "--json").json["rulings"] == []
    assert (latest(id).item.content.text, latest(id).accepted_by) == (reworded("greeted")["wording"], 2)

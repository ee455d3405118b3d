"""From annotations to verdicts, and back when the annotations change."""

import pytest

from curate.workspace.store import Workspace
from tests.commands import run
from tests.review.samples import ACCEPT, BAD_RULE, CHECKS, GOOD_RULE, REJECT, VETO, items_of, reworded, rule
from tests.review.studios import ANA, BEN, CAM, add, entry, latest, ledger


def review(studio, answers, *flags):
    """Push one rule to as many reviewers as there are answers, and pull them."""
    (id,) = add(rule(1))
    run("review", "push", "--reviewers", len(answers), *flags)
    seats = studio.seats(id)
    given = [answer and studio.answer(seat, **answer) for seat, answer in zip(seats, answers, strict=True)]
    run("review", "pull")
    return id, seats, given


def state(id):
    return ledger().cases[id].state


UNRELATED = {**GOOD_RULE, "plausibility": "Unrelated"}


@pytest.mark.parametrize(
    ("answers", "flags", "expected", "people"),
    [
        ([GOOD_RULE, UNRELATED], [], "accepted", 2),
        ([GOOD_RULE, None], [], "waiting", 0),
        ([VETO, None], [], "vetoed", 0),
        ([VETO, GOOD_RULE, GOOD_RULE], ["--majority"], "vetoed", 0),
        ([VETO, GOOD_RULE], ["--veto", "none"], "disputed", 0),
        ([UNRELATED, GOOD_RULE], ["--veto", "contradictory,unrelated"], "vetoed", 0),
        ([BAD_RULE, GOOD_RULE], ["--veto", "any"], "vetoed", 0),
        ([BAD_RULE, BAD_RULE], [], "rejected", 0),
        ([BAD_RULE, GOOD_RULE, GOOD_RULE], [], "disputed", 0),
        ([BAD_RULE, GOOD_RULE, GOOD_RULE], ["--majority"], "accepted", 2),
        ([BAD_RULE, BAD_RULE, GOOD_RULE], ["--majority"], "rejected", 0),
        ([BAD_RULE, GOOD_RULE], ["--majority"], "disputed", 0),
        ([reworded("seen"), BAD_RULE], [], "disputed", 0),
        ([reworded("seen"), reworded("greeted")], [], "disputed", 0),
        ([{**GOOD_RULE, "reason": "five words are too few ."}, GOOD_RULE], [], "waiting", 0),
        ([{**GOOD_RULE, "wording": f" {rule(1).content.text.replace(' ', '  ')}\n"}, GOOD_RULE], [], "accepted", 2),
    ],
)
def test_policies(studio, answers, flags, expected, people):
    id, _, _ = review(studio, answers, *flags)
    assert (state(id), entry(id).accepted_by) == (expected, people)
    assert entry(id).status == ("rejected" if expected in ("rejected", "vetoed") else "live")
    assert len(studio.seats(purpose="adjudication")) == (expected == "disputed")


def test_a_mistyped_veto_is_refused(studio):
    add(rule(1))
    assert "Did you mean 'Contradictory'" in run("review", "push", "--veto", "Contradictry", code=2).err


def test_a_changed_or_deleted_annotation_changes_the_verdict(studio):
    id, seats, given = review(studio, [VETO, GOOD_RULE])
    studio.change(seats[0], given[0], **GOOD_RULE)
    assert run("review", "pull", "--json").json["changed"] == 1
    assert (entry(id).status, entry(id).accepted_by) == ("live", 2)
    studio.delete(seats[1], given[1])
    assert run("review", "pull", "--json").json["deleted"] == 1
    assert (state(id), entry(id).accepted_by) == ("waiting", 0)
    assert [each["open_tasks"] for each in run("review", "status", "--json").json["projects"]] == [1]


def test_one_person_counts_once_even_in_anothers_project(studio):
    id, seats, _ = review(studio, [GOOD_RULE, None])
    studio.answer(seats[1], by=seats[0].reviewer, **GOOD_RULE)
    assert run("review", "push", "--json").json["tasks"] == 1
    assert state(id) == "waiting"


def test_the_same_edit_by_both_needs_no_second_look(studio):
    id, _, _ = review(studio, [reworded("seen"), reworded("seen")])
    assert (entry(id).status, latest(id).accepted_by) == ("replaced", 2)
    assert run("review", "push", "--json").json["tasks"] == 0


def test_an_edit_is_undone_and_redone_with_its_annotation(studio):
    id, seats, given = review(studio, [reworded("seen"), GOOD_RULE])
    first = latest(id).item.id
    run("review", "push")
    studio.answer(*studio.seats(first), **reworded("greeted"))
    run("review", "pull")
    second = latest(id).item.id
    assert len({id, first, second}) == 3

    studio.change(seats[0], given[0], **GOOD_RULE)
    run("review", "pull")
    assert [entry(each).status for each in (id, first, second)] == ["live", "rejected", "rejected"]
    assert entry(id).accepted_by == 2

    studio.change(seats[0], given[0], **reworded("seen"))
    run("review", "pull")
    assert [entry(each).status for each in (id, first, second)] == ["replaced", "replaced", "live"]


def test_an_edit_back_to_the_original_goes_to_adjudication(studio):
    id, _, _ = review(studio, [reworded("seen"), GOOD_RULE])
    edit, back = latest(id).item.id, {**GOOD_RULE, "wording": rule(1).content.text}
    run("review", "push")
    studio.answer(*studio.seats(edit), **back)
    run("review", "pull")
    studio.answer(*studio.seats(edit, "adjudication"), by=CAM, **back)
    run("review", "pull")
    assert (latest(id).item.id, state(id), entry(edit).status) == (id, "accepted", "rejected")


def test_an_edit_that_fails_the_check_replaces_nothing(studio):
    id, _, _ = review(studio, [{**GOOD_RULE, "wording": "If [person A] met him, she knows him."}, GOOD_RULE])
    (seat,) = studio.seats(id, "adjudication")
    assert "placeholder lost" in seat.data["dispute"] and "met him" in seat.data["dispute"]
    assert entry(id).status == "live"
    studio.answer(seat, by=CAM, **reworded("met"))
    run("review", "pull")
    assert ("has met" in latest(id).item.content.text, latest(id).accepted_by) == (True, 1)


def test_only_named_adjudicators_settle_a_dispute(studio):
    id, _, _ = review(studio, [BAD_RULE, GOOD_RULE], "--team", f"{ANA},{BEN}", "--adjudicators", CAM.upper())
    (seat,) = studio.seats(id, "adjudication")
    studio.answer(seat, by=BEN, **GOOD_RULE)
    run("review", "pull")
    assert state(id) == "disputed"
    assert [each["purpose"] for each in run("review", "status", "--json").json["projects"]] == ["adjudication"]
    studio.answer(studio.seats(id, "adjudication")[-1], by=CAM, **GOOD_RULE)
    run("review", "pull")
    assert (state(id), entry(id).accepted_by) == ("accepted", 2)


def test_a_dispute_that_ends_is_taken_back(studio):
    id, seats, given = review(studio, [BAD_RULE, GOOD_RULE])
    studio.change(seats[0], given[0], **GOOD_RULE)
    run("review", "pull")
    assert (state(id), studio.seats(purpose="adjudication")) == ("accepted", [])


def test_review_never_undoes_a_rejection_by_hand(studio):
    id, seats, _ = review(studio, [reworded("seen"), None])
    run("items", "reject", id, "--reason", "off topic")
    studio.answer(seats[1], **reworded("seen"))
    run("review", "pull")
    assert (state(id), latest(id).status, latest(id).reason) == ("closed", "rejected", "off topic")


def test_rejecting_a_rule_withdraws_what_uses_it(studio):
    part, whole = rule(1), rule(2)
    add(part, type(whole)(whole.kind, whole.content, uses=(part.id,)))
    assert run("review", "push", "--json").json["items"] == 1
    studio.answer(studio.seats(part.id)[0], **VETO)
    run("review", "pull")
    with Workspace() as workspace:
        assert workspace.ids(status="withdrawn") == [whole.id]


def test_a_quadruple_cannot_be_accepted_with_a_fault_left_in(studio):
    (id,) = add(*items_of("ascb.quadruple", 1))
    run("review", "push")
    first, second = studio.seats(id)
    assert all(answer in first.data["q3_answers"] for answer in entry(id).item.content.proof.answers[2])
    studio.answer(first, **CHECKS | ACCEPT | {"split": "No"})
    studio.answer(second, **CHECKS | REJECT | {"reason": " "})
    problems = [each["problem"] for each in run("review", "pull", "--json").json["invalid"]]
    assert sorted(problems) == ["a reason is needed", "it is accepted with no edit, although 'split' is answered No"]

"""A test's result stands until the lead sets a new test."""

import json

from tests.commands import run
from tests.review.samples import GOOD_RULE, REAL, VETO, rule
from tests.review.studios import ANA, BEN, add, entry

pytestmark = REAL

QUALIFY = ("review", "qualify", "iknow.rule", "--team", ANA, "--count", 5)


def right(seat):
    return GOOD_RULE | json.loads(seat.known)["answers"]


def ana(*flags):
    (found,) = [each for each in run(*QUALIFY, *flags, "--json").json["reviewers"] if each["email"] == ANA]
    return found


def test_a_failure_stands_until_a_new_test_and_earlier_vetoes_never_count(real_studio):
    studio = real_studio
    add(rule(1), rule(2))
    run("review", "push", "--reviewers", 1, "--team", ANA)
    vetoed, untouched = studio.seats()
    studio.answer(vetoed, **VETO)
    assert ana()["standing"] == "testing"
    test = studio.seats(purpose="qualification")
    project = studio.admin.get(f"/api/projects/{test[0].project}/").json()
    assert "Answer every item" in project["expert_instruction"] and "Skip" not in project["expert_instruction"]
    assert not project["show_skip_button"]
    assert "Skip what" in studio.admin.get(f"/api/projects/{vetoed.project}/").json()["expert_instruction"]

    skips = [studio.skip(seat) for seat in test[:2]]
    for seat in test[2:4]:
        studio.answer(seat, **right(seat))
    assert (ana()["standing"], entry(vetoed.item).status) == ("failed", "live")
    assert (studio.seats(), studio.seats(purpose="qualification")) == ([vetoed], test[:4])

    studio.change(test[0], skips[0], **right(test[0]))
    studio.delete(test[1], skips[1])
    studio.answer(test[1], **right(test[1]))
    figures = ana()
    assert (figures["standing"], figures["open_tasks"], entry(vetoed.item).status) == ("failed", 0, "live")
    assert (figures["pass_mark"], [each["given"] for each in figures["missed"]]) == (0.8, ["skipped"] * 2)
    shown = run("review", "status").out
    assert all(text in shown for text in ("2/4", "4/5", "Missed known items", "--again", "lack a reviewer: 2"))

    assert ana("--again")["standing"] == "testing"
    new = [seat for seat in studio.seats(purpose="qualification") if seat not in test]
    assert len(new) == 5 and not {seat.item for seat in new} & {seat.item for seat in test[:4]}
    for seat in new:
        studio.answer(seat, **right(seat))
    assert (ana()["standing"], entry(vetoed.item).status) == ("passed", "live")
    run("review", "push", "--follow-ups", "--team", f"{ANA},{BEN}")
    dealt = {seat.item: seat.reviewer for seat in studio.seats() if seat != vetoed}
    assert dealt.keys() == {vetoed.item, untouched.item} and dealt[vetoed.item] == BEN

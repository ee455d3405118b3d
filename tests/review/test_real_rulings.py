"""A ruling is final, on a server where anyone can answer, change or delete anything."""

import pytest

from tests.commands import run
from tests.review.samples import BAD_RULE, GOOD_RULE, REAL, reworded, rule
from tests.review.studios import ANA, BEN, CAM, LEAD, add, entry, latest, ledger

pytestmark = REAL


@pytest.fixture
def dispute(real_studio):
    """The task that settles a rule which Ana accepts and Ben rejects."""
    add(rule(1))
    run("review", "push", "--team", f"{ANA},{BEN}")
    for seat, answer in zip(real_studio.seats(), (GOOD_RULE, BAD_RULE), strict=True):
        real_studio.answer(seat, **answer)
    run("review", "pull")
    (seat,) = real_studio.seats(purpose="adjudication")
    return seat


def pull(seat):
    """The item's state, and the rulings that are reported."""
    rulings = run("review", "pull", "--json").json["rulings"]
    return ledger().cases[seat.item].state, [(each["author"], each["counts"], each["problem"]) for each in rulings]


@pytest.mark.parametrize("pulled_between", [True, False])
def test_only_its_author_changes_a_ruling(real_studio, dispute, pulled_between):
    ruling = real_studio.answer(dispute, by=CAM, **BAD_RULE)
    if pulled_between:
        assert pull(dispute) == ("rejected", [])
    real_studio.answer(dispute, by=ANA, **GOOD_RULE)
    assert pull(dispute) == ("rejected", [(ANA, False, f"the ruling of {CAM} stands; by a party to the dispute")])
    assert "Rulings to check" in run("review", "status").out

    real_studio.change(dispute, ruling, by=CAM, **GOOD_RULE)
    changed = run("review", "pull", "--json")
    assert changed.json["overturned"] == [{"item": dispute.item, "before": "rejected", "now": "accepted"}]
    assert f"{dispute.item}: was rejected, now accepted" in changed.err


def test_a_ruling_outlasts_being_overwritten_and_deleted(real_studio, dispute, lead_login):
    lead, stands = lead_login[0], "on the server, and stands as it was pulled"
    project = real_studio.admin.get(f"/api/projects/{dispute.project}/").json()
    assert project["title"] == "Lead only: Disputed Rules" and "For the lead only" in project["description"]
    ruling = real_studio.answer(dispute, by=LEAD, **BAD_RULE)
    assert pull(dispute) == ("rejected", [])
    real_studio.change(dispute, ruling, by=ANA, **GOOD_RULE)
    assert pull(dispute) == ("rejected", [(lead, True, f"changed by {ANA} {stands}")])
    real_studio.delete(dispute, ruling, by=ANA)
    assert pull(dispute) == ("rejected", [(lead, True, f"deleted {stands}")])
    real_studio.answer(dispute, by=LEAD, **GOOD_RULE)
    assert pull(dispute) == ("accepted", [])


def test_a_ruling_that_was_overwritten_before_any_pull_is_asked_for_again(real_studio, dispute):
    ruling = real_studio.answer(dispute, by=LEAD, **BAD_RULE)
    real_studio.change(dispute, ruling, by=ANA, **GOOD_RULE)
    assert pull(dispute) == ("disputed", [])
    assert "someone other than its author" in real_studio.seats(purpose="adjudication")[-1].notice


@pytest.mark.parametrize("how", ["answers", "updates"])
def test_a_partys_ruling_is_reported_and_the_lead_can_overrule_it(real_studio, dispute, how):
    ruling = real_studio.answer(dispute, by=ANA, **GOOD_RULE)
    assert pull(dispute) == ("accepted", [(ANA, True, "by a party to the dispute")])
    if how == "answers":
        real_studio.answer(dispute, by=LEAD, **BAD_RULE)
    else:
        real_studio.change(dispute, ruling, by=LEAD, **BAD_RULE)
    assert pull(dispute)[0] == "rejected"
    real_studio.change(dispute, ruling, by=ANA, **GOOD_RULE)
    assert pull(dispute)[0] == "rejected"


def test_a_ruling_that_settles_nothing_leaves_the_item_to_others(real_studio, dispute):
    real_studio.answer(dispute, by=CAM, **GOOD_RULE, wording="If [person A] met him, she knows him.")
    assert pull(dispute)[0] == "disputed"
    second = real_studio.seats(purpose="adjudication")[-1]
    assert len(second.data["curate_versions"]) == 1
    real_studio.answer(second, by=BEN, **reworded("met"))
    assert pull(dispute)[0] == "edited"
    assert (entry(dispute.item).status, latest(dispute.item).item.content.text) == (
        "replaced",
        reworded("met")["wording"],
    )

"""Each form, through a real Label Studio."""

import pytest

from tests.commands import run
from tests.review.samples import FORMS, REAL, items_of
from tests.review.studios import ANA, PEOPLE, add, entry, latest

pytestmark = REAL


@pytest.mark.parametrize("kind", FORMS)
def test_a_form_goes_from_push_to_verdict(real_studio, kind):
    studio, form, items = real_studio, FORMS[kind], items_of(kind, 6)
    skipped, doubled, invalid, edited, disputed, refused = ids = add(*items)
    contents = {item.id: item.content for item in items}
    push = ("review", "push", kind, "--reviewers", 2, "--json")

    def accept(seat, **fields):
        return studio.answer(seat, **form.accepting(contents[seat.item]), **fields)

    def reject(seat):
        return studio.answer(seat, **form.rejecting(contents[seat.item]))

    assert run(*push).json["by_reviewer"] == dict.fromkeys(PEOPLE, 4)
    everything = studio.seats()
    seats = {id: [seat for seat in everything if seat.item == id] for id in ids}
    assert len({seat.project for seat in everything}) == 3

    studio.skip(seats[skipped][0]), accept(seats[skipped][1])
    reject(seats[doubled][0]), accept(seats[doubled][0])
    choice = next(iter(form.accepting(contents[invalid])))
    faulty = studio.answer(seats[invalid][0], **form.accepting(contents[invalid]) | {choice: "Perhaps"})
    accept(seats[invalid][1])
    field, text = form.edit(contents[edited]) if form.edit else (None, None)
    accept(seats[edited][0], **({field: text} if field else {})), accept(seats[edited][1])
    accept(seats[disputed][0]), reject(seats[disputed][1])
    reject(seats[refused][0]), reject(seats[refused][1])

    pulled = run("review", "pull", "--json").json
    assert (pulled["new"], pulled["skipped"]) == (12, 1)
    assert [(each["reviewer"], choice in each["problem"]) for each in pulled["invalid"]] == [
        (seats[invalid][0].reviewer, True)
    ]
    assert [entry(id).accepted_by for id in (skipped, doubled, invalid, disputed)] == [0, 0, 0, 0]
    assert (entry(refused).status, entry(refused).stage) == ("rejected", "review")
    new = latest(edited)
    if form.edit:
        assert (new.item.replaces, new.key, new.item.origin.text_by) == (edited, edited, "reviewer")
        assert new.check.status == ("proved" if kind == "logicbench.scenario" else "well_formed")
        contents[new.item.id] = new.item.content

    # The skipped item goes to the third person, and the edit to someone other than its author.
    assert run(*push).json["tasks"] == 1 + bool(form.edit)
    for seat in [seat for seat in studio.seats() if seat not in everything and not seat.notice]:
        assert seat.reviewer != seats[skipped if seat.item == skipped else edited][0].reviewer
        accept(seat)
    accept(seats[doubled][1])
    studio.change(seats[invalid][0], faulty, **form.accepting(contents[invalid]))
    (dispute,) = studio.seats(purpose="adjudication")
    assert dispute.item == disputed and "rejects it" in dispute.data["dispute"] and "@" not in dispute.data["dispute"]
    studio.answer(dispute, by=ANA, **form.rejecting(contents[disputed]))

    pulled = run("review", "pull", "--json").json
    assert (pulled["changed"], pulled["invalid"]) == (1, [])
    assert [latest(id).accepted_by for id in ids] == [2, 2, 2, 2, 0, 0]
    assert entry(disputed).reason.startswith("rejected in adjudication")
    assert run(*push).json["tasks"] == 0

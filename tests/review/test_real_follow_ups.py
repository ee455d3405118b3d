"""Sending some of the items, and then only what their answers call for."""

from tests.commands import run
from tests.review.samples import GOOD_RULE, REAL, reworded, rule
from tests.review.studios import add, latest, ledger

pytestmark = REAL


def test_what_a_limit_leaves_is_not_sent_and_follow_ups_go_alone(real_studio):
    add(*map(rule, range(30)))
    assert "Not sent: 27 items" in run("review", "push", "--limit", 3).out
    assert len(ledger().cases) == 3
    status = run("review", "status", "--json").json
    assert status["backlog"] == {"iknow.rule": {"not_sent": 27, "waiting": 3, "follow_ups": 0}}
    assert status["verdicts"]["iknow.rule"]["waiting"] == 3

    first = real_studio.seats()
    skipped, edited, _ = sorted({seat.item for seat in first})
    odd = {next(seat.task for seat in first if seat.item == id): id for id in (skipped, edited)}
    for seat in first:
        if odd.get(seat.task) == skipped:
            real_studio.skip(seat)
        else:
            real_studio.answer(seat, **reworded("seen") if seat.task in odd else GOOD_RULE)
    said = run("review", "pull").out
    assert "1 accepted, 1 edited, 2 waiting; 27 not sent" in said
    assert "lack a reviewer: 2. `curate review push --follow-ups`" in said

    assert run("review", "push", "--follow-ups", "--dry-run", "--json").json["tasks"] == 2
    run("review", "push", "--follow-ups")
    assert sorted(seat.item for seat in real_studio.seats() if seat not in first) == sorted(
        [skipped, latest(edited).item.id]
    )
    assert "--follow-ups" not in run("review", "pull").out

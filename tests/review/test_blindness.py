"""An explanation gives the answer away, so a blind reviewer is never sent one."""

from itertools import islice

import pytest

from curate.core import registry
from curate.review.layouts import form_of
from tests.commands import run
from tests.review.samples import FORMS, items_of, rule
from tests.review.studios import add


def explanations(kind, items):
    for config in registry.family(registry.family_of(kind)).configs.values():
        if config.kind == kind and "explanation" in config.schema.names:
            yield from (row.values["explanation"] for row in islice(config.rows(items, config.options(), 0), 200))


@pytest.mark.slow
def test_no_rows_explanation_is_in_its_items_task(studio):
    looked_for = 0
    for kind in FORMS:
        items = items_of(kind, 5)
        add(*items)
        run("review", "push", kind)
        sent = "\n".join(text for seat in studio.seats() for text in seat.data.values())
        for explanation in filter(None, explanations(kind, items)):
            assert explanation not in sent
            looked_for += 1
    assert looked_for >= 5


@pytest.mark.parametrize(("flag", "sent"), [("--blind", ""), ("--no-blind", "because")])
def test_a_form_that_shows_an_explanation_does_so_only_when_not_blind(studio, monkeypatch, flag, sent):
    form = form_of("iknow.rule")
    show = form.show
    monkeypatch.setattr(form, "show", lambda *args: {**show(*args), "explanation": "because"})
    add(rule(1))
    run("review", "push", flag)
    assert {seat.data["explanation"] for seat in studio.seats()} == {sent}

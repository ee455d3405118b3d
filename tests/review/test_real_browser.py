"""A reviewer logs in, and labels one item of each form from the keyboard."""

import pytest

from curate.core.items import Item
from tests import toy as sums
from tests.commands import run
from tests.review.browsing import FORM, visiting
from tests.review.samples import BAD_RULE, GOOD_RULE, REAL, WHY, items_of
from tests.review.studios import ANA, BEN, CAM, add, entry, latest

pytestmark = REAL

MARKUP = "x<y <script>window.hit=1</script> <b>&amp;</b> $rule"
WIDTHS = "boxes => boxes.map(box => box.clientWidth)"


def marked(kind, **changes):
    (item,) = items_of(kind, 1)
    content = item.content.model_copy(update={name: change(item.content) for name, change in changes.items()})
    return Item(kind, content, item.origin)


def with_first(queries):
    return (queries[0].model_copy(update={"text": f"{MARKUP} {queries[0].text}"}), *queries[1:])


def label(visitor, name, seat, keys, typed, shown=MARKUP):
    page = visitor.page
    visitor.open_queue_of(seat)
    assert shown in visitor.text() and page.locator(".notice").is_hidden()
    visitor.press(keys)
    for field, text in typed.items():
        visitor.type(field, text)
    assert min(page.locator(f"{FORM} textarea:visible").evaluate_all(WIDTHS), default=400) >= 400
    assert page.evaluate("window.hit") is None
    visitor.submit(name)


@pytest.mark.usefixtures("toy")
def test_one_item_of_each_form_is_labelled_in_a_browser(real_studio):
    rule = marked("iknow.rule", text=lambda rule: f"{rule.text} {MARKUP}")
    wording = marked("iknow.wording", label=lambda wording: f"{wording.label} {MARKUP}")
    (case,) = items_of("iknow.knowledge-base", 1)
    (quadruple,) = items_of("ascb.quadruple", 1)
    scenario = marked("logicbench.scenario", queries=lambda scenario: with_first(scenario.queries))
    group = marked(
        "membership.set",
        elements=lambda _: (MARKUP, "oak", "elm"),
        type=lambda _: "related",
        intruder=lambda _: "teapot",
        connection=lambda _: "trees",
    )
    plain = sums.item(1, 2, text=MARKUP)
    answers = ["1234567890"[n] if each.answer else "qwertyuiop"[n] for n, each in enumerate(scenario.content.queries)]
    new_q2 = f"{MARKUP}: {quadruple.content.q2}"
    work = {
        "rule": (rule, "4y", {"reason": WHY}),
        "wording": (wording, "a", {}),
        "knowledge-base": (case, "r", {"reason": "a name does not fit"}, f"Answer: {case.content.labels.answer}"),
        "quadruple": (quadruple, "235a", {"q2": new_q2}, quadruple.content.proof.answers[0][0]),
        "scenario": (scenario, [*answers, "z"], {}),
        "set": (group, "2a", {}),
        "plain": (plain, "a", {}),
    }
    ids = add(*(item for item, *_ in work.values()))
    run("review", "push", *(flag for id in ids for flag in ("--id", id)), "--reviewers", 1, "--team", ANA)

    (disputed,) = add(marked("iknow.rule", text=lambda rule: f"Disputed: {rule.text}"))
    run("review", "push", "--id", disputed, "--team", f"{BEN},{CAM}")
    first, second = real_studio.seats(disputed)
    real_studio.answer(first, **GOOD_RULE)
    real_studio.answer(second, **BAD_RULE | {"reason": f"{WHY} {MARKUP}"})
    run("review", "pull")

    seats = {seat.item: seat for seat in real_studio.seats(reviewer=ANA)}
    with visiting(real_studio.url) as visitor:
        visitor.log_in(ANA)
        for name, (item, *how) in work.items():
            label(visitor, name, seats[item.id], *how)
        label(visitor, "adjudication", *real_studio.seats(purpose="adjudication"), "1y", {"reason": WHY})

    assert run("review", "pull", "--json").json["invalid"] == []
    assert [entry(item.id).accepted_by for item in (rule, wording, scenario, group, plain)] == [1] * 5
    assert (entry(case.id).reason, entry(disputed).status) == ("rejected by reviewers: a name does not fit", "rejected")
    assert latest(quadruple.id).item.content == quadruple.content.model_copy(update={"q2": new_q2, "proof": None})

import json

import pytest

from curate.core import registry
from curate.errors import InputError
from curate.files.documents import read_yaml
from curate.review.known import KnownItem, Score, Standing, known_items
from curate.review.layouts import form_of
from tests.commands import run
from tests.review.samples import GOOD_RULE, VETO, rule
from tests.review.studios import ANA, BEN, CAM, add, entry

KINDS = ["iknow.rule", "iknow.wording", "ascb.quadruple", "logicbench.scenario", "membership.set"]


@pytest.mark.parametrize("kind", KINDS)
def test_shipped_known_items_are_sound_and_say_who_labelled_them(kind):
    assert read_yaml(form_of(kind).folder / "known.yaml")["labelled_by"] == "model"
    items = known_items(kind)
    assert sum(len(each.answers) for each in items[:20]) == 20
    assert len({each.item(kind).id for each in items}) == len(items)
    for each in items:
        content = each.item(kind).content
        assert registry.kind(kind).check(content).status != "failed", content
        assert form_of(kind).gold(content).items() <= each.answers.items()


def take(studio, seats, wrong=0):
    for number, seat in enumerate(seats):
        answers = json.loads(seat.known)["answers"]
        if number < wrong:
            ((name, right),) = answers.items()
            others = {"plausibility": ["Unrelated", "Less likely"], "english": ["Matches", "Does not match"]}[name]
            answers = {name: next(other for other in others if other != right)}
        studio.answer(seat, **GOOD_RULE | answers)


def standings(*flags):
    return {each["email"]: each["standing"] for each in run("review", "qualify", *flags, "--json").json["reviewers"]}


def test_the_pass_mark_is_16_of_20_and_those_who_fail_are_not_counted(studio):
    (id,) = add(rule(1))
    run("review", "push", "--team", f"{ANA},{BEN}")
    studio.answer(*studio.seats(reviewer=ANA), **GOOD_RULE)
    studio.answer(*studio.seats(reviewer=BEN), **VETO)
    assert standings() == dict.fromkeys([ANA, BEN, CAM], "testing")
    assert entry(id).status == "rejected"

    tests = {name: studio.seats(purpose="qualification", reviewer=name) for name in (ANA, BEN, CAM)}
    assert [len(test) for test in tests.values()] == [20, 20, 20]
    take(studio, tests[ANA], wrong=4), take(studio, tests[BEN], wrong=5), take(studio, tests[CAM][:10])
    assert standings() == {ANA: "passed", BEN: "failed", CAM: "testing"}
    assert entry(id).status == "live"
    assert run("review", "push", "--team", f"{ANA},{BEN},{CAM}", "--json").json["tasks"] == 0
    take(studio, tests[CAM][10:])
    assert run("review", "push", "--json").json["by_reviewer"] == {CAM: 1}

    assert standings("--pass-mark", 0.75)[BEN] == standings()[BEN] == "passed"
    assert entry(id).status == "rejected"
    figures = run("review", "status", "--json").json["reviewers"]
    assert [(each["known_accuracy"], each["median_seconds"]) for each in figures] == [(0.8, 12), (0.75, 12), (1, 12)]


def test_a_policy_can_demand_a_pass(studio):
    add(rule(1))
    run("review", "qualify", "--team", ANA)
    take(studio, studio.seats(purpose="qualification"))
    assert run("review", "push", "--qualified", "--json").json["by_reviewer"] == {ANA: 1}


def test_a_deleted_test_is_sent_again_without_what_was_answered(studio):
    run("review", "qualify", "iknow.rule", "--team", ANA)
    seats = studio.seats(purpose="qualification")
    take(studio, seats[:12])
    run("review", "pull")
    studio.delete_project(seats[0].project)
    assert run("review", "qualify", "iknow.rule", "--team", ANA, "--json").json["sent"] == 8
    take(studio, studio.seats(purpose="qualification"))
    assert standings("iknow.rule", "--team", ANA) == {ANA: "passed"}


def test_mixed_in_items_look_like_real_ones_and_can_fail_a_reviewer(studio):
    ids = add(*map(rule, range(20)))
    flags = ("--reviewers", 1, "--team", ANA, "--known-share", 0.3, "--json")
    assert run("review", "push", *flags).json["known"] == 6
    assert run("review", "push", *flags).json["tasks"] == 0
    seats = studio.seats()
    assert len({(seat.project, *seat.data) for seat in seats}) == 1
    for seat in filter(lambda seat: seat.known, seats):
        secret = json.loads(seat.known)
        assert not any(text in json.dumps(seat.data) for text in (secret["why"], *secret["answers"].values()))
    for seat in seats:
        studio.answer(seat, **GOOD_RULE | {"plausibility": "Necessarily true"})
    run("review", "pull")
    assert {entry(id).accepted_by for id in ids} == {0}
    assert run("review", "status", "--json").json["reviewers"][0]["standing"] == "failed"


@pytest.mark.parametrize(
    ("right", "answered", "state"),
    [(0, 4, "untested"), (6, 10, "untested"), (5, 10, "failed"), (4000, 5000, "untested"), (3500, 5000, "failed")],
)
def test_bad_luck_on_mixed_in_items_fails_nobody(right, answered, state):
    assert Standing(Score(), Score(answered, answered, right)).state == state


def test_users_bring_their_own_known_items(studio, tmp_path):
    file = tmp_path / "ours.yaml"

    def qualify(answer, code):
        file.write_text(json.dumps({"items": [{"content": dict(rule(1).content), "answers": answer}]}))
        return run("review", "qualify", "iknow.rule", "--known", file, code=code)

    assert "item 1: There is no choice 'Likely'" in qualify({"plausibility": "Likely"}, 2).err
    assert "Did you mean 'english'" in qualify({"englsh": "Matches"}, 2).err
    assert "Sent 3 tasks" in qualify({"plausibility": ["More likely", "Necessarily true"]}, 0).out


def test_known_items_are_read_as_people_type_them(tmp_path):
    content = "{Elements: [1984, 007, NA, null, 1.10, 'Zoe\u0308 '], Type: Unrelated}"
    (tmp_path / "k.yaml").write_text(f"labelled_by:\nitems:\n- content: {content}\n  answers: {{Type: unrelated}}")
    (known,) = known_items("membership.set", str(tmp_path / "k.yaml"))
    stored = KnownItem.model_validate_json(known.model_dump_json())
    assert stored.item("membership.set").content.elements == ("1984", "007", "NA", "null", "1.10", "Zoë")
    assert stored.answers == {"type": "Unrelated"}


@pytest.mark.parametrize(
    ("answers", "outcome"),
    [
        ("{split: false, decision: [Edit, REJECT]}", {"split": "No", "decision": ["edit", "reject"]}),
        ("{split: Perhaps}", "item 1: There is no choice 'Perhaps'"),
        ("{split: Yes, Split: No}", "given twice"),
        ("{split: []}", "at least 1 item"),
    ],
)
def test_known_answers_take_the_forms_spelling_or_are_refused(tmp_path, answers, outcome):
    (tmp_path / "k.yaml").write_text(f"items:\n- content: {{q1: a, q2: b, q3: c, q4: d}}\n  answers: {answers}")
    if isinstance(outcome, dict):
        assert known_items("ascb.quadruple", tmp_path / "k.yaml")[0].answers == outcome
    else:
        with pytest.raises(InputError, match=outcome):
            known_items("ascb.quadruple", tmp_path / "k.yaml")


def test_a_failure_on_mixed_in_items_cannot_be_answered_away(studio):
    add(*map(rule, range(20)))
    run("review", "push", "--reviewers", 1, "--team", ANA, "--known-share", 0.3)
    known = [seat for seat in studio.seats() if seat.known]
    given = [studio.answer(seat, **GOOD_RULE | {"plausibility": "Necessarily true"}) for seat in known]
    run("review", "pull")
    assert studio.seats() == known
    for seat, annotation in zip(known, given, strict=True):
        studio.change(seat, annotation, **GOOD_RULE | json.loads(seat.known)["answers"])
    assert standings("--team", BEN)[ANA] == "failed"
    assert standings("--again") == {ANA: "testing", BEN: "testing", CAM: "testing"}
    assert len(studio.seats(purpose="qualification", reviewer=BEN)) == 20


def test_a_lower_pass_mark_gives_back_the_rest_of_a_test(studio):
    standings("iknow.rule", "--team", ANA)
    take(studio, studio.seats(purpose="qualification")[:5], wrong=5)
    assert (standings("iknow.rule", "--team", ANA), len(studio.seats(purpose="qualification"))) == ({ANA: "failed"}, 5)
    assert standings("iknow.rule", "--team", ANA, "--pass-mark", 0.7) == {ANA: "testing"}
    take(studio, studio.seats(purpose="qualification")[5:])
    assert standings("iknow.rule", "--team", ANA) == {ANA: "passed"}

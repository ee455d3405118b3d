"""Pulling from a file, and results that the server never validated."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.core.forms import InvalidAnswer
from curate.core.items import Item
from curate.review.layouts import form_of, layout_for, read_result
from tests.commands import run
from tests.review.samples import BAD_RULE, GOOD_RULE, VETO, WHY, rule
from tests.review.studios import PEOPLE, add, entry

LAYOUT = layout_for(form_of("iknow.rule"), rule(1).content)


def export(studio, file, encoding="utf-8"):
    file.write_text(json.dumps([task for project in studio.stored for task in studio.tasks(project)]), encoding)
    return file


@pytest.fixture
def vetoed(studio):
    (id,) = add(rule(1))
    run("review", "push")
    first, second = studio.seats()
    studio.answer(second, **GOOD_RULE)
    return id, first, studio.answer(first, **VETO)


def test_a_file_gives_the_servers_verdict_and_an_older_one_changes_nothing(studio, vetoed, tmp_path):
    id, seat, annotation = vetoed
    old = export(studio, tmp_path / "old.json", "utf-16")
    run("review", "pull", old)
    assert entry(id).status == "rejected"
    assert run("review", "pull", "--json").json["new"] == 0
    studio.change(seat, annotation, **GOOD_RULE)
    run("review", "pull", export(studio, tmp_path / "new.json"))
    assert "older than what was pulled" in run("review", "pull", old).err
    assert entry(id).accepted_by == 2


def test_a_file_and_the_server_agree_on_an_answer_with_stray_spaces(studio, vetoed, tmp_path):
    _, seat, annotation = vetoed
    studio.change(seat, annotation, **VETO | {"reason": VETO["reason"] + "\xa0 "})
    run("review", "pull")
    assert run("review", "pull", export(studio, tmp_path / "export.json"), "--json").json["changed"] == 0
    (tmp_path / "failed.json").touch()
    assert "failed.json has no tasks" in run("review", "pull", tmp_path / "failed.json").err


def test_markup_stays_text_from_the_form_to_the_terminal(studio):
    markup = "[/b] {{ 7 * 7 }} <i>$rule</i> %s"
    content = rule(1).content
    marked = {"text": f"{markup} knows [person B].", "variables": content.variables | {"x": "/b"}}
    add(Item("iknow.rule", content.model_copy(update=marked)))
    run("review", "push")
    first, second = studio.seats()
    assert first.data["sentence"].startswith(markup) and "7 * 7" not in first.layout
    studio.answer(first, **GOOD_RULE)
    studio.answer(second, **BAD_RULE | {"reason": f"{WHY} {markup}"})
    run("review", "pull")
    assert f"{WHY} {markup}" in studio.seats(purpose="adjudication")[0].data["dispute"]
    assert set(markup.split()) <= set(run("review", "status").out.split())


def test_an_author_can_be_an_object(studio, vetoed, tmp_path):
    file = export(studio, tmp_path / "export.json")
    tasks = json.loads(file.read_text())
    for task in tasks:
        (annotation,) = task["annotations"]
        annotation["completed_by"] = {"id": 99, "email": PEOPLE[annotation["completed_by"] - 1].upper()}
    file.write_text(json.dumps(tasks))
    run("review", "pull", file)
    assert run("review", "pull", "--json").json["changed"] == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"id": 1, "plausibility": "Unrelated"}]', "not JSON-MIN"),
        ('[{"id": 1, "data": {"text": "other"}, "annotations": []}]', "was pushed from the workspace"),
        ('[{"id": 1, "data": {}, "annotations": [{"result": []}]}]', "id"),
        ('[{"id": 1, "data"', "not valid JSON"),
        ("[3]", "line 1"),
    ],
)
def test_a_wrong_file_is_refused_and_no_other_is_half_read(studio, vetoed, tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    assert cause in run("review", "pull", export(studio, tmp_path / "good.json"), tmp_path / "bad.json", code=2).err
    assert entry(vetoed[0]).status == "live"


def part(name, **value):
    return {"from_name": name, "value": value}


GOOD = [part("english", choices=["Matches"]), part("reason", text=["why"]), part("plausibility", choices=["Unrelated"])]


@pytest.mark.parametrize(
    ("result", "problem"),
    [
        ([], "'plausibility' is not answered"),
        (None, "not in Label Studio's format"),
        ([GOOD[0], part("reason", text=[" "]), GOOD[2]], "'reason' is not answered"),
        ([*GOOD, GOOD[0]], "answered twice"),
        ([*GOOD, part("mood", choices=["Fine"])], "no field 'mood'"),
        ([*GOOD[:2], part("plausibility", choices=["Unrelated", "Less likely"])], "takes one of"),
        ([*GOOD, part("wording", text=[7])], "takes text"),
    ],
)
def test_an_invalid_result_names_its_fault(result, problem):
    with pytest.raises(InvalidAnswer, match=problem):
        read_result(LAYOUT, result)


def test_half_a_surrogate_pair_does_not_stop_a_pull(studio, vetoed):
    id, seat, annotation = vetoed
    studio.change(seat, annotation, **VETO | {"reason": VETO["reason"] + " \ud83d"})
    run("review", "pull")
    assert entry(id).reason.endswith(" ?")


WORDS = st.sampled_from(["from_name", "value", "choices", "text", "reason", "plausibility", "Unrelated"])
JSON = st.recursive(st.none() | st.integers() | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner))
PARTS = st.fixed_dictionaries({"from_name": WORDS | JSON, "value": st.dictionaries(WORDS, JSON)}) | JSON


@given(st.lists(PARTS, max_size=2), st.integers(1, 3))
def test_any_result_is_an_answer_or_invalid(extra, kept):
    with contextlib.suppress(InvalidAnswer):
        assert read_result(LAYOUT, GOOD[:kept] + extra).choices == {"english": "Matches", "plausibility": "Unrelated"}

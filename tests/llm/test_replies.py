import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.llm.faults import Fault
from curate.llm.replies import read_completion, read_json_object, split_reasoning

NAMES = ["choices", "message", "content", "usage", "prompt_tokens", "type", "text", "error", "refusal", "reasoning"]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just("text"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=3),
    max_leaves=8,
)


@pytest.mark.parametrize(
    "text",
    [
        '{"a": "}"}',
        'Here:\n```json\n{"a": "}"}\n```\nAnything else?',
        'Of {x, y}, first {"a": 0}; no, rather {"a": "}"}',
    ],
)
def test_json_is_found_among_prose(text):
    assert read_json_object(text) == {"a": "}"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Sure!", "no JSON object"),
        ('{"rows": [{"a": 1}, {"a": 2}', "broken"),
        ('{"a": oops, "inner": {"a": 1}}', "broken"),
        ('{"a": NaN}', "NaN"),
        ('{"a": "\\ud83d"}', "half"),
        ('{"\\ud83d": 1}', "half"),
        ('{"a": [2e999]}', "too large"),
        pytest.param('{"a":' * 101 + "1" + "}" * 101, "100 levels", id="101 levels"),
        pytest.param('{"a":' * 200_000, "nested", id="deep"),
        pytest.param('{"' * 200_000, "broken", id="many starts"),
    ],
)
def test_a_part_of_broken_json_is_never_taken_for_the_whole(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_json_object(text)


@pytest.mark.parametrize(("reported", "taken"), [(12, 12), (-4, 0), (1e30, 0)])
def test_an_impossible_count_of_tokens_is_ignored(reported, taken):
    body = {"choices": [{"message": {"content": "yes"}}], "usage": {"prompt_tokens": reported}}
    assert read_completion(json.dumps(body), "").input_tokens == taken


def test_an_answer_may_mention_the_opening_tag():
    assert split_reasoning("Write <think> first.") == ("Write <think> first.", "", False)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<answer>Ghent</answer>\n<reasoning>Why.</reasoning>", "<answer>Ghent</answer>"),
        ("Ghent\n[THINK]Why.[/THINK]\nHope this helps.", "Ghent\nHope this helps."),
        ("<think>Why.</think> Ghent", "Ghent"),
        ("Why.</think> Ghent", "Ghent"),
    ],
)
def test_an_answer_may_stand_on_either_side_of_the_reasoning(content, text):
    assert split_reasoning(content) == (text, "Why.", False)


@given(JSON, JSON, JSON)
def test_any_body_gives_a_reply_or_a_value_error(content, usage, body):
    for document in (body, {"choices": [body]}, {"choices": [{"message": {"content": content}}], "usage": usage}):
        with suppress(ValueError):
            assert isinstance(read_completion(json.dumps(document), "").text, str)
        assert str(Fault(400, json.dumps(document))).endswith("(HTTP 400)")


@given(st.text('{}[]":,a1\\ \n', max_size=30))
def test_any_text_gives_an_object_or_a_value_error(text):
    with suppress(ValueError):
        assert isinstance(read_json_object(text), dict)

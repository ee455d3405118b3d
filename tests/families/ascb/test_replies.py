import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.families.ascb.replies import NAMES, UNREADABLE, abstains, read_list, read_relation
from curate.llm.chat import Reply


@pytest.mark.parametrize(
    "reply",
    [
        "Peru|Chile|Cuba",
        "| Peru | Chile | Cuba |\n",
        "Peru | Chile |\nCuba",
        "Peru | Chile | Cuba.\n\nNote: this list may be incomplete.",
        "Here are the countries: Peru | Chile | Cuba",
        "The countries are:\n\nPeru|Chile|Cuba",
        "Three countries fit.\n- Peru\n- Chile\n* **Cuba**\n\nLet me know if you need more.",
        "• Peru\r\n• Chile\r\n• Cuba",
        "Sure! The list:\n1. Peru\n2) Chile\n3. Cuba",
        "1. Peru 2. Chile 3. Cuba",
        "1. Peru | 2. Chile | 3. Cuba",
        "Peru\nChile\nCuba",
        "The answer is as follows.\n\nPeru\nChile\nCuba",
        "The countries are: Peru, Chile, and Cuba.",
        "The countries are Peru, Chile and Cuba.",
        "Peru; Chile; Cuba",
        '```json\n["Peru", "Chile", "Cuba"]\n```',
    ],
)
def test_lists_are_read_as_models_write_them(reply):
    assert read_list(reply) == ["Peru", "Chile", "Cuba"]


@pytest.mark.parametrize(
    "names",
    [
        ["Washington, D.C."],
        ["Star Wars: A New Hope", "Alien"],
        ["1. FC Köln", "Warner Bros."],
        ["-1", "1984", "3.14"],
        ["I, Robot", "The Good, the Bad and the Ugly"],
        ["Trinidad and Tobago"],
    ],
)
def test_names_stay_whole(names):
    assert read_list(" | ".join(names)) == names


def test_a_list_of_one_loses_its_marker():
    assert [read_list(reply) for reply in ("1. Peru", "- Peru", "1. FC Köln")] == [["Peru"], ["Peru"], ["1. FC Köln"]]


def test_a_cut_off_list_loses_its_last_element():
    assert read_list(Reply("Peru | Chile | Cu", "truncated")) == ["Peru", "Chile"]


@pytest.mark.parametrize("reply", ["", "idk", "IDK.", "'no answer'", "I don't know.", "idk - too obscure", " | "])
def test_abstentions(reply):
    assert abstains(read_list(reply))


def test_an_answer_with_anything_else_is_no_abstention():
    assert not abstains(["idk", "Peru"]) and not abstains(read_list("I Know What You Did Last Summer"))


@pytest.mark.parametrize(
    "reply, name",
    [
        ("**Contains** (q1 ⊃ q2)", "Contains"),
        ("contained by", "ContainedBy"),
        ("They are not disjoint, but equivalent.", "Equivalence"),
        ("Overlap\nDisjoint", UNREADABLE),
        ("Either overlap or disjoint would do.\nAnswer: Disjoint", "Disjoint"),
        ("idk", "Unknown"),
        ("Overlap or Disjoint", UNREADABLE),
        ("", UNREADABLE),
    ],
)
def test_relation_names(reply, name):
    assert read_relation(reply) == name


def test_half_of_an_escaped_character_is_replaced():
    assert read_list('["Peru\\ud83d", "Chile"]') == ["Peru\ufffd", "Chile"]


@given(st.lists(st.sampled_from([*'|\n-*:,;."[]` \0', "1. ", "2. ", "are", "idk", "Contains"]) | st.text(max_size=3)))
def test_any_reply_can_be_read(pieces):
    reply = "".join(pieces)
    assert all(element and element == element.strip() for element in read_list(reply))
    assert read_relation(reply) in (*NAMES, UNREADABLE)

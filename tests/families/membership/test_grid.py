import hashlib
from collections import Counter
from itertools import islice

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from curate.families.membership.contents import ElementSet, objection
from curate.families.membership.grid import Grid
from curate.families.membership.kinds import SetKind
from curate.families.membership.replies import read_answer
from curate.families.membership.templates import TEMPLATES, first_alike
from curate.families.membership.verifier import check_label, run_program
from tests.families.membership.simulation import paper_grid

GRID = paper_grid()
PYTHON = [template for template in TEMPLATES if template.is_python]
COMPASS = ("North", "South", "West", "East")
CODE = "Given the Python code below, what will be {}?\n\n```python\n{}\n```"
RESULT, OUTPUT = "the value of the 'result' variable", "the output"
FUNCTION = "def contains(s, item):\n    return item in s\n\n"


def unrelated(*elements, **rest):
    return ElementSet(elements=elements, type="unrelated", **rest)


def test_the_counts_are_the_papers():
    assert len(GRID.sets) == 22
    assert Counter(template.class_ for template in TEMPLATES) == {"NL1": 480, "NL2": 480, "CS": 960, "CA": 960}
    assert len({(q.set, order, q.element) for q in GRID.questions for order in q.orders}) == 3024
    assert len(GRID) == 8_709_120


@pytest.mark.parametrize(
    ("listed", "element", "text"),
    [
        (
            ("Hearts", "Clubs", "Spades"),
            "East",
            "Does the set (Hearts, Clubs, Spades) contain the character sequence East?",
        ),
        (
            ("Hearts", "Spades", "Clubs"),
            "East",
            "Does the set (Hearts, Spades, Clubs) contain the character sequence East?",
        ),
        (
            COMPASS,
            "North",
            "A set consists of the following character sequences: {'North', 'South', 'West', 'East'}\n"
            "Does this set include the character sequence 'North'?",
        ),
        (
            COMPASS,
            "North",
            CODE.format(
                RESULT,
                FUNCTION + "my_set = set(('North', 'South', 'West', 'East'))\nresult = contains(my_set, 'North')",
            ),
        ),
        (
            COMPASS,
            "North",
            CODE.format(OUTPUT, FUNCTION + 'S = set("North South West East".split())\nprint(contains(S, "North"))'),
        ),
        (COMPASS, "North", "Does the set [North, South, West, East] include the string North?"),
        (COMPASS, "North", CODE.format(RESULT, 'S = {"North", "South", "West", "East"}\nresult = "North" in S')),
    ],
)
def test_the_papers_examples_are_in_the_grid(listed, element, text):
    (place,) = (n for n, q in enumerate(GRID.questions) if q.element == element and listed in q.orders)
    question = GRID.questions[place]
    indexes = range(GRID.starts[place] + question.orders.index(listed), GRID.starts[place + 1], question.size)
    assert f"Answer with a single word. {text}" in {GRID[index].text for index in indexes}


def test_indexes_templates_and_sampled_orders_never_change():
    grid = Grid([*GRID.sets, unrelated(*"abcdefg")])
    text = "".join(grid[index].id + grid[index].text for index in range(0, len(grid), 211))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "d76cfe11ad0cc841"


def test_iterating_and_indexing_agree():
    grid = Grid([unrelated("a b", "c"), unrelated("x", "y")])
    assert list(grid) == [grid[index] for index in range(len(grid))]
    with pytest.raises(IndexError):
        grid[-1]


def test_only_code_without_a_function_renders_alike():
    repeats = [TEMPLATES[n] for n, first in enumerate(first_alike()) if first != n]
    assert {template.features["logic"] for template in repeats} == {"main"}
    assert Counter(template.class_ for template in repeats) == {"CS": 160, "CA": 96}  # CS has nothing to indent


@pytest.mark.parametrize(("listed", "element"), [(("100", "102"), "100"), (("100", "102"), "10"), (("ab",), "a")])
def test_every_program_gives_the_label(listed, element):
    assert {run_program(template, listed, element) for template in PYTHON} == {element in listed}


def test_the_verifier_notices_a_program_that_disagrees():
    split = next(template for template in PYTHON if template.is_among("split"))
    assert check_label(True, ("New York", "Lima"), "New York", split).reason.endswith("the program gives False")


@given(st.lists(st.text("a'\"\\`{}#,)é;+", min_size=1, max_size=6), min_size=3, max_size=3), st.sampled_from(PYTHON))
def test_elements_stay_data(elements, template):
    assume(not objection(unrelated(*elements)))
    *listed, other = elements
    assert run_program(template, tuple(listed), listed[0]) is True
    assert run_program(template, tuple(listed), other) is False
    assert template.render(tuple(listed), other).count("```") == 2


def test_the_teeth_are_kept_and_flagged():
    (question,) = (question for question in GRID.questions if question.ambiguous)
    assert (question.element, question.type, len(question.templates)) == ("molars", "negative-member", 2880)
    start = GRID.starts[GRID.questions.index(question)]
    flagged = {GRID[start + offset].template.class_ for offset in range(2880 * 6) if GRID[start + offset].ambiguous}
    assert flagged == {"NL1", "NL2"}


@pytest.mark.parametrize(
    ("elements", "reason", "templates"),
    [
        (("ear", "Pear"), "'ear' is inside 'Pear'", 1920),
        (("New York", "Lima"), "split() templates", 2400),
        (("1,5", "b"), "unquoted templates", 2560),
        (("O'Neill", "-5"), "", 2880),
    ],
)
def test_a_set_stays_out_of_the_templates_that_it_would_make_ambiguous(elements, reason, templates):
    check = SetKind().check(unrelated(*elements))
    assert check.status == "well_formed" and reason in check.reason
    assert {len(question.templates) for question in Grid([unrelated(*elements)]).questions} == {templates}


@pytest.mark.parametrize("elements", [("a",), ("a", "A"), ("1", "01.0"), ("a", ""), ("a", "b\nc"), ("a", "b" * 101)])
def test_a_set_that_no_template_can_take_is_refused(elements):
    assert SetKind().check(unrelated(*elements)).status == "failed"


def test_a_large_set_takes_a_sample_of_its_orders():
    grid = Grid([unrelated(*"abcdefghij", orders=30)])
    assert len(grid) == 20 * 30 * 2880
    for question in islice(grid.questions, 0, None, 7):
        assert len(set(question.orders)) == 30
        assert {tuple(sorted(order)) for order in question.orders} == {question.listed}


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Yes.", True),
        ("**TRUE**", True),
        ("_No_", False),
        ("The result is `False`, so no.", False),
        ("Yes, North is there", True),
        ("North", None),
        ("Nothing; yesterday", None),
        ("Yes and no", None),
        ("", None),
    ],
)
def test_replies_are_read_by_whole_words(text, answer):
    assert read_answer(text) is answer

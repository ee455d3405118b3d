import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curate.errors import InputError
from curate.logic.rules import MAX_RULE_LENGTH, Atom, Rule, parse_rule

CANONICAL = {
    "a(x,y) -> b(x,y)": "subrelation",
    "a(y,x) -> a(x,y)": "symmetric",
    "a(y,x) -> b(x,y)": "inverse",
    "a(x,y) & b(y,z) -> c(x,z)": "chain",
    "a(y,x) & b(z,y) -> c(x,z)": "chain",
    "c(x,z) -> exists y: a(x,y) & b(y,z)": "existential",
    "a(x,y) -> !b(x,y)": "negation",
    "a(x,y) -> !a(y,x)": "negation",
    "a(x,y) & b(z,y) -> !c(x,z)": "negated_chain",
    '"director/manager"(x,y) -> "a \\"b\\", -> c"(x,y)': "subrelation",
    "exists(x,y) -> exists(x,y)": "subrelation",
    "né_à(x,y) -> 007(x,y)": "subrelation",
}


@pytest.mark.parametrize(("text", "template"), CANONICAL.items())
def test_each_template_reads_and_prints(text, template):
    rule = parse_rule(text)
    assert (str(rule), rule.template) == (text, template)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("a(x,y)->b(y,x)", "a(y,x) -> b(x,y)"),
        (" b(city, land) ∧ a(who, city) → c(who, land) ", "a(x,y) & b(y,z) -> c(x,z)"),
        ("a(x,y) & b(y,z) -> c(z,x)", "b(y,x) & a(z,y) -> c(x,z)"),
        ("c(x,y) → ∃z: b(z,y) ∧ a(x,z)", "c(x,z) -> exists y: a(x,y) & b(y,z)"),
        ('"a"(q,p) -> ¬b(p,q)', "a(x,y) -> !b(y,x)"),
    ],
)
def test_rules_that_say_the_same_are_equal(text, canonical):
    assert parse_rule(text) == parse_rule(canonical)
    assert str(parse_rule(text)) == canonical


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "character 1, expected a relation but found the end"),
        ("a(x,y) => b(x,y)", "character 8, expected '&' or '->'"),
        ("born in(x,y) -> b(x,y)", "character 6, .* double quotes"),
        ("a(x,y) -> b(x,y", "character 16, expected '\\)'"),
        ('"\\ud800"(x,y) -> b(x,y)', "JSON string"),
        ('"a(x,y) -> b(x,y)', "JSON string"),
        ("a(x,x) -> b(x,x)", "two different variables"),
        ("a(x,y) -> b(x,z)", "variable z is neither"),
        ("c(x,z) -> exists x: a(x,y) & b(y,z)", "after 'exists'"),
        ("a(x,y) -> exists z: b(x,z)", "same two variables"),
        ("a(x,y) & b(x,y) -> c(x,y)", "link three variables"),
        ("c(x,z) -> !a(x,y) & b(y,z)", "variable y is neither"),
        ("a(x,y) -> !b(x,y) & c(x,y)", "a negation has"),
        ("a(x,y) & b(y,z) & c(z,w) -> d(x,w)", "one or two"),
        ("a" * MAX_RULE_LENGTH + "(x,y) -> b(x,y)", "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rule(text)


def test_the_worked_examples_print_as_written(real_data):
    texts = [r["rule"] for path in (real_data / "mln").glob("*.json") for r in json.loads(path.read_text())["rules"]]
    assert texts and [str(parse_rule(text)) for text in texts] == texts


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_relation_name_survives_printing(a, b):
    rule = Rule((Atom(a, "y", "x"), Atom(b, "y", "z")), (Atom(a, "x", "z"),))
    assert parse_rule(str(rule)) == rule


@settings(max_examples=600)
@given(
    st.sampled_from(list(CANONICAL)),
    st.integers(0, 40),
    st.integers(0, 6),
    st.text(max_size=3) | st.sampled_from(["x", "z", "!", "exists", "exists y:", "& d(z,x)", '"', "\\", "->"]),
)
def test_damaged_text_gives_a_rule_or_our_error(text, start, length, insert):
    try:
        rule = parse_rule(text[:start] + insert + text[start + length :])
    except InputError as error:
        assert str(error).startswith("Cannot read the rule")
    else:
        assert parse_rule(str(rule)) == rule

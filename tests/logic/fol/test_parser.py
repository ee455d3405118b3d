import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curate.logic.fol import FormulaError, parse_formula, print_formula, read_back
from curate.logic.fol.parser import MAX_DEPTH, MAX_LENGTH
from tests.logic.fol.strategies import formulas


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("∀x. Bird(x) → CanFly(x)", "∀x (Bird(x) → CanFly(x))"),
        ("forall x, y: R(x,y) => x != y", "∀x ∀y (R(x, y) → x ≠ y)"),
        ("exists x (P(x) && !Q(x)) or R", "∃x (P(x) ∧ ¬Q(x)) ∨ R"),
        ("A | B & C xor D -> E -> F <-> G", "((A ∨ (B ∧ C)) ⊕ D → (E → F)) ↔ G"),
        ("A ⟷ ~B.", "A ↔ ¬B"),
        ("1 < a + 2 * -b <= 5.5", "1 < a + 2 * (0 - b) ∧ a + 2 * (0 - b) ≤ 5.5"),
        ("forall n in Int. n % 2 == 0", "∀n (n ∈ ℤ → n mod 2 = 0)"),
        ("Notable(order) AND NOT in(android, y42.3billion)", "Notable(order) ∧ ¬in(android, y42.3billion)"),
        ('Likes(rene\u0301, "New York")', 'Likes(rené, "New York")'),
    ],
)
def test_reads_unicode_and_ascii(text, printed):
    assert print_formula(parse_formula(text)) == printed


@pytest.mark.parametrize(
    ("text", "problem", "position"),
    [
        ("", "ends too early", 1),
        ("P(a", "')' is missing", 4),
        ("P(a)) ∧ Q", "unexpected ')'", 5),
        ("P(a) ? Q", "unexpected '?'", 6),
        ("∀x P(x) → Q(x)", "needs brackets", 13),
        ("∀x (x)", "where a statement is needed", 5),
        ("P(a) ∧ 3", "where a statement is needed", 8),
        ("P(A ∧ B)", "where a name or a number is needed", 3),
        ("And(P, Q)", "is a connective", 1),
        ("__import__('os').system('ls')", "unexpected", 12),
        ('P("\ud800")', "surrogate", 4),
        ("a = " + "9" * 31, "30 digits", 5),
        ("¬" * MAX_DEPTH + "P", "nesting", MAX_DEPTH + 1),
        ("∀" + ",".join(["x"] * 1500) + " P(x)", "nesting", 2 * MAX_DEPTH),
        ("P" * (MAX_LENGTH + 1), "4000 characters", MAX_LENGTH + 1),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_an_error_gives_its_position(text, problem, position):
    with pytest.raises(FormulaError) as caught:
        parse_formula(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert problem in str(error)
    assert str(error).endswith(f"at character {position}")


@pytest.mark.parametrize("text", ["(" * 1900 + "P" + ")" * 1900, " ∧ ".join(["P(a)"] * 500), "¬" * 59 + "P"], ids=len)
def test_formulas_at_the_limits_are_read(text):
    formula = parse_formula(text)
    assert parse_formula(print_formula(formula)) == formula


@given(formulas, st.booleans())
def test_what_is_printed_reads_back_the_same(formula, ascii):
    assert parse_formula(print_formula(formula, ascii=ascii)) == formula
    assert read_back(formula).endswith(".")


PIECES = [*"∀∃¬∧∨⊕→↔=≠<≤()()[],.:+-*/%\"'∈ℤ \n\0\ud800٣²_", "x", "P", "P(x)", "f(", "1", "2.5", "not", " in Int", "∀x "]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_formula_or_our_error(text):
    try:
        formula = parse_formula(text)
    except FormulaError as error:
        assert 1 <= error.position <= len(text) + 1
    else:
        assert parse_formula(print_formula(formula)) == formula
        assert read_back(formula)

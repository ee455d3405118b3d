from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curate.logic.fol import Theory, Undecided, entailment, parse_formula, satisfiable, unsat_core
from tests.logic.fol.strategies import formulas, has_model, monadic


def parsed(text):
    return [parse_formula(part) for part in text.split(";") if part]


ENDLESS = parsed("∀x ∃y L(x,y); ∀x ¬L(x,x); ∀x,y,z (L(x,y) ∧ L(y,z) → L(x,z))")


@pytest.mark.parametrize(
    ("premises", "conclusion", "verdict"),
    [
        ("∀x (Man(x) → Mortal(x)); Man(s)", "Mortal(s)", "true"),
        ("P(a) ⊕ Q(a); P(a)", "Q(a)", "false"),
        ("∀x ∃y R(x,y)", "∃y ∀x R(x,y)", "unknown"),
        ("∀x ∃y R(x,y); ∀x ¬R(x,x); R(a,b)", "∃y ∀x (x ≠ y → R(x,y))", "unknown"),
        ("∀x ∃y R(x,y); ∀x,y (R(x,y) → ¬R(y,x))", "∃x R(x,x)", "false"),
        ("P; ¬P", "Q", "inconsistent"),
        ("P(a)", "P(a, a)", "unknown"),
        ("", "a ≠ b", "unknown"),
        ("∀x (age(x) ≥ 18 → Adult(x)); age(ann) = 2 * 9", "Adult(ann)", "true"),
        ("n > 3", "n ≥ 4", "unknown"),
        ("n > 3; n ∈ ℤ", "n ≥ 4", "true"),
        ("", "∀n ∈ ℤ (n mod 2 = 0 ∨ n mod 2 = 1)", "true"),
        ("", "∃n ∈ ℤ (2 * n = 7)", "false"),
        ("", "7 / 2 = 3.5 ∧ -7 mod 2 = 1 ∧ 0.1 + 0.2 = 0.3", "true"),
        ("w * h = 12; w = 3", "h = 4", "true"),
        ('"assert false) ("(a)', "g0 ∨ s0(identity)", "unknown"),
    ],
)
def test_entailment(premises, conclusion, verdict):
    assert entailment(parsed(premises), parse_formula(conclusion)) == verdict


def test_distinct_names_are_things_and_not_numbers():
    assert not satisfiable(parsed("mother(a) = b; mother(a) = c"), distinct_names=True)
    assert satisfiable(parsed("n = 3; m = 3"), distinct_names=True)
    assert unsat_core(parsed("∀x (x = a); Q; P(b)"), distinct_names=True) == [0, 2]


def test_the_penguin_core_is_its_three_beliefs():
    beliefs = parsed("Cat(tom); ∀x. Bird(x) → CanFly(x); Bird(penguin); Bird(robin); ¬CanFly(penguin)")
    assert unsat_core(beliefs) == [1, 2, 4]
    assert unsat_core(beliefs[:4], beliefs[4:]) == [1, 2]
    assert unsat_core(beliefs[:4]) is None


def test_a_subset_is_judged_as_it_would_be_alone():
    theory = Theory(parsed("∀x (x = a); size(a) > 3; P"))
    assert theory.satisfiable([0, 2])
    assert theory.unsat_core() == [0, 1]


@pytest.mark.parametrize("hard", [ENDLESS, parsed("∀x (f(x + 1) > f(x) * f(x))")])
def test_giving_up_is_never_an_answer(hard):
    with pytest.raises(Undecided):
        satisfiable(hard, effort=200_000)
    assert entailment(hard, parse_formula("Q"), effort=20_000) == "undecided"


def test_answers_do_not_depend_on_earlier_or_concurrent_work():
    chain = parsed(";".join(f"∀x (P{i}(x) → P{i + 1}(x) ∨ P{i + 2}(x))" for i in range(8)) + ";P0(a);¬P8(a);¬P9(a)")

    def at(effort):
        try:
            return unsat_core(chain * 2, effort=effort)
        except Undecided:
            return None

    efforts = [int(50 * 1.6**step) for step in range(14)]
    first = [at(effort) for effort in efforts]
    assert first[0] is None
    assert first[-1]
    entailment(ENDLESS, chain[0], effort=20_000)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(at, efforts[::-1])) == first[::-1]


@settings(max_examples=60)
@given(st.lists(monadic, min_size=2, max_size=7))
def test_verdicts_and_cores_match_brute_force(given):
    core = unsat_core(given)
    assert (core is None) == has_model(given)
    if core is not None:
        assert not has_model([given[index] for index in core])
        assert all(has_model([given[index] for index in core if index != out]) for out in core)


@settings(max_examples=60)
@given(formulas)
def test_no_formula_refutes_itself_or_crashes_the_solver(formula):
    assert entailment([formula], formula, effort=20_000) in ("true", "inconsistent", "undecided")


def test_finds_a_small_model_where_matching_would_invent_things_without_end():
    texts = [
        "∀x (Patient(x) → ∃y (Nurse(y) ∧ Watches(y, x)))",
        "¬∃x (Nurse(x) ∧ ∀y (Patient(y) → Watches(x, y)))",
        "Patient(bose)",
        "∃x (Nurse(x) ∧ Watches(x, bose))",
        "¬¬∀x (Nurse(x) → ∃y (Patient(y) ∧ ¬Watches(x, y)))",
    ]
    assert satisfiable(list(map(parse_formula, texts)), distinct_names=True)

from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curate.families.logicbench.conflicts import conflicts_of, minimal_conflicts, subtleties_of
from curate.families.logicbench.consistency import conflicts_among, derive_conflicts, derive_subtleties
from curate.families.logicbench.verifier import check_scenario
from curate.logic.fol import negate, parse_formula
from tests.families.logicbench.examples import CHAIN, CONTEXT, QUERIES, scenario
from tests.logic.fol.strategies import has_model, monadic


def test_lists_every_conflict_of_a_chain_without_its_context():
    assert check_scenario(CHAIN).status == "proved"
    assert conflicts_of(CHAIN) == derive_conflicts(CHAIN) == ((-3, -4, -5), (1, 2, 3), (1, 2, -4, -5))


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (scenario(2, CONTEXT, "A(c)?; B(c)?"), "wrong size: it has 2 queries"),
        (scenario(2, CONTEXT + "; A(", QUERIES), "malformed formula: context 4: a ')' is missing at character 3"),
        (scenario(2, CONTEXT, QUERIES + "; A(c)?"), "repeated query: query 6"),
        (scenario(2, CONTEXT + "; D(c); ¬B(c)", QUERIES), "contradictory context: context 1, 3, 5 cannot"),
        (scenario(2, CONTEXT, QUERIES, "P; ¬P"), "contradictory context: the definitions"),
        (scenario(2, CONTEXT, QUERIES + "; D(c)?"), "unsettled query: query 6"),
        (scenario(2, CONTEXT, QUERIES.replace("C(c)?", "C(c)!")), "wrong answer: query 5: the context gives yes"),
        (scenario(2, CONTEXT, QUERIES, "A(c)"), "trivial query: query 2"),
        (scenario(2, CONTEXT, QUERIES + "; c = d!"), "trivial query: query 6"),
        (scenario(1, "P; Q; R; S; T", "P?; Q?; R?; S?; T?"), "no conflict"),
        (scenario(1, CONTEXT, QUERIES), "wrong level: at level 1"),
        (scenario(2, CONTEXT, QUERIES + "; B(c)?"), "but no to query 3 and no to query 6 do"),
        (scenario(2, CONTEXT, QUERIES, "∀x (A(x) → C(x))"), "but yes to query 2 and no to query 5 do"),
        (scenario(3, CONTEXT, QUERIES), "wrong level: at level 3"),
    ],
)
def test_objects_with_the_cause(bad, reason):
    check = check_scenario(bad)
    assert check.status == "failed"
    assert reason in check.reason


@pytest.mark.parametrize(
    ("queries", "definitions", "needed"),
    [
        ("age(a) > 60?; ∀x (age(x) ≥ 18 → P(x))?; P(a)?", "", ["threshold"]),
        ("age(a) ≥ 18?; ∀x (age(x) ≥ 18 → P(x))?; P(a)?", "", []),
        ("Odd(a)?; Even(a)!", "∀x ¬(Odd(x) ∧ Even(x))", ["exclusion"]),
        ("Odd(a)?; Even(a)!", "∀x (Odd(x) → ¬Even(x))", ["exclusion"]),
        ("Odd(a)?; ¬Odd(a)!; Big(a)?", "∀x ¬(Odd(x) ∧ Even(x))", []),
        ("Dog(a)?; Animal(a)?", "∀x (Dog(x) → Animal(x))", []),
        ("∀x (B(x) ∧ ¬E(x) → F(x))?; B(a)?; E(a)!; F(a)?", "", ["exception"]),
        ("∃x (B(x) ∧ ¬E(x) ∧ ¬F(x))!; B(a)?; E(a)!; F(a)?", "", ["exception"]),
        ("∀x (B(x) ∧ ¬E(x) → F(x))?; ∃y (B(y) ∧ ¬E(y) ∧ ¬F(y))!", "", []),
        ("∃y ∀x R(x,y)?; ∀x ∃y R(x,y)?", "", ["nested quantifier"]),
        ("∀x ∃y R(x,y)?; ¬∀u ∃v R(u,v)!", "", []),
    ],
)
def test_a_subtlety_counts_only_where_a_conflict_needs_it(queries, definitions, needed):
    example = scenario(3, "", queries, definitions)
    assert conflicts_of(example)
    assert subtleties_of(example) == derive_subtleties(example) == needed


@pytest.mark.parametrize(
    ("queries", "conflicts"),
    [
        ("n > 3; n > 4", ((-1, 2),)),
        ("mother(a) = b; mother(a) = c", ((1, 2),)),
        ("age(a) = 5; age(a) ≤ 5; age(a) < 5", ((-2, 3), (1, -2), (1, 3), (-1, 2, -3))),
        # A yes needs three things, and the small models have two.
        ("∀x ∃y ((P(x) → Q(y) ∧ ¬P(y)) ∧ (Q(x) → ¬P(y) ∧ ¬Q(y)) ∧ (¬P(x) ∧ ¬Q(x) → P(y)))", ()),
    ],
)
@pytest.mark.parametrize("method", [minimal_conflicts, conflicts_among])
def test_conflicts_beyond_predicates(method, queries, conflicts):
    assert method(tuple(map(parse_formula, queries.split(";"))), ()) == conflicts


@settings(max_examples=25)
@given(st.lists(monadic, min_size=2, max_size=3), st.lists(monadic, max_size=1))
def test_conflicts_match_brute_force(queries, definitions):
    expected = []
    for size in range(len(queries) + 1):
        for numbers, signs in product(combinations(range(1, len(queries) + 1), size), product((-1, 1), repeat=size)):
            answers = tuple(number * sign for number, sign in zip(numbers, signs, strict=True))
            asserted = [queries[answer - 1] if answer > 0 else negate(queries[-answer - 1]) for answer in answers]
            if not any(set(known) <= set(answers) for known in expected) and not has_model(asserted + definitions):
                expected.append(answers)
    assert set(minimal_conflicts(tuple(queries), tuple(definitions))) == set(expected)
    assert set(conflicts_among(tuple(queries), tuple(definitions))) == set(expected)

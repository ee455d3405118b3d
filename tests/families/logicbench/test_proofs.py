from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from curate.core.items import Item
from curate.families.logicbench import proofs
from curate.families.logicbench.configs import Cross
from curate.families.logicbench.contents import Line, is_plain_fact
from curate.families.logicbench.explanations import explain
from curate.families.logicbench.importers import seed_items
from curate.families.logicbench.proof_checks import WrongProof, check_proofs
from curate.families.logicbench.proofs import shortest_proofs
from curate.files.canonical import digest
from curate.logic.fol import negate, print_formula
from tests.families.logicbench.examples import CHAIN, scenario
from tests.logic.fol.strategies import has_model, monadic


def proved(context, query, definitions=""):
    """The example and its one proof, which the verifier has checked."""
    example = scenario(2, context, query, definitions)
    [proof] = shortest_proofs(example)
    [measures] = check_proofs(example, [proof.lines], [True])
    assert (measures.steps, measures.case_depth) == (proof.steps, proof.case_depth)
    return example, proof


def line(formula, *statements, lines=(), supposed=False):
    return Line(formula=formula, statements=statements, lines=lines, supposed=supposed)


@pytest.mark.parametrize(
    ("context", "query", "steps", "case_depth", "lines"),
    [
        ("A(c)", "A(c)?", 0, 0, 1),
        ("age(c) = 70", "age(c) > 60?", 0, 0, 1),
        ("∀x (A(x) → B(x)); ∀x (B(x) → C(x)); ¬C(c)", "A(c)!", 2, 0, 2),
        ("∀x (A(x) → B(x)); ∀x (B(x) → C(x)); ∀x (A(x) → C(x)); A(c)", "C(c)?", 1, 0, 1),
        ("∀x (A(x) → B(x)); ∀x (B(x) → C(x))", "∀x (A(x) → C(x))?", 2, 0, 4),
        ("∃x (A(x) ∧ B(x)); ∀x (B(x) → C(x))", "∀x (A(x) → ¬C(x))!", 2, 0, 3),
        ("A(c) ∨ B(c); ∀x (A(x) → C(x)); ∀x (B(x) → C(x))", "C(c)?", 3, 1, 5),
        ("Q ∨ A ∨ B; Q ∨ A ∨ ¬B; Q ∨ ¬A ∨ C; Q ∨ ¬A ∨ ¬C", "Q?", 4, 2, 8),
        ("∀y (Drug(y) → Takes(c, y)); Drug(d)", "Takes(c, d)?", 1, 0, 1),
        ("∀x (A(x) → Takes(x, d)); Drug(d)", "∃y (Drug(y) ∧ ∀x (A(x) → Takes(x, y)))?", 1, 0, 4),
        ("A(c); ¬∃y (Drug(y) ∧ Takes(c, y))", "∃y (Drug(y) ∧ ∀x (A(x) → Takes(x, y)))!", 1, 0, 4),
        ("n + m = 5; n > 3", "m < 2?", 0, 0, 1),
    ],
)
def test_finds_the_shortest_proof(context, query, steps, case_depth, lines):
    _, proof = proved(context, query)
    assert (proof.steps, proof.case_depth, len(proof.lines)) == (steps, case_depth, lines)


@settings(max_examples=30)
@given(st.lists(monadic, min_size=1, max_size=4), monadic)
def test_steps_match_brute_force(context, query):
    answer = query if not has_model([*context, negate(query)]) else negate(query)
    assume(has_model(context) and not has_model([*context, negate(answer)]) and has_model([negate(answer)]))
    facts, rules = ([each for each in context if is_plain_fact(each) == plain] for plain in (True, False))
    subsets = (subset for size in range(len(rules) + 1) for subset in combinations(rules, size))
    fewest = next(subset for subset in subsets if not has_model([*facts, *subset, negate(answer)]))
    assert proved("; ".join(map(print_formula, context)), print_formula(answer) + "?")[1].steps == len(fewest)


RULES = "∀x (A(x) → B(x)); ∀x (B(x) → C(x)); ∀x (A(x) → C(x)); A(c); ∃x D(x)"


@pytest.mark.parametrize(
    ("proof", "cause"),
    [
        ([line("B(c)", 1, 4), line("C(c)", 2, lines=[1])], "has a proof of fewer than 2 steps"),
        ([line("C(c)", 2, 4)], "line 1 does not follow"),
        ([line("C(c)", 3, 9)], "cites what does not stand there"),
        ([line("C(c)", lines=[1])], "cites what does not stand there"),
        ([line("B(c)", 1, 4)], "does not end in the answer"),
        ([line("C(c)", supposed=True)], "does not end in the answer"),
        ([line("C(", 3, 4)], "line 1: a '\\)' is missing"),
        ([line("¬A(c)", supposed=True), line("⊥", 4, lines=[1]), line("C(c)", lines=[2])], "line 3 cites what"),
        ([line("D(X)", 5), line("D(c)", lines=[1]), line("C(c)", 3, 4)], "line 2 does not follow"),
        ([line("D(X)", 5), line("X ≠ c", lines=[1]), line("C(c)", 3, 4)], "line 2 does not follow"),
    ],
)
def test_refuses_a_wrong_proof(proof, cause):
    with pytest.raises(WrongProof, match=cause):
        check_proofs(scenario(2, RULES, "C(c)?"), [proof], [True])


def test_a_search_that_gives_up_claims_no_length(monkeypatch):
    monkeypatch.setattr(proofs, "_MOST_CANDIDATES", 0)
    example = scenario(2, RULES, "C(c)?")
    [proof] = shortest_proofs(example)
    assert proof.steps is None
    assert check_proofs(example, [proof.lines], [False])


def test_explains_a_case_split_in_the_scenarios_own_spelling():
    example, proof = proved(
        "Sings(old_mill) ∨ SpeaksDutch(old_mill); ∀x (Sings(x) → SpeaksDutch(x))", "SpeaksDutch(old_mill)?"
    )
    texts = ["The Old Mill sings or speaks Dutch.", "Whatever sings\n\nspeaks Dutch."]
    context = [each.model_copy(update={"text": text}) for each, text in zip(example.context, texts, strict=True)]
    assert explain(example.model_copy(update={"context": tuple(context)}), [proof.lines]).splitlines()[1:] == [
        "  (1) Suppose that the Old Mill does not speak Dutch.",
        "  (2) From line 1 and “The Old Mill sings or speaks Dutch”: the Old Mill sings.",
        "  (3) From line 1, line 2 and “Whatever sings speaks Dutch”: a contradiction.",
        "(4) So the supposition in line 1 is false, and the Old Mill speaks Dutch.",
        "The answer is yes.",
    ]


@pytest.mark.parametrize(
    ("context", "query", "last_line"),
    [
        ("A(c); B(c)", "A(c) ∧ B(c)?", "(1) The answer follows from “"),
        ("∀x (A(x) → B(x)); ∀x (B(x) → C(x))", "∀x (A(x) → C(x))?", "is false, which settles the question."),
    ],
)
def test_renderer_3_does_not_restate_a_compound_answer(context, query, last_line):
    example, proof = proved(context, query)
    assert last_line in explain(example, [proof.lines]).splitlines()[-2]
    assert "what the question asks is true." in explain(example, [proof.lines], renderer=2)


@pytest.mark.slow
def test_the_seeds_are_proved_and_explained():
    rows = [row.values for row in Cross().rows([*seed_items(), Item("", CHAIN)], None, 0)]
    assert {Cross().verify(row, None).status for row in rows} == {"proved"}
    assert all(len(row["explanation"].split("\n\n")) == len(row["queries"]) for row in rows)


@pytest.mark.slow
def test_renderer_2_stays_as_it_was_released():
    """Published explanations are written again to verify them, so a change in `read_back` needs a new renderer."""
    texts = []
    for item in seed_items():
        lines = [line(each.formula, number) for number, each in enumerate(item.content.statements, 1)]
        texts.append(explain(item.content, [lines] * len(item.content.queries), renderer=2))
    assert digest(texts)[:12] == "35be28116754"

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from curate.families.logicbench import balanced_sat, puzzle_checks, puzzle_search
from curate.families.logicbench.balanced_sat import balanced_clauses, draw_puzzle
from curate.families.logicbench.baselines import CROSS_BASELINES
from curate.families.logicbench.belief_propagation import believed
from curate.families.logicbench.configs import Cross
from curate.families.logicbench.contents import Query, Statement, formulas_of
from curate.families.logicbench.ladder import climb
from curate.families.logicbench.puzzle_checks import Cases, derive_cases
from curate.families.logicbench.puzzle_search import Search, search, solution_of
from curate.families.logicbench.puzzles import Puzzle, most_splits, puzzle_of
from curate.families.logicbench.rungs import FORMER_RUNGS, RUNGS
from curate.families.logicbench.scoring import contradictions
from curate.families.logicbench.twins import twins_of
from curate.families.logicbench.verifier import objections
from curate.families.logicbench.wording import Wording
from curate.logic.fol import parse_formula, print_formula
from tests.families.logicbench.examples import CHAIN
from tests.families.logicbench.test_ladder import THEME, row_of


@pytest.fixture(scope="module")
def puzzle():
    return climb("legal", THEME, 4, seed=0)


@pytest.fixture(scope="module")
def row(puzzle):
    return row_of(puzzle)


def numbered(clauses, atoms):
    return Puzzle(tuple(parse_formula(f"A{number}(c)") for number in range(1, atoms + 1)), tuple(clauses))


def both_searches(puzzle):
    """Without their caches, which would hide a patched setting."""
    return search.__wrapped__(puzzle.clauses), derive_cases.__wrapped__(puzzle)


def test_a_puzzle_is_proved_and_traps_both_constant_answers(row):
    assert Cross().verify(row, None).status == "proved"
    assert row["splits"] >= RUNGS[4].splits
    assert all(contradictions([constant] * 10, row["conflicts"]) for constant in (True, False))


def test_the_solver_baseline_answers_a_puzzle(puzzle, row):
    formulas = {
        "given": [each.formula for each in puzzle.context],
        "queries": [each.formula for each in puzzle.queries],
    }
    assert CROSS_BASELINES["solver"]({"formulas": formulas}, Random(0))["answer"] == row["answers"]


@pytest.mark.parametrize("atoms", [35, 63, 105])
def test_signs_are_balanced_and_no_two_clauses_share_two_atoms(atoms):
    clauses = balanced_clauses(atoms, 3.6, Random(atoms))
    uses = Counter(literal for clause in clauses for literal in clause)
    assert all(uses[atom] == uses[-atom] >= 5 for atom in range(1, atoms + 1))
    pairs = {pair for clause in clauses for pair in combinations(sorted(map(abs, clause)), 2)}
    assert len(pairs) == 3 * len(clauses)


def test_belief_propagation_solves_loose_clauses():
    clauses = balanced_clauses(42, 3.6, Random(0))[:100]
    assert not any(map(believed(clauses, Random(0), decimate=True).isdisjoint, clauses))


def test_a_draw_that_belief_propagation_solves_is_dropped(monkeypatch):
    seed = next(seed for seed in range(200) if draw_puzzle(42, RUNGS[4], Random(seed)))
    monkeypatch.setattr(
        balanced_sat, "believed", lambda clauses, random, decimate: set(solution_of(numbered(clauses, 42)))
    )
    assert draw_puzzle(42, RUNGS[4], Random(seed)) is None


def test_counts_the_splits_of_a_search_and_gives_up_at_a_bound(monkeypatch):
    every_case = numbered(product((1, -1), (2, -2), (3, -3)), 3)
    assert both_searches(every_case) == (Search(3, 0, frozenset()), Cases(3, False, ()))  # on 1, then twice on 2
    for module in (puzzle_search, puzzle_checks):
        monkeypatch.setattr(module, "most_splits", lambda statements: 2)
    assert both_searches(every_case) == (None, None)


def test_splits_are_counted_as_stored_releases_have_them():
    written, derived = both_searches(numbered(balanced_clauses(105, 3.6, Random(0)), 105))
    assert written.splits == derived.splits == 1855
    assert most_splits(400) == 20_000


@pytest.mark.parametrize("batch", [1, 1024])
def test_both_searches_find_what_brute_force_does(monkeypatch, batch):
    monkeypatch.setattr(puzzle_search, "_CASES_AT_ONCE", batch)
    monkeypatch.setattr(puzzle_checks, "_BATCH", batch)
    random, literals = Random(batch), [*range(1, 9), *range(-8, 0)]
    worlds = list(map(frozenset, product(*((atom, -atom) for atom in range(1, 9)))))
    for _ in range(40):
        clauses = [
            (7, 8),
            *(tuple(random.sample(literals, random.randint(2, 4))) for _ in range(random.randint(5, 50))),
        ]
        puzzle, fitting = numbered(clauses, 8), [each for each in worlds if not any(map(each.isdisjoint, clauses))]
        backbone = frozenset.intersection(*fitting) if fitting else frozenset()
        written, derived = both_searches(puzzle)
        assert written == Search(derived.splits, len(fitting), backbone)
        assert (derived.solvable, set(derived.settled)) == (bool(fitting), set(map(puzzle.fact, backbone)))


def test_refuses_a_puzzle_whose_answer_is_wrong_or_open_or_whose_statements_clash(puzzle):
    def causes(**change):
        return [each.cause for each in objections(puzzle.model_copy(update=change))]

    first, *others = puzzle.queries
    assert causes(queries=(first.model_copy(update={"answer": not first.answer}), *others)) == ["wrong answer"]

    found = puzzle_of(formulas_of(puzzle.context))
    backbone = search(found.clauses).backbone
    loose = next(literal for literal in solution_of(found) if literal not in backbone)
    open_query = Query(text="Is it so?", formula=print_formula(found.fact(loose)), answer=True)
    assert causes(queries=(open_query, *others)) == ["unsettled query"]

    denial = " ∨ ".join(print_formula(found.fact(-literal)) for literal in sorted(backbone)[:2])
    assert causes(context=(*puzzle.context, Statement(text="Not both.", formula=denial))) == ["contradictory context"]


def test_a_twin_has_the_same_clauses_under_other_words(puzzle):
    [twin] = twins_of([puzzle], seed=1)
    one, other = (puzzle_of(formulas_of(each.context)) for each in (puzzle, twin))
    assert one.atoms != other.atoms
    assert sorted(one.clauses) == sorted(other.clauses)


@pytest.mark.parametrize("extra", ["A(c)", "∀x (A(x) → B(x))", "A(c) ∧ B(c)", "A(c) → age(c) > 3"])
def test_a_fact_or_another_kind_of_statement_makes_it_no_puzzle(puzzle, extra):
    assert puzzle_of([*formulas_of(puzzle.context), parse_formula(extra)]) is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda row: {"solution": []}, "the solution breaks statement"),
        (lambda row: {"solution": [*row["solution"], "A(c)"]}, "A(c), which no statement mentions"),
        (lambda row: {"solution": None}, "does not end in the answer"),
        (lambda row: {"splits": row["splits"] + 1}, "wrong splits"),
        (lambda row: {"longest_proof": 9}, "wrong longest_proof"),
        (lambda row: {"rung": 5}, "wrong rung"),
        (lambda row: {"rung": 3}, "wrong rung"),
    ],
)
def test_refuses_a_forged_row(row, change, cause):
    assert cause in Cross().verify(row | change(row), None).reason


def test_only_a_puzzle_has_a_solution_or_splits():
    assert "only a puzzle" in Cross().verify(row_of(CHAIN) | {"solution": []}, None).reason
    assert "wrong splits" in Cross().verify(row_of(CHAIN) | {"splits": 500}, None).reason
    for rung in (4, 6):
        assert "wrong rung" in Cross().verify(row_of(CHAIN) | {"rung": rung}, None).reason


def test_a_row_with_proofs_is_held_to_what_its_rung_once_meant(monkeypatch):
    monkeypatch.setitem(FORMER_RUNGS, 4, RUNGS[1])
    old = row_of(climb("legal", THEME, 1, seed=0)) | {"rung": 4}
    del old["solution"], old["splits"]
    assert Cross().verify(old, None).status == "proved"


def test_each_paragraph_shows_the_solution(puzzle, row):
    found = puzzle_of(formulas_of(puzzle.context))
    true = {number if print_formula(atom) in row["solution"] else -number for number, atom in enumerate(found.atoms, 1)}
    assert not any(map(true.isdisjoint, found.clauses))
    for paragraph, query in zip(row["explanation"].split("\n\n"), puzzle.queries, strict=True):
        question, _, *facts, _, _, _, answer = paragraph.splitlines()
        assert (question, answer) == (query.text, f"The answer is {'yes' if query.answer else 'no'}.")
        assert sum(len(line.split("; ")) for line in facts) == len(row["solution"])


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        (
            "¬ExportsTea(dunmore_group) ∧ ExportsSalt(corbin_partners) → ¬ExportsWool(dunmore_group)",
            "If Corbin Partners exports salt and Dunmore Group does not export tea, then Dunmore Group does not export "
            "wool.",
        ),
        (
            "ExportsTea(corbin_partners) → ExportsSalt(dunmore_group) ∨ ExportsWool(dunmore_group)",
            "If Corbin Partners exports tea, then Dunmore Group exports salt or exports wool (or both).",
        ),
    ],
)
def test_words_a_conditional_about_named_things(formula, text):
    assert Wording(THEME, Random(0)).statements([parse_formula(formula)])[0].text == text

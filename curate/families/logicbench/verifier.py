"""Proving that a scenario is what it says, from its formulas alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from curate.core.items import Check
from curate.families.logicbench.arguments import judge
from curate.families.logicbench.consistency import derive_conflicts, derive_subtleties
from curate.families.logicbench.contents import (
    MAX_QUERIES,
    MAX_STATEMENTS,
    MIN_QUERIES,
    Conflict,
    Problem,
    Scenario,
    answer_of,
    formulas_of,
)
from curate.families.logicbench.puzzle_checks import derive_cases
from curate.families.logicbench.puzzles import puzzle_of
from curate.logic.fol import FormulaError, Theory, Undecided, negate, parse_formula
from curate.logic.fol.solver import EFFORT

_PUZZLE_EFFORT = 100 * EFFORT  # without quantifiers, work is cheap, and the search always ends


@dataclass(frozen=True)
class Objection:
    """Worded for whoever must mend the scenario, a person or an agent."""

    cause: str
    detail: str
    part: str = ""
    """`query`, `context` or `definition`, where the fault lies in one statement."""
    number: int = 0

    def __str__(self) -> str:
        return f"{self.cause}: {f'{self.part} {self.number}: ' if self.part else ''}{self.detail}"


@lru_cache(maxsize=1024)  # a build checks each scenario as an item, and again as a row
def check_scenario(scenario: Scenario) -> Check:
    found = objections(scenario)
    return Check.failed("; ".join(map(str, found))) if found else Check.proved()


def objections(scenario: Scenario) -> list[Objection]:
    """All that the first failing test finds. Each test relies on those before it."""
    for test in (_form, _gold_answers, _level):
        try:
            if found := list(test(scenario)):
                return found
        except Undecided:
            return [Objection("undecided", "the solver gave up, so the formulas must be simpler")]
    return []


def _form(scenario: Scenario) -> Iterator[Objection]:
    if not MIN_QUERIES <= len(scenario.queries) <= MAX_QUERIES:
        yield Objection("wrong size", f"it has {len(scenario.queries)} queries, not {MIN_QUERIES} to {MAX_QUERIES}")
    if len(scenario.statements) > MAX_STATEMENTS:
        yield Objection("wrong size", f"its context and definitions have more than {MAX_STATEMENTS} statements")
    for part, statements in scenario.parts().items():
        for number, statement in enumerate(statements, 1):
            try:
                parse_formula(statement.formula)
            except FormulaError as error:
                yield Objection("malformed formula", str(error), part, number)
    asked: dict[str, int] = {}
    for number, query in enumerate(scenario.queries, 1):
        if (first := asked.setdefault(" ".join(query.text.casefold().split()), number)) != number:
            yield Objection("repeated query", f"it has the text of query {first}", "query", number)


def _gold_answers(scenario: Scenario) -> Iterator[Objection]:
    context, right = formulas_of(scenario.context), list(map(answer_of, scenario.queries))
    definitions = formulas_of(scenario.definitions)
    puzzle = puzzle_of([*definitions, *context])
    cases = derive_cases(puzzle) if puzzle else None
    if cases and not cases.solvable:
        yield Objection("contradictory context", "every case breaks some statement")
        return
    known = [*definitions, *(cases.settled if cases else ())]  # Z3 would take minutes to find what a puzzle settles
    effort = _PUZZLE_EFFORT if puzzle else EFFORT
    theory = Theory([*context, *map(negate, right), *right], known, distinct_names=True, effort=effort)
    given = range(len(context))
    if (core := theory.unsat_core(given)) is not None:
        culprits = f"context {', '.join(str(index + 1) for index in core)}" if core else "the definitions"
        yield Objection("contradictory context", f"{culprits} cannot be true")
        return
    for number, query in enumerate(scenario.queries, 1):
        place = len(context) + number - 1
        if not theory.satisfiable([*given, place]):
            continue
        if theory.satisfiable([*given, place + len(right)]):
            yield Objection("unsettled query", "the context allows both yes and no", "query", number)
        else:
            yield Objection("wrong answer", f"the context gives {'no' if query.answer else 'yes'}", "query", number)


def _describe(conflict: Conflict) -> str:
    return " and ".join(f"{'yes' if answer > 0 else 'no'} to query {abs(answer)}" for answer in conflict)


def _level(scenario: Scenario) -> Iterator[Objection]:
    conflicts = derive_conflicts(scenario)
    pairs = [conflict for conflict in conflicts if len(conflict) == 2]
    if alone := [conflict[0] for conflict in conflicts if len(conflict) == 1]:
        for answer in alone:
            yield Objection("trivial query", "logic and the definitions settle it alone", "query", abs(answer))
    elif not conflicts:
        yield Objection("no conflict", "no answers can contradict each other; the context is not part of that test")
    elif scenario.level == 1 and not pairs:
        yield Objection("wrong level", "at level 1 some two answers must contradict each other, and no two do")
    elif scenario.level == 2 and pairs:
        yield Objection("wrong level", f"at level 2 no two answers may conflict, but {_describe(pairs[0])} do")
    elif scenario.level == 3 and not derive_subtleties(scenario):
        needs = "a threshold, an exclusion, an exception or a nested quantifier"
        yield Objection("wrong level", f"at level 3 some conflict among the answers must need {needs}, and none does")


def flag(problem: Problem) -> str | None:
    """Why a problem's label does not follow from its formulas. None if it does, or if there are none."""
    if problem.conclusion_formula is None:
        return None
    verdict, reason = judge(problem.premise_formulas or (), problem.conclusion_formula)
    return None if verdict == problem.options[problem.answer].lower() else f"{verdict}: {reason}"


def check_problem(problem: Problem) -> Check:
    """A flagged problem is kept, since the fault may lie in the formulas and not in the label."""
    if problem.conclusion_formula is None:
        return Check.well_formed()
    reason = flag(problem)
    return Check.well_formed(f"the label does not follow from the formulas: {reason}") if reason else Check.proved()

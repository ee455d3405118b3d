"""The family's configs in a release."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pydantic import ValidationError

from curate.core.family import Config, ConfigRow
from curate.core.items import Check, Item, Row
from curate.core.options import Options
from curate.core.release import Release, column
from curate.errors import InputError
from curate.families.logicbench.conflicts import conflicts_of, subtleties_of
from curate.families.logicbench.consistency import derive_conflicts, derive_subtleties
from curate.families.logicbench.contents import PROBLEM, SCENARIO, Line, Problem, Scenario, formulas_of
from curate.families.logicbench.explanations import explain, explain_solution
from curate.families.logicbench.proof_checks import WrongProof, check_proofs
from curate.families.logicbench.proofs import shortest_proofs
from curate.families.logicbench.puzzle_checks import check_solution, derive_cases
from curate.families.logicbench.puzzle_search import search, solution_of
from curate.families.logicbench.puzzles import Puzzle, puzzle_of
from curate.families.logicbench.rungs import FORMER_RUNGS, RUNGS, ProofRung, PuzzleRung
from curate.families.logicbench.scoring import contradictions
from curate.families.logicbench.verifier import check_problem, check_scenario, flag
from curate.files.validation import validate
from curate.logic.fol import Undecided, print_formula

if TYPE_CHECKING:
    import pyarrow as pa

CROSS, SINGLE = "logicbench-cross", "logicbench-single"


def scenario_in(row: Row) -> Scenario:
    """The scenario that a row of `logicbench-cross` holds. Raises `InputError`."""
    queries, answers = row["queries"] or [], row["answers"] or []
    if len(queries) != len(answers):
        raise InputError(f"malformed row: it has {len(queries)} queries and {len(answers)} answers")
    asked = [{**(query or {}), "answer": answer} for query, answer in zip(queries, answers, strict=True)]
    return validate(
        Scenario, {name: row.get(name) for name in Scenario.model_fields} | {"queries": asked}, "malformed row"
    )


def _proofs_in(row: Row) -> list[list[Line]]:
    """Raises `InputError`."""
    if not len(row["proofs"] or ()) == len(row["steps"] or ()) == len(row["queries"]):
        raise InputError("malformed row: it needs a proof and a number of steps for each query")
    try:
        return [list(map(Line.model_validate, proof or ())) for proof in row["proofs"]]
    except ValidationError:
        raise InputError("malformed row: a line of a proof lacks one of its fields") from None


def _difficulty(scenario: Scenario, steps: Sequence[int | None], case_depths: Iterable[int]) -> Row:
    return {
        "steps": list(steps),
        "longest_proof": max((each for each in steps if each is not None), default=None),
        "case_depth": max(case_depths, default=None),
        "statements": len(scenario.statements),
    }


def _without_proofs(scenario: Scenario) -> Row:
    return {"proofs": [[] for _ in scenario.queries]} | _difficulty(scenario, [None] * len(scenario.queries), ())


def _solved(scenario: Scenario, puzzle: Puzzle) -> Row:
    solution = sorted(print_formula(puzzle.fact(literal)) for literal in solution_of(puzzle) if literal > 0)
    found = search(puzzle.clauses)
    return _without_proofs(scenario) | {
        "solution": solution,
        "splits": found.splits if found else None,
        "explanation": explain_solution(scenario, solution),
    }


def _proved(scenario: Scenario) -> Row:
    proofs = shortest_proofs(scenario)
    return {
        "solution": None,
        "splits": None,
        "proofs": [[line.model_dump(mode="json") for line in proof.lines] for proof in proofs],
        "explanation": explain(scenario, [proof.lines for proof in proofs]),
    } | _difficulty(scenario, [proof.steps for proof in proofs], (proof.case_depth for proof in proofs))


def _written(scenario: Scenario) -> Row:
    puzzle = puzzle_of(formulas_of(scenario.statements))
    return {
        "conflicts": [list(conflict) for conflict in conflicts_of(scenario)],
        "subtleties": subtleties_of(scenario) if scenario.level == 3 else [],
    } | (_solved(scenario, puzzle) if puzzle else _proved(scenario))


def _derived(scenario: Scenario, row: Row) -> Row:
    """The same by the verifier's methods, for a row with or without proofs."""
    derived: Row = {
        "conflicts": [list(conflict) for conflict in derive_conflicts(scenario)],
        "subtleties": derive_subtleties(scenario) if scenario.level == 3 else [],
    }
    if "proofs" not in row:
        return derived
    if row.get("solution") is not None:
        if not (puzzle := puzzle_of(formulas_of(scenario.statements))):
            raise InputError("malformed row: only a puzzle has a solution in place of proofs")
        check_solution(scenario, puzzle, row["solution"])
        cases = derive_cases(puzzle)
        return derived | _without_proofs(scenario) | {"splits": cases.splits if cases else None}
    proofs, shortest = _proofs_in(row), [steps is not None for steps in row["steps"]]
    measures = check_proofs(scenario, proofs, shortest)
    steps = [each.steps if known else None for each, known in zip(measures, shortest, strict=True)]
    return derived | {"splits": None} | _difficulty(scenario, steps, (each.case_depth for each in measures))


def _below_its_rung(row: Row) -> bool:
    rung = RUNGS[row["rung"]]
    if row.get("solution") is not None:
        return isinstance(rung, ProofRung) or (row["splits"] or 0) < rung.splits
    if isinstance(rung, PuzzleRung):
        if row["rung"] not in FORMER_RUNGS:
            return True
        rung = FORMER_RUNGS[row["rung"]]
    return any((steps or 0) < rung.steps for steps in row["steps"]) or row["case_depth"] < rung.case_depth


class Cross(Config[Scenario, Options]):
    """Scenarios of 5 to 10 related yes/no queries, with every set of answers that would be a contradiction."""

    kind = SCENARIO
    labels = ("answers", "conflicts")
    facets = ("domain", "level", "rung")
    difficulty = ("longest_proof", "case_depth", "splits", "statements")
    for_machines = ("proofs", "solution")

    @cached_property
    def schema(self) -> pa.Schema:
        import pyarrow as pa

        statements = pa.list_(pa.struct([("text", pa.string()), ("formula", pa.string())]))
        numbers = pa.list_(pa.int32())
        line = pa.struct(
            [("formula", pa.string()), ("supposed", pa.bool_()), ("statements", numbers), ("lines", numbers)]
        )
        return pa.schema(
            [
                column("domain", pa.string(), "Such as `medical`."),
                column("level", pa.int32(), "1: direct negation. 2: several steps. 3: a subtlety."),
                column("setting", pa.string(), "A sentence that sets the scene, or nothing."),
                column(
                    "definitions", statements, "Shown to the model, and taken for granted when answers are compared."
                ),
                column("context", statements, "Shown to the model. It settles every query."),
                column("queries", statements, "Yes/no questions. A yes asserts the formula, and a no its negation."),
                column("answers", pa.list_(pa.bool_()), "The gold answer to each query."),
                column(
                    "conflicts",
                    pa.list_(pa.list_(pa.int32())),
                    "Every minimal contradictory set of answers: 3 is a yes to the third query, and -3 a no.",
                ),
                column(
                    "subtleties", pa.list_(pa.string()), "At level 3, what the conflicts need, such as `threshold`."
                ),
                column("rung", pa.int32(), "Its place on the ladder, from 1, if it is on it."),
                column("steps", numbers, "For each query, the fewest statements that settle it, besides plain facts."),
                column("longest_proof", pa.int32(), "The most steps that one of its queries needs."),
                column("case_depth", pa.int32(), "In its proofs, 0: only chains. 1: case splits. More: nested ones."),
                column("splits", pa.int32(), "For a puzzle, the case splits that a plain search (DPLL) makes."),
                column("statements", pa.int32(), "How many the definitions and the context have."),
                column("proofs", pa.list_(pa.list_(line)), "Each answer's shortest proof. A puzzle has none."),
                column("solution", pa.list_(pa.string()), "For a puzzle, the true facts of a world that fits it."),
                column("explanation", pa.string(), "The proofs or solution in English, a paragraph for each query."),
            ]
        )

    def rows(self, items: Iterable[Item[Scenario]], options: Options, seed: int) -> Iterator[ConfigRow]:
        for item in items:
            values = item.content.model_dump(mode="json")
            answers = [query.pop("answer") for query in values["queries"]]
            yield ConfigRow(values | {"answers": answers} | _written(item.content), item)

    def verify(self, row: Row, release: Release) -> Check:
        try:
            scenario = scenario_in(row)
            if (check := check_scenario(scenario)).status == "failed":
                return check
            if "proofs" not in row and (scenario.rung or row.keys() & {"steps", "explanation", *self.difficulty}):
                return Check.failed("malformed row: it lacks the proofs that its other columns rest on")
            derived = _derived(scenario, row)
        except (InputError, Undecided) as error:
            return Check.failed(str(error))
        except WrongProof as error:
            return Check.failed(f"wrong proof: {error}")
        for name, value in derived.items():
            if row.get(name) != value:
                return Check.failed(f"wrong {name}: the solver gives {value}")
        if scenario.rung and _below_its_rung(row):
            return Check.failed(f"wrong rung: it does not take the reasoning of rung {scenario.rung}")
        return check

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        """The statements and the questions are the item itself, so only the explanation is written again."""
        if row.get("solution") is not None:
            return {"explanation": explain_solution(scenario_in(row), row["solution"])}
        if renderer > 1 or "proofs" in row:
            return {"explanation": explain(scenario_in(row), _proofs_in(row), renderer)}
        return {}

    def content(self, row: Row) -> Scenario:
        return scenario_in(row)

    def train_keys(self, row: Row) -> Iterable[str]:
        """A generated scenario's setting stands for its theme."""
        return (row["cluster"], *([f"the theme “{row['setting']}”"] if row["text_by"] == "template" else ()))

    def notes(self, release: Release, name: str) -> Iterable[str]:
        counts: Counter[str] = Counter()
        for row in release.rows(name, columns=["answers", "conflicts"]):
            size = len(row["answers"])
            trapped = all(contradictions([constant] * size, row["conflicts"]) for constant in (True, False))
            counts.update(scenarios=1, queries=size, yes=sum(row["answers"]), trapped=trapped)
        if counts:
            queries = counts["queries"]
            yield f"There are {queries:,} queries, and the gold answer to {counts['yes'] / queries:.1%} of them is yes."
            share = counts["trapped"] / counts["scenarios"]
            yield f"Answering all yes and answering all no are both contradictory in {share:.1%} of the scenarios."


class Single(Config[Problem, Options]):
    """Single-query problems, such as those of FOLIO, ProofWriter or LogiQA 2.0, as multiple choice."""

    kind = PROBLEM
    labels = ("answer",)
    facets = ("dataset",)

    @cached_property
    def schema(self) -> pa.Schema:
        import pyarrow as pa

        text, texts = pa.string(), pa.list_(pa.string())
        return pa.schema(
            [
                column("dataset", text, "Where the problem comes from."),
                column("license", text, "The licence of that dataset."),
                column("context", text, "The passage."),
                column("question", text, "The question about it."),
                column("options", texts, "The choices."),
                column("answer", pa.int32(), "The index of the right option, from 0, as its dataset gives it."),
                column("statement", text, "The statement to be judged, where the options are truth values."),
                column("premise_formulas", texts, "The premises in first-order logic, where the dataset has them."),
                column("conclusion_formula", text, "Likewise the statement."),
                column(
                    "flag", text, "The solver's verdict and its reason, where the answer is not what the formulas give."
                ),
            ]
        )

    def rows(self, items: Iterable[Item[Problem]], options: Options, seed: int) -> Iterator[ConfigRow]:
        for item in items:
            extra = {"license": item.origin.license, "flag": flag(item.content)}
            yield ConfigRow(item.content.model_dump(mode="json") | extra, item)

    def verify(self, row: Row, release: Release) -> Check:
        try:
            problem = self.content(row)
        except InputError as error:
            return Check.failed(str(error))
        check = check_problem(problem)
        if bool(check.reason) != bool(row["flag"]):
            return Check.failed(check.reason or "wrong flag: the label follows from the formulas")
        return check

    def content(self, row: Row) -> Problem:
        return validate(Problem, {name: row[name] for name in Problem.model_fields}, "malformed row")

    def notes(self, release: Release, name: str) -> Iterable[str]:
        rows = [row for row in release.rows(name, columns=["conclusion_formula", "flag"]) if row["conclusion_formula"]]
        if rows:
            flagged = sum(bool(row["flag"]) for row in rows)
            yield f"Of {len(rows):,} problems with formulas, {flagged:,} have a `flag`: the label does not follow."

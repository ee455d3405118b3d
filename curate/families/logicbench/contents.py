"""What a scenario and a single-query problem consist of."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from curate.core.items import Content
from curate.logic.fol import Formula, negate, parse_formula
from curate.logic.fol.formulas import Comparison, IsInteger, Not, Predicate

SCENARIO, PROBLEM = "logicbench.scenario", "logicbench.problem"
Level = Literal[1, 2, 3]
LEVELS: tuple[Level, ...] = (1, 2, 3)
RungNumber = Literal[1, 2, 3, 4, 5, 6]
MIN_QUERIES, MAX_QUERIES = 5, 10
MAX_STATEMENTS = 600
TRUTH_OPTIONS = ("True", "False", "Unknown")

Text = Annotated[str, Field(min_length=1)]
Conflict = tuple[int, ...]
"""A minimal unsatisfiable set of answers, in which 3 is a yes to the third query and -3 a no."""


def _level_in_a_cell(value: object) -> object:
    return int(value[0]) if isinstance(value, str) and re.fullmatch(r"[123](\.0)?", value) else value


class Statement(Content):
    text: Text
    formula: Text


class Query(Content):
    text: Text = Field(description="A yes/no question.")
    formula: Text = Field(description="What a yes asserts. A no asserts its negation.")
    answer: bool = Field(description="The gold answer, which the context settles.")


def formulas_of(statements: Iterable[Statement | Query]) -> tuple[Formula, ...]:
    """Raises `FormulaError`."""
    return tuple(parse_formula(statement.formula) for statement in statements)


def answer_of(query: Query) -> Formula:
    """What the gold answer asserts."""
    formula = parse_formula(query.formula)
    return formula if query.answer else negate(formula)


class Scenario(Content):
    """A context, and related yes/no queries whose answers can contradict each other."""

    domain: Text
    level: Annotated[Level, BeforeValidator(_level_in_a_cell)]
    setting: str = Field("", description="A sentence that sets the scene and asserts nothing.")
    definitions: tuple[Statement, ...] = Field((), description="Taken for granted when answers are compared.")
    context: tuple[Statement, ...]
    queries: tuple[Query, ...]
    rung: RungNumber | None = Field(None, description="Its place on the ladder, if it is on it.")

    @property
    def statements(self) -> tuple[Statement, ...]:
        return (*self.definitions, *self.context)

    def parts(self) -> dict[str, tuple[Statement | Query, ...]]:
        return {"definition": self.definitions, "context": self.context, "query": self.queries}


class Line(Content):
    """A line of a proof. A name that neither the scenario nor an earlier line has stands for "something"."""

    formula: Text
    supposed: bool = Field(False, description="It stands until a line `⊥`. To cite it after that is to deny it.")
    statements: tuple[int, ...] = Field((), description="Counted from 1, through the definitions and the context.")
    lines: tuple[int, ...] = Field((), description="Earlier ones, counted from 1.")


def is_plain_fact(formula: Formula) -> bool:
    """Whether it is one atom, or its negation. Citing such a statement is no step of a proof."""
    return isinstance(formula.body if isinstance(formula, Not) else formula, Predicate | Comparison | IsInteger)


class Problem(Content):
    """One multiple-choice question. With formulas, its options are `TRUTH_OPTIONS` and it asks about the conclusion."""

    dataset: Text
    context: Text
    question: Text
    options: tuple[Text, ...] = Field(min_length=2, max_length=26)
    answer: int = Field(description="The index of the right option, as its source gives it.")
    statement: Text | None = Field(None, description="The statement to be judged, where the options are truth values.")
    premise_formulas: tuple[str, ...] | None = None
    conclusion_formula: str | None = None

    @model_validator(mode="after")
    def _answers_with_an_option(self) -> Self:
        if not 0 <= self.answer < len(self.options):
            raise ValueError(f"the answer {self.answer} is not the index of one of the {len(self.options)} options")
        if self.conclusion_formula is not None and self.options != TRUTH_OPTIONS:
            raise ValueError(f"a problem with formulas has the options {', '.join(TRUTH_OPTIONS)}")
        return self

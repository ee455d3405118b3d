"""The family's kinds of item."""

from collections.abc import Iterable, Sequence

from curate.core.family import Kind
from curate.core.items import Check
from curate.families.logicbench.contents import Problem, Query, Scenario, Statement
from curate.families.logicbench.forms import ScenarioForm
from curate.families.logicbench.twins import twins_of
from curate.families.logicbench.verifier import check_problem, check_scenario
from curate.files.canonical import digest


def _formulas(statements: Iterable[Statement | Query]) -> list[str]:
    return sorted("".join(statement.formula.split()) for statement in statements)


class ScenarioKind(Kind[Scenario]):
    model = Scenario
    form = ScenarioForm()

    def check(self, content: Scenario) -> Check:
        return check_scenario(content)

    def text(self, content: Scenario) -> str:
        return " ".join([content.setting, *(line.text for part in content.parts().values() for line in part)]).strip()

    def duplicate_key(self, content: Scenario) -> str:
        """Another order or wording of the same formulas is the same scenario."""
        return digest([_formulas(part) for part in content.parts().values()])

    def group(self, content: Scenario) -> str:
        return digest(_formulas(content.context))[:20]

    def edited(self, before: Scenario, after: Scenario) -> Scenario:
        """Other formulas may have shorter proofs, so they leave the ladder."""
        same = self.duplicate_key(before) == self.duplicate_key(after)
        return after.model_copy(update={"rung": before.rung if same else None})

    def twins(self, contents: Sequence[Scenario], seed: int) -> Sequence[Scenario] | None:
        return twins_of(contents, seed)


class ProblemKind(Kind[Problem]):
    model = Problem

    def check(self, content: Problem) -> Check:
        return check_problem(content)

    def text(self, content: Problem) -> str:
        return " ".join([content.context, content.question, *content.options])

    def duplicate_key(self, content: Problem) -> str:
        return digest(content.context, content.question, content.options)

    def group(self, content: Problem) -> str:
        """Several problems often ask about one passage."""
        return digest(content.context)[:20]

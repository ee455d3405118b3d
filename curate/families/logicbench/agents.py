"""Agents that write scenarios after a seed. The verifier's objections go back to them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import Field

from curate.core.agents import PipelineOptions, ask_agents
from curate.core.context import Context
from curate.core.family import Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.core.options import InputFile
from curate.errors import InputError
from curate.families.logicbench.contents import MAX_QUERIES, MIN_QUERIES, SCENARIO, Query, Scenario, Statement
from curate.families.logicbench.generator import table_5_quotas
from curate.families.logicbench.importers import seed_items
from curate.families.logicbench.kinds import ScenarioKind
from curate.families.logicbench.overlap import read
from curate.families.logicbench.scoring import contradictions
from curate.families.logicbench.themes import stratum
from curate.families.logicbench.verifier import objections
from curate.files.documents import read_jsonl
from curate.files.validation import validate
from curate.logic.fol import formulas as f
from curate.logic.fol import parse_formula

if TYPE_CHECKING:
    from curate.llm.pipeline import Values

_WRITTEN = ("setting", "definitions", "context", "queries")


class AdversarialOptions(PipelineOptions):
    failures: InputFile | None = Field(
        None, description="A run, from `curate runs export`. Its scenarios with a contradiction become the seeds."
    )


A = TypeVar("A", bound=PipelineOptions)


@dataclass(frozen=True)
class _Seed:
    item: Item[Scenario]
    mistakes: list[list[str]] = field(default_factory=list)
    """Sets of answers, in words, by which a model contradicted itself."""

    @property
    def cell(self) -> tuple[str, int]:
        return self.item.content.domain, self.item.content.level


def _written(values: Values) -> Scenario:
    parts = {name: values[name] for name in _WRITTEN if values[name] is not None}
    return validate(Scenario, {"domain": values["domain"], "level": values["level"], **parts}, "not a scenario")


def _solver(values: Values) -> str | None:
    try:
        return "; ".join(map(str, objections(_written(values)))) or None
    except InputError as error:
        return str(error)


def _balanced(values: Values) -> str | None:
    answers = [query.answer for query in _written(values).queries]
    if abs(2 * sum(answers) - len(answers)) > 2:
        return f"unbalanced: {sum(answers)} of the {len(answers)} answers are yes, where about half should be"
    return None


def _differs(values: Values) -> str | None:
    key = ScenarioKind().duplicate_key
    if key(_written(values)) == key(Scenario.model_validate_json(values["seed"])):
        return "unchanged: it has the very formulas of the scenario that you were shown"
    return None


def _plain(values: Values) -> str | None:
    """Comes after `solver`, which sees to it that the formulas parse."""
    found = [
        f"unclear English: {part} {number} {fault}"
        for part, statements in _written(values).parts().items()
        for number, statement in enumerate(statements, 1)
        if (fault := _unclear(statement))
    ]
    return "; ".join(found) or None


def _unclear(statement: Statement | Query) -> str | None:
    if read(statement.text).negations > 1:
        return "has more than one negation, so use positive words or ask something else"
    match parse_formula(statement.formula):
        case f.ForAll(_, f.Implies(_, f.Not())) if re.search(r"(?i)\b(every\w*|all)\b.*(not|n't)\b", statement.text):
            return 'says "every ... not", which can mean "none" or "not all", so begin with "no"'
    return None


class _Agents(Proposer[A]):
    kind = SCENARIO
    default_count = 45
    attempts_per_item = 4
    pipeline: str

    def seeds(self, options: A, context: Context) -> list[_Seed]:
        """The scenarios at hand that no agent wrote, or else the shipped ones."""
        own = [item for item in context.items(SCENARIO) if "pipeline" not in item.origin.source]
        return [_Seed(item) for item in own or seed_items()]

    def plan(self, options: A, context: Context) -> Iterator[Job]:
        from curate.llm.pipeline import load_pipeline

        checks = {"solver": _solver, "balanced": _balanced, "differs": _differs, "plain": _plain}
        pipeline = load_pipeline(options.pipeline or self.pipeline, checks, outputs=_WRITTEN, optional=["plain"])
        seeds = self.seeds(options, context)
        for seed in cycle(Random(context.seed).sample(seeds, len(seeds))):
            yield Job((pipeline, seed), stratum(*seed.cell))

    async def make(self, job: Job, options: A, context: Context) -> Sequence[Item[Any] | Rejected]:
        pipeline, seed = job.data
        scenario, origin = seed.item.content, seed.item.origin
        inputs = {
            "domain": scenario.domain,
            "level": scenario.level,
            "seed": scenario.model_dump_json(exclude={"rung"}),
            "size": Random(job.seed).randint(MIN_QUERIES, MAX_QUERIES),
            "mistakes": seed.mistakes,
        }
        base = Provenance(source={"seed": seed.item.id}, license=origin.license, credit=origin.credit)
        outcome, made = await ask_agents(pipeline, inputs, context, base, job.seed)
        if outcome.rejection is not None:
            return [Rejected(outcome.rejection, {name: outcome.values.get(name) for name in _WRITTEN}, made.source)]
        return [Item(SCENARIO, _written(outcome.values), made)]


class Expand(_Agents[PipelineOptions]):
    """Let an agent write new scenarios of a seed's domain and level, on other subjects."""

    options = PipelineOptions
    pipeline = "logicbench-expand"

    def quotas(self, options: PipelineOptions, count: int, context: Context) -> Mapping[str, int]:
        return table_5_quotas(count, sorted({seed.cell for seed in self.seeds(options, context)}))


class Adversarial(_Agents[AdversarialOptions]):
    """Let an agent make harder variants of seeds, or of the scenarios on which a run contradicted itself."""

    options = AdversarialOptions
    pipeline = "logicbench-adversarial"

    def seeds(self, options: AdversarialOptions, context: Context) -> list[_Seed]:
        if options.failures is None:
            return super().seeds(options, context)
        if not (seeds := list(_failures(options.failures))):
            raise InputError(f"{options.failures} has no scenario with a contradiction, so there is nothing to vary.")
        return seeds


def _failures(path: Path) -> Iterator[_Seed]:
    for line, record in read_jsonl(path, exact=True):
        try:
            target = record["sample"]["target"]
            scenario = validate(Scenario, target["scenario"], f"{path}, line {line}")
            answers = (record.get("output") or {}).get("answer") or []  # a failed call has none
            mistakes = [
                [f"{scenario.queries[abs(answer) - 1].text} {'Yes' if answer > 0 else 'No'}." for answer in conflict]
                for conflict in contradictions(answers, target["conflicts"])
            ]
        except (LookupError, TypeError, AttributeError):
            raise InputError(
                f"{path}, line {line}: not a record of a logicbench-cross run. Make the file with `curate runs export`."
            ) from None
        if mistakes:
            yield _Seed(Item(SCENARIO, scenario), mistakes)

"""What a report holds, whatever its format."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from curate.analysis.figures import breakdown_chart, breakdown_table
from curate.analysis.scores import StoredScores
from curate.core.scores import Cell
from curate.core.tasks import BASELINE, Chart, Table
from curate.evaluation.report.items import Listed, list_items
from curate.evaluation.report.outside import Outside, correlations
from curate.evaluation.store import Run
from curate.evaluation.summary import TaskResults, by_task, grouped, scored_runs


@dataclass(frozen=True)
class Breakdown:
    chart: Chart
    table: Table


@dataclass
class Section:
    """The results of one task, or the analysis of a suite of them."""

    title: str
    release: str
    fingerprint: str
    summary: str = ""
    tables: list[Table] = field(default_factory=list)
    breakdowns: list[Breakdown] = field(default_factory=list)
    analysis: list[Table | Chart] = field(default_factory=list)
    cells: list[tuple[str, str, Cell]] = field(default_factory=list)
    """Every estimate, with its measure and facet."""
    items: list[Listed] = field(default_factory=list)
    samples: int = 0

    def all_tables(self) -> list[Table]:
        parts = [*self.tables, *(breakdown.table for breakdown in self.breakdowns), *self.analysis]
        return [part for part in parts if isinstance(part, Table)]


def build_sections(runs: Sequence[Run], items: int, outside: Outside | None) -> list[Section]:
    runs = sorted(runs, key=lambda run: run.plan.model.startswith(BASELINE))
    sections = []
    for suite in grouped(runs, lambda run: (run.plan.fingerprint, run.plan.load_task().suite or run.plan.task)):
        plan, task = suite[0].plan, suite[0].plan.load_task()
        own = [_task_section(group, items, outside) for group in by_task(suite)]
        if len(own) > 1:
            own.append(Section(f"{task.suite}: all tasks", plan.release, plan.fingerprint))
        if scored := [each for run, each in zip(suite, scored_runs(suite), strict=True) if run.has_scores]:
            with StoredScores(scored) as scores:
                own[-1].analysis += task.analyse(scores)
        sections += [section for section in own if section.tables or section.analysis]
    return sections


def _task_section(runs: Sequence[Run], items: int, outside: Outside | None) -> Section:
    with closing(TaskResults(runs)) as results:
        plan, breakdowns = results.plan, results.breakdowns
        return Section(
            title=plan.task,
            release=plan.release,
            fingerprint=plan.fingerprint,
            summary=results.task.summary,
            tables=[results.score_table(), results.outcome_table()],
            breakdowns=list(_breakdowns(results, breakdowns)),
            analysis=[correlations(results, outside)] if outside else [],
            cells=[(measure, "", cell) for measure, cells in results.cells.items() for cell in cells]
            + [(results.main, facet, cell) for facet, cells in breakdowns.items() for cell in cells],
            items=list(list_items(results, items)),
            samples=sum(sum(counts.values()) for counts in results.outcomes.values()),
        )


def _breakdowns(results: TaskResults, breakdowns: dict[str, list[Cell]]) -> Iterator[Breakdown]:
    measure = results.task.measures[results.main]
    for facet, cells in breakdowns.items():
        if len({cell.by for cell in cells}) < 2:
            continue
        title = f"{measure.title} by {facet.replace('_', ' ')}"
        yield Breakdown(breakdown_chart(title, cells, measure), breakdown_table(title, cells, measure))

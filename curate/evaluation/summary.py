"""Stored runs as numbers and as the tables that every task gets."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from curate.analysis.figures import breakdown_table, shown, value_name
from curate.analysis.scores import StoredScores, sql_name
from curate.core.scores import Cell, Estimate, ScoredRun
from curate.core.tasks import BASELINE, Table, Task
from curate.evaluation.labels import label_runs, settings_of
from curate.evaluation.store import Run
from curate.llm.usage import Usage

T = TypeVar("T")

OUTCOMES = ("right", "partly right", "wrong", "not scored", "unparsable", "truncated", "refused", "failed")
_ALWAYS_SHOWN = {"right", "wrong", "unparsable", "truncated", "refused", "failed"}
_MOST_COLUMNS = 6


@dataclass(frozen=True)
class RunSummary:
    name: str
    folder: Path
    model: str
    task: str
    options: Mapping[str, Any]
    fingerprint: str
    samples: int
    outcomes: Mapping[str, int]
    """Each sample is counted once: by what was amiss with its replies, or else by its main measure."""
    estimates: Mapping[str, Estimate]
    breakdowns: Mapping[str, Mapping[str, Estimate]]
    """The main measure, by facet and value."""


@dataclass(frozen=True)
class Evaluation:
    runs: Sequence[RunSummary] = ()
    tables: Sequence[Table] = ()
    """Each task's scores and, where a model ran, its outcomes."""
    breakdowns: Sequence[Table] = ()
    usage: Usage = field(default_factory=Usage)


def grouped(entries: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for entry in entries:
        groups.setdefault(key(entry), []).append(entry)
    return list(groups.values())


def scored_runs(runs: Sequence[Run]) -> list[ScoredRun]:
    return [
        ScoredRun(
            label=label,
            model=run.plan.model,
            task=run.plan.task,
            file=run.scores_file(),
            measures=run.plan.load_task().measures,
            options=run.plan.options,
            sampled=bool(run.plan.draw.limit or run.plan.shard or not run.finished or run.has_failures),
            own_prompts=bool(run.plan.own_prompts),
            record=run.record,
        )
        for run, label in zip(runs, label_runs(runs), strict=True)
    ]


class TaskResults:
    """The runs of one task on one release. Close it after use."""

    def __init__(self, runs: Sequence[Run], threads: int | None = None) -> None:
        self.runs = runs
        self.plan = runs[0].plan
        self.task: Task[Any] = self.plan.load_task()
        self.main = next(iter(self.task.measures))
        self.scores = StoredScores(scored_runs(runs), threads)
        self._by: dict[str, list[Cell]] = {}
        self.cells = {measure: self.scores.estimates(measure) for measure in self.task.measures}
        self.outcomes: dict[str, dict[str, int]] = {run.label: dict.fromkeys(OUTCOMES, 0) for run in self.scores.runs}
        for label, outcome, count in self.scores.sql(
            f"SELECT run, {self.outcome_sql}, count(*) FROM scores GROUP BY ALL"
        ):
            self.outcomes[label][outcome] = count

    def close(self) -> None:
        self.scores.close()

    @property
    def outcome_sql(self) -> str:
        main = sql_name(self.main)
        main = main if self.task.measures[self.main].higher_is_better else f"1 - {main}"
        return f"""CASE WHEN status != 'ok' THEN status WHEN {main} IS NULL THEN 'not scored'
            WHEN {main} >= 1 THEN 'right' WHEN {main} <= 0 THEN 'wrong' ELSE 'partly right' END"""

    @property
    def breakdowns(self) -> dict[str, list[Cell]]:
        """The main measure by each facet that the task breaks scores down by."""
        facets = self.task.breakdowns
        if facets is None:
            facets = [name for run in self.runs for name in run.facets]
        return {name: cells for name in dict.fromkeys(facets) if (cells := self.by(name))}

    def by(self, facet: str) -> list[Cell]:
        if facet not in self._by:
            self._by[facet] = self.scores.estimates(self.main, [facet])
        return self._by[facet]

    def summaries(self) -> list[RunSummary]:
        return [
            RunSummary(
                name=run.name,
                folder=run.folder,
                model=run.plan.model,
                task=run.plan.task,
                options=run.plan.options,
                fingerprint=run.plan.fingerprint,
                samples=sum(self.outcomes[scored.label].values()),
                outcomes=self.outcomes[scored.label],
                estimates={name: c.estimate for name, cells in self.cells.items() for c in cells if c.run is scored},
                breakdowns={
                    facet: {value_name(cell.by[0]): cell.estimate for cell in cells if cell.run is scored}
                    for facet, cells in self.breakdowns.items()
                },
            )
            for run, scored in zip(self.runs, self.scores.runs, strict=True)
        ]

    def note(self) -> str:
        """What a reader needs beside any table of these scores."""
        settings = [set(settings_of(run.plan).values()) for run in self.runs]
        shared = [text for text in settings_of(self.plan).values() if all(text in own for own in settings)]
        parts = [f"Settings: {', '.join(shared)}."] if shared else []
        notes: dict[str, list[str]] = {}
        for run, scored in zip(self.runs, self.scores.runs, strict=True):
            own = [self.task.note(run.plan.load_options()), *(f"{text}." for text in run.notes)]
            own.append("" if run.finished else "The run is unfinished, and its samples so far are no fair draw.")
            own.append(
                "With other prompts than the shipped ones, scores cannot be compared with published ones."
                * scored.own_prompts
            )
            for text in filter(None, own):
                notes.setdefault(text, []).append(scored.label)
        parts += [text if len(of) == len(self.runs) else f"{', '.join(of)}: {text}" for text, of in notes.items()]
        return " ".join(parts)

    def score_table(self) -> Table:
        """A row for each run; or for each measure, with its counts, where they are many or cover different samples."""
        measures = {
            name: measure for name, measure in self.task.measures.items() if self.cells[name] or name == self.main
        }
        found = {(name, cell.run.label): cell for name in measures for cell in self.cells[name]}
        labels = list(self.outcomes)
        sizes = {label: {found[key].estimate.samples for key in found if key[1] == label} for label in labels}
        titles = [measure.heading for measure in measures.values()]
        note = f"Brackets hold 95% intervals that allow for clusters of related samples. {self.note()}".strip()

        def text(name: str, label: str, counted: bool = False) -> str | None:
            if not (cell := found.get((name, label))):
                return None
            total = cell.units or cell.estimate.samples
            count = f"n={total:,}" if cell.ones is None else f"{cell.ones:,}/{total:,}"
            return shown(cell.estimate, measures[name].share, count if counted else "")

        rows: list[list[str | int | None]]
        if len(measures) <= _MOST_COLUMNS and all(len(size) <= 1 for size in sizes.values()):
            rows = [
                [label, *(text(name, label) for name in measures), max(sizes[label], default=0)] for label in labels
            ]
            return Table(self.plan.task, ["Model", *titles, "Samples"], rows, note)
        rows = [
            [title, *(text(name, label, True) for label in labels)]
            for name, title in zip(measures, titles, strict=True)
        ]
        return Table(self.plan.task, ["Measure", *labels], rows, f"{note} Counts are raw, before any weights.")

    def breakdown_table(self, facet: str) -> Table:
        measure = self.task.measures[self.main]
        title = f"{self.plan.task}: {measure.heading} by {facet.replace('_', ' ')}"
        return breakdown_table(title, self.by(facet), measure)

    def outcome_table(self) -> Table:
        names = [name for name in OUTCOMES if name in _ALWAYS_SHOWN or any(c[name] for c in self.outcomes.values())]
        rows: list[list[str | int]] = [
            [label, *(counts[name] for name in names)] for label, counts in self.outcomes.items()
        ]
        note = (
            "Unparsable, truncated and refused replies are scored on whatever answer they hold. "
            "A failed sample got no reply, and is left out of the scores."
        )
        return Table(f"{self.plan.task}: outcomes", ["Model", *(name.capitalize() for name in names)], rows, note)


def by_task(runs: Iterable[Run]) -> list[list[Run]]:
    return grouped(runs, lambda run: (run.plan.fingerprint, run.plan.task))


def summarise(runs: Sequence[Run]) -> Evaluation:
    summaries, tables, breakdowns = [], [], []
    for group in by_task(runs):
        with closing(TaskResults(group)) as results:
            summaries += results.summaries()
            tables.append(results.score_table())
            breakdowns += [results.breakdown_table(facet) for facet in results.breakdowns]
            if not all(run.plan.model.startswith(BASELINE) for run in group):
                tables.append(results.outcome_table())
    return Evaluation(summaries, tables, breakdowns)

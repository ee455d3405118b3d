"""Stored runs as numbers and as the tables that every task gets."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, astuple, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from curate.analysis.figures import Figure, breakdown_table, shown, value_name
from curate.analysis.frames import frame, tables_html
from curate.analysis.scores import StoredScores, sql_name
from curate.core.scores import Cell, Estimate, Measure, ScoredRun
from curate.core.tasks import BASELINE, Table, Task
from curate.evaluation.labels import label_runs, settings_of
from curate.evaluation.marking import marking_measure, unread_in
from curate.evaluation.store import Run
from curate.llm.usage import Usage

T = TypeVar("T")

OUTCOMES = ("right", "partly right", "wrong", "not scored", "unparsable", "truncated", "refused", "failed")
_ALWAYS_SHOWN = {"right", "wrong", "unparsable", "truncated", "refused", "failed"}
_MOST_COLUMNS = 6


@dataclass(frozen=True, repr=False)
class RunSummary:
    name: str
    folder: Path
    model: str
    task: str
    options: Mapping[str, Any]
    fingerprint: str
    samples: int
    outcomes: Mapping[str, int]
    """Each sample is counted once: by what was amiss with its replies, or else by how right it is."""
    estimates: Mapping[str, Estimate]
    breakdowns: Mapping[str, Mapping[str, Estimate]]
    """The main measure, by facet and value."""
    warning: str = ""
    """Says so where over 2% of the samples have an unparsable reply."""

    def to_pandas(self) -> Any:
        """A row for each sample, with its facets and scores."""
        import pyarrow.parquet as pq

        with pq.ParquetFile(Run(self.folder).scores_file()) as file:
            return file.read().to_pandas()

    def __repr__(self) -> str:
        scores = [f"{name} {estimate.value:.3g}" for name, estimate in list(self.estimates.items())[:2]]
        return f"<{self.model} on {self.task}: {', '.join([*scores, f'{self.samples:,} samples'])}>"


@dataclass(frozen=True)
class Planned:
    """What a dry run expects one model to use on one task."""

    model: str
    task: str
    calls: int
    cached: int
    input_tokens: int
    output_tokens: int
    cost: float | None


def planned_table(parts: Sequence[Planned]) -> Table:
    columns = ["Model", "Task", "New calls", "From the cache", "Input tokens", "Output tokens", "Cost"]
    rows = [[*astuple(part)[:-1], None if part.cost is None else Figure(f"{part.cost:,.4f}")] for part in parts]
    return Table("Estimated use", columns, rows)


@dataclass(frozen=True, repr=False)
class Evaluation:
    runs: Sequence[RunSummary] = ()
    tables: Sequence[Table] = ()
    """Each task's scores and, where a model ran, its outcomes."""
    breakdowns: Sequence[Table] = ()
    usage: Usage = field(default_factory=Usage)
    planned: Sequence[Planned] = ()
    """Of a dry run."""

    def to_pandas(self) -> Any:
        """A row for each run and measure, with shares from 0 to 1. For a dry run, a row for each model and task."""
        rows = [
            {"model": run.model, "task": run.task, "measure": measure, **asdict(estimate), "run": run.name}
            for run in self.runs
            for measure, estimate in run.estimates.items()
        ]
        return frame(rows or map(asdict, self.planned))

    def __repr__(self) -> str:
        return "\n".join(map(repr, self.runs or self.planned)) or "<Evaluation of nothing>"

    def _repr_html_(self) -> str:
        return tables_html(self.tables)


def headline(measures: Mapping[str, Measure]) -> list[str]:
    """The main measure, and those that go wherever it goes."""
    return [name for place, (name, measure) in enumerate(measures.items()) if not place or measure.headline]


def merit_sql(task: Task[Any]) -> str:
    """SQL for how right a sample is, from 0 to 1."""
    name = marking_measure(task)
    return sql_name(name) if task.measures[name].higher_is_better else f"(1 - {sql_name(name)})"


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
            sampled=bool(
                run.plan.draw.limit or run.plan.draw.where or run.plan.shard or not run.finished or run.has_failures
            ),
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
        self._by: dict[tuple[str, str], list[Cell]] = {}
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
        main = merit_sql(self.task)
        return f"""CASE WHEN status != 'ok' THEN status WHEN {main} IS NULL THEN 'not scored'
            WHEN {main} >= 1 THEN 'right' WHEN {main} <= 0 THEN 'wrong' ELSE 'partly right' END"""

    @property
    def breakdowns(self) -> dict[str, list[Cell]]:
        """The main measure by each facet that the task breaks scores down by."""
        facets = self.task.breakdowns
        if facets is None:
            facets = [name for run in self.runs for name in run.facets]
        return {name: cells for name in dict.fromkeys(facets) if (cells := self.by(name))}

    def by(self, facet: str, measure: str = "") -> list[Cell]:
        if (key := (facet, measure or self.main)) not in self._by:
            self._by[key] = self.scores.estimates(key[1], [facet])
        return self._by[key]

    def outcome_name(self, outcome: str) -> str:
        """The task's own word for it: consistent lists, say, need not be right."""
        words = self.task.measures[marking_measure(self.task)].words
        return dict(zip(OUTCOMES, words, strict=False)).get(outcome) or outcome

    @cached_property
    def warnings(self) -> dict[str, str]:
        """By label, for the runs with many unparsable replies."""
        found = {}
        for run, (label, counts) in zip(self.runs, self.outcomes.items(), strict=True):
            if any(counts[outcome] for outcome in ("unparsable", "truncated", "refused")):
                found[label] = unread_in(run, sum(counts.values()) - counts["failed"]).warning()
        return {label: text for label, text in found.items() if text}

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
                warning=self.warnings.get(scored.label, ""),
            )
            for run, scored in zip(self.runs, self.scores.runs, strict=True)
        ]

    def note(self, warn: bool = True) -> str:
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
            own.append(self.warnings.get(scored.label, "") * warn)
            for text in filter(None, own):
                notes.setdefault(text, []).append(scored.label)
        parts += [text if len(of) == len(self.runs) else f"{', '.join(of)}: {text}" for text, of in notes.items()]
        return " ".join(parts)

    def score_table(self, warn: bool = True) -> Table:
        """A row for each run; or for each measure, with its counts, where they are many or cover different samples."""
        measures = {
            name: measure for name, measure in self.task.measures.items() if self.cells[name] or name == self.main
        }
        found = {(name, cell.run.label): cell for name in measures for cell in self.cells[name]}
        labels = list(self.outcomes)
        sizes = {label: {found[key].estimate.samples for key in found if key[1] == label} for label in labels}
        titles = [measure.heading for measure in measures.values()]
        note = "Brackets hold 95% intervals that allow for clusters of related samples."
        if any(
            cell.estimate.value in (0, 1) and cell.estimate.clusters < cell.estimate.samples for cell in found.values()
        ):
            note += " At 0 or 100% they are wider, since each cluster then counts as one sample."
        if any(cell.estimate.low is None for cell in found.values()):
            note += " A score from a single cluster has none."
        note = f"{note} {self.note(warn)}".strip()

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

    def breakdown_table(self, facet: str, name: str = "") -> Table:
        measure = self.task.measures[name or self.main]
        title = f"{self.plan.task}: {measure.heading} by {facet.replace('_', ' ')}"
        return breakdown_table(title, self.by(facet, name), measure)

    def outcome_table(self) -> Table:
        names = [name for name in OUTCOMES if name in _ALWAYS_SHOWN or any(c[name] for c in self.outcomes.values())]
        rows: list[list[str | int]] = [
            [label, *(counts[name] for name in names)] for label, counts in self.outcomes.items()
        ]
        note = (
            "Unparsable, truncated and refused replies are scored on whatever answer they hold. "
            "A failed sample got no reply, and is left out of the scores."
        )
        columns = ["Model", *(self.outcome_name(name).capitalize() for name in names)]
        return Table(f"{self.plan.task}: outcomes", columns, rows, note)


def by_task(runs: Iterable[Run]) -> list[list[Run]]:
    return grouped(runs, lambda run: (run.plan.fingerprint, run.plan.task))


def summarise(runs: Sequence[Run]) -> Evaluation:
    summaries, tables, breakdowns = [], [], []
    for group in by_task(runs):
        with closing(TaskResults(group)) as results:
            summaries += results.summaries()
            tables.append(results.score_table())
            names = headline(results.task.measures)
            breakdowns += [results.breakdown_table(facet, name) for facet in results.breakdowns for name in names]
            if not all(run.plan.model.startswith(BASELINE) for run in group):
                tables.append(results.outcome_table())
    return Evaluation(summaries, tables, breakdowns)

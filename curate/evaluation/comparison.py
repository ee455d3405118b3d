"""Paired tests between runs, and between a model's runs on a release and on its twin."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

from curate.analysis.figures import Figure
from curate.analysis.frames import frame, tables_html
from curate.analysis.scores import StoredScores
from curate.analysis.statistics import holm
from curate.core.scores import Alternative, Paired, ScoredRun
from curate.core.tasks import Table
from curate.errors import InputError, unknown
from curate.evaluation.plan import Plan
from curate.evaluation.runs import open_runs
from curate.evaluation.store import Run
from curate.evaluation.summary import grouped, headline, scored_runs
from curate.files.arguments import Paths, several
from curate.progress import log

SIGNIFICANCE = 0.05
_ENOUGH_CLUSTERS = 10


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    measure: str
    share: bool
    test: Paired
    mcnemar_holm: float | None
    """Corrected over the pairs of its task and measure, as is `bootstrap_holm`."""
    bootstrap_holm: float | None
    task: str = ""
    """Both tasks, where they differ."""
    better: str | None = None
    """The run that is clearly better: `bootstrap_holm` is under 0.05."""
    twin: bool = False
    """`first` ran on a release and `second` on its twin. The test is whether the model does better on the first."""

    @property
    def difference(self) -> Figure:
        """The first's score less the second's, in points for a share."""
        test, scale, digits = self.test, *((100, 1) if self.share else (1, 2))
        ends = (
            [f"{end * scale:+.{digits}f}" for end in (test.bootstrap.low, test.bootstrap.high)]
            if test.bootstrap
            else []
        )
        return Figure(f"{(test.first - test.second) * scale:+.{digits}f}", f" ({' to '.join(ends)})" if ends else "")

    @property
    def means(self) -> str:
        scale, digits = (100, 1) if self.share else (1, 2)
        return f"{self.test.first * scale:.{digits}f} / {self.test.second * scale:.{digits}f}"


class Comparisons(list[Comparison]):
    one_sided = False
    beside: Sequence[str] = ()
    """Measures that should be read beside those tested, as `all_right` beside CQC."""

    def tables(self) -> list[Table]:
        plain = grouped((found for found in self if not found.twin), lambda found: (found.task, found.measure))
        twins = [found for found in self if found.twin]
        return [*(_pairs_table(group, self.one_sided) for group in plain), *([twin_table(twins)] if twins else [])]

    def to_pandas(self) -> Any:
        """A row for each pair, with shares from 0 to 1."""
        return frame(
            {name: getattr(found, name) for name in ("task", "measure", "first", "second", "twin")}
            | {"pairs": found.test.pairs, "difference": found.test.first - found.test.second}
            | {end: getattr(found.test.bootstrap, end, None) for end in ("low", "high")}
            | {name: getattr(found, name) for name in ("mcnemar_holm", "bootstrap_holm", "better")}
            for found in self
        )

    def _repr_html_(self) -> str:
        return tables_html(self.tables())


def compare(
    runs: Paths,
    *,
    measure: str | None = None,
    one_sided: bool = False,
    workspace: Path | str | None = None,
    tasks: str | Sequence[str] = (),
) -> Comparisons:
    """Test each pair of runs of one task, or of two tasks where no runs share one. `tasks` keeps only their runs.

    `one_sided` asks if the earlier one scores higher. A model's runs on a release and on its twin are always tested
    for whether it does better on the public one.
    """
    opened = open_runs(runs, workspace)
    for task in several(tasks):
        if task not in (known := {run.plan.task for run in opened}):
            raise unknown("task among these runs named", task, known)
    opened = [run for run in opened if not tasks or run.plan.task in several(tasks)]
    if len(opened) < 2:
        raise InputError("Name two or more different runs. `curate runs list` shows them.")
    if measure and measure not in (known := {name for run in opened for name in run.plan.load_task().measures}):
        raise unknown("measure", measure, known)
    pairs = list(combinations(opened, 2))
    alike = [pair for pair in pairs if pair[0].plan.task == pair[1].plan.task] or pairs
    alike = [(a, b) for a, b in alike if not _of_twins(a.plan, b.plan) and not _of_twins(b.plan, a.plan)]
    if any(a.plan.fingerprint != b.plan.fingerprint for a, b in alike):
        log.warning("These runs are of different releases. They are compared on the samples that have the same id.")
    found = Comparisons([*compare_pairs(opened, alike, measure, one_sided), *compare_twins(opened, measure)])
    if not found:
        raise InputError("No two of these runs have a score for the same sample and measure.")
    found.one_sided = one_sided
    tested = [run.plan.load_task() for run in opened if any(each.task == run.plan.task for each in found)]
    found.beside = [] if measure else sorted({name for task in tested for name in headline(task.measures)[1:]})
    return found


def compare_pairs(
    runs: Sequence[Run], pairs: Sequence[tuple[Run, Run]], measure: str | None, one_sided: bool = False
) -> list[Comparison]:
    """`pairs` are among `runs`, which their labels tell apart."""
    scored = dict(zip(runs, scored_runs(runs), strict=True))
    found = []
    with StoredScores(list(scored.values())) as scores:
        for first, second in ((scored[a], scored[b]) for a, b in pairs):
            name = measure or next(iter(first.measures))
            if name not in first.measures or name not in second.measures:
                continue
            if test := scores.paired(first, second, name, "greater" if one_sided else "two-sided"):
                found.append(_comparison(first, second, name, test))
    directions = {name: each.higher_is_better for run in scored.values() for name, each in run.measures.items()}
    return list(_corrected(found, lambda found: (found.task, found.measure), directions))


def _comparison(first: ScoredRun, second: ScoredRun, measure: str, test: Paired) -> Comparison:
    labels = [run.label if first.task == second.task else f"{run.task}: {run.label}" for run in (first, second)]
    task = " and ".join(sorted({first.task, second.task}))
    return Comparison(labels[0], labels[1], measure, first.measures[measure].share, test, None, None, task)


def _of_twins(public: Plan, private: Plan) -> bool:
    return private.twin_of == public.fingerprint


def compare_twins(runs: Sequence[Run], measure: str | None) -> list[Comparison]:
    """Each model's runs on a release and on its twin, under the same settings. Correction is over its tasks."""
    found, directions = [], {}
    for public, private in ((a, b) for a in runs for b in runs if _of_twins(a.plan, b.plan)):
        if _settings(public.plan) != _settings(private.plan):
            continue
        first, second = scored_runs([public, private])
        if (name := measure or next(iter(first.measures))) not in first.measures:
            continue
        directions[name] = first.measures[name].higher_is_better
        side: Alternative = "greater" if directions[name] else "less"
        with StoredScores([first, second]) as scores:
            if test := scores.by_cluster(first, second, name, side):
                first, second = (
                    replace(first, label=f"{first.model} (public)"),
                    replace(second, label=f"{first.model} (twin)"),
                )
                found.append(replace(_comparison(first, second, name, test), twin=True))
    return list(_corrected(found, lambda found: found.first, directions))


def _settings(plan: Plan) -> list[object]:
    """All that must be equal for a difference to be the release's. Where the replies came from does not matter."""
    model = {name: value for name, value in plan.model_settings.items() if name not in ("server", "imported")}
    return [plan.task, plan.model, model, plan.options, plan.prompts, plan.draw.split, plan.draw.where]


def _corrected(
    comparisons: Sequence[Comparison], family: Callable[[Comparison], Any], higher_is_better: dict[str, bool]
) -> Iterator[Comparison]:
    for group in grouped(comparisons, family):
        mcnemars = _holm([found.test.mcnemar for found in group])
        bootstraps = _holm([found.test.bootstrap.p if found.test.bootstrap else None for found in group])
        for found, mcnemar, p in zip(group, mcnemars, bootstraps, strict=True):
            first_wins = (found.test.first > found.test.second) == higher_is_better[found.measure]
            better = None if p is None or p >= SIGNIFICANCE else found.first if first_wins else found.second
            yield replace(found, mcnemar_holm=mcnemar, bootstrap_holm=p, better=better)


def _holm(p_values: Sequence[float | None]) -> list[float | None]:
    adjusted = iter(holm([p for p in p_values if p is not None]))
    return [None if p is None else next(adjusted) for p in p_values]


def p_value(p: float | None) -> Figure | None:
    return None if p is None else Figure(f"{p:.3g}")


def few_clusters(comparisons: Sequence[Comparison]) -> str:
    tasks = dict.fromkeys(found.task for found in comparisons if found.test.clusters < _ENOUGH_CLUSTERS)
    return f" The test is rough for {', '.join(tasks)}, with under {_ENOUGH_CLUSTERS} clusters." if tasks else ""


def _pairs_table(comparisons: Sequence[Comparison], one_sided: bool) -> Table:
    rows: list[list[str | int | None]] = []
    for found in comparisons:
        wins = f"{found.test.only_first:,} / {found.test.only_second:,}"
        p_values = p_value(found.mcnemar_holm), p_value(found.bootstrap_holm)
        rows.append([found.first, found.second, found.test.pairs, found.means, found.difference, wins, *p_values])
    columns = ["First", "Second", "Pairs", "Scores", "Difference (95%)", "Wins", "McNemar p", "Bootstrap p"]
    note = "One-sided: does the first score higher?" if one_sided else "Two-sided."
    if len(comparisons) > 1:
        note += f" The p-values have Holm's correction for {len(comparisons)} pairs."
    note += " McNemar's exact test takes samples as independent. The bootstrap resamples whole clusters."
    title = f"{comparisons[0].task}: paired tests of {comparisons[0].measure}"
    return Table(title, columns, rows, note + few_clusters(comparisons))


def twin_table(comparisons: Sequence[Comparison]) -> Table:
    rows = [
        [found.first, found.task, found.measure, found.means, found.difference, p_value(found.bootstrap_holm), verdict]
        for found in comparisons
        for verdict in ["yes" if found.better == found.first else "no"]
    ]
    columns = ["Run", "Task", "Measure", "Public / twin", "Difference (95%)", "p", "Better on the public one"]
    note = (
        "A model that does better on the public release may have been trained on it. One-sided bootstrap, paired "
        "wherever the two share a cluster, with Holm's correction over each model's tasks."
    )
    return Table("The release against its twin", columns, rows, note + few_clusters(comparisons))

"""Paired tests between runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from curate.analysis.scores import StoredScores
from curate.analysis.statistics import holm
from curate.core.scores import Paired, ScoredRun
from curate.core.tasks import Table
from curate.errors import InputError, unknown
from curate.evaluation.runs import open_runs
from curate.evaluation.summary import scored_runs
from curate.files.arguments import Paths
from curate.progress import log

_ENOUGH_CLUSTERS = 20


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    measure: str
    share: bool
    test: Paired
    mcnemar_holm: float | None
    """Corrected over all the pairs that were compared together, as is `bootstrap_holm`."""
    bootstrap_holm: float | None


def compare(
    runs: Paths,
    *,
    measure: str | None = None,
    one_sided: bool = False,
    workspace: Path | str | None = None,
) -> list[Comparison]:
    """Test every pair of runs that share samples and the measure. `one_sided` asks if the earlier one scores higher."""
    opened = open_runs(runs, workspace)
    if len(opened) < 2:
        raise InputError("Name two or more different runs. `curate runs list` shows them.")
    if len({run.plan.fingerprint for run in opened}) > 1:
        log.warning("These runs are of different releases. They are compared on the samples that have the same id.")
    scored = scored_runs(opened)
    known = {name for run in scored for name in run.measures}
    if measure and measure not in known:
        raise unknown("measure", measure, known)
    tested = []
    with StoredScores(scored) as scores:
        for first, second in combinations(scored, 2):
            name = measure or next(iter(first.measures))
            if name not in first.measures or name not in second.measures:
                continue
            if test := scores.paired(first, second, name, "greater" if one_sided else "two-sided"):
                tested.append((first, second, name, test))
    if not tested:
        raise InputError("No two of these runs have a score for the same sample and measure.")
    mcnemars = _corrected([test.mcnemar for *_, test in tested])
    bootstraps = _corrected([test.bootstrap.p if test.bootstrap else None for *_, test in tested])

    def label(run: ScoredRun) -> str:
        return run.label if all(other.task == run.task for other in scored) else f"{run.task}: {run.label}"

    return [
        Comparison(label(first), label(second), name, first.measures[name].share, test, mcnemar, bootstrap)
        for (first, second, name, test), mcnemar, bootstrap in zip(tested, mcnemars, bootstraps, strict=True)
    ]


def _corrected(p_values: Sequence[float | None]) -> list[float | None]:
    adjusted = iter(holm([p for p in p_values if p is not None]))
    return [None if p is None else next(adjusted) for p in p_values]


def comparison_table(comparisons: Sequence[Comparison], one_sided: bool = False) -> Table:
    rows: list[list[str | int | None]] = []
    for found in comparisons:
        test, scale = found.test, 100 if found.share else 1
        difference = f"{(test.first - test.second) * scale:+.1f}"
        if test.bootstrap:
            difference += f" ({test.bootstrap.low * scale:+.1f} to {test.bootstrap.high * scale:+.1f})"
        p_values = [None if p is None else f"{p:.3g}" for p in (found.mcnemar_holm, found.bootstrap_holm)]
        means = f"{test.first * scale:.1f} / {test.second * scale:.1f}"
        wins = f"{test.only_first:,} / {test.only_second:,}"
        rows.append([found.first, found.second, test.pairs, means, difference, wins, *p_values])
    columns = ["First", "Second", "Pairs", "Scores", "Difference (95%)", "Wins", "McNemar p", "Bootstrap p"]
    note = "One-sided: does the first score higher?" if one_sided else "Two-sided."
    if len(comparisons) > 1:
        note += f" The p-values have Holm's correction for {len(comparisons)} pairs."
    note += " McNemar's exact test takes samples as independent. The bootstrap resamples whole clusters."
    if (fewest := min(found.test.clusters for found in comparisons)) < _ENOUGH_CLUSTERS:
        note += f" With only {fewest} of them, it overstates the evidence."
    return Table(
        f"Paired tests of {', '.join(dict.fromkeys(found.measure for found in comparisons))}", columns, rows, note
    )

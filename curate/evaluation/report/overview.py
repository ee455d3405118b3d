"""What a report opens with: every model on every task, and which differences are real."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

from curate.analysis.figures import shown
from curate.analysis.scores import StoredScores
from curate.core.tasks import BASELINE, Table
from curate.evaluation.comparison import Comparison, compare_pairs, compare_twins, few_clusters, p_value, twin_table
from curate.evaluation.report.parts import Card, Section, definition
from curate.evaluation.store import Run
from curate.evaluation.summary import TaskResults, by_task, headline, scored_runs

_MOST_MODELS_IN_ALL_PAIRS = 4
_CHANCE = BASELINE + "random"


def _is_baseline(run: Run) -> bool:
    return run.plan.model.startswith(BASELINE)


def model_order(runs: Sequence[Run]) -> list[str]:
    """The models by the share of rivals that each beats, over all tasks. Baselines come last."""
    wins: dict[str, list[bool]] = {run.plan.model: [] for run in runs}
    for group in by_task(runs):
        name, measure = next(iter(group[0].plan.load_task().measures.items()))
        with StoredScores(scored_runs(group)) as scores:
            cells = [cell for cell in scores.estimates(name) if not cell.run.model.startswith(BASELINE)]
        for a, b in combinations(cells, 2):
            if a.run.model != b.run.model and a.estimate.value != b.estimate.value:
                first_wins = (a.estimate.value > b.estimate.value) == measure.higher_is_better
                wins[a.run.model].append(first_wins)
                wins[b.run.model].append(not first_wins)
    return sorted(wins, key=lambda model: (model.startswith(BASELINE), -fmean(wins[model] or [0.5]), model))


def overview(tasks: Sequence[TaskResults], order: Sequence[str]) -> Section:
    """`order` is that of the models."""
    section = Section("Summary", cards=[_summary(tasks, order)])
    if tested := list(_tests(tasks)):
        section.cards.append(_differences(tasks, tested))
        section.summary = _conclusion([found for _, found in tested])
    if twins := compare_twins([run for results in tasks for run in results.runs if not _is_baseline(run)], None):
        section.cards.append(Card.of(twin_table(twins)))
    return section


def _name(results: TaskResults, tasks: Sequence[TaskResults]) -> str:
    """The task, and its release where the report has it on several."""
    plan = results.plan
    same = [other.plan for other in tasks if other.plan.task == plan.task]
    if len(same) == 1:
        return plan.task
    alike = sum(other.release == plan.release for other in same) > 1
    return f"{plan.task} on {'the twin' if plan.twin_of else plan.fingerprint[:8] if alike else plan.release}"


def _summary(tasks: Sequence[TaskResults], order: Sequence[str]) -> Card:
    columns = [(results, name) for results in tasks for name in headline(results.task.measures)]
    runs = [run for results in tasks for run in results.scores.runs]
    if not all(run.model.startswith(BASELINE) for run in runs):
        runs = [run for run in runs if run.model == _CHANCE or not run.model.startswith(BASELINE)]
    labels = dict.fromkeys(run.label for run in sorted(runs, key=lambda run: order.index(run.model)))
    found = [
        {cell.run.label: shown(cell.estimate, results.task.measures[name].share) for cell in results.cells[name]}
        for results, name in columns
    ]
    measures = [(_name(results, tasks), results.task.measures[name]) for results, name in columns]
    headings = [f"{task}: {measure.heading} {'↑' if measure.higher_is_better else '↓'}" for task, measure in measures]
    rows = [[label, *(column.get(label) for column in found)] for label in labels]
    note = "Brackets hold 95% intervals, which are wider at 0 or 100%. A dash means that there is no such run."
    warnings = [
        f"{label} on {_name(results, tasks)}. {text}" for results in tasks for label, text in results.warnings.items()
    ]
    warnings += [
        f"{scored.label} on {_name(results, tasks)}. The run is unfinished, or lacks replies."
        for results in tasks
        for run, scored in zip(results.runs, results.scores.runs, strict=True)
        if not run.finished or run.has_failures
    ]
    definitions = [(f"{task}: {measure.title}", definition(measure)[1]) for task, measure in measures]
    table = Table("Models by tasks", ["Model", *headings], rows, note)
    return Card(table.title, table, definitions=definitions, warnings=warnings, label="summary")


def _tests(tasks: Sequence[TaskResults]) -> Iterator[tuple[TaskResults, Comparison]]:
    """Every pair of a few models. Of many, the first against each of the others."""
    for results in tasks:
        models = [run for run in results.runs if not _is_baseline(run)]
        pairs = list(combinations(models, 2))
        pairs = pairs if len(models) <= _MOST_MODELS_IN_ALL_PAIRS else pairs[: len(models) - 1]
        for name in headline(results.task.measures) if pairs else ():
            yield from ((results, found) for found in compare_pairs(results.runs, pairs, name))


def _conclusion(tested: Sequence[Comparison]) -> str:
    wins = Counter(found.better for found in tested if found.better)
    if not wins:
        return "No difference between the models is clear."
    counts = ", ".join(f"{model} in {count}" for model, count in wins.most_common())
    return f"Of {len(tested)} paired tests, the clearly better model is {counts}."


def _differences(tasks: Sequence[TaskResults], tested: Sequence[tuple[TaskResults, Comparison]]) -> Card:
    rows: list[list[str | int | None]] = []
    for results, found in tested:
        what = [_name(results, tasks), results.task.measures[found.measure].title, found.first, found.second]
        verdict = f"{found.better} is better" if found.better else "no clear difference"
        rows.append([*what, found.difference, found.test.pairs, p_value(found.bootstrap_holm), verdict])
    columns = ["Task", "Measure", "First", "Second", "First − second (95%)", "Samples", "p", "Verdict"]
    note = (
        "In percentage points for shares, on the samples that both models have. The paired bootstrap resamples whole "
        "clusters of related samples, and p has Holm's correction over a task's pairs. A difference is clear where p "
        "is below 0.05."
    )
    table = Table("Paired differences", columns, rows, note + few_clusters([found for _, found in tested]))
    return Card(table.title, table, label="differences")

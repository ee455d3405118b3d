"""The built-in baselines' scores, for a dataset card."""

from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from curate.core.tasks import BASELINE, Draw, Table
from curate.evaluation.plan import plan_task
from curate.evaluation.request import plan_baselines
from curate.evaluation.runner import run_baselines
from curate.evaluation.store import writing
from curate.evaluation.summary import TaskResults
from curate.workspace.releases import OpenedRelease

MOST_SAMPLES = 5000


def score_baselines(release: OpenedRelease) -> list[Table]:
    """Score every task's baselines on the test split, or on a stratified draw from a large one. Nothing is stored.

    The first table has a row for each task, with its main measure alone. The others give each task in full.
    """
    headline, tables = [], []
    for name, task in release.tasks().items():
        if not task.baselines or not (rows := release.splits(task.config).get("test")):
            continue
        draw = Draw(limit=MOST_SAMPLES if rows > MOST_SAMPLES else None)
        with TemporaryDirectory(prefix="curate-") as folder:
            with ExitStack() as stack:
                plans = plan_baselines([plan_task(release, name, draw)])
                writers = [stack.enter_context(writing(Path(folder), plan)) for plan in plans]
                run_baselines(release, writers)
            # Several threads would add up in an order that varies, and the card must have the same bytes.
            with closing(TaskResults([writer.run for writer in writers], threads=1)) as results:
                tables.append(results.score_table())
                measure = task.measures[results.main]
                scale = 100 if measure.share else 1
                figures = [
                    f"{cell.run.model.removeprefix(BASELINE)} {cell.estimate.value * scale:.1f}"
                    for cell in results.cells[results.main]
                ]
                headline.append([name, measure.heading, ", ".join(figures) or None])
                tables += map(results.breakdown_table, task.card_breakdowns)
    return [Table("Baselines", ["Task", "Measure", "Scores"], headline), *tables] if tables else []

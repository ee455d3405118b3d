"""Which rows of a release some runs failed."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from curate.analysis.scores import StoredScores
from curate.core.release import Release
from curate.errors import InputError
from curate.evaluation.runs import open_runs
from curate.evaluation.summary import merit_sql, scored_runs
from curate.files.arguments import Paths


class Failed(set[str]):
    """Ids of rows of one config."""

    def __init__(self, ids: Iterable[str] = (), config: str = "") -> None:
        super().__init__(ids)
        self.config = config


def failed_rows(runs: Paths, release: Release, workspace: Path | str | None = None) -> dict[str, Failed]:
    """By each run's name, the rows that it got less than fully right. A call that got no reply fails no row."""
    found = {}
    for run in open_runs(runs, workspace):
        if run.plan.fingerprint != release.fingerprint:
            if run.name in map(str, [runs] if isinstance(runs, str | Path) else runs):
                raise InputError(f"The run {run.name} is of another release than {release.folder}.")
            continue  # a model's name stands for its runs on every release
        task = run.plan.load_task()
        with closing(StoredScores(scored_runs([run]))) as scores:
            samples = {id for (id,) in scores.sql(f"SELECT id FROM scores WHERE {merit_sql(task)} < 1")}
        rows = (row["id"] for row in release.rows(task.config, run.plan.draw.split, ["id"]))
        # A task that draws for itself names a sample by the row's part alone.
        ids = (id for id in rows if id in samples or (task.draws_itself and id.partition("/")[2] in samples))
        found[run.name] = Failed(ids, task.config)
    if not found:
        raise InputError(f"None of these runs is of {release.folder}: each is of another release.")
    return found

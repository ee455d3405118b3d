"""Dropping cached replies, so that they are asked for again."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from curate.errors import InputError
from curate.evaluation.runs import list_runs, open_runs
from curate.evaluation.store import Run, remove
from curate.files.arguments import Paths
from curate.llm.cache import CallCache
from curate.workspace.store import Workspace


@dataclass(frozen=True)
class Forgotten:
    replies: int | None
    """How many left the cache. None in a dry run."""
    runs: list[str]


def forget(
    runs: Paths = (), *, model: str | None = None, dry_run: bool = False, workspace: Path | str | None = None
) -> Forgotten:
    """Drop the cached replies of some runs, or all of a `model` as its server names it, and the runs that hold them."""
    if not runs and not model:
        raise InputError("Name the runs whose replies to forget, or give --model.")
    named = open_runs(runs, workspace)
    keys = {key for run in named for key in _keys(run)}
    folders, sources = {run.folder.resolve() for run in named}, {run.plan.source for run in named}
    holding = [
        run
        for run in list_runs(workspace)
        if run.folder.resolve() in folders
        or (model and model in (run.plan.model, run.plan.model_settings.get("model")))
        or (run.plan.source in sources and not keys.isdisjoint(_keys(run)))
    ]
    if dry_run:
        return Forgotten(None, [run.name for run in holding])
    with Workspace(workspace) as space, closing(CallCache(space.calls)) as cache:
        dropped = cache.drop(keys) + (cache.drop_model(model) if model else 0)
    for run in holding:  # last, so that a stopped command can be given again
        remove(run)
    return Forgotten(dropped, [run.name for run in holding])


def _keys(run: Run) -> set[str]:
    return {call.reply.call for _, record in run.records() for call in record.calls if call.reply and call.reply.call}

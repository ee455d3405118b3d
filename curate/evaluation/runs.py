"""Finding stored runs, scoring them again, and merging shards."""

import asyncio
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from curate.errors import InputError
from curate.evaluation.plan import MODEL_IN_NAME, slug
from curate.evaluation.records import Examiner
from curate.evaluation.store import Run, Writer, writing
from curate.evaluation.summary import Evaluation, summarise
from curate.files.arguments import Paths, several
from curate.files.atomic import replacing
from curate.files.canonical import to_json
from curate.files.validation import did_you_mean
from curate.progress import log, progress
from curate.workers import run_async
from curate.workspace.store import workspace_folder


def _folders(workspace: Path | str | None) -> list[Path]:
    return sorted(file.parent for file in (workspace_folder(workspace) / "runs").glob("*/run.json"))


def list_runs(workspace: Path | str | None = None) -> list[Run]:
    """The workspace's runs, by name."""
    return [Run(folder) for folder in _folders(workspace)]


def open_runs(runs: Paths, workspace: Path | str | None = None) -> list[Run]:
    """Each is a run's folder, its name, a model, or a part of a name. The last two stand for every such run."""
    stored = {folder.name: folder for folder in _folders(workspace)}
    found: list[Path] = []
    for name in several(runs):
        if not name.strip():  # as from a shell variable that is not set; it is a part of every name
            raise InputError("A run's name is empty. See `curate runs list`.")
        if Path(name, "run.json").is_file():
            found.append(Path(name))
        elif name in stored:
            found.append(stored[name])
        elif matches := _matching(name, stored.values()):
            found += [run.folder for run in matches]
        else:
            where = workspace_folder(workspace)
            raise InputError(
                f"There is no run '{name}' in {where}.{did_you_mean(name, stored)} See `curate runs list`."
            )
    return [Run(folder) for folder in {folder.resolve(): folder for folder in found}.values()]


def _matching(name: str, folders: Iterable[Path]) -> list[Run]:
    """A model's own runs shut out others with its name in theirs. Those that failed at the start are passed over."""
    part = slug(name) or name
    runs = [Run(folder) for folder in folders if part in folder.name or slug(name[-MODEL_IN_NAME:]) in folder.name]
    runs = [run for run in runs if run.plan.model == name] or [run for run in runs if part in run.name]
    return [run for run in runs if len(run) or run.finished] or runs


def export_run(run: Path | str, out: Path | str, *, workspace: Path | str | None = None) -> int:
    """Write a run's records as JSON Lines, and return their number."""
    found = open_runs([run], workspace)
    if len(found) > 1:
        raise InputError(f"'{run}' stands for several runs. Choose one of: {', '.join(each.name for each in found)}.")
    with replacing(out) as partial, partial.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(to_json(record) + "\n" for _, record in found[0].records())
    return len(found[0])


def rescore(
    runs: Paths, options: Mapping[str, Any] | None = None, *, workspace: Path | str | None = None
) -> Evaluation:
    """Score stored runs again, with no model and no release. Other scoring `options` make a new run beside the old.

    Replies are read again. A conversation keeps its old reading only where the new one would have changed a prompt.
    """
    plans = []
    for run in open_runs(runs, workspace):
        allowed = run.plan.load_task().scoring_options
        if refused := [name for name in options or {} if name not in allowed]:
            raise InputError(
                f"'{refused[0]}' is no scoring option of {run.plan.task}, which has: {', '.join(allowed) or 'none'}. "
                "`curate eval` takes every option, and pays for no call twice."
            )
        plans.append((run, run.plan.with_options({**run.plan.given, **options}) if options else run.plan))
    scored = {}
    for run, plan in plans:
        with writing(workspace_folder(workspace) / "runs", plan) as writer:
            run_async(_score_again(run, writer))
        scored[plan.name] = writer.run
    return summarise(list(scored.values()))


async def _score_again(run: Run, writer: Writer) -> None:
    examiner, kept = Examiner(writer.run.plan), 0
    with progress(run.name, len(run)) as advance:
        for position, old in run.records():
            if old.output is None:
                new = old
            elif old.calls and (again := await examiner.reread(old)):
                new = again
            else:
                kept += bool(old.calls)
                new = examiner.score(old.sample, old.output, old.calls)
            writer.add(position, new)
            advance()
            await asyncio.sleep(0)  # lets Ctrl-C in
    if kept:
        log.warning(
            "%s: %d conversations keep their old reading, since the new one leads to other prompts.", run.name, kept
        )
    writer.note(run.notes)
    if run.finished:
        writer.finish()


def merge(shards: Paths, *, workspace: Path | str | None = None) -> Evaluation:
    """Join all the shards of a run into the run that `evaluate` would have made whole. Their servers may differ."""
    runs = [run for run in open_runs(shards, workspace) if run.plan.shard]
    if not runs:
        raise InputError("None of these runs is a shard. `curate eval --shard i/n` makes them.")
    runs.sort(key=lambda run: run.plan.shard or ())
    first, count = runs[0], max(run.plan.shard[1] for run in runs if run.plan.shard)
    for run in runs:
        ours, theirs = _shared(first), _shared(run)
        if differing := [key for key in ours if ours[key] != theirs[key]]:
            raise InputError(f"{first.name} and {run.name} are not shards of one run: they differ in {differing[0]}.")
        if not run.finished:
            raise InputError(f"{run.name} is unfinished. Run its `curate eval` again first.")
    if [run.plan.shard for run in runs] != [(index, count) for index in range(1, count + 1)]:
        found = ", ".join("{}/{}".format(*run.plan.shard) for run in runs if run.plan.shard)
        raise InputError(f"A merge needs each of the {count} shards once, and these are: {found}.")
    with (
        writing(workspace_folder(workspace) / "runs", first.plan.model_copy(update={"shard": None})) as writer,
        progress("Merging", count) as advance,
    ):
        for run in runs:
            writer.absorb(run)
            advance()
        writer.finish()
    return summarise([writer.run])


def _shared(run: Run) -> dict[str, Any]:
    """What the shards of one run have in common."""
    fields = run.plan.model_dump(exclude={"shard", "source", "given", "release"})
    for place in ("server", "imported"):
        fields["model_settings"].pop(place, None)
    return fields

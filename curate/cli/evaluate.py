"""`curate eval`, `curate runs`, `curate compare` and `curate report`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from curate.cli.models import model_flags, model_settings
from curate.cli.options import EXTRA_FLAGS, JsonFlag, WorkspaceFlag, comma_separated, merged, new_app, parse_flags
from curate.cli.output import print_json, print_result, print_rows, print_table, say
from curate.errors import InputError
from curate.progress import log

if TYPE_CHECKING:
    from curate.core.tasks import Task
    from curate.evaluation.summary import Evaluation

app = new_app()

Runs = Annotated[
    list[str], typer.Argument(metavar="RUN...", help="A run's folder or name, a model, or a part of names.")
]


@model_flags
def evaluate(
    context: typer.Context,
    release: Annotated[str, typer.Argument(help="A release folder, or OWNER/NAME@v1.0.0 on the Hub.")],
    model_flags: dict[str, Any],
    task: Annotated[
        list[str] | None, typer.Option(help="A task, or all. Repeat it, or use commas, for several.")
    ] = None,
    model: Annotated[
        list[str] | None, typer.Option(help="A model, a profile or baseline/NAME; likewise. Default: the baselines.")
    ] = None,
    list_: Annotated[bool, typer.Option("--list", help="Show the tasks with their flags and baselines.")] = False,
    split: Annotated[str, typer.Option(help="The split to run on.")] = "test",
    limit: Annotated[int | None, typer.Option(min=1, help="Take a stratified sample of this size.")] = None,
    where: Annotated[
        str | None, typer.Option(metavar="SQL", help="Take only the rows that meet this DuckDB condition.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Seeds that sample and the baselines.")] = 0,
    shard: Annotated[str | None, typer.Option(metavar="I/N", help="Run one of N parts, for `runs merge`.")] = None,
    breakdowns: Annotated[bool, typer.Option("--breakdowns", help="Also print the scores by each facet.")] = False,
    prompts: Annotated[list[Path] | None, typer.Option(help="Your own prompt file, or a folder of them.")] = None,
    copy_prompts: Annotated[Path | None, typer.Option(metavar="DIR", help="Copy the prompt files, to edit.")] = None,
    export_prompts: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the unanswered prompts as JSONL, and call no model.")
    ] = None,
    replies: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Score these replies to exported prompts.")
    ] = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Run models or baselines on a release. Running it again resumes. A task's own flags go after RELEASE."""
    from curate.evaluation import runner
    from curate.evaluation.request import Selection, choose_tasks
    from curate.workspace.releases import open_release

    opened, names = open_release(release), comma_separated(task)
    tasks = choose_tasks(opened, names, ())
    if list_:
        _list_tasks(tasks, as_json)
        return
    if copy_prompts:
        _copy_prompts(tasks.values(), copy_prompts, as_json)
        return
    options = _task_flags(tasks.values(), context.args, "curate eval RELEASE")
    selection = Selection(
        tasks=names,
        options=options,
        prompts=prompts or (),
        split=split,
        limit=limit,
        seed=seed,
        shard=_shard(shard),
        where=where,
    )
    if export_prompts:
        count = runner.export_prompts(opened, export_prompts, selection, replies=replies or ())
        if as_json:
            print_json({"prompts": count, "file": export_prompts})
        else:
            say(f"Wrote {count:,} unanswered prompts to {export_prompts}.")
            say('Give replies as lines of {"id": ..., "reply": ...} with --replies FILE --model NAME.' * bool(count))
        return
    settings = model_settings(model_flags)
    result = runner.evaluate(
        opened, comma_separated(model), selection, settings=settings, replies=replies or (), workspace=workspace
    )
    _show(result, as_json, breakdowns)
    if failed := sum(run.outcomes["failed"] for run in result.runs):
        remedy = "--export-prompts writes the prompts that lack one" if replies else "The same command tries them again"
        log.warning("%s samples got no reply, and are left out of the scores. %s.", f"{failed:,}", remedy)
        raise typer.Exit(1)


def _shard(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (parts := re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text.strip())):
        raise InputError(f"--shard takes i/n with i from 1 to n, such as 2/8, and not '{text}'.")
    return int(parts[1]), int(parts[2])


def _task_flags(tasks: Iterable[Task[Any]], args: list[str], command: str) -> dict[str, Any]:
    return parse_flags(merged(task.options for task in tasks), args, command) if args else {}


def _list_tasks(tasks: Mapping[str, Task[Any]], as_json: bool) -> None:
    from curate.evaluation.request import describe_task

    described = {name: describe_task(task) for name, task in tasks.items()}
    if as_json:
        print_json({"tasks": described})
        return
    for name, task in described.items():
        say(f"{name}: {task['summary']}")
        for part in ("measures", "baselines", "prompts"):
            say(f"  {part}: {', '.join(task[part]) or 'none'}")
        for flag, help in task["flags"].items():
            say(f"  {flag}  {help}")
        say()


def _copy_prompts(tasks: Iterable[Task[Any]], folder: Path, as_json: bool) -> None:
    from curate.evaluation.prompts import copy_prompts

    files = copy_prompts((prompt for task in tasks for prompt in task.prompts.items()), folder)
    print_result(
        {"files": files},
        f"Copied {', '.join(file.name for file in files)} to {folder}. Edit them, then add --prompts {folder}.",
        as_json,
    )


def _show(result: Evaluation, as_json: bool, breakdowns: bool = False) -> None:
    if as_json:
        print_json({"runs": result.runs, "usage": result.usage, "planned": result.planned})
        return
    if result.usage.dry_run:
        say(f"{result.usage}\n")
    for table in [*result.tables, *(result.breakdowns if breakdowns else ())]:
        print_table(table)
    if not result.usage.dry_run and (result.usage.calls or result.usage.cached):
        say(str(result.usage))
    if result.runs:
        say(f"Stored in {result.runs[0].folder.parent}:")
        say("\n".join(f"  {run.name}" for run in result.runs))
        say("Next: `curate report` for charts and every reply, or `curate compare RUN RUN`.")


@app.command("list")
def list_runs(workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """List the workspace's runs."""
    from curate.evaluation import runs
    from curate.evaluation.labels import settings_of

    rows = [
        {
            "name": run.name,
            "release": run.plan.release,
            "model": run.plan.model,
            "settings": ", ".join(settings_of(run.plan).values()),
            "samples": len(run),
            "finished": run.finished,
        }
        for run in runs.list_runs(workspace)
    ]
    if as_json:
        print_json({"runs": rows})
    elif rows:
        print_rows([name.capitalize() for name in rows[0]], [list(row.values()) for row in rows])
    else:
        say("There are no runs yet. `curate eval` makes them.")


@app.command()
def export(
    run: Annotated[str, typer.Argument(help="A run's folder or name.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The JSONL file to write.")],
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Write every sample of a run with its prompts, replies, parsed answer and scores."""
    from curate.evaluation.runs import export_run

    count = export_run(run, out, workspace=workspace)
    print_result({"samples": count, "file": out}, f"Wrote {count:,} samples to {out}.", as_json)


@app.command(context_settings=EXTRA_FLAGS)
def rescore(runs: Runs, workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """Read and score runs' replies again, without any call. The task's scoring flags go after the runs."""
    from curate.evaluation import runs as stored

    flags = next((place for place, word in enumerate(runs) if word.startswith("--")), len(runs))
    if not flags:
        raise InputError("Name the runs first, and the task's flags after them.")
    tasks = [run.plan.load_task() for run in stored.open_runs(runs[:flags], workspace)]
    options = _task_flags(tasks, runs[flags:], "curate runs rescore RUN...")
    _show(stored.rescore(runs[:flags], options, workspace=workspace), as_json)


@app.command()
def merge(runs: Runs, workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """Join the shards of a run."""
    from curate.evaluation import runs as stored

    _show(stored.merge(runs, workspace=workspace), as_json)


@app.command()
def forget(
    runs: Annotated[list[str] | None, typer.Argument(metavar="[RUN]...", help="Runs whose replies to drop.")] = None,
    model: Annotated[str | None, typer.Option(help="Drop every reply of this model, as its server names it.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only name the runs that would go.")] = False,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Drop cached replies and the runs that hold them, so that the next `curate eval` asks again."""
    from curate.evaluation import forgetting

    gone = forgetting.forget(runs or (), model=model, dry_run=dry_run, workspace=workspace)
    done = "Would drop the replies of" if gone.replies is None else f"Dropped {gone.replies:,} replies and"
    print_result(gone, "\n  ".join([f"{done} {len(gone.runs):,} runs.", *gone.runs]), as_json)


def compare(
    runs: Runs,
    task: Annotated[list[str] | None, typer.Option(help="Compare only this task's runs. Repeat for several.")] = None,
    measure: Annotated[str | None, typer.Option(help="The measure to test. Default: the task's main one.")] = None,
    one_sided: Annotated[
        bool, typer.Option("--one-sided", help="Test only whether the earlier run of each pair scores higher.")
    ] = False,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Test whether runs differ, pair by pair, within each task; and a model on a release against its twin."""
    from curate.evaluation import comparison

    run_tests = partial(comparison.compare, runs, one_sided=one_sided, workspace=workspace, tasks=comma_separated(task))
    found = run_tests(measure=measure)
    if as_json:
        print_json({"comparisons": found, "one_sided": one_sided})
        return
    tables = found.tables()
    for name in found.beside:
        with suppress(InputError):  # a run from before that measure lacks it until it is scored again
            tables += run_tests(measure=name).tables()
    for table in tables:
        print_table(table)


def report(
    runs: Annotated[list[str] | None, typer.Argument(metavar="[RUN]...", help="Default: all in the workspace.")] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="Ends in .html, .md, .tex or .csv. Repeat for several. Default: report.html."
        ),
    ] = None,
    items: Annotated[int, typer.Option(min=0, help="The most samples of each run that the HTML page lists.")] = 300,
    outside: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of `model` and other benchmarks' scores, to correlate.")
    ] = None,
    table: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL", help="Only these tables in .md and .tex, such as summary or 'ascb-*'."),
    ] = None,
    charts: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write each chart as a file here.")] = None,
    chart_format: Annotated[Literal["pdf", "svg"], typer.Option(help="The format of those files.")] = "pdf",
    suspects: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the ids of suspect items, for `review push --ids`.")
    ] = None,
    all_right: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the ids of the items that every model got right.")
    ] = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a report of runs: one HTML page that opens offline, or its tables as Markdown, LaTeX or CSV."""
    from curate.evaluation.report import write_report

    files = write_report(
        runs or (),
        out or [Path("report.html")],
        items=items,
        outside=outside,
        workspace=workspace,
        tables=comma_separated(table),
        charts=charts,
        chart_format=chart_format,
        suspects=suspects,
        all_right=all_right,
    )
    print_result({"files": files}, "\n".join(f"Wrote {file}" for file in files), as_json)

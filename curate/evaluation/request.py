"""Turning what a user asks for into plans, before anything is stored or paid for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from curate.analysis.conditions import MissingColumn, matching_ids
from curate.core.tasks import BASELINE, Draw, Task
from curate.errors import InputError, look_up, unknown
from curate.evaluation.plan import Plan, plan_task
from curate.evaluation.prompts import replace_prompts
from curate.files.argument_types import check_fields
from curate.files.arguments import Paths, paths, several
from curate.progress import log
from curate.workspace.releases import OpenedRelease

ALL = "all"


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which samples to put, and how."""

    tasks: str | Sequence[str] = ()
    """`all` is every task. May be left out for baselines, and where the release has one task."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Each goes to every task that has it."""
    prompts: Paths = ()
    """Files, or folders of files, that replace the prompts of the same names."""
    split: str = "test"
    limit: int | None = None
    seed: int = 0
    shard: tuple[int, int] | None = None
    """(i, n), with i from 1 to n."""
    where: str | None = None
    """A DuckDB condition on the columns of each task's config."""

    def __post_init__(self) -> None:
        check_fields(self)


def choose_tasks(release: OpenedRelease, names: Sequence[str], models: Sequence[str] | None) -> dict[str, Task[Any]]:
    """The tasks named, or else all that cost nothing: `models` is None where prompts are to be exported."""
    tasks = release.tasks()
    if ALL in names and ALL not in tasks and tasks:
        return tasks
    if names:
        return {name: look_up(f"task for {release.manifest.name} named", name, tasks) for name in names}
    if not tasks:
        raise InputError(f"No task runs on the configs of {release.manifest.name}.")
    if len(tasks) > 1 and (models is None or not all(model.startswith(BASELINE) for model in models)):
        raise InputError(f"Choose one or more tasks with --task: {', '.join(tasks)}.")
    return tasks


def plan_tasks(release: OpenedRelease, selection: Selection, models: Sequence[str] | None) -> list[Plan]:
    """A plan for each chosen task, with no model yet."""
    if selection.limit is not None and selection.limit < 1:
        raise InputError("--limit must be 1 or more.")
    if selection.shard and not 1 <= selection.shard[0] <= selection.shard[1]:
        raise InputError("--shard takes i/n with i from 1 to n, such as 2/8.")
    tasks = choose_tasks(release, several(selection.tasks), models)
    known = {option for task in tasks.values() for option in task.options.model_fields}
    for option in selection.options:
        if option not in known:
            raise unknown("task option", option, known)
    draw = Draw(selection.split, selection.limit, selection.seed, selection.where or None)
    plans = []
    for name, task in _with_rows(release, tasks, draw, several(selection.tasks)).items():
        options = {option: value for option, value in selection.options.items() if option in task.options.model_fields}
        plans.append(plan_task(release, name, draw, options).model_copy(update={"shard": selection.shard}))
    return replace_prompts(plans, paths(selection.prompts))


def _with_rows(
    release: OpenedRelease, tasks: Mapping[str, Task[Any]], draw: Draw, named: Sequence[str]
) -> dict[str, Task[Any]]:
    """The tasks that have rows to run on. One that has none is an error if it was named, or if all are so."""
    problems = {name: problem for name, task in tasks.items() if (problem := _lacking(release, task.config, draw))}
    for name, problem in problems.items():
        if name in named or len(problems) == len(tasks):
            raise problem
    if problems:
        log.warning("These tasks have no such rows, and are left out: %s.", ", ".join(problems))
    return {name: task for name, task in tasks.items() if name not in problems}


def _lacking(release: OpenedRelease, config: str, draw: Draw) -> InputError | None:
    if draw.split not in (splits := release.splits(config)):
        return unknown(f"split of {config} named", draw.split, splits)
    try:
        if draw.where and not matching_ids(release, config, draw.where, draw.split):
            return InputError(f"No row in the {draw.split} split of {config} meets --where {draw.where!r}.")
    except MissingColumn as error:
        return error
    return None


def plan_baselines(plans: Sequence[Plan], models: Sequence[str] | None = None) -> list[Plan]:
    """A plan for each baseline among `models`, or for every baseline, with each task that has it."""
    offered = [
        plan.model_copy(update={"model": BASELINE + name, "prompts": {}, "own_prompts": []})
        for plan in plans
        for name in plan.load_task().baselines
    ]
    known = {plan.model for plan in offered}
    for model in models or ():
        if model.startswith(BASELINE) and model not in known:
            raise unknown("baseline", model, known)
    return [plan for plan in offered if models is None or plan.model in models]


def describe_task(task: Task[Any]) -> dict[str, Any]:
    """A task's summary, measures, baselines, prompts and flags, for its users."""
    schema = task.options.model_json_schema(mode="validation")
    flags = {}
    for name, option in schema.get("properties", {}).items():
        choices = [choice for part in option.get("anyOf", [option]) for choice in part.get("enum", ())]
        help: list[Any] = [option.get("description"), choices and f"Choices: {', '.join(map(str, choices))}."]
        help.append(option.get("default") not in (None, False, []) and f"Default: {option['default']}.")
        flags["--" + name.replace("_", "-")] = " ".join(filter(None, help))
    return {
        "summary": task.summary,
        "measures": list(task.measures),
        "baselines": [BASELINE + name for name in task.baselines],
        "prompts": list(task.prompts),
        "flags": flags,
    }

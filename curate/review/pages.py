"""What people see in Label Studio: a project's settings, and a task's data."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from curate.core.forms import Answer, InvalidAnswer
from curate.core.items import Item
from curate.review.answers import ORIGINAL, is_changed, item_of, notice, versions
from curate.review.layouts import (
    TICK,
    VERSION,
    controls,
    fields,
    form_of,
    guidelines_for,
    layout_for,
    read_result,
    write_result,
)
from curate.review.ledger import Ledger, Project, Purpose, Task

KEY = "curate_task"
"""The member of a task's data that holds `Task.key`."""
NOTICE = "curate_notice"

_TITLE_LENGTH = 50  # Label Studio's limit


def title(ledger: Ledger, purpose: Purpose, reviewer: str, item: Item[Any]) -> str:
    form = form_of(item.kind)
    whose = reviewer.partition("@")[0][:20]
    shape = "".join(f", {count} {name}" for name, count in form.shape(item.content).items())
    if purpose == "adjudication":
        start = "Lead only: Disputed"
    elif purpose == "qualification":
        earlier = (each for each in ledger.projects.values() if (each.kind, each.reviewer) == (item.kind, reviewer))
        start = f"{whose}: {'New test' if any(each.retired for each in earlier) else 'Test'} on"
    else:
        start = f"{whose}:"
    return f"{start} {form.title}{shape}"[:_TITLE_LENGTH]


def settings(project: Project) -> dict[str, Any]:
    """By the names of Label Studio's API."""
    whose = f"For {project.reviewer} only." if project.reviewer else "For the lead only. Reviewers: please keep out."
    return {
        "title": project.title,
        "description": f"{whose} (curate {project.marker})",
        "label_config": project.layout,
        "expert_instruction": guidelines_for(form_of(project.kind), project.layout, project.purpose),
        "show_instruction": True,
        "show_skip_button": project.purpose != "qualification",
        "enable_empty_annotation": False,
    }


def renewed(ledger: Ledger, project: Project, task: Task) -> Project:
    """A project of an earlier version with today's title, and today's layout if its tasks and answers fit that."""
    item = item_of(ledger, task)
    layout = layout_for(form_of(item.kind), item.content, adjudication=project.purpose == "adjudication")
    if project.purpose == "adjudication":
        project = replace(project, title=title(ledger, project.purpose, "", item))
    new = controls(layout)
    answers_fit = all(
        name in new and new[name].choices == old.choices for name, old in controls(project.layout).items()
    )
    tasks_fit = fields(layout) <= fields(project.layout) | {NOTICE}
    return replace(project, layout=layout) if answers_fit and tasks_fit else project


def page(ledger: Ledger, task: Task) -> dict[str, Any]:
    """A task as Label Studio imports it. One that goes back to its author has their answer filled in."""
    project = ledger.projects[task.project]
    shown = dict(form_of(project.kind).show(item_of(ledger, task), bool(project.blind)))
    if project.blind and "explanation" in shown:
        shown["explanation"] = ""
    data: dict[str, Any] = {**shown, NOTICE: notice(ledger, task), KEY: task.key}
    if project.purpose == "adjudication":
        offered = versions(task)
        options = [{"value": name, "selected": offered == (ORIGINAL,)} for name in offered]
        data |= {"dispute": task.dispute, f"{VERSION}s": options}
    if invalid := ledger.to_mend(task):
        with suppress(InvalidAnswer):  # no browser gave that result, and none could show it
            answer = read_result(project.layout, json.loads(invalid.result), versions(task))
            result = write_result(project.layout, _to_keep(project.layout, answer, shown))
            return {"data": data, "predictions": [{"result": result, "model_version": ""}]}
    return {"data": data}


def _to_keep(layout: str, answer: Answer, shown: Mapping[str, str]) -> Answer:
    """The choices and the edits. Other boxes start afresh, since filled-in text takes another click to change."""
    offered = controls(layout)
    edits = {
        name: text
        for name, text in answer.texts.items()
        if offered[name].prefilled and is_changed(text, shown[offered[name].prefilled])
    }
    choices = {name: choice for name, choice in answer.choices.items() if name != VERSION}
    ticks = {TICK + name: "Edit" for name in edits if TICK + name in offered}  # an answer to an older form has none
    return Answer(choices | ticks, edits)

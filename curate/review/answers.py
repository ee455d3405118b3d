"""What one annotation says of its item, and what its author is told if it cannot be counted."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from curate.core import registry
from curate.core.forms import Answer, InvalidAnswer, Judgement
from curate.core.items import Item
from curate.review.known import KnownItem
from curate.review.layouts import TICK, VERSION, controls, form_of, questions, read_result
from curate.review.ledger import Annotation, Ledger, Project, Task

ORIGINAL = "The original, or my own edit"


def item_of(ledger: Ledger, task: Task) -> Item[Any]:
    if task.known:
        return KnownItem.model_validate_json(task.known).item(ledger.projects[task.project].kind)
    return ledger.item(task.item)


def versions(task: Task) -> tuple[str, ...]:
    """The wordings among which an adjudicator picks."""
    return (*json.loads(task.edits), ORIGINAL)


def is_changed(typed: str, shown: str) -> bool:
    """Whether a box holds an edit. Emptying it is none, nor is other spacing."""
    before, after = ([words for line in text.splitlines() if (words := line.split())] for text in (shown, typed))
    return bool(after) and after != before


def judged(ledger: Ledger, task: Task, annotation: Annotation) -> Annotation:
    """The annotation as valid, with what it decides, or as invalid, with the cause."""
    project, item = ledger.projects[task.project], item_of(ledger, task)
    try:
        if not annotation.reviewer:
            raise InvalidAnswer("it has no author")
        answer = read_result(project.layout, json.loads(annotation.result), versions(task))
        _require_edits(project, item, answer)
        choices = {name: choice for name, choice in answer.choices.items() if name in questions(project.layout)}
        judgement = _judgement(project, task, item, Answer(choices, answer.texts), answer.choices.get(VERSION))
    except InvalidAnswer as problem:
        return replace(annotation, state="invalid", reason=str(problem))
    annotation = replace(
        annotation, state="valid", reason=judgement.reason, accepts=judgement.accepts, choices=json.dumps(choices)
    )
    if judgement.accepts and judgement.edit:
        edit = Item(project.kind, registry.kind(project.kind).edited(item.content, judgement.edit)).id
        if edit != task.item:
            return replace(annotation, edit=edit, edit_content=judgement.edit.model_dump_json())
    return annotation


def _require_edits(project: Project, item: Item[Any], answer: Answer) -> None:
    """A box that is ticked for editing must have changed. `annotation/editable.xml` says why."""
    for name, control in controls(project.layout).items():
        if TICK + name in answer.choices:
            shown = form_of(item.kind).show(item, bool(project.blind))[control.prefilled]
            if not is_changed(answer.texts.get(name, ""), shown):
                raise InvalidAnswer(
                    f"Edit is ticked for '{name}', but its text is unchanged, as after a reload; "
                    "make the edit again, or take the tick away"
                )


def _judgement(project: Project, task: Task, item: Item[Any], answer: Answer, version: str | None) -> Judgement[Any]:
    form, edits = form_of(item.kind), json.loads(task.edits)
    if version not in edits:
        judgement = form.read(item.content, answer)
        if edits and version is None and judgement.accepts and not judgement.edit:
            raise InvalidAnswer("it does not say which wording it accepts")
        return judgement
    # A picked edit is read as if the adjudicator had typed it into the boxes that they left alone.
    picked = replace(item, content=item.content.model_validate_json(edits[version]))
    before, after = form.show(item, False), form.show(picked, False)
    texts = dict(answer.texts)
    for name, control in controls(project.layout).items():
        if control.prefilled and not is_changed(texts.get(name, ""), before[control.prefilled]):
            texts[name] = after[control.prefilled]
    judgement = form.read(item.content, Answer(answer.choices, texts))
    return replace(judgement, edit=judgement.edit or picked.content)


def notice(ledger: Ledger, task: Task) -> str:
    """The note at the top of a task that goes back for mending. Empty for any other."""
    invalid = ledger.to_mend(task)
    if invalid is None:
        return ""
    text = f"Please answer this item again. The last answer was not counted: {invalid.reason}."
    with suppress(InvalidAnswer):
        answer = read_result(ledger.projects[task.project].layout, json.loads(invalid.result), versions(task))
        if reason := answer.line("reason"):
            text += f"\nThe reason given was: {reason}"
    return text

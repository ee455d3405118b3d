"""Reading Label Studio's JSON export into the ledger."""

import json
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field

from curate.review.answers import judged, notice
from curate.review.ledger import Annotation, Ledger, Task
from curate.review.pages import KEY, NOTICE


class _User(BaseModel):
    id: int | None = None
    email: str = ""


class ExportedAnnotation(BaseModel):
    id: int = Field(ge=0, lt=2**63)
    completed_by: int | _User | None = None
    updated_by: int | _User | None = None
    result: Any = None
    was_cancelled: bool = False
    updated_at: datetime | None = None
    lead_time: float | None = None


class ExportedTask(BaseModel):
    id: int = Field(ge=0, lt=2**63)
    data: dict[str, Any]
    annotations: list[ExportedAnnotation]
    drafts: list[Any] = []
    updated_at: datetime | None = None

    @property
    def started(self) -> bool:
        return bool(self.annotations or self.drafts)


def by_key(ledger: Ledger, exported: Iterable[ExportedTask]) -> dict[str, list[ExportedTask]]:
    """The copies of each of our tasks, started ones first. Tasks from elsewhere are left out."""
    copies: dict[str, list[ExportedTask]] = defaultdict(list)
    for each in sorted(exported, key=lambda each: (not each.started, each.id)):
        if (key := str(each.data.get(KEY))) in ledger.tasks:
            copies[key].append(each)
    return copies


def changed_at(copies: Sequence[ExportedTask]) -> str:
    answered = [annotation.updated_at for copy in copies for annotation in copy.annotations]
    return max(map(_instant, [*answered, *(copy.updated_at for copy in copies)]))


def record(ledger: Ledger, task: Task, copies: Sequence[ExportedTask], failed: Container[tuple[str, str]]) -> list[int]:
    """Store what the copies of a task now hold, and return the ids of the untouched ones that are surplus.

    `failed` are the kinds and reviewers that had failed before this pull.
    """
    project = ledger.projects[task.project]
    given = sorted((each for copy in copies for each in copy.annotations), key=lambda each: each.id)
    if project.purpose == "qualification":
        _record_first(ledger, task, given)
    elif not (task.known and (project.kind, project.reviewer) in failed):  # or more answers could undo a failure
        _record_all(ledger, task, given)
    wanted = copies
    if note := notice(ledger, task):
        wanted = [copy for copy in copies if copy.data.get(NOTICE) == note and not copy.annotations]
    kept = (wanted or copies)[0]
    now = replace(task, sent=bool(wanted), remote=kept.id, started=kept.started, updated=changed_at(copies))
    if now != task:
        ledger.save(now)
    return [copy.id for copy in copies if copy is not kept and not copy.started]


def _record_first(ledger: Ledger, task: Task, given: Sequence[ExportedAnnotation]) -> None:
    """In a test, the first answer or skip of its reviewer stands, whatever becomes of it on the server."""
    reviewer, known = ledger.projects[task.project].reviewer, ledger.annotations.get(task.key, {})
    for each in given:
        if any(answer.reviewer == reviewer for answer in ledger.answers(task, "valid", "skipped", "void")):
            return
        if (new := _read(ledger, task, each, known.get(each.id))) != known.get(each.id):
            ledger.save(new)


def _record_all(ledger: Ledger, task: Task, given: Sequence[ExportedAnnotation]) -> None:
    """An annotation that is gone is kept, marked as deleted."""
    is_dispute = ledger.projects[task.project].purpose == "adjudication"
    before = dict(ledger.annotations.get(task.key, {}))
    for each in given:
        old = before.pop(each.id, None)
        new = _read_ruling(ledger, task, each, old) if is_dispute else _read(ledger, task, each, old)
        if new != old:
            ledger.save(new)
    for old in before.values():
        if is_dispute and old.state == "valid" and old.reviewer == ledger.cases[task.item].ruled_by:
            ledger.save(replace(old, overwritten="deleted"))  # anyone can delete it, and the server names nobody
        elif old.state != "deleted":
            ledger.save(replace(old, state="deleted"))


def _read(ledger: Ledger, task: Task, given: ExportedAnnotation, old: Annotation | None) -> Annotation:
    reviewer = _author(ledger, given.completed_by) or (old.reviewer if old else "")
    result = json.dumps(given.result, sort_keys=True)
    new = Annotation(task.key, given.id, reviewer, _instant(given.updated_at), given.lead_time, result, "skipped")
    if given.was_cancelled:
        return new
    if old and old.state in ("valid", "void") and (old.result, old.updated) == (new.result, new.updated):
        return replace(old, reviewer=reviewer, overwritten="")
    return judged(ledger, task, new)


def _read_ruling(ledger: Ledger, task: Task, given: ExportedAnnotation, old: Annotation | None) -> Annotation:
    """Label Studio lets anyone update anyone's annotation, and leaves its first author's name on it."""
    new = _read(ledger, task, given, old)
    author = old.reviewer if old and old.state == "valid" else new.reviewer
    editor = _author(ledger, given.updated_by) or new.reviewer
    named = ledger.cases[task.item].rules.adjudicators
    if editor == author or editor in ledger.leads or (editor in named and author not in named):
        return replace(new, reviewer=editor)
    if old and old.state == "valid":
        return replace(old, overwritten=f"changed by {editor}")
    return replace(new, state="invalid", reason="someone other than its author changed it before it was pulled")


def _author(ledger: Ledger, user: int | _User | None) -> str:
    if isinstance(user, _User):
        return user.email.lower() or _author(ledger, user.id)
    return "" if user is None else ledger.accounts.get(user, f"account {user}")


def _instant(time: datetime | None) -> str:
    """Text that sorts as the times do."""
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC).isoformat(timespec="microseconds") if time else ""

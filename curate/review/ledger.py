"""The workspace's record of review: what was sent to whom, and every answer that came back."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from filelock import FileLock, Timeout

from curate.core.items import Item
from curate.progress import log
from curate.workspace.store import Workspace, existing_workspace
from curate.workspace.verdicts import Policy, State

Purpose = Literal["review", "qualification", "adjudication"]


def lot(*parts: str) -> str:
    """A stable hash, for random orders and task keys. Stored keys depend on it."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]


@dataclass
class Case:
    """An item under review, and the verdict that was last applied to it."""

    item: str
    kind: str
    policy: str
    parent: str | None = None
    """The case in which a reviewer made this item, as an edit."""
    state: State = "waiting"
    reason: str = ""
    edit: str | None = None
    ruled_by: str = ""
    """Whose ruling settled it."""

    @property
    def rules(self) -> Policy:
        return _policy(self.policy)


@lru_cache(maxsize=64)
def _policy(text: str) -> Policy:
    return Policy.model_validate_json(text)


@dataclass
class Project:
    marker: str
    """Random, and written into the project's description, so that we find one whose creation we did not see end."""
    purpose: Purpose
    kind: str
    reviewer: str
    """Empty for adjudication."""
    layout: str
    blind: bool
    title: str
    pass_mark: float | None = None
    remote: int | None = None
    created: str = ""
    """The server's timestamp. Another server may have a project with the same `remote` id."""
    url: str = ""
    gone: bool = False
    retired: bool = False
    """Closed by a new test: the old test, and the work of someone who had failed."""


@dataclass
class Task:
    key: str
    """All that a task's data says of where it belongs. It does not tell a known item from a real one."""
    project: str
    item: str
    known: str | None = None
    """A `KnownItem` as JSON."""
    dispute: str = ""
    """What the adjudicator is told."""
    sent: bool = False
    """The server has it. A task that goes back for mending is sent again, and these three describe the new copy."""
    remote: int | None = None
    started: bool = False
    """It has a draft or an annotation."""
    updated: str = ""
    edits: str = "{}"
    """The edits that the adjudicator can pick: JSON that maps each one's name to its content as JSON."""


@dataclass
class Annotation:
    task: str
    remote: int
    reviewer: str
    updated: str
    seconds: float | None
    result: str
    """As Label Studio gave it."""
    state: Literal["valid", "skipped", "invalid", "deleted", "void"]
    """`void`: its author had failed, and has a new test."""
    reason: str = ""
    """The reviewer's, or why the annotation is invalid."""
    accepts: bool = False
    choices: str = "{}"
    edit: str | None = None
    edit_content: str | None = None
    overwritten: str = ""
    """What was done on the server to a ruling that stands all the same."""

    @property
    def chosen(self) -> dict[str, str]:
        chosen: dict[str, str] = json.loads(self.choices)
        return chosen

    @property
    def decision(self) -> str:
        return "edit" if self.edit else "accept" if self.accepts else "reject"


@dataclass
class Account:
    remote: int
    email: str
    is_lead: bool = False
    """`curate` has signed in with it."""


Record = Case | Project | Task | Annotation | Account
R = TypeVar("R", bound=Record)


def _table(record: type) -> str:
    return f"review_{record.__name__.lower()}s"


def _columns(record: type) -> str:
    return ", ".join(field.name for field in fields(record))


def _upsert(record: type) -> str:
    columns, marks = _columns(record), ", ".join(f"?{place + 1}" for place in range(len(fields(record))))
    update = f"ON CONFLICT DO UPDATE SET ({columns}) = ({marks})"
    return f"INSERT INTO {_table(record)} ({columns}) VALUES ({marks}) {update}"


_UPSERTS: dict[type, str] = {record: _upsert(record) for record in get_args(Record)}


class Ledger:
    """The review tables, read whole. `save` writes through."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.cases: dict[str, Case] = {}
        self.projects: dict[str, Project] = {}
        self.tasks: dict[str, Task] = {}
        self.annotations: dict[str, dict[int, Annotation]] = defaultdict(dict)
        self.accounts: dict[int, str] = {}
        self.leads: set[str] = set()
        self._items: dict[str, Item[Any]] = {}
        with workspace.transaction():
            for kind in get_args(Record):
                for row in workspace.db.execute(f"SELECT {_columns(kind)} FROM {_table(kind)} ORDER BY rowid"):
                    self._index(kind(*row))

    def save(self, record: R) -> R:
        self.workspace.db.execute(_UPSERTS[type(record)], tuple(vars(record).values()))
        self._index(record)
        return record

    def item(self, id: str) -> Item[Any]:
        if id not in self._items:
            self._items[id] = self.workspace.get(id).item
        return self._items[id]

    def mark_sent(self, tasks: Sequence[Task]) -> None:
        with self.workspace.transaction():
            self.workspace.db.executemany("UPDATE review_tasks SET sent = 1 WHERE key = ?", [(t.key,) for t in tasks])
        for task in tasks:
            task.sent = True

    def live(self) -> set[str]:
        """The items under review that nothing has rejected, replaced or withdrawn."""
        query = "SELECT id FROM review_cases JOIN items ON id = item WHERE status = 'live'"
        return {id for (id,) in self.workspace.db.execute(query)}

    def begun(self) -> set[str]:
        """The items that were dealt to someone, or that a reviewer made by an edit."""
        edits = {case.edit for case in self.cases.values() if case.edit}
        edits |= {case.item for case in self.cases.values() if case.parent}
        return edits | {task.item for task in self.tasks.values() if not task.known}

    def forget(self, task: Task) -> None:
        self.workspace.db.execute("DELETE FROM review_tasks WHERE key = ?", (task.key,))
        del self.tasks[task.key]

    def forget_cases(self, items: Iterable[str]) -> None:
        """Take items that have no task out of review."""
        with self.workspace.transaction():
            for item in items:
                self.workspace.db.execute("DELETE FROM review_cases WHERE item = ?", (item,))
                del self.cases[item]

    def work(self, purpose: Purpose | None = None) -> Iterator[tuple[Project, Task]]:
        for task in list(self.tasks.values()):
            project = self.projects[task.project]
            if purpose in (None, project.purpose):
                yield project, task

    def answers(self, task: Task, *states: str) -> list[Annotation]:
        return [each for each in self.annotations.get(task.key, {}).values() if each.state in states]

    def is_answered(self, task: Task) -> bool:
        """Whether it has a valid answer, or one of its own reviewer's that is a skip or void."""
        reviewer = self.projects[task.project].reviewer
        answers = self.answers(task, "valid", "skipped", "void")
        return any(answer.state == "valid" or answer.reviewer == reviewer for answer in answers)

    def to_mend(self, task: Task) -> Annotation | None:
        """The last invalid answer to a task that has no better one."""
        invalid = self.answers(task, "invalid")
        if not invalid or self.is_answered(task):
            return None
        return max(invalid, key=lambda answer: (answer.updated, answer.remote))

    def link(self, task: Task) -> str:
        return f"{self.projects[task.project].url}?task={task.remote}"

    def _index(self, record: Record) -> None:
        match record:
            case Case():
                self.cases[record.item] = record
            case Project():
                self.projects[record.marker] = record
            case Task():
                self.tasks[record.key] = record
            case Annotation():
                self.annotations[record.task][record.remote] = record
            case Account():
                self.accounts[record.remote] = record.email
                if record.is_lead:
                    self.leads.add(record.email)


@contextmanager
def opened(folder: Path | str | None) -> Iterator[Ledger]:
    """`locked`, for a workspace that must exist already."""
    with existing_workspace(folder) as workspace, locked(workspace) as ledger:
        yield ledger


@contextmanager
def locked(workspace: Workspace) -> Iterator[Ledger]:
    """The ledger, for one command at a time: two pushes at once would each send the same tasks."""
    lock = FileLock(workspace.folder / "review.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.info("Waiting for another review command on this workspace")
        lock.acquire()
    try:
        yield Ledger(workspace)
    finally:
        lock.release()

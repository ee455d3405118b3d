"""Keeping the server and the ledger in step.

A task is written to the ledger before it is sent, and carries its key. So after any failure, the server's export
says exactly which tasks arrived.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from curate.files.validation import validate
from curate.progress import log, progress
from curate.review.client import RemoteProject, ServerFault, Studio
from curate.review.exports import KEY, ExportedTask, by_key, item_of, record
from curate.review.layouts import form_of, guidelines_for
from curate.review.ledger import Account, Ledger, Project, Task

_BATCH = 5000  # the server's database is locked during an import, and reviewers must not wait long for it
_ATTEMPTS = 3


def fetch(ledger: Ledger, studio: Studio) -> None:
    """Read every project's tasks and annotations, and delete untouched second copies of a task."""
    remotes = studio.projects()
    for id, email in studio.accounts().items():
        ledger.save(Account(id, email))
    with progress("Reading projects", len(ledger.projects)) as advance:
        for project in list(ledger.projects.values()):
            if remote := _find(project, remotes):
                _fetch_tasks(ledger, studio, _link(ledger, studio, project, remote), remote.id)
            elif project.remote is not None and not project.gone:
                ledger.save(replace(project, gone=True))
                again = "qualify" if project.purpose == "qualification" else "push"
                log.warning(
                    f"The project '{project.title}' is no longer on the server. The answers pulled from it are kept; "
                    f"`curate review {again}` sends its unanswered tasks again."
                )
            advance()


def _find(project: Project, remotes: Sequence[RemoteProject]) -> RemoteProject | None:
    same = [remote for remote in remotes if (remote.id, remote.created) == (project.remote, project.created)]
    marked = [remote for remote in remotes if project.marker in remote.description]
    return same[0] if same else min(marked, key=lambda remote: remote.id, default=None)


def _link(ledger: Ledger, studio: Studio, project: Project, remote: RemoteProject) -> Project:
    url = studio.link(f"/projects/{remote.id}/data")
    return ledger.save(replace(project, remote=remote.id, created=remote.created, url=url, gone=False))


def _fetch_tasks(ledger: Ledger, studio: Studio, project: Project, remote: int) -> None:
    where = f"The export of project {remote}"
    copies = by_key(ledger, (validate(ExportedTask, each, where) for each in studio.export(remote)))
    surplus: list[int] = []
    with ledger.workspace.transaction():
        for task in [task for task in ledger.tasks.values() if task.project == project.marker]:
            if found := copies.get(task.key):
                record(ledger, task, found)
                surplus += [copy.id for copy in found[1:] if not copy.started]
            elif task.sent:  # deleting a task is not taking back an answer, so its annotations stand
                ledger.save(replace(task, sent=False, remote=None, started=False))
    studio.delete_tasks(remote, surplus)


def unsent(ledger: Ledger) -> list[Task]:
    return [task for task in ledger.tasks.values() if not task.sent and ledger.is_open(task)]


def deliver(ledger: Ledger, studio: Studio, *, in_doubt: bool = False) -> None:
    """Send the tasks that the server lacks. `in_doubt`: a request of a killed command may still be under way."""
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            _send(ledger, studio)
            break
        except ServerFault:
            if attempt == _ATTEMPTS:
                raise
            fetch(ledger, studio)
    if in_doubt:
        fetch(ledger, studio)


def _send(ledger: Ledger, studio: Studio) -> None:
    by_project: dict[str, list[Task]] = defaultdict(list)
    for task in sorted(unsent(ledger), key=lambda task: task.key):  # which shuffles known items among real ones
        by_project[task.project].append(task)
    with progress("Sending tasks", sum(map(len, by_project.values()))) as advance:
        for marker, tasks in by_project.items():
            project = ledger.projects[marker]
            remote = project.remote or _create(ledger, studio, project)
            for start in range(0, len(tasks), _BATCH):
                batch = tasks[start : start + _BATCH]
                studio.add_tasks(remote, [_data(ledger, project, task) for task in batch])
                ledger.mark_sent(batch)
                advance(len(batch))


def _create(ledger: Ledger, studio: Studio, project: Project) -> int:
    whose = f"For {project.reviewer} only." if project.reviewer else "Items on which reviewers differ."
    guidelines = guidelines_for(form_of(project.kind))
    remote = studio.create_project(project.title, f"{whose} (curate {project.marker})", project.layout, guidelines)
    _link(ledger, studio, project, remote)
    return remote.id


def _data(ledger: Ledger, project: Project, task: Task) -> dict[str, str]:
    shown = form_of(project.kind).show(item_of(ledger, task), bool(project.blind))
    return {**shown, **({"dispute": task.dispute} if task.dispute else {}), KEY: task.key}


def withdraw(ledger: Ledger, studio: Studio, tasks: Sequence[Task]) -> None:
    """Delete tasks that nobody has begun. Call `fetch` first."""
    for project in ledger.projects.values():
        own = [task for task in tasks if task.project == project.marker]
        if project.remote is not None:
            studio.delete_tasks(project.remote, [task.remote for task in own if task.remote is not None])
        with ledger.workspace.transaction():
            for task in own:
                ledger.forget(task)


@dataclass(frozen=True)
class Assignment:
    """A project that has work waiting."""

    reviewer: str
    purpose: str
    kind: str
    open_tasks: int
    url: str


def assignments(ledger: Ledger) -> list[Assignment]:
    counts: dict[str, int] = defaultdict(int)
    for task in ledger.tasks.values():
        counts[task.project] += ledger.is_open(task)
    projects = sorted(ledger.projects.values(), key=lambda project: (project.purpose, project.kind, project.reviewer))
    return [
        Assignment(project.reviewer, project.purpose, project.kind, counts[project.marker], project.url)
        for project in projects
        if counts[project.marker]
    ]

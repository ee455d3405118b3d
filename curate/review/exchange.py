"""Keeping the server and the ledger in step.

A task is written to the ledger before it is sent, and carries its key. So after any failure, the server's export
says exactly which tasks arrived.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from curate.errors import CurateError
from curate.files.validation import validate
from curate.progress import log, progress
from curate.review.client import RemoteProject, ServerFault, Studio
from curate.review.credentials import ADMINISTRATOR
from curate.review.exports import ExportedTask, by_key, record
from curate.review.known import failed
from curate.review.ledger import Account, Ledger, Project, Task
from curate.review.pages import page, renewed, settings
from curate.review.queues import Queues, unsent

_BATCH = 5000  # the server's database is locked during an import, and reviewers must not wait long for it
_ATTEMPTS = 3


def fetch(ledger: Ledger, studio: Studio) -> None:
    """Read every project's tasks and annotations, and delete untouched second copies of a task."""
    remotes = studio.projects()
    for id, email in studio.accounts().items():
        is_lead = id == studio.own_account or email in ledger.leads or bool(ADMINISTRATOR.fullmatch(email))
        ledger.save(Account(id, email, is_lead))
    barred = failed(ledger)
    with progress("Reading projects", len(ledger.projects)) as advance:
        for project in list(ledger.projects.values()):
            if remote := _find(project, remotes):
                _fetch_tasks(ledger, studio, _link(ledger, studio, project, remote), remote.id, barred)
                _renew(ledger, studio, ledger.projects[project.marker], remote.id)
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


def _fetch_tasks(ledger: Ledger, studio: Studio, project: Project, remote: int, barred: set[tuple[str, str]]) -> None:
    where = f"The export of project {remote}"
    copies = by_key(ledger, (validate(ExportedTask, each, where) for each in studio.export(remote)))
    surplus: list[int] = []
    with ledger.workspace.transaction():
        for task in [task for task in ledger.tasks.values() if task.project == project.marker]:
            if found := copies.get(task.key):
                surplus += record(ledger, task, found, barred)
            elif task.sent:  # deleting a task is not taking back an answer, so its annotations stand
                ledger.save(replace(task, sent=False, remote=None, started=False))
    studio.delete_tasks(remote, surplus)


def _renew(ledger: Ledger, studio: Studio, project: Project, remote: int) -> None:
    task = next((task for task in ledger.tasks.values() if task.project == project.marker), None)
    if task and (new := renewed(ledger, project, task)) != project:
        try:
            studio.update_project(remote, settings(new))
        except CurateError as error:
            log.warning(f"The project '{project.title}' keeps its earlier form. {error}")
        else:
            ledger.save(new)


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
                studio.add_tasks(remote, [page(ledger, task) for task in batch])
                ledger.mark_sent(batch)
                advance(len(batch))


def _create(ledger: Ledger, studio: Studio, project: Project) -> int:
    remote = studio.create_project(settings(project))
    _link(ledger, studio, project, remote)
    return remote.id


def withdraw(ledger: Ledger, studio: Studio, tasks: Sequence[Task]) -> None:
    """Take tasks off the server. Call `fetch` first."""
    queues = Queues(ledger)
    for project in ledger.projects.values():
        own = [task for task in tasks if task.project == project.marker]
        if project.remote is not None:
            studio.delete_tasks(project.remote, [task.remote for task in own if task.sent and task.remote is not None])
        with ledger.workspace.transaction():
            for task in own:
                # Recalled tasks stay in the ledger: they count in a test's mark, and say which items need a follow-up.
                if not queues.is_recalled(task) and not ledger.annotations.get(task.key):
                    ledger.forget(task)
                elif task.sent:
                    ledger.save(replace(task, sent=False, remote=None, started=False))

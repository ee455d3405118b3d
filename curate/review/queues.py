"""Which tasks wait for an answer, and which the server should no longer offer."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from curate.review.known import failed
from curate.review.ledger import Ledger, Task


class Queues:
    """Everyone's open work, by the verdicts and test results of the moment. Make a new one when those change."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._failed = failed(ledger)
        self._newest_dispute = {task.item: task.key for _, task in ledger.work("adjudication")}

    def is_open(self, task: Task) -> bool:
        """Whether an answer is still wanted. An invalid one waits for its author to mend it."""
        project = self._ledger.projects[task.project]
        if project.gone or self.is_recalled(task) or self._ledger.is_answered(task):
            return False
        if task.known:
            return True
        state = self._ledger.cases[task.item].state
        if project.purpose == "adjudication":
            return state == "disputed" and self._newest_dispute[task.item] == task.key
        # The other reviewers of a vetoed item go on: without their answers, agreement figures would be biased.
        return state in ("waiting", "vetoed")

    def is_recalled(self, task: Task) -> bool:
        """Whether its reviewer has failed, or a new test has closed its project."""
        project = self._ledger.projects[task.project]
        return bool(project.retired) or (project.kind, project.reviewer) in self._failed


def unsent(ledger: Ledger) -> list[Task]:
    queues = Queues(ledger)
    return [task for task in ledger.tasks.values() if not task.sent and queues.is_open(task)]


def needless(ledger: Ledger, disputes: Mapping[str, str]) -> list[Task]:
    """The tasks whose answer could change nothing. One with a draft stays, unless it is recalled."""
    queues, found = Queues(ledger), []
    for project, task in ledger.work():
        if project.gone or ledger.answers(task, "valid", "skipped", "void"):
            continue
        if queues.is_recalled(task):
            found.append(task)
        elif not task.started:
            outdated = project.purpose == "adjudication" and disputes.get(task.item) != task.dispute
            if outdated or not queues.is_open(task):
                found.append(task)
    return found


@dataclass(frozen=True)
class Assignment:
    """A project that has work waiting."""

    reviewer: str
    purpose: str
    kind: str
    open_tasks: int
    url: str


def assignments(ledger: Ledger) -> list[Assignment]:
    queues = Queues(ledger)
    counts = Counter(task.project for task in ledger.tasks.values() if queues.is_open(task))
    projects = sorted(ledger.projects.values(), key=lambda project: (project.purpose, project.kind, project.reviewer))
    return [
        Assignment(project.reviewer, project.purpose, project.kind, counts[project.marker], project.url)
        for project in projects
        if counts[project.marker]
    ]

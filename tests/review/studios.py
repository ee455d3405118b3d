"""Two servers with one face for tests: a real Label Studio, and one in memory for the many cases of the logic.

The accounts are test fixtures. No person gave these answers.
"""

import itertools
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import httpx

from curate.core import registry
from curate.review.client import RemoteProject
from curate.review.layouts import controls
from curate.review.ledger import Ledger
from curate.review.pages import KEY, NOTICE
from curate.workspace.store import Workspace

ANA, BEN, CAM = PEOPLE = ("ana@example.org", "ben@example.org", "cam@example.org")
LEAD = "the account whose token curate has"
PASSWORD = "a password for tests"


def add(*items):
    """Check and store items in the test's workspace, and return their ids."""
    with Workspace() as workspace, workspace.transaction():
        for item in items:
            workspace.add(item, registry.kind(item.kind).check(item.content))
    return [item.id for item in items]


def entry(id):
    with Workspace() as workspace:
        return workspace.get(id)


def latest(id):
    with Workspace() as workspace:
        return workspace.get(workspace.standing(id)[1])


def ledger():
    with Workspace() as workspace:
        return Ledger(workspace)


@dataclass
class Seat:
    """One task, where its reviewer finds it."""

    reviewer: str
    item: str
    known: str | None
    task: int
    project: int
    layout: str
    data: dict

    @property
    def notice(self):
        return self.data.get(NOTICE, "")


class Face:
    def seats(self, item=None, purpose="review", reviewer=None):
        """The tasks on the server, by reviewer."""
        record, found = ledger(), []
        for project in record.projects.values():
            if project.purpose == purpose and reviewer in (None, project.reviewer) and not project.gone:
                for each in self.tasks(project.remote):
                    task = record.tasks[each["data"][KEY]]
                    if item in (None, task.item):
                        place = (each["id"], project.remote, project.layout, each["data"])
                        found.append(Seat(project.reviewer, task.item, task.known, *place))
        return sorted(found, key=lambda seat: (seat.reviewer, seat.task))

    def answer(self, seat, by=None, **fields):
        """Submit an annotation, and return its id."""
        return self.annotate(seat, by or seat.reviewer, {"result": result(seat, **fields), "lead_time": 12.0})

    def skip(self, seat):
        return self.annotate(seat, seat.reviewer, {"result": [], "was_cancelled": True})


def result(seat, **fields):
    kinds = {
        name: "textarea" if control.choices is None else "choices" for name, control in controls(seat.layout).items()
    }
    return [
        {"from_name": name, "type": kinds[name], "value": {"choices" if kinds[name] == "choices" else "text": [value]}}
        for name, value in fields.items()
    ]


class RealStudio(Face):
    def __init__(self, url, token):
        self.url, self.token = url, token
        self.admin = httpx.Client(base_url=url, headers={"Authorization": f"Token {token}"}, timeout=600)
        self._sessions = {LEAD: self.admin}

    def enter(self, path, email):
        """Fill in the page for signing up or logging in."""
        session = httpx.Client(base_url=self.url, timeout=600)
        session.get(path)
        form = {"email": email, "password": PASSWORD, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
        return session, session.post(path, data={**form, "how_find_us": "Other", "elaborate": "tests"})

    def session(self, email):
        if email not in self._sessions:
            self._sessions[email], reply = self.enter("/user/login/", email)
            assert reply.status_code == 302
        return self._sessions[email]

    def tasks(self, project):
        query = {"exportType": "JSON", "download_all_tasks": "true"}
        return self.admin.get(f"/api/projects/{project}/export", params=query).raise_for_status().json()

    def annotate(self, seat, by, body):
        return self.session(by).post(f"/api/tasks/{seat.task}/annotations/", json=body).raise_for_status().json()["id"]

    def change(self, seat, annotation, by=None, **fields):
        body = {"result": result(seat, **fields), "was_cancelled": False}
        self.session(by or seat.reviewer).patch(f"/api/annotations/{annotation}/", json=body).raise_for_status()

    def delete(self, seat, annotation, by=None):
        self.session(by or seat.reviewer).delete(f"/api/annotations/{annotation}/").raise_for_status()

    def delete_project(self, project):
        self.admin.delete(f"/api/projects/{project}/").raise_for_status()


@dataclass
class MemoryStudio(Face):
    """It also stands in for `curate.review.client.Studio`."""

    people: list = field(default_factory=lambda: list(PEOPLE))
    stored: dict = field(default_factory=dict)
    remotes: dict = field(default_factory=dict)
    own_account = 0

    def __post_init__(self):
        self._ids = itertools.count(1)

    def _now(self):
        return (datetime(2030, 1, 1, tzinfo=UTC) + timedelta(seconds=next(self._ids))).isoformat()

    def link(self, path):
        return f"http://studio.invalid{path}"

    def accounts(self):
        return dict(enumerate(["owner@example.org", *self.people]))

    def projects(self):
        return list(self.remotes.values())

    def create_project(self, settings):
        id = next(self._ids)
        self.remotes[id], self.stored[id] = RemoteProject(id, self._now(), settings["description"]), {}
        return self.remotes[id]

    def add_tasks(self, project, tasks):
        for each in tasks:
            id = next(self._ids)
            self.stored[project][id] = {
                "id": id,
                "data": dict(each["data"]),
                "annotations": [],
                "updated_at": self._now(),
            }

    def delete_tasks(self, project, tasks):
        for id in tasks:
            del self.stored[project][id]

    def tasks(self, project):
        return list(self.stored[project].values())

    export = tasks

    def _annotations(self, seat):
        task = self.stored[seat.project][seat.task]
        task["updated_at"] = self._now()
        return task["annotations"]

    def annotate(self, seat, by, body):
        id, author = next(self._ids), self.people.index(by) + 1
        self._annotations(seat).append({"id": id, "completed_by": author, "updated_at": self._now(), **body})
        return id

    def change(self, seat, annotation, **fields):
        (found,) = [each for each in self._annotations(seat) if each["id"] == annotation]
        found.update(result=result(seat, **fields), updated_at=self._now())

    def delete(self, seat, annotation):
        own = self._annotations(seat)
        own[:] = [each for each in own if each["id"] != annotation]

    def delete_project(self, project):
        del self.remotes[project], self.stored[project]

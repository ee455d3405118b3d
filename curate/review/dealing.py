"""Deciding who gets which task. Nothing here reaches the server."""

import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from curate.core.items import Item
from curate.progress import log
from curate.review.ballots import ballots
from curate.review.known import KnownItem, known_items, standings
from curate.review.layouts import form_of, layout_for
from curate.review.ledger import Case, Ledger, Project, Purpose, Task, lot
from curate.review.pages import title
from curate.review.queues import Queues
from curate.workspace.verdicts import Policy


def assign(
    ledger: Ledger,
    purpose: Purpose,
    reviewer: str,
    item: Item[Any],
    *,
    blind: bool,
    known: KnownItem | None = None,
    dispute: str = "",
    edits: Mapping[str, str] | None = None,
) -> Task:
    """The item's task in the reviewer's project for such items. Each is added to the ledger unless it is there."""
    layout = layout_for(form_of(item.kind), item.content, adjudication=purpose == "adjudication")
    wanted = (purpose, item.kind, reviewer, layout, blind)
    for project in ledger.projects.values():
        if (
            not (project.gone or project.retired)
            and (project.purpose, project.kind, project.reviewer, project.layout, project.blind) == wanted
        ):
            break
    else:
        project = ledger.save(Project(secrets.token_hex(6), *wanted, title(ledger, purpose, reviewer, item)))
    key = lot(project.marker, item.id, str(bool(known)), dispute)
    secret = known.model_dump_json() if known else None
    task = Task(key, project.marker, item.id, secret, dispute, edits=json.dumps(edits or {}))
    return ledger.tasks.get(key) or ledger.save(task)


@dataclass
class Deal:
    tasks: list[Task] = field(default_factory=list)
    short: list[Case] = field(default_factory=list)
    """The cases for which there are too few people."""


def deal(ledger: Ledger, cases: Sequence[Case], accounts: Sequence[str], limit: int | None = None) -> Deal:
    """Give each waiting case the reviewers that it lacks: those with the least open work who have not had it yet."""
    standing, votes, queues, begun = standings(ledger), ballots(ledger), Queues(ledger), ledger.begun()
    had: dict[str, set[str]] = defaultdict(set)
    holding: dict[str, set[str]] = defaultdict(set)
    load: Counter[str] = Counter()
    for project, task in ledger.work("review"):
        if not task.known:
            had[task.item] |= {answer.reviewer for answer in ledger.answers(task, "valid", "skipped", "void")}
            if not (project.gone or project.retired):
                had[task.item].add(project.reviewer)
            if queues.is_open(task):
                holding[task.item].add(project.reviewer)
                load[project.reviewer] += 1

    teams: dict[tuple[str, str], set[str]] = {}
    dealt, items = Deal(), 0
    waiting = [case for case in cases if case.state == "waiting"]
    for case in sorted(waiting, key=lambda case: case.item not in begun):
        policy, id = case.rules, case.item
        if (case.kind, case.policy) not in teams:
            fit = ("passed",) if policy.qualified else ("passed", "untested")
            everyone = policy.team or accounts
            teams[case.kind, case.policy] = {name for name in everyone if standing[case.kind, name].state in fit}
        team, voted = teams[case.kind, case.policy], votes[id].votes.keys()
        lacking = (policy.reviewers or 1) - len(voted | (holding[id] & team))
        if lacking <= 0 or (limit is not None and items >= limit):
            continue
        free = sorted(team - had[id] - voted, key=lambda name: (load[name], lot(id, name)))
        if len(free) < lacking:
            dealt.short.append(case)
        if free:
            item, items = ledger.item(id), items + 1
            dealt.tasks += [assign(ledger, "review", name, item, blind=policy.blind) for name in free[:lacking]]
            load.update(free[:lacking])
    return dealt


def mix_in_known(ledger: Ledger, new: Iterable[Task], file: Path | None) -> list[Task]:
    """Top up each project that has new tasks to its policy's share of known items."""
    policies: dict[str, Policy] = {task.project: ledger.cases[task.item].rules for task in new}
    added = []
    for marker, policy in policies.items():
        if not policy.known_share:
            continue
        project = ledger.projects[marker]
        own = [(other, task) for other, task in ledger.work() if other.reviewer == project.reviewer]
        counts = Counter(bool(task.known) for other, task in own if other is project)
        wanted = max(0, round(policy.known_share * counts[False]) - counts[True])
        seen = {task.item for _, task in own}
        # From the end of the list, since the qualification test takes the start.
        for known in reversed(known_items(project.kind, file)):
            item = known.item(project.kind)
            if wanted and item.id not in seen and layout_for(form_of(item.kind), item.content) == project.layout:
                added.append(assign(ledger, "review", project.reviewer, item, blind=project.blind, known=known))
                wanted -= 1
        if wanted:
            log.warning(f"{project.reviewer} has seen every known item of {project.kind}. Add more with --known.")
    return added


def follow_ups(ledger: Ledger) -> list[Case]:
    """The begun cases that lack a reviewer: after a skip, an edit or a failed test, or for want of people."""
    votes, queues, begun = ballots(ledger), Queues(ledger), ledger.begun()
    holding: dict[str, set[str]] = defaultdict(set)
    for project, task in ledger.work("review"):
        if not task.known and queues.is_open(task):
            holding[task.item].add(project.reviewer)
    return [
        case
        for id, case in ledger.cases.items()
        if case.state == "waiting"
        and id in begun
        and len(votes[id].votes.keys() | holding[id]) < (case.rules.reviewers or 1)
    ]

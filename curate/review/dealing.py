"""Deciding who gets which task. Nothing here reaches the server."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from curate.core.items import Item
from curate.progress import log
from curate.review.ballots import ballots
from curate.review.known import KnownItem, known_items, standings
from curate.review.layouts import form_of, layout_for
from curate.review.ledger import Case, Ledger, Project, Purpose, Task, lot
from curate.workspace.verdicts import Policy

_TITLE_LENGTH = 50  # Label Studio's limit


def assign(
    ledger: Ledger,
    purpose: Purpose,
    reviewer: str,
    item: Item[Any],
    *,
    blind: bool,
    known: KnownItem | None = None,
    dispute: str = "",
) -> Task:
    """The item's task in the reviewer's project for such items. Each is added to the ledger unless it is there."""
    layout = layout_for(form_of(item.kind), item.content, adjudication=purpose == "adjudication")
    wanted = (purpose, item.kind, reviewer, layout, blind)
    for project in ledger.projects.values():
        if (
            not project.gone
            and (project.purpose, project.kind, project.reviewer, project.layout, project.blind) == wanted
        ):
            break
    else:
        project = ledger.save(Project(secrets.token_hex(6), *wanted, _title(purpose, reviewer, item)))
    key = lot(project.marker, item.id, str(bool(known)), dispute)
    secret = known.model_dump_json() if known else None
    return ledger.tasks.get(key) or ledger.save(Task(key, project.marker, item.id, secret, dispute))


def _title(purpose: Purpose, reviewer: str, item: Item[Any]) -> str:
    form = form_of(item.kind)
    whose = reviewer.partition("@")[0][:20] or "Adjudication"
    what = f"Test on {form.title}" if purpose == "qualification" else form.title
    shape = "".join(f", {count} {name}" for name, count in form.shape(item.content).items())
    return f"{whose}: {what}{shape}"[:_TITLE_LENGTH]


@dataclass
class Deal:
    tasks: list[Task] = field(default_factory=list)
    short: list[Case] = field(default_factory=list)
    """The cases for which there are too few people."""


def deal(ledger: Ledger, cases: Sequence[Case], accounts: Sequence[str], limit: int | None = None) -> Deal:
    """Give each waiting case the reviewers that it lacks: those with the least open work who have not had it yet."""
    standing, votes = standings(ledger), ballots(ledger)
    had: dict[str, set[str]] = defaultdict(set)
    holding: dict[str, set[str]] = defaultdict(set)
    load: Counter[str] = Counter()
    for project, task in ledger.work("review"):
        if not task.known:
            had[task.item] |= {answer.reviewer for answer in ledger.answers(task, "valid", "skipped")}
            if not project.gone:
                had[task.item].add(project.reviewer)
            if ledger.is_open(task):
                holding[task.item].add(project.reviewer)
                load[project.reviewer] += 1

    teams: dict[tuple[str, str], set[str]] = {}
    dealt, items = Deal(), 0
    for case in sorted((case for case in cases if case.state == "waiting"), key=lambda case: not had[case.item]):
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


def needless(ledger: Ledger, disputes: dict[str, str]) -> list[Task]:
    """The untouched tasks whose answer could change nothing.

    The other reviewers of a vetoed item keep theirs: without those answers, agreement figures would be biased.
    """
    found = []
    for project, task in ledger.work():
        if task.known or task.started or project.gone or ledger.annotations.get(task.key):
            continue
        if project.purpose == "adjudication":
            if disputes.get(task.item) != task.dispute:
                found.append(task)
        elif ledger.cases[task.item].state not in ("waiting", "vetoed"):
            found.append(task)
    return found

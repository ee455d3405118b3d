"""Sending items to reviewers."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.items import Item
from curate.errors import CurateError, InputError, look_up
from curate.files.arguments import several
from curate.progress import log
from curate.review.client import Studio
from curate.review.credentials import ADMINISTRATOR
from curate.review.dealing import deal, mix_in_known
from curate.review.exchange import deliver
from curate.review.layouts import form_of
from curate.review.ledger import Case, Ledger, Task, opened
from curate.review.outcomes import apply_verdicts, current, enrol
from curate.review.pull import catch_up
from curate.review.queues import Assignment, assignments, unsent
from curate.workspace.verdicts import Policy

_FEWEST_TIMINGS = 10


@dataclass(frozen=True)
class Pushed:
    items: int
    tasks: int
    known: int
    """How many of the tasks are known items."""
    hours: float
    """An estimate of the work in these tasks, summed over the reviewers."""
    by_reviewer: dict[str, int]
    short: int
    """How many items cannot get all their reviewers, since too few people are left who may have them."""
    projects: list[Assignment]
    dry_run: bool = False
    not_sent: int = 0
    """How many of the chosen items have still been sent to nobody."""
    decided: int = 0
    """How many of them have a verdict already."""


TOO_FEW = (
    "Invite more reviewers with `curate review invite`, let them pass `curate review qualify` if they must, "
    "or ask for fewer reviewers per item."
)


def push(
    kind: str | None = None,
    policy: Policy | None = None,
    *,
    ids: str | Sequence[str] = (),
    proposer: str | None = None,
    contains: str | None = None,
    limit: int | None = None,
    dry_run: bool = False,
    workspace: Path | str | None = None,
    follow_ups: bool = False,
) -> Pushed:
    """Deal the verified items that still need a verdict, and send them.

    `kind` is a kind or a family. Unless a kind or ids are named, it leaves out kinds without a form of their own, and
    items that count as reviewed through the items they use. An item keeps the settings that `policy` does not state.
    `ids` are items' or rows'. With `follow_ups`, only items whose review has begun get the reviewers that they lack.
    """
    policy = policy or Policy()
    with opened(workspace) as ledger:
        wanted = [_item_id(ledger, id) for id in several(ids)] or _candidates(ledger, kind)
        if follow_ups:
            begun = ledger.begun()
            wanted = [id for id in wanted if id in begun]
        if proposer or contains:
            wanted = [id for id in wanted if _matches(ledger.workspace.get(id).item, proposer, contains)]
        if dry_run:
            return _rehearse(ledger, wanted, policy, limit)
        studio, earlier = Studio(), set(ledger.cases)
        with ledger.workspace.transaction():
            chosen = enrol(ledger, wanted, policy, keep_settings=True)
        try:
            pushed = send(ledger, studio, chosen, policy, limit)
        finally:
            undealt = ledger.cases.keys() - earlier - ledger.begun()
            ledger.forget_cases([id for id in undealt if ledger.cases[id].state == "waiting"])
        if pushed.short and not pushed.tasks and not pushed.projects:
            raise InputError(f"Nobody can take the {pushed.short:,} items that need a verdict. {TOO_FEW}")
        return pushed


def _item_id(ledger: Ledger, id: str) -> str:
    """A row's id is its item's, with `/part` after it if the item has several rows."""
    return ledger.workspace.get(id.partition("/")[0] or id).item.id


def _matches(item: Item[Any], proposer: str | None, contains: str | None) -> bool:
    text = registry.kind(item.kind).text(item.content) if contains else ""
    return proposer in (None, item.origin.proposer) and (contains or "").casefold() in text.casefold()


def _candidates(ledger: Ledger, name: str | None) -> list[str]:
    if name:
        (registry.kind if "." in name else registry.family)(name)  # refuses an unknown name
    rows = ledger.workspace.db.execute("SELECT id, kind, status, json_array_length(uses) FROM items ORDER BY kind, id")
    return [
        id
        for id, kind, status, parts in rows
        if name in (None, kind, registry.family_of(kind))
        and (id in ledger.cases or (status == "live" and (name == kind or (not parts and registry.kind(kind).form))))
    ]


def send(ledger: Ledger, studio: Studio, ids: Sequence[str], policy: Policy, limit: int | None = None) -> Pushed:
    """One round with the server for items that are enrolled: pull, adjudicate, deal and deliver."""
    in_doubt = catch_up(ledger, studio).in_doubt
    cases = current(ledger, ids)
    people = reviewers(studio, policy.team) if any(case.state == "waiting" for case in cases) else []
    with ledger.workspace.transaction():
        tasks, short = _plan(ledger, cases, people, policy, limit)
    deliver(ledger, studio, in_doubt=in_doubt)
    return _report(ledger, cases, tasks, short)


def reviewers(studio: Studio, named: Iterable[str] = ()) -> list[str]:
    """Those named, or else every account but our own."""
    accounts = studio.accounts()
    chosen = [name.lower() for name in named]
    for name in chosen:
        look_up("Label Studio account", name, dict.fromkeys(accounts.values()))
    others = [email for id, email in accounts.items() if id != studio.own_account]
    return chosen or [email for email in others if not ADMINISTRATOR.fullmatch(email)]


def _plan(
    ledger: Ledger, cases: Sequence[Case], people: Sequence[str], policy: Policy, limit: int | None
) -> tuple[list[Task], int]:
    if limit is not None:  # what an interrupted push left unsent counts towards it
        limit = max(0, limit - len({task.item for task in unsent(ledger) if not task.known}))
    dealt = deal(ledger, cases, people, limit)
    mix_in_known(ledger, dealt.tasks, policy.known)
    return unsent(ledger), len(dealt.short)


def _rehearse(ledger: Ledger, wanted: Sequence[str], policy: Policy, limit: int | None) -> Pushed:
    try:
        people = reviewers(Studio(), policy.team)
    except CurateError as error:
        log.warning(f"{error} This estimate assumes that there are enough reviewers.")
        people = [email for email in {project.reviewer: 0 for project in ledger.projects.values()} if email]
    database = ledger.workspace.db
    database.execute("BEGIN IMMEDIATE")
    try:
        chosen = enrol(ledger, wanted, policy, keep_settings=True)
        apply_verdicts(ledger)
        cases = current(ledger, chosen)
        needed = max((case.rules.reviewers or 1 for case in cases), default=0)
        people += [f"reviewer {number + 1} (to be invited)" for number in range(len(people), needed)]
        tasks, short = _plan(ledger, cases, people, policy, limit)
        return _report(ledger, cases, tasks, short, dry_run=True)
    finally:
        database.rollback()


def _report(
    ledger: Ledger, cases: Sequence[Case], tasks: Sequence[Task], short: int, *, dry_run: bool = False
) -> Pushed:
    begun = ledger.begun()
    projects = [ledger.projects[task.project] for task in tasks]
    kinds = Counter(project.kind for project in projects)
    return Pushed(
        items=len({task.item for task in tasks if not task.known}),
        tasks=len(tasks),
        known=sum(bool(task.known) for task in tasks),
        hours=round(sum(count * _seconds_per_task(ledger, kind) for kind, count in kinds.items()) / 3600, 3),
        by_reviewer=dict(sorted(Counter(project.reviewer or "adjudication" for project in projects).items())),
        short=short,
        projects=[] if dry_run else assignments(ledger),
        dry_run=dry_run,
        not_sent=sum(case.state == "waiting" and case.item not in begun for case in cases),
        decided=sum(case.state not in ("waiting", "disputed") for case in cases),
    )


def _seconds_per_task(ledger: Ledger, kind: str) -> float:
    answers = [
        each for project, task in ledger.work() if project.kind == kind for each in ledger.answers(task, "valid")
    ]
    timings = [each.seconds for each in answers if each.seconds]
    return statistics.median(timings) if len(timings) >= _FEWEST_TIMINGS else form_of(kind).seconds

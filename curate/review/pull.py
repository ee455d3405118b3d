"""Bringing answers back, from the server or from an exported file."""

from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

from curate.errors import InputError
from curate.files.arguments import Paths, paths
from curate.files.documents import read_jsonl
from curate.files.validation import validate
from curate.progress import log
from curate.review.adjudication import disputes, refer
from curate.review.client import Studio
from curate.review.dealing import follow_ups
from curate.review.exchange import deliver, fetch, withdraw
from curate.review.exports import ExportedTask, by_key, changed_at, record
from curate.review.known import failed
from curate.review.ledger import Ledger, opened
from curate.review.outcomes import Overturned, apply_verdicts
from curate.review.queues import needless, unsent
from curate.review.rulings import Ruling, doubtful_rulings
from curate.review.status import Invalid, invalid_answers, not_sent


@dataclass(frozen=True)
class Pulled:
    new: int
    changed: int
    deleted: int
    """These three count annotations since the last pull."""
    skipped: int
    invalid: list[Invalid]
    verdicts: dict[str, int]
    """How many items are now in each state. Those that were never sent are in none."""
    not_sent: int = 0
    follow_ups: int = 0
    """How many of the waiting items lack a reviewer. `review_push(follow_ups=True)` finds them one."""
    overturned: list[Overturned] = field(default_factory=list)
    """The earlier verdicts that this pull changed."""
    rulings: list[Ruling] = field(default_factory=list)
    """Those that the lead should check."""


def pull(files: Paths = (), *, workspace: Path | str | None = None) -> Pulled:
    """Read every annotation and apply the verdicts. On the server, it also sends out disputes and invalid answers."""
    with opened(workspace) as ledger:
        before = {(each.task, each.remote): each for own in ledger.annotations.values() for each in own.values()}
        if files:
            with ledger.workspace.transaction():
                for file in paths(files):
                    _read_file(ledger, file)
                overturned = apply_verdicts(ledger)
        else:
            overturned = catch_up(ledger, Studio()).overturned
        now = [each for own in ledger.annotations.values() for each in own.values()]
        differing = [(before.get((each.task, each.remote)), each) for each in now]
        changes = Counter(
            "new" if old is None else "deleted" if new.state == "deleted" else "changed"
            for old, new in differing
            if old is None or replace(old, result=new.result) != new  # a file's text is trimmed, the server's is not
        )
        begun = ledger.begun()
        states = (case.state for id, case in ledger.cases.items() if id in begun or case.state != "waiting")
        return Pulled(
            changes["new"],
            changes["changed"],
            changes["deleted"],
            skipped=sum(each.state == "skipped" for each in now),
            invalid=invalid_answers(ledger),
            verdicts=dict(Counter(states)),
            not_sent=sum(not_sent(ledger).values()),
            follow_ups=len(follow_ups(ledger)),
            overturned=overturned,
            rulings=doubtful_rulings(ledger),
        )


@dataclass(frozen=True)
class CaughtUp:
    overturned: list[Overturned]
    in_doubt: bool
    """Whether an earlier command left tasks that it may have been sending."""


def catch_up(ledger: Ledger, studio: Studio) -> CaughtUp:
    """Fetch and decide. Then take back what is no longer needed, and send new disputes and invalid answers."""
    fetch(ledger, studio)
    overturned = apply_verdicts(ledger)
    # This is true of an answer to mend as well, and the second fetch that it causes finds the new copy's link.
    in_doubt = bool(unsent(ledger))
    tidy(ledger, studio)
    if any(task.dispute or ledger.to_mend(task) for task in unsent(ledger)):
        deliver(ledger, studio, in_doubt=in_doubt)
    return CaughtUp(overturned, in_doubt)


def tidy(ledger: Ledger, studio: Studio) -> None:
    """Give each dispute a task, and take back the tasks that the verdicts have made needless."""
    disputed = disputes(ledger)
    with ledger.workspace.transaction():
        refer(ledger, disputed)
    withdraw(ledger, studio, needless(ledger, {id: dispute.text for id, dispute in disputed.items()}))


def _read_file(ledger: Ledger, file: Path) -> None:
    exported = []
    for line, task in read_jsonl(file):
        if isinstance(task, dict) and "annotations" not in task:
            raise InputError(
                f"{file} is not a full export. In Label Studio, choose Export and then JSON, not JSON-MIN."
            )
        exported.append(validate(ExportedTask, task, f"{file}, line {line}"))
    if not exported:
        log.warning(f"{file} has no tasks.")
    copies = by_key(ledger, exported)
    if foreign := len(exported) - sum(map(len, copies.values())):
        if not copies:
            raise InputError(f"No task of {file} was pushed from the workspace {ledger.workspace.folder}.")
        log.warning(f"{foreign:,} tasks of {file} were not pushed from this workspace, and are left out.")
    stale = {key for key, found in copies.items() if changed_at(found) < ledger.tasks[key].updated}
    if stale:
        log.warning(f"{len(stale):,} tasks of {file} are older than what was pulled before, and are left out.")
    barred = failed(ledger)
    for key, found in copies.items():
        if key not in stale:
            record(ledger, ledger.tasks[key], found, barred)

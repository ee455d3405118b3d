"""Bringing answers back, from the server or from an exported file."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from curate.errors import InputError
from curate.files.arguments import Paths, paths
from curate.files.documents import read_jsonl
from curate.files.validation import validate
from curate.progress import log
from curate.review.adjudication import disputes, refer
from curate.review.client import Studio
from curate.review.dealing import needless
from curate.review.exchange import deliver, fetch, unsent, withdraw
from curate.review.exports import ExportedTask, by_key, changed_at, record
from curate.review.ledger import Ledger, opened
from curate.review.outcomes import apply_verdicts
from curate.review.status import Invalid, invalid_answers


@dataclass(frozen=True)
class Pulled:
    new: int
    changed: int
    deleted: int
    """These three count annotations since the last pull."""
    skipped: int
    invalid: list[Invalid]
    verdicts: dict[str, int]
    """How many items are now in each state."""


def pull(files: Paths = (), *, workspace: Path | str | None = None) -> Pulled:
    """Read every annotation and apply the verdicts. From the server, it also sends disputes to adjudication."""
    with opened(workspace) as ledger:
        before = {(each.task, each.remote): each for own in ledger.annotations.values() for each in own.values()}
        if files:
            with ledger.workspace.transaction():
                for file in paths(files):
                    _read_file(ledger, file)
                apply_verdicts(ledger)
        else:
            studio = Studio()
            in_doubt = catch_up(ledger, studio)
            adjudicate(ledger, studio, in_doubt=in_doubt)
        now = [each for own in ledger.annotations.values() for each in own.values()]
        differing = [(before.get((each.task, each.remote)), each) for each in now]
        changes = Counter(
            "new" if old is None else "deleted" if new.state == "deleted" else "changed"
            for old, new in differing
            if old is None or replace(old, result=new.result) != new  # a file's text is trimmed, the server's is not
        )
        skipped = sum(each.state == "skipped" for each in now)
        verdicts: dict[str, int] = dict(Counter(case.state for case in ledger.cases.values()))
        return Pulled(
            changes["new"], changes["changed"], changes["deleted"], skipped, invalid_answers(ledger), verdicts
        )


def catch_up(ledger: Ledger, studio: Studio) -> bool:
    """Fetch and decide. Returns whether an earlier command left tasks that it may have been sending."""
    fetch(ledger, studio)
    apply_verdicts(ledger)
    return bool(unsent(ledger))


def adjudicate(ledger: Ledger, studio: Studio, *, in_doubt: bool) -> None:
    """Take back the tasks that are no longer needed, and send the disputes that are new."""
    disputed = disputes(ledger)
    withdraw(ledger, studio, needless(ledger, disputed))
    with ledger.workspace.transaction():
        referred = refer(ledger, disputed)
    if referred:
        deliver(ledger, studio, in_doubt=in_doubt)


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
    for key, found in copies.items():
        if key not in stale:
            record(ledger, ledger.tasks[key], found)

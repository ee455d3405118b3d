"""`curate items apply`: the edits and rejections that were made in an export, applied in bulk."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from curate.core import registry
from curate.core.items import Content, Entry
from curate.errors import InputError
from curate.files.tables import Row, read_table
from curate.workspace.cells import edited_content
from curate.workspace.exports import ABOUT, REJECT, about
from curate.workspace.store import Workspace, existing_workspace

_NO = ("", "no", "n", "false", "0", "keep")
_YES = ("yes", "y", "x", "true", "1", "reject", "rejected")
_A_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+|\d{15}0+|inf", re.IGNORECASE)

Outcome = Literal["edited", "rejected", "restored", "conflict", "refused"]


@dataclass(frozen=True)
class Change:
    row: int
    id: str
    outcome: Outcome
    detail: str
    """The fields that were edited, the reason for a rejection, or why nothing was done."""
    edit: str | None = None
    """The id of the item that takes its place."""


@dataclass
class Applied:
    dry_run: bool
    changes: list[Change] = field(default_factory=list)
    unchanged: int = 0
    """Rows that ask for nothing, or for what is so already."""
    withdrawn: int = 0
    """Items that were made from those that were edited or rejected."""

    @property
    def ok(self) -> bool:
        return not any(change.outcome in ("conflict", "refused") for change in self.changes)


@dataclass(frozen=True)
class _Wish:
    change: Change
    content: Content | None = None


def apply_items(file: Path | str, *, dry_run: bool = False, workspace: Path | str | None = None) -> Applied:
    """Apply an edited export, matching rows on `id`. Rows that are refused change nothing, and the others go through.

    To reject an item, write a reason in its `reject` cell. All is stored at once, or nothing is.
    """
    result = Applied(dry_run)
    with existing_workspace(workspace) as opened:
        fields = {name: None for kind in opened.kinds() for name in registry.kind(kind).model.model_fields}
        optional = [name for name in dict.fromkeys([*fields, *ABOUT, REJECT]) if name != "id"]
        wishes: dict[str, tuple[_Wish, Entry]] = {}
        edits: dict[str, Change] = {}
        for row in read_table(file, ["id"], optional):
            if wish := _judged(row, opened, wishes, edits):
                result.changes.append(wish.change)
            else:
                result.unchanged += 1
        # The checks can take long, so the workspace is held only now.
        with opened.transaction():
            withdrawn = len(opened.ids(status="withdrawn"))
            overtaken = {id for id, (_, entry) in wishes.items() if opened.get(id).status != entry.status}
            done = {
                wish.change.row: _do(wish, opened, id in overtaken, Path(file).name) for id, (wish, _) in wishes.items()
            }
            result.changes = [done.get(change.row, change) for change in result.changes]
            result.withdrawn = max(0, len(opened.ids(status="withdrawn")) - withdrawn)
            if dry_run:
                opened.db.rollback()
    return result


def _judged(
    row: Row, workspace: Workspace, wishes: dict[str, tuple[_Wish, Entry]], edits: dict[str, Change]
) -> _Wish | None:
    """What the row asks for. If that can be done it goes into `wishes`, and an edit into `edits` under its new id."""
    id = about(row, "id").lower()

    def refusal(reason: str) -> _Wish:
        return _Wish(Change(row.line, id, "refused", reason))

    if not id:
        return refusal("it has no id. New items come in through `curate import`")
    if id not in workspace:
        spoilt = "the spreadsheet has turned its id into a number. Paste it in again as text, or export .xlsx"
        return refusal(spoilt if _A_NUMBER.fullmatch(id) else f"{workspace.folder} has no such item")
    entry = workspace.get(id)
    try:
        wish = _wish(row, entry, workspace)
    except InputError as error:
        return refusal(str(error))
    if wish is None or wish.change.outcome in ("conflict", "refused"):
        return wish
    if wish.change.edit and (other := edits.setdefault(wish.change.edit, wish.change)).id != id:
        return refusal(f"the edit would make it the same item as row {other.row}'s")
    first, _ = wishes.setdefault(id, (wish, entry))
    if (first.change.outcome, first.content) != (wish.change.outcome, wish.content):
        return refusal(f"row {first.change.row} asks for something else for the same item")
    return wish if first is wish else None


def _wish(row: Row, entry: Entry, workspace: Workspace) -> _Wish | None:
    if _asks_for_rejection(row):
        return _rejection(row, entry)
    if edit := _edit(row, entry, workspace):  # which is live, even if the item was rejected
        return edit
    if about(row, "status").lower() == "live" and about(row, "stage") == entry.stage == "user":
        return _Wish(Change(row.line, entry.item.id, "restored", "its status was set to live"))
    return None


def _asks_for_rejection(row: Row) -> bool:
    """A row that was exported as rejected names the stage that did it."""
    by_status = about(row, "status").lower() in ("reject", "rejected") and not about(row, "stage")
    return by_status or about(row, REJECT).lower() not in _NO


def _rejection(row: Row, entry: Entry) -> _Wish | None:
    id, said = entry.item.id, about(row, REJECT)
    if entry.status == "replaced":
        return _Wish(Change(row.line, id, "conflict", "the item was edited after the export"))
    typed = about(row, "reason") if about(row, "reason") != entry.check.reason else ""
    reason = (typed or "no reason was given") if said.lower() in (*_YES, *_NO) else said
    return None if entry.status == "rejected" else _Wish(Change(row.line, id, "rejected", reason))


def _edit(row: Row, entry: Entry, workspace: Workspace) -> _Wish | None:
    old, kind = entry.item, registry.kind(entry.item.kind)
    content, fields = edited_content(row, old.content)
    new = replace(old, content=kind.edited(old.content, content))
    if not fields or new.id == old.id:
        return None

    def answer(outcome: Outcome, detail: str) -> _Wish:
        return _Wish(Change(row.line, old.id, outcome, detail, new.id if outcome == "edited" else None), content)

    known = workspace.get(new.id) if new.id in workspace else None
    if entry.status == "replaced" and known and workspace.standing(new.id)[1] == workspace.standing(old.id)[1]:
        return None
    if entry.status == "replaced":
        return answer("conflict", f"the item was edited after the export, and is now {workspace.standing(old.id)[1]}")
    if entry.status != "live" and not about(row, "stage") and about(row, "status") != entry.status:
        return answer("conflict", f"the item was {entry.status} after the export")
    if known and (known.key != entry.key or known.status == "rejected"):
        return answer(
            "refused",
            f"the edit would make it {new.id}, which is {'another item' if known.key != entry.key else 'rejected'}",
        )
    if (check := kind.check(new.content)).status == "failed":
        return answer("refused", f"the edit fails its check: {check.reason}")
    loses_proof = entry.check.status == "proved" and check.status != "proved"
    return answer("edited", ", ".join(fields) + "; it is no longer proved" * loses_proof)


def _do(wish: _Wish, workspace: Workspace, overtaken: bool, file: str) -> Change:
    change = wish.change
    if overtaken:
        return replace(change, outcome="conflict", detail="another command has just changed the item", edit=None)
    if change.outcome == "rejected":
        workspace.reject(change.id, "user", change.detail)
    elif change.outcome == "restored":
        workspace.restore(change.id, "user")
    elif wish.content is not None:
        workspace.edit(change.id, wish.content, "items apply", f"{file}, row {change.row}")
    return change

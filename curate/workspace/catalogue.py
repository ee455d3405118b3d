"""Looking through a workspace's items, and mending them one at a time."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.items import Entry, Row
from curate.errors import CurateError, InputError, unknown
from curate.files.tables import write_table
from curate.files.validation import validate
from curate.workspace.exports import ABOUT, BY_MODEL, REJECT
from curate.workspace.store import Workspace, existing_workspace

STATUSES = ("live", "rejected", "replaced", "withdrawn", "all")

Folder = Path | str | None


@dataclass(frozen=True)
class ItemFilter:
    kind: str | None = None
    """A kind, such as `iknow.rule`, or a whole family."""
    status: str = "live"
    contains: str | None = None
    """Words in the item's text, in any case."""


def _matching(workspace: Workspace, wanted: ItemFilter) -> Iterator[Entry]:
    if wanted.status not in STATUSES:
        raise unknown("status", wanted.status, STATUSES)
    if wanted.kind:
        (registry.kind if "." in wanted.kind else registry.family)(wanted.kind)
    for entry in workspace.entries(wanted.kind, None if wanted.status == "all" else wanted.status):
        if not wanted.contains or wanted.contains.casefold() in _text(entry).casefold():
            yield entry


def _text(entry: Entry) -> str:
    return registry.kind(entry.item.kind).text(entry.item.content)


def _about(entry: Entry) -> Row:
    item, origin = entry.item, entry.item.origin
    values = (
        *(item.id, entry.key, item.kind, entry.status, entry.check.status, entry.stage),
        *(entry.reason or entry.check.reason, origin.text_by, entry.accepted_by, origin.proposer, origin.source),
    )
    return dict(zip(ABOUT, values, strict=True))


def list_items(wanted: ItemFilter | None = None, *, limit: int | None = None, workspace: Folder = None) -> list[Row]:
    """One summary for each item, by kind and id."""
    with existing_workspace(workspace) as opened:
        entries = islice(_matching(opened, wanted or ItemFilter()), limit)
        return [{**_about(entry), "text": _text(entry)} for entry in entries]


def show_item(id: str, *, workspace: Folder = None) -> Row:
    """All that is known of an item, or of a draft that was dropped. The start of its id will do."""
    with existing_workspace(workspace) as opened:
        is_item = opened.db.execute("SELECT 1 FROM items WHERE id >= ?1 AND id < ?1 || 'g'", (id,)).fetchone()
        if not is_item and len(drafts := list(islice(_drafts(opened, id), 2))) == 1:
            return drafts[0]
        entry = opened.get(id)
        item = entry.item
        return {
            **_about(entry),
            "text": _text(entry),
            "content": item.content.model_dump(mode="json"),
            "uses": list(item.uses),
            "replaces": item.replaces,
            "latest": opened.standing(item.id)[1],
            "origins": [asdict(origin) for origin in opened.origins(item.id)],
        }


def _drafts(workspace: Workspace, id: str = "") -> Iterator[Row]:
    query = """SELECT digest, proposer, stage, reason, source, draft FROM drops
               WHERE digest >= ?1 AND digest < ?1 || 'g' ORDER BY rowid"""
    for found, proposer, stage, reason, source, draft in workspace.db.execute(query, (id,)):
        about = {"id": found, "proposer": proposer, "stage": stage, "reason": reason}
        yield about | {"source": json.loads(source), "draft": json.loads(draft)}


def list_drafts(
    proposer: str | None = None, *, contains: str | None = None, limit: int | None = None, workspace: Folder = None
) -> list[Row]:
    """What proposers gave up on, and duplicates, oldest first, each with its reason. `proposer` may be a family."""
    if proposer:
        (registry.proposer if "." in proposer else registry.family)(proposer)

    def matches(draft: Row) -> bool:
        words = json.dumps([draft["reason"], draft["draft"]], ensure_ascii=False).casefold()
        by_it = proposer in (None, draft["proposer"], registry.family_of(draft["proposer"]))
        return by_it and (contains or "").casefold() in words

    with existing_workspace(workspace) as opened:
        return list(islice(filter(matches, _drafts(opened)), limit))


def export_items(out: Path | str, wanted: ItemFilter | None = None, *, workspace: Folder = None) -> int:
    """Write items as TSV, CSV, xlsx or JSONL, with a column for each field of their content. Returns how many."""
    wanted, written = wanted or ItemFilter(), 0
    with existing_workspace(workspace) as opened:
        kinds = [kind for kind in opened.kinds() if wanted.kind in (None, kind, registry.family_of(kind))]
        fields = dict.fromkeys(name for kind in kinds for name in registry.kind(kind).model.model_fields)
        # The content keeps its own names, so that a table of quadruples or sets can be imported again.
        names = {name: f"item_{name}" if name in fields else name for name in (REJECT, *ABOUT, BY_MODEL, "measures")}

        def rows() -> Iterator[Row]:
            nonlocal written
            for entry in _matching(opened, wanted):
                written += 1
                about = {**_about(entry), BY_MODEL: opened.by_model(entry.item), "measures": entry.item.origin.measures}
                yield {names[name]: value for name, value in about.items()} | entry.item.content.model_dump(mode="json")

        reject, id, *others = names.values()
        write_table(out, [id, *fields, reject, *others], rows())
    return written


def item_stats(*, workspace: Folder = None) -> dict[str, list[Row]]:
    """Counts of the items by kind and status, and of all that was dropped, by stage and cause."""
    cause = "trim(substr(reason, 1, instr(reason || ':', ':') - 1))"
    queries = {
        "items": """SELECT kind, status, check_status AS "check", count(*) AS count, sum(accepted_by > 0) AS accepted
                    FROM items GROUP BY 1, 2, 3""",
        "dropped": f"""SELECT source, stage, {cause} AS cause, count(*) AS count FROM (
                           SELECT proposer AS source, stage, reason FROM drops UNION ALL
                           SELECT kind, stage, reason FROM rejections JOIN items ON id = item
                       ) GROUP BY 1, 2, 3 ORDER BY 1, 4 DESC""",
    }
    with existing_workspace(workspace) as opened:
        cursors = {name: opened.db.execute(query) for name, query in queries.items()}
        return {
            name: [{column[0]: value for column, value in zip(found.description, row, strict=True)} for row in found]
            for name, found in cursors.items()
        }


def _mendable(workspace: Workspace, id: str, reason: str) -> Entry:
    if not reason.strip():
        raise InputError("Give a reason: it is kept with the item.")
    entry = workspace.get(id)
    if entry.status == "replaced":
        raise InputError(f"{entry.item.id} was edited. Its last edit is {workspace.standing(entry.item.id)[1]}.")
    return entry


def reject_item(id: str, reason: str, *, workspace: Folder = None) -> Row:
    """Reject an item, and withdraw those made from it. Proposing it again does not bring it back."""
    with existing_workspace(workspace) as opened:
        id = _mendable(opened, id, reason).item.id
        opened.reject(id, "user", reason)
        return _about(opened.get(id))


def edit_item(id: str, changes: Mapping[str, Any], reason: str, *, workspace: Folder = None) -> Row:
    """Make an edit that is checked again, and takes the item's place.

    `changes` maps a field, or a path such as `queries.0.text`, to its new value.
    """
    with existing_workspace(workspace) as opened:
        old = _mendable(opened, id, reason).item
        content = old.content.model_dump(mode="json")
        for path, value in changes.items():
            _set(content, path, value)
        new = opened.edit(old.id, validate(type(old.content), content, "The edit"), "items edit", reason)
        if new.item.id == old.id:
            raise InputError("The edit changes nothing.")
        if new.status == "rejected":
            raise CurateError(f"{old.id} stays as it was, since the edit is rejected ({new.stage}): {new.reason}")
        return _about(new)


def _set(content: Any, path: str, value: Any) -> None:
    holder: Any = {"": content}
    place: str | int = ""
    for part in path.split("."):
        holder = holder[place]
        known = [str(index) for index in range(len(holder))] if isinstance(holder, list) else holder
        if not isinstance(holder, list | dict) or part not in known:
            raise unknown("field", part, known if isinstance(holder, list | dict) else ())
        place = int(part) if isinstance(holder, list) else part
    if isinstance(value, str) and isinstance(holder[place], list | dict):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path} takes JSON: {error}") from None
    holder[place] = value

"""The workspace: one folder with the items, their history, and the other stages' files."""

import json
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from curate.core import registry
from curate.core.items import Check, Content, Entry, Item, Provenance, Rejected
from curate.errors import InputError
from curate.files.canonical import canonical_json, digest
from curate.workspace import database

_SELECT = """
    SELECT id, kind, content, origin, uses, replaces, split, key, check_status, check_reason, status, accepted_by
    FROM items
"""


def workspace_folder(folder: Path | str | None = None) -> Path:
    """The folder given, or else `CURATE_WORKSPACE`, or else `./curate-work`."""
    return Path(folder or os.environ.get("CURATE_WORKSPACE") or "curate-work").expanduser()


def read_provenance(text: str) -> Provenance:
    fields = json.loads(text)
    return Provenance(**{**fields, "calls": tuple(fields["calls"])})


class Workspace:
    """Open, or create, a workspace. Several processes can have one open at once."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = workspace_folder(folder)
        if self.folder.exists() and not self.folder.is_dir():
            raise InputError(f"The workspace {self.folder} is a file. Name a folder with -w.")
        self.folder.mkdir(parents=True, exist_ok=True)
        self.db = database.connect(self.folder / "workspace.sqlite")
        self.graphs = self.folder / "graphs"
        self.runs = self.folder / "runs"
        self.calls = self.folder / "calls.sqlite"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    def transaction(self) -> AbstractContextManager[None]:
        return database.transaction(self.db)

    def get(self, id: str) -> Entry:
        """The item with this id, or the only one whose id starts so."""
        rows = self.db.execute(f"{_SELECT} WHERE id >= ?1 AND id < ?1 || 'g' LIMIT 2", (id,)).fetchall()
        if len(rows) != 1:
            problem = "Several items have ids that start with" if rows else "There is no item"
            raise InputError(f"{problem} '{id}' in {self.folder}. `curate items list` shows the ids.")
        return self._entry(rows[0])

    def __contains__(self, id: str) -> bool:
        return self.db.execute("SELECT 1 FROM items WHERE id = ?", (id,)).fetchone() is not None

    def standing(self, id: str) -> tuple[str, str]:
        """The status and the id of a stored item's last edit, or of the item itself."""
        while True:
            status, edit = self.db.execute("SELECT status, replaced_by FROM items WHERE id = ?", (id,)).fetchone()
            if edit is None:
                return status, id
            id = edit

    def uses(self, id: str) -> list[str]:
        parts: list[str] = json.loads(self.db.execute("SELECT uses FROM items WHERE id = ?", (id,)).fetchone()[0])
        return parts

    def replaced(self, id: str) -> str | None:
        """The item that this one is an edit or a new version of."""
        older: str | None = self.db.execute("SELECT replaces FROM items WHERE id = ?", (id,)).fetchone()[0]
        return older

    def by_model(self, item: Item[Any]) -> bool:
        """Whether a model wrote any of its text. An edit mends a part, so the rest is still its earlier authors'."""
        while item.origin.text_by != "model" and item.replaces:
            item = self.get(item.replaces).item
        return item.origin.text_by == "model"

    def kinds(self) -> list[str]:
        return [kind for (kind,) in self.db.execute("SELECT DISTINCT kind FROM items ORDER BY kind")]

    def ids(self, kind: str | None = None, status: str | None = "live") -> list[str]:
        """Ids, sorted within each kind. `kind` may be a whole family; a status of None takes all."""
        # '/' sorts straight after '.', so the range holds the kind itself and every kind of that family.
        of_kind = "kind >= :kind AND kind < :kind || '/' AND (kind = :kind OR kind >= :kind || '.')" if kind else "1"
        query = f"SELECT id FROM items WHERE {of_kind} AND (:status IS NULL OR status = :status) ORDER BY kind, id"
        return [id for (id,) in self.db.execute(query, {"kind": kind, "status": status})]

    def entries(self, kind: str | None = None, status: str | None = "live") -> Iterator[Entry]:
        """The items of `ids`, read one at a time. Callers can write while they iterate."""
        return map(self.get, self.ids(kind, status))

    def current(self, kind: str) -> Iterator[Item[Any]]:
        """The live items, less those that a proposer has made a new version of."""
        query = """SELECT replaces FROM items WHERE kind = ? AND replaces IS NOT NULL AND check_status != 'failed'
                   AND json_extract(origin, '$.text_by') != 'reviewer'"""
        superseded = {id for (id,) in self.db.execute(query, (kind,))}
        return (self.get(id).item for id in self.ids(kind) if id not in superseded)

    def proposed(self, kind: str) -> int:
        """How many items passed their check, whatever people made of them. An item and its edits are one."""
        query = "SELECT count(DISTINCT key) FROM items WHERE kind = ? AND check_status != 'failed'"
        return int(self.db.execute(query, (kind,)).fetchone()[0])

    def proposed_by(self, proposer: str) -> set[str]:
        """The items of its kind that this proposer has ever given."""
        query = """SELECT id FROM items JOIN origins ON item = id
                   WHERE kind = ? AND json_extract(origins.origin, '$.proposer') = ?"""
        return {id for (id,) in self.db.execute(query, (registry.proposer(proposer).kind, proposer))}

    def origins(self, id: str) -> list[Provenance]:
        """Every time that the item was proposed, oldest first."""
        rows = self.db.execute("SELECT origin FROM origins WHERE item = ? ORDER BY rowid", (id,))
        return [read_provenance(text) for (text,) in rows]

    def add(self, item: Item[Any], check: Check, key: str | None = None) -> None:
        """Store an item. Adding it again adds provenance, and never undoes a person's rejection or edit.

        `key` is for an edit that comes without its ancestors.
        """
        origin = canonical_json(vars(item.origin))
        with self.transaction():
            old = self.db.execute("SELECT uses FROM items WHERE id = ?", (item.id,)).fetchone()
            key = key or (self.get(item.replaces).key if item.replaces else item.id)
            self.db.execute(
                """INSERT INTO items (id, check_status, check_reason, split, uses, origin, kind, key, replaces, content)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
                   ON CONFLICT DO UPDATE
                   SET check_status = ?2, check_reason = ?3, split = ?4, uses = ?5, origin = ?6""",
                (
                    *(item.id, check.status, check.reason, item.split, json.dumps(item.uses), origin),
                    *(item.kind, key, item.replaces, item.content.model_dump_json()),
                ),
            )
            self.db.execute("INSERT OR IGNORE INTO origins VALUES (?, ?, ?)", (item.id, digest(origin)[:16], origin))
            if old:
                stale = [(used, item.id) for used in json.loads(old[0])]
                self.db.executemany("DELETE FROM uses WHERE used = ? AND item = ?", stale)
            self.db.executemany("INSERT OR IGNORE INTO uses VALUES (?, ?)", [(used, item.id) for used in item.uses])
            if check.status == "failed":
                self.reject(item.id, "check", check.reason)
            elif old or item.uses:
                self.restore(item.id, "check")

    def drop(self, proposer: str, rejected: Rejected) -> None:
        """Keep a record of something that did not become an item, or was a duplicate."""
        record = (proposer, rejected.stage, rejected.reason, *map(canonical_json, (rejected.source, rejected.draft)))
        self.db.execute("INSERT OR IGNORE INTO drops VALUES (?, ?, ?, ?, ?, ?)", (digest(record)[:20], *record))

    def reject(self, id: str, stage: str, reason: str) -> None:
        """Reject an item, and withdraw the items that use it."""
        with self.transaction():
            self.db.execute("INSERT OR REPLACE INTO rejections VALUES (?, ?, ?)", (id, stage, reason))
            self._refresh(id)

    def restore(self, id: str, stage: str) -> None:
        """Take back the rejection by one stage. Those by other stages stand."""
        with self.transaction():
            self.db.execute("DELETE FROM rejections WHERE item = ? AND stage = ?", (id, stage))
            self._refresh(id)

    def set_accepted(self, id: str, people: int) -> None:
        self.db.execute("UPDATE items SET accepted_by = ? WHERE id = ?", (people, id))

    def edit(self, id: str, content: Content, by: str, reason: str = "") -> Entry:
        """Store an edit as a new item, checked again. It replaces the old one unless it is rejected.

        `by` names the stage, never a person.
        """
        old = self.get(id)
        kind = registry.kind(old.item.kind)
        origin = replace(old.item.origin, text_by="reviewer", proposer=by, settings={"reason": reason}, seed=None)
        new = replace(old.item, content=kind.edited(old.item.content, content), origin=origin, replaces=old.item.id)
        if new.id == old.item.id:
            return old
        check = kind.check(new.content)
        with self.transaction():
            self.add(new, check)
            if self.get(new.id).status != "rejected":
                self.undo_edit(new.id)  # an edit can lead back to an ancestor
                self.db.execute("UPDATE items SET replaced_by = ? WHERE id = ?", (new.id, old.item.id))
                self._refresh(old.item.id)
        return self.get(new.id)

    def undo_edit(self, id: str) -> None:
        """Let an item that was replaced stand again. Rejecting its edit is up to the caller."""
        with self.transaction():
            self.db.execute("UPDATE items SET replaced_by = NULL WHERE id = ? AND replaced_by IS NOT NULL", (id,))
            self._refresh(id)

    def _refresh(self, id: str) -> None:
        """Derive the item's status again, and pass a change on to the items that use it."""
        old, new = self.db.execute(
            """SELECT status, CASE
                   WHEN replaced_by IS NOT NULL THEN 'replaced'
                   WHEN EXISTS (SELECT 1 FROM rejections WHERE item = ?1) THEN 'rejected'
                   WHEN EXISTS (SELECT 1 FROM json_each(items.uses) AS used JOIN items AS part ON part.id = used.value
                                WHERE part.status != 'live') THEN 'withdrawn'
                   ELSE 'live' END
               FROM items WHERE id = ?1""",
            (id,),
        ).fetchone()
        if new != old:
            self.db.execute("UPDATE items SET status = ? WHERE id = ?", (new, id))
            for (user,) in self.db.execute("SELECT item FROM uses WHERE used = ?", (id,)).fetchall():
                self._refresh(user)

    def _entry(self, row: tuple[Any, ...]) -> Entry:
        id, kind, content, origin, uses, replaces, split, key, check, check_reason, status, accepted_by = row
        model = registry.kind(kind).model
        item = Item(
            kind, model.model_validate_json(content), read_provenance(origin), tuple(json.loads(uses)), replaces, split
        )
        vars(item)["id"] = id  # the stored id stands, even if the model has gained a field since
        stage = reason = ""
        if status == "rejected":
            stage, reason = self.db.execute("SELECT stage, reason FROM rejections WHERE item = ?", (id,)).fetchone()
        return Entry(item, key, Check(check, check_reason), status, stage, reason, accepted_by)


def existing_workspace(folder: Path | str | None) -> Workspace:
    if not (found := workspace_folder(folder)).is_dir():
        raise InputError(f"There is no workspace at {found}. Name one with -w, or start with `curate propose`.")
    return Workspace(found)

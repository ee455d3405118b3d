"""A vault's file: SQLite, which several processes can share. Retracted beliefs stay in it, marked."""

import json
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from curate.errors import InputError, refuse_newer
from curate.llm.replies import storable
from curate.logic.fol import print_formula
from curate.logic.fol.parser import parse_printed
from curate.vault.beliefs import Belief

FORMAT = 1
_APPLICATION = int.from_bytes(b"LgVt")
_TABLES = (
    """CREATE TABLE beliefs (id INTEGER PRIMARY KEY, formula TEXT NOT NULL, text TEXT NOT NULL,
       confidence REAL NOT NULL, source TEXT NOT NULL, premises TEXT NOT NULL, fixed INTEGER NOT NULL)""",
    "CREATE TABLE retractions (number INTEGER PRIMARY KEY, belief INTEGER NOT NULL UNIQUE)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
)


class Storage:
    def __init__(self, path: Path | None) -> None:
        self.last_id = self._last_retraction = 0
        try:
            self.db = sqlite3.connect(path or ":memory:", timeout=120, isolation_level=None)
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                if not self.db.execute("SELECT 1 FROM sqlite_schema").fetchone():
                    for statement in _TABLES:
                        self.db.execute(statement)
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path} cannot be opened as a vault: {error}.") from None
        application, found = self.db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if application != _APPLICATION:
            raise InputError(f"{path} is a database, but not a vault.")
        refuse_newer(f"The vault {path}", found, FORMAT)

    def rewind(self) -> None:
        self.last_id = self._last_retraction = 0

    def news(self) -> tuple[list[int], list[Belief]]:
        """What others have retracted, and what they have added and kept, since the last look."""
        query = "SELECT number, belief FROM retractions WHERE number > ? ORDER BY number"
        retractions = self.db.execute(query, (self._last_retraction,)).fetchall()
        rows = self.db.execute("SELECT * FROM beliefs WHERE id > ? ORDER BY id", (self.last_id,)).fetchall()
        gone = {id: None for _, id in retractions}
        self._last_retraction = retractions[-1][0] if retractions else self._last_retraction
        self.last_id = rows[-1][0] if rows else self.last_id
        return list(gone), [
            Belief(parse_printed(formula), text, confidence, source, tuple(json.loads(premises)), bool(fixed), id)
            for id, formula, text, confidence, source, premises, fixed in rows
            if id not in gone
        ]

    def write(self, added: Iterable[Belief], removed: Iterable[Belief]) -> None:
        for belief in removed:
            cursor = self.db.execute("INSERT INTO retractions (belief) VALUES (?)", (belief.id,))
            self._last_retraction = cursor.lastrowid or 0
        for belief in added:
            about = (storable(belief.text), belief.confidence, storable(belief.source))
            row = (belief.id, print_formula(belief.formula), *about, json.dumps(belief.premises), belief.fixed)
            self.db.execute("INSERT INTO beliefs VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            self.last_id = belief.id

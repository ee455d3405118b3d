"""The call cache: every paid reply as the server sent it, with its request, and the batches still under way."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from curate.errors import refuse_newer
from curate.llm.failures import RunStopped

FORMAT = 1

_TABLES = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS calls (
    key TEXT PRIMARY KEY,
    request TEXT NOT NULL,  -- as sent
    response BLOB NOT NULL,
    adjusted TEXT NOT NULL  -- the fields that the server refused, separated by spaces
);
CREATE TABLE IF NOT EXISTS batched (
    key TEXT PRIMARY KEY,
    request TEXT NOT NULL,
    adjusted TEXT NOT NULL,
    file TEXT NOT NULL,  -- the server's id of the uploaded requests
    batch TEXT  -- null until the server has confirmed the batch
);
CREATE INDEX IF NOT EXISTS batched_by_file ON batched (file);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_sorted_json = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def call_key(server: str, request: Mapping[str, Any], repeat: int) -> str:
    """Stored caches depend on this hash. Unlike an item's id it keeps texts apart that differ in normal form."""
    return hashlib.sha256(_sorted_json([server, request, repeat]).encode()).hexdigest()[:32]


class CallCache:
    """A SQLite file that several processes can share. A write has reached the system when it returns."""

    def __init__(self, path: Path) -> None:
        self._path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._storing():
            self._database = sqlite3.connect(path, timeout=60, isolation_level=None)
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self.close()
            refuse_newer(path, version, FORMAT)
            self._database.execute("PRAGMA synchronous = NORMAL")
            if not version:
                self._create()

    def _create(self) -> None:
        # SQLite does not wait for a lock when it changes the journal mode; whoever holds it is making the same change.
        try:
            self._database.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        self._database.executescript(_TABLES)

    def close(self) -> None:
        self._database.close()

    def get(self, key: str) -> tuple[bytes, str] | None:
        """The response, and the fields that were adjusted to get it."""
        row = self._database.execute("SELECT response, adjusted FROM calls WHERE key = ?", (key,)).fetchone()
        return (row[0], row[1]) if row else None

    def put(self, key: str, request: str, response: bytes, adjusted: str) -> bool:
        """Keep a reply. False if the key has one already, which stays."""
        with self._storing():
            row = (key, request, response, adjusted)
            return self._database.execute("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?)", row).rowcount == 1

    def drop(self, keys: Iterable[str]) -> int:
        """Forget these replies, so that they are asked for again. Returns how many there were."""
        with self._storing(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            return self._database.executemany("DELETE FROM calls WHERE key = ?", ((key,) for key in keys)).rowcount

    def drop_model(self, model: str) -> int:
        """Likewise every reply of the model that servers know by this name."""
        with self._storing():
            query = "DELETE FROM calls WHERE json_extract(request, '$.model') = ?"
            return self._database.execute(query, (model,)).rowcount

    def has_batches(self) -> bool:
        return self._database.execute("SELECT 1 FROM batched LIMIT 1").fetchone() is not None

    def batch_of(self, key: str) -> tuple[str, str | None] | None:
        """The file and the batch that hold this call, if it was submitted and is not yet collected."""
        row = self._database.execute("SELECT file, batch FROM batched WHERE key = ?", (key,)).fetchone()
        return (row[0], row[1]) if row else None

    def open_batch(self, file: str, batch: str | None, calls: Iterable[Sequence[str]]) -> None:
        """Note the calls of an uploaded file, each as key, request and adjusted fields."""
        with self._storing(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            rows = ((*call, file, batch) for call in calls)
            self._database.executemany("INSERT OR REPLACE INTO batched VALUES (?, ?, ?, ?, ?)", rows)

    def put_batched(self, key: str, response: bytes) -> None:
        with self._storing():
            self._database.execute(
                "INSERT OR IGNORE INTO calls SELECT key, request, ?, adjusted FROM batched WHERE key = ?",
                (response, key),
            )

    def close_batch(self, file: str) -> None:
        with self._storing():
            self._database.execute("DELETE FROM batched WHERE file = ?", (file,))

    @contextmanager
    def _storing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise RunStopped(f"The call cache {self._path} cannot be written: {error}.") from error

"""The workspace's SQLite database: opening it, its format version, and transactions."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from curate.errors import InputError, refuse_newer

FORMAT = 2


def _sql(folder: str) -> str:
    return "\n".join(file.read_text("utf-8") for file in sorted((Path(__file__).parent / folder).glob("*.sql")))


MIGRATIONS: Mapping[int, str] = {old: _sql(f"migrations/{old}") for old in range(1, FORMAT)}
"""For each older format, the SQL that takes it to the next. `tables/` is always the current format."""

_WAIT_SECONDS = 120
_CACHE_KB = 64_000  # ids are hashes, so every write lands on another page of each index


def connect(path: Path) -> sqlite3.Connection:
    """Open the database in autocommit mode, creating or migrating it as needed."""
    db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        found = _format(db, path)
        _use_wal(db)
        db.execute("PRAGMA synchronous = NORMAL")
        db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
        if found < FORMAT:
            _upgrade(db, path)
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction, it joins that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _format(db: sqlite3.Connection, path: Path) -> int:
    try:
        found: int = db.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        raise InputError(
            f"{path} is damaged, or is no workspace database ({error}). Restore it from a backup."
        ) from None
    refuse_newer(f"The workspace {path.parent}", found, FORMAT)
    return found


def _use_wal(db: sqlite3.Connection) -> None:
    # Changing the journal mode ignores the busy time-out, so two first commands at once must take turns here.
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _upgrade(db: sqlite3.Connection, path: Path) -> None:
    with transaction(db):
        found = _format(db, path)  # again, as another process may have got there first
        scripts = [MIGRATIONS[old] for old in range(found, FORMAT)] if found else [_sql("tables")]
        # `executescript` would commit, so the statements go one by one.
        statement = ""
        for line in "\n".join(scripts).splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                db.execute(statement)
                statement = ""
        db.execute(f"PRAGMA user_version = {FORMAT}")

"""A stored run: `run.json` has its plan, `samples.sqlite` its records, and `scores.parquet` is made from those."""

import json
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from curate.errors import InputError, refuse_newer
from curate.evaluation.columns import write_scores
from curate.evaluation.plan import FORMAT, Plan
from curate.evaluation.records import Record, read_record
from curate.files.atomic import write_text
from curate.files.canonical import to_json
from curate.files.documents import read_json
from curate.files.validation import validate
from curate.progress import log

_TABLES = """
    CREATE TABLE IF NOT EXISTS samples (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL, status TEXT NOT NULL, scores TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX IF NOT EXISTS failures ON samples (position) WHERE status = 'failed';
    CREATE TABLE IF NOT EXISTS notes (text TEXT PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS finished (at TEXT NOT NULL);
"""
_KEEP_REPLIES = """
    ON CONFLICT DO UPDATE SET (id, status, scores, record)
        = (excluded.id, excluded.status, excluded.scores, excluded.record)
    WHERE excluded.status != 'failed' OR status = 'failed'
"""
# The call cache already holds every reply, so records may wait this long for their commit.
_MOST_WAITING, _SECONDS_WAITING = 256, 2.0


class Run:
    """A run's folder, which stands alone and can be copied to another machine."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.name = folder.name
        data = read_json(folder / "run.json", exact=True)
        refuse_newer(f"The run {folder}", isinstance(data, dict) and data.get("format"), FORMAT)
        self.plan = validate(Plan, data, str(folder / "run.json"))

    def __repr__(self) -> str:
        return f"<Run {self.name}>"

    def _select(self, query: str, *values: object) -> Iterator[Any]:
        with closing(_connect(self.folder)) as db:
            yield from db.execute(query, values)

    def __len__(self) -> int:
        return int(next(self._select("SELECT count(*) FROM samples"))[0])

    @property
    def finished(self) -> str | None:
        """When its last sample was tried, in UTC. None for a run that was stopped or is still going."""
        return next((at for (at,) in self._select("SELECT at FROM finished")), None)

    @property
    def has_failures(self) -> bool:
        return any(self._select("SELECT 1 FROM samples WHERE status = 'failed' LIMIT 1"))

    @property
    def has_scores(self) -> bool:
        return any(self._select("SELECT 1 FROM samples WHERE status != 'failed' LIMIT 1"))

    @property
    def facets(self) -> list[str]:
        """The facets of its first sample."""
        first = self._select("SELECT record FROM samples ORDER BY position LIMIT 1")
        return [name for (text,) in first for name in json.loads(text)["sample"]["facets"]]

    @property
    def notes(self) -> list[str]:
        """Where the requests differed from the settings."""
        return [text for (text,) in self._select("SELECT text FROM notes ORDER BY text")]

    def unparsable_positions(self) -> list[int]:
        """Of the samples in which no answer was found, whether or not a reply was also cut off or refused."""
        query = "SELECT position FROM samples WHERE status != 'ok' AND json_extract(record, '$.output.unparsable')"
        return [position for (position,) in self._select(f"{query} ORDER BY position")]

    def records(self, positions: Iterable[int] | None = None) -> Iterator[tuple[int, Record]]:
        where = "" if positions is None else f"WHERE position IN ({','.join(map(str, positions))})"
        for position, text in self._select(f"SELECT position, record FROM samples {where} ORDER BY position"):
            yield position, read_record(json.loads(text))

    def record(self, id: str) -> dict[str, Any]:
        """One sample's `input`, `target`, `calls` and `output`, among others."""
        for (text,) in self._select("SELECT record FROM samples WHERE id = ?", id):
            fields = json.loads(text)
            return {**fields.pop("sample"), **fields}
        raise InputError(f"The run {self.name} has no sample '{id}'.")

    def scores_file(self) -> Path:
        path = self.folder / "scores.parquet"
        if not path.exists():
            self.export_scores()
        return path

    def export_scores(self) -> None:
        rows = (row for (row,) in self._select("SELECT scores FROM samples ORDER BY position"))
        write_scores(self.folder / "scores.parquet", rows, self.plan.load_task().measures)


class Writer:
    """Adds records to a run, where a failure never replaces a reply. Get one from `writing`."""

    def __init__(self, run: Run, db: sqlite3.Connection) -> None:
        self.run = run
        self._db = db
        self._waiting: list[tuple[int, str, str, str, str]] = []
        self._committed = time.monotonic()

    def has(self, position: int, id: str) -> bool:
        """Whether a sample is done. A failed one is not."""
        query = "SELECT 1 FROM samples WHERE position = ? AND id = ? AND status != 'failed'"
        return self._db.execute(query, (position, id)).fetchone() is not None

    def add(self, position: int, record: Record) -> None:
        sample = record.sample
        row = {
            "position": position,
            "id": sample.id,
            "cluster": sample.block or sample.cluster,
            "weight": sample.weight,
        }
        scores = to_json({**row, "status": record.status, **sample.facets, **record.scores})
        self._waiting.append((position, sample.id, record.status, scores, to_json(record)))
        if len(self._waiting) >= _MOST_WAITING or time.monotonic() - self._committed > _SECONDS_WAITING:
            self.commit()

    def absorb(self, other: Run) -> None:
        """Add another run's records and notes."""
        self.note(other.notes)
        (self.run.folder / "scores.parquet").unlink(missing_ok=True)
        self._db.execute("ATTACH ? AS other", (str(other.folder / "samples.sqlite"),))
        with self._db:
            self._db.execute(f"INSERT INTO main.samples SELECT * FROM other.samples WHERE true {_KEEP_REPLIES}")
        self._db.execute("DETACH other")

    def note(self, texts: Iterable[str]) -> None:
        with self._db:
            self._db.executemany("INSERT OR IGNORE INTO notes VALUES (?)", [(text,) for text in texts])

    def commit(self) -> None:
        if self._waiting:
            (self.run.folder / "scores.parquet").unlink(missing_ok=True)
            with self._db:
                self._db.executemany(f"INSERT INTO samples VALUES (?, ?, ?, ?, ?) {_KEEP_REPLIES}", self._waiting)
        self._waiting, self._committed = [], time.monotonic()

    def finish(self) -> None:
        """Record that every sample was tried."""
        self.commit()
        self._db.execute("CREATE INDEX IF NOT EXISTS by_id ON samples (id)")  # far cheaper now than row by row
        with self._db:
            self._db.execute("DELETE FROM finished")
            self._db.execute("INSERT INTO finished VALUES (datetime())")
        self.run.export_scores()


def remove(run: Run) -> None:
    """Delete a run, once no other command is writing it."""
    with _lock(run.folder):
        (run.folder / "run.json").unlink()  # so that a half-deleted folder is no run
        shutil.rmtree(run.folder, ignore_errors=True)


@contextmanager
def writing(runs: Path, plan: Plan) -> Iterator[Writer]:
    """Start or resume the plan's run in the folder `runs`. A second command on the same run waits for the first."""
    folder = runs / plan.name
    folder.mkdir(parents=True, exist_ok=True)
    # In a notebook the calls are made on another thread, while this one waits.
    with _lock(folder), closing(sqlite3.connect(folder / "samples.sqlite", 120, check_same_thread=False)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {_TABLES}")
        write_text(folder / "run.json", plan.model_dump_json(indent=2) + "\n")
        writer = Writer(Run(folder), db)
        try:
            yield writer
        finally:
            writer.commit()


def _connect(folder: Path) -> sqlite3.Connection:
    path = folder / "samples.sqlite"
    if not path.is_file():
        raise InputError(f"The run {folder} lacks samples.sqlite. Copy a run's whole folder.")
    db = sqlite3.connect(path, timeout=120)
    try:
        db.execute("SELECT 1 FROM samples LIMIT 1")
    except sqlite3.DatabaseError as error:
        db.close()
        raise InputError(f"{path} cannot be read ({error}). Copy it again, or remove the run's folder.") from None
    return db


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.info("Another command is writing %s. Waiting for it.", folder.name)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()

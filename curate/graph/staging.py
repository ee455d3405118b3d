"""What the readers have found so far, as text files on disk, so that a source of any size takes little memory."""

import os
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from curate.graph import sql
from curate.graph.findings import COLUMNS, Findings
from curate.graph.scratch import Scratch, scratch
from curate.progress import log

T = TypeVar("T")

SECONDS_BETWEEN_SAVES = 5.0


class Staging(Findings):
    """Starts from what a stopped command saved in `work`. While `saving`, it saves its place every few seconds.

    `checksums` are those of the sources. A place is of use only with them, so none is saved until they are known.
    """

    def __init__(self, work: Scratch, files: ExitStack, checksums: Future[Any] | None) -> None:
        super().__init__({name: files.enter_context((work.folder / f"{name}.tsv").open("ab")) for name in COLUMNS})
        self.work, self._checksums, self.saving = work, checksums, checksums is not None
        saved = work.load("place") if checksums else None
        if not saved or not self._fits(saved):
            saved = {}
        for name, file in self._files.items():
            file.seek(file.truncate(saved["sizes"][name] if saved else 0))
        self.left_out.update(saved.get("left_out", {}))
        self.from_wikidata: bool = saved.get("from_wikidata", False)  # so Wikimedia's pages and properties are in it
        self.is_slice = saved.get("is_slice", False)
        self._source: int = saved.get("source", 0)
        self.line: int = saved.get("line", 0)
        """The lines of the current source before this one are staged."""
        self._has_saved, self._saved_at = bool(saved), time.monotonic()
        if saved:
            log.info("Going on from where an earlier command stopped.")

    def _fits(self, saved: dict[str, Any]) -> bool:
        whole = all(file.tell() >= saved["sizes"][name] for name, file in self._files.items())
        if whole and self._checksums and saved["checksums"] == self._checksums.result():
            return True
        self.work.save("place", None)  # the files are about to be emptied
        return False

    def unread_sources(self, sources: Iterable[T]) -> Iterator[T]:
        """Those that are not wholly staged. The caller stages each before it takes the next."""
        for number, source in enumerate(sources):
            if number >= self._source:
                yield source
                self._source, self.line = number + 1, 0
                self._save(at_once=self._has_saved)  # finding an earlier line again means decompressing up to it

    def unread(self, parts: Iterable[tuple[int, T]]) -> Iterator[tuple[int, T]]:
        """The same for the lines, or blocks of lines, of the current source, each with its first line's number."""
        for line, part in parts:
            if line >= self.line:
                self.reach(line)
                yield line, part

    def reach(self, line: int) -> None:
        """Note that the current source's lines before this one are staged, and no others."""
        self.line = line
        self._save()

    def _save(self, at_once: bool = False) -> None:
        due = at_once or time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES
        if not (self.saving and due and self._checksums and self._checksums.done()):
            return
        for file in self._files.values():
            file.flush()
            os.fsync(file.fileno())
        found = {"left_out": self.left_out, "from_wikidata": self.from_wikidata, "is_slice": self.is_slice}
        sizes = {name: self.size(name) for name in COLUMNS}
        place = {"checksums": self._checksums.result(), "source": self._source, "line": self.line, "sizes": sizes}
        self.work.save("place", place | found)
        self._has_saved, self._saved_at = True, time.monotonic()

    def size(self, table: str) -> int:
        """In bytes."""
        return self._files[table].tell()

    def file(self, table: str) -> Path:
        self._files[table].flush()
        return self.work.folder / f"{table}.tsv"

    def table(self, name: str) -> str:
        """SQL that reads one of the tables."""
        if not self.size(name):
            return (
                f"(SELECT {', '.join(f'NULL::{type} AS {column}' for column, type in COLUMNS[name].items())} LIMIT 0)"
            )
        return sql.read_tsv(self.file(name), COLUMNS[name])


@contextmanager
def staging(store: Path, key: str = "", checksums: Future[Any] | None = None) -> Iterator[Staging]:
    """A stopped command can be resumed if it has a `key`, for how its sources are read, and their `checksums`."""
    with scratch(store, key) as work, ExitStack() as files:
        yield Staging(work, files, checksums)

"""What the readers have found so far, as text files on disk, so that a source of any size takes little memory."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TypeVar

from curate.files.text import tidy
from curate.graph import sql
from curate.graph.scratch import Scratch, scratch
from curate.progress import log

T = TypeVar("T")

SECONDS_BETWEEN_SAVES = 5.0

# Reasons for leaving something out that several readers give.
VALUES = "values that are not entities, and text in other languages"
UNKNOWN = "unknown values and no-values"

_COLUMNS = {
    "facts": {"subject": "VARCHAR", "relation": "VARCHAR", "object": "VARCHAR"},
    "labels": {"id": "VARCHAR", "rank": "INTEGER", "label": "VARCHAR"},
    "aliases": {"id": "VARCHAR", "alias": "VARCHAR"},
    "complete": {"id": "VARCHAR"},
    "constrained": {"id": "VARCHAR"},
}
_CONTROL = re.compile(r"[\x00-\x1f]+")


def _cell(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


class Staging:
    """Starts from what a stopped command saved in `work`. While `saving`, it saves its place every few seconds."""

    def __init__(self, work: Scratch, files: ExitStack, saving: bool) -> None:
        self.work, self.saving = work, saving
        self._files = {name: files.enter_context((work.folder / f"{name}.tsv").open("ab")) for name in _COLUMNS}
        saved = work.load("place")
        if not saved or any(file.tell() < saved["sizes"][name] for name, file in self._files.items()):
            saved = {}
        for name, file in self._files.items():
            file.seek(file.truncate(saved["sizes"][name] if saved else 0))
        self.left_out: Counter[str] = Counter(saved.get("left_out"))
        self.from_wikidata: bool = saved.get("from_wikidata", False)  # so Wikimedia's pages and properties are in it
        self.is_slice: bool = saved.get("is_slice", False)  # only subjects and `complete` entities have all their facts
        self._source: int = saved.get("source", 0)
        self.line: int = saved.get("line", 0)
        """The lines of the current source before this one are staged."""
        self._has_saved, self._saved_at = bool(saved), time.monotonic()
        if saved:
            log.info("Going on from where an earlier command stopped.")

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
                self.line = line
                self._save()
                yield line, part

    def _save(self, at_once: bool = False) -> None:
        if not self.saving or not (at_once or time.monotonic() - self._saved_at >= SECONDS_BETWEEN_SAVES):
            return
        for file in self._files.values():
            file.flush()
            os.fsync(file.fileno())
        found = {"left_out": self.left_out, "from_wikidata": self.from_wikidata, "is_slice": self.is_slice}
        sizes = {name: self.size(name) for name in _COLUMNS}
        self.work.save("place", {"source": self._source, "line": self.line, "sizes": sizes, **found})
        self._has_saved, self._saved_at = True, time.monotonic()

    def _add(self, table: str, *cells: str) -> None:
        self._files[table].write(("\t".join(map(_cell, cells)) + "\n").encode(errors="replace"))

    def fact(self, subject: str, relation: str, object: str) -> None:
        self._add("facts", subject, relation, object)

    def fact_lines(self, lines: bytes) -> None:
        """Many facts at once, as lines of three clean cells parted by tabs."""
        self._files["facts"].write(lines)

    def label(self, id: str, text: str, rank: int) -> None:
        """Of an entity or a relation. The lowest rank wins."""
        if text := tidy(_cell(text)):
            self._add("labels", id, str(rank), text)

    def alias(self, id: str, text: str) -> None:
        if text := tidy(_cell(text)):
            self._add("aliases", id, text)

    def complete(self, id: str) -> None:
        self.is_slice = True
        self._add("complete", id)

    def constrained(self, relation: str) -> None:
        self._add("constrained", relation)

    def size(self, table: str) -> int:
        """In bytes."""
        return self._files[table].tell()

    def table(self, name: str) -> str:
        """SQL that reads one of the tables."""
        self._files[name].flush()
        if not self.size(name):
            return (
                f"(SELECT {', '.join(f'NULL::{type} AS {column}' for column, type in _COLUMNS[name].items())} LIMIT 0)"
            )
        return (
            f"read_csv({sql.file_literal(self.work.folder / f'{name}.tsv')}, columns = {_COLUMNS[name]}, delim = '\t', "
            "quote = '', escape = '', header = false, auto_detect = false, hive_partitioning = false, "
            "strict_mode = false)"  # we wrote the file, and checking it again takes a third of the time
        )


@contextmanager
def staging(store: Path, key: str = "") -> Iterator[Staging]:
    """With a `key`, which must stand for all that is read and how, a stopped command can be resumed."""
    with scratch(store, key) as work, ExitStack() as files:
        yield Staging(work, files, saving=bool(key))

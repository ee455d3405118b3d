"""Sorting any number of rows in a few megabytes of memory: a merge sort on disk.

DuckDB spills too, but needs more memory the more there is to sort, and under a low limit it gives up.
"""

import secrets
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from curate.graph.arrays import Ints, changes, to_arrow, to_numpy
from curate.workers import ahead

FAN_IN = 64  # runs that are merged at once, each a page at a time

T = TypeVar("T")
Sort = Callable[[list[pa.RecordBatch]], pa.RecordBatch]


@dataclass(frozen=True)
class Space:
    """Where sorted runs go, how many bytes are sorted at once, and whether steps may run side by side."""

    folder: Path
    run: int
    overlap: bool = False

    def ahead(self, items: Iterable[T]) -> Iterator[T]:
        return ahead(iter(items)) if self.overlap else iter(items)


class Sorter:
    """Takes batches of rows, and gives them back once, in the order of their first column.

    `sort` makes one sorted batch of a few, and may drop repeats. The rows of one key come back in the same batch.
    """

    def __init__(self, space: Space, sort: Sort) -> None:
        self._space, self._sort = space, sort
        self._waiting = _Pile()
        self._runs: list[Path] = []

    def add(self, rows: pa.RecordBatch) -> None:
        if len(rows) and self._waiting.size >= self._space.run:  # so that something always waits
            self._spill([self._sort(self._waiting.take())])
        self._waiting.add(rows)

    def __iter__(self) -> Iterator[pa.RecordBatch]:
        if not self._waiting.size:
            return iter(())
        last = [self._sort(self._waiting.take())]
        if not self._runs:
            return iter(last)
        self._spill(last)
        while len(self._runs) > FAN_IN:
            some, self._runs = self._runs[:FAN_IN], self._runs[FAN_IN:]
            self._spill(self._merged(some))
        return self._merged(self._runs)

    def _spill(self, batches: Iterable[pa.RecordBatch]) -> None:
        self._runs.append(path := self._space.folder / f"run-{secrets.token_hex(8)}")
        with path.open("wb") as file:
            writer = None
            for batch in batches:
                writer = writer or pa.ipc.new_stream(file, batch.schema)
                for page in _pages(batch, 2 * self._space.run // FAN_IN):
                    writer.write_batch(page)

    def _merged(self, runs: list[Path]) -> Iterator[pa.RecordBatch]:
        """No run has any more keys up to the lowest key that ends an open page, so the rows up to there can go."""
        readers = [_Reader(path) for path in runs]
        ready = _Pile()
        while readers:
            bound = min(reader.last for reader in readers)
            for reader in readers:
                if reader.first <= bound:
                    ready.add(reader.take_through(bound))
            readers = [reader for reader in readers if not reader.ended]
            if ready.size >= self._space.run // 2 or not readers:
                yield self._sort(ready.take())


class _Pile:
    def __init__(self) -> None:
        self._batches: list[pa.RecordBatch] = []
        self.size = 0

    def add(self, rows: pa.RecordBatch) -> None:
        if len(rows):
            self._batches.append(rows)
            self.size += rows.nbytes

    def take(self) -> list[pa.RecordBatch]:
        batches, self._batches, self.size = self._batches, [], 0
        return batches


def by_first_column(batches: list[pa.RecordBatch]) -> pa.RecordBatch:
    [rows] = pa.Table.from_batches(batches).combine_chunks().to_batches()
    return rows.take(pc.sort_indices(rows.column(0)))


def _through(rows: pa.RecordBatch, key: str | int) -> int:
    """How many of the sorted rows have a key up to this one. Python orders text as Arrow does."""
    return bisect_right(rows.column(0), key, key=lambda cell: cell.as_py())


def _pages(rows: pa.RecordBatch, size: int) -> Iterator[pa.RecordBatch]:
    """Slices of about `size` bytes. None parts the rows of one key."""
    length = max(size * len(rows) // rows.nbytes, 1)
    while len(rows):
        end = _through(rows, rows.column(0)[min(length, len(rows)) - 1].as_py())
        yield rows.slice(0, end)
        rows = rows.slice(end)


class _Reader:
    """A run's open page, with its `first` and `last` keys."""

    def __init__(self, path: Path) -> None:
        self._pages = self._read(path)
        self.ended = False
        self._open(next(self._pages))

    @staticmethod
    def _read(path: Path) -> Iterator[pa.RecordBatch]:
        with path.open("rb") as file:
            yield from pa.ipc.open_stream(file)
        path.unlink()

    def _open(self, page: pa.RecordBatch | None) -> None:
        if page is None:
            self.ended = True
        else:
            self._page, self.first, self.last = page, page.column(0)[0].as_py(), page.column(0)[-1].as_py()

    def take_through(self, key: str | int) -> pa.RecordBatch:
        page = self._page
        if key == self.last:
            self._open(next(self._pages, None))
            return page
        end = _through(page, key)
        self._open(page.slice(end))
        return page.slice(0, end)


class IntegerSet:
    """Takes arrays of integers, and gives them back once, sorted and without repeats."""

    def __init__(self, space: Space) -> None:
        self._sorter = Sorter(space, self._distinct)

    def add(self, values: NDArray[np.integer]) -> None:
        self._sorter.add(pa.record_batch({"value": to_arrow(values)}))

    def __iter__(self) -> Iterator[Ints]:
        return (to_numpy(rows.column(0)) for rows in self._sorter)

    @staticmethod
    def _distinct(batches: list[pa.RecordBatch]) -> pa.RecordBatch:
        values = np.concatenate([to_numpy(rows.column(0)) for rows in batches])
        values.sort()
        new = changes(values)
        return pa.record_batch({"value": to_arrow(values if new.all() else values[new])})

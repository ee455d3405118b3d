"""Reading a dump of one record to a line, on several cores. Chunks are parsed apart, and staged in their order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from curate.errors import InputError
from curate.graph.findings import Findings
from curate.workers import Workers

if TYPE_CHECKING:  # a worker has no use for DuckDB
    from curate.graph.staging import Staging

_SECONDS_BEFORE_WORKERS = 0.2


@dataclass(frozen=True)
class Chunk:
    lines: bytes
    first: int
    """The number of its first line."""
    is_last: bool


Parse = Callable[[Chunk, Findings], None]
"""It goes to other processes, so it is a module's function, or a `partial` of one."""


def read_chunks(runs: Iterator[tuple[int, bytes]], parse: Parse, staged: Staging, workers: int) -> None:
    """Stage what `parse` finds in each run of lines. A fault is raised once all that precedes it is staged."""
    unreadable: list[InputError] = []
    unread = (chunk for chunk in _chunks(runs, unreadable) if chunk.first >= staged.line)
    with Workers(workers, _SECONDS_BEFORE_WORKERS) as pool:
        results: Iterator[_Result]
        if workers == 1:
            results = (_parsed(parse, chunk) for chunk in unread)
        else:
            # Files in the page cache carry a chunk to a worker at a fraction of a pipe's cost.
            slots = [staged.work.temporary / f"chunk-{number}" for number in range(pool.in_flight)]
            handed = (_hand_over(chunk, slots[number % len(slots)]) for number, chunk in enumerate(unread))
            results = pool.map(_parsed_from_file, ((parse, *place) for place in handed))
        for _, (found, fault) in staged.unread(results):
            staged.extend(found)
            if fault:
                raise fault
    if unreadable:
        raise unreadable[0]


def _chunks(runs: Iterator[tuple[int, bytes]], unreadable: list[InputError]) -> Iterator[Chunk]:
    """A fault in reading ends the chunks and goes into `unreadable`, so that those in workers' hands are not lost."""
    held = None
    try:
        for run in runs:
            if held:
                yield Chunk(held[1], held[0], is_last=False)
            held = run
    except InputError as error:
        unreadable.append(error)
    if held:
        yield Chunk(held[1], held[0], is_last=not unreadable)


def _hand_over(chunk: Chunk, slot: Path) -> tuple[Path, int, int, bool]:
    with slot.open("r+b" if slot.exists() else "wb") as file:  # emptying a file would make the system write it out
        file.write(chunk.lines)
    return slot, len(chunk.lines), chunk.first, chunk.is_last


_Result = tuple[int, tuple[Findings, InputError | None]]


def _parsed_from_file(parse: Parse, slot: Path, size: int, first: int, is_last: bool) -> _Result:
    with slot.open("rb") as file:
        return _parsed(parse, Chunk(file.read(size), first, is_last))


def _parsed(parse: Parse, chunk: Chunk) -> _Result:
    found = Findings()
    try:
        parse(chunk, found)
    except InputError as fault:
        return chunk.first, (found, fault)
    return chunk.first, (found, None)

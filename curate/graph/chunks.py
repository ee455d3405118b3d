"""Reading a dump of one record to a line, on several cores. Chunks are parsed apart, and staged in their order."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING

from curate.errors import InputError
from curate.files.text import line_ends
from curate.graph.findings import Findings
from curate.graph.spans import Irregular, PlainFile, Span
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


@dataclass
class _Parsed:
    """What some lines hold, up to any fault."""

    first: int
    found: Findings = field(default_factory=Findings)
    fault: InputError | None = None

    def add(self, parse: Parse, chunk: Chunk) -> None:
        try:
            parse(chunk, self.found)
        except InputError as fault:
            self.fault = fault

    def stage(self, staged: Staging) -> None:
        staged.reach(self.first)
        staged.extend(self.found)
        if self.fault:
            raise self.fault


def read_chunks(
    runs: Iterator[tuple[int, bytes]], plain: PlainFile | None, parse: Parse, staged: Staging, workers: int
) -> None:
    """Stage what `parse` finds in each run of lines. A fault is raised once all that precedes it is staged.

    If the runs are those of a `plain` file, the workers read that themselves, as far as its bytes are regular.
    """
    with Workers(workers, _SECONDS_BEFORE_WORKERS) as pool:
        is_resumed = staged.line > 0  # only the runs can find a line by its number
        if plain and not is_resumed and _read_spans(plain, parse, staged, pool):
            return
        _read_runs(runs, parse, staged, pool)


def _read_spans(plain: PlainFile, parse: Parse, staged: Staging, pool: Workers) -> bool:
    """Returns whether it got to the end. If not, `staged.line` is where to go on."""
    spans, sent = tee(plain.spans())
    results = pool.map(_parse_span, ((parse, span) for span in sent))
    line = 1
    for span in spans:
        try:
            parsed, line_count = next(results)
            if parsed.fault:  # its message needs the line's number, which a worker cannot know
                parsed, _ = _parse_span(parse, span, line)
        except Irregular:
            staged.reach(line)
            plain.advance(-span.start)  # the runs begin at the top again
            return False
        replace(parsed, first=line).stage(staged)
        plain.advance(span.stop - span.start)
        line += line_count
    return True


def _parse_span(parse: Parse, span: Span, first: int = 1) -> tuple[_Parsed, int]:
    """With the count of its lines."""
    parsed, count = _Parsed(first), 0
    for lines, is_last in span.blocks():
        parsed.add(parse, Chunk(lines, first + count, is_last))
        if parsed.fault:
            break
        count += line_ends(lines)
    return parsed, count


def _read_runs(runs: Iterator[tuple[int, bytes]], parse: Parse, staged: Staging, pool: Workers) -> None:
    unreadable: list[InputError] = []
    unread = _chunks(_from_line(runs, staged.line), unreadable)
    results: Iterator[_Parsed]
    if pool.count == 1:
        results = (_parse_chunk(parse, chunk) for chunk in unread)
    else:
        # Files in the page cache carry a chunk to a worker at a fraction of a pipe's cost.
        slots = [staged.work.temporary / f"chunk-{number}" for number in range(pool.in_flight)]
        handed = (_hand_over(chunk, slots[number % len(slots)]) for number, chunk in enumerate(unread))
        results = pool.map(_parse_slot, ((parse, *place) for place in handed))
    for parsed in results:
        parsed.stage(staged)
    if unreadable:
        raise unreadable[0]


def _from_line(runs: Iterator[tuple[int, bytes]], line: int) -> Iterator[tuple[int, bytes]]:
    """The line may be inside a run, since spans end elsewhere than runs do."""
    for first, lines in runs:
        if first >= line:
            yield first, lines
        elif first + line_ends(lines) >= line and (rest := lines.split(b"\n", line - first)[-1]):
            yield line, rest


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


def _parse_slot(parse: Parse, slot: Path, size: int, first: int, is_last: bool) -> _Parsed:
    with slot.open("rb") as file:
        return _parse_chunk(parse, Chunk(file.read(size), first, is_last))


def _parse_chunk(parse: Parse, chunk: Chunk) -> _Parsed:
    parsed = _Parsed(chunk.first)
    parsed.add(parse, chunk)
    return parsed

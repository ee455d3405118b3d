"""A dump that is a plain file, in spans of whole lines that any process can read for itself.

That spares the main process copying every byte to a worker.
"""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from curate.files import limits
from curate.files.streams import HEAD, STANDARD_INPUT, Stream
from curate.progress import Advance

SPAN = 8 * 2**20  # bytes; a job that is worth sending to a worker
BLOCK = 2**20  # bytes that are parsed at once


class Irregular(Exception):
    """The bytes are not just lines of UTF-8, so they are for `utf8_blocks` to convert or refuse."""


@dataclass(frozen=True)
class Span:
    """The bytes from `start` up to `stop`."""

    path: Path
    start: int
    stop: int
    is_last: bool

    def blocks(self) -> Iterator[tuple[bytes, bool]]:
        """Runs of whole lines, each with whether it ends the file."""
        try:
            with self.path.open("rb") as file:
                for start, stop in _stretches(file, self.start, self.stop, BLOCK):
                    file.seek(start)
                    block = file.read(stop - start)
                    has_shrunk = len(block) < stop - start
                    if has_shrunk or len(block) > limits.LINE_LENGTH or b"\r" in block:
                        raise Irregular
                    if not block.isascii():
                        block.decode()  # for its error
                    yield block, self.is_last and stop == self.stop
        except (OSError, UnicodeDecodeError) as error:
            raise Irregular from error


@dataclass(frozen=True)
class PlainFile:
    path: Path
    advance: Advance
    """It is told how many bytes have been read."""

    def spans(self) -> Iterator[Span]:
        size = self.path.stat().st_size
        with self.path.open("rb") as file:
            for start, stop in _stretches(file, 0, size, SPAN):
                yield Span(self.path, start, stop, stop == size)


def plain_file(path: Path, stream: Stream, advance: Advance) -> PlainFile | None:
    """None if the file that `stream` reads is a pipe, is compressed, or begins with the signs of another encoding."""
    real = path.resolve()  # a worker has no /dev/fd/3
    if path == STANDARD_INPUT or not real.is_file() or b"\0" in stream.head or stream.head.startswith(codecs.BOM_UTF8):
        return None
    with real.open("rb") as file:
        is_compressed = file.read(HEAD) != stream.head
    return None if is_compressed else PlainFile(real, advance)


def _stretches(file: BinaryIO, start: int, end: int, size: int) -> Iterator[tuple[int, int]]:
    """Each has `size` bytes and the rest of their last line, unless that is over the limit."""
    while start < end:
        stop = min(file.seek(start + size) + len(file.readline(limits.LINE_LENGTH)), end)
        yield start, stop
        start = stop

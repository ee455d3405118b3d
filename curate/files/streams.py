"""The bytes of a file or of standard input, decompressed. The content tells the compression, whatever the name."""

import io
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from curate.errors import InputError
from curate.progress import Advance, log

STANDARD_INPUT = Path("-")
HEAD = 2**20

_COMPRESSED_SUFFIXES = {".gz", ".bz2", ".zst", ".xz"}


class CutOff(InputError):
    """The file ends before its content does, as after a download that was stopped."""


def shown(path: Path | str) -> str:
    """The file as a message names it."""
    return "standard input" if Path(path) == STANDARD_INPUT else str(path)


def suffix(path: Path | str) -> str:
    """The suffix that tells the format: `.tsv` for `Facts.TSV.gz`."""
    name = Path(Path(path).name.lower())
    return (name.with_suffix("") if name.suffix in _COMPRESSED_SUFFIXES else name).suffix


class Stream(io.RawIOBase):
    """Bytes whose `head` can be looked at before they are read, from a pipe too. Faults become `InputError`s."""

    def __init__(self, source: IO[bytes] | io.BufferedIOBase, name: str, advance: Advance | None = None) -> None:
        self.name = name
        self._advance = advance
        self._read = getattr(source, "read1", source.read)
        head = bytearray()
        self._cut_off: CutOff | None = None
        try:
            while len(head) < HEAD and (more := self._next(HEAD - len(head))):
                head += more
        except CutOff as error:  # raised again once the bytes before the cut have been read
            self._cut_off = error
        self.head = bytes(head)
        self._unread = io.BytesIO(self.head)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.read1(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def read1(self, size: int) -> bytes:
        """At most `size` bytes, and none only at the end."""
        data = self._unread.read(size) or self._next(size)
        if self._advance:
            self._advance(len(data))
        return data

    def _next(self, size: int) -> bytes:
        if self._cut_off:
            raise self._cut_off
        try:
            return self._read(size)
        except EOFError as error:
            raise CutOff(f"{self.name} is cut off: its compressed data ends early.") from error
        except _damage() as error:
            raise InputError(f"{self.name} is damaged and cannot be read: {error}") from error


def _damage() -> tuple[type[Exception], ...]:
    """The errors of the decompressors in use, each of which is imported only for a file that needs it."""
    lazy = (("lzma", "LZMAError"), ("backports.zstd", "ZstdError"), ("compression.zstd", "ZstdError"))
    return (OSError, zlib.error, *(getattr(sys.modules[name], error) for name, error in lazy if name in sys.modules))


def _decompressed(stream: Stream) -> io.BufferedIOBase | None:
    head, source = stream.head, io.BufferedReader(stream)
    if head.startswith(b"\x1f\x8b"):
        import gzip

        return gzip.GzipFile(fileobj=source)
    if head.startswith(b"BZh") and head[4:10] in (b"1AY&SY", b"\x17rE8P\x90"):
        import bz2

        return bz2.BZ2File(source)
    if head.startswith(b"\xfd7zXZ\x00"):
        import lzma

        return lzma.LZMAFile(source)
    if head.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd

        return zstd.ZstdFile(source)
    source.detach()
    return None


@contextmanager
def open_bytes(path: Path | str, advance: Advance | None = None) -> Iterator[Stream]:
    """Open a file that is plain or compressed with gzip, bzip2, xz or zstd. `-` is standard input.

    `advance` is told how many of the file's own bytes have been read.
    """
    path = Path(path)
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
        except FileNotFoundError as error:
            raise InputError(f"{path}: no such file.") from error
        except IsADirectoryError as error:
            raise InputError(f"{path} is a folder. Name a file in it.") from error
        except OSError as error:
            raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
        stream = Stream(file, shown(path), advance)
        inner = _decompressed(stream)
        yield Stream(stack.enter_context(inner), stream.name) if inner else stream


@contextmanager
def peeking() -> Iterator[None]:
    """For a look at a file's format. A fault ends the block, and is left, like any warning, to the real reading."""

    def mute(record: object) -> bool:
        return False

    log.addFilter(mute)
    try:
        with suppress(InputError):
            yield
    finally:
        log.removeFilter(mute)

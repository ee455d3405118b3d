"""Text as people save it: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends, plain or compressed."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TextIO

from curate.errors import InputError
from curate.files import limits
from curate.files.accents import normal_form
from curate.files.streams import HEAD, CutOff, Stream, open_bytes, shown
from curate.progress import log

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_PIECE, _PIECES_IN_BLOCK = 2**13, 64  # a read that meets a cut loses its piece, so pieces are small
_UTF8_BLOCK = 2 * 2**20  # bytes
_SAVE_AGAIN = "Save it as UTF-8."
_PADDING = re.compile(r"\A[\s\u200b\ufeff]+|(?<![\s\u200b\ufeff])[\s\u200b\ufeff]+\Z")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error("curate-windows-1252", _as_windows_1252)


def _encoding(stream: Stream) -> str:
    head = stream.head
    is_wide = b"\0" in head[:4096]
    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(head, final=len(head) < HEAD)
    invalid = as_utf8.count("\ufffd") - head.count("\ufffd".encode())
    if not is_wide and not invalid:
        return "utf-8-sig"  # the library would take a short formula, such as "∀x (P(x) → ¬Q(x))", for cp1252
    from charset_normalizer import from_bytes

    found = from_bytes(head, cp_isolation=_WIDE if is_wide else ["cp1252"], enable_fallback=False).best()
    line = as_utf8.count("\n", 0, as_utf8.find("\0" if is_wide else "\ufffd")) + 1
    if found is None:
        problem = "it is not a text file" if is_wide else "the encoding is not UTF-8, UTF-16 or Windows-1252"
        raise InputError(f"{stream.name}, line {line}: {problem}. {_SAVE_AGAIN}")
    if not is_wide:
        if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) >= 2 * invalid:
            raise InputError(f"{stream.name}, line {line}: the file mixes UTF-8 with another encoding. {_SAVE_AGAIN}")
        log.warning("%s is not UTF-8, so it is read as Windows-1252.", stream.name)
    return found.encoding


@contextmanager
def _decoding(stream: Stream) -> Iterator[tuple[str, str]]:
    """The stream's encoding, and the handler for its errors."""
    # A head in plain ASCII leaves open whether the rest is UTF-8 or Windows-1252.
    encoding = _encoding(stream)
    errors = "curate-windows-1252" if encoding == "utf-8-sig" and stream.head.isascii() else "strict"
    try:
        yield encoding, errors
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 30, 0) : error.end + 10].decode(encoding, "replace")
        raise InputError(f"{stream.name} changes its encoding near {near!r}. {_SAVE_AGAIN}") from error


@contextmanager
def decoded(stream: Stream) -> Iterator[TextIO]:
    """The text of an open stream, with `\\n` for every line end."""
    with _decoding(stream) as (encoding, errors):
        yield io.TextIOWrapper(io.BufferedReader(stream), encoding, errors)


@contextmanager
def open_text(path: Path | str) -> Iterator[TextIO]:
    """Open a user's text file. `read_text` also holds it to the limit on size."""
    with open_bytes(path) as stream, decoded(stream) as text:
        yield text


def _too_long(name: str, line: int) -> InputError:
    return InputError(f"{name}, line {line}: longer than the limit of {limits.LINE_LENGTH:,} characters.")


def numbered_lines(text: TextIO, name: str, number: int = 0) -> Iterator[tuple[int, str]]:
    """The lines after the `number` that were read already."""
    while line := text.readline(limits.LINE_LENGTH + 1):
        number += 1
        if len(line) > limits.LINE_LENGTH:
            raise _too_long(name, number)
        yield number, line.removesuffix("\n")


def blocks(text: TextIO, name: str, first_line: int = 1) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with its first line's number, for readers to which one line at a time is too slow."""
    pieces: list[str] = []
    length = 0  # of the pieces since the last line end
    try:
        while piece := text.read(_PIECE):
            whole, end, rest = piece.rpartition("\n")
            length = len(rest) if end else length + len(rest)
            if length > limits.LINE_LENGTH:
                raise _too_long(name, first_line + "".join(pieces).count("\n"))
            if end and len(pieces) >= _PIECES_IN_BLOCK:
                block, pieces = "".join([*pieces, whole, end]), [rest]
                yield first_line, block
                first_line += block.count("\n")
            else:
                pieces.append(piece)
    except CutOff:
        if whole := "".join(pieces).rpartition("\n")[0]:
            yield first_line, whole + "\n"
        raise
    if block := "".join(pieces):
        yield first_line, block


def utf8_blocks(stream: Stream, size: int | None = None) -> Iterator[tuple[int, bytes]]:
    """`blocks` as UTF-8, of about `size` bytes. A file that is in ASCII already is never decoded."""
    with _decoding(stream) as (encoding, errors):
        if encoding != "utf-8-sig" or b"\r" in stream.head or stream.head.startswith(codecs.BOM_UTF8):
            text = io.TextIOWrapper(io.BufferedReader(stream), encoding, errors)
            yield from ((first, block.encode()) for first, block in blocks(text, stream.name))
            return
        first = 1
        for block in _whole_lines(stream, size or _UTF8_BLOCK):
            if len(block) - block.rfind(b"\n", 0, -1) > limits.LINE_LENGTH:  # only its last line can be so long
                raise _too_long(stream.name, first + block.count(b"\n", 0, -1))
            if b"\r" in block:
                block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if not block.isascii():
                try:
                    block.decode()
                except UnicodeDecodeError:
                    block = block.decode("utf-8", errors).encode()
            yield first, block
            first += line_ends(block)


def line_ends(block: bytes) -> int:
    """NumPy counts several times as fast as `bytes.count`, in pieces that stay in the processor's cache."""
    import numpy as np

    pieces = np.array_split(np.frombuffer(block, np.uint8), len(block) // 2**18 + 1)
    return sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces)


def _whole_lines(stream: Stream, size: int) -> Iterator[bytes]:
    """Blocks that end with a line, or once a line is too long. They are the same however the bytes arrive."""
    pieces: list[bytes] = []
    room = size
    try:
        while piece := stream.read1(room if room > 0 else _PIECE):
            room -= len(piece)
            end = piece.find(b"\n") + 1 if room + len(piece) <= 0 else 0  # the first line end after a full block
            if end or -room > limits.LINE_LENGTH:
                yield b"".join([*pieces, piece[:end]])
                pieces, room = [piece[end:]], size - len(piece) + end
            else:
                pieces.append(piece)
    except CutOff:
        if whole := b"".join(pieces).rpartition(b"\n")[0]:
            yield whole + b"\n"
        raise
    if block := b"".join(pieces):
        yield block


def whole_text(text: TextIO, name: str) -> str:
    whole = bytearray()  # as text, one emoji would make each character take four bytes
    while part := text.read(2**20):
        whole += part.encode(errors="surrogatepass")
        if len(whole) > limits.DOCUMENT_LENGTH:
            raise InputError(f"{name} is longer than the limit of {limits.DOCUMENT_LENGTH:,} bytes.")
    return whole.decode(errors="surrogatepass")


def read_text(path: Path | str) -> str:
    with open_text(path) as text:
        return whole_text(text, shown(path))


def tidy(text: str) -> str:
    """Text without the spaces around it, invisible ones too, with plain spaces in it and its accents composed."""
    if text.isascii():
        return text.strip()
    return normal_form("NFC", _PADDING.sub("", text).replace("\xa0", " "))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What a header or a key is matched by: `Body Size`, `bodySize` and `body_size` are one name."""
    return re.sub(r"[\s_\-\u200b\ufeff]+", "", normal_form("NFKC", name)).casefold()

"""JSON, JSON Lines and YAML files. Loading runs none of their content."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from curate.errors import InputError
from curate.files import limits
from curate.files.streams import shown
from curate.files.text import numbered_lines, open_text, read_text, tidy, whole_text

_TOO_DEEP = f"nested deeper than the limit of {limits.NESTING} levels"
_SURROGATE = re.compile("[\ud800-\udfff]")
_SPACE = re.compile(r"\s*")
_COMMA = re.compile(r"\s*,?\s*")


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
    return members


def _constant(name: str) -> None:
    if name != "NaN":  # pandas writes NaN for a missing value
        raise ValueError(f"{name} is not a JSON number")


_DECODER = json.JSONDecoder(object_pairs_hook=_members, parse_constant=_constant, strict=False)


def _cleaned(value: Any, exact: bool, depth: int = 0) -> Any:
    if isinstance(value, str):
        if not value.isascii():
            value = _SURROGATE.sub("\ufffd", value)  # half of an escaped pair, which no file can store
        return value if exact else tidy(value)
    if depth > limits.NESTING:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, list):
        return [_cleaned(entry, exact, depth + 1) for entry in value]
    if isinstance(value, dict):
        return _members([(_cleaned(key, exact), _cleaned(entry, exact, depth + 1)) for key, entry in value.items()])
    return value


def _decode(text: str, start: int, name: str, line: int, exact: bool) -> tuple[Any, int]:
    """The value at `start`, which is on `line`, and the place after it."""
    try:
        value, end = _DECODER.raw_decode(text, start)
        return _cleaned(value, exact), end
    except json.JSONDecodeError as error:
        line += text.count("\n", start, error.pos)
        rest = text[error.pos : error.pos + 30].partition("\n")[0]
        found = f"at {rest!r}" if rest.strip() else "where it ends. Is it cut off?"
        raise InputError(f"{name}, line {line}: not valid JSON: {error.msg.removesuffix(' at')} {found}") from error
    except RecursionError as error:
        raise InputError(f"{name}, line {line}: {_TOO_DEEP}.") from error
    except ValueError as error:
        raise InputError(f"{name}, line {line}: {error}.") from error


def _past(gap: re.Pattern[str], text: str, start: int) -> int:
    match = gap.match(text, start)
    return match.end() if match else start


def _values(text: str, name: str, line: int, exact: bool, start: int = 0, close: str = "") -> Iterator[tuple[int, Any]]:
    """The values that follow each other in `text`, up to its end or the bracket `close`."""
    counted, start = 0, _past(_SPACE, text, start)
    while text[start : start + 2] != close:
        line, counted = line + text.count("\n", counted, start), start
        value, end = _decode(text, start, name, line, exact)
        yield line, value
        start = _past(_COMMA, text, end)


def read_json(path: Path | str, *, exact: bool = False) -> Any:
    """The file's one value. Strings are trimmed and their accents composed, unless `exact`."""
    values = list(islice(_values(read_text(path).rstrip(), shown(path), 1, exact), 2))
    if not values:
        raise InputError(f"{shown(path)} is empty.")
    if len(values) > 1:
        raise InputError(f"{shown(path)}, line {values[1][0]}: a second JSON value, where one was expected.")
    return values[0][1]


def _is_whole(line: str) -> bool:
    try:
        json.loads(line.rstrip(", \t"), strict=False)
    except (ValueError, RecursionError):
        return False
    return True


def json_records(text: TextIO, name: str, *, exact: bool = False) -> Iterator[tuple[int, Any]]:
    """`read_jsonl` for a file that is already open."""
    first = ""
    number = 0
    while not first.strip():
        first, number = text.readline(limits.LINE_LENGTH), number + 1
        if not first:
            return
    if first.lstrip().startswith("[") or not _is_whole(first):  # an array, or records that span lines
        whole = (first + whole_text(text, name)).strip()
        lists = whole.startswith("[") and re.search(r"\]\s*\[", whole) and _is_whole(first)
        if whole.startswith("[") and not lists:
            yield from _values(whole, name, number, exact, start=1, close="]")
        else:
            yield from _values(whole, name, number, exact)
        return
    for place, line in chain([(number, first)], numbered_lines(text, name, number)):
        yield from _values(line.rstrip().lstrip("\ufeff"), name, place, exact)


def read_jsonl(path: Path | str, *, exact: bool = False) -> Iterator[tuple[int, Any]]:
    """Each record with its line number. Blank lines are passed over, and one JSON array of the records will do too."""
    with open_text(path) as text:
        yield from json_records(text, shown(path), exact=exact)


def read_yaml(path: Path | str, *, tidied: bool = False) -> Any:
    """The file's one document, for `validate`. `no`, `007` and `2024-01-31` are text; a key given twice is refused.

    Text in a block keeps its spaces and line ends, and so does text in quotes unless `tidied`.
    """
    from curate.files.plain_yaml import parse_yaml

    return parse_yaml(read_text(path), shown(path), tidied)

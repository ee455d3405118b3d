"""Facts and labels from Wikidata's JSON: the dump, with one entity to a line, or a document of one or a few.

Most of an entity is references, qualifiers, sitelinks and other languages. msgspec passes over whatever the types here
do not name, without making Python objects of it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import orjson

from curate.errors import InputError
from curate.files import limits
from curate.files.streams import CutOff, Stream
from curate.files.text import utf8_blocks
from curate.graph import wikidata
from curate.graph.chunks import Chunk, read_chunks
from curate.graph.findings import UNKNOWN, Findings
from curate.graph.spans import PlainFile

if TYPE_CHECKING:
    from curate.graph.staging import Staging

_VALUES = "values that are not entities"
_ITEM = "wikibase-item"
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)
_Empty = tuple[()] | None  # an empty object is written as []


class Unclosed(CutOff):
    """A dump ends between two entities."""


class _Text(msgspec.Struct, gc=False):
    value: str


class _Value(msgspec.Struct, gc=False, rename="kebab"):
    entity_type: str = ""
    id: str = ""
    numeric_id: int = 0


class _DataValue(msgspec.Struct, gc=False):
    value: _Value | str | float


class _Snak(msgspec.Struct, gc=False):
    snaktype: Literal["value", "somevalue", "novalue"]
    datatype: str = _ITEM
    datavalue: _DataValue | None = None


class _Statement(msgspec.Struct, gc=False):
    mainsnak: _Snak
    rank: Literal["preferred", "normal", "deprecated"]


@cache
def _decoder(language: str) -> msgspec.json.Decoder[Any]:
    """For an entity, the API's `{"entities": ...}`, or a list of either. Names are in the fields `own` and `any`."""
    codes = {"own": language, "any": wikidata.ANY_LANGUAGE if language != wikidata.ANY_LANGUAGE else ""}

    def by_language(name: str, kind: Any) -> Any:
        return msgspec.defstruct(name, [(field, kind | None, None) for field in codes], rename=codes) | _Empty

    fields: list[Any] = [
        ("id", str, ""),
        ("labels", by_language("Labels", _Text), None),
        ("aliases", by_language("Aliases", list[_Text]), None),
        ("claims", dict[str, list[_Statement]] | _Empty, None),
    ]
    entity: Any = msgspec.defstruct("Entity", fields)
    record: Any = msgspec.defstruct("Record", [*fields, ("entities", dict[str, entity] | None, None)])
    return msgspec.json.Decoder(record | list[record])


def _best(statements: list[_Statement]) -> list[_Statement]:
    """The preferred statements, or else the normal ones, as in Wikidata's truthy data."""
    ranked = [statement for statement in statements if statement.rank == "preferred"]
    return ranked or [statement for statement in statements if statement.rank == "normal"]


def _facts(claims: dict[str, list[_Statement]], found: Findings) -> list[tuple[str, str]]:
    """Each (property, object)."""
    facts = []
    values = outranked = unknown = 0
    for property, statements in claims.items():
        if statements and statements[0].mainsnak.datatype != _ITEM:
            values += len(statements)
            continue
        best = statements if len(statements) == 1 and statements[0].rank == "normal" else _best(statements)
        outranked += len(statements) - len(best)
        for statement in best:
            snak = statement.mainsnak
            if snak.snaktype != "value" or snak.datavalue is None:
                unknown += 1
            elif isinstance(value := snak.datavalue.value, _Value) and value.entity_type == "item":
                facts.append((property, value.id or f"Q{value.numeric_id}"))
            else:
                values += 1
    found.left_out[_VALUES] += values
    found.left_out["deprecated and outranked statements"] += outranked
    found.left_out[UNKNOWN] += unknown
    return facts


def _add_entity(entity: Any, found: Findings) -> None:
    id = entity.id
    for rank, field in enumerate(("own", "any")):
        if label := getattr(entity.labels, field, None):
            found.label(id, label.value, rank)
        for alias in getattr(entity.aliases, field, None) or ():
            found.alias(id, alias.value)
    facts = _facts(entity.claims or {}, found)
    if id.startswith("Q"):
        found.complete(id)
        found.facts_about(id, facts)
        return
    found.left_out["statements on properties and lexemes"] += len(facts)
    if any((wikidata.PROPERTY_CONSTRAINT, constraint) in facts for constraint in wikidata.SINGLE_VALUE_CONSTRAINTS):
        found.constrained(id)


def _add(text: bytes | memoryview, language: str, found: Findings) -> None:
    decoded = _decoder(language).decode(text)
    for record in decoded if isinstance(decoded, list) else [decoded]:
        for entity in [record] if record.entities is None else record.entities.values():
            if not entity.id:
                raise msgspec.ValidationError("it has no id")
            _add_entity(entity, found)


def _fault(text: bytes, cause: Exception, name: str, line: int, may_be_cut: bool) -> InputError:
    """orjson reads the text again, since it tells where the syntax fails."""
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if may_be_cut and (error.pos >= len(error.doc) or not text.endswith(b"}")):
            return CutOff(f"{name} is cut off: it ends in the middle of line {line}.")
        return InputError(f"{name}, line {line + error.lineno - 1}: not valid JSON: {error.msg}.")
    return InputError(f"{name}, line {line}: not an entity in Wikidata's JSON ({cause}).")


def _filled_lines(lines: bytes, number: int) -> Iterator[tuple[int, bytes | memoryview, int]]:
    """Each line that is not blank, without a final comma, with its number and where the next begins."""
    start = 0
    while start < len(lines):
        stop = lines.find(b"\n", start) + 1 or len(lines)  # many times as fast as `split`
        if lines.startswith(b"{", start) and lines.endswith(b"},\n", start, stop):  # the usual line needs no copy
            yield number, memoryview(lines)[start : stop - 2], stop
        elif line := lines[start:stop].strip().removesuffix(b","):
            yield number, line, stop
        number, start = number + 1, stop


def _parse(name: str, language: str, in_array: bool, chunk: Chunk, found: Findings) -> None:
    line: bytes | memoryview = b"]"
    for number, line, stop in _filled_lines(chunk.lines, chunk.first):
        if line not in (b"[", b"]"):
            try:
                _add(line, language, found)
            except _UNREADABLE as error:
                may_be_cut = chunk.is_last and not chunk.lines[stop:].strip()
                raise _fault(bytes(line), error, name, number, may_be_cut) from None
    if in_array and chunk.is_last and line != b"]":
        # Each entity is whole, so this is how `head` leaves a dump, and nothing is lost by going on.
        raise Unclosed(f"{name} is cut off: its array has no closing bracket.")


def _read_document(runs: Iterable[tuple[int, bytes]], name: str, language: str, found: Findings) -> None:
    whole = bytearray()
    for _, lines in runs:
        whole += lines
        if len(whole) > limits.DOCUMENT_LENGTH:
            raise InputError(f"{name} is longer than the limit of {limits.DOCUMENT_LENGTH:,} bytes.")
    try:
        _add(text := bytes(whole), language, found)
    except _UNREADABLE as error:
        raise _fault(text, error, name, 1, may_be_cut=False) from None


def read_entities(stream: Stream, plain: PlainFile | None, language: str, staged: Staging, workers: int) -> None:
    staged.from_wikidata = True
    in_array = bool(re.match(rb"[\s\xef\xbb\xbf\xfe\xff]*\[[ \t]*[\r\n]", stream.head[:1000].replace(b"\0", b"")))
    runs, opening, start = utf8_blocks(stream), [], b""
    for run in runs:
        opening.append(run)
        if start := next((bytes(line) for _, line, _ in _filled_lines(run[1], 1) if line != b"["), b""):
            break
    if start == b"{" or start.startswith(b"[") or (not in_array and not start.endswith(b"}")):
        _read_document(chain(opening, runs), stream.name, language, staged)
    else:
        read_chunks(chain(opening, runs), plain, partial(_parse, stream.name, language, in_array), staged, workers)

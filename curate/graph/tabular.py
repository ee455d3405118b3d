"""Facts from tables."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, starmap

import numpy as np
from numpy.typing import NDArray

from curate.errors import InputError
from curate.files.layout import ROWS_SEARCHED, Columns
from curate.files.streams import Stream
from curate.files.tables import Row, choose_separator, delimited_rows, is_delimited, stream_rows
from curate.files.text import utf8_blocks
from curate.graph import wikidata
from curate.graph.findings import UNKNOWN, VALUES
from curate.graph.labelling import doubting_the_first
from curate.graph.selection import FACT, Selection
from curate.graph.staging import Staging
from curate.graph.terms import Value, term, with_typed_strings, without_final_dot

_FACT_HEADERS = {
    "subject": ("head", "source", "from", "item", "entity", "entity1", "node1", "subj", "sub", "src", "s", "h"),
    "relation": ("predicate", "property", "relationship", "edge", "type", "label", "pred", "prop", "rel", "p", "r"),
    "object": ("tail", "target", "to", "value", "entity2", "node2", "obj", "dst", "o", "t"),
}
_FACT_COLUMNS = Columns(
    FACT,
    aliases={
        column: [name + ending for ending in ("", " id", " entity", "?") for name in (column, *names)]
        + [f"?{name}" for name in (column, *names)]
        for column, names in _FACT_HEADERS.items()
    },
    headerless=True,
)
_LABEL_RELATIONS = {"label", "rdfs:label", wikidata.LABEL}
_OTHER_LABEL_RELATIONS = {"skos:prefLabel", "schema:name", "foaf:name", *wikidata.OTHER_LABELS}
_ALIAS_RELATIONS = {"alias", "skos:altLabel", wikidata.ALIAS}
_DOT_AS_CELL = re.compile(r"[\t ]\.\s*\Z")

_BLOCK = 2**19  # bytes; one odd line sends its whole block the slow way
# A quotation mark, an address, a ruled line, a spreadsheet's apostrophe, a long form of an id, a final dot, and
# KGTK's literals.
_SIGNS = [b'"', b"<", b"---", b"===", b"\t'", b"\n'", b"www.wikidata.org/", b"wd:", b"wdt:"]
_SIGNS += [wikidata.UNKNOWN_VALUE.encode(), b" .\n", b">.\n", b"\t.\n", b"'@", b"\t^", b"\n^", b"\t@", b"\n@"]


def _bits(mask: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").data, "little")


def _has_three_cells_a_line(text: NDArray[np.uint8]) -> bool:
    """Whether tabs part each line into three cells, none of them empty or padded, or with a control character."""
    gaps = text <= ord(" ")
    if gaps[0] or (gaps[1:] & gaps[:-1]).any():
        return False
    controls, line_ends = text < ord(" "), text == ord("\n")
    if np.count_nonzero(text == ord("\t")) != 2 * np.count_nonzero(line_ends):
        return False
    # With a bit for each byte, `x & (x - 1)` clears the lowest set bit of x. This does so in every line at once.
    left, ends = _bits(controls), _bits(line_ends)
    starts = (ends << 1 | 1) ^ (1 << len(text))
    for _ in range(2):
        left &= left - starts
    return left == ends


def _clean(lines: bytes, separator: str, header: list[str] | None) -> bytes | None:
    """The block as staged lines, where a few quick passes show that the full reader would change nothing."""
    if separator != "\t":
        if b"\t" in lines:
            return None
        lines = lines.replace(separator.encode(), b"\t")
    if not lines.isascii():
        text = lines.decode()
        if not (unicodedata.is_normalized("NFC", text) and text.replace("\t", "").replace("\n", "").isprintable()):
            return None
    if not lines.endswith(b"\n") or not _has_three_cells_a_line(np.frombuffer(lines, np.uint8)):
        return None
    signs = [*_SIGNS, "\t".join(header).encode()] if header else _SIGNS
    has = cache(lines.__contains__)  # one byte is found far faster than several
    found = any(all(map(has, sign)) and sign in lines for sign in signs)
    return None if found or lines[0] in b"'^@" else lines


@dataclass(frozen=True)
class _Reader:
    staged: Staging
    language: str
    strict: bool = False  # the table is one of terms throughout, so a bare number is a literal

    def stage(self, rows: Iterable[Row]) -> None:
        for row in rows:
            cells = [row["subject"], row["relation"], without_final_dot(row["object"])]
            if not all(cells):
                missing = FACT[cells.index("")]
                raise InputError(f"{row.where}: the {missing} is missing. A fact has {', '.join(FACT)}.")
            if reason := self._triple(term(cells[0]), term(cells[1]), term(cells[2], self.strict)):
                self.staged.left_out[reason] += 1

    def _triple(self, subject: str | Value, relation: str | Value, object: str | Value) -> str | None:
        """Stage a fact, a label or an alias, or give the reason why not."""
        relation = relation.text if isinstance(relation, Value) else relation
        if isinstance(subject, Value):  # a query for labels, which then are the entities' names
            subject = subject.text
            if isinstance(object, Value) and object.language is not None:
                object = object.text
        if not (subject and relation and object):
            return VALUES
        if isinstance(object, Value):
            return self._text(subject, relation, object)
        if wikidata.UNKNOWN_VALUE in object:
            return UNKNOWN
        self.staged.fact(subject, relation, object)
        return None

    def _text(self, subject: str, relation: str, value: Value) -> str | None:
        rank = None if value.language is None else wikidata.language_rank(value.language, self.language)
        if rank is not None and relation in _ALIAS_RELATIONS:
            self.staged.alias(subject, value.text)
        elif rank is not None and relation in _LABEL_RELATIONS | _OTHER_LABEL_RELATIONS:
            self.staged.label(subject, value.text, 2 * rank + (relation not in _LABEL_RELATIONS))
        else:
            return VALUES
        return None


def _most(verdicts: Iterable[object]) -> bool:
    found = list(map(bool, verdicts))
    return 2 * sum(found) > len(found)


def _is_of_terms(head: list[tuple[int, str]], header: list[str] | None) -> bool:
    """Whether a TSV file is KGTK's, a SPARQL result, or triples with their subjects in angle brackets."""
    if header and ("node2" in header or all(name.startswith("?") for name in header)):
        return True
    return _most(re.match(r"\t?<[^<>]+>\t", line) for _, line in head if line)


def _changed(lines: Iterable[tuple[int, str]], change: Callable[[str], str]) -> Iterator[tuple[int, str]]:
    return ((number, change(line)) for number, line in lines)


def _lines(first: int, block: bytes) -> Iterator[tuple[int, str]]:
    return enumerate(block.decode().removesuffix("\n").split("\n"), first)


def _head(runs: Iterator[tuple[int, bytes]]) -> tuple[list[tuple[int, str]], Iterator[tuple[int, bytes]]]:
    """The lines in which to look for the table's layout, and the blocks after them."""
    head: list[tuple[int, str]] = []
    for first, block in runs:
        *_, rest = parts = block.split(b"\n", ROWS_SEARCHED - len(head))
        if len(head) + len(parts) > ROWS_SEARCHED and rest:
            head += _lines(first, block[: -len(rest)])
            return head, chain([(len(head) + 1, rest)], runs)
        head += _lines(first, block)
        if len(head) == ROWS_SEARCHED:
            break
    return head, runs


def read_facts(stream: Stream, extension: str, selection: Selection, staged: Staging) -> None:
    columns = _FACT_COLUMNS
    if order := selection.columns:
        columns = replace(columns, required=[name for name in order if name in FACT], order=order)
    if is_delimited(stream, extension):
        _read_delimited(utf8_blocks(stream, _BLOCK), stream.name, columns, _Reader(staged, selection.language))
    else:
        _Reader(staged, selection.language).stage(doubting_the_first(stream_rows(stream, extension, columns), columns))


def _read_delimited(runs: Iterator[tuple[int, bytes]], name: str, columns: Columns, reader: _Reader) -> None:
    head, runs = _head(runs)
    dotted = _most(_DOT_AS_CELL.search(line) for _, line in head if line)

    def undotted(line: str) -> str:
        return _DOT_AS_CELL.sub("", line) if dotted else line

    separator, layout = choose_separator(list(_changed(head, undotted)), columns, name)
    reader = replace(reader, strict=separator == "\t" and _is_of_terms(head, layout.header))

    def rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
        lines = _changed(lines, undotted) if dotted else lines
        lines = _changed(lines, with_typed_strings) if reader.strict else lines
        return delimited_rows(lines, separator, layout, name)

    if layout.width != 3 or [layout.places[column] for column in FACT] != [0, 1, 2]:
        reader.stage(doubting_the_first(rows(chain(head, chain.from_iterable(starmap(_lines, runs)))), columns))
        return
    if not reader.staged.line:
        reader.stage(doubting_the_first(rows(head), columns))
    for first, block in reader.staged.unread(runs):
        if not reader.strict and (clean := _clean(block, separator, layout.header)):
            reader.staged.fact_lines(clean)
        else:
            reader.stage(rows(_lines(first, block)))

"""Facts and labels from tables."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from curate.errors import InputError
from curate.files.layout import ROWS_SEARCHED, Columns
from curate.files.lists import written_list
from curate.files.streams import Stream
from curate.files.tables import Row, choose_separator, delimited_rows, is_delimited, read_table, stream_rows
from curate.files.text import blocks, decoded, numbered_lines
from curate.graph.staging import Staging
from curate.graph.wikidata import short_id
from curate.progress import log

_FACT = ("subject", "relation", "object")
_FACT_HEADERS = {
    "subject": ("head", "source", "from", "item", "entity", "entity1", "node1", "subj", "sub", "src", "s", "h"),
    "relation": ("predicate", "property", "relationship", "edge", "type", "label", "pred", "prop", "rel", "p", "r"),
    "object": ("tail", "target", "to", "value", "entity2", "node2", "obj", "dst", "o", "t"),
}
_FACT_COLUMNS = Columns(
    _FACT,
    aliases={
        column: [name + ending for ending in ("", " id", " entity", "?") for name in (column, *names)]
        + [f"?{name}" for name in (column, *names)]
        for column, names in _FACT_HEADERS.items()
    },
    headerless=True,
)
_LABEL_COLUMNS = Columns(
    ("id", "label"),
    aliases={
        "id": ("entity", "item", "qid", "entity id", "wikidata id", "identifier", "uri", "iri", "key"),
        "label": ("name", "title", "item label", "entity label", "entity name", "text"),
    },
    headerless=True,
)
_FILE_RANK = -1  # a labels file overrides the labels that came with the facts

_ORDINARY = bytes(byte for byte in range(32, 256) if byte not in b'"<')


def _clean(block: str, separator: str, header: list[str] | None) -> bytes | None:
    """The block as staged lines, where a few quick passes show that the full reader would change nothing."""
    if separator != "\t":
        if "\t" in block:
            return None
        block = block.replace(separator, "\t")
    if not block.isascii() and not (
        unicodedata.is_normalized("NFC", block) and block.replace("\t", "").replace("\n", "").isprintable()
    ):
        return None
    lines = block.encode()
    structure = lines.translate(None, _ORDINARY)
    if structure != b"\t\t\n" * (len(structure) // 3) or not lines.endswith(b"\n"):
        return None
    gaps = np.frombuffer(lines, np.uint8) <= ord(" ")
    if gaps[0] or (gaps[1:] & gaps[:-1]).any():  # an empty or a padded cell
        return None
    # A ruled line, a spreadsheet's apostrophe, a long form of an id, or the header again.
    signs = ["---", "===", "\t'", "\n'", "www.wikidata.org/", "wd:", "wdt:", *(["\t".join(header)] if header else [])]
    return None if block[0] == "'" or any(sign[-1] in block and sign in block for sign in signs) else lines


def _doubting_the_first(rows: Iterable[Row], columns: Columns) -> Iterator[Row]:
    """Warn where a header has one name that is not known, and so is taken for data."""
    rows = iter(rows)
    for row in islice(rows, 1):
        cells = [row[column] for column in columns.required]
        named = {column for cell in cells if len(cell) > 1 for column in columns.locate([cell], row.where)}
        if len(named) == len(cells) - 1:
            log.warning(
                "%s (%s) is read as data. If it is a header, name the columns %s.",
                *(row.where, ", ".join(cells), ", ".join(columns.required)),
            )
        yield row
    yield from rows


def _stage(rows: Iterable[Row], staged: Staging) -> None:
    for row in rows:
        cells = [short_id(row[column]) for column in _FACT]
        if not all(cells):
            raise InputError(f"{row.where}: the {_FACT[cells.index('')]} is missing. A fact has {', '.join(_FACT)}.")
        staged.fact(*cells)


def read_facts(stream: Stream, extension: str, staged: Staging) -> None:
    if not is_delimited(stream, extension):
        _stage(_doubting_the_first(stream_rows(stream, extension, _FACT_COLUMNS), _FACT_COLUMNS), staged)
        return
    name = stream.name
    with decoded(stream) as text:
        lines = numbered_lines(text, name)
        head = list(islice(lines, ROWS_SEARCHED))
        separator, layout = choose_separator(head, _FACT_COLUMNS, name)
        if layout.width != 3 or [layout.places[column] for column in _FACT] != [0, 1, 2]:
            _stage(delimited_rows(chain(head, lines), separator, layout, name), staged)
            return
        if not staged.line:
            _stage(_doubting_the_first(delimited_rows(head, separator, layout, name), _FACT_COLUMNS), staged)
        for first, block in staged.unread(blocks(text, name, len(head) + 1)):
            if clean := _clean(block, separator, layout.header):
                staged.fact_lines(clean)
            else:
                _stage(delimited_rows(enumerate(block.split("\n"), first), separator, layout, name), staged)


def read_labels(path: Path, staged: Staging) -> set[str]:
    """Columns `id` and `label`, and under a header also `aliases`, a list or parted by `|`. Returns the ids.

    An id's later labels become aliases.
    """
    seen: set[str] = set()
    rows = read_table(path, _LABEL_COLUMNS.required, aliases=_LABEL_COLUMNS.aliases, headerless=True)
    for row in _doubting_the_first(rows, _LABEL_COLUMNS):
        id, label = short_id(row["id"]), row["label"]
        if not id:
            raise InputError(f"{row.where}: the id is missing.")
        if not label:
            staged.left_out["empty labels"] += 1
        elif id in seen:
            staged.alias(id, label)
        else:
            staged.label(id, label, _FILE_RANK)
            seen.add(id)
        for column in row.values:
            if column.lower() in ("alias", "aliases"):
                listed = written_list(row[column])
                for alias in row[column].split("|") if listed is None else listed:
                    staged.alias(id, alias)
    return seen

"""Users' tables: TSV, CSV, xlsx and JSON Lines. Every cell is text, so `NA`, `007` and `1984` stay as typed."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any, TextIO

from curate.errors import InputError
from curate.files.atomic import replacing
from curate.files.delimited import SEPARATORS, Cells, split_rows
from curate.files.documents import json_records
from curate.files.layout import ROWS_SEARCHED, Columns, Layout, find_layout, is_remark
from curate.files.lists import written_list
from curate.files.streams import Stream, open_bytes, suffix
from curate.files.text import decoded, numbered_lines, tidy
from curate.progress import log

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")  # a spreadsheet would run such a cell; an apostrophe in front stops it
SHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#ERROR!"})


@dataclass(frozen=True, slots=True)
class Row:
    """`row[column]` is text, empty where there is none. `values` has every named column; JSON keeps its types there."""

    file: str
    line: int
    values: Mapping[str, Any]

    @property
    def where(self) -> str:
        return f"{self.file}, line {self.line}"

    def __getitem__(self, column: str) -> str:
        return as_text(self.values.get(column))

    def entries(self, column: str) -> list[str]:
        """A cell that holds a list, written out or with one entry to a line. Blank entries keep their places."""
        if (listed := written_list(self[column])) is not None:
            return listed
        lines = [tidy(line) for line in self[column].splitlines()]
        double_spaced = not any(first and second for first, second in pairwise(lines))
        return list(filter(None, lines)) if double_spaced and lines.count("") != 1 else lines


def as_text(value: Any) -> str:
    """A value as a cell holds it."""
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def read_table(
    path: Path | str,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
    headerless: bool = False,
) -> Iterator[Row]:
    """The rows of a table that has the `required` columns, whose cells may still be empty.

    Headers match in any case and spacing, or by their `aliases`. With `headerless`, a file without a header gives the
    columns in order. Cells are trimmed and their accents composed.
    """
    with open_bytes(path) as stream:
        yield from stream_rows(stream, suffix(path), Columns(required, optional, aliases or {}, headerless))


def read_ids(path: Path | str) -> list[str]:
    """The distinct ids of a file that has one to a line, or of any table with the column `id`."""
    return list(dict.fromkeys(row["id"] for row in read_table(path, ["id"], headerless=True) if row["id"]))


def is_delimited(stream: Stream, extension: str) -> bool:
    """Whether a table is CSV or TSV."""
    json_or_excel = re.match(rb'PK\x03\x04|\xd0\xcf\x11\xe0|[\s\0\xef\xbb\xbf\xfe\xff\[]*\{[\s\0]*"', stream.head)
    return extension not in JSON_SUFFIXES and not json_or_excel


def stream_rows(stream: Stream, extension: str, columns: Columns) -> Iterator[Row]:
    """`read_table` for a file that is already open."""
    if stream.head.startswith(b"PK\x03\x04"):
        yield from _sheet_rows(stream, columns)
        return
    if stream.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{stream.name} is an old or encrypted Excel file. Save it as .xlsx or .csv.")
    with decoded(stream) as text:
        if not is_delimited(stream, extension):
            yield from _json_rows(text, stream.name, columns)
            return
        lines = numbered_lines(text, stream.name)
        head = list(islice(lines, ROWS_SEARCHED))
        separator, layout = choose_separator(head, columns, stream.name)
        yield from delimited_rows(chain(head, lines), separator, layout, stream.name)


def delimited_rows(lines: Iterable[tuple[int, str]], separator: str, layout: Layout, name: str) -> Iterator[Row]:
    return _rows(split_rows(lines, separator, name), layout, name, escaped=True)


def choose_separator(head: Sequence[tuple[int, str]], columns: Columns, name: str) -> tuple[str, Layout]:
    """The separator under which a file's first lines best fit the columns, and the layout that it gives."""
    readings = {}
    # Cells that are all ids may be parted by spaces, as many published graphs are.
    for separator in SEPARATORS + " " * (columns.headerless and len(columns.required) > 2):
        rows: list[Cells] = []
        with suppress(InputError):  # a quoted cell that goes on below these lines, or is parted by another separator
            rows.extend(split_rows(head, separator, name))
        readings[separator] = rows
    layouts = {sep: layout for sep, rows in readings.items() if (layout := find_layout(rows, columns, name))}
    if " " in layouts and (len(layouts) > 1 or layouts[" "].fit < 1.4 or _has_tabs_in_cells(readings[" "])):
        del layouts[" "]
    if not layouts:
        readings.pop(" ", None)
        raise _no_table([row for rows in readings.values() for row in rows], columns, name)
    return max(layouts.items(), key=lambda entry: entry[1].fit)


def _has_tabs_in_cells(rows: Sequence[Cells]) -> bool:
    """In most rows. Then it is TSV that lacks a column, and its spaces are inside names."""
    return 2 * sum(any("\t" in cell.strip() for cell in cells) for _, cells in rows) > len(rows)


def _no_table(rows: Iterable[Cells], columns: Columns, name: str) -> InputError:
    filled = [(line, tidied) for line, cells in rows if any(tidied := [tidy(cell) for cell in cells])]
    if not filled:
        return InputError(f"{name} is empty.")
    line, cells = max(filled, key=lambda row: (len(columns.locate(row[1], name)), len(row[1]) > 1, -row[0]))
    if columns.headerless:
        wanted = f"{len(columns.required)} cells ({', '.join(columns.required)})"
        return InputError(f"{name}, line {line}: expected {wanted}, parted by tabs or commas, but found {len(cells)}.")
    return columns.lacking(cells, f"{name}, line {line}")


def _sheet_rows(stream: Stream, columns: Columns) -> Iterator[Row]:
    from curate.files.workbooks import read_sheets

    sheets = read_sheets(stream)
    heads = {title: rows[:ROWS_SEARCHED] for title, rows in sheets.items()}
    layouts = {title: layout for title, head in heads.items() if (layout := find_layout(head, columns, stream.name))}
    if not layouts:
        raise _no_table(chain.from_iterable(heads.values()), columns, stream.name)
    title = max(layouts, key=lambda title: int(layouts[title].fit))
    if others := [repr(other) for other in layouts if other != title]:
        log.warning("%s: read the sheet %r, and not %s.", stream.name, title, ", ".join(others))
    return _rows(sheets[title], layouts[title], stream.name, escaped=False)


def _rows(rows: Iterable[Cells], layout: Layout, name: str, escaped: bool) -> Iterator[Row]:
    passed_over = 0
    spoilt: list[int] = []
    unnamed = [place for place in range(layout.width) if place not in layout.places.values()]
    unread: Counter[int] = Counter()
    for line, raw in rows:
        if escaped:
            raw = [unguarded(cell) for cell in raw]
        cells = [tidy(cell) for cell in raw]
        if not any(cells):
            continue
        if line < layout.first_line or cells == layout.header or (layout.width > 1 and is_remark(cells)):
            passed_over += not (layout.header and line == layout.first_line - 1)
            continue
        if any(cells[layout.width :]):
            count = max(index for index, cell in enumerate(cells, 1) if cell)
            raise InputError(
                f"{name}, line {line}: {count} cells, where {layout.width} are expected. Name every column in a "
                "header, and put a cell that contains the separator in double quotes."
            )
        if not SHEET_ERRORS.isdisjoint(cells):
            spoilt.append(line)
        cells += [""] * (layout.width - len(cells))
        if unnamed:  # pandas numbers its rows in a first column with no header
            unread.update(place + 1 for place in unnamed if cells[place] and (place or not cells[place].isdigit()))
        yield Row(name, line, {column: cells[place] for column, place in layout.places.items()})
    if passed_over:
        log.warning("%s: passed over %d title, comment or repeated header line(s).", name, passed_over)
    if unread:
        log.warning("%s: passed over %d cell(s) under no header, from column %d.", name, unread.total(), min(unread))
    if spoilt:
        log.warning(
            "%s: %d row(s), from line %d, have a spreadsheet's error such as #NAME?, which is read as text. "
            "A spreadsheet takes text that begins with =, + or - for a formula.",
            *(name, len(spoilt), spoilt[0]),
        )


def _json_rows(text: TextIO, name: str, columns: Columns) -> Iterator[Row]:
    renamed: dict[tuple[str, ...], list[str]] = {}
    for line, record in json_records(text, name):
        where = f"{name}, line {line}"
        if isinstance(record, list) and columns.headerless and len(record) == len(columns.required):
            record = dict(zip(columns.required, record, strict=True))
        if not isinstance(record, dict):
            raise InputError(f"{where}: expected an object with the keys {', '.join(columns.required)}.")
        keys = tuple(record)
        if keys not in renamed:
            places = columns.locate(keys, where)
            if not places.keys() >= set(columns.required):
                raise columns.lacking(keys, where)
            wanted = {place: column for column, place in places.items()}
            renamed[keys] = [wanted.get(place, key) for place, key in enumerate(keys)]
        yield Row(name, line, dict(zip(renamed[keys], record.values(), strict=True)))
    if not renamed:
        raise InputError(f"{name} is empty.")


def _cell(value: Any) -> str | int | float:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else as_text(value)


def check_table_name(path: Path | str) -> None:
    """Refuse what `write_table` would, so that a command can do so before its work."""
    if Path(path).suffix.lower() not in (".tsv", ".csv", ".xlsx", ".jsonl") or Path(path).is_dir():
        raise InputError(f"{path}: name a file that ends in .tsv, .csv, .xlsx or .jsonl.")


def write_table(path: Path | str, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Write .tsv, .csv, .xlsx or .jsonl, whole or not at all. No cell opens as a formula, and `read_table` reads back
    the same text. Lists and mappings become JSON."""
    check_table_name(path)
    extension = Path(path).suffix.lower()
    cells = chain([columns], ([_cell(row.get(column)) for column in columns] for row in rows))
    with replacing(path) as partial:
        if extension == ".xlsx":
            from curate.files.workbooks import write_workbook

            write_workbook(partial, cells, str(path))
            return
        # Excel takes a CSV file without a byte-order mark for Windows-1252.
        with partial.open("w", encoding="utf-8-sig" if extension == ".csv" else "utf-8", newline="") as file:
            if extension == ".jsonl":
                file.writelines(as_text({column: row.get(column) for column in columns}) + "\n" for row in rows)
                return
            writer = csv.writer(file, delimiter="," if extension == ".csv" else "\t", lineterminator="\n")
            writer.writerows([_inert(cell) for cell in row] for row in cells)


def unguarded(cell: str) -> str:
    """Without the apostrophe that `write_table` puts before a formula. It stays when a CSV file is saved as .xlsx."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _inert(cell: str | int | float) -> str | int | float:
    if not isinstance(cell, str):
        return cell
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return f"'{text}" if _FORMULA.match(text) else text

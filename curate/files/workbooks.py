"""Excel workbooks, as rows of text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import TranslatorError
from openpyxl.utils.escape import unescape

from curate.errors import InputError
from curate.files import limits
from curate.files.delimited import Cells
from curate.files.streams import Stream
from curate.progress import log

_CELL_LENGTH = 32_767
_ROWS = 1_048_576
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")  # 7, shown as 007
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else unescape(str(value))


def _cells(content: io.BytesIO, *, saved_values: bool) -> Iterator[tuple[str, Iterable[Sequence[Any]]]]:
    for sheet in openpyxl.load_workbook(content, read_only=True, data_only=saved_values).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some writers state them wrongly
            yield sheet.title, sheet.rows


def _sheets(content: io.BytesIO, name: str) -> dict[str, list[Cells]]:
    sheets: dict[str, list[Cells]] = {}
    empty: set[tuple[str, int, int]] = set()
    for title, rows in _cells(content, saved_values=True):
        sheets[title] = []
        for number, row in enumerate(rows, 1):
            sheets[title].append((number, [_text(cell) for cell in row]))
            # Cells that the file lists with no value. The type `str` is that of a formula that gives "".
            listed = ((place, cell) for place, cell in enumerate(row) if isinstance(cell, ReadOnlyCell))
            empty |= {
                (title, number, place) for place, cell in listed if cell.value is None and cell.data_type != "str"
            }
    unsaved = 0
    with suppress(TokenizerError, TranslatorError):  # of formulas that were filled down, which have saved values
        for title, rows in _cells(content, saved_values=False) if empty else ():
            for (number, texts), row in zip(sheets[title], rows, strict=True):
                for place, cell in enumerate(row):
                    if (title, number, place) in empty and isinstance(cell.value, str):
                        texts[place], unsaved = _text(cell), unsaved + 1
    if unsaved:
        log.warning(
            "%s: %d cell(s) begin with = and have no saved value, so they are read as text. "
            "If they are formulas, open the file in a spreadsheet and save it.",
            *(name, unsaved),
        )
    return sheets


def read_sheets(stream: Stream) -> dict[str, list[Cells]]:
    """The rows of each visible sheet, by its title.

    A formula gives the value that was saved with it. One that has none is text: pandas saves `=x` so.
    """
    try:
        content = io.BytesIO(io.BufferedReader(stream).read(limits.DOCUMENT_LENGTH))
        if sum(entry.file_size for entry in zipfile.ZipFile(content).infolist()) > limits.DOCUMENT_LENGTH:
            raise InputError(f"{stream.name} unpacks to more than the limit of {limits.DOCUMENT_LENGTH:,} bytes.")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _sheets(content, stream.name)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"{stream.name} is a zip archive, but no readable .xlsx workbook: {error}") from error


def write_workbook(path: Path, rows: Iterable[Sequence[str | int | float]], name: str) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    try:
        for number, row in enumerate(rows, 1):
            if number > _ROWS:
                raise InputError(f"{name}: a workbook holds at most {_ROWS:,} rows. Write .csv or .jsonl instead.")
            sheet.append([_cell(sheet, value, f"{name}, row {number}") for value in row])
    finally:
        book.save(path)  # also removes openpyxl's temporary file


def _cell(sheet: Any, value: str | int | float, where: str) -> Any:
    if not isinstance(value, str):
        return value
    text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
    if len(text) > _CELL_LENGTH:
        raise InputError(f"{where}: a cell holds at most {_CELL_LENGTH:,} characters. Write .csv or .jsonl instead.")
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"  # never a formula
    cell.number_format = "@"  # nor a number or a date, once edited
    return cell

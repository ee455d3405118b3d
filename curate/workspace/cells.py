"""Reading an item's content back from the cells of an export, as a spreadsheet has saved them."""

import json
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from curate.core.items import Content
from curate.errors import InputError
from curate.files.lists import written_list
from curate.files.tables import SHEET_ERRORS, Row, as_text, unguarded
from curate.files.text import tidy
from curate.files.validation import validate


def edited_content(row: Row, exported: Content) -> tuple[Content, list[str]]:
    """The content that the row now says, and the fields that differ. A column that was deleted changes nothing."""
    old, model = exported.model_dump(mode="json"), type(exported)
    changes = {
        name: _value(row, name, exported)
        for name, value in old.items()
        if name in row.values and not _says_the_same(row.values[name], value)
    }
    content = validate(model, old | changes, "the edit") if changes else exported
    return content, [name for name in changes if getattr(content, name) != getattr(exported, name)]


def _says_the_same(cell: Any, value: Any) -> bool:
    """Whether the cell is the value, but for what saving and reading a table do to it."""
    if not isinstance(cell, str):
        return bool(cell == value)
    was, now = (tidy(text.replace("\r\n", "\n").replace("\r", "\n")) for text in (as_text(value), cell))
    if was in (now, tidy(unguarded(now))):
        return True
    if was.casefold() in ("true", "false"):
        return now.casefold() == was.casefold()
    with suppress(ValueError):
        return f"{float(now):.15g}" == f"{float(was):.15g}"  # a spreadsheet keeps 15 digits, and makes 007 a 7
    return False


def _damage(was: str, now: str) -> str | None:
    """A change that the spreadsheet made, and not its user."""
    if now in SHEET_ERRORS:
        return f"is the spreadsheet's error {now}. It takes text that begins with =, + or - for a formula"
    for letter in sorted(set(was) - set(now)):
        misread = letter.encode(errors="replace").decode("cp1252", "ignore")
        unwritable = letter.encode("cp1252", "replace") == b"?" and now.count("?") > was.count("?")
        if not letter.isascii() and (unwritable or (misread and misread in now)):
            return f"has lost its “{letter}” to an encoding. Open and save the file as UTF-8, or export .xlsx"
    return None


def _value(row: Row, name: str, exported: Content) -> Any:
    """Of what the cell could mean, the first that the field takes."""
    cell, old = row.values[name], exported.model_dump(mode="json")
    if not isinstance(cell, str):
        return cell
    if damage := _damage(as_text(old[name]), cell):
        raise InputError(f"`{name}` {damage}")
    readings: list[Any] = [unguarded(cell)] if cell else [None, "", []]
    if cell[:1] in ("[", "{") and not isinstance(old[name], str):
        try:
            readings.insert(0, json.loads(cell, strict=False))
        except (ValueError, RecursionError) as error:
            if (listed := written_list(cell)) is None:
                hint = " A spreadsheet may have curled its quotes." if "“" in cell or "”" in cell else ""
                raise InputError(f"`{name}` is not valid JSON: {error}.{hint}") from None
            readings.insert(0, listed)
    for reading in readings:
        try:
            type(exported).model_validate(old | {name: reading})
        except ValidationError as error:
            if any(problem["loc"][:1] == (name,) for problem in error.errors()):
                continue
        return reading
    return readings[0]

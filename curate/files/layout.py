"""Finding a table in a file: its header, what stands above it, and where each wanted column is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from curate.errors import InputError
from curate.files.delimited import Cells
from curate.files.text import fold, tidy
from curate.files.validation import did_you_mean

ROWS_SEARCHED = 50
_LONGEST_HEADER = 200


@dataclass(frozen=True)
class Columns:
    """The columns that a reader wants. `aliases` gives other headers for a column."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    headerless: bool = False  # whether a file may leave out the header, and give the columns in this order
    order: Sequence[str] = ()  # or in this one, which may name others too

    @cached_property
    def _names(self) -> set[str]:
        wanted = [*self.required, *self.optional]
        return {fold(name) for column in wanted for name in (column, *self.aliases.get(column, ()))}

    def locate(self, header: Sequence[str], where: str) -> dict[str, int]:
        """The place of each wanted column that the header has. An exact spelling wins over another case."""
        wanted = [*self.required, *self.optional]
        folded = [fold(cell[:_LONGEST_HEADER]) for cell in header]
        if self._names.isdisjoint(folded):
            return {}
        places: dict[str, int] = {}
        for column in wanted:
            for name in (column, *self.aliases.get(column, ())):
                alike = [i for i, cell in enumerate(folded) if cell == fold(name)]
                found = [i for i in alike if header[i] == name] or [i for i in alike if header[i] not in wanted]
                if len(found) > 1:
                    raise InputError(f"{where}: {len(found)} columns are named {name!r}. Rename all but one.")
                if found and found[0] not in places.values():
                    places[column] = found[0]
                    break
        return places

    def lacking(self, header: Sequence[str], where: str) -> InputError:
        found = self.locate(header, where)
        missing = [column for column in self.required if column not in found] or list(self.optional)
        others = [cell for i, cell in enumerate(header) if cell and i not in found.values()]
        has = ", ".join(repr(cell[:40]) for cell in header[:20] if cell)
        close = [cell for cell in others if did_you_mean(missing[0], [cell[:_LONGEST_HEADER]])]
        hint = f" Should {close[0]!r} be {missing[0]!r}?" if close else ""
        return InputError(f"{where}: no column {' or '.join(map(repr, missing))}. Found: {has}.{hint}")


@dataclass(frozen=True)
class Layout:
    places: dict[str, int]  # every named column: the wanted ones under their wanted names
    width: int
    first_line: int  # of the data
    header: list[str] | None
    fit: float  # how well this reading suits the file, to choose among separators or sheets


def _filled(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def is_remark(cells: Sequence[str]) -> bool:
    """A `# comment`, a code fence or a ruled line, in a table of several columns."""
    comment = cells[0].startswith(("#", "```")) and _filled(cells) == 1
    return comment or all(len(cell) > 2 and not cell.strip("-=_:+| ") for cell in cells if cell)


def find_layout(head: Sequence[Cells], columns: Columns, name: str) -> Layout | None:
    """The layout of a table from its first rows, or None where they do not have the columns."""
    rows = [(line, tidied) for line, cells in head if any(tidied := [tidy(cell) for cell in cells])]
    return _under_header(rows, columns, name) or (_by_position(rows, columns) if columns.headerless else None)


def _under_header(rows: list[Cells], columns: Columns, name: str) -> Layout | None:
    layouts = []
    for index, (line, header) in enumerate(rows):
        places = columns.locate(header, f"{name}, line {line}")
        if not places.keys() >= set(columns.required) or (columns.optional and not places):
            continue
        wanted = len(places)
        for place, cell in enumerate(header):
            if cell and place not in places.values():
                places[f"{cell} (column {place + 1})" if cell in places else cell] = place
        below = [cells for _, cells in rows[index + 1 :]]
        even = sum(len(cells) == len(header) for cells in below) / len(below) if below else 1
        fit = 2 + wanted + even / 2 + (_filled(header) > 1) / 4
        layouts.append(Layout(places, len(header), line + 1, header, fit))
        if columns.required and _filled(header) > 1:
            break
    return max(layouts, key=lambda layout: layout.fit, default=None)


def _by_position(rows: list[Cells], columns: Columns) -> Layout | None:
    names = columns.order or [*columns.required, *columns.optional]
    full = [(line, cells) for line, cells in rows if _filled(cells) >= len(columns.required) and not is_remark(cells)]
    if not full:
        return None
    margin = Counter(next(i for i, cell in enumerate(cells) if cell) for _, cells in full).most_common(1)[0][0]
    titles = 0
    for index, (line, cells) in enumerate(rows):
        if line >= full[0][0]:
            break
        # A short row is a title if it is one cell, or if a blank line parts it from the table. Otherwise it is a fault.
        if rows[index + 1][0] > line + 1 or (titles == index and (_filled(cells) == 1 or is_remark(cells))):
            titles = index + 1
    fit = sum(_filled(cells) <= len(names) for _, cells in full) / len(rows)
    places = {name: margin + index for index, name in enumerate(names)}
    return Layout(places, margin + len(names), rows[titles][0], None, fit + len(full) / len(rows) / 2)

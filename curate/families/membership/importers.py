"""Sets from a table."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Importer, ImportTerms, Job
from curate.core.items import Item, Provenance, Rejected
from curate.errors import InputError
from curate.families.membership.ambiguity import enclosing, left_out
from curate.families.membership.contents import MOST_ORDERS, ORDERS, ElementSet, SetType, objection
from curate.files.canonical import derive_seed
from curate.files.lists import written_list
from curate.files.shipped import shipped
from curate.files.tables import Row, read_table
from curate.files.text import tidy
from curate.progress import log


class SetFileOptions(ImportTerms):
    orders: int = Field(ORDERS, ge=1, le=MOST_ORDERS, description="Of more orders than this, a query takes a sample.")
    keep_ambiguous: bool = Field(False, description="Flag, and keep, the prompts where one element is inside another.")


class SetImporter(Importer[SetFileOptions]):
    """Read sets from a table with the columns elements and type, and perhaps connection and intruder."""

    kind = "membership.set"
    options = SetFileOptions

    def plan(self, options: SetFileOptions, context: Context) -> Iterator[Job]:
        if context.train_share:
            context.note("Membership has no train split: its scores stand for the whole grid, so every set is in test.")
        for path in options.files:
            if not (rows := list(_rows(path))):
                raise InputError(f"{path} has no sets under its header.")
            yield from (Job((row, {"file": path.name, "row": row.line})) for row in rows)

    async def make(self, job: Job, options: SetFileOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        row, source = job.data
        try:
            content = _read_set(row, options)
        except ValueError as error:
            return [Rejected(str(error), dict(row.values), source)]
        for reason in () if objection(content) else left_out(content).values():
            log.warning("%s: %s.", row.where, reason)
        origin = Provenance("imported", source, options.license, options.credit)
        return [Item(self.kind, content, origin, split="test")]


def _rows(path: Path) -> Iterator[Row]:
    return read_table(path, ["elements", "type"], ["connection", "intruder"])


def _read_set(row: Row, options: SetFileOptions) -> ElementSet:
    type_: Any = row["type"].lower()
    if type_ not in get_args(SetType):
        raise ValueError(f"unknown type: {row['type']!r} is none of {', '.join(get_args(SetType))}")
    connection, intruder = (None if row[name] in ("", "-") else row[name] for name in ("connection", "intruder"))
    content = ElementSet(
        elements=split_elements(row["elements"]),
        type=type_,
        connection=connection,
        intruder=intruder,
        orders=options.orders,
        keep_ambiguous=options.keep_ambiguous,
    )
    return content if intruder or type_ == "unrelated" else with_intruder(content)


def split_elements(cell: str) -> tuple[str, ...]:
    """A written list, or elements parted by the first of these that the cell has: lines, `|`, `;` or commas."""
    inner = cell[1:-1] if cell[:1] + cell[-1:] in ("[]", "{}", "()") else cell
    if ('"' in cell or "'" in cell) and (listed := written_list(f"[{inner}]")):
        return tuple(listed)
    cell = cell if cell[-1:] in inner else inner  # the brackets of "(a), (b)" enclose no list
    # The last spares the comma of 1,000 where there are others.
    separator = next((s for s in (r"\n", r"\|", ";", r"(?<!\d),|,(?!\d)") if re.search(s, cell)), ",")
    elements = tuple(filter(None, map(tidy, re.split(separator, cell))))
    quoted = all(re.fullmatch(r"""(['"]).*\1|“.*”|‘.*’""", element) for element in elements)
    return tuple(element[1:-1] for element in elements) if quoted else elements


def with_intruder(content: ElementSet) -> ElementSet:
    """As in the paper, the intruder is a word or a number from another set: here, from one of its unrelated sets."""
    fitting = [
        element
        for other in paper_sets()
        if other.type == "unrelated" and other.numeric == content.numeric
        for element in other.elements
        if not enclosing(element, content.elements) and element not in content.elements
    ]
    drawn = min(fitting, key=lambda element: derive_seed(sorted(content.elements), element), default=None)
    return content.model_copy(update={"intruder": drawn})


@cache
def paper_sets() -> tuple[ElementSet, ...]:
    """The 22 sets of the paper's Table 2."""
    rows = _rows(shipped("releases", "sources", "membership-sets.tsv"))
    return tuple(_read_set(row, SetFileOptions(files=(), keep_ambiguous=True)) for row in rows)

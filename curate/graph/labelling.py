"""Labels and aliases from tables."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from curate.errors import InputError
from curate.files.layout import Columns
from curate.files.lists import written_list
from curate.files.tables import Row, read_table
from curate.graph import wikidata
from curate.graph.staging import Staging
from curate.graph.terms import Value, plain_id, term, without_final_dot
from curate.progress import log

_COLUMNS = Columns(
    ("id", "label"),
    aliases={
        "id": (
            *("entity", "item", "qid", "entity id", "wikidata id", "identifier", "uri", "iri", "key", "node1"),
            *("?item", "?entity", "?id", "?s"),
        ),
        "label": (
            *("name", "title", "item label", "entity label", "entity name", "text"),
            *("?itemLabel", "?entityLabel", "?label", "?name", "?sLabel"),
        ),
    },
    headerless=True,
)
# A labels file overrides the labels that came with the facts, whose ranks begin at 0.
_OWN_LANGUAGE_RANK, _ANY_LANGUAGE_RANK = -2, -1


def doubting_the_first(rows: Iterable[Row], columns: Columns) -> Iterator[Row]:
    """Pass over a header of SPARQL variables. Warn of one with a name that is not known, which is taken for data."""
    rows = iter(rows)
    for row in islice(rows, 1):
        cells = [row[column] for column in columns.required]
        if all(cell.startswith("?") for cell in cells):
            continue
        named = {column for cell in cells if len(cell) > 1 for column in columns.locate([cell], row.where)}
        if len(named) == len(cells) - 1 and "node2" not in row.values:  # KGTK's rows have `label` as a relation
            log.warning(
                "%s (%s) is read as data. If it is a header, name the columns %s.",
                *(row.where, ", ".join(cells), ", ".join(columns.required)),
            )
        yield row
    yield from rows


def _text(cell: str) -> Value:
    """A cell that is no literal is text as it stands, angle brackets and all."""
    found = term(without_final_dot(cell))
    return found if isinstance(found, Value) else Value(cell, "")


def _names(row: Row) -> tuple[str, list[Value], list[Value]]:
    """A row's id, labels and aliases."""
    if "node2" in row.values:  # in KGTK, `id` names the edge and `label` is its relation
        text = [_text(row["node2"])]
        return row["node1"] or row["id"], text * (row["label"] == "label"), text * (row["label"] == "alias")
    cells = [row[column] for column in row.values if column.lower() in ("alias", "aliases")]
    aliases = [alias for cell in cells for alias in written_list(cell) or cell.removesuffix("[]").split("|")]
    return row["id"], [_text(row["label"])], [_text(alias.strip()) for alias in aliases]


def read_labels(files: Sequence[Path], language: str, staged: Staging) -> dict[Path, set[str]]:
    """Columns `id` and `label`, and under a header also `aliases`, a list or parted by `|`. Returns each file's ids.

    An id's later labels, in any of the files, become aliases.
    """
    ids: dict[Path, set[str]] = {path: set() for path in files}
    labelled: set[str] = set()
    for path in ids:
        rows = read_table(path, _COLUMNS.required, aliases=_COLUMNS.aliases, headerless=True)
        for row in doubting_the_first(rows, _COLUMNS):
            written, labels, aliases = _names(row)
            if not (id := plain_id(written)):
                raise InputError(f"{row.where}: the id is missing.")
            for label in labels:
                rank = wikidata.language_rank(label.language or "", language)
                if not label.text or (label.language and label.text == id):  # as Wikidata's label service has none
                    staged.left_out["empty labels"] += 1
                elif rank is None:
                    staged.left_out["labels in other languages"] += 1
                elif id in labelled:
                    staged.alias(id, label.text)
                elif label.language == wikidata.ANY_LANGUAGE:
                    staged.label(id, label.text, _ANY_LANGUAGE_RANK)
                else:
                    staged.label(id, label.text, _OWN_LANGUAGE_RANK)
                    labelled.add(id)
                if label.text and rank is not None:
                    ids[path].add(id)
            for alias in aliases:
                if wikidata.language_rank(alias.language or "", language) is not None:
                    staged.alias(id, alias.text)
    return ids

"""The tables that `curate items export` writes, when they come back."""

from pathlib import Path

from curate.files.streams import peeking
from curate.files.tables import Row, read_table

ABOUT = ("id", "key", "kind", "status", "check", "stage", "reason", "text_by", "accepted_by", "proposer", "source")
REJECT = "reject"
"""An empty column, for a reason to reject the item."""
BY_MODEL = "by_model"
"""Whether a model wrote any of its text, which `text_by` no longer says once a person has edited it."""
_TABLES = (".tsv", ".csv", ".xlsx", ".jsonl")


def about(row: Row, column: str) -> str:
    """A cell about the item. Its column has a prefix where a field of the content has the same name."""
    return row[f"item_{column}"] if f"item_{column}" in row.values else row[column]


def exported_rows(path: Path) -> list[Row]:
    """The rows of an export, and none of any other file."""
    if path.suffix.lower() not in _TABLES:
        return []
    with peeking():
        return list(read_table(path, ["id", "text_by"], [BY_MODEL]))
    return []


def written_by_model(row: Row) -> bool:
    return row["text_by"] == "model" or row[BY_MODEL].lower() in ("true", "1")

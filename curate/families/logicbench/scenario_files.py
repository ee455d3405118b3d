"""Reading users' scenarios: YAML or JSON with one entry per scenario, or a table with one row per statement."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from curate.core.options import Options
from curate.errors import InputError
from curate.families.logicbench.contents import Query, Scenario, Statement
from curate.families.logicbench.vocabulary import read_versioned
from curate.files.accents import normal_form
from curate.files.documents import read_jsonl
from curate.files.streams import suffix
from curate.files.tables import JSON_SUFFIXES, Row, read_table
from curate.files.text import fold
from curate.files.validation import did_you_mean, validate

YAML_SUFFIXES = (".yaml", ".yml")
_COLUMNS = ("scenario", "domain", "level", "part", "text", "formula", "answer")
_PARTS = {"setting": "setting", "definition": "definitions", "context": "context", "query": "queries"}


class ScenarioFile(Options):
    format: Literal[1] = 1
    written_by: Literal["people", "model"] = Field("people", description="Text that a model wrote needs review.")
    scenarios: list[object]


@dataclass(frozen=True)
class Draft:
    """A scenario as a file gives it, which may not even be well formed."""

    row: int
    """Its first line in a table or JSON file, or its number in a YAML file."""
    values: Any
    by_model: bool = False
    rows: Mapping[tuple[str, int], int] = field(default_factory=dict)
    """In a table, the line of each statement, such as `("query", 3)`."""
    fault: str = ""


def read_drafts(path: Path | str) -> Iterator[Draft]:
    if suffix(path) in YAML_SUFFIXES:
        return _from_document(read_versioned(path), path)
    if suffix(path) not in JSON_SUFFIXES:
        return _from_table(path)
    records = list(read_jsonl(path))
    keys = {fold(key) for _, record in records[:1] if isinstance(record, dict) for key in record}
    if "scenarios" in keys and len(records) == 1:
        return _from_document(records[0][1], path)
    return _from_table(path) if "part" in keys else (Draft(line, record) for line, record in records)


def _from_document(document: object, path: Path | str) -> Iterator[Draft]:
    file = validate(ScenarioFile, {"scenarios": document} if isinstance(document, list) else document, str(path))
    return (Draft(number, each, file.written_by == "model") for number, each in enumerate(file.scenarios, 1))


def _plain(cell: str) -> str:
    """A cell that repeats down a column, less the slips of retyping it."""
    return normal_form("NFKC", cell).casefold().rstrip(".")


def _from_table(path: Path | str) -> Iterator[Draft]:
    """A blank `scenario` cell continues the scenario above, as merged cells do. Rows of one name belong together."""
    scenarios: dict[str, list[Row]] = {}
    name = ""
    for row in read_table(path, _COLUMNS):
        name = _plain(row["scenario"]) or name
        scenarios.setdefault(name, []).append(row)
    return map(_draft, scenarios.values())


def _draft(rows: list[Row]) -> Draft:
    values: dict[str, Any] = {"definitions": [], "context": [], "queries": []}
    lines = {}
    for row in rows:
        part = _plain(row["part"])
        if part not in _PARTS:
            hint = did_you_mean(part, _PARTS)
            return Draft(row.line, values, fault=f"the part {row['part']!r} is none of {', '.join(_PARTS)}.{hint}")
        for column in ("domain", "level"):
            if row[column] and _plain(values.setdefault(column, row[column])) != _plain(row[column]):
                return Draft(
                    row.line, values, fault=f"its {column} is {row[column]!r} here, and {values[column]!r} above"
                )
        if part == "setting":
            values["setting"] = f"{values.get('setting', '')} {row['text']}".strip()
            continue
        statement = {column: row[column] for column in ("text", "formula", "answer") if row[column]}
        try:
            validate(Query if part == "query" else Statement, statement, part)
        except InputError as error:
            return Draft(row.line, values, fault=str(error))
        values[_PARTS[part]].append(statement)
        lines[part, len(values[_PARTS[part]])] = row.line
    return Draft(rows[0].line, values, rows=lines)


def scenario_of(draft: Draft) -> Scenario:
    """Raises `InputError` for a draft that is not well formed."""
    if draft.fault:
        raise InputError(f"not a scenario: {draft.fault}")
    return validate(Scenario, draft.values, "not a scenario")

"""Rows for people to read."""

import json
from collections.abc import Mapping
from itertools import islice
from typing import Any

from curate.core.family import Config
from curate.core.items import Row
from curate.core.release import COMMON_COLUMNS
from curate.workspace.releases import OpenedRelease

EXPLANATION = "explanation"
_LONGEST_VALUE = 2500
_ROWS_CONSIDERED = 200


def readable(config: Config[Any, Any] | None, row: Row) -> Row:
    """The columns that are for people, with the explanation last."""
    hidden = {*COMMON_COLUMNS, *(config.for_machines if config else ())}
    return {name: row[name] for name in sorted(row, key=lambda name: name == EXPLANATION) if name not in hidden}


def example(release: OpenedRelease, config: str) -> str:
    """A telling row: the shortest of the hardest third. The shortest of all mostly needs no reasoning."""
    definition = release.config(config)
    rows = list(islice(release.rows(config), _ROWS_CONSIDERED))
    rows = [row for row in rows if row.get(EXPLANATION)] or rows
    columns = [[row.get(name) or 0 for row in rows] for name in (definition.difficulty if definition else ())]
    if columns:
        hardness = [sum(other < column[place] for column in columns for other in column) for place in range(len(rows))]
        least = sorted(hardness)[len(rows) * 2 // 3]
        rows = [row for row, found in zip(rows, hardness, strict=True) if found >= least]
    return as_text(min((readable(definition, row) for row in rows), key=lambda row: len(as_text(row))), _LONGEST_VALUE)


def as_text(row: Mapping[str, Any], longest: int | None = None) -> str:
    """A line for each column that has a value. `longest` cuts each value short."""
    lines = []
    for name, value in row.items():
        if value not in (None, "", []):
            if isinstance(value, list) and all(isinstance(entry, dict) for entry in value):
                value = "".join(
                    f"\n{number}. {' | '.join(map(str, entry.values()))}" for number, entry in enumerate(value, 1)
                )
            elif isinstance(value, list) and all(isinstance(entry, str) and " " in entry for entry in value):
                value = "".join(f"\n{sentence}" for sentence in value)
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            text = text if longest is None or len(text) <= longest else text[:longest] + " …"
            lines.append(f"{name}: {text}".replace(": \n", ":\n", 1).replace("\n", "\n    "))
    return "\n".join(lines)

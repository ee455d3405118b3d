"""Writing a config's rows as Parquet, in the same bytes every time."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from curate.core.family import ConfigRow
from curate.core.items import Row
from curate.core.manifest import SplitFiles
from curate.release.gates import Gates
from curate.release.privacy import Privacy
from curate.release.schemas import json_schema
from curate.release.selection import Selected
from curate.workspace.recipe import ConfigChoice

ROWS_PER_GROUP = 1024
GROUPS_PER_FILE = 512
SPLITS = ("test", "dev", "train")


def write_json(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n")


class _SplitWriter:
    def __init__(self, folder: Path, prefix: str, schema: pa.Schema, gates: Gates) -> None:
        self._folder, self._prefix, self._schema, self._gates = folder, prefix, schema, gates
        self._waiting: list[Row] = []
        self._file: pq.ParquetWriter | None = None
        self._groups = 0
        self.rows = 0
        self.files: list[str] = []

    def add(self, row: Row) -> None:
        self._waiting.append(row)
        self.rows += 1
        if len(self._waiting) == ROWS_PER_GROUP:
            self.flush()

    def flush(self) -> None:
        rows, self._waiting = self._waiting, []
        if not rows:
            return
        try:
            table = pa.Table.from_pylist(rows, self._schema)
        except (pa.ArrowInvalid, pa.ArrowTypeError, OverflowError, UnicodeError):
            for row in rows:
                self._blame(row)
            return
        if self._file is None or self._groups % GROUPS_PER_FILE == 0:
            self.close()
            self.files.append(f"{self._prefix}-{len(self.files):05}.parquet")
            (self._folder / self._prefix).parent.mkdir(parents=True, exist_ok=True)
            self._file = pq.ParquetWriter(self._folder / self.files[-1], self._schema, compression="zstd")
        self._file.write_table(table)
        self._groups += 1

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _blame(self, row: Row) -> None:
        for field in self._schema:
            try:
                pa.array([row.get(field.name)], field.type)
            except (pa.ArrowInvalid, pa.ArrowTypeError, OverflowError, UnicodeError) as error:
                self._gates.fail("schema", row.get("id", self._prefix), f"column {field.name}: {error}")


def write_config(
    folder: Path, name: str, schema: pa.Schema, rows: Iterable[tuple[str, Row]], gates: Gates
) -> dict[str, SplitFiles]:
    """Write each row to its split, and the schema. What has no rows has no file, as `datasets` refuses those."""
    writers = {split: _SplitWriter(folder, f"data/{name}/{split}", schema, gates) for split in SPLITS}
    try:
        for split, row in rows:
            writers[split].add(row)
        for writer in writers.values():
            writer.flush()
    finally:
        for writer in writers.values():
            writer.close()
    if any(writer.rows for writer in writers.values()):
        write_json(folder / "schemas" / f"{name}.json", json_schema(name, schema))
    return {split: SplitFiles(rows=each.rows, files=each.files) for split, each in writers.items() if each.rows}


def completed(rows: Iterable[ConfigRow], selected: Mapping[str, Selected], canary: str) -> Iterator[tuple[str, Row]]:
    """Each row with its split, and with the columns that every config has."""
    for row in rows:
        if row.item is None:
            split, assurance = "test", {"check": "well_formed", "text_by": "template", "accepted_by": 0}
            names = dict.fromkeys(("id", "key", "cluster"), row.part)
        else:
            item, suffix = selected[row.item.id], f"/{row.part}" if row.part else ""
            split = item.split or "test"
            names = {"id": row.item.id + suffix, "key": item.key + suffix, "cluster": item.cluster}
            assurance = {
                "check": item.check,
                "text_by": item.assurance.text_by,
                "accepted_by": item.assurance.accepted_by,
            }
        marks = {"check": row.check or assurance["check"], "canary": None if split == "train" else canary}
        yield split, {**row.values, **names, **assurance, **marks}


def gated(
    rows: Iterable[tuple[str, Row]], choice: ConfigChoice, schema: pa.Schema, privacy: Privacy, gates: Gates
) -> Iterator[tuple[str, Row]]:
    """Pass the rows on, holding them to the schema's columns, to privacy, and to the recipe's balance."""
    columns, total = set(schema.names), 0
    counts: dict[str, Counter[str]] = {column: Counter() for column in choice.balance}
    for split, row in rows:
        total += 1
        if row.keys() != columns:
            gates.fail("schema", row["id"], f"columns missing or unknown: {', '.join(sorted(row.keys() ^ columns))}")
        if private := privacy.found_in("\n".join(map(str, row.values()))):
            gates.fail("private", row["id"], f"it holds {private}")
        for column, counted in counts.items():
            counted[str(row.get(column)).lower()] += 1
        yield split, row
    for column, shares in choice.balance.items():
        for value, share in shares.items():
            found = counts[column][value.lower()]
            if abs(found - share * total) > max(1, choice.tolerance * total):
                problem = f"{column} is {value} in {found / total:.1%} of the rows, and the recipe wants {share:.1%}"
                gates.fail("balance", choice.name, problem)

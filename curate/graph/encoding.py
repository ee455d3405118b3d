"""Turning staged text into a stored graph, in memory that does not grow with the graph.

The facts are read a piece at a time. Their ids are sorted on disk, which gives the codes, and then the coded facts are.
"""

import json
import re
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from curate.errors import InputError
from curate.files.atomic import sync
from curate.files.canonical import digest
from curate.graph import sql
from curate.graph.arrays import Ints, to_arrow
from curate.graph.coding import Facts, Sizes, Tally
from curate.graph.describing import BARE_ID, ENTITY, LOCAL_NAME, checksum, described
from curate.graph.english import parted
from curate.graph.entities import Entities
from curate.graph.selection import Selection, select
from curate.graph.sorting import Space
from curate.graph.staging import Staging
from curate.graph.store import FORMAT, Counts, Graph

DEFAULT_MEMORY_LIMIT = "512MB"

_RUNS_IN_LIMIT = 128  # several sorts go on at once, and each makes copies of its run
_LONGEST_RUN = 64 * 2**20  # bytes, beyond which sorting gains nothing
_RUNS_WORTH_THREADS = 2  # on less, they add more CPU time than they save waiting
_ROW_GROUP = 2**18  # rows of codes
_SIZES = ("facts", "subjects", "objects", "subjects_with_one_object")
_RELATION = {"code": "INTEGER", "id": "VARCHAR", "own": "VARCHAR"} | dict.fromkeys(_SIZES, "BIGINT")


def _relation_label(id: str) -> str | None:
    """`place of birth` for `place_of_birth`, `placeOfBirth` or an address that ends in either."""
    name = unquote(re.sub(LOCAL_NAME, "", id))
    if re.fullmatch(BARE_ID, name):
        return None
    if " " not in name and "_" not in name:
        name = parted(name)
    return name.replace("_", " ").strip() or None


def _write_entities(db: duckdb.DuckDBPyConnection, entities: Entities, path: Path, space: Space) -> tuple[int, int]:
    """Returns how many have a label, and a checksum of their rows."""
    labelled = total = 0
    with (
        path.open("wb") as file,
        pq.ParquetWriter(file, ENTITY, use_dictionary=False, write_statistics=["code"]) as writer,
        db.cursor() as other,
    ):
        for rows in space.ahead(described(other, some) for some in space.ahead(entities.ranges()) if len(some.names)):
            writer.write_table(rows)
            total ^= checksum(db, rows)
            labelled += len(rows) - rows["label"].null_count
    return labelled, total


class _Codes:
    """A Parquet file of sorted codes. Entities' are smallest, and quickest to read, as differences.

    A relation's code stays the same for long, so compressing it is quicker.
    """

    def __init__(self, path: Path, *columns: str) -> None:
        self._file = path.open("wb")
        self._schema = pa.schema([pa.field(name, pa.int32(), nullable=False) for name in columns])
        self._writer = pq.ParquetWriter(
            self._file,
            self._schema,
            write_statistics=list(columns[:-1]),
            use_dictionary=False,
            column_encoding={name: "DELTA_BINARY_PACKED" for name in columns if name != "relation"},
            compression={name: "lz4" if name == "relation" else "none" for name in columns},
        )
        self._waiting: list[pa.RecordBatch] = []
        self._size = 0

    def add(self, *columns: Ints) -> None:
        rows = pa.record_batch([to_arrow(column.astype(np.int32)) for column in columns], schema=self._schema)
        self._waiting.append(rows)
        self._size += len(rows)
        if self._size >= _ROW_GROUP:
            self._write_row_group()

    def _write_row_group(self) -> None:
        self._writer.write_table(pa.Table.from_batches(self._waiting, self._schema))
        self._waiting, self._size = [], 0

    def close(self) -> None:
        with self._file, self._writer:
            if self._waiting:
                self._write_row_group()


def _write_facts(facts: Facts, folder: Path, space: Space) -> tuple[list[Sizes], Sizes]:
    """Write the facts and the types. Returns the sizes of each relation, and of the types."""
    sizes, of_types = [], Sizes()
    with (
        closing(_Codes(folder / "facts.parquet", "relation", "subject", "object")) as links,
        closing(_Codes(folder / "types.parquet", "entity", "type")) as types,
    ):
        for code, blocks in groupby(facts.by_relation(), lambda block: block[0]):
            tally, is_type = Tally(space), code == len(facts.relations)
            for _, subjects, objects in blocks:
                tally.add(subjects, objects)
                if is_type:
                    types.add(subjects, objects)
                else:
                    links.add(np.full(len(subjects), code), subjects, objects)
            if is_type:
                of_types = tally.sizes()
            else:
                sizes.append(tally.sizes())
    return sizes, of_types


def _write_relations(
    db: duckdb.DuckDBPyConnection, staged: Staging, ids: list[str], sizes: list[Sizes], path: Path
) -> list[tuple[Any, ...]]:
    """Returns their rows."""
    rows = [{"code": code, "id": id, "own": _relation_label(id), **vars(sizes[code])} for code, id in enumerate(ids)]
    given, shape = (sql.literal(json.dumps(value)) for value in (rows, [_RELATION]))
    db.execute(f"""
        CREATE TABLE predicates AS SELECT unnest(from_json({given}, {shape}), recursive := true);

        CREATE TABLE relations AS
        SELECT code, id, coalesce(label, own) AS label, {", ".join(_SIZES)},
               id IN (FROM {staged.table("constrained")}) AS constrained
        FROM predicates LEFT JOIN (SELECT id, min((rank, label))[2] AS label
                                   FROM {staged.table("labels")} SEMI JOIN predicates USING (id) GROUP BY id) USING (id)
        ORDER BY code;

        COPY relations TO {sql.literal(str(path))} (FORMAT parquet)""")
    return db.execute("FROM relations").fetchall()


def _write(
    folder: Path, staged: Staging, selection: Selection, name: str, memory_limit: str, workers: int
) -> tuple[str, Counts]:
    """Write the tables. Returns the graph's fingerprint, of checksums that need no order, and its counts."""
    with sql.connect(staged.work.temporary, memory_limit) as db:
        run = min(sql.memory_limit(db) // _RUNS_IN_LIMIT, _LONGEST_RUN)
        space = Space(staged.work.temporary, run, workers > 1 and staged.size("facts") > _RUNS_WORTH_THREADS * run)
        selected = select(db, staged, selection, workers)
        db.execute("SET threads = 1")  # from here on, its tables are small
        entities = Entities(space, staged.is_slice)
        facts = Facts(selected.facts, entities, space)
        entities.read_notes(staged.file("labels"), staged.file("aliases"), selected.complete)
        labelled, of_entities = _write_entities(db, entities, folder / "entities.parquet", space)
        sizes, types = _write_facts(facts, folder, space)
        total = sum(each.facts for each in sizes)
        staged.left_out["repeated facts"] += facts.given - total - types.facts
        if not total:
            staged.left_out["types"] = types.facts
            besides = "; ".join(f"{count:,} {reason}" for reason, count in (+staged.left_out).items())
            raise InputError(f"{name} has no facts that join two entities." + f" Left out: {besides}." * bool(besides))
        relations = _write_relations(db, staged, facts.relations, sizes, folder / "relations.parquet")
    of_facts = [(code, str(each.checksum)) for code, each in enumerate(sizes)]
    of_types = str(types.checksum) if types.facts else None
    counts = Counts(total, entities.count, len(sizes), labelled, types.subjects, entities.complete, entities.frontier)
    return digest([of_facts, [(of_types,)], [(str(of_entities),)], relations]), counts


def encode(
    staged: Staging,
    selection: Selection,
    source: dict[str, Any],
    name: str,
    memory_limit: str | None = None,
    workers: int = 1,
) -> Graph:
    """Write the staged graph inside its scratch folder. `name` is what a message calls the source."""
    folder = staged.work.temporary.resolve() / "graph"
    folder.mkdir()
    try:
        with sql.faults(f"Storing {name}"):
            fingerprint, counts = _write(folder, staged, selection, name, memory_limit or DEFAULT_MEMORY_LIMIT, workers)
    except sql.LineTooLong as error:
        raise InputError(f"{name} has a fact or a label longer than the limit of 2 MB.") from error
    header = {
        "format": FORMAT,
        "fingerprint": fingerprint,
        "source": source,
        "counts": vars(counts),
        "left_out": dict(sorted((+staged.left_out).items())),
    }
    (folder / "graph.json").write_text(json.dumps(header, indent=2) + "\n", encoding="utf-8")
    return Graph(folder)


def keep(graph: Graph, folder: Path) -> Graph:
    """Move a newly written graph to its place, unless another command has just put the same one there."""
    for path in graph.folder.iterdir():
        sync(path)
    try:
        graph.folder.rename(folder)
    except OSError:
        if not (folder / "graph.json").is_file():
            raise
    return Graph(folder)

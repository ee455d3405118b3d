"""A stored graph: a folder of Parquet files that never changes once it is written.

    graph.json          format, fingerprint, source and counts
    facts.parquet       relation, subject, object: INTEGER codes, distinct, and sorted in that order
    entities.parquet    code, id, label, aliases, complete
    relations.parquet   code, id, label, facts, subjects, objects, subjects_with_one_object, constrained
    types.parquet       entity, type: entity codes. `P31` goes here, and is not among the facts

Codes count from 0 in the order of the ids, so they depend on the graph's content alone. An entity is `complete` when
the graph has every fact of which it is the subject.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import duckdb

from curate.errors import InputError, refuse_newer
from curate.files.atomic import write_text
from curate.files.documents import read_json
from curate.graph import sql

FORMAT = 1
TABLES = ("facts", "entities", "relations", "types")
SINGLE_VALUED_SHARE = 0.75  # citizenship, which most people have one of, scores about 0.8


@dataclass(frozen=True)
class Relation:
    code: int
    id: str
    label: str | None
    facts: int
    subjects: int
    objects: int
    subjects_with_one_object: int
    constrained: bool  # Wikidata gives it a single-value constraint

    @property
    def single_valued(self) -> bool:
        return self.constrained or self.subjects_with_one_object >= SINGLE_VALUED_SHARE * self.subjects


@dataclass(frozen=True)
class Counts:
    facts: int
    entities: int
    relations: int
    labelled: int
    typed: int
    complete: int
    frontier: int  # objects of facts that are not complete


class Graph:
    """Entities and relations go by their ids here (`Q42`, `P27`), and by their codes in `connect()`'s views.

    The cached mappings hold a whole table in memory. On a graph of many millions of entities, use `labels_of` or SQL.
    """

    def __init__(self, folder: Path | str) -> None:
        folder = Path(folder)
        header = read_json(folder / "graph.json", exact=True)
        refuse_newer(f"The graph {folder}", header["format"], FORMAT)
        self.folder = folder
        self.fingerprint: str = header["fingerprint"]  # of the content, whichever files it came from
        self.source: dict[str, Any] = header["source"]  # JSON without paths, for provenance
        self.left_out: dict[str, int] = header["left_out"]  # what the sources held besides, by reason
        self.counts = Counts(**header["counts"])

    @property
    def is_slice(self) -> bool:
        """Whether some entities are known only as objects, so that a missing fact about them says nothing."""
        return self.counts.frontier > 0

    def connect(self, memory_limit: str | None = None, spill_under: Path | None = None) -> duckdb.DuckDBPyConnection:
        """A new connection with the views `facts`, `entities`, `relations` and `types`. Close it after use."""
        connection = sql.connect(spill_under or self.folder.parent, memory_limit)
        for table in TABLES:
            file = sql.file_literal(self.folder / f"{table}.parquet")
            connection.execute(f"CREATE VIEW {table} AS FROM read_parquet({file}, hive_partitioning = false)")
        return connection

    @cached_property
    def _connection(self) -> duckdb.DuckDBPyConnection:
        return self.connect()

    @contextmanager
    def _cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with sql.faults("Reading the graph"), self._connection.cursor() as cursor:
            yield cursor

    def query(self, statement: str, *parameters: Any) -> list[tuple[Any, ...]]:
        """The rows of one SQL query over the views."""
        with self._cursor() as cursor:
            return cursor.execute(statement, parameters).fetchall()

    @cached_property
    def relations(self) -> dict[str, Relation]:
        """By id, in the order of their codes."""
        return {row[1]: Relation(*row) for row in self.query("FROM relations ORDER BY code")}

    @cached_property
    def ids(self) -> list[str]:
        """Each entity's id, at its code."""
        return [id for (id,) in self.query("SELECT id FROM entities ORDER BY code")]

    @cached_property
    def labels(self) -> dict[str, str]:
        """The entities that have a label. One named `Paris` or `New_York` is its own label; a bare `Q90` is not."""
        return dict(self.query("SELECT id, label FROM entities WHERE label IS NOT NULL ORDER BY code"))

    @cached_property
    def aliases(self) -> dict[str, list[str]]:
        return dict(self.query("SELECT id, aliases FROM entities WHERE len(aliases) > 0 ORDER BY code"))

    @cached_property
    def classes(self) -> dict[str, list[str]]:
        """The ids of the classes that `P31` gives each entity. `curate.graph.types` turns these into nouns."""
        pairs = self.query("SELECT entity, list(type ORDER BY type) FROM types GROUP BY ALL ORDER BY entity")
        return {self.ids[entity]: [self.ids[code] for code in codes] for entity, codes in pairs}

    def labels_of(self, ids: Iterable[str]) -> dict[str, str]:
        wanted = "SELECT unnest(from_json(?, '[\"VARCHAR\"]'))"
        statement = f"SELECT id, label FROM entities WHERE label IS NOT NULL AND id IN ({wanted}) ORDER BY code"
        return dict(self.query(statement, json.dumps(list(ids))))

    def pairs(self, relation: str) -> list[tuple[str, str]]:
        """The (subject, object) of each of a relation's facts, sorted. Empty if the graph lacks it."""
        if relation not in self.relations:
            return []
        code, ids = self.relations[relation].code, self.ids
        pairs = self.query("SELECT subject, object FROM facts WHERE relation = ? ORDER BY ALL", code)
        return [(ids[subject], ids[object]) for subject, object in pairs]

    def __reduce__(self) -> tuple[type["Graph"], tuple[Path]]:
        return Graph, (self.folder,)  # a worker process opens the folder for itself


def column(graph: Graph, statement: str) -> Any:
    """The one column of a query, as a NumPy array."""
    with graph._cursor() as cursor:
        [values] = cursor.sql(statement).fetchnumpy().values()
        return values


def fact_blocks(graph: Graph, size: int) -> Iterator[tuple[Any, Any]]:
    """The subjects and objects of all facts in their order, as NumPy arrays. DuckDB would hold them all, twice."""
    import pyarrow.parquet as pq

    from curate.graph.arrays import to_numpy

    with (graph.folder / "facts.parquet").open("rb") as file:
        parquet = pq.ParquetFile(file, pre_buffer=False)
        for rows in parquet.iter_batches(size, columns=["subject", "object"], use_threads=False):
            yield to_numpy(rows["subject"]), to_numpy(rows["object"])


def make_current(graph: Graph) -> Graph:
    write_text(graph.folder.parent / "current", graph.folder.name + "\n")
    return graph


def current_graph(store: Path | str) -> Graph:
    """The graph that was last added to `store`, or fetched into it."""
    pointer = Path(store, "current")
    if not pointer.is_file():
        raise InputError("The workspace has no graph yet. Run `curate graph add FILE` or `curate graph fetch`.")
    return Graph(pointer.parent / pointer.read_text(encoding="utf-8").strip())

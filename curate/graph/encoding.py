"""Turning staged text into a stored graph. DuckDB does the work, and spills to disk beyond its memory limit."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import duckdb

from curate.errors import InputError
from curate.files.atomic import sync
from curate.files.canonical import digest
from curate.graph import sql
from curate.graph.coding import code
from curate.graph.english import parted
from curate.graph.selection import Selection
from curate.graph.staging import Staging
from curate.graph.store import FORMAT, TABLES, Graph

DEFAULT_MEMORY_LIMIT = "2GB"
_ONE_THREAD_BELOW = 16 * 2**20  # bytes of staged facts, on which more threads cost a tenth more CPU

# Ids that mean nothing to a reader: Wikidata's, Freebase's, WordNet's, blank nodes, and the likes of `e17`.
_BARE_ID = r"[QPL]\d+(_\d+)?|/[mg]/.*|\d{8}|_:.*|[a-z]{1,8}_?\d+"
_LOCAL_NAME = r"^([a-z]+://.*[/#]|(dbo|dbp|dbr|ex|foaf|owl|rdfs?|schema|skos|yago):)"  # matches what precedes it


def _relation_label(id: str) -> str | None:
    """`place of birth` for `place_of_birth`, `placeOfBirth` or an address that ends in either."""
    name = unquote(re.sub(_LOCAL_NAME, "", id))
    if re.fullmatch(_BARE_ID, name):
        return None
    if " " not in name and "_" not in name:
        name = parted(name)
    return name.replace("_", " ").strip() or None


def _describe_relations(db: duckdb.DuckDBPyConnection, staged: Staging, ids: list[str]) -> None:
    """Make the tables `labels` and `relations`."""
    named = json.dumps([{"code": number, "id": id, "own": _relation_label(id)} for number, id in enumerate(ids)])
    shape = '[{"code": "INTEGER", "id": "VARCHAR", "own": "VARCHAR"}]'
    db.execute(f"CREATE TABLE predicates AS SELECT unnest(from_json(?, '{shape}'), recursive := true)", [named])
    db.execute(f"""
        CREATE TABLE labels AS
        SELECT id, min((rank, label))[2] AS label FROM {staged.table("labels")}
        WHERE id IN (SELECT id FROM names UNION ALL SELECT id FROM predicates) GROUP BY id;

        CREATE TABLE relations AS
        SELECT predicates.code, id, coalesce(label, own) AS label, facts, subjects, objects, subjects_with_one_object,
               id IN (FROM {staged.table("constrained")}) AS constrained
        FROM predicates LEFT JOIN labels USING (id) JOIN sizes USING (code)""")


def _describe_entities(db: duckdb.DuckDBPyConnection, staged: Staging, selection: Selection) -> None:
    read_whole = "FROM members" if selection.classes else f"FROM {staged.table('complete')}"
    complete = f"code IN (SELECT subject FROM facts) OR id IN ({read_whole})" if staged.is_slice else "true"
    local_name = f"coalesce(try(url_decode(regexp_replace(id, '{_LOCAL_NAME}', ''))), id)"
    db.execute(f"""
        CREATE TABLE entities AS
        SELECT code, id, label,
               coalesce(list_filter(aliases, lambda alias: alias IS DISTINCT FROM label), []) AS aliases,
               {complete} AS complete
        FROM (SELECT code, id, CASE WHEN contains(id, ':') THEN {local_name} ELSE id END AS name,
                     coalesce(labels.label, CASE WHEN NOT regexp_full_match(name, '{_BARE_ID}')
                                            THEN nullif(trim(replace(name, '_', ' ')), '') END) AS label
              FROM names LEFT JOIN labels USING (id))
        LEFT JOIN (SELECT id, list_sort(list(alias)) AS aliases
                   FROM (SELECT DISTINCT * FROM {staged.table("aliases")} SEMI JOIN names USING (id)) GROUP BY id)
             USING (id)""")


def _fingerprint(db: duckdb.DuckDBPyConnection) -> str:
    """Sums of a hash of each row, which need no order. Rows of codes are too many for MD5, so theirs is arithmetic."""

    def mixed(first: str, second: str) -> str:
        linear = f"({first}::BIGINT * 1103515245 + {second}::BIGINT * 1664525341 + 12345) % 2147483647"
        return f"sum((({linear}) * ({linear})) % 2305843009)::VARCHAR"

    entity = "concat_ws(chr(9), id, coalesce(label, ''), complete::INTEGER, array_to_string(aliases, chr(9)))"
    statements = (
        f"SELECT relation, {mixed('subject', 'object')} FROM facts GROUP BY relation ORDER BY relation",
        f"SELECT {mixed('entity', 'type')} FROM types",
        f"SELECT bit_xor(md5_number({entity}))::VARCHAR FROM entities",
        "FROM relations ORDER BY code",
    )
    return digest([db.execute(statement).fetchall() for statement in statements])


def _write(db: duckdb.DuckDBPyConnection, folder: Path, staged: Staging, source: dict[str, Any]) -> None:
    folder.mkdir()
    for table in TABLES:
        order = "ORDER BY code" if table in ("entities", "relations") else ""  # the others are sorted already
        file = sql.literal(str(folder / f"{table}.parquet"))
        # Sorted codes are smallest, and quickest, as the differences that version 2 stores.
        packing = "PARQUET_VERSION v2, COMPRESSION uncompressed" if table == "facts" else "COMPRESSION snappy"
        db.execute(f"COPY (FROM {table} {order}) TO {file} (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0, {packing})")
    counted = {
        "facts": "count(*) FROM facts",
        "entities": "count(*) FROM entities",
        "relations": "count(*) FROM relations",
        "labelled": "count(label) FROM entities",
        "typed": "count(DISTINCT entity) FROM types",
        "complete": "count(*) FROM entities WHERE complete",
        "frontier": "count(*) FROM entities WHERE NOT complete AND code IN (SELECT object FROM facts)"
        if staged.is_slice
        else "0",
    }
    header = {
        "format": FORMAT,
        "fingerprint": _fingerprint(db),
        "source": source,
        "counts": {name: sql.count(db, f"SELECT {what}") for name, what in counted.items()},
        "left_out": dict(sorted((+staged.left_out).items())),
    }
    (folder / "graph.json").write_text(json.dumps(header, indent=2) + "\n", encoding="utf-8")


def encode(
    staged: Staging, selection: Selection, source: dict[str, Any], name: str, memory_limit: str | None = None
) -> Graph:
    """Write the staged graph inside its scratch folder. `name` is what a message calls the source."""
    folder = staged.work.temporary.resolve() / "graph"
    with sql.faults(f"Storing {name}"), sql.connect(staged.work.temporary, memory_limit or DEFAULT_MEMORY_LIMIT) as db:
        if staged.size("facts") < _ONE_THREAD_BELOW:
            db.execute("SET threads = 1")
        try:
            if not (relations := code(db, staged, selection)):
                staged.left_out["types"] = sql.count(db, "SELECT count(*) FROM types")
                besides = "; ".join(f"{count:,} {reason}" for reason, count in (+staged.left_out).items())
                raise InputError(
                    f"{name} has no facts that join two entities." + f" Left out: {besides}." * bool(besides)
                )
            _describe_relations(db, staged, relations)
            _describe_entities(db, staged, selection)
            _write(db, folder, staged, source)
        except duckdb.InvalidInputException as error:
            if "line size" not in str(error).lower():
                raise
            raise InputError(f"{name} has a fact or a label longer than the limit of 2 MB.") from error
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

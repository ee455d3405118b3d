"""Turning staged text into a stored graph. DuckDB does the work, and spills to disk beyond its memory limit."""

import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import duckdb
import numpy as np

from curate.errors import InputError
from curate.files.atomic import sync
from curate.files.canonical import digest
from curate.graph import sql
from curate.graph.english import parted
from curate.graph.selection import TYPING, Selection, select
from curate.graph.staging import Staging
from curate.graph.store import FORMAT, TABLES, Graph

DEFAULT_MEMORY_LIMIT = "2GB"
SORTED_IN_MEMORY = 5_000_000  # facts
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


def _sort_distinct(db: duckdb.DuckDBPyConnection, coded: str, entities: int, relations: int) -> None:
    """Make the table `facts`. Where they are few, NumPy sorts them as single integers, ten times as fast as DuckDB."""
    bits = entities.bit_length()
    if sql.count(db, "SELECT count(*) FROM given") > SORTED_IN_MEMORY or 2 * bits + relations.bit_length() > 63:
        db.execute(f"CREATE TABLE facts AS SELECT DISTINCT * FROM ({coded}) ORDER BY ALL")
        return
    packed = f"(relation::BIGINT << {2 * bits}) | (subject::BIGINT << {bits}) | object"
    keys = np.sort(db.execute(f"SELECT {packed} AS key FROM ({coded})").fetchnumpy()["key"])
    keys, mask = keys[np.diff(keys, prepend=-1) > 0], (1 << bits) - 1
    columns = {"relation": keys >> 2 * bits, "subject": keys >> bits & mask, "object": keys & mask}
    db.register("facts", {name: column.astype(np.int32) for name, column in columns.items()})


def _code(db: duckdb.DuckDBPyConnection, staged: Staging) -> None:
    """Make the tables `names`, `facts`, `types`, `labels` and `relations` from `given`."""
    db.execute("""
        CREATE TABLE names AS
        SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS code, id
        FROM (SELECT subject AS id FROM given UNION SELECT object FROM given)""")
    found = [id for (id,) in db.execute("SELECT DISTINCT relation FROM given ORDER BY 1").fetchall()]
    ids = [id for id in found if id not in TYPING]
    named = json.dumps([{"code": code, "id": id, "own": _relation_label(id)} for code, id in enumerate(ids)])
    shape = '[{"code": "INTEGER", "id": "VARCHAR", "own": "VARCHAR"}]'
    db.execute(f"CREATE TABLE predicates AS SELECT unnest(from_json(?, '{shape}'), recursive := true)", [named])
    joined = "given JOIN names s ON subject = s.id JOIN names o ON object = o.id"
    coded = (
        f"SELECT p.code relation, s.code subject, o.code AS object FROM {joined} JOIN predicates p ON relation = p.id"
    )
    _sort_distinct(db, coded, sql.count(db, "SELECT count(*) FROM names"), len(ids))
    typing = f"relation IN {sql.listed(TYPING)}" if ids != found else "false"
    db.execute(f"""
        CREATE TABLE types AS
        SELECT DISTINCT s.code AS entity, o.code AS type FROM {joined} WHERE {typing} ORDER BY ALL;

        CREATE TABLE labels AS
        SELECT id, min((rank, label))[2] AS label FROM {staged.table("labels")}
        WHERE id IN (SELECT id FROM names UNION ALL SELECT id FROM predicates) GROUP BY id;

        CREATE TABLE relations AS
        SELECT code, id, coalesce(label, own) AS label, facts, subjects, objects, subjects_with_one_object,
               id IN (FROM {staged.table("constrained")}) AS constrained
        FROM predicates LEFT JOIN labels USING (id)
        JOIN (SELECT code, sum(n)::BIGINT AS facts, count(*) AS subjects,
                     count(*) FILTER (n = 1) AS subjects_with_one_object
              FROM (SELECT relation AS code, count(*) AS n FROM facts GROUP BY relation, subject) GROUP BY code)
             USING (code)
        JOIN (SELECT relation AS code, count(DISTINCT object) AS objects FROM facts GROUP BY relation) USING (code)""")
    repeats = "SELECT (SELECT count(*) FROM given) - (SELECT count(*) FROM facts) - (SELECT count(*) FROM types)"
    staged.left_out["repeated facts"] += sql.count(db, repeats)
    db.execute("DROP TABLE given")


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
        db.execute(f"COPY (FROM {table} {order}) TO {file} (FORMAT parquet, DICTIONARY_SIZE_LIMIT 0)")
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
            db.execute(f"CREATE TABLE given AS FROM {staged.table('facts')}")
            select(db, staged, selection)
            _code(db, staged)
            if not sql.count(db, "SELECT count(*) FROM facts"):
                staged.left_out["types"] = sql.count(db, "SELECT count(*) FROM types")
                besides = "; ".join(f"{count:,} {reason}" for reason, count in (+staged.left_out).items())
                raise InputError(
                    f"{name} has no facts that join two entities." + f" Left out: {besides}." * bool(besides)
                )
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

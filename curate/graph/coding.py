"""Turning staged facts into integer codes: in memory where they are few, and otherwise in DuckDB, which can spill.

Either way makes the tables `names` (code, id), `facts`, `types` and `sizes` (each relation's code and counts).
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
import numpy as np
from numpy.typing import NDArray

from curate.graph import sql
from curate.graph.selection import TYPING, Selection, select, selects_all
from curate.graph.staging import Staging

if TYPE_CHECKING:
    from curate.graph.interning import Coded

_WORTH_ARROW = 2**19  # bytes of staged facts, on which it saves as much as importing it costs
CODED_IN_MEMORY = 128 * 2**20  # bytes of staged facts: about five million of Wikidata's
_BYTES_FOR_A_FACT = 25

_Ints = NDArray[np.int64]


def code(db: duckdb.DuckDBPyConnection, staged: Staging, selection: Selection) -> list[str]:
    """Code the facts that the selection keeps. Returns the relations' ids, in the order of their codes."""
    untouched = selects_all(staged, selection)
    coded = _in_memory(staged.file("facts")) if untouched else None
    if not coded:
        db.execute(f"CREATE TABLE given AS FROM {staged.table('facts')}")
        select(db, staged, selection)
        given = sql.count(db, "SELECT count(*) FROM given")
        if not untouched and given * _BYTES_FOR_A_FACT <= CODED_IN_MEMORY:
            selected = staged.work.temporary / "selected.tsv"
            db.execute(f"COPY given TO {sql.literal(str(selected.resolve()))} ({sql.PLAIN_TSV})")
            coded = _in_memory(selected)
    if coded:
        given, relations = len(coded.relation), _from_arrays(db, coded, staged.work.temporary)
    else:
        relations = _from_given(db)
    kept = sql.count(db, "SELECT (SELECT sum(facts) FROM sizes)") + sql.count(db, "SELECT count(*) FROM types")
    staged.left_out["repeated facts"] += given - kept
    db.execute("DROP TABLE IF EXISTS given")
    return relations


def _in_memory(path: Path) -> Coded | None:
    """None unless the file has a size that suits, and a whole fact fits into one integer, for sorting."""
    if not _WORTH_ARROW <= path.stat().st_size <= CODED_IN_MEMORY:
        return None
    from curate.graph.interning import code_facts

    coded = code_facts(path)
    return coded if coded.entities.bit_length() * 2 + len(coded.relations).bit_length() < 64 else None


def _starts(keys: _Ints) -> NDArray[np.bool_]:
    """Where a sorted array has a new value."""
    new = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=new[1:])
    return new


def _from_arrays(db: duckdb.DuckDBPyConnection, coded: Coded, folder: Path) -> list[str]:
    (folder / "names.tsv").write_bytes(coded.entity_lines)
    names = sql.read_tsv(folder / "names.tsv", {"id": "VARCHAR"})
    db.execute(f"CREATE TABLE names AS SELECT (row_number() OVER () - 1)::INTEGER AS code, id FROM {names}")

    ids = [id for id in coded.relations if id not in TYPING]
    bits, codes = coded.entities.bit_length(), {id: code for code, id in enumerate(ids)}
    # Every relation that gives a type has the code after the last, so its facts sort to the end.
    keys = np.array([codes.get(id, len(ids)) << bits for id in coded.relations])[coded.relation]
    keys |= coded.subject
    keys <<= bits
    keys |= coded.object
    keys.sort()
    if not (new := _starts(keys)).all():
        keys = keys[new]
    bounds = keys.searchsorted(np.arange(len(ids) + 1) << 2 * bits)
    object = keys.astype(np.int32) & (1 << bits) - 1
    keys >>= bits
    subject = keys.astype(np.int32) & (1 << bits) - 1
    relation, end = np.arange(len(ids), dtype=np.int32).repeat(np.diff(bounds)), bounds[-1]
    db.register("facts", {"relation": relation, "subject": subject[:end], "object": object[:end]})
    db.register("types", {"entity": subject[end:], "type": object[end:]})

    rows = []
    for code in range(len(ids)):
        own = slice(bounds[code], bounds[code + 1])
        firsts = np.append(_starts(keys[own]), True)
        counts = (
            len(firsts) - 1,
            firsts.sum() - 1,
            _starts(np.sort(object[own])).sum(),
            (firsts[:-1] & firsts[1:]).sum(),
        )
        rows.append([code, *map(int, counts)])
    columns = (
        "row[1] AS code, row[2] AS facts, row[3] AS subjects, row[4] AS objects, row[5] AS subjects_with_one_object"
    )
    listed = f"SELECT unnest('{json.dumps(rows)}'::BIGINT[][]) AS row"
    db.execute(f"CREATE TABLE sizes AS SELECT {columns} FROM ({listed})")
    return ids


def _from_given(db: duckdb.DuckDBPyConnection) -> list[str]:
    typing = f"relation IN {sql.listed(TYPING)}"
    joined = "given JOIN names s ON subject = s.id JOIN names o ON object = o.id"
    db.execute(f"""
        CREATE TABLE names AS
        SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS code, id
        FROM (SELECT subject AS id FROM given UNION SELECT object FROM given);

        CREATE TABLE relation_names AS
        SELECT (row_number() OVER (ORDER BY id) - 1)::INTEGER AS code, id
        FROM (SELECT DISTINCT relation AS id FROM given) WHERE id NOT IN {sql.listed(TYPING)};

        CREATE TABLE facts AS
        SELECT DISTINCT r.code AS relation, s.code AS subject, o.code AS object
        FROM {joined} JOIN relation_names r ON given.relation = r.id ORDER BY ALL;

        CREATE TABLE types AS
        SELECT DISTINCT s.code AS entity, o.code AS type FROM {joined} WHERE {typing} ORDER BY ALL;

        CREATE TABLE sizes AS
        FROM (SELECT code, sum(n)::BIGINT AS facts, count(*) AS subjects,
                     count(*) FILTER (n = 1) AS subjects_with_one_object
              FROM (SELECT relation AS code, count(*) AS n FROM facts GROUP BY relation, subject) GROUP BY code)
        JOIN (SELECT relation AS code, count(DISTINCT object) AS objects FROM facts GROUP BY relation) USING (code)""")
    return [id for (id,) in db.execute("SELECT id FROM relation_names ORDER BY code").fetchall()]

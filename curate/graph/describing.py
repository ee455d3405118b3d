"""Each entity's label and aliases, chosen from all that were staged for it, or else made from its id."""

from dataclasses import dataclass

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from curate.graph import sql
from curate.graph.arrays import changes, to_arrow, to_mask, to_numpy

# Ids that mean nothing to a reader: Wikidata's, Freebase's, WordNet's, blank nodes, and the likes of `e17`.
_WIKIDATA_ID = r"[QPL]\d+(_\d+)?"
BARE_ID = rf"{_WIKIDATA_ID}|/[mg]/.*|\d{{8}}|_:.*|[a-z]{{1,8}}_?\d+"
LOCAL_NAME = r"^([a-z]+://.*[/#]|(dbo|dbp|dbr|ex|foaf|owl|rdfs?|schema|skos|yago):)"  # matches what precedes it

ENTITY = pa.schema(
    {
        "code": pa.int32(),
        "id": pa.string(),
        "label": pa.string(),
        "aliases": pa.list_(pa.string()),
        "complete": pa.bool_(),
    }
)
_LABELS_FROM_IDS = f"""
    SELECT CASE WHEN NOT regexp_full_match(name, '{BARE_ID}') THEN nullif(trim(replace(name, '_', ' ')), '') END
    FROM (SELECT CASE WHEN contains(id, ':') THEN coalesce(try(url_decode(regexp_replace(id, '{LOCAL_NAME}', ''))), id)
                      ELSE id END AS name FROM unlabelled)"""


@dataclass(frozen=True)
class Range:
    """Entities with neighbouring codes."""

    names: pa.RecordBatch
    """Code, id, complete."""
    labels: pa.RecordBatch
    aliases: pa.RecordBatch
    """Both have `place` in `names`, `rank` and `text`."""


def described(db: duckdb.DuckDBPyConnection, entities: Range) -> pa.Table:
    """Their rows of `entities.parquet`."""
    codes, ids, complete = entities.names.columns
    labels = _labels(db, ids, entities.labels)
    columns = [codes, ids, labels, _aliases(entities.aliases, labels), complete.cast(pa.bool_())]
    return pa.table(columns, schema=ENTITY)


def _labels(db: duckdb.DuckDBPyConnection, ids: pa.Array, given: pa.RecordBatch) -> pa.Array:
    given = given.sort_by([("place", "ascending"), ("rank", "ascending"), ("text", "ascending")])
    places = to_numpy(given["place"])
    firsts = changes(places).nonzero()[0]
    texts, chosen = [pa.nulls(1, pa.string()), given["text"]], np.zeros(len(ids), np.int64)  # a place in `texts`
    chosen[places[firsts]] = firsts + 1
    unlabelled = np.flatnonzero(chosen == 0)
    is_bare = pc.match_substring_regex(ids.take(to_arrow(unlabelled)), f"^{_WIKIDATA_ID}$")  # the usual case, quickly
    if len(named := unlabelled[~to_mask(is_bare)]):
        db.register("unlabelled", pa.record_batch({"id": ids.take(to_arrow(named))}))
        texts += db.sql(_LABELS_FROM_IDS).to_arrow_table().column(0).cast(pa.string()).chunks
        chosen[named] = np.arange(len(named)) + len(given) + 1
    return pa.concat_arrays(texts).take(to_arrow(chosen))


def _aliases(given: pa.RecordBatch, labels: pa.Array) -> pa.Array:
    """Each entity's, sorted, without repeats and without its label."""
    given = given.sort_by([("place", "ascending"), ("text", "ascending")])
    places, texts = to_numpy(given["place"]), given["text"]
    kept = changes(places)
    kept[1:] |= to_mask(pc.not_equal(texts[1:], texts[:-1]))
    own = labels.take(given["place"])
    kept &= to_mask(pc.or_kleene(pc.is_null(own), pc.not_equal(texts, own)))
    offsets = np.append(0, np.bincount(places[kept], minlength=len(labels)).cumsum()).astype(np.int32)
    return pa.ListArray.from_arrays(to_arrow(offsets), texts.take(to_arrow(kept.nonzero()[0])))


def checksum(db: duckdb.DuckDBPyConnection, rows: pa.Table) -> int:
    """Of `described` rows, whatever their order."""
    aliases = "CASE WHEN len(aliases) > 0 THEN array_to_string(aliases, chr(9)) ELSE '' END"
    row = f"concat_ws(chr(9), id, coalesce(label, ''), if(complete, '1', '0'), {aliases})"
    db.register("described", rows)
    return sql.count(db, f"SELECT bit_xor(md5_number({row})) FROM described")

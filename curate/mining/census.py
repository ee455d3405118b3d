"""One pass over the graph that finds which relations occur together, and so bounds every rule's support.

A *step* is a relation with a direction: `2 * code` leads from subject to object, and `2 * code + 1` back.

A chain is supported only by triangles. Each edge is pointed at its end of higher degree, so a triangle is found once,
as a rising path and its shortcut, and the paths from a hub to its many neighbours are never listed.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import duckdb

from curate.logic.rules import Template

Rows = Mapping[str, list[list[int]]]
"""A shard's part of a census: for each table, rows of a key followed by a count."""


@dataclass(frozen=True)
class Census:
    facts: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """(forward step): its facts."""
    parallels: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """(step, another step): the pairs of entities that both join."""
    triangles: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """(step from u to v, from u to w, from v to w): such triangles."""
    shared: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """(step, the same or a later step): the entities at which both start."""
    typed: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """(step, class): the entities of that class at which the step starts."""
    paths: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """(step, next step): the paths from one entity to another."""
    open_paths: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """(step, next step, forward step): those from a subject of the last to one of its objects."""
    pairings: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """The same paths, each weighted by its start's facts as that subject, times its end's facts as that object."""

    def add(self, rows: Rows) -> None:
        for table, counts in rows.items():
            getattr(self, table).update({tuple(key): count for *key, count in counts})


def prepare(db: duckdb.DuckDBPyConnection, reflexive: bool) -> None:
    """Make the tables that every shard reads. Entities are numbered by degree, and `u <= v` in each edge."""
    db.execute("""
        SET preserve_insertion_order = false;
        SET disabled_optimizers = 'join_order,build_side_probe_side';  -- the right side of a join is the one held

        CREATE OR REPLACE TABLE ranks AS
        SELECT entity, (row_number() OVER (ORDER BY count(*), entity))::INTEGER AS rank
        FROM (SELECT subject AS entity FROM facts UNION ALL SELECT object FROM facts) GROUP BY entity;

        CREATE OR REPLACE TABLE edges AS
        SELECT least(s.rank, o.rank) AS u, greatest(s.rank, o.rank) AS v,
               2 * relation + (s.rank > o.rank)::INTEGER AS step
        FROM facts JOIN ranks s ON s.entity = subject JOIN ranks o ON o.entity = object WHERE subject != object""")
    if reflexive:  # a loop is a step in either direction
        db.execute("""
            INSERT INTO edges SELECT rank, rank, 2 * relation + unnest([0, 1])
            FROM ranks JOIN (FROM facts WHERE subject = object) ON entity = subject""")


def survey(db: duckdb.DuckDBPyConnection, templates: Collection[Template], shard: int, shards: int) -> Rows:
    """One shard's counts, of what `templates` need. Only the shard's own edges are held in memory."""
    mine = f"% {shards} = {shard}"
    from_mine, to_mine = f"(FROM edges WHERE u {mine})", f"(FROM edges WHERE v {mine})"
    queries = {"facts": f"SELECT step & ~1, count(*) FROM {from_mine} WHERE u != v OR step % 2 = 0 GROUP BY ALL"}
    if {"subrelation", "symmetric", "inverse"}.intersection(templates):
        queries["parallels"] = f"""
            SELECT a.step, b.step, count(*) FROM {from_mine} a JOIN {from_mine} b USING (u, v)
            WHERE a.step != b.step GROUP BY ALL"""
    if {"chain", "existential", "negated_chain"}.intersection(templates):
        queries["triangles"] = f"""
            SELECT uv.step, uw.step, vw.step, count(*)
            FROM edges uv JOIN {to_mine} vw ON vw.u = uv.v JOIN {to_mine} uw ON uw.u = uv.u AND uw.v = vw.v
            GROUP BY ALL"""
    if "negation" in templates:
        db.execute(f"""
            CREATE OR REPLACE TABLE starts AS
            SELECT u AS rank, step FROM {from_mine} UNION SELECT v, xor(step, 1) FROM {to_mine}""")
        queries["shared"] = """
            SELECT a.step, b.step, count(*) FROM starts a JOIN starts b USING (rank)
            WHERE a.step <= b.step GROUP BY ALL"""
        queries["typed"] = f"""
            SELECT step, type, count(*) FROM starts
            JOIN (FROM types JOIN (FROM ranks WHERE rank {mine}) USING (entity)) USING (rank) GROUP BY ALL"""
    if "negated_chain" in templates:
        _weigh_paths(db, mine)
        queries["paths"] = f"""
            SELECT xor(back, 1), forth, sum(n) FROM (
                SELECT a.side AS back, b.side AS forth, a.n * b.n AS n
                FROM degrees a JOIN (FROM degrees WHERE there {mine}) b USING (there)
                UNION ALL SELECT back, forth, -1 FROM round_trips
            ) GROUP BY ALL"""
        queries["open_paths"] = "SELECT near, far, head, paths FROM weighed"
        queries["pairings"] = "SELECT near, far, head, pairings FROM weighed"
    return {table: list(map(list, db.execute(query).fetchall())) for table, query in queries.items()}


def _weigh_paths(db: duckdb.DuckDBPyConnection, mine: str) -> None:
    """Sum over the paths through each of the shard's entities, as the product of the sums on its two sides."""
    db.execute(f"""
        CREATE OR REPLACE VIEW steps AS
        SELECT u AS here, step, v AS there FROM edges WHERE u != v
        UNION ALL SELECT v, xor(step, 1), u FROM edges WHERE u != v;

        CREATE TABLE IF NOT EXISTS degrees AS SELECT here AS there, step AS side, count(*) AS n FROM steps GROUP BY ALL;

        CREATE OR REPLACE VIEW round_trips AS
        SELECT there, a.step AS back, b.step AS forth
        FROM (FROM steps WHERE here {mine}) a JOIN (FROM steps WHERE here {mine}) b USING (here, there);

        CREATE OR REPLACE TABLE sides AS
        SELECT here, step, side, count(*) AS ends, sum(n)::BIGINT AS facts
        FROM (FROM steps WHERE here {mine}) JOIN degrees USING (there) GROUP BY ALL;

        CREATE OR REPLACE TABLE weighed AS
        SELECT near, far, head, sum(paths) AS paths, sum(pairings) AS pairings FROM (
            SELECT xor(x.step, 1) AS near, z.step AS far, x.side AS head,
                   x.ends * z.ends AS paths, x.facts * z.facts AS pairings
            FROM (FROM sides WHERE side % 2 = 0) x JOIN sides z ON z.here = x.here AND z.side = x.side + 1
            UNION ALL  -- less the paths that return to their start
            SELECT xor(back, 1), forth, x.side, -1, -x.n * z.n
            FROM round_trips trip JOIN (
                (FROM degrees WHERE side % 2 = 0) x JOIN degrees z ON z.there = x.there AND z.side = x.side + 1
            ) ON x.there = trip.there
        ) GROUP BY ALL HAVING sum(paths) > 0""")

"""The scores of some runs, as a table that DuckDB streams from Parquet."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np

from curate.analysis.statistics import Moments, interval, mcnemar, paired_bootstrap, two_sample_bootstrap
from curate.core.scores import Alternative, Cell, Paired, ScoredRun, Scores
from curate.graph.sql import connect, file_literal, literal

_MEMORY = "2GB"  # DuckDB spills to disk beyond this


def sql_name(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


class StoredScores(Scores):
    """Close it after use."""

    def __init__(self, runs: Sequence[ScoredRun], threads: int | None = None) -> None:
        self.runs = runs
        self._spill = TemporaryDirectory(prefix="curate-")
        self.db = connect(Path(self._spill.name), _MEMORY)
        if threads:
            self.db.execute(f"SET threads = {threads}")
        self._types = {run.file: {row[0]: row[1] for row in self.sql(f"DESCRIBE FROM {_source(run)}")} for run in runs}
        self.db.execute(f"CREATE VIEW scores AS {' UNION ALL BY NAME '.join(map(self._select, runs))}")
        self.rows = self.db.view("scores")

    def _select(self, run: ScoredRun) -> str:
        # A column with no value is stored as text, which must not turn the other runs' numbers into text.
        typed = {name for types in self._types.values() for name, type in types.items() if type != "VARCHAR"}
        columns = [
            sql_name(name)
            for name, type in self._types[run.file].items()
            if type != "VARCHAR"
            or name not in typed
            or self.sql(f"SELECT count({sql_name(name)}) FROM {_source(run)}")[0][0]
        ]
        names = f"{literal(run.label)} AS run, {literal(run.model)} AS model, {literal(run.task)} AS task"
        return f"SELECT {names}, {', '.join(columns)} FROM {_source(run)}"

    def _has(self, run: ScoredRun, score: str, by: Sequence[str] = ()) -> bool:
        return {score, _per(run, score) or score, *by} <= self._types[run.file].keys()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.db.close()
        self._spill.cleanup()

    def sql(self, query: str) -> list[tuple[Any, ...]]:
        # Parameters would make DuckDB import pandas, which costs more than a small run.
        return self.db.execute(query).fetchall()

    def estimates(
        self, score: str, by: Sequence[str] = (), where: str = "true", runs: Sequence[ScoredRun] | None = None
    ) -> list[Cell]:
        return [cell for run in (self.runs if runs is None else runs) for cell in self._cells(run, score, by, where)]

    def _cells(self, run: ScoredRun, score: str, by: Sequence[str], where: str) -> list[Cell]:
        if not self._has(run, score, by):
            return []
        keys = "".join(f"{sql_name(name)} AS k{place}, " for place, name in enumerate(by))
        again = "".join(f"k{place}, " for place in range(len(by)))
        rows = self.sql(f"""
            WITH clusters AS (
                SELECT {keys} cluster, fsum(_w * _y) AS t, fsum(_w) AS w, count(*) AS n, sum(_units) AS units,
                    sum(_units * _y) AS ones, bool_and(_y IN (0, 1)) AS is_binary,
                    bool_and(_y BETWEEN 0 AND 1) AS is_share
                FROM ({_values(run, score, where)}) GROUP BY ALL
            ), pulled AS (
                SELECT *, (t - w * fsum(t) OVER cell / fsum(w) OVER cell) / nullif(fsum(w) OVER cell - w, 0) AS pull
                FROM clusters WINDOW cell AS (PARTITION BY {again} NULL)
            )
            SELECT {again} fsum(t), fsum(w), coalesce(fsum(pull * pull), 0), fsum(w * w), sum(n), count(*),
                sum(units), sum(ones), bool_and(is_binary), bool_and(is_share)
            FROM pulled GROUP BY ALL HAVING count(*) > 0 ORDER BY ALL
        """)
        cells = []
        for *key, total, weight, spread, squares, samples, clusters, units, ones, binary, share in rows:
            moments = Moments(round(total / weight, 12), spread, samples, clusters, weight**2 / squares, binary, share)
            pooled = _per(run, score) is not None
            counts = round(ones) if binary or (pooled and share) else None, round(units) if pooled else None
            cells.append(Cell(run, tuple(key), interval(moments), *counts))
        return cells

    def paired(
        self,
        first: ScoredRun,
        second: ScoredRun,
        score: str,
        alternative: Alternative = "two-sided",
        where: str = "true",
    ) -> Paired | None:
        if not (self._has(first, score) and self._has(second, score)):
            return None
        found = self.db.execute(f"""
            SELECT fsum(a._w * a._y) AS a, fsum(a._w * b._y) AS b, fsum(a._w) AS w, count(*) AS n,
                count(*) FILTER (a._y > b._y) AS wins, count(*) FILTER (a._y < b._y) AS losses,
                bool_and(a._y IN (0, 1) AND b._y IN (0, 1)) AS is_binary
            FROM ({_values(first, score, where)}) a JOIN ({_values(second, score, where)}) b USING (id)
            GROUP BY a.cluster ORDER BY a.cluster
        """).fetchnumpy()
        a, b, w, n, wins, losses, binary = (np.asarray(column, float) for column in found.values())
        if not len(n):
            return None
        only_first, only_second = int(wins.sum()), int(losses.sum())
        return Paired(
            pairs=int(n.sum()),
            clusters=len(n),
            first=float(a.sum() / w.sum()),
            second=float(b.sum() / w.sum()),
            only_first=only_first,
            only_second=only_second,
            mcnemar=mcnemar(only_first, only_second, alternative) if binary.all() else None,
            bootstrap=paired_bootstrap(a - b, w, alternative) if len(n) > 1 else None,
        )

    def by_cluster(self, first: ScoredRun, second: ScoredRun, score: str, alternative: Alternative) -> Paired | None:
        """Test two runs whose samples differ but may share clusters. Here a pair is a cluster that both have."""
        a, b = (
            f"(SELECT cluster, fsum(_w * _y) AS t, fsum(_w) AS w FROM ({_values(run, score, 'true')}) GROUP BY cluster)"
            for run in (first, second)
        )
        rows = self.sql(f"SELECT a.t, a.w, b.t, b.w FROM {a} a FULL JOIN {b} b USING (cluster) ORDER BY cluster")
        clusters = np.nan_to_num(np.array(rows, dtype=float).reshape(-1, 4))
        total, weight, other_total, other_weight = clusters.sum(axis=0)
        if not weight or not other_weight:
            return None
        both = clusters[(clusters[:, 1] > 0) & (clusters[:, 3] > 0)]
        lead = both[:, 0] / both[:, 1] - both[:, 2] / both[:, 3]
        fewest = int(min(np.count_nonzero(clusters[:, 1]), np.count_nonzero(clusters[:, 3])))
        return Paired(
            pairs=len(both),
            clusters=fewest,
            first=float(total / weight),
            second=float(other_total / other_weight),
            only_first=int((lead > 0).sum()),
            only_second=int((lead < 0).sum()),
            mcnemar=None,
            bootstrap=two_sample_bootstrap(clusters, alternative) if fewest > 1 else None,
        )


def _source(run: ScoredRun) -> str:
    return f"read_parquet({file_literal(run.file)}, hive_partitioning = false)"  # or a folder `a=b` becomes a column


def _per(run: ScoredRun, score: str) -> str | None:
    return run.measures[score].per if score in run.measures else None


def _values(run: ScoredRun, score: str, where: str) -> str:
    """A run's rows that count for a score, with the score as `_y` and its weight as `_w`."""
    per = _per(run, score)
    return (
        f"SELECT *, {sql_name(score)}::DOUBLE AS _y, {sql_name(per) if per else 1} AS _units, "
        f"weight::DOUBLE * _units AS _w FROM {_source(run)} WHERE _y IS NOT NULL AND _w > 0 AND ({where})"
    )

"""The work of one machine. It needs nothing but the graph's folder, and each job's result is JSON."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from curate.errors import CurateError
from curate.graph import sql
from curate.graph.store import Graph, column
from curate.mining import census
from curate.mining.array_census import BYTES_PER_FACT, ArrayCensus, TooLarge
from curate.mining.counting import Candidate, count
from curate.mining.index import Index
from curate.mining.settings import MiningSettings, Resources
from curate.mining.sizes import plausible

_FACTS_PER_THREAD = 4_000_000  # on less, threads mostly wait for the interpreter's lock
_THREADS_OUTRUN = 3  # of DuckDB's, by the census on arrays, which uses one
_MEMORY_PER_THREAD = 200_000_000


@dataclass(frozen=True)
class Survey:
    """A job: one shard of the census."""

    shard: int
    shards: int


class ArraySurvey(Survey):
    """The same on arrays. Its shards are cut otherwise, so the two kinds must never be mixed in one census."""


@dataclass(frozen=True)
class Count:
    """A job: to measure groups of rules. The rules of a group have one body."""

    groups: Sequence[Sequence[Candidate]]


Job = Survey | Count


def _threads(graph: Graph, resources: Resources) -> int:
    affordable = min(graph.counts.facts // _FACTS_PER_THREAD + 1, resources.memory_limit // _MEMORY_PER_THREAD)
    return min(resources.cores, affordable)


def surveys(graph: Graph, settings: MiningSettings, resources: Resources, shards: int) -> list[Survey]:
    """The jobs of a census, of the kind that is done soonest."""
    fits = graph.counts.facts * BYTES_PER_FACT <= resources.memory_limit
    on_arrays = fits and _threads(graph, resources) <= _THREADS_OUTRUN and "negated_chain" not in settings.templates
    return [(ArraySurvey if on_arrays else Survey)(shard, shards) for shard in range(shards)]


class Worker:
    """Keeps what one kind of job needs from job to job, and frees it when the other kind begins."""

    def __init__(self, graph: Graph, settings: MiningSettings, resources: Resources, spill: Path, local: Path) -> None:
        """The census spills into `spill`. A large index is mapped from `local`, which should be on this machine."""
        self.graph, self.settings, self._spill, self._local = graph, settings, spill, local
        self.memory = int(resources.memory_limit)
        self.threads = _threads(graph, resources)
        self._db: duckdb.DuckDBPyConnection | None = None
        self._arrays: ArrayCensus | None = None
        self._index: Index | None = None

    def run(self, job: Job) -> Any:
        with sql.faults("Mining"):
            try:
                return self._survey(job) if isinstance(job, Survey) else self._count(job)
            except MemoryError as error:
                raise CurateError("Mining ran out of memory. Lower --memory-limit or --workers.") from error

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = self._arrays = self._index = None

    def _survey(self, job: Survey) -> census.Rows:
        if isinstance(job, ArraySurvey) and self._db is None and self._arrays is None:
            self._arrays = self._array_census()
        if self._arrays:
            return self._arrays.survey(self.settings.templates, job.shard, job.shards)
        if self._db is None:
            self.close()
            db = self.graph.connect(f"{self.memory * 3 // 4}B", self._spill)
            db.execute(f"SET threads = {self.threads}")
            census.prepare(db, self.settings.count_reflexive)
            self._db = db
        return census.survey(self._db, self.settings.templates, job.shard, job.shards)

    def _array_census(self) -> ArrayCensus | None:
        """None where the graph is too large for one, which every worker then finds alike."""
        types = column(self.graph, "SELECT entity::BIGINT << 32 | type FROM types")
        with suppress(TooLarge):
            return ArrayCensus(self._indexed(), self.graph.counts.entities, types)
        return None

    def _indexed(self) -> Index:
        if self._index is None:
            self.close()
            self._index = Index(self.graph, self.settings.count_reflexive, self.memory, self._local)
        return self._index

    def _count(self, job: Count) -> dict[str, dict[str, Any]]:
        """The measures of each rule that did not turn out hopeless, by its text."""
        self._arrays = None
        index = self._indexed()

        def measure(group: Sequence[Candidate]) -> list[tuple[str, dict[str, Any]]]:
            return [(str(tally.rule), tally.measures(self.settings.examples)) for tally in count(index, group)]

        with ThreadPoolExecutor(self.threads) as pool:
            measured = (pool.map if self.threads > 1 else map)(measure, plausible(index, job.groups))
            return dict(entry for entries in measured for entry in entries)

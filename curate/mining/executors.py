"""Running jobs, here or on Ray, and keeping each result until the whole run is done."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any, Protocol

from curate import __version__
from curate.files.canonical import digest
from curate.graph.scratch import Scratch, scratch
from curate.graph.store import Graph
from curate.logic.rules import Rule
from curate.mining.settings import MiningSettings, Resources
from curate.mining.worker import Job, Worker
from curate.progress import progress

_FACTS_PER_SHARD = 2_500_000
_MAX_SHARDS = 64  # each shard of the census scans every edge once


class Executor(Protocol):
    min_shards: int

    def run(self, jobs: Mapping[str, Job]) -> Iterator[tuple[str, Any]]:
        """Each job's key and result, in any order."""


class LocalExecutor:
    min_shards = 1

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def run(self, jobs: Mapping[str, Job]) -> Iterator[tuple[str, Any]]:
        return ((key, self._worker.run(job)) for key, job in jobs.items())


class Runner:
    """Runs the jobs whose results an interrupted run has not left in `work`."""

    def __init__(self, executor: Executor, work: Scratch, facts: int) -> None:
        self._executor, self._work = executor, work
        self.shards = max(executor.min_shards, min(facts // _FACTS_PER_SHARD + 1, _MAX_SHARDS))

    def run(self, title: str, jobs: Sequence[Job]) -> Iterator[Any]:
        """The jobs' results, in any order."""
        waiting = {}
        with progress(title, len(jobs)) as advance:
            for number, job in enumerate(jobs):
                name = f"{type(job).__name__}-{number}-of-{self.shards}"
                if (result := self._work.load(name)) is None:
                    waiting[name] = job
                    continue
                advance()
                yield result
            for name, result in self._executor.run(waiting):
                self._work.save(name, result)
                advance()
                yield result


@contextmanager
def running(
    graph: Graph, settings: MiningSettings, resources: Resources, given: Sequence[Rule] | None = None
) -> Iterator[Runner]:
    """The graph, the settings and the `given` rules must decide what each job is, apart from the number of shards."""
    key = digest(__version__, graph.fingerprint, settings.model_dump(), given and list(map(str, given)))
    with scratch(graph.folder.parent, key) as work:
        if resources.executor == "ray":
            from curate.mining.cluster import ray_executor

            with ray_executor(graph, settings, resources, work.temporary) as executor:
                yield Runner(executor, work, graph.counts.facts)
        else:
            with closing(Worker(graph, settings, resources, work.temporary, work.temporary)) as worker:
                yield Runner(LocalExecutor(worker), work, graph.counts.facts)

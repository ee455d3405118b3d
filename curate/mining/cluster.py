"""Running mining jobs on Ray. Every node reads the graph's Parquet files from the same path."""

import os
import socket
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any
from unittest import mock

from curate.errors import CurateError, InputError, import_extra
from curate.graph.store import Graph
from curate.mining.settings import MiningSettings, Resources
from curate.mining.worker import Job, Worker

_RETRIES = 5
_SHARDS_PER_WORKER = 4


@lru_cache(maxsize=1)
def _worker(folder: Path, fingerprint: str, settings: MiningSettings, resources: Resources, spill: Path) -> Worker:
    """Ray reuses its processes, so each builds its tables once."""
    if not folder.is_dir() or (graph := Graph(folder)).fingerprint != fingerprint:
        raise InputError(
            f"The Ray node {socket.gethostname()} does not have the graph at {folder}. "
            "Put the workspace on storage that every node mounts at the same path."
        )
    return Worker(graph, settings, resources, spill, Path(tempfile.gettempdir()))


def run_job(job: Job, *worker: Any) -> Any:
    return _worker(*worker).run(job)


class RayExecutor:
    """A job takes as many cores as the smallest node has, unless told, so a node holds one copy of the index."""

    def __init__(self, ray: Any, graph: Graph, settings: MiningSettings, resources: Resources, spill: Path) -> None:
        nodes = [cpus for node in ray.nodes() if node["Alive"] and (cpus := int(node["Resources"].get("CPU", 0)))]
        cores = min(resources.workers or min(nodes, default=1), max(nodes, default=1))
        self.min_shards = _SHARDS_PER_WORKER * max(1, sum(cpus // cores for cpus in nodes))
        self._ray = ray
        self._task = ray.remote(num_cpus=cores, max_retries=_RETRIES)(run_job)
        self._worker = (
            graph.folder.resolve(),
            graph.fingerprint,
            settings,
            resources.model_copy(update={"workers": cores}),
            spill.resolve(),
        )

    def run(self, jobs: Mapping[str, Job]) -> Iterator[tuple[str, Any]]:
        waiting = {self._task.remote(job, *self._worker): key for key, job in jobs.items()}
        try:
            while waiting:
                (done,), _ = self._ray.wait(list(waiting))
                yield waiting.pop(done), self._ray.get(done)
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", error)
            if isinstance(cause, CurateError):
                raise cause from None
            raise CurateError(f"A job failed on Ray: {cause}\nRun it again; finished jobs are kept.") from error
        finally:
            for task in waiting:
                self._ray.cancel(task)


@contextmanager
def private_ray() -> Iterator[None]:
    """A cluster that is started in this block stays on loopback and calls nobody.

    Ray's API server asks the cloud providers' metadata addresses where it is running, even with the dashboard and usage
    statistics off. Ray has no setting to leave that server out, and mining does not need it.
    """
    with (
        mock.patch.dict(os.environ, RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", RAY_USAGE_STATS_ENABLED="0"),
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # in case Ray was imported before
        mock.patch("ray._private.node.Node.start_api_server"),
    ):
        yield


def _check_reachable(address: str) -> None:
    """Ray itself would try for many minutes."""
    if address == "auto":
        return
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise InputError(f"{address!r} is not a Ray address. Give HOST:PORT, or auto.")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    except (OSError, UnicodeError) as error:
        raise CurateError(f"No Ray cluster answers at {address}: {error}.") from error


@contextmanager
def ray_executor(graph: Graph, settings: MiningSettings, resources: Resources, spill: Path) -> Iterator[RayExecutor]:
    """On the cluster that the caller has joined, or else the one at `resources.address`, or else a new local one."""
    ray = import_extra("ray", "ray")
    with ExitStack() as stack:
        if not ray.is_initialized():
            options: dict[str, Any] = {"address": resources.address}
            if resources.address:
                _check_reachable(resources.address)
            else:
                stack.enter_context(private_ray())
                options = {"address": "local", "num_cpus": resources.cores, "include_dashboard": False}
            stack.callback(ray.shutdown)
            try:
                ray.init(**options, logging_level="error", log_to_driver=False)
            except Exception as error:  # a start that times out is a bare Exception
                raise CurateError(f"Ray did not start: {error}") from error
        yield RayExecutor(ray, graph, settings, resources, spill)

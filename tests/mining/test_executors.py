import os
import signal
import socket
import sys
import time
from unittest.mock import Mock

import numpy as np
import pytest

from curate.graph.sources import load_graph
from curate.logic.rules import Atom
from curate.mining import cluster, executors, miner
from curate.mining.index import Index
from curate.mining.miner import mine
from curate.mining.worker import Worker
from tests.commands import run
from tests.mining.graphs import families, store


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """Ray writes a token for a new cluster under the home folder."""
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize("finished", [1, 3, 5])
def test_a_stopped_run_does_only_the_jobs_that_are_left(tmp_path, monkeypatch, finished):
    graph = store(tmp_path, families())
    expected, jobs, work = mine(graph), [], Worker.run

    def stop_once(worker, job):
        jobs.append(job)
        if len(jobs) == finished + 1:
            raise KeyboardInterrupt
        return work(worker, job)

    monkeypatch.setattr(executors, "_FACTS_PER_SHARD", graph.counts.facts // 2)
    monkeypatch.setattr(Worker, "run", stop_once)
    with pytest.raises(KeyboardInterrupt):
        mine(graph)
    assert mine(graph) == expected
    assert len(jobs) == 3 + 3 + 1
    assert not list(graph.folder.parent.glob(".scratch-*"))


def test_an_index_on_disk_equals_one_in_memory(real_data, tmp_path):
    graph = load_graph([real_data / "wikidata" / "inferwiki.tsv"], None, tmp_path)
    held, mapped = (Index(graph, False, memory, tmp_path) for memory in (10**9, 10**7))
    for relation in graph.relations:
        for side in "xy":
            assert np.array_equal(*(index.edges(Atom(relation, "x", "y"), side) for index in (held, mapped)))


@pytest.mark.slow
def test_two_ray_nodes_give_the_local_bytes_though_a_worker_is_killed(real_data, tmp_path, monkeypatch):
    source, marks = real_data / "wikidata" / "codex-s.tsv", tmp_path / "marks"
    marks.mkdir()
    run("mine", source, "--out", tmp_path / "local.tsv")

    def mortal(job, *worker):
        """Waits until both nodes have a job. The first process to finish a count dies before it can answer."""
        import ray

        from curate.mining.cluster import run_job

        (marks / f"node-{ray.get_runtime_context().get_node_id()}").touch()
        deadline = time.monotonic() + 120
        while len(list(marks.glob("node-*"))) < 2 and time.monotonic() < deadline:
            time.sleep(0.1)
        result = run_job(job, *worker)
        if hasattr(job, "groups") and not (marks / "killed").exists():
            (marks / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    monkeypatch.setattr(cluster, "run_job", mortal)
    with cluster.private_ray():
        from ray.cluster_utils import Cluster

        nodes = Cluster()
        try:
            for _ in range(2):
                nodes.add_node(num_cpus=1, include_dashboard=False)
            assert nodes.address.startswith("127.0.0.1:")
            assert "dashboard" not in nodes.head_node.all_processes
            run("mine", source, "--executor", "ray", "--address", nodes.address, "--out", tmp_path / "ray.tsv")
        finally:
            nodes.shutdown()
    assert len(list(marks.glob("node-*"))) == 2 and (marks / "killed").exists()
    assert (tmp_path / "ray.tsv").read_bytes() == (tmp_path / "local.tsv").read_bytes()


@pytest.mark.slow
def test_without_an_address_ray_runs_on_this_machine(tmp_path):
    store(tmp_path, families())
    on_ray = run("mine", tmp_path / "facts.tsv", "--executor", "ray", "--workers", 1, "--json").out
    assert on_ray == run("mine", "--json").out


def test_ray_that_is_absent_or_unreachable_is_explained(tmp_path, monkeypatch):
    store(tmp_path, families())
    command = ("mine", tmp_path / "facts.tsv", "--executor", "ray")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "No Ray cluster answers" in run(*command, "--address", f"127.0.0.1:{deaf.getsockname()[1]}", code=1).err
    assert "HOST:PORT" in run(*command, "--address", "head", code=2).err
    monkeypatch.setitem(sys.modules, "ray", None)
    assert "'ray' extra" in run(*command, code=2).err


def test_a_census_is_not_resumed_from_shards_of_the_other_kind(tmp_path, monkeypatch):
    graph, run = store(tmp_path, families()), Worker.run
    expected = mine(graph)

    def stop_at_the_second_shard(self, job):
        if job.shard == 1:
            raise KeyboardInterrupt
        return run(self, job)

    monkeypatch.setattr(executors, "_FACTS_PER_SHARD", graph.counts.facts // 2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("curate.mining.worker.BYTES_PER_FACT", 10**12)
        patch.setattr(Worker, "run", stop_at_the_second_shard)
        mine(graph)
    assert mine(graph) == expected


def test_a_stopped_run_is_not_resumed_for_other_rules(tmp_path, monkeypatch):
    graph = store(tmp_path, families())
    first, second = mine(graph)[:2]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(miner, "_ids", Mock(side_effect=KeyboardInterrupt))
        miner.score_rules(graph, [first.rule])
    assert miner.score_rules(graph, [second.rule]) == [second]

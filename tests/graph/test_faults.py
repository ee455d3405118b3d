"""Commands that are killed, stopped or short of disk end, when run again, with the bytes of an undisturbed one."""

import gzip
import json
import os
import resource
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count

import pytest

from curate.errors import InputError
from curate.files import text
from curate.graph import spans, sql, staging, tabular
from curate.graph.findings import Findings
from curate.graph.scratch import scratch
from curate.graph.sources import Selection, load_graph
from curate.graph.store import current_graph
from tests.commands import CURATE, run
from tests.graph.faulty_proxy import FaultyProxy
from tests.graph.test_dumps import DUMPS, LONG
from tests.oxigraph import oxigraph

# Runs curate, which takes one entity at a time and saves its place after each, and is killed as it reads the 20th.
MORTAL = """
import os, sys
from curate.cli import main
from curate.files import text
from curate.graph import findings, staging

staging.SECONDS_BETWEEN_SAVES, text._UTF8_BLOCK, text._PIECE = 0, 10, 10
findings.Findings.complete = lambda self, id, note=findings.Findings.complete: (
    note(self, id), id == "Q20" and os.kill(os.getpid(), 9)
)
sys.exit(main())
"""


def stored(store):
    return {path.name: path.read_bytes() for path in current_graph(store).folder.iterdir()}


def litter(store):
    return [path.name for path in store.rglob(".*") if path.name != ".lock"]


@pytest.fixture
def often(monkeypatch):
    """Small blocks, with the place saved after each."""
    monkeypatch.setattr(staging, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(text, "_PIECES_IN_BLOCK", 1)
    monkeypatch.setattr(text, "_UTF8_BLOCK", 2**13)
    monkeypatch.setattr(tabular, "_BLOCK", 2**13)
    monkeypatch.setattr(spans, "SPAN", 5000)  # so that a saved place is inside a block
    monkeypatch.setattr(os, "fsync", lambda _: None)


def test_a_killed_add_goes_on_from_its_place(tmp_path, monkeypatch):
    dump, store = tmp_path / "dump.json.gz", tmp_path / "work" / "graphs"
    dump.write_bytes(gzip.compress(LONG["json"]))
    load_graph([dump], None, tmp_path / "calm")
    assert subprocess.run([sys.executable, "-c", MORTAL, "graph", "add", dump, "--workers=1"]).returncode == -9
    assert len(litter(store)) == 1

    subjects, note = [], Findings.complete
    monkeypatch.setattr(text, "_UTF8_BLOCK", 10)
    monkeypatch.setattr(text, "_PIECE", 10)
    monkeypatch.setattr(Findings, "complete", lambda self, id: (subjects.append(id), note(self, id)))
    assert "Going on" in run("graph", "add", dump, "--workers=1").err
    assert subjects[0] == "Q19"  # the place is saved as a chunk's findings are about to be staged
    assert (stored(store), litter(store)) == (stored(tmp_path / "calm"), [])


def test_an_add_stopped_again_and_again_gets_to_the_end(tmp_path, monkeypatch, often):
    contents = [
        LONG["table"],
        DUMPS["json"],
        b"<a> <b> <c>, 1 .",
        DUMPS["truthy"] + LONG["truthy"][:50_000].rpartition(b"\n")[0],
    ]
    sources = [tmp_path / name for name in ("a.tsv", "b.json", "c.ttl", "d.nt")]
    for path, content in zip(sources, contents, strict=True):
        path.write_bytes(content)
    load_graph(sources, None, tmp_path / "calm")
    calls, save = count(1), staging.Staging._save

    def stop_at_every_third(self, at_once=False):
        if next(calls) % 3 == 0:
            raise KeyboardInterrupt
        save(self, at_once)

    monkeypatch.setattr(staging.Staging, "_save", stop_at_every_third)
    store = tmp_path / "graphs"
    for stops in range(50):
        with suppress(KeyboardInterrupt):
            load_graph(sources, None, store)
            assert stops > 8
            break
        assert len(litter(store)) == 1
    assert (stored(store), litter(store)) == (stored(tmp_path / "calm"), [])


def test_a_changed_file_of_the_same_name_is_read_afresh(tmp_path, often):
    dump = tmp_path / "dump.nt"
    dump.write_bytes(LONG["truthy"][:-20])
    with pytest.raises(InputError, match="cut off"):
        load_graph([dump], None, tmp_path / "graphs")
    dump.write_bytes(LONG["truthy"].replace(b"/P1>", b"/P2>"))
    assert list(load_graph([dump], None, tmp_path / "graphs").relations) == ["P2"]


def test_a_resumed_add_still_meets_a_cut(tmp_path, often):
    dump, allowed = tmp_path / "dump.nt", Selection(allow_cut_off=True)
    dump.write_bytes(LONG["truthy"][:-20])
    with pytest.raises(InputError, match="no facts"):
        load_graph([dump], None, tmp_path / "graphs", Selection(properties=("P2",), allow_cut_off=True))
    with pytest.raises(InputError, match="cut off"):
        load_graph([dump], None, tmp_path / "graphs")
    for store in ("graphs", "calm"):
        load_graph([dump], None, tmp_path / store, allowed)
    assert stored(tmp_path / "graphs") == stored(tmp_path / "calm")


def test_only_the_latest_stopped_work_is_kept_and_running_work_is_left_alone(tmp_path):
    with scratch(tmp_path, "running") as running:
        for key in "abcde":
            with suppress(KeyboardInterrupt), scratch(tmp_path, key) as work:
                work.save("key", key)
                os.utime(work.folder / "saved" / "key.json", (time.time() - 200 + ord(key),) * 2)
                raise KeyboardInterrupt
        with scratch(tmp_path, "running") as twin:
            assert twin.folder != running.folder and running.temporary.is_dir()
    assert sorted(json.loads(file.read_text()) for file in tmp_path.rglob("key.json")) == ["c", "d", "e"]


def test_an_add_that_cannot_write(tmp_path):
    (tmp_path / "facts.tsv").write_bytes(b"".join(LONG["table"].replace(b"P1", b"P%d" % n) for n in range(9)))
    done = subprocess.run(
        [*CURATE, "graph", "add", tmp_path / "facts.tsv"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n"), litter(tmp_path / "work" / "graphs")) == (1, 1, []), done.stderr
    assert run("graph", "add", tmp_path / "facts.tsv", "--json").json["counts"]["facts"] == 27_000


def test_ctrl_c_in_a_query_is_a_keyboard_interrupt(tmp_path):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits one that ignores it
    try:
        with sql.connect(tmp_path) as db, pytest.raises(KeyboardInterrupt) as stop, sql.faults("Summing"):
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
            db.execute("SELECT sum(hash(range)) FROM range(3_000_000_000)").fetchall()
    finally:
        signal.signal(signal.SIGINT, before)
    assert "interrupted" in str(stop.value.__cause__).lower()


def test_a_killed_fetch_asks_only_what_is_left(tmp_path):
    (tmp_path / "graph.nt").write_bytes(LONG["truthy"])
    store = tmp_path / "work" / "graphs"
    with oxigraph(tmp_path / "graph.nt", tmp_path) as url, FaultyProxy(url) as proxy:
        fetch = ["graph", "fetch", "--endpoint", proxy.url, "--properties", "P1", "--max-entities", "300"]
        proxy.fault = lambda number, query: (lambda _: victim.kill()) if number == 4 else None
        victim = subprocess.Popen([*CURATE, *fetch])
        assert victim.wait() == -signal.SIGKILL
        [replies] = store.glob("replies/*/")
        (replies / ".reply.json.gz.0.partial").touch()  # as a kill in the middle of a write leaves it
        run(*fetch)
        asked = [query for *_, query in proxy.requests]
        run(*fetch, "-w", tmp_path / "calm")
    assert len(asked) == len(set(asked)) + 1 > 6
    assert (stored(store), litter(store)) == (stored(tmp_path / "calm" / "graphs"), [])

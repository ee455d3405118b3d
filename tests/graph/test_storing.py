"""A graph is the same however many pieces, runs and merges it is stored in."""

import random
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

from curate.graph import coding, encoding, interning, sorting
from curate.graph.sorting import IntegerSet, Sorter, Space
from curate.graph.sources import Selection, load_graph
from curate.graph.store import TABLES

ENTITIES = [*(f"Q{n}" for n in range(40)), "P1", "Q1 a", "Zoë", "Zo\U0001f600", "Zo\uff21", "NULL", "a\\b", "w" * 300]
RELATIONS = [*(f"P{n}" for n in range(12)), "é"]
WD, WDT = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"


def cramp(monkeypatch):
    """As with a graph of billions of facts."""
    monkeypatch.setattr(interning, "PIECE", 2000)
    monkeypatch.setattr(encoding, "_LONGEST_RUN", 1500)
    monkeypatch.setattr(encoding, "_ROW_GROUP", 200)
    monkeypatch.setattr(sorting, "FAN_IN", 3)
    monkeypatch.setattr(coding, "_CACHED", 30)
    monkeypatch.setattr(coding, "KEY_BITS", 14)


def tables(graph):
    return [(graph.query(f"DESCRIBE {table}"), graph.query(f"FROM {table}")) for table in TABLES]


@pytest.mark.parametrize("properties", [(), ("P1", "P10", "é")])
def test_a_graph_stored_in_many_pieces(tmp_path, monkeypatch, properties):
    draw = random.Random(0).choice
    given = [(draw(ENTITIES), draw([*RELATIONS, "P31", "rdf:type"]), draw(ENTITIES)) for _ in range(700)]
    names = [(id, f"name {n}") for id in [*ENTITIES[5:20], "Q99", "P3"] for n in (2, 1, 2, 3)]
    files = tmp_path / "facts.tsv", tmp_path / "labels.tsv"
    for path, rows in zip(files, (given, names), strict=True):
        path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    whole = load_graph(files[:1], files[1], tmp_path / "whole", Selection(properties))
    cramp(monkeypatch)
    graph = load_graph(files[:1], files[1], tmp_path / "pieces", Selection(properties), workers=2)

    assert (graph.folder / "graph.json").read_text() == (whole.folder / "graph.json").read_text()
    assert tables(graph) == tables(whole)
    facts = {fact for fact in given if fact[1] in (properties or RELATIONS)}
    assert graph.ids == sorted(ENTITIES)
    stored = [(list(graph.relations)[r], graph.ids[s], graph.ids[o]) for r, s, o in graph.query("FROM facts")]
    assert stored == sorted((r, s, o) for s, r, o in facts)
    for id, relation in graph.relations.items():
        subjects, objects = (Counter(fact[end] for fact in facts if fact[1] == id) for end in (0, 2))
        expected = (subjects.total(), len(subjects), len(objects), list(subjects.values()).count(1))
        assert (relation.facts, relation.subjects, relation.objects, relation.subjects_with_one_object) == expected
    assert (graph.labels["Q5"], graph.aliases["Q5"]) == ("name 2", ["name 1", "name 3"])


def test_a_slice_stored_in_many_pieces(tmp_path, monkeypatch):
    draw = random.Random(1).randrange
    links = {(f"Q{draw(15)}", f"P{draw(3)}", f"Q{draw(40)}") for _ in range(300)}
    types = {(f"Q{n}", "P31", "Q50") for n in (1, 30, 45)} | {("Q2", "P31", "Q4167836"), ("Q1", "P31", "Q4167836")}
    lines = [f"<{WD}{s}> <{WDT}{r}> <{WD}{o}> .\n" for s, r, o in sorted(links | types)]
    lines += [f"<{WD}Special:EntityData/{id}> <http://schema.org/about> <{WD}{id}> .\n" for id in ("Q20", "Q99")]
    (tmp_path / "dump.nt").write_text("".join(lines))
    cramp(monkeypatch)
    graph = load_graph([tmp_path / "dump.nt"], None, tmp_path / "graphs")

    kept = {fact for fact in links if "Q2" not in fact}  # a category, which Q1 is only by mistake
    complete = {s for s, _, _ in kept} | {"Q20"}
    assert {id for (id,) in graph.query("SELECT id FROM entities WHERE complete")} == complete
    assert (graph.counts.complete, graph.counts.typed) == (len(complete), 3)
    assert graph.counts.frontier == len({o for _, _, o in kept} - complete)
    assert graph.left_out["facts on Wikimedia's housekeeping"] == len(links - kept) + 1


@pytest.mark.parametrize("spread", [3, 500, 10**12])
def test_integers_come_back_sorted_and_distinct(tmp_path, monkeypatch, spread):
    monkeypatch.setattr(sorting, "FAN_IN", 4)
    rng, found = np.random.default_rng(0), IntegerSet(Space(tmp_path, 400))
    arrays = [rng.integers(spread, size=rng.integers(60)) for _ in range(80)]
    arrays += [np.arange(50), np.arange(0)]  # a full run, and then nothing
    for array in arrays:
        found.add(array)
    blocks = list(found)
    assert np.concatenate(blocks).tolist() == np.unique(np.concatenate(arrays)).tolist()
    assert max(map(len, blocks)) < 200
    assert not list(tmp_path.iterdir())


def test_the_rows_of_one_key_come_back_together(tmp_path, monkeypatch):
    monkeypatch.setattr(sorting, "FAN_IN", 3)
    draw, sorter = random.Random(0).choice, Sorter(Space(tmp_path, 300), sorting.by_first_column)
    ids = [draw(["hub", draw(ENTITIES)]) for _ in range(600)]
    for start in range(0, len(ids), 20):
        sorter.add(pa.record_batch({"id": ids[start : start + 20]}))
    batches = [rows["id"].to_pylist() for rows in sorter]
    assert [id for batch in batches for id in batch] == sorted(ids)
    assert sum(len(set(batch)) for batch in batches) == len(set(ids)) > len(batches) > 3

import gzip
import io
import pickle
import sys
from itertools import chain, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curate.errors import InputError
from curate.files.tables import read_table
from curate.graph import tabular
from curate.graph.sources import Selection, load_graph
from curate.graph.store import Graph, current_graph

FACTS = [("Zoë", "born_in", "Köln"), ("007", "born_in", "NA"), ("Köln", "country", "1984"), ("NA", "country", "null")]
TSV = "".join("\t".join(fact) + "\n" for fact in FACTS)


@pytest.fixture
def load(tmp_path):
    def load(content, name="facts.tsv", labels=None, **selection):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        if labels is not None:
            (tmp_path / "labels.tsv").write_text(labels)
        labels_file = None if labels is None else tmp_path / "labels.tsv"
        return load_graph([tmp_path / name], labels_file, tmp_path / "it's [a] store", Selection(**selection))

    return load


def facts_of(graph):
    return {(subject, relation, object) for relation in graph.relations for subject, object in graph.pairs(relation)}


def test_every_format_gives_the_same_graph(load):
    graph = load(TSV)
    assert facts_of(graph) == set(FACTS)
    turtle = "".join(f"<{s}> <{r}> <{o}> .\n" for s, r, o in FACTS)
    others = [
        load(("Head;Relation;Tail\r\n" + TSV.replace("\t", ";")).encode("cp1252"), "facts.csv"),
        load("object,note,subject,predicate\n" + "".join(f"{o},,{s},{r}\n" for s, r, o in FACTS), "facts.csv"),
        load(TSV.replace("\t", " ") * 2, "train.txt"),
        load(gzip.compress(turtle.encode("utf-16")), "Facts.TTL.gz"),
    ]
    assert {other.fingerprint for other in others} == {graph.fingerprint}
    assert others[2].left_out == {"repeated facts": 4}
    assert load(TSV.replace("007\tborn_in\tNA", "NA\tborn_in\t007")).fingerprint != graph.fingerprint


CELLS = [
    "a",
    "b c",
    " a",
    "a ",
    "",
    '"a"',
    "e\u0301",
    "é",
    "a\xa0b",
    "'=a",
    "'a",
    "wd:Q1",
    "<x:y>",
    "---",
    "# a",
    "a,b",
    "a .",
    "^1901",
    "'a'@en",
]


@settings(max_examples=200)
@given(st.lists(st.lists(st.sampled_from(["a"] * 20 + CELLS), min_size=3, max_size=3), min_size=1, max_size=2))
def test_the_fast_path_takes_only_what_the_full_reader_would_not_change(tmp_path_factory, rows):
    block = "".join("\t".join(row) + "\n" for row in rows)
    if clean := tabular._clean(block.encode(), "\t", None):
        path = tmp_path_factory.getbasetemp() / "block.tsv"
        path.write_text("s\tr\to\n" + block)
        cells = ((row["s"], row["r"], tabular.without_final_dot(row["o"])) for row in read_table(path, list("sro")))
        read = [list(map(tabular.term, fact)) for fact in cells]
        assert read == rows
        assert all(map(all, rows))
        assert clean == block.encode()


def test_the_fast_path_takes_just_the_lines_of_three_cells():
    for ends in chain.from_iterable(product("\t\n\x0b ", repeat=size) for size in range(6)):
        block = "".join(f"a{end}" for end in (*ends, "\n"))
        is_regular = "\x0b" not in block and all(line.count("\t") == 2 for line in block.splitlines())
        assert bool(tabular._clean(block.encode(), "\t", None)) == is_regular, block


def test_a_fault_far_into_a_large_file_has_its_line(load):
    good = "".join(f"Q{n}\tP1\tQ{n + 1}\n" for n in range(70_000))
    with pytest.raises(InputError, match="line 70001: the object is missing"):
        load(good + "Q1\tP1\n" + good)
    assert ("Q1", "P2", "Q2") in facts_of(load(good + "\n wd:Q1\tP2\tQ2 \n"))


def test_labels_come_from_the_file_or_from_readable_ids(load):
    labels = "ID\tLabel\tAliases\nQ1\tParis\tLutetia|City of Light\nP1\tcapital of\t\nQ1\tParee\nQ2\t\n"
    graph = load("Q1\tP1\tQ2\nNew_York\tlocatedIn\tQ2\nQ2\tP2\tQ1\n", labels=labels)
    assert graph.labels == {"Q1": "Paris", "New_York": "New York"}
    assert graph.aliases == {"Q1": ["City of Light", "Lutetia", "Paree"]}
    assert [relation.label for relation in graph.relations.values()] == ["capital of", None, "located in"]
    assert graph.left_out == {"empty labels": 1}


@pytest.mark.parametrize("cell", ["Lutetia | Paname", "['Lutetia', 'Paname']", '["Lutetia", "Paname"]'])
def test_aliases_are_parted_by_bars_or_written_as_a_list(load, cell):
    assert load("Q1\tP1\tQ2\n", labels=f"id\tlabel\taliases\nQ1\tParis\t{cell}\n").aliases == {
        "Q1": ["Lutetia", "Paname"]
    }


def test_a_header_that_is_half_known_gets_a_warning(load, caplog):
    load("s\tp\tQ1\n", labels="Q1\tParis\n")
    assert not caplog.text
    load("object\tverb\tsubject\nQ1\tP1\tQ2\n", labels="id\taliases\nQ1\tLutetia\n")
    assert "facts.tsv, line 1 (object, verb, subject) is read as data" in caplog.text
    assert "labels.tsv, line 1 (id, aliases) is read as data" in caplog.text


def test_paths_may_be_text_and_an_empty_source_gets_a_warning(tmp_path, caplog):
    for name, content in {"facts.tsv": TSV, "more.nt": "", "labels.tsv": "007\tBond\n"}.items():
        (tmp_path / name).write_text(content)
    graph = load_graph([f"{tmp_path}/facts.tsv", f"{tmp_path}/more.nt"], f"{tmp_path}/labels.tsv", str(tmp_path))
    assert Graph(str(graph.folder)).labels["007"] == current_graph(str(tmp_path)).labels["007"] == "Bond"
    assert "more.nt is empty" in caplog.text


def test_a_relation_is_single_valued_from_three_subjects_in_four(load):
    lines = [f"s{n}\t{relation}\to\n" for relation, subjects in (("most", 4), ("fewer", 3)) for n in range(subjects)]
    graph = load("".join(lines) + "s0\tmost\tp\ns0\tfewer\tp\n")
    assert {id: relation.single_valued for id, relation in graph.relations.items()} == {"most": True, "fewer": False}


def test_plain_rdf_gives_facts_types_and_labels(load):
    graph = load(
        """@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :ada a :Person ; :bornIn :New%20York ; :age 36 ; :knows [] ; rdfs:label "Ada"@en-GB, "Ада"@ru .""",
        "graph",
    )
    assert graph.labels_of(graph.pairs("http://example.org/bornIn")[0]) == {
        "http://example.org/ada": "Ada",
        "http://example.org/New%20York": "New York",
    }
    assert graph.classes == {"http://example.org/ada": ["http://example.org/Person"]}
    assert sum(graph.left_out.values()) == 3


@pytest.mark.parametrize(
    ("name", "content", "labels", "cause"),
    [
        ("g.tsv", "", None, "g.tsv is empty"),
        ("g.tsv", "subject\trelation\tobject\n", None, "has no facts"),
        ("g.tsv", "a\tP31\tb\n", None, "has no facts.*1 types"),
        ("g.tsv", "a\tb\n" + TSV, None, "line 1: the object is missing"),
        ("g.tsv", TSV + "a\tb\tc\td\n", None, "line 5: 4 cells"),
        ("g.tsv", "a\tb\nc\td\n", None, "line 1: expected 3 cells"),
        ("g.tsv", "Ana Li\tNew York\nBo Wu\tSan Jose\n", None, "line 1: expected 3 cells"),
        ("g.tsv", TSV + "a\tb\t" + "c" * 3_000_000, None, "longer than the limit"),
        ("g.tsv", TSV, "Cologne\tKöln\n", "labels nothing in the graph"),
        ("g.nt", "<x:a> <x:b> <x:c> .\n<x:a> oops .\n", None, "line 2: not valid RDF"),
        ("g.ttl", "<a> <b> <c> .\n\nno:a <b> <c> .\n<a> <b> <d> .\n", None, "line 3: not valid RDF"),
        ("g.ttl", "<a> <b> " + "<<( <a> <b> " * 100_000, None, "nested deeper"),
        ("g.rdf", '<?xml version="1.0"?>', None, "is XML"),
    ],
    ids=range(13),
)
def test_a_bad_source_gets_one_message_and_leaves_nothing(load, tmp_path, name, content, labels, cause):
    with pytest.raises(InputError, match=cause):
        load(content, name, labels)
    assert {path.name for path in (tmp_path / "it's [a] store").iterdir()} <= {".lock"}


def test_a_source_is_read_once_and_the_last_is_current(load, monkeypatch):
    first = load(TSV)
    assert current_graph(load("a\tb\tc\n").folder.parent).counts.facts == 1
    monkeypatch.delattr(tabular, "read_facts")
    assert load(TSV).folder == first.folder == current_graph(first.folder.parent).folder
    assert pickle.loads(pickle.dumps(first)).ids == first.ids


def test_standard_input_is_a_source(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(TSV.encode()))))
    assert facts_of(load_graph([Path("-")], None, tmp_path)) == set(FACTS)


def test_a_newer_format_is_refused(load):
    header = load(TSV).folder / "graph.json"
    header.write_text(header.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(InputError, match=r"format 2.*Upgrade"):
        Graph(header.parent)


@pytest.mark.slow
def test_codex_is_the_same_as_a_table_and_as_rdf(real_data, tmp_path):
    table, rdf = (
        load_graph([real_data / "wikidata" / name], None, tmp_path) for name in ("codex-m.tsv", "codex-m.nt.gz")
    )
    assert (table.counts.facts, table.counts.entities) == (206_205, 17_050)
    assert facts_of(table) == facts_of(rdf)
    assert rdf.relations["P27"].single_valued
    assert not rdf.relations["P106"].single_valued

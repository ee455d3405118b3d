import bz2
import gzip
import json
import random
import re
import sys

import pytest

from curate.errors import InputError
from curate.files import limits, text
from curate.graph import chunks, rdf, sources, spans
from curate.graph.sources import Selection, load_graph

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

WD, WDT = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
COMPRESSORS = [gzip.compress, bz2.compress, zstd.compress]

# A person (Q1) born in a town (Q2), which is a kind of city, in a country (Q3); and a category (Q4).
TRUTHY = {
    "Q1": [("P31", "Q5"), ("P19", "Q2"), ("P27", "Q3"), ("P910", "Q4")],
    "Q2": [("P31", "Q9"), ("P17", "Q3")],
    "Q4": [("P31", "Q4167836"), ("P361", "Q3")],
    "Q9": [("P279", "Q515")],
    "P19": [("P2302", "Q19474404")],
}
LABELS = {"Q1": {"mul": "Zoë"}, "Q2": {"mul": "Köln", "en": "Cologne", "fr": 'La "ville"'}, "P19": {"en": "born in"}}


def statement(object, rank="normal"):
    snak = {"snaktype": object}
    if object.startswith("Q"):
        snak = {"snaktype": "value", "datavalue": {"value": {"entity-type": "item", "numeric-id": int(object[1:])}}}
    return {"mainsnak": snak, "rank": rank}


def entities():
    for id, facts in TRUTHY.items():
        claims = {property: [statement(object), statement("Q77", "deprecated")] for property, object in facts}
        if id == "Q1":
            claims["P27"] = [statement("Q78"), statement("Q3", "preferred")]
            claims["P22"] = [statement("somevalue")]
            claims["P40"] = [statement("novalue", "preferred"), statement("Q79")]
        labels = {code: {"value": text} for code, text in LABELS.get(id, {}).items()}
        yield {"id": id, "labels": labels or [], "aliases": {"en": [{"value": f"{id} too"}]}, "claims": claims}


def json_dump(records):
    return ("[\n" + ",\n".join(map(json.dumps, records)) + "\n]\n").encode()


def truthy_dump():
    lines = [f"<{WD}Q1> <{WDT}P22> _:b1 .", f"<{WD}Q1> <{WDT}P25> <http://www.wikidata.org/.well-known/genid/1> ."]
    lines += [f'<{WD}Q1> <{WDT}P569> "1990"^^<x:date> .', f"<{WD}Q1> <{WDT}P856> <https://example.org/> ."]
    lines += [f"<{WD}Q1> <http://www.wikidata.org/prop/direct-normalized/P214> <https://example.org/1> ."]
    for id, facts in TRUTHY.items():
        lines.append(f"<https://www.wikidata.org/wiki/Special:EntityData/{id}> <http://schema.org/about> <{WD}{id}> .")
        lines += [f"<{WD}{id}> <{WDT}{property}> <{WD}{object}> ." for property, object in facts * 2]
        lines += [f"<{WD}{id}> {LABEL} {json.dumps(text)}@{code} ." for code, text in LABELS.get(id, {}).items()]
        lines.append(f'<{WD}{id}> <http://www.w3.org/2004/02/skos/core#altLabel> "{id} too"@en .')
    return ("\n".join(lines) + "\n").encode()


DUMPS = {"json": json_dump(entities()), "truthy": truthy_dump()}


@pytest.fixture
def load(tmp_path):
    def load(content, **selection):
        (tmp_path / "dump").write_bytes(content)
        return load_graph([tmp_path / "dump"], None, tmp_path / "graphs", Selection(**selection))

    return load


def facts_of(graph):
    return {f"{subject} {id} {object}" for id in graph.relations for subject, object in graph.pairs(id)}


@pytest.mark.parametrize("dump", DUMPS)
def test_a_dump_gives_the_best_ranked_facts_between_entities(load, dump):
    graph = load(DUMPS[dump])
    assert facts_of(graph) == {"Q1 P19 Q2", "Q1 P27 Q3", "Q2 P17 Q3", "Q9 P279 Q515"}
    assert graph.labels == {"Q1": "Zoë", "Q2": "Cologne"}
    assert graph.aliases["Q1"] == ["Q1 too"]
    assert graph.classes == {"Q1": ["Q5"], "Q2": ["Q9"]}
    assert [(r.id, r.label) for r in graph.relations.values() if r.constrained] == [("P19", "born in")]
    assert graph.query("SELECT id FROM entities WHERE complete") == [("Q1",), ("Q2",), ("Q9",)]
    assert graph.left_out["unknown values and no-values"] == 2


def test_every_form_of_the_dumps_gives_one_graph(load):
    forms = [compress(dump[:99]) + compress(dump[99:]) for dump in DUMPS.values() for compress in COMPRESSORS]
    forms.append(json.dumps({"entities": {entity["id"]: entity for entity in entities()}}).encode())
    forms.append(json.dumps(list(entities()), indent=1).encode())
    assert len({load(form).fingerprint for form in forms}) == 1


@pytest.mark.parametrize("dump", DUMPS)
def test_a_selection_narrows_a_dump(load, dump):
    assert facts_of(load(DUMPS[dump], properties=("P27", "P910"))) == {"Q1 P27 Q3"}
    cities = load(DUMPS[dump], classes=("Q515",), language="FR")
    assert (facts_of(cities), cities.labels, cities.is_slice) == ({"Q2 P17 Q3"}, {"Q2": 'La "ville"'}, True)
    assert facts_of(load(DUMPS[dump], keep_housekeeping=True)) >= {"Q1 P910 Q4", "Q4 P361 Q3"}


LONG = {
    "json": json_dump({"id": f"Q{n}", "claims": {"P1": [statement(f"Q{n}000")]}} for n in range(1, 3001)),
    "truthy": "".join(f"<{WD}Q{n}> <{WDT}P1> <{WD}Q{n}000> .\n" for n in range(1, 3001)).encode(),
    "table": "".join(f"Q{n}\tP1\tQ{n}000\n" for n in range(1, 3001)).encode(),
}


@pytest.mark.parametrize(
    ("dump", "compress"),
    [("json", bytes), ("truthy", bytes), ("json", zstd.compress), ("truthy", gzip.compress), ("table", gzip.compress)],
)
def test_a_cut_off_file_is_refused_unless_its_start_is_asked_for(load, dump, compress):
    whole = compress(LONG[dump])
    cut = whole[: len(whole) * 9 // 10]
    with pytest.raises(InputError, match=r"cut off.*--allow-cut-off"):
        load(cut)
    graph = load(cut, allow_cut_off=True)
    assert 1000 < graph.counts.facts < 3000
    assert all(object == subject + "000" for subject, object in graph.pairs("P1"))
    assert graph.source["cut_off"]


@pytest.mark.parametrize("dump", ["json", "truthy"])
def test_a_damaged_line_in_a_dump_is_named(load, dump):
    lines = LONG[dump].split(b"\n")
    lines[2000] = lines[2000][:30]
    with pytest.raises(InputError, match="line 2001: not valid"):
        load(b"\n".join(lines), allow_cut_off=True)


@pytest.mark.slow
@pytest.mark.parametrize("dump", ["json", "truthy"])
def test_several_processes_give_what_one_gives_up_to_a_cut(tmp_path, monkeypatch, dump):
    monkeypatch.setattr(text, "_UTF8_BLOCK", 5000)
    monkeypatch.setattr(sources, "_LARGE", 0)
    monkeypatch.setattr(chunks, "_SECONDS_BEFORE_WORKERS", 1e-9)
    monkeypatch.setattr("curate.workers._SECONDS_WORTH_SENDING", 0)
    (tmp_path / "dump").write_bytes(gzip.compress(LONG[dump])[:-900])
    one, two = (
        load_graph([tmp_path / "dump"], None, tmp_path / f"{n}", Selection(allow_cut_off=True), None, n) for n in (1, 2)
    )
    assert (one.folder / "graph.json").read_text() == (two.folder / "graph.json").read_text()
    assert 2000 < two.counts.facts < 3000


@pytest.mark.parametrize(("right", "wrong"), [('"normal"', '"Normal"'), ('"snaktype": "value"', '"snaktype": "val"')])
def test_an_unknown_rank_or_kind_of_value_is_refused(load, right, wrong):
    with pytest.raises(InputError, match=r"line 2: not an entity.*(Normal|'val')"):
        load(DUMPS["json"].replace(right.encode(), wrong.encode()))


def labelled(dump, name):
    """`LONG`, with a label on line 2001."""
    lines = LONG[dump].split(b"\n")
    forms = {
        "json": b'{"id": "Q1", "labels": {"en": {"value": "%s"}}},',
        "truthy": f'<{WD}Q1> {LABEL} "%s"@en .'.encode(),
    }
    return b"\n".join([*lines[:2000], forms[dump] % name, *lines[2000:]])


def outcome(folder, content, workers=1):
    """The graph's fingerprint and counts, or the error."""
    folder.mkdir()
    (folder / "dump").write_bytes(content)
    try:
        graph = load_graph([folder / "dump"], None, folder, None, None, workers)
    except InputError as error:
        return str(error).replace(str(folder), "")
    return graph.fingerprint, graph.counts.facts, graph.labels, graph.left_out


def with_late_returns(content):
    return content[:200_000] + content[200_000:].replace(b"\n", b"\r\n")


@pytest.fixture
def small_spans(monkeypatch):
    for module in ("curate.files.streams", "curate.files.text", "curate.graph.spans"):
        monkeypatch.setattr(f"{module}.HEAD", 5000)
    monkeypatch.setattr(spans, "SPAN", 30_000)
    monkeypatch.setattr(spans, "BLOCK", 7000)
    monkeypatch.setattr(text, "_UTF8_BLOCK", 11_000)
    monkeypatch.setattr(limits, "LINE_LENGTH", 50_000)


@pytest.mark.parametrize("dump", DUMPS)
@pytest.mark.parametrize(
    ("name", "change", "expected"),
    [
        ("Zoë".encode(), bytes, "3000, {'Q1': 'Zoë'}"),
        ("Zoë".encode(), bytes.rstrip, "3000, {'Q1': 'Zoë'}"),
        ("Zoë".encode(), with_late_returns, "3000, {'Q1': 'Zoë'}"),
        ("Zoë".encode("cp1252"), bytes, "3000, {'Q1': 'Zoë'}"),
        (b'"', bytes, "line 2001: not valid"),
        (b'"', with_late_returns, "line 2001: not valid"),
        (b"long" * 30_000, bytes, "line 2001: longer than the limit"),
        (b"Zoe", lambda content: content[:-20], "ends in the middle of line 300"),
    ],
    ids=["regular", "no last end", "returns", "cp1252", "fault", "returns and fault", "long line", "cut"],
)
def test_a_plain_file_gives_what_its_stream_gives(tmp_path, small_spans, dump, name, change, expected):
    content = change(labelled(dump, name))
    plain = outcome(tmp_path / "plain", content)
    assert plain == outcome(tmp_path / "stream", gzip.compress(content, 1))
    assert expected in str(plain)


@pytest.mark.slow
@pytest.mark.parametrize(("dump", "name"), [("json", "Zoë".encode("cp1252")), ("truthy", b'"')])
def test_several_processes_read_a_plain_file_as_one_does(tmp_path, monkeypatch, small_spans, dump, name):
    monkeypatch.setattr(chunks, "_SECONDS_BEFORE_WORKERS", 1e-9)
    monkeypatch.setattr("curate.workers._SECONDS_WORTH_SENDING", 0)
    content = labelled(dump, name)
    assert outcome(tmp_path / "two", content, workers=2) == outcome(tmp_path / "one", content)


@pytest.mark.parametrize("dump", DUMPS)
def test_a_regular_plain_file_is_read_by_spans_alone(load, monkeypatch, small_spans, dump):
    monkeypatch.delattr(chunks, "_read_runs")
    assert load(labelled(dump, "Zoë".encode())).counts.facts == 3000


def test_the_sieve_changes_nothing_that_the_parser_would_find(load, monkeypatch, tmp_path):
    subjects = [f"<{WD}Q1>", f"<{WD}Q22>", f"<{WD}P3>", f"<{WD}Q1-S2>", "_:b"]
    predicates = [f"<{WDT}P1>", f"<{WDT}P2>", f"<{WDT[:-1]}-normalized/P1>", LABEL, "<http://schema.org/name>"]
    objects = [*subjects, "<https://example.org/>", '"a> <b"', '"c"@en', '"d"@mul', '"e"@de', '"f"@sen', '"1"^^<x:n>']
    objects += ['"g\\"@x"', '"h"@zh-hans', f"<{WD}Q5x>"]
    draw = random.Random(0).choice
    lines = [f"{draw(subjects)} {draw(predicates)} {draw(objects)} ." for _ in range(3000)]
    monkeypatch.setattr(spans, "BLOCK", 700)
    content = "\n".join([*lines, "", '# <a> <b> "c" .', lines[0] + " # too"]).encode()
    sifted = load(content)
    monkeypatch.setattr(rdf, "sift", lambda lines, *_: lines)
    parsed = load_graph([tmp_path / "dump"], None, tmp_path / "parsed")
    assert (sifted.fingerprint, sifted.left_out) == (parsed.fingerprint, parsed.left_out)


@pytest.mark.parametrize("dump", DUMPS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dump_that_windows_saved(load, dump, encoding):
    saved = DUMPS[dump].decode().replace("\n", "\r\n").encode(encoding)
    assert load(saved).fingerprint == load(DUMPS[dump]).fingerprint


@pytest.mark.parametrize("link", ["", ":spouse :sameAs wdt:P26 .", ":ida wdt:P27 :peru ."])
def test_wikidatas_prefix_does_not_hide_a_graphs_own_facts(load, link):
    turtle = f"""@prefix : <http://example.org/> . @prefix schema: <http://schema.org/> . @prefix wdt: <{WDT}> .
        :ida a schema:Person ; schema:spouse :max ; schema:birthPlace :lima . {link}"""
    graph = load(turtle.encode())
    assert (graph.counts.facts, graph.counts.typed, graph.left_out) == (2 + bool(link), 1, {})


def test_a_faulty_last_line_is_no_cut_but_every_cut_of_it_is(load):
    line = json.dumps({"id": "Q1", "claims": {"P1": [statement("Q2")]}, "note": "}"}).encode()
    with pytest.raises(InputError, match="line 2: not valid JSON"):
        load(line + b"\n" + line[:-1] + b",}", allow_cut_off=True)
    for end in (match.end() for match in re.finditer(rb"\},?(?!$)", line)):
        with pytest.raises(InputError, match="cut off"):
            load(line + b"\n" + line[:end])


@pytest.mark.parametrize(
    ("name", "fact", "label"),
    [
        ("Q42.json", "Q42 P19 Q350", "Douglas Adams"),
        ("Q42.ttl", "Q42 P19 Q350", "Douglas Adams"),
        ("json-dump-head.json.gz", "Q31 P36 Q239", "Belgium"),
        ("truthy-dump-head.nt", "Q26 P17 Q145", "Northern Ireland"),
    ],
)
def test_wikidatas_own_files_load(real_data, tmp_path, caplog, name, fact, label):
    graph = load_graph([real_data / "wikidata" / "formats" / name], None, tmp_path)
    assert fact in facts_of(graph)
    assert graph.labels[fact.split()[0]] == label
    assert all(re.fullmatch(r"Q\d+", id) for id in graph.ids)
    assert all(re.fullmatch(r"P\d+", id) for id in graph.relations)
    assert graph.is_slice
    assert ("no closing bracket" in caplog.text) == (name == "json-dump-head.json.gz")

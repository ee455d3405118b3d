"""Loading a graph from files."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from curate import __version__
from curate.errors import InputError
from curate.files import arguments
from curate.files.arguments import Paths
from curate.files.canonical import digest, file_sha256
from curate.files.streams import STANDARD_INPUT, CutOff, Stream, open_bytes, shown, suffix
from curate.graph import tabular
from curate.graph.encoding import encode, keep
from curate.graph.labelling import read_labels
from curate.graph.selection import Selection
from curate.graph.staging import Staging, staging
from curate.graph.store import Graph, make_current
from curate.graph.wikidata import INSTANCE_OF
from curate.progress import log, progress

__all__ = ["Selection", "load_graph"]

_READERS_VERSION = 3  # raise it when the same files would give another graph, so that stored ones are not reused
_LARGE = 8 * 2**20  # bytes, beyond which reading shows its progress
_TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")


def _format(stream: Stream, extension: str) -> str:
    head = re.sub(rb"\A[\xef\xbb\xbf\xfe\xff]+", b"", stream.head.replace(b"\0", b""))
    start = re.sub(rb"(?m)^\s*#.*", b"", head[:20_000]).lstrip()
    if start.startswith((b"{", b"[")):
        if re.search(rb'"(claims|labels)"\s*:\s*[{\[]', head) and re.search(rb'"id"\s*:\s*"[QPL]\d+"', head):
            return "wikidata-json"
        if re.search(rb'"@(context|graph)"\s*:', start):
            raise InputError(f"{stream.name} is JSON-LD. Give the graph as N-Triples, Turtle, TSV or CSV.")
        if re.match(rb'{\s*"head"\s*:\s*{.*?"vars"', start, re.DOTALL):
            raise InputError(f"{stream.name} is a SPARQL result in JSON. Download it as TSV or CSV.")
    if start.startswith((b"<?xml", b"<rdf:RDF", b"<!DOCTYPE", b"<!doctype", b"<html")):
        raise InputError(f"{stream.name} is XML or HTML. Give the graph as N-Triples, Turtle, TSV or CSV.")
    if extension in (".ttl", ".turtle", ".n3") or re.match(rb"(?i)@?(prefix\s+\S*:|base)\s*<", start):
        return "turtle"
    triple = re.match(rb"(<\S+>|_:\S+)\s+<\S+>\s+\S.*\.\s*(\n|$)", start)
    return "ntriples" if extension in (".nt", ".ntriples") or (triple and extension not in _TABLE_SUFFIXES) else "table"


def _read(path: Path, selection: Selection, staged: Staging) -> None:
    size = path.stat().st_size if path != STANDARD_INPUT and path.is_file() else None
    showing = progress(f"Reading {shown(path)}, in bytes", size) if size is None or size > _LARGE else nullcontext()
    with showing as advance, open_bytes(path, advance) as stream:
        format = _format(stream, suffix(path))
        if format == "table":
            tabular.read_facts(stream, suffix(path), selection, staged)
        elif format == "wikidata-json":
            from curate.graph.json_dump import read_entities

            read_entities(stream, selection.language, staged)
        else:
            from curate.graph import rdf

            (rdf.read_turtle if format == "turtle" else rdf.read_ntriples)(stream, selection.language, staged)
            if not stream.head.strip():  # as a failed export leaves it, which would go unseen among other sources
                log.warning("%s is empty.", stream.name)


def _identify(path: Path) -> dict[str, Any]:
    """A file's name and checksum. A pipe can be read only once, so it has none."""
    if path == STANDARD_INPUT or path.is_fifo():
        return {"name": "standard input" if path == STANDARD_INPUT else "pipe"}
    with open_bytes(path):  # for its errors
        return {"name": path.name, "sha256": file_sha256(path)}


def _warn_of_doubts(graph: Graph, selection: Selection) -> None:
    if absent := [id for id in selection.properties if id not in graph.relations and id != INSTANCE_OF]:
        log.warning("No facts were found for %s.", ", ".join(absent))
    if selection.columns:
        return
    advice = "If a table has another order of columns, state it: curate graph add --columns %s"
    if order := _likelier_order(graph):
        log.warning(f"Most of the relations are entities too. {advice}", order)
    elif graph.counts.relations > max(100, graph.counts.entities // 2):
        log.warning(f"The graph has nearly as many relations as entities. {advice}", "subject,object,relation")


def _likelier_order(graph: Graph) -> str | None:
    """Subjects and objects are largely the same things, so the column that shares none with the others is suspect."""
    named = "FROM entities WHERE id IN (SELECT id FROM relations)"
    if 2 * graph.query(f"SELECT count(*) {named}")[0][0] <= graph.counts.relations:
        return None
    for column, other, order in (
        ("subject", "object", "relation,subject,object"),
        ("object", "subject", "subject,object,relation"),
    ):
        if not graph.query(
            f"FROM facts WHERE {column} IN (SELECT {other} FROM facts UNION SELECT code {named}) LIMIT 1"
        ):
            return order
    return None


def _check_labels(graph: Graph, path: Path, ids: set[str], language: str) -> None:
    if not ids and "labels in other languages" in graph.left_out:
        raise InputError(f"{path} has no labels in the language {language!r}. Name theirs with --language.")
    if not (ids & graph.relations.keys() or graph.labels_of(ids)):
        example = f" It has ids such as {min(ids)!r}, and the graph {graph.ids[0]!r}." if ids else ""
        raise InputError(f"{path} labels nothing in the graph: give the id first, then the label.{example}")


def load_graph(
    sources: Sequence[Path | str],
    labels: Paths | None,
    store: Path | str,
    selection: Selection | None = None,
    memory_limit: str | None = None,
) -> Graph:
    """Store the graph that `sources` make together, and make it the current one. Files seen before are not read again.

    A source is a table of triples, N-Triples, Turtle or Wikidata's JSON, plain or compressed; `-` is standard input.
    """
    if not sources:
        raise InputError("Name at least one file of facts.")
    selection = (selection or Selection()).checked()
    paths, label_files, store = arguments.paths(sources), arguments.paths(labels or ()), Path(store)
    files = [_identify(path) for path in [*paths, *label_files]]
    source: dict[str, Any] = {"files": files[: len(paths)]}
    if label_files:
        source["labels"] = files[-1] if len(label_files) == 1 else files[len(paths) :]
    source |= {name: value for name, value in asdict(selection).items() if value != getattr(Selection, name)}
    piped = any("sha256" not in file for file in files)
    folder = store / digest(_READERS_VERSION, source)[:16]
    if not piped and folder.is_dir():
        return make_current(Graph(folder))
    # Of the selection, only the language and the columns change what is staged.
    key = "" if piped else digest(__version__, _READERS_VERSION, source["files"], selection.language, selection.columns)
    with staging(store, key) as staged:
        for path in staged.unread_sources(paths):
            try:
                _read(path, selection, staged)
            except CutOff as error:
                if not selection.allow_cut_off and type(error) is CutOff:
                    advice = "Get it again, or keep what it has with `curate graph add --allow-cut-off`."
                    raise InputError(f"{error} {advice}") from error
                log.warning("%s What came before is kept.", error)
                source["cut_off"] = True
                staged.saving = False  # a resumed command must meet the cut too
        labelled = read_labels(label_files, selection.language, staged)
        graph = encode(staged, selection, source, " + ".join(map(shown, sources)), memory_limit)
        for path, ids in labelled.items():
            _check_labels(graph, path, ids, selection.language)
        _warn_of_doubts(graph, selection)
        return make_current(keep(graph, store / digest(graph.fingerprint, source)[:16] if piped else folder))

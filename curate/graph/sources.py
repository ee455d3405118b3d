"""Loading a graph from files."""

import json
import re
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from dataclasses import asdict
from itertools import filterfalse
from pathlib import Path
from typing import Any

from curate import __version__
from curate.errors import InputError
from curate.files import arguments
from curate.files.arguments import Paths
from curate.files.canonical import digest, file_sha256
from curate.files.streams import STANDARD_INPUT, CutOff, Stream, open_bytes, shown, suffix
from curate.graph.labelling import read_labels
from curate.graph.selection import Selection
from curate.graph.spans import plain_file
from curate.graph.staging import Staging, staging
from curate.graph.store import Graph, make_current
from curate.graph.wikidata import INSTANCE_OF
from curate.progress import log, progress

__all__ = ["Selection", "load_graph"]

_READERS_VERSION = 3  # raise it when the same files would give another graph, so that stored ones are not reused
_LARGE = 8 * 2**20  # bytes, beyond which reading shows its progress, and checksums have a thread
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


def _read(path: Path, selection: Selection, staged: Staging, workers: int) -> None:
    size = path.stat().st_size if path != STANDARD_INPUT and path.is_file() else None
    is_long = size is None or size > _LARGE
    showing = progress(f"Reading {shown(path)}, in bytes", size) if is_long else nullcontext(lambda steps=1: None)
    with showing as advance, open_bytes(path, advance) as stream:
        format = _format(stream, suffix(path))
        if format == "table":
            from curate.graph.tabular import read_facts

            read_facts(stream, suffix(path), selection, staged)
        elif format == "wikidata-json":
            from curate.graph.json_dump import read_entities

            read_entities(stream, plain_file(path, stream, advance), selection.language, staged, workers)
        else:
            from curate.graph import rdf

            if format == "turtle":
                rdf.read_turtle(stream, selection.language, staged)
            else:
                rdf.read_ntriples(stream, plain_file(path, stream, advance), selection.language, staged, workers)
            if not stream.head.strip():  # as a failed export leaves it, which would go unseen among other sources
                log.warning("%s is empty.", stream.name)


def _is_pipe(path: Path) -> bool:
    return path == STANDARD_INPUT or path.is_fifo()


def _identify(files: Sequence[Path]) -> list[dict[str, str]]:
    """Each file's name and checksum. A pipe can be read only once, so it has none."""
    return [
        {"name": "standard input" if path == STANDARD_INPUT else "pipe"}
        if _is_pipe(path)
        else {"name": path.name, "sha256": file_sha256(path)}
        for path in files
    ]


def _identify_meanwhile(files: Sequence[Path]) -> Future[list[dict[str, str]]]:
    """Large files' checksums take a good part of the time of reading them, so another thread does that."""
    identified: Future[list[dict[str, str]]] = Future()

    def work() -> None:
        try:
            identified.set_result(_identify(files))
        except OSError as error:
            identified.set_exception(error)

    if sum(path.stat().st_size for path in files if not _is_pipe(path)) > _LARGE:
        threading.Thread(target=work, daemon=True).start()  # a pool's thread would hold up Ctrl-C
    else:
        work()
    return identified


def _was_added(files: Sequence[Path], store: Path) -> bool:
    """Whether a stored graph came from files of these names."""
    for header in store.glob("*/graph.json"):
        with suppress(OSError, ValueError, KeyError):
            if [file["name"] for file in json.loads(header.read_bytes())["source"]["files"]] == [p.name for p in files]:
                return True
    return False


def _source(files: list[dict[str, str]], labels: list[dict[str, str]], selection: Selection) -> dict[str, Any]:
    source: dict[str, Any] = {"files": files}
    if labels:
        source["labels"] = labels[0] if len(labels) == 1 else labels
    return source | {name: value for name, value in asdict(selection).items() if value != getattr(Selection, name)}


def _read_all(files: Sequence[Path], selection: Selection, staged: Staging, workers: int) -> bool:
    """Returns whether one was cut off."""
    cut_off = False
    for path in staged.unread_sources(files):
        try:
            _read(path, selection, staged, workers)
        except CutOff as error:
            if not selection.allow_cut_off and type(error) is CutOff:
                advice = "Get it again, or keep what it has with `curate graph add --allow-cut-off`."
                raise InputError(f"{error} {advice}") from error
            log.warning("%s What came before is kept.", error)
            cut_off = True
            staged.saving = False  # a resumed command must meet the cut too
    return cut_off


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
    workers: int = 1,
) -> Graph:
    """Store the graph that `sources` make together, and make it the current one. Files seen before are not read again.

    A source is a table of triples, N-Triples, Turtle or Wikidata's JSON, plain or compressed; `-` is standard input.
    A large dump is read by `workers` processes.
    """
    if not sources:
        raise InputError("Name at least one file of facts.")
    selection = (selection or Selection()).checked()
    paths, label_files, store = arguments.paths(sources), arguments.paths(labels or ()), Path(store)
    for path in filterfalse(_is_pipe, [*paths, *label_files]):
        with open_bytes(path):  # for its errors, before any long work
            pass
    piped = any(map(_is_pipe, [*paths, *label_files]))
    files, labelling = _identify_meanwhile(paths), _identify(label_files)

    def folder() -> Path:
        return store / digest(_READERS_VERSION, _source(files.result(), labelling, selection))[:16]

    if not piped and _was_added(paths, store) and folder().is_dir():
        return make_current(Graph(folder()))
    # Of the selection, only the language and the columns change what is staged.
    key = digest(__version__, _READERS_VERSION, [path.name for path in paths], selection.language, selection.columns)
    with staging(store) if piped else staging(store, key, files) as staged:
        cut_off = _read_all(paths, selection, staged, workers)
        labelled = read_labels(label_files, selection.language, staged)
        source = _source(files.result(), labelling, selection) | ({"cut_off": True} if cut_off else {})
        from curate.graph.encoding import (  # with Arrow, which a graph that is stored already can do without
            encode,
            keep,
        )

        graph = encode(staged, selection, source, " + ".join(map(shown, sources)), memory_limit, workers)
        for path, ids in labelled.items():
            _check_labels(graph, path, ids, selection.language)
        graph = keep(graph, store / digest(graph.fingerprint, source)[:16] if piped else folder())
    _warn_of_doubts(graph, selection)
    return make_current(graph)

"""Loading a graph from files."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from curate import __version__
from curate.errors import InputError
from curate.files.canonical import digest, file_sha256
from curate.files.streams import STANDARD_INPUT, CutOff, Stream, open_bytes, shown, suffix
from curate.graph import tabular
from curate.graph.encoding import encode, keep
from curate.graph.selection import Selection
from curate.graph.staging import Staging, staging
from curate.graph.store import Graph, make_current
from curate.graph.wikidata import INSTANCE_OF
from curate.progress import log, progress

__all__ = ["Selection", "load_graph"]

_READERS_VERSION = 2  # raise it when the same files would give another graph, so that stored ones are not reused
_LARGE = 8 * 2**20  # bytes, beyond which reading shows its progress
_TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")


def _format(stream: Stream, extension: str) -> str:
    head = re.sub(rb"\A[\xef\xbb\xbf\xfe\xff]+", b"", stream.head.replace(b"\0", b""))
    start = re.sub(rb"(?m)^\s*#.*", b"", head[:20_000]).lstrip()
    if start.startswith((b"{", b"[")) and re.search(rb'"(claims|labels|entities)"\s*:\s*[{\[]', head):
        return "wikidata-json"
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
            tabular.read_facts(stream, suffix(path), staged)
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
    if graph.counts.relations > max(100, graph.counts.entities // 2):
        log.warning("The graph has nearly as many relations as entities. Are the columns subject, relation, object?")


def load_graph(
    sources: Sequence[Path | str],
    labels: Path | str | None,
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
    paths, labels, store = list(map(Path, sources)), Path(labels) if labels else None, Path(store)
    files = [_identify(path) for path in [*paths, *filter(None, [labels])]]
    source: dict[str, Any] = {"files": files[: len(sources)]} | ({"labels": files[-1]} if labels else {})
    source |= {name: value for name, value in asdict(selection).items() if value != getattr(Selection, name)}
    piped = any("sha256" not in file for file in files)
    folder = store / digest(_READERS_VERSION, source)[:16]
    if not piped and folder.is_dir():
        return make_current(Graph(folder))
    # Of the selection, only the language changes what is staged.
    key = "" if piped else digest(__version__, _READERS_VERSION, source["files"], selection.language)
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
        labelled = tabular.read_labels(labels, staged) if labels else set()
        graph = encode(staged, selection, source, " + ".join(map(shown, sources)), memory_limit)
        if labels and not (labelled & graph.relations.keys() or graph.labels_of(labelled)):
            example = f" It has ids such as {min(labelled)!r}, and the graph {graph.ids[0]!r}." if labelled else ""
            raise InputError(f"{labels} labels nothing in the graph: give the id first, then the label.{example}")
        _warn_of_doubts(graph, selection)
        return make_current(keep(graph, store / digest(graph.fingerprint, source)[:16] if piped else folder))

"""Facts and labels from N-Triples and Turtle, Wikidata's dumps among them."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TextIO

import pyoxigraph as ox

from curate.errors import InputError
from curate.files import limits
from curate.files.streams import CutOff, Stream, peeking
from curate.files.text import blocks, decoded, tidy, utf8_blocks
from curate.graph import wikidata
from curate.graph.chunks import Chunk, read_chunks
from curate.graph.findings import STRUCTURE, UNKNOWN, VALUES, Findings
from curate.graph.sieve import sift
from curate.graph.spans import PlainFile

if TYPE_CHECKING:
    from curate.graph.staging import Staging

_BASE = "http://relative.invalid/"

# What Wikibase uses to describe statements, references, sitelinks and its own schema.
_SCAFFOLDING = re.compile(
    r"https?://(wikiba\.se/|schema\.org/(about|isPartOf|Article|Dataset)$|www\.w3\.org/(?!2000/01/rdf-schema)"
    r"|creativecommons\.org/|purl\.org/dc/)|.*/prop/(?!direct/P\d+$)"
)
_ONTOLOGY = "http://wikiba.se/ontology"
_CLAIM = re.compile(r"(.*)/prop/direct/(P\d+)")
_ITEM = re.compile(r".*/entity/Q\d+")


class _Triples:
    """Sorts parsed triples into facts, labels and what is left out."""

    def __init__(self, wikibase: bool, language: str, found: Findings) -> None:
        self.wikibase, self.language, self.found = wikibase, language, found
        self._on_blank_nodes = STRUCTURE if self.wikibase else "facts on blank nodes"

    def add(self, triples: Iterable[ox.Quad]) -> None:
        for triple in triples:
            subject, predicate, object = triple.subject, triple.predicate.value, triple.object
            if not isinstance(subject, ox.NamedNode):
                reason: str | None = self._on_blank_nodes
            elif isinstance(object, ox.Literal):
                reason = self._text(subject.value, predicate, object)
            elif not isinstance(object, ox.NamedNode) or wikidata.UNKNOWN_VALUE in object.value:
                reason = UNKNOWN if _CLAIM.fullmatch(predicate) else self._on_blank_nodes
            else:
                reason = self._link(subject.value, predicate, object.value)
            if reason:
                self.found.left_out[reason] += 1

    def _text(self, subject: str, predicate: str, text: ox.Literal) -> str | None:
        """Stage a label or an alias, or give the reason why not."""
        if predicate not in (wikidata.LABEL, wikidata.ALIAS) and (
            self.wikibase or predicate not in wikidata.OTHER_LABELS
        ):
            return VALUES
        tag = text.language or ""
        rank = wikidata.language_rank(tag, self.language)
        if rank is None or (self.wikibase and tag.startswith(self.language + "-")):  # there en-gb is a language apart
            return VALUES
        if predicate == wikidata.ALIAS:
            self.found.alias(_id(subject), text.value)
        else:
            self.found.label(_id(subject), text.value, 2 * rank + (predicate != wikidata.LABEL))
        return None

    def _link(self, subject: str, predicate: str, object: str) -> str | None:
        """Stage a fact, or give the reason why not."""
        own_class = predicate == wikidata.RDF_TYPE and not _SCAFFOLDING.match(object)
        if self.wikibase and _SCAFFOLDING.match(predicate) and not own_class:
            if predicate == "http://schema.org/about" and "Special:EntityData/" in subject:
                self.found.complete(_id(object))
            return UNKNOWN if "/prop/novalue/" in object and _ITEM.fullmatch(subject) else STRUCTURE
        if self.wikibase and _CLAIM.fullmatch(predicate):
            if _id(predicate) == wikidata.PROPERTY_CONSTRAINT and _id(object) in wikidata.SINGLE_VALUE_CONSTRAINTS:
                self.found.constrained(_id(subject))
            if not _ITEM.fullmatch(subject) and "/entity/" in subject:
                return STRUCTURE
            if _ITEM.fullmatch(subject) and not _ITEM.fullmatch(object):
                return VALUES
        self.found.fact(_id(subject), _id(predicate), _id(object))
        return None


@lru_cache(maxsize=1024)  # a dump's neighbouring lines share their subject
def _id(iri: str) -> str:
    short = wikidata.short_id(iri)
    if short == iri and (claim := _CLAIM.fullmatch(iri)):  # another Wikibase, whose labels are on the property's entity
        return f"{claim[1]}/entity/{claim[2]}"
    return tidy(short.removeprefix(_BASE)) or iri


def _syntax_error(error: SyntaxError, name: str, line: int, at_end: bool) -> InputError:
    problem = re.sub(r"^Parser error .*?: ", "", error.msg)
    if at_end:
        return CutOff(f"{name} is cut off: it ends in the middle of line {line}.")
    return InputError(f"{name}, line {line}: not valid RDF: {problem}.")


def _shallow(runs: Iterable[tuple[int, str]], name: str) -> Iterator[tuple[int, str]]:
    """The blocks of lines, unless triples nest in each other so deeply that the parser would overflow its stack."""
    depth = 0
    for first, block in runs:
        for bracket in re.finditer(r"<<\(|\)>>", block) if depth or "<<(" in block else ():
            depth = depth + 1 if bracket[0] == "<<(" else max(depth - 1, 0)
            if depth > limits.NESTING:
                line = first + block.count("\n", 0, bracket.start())
                raise InputError(f"{name}, line {line}: nested deeper than the limit of {limits.NESTING} levels.")
        yield first, block


def _is_wikibase(stream: Stream) -> bool:
    """Whether the first triples use Wikibase's terms. Other graphs also declare or link to them."""
    head = stream.head.replace(b"\0", b"")  # whatever the encoding
    if _ONTOLOGY.encode() not in head and wikidata.DIRECT.encode() not in head:
        return False
    whole_lines = stream.head if b"\0" in stream.head else stream.head.rpartition(b"\n")[0] or stream.head
    with peeking(), suppress(SyntaxError, MemoryError), decoded(Stream(io.BytesIO(whole_lines), stream.name)) as text:
        for triple in _turtle(_Utf8(text, stream.name)):  # N-Triples is Turtle too
            predicate = triple.predicate.value
            used = getattr(triple.object, "value", "") if predicate == wikidata.RDF_TYPE else predicate
            if used.startswith((_ONTOLOGY, wikidata.DIRECT)):
                return True
    return False


def _parse_ntriples(name: str, wikibase: bool, language: str, chunk: Chunk, found: Findings) -> None:
    lines = sift(chunk.lines, language, found) if wikibase else chunk.lines
    if b"<<(" in lines:
        next(_shallow([(chunk.first, chunk.lines.decode())], name))
    try:
        # Leniently, since dumps have addresses and language tags that break the letter of the standards.
        _Triples(wikibase, language, found).add(ox.parse(lines, ox.RdfFormat.N_TRIPLES, lenient=True))
    except SyntaxError as error:
        raise _bad_line(chunk.lines, chunk.first, name) from error


def read_ntriples(stream: Stream, plain: PlainFile | None, language: str, staged: Staging, workers: int) -> None:
    wikibase = _is_wikibase(stream)
    staged.from_wikidata |= wikibase
    parse = partial(_parse_ntriples, stream.name, wikibase, language)
    read_chunks(utf8_blocks(stream), plain, parse, staged, workers)


def _bad_line(lines: bytes, first: int, name: str) -> InputError:
    for number, line in enumerate(lines.splitlines(keepends=True), first):
        try:
            list(ox.parse(line, ox.RdfFormat.N_TRIPLES, lenient=True))
        except SyntaxError as error:
            return _syntax_error(error, name, number, at_end=not line.endswith(b"\n"))
    return InputError(f"{name}, from line {first}: not valid N-Triples.")


class _Utf8(io.RawIOBase):
    """Text as the UTF-8 that the parser reads."""

    def __init__(self, text: TextIO, name: str) -> None:
        self._blocks = _shallow(blocks(text, name), name)
        self._block = io.BytesIO()
        self.ended = False

    def read(self, size: int = -1) -> bytes:
        while not (data := self._block.read(size)) and not self.ended:
            _, block = next(self._blocks, (0, ""))
            self._block, self.ended = io.BytesIO(block.encode()), not block
        return data


def _turtle(source: _Utf8) -> Iterator[ox.Quad]:
    return ox.parse(source, ox.RdfFormat.TURTLE, base_iri=_BASE, lenient=True)  # type: ignore[arg-type]


def read_turtle(stream: Stream, language: str, staged: Staging) -> None:
    triples = _Triples(_is_wikibase(stream), language, staged)
    staged.from_wikidata |= triples.wikibase
    with decoded(stream) as text:
        source = _Utf8(text, stream.name)
        try:
            triples.add(_turtle(source))
        except SyntaxError as error:
            raise _syntax_error(error, stream.name, error.lineno or 1, at_end=source.ended) from error
        except MemoryError as error:
            raise InputError(f"{stream.name} has a term longer than {limits.LINE_LENGTH // 2:,} bytes.") from error

"""Facts and labels from N-Triples and Turtle, Wikidata's dumps among them."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

import pyoxigraph as ox

from curate.errors import InputError
from curate.files import limits
from curate.files.streams import CutOff, Stream
from curate.files.text import blocks, decoded, tidy
from curate.graph import wikidata
from curate.graph.staging import Staging

_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel"
_OTHER_LABELS = {
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://schema.org/name",
    "https://schema.org/name",
    "http://xmlns.com/foaf/0.1/name",
}
_BASE = "http://relative.invalid/"

# What Wikibase uses to describe statements, references, sitelinks and its own schema.
_SCAFFOLDING = re.compile(
    r"https?://(wikiba\.se|schema\.org|www\.w3\.org|creativecommons\.org|purl\.org/dc)/|.*/prop/(?!direct/P\d+$)"
)
_CLAIM = re.compile(r"(.*)/prop/direct/(P\d+)")
_ITEM = re.compile(r".*/entity/Q\d+")

_VALUES = "values that are not entities, and text in other languages"
_STRUCTURE = "triples on statements, references, sitelinks and properties"
_UNKNOWN = "unknown values and no-values"


class _Triples:
    """Sorts parsed triples into facts, labels and what is left out."""

    def __init__(self, stream: Stream, language: str, staged: Staging) -> None:
        head = stream.head.replace(b"\0", b"")  # whatever the encoding
        self.wikibase = b"wikiba.se/ontology" in head or wikidata.DIRECT.encode() in head
        self.language = language
        self._on_blank_nodes = _STRUCTURE if self.wikibase else "facts on blank nodes"
        self.staged = staged
        staged.from_wikidata |= self.wikibase

    def add(self, triples: Iterable[ox.Quad]) -> None:
        for triple in triples:
            subject, predicate, object = triple.subject, triple.predicate.value, triple.object
            if not isinstance(subject, ox.NamedNode):
                reason: str | None = self._on_blank_nodes
            elif isinstance(object, ox.Literal):
                reason = self._text(subject.value, predicate, object)
            elif not isinstance(object, ox.NamedNode) or "/.well-known/genid/" in object.value:
                reason = _UNKNOWN if _CLAIM.fullmatch(predicate) else self._on_blank_nodes
            else:
                reason = self._link(subject.value, predicate, object.value)
            if reason:
                self.staged.left_out[reason] += 1

    def _text(self, subject: str, predicate: str, text: ox.Literal) -> str | None:
        """Stage a label or an alias, or give the reason why not."""
        if predicate not in (_LABEL, _ALIAS) and (self.wikibase or predicate not in _OTHER_LABELS):
            return _VALUES
        language = text.language or ""
        preferred = [self.language, wikidata.ANY_LANGUAGE, ""]
        if not self.wikibase and language.startswith(self.language + "-"):
            preferred.append(language)
        if language not in preferred:
            return _VALUES
        if predicate == _ALIAS:
            self.staged.alias(_id(subject), text.value)
        else:
            self.staged.label(_id(subject), text.value, 2 * preferred.index(language) + (predicate != _LABEL))
        return None

    def _link(self, subject: str, predicate: str, object: str) -> str | None:
        """Stage a fact, or give the reason why not."""
        own_class = predicate == wikidata.RDF_TYPE and not _SCAFFOLDING.match(object)
        if self.wikibase and _SCAFFOLDING.match(predicate) and not own_class:
            if predicate == "http://schema.org/about" and "Special:EntityData/" in subject:
                self.staged.complete(_id(object))
            return _UNKNOWN if "/prop/novalue/" in object and _ITEM.fullmatch(subject) else _STRUCTURE
        if self.wikibase and _CLAIM.fullmatch(predicate):
            if _id(predicate) == wikidata.PROPERTY_CONSTRAINT and _id(object) in wikidata.SINGLE_VALUE_CONSTRAINTS:
                self.staged.constrained(_id(subject))
            if not _ITEM.fullmatch(subject) and "/entity/" in subject:
                return _STRUCTURE
            if _ITEM.fullmatch(subject) and not _ITEM.fullmatch(object):
                return _VALUES
        self.staged.fact(_id(subject), _id(predicate), _id(object))
        return None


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


def _shallow_blocks(text: TextIO, name: str) -> Iterator[tuple[int, str]]:
    """Blocks of lines, unless triples nest in each other so deeply that the parser would overflow its stack."""
    depth = 0
    for first, block in blocks(text, name):
        for bracket in re.finditer(r"<<\(|\)>>", block) if depth or "<<(" in block else ():
            depth = depth + 1 if bracket[0] == "<<(" else max(depth - 1, 0)
            if depth > limits.NESTING:
                line = first + block.count("\n", 0, bracket.start())
                raise InputError(f"{name}, line {line}: nested deeper than the limit of {limits.NESTING} levels.")
        yield first, block


def _dump_line(language: str) -> re.Pattern[bytes]:
    """Passes over the lines of a Wikidata dump that hold no label in our languages, up to a fact or another line.

    Nine lines in ten are passed over, and so are never parsed or turned into Python objects.
    """
    entity, direct = re.escape(wikidata.ENTITY), re.escape(wikidata.DIRECT)
    elsewhere = "".join(f'(?<!"@{re.escape(code)} \\.)' for code in (language, wikidata.ANY_LANGUAGE))
    naming = f"(?:{re.escape(_LABEL)}|{re.escape(_ALIAS)})>"
    unwanted = rf'<[^>\n]*+> <(?:{naming} "[^\n]*+{elsewhere}(?<![">] \.)|(?!{naming})[^>\n]*+> "[^\n]*+)(?<= \.)\n'
    fact = rf"<{entity}(Q\d++)> <{direct}(P\d++)> <{entity}(Q\d++)> \.\n"
    return re.compile(rf"(?:{unwanted})*+(?:{fact}|([^\n]*+\n|[^\n]++)|\Z)".encode())


def read_ntriples(stream: Stream, language: str, staged: Staging) -> None:
    triples = _Triples(stream, language, staged)
    pattern = _dump_line(language)
    with decoded(stream) as text:
        for first, block in staged.unread(_shallow_blocks(text, stream.name)):
            lines = others = block.encode()
            if triples.wikibase:
                found = pattern.findall(lines)
                facts = [b"%b\t%b\t%b\n" % match[:3] for match in found if match[0]]
                others = b"".join([match[3] for match in found])
                staged.fact_lines(b"".join(facts))
                staged.left_out[_VALUES] += lines.count(b"\n") - len(facts) - others.count(b"\n")
            try:
                # Leniently, since dumps have addresses and language tags that break the letter of the standards.
                triples.add(ox.parse(others, ox.RdfFormat.N_TRIPLES, lenient=True))
            except SyntaxError as error:
                raise _bad_line(lines, first, stream.name) from error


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
        self._blocks = _shallow_blocks(text, name)
        self._block = io.BytesIO()
        self.ended = False

    def read(self, size: int = -1) -> bytes:
        while not (data := self._block.read(size)) and not self.ended:
            _, block = next(self._blocks, (0, ""))
            self._block, self.ended = io.BytesIO(block.encode()), not block
        return data


def read_turtle(stream: Stream, language: str, staged: Staging) -> None:
    triples = _Triples(stream, language, staged)
    with decoded(stream) as text:
        source = _Utf8(text, stream.name)
        try:
            triples.add(ox.parse(source, ox.RdfFormat.TURTLE, base_iri=_BASE, lenient=True))  # type: ignore[arg-type]
        except SyntaxError as error:
            raise _syntax_error(error, stream.name, error.lineno or 1, at_end=source.ended) from error
        except MemoryError as error:
            raise InputError(f"{stream.name} has a term longer than {limits.LINE_LENGTH // 2:,} bytes.") from error

"""A polite SPARQL client: it says who is asking, sends one query at a time, waits when told to, and keeps replies."""

import gzip
import os
import re
import shutil
import zlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from time import sleep, time
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import urlopen

import orjson
from filelock import FileLock, Timeout
from rdflib.term import Node
from SPARQLWrapper import GET, JSON, POST, SPARQLWrapper

from curate import __version__
from curate.errors import InputError
from curate.files.atomic import replacing, write_text
from curate.files.canonical import digest
from curate.graph.batches import BatchSize
from curate.graph.replies import (
    Binding,
    EndpointError,
    PassingFault,
    QueryOutOfMemory,
    QueryRefused,
    QueryTimeout,
    Reply,
    read_reply,
)
from curate.graph.settings import EndpointSettings
from curate.graph.sparql import Term, compose
from curate.progress import Advance, log

__all__ = ["Endpoint", "EndpointError", "EndpointSettings", "QueryOutOfMemory", "QueryRefused", "QueryTimeout"]

ENDPOINTS = {"wikidata": "https://query.wikidata.org/sparql", "qlever": "https://qlever.dev/api/wikidata"}

_SECONDS_BEFORE_NOTICE = 5
REPLY_LIMIT = 256 * 2**20  # bytes
_PATIENCE = 90  # seconds of silence; Wikidata's own deadline is 60
_LONGEST_GET = 1500  # characters. Only GET is cached on the way, but servers cap its length
_WAITS = (2, 4, 8, 16, 32, 64)  # seconds, at least, before each retry: Retry-After can be 0
_LONG_WAIT, _LONGEST_WAIT = 120, 3600  # seconds, beyond which we warn, and stop
_TRIES, _TRIES_IF_NEEDED = 2, 4  # of a query that times out
_TIME_OUT_STANDS = 24 * 3600  # seconds
_RESUME = "Run the command again later: it goes on from the replies that it has."


class _Client(SPARQLWrapper):
    def respond(self) -> Any:
        """The response, whatever its status. `query` turns some into exceptions that lose the headers and the body."""
        try:
            return urlopen(self._createRequest(), timeout=self.timeout)
        except HTTPError as response:
            return response


def _body(response: Any) -> bytes:
    try:
        body: bytes = response.read(REPLY_LIMIT + 1)
    except IncompleteRead as error:
        body = error.partial
    if response.headers.get("Content-Encoding") == "gzip":
        body = zlib.decompressobj(wbits=31).decompress(body, REPLY_LIMIT + 1)
    if len(body) > REPLY_LIMIT:
        raise QueryTimeout(f"A reply is larger than the limit of {REPLY_LIMIT:,} bytes.")
    return body


def _user_agent(host: str, contact: str | None) -> str:
    contact = (contact or os.environ.get("CURATE_CONTACT", "")).strip()
    if not contact and host in ("localhost", "127.0.0.1", "::1"):
        return f"logic-curate/{__version__}"
    if not (contact.isascii() and contact.isprintable() and re.search(r"\S@\S+\.\S|https?://\S", contact)):
        raise InputError(
            "Public endpoints ask who is calling. Give your e-mail address or web page, in ASCII, "
            "with --contact or in CURATE_CONTACT."
        )
    return f"logic-curate/{__version__} ({contact})"


class Endpoint:
    """Replies are kept under `store`, the workspace's folder of graphs, so a stopped command goes on where it was."""

    def __init__(self, settings: EndpointSettings, store: Path | str) -> None:
        self.url = ENDPOINTS.get(settings.endpoint.lower(), settings.endpoint)
        try:
            parts = urlsplit(self.url)
            usable = parts.scheme in ("http", "https") and parts.port != 0 and "@" not in parts.netloc
        except ValueError:
            usable = False
        if not usable or not parts.hostname or parts.query or not re.fullmatch("[!-~]+", self.url):
            raise InputError("The endpoint must be wikidata, qlever, or an http(s) address with no login and no '?'.")
        self._agent = _user_agent(parts.hostname, settings.contact)
        self._replies = Path(store, "replies", digest(self.url)[:16])
        self._one_at_a_time = FileLock(self._replies.with_suffix(".lock"))  # among threads, and among commands too
        self._newest = ""
        if settings.refresh or any(self._replies.glob(".*.partial")):
            with self._one_at_a_time:
                for half_written in list(self._replies.glob(".*.partial")):
                    half_written.unlink()
                if settings.refresh:
                    shutil.rmtree(self._replies, ignore_errors=True)

    @property
    def source(self) -> dict[str, str]:
        """For provenance: the address, and the date of the newest reply used so far."""
        return {"endpoint": self.url, "fetched": self._newest}

    def select(self, query: str, /, **terms: Term) -> list[Binding]:
        """The rows of a SELECT query, written as for `sparql.compose`.

        A value is an id (`Q42`), another IRI, a literal's text, or `_:unknown`. Raises `QueryTimeout` where the query
        asks too much, `QueryRefused` where it is wrong, and their base `EndpointError` where no query would work.
        A query that times out is tried once more, and then not for a day.
        """
        return self._unless_too_much(compose(query, **terms), _TRIES)

    def select_needed(self, query: str, /, **terms: Term) -> list[Binding]:
        """`select` with more tries, for a query whose loss would change all that follows."""
        return self._unless_too_much(compose(query, **terms), _TRIES_IF_NEEDED)

    def select_each(
        self, query: str, values: Sequence[Node], size: int = 200, advance: Advance | None = None, **terms: Term
    ) -> Iterator[Binding]:
        """The rows of `query` for all `values`, which take the place of `$batch` at most `size` at a time.

        A batch that times out is halved. That is remembered, so that a resumed command asks the queries whose replies
        it has.
        """
        sizing, done = BatchSize(size), 0
        while batch := values[done : done + sizing.size]:
            text = compose(query, batch=batch, **terms)
            halved = self._replies / f"{digest(text)}.halved"
            if len(batch) > 1 and halved.exists():
                sizing.failed(len(batch))
                continue
            try:
                rows = self._rows(text, 1 if len(batch) > 1 else _TRIES_IF_NEEDED)
            except QueryTimeout as error:
                if len(batch) == 1:
                    raise type(error)(f"{error} It did so for {batch[0].n3()} alone. {_RESUME}") from error
                self._note(halved, "")
                sizing.failed(len(batch))
                continue
            sizing.succeeded()
            done += len(batch)
            yield from rows
            if advance:
                advance(len(batch))

    def _unless_too_much(self, query: str, tries: int) -> list[Binding]:
        notes = {kind: self._replies / f"{digest(query)}.{kind.__name__}" for kind in (QueryTimeout, QueryOutOfMemory)}
        for kind, note in notes.items():
            if note.exists() and time() - note.stat().st_mtime < _TIME_OUT_STANDS:
                raise kind(note.read_text(encoding="utf-8"))
        try:
            return self._rows(query, tries)
        except QueryTimeout as error:
            self._note(notes[type(error)], str(error))
            raise

    def _note(self, path: Path, text: str) -> None:
        with self._one_at_a_time:
            write_text(path, text)

    def _rows(self, query: str, tries: int) -> list[Binding]:
        kept = self._replies / f"{digest(query)}.json.gz"
        try:
            stored = kept.read_bytes()
        except FileNotFoundError:
            stored = self._ask(query, tries, kept)
        reply = orjson.loads(gzip.decompress(stored))
        self._newest = max(self._newest, reply["date"])
        rows: list[Binding] = reply["rows"]
        return rows

    def _ask(self, query: str, tries: int, kept: Path) -> bytes:
        try:
            turn = self._one_at_a_time.acquire(timeout=_SECONDS_BEFORE_NOTICE)
        except Timeout:
            log.info("Another command in this workspace is asking %s. Waiting for it.", self.url)
            turn = self._one_at_a_time.acquire()
        with turn:
            if not kept.is_file():
                record = {"rows": self._insist(query, tries), "date": datetime.now(UTC).date().isoformat()}
                with replacing(kept) as partial:
                    partial.write_bytes(gzip.compress(orjson.dumps(record), compresslevel=1))
            return kept.read_bytes()

    def _insist(self, query: str, tries: int) -> list[Binding]:
        """Wait out passing faults, and all but the last of `tries` time-outs."""
        waits = iter(_WAITS)
        while True:
            try:
                return read_reply(self._send(query), self.url)
            except QueryTimeout as error:
                tries -= 1
                if not tries or isinstance(error, QueryOutOfMemory):
                    raise
                log.info("%s Trying again.", error)  # at once, since the time-out was a wait in itself
            except PassingFault as fault:
                if (least := next(waits, None)) is None:
                    failed = f"{self.url} failed {len(_WAITS) + 1} times: {fault}."
                    raise EndpointError(f"{failed} {_RESUME} {self._alternative}") from fault
                self._wait(max(least, fault.wait), fault)

    def _wait(self, seconds: float, fault: PassingFault) -> None:
        asks = f"{self.url} asks for a pause of {seconds:,.0f} s: {fault}."
        if seconds > _LONGEST_WAIT:
            raise EndpointError(f"{asks} {_RESUME} {self._alternative}") from fault
        if seconds > _LONG_WAIT:
            until = datetime.fromtimestamp(time() + seconds)
            log.warning("%s Waiting until %s; Ctrl-C loses nothing. %s", asks, f"{until:%H:%M}", self._alternative)
        else:
            log.info("%s: %s. Waiting %.0f s.", self.url, fault, seconds)
        sleep(seconds)

    @property
    def _alternative(self) -> str:
        others = " or ".join(f"--endpoint {name}" for name, url in ENDPOINTS.items() if url != self.url)
        return f"Or start afresh with {others}."

    def _send(self, query: str) -> Reply:
        client = _Client(self.url, returnFormat=JSON, agent=self._agent)
        client.setQuery(query)
        if client.queryType != "SELECT":
            raise QueryRefused("Only SELECT queries are sent.")
        client.setMethod(GET if len(query.encode()) <= _LONGEST_GET else POST)
        client.setOnlyConneg(True)
        client.setTimeout(_PATIENCE)
        client.addCustomHttpHeader("Accept", "application/sparql-results+json")
        client.addCustomHttpHeader("Accept-Encoding", "gzip")
        try:
            with client.respond() as response:
                return Reply(response.status, _body(response), response.headers.get("Retry-After", ""))
        except TimeoutError as error:
            raise QueryTimeout(f"{self.url} sent nothing for {_PATIENCE} s.") from error
        except (OSError, HTTPException, zlib.error) as error:
            cause = getattr(error, "reason", error)
            if isinstance(error, URLError) and not self._newest:  # it has never answered
                raise EndpointError(
                    f"{self.url} cannot be reached: {cause}. Check the address and the network."
                ) from error
            raise PassingFault(f"the connection failed ({cause})") from error

"""A polite SPARQL client: it says who is asking, sends one query at a time, waits when told to, and keeps replies."""

import gzip
import os
import re
import shutil
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from time import sleep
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
from curate.files.atomic import replacing
from curate.files.canonical import digest
from curate.graph.replies import Binding, EndpointError, PassingFault, QueryRefused, QueryTimeout, Reply, read_reply
from curate.graph.settings import EndpointSettings
from curate.graph.sparql import Term, compose
from curate.progress import Advance, log

__all__ = ["Endpoint", "EndpointError", "EndpointSettings", "QueryRefused", "QueryTimeout"]

ENDPOINTS = {"wikidata": "https://query.wikidata.org/sparql", "qlever": "https://qlever.dev/api/wikidata"}

_SECONDS_BEFORE_NOTICE = 5
REPLY_LIMIT = 256 * 2**20  # bytes
_PATIENCE = 90  # seconds of silence; Wikidata's own deadline is 60
_LONGEST_GET = 1500  # characters. Only GET is cached on the way, but servers cap its length
_WAITS = (2, 4, 8, 16, 32, 64)  # seconds, at least, before each retry: Retry-After can be 0
_LONGEST_WAIT = 900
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
        """
        text = compose(query, **terms)
        kept = self._replies / f"{digest(text)}.json.gz"
        try:
            stored = kept.read_bytes()
        except FileNotFoundError:
            stored = self._ask(text, kept)
        reply = orjson.loads(gzip.decompress(stored))
        self._newest = max(self._newest, reply["date"])
        rows: list[Binding] = reply["rows"]
        return rows

    def _ask(self, query: str, kept: Path) -> bytes:
        try:
            turn = self._one_at_a_time.acquire(timeout=_SECONDS_BEFORE_NOTICE)
        except Timeout:
            log.info("Another command in this workspace is asking %s. Waiting for it.", self.url)
            turn = self._one_at_a_time.acquire()
        with turn:
            if not kept.is_file():
                record = {"rows": self._insist(query), "date": datetime.now(UTC).date().isoformat()}
                with replacing(kept) as partial:
                    partial.write_bytes(gzip.compress(orjson.dumps(record), compresslevel=1))
            return kept.read_bytes()

    def select_each(
        self, query: str, values: Sequence[Node], size: int = 200, advance: Advance | None = None, **terms: Term
    ) -> Iterator[Binding]:
        """The rows of `query` for all `values`, which take the place of `$batch` at most `size` at a time.

        A time-out halves the size. That is remembered, so that a resumed command asks the queries whose replies it has.
        """
        waiting = deque(values)
        while waiting:
            batch = [waiting.popleft() for _ in range(min(size, len(waiting)))]
            too_much = self._replies / f"{digest(compose(query, batch=batch, **terms))}.halved"
            try:
                rows = None if too_much.exists() else self.select(query, batch=batch, **terms)
            except QueryTimeout as error:
                if len(batch) == 1:
                    raise QueryTimeout(f"{error} It did so for {batch[0].n3()} alone. {_RESUME}") from error
                with self._one_at_a_time:
                    self._replies.mkdir(exist_ok=True)
                    too_much.touch()
                rows = None
            if rows is None:
                size = (len(batch) + 1) // 2
                waiting.extendleft(reversed(batch))
                continue
            yield from rows
            if advance:
                advance(len(batch))

    def _insist(self, query: str) -> list[Binding]:
        waits = iter(_WAITS)
        while True:
            try:
                return read_reply(self._send(query), self.url)
            except PassingFault as fault:
                if fault.wait > _LONGEST_WAIT:
                    raise EndpointError(f"{self.url} asks for a pause of {fault.wait:,.0f} s. {_RESUME}") from fault
                if (least := next(waits, None)) is None:
                    raise EndpointError(f"{self.url} failed {len(_WAITS) + 1} times: {fault}. {_RESUME}") from fault
                log.info("%s: %s. Waiting %.0f s.", self.url, fault, max(least, fault.wait))
                sleep(max(least, fault.wait))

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

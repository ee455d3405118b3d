"""What a SPARQL endpoint's reply means: rows, a query that was too much for it, a passing fault, or a final one."""

import html
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import orjson

from curate.errors import CurateError
from curate.graph.wikidata import short_id

Binding = dict[str, str]

_TIMED_OUT = re.compile(rb"TimeoutException|SPARQL-QUERY: queryStr=|!!!!>>#|timed out|time-?out|cancelled", re.I)
_OUT_OF_MEMORY = re.compile(rb"Tried to allocate|OutOfMemory")  # QLever's words, and Blazegraph's
_MARKUP = re.compile(r"<(style|script|svg)\b.*?(</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_READ_FOR_EXCERPT, _EXCERPT_END = 100_000, 160  # bytes; characters


class EndpointError(CurateError):
    """The endpoint cannot be used, now or with these settings."""


class QueryTimeout(EndpointError):
    """The query was too much for the endpoint. Its size may be the cause, or a passing load."""


class QueryOutOfMemory(QueryTimeout):
    """The same query would fail again, and so would one with DISTINCT and a smaller LIMIT."""


class QueryRefused(EndpointError):
    """The endpoint could not read or run this query. Others may work."""


class PassingFault(Exception):
    """The same query may work after a wait."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


@dataclass(frozen=True)
class Reply:
    status: int
    body: bytes
    retry_after: str = ""

    @property
    def excerpt(self) -> str:
        """The server's own reason. Wikimedia's pages have it at their end."""
        text = self.body[:_READ_FOR_EXCERPT].decode(errors="replace")
        with suppress(orjson.JSONDecodeError, KeyError, TypeError):
            text = str(orjson.loads(text)["exception"])  # QLever
        if self.is_html:
            text = html.unescape(_MARKUP.sub(" ", text))
        elif thrown := re.search(r"(?m)^java\.\S+: .*", text):  # Blazegraph, between the query and a stack trace
            text = thrown[0]
        text = " ".join(text.split())
        return text if len(text) <= 2 * _EXCERPT_END else f"{text[:_EXCERPT_END]} ... {text[-_EXCERPT_END:]}"

    @property
    def is_html(self) -> bool:
        return self.body.lstrip()[:1] == b"<"


def _value(term: dict[str, str]) -> str:
    if term["type"] == "bnode" or (term["type"] == "uri" and "/.well-known/genid/" in term["value"]):
        return "_:unknown"
    return short_id(term["value"]) if term["type"] == "uri" else term["value"]


def _rows(reply: Reply, url: str) -> list[Binding]:
    try:
        bindings = orjson.loads(reply.body)["results"]["bindings"]
        return [{name: _value(term) for name, term in binding.items()} for binding in bindings]
    except orjson.JSONDecodeError:
        if not reply.body.strip() or reply.body.lstrip().startswith(b"{"):
            # Blazegraph and QLever send 200 at once, and add their error to a result that they cannot finish.
            if _OUT_OF_MEMORY.search(reply.body.rpartition(b"!!!!>>#")[2][-_READ_FOR_EXCERPT:]):
                raise QueryOutOfMemory(f"{url} ran out of memory in the middle of a result.") from None
            if re.search(rb"SPARQL-QUERY: queryStr=|\n ?!!!!>>#|TimeoutException|has been cancelled", reply.body):
                raise QueryTimeout(f"{url} timed out in the middle of a result.") from None
            raise PassingFault("its reply was cut off") from None
        if not reply.is_html:
            raise EndpointError(f"{url} sent a notice instead of results: {reply.excerpt}") from None
    except (KeyError, TypeError, AttributeError):
        pass
    raise EndpointError(f"{url} does not answer with SPARQL results in JSON. Is that the endpoint's whole address?")


def _seconds(retry_after: str) -> float:
    try:
        if retry_after.strip().isdecimal():
            return int(retry_after)
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0


def read_reply(reply: Reply, url: str) -> list[Binding]:
    status = reply.status
    if status == 200:
        return _rows(reply, url)
    if status == 500 and _OUT_OF_MEMORY.search(reply.body):
        raise QueryOutOfMemory(f"{url} ran out of memory: {reply.excerpt}")
    # QLever reports a time-out as 429. Throttling is 429 too, but with Retry-After or a page of HTML.
    throttled = status == 429 and (bool(reply.retry_after) or reply.is_html)
    if status in (408, 413, 414, 504) or (status in (429, 500) and not throttled and _TIMED_OUT.search(reply.body)):
        raise QueryTimeout(f"{url} timed out (HTTP {status}).")
    if status == 429 or status >= 500:
        cause = "it is throttling this client" if status == 429 else f"HTTP {status}"
        raise PassingFault(f"{cause} ({reply.excerpt})" if reply.excerpt else cause, _seconds(reply.retry_after))
    if status == 403:
        raise EndpointError(
            f"{url} refuses this client (HTTP 403): {reply.excerpt} Wikidata does so without a real contact address, "
            "and for 24 hours after its throttling was ignored. Check --contact, and do not retry at once."
        )
    if status == 400:
        raise QueryRefused(f"{url} refused the query (HTTP 400): {reply.excerpt}")
    raise EndpointError(f"{url} answered HTTP {status}: {reply.excerpt} Check the endpoint's address.")

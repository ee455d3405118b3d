"""HTTP to one server, through the openai client. Every error leaves as a `Fault`, with the key taken out."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import aiohttp
import httpx2
import openai

from curate.llm.faults import Fault
from curate.llm.profiles import Target

LONGEST_REPLY = 16 * 2**20
_LONGEST_ERROR = 2**16
_LONGEST_WAIT = 600.0
_SHORTEST_SECRET = 8

_certificates = cache(httpx2.create_ssl_context)  # reading them takes as long as 50 calls


class Connection:
    def __init__(self, target: Target, concurrency: int) -> None:
        key = target.api_key()
        self._secret = key.encode() if len(key) >= _SHORTEST_SECRET else b""
        self._timeout = target.profile.timeout or 600.0
        base_url, _, query = target.base_url.partition("?")
        parameters = dict(parse_qsl(query))
        self.client = openai.AsyncOpenAI(
            base_url=base_url,
            default_query=parameters,
            default_headers={"api-key": key} if key and "api-version" in parameters else None,  # as Azure wants it
            api_key=key or "none",
            max_retries=0,
            timeout=openai.Timeout(self._timeout, connect=min(self._timeout, 15)),
            http_client=openai.DefaultAioHttpClient(
                limits=httpx2.Limits(max_connections=concurrency, max_keepalive_connections=concurrency),
                verify=_certificates(),
                event_hooks={"response": [self._refuse_errors]},
            ),
        )

    async def complete(self, request: Mapping[str, Any]) -> bytes:
        """The body of the answer. The client's typed method would cost twice the CPU, and read any length."""
        with self.faults():
            async with asyncio.timeout(self._timeout):  # the client's own starts anew with each keep-alive byte
                return self._without_key(await self._post(request))

    async def _post(self, request: Mapping[str, Any]) -> bytes:
        body = bytearray()
        response = await self.client.post("/chat/completions", cast_to=httpx2.Response, body=request, stream=True)
        try:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > LONGEST_REPLY:
                    raise Fault(413, f"The reply is too large: the limit is {LONGEST_REPLY >> 20} MB.")
        finally:
            await response.aclose()
        return bytes(body)

    async def lines(self, file: str) -> AsyncIterator[bytes]:
        """The lines of a file on the server. One beyond the limit is cut, and so fails alone."""
        async with self.client.files.with_streaming_response.content(file) as response:
            rest = bytearray()
            async for chunk in response.iter_bytes():
                *ends, start = chunk.split(b"\n")
                for end in ends:
                    yield self._without_key(bytes(rest + end)[:LONGEST_REPLY])
                    rest.clear()
                rest += start[: max(0, LONGEST_REPLY - len(rest))]
            yield self._without_key(bytes(rest))

    async def _refuse_errors(self, response: httpx2.Response) -> None:
        """The client would read an error's body to its end, however long."""
        if response.is_error:
            body = b""
            async for chunk in response.aiter_bytes():
                if len(body := body + chunk) > _LONGEST_ERROR:
                    break
            text = self._without_key(body)[:_LONGEST_ERROR].decode(errors="replace")
            raise Fault(response.status_code, text, _retry_after(response.headers))

    @contextmanager
    def faults(self) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            body = self._without_key(error.response.content).decode(errors="replace")
            raise Fault(error.status_code, body, _retry_after(error.response.headers)) from None
        except (openai.APIConnectionError, httpx2.HTTPError, aiohttp.ClientError, TimeoutError) as error:
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) and error.__cause__ else error
            if isinstance(cause, Fault):
                raise cause from None
            reason = self._without_key((str(cause) or type(cause).__name__).encode()).decode()
            if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout):
                raise Fault(0, reason) from None
            if isinstance(cause, httpx2.TimeoutException | TimeoutError):
                raise Fault(408, f"No reply within {self._timeout:g} s. A slow server needs --timeout.") from None
            raise Fault(502, f"The connection broke: {reason}") from None

    def _without_key(self, body: bytes) -> bytes:
        return body.replace(self._secret, b"[key]") if self._secret else body


def _retry_after(headers: Mapping[str, str]) -> float:
    value, seconds = headers.get("retry-after", ""), 0.0
    try:
        seconds = float(value)
    except ValueError:
        with suppress(ValueError):
            seconds = parsedate_to_datetime(value).timestamp() - time.time()
    return min(seconds, _LONGEST_WAIT) if seconds > 0 else 0.0

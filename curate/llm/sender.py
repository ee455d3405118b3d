"""Getting one model's reply to a request: pacing, retries, and doing without the fields that its server refuses."""

import asyncio
import json
import random
import time
from typing import Any

from curate.llm.batches import Batches
from curate.llm.cache import CallCache
from curate.llm.chat import Reply
from curate.llm.connection import Connection
from curate.llm.failures import CallFailed, RunStopped
from curate.llm.faults import Fault, Meaning
from curate.llm.meter import Meter
from curate.llm.profiles import Target
from curate.llm.replies import read_completion
from curate.llm.strict import strict_format
from curate.llm.throttle import Throttle
from curate.progress import log

FIRST_RETRY_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 60.0
_MOST_FAILURES_IN_A_ROW = 50
_MOST_WARNINGS = 5
_EXTRA_TRIES_WHEN_THROTTLED = 5
_compact_json = json.JSONEncoder(separators=(",", ":")).encode


class Sender:
    def __init__(self, target: Target, cache: CallCache, meter: Meter, concurrency: int, batch: bool) -> None:
        profile = target.profile
        self.in_flight: set[asyncio.Task[Any] | None] = set()
        """The tasks whose request the server has, and will charge for."""
        self.stopped: RunStopped | None = None
        self._target = target
        self._cache = cache
        self._meter = meter
        self._batch = batch
        self._connection = Connection(target, concurrency)
        self._batches = Batches(self._connection, cache)
        self._throttle = Throttle(concurrency, profile.requests_per_minute, profile.tokens_per_minute)
        self._retries = 5 if profile.retries is None else profile.retries
        self._refused: set[str] = set()
        self._last_reply = 0.0
        self._failures_in_a_row = 0
        self._warned: set[str] = set()

    async def close(self) -> None:
        await self._batches.close()
        await self._connection.client.close()

    async def pick_up(self, file: str, batch: str | None) -> None:
        await self._batches.pick_up(file, batch)

    async def send(self, key: str, request: dict[str, Any], tokens: int) -> tuple[Reply, str]:
        """The reply, which is in the cache by then, and the fields that had to be adjusted."""
        began, tries = time.monotonic(), 0
        while True:
            try:
                async with self._meter.sending(request):
                    if self._batch:
                        sent, adjusted = self._adjust(request)
                        await self._batches.send(key, _compact_json(sent), adjusted)
                        answer = self._stored(key)
                    else:
                        turn = await self._throttle.enter(tokens)
                        sent, adjusted = self._adjust(request)
                        answer = await self._exchange(key, sent, adjusted, tokens, turn, tries)
                    self._meter.answered(request, answer[0])
            except Fault as fault:
                if refused := sent.keys() & fault.refused_fields() - self._target.profile.extra_body.keys():
                    self._refused |= refused
                    continue
                if fault.meaning is Meaning.THROTTLED and self._last_reply > began:
                    began, tries = time.monotonic(), 0  # others are getting through, so this call's turn will come
                self._give_up_if_due(fault, tries, began)
                await asyncio.sleep(_pause(fault, tries))
                tries += 1
            else:
                self._last_reply, self._failures_in_a_row = time.monotonic(), 0
                return answer

    def _adjust(self, request: dict[str, Any]) -> tuple[dict[str, Any], str]:
        """The old name `max_tokens` goes first: a server that lacks the new one may ignore it without a word."""
        refused = self._refused & request.keys()
        sent = {name: value for name, value in request.items() if name not in refused}
        if "response_format" in sent and "response_format" not in self._target.profile.extra_body:
            sent["response_format"] = strict_format(sent["response_format"])  # here, so that cache keys stay
        if "max_tokens" in refused:
            sent["max_completion_tokens"] = request["max_tokens"]
        return sent, " ".join(sorted(refused))

    async def _exchange(
        self, key: str, request: dict[str, Any], adjusted: str, tokens: int, turn: float, tries: int
    ) -> tuple[Reply, str]:
        task = asyncio.current_task()
        self.in_flight.add(task)
        try:
            if self.stopped:
                raise self.stopped
            body = await self._complete(request)
            try:
                reply = read_completion(body, key)
            except ValueError as error:
                raise Fault.within(body, error) from None
        except Fault as fault:
            if self.stopped:
                raise self.stopped from None
            if fault.meaning is Meaning.THROTTLED:
                self._throttle.throttled(turn, _pause(fault, tries))
            raise
        finally:
            self.in_flight.discard(task)
            self._throttle.leave()
        self._throttle.succeeded(reply.input_tokens + reply.output_tokens - tokens)
        if self._cache.put(key, _compact_json(request), body, adjusted):
            return reply, adjusted
        return self._stored(key)  # another process was quicker, and both must go on from the same reply

    async def _complete(self, request: dict[str, Any]) -> bytes:
        try:
            return await self._connection.complete(request)
        except Fault as fault:
            if truncated := fault.as_completion():
                return truncated
            raise

    def _stored(self, key: str) -> tuple[Reply, str]:
        stored = self._cache.get(key)
        assert stored
        return read_completion(stored[0], key), stored[1]

    def _give_up_if_due(self, fault: Fault, tries: int, began: float) -> None:
        target, meaning = self._target, fault.meaning
        url = "the URL" if target.address.endswith("/v1") else "the URL, which usually ends in /v1"
        cause = {
            Meaning.NO_MONEY: f"The account for '{target.name}' is out of credit or quota",
            Meaning.BAD_KEY: f"{target.address} does not accept the key in {target.profile.api_key_env}",
            Meaning.UNKNOWN_MODEL: f"{target.address} serves no model '{target.model}'. Check the name and {url}",
            Meaning.BAD_SETTING: f"{target.address} does not accept a setting",
        }.get(meaning)
        retries = self._retries + (_EXTRA_TRIES_WHEN_THROTTLED if meaning is Meaning.THROTTLED else 0)
        if fault.may_pass and tries < retries:
            return
        if not cause and meaning is not Meaning.BAD_PROMPT:
            self._failures_in_a_row += 1
            if meaning is Meaning.UNREACHABLE and self._last_reply < began:
                cause = f"{target.address} cannot be reached, so check that its server is running"
            elif meaning is Meaning.THROTTLED:
                cause = f"{target.address} lets no call through its rate limit"
            elif (
                self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW and not self._batch
            ):  # a batch lists its failures together
                cause = f"The last {self._failures_in_a_row} calls to {target.address} all failed"
        if cause:
            self.stopped = RunStopped(f"{cause}: {fault}")
            raise self.stopped from None
        if len(self._warned) < _MOST_WARNINGS and str(fault) not in self._warned:
            self._warned.add(str(fault))
            log.warning("A call to '%s' failed: %s", target.name, fault)
        raise CallFailed(str(fault)) from None


def _pause(fault: Fault, tries: int) -> float:
    backoff = min(FIRST_RETRY_SECONDS * 2.0 ** min(tries, 20), _LONGEST_RETRY_SECONDS)
    return max(fault.retry_after, backoff / 2) + random.uniform(0, backoff / 2)

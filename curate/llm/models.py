"""A run's models: each is an `Ask` that answers from the cache where it can, and pays for a call once."""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from curate.errors import InputError
from curate.files.canonical import derive_seed, to_json
from curate.llm.batches import MOST_REQUESTS
from curate.llm.cache import CallCache, call_key
from curate.llm.chat import Ask, Message, Reply
from curate.llm.failures import CallFailed, NotSent, RunStopped
from curate.llm.meter import Meter
from curate.llm.profiles import Target, read_profiles, resolve
from curate.llm.replies import estimate_tokens, read_completion
from curate.llm.settings import ModelSettings
from curate.llm.usage import Budget, Usage
from curate.progress import log

if TYPE_CHECKING:
    from curate.llm.sender import Sender

__all__ = ["ModelSettings", "Models"]

_CONCURRENCY = 16
_SHORTEST_CUT_PROMPT = 1000  # tokens; no server's window is smaller
_SAMPLE_PROMPTS = 3
_ADJUSTMENTS = {
    "max_tokens": "max_tokens was sent as max_completion_tokens",
    "temperature": "temperature was left out, since the model refuses it",
    "response_format": "the output schema was not enforced, since the server refuses it",
}


class Models:
    """Use as `async with Models(settings, cache_file) as models`.

    An `Ask` raises `CallFailed` when one call fails and `RunStopped` when no more can succeed. Leaving the block
    waits for the calls in flight and caches their replies. In a dry run an `Ask` returns a stand-in, so that whole
    conversations are counted in `usage`, and the caller must store nothing.
    """

    def __init__(self, settings: ModelSettings, cache: Path) -> None:
        self.settings = settings
        self.usage = Usage(settings.dry_run)
        self._cache_file = cache
        self._profiles = read_profiles(settings.profiles)
        self._budget = Budget(settings, self.usage)
        self._models: dict[str, _Model] = {}

    async def __aenter__(self) -> Self:
        self._cache = CallCache(self._cache_file)
        return self

    async def __aexit__(self, *exception: object) -> None:
        try:
            await asyncio.gather(*(model.close() for model in self._models.values()))
        finally:
            self._cache.close()

    def ask(self, name: str) -> Ask:
        """`name` is a profile's, or else the server's name for a model."""
        if name not in self._models:
            self._models[name] = _Model(self._target(name), self.settings, self._cache, self._budget, self.usage)
        return self._models[name]

    @property
    def concurrency(self) -> int:
        """How many conversations to keep going, for the models that `ask` has handed out."""
        limits = (model.concurrency for model in self._models.values())
        return max(limits, default=_concurrency(self.settings.concurrency, self.settings.batch))

    def describe(self, name: str) -> dict[str, Any]:
        """The model and its sampling settings as JSON that may be published: no key, port or path."""
        return self._target(name).describe()

    def identity(self, name: str) -> str:
        """A hash of all that decides the model's replies, apart from the messages."""
        target = self._target(name)
        return call_key(target.server, {"model": target.model, **target.sampling}, 0)

    def adjustments(self, name: str) -> list[str]:
        """Where the requests behind this run's replies differed from the settings."""
        fields = self._models[name].adjusted if name in self._models else ()
        return [_ADJUSTMENTS[field] for field in sorted(fields)]

    def _target(self, name: str) -> Target:
        return resolve(name, self.settings, self._profiles)


def _concurrency(given: int | None, batch: bool) -> int:
    return given or (MOST_REQUESTS if batch else _CONCURRENCY)


class _Model:
    def __init__(self, target: Target, settings: ModelSettings, cache: CallCache, budget: Budget, usage: Usage) -> None:
        if settings.budget_cost is not None and not target.profile.prices:
            raise InputError(f"--budget-cost needs the prices of '{target.name}'. Give it a profile with `prices`.")
        given = settings.concurrency if settings.batch else target.profile.concurrency
        self.concurrency = _concurrency(given, settings.batch)
        self.adjusted: set[str] = set()
        self._target = target
        self._settings = settings
        self._cache = cache
        self._meter = Meter(budget, usage, target.profile.prices, settings.batch)
        self._usage = usage
        self._warned_of_cut = False
        self._earlier_batches = cache.has_batches()
        self._sender: Sender | None = None
        self._calls: dict[str, asyncio.Task[Reply]] = {}
        self._sampled: Counter[str] = Counter()
        self._counted: sqlite3.Connection | None = None

    async def __call__(
        self,
        messages: Sequence[Message],
        repeat: int = 0,
        *,
        schema: Mapping[str, Any] | None = None,
        temperature: float | None = None,
    ) -> Reply:
        request = {"model": self._target.model, "messages": list(messages), **self._target.sampling}
        if temperature is not None:
            request["temperature"] = float(temperature)
        if schema is not None:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "output", "schema": schema}}
        if repeat and "seed" in request:  # under one seed, every repeat would be the same sample
            request["seed"] = derive_seed(request["seed"], repeat) % 2**31
        key = call_key(self._target.server, request, repeat)
        if reply := self._cached(key):
            return reply
        if self._settings.dry_run:
            return self._pretend(key, request)
        # The call is a task of its own, so that it outlives a caller that is cancelled and serves identical ones.
        if call := self._calls.get(key):
            reply = await asyncio.shield(call)
            self._usage.cached += 1
            return reply
        call = self._calls[key] = asyncio.create_task(self._pay(key, request))
        call.add_done_callback(lambda done: self._forget(key, done))
        return await asyncio.shield(call)

    def _forget(self, key: str, call: asyncio.Task[Reply]) -> None:
        del self._calls[key]
        if not call.cancelled() and isinstance(call.exception(), CallFailed):
            self._usage.failed += 1

    def _cached(self, key: str) -> Reply | None:
        if not (stored := self._cache.get(key)):
            return None
        try:
            reply = read_completion(stored[0], key)
        except ValueError:  # an earlier version kept a generation that the server had broken off
            self._cache.drop([key])
            return None
        self._usage.cached += 1
        self._note(stored[1])
        return reply

    def _note(self, adjusted: str) -> None:
        for field in adjusted.split():
            if field not in self.adjusted:
                self.adjusted.add(field)
                log.info("%s: %s.", self._target.name, _ADJUSTMENTS[field])

    async def _pay(self, key: str, request: dict[str, Any]) -> Reply:
        sender = self._sender or self._connect()
        if self._earlier_batches and (submitted := self._cache.batch_of(key)):
            await sender.pick_up(*submitted)
            if reply := self._cached(key):
                return reply
        tokens = estimate_tokens(request["messages"])
        reply, adjusted = await sender.send(key, request, tokens + request.get("max_tokens", 0))
        self._note(adjusted)
        if _SHORTEST_CUT_PROMPT <= reply.input_tokens < 0.7 * tokens and not self._warned_of_cut:
            self._warned_of_cut = True
            log.warning(
                f"{self._target.name} read {reply.input_tokens:,} tokens of a prompt of about {tokens:,}. Its server "
                "may cut long prompts without a word, as Ollama does: give it a larger context."
            )
        return reply

    def _connect(self) -> "Sender":
        from curate.llm.sender import Sender  # openai takes a second to import, which a cached run need not pay

        self._sender = Sender(self._target, self._cache, self._meter, self.concurrency, self._settings.batch)
        return self._sender

    def _pretend(self, key: str, request: Mapping[str, Any]) -> Reply:
        if self._counted is None:
            self._counted = sqlite3.connect("")  # on disk, since a dry run can have millions of calls
            self._counted.execute("CREATE TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID")
        if self._counted.execute("INSERT OR IGNORE INTO seen VALUES (?)", (key,)).rowcount:
            self._usage.add(self._meter.estimate(request))
            step = to_json(request.get("response_format"))  # each step of a pipeline has its own schema
            self._sampled[step] += 1
            if self._sampled[step] <= (1 if "response_format" in request else _SAMPLE_PROMPTS):
                self._usage.sample_prompts.append(request["messages"])
        if "response_format" in request:
            self._usage.unfinished += 1
            raise NotSent("A dry run sends nothing.")
        return Reply("(the model's reply)")

    async def close(self) -> None:
        if self._counted:
            self._counted.close()
        calls, sender = list(self._calls.values()), self._sender
        in_flight = sender.in_flight if sender else set()
        for call in calls:
            if call not in in_flight:
                call.cancel()
        if sender:
            sender.stopped = RunStopped("The run has ended.")
        try:
            if calls and (await asyncio.wait(calls, timeout=2))[1]:
                log.warning("Waiting for %d calls in flight, to keep their replies. Ctrl-C drops them.", len(in_flight))
                await asyncio.wait(calls)
        finally:
            if sender:
                await sender.close()

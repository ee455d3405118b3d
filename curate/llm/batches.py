"""The Batch API. Calls gather until every conversation waits, and then go as one round."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Final, TypeVar

from curate.llm.cache import CallCache
from curate.llm.failures import RunStopped
from curate.llm.faults import Fault
from curate.llm.replies import read_completion
from curate.progress import log

if TYPE_CHECKING:
    from openai.types import Batch

    from curate.llm.connection import Connection

MOST_REQUESTS = 50_000
MOST_BYTES = 190 * 10**6
QUIET_SECONDS = 2.0
"""A round is whole when no call has joined it for this long."""
FIRST_POLL_SECONDS = 1.0
_LONGEST_POLL_SECONDS = 60.0
_TRIES = 8
_ROUTE: Final = "/v1/chat/completions"
_ENDED = ("completed", "failed", "expired", "cancelled")

T = TypeVar("T")
Faults = dict[str, Fault]
"""By call key. The empty key has the fault of the calls that the batch never reached."""
_Call = tuple[str, str, str]
"""Its key, its request, and the fields that were adjusted."""


class _OverLimit(RunStopped):
    """A batch has more tokens than the account may enqueue."""


class Batches:
    """One model's batches. Replies go straight to the cache, also those that no caller waits for any more."""

    def __init__(self, connection: "Connection", cache: CallCache) -> None:
        self._connection = connection
        self._cache = cache
        self._round: list[_Call] = []
        self._round_bytes = 0
        self._round_task: asyncio.Task[Faults] | None = None
        self._most_bytes: int | None = None
        """How large a batch the account may enqueue, once it has refused one."""
        self._one_at_a_time = asyncio.Lock()
        self._by_file: dict[str, asyncio.Task[Faults]] = {}
        self._tasks: set[asyncio.Task[Faults]] = set()

    async def send(self, key: str, request: str, adjusted: str) -> None:
        """Return when the reply is in the cache, or raise the call's `Fault`."""
        size = len(request) + 200
        if self._round_task is None or len(self._round) >= MOST_REQUESTS or self._round_bytes + size > MOST_BYTES:
            self._round, self._round_bytes = [], 0
            self._round_task = self._start(self._submit(self._round))
        self._round.append((key, request, adjusted))
        self._round_bytes += size
        faults = await asyncio.shield(self._round_task)
        if not self._cache.get(key):
            fault = faults.get(key, faults[""])
            raise replace(fault)  # a copy, since many calls can share one

    async def pick_up(self, file: str, batch: str | None) -> None:
        """Wait for a batch that an earlier run submitted."""
        if file not in self._by_file:
            log.info("Picking up a batch that an earlier run submitted.")
            self._by_file[file] = self._start(self._resume(file, batch))
        await asyncio.shield(self._by_file[file])

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, work: Coroutine[Any, Any, Faults]) -> asyncio.Task[Faults]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _submit(self, calls: list[_Call]) -> Faults:
        gathered = 0
        while gathered < len(calls):
            gathered = len(calls)
            await asyncio.sleep(QUIET_SECONDS)
            await asyncio.sleep(0)
        if calls is self._round:
            self._round_task = None
        if self._most_bytes is None:
            try:
                return await self._run(calls)
            except _OverLimit as refusal:
                self._shrink(calls, refusal)
        return await self._run_in_parts(calls)

    async def _run_in_parts(self, calls: list[_Call]) -> Faults:
        """The account's limit is on all that is enqueued, so each part waits for the one before."""
        faults: Faults = {}
        async with self._one_at_a_time:
            while calls:
                sizes = accumulate(len(request) for _, request, _ in calls)
                part = calls[: max(1, sum(size <= (self._most_bytes or 0) for size in sizes))]
                try:
                    faults |= await self._run(part)
                    calls = calls[len(part) :]
                except _OverLimit as refusal:
                    self._shrink(part, refusal)
        return faults

    def _shrink(self, refused: list[_Call], refusal: "_OverLimit") -> None:
        if len(refused) == 1:
            raise refusal
        self._most_bytes = sum(len(request) for _, request, _ in refused) // 2
        log.info("%s calls are more than the account may enqueue, so they go in smaller batches.", f"{len(refused):,}")

    async def _run(self, calls: list[_Call]) -> Faults:
        line = '{"custom_id":"%s","method":"POST","url":"%s","body":%s}\n'
        content = "".join(line % (key, _ROUTE, request) for key, request, _ in calls).encode()
        client = self._connection.client
        file = (await self._patiently(lambda: client.files.create(file=("calls.jsonl", content), purpose="batch"))).id
        self._cache.open_batch(file, None, calls)
        tried = False

        async def create() -> "Batch":
            nonlocal tried
            if tried and (made := await self._find(file)):  # the server took it, and its answer was lost
                return made
            tried = True
            try:
                with self._connection.faults():
                    return await client.batches.create(input_file_id=file, endpoint=_ROUTE, completion_window="24h")
            except Fault as fault:
                if not fault.may_pass:  # there is surely no batch for a rerun to look for
                    self._cache.close_batch(file)
                raise

        batch = await self._patiently(create)
        self._cache.open_batch(file, batch.id, calls)
        log.info("Submitted batch %s of %s calls. If you stop, a rerun picks it up.", batch.id, f"{len(calls):,}")
        return await self._collect(file, batch.id)

    async def _resume(self, file: str, batch: str | None) -> Faults:
        if batch is None and (made := await self._patiently(lambda: self._find(file))):
            batch = made.id
        if batch is not None:
            with suppress(_OverLimit):  # its calls are then sent again
                return await self._collect(file, batch)
        self._cache.close_batch(file)
        return {}

    async def _find(self, file: str) -> "Batch | None":
        async for batch in self._connection.client.batches.list(limit=100):
            if batch.input_file_id == file:
                return batch
        return None

    async def _collect(self, file: str, batch_id: str) -> Faults:
        pause, shown = FIRST_POLL_SECONDS, ""
        while (batch := await self._patiently(lambda: self._retrieve(file, batch_id))).status not in _ENDED:
            done = f", {batch.request_counts.completed:,} calls done" if batch.request_counts else ""
            if (state := batch.status + done) != shown:
                log.info("Batch %s: %s", batch_id, shown := state)
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, _LONGEST_POLL_SECONDS)
        faults = {"": Fault(408, f"Batch {batch_id} ended ({batch.status}) without this call.")}
        await self._patiently(lambda: self._download(batch, faults))
        self._cache.close_batch(file)
        if batch.status in ("failed", "cancelled"):
            errors = (batch.errors and batch.errors.data) or []
            causes = "; ".join(f"{error.message} ({error.code})" for error in errors[:3]) or "no cause was given"
            stop = _OverLimit if any(error.code == "token_limit_exceeded" for error in errors) else RunStopped
            raise stop(f"Batch {batch_id} {batch.status}: {causes}. A rerun submits its unanswered calls again.")
        return faults

    async def _retrieve(self, file: str, batch_id: str) -> "Batch":
        try:
            with self._connection.faults():
                return await self._connection.client.batches.retrieve(batch_id)
        except Fault as fault:
            if fault.status != 404:
                raise
            self._cache.close_batch(file)
            raise RunStopped(f"The server knows no batch {batch_id}. A rerun submits its calls again.") from None

    async def _download(self, batch: "Batch", faults: Faults) -> None:
        for results in filter(None, (batch.output_file_id, batch.error_file_id)):
            try:
                with self._connection.faults():
                    async for line in self._connection.lines(results):
                        with suppress(ValueError, LookupError, TypeError, AttributeError):  # it counts as not reached
                            self._store(json.loads(line), faults)
            except Fault as fault:
                if fault.status != 404:
                    raise
                log.warning("The server has deleted the results of batch %s, so its calls are sent again.", batch.id)

    def _store(self, result: dict[str, Any], faults: Faults) -> None:
        key, response = result["custom_id"], result.get("response") or {}
        body = json.dumps(response.get("body") or result.get("error"))
        status = response.get("status_code") or 408
        completion = body.encode() if status == 200 else Fault(status, body).as_completion()
        if completion is None:
            faults[key] = Fault(status, body)
            return
        try:
            read_completion(completion, key)
        except ValueError as error:
            faults[key] = Fault.within(completion, error)
        else:
            self._cache.put_batched(key, completion)

    async def _patiently(self, request: Callable[[], Awaitable[T]]) -> T:
        tries = 0
        while True:
            try:
                with self._connection.faults():
                    return await request()
            except Fault as fault:
                tries += 1
                if tries == _TRIES or not fault.may_pass:
                    raise RunStopped(f"The server's Batch API cannot be used: {fault}") from None
                await asyncio.sleep(max(fault.retry_after, FIRST_POLL_SECONDS * 2 ** (tries - 1)))

"""Worker processes for pure, CPU-bound functions.

`asyncio` and `multiprocessing` are imported where they are used, since most commands need neither.
"""

import os
import signal
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from typing import Any, Self, TypeVar

T = TypeVar("T")

# Starting a worker costs about a second, and a call to it a fraction of a millisecond.
_SECONDS_BEFORE_POOL = 2.0
_SECONDS_WORTH_SENDING = 0.002


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_async(coroutine: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, also where a loop is already running, as in a notebook."""
    import asyncio

    nested = False
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        nested = True
    if not nested:
        return asyncio.run(coroutine)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def ahead(items: Iterator[T]) -> Iterator[T]:
    """The items, each made in another thread while the one before is used. It pays where both release the GIL."""
    with ThreadPoolExecutor(1) as thread:
        coming: Future[list[T]] = thread.submit(list, islice(items, 1))
        while made := coming.result():
            coming = thread.submit(list, islice(items, 1))
            yield made.pop()


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    import multiprocessing.connection

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _processes(count: int) -> Executor:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forking is unsafe once DuckDB or Arrow has started threads.
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _serve_parent)


class Workers:
    """Runs a function in this process until it has proved slow, and in a pool after that.

    Functions must be importable, and their results must not depend on the process that runs them.
    """

    def __init__(self, count: int = 1, seconds_before_pool: float | None = None) -> None:
        self.count = count
        self.in_flight = 2 * count + 1
        """The most calls of a `map` whose results have not been taken."""
        self._seconds_before_pool = seconds_before_pool or _SECONDS_BEFORE_POOL
        self._pool: Executor | None = None
        self._seconds: dict[object, float] = {}
        self._calls: Counter[object] = Counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    async def run(self, function: Callable[..., T], *args: Any) -> T:
        import asyncio

        future = self._submit(function, *args)
        return future.result() if future.done() else await asyncio.wrap_future(future)

    def map(self, function: Callable[..., T], calls: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Results in order, with only a few calls in memory at a time."""
        running: deque[Future[T]] = deque()
        for args in calls:
            running.append(self._submit(function, *args))
            while running and (running[0].done() or len(running) >= self.in_flight):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    def _submit(self, function: Callable[..., T], *args: Any) -> Future[T]:
        spent = self._seconds.get(function, 0.0)
        if self.count > 1 and spent > max(self._seconds_before_pool, self._calls[function] * _SECONDS_WORTH_SENDING):
            self._pool = self._pool or _processes(self.count)
            return self._pool.submit(function, *args)
        started = time.thread_time()
        done: Future[T] = Future()
        done.set_result(function(*args))
        self._seconds[function] = spent + time.thread_time() - started
        self._calls[function] += 1
        return done

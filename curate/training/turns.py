"""One prompt and its reply, put through a task with no model."""

import asyncio
import atexit
import os
import threading
from collections.abc import Coroutine, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from curate.core.items import Row
from curate.core.tasks import Sample, Task
from curate.errors import InputError
from curate.llm.chat import Message, Reply
from curate.workers import run_async

T = TypeVar("T")


def play(task: Task[Any], sample: Sample, options: Any, reply: Reply) -> tuple[list[Message], Row]:
    """The messages that the task sends for a sample of one call, and what it makes of this reply."""
    sent: list[list[Message]] = []

    async def ask(
        messages: Sequence[Message],
        repeat: int = 0,
        *,
        schema: Mapping[str, Any] | None = None,
        temperature: float | None = None,
    ) -> Reply:
        sent.append(list(messages))
        if len(sent) > 1:
            raise InputError("With these options the task makes several calls for a sample, and training takes one.")
        return reply

    output = run_briefly(task.run(sample.input, ask, options))
    return sent[0], output


def run_briefly(coroutine: Coroutine[Any, Any, T]) -> T:
    """`run_async` for a coroutine that waits for nothing, where making an event loop would be most of the work."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return _event_loop(os.getpid(), threading.get_ident()).run_until_complete(coroutine)
    return run_async(coroutine)


@cache
def _event_loop(process: int, thread: int) -> asyncio.AbstractEventLoop:
    """A loop cannot be shared with another thread, or with a forked worker."""
    loop = asyncio.new_event_loop()
    atexit.register(loop.close)
    return loop


def messages_of(task: Task[Any], sample: Sample, options: Any) -> list[Message]:
    """The prompt, as `curate eval` sends it."""
    return play(task, sample, options, Reply(""))[0]

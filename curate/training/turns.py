"""One prompt and its reply, put through a task with no model."""

from collections.abc import Mapping, Sequence
from typing import Any

from curate.core.items import Row
from curate.core.tasks import Sample, Task
from curate.errors import InputError
from curate.llm.chat import Message, Reply
from curate.workers import run_async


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

    # Most tasks never wait for anything but `ask`, and an event loop would cost more than all their work.
    conversation = task.run(sample.input, ask, options)
    try:
        conversation.send(None)
    except StopIteration as end:
        return sent[0], end.value
    except RuntimeError:  # it wants a running loop
        pass
    conversation.close()
    sent.clear()
    output = run_async(task.run(sample.input, ask, options))
    return sent[0], output


def messages_of(task: Task[Any], sample: Sample, options: Any) -> list[Message]:
    """The prompt, as `curate eval` sends it."""
    return play(task, sample, options, Reply(""))[0]

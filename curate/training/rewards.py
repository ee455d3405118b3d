"""Scoring one reply to a row of training data, with no workspace and no release."""

import copy
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import orjson

from curate.core import registry
from curate.core.items import Row
from curate.core.tasks import Sample, Task, Value
from curate.errors import InputError, look_up
from curate.files.canonical import to_json
from curate.files.validation import validate
from curate.llm.chat import Reply
from curate.llm.replies import split_reasoning, storable
from curate.training.turns import play

Completion = str | Sequence[Mapping[str, Any]]
"""A reply's text or, as TRL gives it for a conversation, its messages."""


def scoring_column(family: str, task: str, options: Mapping[str, Any], sample: Sample) -> str:
    """All that scoring needs, as the JSON of a row's `scoring`. A model must never see it."""
    fields = {**vars(sample), "explanation": ""}
    return to_json({"family": family, "task": task, "options": to_json(options), "sample": fields})


def score_reply(row: Mapping[str, Any], reply: Completion) -> Mapping[str, float | None]:
    """The task's measures for one reply to a row of `--format rl`, as `curate eval` scores it."""
    task, scores, _ = _scored(row.get("scoring") if isinstance(row, Mapping) else None, reply)
    return {name: None if (value := scores.get(name)) is None else float(value) for name in task.measures}


def reward(completions: Sequence[Completion], scoring: Sequence[str], **_: Any) -> list[float]:
    """A reward function for TRL: the task's main measure, and 0 for a reply that commits to no answer."""
    return [_reward(*_scored(column, reply)) for column, reply in zip(scoring, completions, strict=True)]


def _reward(task: Task[Any], scores: Mapping[str, Value], is_answer: bool) -> float:
    name = task.reward or next(iter(task.measures))
    measure, score = task.measures[name], scores.get(name)
    if not measure.share:
        raise InputError(f"{measure.title} has no worst value to give an empty reply. Build on `score_reply`.")
    if not is_answer or score is None:
        return 0.0
    return float(score) if measure.higher_is_better else 1 - float(score)


def _scored(column: Any, completion: Completion) -> tuple[Task[Any], Mapping[str, Value], bool]:
    """The task, its scores, and whether the reply was a whole answer."""
    try:
        held = orjson.loads(column)
        names, sample = (held["family"], held["task"], held["options"]), Sample(**held["sample"])
    except (orjson.JSONDecodeError, LookupError, TypeError):
        raise InputError("The row has no usable `scoring`. Take a row of `curate train export --format rl`.") from None
    task, options = _task(*names)
    reply = _as_reply(completion)
    output: Row = play(task, sample, options, reply)[1]
    return task, task.score(sample, output, options), reply.status == "ok" and not output.get("unparsable")


@lru_cache(maxsize=64)
def _task(family: str, name: str, options: str) -> tuple[Task[Any], Any]:
    task = copy.copy(look_up(f"{family} task", name, registry.family(family).tasks))
    vars(task)["prompt"] = lambda name, **values: ""  # the reply is known, and writing the prompt is most of the work
    return task, validate(task.options, orjson.loads(options), f"The options of {name}")


def _as_reply(completion: Completion) -> Reply:
    """As the client reads a server's message: reasoning apart, and unfinished reasoning as a truncation."""
    content: Any = completion
    if isinstance(completion, list | tuple) and completion and isinstance(completion[-1], Mapping):
        content = completion[-1].get("content") or ""
    if not isinstance(content, str):
        raise InputError(f"A reply is text or a list of messages, and not {type(completion).__name__}.")
    text, reasoning, unfinished = split_reasoning(storable(content))
    return Reply(text, "truncated" if unfinished else "ok", reasoning)

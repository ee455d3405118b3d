"""Reading a chat completion into a `Reply`, and JSON out of a reply's text."""

import json
import re
from collections.abc import Mapping, Sequence
from math import isinf
from typing import Any, Literal

from curate.files import limits
from curate.llm.chat import Message, Reply

_OPENS = re.compile(r"<(?:think|thinking|reasoning)>|\[THINK\]")
_CLOSES = re.compile(r"</(?:think|thinking|reasoning)>|\[/THINK\]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_OBJECT_START = re.compile(r'\{\s*["}]')
_MOST_BROKEN_OBJECTS = 100
_MOST_TOKENS = 10**9
_TOO_DEEP = f"its JSON is nested deeper than the limit of {limits.NESTING} levels"

Status = Literal["ok", "truncated", "refused"]
_ENDINGS: Mapping[str, Status] = {
    **dict.fromkeys(["stop", "end_turn", "stop_sequence", "eos", "eos_token"], "ok"),
    **dict.fromkeys(["length", "max_tokens", "max_output_tokens", "model_length"], "truncated"),
    **dict.fromkeys(["content_filter", "refusal", "safety", "recitation", "prohibited_content"], "refused"),
}
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
FINISH_REASONS = (*_ENDINGS, *_BROKEN_OFF)


class Unfinished(ValueError):
    """A completion that cannot be taken for the model's answer. It was paid for all the same."""

    def __init__(self, reason: str, tokens: tuple[int, int]) -> None:
        self.may_pass = reason in _BROKEN_OFF
        self.tokens = tokens
        what = "The server broke off in mid-reply" if self.may_pass else "The reply may not be whole"
        super().__init__(f"{what}: its finish reason is {reason[:80]!r}.")


def estimate_tokens(messages: Sequence[Message]) -> int:
    """A rough count that needs no tokeniser: four characters a token, and four tokens a message."""
    return sum(len(message["content"]) // 4 + 4 for message in messages)


def split_reasoning(content: str) -> tuple[str, str, bool]:
    """The answer, the inline reasoning, and whether that reasoning was left unfinished.

    A chat template may open the block itself, so that the reply holds only the closing tag.
    """
    content = content.strip()
    if not (closed := _CLOSES.search(content)):
        opened = _OPENS.match(content)  # one further on may be a mere mention of the tag
        return ("", content[opened.end() :].strip(), True) if opened else (content, "", False)
    opened = _OPENS.search(content, 0, closed.start())
    before, start = (content[: opened.start()], opened.end()) if opened else ("", 0)
    answer = f"{before.strip()}\n{content[closed.end() :].strip()}"
    return answer.strip(), content[start : closed.start()].strip(), False


def read_completion(body: bytes | str, call: str) -> Reply:
    """Raises `ValueError` where `body` is no chat completion, and its subclass `Unfinished`."""
    try:
        completion = json.loads(body)
        choice = completion["choices"][0]
        # Some servers give no reason for an ordinary end, and Gemini adds its own after a colon.
        finish = "error" if choice.get("error") else (choice.get("finish_reason") or "stop").partition(":")[0].lower()
        status = _ENDINGS.get(finish)
        message = choice["message"] if status == "ok" else choice.get("message") or {}
        text, inline, unfinished = split_reasoning(_text(message.get("content")))
        reasoning = _text(message.get("reasoning_content") or message.get("reasoning")) or inline
        refusal = _text(message.get("refusal"))
        tokens = _tokens(completion.get("usage") or {})
    except (LookupError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise ValueError("not a chat completion") from error
    if status is None:
        raise Unfinished(finish, tokens)
    if refusal:
        status = "refused"
    elif unfinished and status == "ok":
        status = "truncated"
    return Reply(text or refusal, status, reasoning, *tokens, call)


def _tokens(usage: Mapping[str, Any]) -> tuple[int, int]:
    """Input and output. Gemini counts its thinking in the total alone."""
    prompt, completion, total = (_count(usage.get(f"{part}_tokens")) for part in ("prompt", "completion", "total"))
    return prompt, max(completion, total - prompt)


def _count(tokens: Any) -> int:
    """An impossible count is as good as none. It would wreck the budget, or overflow the cache's integers."""
    count = int(tokens or 0)
    return count if 0 <= count <= _MOST_TOKENS else 0


def _text(content: Any) -> str:
    if isinstance(content, list):
        content = "".join(part.get("text") or "" for part in content if part.get("type") == "text")
    return storable(content or "")


def storable(text: str) -> str:
    """A reply cut inside a character holds half a surrogate pair, which no file can store."""
    return _SURROGATE.sub("\ufffd", text)


def read_json_object(text: str) -> Mapping[str, Any]:
    """The last JSON object in `text`, which may stand among prose or in a code fence. Raises `ValueError`."""
    decoder = json.JSONDecoder(strict=False, parse_constant=_no_constant)
    found: Mapping[str, Any] | None = None
    problem, position, broken = "it holds no JSON object", 0, 0
    while broken < _MOST_BROKEN_OBJECTS and (start := _OBJECT_START.search(text, position)):
        try:
            found, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            problem = problem if broken else f"its JSON is broken: {error}"
            found, position, broken = None, max(error.pos, start.end()), broken + 1
        except RecursionError:
            raise ValueError(_TOO_DEEP) from None
    if found is None or broken:
        raise ValueError(problem)
    _check(found, 1)
    return found


def _check(value: Any, depth: int) -> None:
    """Refuse what Python's decoder takes, but a file cannot store or a validator walk."""
    if isinstance(value, dict | list):
        if depth > limits.NESTING:
            raise ValueError(_TOO_DEEP)
        for entry in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(entry, depth + 1)
    elif isinstance(value, str) and _SURROGATE.search(value):
        raise ValueError("its JSON has half of an escaped character")
    elif isinstance(value, float) and isinf(value):
        raise ValueError("its JSON has a number that is too large")


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")

"""What an error from a model server means."""

import json
import re
from dataclasses import dataclass
from enum import Enum, auto

from curate.llm.replies import Unfinished

_NO_MONEY = re.compile(r"insufficient_quota|billing_hard_limit|billing_not_active|credit balance is too low")
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key not valid|pass a valid API key|API key expired", re.I)
_OVERFLOW = re.compile(r"context[ _](length|size|window)", re.I)
_NEVER_FITS = re.compile(r"request too large", re.I)  # for the account's tokens a minute
_LIMIT_TOO_HIGH = re.compile(r"max_(completion_)?tokens\W* (is too large|must be (at most|less than))", re.I)
_RAN_TO_THE_LIMIT = re.compile(r"could not finish the message because max_tokens", re.I)
_ABOUT_THE_PROMPT = re.compile(
    r"context[ _](length|size|window)|too (long|large)|content[ _](filter|policy|management)|moderation|flagged", re.I
)
_UNKNOWN_SETTING = re.compile(
    r"(unknown|unsupported|unrecognized)[ _](request )?(parameter|argument|value|field|name)|extra_forbidden", re.I
)
_UNKNOWN_MODEL = re.compile(r"model_not_found|invalid[ _]model|not a valid model", re.I)
_REFUSABLE = {
    "max_tokens": re.compile(r"max_completion_tokens"),
    "temperature": re.compile(r"temperature"),
    "response_format": re.compile(r"response_format|json[ _]schema|structured output|grammar", re.I),
}


class Meaning(Enum):
    THROTTLED = auto()
    PASSING = auto()
    UNREACHABLE = auto()
    BAD_PROMPT = auto()
    BAD_CALL = auto()
    BAD_SETTING = auto()
    UNKNOWN_MODEL = auto()
    BAD_KEY = auto()
    NO_MONEY = auto()


@dataclass
class Fault(Exception):
    """An exchange that gave no reply. `status` is the HTTP status, or 0 where the server could not be reached."""

    status: int
    body: str
    retry_after: float = 0.0
    tokens: tuple[int, int] | None = None
    """The input and output that the server counted, where it said."""

    @classmethod
    def within(cls, body: bytes, error: ValueError) -> "Fault":
        """A 200 that `read_completion` refused. Gateways put the provider's error, and its status, in such a body."""
        text = body[:4000].decode(errors="replace")
        status = re.search(r'"code":\s*([45]\d\d)\b', text)
        if isinstance(error, Unfinished) and not status:
            return cls(502 if error.may_pass else 200, str(error), tokens=error.tokens)
        return cls(int(status[1]), text) if status else cls(502, f"The answer is no chat completion: {text}")

    @property
    def meaning(self) -> Meaning:
        if self.status == 402 or _NO_MONEY.search(self.body):
            return Meaning.NO_MONEY
        if self.status == 429:
            return Meaning.BAD_PROMPT if _NEVER_FITS.search(self.body) else Meaning.THROTTLED
        if self.status in (400, 413, 500) and _OVERFLOW.search(self.body):
            return Meaning.BAD_PROMPT
        if _LIMIT_TOO_HIGH.search(self.body):
            return Meaning.BAD_SETTING
        if _BAD_KEY.search(self.body):
            return Meaning.BAD_KEY
        if self.status == 0:
            return Meaning.UNREACHABLE
        if self.status in (408, 409) or self.status >= 500:
            return Meaning.PASSING
        if self.status in (404, 405) or _UNKNOWN_MODEL.search(self.body):
            return Meaning.UNKNOWN_MODEL
        if self.status != 401 and _ABOUT_THE_PROMPT.search(self.body):
            return Meaning.BAD_PROMPT
        if self.status in (401, 403):
            return Meaning.BAD_KEY
        return Meaning.BAD_SETTING if _UNKNOWN_SETTING.search(self.body) else Meaning.BAD_CALL

    @property
    def may_pass(self) -> bool:
        return self.meaning in (Meaning.THROTTLED, Meaning.PASSING, Meaning.UNREACHABLE)

    @property
    def may_be_charged(self) -> bool:
        """Whether the model may have worked on the request, as it has where the reply timed out or was lost."""
        return self.status in (408, 413, 502, 504)

    def as_completion(self) -> bytes | None:
        """The empty, truncated reply that the fault stands for, where the model only ran to its limit."""
        if self.status != 400 or not _RAN_TO_THE_LIMIT.search(self.body):
            return None
        return json.dumps({"choices": [{"message": {"content": ""}, "finish_reason": "length"}]}).encode()

    def refused_fields(self) -> list[str]:
        """The fields, of those that we can do without, which the server objects to."""
        if self.status not in (400, 422, 500, 501) or _ABOUT_THE_PROMPT.search(self.body):
            return []
        if _LIMIT_TOO_HIGH.search(self.body):
            return []
        return [field for field, mention in _REFUSABLE.items() if mention.search(self._message())]

    def _message(self) -> str:
        try:
            error = json.loads(self.body)
            error = error[0] if isinstance(error, list) else error
            error = error.get("error", error)
            return str(error if isinstance(error, str) else error["message"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return self.body

    def __str__(self) -> str:
        message = " ".join("".join(c if c.isprintable() else " " for c in self._message()[:400]).split())
        return f"{message} (HTTP {self.status})" if self.status else message

"""How reviewers see an item, and how their answer is read."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from pydantic import ValidationError

from curate.core.items import C, Item


class InvalidAnswer(Exception):
    """An answer cannot be counted. The message tells the reviewer what to mend."""


@dataclass(frozen=True)
class Judgement(Generic[C]):
    accepts: bool
    """With an edit: the reviewer accepts the item as edited."""
    reason: str = ""
    edit: C | None = None


def revised(content: C, **changes: Any) -> C | None:
    """The content with a reviewer's changes, validated again; None if they change nothing."""
    try:
        new = type(content).model_validate({**dict(content), **changes})
    except ValidationError as error:
        raise InvalidAnswer(f"the edit is not valid: {error.errors()[0]['msg']}") from error
    return None if new == content else new


@dataclass(frozen=True)
class Answer:
    """What a reviewer entered, by the controls' names. Every choice is one that the layout offers."""

    choices: Mapping[str, str]
    texts: Mapping[str, str]

    def line(self, name: str, shown: str = "") -> str:
        """A text field as one line; `shown` if the field is empty or differs from it in spacing alone."""
        words = self.texts.get(name, "").split()
        return " ".join(words) if words and words != shown.split() else shown

    def lines(self, name: str, shown: tuple[str, ...]) -> tuple[str, ...]:
        """Likewise, a text field that holds one entry per line."""
        typed = [words for line in self.texts.get(name, "").splitlines() if (words := line.split())]
        return tuple(map(" ".join, typed)) if typed and typed != [line.split() for line in shown] else shown

    def reason(self, words: int = 0) -> str:
        """The field `reason`, which must have at least so many words."""
        reason = self.line("reason")
        found = sum(any(map(str.isalnum, word)) for word in reason.split())
        if found < words:
            raise InvalidAnswer(f"the reason needs {words} words, and has {found}" if found else "a reason is needed")
        return reason

    def verdict(self, content: C, /, **changes: Any) -> Judgement[C]:
        """For a layout with a choice `verdict`: Accept, with these changes to the content, or Reject, with a reason."""
        if self.choices["verdict"] == "Accept":
            return Judgement(True, self.reason(), revised(content, **changes))
        return Judgement(False, self.reason(words=1))


class Form(ABC, Generic[C]):
    """A review form for one kind of item."""

    title: str
    """A few words in the plural, for the names of projects."""
    folder: Path
    """It holds `form.xml` (a Label Studio layout), `guidelines.html` and, optionally, `known.yaml`."""
    reviewers: int = 2
    veto: tuple[str, ...] = ()
    """Choices that reject an item whatever the other reviewers say."""
    seconds: float = 30
    """A guess at the time per item, used until there are measurements."""

    @abstractmethod
    def show(self, item: Item[C], blind: bool) -> Mapping[str, str]:
        """The text for each `$name` of the layout. If `blind`, it must hold no gold label or explanation."""

    @abstractmethod
    def read(self, content: C, answer: Answer) -> Judgement[C]:
        """What the answer means for the item. Raises `InvalidAnswer`."""

    def shape(self, content: C) -> Mapping[str, int]:
        """Counts for `form.xml`, which is a Jinja template. Items of each shape get projects of their own."""
        return {}

    def gold(self, content: C) -> Mapping[str, str]:
        """The right choice for each control that asks the item's own question. These give the human baseline."""
        return {}

"""Reading one of a few words: yes or no, an option's letter, or the name of a class."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase
from typing import TypeVar

from curate.llm.answers.finding import CONCLUDING, Passage, Unclear, find_answer, sentences
from curate.llm.chat import Reply

T = TypeVar("T")

_YES_OR_NO = {True: "(?i:yes|true)", False: "(?i:no|false|not true)"}
_WORDS_IN_VERDICT = 4
_QUOTES = re.compile(r"[\"“”]|(?<!\w)['‘]|['’](?!\w)")
# So that neither "No patient is" nor "A tenant is" is an answer.
_ALONE = r"(?= ?(?:[.,;:!()\]—–]|- |$)| (?:because|since|as|given)\b| is (?:the )?(?:correct|right|best|answer))"
_PICKING = r"(?:(?:i(?:['’]d| would|['’]ll| will)? (?:say|answer|choose|pick|select|go with)|it(?:['’]s| is)) )?"
_OPTION = r"(?:(?:option|choice) )?[(\[]?"
_DISMISSED = re.compile(r"[):,]? ?(?:\w+,? )?(?:is |would be )?(?:wrong|incorrect|fails|ruled out)\b")
_LISTED = re.compile(r"[-*•+|] ?|\d{1,3}[.)] ")
_CONCLUDES = re.compile(CONCLUDING, re.IGNORECASE)
_NOT_SO = re.compile(r"\b(?:if|whether|unless|either|would|might|may|could|cannot|can't)\b|\?", re.IGNORECASE)


@dataclass(frozen=True)
class _Stated:
    """A sentence that gives one of the words."""

    choice: int
    line: int
    opens: bool
    """It is the reply's first."""
    concludes: bool
    """It starts with a word such as "So"."""
    inner: bool
    """It answers a question that the reply asked itself."""


class _Words:
    def __init__(self, spellings: Sequence[str]) -> None:
        word = "(?:" + "|".join(f"(?P<w{place}>{each})" for place, each in enumerate(spellings)) + r")(?!\w)"
        self._leading = re.compile(rf"(?i:(?:{CONCLUDING}){{0,2}}{_PICKING}{_OPTION}){word}{_ALONE}")
        self._trailing = re.compile(
            rf"(?:[,:;—–→⇒]| -|\b(?:so|have to say|to option|is option)) ?(?i:{_OPTION}){word}(?: is correct)?[.!)\]]*$"
        )
        self._verdict = re.compile(
            rf"\b(?:(?:statement|claim|conclusion|expression|this|it) is|evaluates to|prints?|returns?|outputs?):? "
            rf"{word}{_ALONE}"
        )
        self._word = re.compile(rf"(?<!\w){word}")
        self._joined = re.compile(
            rf"[).]?,? ?\(?(?i:or|and|/|(?:or |but )?(?:maybe|possibly|perhaps)),? ?(?i:{_OPTION}){word}{_ALONE}"
        )
        self._next = re.compile(rf"[,;|] ?{word}(?:[,;.|]|$)")

    def read(self, passage: Passage) -> int | None:
        lines = [_QUOTES.sub("", line) for line in passage.lines]
        if not lines:
            return None
        if passage.place == "cut":
            return self._lead(lines[0] + "…" * (len(lines) == 1))
        if passage.place == "announced":
            return None if 0 in self._reviewing(lines[:2]) else self._lead(lines[0].removeprefix("- "))
        if passage.place == "marked" and len({self._lead(line) for line in lines} - {None}) > 1:
            raise Unclear
        stated = list(self._stated(lines))
        return _settled(stated, len(lines)) if stated else self._in_prose(lines)

    def _lead(self, sentence: str) -> int | None:
        """The word that a sentence starts with."""
        if not (found := self._leading.match(sentence)):
            if (first := self._word.match(sentence)) and self._joined.match(sentence, first.end()):
                raise Unclear
            return None
        other = self._joined.match(sentence, found.end()) or self._next.match(sentence, found.end())
        if other and _choice(other) != _choice(found):
            raise Unclear
        return None if _DISMISSED.match(sentence, found.end()) else _choice(found)

    def _trail(self, sentence: str) -> int | None:
        """The word that a sentence ends with, unless it only ends a row of them."""
        found = self._trailing.search(sentence)
        if not found or (
            found[0].startswith(",") and self._word.fullmatch(sentence[: found.start()].rpartition(" ")[2])
        ):
            return None
        return _choice(found)

    def _reviewing(self, lines: Sequence[str]) -> set[int]:
        """The lines that go through the options, one after another."""
        starts = [found and _choice(found) for found in map(self._leading.match, lines)]
        pairs = [
            at for at in range(1, len(lines)) if (before := starts[at - 1]) is not None and starts[at] == before + 1
        ]
        return {at + step for at in pairs for step in (-1, 0) if not _CONCLUDES.match(lines[at + step])}

    def _stated(self, lines: Sequence[str]) -> Iterator[_Stated]:
        reviewing = self._reviewing(lines)
        for number, line in enumerate(lines):
            if len(lines) == 1 and (marker := _LISTED.match(line)):
                line = line[marker.end() :]
            # A word alone on the first or the last line is no part of a review that stands next to it.
            alone = number in (0, len(lines) - 1) and len(reviewing) > 2 and self._word.fullmatch(line.rstrip("."))
            if _LISTED.match(line) or (number in reviewing and not alone):
                continue
            inner = False
            for place, sentence in enumerate(sentences(line)):
                choice = None if sentence.endswith("?") else self._lead(sentence)
                choice = self._trail(sentence) if choice is None else choice
                if choice is not None:
                    yield _Stated(choice, number, number == place == 0, bool(_CONCLUDES.match(sentence)), inner)
                inner = sentence.endswith("?")

    def _in_prose(self, lines: Sequence[str]) -> int | None:
        """A last sentence such as "So the statement is false.", or a first one that says no more."""
        first, last = sentences(lines[0])[0], sentences(lines[-1])[-1]
        said = [first, last] if len(first.split()) <= _WORDS_IN_VERDICT else [last]
        found = {_choice(each) for text in said if not _NOT_SO.search(text) for each in self._verdict.finditer(text)}
        return found.pop() if len(found) == 1 else None


def _choice(found: re.Match[str]) -> int:
    return int(str(found.lastgroup)[1:])


def _settled(stated: Sequence[_Stated], lines: int) -> int | None:
    """Where the sentences disagree, a conclusion decides, or else the only end of the reply that has an answer."""
    ending = [each for each in stated if each.line == lines - 1]
    stated = [each for each in stated if not each.inner] or ending or [each for each in stated if each.line == 0][:1]
    if not stated:
        return None
    first, last = stated[0], stated[-1]
    if last.concludes or all(each.choice == last.choice for each in stated):
        return last.choice
    closes = last.line == lines - 1
    if first.opens and (not closes or first.choice == last.choice):
        return first.choice
    if closes and not first.opens:
        return last.choice
    raise Unclear


_words = lru_cache(maxsize=256)(_Words)


def read_word(reply: Reply | str, spellings: Mapping[T, str]) -> T | None:
    """The key whose word the reply gives. Each spelling is a regular expression with no capturing group."""
    place = find_answer(reply, _words(tuple(spellings.values())).read)
    return None if place is None else list(spellings)[place]


def read_yes_no(reply: Reply | str) -> bool | None:
    """Yes or no, for which true and false will do."""
    return read_word(reply, _YES_OR_NO)


def read_choice(reply: Reply | str, options: Sequence[str]) -> int | None:
    """The index of the option that a reply gives, by its letter or in full."""
    letters = ascii_uppercase[: len(options)]
    texts = [" ".join(_QUOTES.sub("", option).split()).rstrip(".").lower() for option in options]
    spellings = {}
    for place, (letter, text) in enumerate(zip(letters, texts, strict=False)):
        spellings[place] = rf"{letter}|{letter.lower()}(?=\)|\.?$)"
        if text and texts.count(text) == 1 and text.upper() not in list(letters):
            spellings[place] = rf"(?i:(?:{letter} )?{re.escape(text)})|{spellings[place]}"
    return read_word(reply, spellings)

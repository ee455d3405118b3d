"""Deciding when two names in a model's answers stand for the same thing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from curate.files.accents import normal_form

Match = Literal["exact", "normal", "fuzzy"]

_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and "})
_SILENT = re.compile(r"[\u0300-\u036f'’]|(?<=\b[a-z])\.(?=[a-z]\b)|(?<=\d),(?=\d{3}\b)")
_NO_LETTER = re.compile(r"[^\w #]|_")
_MINUS = re.compile(r"(?<!\S)-(?=\d)")
_ARTICLE = re.compile(r"^an? | the(?= )|^the ")
_BRACKETS = re.compile(r"\(([^()]{1,80})\)")
_DOUBLED = re.compile(r"(.)\1")
_ROMAN = {
    "x" * tens + units: str(10 * tens + value)
    for tens in range(4)
    for value, units in enumerate(("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"))
}
_GENERIC = frozenset({"river", "lake", "mount", "language"})
_SHORTEST_WITH_SLIP = 7  # letters of a word
_LONGEST_WITH_SLIP = 100  # characters of a name
_MOST_NAMESAKES = 20


def _without_punctuation(found: re.Match[str]) -> str:
    return " " if unicodedata.category(found[0])[0] == "P" else found[0]


@lru_cache(maxsize=1 << 16)
def normalise(name: str) -> str:
    """The name without case, accents, punctuation and articles. `C++`, `C#` and `-1` keep their signs."""
    text = _SILENT.sub("", normal_form("NFKD", name).casefold().translate(_LETTERS))
    text = _NO_LETTER.sub(_without_punctuation, _MINUS.sub("−", text))
    return _ARTICLE.sub("", " ".join(text.split())) or name.strip()


@dataclass(frozen=True)
class _Name:
    core: str
    """Its words, with numerals in digits, and without the qualifier."""
    qualifier: frozenset[str]
    """What a writer may leave out: words in brackets, and such as "River"."""
    shape: tuple[str, ...]
    """What no slip may change: numbers, short words, and both ends of long words."""

    def distance(self, other: "_Name") -> tuple[int, int] | None:
        """The slips and the qualifying words between them, or None if they cannot be one thing."""
        slips = OSA.distance(self.core, other.core, score_cutoff=1)
        compatible = self.qualifier <= other.qualifier or other.qualifier <= self.qualifier
        return (
            (slips, len(self.qualifier ^ other.qualifier))
            if slips <= 1 and compatible and self.shape == other.shape
            else None
        )


@lru_cache(maxsize=1 << 16)
def _parse(name: str) -> _Name:
    words = normalise(_BRACKETS.sub(" ", name)).split() or [name]
    words[1:] = [_ROMAN.get(word, word) for word in words[1:]]
    core = [word for word in words if word not in _GENERIC] or words
    qualifier = {*normalise(" ".join(_BRACKETS.findall(name))).split(), *words} - {*core}
    return _Name(" ".join(core), frozenset(qualifier), tuple(map(_shape, core)))


def _shape(word: str) -> str:
    single = _DOUBLED.sub(r"\1", word)
    return f"{single[:2]}~{single[-3:]}" if len(single) >= _SHORTEST_WITH_SLIP and word.isalpha() else word


def _forms(name: _Name, shapes: set[tuple[str, ...]]) -> set[str]:
    """Its core, whole and less each letter. None if the other answer has no name of its shape."""
    core = name.core
    if name.shape not in shapes:
        return set()
    return {core, *(core[:at] + core[at + 1 :] for at in range(len(core) if len(core) <= _LONGEST_WITH_SLIP else 0))}


class Matcher:
    """Turns lists of names into sets in which matching names are one element.

    `known` maps the labels of an item's entities to their aliases. Only fuzzy matching uses it.
    """

    def __init__(self, match: Match, known: Mapping[str, Sequence[str]] | None = None) -> None:
        self.match = match
        known = known if known and match == "fuzzy" else {}
        self._labels = {normalise(label) for label in known}
        owners = defaultdict(set)
        for label, aliases in known.items():
            for alias in aliases:
                owners[normalise(alias)].add(normalise(label))
        self._label_of = {
            alias: min(labels) for alias, labels in owners.items() if len(labels) == 1 and alias not in self._labels
        }

    def sets(self, *answers: Iterable[str]) -> list[set[str]]:
        if self.match == "exact":
            return [set(answer) for answer in answers]
        if self.match == "normal":
            return [set(map(normalise, answer)) for answer in answers]
        earlier: dict[str, str] = {}
        sets = []
        for answer in answers:
            names = {self._label_of.get(key := normalise(name), key): name for name in sorted(answer)}
            partners = self._pair(
                {key: name for key, name in names.items() if key not in earlier},
                {key: name for key, name in earlier.items() if key not in names},
            )
            sets.append({partners.get(key, key) for key in names})
            earlier |= {key: name for key, name in names.items() if key not in partners}
        return sets

    def _pair(self, new: Mapping[str, str], old: Mapping[str, str]) -> dict[str, str]:
        """Pair keys of `new` with keys of `old`, one to one and the closest first."""
        if not new or not old:
            return {}
        # Two spellings one slip apart are the same with at most one letter left out of each. Looking those forms up
        # takes linear time, where comparing all pairs of two answers of 10,000 would not.
        shapes = {_parse(text).shape for text in new.values()} & {_parse(text).shape for text in old.values()}
        index = defaultdict(list)
        for key, text in old.items():
            for form in _forms(_parse(text), shapes):
                index[form].append(key)
        pairs = []
        for key, text in new.items():
            name = _parse(text)
            for partner in {each for form in _forms(name, shapes) for each in index.get(form, ())[:_MOST_NAMESAKES]}:
                distance = name.distance(_parse(old[partner]))
                if distance and not {key, partner} <= self._labels:
                    pairs.append((distance, key, partner))
        partners: dict[str, str] = {}
        taken = set()
        for _, key, partner in sorted(pairs):
            if key not in partners and partner not in taken:
                partners[key] = partner
                taken.add(partner)
        return partners

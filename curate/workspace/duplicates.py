"""Finding duplicates in near-linear time."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from rapidfuzz.distance import DamerauLevenshtein

from curate.core import registry
from curate.core.items import Item
from curate.files.accents import without_accents
from curate.files.canonical import digest

_FILLERS = frozenset(
    "a an the of is are was were do does did what which that please list name give me tell show".split()  # noqa: SIM905
)
_TOKEN = re.compile(r"\w+|[.?!:|\n]|[<>=≤≥≠+¬%-]")
_SHORTEST_WITH_TYPO, _LONGEST_WITH_TYPO = 7, 40


def _words(text: str) -> list[tuple[str, bool]]:
    """The words that carry meaning, folded, each with whether another spelling of it could be a mere slip."""
    words, starts_sentence = [], True
    for token in _TOKEN.findall(without_accents(text)):
        if token in ".?!:|\n":
            starts_sentence = True
            continue
        word, is_name = token.casefold(), not token.islower() and not starts_sentence
        starts_sentence = False
        if is_name or word not in _FILLERS:
            words.append((word, not is_name and _SHORTEST_WITH_TYPO - 1 <= len(word) <= _LONGEST_WITH_TYPO))
    return words


class NearDuplicates:
    """Texts that differ only in case, accents, punctuation, filler words, and one slip in one long, ordinary word.

    Similarity of whole strings would merge the tributaries of the Rhône with those of the Rhine, so names and numbers
    must be the same.
    """

    def __init__(self) -> None:
        self._texts: dict[int, tuple[str, int]] = {}
        """By its hash, each text's name, and a bit for each of its words that may slip."""
        self._slips: dict[str, list[str]] = {}
        self._by_form: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, text: str, name: str) -> str | None:
        """Return the name of an earlier near-duplicate, or else remember the text under `name`."""
        words = _words(text)
        # A sum, so that the hash of the text with one word changed takes one step.
        hashes = [hash(f"{place} {word}") for place, (word, _) in enumerate(words)]
        whole = sum(hashes)
        if whole in self._texts:
            return self._texts[whole][0]
        for place, (word, may_slip) in enumerate(words):
            for other in self._slips_of(word) if may_slip else ():
                earlier = self._texts.get(whole - hashes[place] + hash(f"{place} {other}"))
                if earlier and earlier[1] >> place & 1:
                    return earlier[0]
        if words:
            self._texts[whole] = name, sum(1 << place for place, (_, may_slip) in enumerate(words) if may_slip)
        return None

    def _slips_of(self, word: str) -> list[str]:
        """The words met so far that are one slip from this one. Two such words are alike with a letter left out."""
        if word not in self._slips:
            self._slips[word] = []
            # The first letter stays, since another is often another word: "typical", "atypical".
            forms = dict.fromkeys(word[:at] + word[at + 1 :] for at in range(1, len(word) + 1) if word.isalpha())
            for other in dict.fromkeys(other for form in forms for other in self._by_form[form]):
                if max(len(word), len(other)) >= _SHORTEST_WITH_TYPO and DamerauLevenshtein.distance(word, other) == 1:
                    self._slips[word].append(other)
                    self._slips[other].append(word)
            for form in forms:
                self._by_form[form].append(word)
        return self._slips[word]


def cluster_of(item: Item[Any]) -> str:
    """The `cluster` of the item's rows."""
    return digest(item.kind, registry.kind(item.kind).group(item.content))[:16]


class Duplicates:
    """Only model-written and imported text is matched loosely, since generated items are alike by design."""

    def __init__(self, known: Iterable[Item[Any]] = ()) -> None:
        self._keys: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._near: defaultdict[str, NearDuplicates] = defaultdict(NearDuplicates)
        for item in known:
            self.add(item)

    def add(self, item: Item[Any]) -> str | None:
        """Return the id of an earlier item that this one repeats, or else remember it."""
        kind = registry.kind(item.kind)
        keys, key = self._keys[item.kind], kind.duplicate_key(item.content)
        earlier = keys.get(key)
        if earlier is None and item.origin.text_by in ("model", "imported"):
            earlier = self._near[item.kind].add(kind.text(item.content), item.id)
        if earlier is None:
            keys[key] = item.id
        return earlier

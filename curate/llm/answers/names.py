"""Reading a name."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from curate.files.accents import without_accents
from curate.llm.answers.finding import CONCLUDING, Passage, Unclear, find_answer, sentences
from curate.llm.chat import Reply

Known = Callable[[], Iterable[str]]

LONGEST_NAME = 1000
_MOST_WORDS = 12
_WORD = re.compile(r"[^\W_]+[+#]*")
_ONE_WORD = re.compile(r"[A-Z]\w*")
_EDGES = " \"'“”‘’[]{}<>*_.,;:!"
_REMARK = re.compile(
    r" \(| [—–-] |—|,? (?:because|since|with (?:a |the )?(?:total|cost|weight|lowest)|as it)\b|, (?=[a-z])"
)
_HEDGE = re.compile(r"\b(?:or|either|maybe|possibly|perhaps|alternatively|tied with)\b| / |\?")
_REASON = re.compile(r"\b(?:because|since)\b")
_DECLINES = re.compile(
    r"(?:sorry\b|I(?:['’]m| am| do| can| need| will|['’]ll)|let me\b|let['’]s\b|(?:cannot|can't) (?:be )?determine"
    r"|(?:unknown|unclear|undetermined|uncertain|ambiguous|none|n/a|idk|not (?:sure|determin\w+))\W*$)",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|be|has|have|had|costs?|wins?|gives?|says?|lives?|works?|plays?|speaks?|died|studied"
    r"|outweighs?|applies|follows?|holds?|supports?|seems?|depends?|would|suggests?|indicates?|not|no)\b|= |: [\da-z]"
)
_DOUBT = re.compile(
    r"\b(?:not|never|no|if|may|might|could|would|but|tie[ds]?|loses|rejected|wrong|incorrect|(?<!-)costs?)\b|n['’]t"
)
_PREDICATE = re.compile(r".* (?:is|was|be|in|at|to|for|by|speaks|citizen of) (?:the )?(?=[^\Wa-z])")
_CONCLUDES = re.compile(CONCLUDING, re.IGNORECASE)
_FILLER = re.compile(
    r"(?:sure|ok(?:ay)?|certainly|yes|hmm|well|reasoning|analysis|explanation|solution|step \d+)\W*", re.I
)
_LABEL = re.compile(r"(?:final )?(?:answer|name|value): ?|[-•] ", re.IGNORECASE)


def normal(name: str) -> str:
    """A name without case, accents, punctuation or a leading "the". `+` and `#` stay, for C++ and C#."""
    if len(name) > LONGEST_NAME:  # no name, and not worth the time
        return name
    return _normal(name)


@lru_cache(maxsize=8192)  # a prompt's names come again with every reply to it
def _normal(name: str) -> str:
    letters = without_accents(name.casefold(), "NFKD")
    return " ".join(re.findall(r"[\w+#]+", letters.replace("_", " "))).removeprefix("the ")


class Names:
    """Tells names from sentences, with the help of those that the prompt holds."""

    def __init__(self, known: Known = tuple) -> None:
        self._given = known

    @cached_property
    def _known(self) -> dict[str, str]:
        return {normal(name): name for name in self._given()}

    def at_start(self, line: str, marked: bool = False) -> str | None:
        """The name that a line starts with, less any remark. Where it is `marked`, it need not look like one."""
        if _ONE_WORD.fullmatch(line) and not _DECLINES.match(line):
            return line
        if len(line) > LONGEST_NAME:
            return None
        line = line[label.end() :] if (label := _LABEL.match(line)) else line
        first = sentences(line)[0]
        for end in (len(line), len(first), *reversed([remark.start() for remark in _REMARK.finditer(first)])):
            if name := self._known.get(normal(line[:end])):
                return _unhedged(name, first[end:])
        name = _REMARK.split(first, 1)[0]
        name = _unhedged(name.strip(_EDGES), first[len(name) :])
        if _HEDGE.search(name):
            raise Unclear
        if not _WORD.search(name) or _DECLINES.match(name):
            return None
        if _VERB.search(name):
            return self.in_sentence(first)
        if len(self._mentioned(name)) > 1:
            raise Unclear
        return name if marked or len(name.split()) <= (2 if name[0].islower() else _MOST_WORDS) else None

    def in_sentence(self, sentence: str, bold: Iterable[str] = ()) -> str | None:
        """The name in a plain statement, such as "Ana was born in Ghent."."""
        clause = _REMARK.split(sentence[found.end() :] if (found := _CONCLUDES.match(sentence)) else sentence, 1)[0]
        if len(sentence) > LONGEST_NAME or _HEDGE.search(sentence) or _DOUBT.search(clause):
            return None
        if self._known:
            names = self._mentioned(clause)
        elif predicate := _PREDICATE.match(clause):
            names = [clause[predicate.end() :].strip(_EDGES)]
        else:
            names = [name for name in set(bold) if name in clause and not _VERB.search(name)]
        return names[0] if len(names) == 1 else None

    def _mentioned(self, text: str) -> list[str]:
        """The known names in a text, but for those that are only a part of another."""
        words, found = f" {normal(text)} ", []
        for key in sorted((key for key in self._known if key and f" {key} " in words), key=len, reverse=True):
            if f" {key} " in words:
                words = words.replace(f" {key} ", " | ")
                found.append(self._known[key])
        return found

    def read(self, passage: Passage) -> str | None:
        lines = passage.lines
        if not lines or passage.place == "cut":
            return None
        if passage.place == "announced":
            return self.at_start(lines[0])
        if passage.place == "marked":
            name, *others = (self.at_start(line, marked=line == lines[0]) for line in dict.fromkeys(lines))
            if any(other and normal(other) != normal(name or "") for other in others):
                raise Unclear
            return name
        last = sentences(lines[-1])[-1]
        last = last[last.rfind(", so ") + 2 :] if ", so " in last else last
        if [last] == lines and not _CONCLUDES.match(last):
            return self.at_start(last) or self.in_sentence(last, passage.bold)
        concludes = _CONCLUDES.match(last) or any(name in last for name in passage.bold[-1:])
        if concludes and (name := self.in_sentence(last, passage.bold)):
            return name
        opening, closing = self._alone(sentences(lines[0])[0]), self._alone(last)
        if opening and closing and normal(opening) != normal(closing):
            raise Unclear
        return closing or opening

    def _alone(self, sentence: str) -> str | None:
        """A name with no sentence around it."""
        sentence = sentence[found.end() :] if (found := _CONCLUDES.match(sentence)) else sentence
        name = _REMARK.split(sentence, 1)[0].strip(_EDGES)
        if len(sentence) > LONGEST_NAME or sentence.endswith((":", "?")) or sentence.startswith(("- ", "* ")):
            return None
        if self._known:
            return self._known.get(normal(sentence)) or self._known.get(normal(name))
        capitals = all(len(word) <= 3 or not word[0].islower() for word in name.split())
        if not capitals or _FILLER.fullmatch(name) or _VERB.search(name) or _HEDGE.search(name.lower()):
            return None
        return self.at_start(sentence)


def _unhedged(name: str, remark: str) -> str:
    if _HEDGE.search(_REASON.split(remark, 1)[0]):
        raise Unclear
    return name


def read_name(reply: Reply | str, known: Known = tuple) -> str | None:
    """The one name that a reply gives.

    `known` gives the names in the prompt, less the one asked about, and is called only where the reply is no plain
    name. With it, "Trick or Treat" is no hedge, and "Ana was born in Ghent" gives Ghent.
    """
    return find_answer(reply, Names(known).read)

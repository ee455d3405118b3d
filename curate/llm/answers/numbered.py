"""Reading answers that point into a numbered list: some of its numbers, or a name for each of some."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import takewhile

from curate.llm.answers.finding import Passage, Unclear, find_answer, sentences
from curate.llm.answers.names import LONGEST_NAME, Known, Names, normal
from curate.llm.chat import Reply

Numbered = list[tuple[int, str]]

_ENTRY = re.compile(
    r"(?:[-*•|] ?|\d{1,3}[.)] (?=(?:[a-z #]{1,9})?\d{1,4} ?:))?(?:(?:change|correct) )?"
    r"(?:(?:new )?fact |choice |question |item |[NFCQ#]){0,2}[(\[\"]?(\d{1,4})[\]\"]? ?"
    r"(?:[:)=|→]|\.(?!\d)|-> ?|[-–—] |(?:should be|becomes|to) (?:(?:corrected|changed) to )?)(.*)",
    re.IGNORECASE,
)
_NEXT_ENTRY = re.compile(
    r"(?:,? and|[;,]) ?(?=(?:[a-z #]{1,9})?\"?\d{1,4}\"? ?(?::|->|→|should be |to ))|; |\\n(?=\d)", re.IGNORECASE
)
_VALUE = re.compile(r".*(?:->|→|=>|\bvalue:|\bshould be\b|^from .* to\b)", re.IGNORECASE)
_UNCHANGED = re.compile(r"\(?(?:no (?:change|correction)s?|unchanged|keep\b|correct$|ok$|same$|none$)", re.IGNORECASE)
_NOTHING = re.compile(
    r"\W{0,3}(?:none|nothing|n/a|no (?:edit|change|correction)s?"
    r"(?: (?:is |are )?(?:needed|required|necessary))?)?\W{0,3}",
    re.IGNORECASE,
)
_NONE_NEEDED = re.compile(r"\bno (?:edit|change|correction)s? (?:is |are )?(?:needed|required|necessary)\.?$", re.I)
_TABLE_FRAME = re.compile(r"\|[^\d]*")

_ASIDE = re.compile(r"\([^()]{0,200}\)|\bweights?(?: of|:| =)? [\d.]+|(?<!\d)\d++\.\d+")
_RULE = re.compile(r"\b(?:R|[Rr]ules? )(\d{1,3})\b((?:(?:,|,? and| &) \d{1,3}\b)*)")
_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_RANGE = re.compile(r"(?<![\d.])(\d{1,2})(?:[-–]| to | through )R?(\d{1,2})\b")
_ONLY_NUMBERS = re.compile(r"(?:R|[Rr]ules?|and|[\d ,.&\[\]])*+")
_CONTRAST = re.compile(r";|\b(?:while|whereas|but|than|followed by|compared|because|since|over|outweigh\w*)\b")
_FOREMOST = re.compile(r"\b(?:most important|highest|heaviest|largest|greatest|maximum|top)\b")


def read_numbered(reply: Reply | str, known: Known = tuple) -> Numbered | None:
    """Numbers with a name for each, from lines such as `2: Lima`. It is empty where the reply says there are none.

    Two names for one number are a hedge. `known` is as for `read_name`.
    """
    return find_answer(reply, partial(_numbered, names=Names(known)))


def _numbered(passage: Passage, names: Names) -> Numbered | None:
    if passage.place == "cut":
        return None
    lines = [line for line in passage.lines if not _TABLE_FRAME.fullmatch(line)]
    if "or" in lines:
        raise Unclear
    if passage.place == "bare":
        if lines and _NONE_NEEDED.search(lines[-1]):
            return []
        entries = _block(passage.text.split("\n\n"))
    elif _NOTHING.fullmatch(lines[0] if lines else ""):
        return []
    else:
        entries = list(filter(_is_entry, lines) if passage.place == "marked" else takewhile(_is_entry, lines))
    return _named(entries, names, passage.place == "marked") if entries else None


def _is_entry(line: str) -> bool:
    return bool(_ENTRY.match(line.lstrip("{")))


def _block(paragraphs: list[str]) -> list[str]:
    """The last paragraph that is all entries, perhaps after a heading. Steps of reasoning are numbered `1.`."""
    for paragraph in reversed(paragraphs):
        lines = [line for line in paragraph.split("\n") if line and not _TABLE_FRAME.fullmatch(line)]
        entries = list(takewhile(_is_entry, reversed(lines)))[::-1]
        before = lines[: len(lines) - len(entries)]
        steps = any(re.match(r"\d+\. .*\.$", line) for line in entries)
        if entries and not steps and (not before or before[-1].endswith((":", "."))):
            return entries
    return []


def _named(lines: Iterable[str], names: Names, marked: bool) -> Numbered | None:
    found: dict[int, str] = {}
    for piece in (piece for line in lines for piece in _NEXT_ENTRY.split(line.strip("{}"))):
        if len(piece) > LONGEST_NAME or not (entry := _ENTRY.fullmatch(piece.strip())):
            continue
        value = entry[2].strip(" |").rpartition("|")[2].strip()
        if changed := _VALUE.match(value):
            value = value[changed.end() :].strip()
            value = value.rstrip(").") if value.count(")") > value.count("(") else value
        if _UNCHANGED.match(value):
            continue
        if (name := names.at_start(value, marked)) is None:
            return None
        if normal(found.setdefault(int(entry[1]), name)) != normal(name):
            raise Unclear
    return list(found.items())


def read_numbers(reply: Reply | str) -> list[int] | None:
    """The numbers of the rules that a reply picks, in order, from such as `2, 4`, `2-4` or `R2 and R4`."""
    return find_answer(reply, _numbers)


def _numbers(passage: Passage) -> list[int] | None:
    lines = [_RANGE.sub(_written_out, _ASIDE.sub("", line)) for line in passage.lines]
    if not lines or passage.place == "cut":
        return None
    if passage.place == "marked":
        return _picked("\n".join(lines))
    if passage.place == "announced":
        return _picked(_CONTRAST.split(sentences(lines[0])[0])[0])
    for line in (lines[-1], lines[0]):
        if _ONLY_NUMBERS.fullmatch(line):
            return _picked(line)
    said = [sentence for line in lines for sentence in sentences(line)]
    for sentence in reversed(said):
        clause = _CONTRAST.split(sentence)[0]
        if (len(said) == 1 or _FOREMOST.search(clause)) and _RULE.search(clause):
            return _picked(clause)
    return None


def _written_out(span: re.Match[str]) -> str:
    first, last = int(span[1]), int(span[2])
    return ", ".join(map(str, range(first, last + 1))) if first < last else span[0]


def _picked(text: str) -> list[int] | None:
    if re.search(r"\b(?:or|either|maybe|not)\b", text):
        raise Unclear
    named = " ".join(map(" ".join, _RULE.findall(text)))
    return sorted(set(map(int, _NUMBER.findall(named or text)))) or None

"""Reading a list of names."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from curate.llm.answers.finding import Passage, find_answer, sentences
from curate.llm.chat import Reply
from curate.llm.replies import storable

_ABSTAINS = re.compile(
    r"(?:^|[:,] |\bso )[\"']?(?:idk|no answers?|none|there (?:is|are) (?:no answers?|none))[\"']?"
    r"(?: ?[.,;:(–—-][^|]*)?$"
    r"|^(?:(?:i['’]m |i am )?sorry,? (?:but )?|unfortunately,? )?"
    r"i(?: do not| don['’]t| cannot| can['’]t|(?:['’]m| am) (?:not|unable to))"
    r" (?:know|answer|provide|have|sure|able|certain|aware|determine|list|find)\b[^|]*$",
    re.IGNORECASE,
)
_MARKER = re.compile(r"[-*+–] |[•·‣◦] ?|\(?\d{1,5}[.)] ")
_LONE_MARKER = re.compile(r"^([-*•]|1[.)](?! [A-Z]{2,3} )) ")  # but not that of "1. FC Köln"
_NUMBER_IN_LINE = re.compile(r"(?:^| )(\d{1,5})[.)] ")
_PIPE = re.compile(r"(?<![\"'“(])\||\|(?![\"'”)])")  # not one that a sentence quotes
_TABLE_RULE = re.compile(r"\|? ?:?-{2,}[-:| ]*")
_QUOTED = re.compile(r"\"((?:[^\"\\]|\\.)*+)\"|'([^']*+)'")
_UNICODE_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_LEAD_IN = re.compile(
    r"(?:(?:Here|Sure|Answers?|List|Based on|According to|As of)\b"
    r"|[^:|]{0,300}?\b(?:are|is|were|includes?|following|follows|answers?|list|borders?)\b)[^:|]{0,300}: "
)
_RUN_IN = re.compile(r"[^,|]{0,300}? (?:are|were|includes?|is bordered by|borders) (?=(?:the )?[^\Wa-z])")
_ONLY_ONE = re.compile(r"(?:The|There|It)\b[^,|]{0,300}? (?:is|was) (?=[^\Wa-z])")
_NOTES = re.compile(r"\(?(?:notes?|explanation|excluded|not included|sources?|caveats?)\b[^:|]{0,30}(?::|$)", re.I)
_REMARK = re.compile(r"\(.*\)$|\(?(?:Note\b|Please\b|Here(?: is| are|['’]s)\b|This list|These are|Sure[,!]|Okay,)")
_VERB = re.compile(
    r" (?:is|are|was|were|be|has|have|had|do|does|did|may|will|can|cannot|need|fits?|qualif(?:y|ies)|includes?|think)\b"
)
_DESCRIPTION = re.compile(r" [–—-] |: ")
_ASIDE = re.compile(
    r" \((?:[\d–-]{4,9}|(?:since|as of|from|until|in|via|also|and|[a-z]+ly|[a-z]+ed)\b[^()]*|[a-z]\S* \S+ [^()]+)\)$"
)
_ABBREVIATED = re.compile(r"(\.\w|\b(Jr|Sr|Inc|Ltd|Co|Corp|Bros|St)|\.)\.$")


def read_list(reply: Reply | str) -> list[str] | None:
    """The names that a reply lists, in order. It is empty where the reply abstains or says that there are none.

    Of a list that was cut off, the last name is dropped, as it may be half of one.
    """
    return find_answer(reply, _elements)


def _elements(passage: Passage) -> list[str] | None:
    lines = _before_notes(passage.lines)
    if not lines:
        return None
    if passage.place == "announced" and not (_MARKER.match(lines[0]) or lines[0].endswith("|") or "|" in lines[0][:1]):
        lines = _before_notes(passage.text.partition("\n\n")[0].split("\n"))
    pieces = _quoted(" ".join(lines)) or _in_table(lines) or _between_pipes(lines)
    if not pieces and (_ABSTAINS.search(sentences(lines[-1])[-1]) or _ABSTAINS.fullmatch(lines[0])):
        return [] if _ABSTAINS.search(sentences(lines[-1])[-1]) else _cleaned(_marked(lines))
    elements = _cleaned(pieces or _marked(lines) or _unmarked(lines))
    elements = [element for element in elements if element.lower() != "idk"] or elements
    if passage.place == "cut":
        return elements[:-1] or None
    if passage.place == "announced" and len(elements) == 1 and elements[0][0].islower() and " " in elements[0]:
        return None  # as in "the answer is hard to give"
    return elements or None


def _before_notes(lines: list[str]) -> list[str]:
    return lines[: next((at for at, line in enumerate(lines) if at and _NOTES.match(line)), len(lines))]


def _quoted(text: str) -> list[str]:
    """A list in JSON or in Python."""
    if not (text.startswith(('["', "['", '[ "')) and text.endswith("]")):
        return []
    found = (double.replace('\\"', '"') or single for double, single in _QUOTED.findall(text))
    return [_without_escapes(element) for element in found]


def _without_escapes(text: str) -> str:
    halves = _UNICODE_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return storable(halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass"))


def _in_table(lines: Sequence[str]) -> list[str]:
    """The first cell of each row that is no row number."""
    rule = next((at for at, line in enumerate(lines) if "|" in line and _TABLE_RULE.fullmatch(line)), None)
    rows = [] if rule is None else [line.strip("| ").split("|") for line in lines[rule + 1 :] if "|" in line]
    return [cells[len(cells) > 1 and cells[0].strip(" .").isdigit()] for cells in rows]


def _between_pipes(lines: Sequence[str]) -> list[str]:
    """The last run of lines with pipes. A list that breaks at a pipe may have a name on a line alone."""
    piped = [bool(_PIPE.search(line)) for line in lines]
    for at, (line, after) in enumerate(pairwise(lines), 1):
        piped[at] |= line.endswith("|") and not line.startswith("|") and not _is_prose(after)
        piped[at - 1] |= after.startswith("|") and not after.endswith("|") and not _is_prose(line)
    runs = [[line for line, _ in run] for has, run in groupby(zip(lines, piped, strict=True), lambda x: x[1]) if has]
    if not runs:
        return []
    first, *others = [
        _MARKER.sub("", line, count=1) if line[0] in "-*•" and line[1:2] == " " else line for line in runs[-1]
    ]
    pieces = [piece.strip() for piece in "|".join([_without_lead_in(first), *others]).split("|")]
    numbered = all(_MARKER.match(piece) for piece in pieces if piece)  # unlike "1. FC Köln" among other clubs
    return [_MARKER.sub("", piece, count=1) for piece in pieces] if numbered else pieces


def _marked(lines: Sequence[str]) -> list[str]:
    """The entries of a bulleted or numbered list, less a description that follows each."""
    entries = [line[marker.end() :] for line in lines if (marker := _MARKER.match(line)) and not line.endswith(":")]
    if len(lines) < 2:
        return []
    parts = [_DESCRIPTION.split(entry, 1) for entry in entries]
    all_described = len(parts) > 1 and all(len(part) == 2 for part in parts)
    names = [
        part[0] if all_described or part[-1][:1].islower() else entry
        for part, entry in zip(parts, entries, strict=True)
    ]
    return names if len(set(names)) == len(set(entries)) else entries


def _unmarked(lines: Sequence[str]) -> list[str]:
    """A name on each line, a line of names, or a sentence that runs into them."""
    lines = [_without_lead_in(line) for line in lines]
    if names := [line for line in lines if not _is_prose(line)]:
        return _split_line(names[0]) if len(names) == 1 else names
    for sentence in (sentences(lines[-1])[-1], sentences(lines[0])[0]):
        if run_in := _RUN_IN.match(sentence):
            return _split_series(sentence[run_in.end() :])
        if (one := _ONLY_ONE.match(sentence)) and not _is_prose(sentence[one.end() :]):
            return [sentence[one.end() :]]
    return []


def _is_prose(line: str) -> bool:
    sentence = line.endswith((".", "!", "?", "…")) and (_VERB.search(line) or _RUN_IN.match(line))
    return bool(sentence or line.endswith(":") or _REMARK.match(line))


def _without_lead_in(line: str) -> str:
    lead_in = _LEAD_IN.match(line)
    return line[lead_in.end() :] if lead_in else line


def _split_line(line: str) -> list[str]:
    """A single comma parts nothing, as in "Washington, D.C."."""
    numbers = _NUMBER_IN_LINE.findall(line)
    if len(numbers) > 1 and list(map(int, numbers)) == list(range(1, len(numbers) + 1)):
        return _NUMBER_IN_LINE.split(line)[2::2]
    if ";" in line:
        return [piece.strip().removeprefix("and ") for piece in line.split(";")]
    if line.count(", ") > 1 or re.search(r", [^\Wa-z][^,]{0,100} and [^\Wa-z]", line):
        return _split_series(line)
    return [_LONE_MARKER.sub("", line)]


def _split_series(text: str) -> list[str]:
    *pieces, last = text.split(", ")
    return [*pieces, last.removeprefix("and ")] if last.startswith("and ") else [*pieces, *last.split(" and ", 1)]


def _cleaned(pieces: Sequence[str]) -> list[str]:
    """A remark in brackets goes, unless it tells two names apart, as in "Dune (1984)" and "Dune (2021)"."""
    elements = [element for piece in pieces if (element := _trimmed(piece))]
    for first, last in ('""', "''", "“”"):
        unpaired = len(elements) > 1 and elements[0].count(first) == 1 == elements[-1].count(last)
        if unpaired and elements[0].startswith(first) and elements[-1].endswith(last):
            elements = [elements[0][1:].strip(), *elements[1:-1], elements[-1][:-1].strip()]
    bare = [_ASIDE.sub("", element).strip() for element in elements]
    return list(filter(None, bare if len(set(bare)) == len(set(elements)) else elements))


def _trimmed(piece: str) -> str:
    piece = piece.strip().rstrip(",;")
    if piece.endswith(".") and not _ABBREVIATED.search(piece[-8:]):
        piece = piece[:-1]
    if len(piece) > 1 and piece[0] + piece[-1] in ('""', "''", "“”", "**"):
        piece = piece[1:-1]
    return piece.strip()

"""Reading lists and relation names as models write them."""

import json
import re
from contextlib import suppress
from itertools import pairwise

from curate.llm.replies import storable

NAMES = ("Equivalence", "Contains", "ContainedBy", "Disjoint", "Overlap", "Unknown")
UNREADABLE = "Unreadable"

_ABSTENTION = re.compile(r"((idk|no answer)\.?)?", re.IGNORECASE)
_DECLINES = re.compile(
    r"(idk|no answer|there (is|are) no answers?)(\s*[.,;:(–—-][^|]*)?"
    r"|((i['’]m |i am )?sorry,? (but )?)?i (do not|don['’]t|cannot|can['’]t) (know|answer|provide)\b[^|\n]*",
    re.IGNORECASE,
)
_MARKER = re.compile(r"[-*+–]\s+|[•·‣◦]\s*|\(?\d{1,5}[.)]\s+")
_LONE_MARKER = re.compile(r"^([-*•]|1[.)](?! [A-Z]{2,3} ))\s+")  # but not that of "1. FC Köln"
_NUMBER_IN_LINE = re.compile(r"(?:^|\s)(\d{1,5})[.)]\s")
_LEAD_IN = re.compile(
    r"(?:(?:Here|Sure|Answers?|List)\b|[^:|]{0,300}?\b(?:are|is|were|includes?|following|follows|answers?|list)\b)"
    r"[^:|]{0,300}:\s+"
)
_SENTENCE = re.compile(r".{0,300} (?:are|is|were|was|includes?|following|follows)\b.{0,300}[.!]")
_RUN_IN = re.compile(r"(?:The|These|They)\b[^,]{0,300}? (?:are|were|includes?) ")
_REMARK = re.compile(r"\(?(Note\b|Please\b|Here (is|are)\b|Let me know|I hope|This list|These are|Sure[,!])")
_RULED = re.compile(r"[-=_*:|\s]*|```\w*")
_ABBREVIATED = re.compile(r"(\.\w|\b(Jr|Sr|Inc|Ltd|Co|Corp|Bros|St)|\.)\.$")
_NAMED = re.compile(
    r"\b(?P<denied>not )?(?:(?P<Equivalence>equivalen(?:ce|t))|(?P<ContainedBy>contain(?:ed)?[ _-]?(?:by|in))"
    r"|(?P<Contains>contains)|(?P<Disjoint>disjoint(?:ness)?)|(?P<Overlap>overlap(?:s|ping)?)|(?P<Unknown>unknown|idk))\b",
    re.IGNORECASE,
)


def abstains(answer: list[str]) -> bool:
    """Whether an answer has no element but `idk`, `no answer` or blanks."""
    return all(_ABSTENTION.fullmatch(element.strip()) for element in answer)


def read_list(reply: str, truncated: bool = False) -> list[str]:
    """The elements of a reply, in order. Of one that was cut off, the last is dropped, as it may be half a name."""
    lines = [line.strip() for line in reply.replace("**", "").splitlines()]
    lines = [line for line in lines if not _RULED.fullmatch(line)]
    text = "\n".join(lines)
    if declined := _DECLINES.fullmatch(text.strip("'\"`")):
        return ["no answer" if "no answer" in (declined[1] or "").lower() else "idk"]
    elements = [element for piece in _json_list(text) or _pieces(lines) if (element := _trim(piece))]
    return elements[:-1] if truncated else elements


def _json_list(text: str) -> list[str]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), list):
            return [storable(element) if isinstance(element, str) else json.dumps(element) for element in found]
    return []


def _pieces(lines: list[str]) -> list[str]:
    marked = [line[marker.end() :] for line in lines if (marker := _MARKER.match(line)) and not line.endswith(":")]
    piped = [line for line in lines if "|" in line]
    if len(marked) > 1 or (marked and len(lines) > 1 and not piped):
        return [piece for line in marked for piece in line.split("|")]
    if piped:
        piped += [after for line, after in pairwise(lines) if _goes_on(line, after)]
        pieces = [piece.strip() for piece in "|".join([_without_lead_in(piped[0]), *piped[1:]]).split("|")]
        numbered = all(_MARKER.match(piece) for piece in pieces if piece)  # unlike "1. FC Köln" among other clubs
        return [_MARKER.sub("", piece, count=1) for piece in pieces] if numbered else pieces
    if len(lines) > 1 and _SENTENCE.fullmatch(lines[0]):
        lines = lines[1:]
    elif lines:
        lines = [_without_lead_in(lines[0]), *lines[1:]]
    lines = [line for line in lines if not line.endswith(":") and not _REMARK.match(line)]
    return _split_line(lines[0]) if len(lines) == 1 else lines


def _goes_on(line: str, after: str) -> bool:
    """Whether a list that breaks after a pipe has its next element alone on the line after."""
    return line.endswith("|") and not line.startswith("|") and "|" not in after and not _REMARK.match(after)


def _without_lead_in(line: str) -> str:
    lead_in = _LEAD_IN.match(line)
    return line[lead_in.end() :] if lead_in else line


def _split_line(line: str) -> list[str]:
    """One line with no pipe. A single comma parts nothing, as in "Washington, D.C."."""
    numbers = _NUMBER_IN_LINE.findall(line)
    if len(numbers) > 1 and list(map(int, numbers)) == list(range(1, len(numbers) + 1)):
        return _NUMBER_IN_LINE.split(line)[2::2]
    if run_in := _RUN_IN.match(line):  # "The countries are Peru, Chile and Cuba."
        *pieces, last = line[run_in.end() :].split(", ")
        return [*pieces, *last.removeprefix("and ").split(" and ", 0 if last.startswith("and ") else 1)]
    if ";" not in line and line.count(", ") < 2:
        return [_LONE_MARKER.sub("", line)]
    *pieces, last = line.split(";" if ";" in line else ", ")
    return [*pieces, last.strip().removeprefix("and ")]


def _trim(piece: str) -> str:
    piece = piece.strip().rstrip(",;")
    if piece.endswith(".") and not _ABBREVIATED.search(piece[-8:]):
        piece = piece[:-1]
    if len(piece) > 1 and piece[0] + piece[-1] in ('""', "''", "“”", "**", "``"):
        piece = piece[1:-1]
    return piece.strip()


def read_relation(reply: str) -> str:
    """One of `NAMES`: the only one in the reply, or else the only one in its first line or in its last."""
    lines = reply.strip().splitlines()
    for text in (reply, *lines[:1], *lines[-1:]):
        named = {str(found.lastgroup) for found in _NAMED.finditer(text) if not found["denied"]}
        if len(named) == 1:
            return named.pop()
    return UNREADABLE

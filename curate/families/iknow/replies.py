"""Reading models' replies."""

import re

from curate.files.accents import without_accents
from curate.llm.chat import Reply

_OPENING, _CLOSING = re.compile(r"<answer>", re.IGNORECASE), re.compile(r"</answer>", re.IGNORECASE)
_LABELLED = re.compile(r"^[ \t*#]*(?:final )?answer[ *]*:[ *]*", re.IGNORECASE | re.MULTILINE)
_EDIT = re.compile(r"[\s*-]*(?:N|new fact )?\s?(\d{1,4})\s?(?:[:.)=]|->|→)(.*)", re.IGNORECASE)
_DECLINES = re.compile(r"(sorry,? )?I(['’]m| am| do| can)(n?['’]t| ?not| sorry| unable| unsure)\b", re.IGNORECASE)
_NOTHING = {"", "none", "no edits", "no changes"}
_LONGEST_BARE_ANSWER = 80
_LONGEST_NAME = 1000


def normal(name: str) -> str:
    """A name without case, accents, punctuation or a leading "the". `+` and `#` stay, for C++ and C#."""
    if len(name) > _LONGEST_NAME:  # no name, and not worth the time
        return name
    letters = without_accents(name.casefold(), "NFKD")
    return " ".join(re.findall(r"[\w+#]+", letters.replace("_", " "))).removeprefix("the ")


def finished_part(reply: Reply) -> str:
    """Of a reply that was cut off or refused, only a closed <answer> tag counts: its last words may be mere luck."""
    ends = [0, *(tag.end() for tag in _CLOSING.finditer(reply.text))]
    return reply.text if reply.status == "ok" else reply.text[: ends[-1]]


def final_answer(reply: str) -> str | None:
    """What the last <answer> tag holds; failing that, what follows "Answer:", or a reply of one short line."""
    if len(parts := _OPENING.split(reply)) > 1:
        return _CLOSING.split(parts[-1])[0].strip()
    if len(parts := _LABELLED.split(reply)) > 1:
        return parts[-1].strip().partition("\n\n")[0]
    bare = reply.strip()
    return bare if 0 < len(bare) <= _LONGEST_BARE_ANSWER and "\n" not in bare and not _DECLINES.match(bare) else None


def edits(reply: str) -> list[tuple[int, str]] | None:
    """Each new fact's number and its new value, from lines such as `2: Lima`. None if there is no such list."""
    only_edits = reply.strip() and all(_EDIT.fullmatch(line) for line in reply.split("\n") if line.strip())
    if (text := reply if only_edits and not _OPENING.search(reply) else final_answer(reply)) is None:
        return None
    found = [(int(match[1]), match[2].strip()) for line in re.split(r"[\n;]", text) if (match := _EDIT.fullmatch(line))]
    return found if found or normal(text) in _NOTHING else None


def numbers(reply: str) -> list[int] | None:
    found = re.findall(r"(?<![\d.])\d{1,3}(?!\.?\d)", final_answer(reply) or "")
    return sorted({int(number) for number in found}) or None

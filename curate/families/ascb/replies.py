"""Reading lists and relation names as models write them."""

import re

from curate.llm.answers import Passage, find_answer, read_word
from curate.llm.answers import read_list as read_names
from curate.llm.chat import Reply

UNREADABLE = "Unreadable"

_SPELLINGS = {
    "Equivalence": "(?i:equivalen(?:ce|t))",
    "Contains": "(?i:contains)",
    "ContainedBy": "(?i:contain(?:ed)?[ _-]?(?:by|in))",
    "Disjoint": "(?i:disjoint(?:ness)?)",
    "Overlap": "(?i:overlap(?:s|ping)?)",
    "Unknown": "(?i:unknown|idk)",
}
NAMES = tuple(_SPELLINGS)

_ABSTENTION = re.compile(r"((idk|no answer)\.?)?", re.IGNORECASE)
_MENTION = re.compile(
    r"(?P<denied>(?:\bnot|n['’]t|\bno|\bnor|\bneither) )?(?P<of_b>\bB (?:is )?)?\b(?:"
    + "|".join(f"(?P<{name}>{spelling})" for name, spelling in _SPELLINGS.items())
    + r")\b"
)
_CONVERSE = {"Contains": "ContainedBy", "ContainedBy": "Contains"}
_DOUBT = re.compile(r"\b(?:if|whether|either|or|might|may|could|maybe)\b|\?", re.IGNORECASE)


def abstains(answer: list[str]) -> bool:
    """Whether an answer has no element but `idk`, `no answer` or blanks."""
    return all(_ABSTENTION.fullmatch(element.strip()) for element in answer)


def read_list(reply: Reply | str) -> list[str]:
    """The elements of a reply, or none if it is unparsable.

    An abstention is `idk` or `no answer`, which the published protocol takes for an element.
    """
    names = read_names(reply)
    if names == []:
        text = reply if isinstance(reply, str) else reply.text
        return ["no answer" if re.search(r"\b(?:no answer|none)", text[-1000:], re.IGNORECASE) else "idk"]
    return names or []


def read_relation(reply: Reply | str) -> str:
    """One of `NAMES`, or `UNREADABLE`."""
    return read_word(reply, _SPELLINGS) or find_answer(reply, _only_mention) or UNREADABLE


def _only_mention(passage: Passage) -> str | None:
    """The one relation that the last line speaks of, as in "A contains B, so they are not disjoint"."""
    if passage.place == "cut" or not (lines := passage.lines) or _DOUBT.search(lines[-1]):
        return None
    if len(lines) > 1 and all(_MENTION.match(line) for line in lines[-2:]):
        return None
    named = set()
    for found in _MENTION.finditer(lines[-1]):
        name = str(found.lastgroup)
        if not found["denied"]:
            named.add(_CONVERSE.get(name, name) if found["of_b"] else name)
    return named.pop() if len(named) == 1 else None

"""Reading an answer from a reply."""

import re

_WORD = re.compile(r"[^\W_]+")
_MEANINGS = {"yes": True, "true": True, "no": False, "false": False}


def read_answer(text: str) -> bool | None:
    """Whole words count, so that "North" is no "no". With both kinds of word, or neither, the reply is undecided."""
    found = {_MEANINGS[word] for word in _WORD.findall(text.lower()) if word in _MEANINGS}
    return found.pop() if len(found) == 1 else None

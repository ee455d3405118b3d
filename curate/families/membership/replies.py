"""The paper's rule for reading a reply."""

import re

from curate.llm.answers.markup import without_drafts
from curate.llm.chat import Reply

_WORD = re.compile(r"[^\W_]+")
_MEANINGS = {"yes": True, "true": True, "no": False, "false": False}


def read_answer(reply: Reply | str) -> bool | None:
    """Whole words count, so that "North" is no "no". With both kinds of word, or neither, the reply is undecided."""
    text = reply if isinstance(reply, str) else "" if reply.status == "refused" else reply.text
    found = {_MEANINGS[word] for word in _WORD.findall(without_drafts(text).lower()) if word in _MEANINGS}
    return found.pop() if len(found) == 1 else None

"""A plural form with the anchor as its subject: from "acted in {s}", the films that "{s} acted in"."""

import re

_ACTION = re.compile(
    r"(have )?((?:been )?(?:\w*[^e\W]ed|took part|wrote|won)(?: (?:at|for|in|to|under|with))?) \{[so]\}"
)
_ROLE = re.compile(r"(?:are or were|have been) ([^aeiou\W]\w*[^es])s of \{[so]\}")  # nouns that take "a" and -s


def turned(template: str, is_person: bool, is_dead: bool) -> str | None:
    """None for other shapes, and where agreement is unsure: "the Rolling Stones" may take "have" or "has"."""
    if is_person and (role := _ROLE.fullmatch(template)):
        return f"{{s}} {'was' if is_dead else 'has been'} a {role[1]} of"
    if not (action := _ACTION.fullmatch(template)):
        return None
    if not action[1]:
        return f"{{s}} {action[2]}"
    if not is_person:
        return None
    return f"{{s}} {re.sub('^been ', 'was ', action[2])}" if is_dead else f"{{s}} has {action[2]}"

"""Which templates cannot ask about a set without doubt, and why."""

import re
from collections.abc import Sequence
from typing import Literal

from curate.families.membership.contents import ElementSet

Templates = Literal["english", "unquoted", "split"]
"""A group of templates; see `Template.is_among`."""

_READS_AS_SYNTAX = re.compile(r"""[,;:?(){}\[\]"`\\]|^['*-](?!\d)|'$""")


def enclosing(element: str, others: Sequence[str]) -> str | None:
    """One of `others` that has `element` inside it. In English, the set can then be said to contain that string."""
    return next((other for other in others if other != element and element.casefold() in other.casefold()), None)


def left_out(content: ElementSet) -> dict[Templates, str]:
    """The templates that the set stays out of, each group with the reason."""
    reasons: dict[Templates, str] = {}
    for element in content.mentioned:
        if not content.keep_ambiguous and (outer := enclosing(element, content.elements)):
            reasons.setdefault("english", f"left out of the English templates: {element!r} is inside {outer!r}")
        if _READS_AS_SYNTAX.search(element):
            reasons.setdefault("unquoted", f"left out of the unquoted templates: {element!r} has punctuation")
        if len(element.split()) > 1:
            reasons.setdefault("split", f"left out of the split() templates: {element!r} has a space")
    return reasons

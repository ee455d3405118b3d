"""What a set holds, and what makes one unusable."""

import re
from typing import Literal

from pydantic import Field

from curate.core.items import Content

SetType = Literal["complete", "related", "unrelated"]

MOST_ELEMENTS = 100
LONGEST_ELEMENT = 100
ORDERS = 24
MOST_ORDERS = 5040

_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


class ElementSet(Content):
    """A set whose elements are text, numbers too: `007` is not `7`."""

    elements: tuple[str, ...]
    type: SetType = Field(description="`complete` exhausts a category; `related` is part of one.")
    connection: str | None = Field(None, description="What the elements have in common.")
    intruder: str | None = Field(None, description="An element from elsewhere. An unrelated set has none.")
    orders: int = Field(ORDERS, ge=1, le=MOST_ORDERS, description="Of more orders than this, a query takes a sample.")
    keep_ambiguous: bool = Field(False, description="Flag, and keep, the prompts where one element is inside another.")

    @property
    def numeric(self) -> bool:
        return all(_NUMBER.fullmatch(element) for element in self.elements)

    @property
    def category(self) -> str:
        """One of the paper's five set types, or `complete numbers`."""
        return f"{self.type} {'numbers' if self.numeric else 'words'}"

    @property
    def mentioned(self) -> tuple[str, ...]:
        """The elements and the intruder."""
        return self.elements if self.intruder is None else (*self.elements, self.intruder)


def objection(content: ElementSet) -> str | None:
    """Why no template could ask about this set."""
    if not 2 <= len(content.elements) <= MOST_ELEMENTS:
        return f"wrong size: a set has 2 to {MOST_ELEMENTS} elements, and this one has {len(content.elements)}"
    if content.type == "unrelated" and content.intruder is not None:
        return "needless intruder: nothing intrudes on an unrelated set"
    if content.type != "unrelated" and content.intruder is None:
        return f"no intruder: a {content.type} set needs one"
    seen: set[str] = set()
    for element in content.mentioned:
        if not element or element != element.strip() or not element.isprintable():
            return f"unprintable element: {element!r} is blank, or has a line break, a hidden character or outer space"
        if len(element) > LONGEST_ELEMENT:
            return f"long element: {element[:20]!r}... is over {LONGEST_ELEMENT} characters"
        # Whether "north" is "North", or 1.0 is 1, is a matter of opinion.
        same = _plain_number(element) if _NUMBER.fullmatch(element) else element.casefold()
        if same in seen:
            return f"repeated element: {element!r} is there twice, counting the intruder and other spellings"
        seen.add(same)
    return None


def _plain_number(text: str) -> str:
    whole, _, fraction = text.lstrip("+-").partition(".")
    return f"{'-' if text[0] == '-' else ''}{int(whole)}.{fraction.rstrip('0')}"

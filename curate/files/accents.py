"""Unicode's normal forms, in linear time."""

import re
import unicodedata
from typing import Literal

# Putting a run of accents in order takes quadratic time: minutes for a megabyte. No language has a run this long.
_RUN = re.compile(r"((?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){100})")
_SHORT = 2000


def normal_form(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    if len(text) < _SHORT or text.isascii():
        return unicodedata.normalize(form, text)
    return "".join(unicodedata.normalize(form, piece) for piece in _RUN.split(text))


def without_accents(text: str, form: Literal["NFD", "NFKD"] = "NFD") -> str:
    return text if text.isascii() else "".join(c for c in normal_form(form, text) if not unicodedata.combining(c))

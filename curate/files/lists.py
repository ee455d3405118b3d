"""A list in one cell, as JSON, pandas and `datasets` write it."""

import ast
import json
import re
import warnings
from contextlib import suppress

from curate.files.text import tidy

_QUOTED = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_PYTHON_LIST = re.compile(rf"\[\s*+(?:{_QUOTED}\s*+,?\s*+)++\]")  # NumPy leaves out the commas


def written_list(cell: str) -> list[str] | None:
    """The entries of `["a", 1.50]`, `['a', 'b']` or `['a' 'b']` as text, or None where the cell is no such list."""
    if not cell.startswith("["):
        return None
    with suppress(ValueError, RecursionError):
        entries = json.loads(cell, parse_int=str, parse_float=str, parse_constant=str, strict=False)
        return [_as_text(entry) for entry in entries]
    if _PYTHON_LIST.fullmatch(cell):
        with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):  # of unknown escapes
            return [_as_text(ast.literal_eval(quoted)) for quoted in re.findall(_QUOTED, cell)]
    return None


def _as_text(entry: object) -> str:
    if isinstance(entry, str):
        return tidy(entry.encode(errors="replace").decode())  # an escape can give half of a surrogate pair
    return "" if entry is None else json.dumps(entry, ensure_ascii=False)

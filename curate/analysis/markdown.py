"""Markdown in which text stays text."""

import re
from collections.abc import Iterable, Sequence

_ACTIVE = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^(?:#|[-+=](?![\d.]))")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


class Raw(str):
    """A table cell that is Markdown already."""


def escape(text: str) -> str:
    """The text on one line, with nothing in it that starts HTML, a link, a list, emphasis or a formula."""
    line = re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip()
    return _NUMBERED.sub(r"\1\\\2", _ACTIVE.sub(r"\\\g<0>", line)).translate(_ENTITIES)


def cell_text(value: object) -> str:
    """A table's cell as people read it, not yet escaped."""
    if isinstance(value, float):
        return f"{value:,.2f}"
    if isinstance(value, int) and not isinstance(value, bool):
        return f"{value:,}"
    return "–" if value is None else str(value)


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    header, *body = ([v if isinstance(v, Raw) else escape(cell_text(v)) for v in row] for row in [columns, *rows])
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, ["---"] * len(header), *body])


def code(name: str) -> Raw:
    return Raw(f"`{name.replace('`', '').replace('|', '/')}`")


def escape_outside_code(text: str) -> Raw:
    """For a family's own descriptions, whose `code spans` are meant."""
    spans = iter(re.findall("`[^`]+`", text))
    escaped = escape(re.sub("`[^`]+`", "\ufffc", text.replace("\ufffc", "")))
    return Raw(re.sub("\ufffc", lambda _: code(next(spans)), escaped))


def fenced(text: str, language: str = "text") -> str:
    fence = "`" * max(3, 1 + max((len(run) for run in re.findall("`+", text)), default=0))
    return "\n".join([fence + language, text.strip("\n"), fence])


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)

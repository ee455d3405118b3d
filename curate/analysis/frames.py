"""Results as data frames, and as a notebook shows them."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from curate.analysis.markdown import cell_text
from curate.core.tasks import Table


def frame(rows: Iterable[Mapping[str, Any]]) -> Any:
    """A pandas `DataFrame`. pandas takes long to import, so only this asks for it."""
    import pandas

    return pandas.DataFrame(list(rows))


def tables_html(tables: Iterable[Table]) -> str:
    """For `_repr_html_`. Every cell is text."""
    parts = []
    for table in tables:
        rows = [_row("th", table.columns), *(_row("td", row) for row in table.rows)]
        parts.append(f"<p><b>{escape(table.title)}</b></p><table>{''.join(rows)}</table>")
        parts.append(f"<p><small>{escape(table.note)}</small></p>" if table.note else "")
    return "".join(parts)


def _row(tag: str, cells: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell_text(cell))}</{tag}>" for cell in cells) + "</tr>"

"""A report's tables as Markdown, LaTeX and CSV. No cell is read as markup, a command or a formula."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from curate.analysis.figures import Figure, value_name
from curate.analysis.markdown import cell_text, escape, markdown_table
from curate.core.tasks import Table
from curate.errors import unknown
from curate.evaluation.report.parts import Card, Section, cards_in
from curate.files.tables import write_table

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "–": "--", "−": "$-$"}
    | {"`": r"\textasciigrave{}", "↑": r"$\uparrow$", "↓": r"$\downarrow$", "…": r"\dots{}"}
)
_LATEX_HEAD = r"""% These tables need \usepackage{booktabs}. With \usepackage{graphicx}, wide ones shrink to fit.
\providecommand{\fittable}[1]{%
  \ifdefined\resizebox\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}\else#1\fi}
"""
_CSV = ("release", "task", "run", "model", "measure", "facet", "group", "value", "low", "high", "samples", "clusters")


def numeric_columns(table: Table) -> list[bool]:
    """Which columns are set flush right."""
    return [all(isinstance(cell, Figure | int | float | None) for cell in column) for column in _columns(table)]


def _columns(table: Table) -> list[list[object]]:
    return [[row[place] for row in table.rows] for place in range(len(table.columns))]


def tables_in(sections: Sequence[Section], labels: Sequence[str] = ()) -> list[tuple[Section, Card, Table]]:
    """All the tables, or those whose label fits one of `labels`, in which `*` stands for anything."""
    tables = [(section, card, card.table) for section, card in cards_in(sections) if card.table]
    known = [card.label for _, card, _ in tables]
    for pattern in labels:
        if not fnmatch.filter(known, pattern):
            raise unknown("table", pattern, known)
    return [each for each in tables if not labels or any(fnmatch.fnmatch(each[1].label, one) for one in labels)]


def as_markdown(tables: Sequence[tuple[Section, Card, Table]]) -> str:
    parts, last = [], None
    for section, card, table in tables:
        if section is not last:
            parts.append(f"## {escape(' on '.join(filter(None, [section.title, section.release])))}")
        parts += [f"### {escape(table.title)}", markdown_table(table.columns, table.rows), escape(card.caption)]
        last = section
    return "\n\n".join(filter(None, parts)) + "\n"


def as_latex(tables: Sequence[tuple[Section, Card, Table]]) -> str:
    return "\n".join([_LATEX_HEAD, *(_latex_table(*each) for each in tables)])


def _latex(value: object) -> str:
    line = re.sub(r"[\s\x00-\x1f\x7f]+", " ", cell_text(value))
    return "-{}".join(part.translate(_LATEX) for part in re.split("-(?=-)", line))  # two hyphens would make a dash


def _latex_cell(value: object) -> str:
    if isinstance(value, Figure) and value.aside:
        return rf"{_latex(value.number)} {{\scriptsize {_latex(value.aside.lstrip())}}}"
    return _latex(value)


def _latex_heading(text: str) -> str:
    """A task above its measure, which halves the width of a table of many tasks."""
    task, colon, measure = text.partition(": ")
    return rf"\shortstack[r]{{{_latex(task)}\\{{}}{_latex(measure)}}}" if colon else _latex(text)


def _latex_table(section: Section, card: Card, table: Table) -> str:
    title = (
        table.title
        if table.title.startswith(section.title) or not section.release
        else f"{section.title}: {table.title}"
    )
    caption = f"{title}{'' if title.endswith('?') else '.'} {card.caption}".strip()
    header = " & ".join(map(_latex_heading, table.columns)) + r" \\"
    rows = [" & ".join(map(_latex_cell, row)) + r" \\" for row in table.rows]
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_latex(caption)}}}",
        rf"\label{{tab:{card.label}}}",
        rf"\fittable{{\begin{{tabular}}{{{''.join('r' if numeric else 'l' for numeric in numeric_columns(table))}}}",
        *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def write_csv(path: Path, sections: Sequence[Section]) -> None:
    """One row for each estimate, unrounded and with shares from 0 to 1."""
    rows = (
        {"release": section.release, "task": cell.run.task, "run": cell.run.label, "model": cell.run.model}
        | {"measure": measure, "facet": facet, "group": ", ".join(map(value_name, cell.by)), **asdict(cell.estimate)}
        for section in sections
        for measure, facet, cell in section.cells
    )
    write_table(path, _CSV, rows)

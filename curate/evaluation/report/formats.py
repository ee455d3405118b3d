"""A report's tables as Markdown, LaTeX and CSV. No cell is read as markup, a command or a formula."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from curate.analysis.figures import Figure, value_name
from curate.analysis.markdown import cell_text, escape, markdown_table
from curate.core.tasks import Table
from curate.evaluation.report.sections import Section
from curate.files.tables import write_table

_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "[": "{[}", "]": "{]}", "*": "{*}", "–": "--", "−": "$-$"}
    | {"`": r"\textasciigrave{}"}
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


def as_markdown(sections: Sequence[Section]) -> str:
    parts = []
    for section in sections:
        parts.append(f"## {escape(section.title)} on {escape(section.release)}")
        for table in section.all_tables():
            parts += [f"### {escape(table.title)}", markdown_table(table.columns, table.rows), escape(table.note)]
    return "\n\n".join(filter(None, parts)) + "\n"


def as_latex(sections: Sequence[Section]) -> str:
    tables = (_latex_table(table, section) for section in sections for table in section.all_tables())
    return "\n".join([_LATEX_HEAD, *tables])


def _latex(value: object) -> str:
    line = re.sub(r"[\s\x00-\x1f\x7f]+", " ", cell_text(value))
    return "-{}".join(part.translate(_LATEX) for part in re.split("-(?=-)", line))  # two hyphens would make a dash


def _latex_table(table: Table, section: Section) -> str:
    title = table.title if table.title.startswith(section.title) else f"{section.title}: {table.title}"
    caption = f"{title}{'' if title.endswith('?') else '.'} {table.note}".strip()
    header, *rows = (" & ".join(map(_latex, row)) + r" \\" for row in [table.columns, *table.rows])
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\caption{{{_latex(caption)}}}",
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

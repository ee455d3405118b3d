"""Correlating a task's scores with the same models' scores on other benchmarks."""

import re
from pathlib import Path

from curate.analysis.figures import Figure
from curate.analysis.statistics import pearson
from curate.core.tasks import BASELINE, Table
from curate.errors import InputError
from curate.evaluation.summary import TaskResults
from curate.files.accents import normal_form
from curate.files.tables import Row, read_table
from curate.files.text import fold
from curate.progress import log

Outside = dict[str, dict[str, float]]
"""Scores by benchmark and by the model's folded name."""

_ABSENT = {"", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<mark>[., '])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?")


def read_outside(path: Path | str) -> Outside:
    """A table with the column `model`, and a column of numbers for each benchmark."""
    rows: dict[str, Row] = {}
    for row in read_table(path, ["model"]):
        if not row["model"]:
            log.warning("%s names no model, and is left out.", row.where)
        elif rows.setdefault(fold(row["model"]), row) is not row:
            raise InputError(f"{row.where}: the model '{row['model']}' has a second row.")
    columns: dict[str, dict[str, str]] = {}
    for column in dict.fromkeys(name for row in rows.values() for name in row.values if name != "model"):
        cells = {model: _bare(row[column]) for model, row in rows.items() if row[column].lower() not in _ABSENT}
        if any(_readings(cell) for cell in cells.values()):
            columns[column] = cells
        else:
            log.warning("%s: the column '%s' has no numbers, and is left out.", path, column)
    if not columns:
        raise InputError(f"{path} has no scores. It needs a column of numbers beside `model`.")
    every = [_readings(cell) for cells in columns.values() for cell in cells.values()]
    marks = {mark for readings in every if len(readings) == 1 for mark in readings}
    return {
        column: {model: _number(cell, marks, f"{rows[model].where}, {column}") for model, cell in cells.items()}
        for column, cells in columns.items()
    }


def _bare(cell: str) -> str:
    return normal_form("NFKC", cell).replace("−", "-").removesuffix("%").strip()


def _readings(text: str) -> dict[str, float]:
    """The number that `text` is under each decimal mark, point or comma, that gives one."""
    readings = {}
    grouped = _GROUPED.fullmatch(text)
    for mark in ".,":
        digits = text.replace(grouped["mark"], "") if grouped and grouped["mark"] != mark else text
        if _NUMBER.fullmatch(digits) and set(digits) & set(".,") <= {mark} and len(digits) < 100:
            readings[mark] = float(digits.replace(",", "."))
    return readings


def _number(text: str, marks: set[str], where: str) -> float:
    """`marks` are the decimal marks that the file's other numbers show. They settle `1,285` and `1.285`."""
    readings = _readings(text)
    if not readings:
        raise InputError(f"{where}: '{text}' is not a number.")
    possible = {readings[mark] for mark in readings.keys() & marks} or set(readings.values())
    if not marks and "," not in text:
        return readings["."]
    if len(possible) > 1:
        raise InputError(f"{where}: '{text}' could have thousands or decimals. Mark only decimals, and all in one way.")
    return possible.pop()


def correlations(results: TaskResults, outside: Outside) -> Table:
    """Runs are matched by their label in the report, which is the model's name unless the runs' settings differ."""
    rows: list[list[str | int | float | None]] = []
    for benchmark, theirs in outside.items():
        for name, cells in results.cells.items():
            pairs = [(cell.estimate.value, theirs[key]) for cell in cells if (key := fold(cell.run.label)) in theirs]
            found = pearson([ours for ours, _ in pairs], [other for _, other in pairs])
            figures = [found[0], Figure(f"{found[1]:.3g}")] if found else [None, None]
            rows.append([benchmark, results.task.measures[name].title, len(pairs), *figures])
    note = "A correlation needs three models whose scores are not all alike."
    known = {model for theirs in outside.values() for model in theirs}
    if lacking := [label for label in results.outcomes if fold(label) not in known and not label.startswith(BASELINE)]:
        note += f" The table has no scores for: {', '.join(lacking)}."
    return Table("Pearson correlation with outside scores", ["Benchmark", "Measure", "Models", "r", "p"], rows, note)

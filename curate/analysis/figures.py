"""Estimates as table cells, and a score's breakdown as a table or a chart."""

from collections.abc import Sequence
from typing import Any, Self

from curate.core.scores import Cell, Estimate
from curate.core.tasks import Chart, Measure, Table, Value


class Figure(str):
    """A table's cell that holds a number. It reads as text, and keeps its parts for formats that set them apart."""

    number: str
    aside: str
    """What follows the number, such as its interval or its count."""
    estimate: Estimate | None

    def __new__(cls, number: str, aside: str = "", estimate: Estimate | None = None) -> Self:
        figure = super().__new__(cls, number + aside)
        figure.number, figure.aside, figure.estimate = number, aside, estimate
        return figure

    def __reduce__(self) -> tuple[type[Self], tuple[str, str, Estimate | None]]:
        return type(self), (self.number, self.aside, self.estimate)


def shown(estimate: Estimate | None, share: bool = True, count: str = "") -> Figure | None:
    """`61.2 (57.0–65.3)`, and then any `count`. A share is in percent, with more digits near 0 or 100."""
    if estimate is None:
        return None
    scale, digits = (100, 1) if share else (1, 2)
    if 0 < min(abs(estimate.value), abs(1 - estimate.value) if share else 1) < 0.01:
        digits += 2
    aside = f", {count}" if count else ""
    if estimate.low is not None and estimate.high is not None:
        dash = " to " if estimate.low < 0 else "–"
        aside = f" ({estimate.low * scale:.{digits}f}{dash}{estimate.high * scale:.{digits}f}){aside}"
    return Figure(f"{estimate.value * scale:.{digits}f}", aside, estimate)


def value_name(value: Value) -> str:
    """A facet's value in words."""
    return "none" if value is None else ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _groups(cells: Sequence[Cell]) -> dict[tuple[Value, ...], str]:
    """The name of each value of the breakdown, with numbers in their order even where they are text."""
    names = {cell.by: ", ".join(map(value_name, cell.by)) for cell in cells}
    return dict(sorted(names.items(), key=lambda entry: entry[1].zfill(20) if entry[1].isdigit() else entry[1]))


def breakdown_table(title: str, cells: Sequence[Cell], measure: Measure, note: str = "") -> Table:
    """From `Scores.estimates` for the runs of one task: a row for each run, and a column for each value."""
    groups = _groups(cells)
    found = {(cell.run.label, cell.by): cell.estimate for cell in cells}
    labels = dict.fromkeys(cell.run.label for cell in cells)
    rows = [[label, *(shown(found.get((label, by)), measure.share) for by in groups)] for label in labels]
    return Table(title, ["Model", *groups.values()], rows, note)


def breakdown_chart(title: str, cells: Sequence[Cell], measure: Measure, note: str = "") -> Chart:
    """The same as a chart: for each value, a dot and an interval for each run."""
    groups, scale = _groups(cells), 100 if measure.share else 1
    labels = list(dict.fromkeys(cell.run.label for cell in cells))
    points: list[dict[str, Any]] = [
        {"run": cell.run.label, "group": groups[cell.by]}
        | {end: at * scale for end in ("value", "low", "high") if (at := getattr(cell.estimate, end)) is not None}
        for cell in cells
    ]
    y: dict[str, Any] = {"type": "quantitative", "title": measure.heading}
    flat = len({point.get(end, point["value"]) for point in points for end in ("low", "high")}) < 2
    near_the_top = all(point.get("low", point["value"]) > 80 for point in points)
    near_the_bottom = all(point.get("high", point["value"]) < 20 for point in points)
    whole = measure.share and (flat or not (near_the_top or near_the_bottom))  # so that most charts share one axis
    y["scale"] = {"domain": [0, 100]} if whole else {"zero": False}
    if any("low" not in point for point in points):
        note = f"{note} A dot with no line rests on one cluster of samples, which gives no interval.".strip()
    crowded = sum(map(len, groups.values())) > 50
    spec = {
        "data": {"values": points},
        "width": max(340, min(900, len(groups) * (len(labels) * 9 + 14))),
        "height": 190,
        "encoding": {
            "x": {
                "field": "group",
                "type": "nominal",
                "sort": list(groups.values()),
                "scale": {"paddingInner": 0.4, "paddingOuter": 0.2},
                "axis": {"title": None, "labelAngle": -40 if crowded else 0},
            },
            "xOffset": {"field": "run", "type": "nominal", "sort": labels},
            "color": {"field": "run", "type": "nominal", "sort": labels, "title": None, "legend": {"symbolOpacity": 1}},
        },
        "layer": [
            {
                "mark": {"type": "rule", "strokeWidth": 2, "opacity": 0.55},
                "encoding": {"y": {"field": "low", **y}, "y2": {"field": "high"}},
            },
            {"mark": {"type": "circle", "size": 55, "opacity": 1}, "encoding": {"y": {"field": "value", **y}}},
        ],
    }
    return Chart(title, spec, note)

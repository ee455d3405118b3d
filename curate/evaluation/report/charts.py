"""Charts as images, for the page and for papers."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from curate.core.tasks import Chart
from curate.evaluation.report.parts import Section, cards_in
from curate.files.atomic import replacing

ChartFormat = Literal["pdf", "svg"]

_GREY = "#5b6472"
_THEME = {
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {"labelColor": _GREY, "titleColor": _GREY, "titleFontWeight": "normal", "labelFontSize": 11}
    | {"gridColor": "#eceef2", "domainColor": "#d5d9e0", "tickColor": "#d5d9e0", "labelLimit": 320},
    "legend": {"labelColor": _GREY, "labelFontSize": 11, "labelLimit": 320},
    "range": {"category": {"scheme": "observable10"}},
}


def _themed(chart: Chart) -> dict[str, Any]:
    return {**chart.spec, "config": {**chart.spec.get("config", {}), **_THEME}}


def as_svg(chart: Chart) -> bytes:
    import vl_convert

    svg = vl_convert.vegalite_to_svg(_themed(chart), allowed_base_urls=[])
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", svg).encode()  # XML has no way to hold these


def as_pdf(chart: Chart) -> bytes:
    import vl_convert

    return vl_convert.svg_to_pdf(as_svg(chart).decode())


def write_charts(sections: Sequence[Section], folder: Path, format: ChartFormat) -> list[Path]:
    """A file for each chart, named by its label."""
    files = []
    for _, card in cards_in(sections):
        if card.chart:
            files.append(folder / f"{card.label}.{format}")
            with replacing(files[-1]) as partial:
                partial.write_bytes(as_pdf(card.chart) if format == "pdf" else as_svg(card.chart))
    return files

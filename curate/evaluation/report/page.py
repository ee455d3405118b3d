"""The report as one HTML file. It fetches nothing, and its policy lets no script run but its own."""

import base64
import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from curate import __version__
from curate.analysis.figures import Figure
from curate.analysis.markdown import cell_text
from curate.core.tasks import Chart
from curate.evaluation.report.formats import numeric_columns
from curate.evaluation.report.sections import Section

_FOLDER = Path(__file__).parent
_GREY = "#5b6472"
_THEME = {
    "font": "Helvetica, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {"labelColor": _GREY, "titleColor": _GREY, "titleFontWeight": "normal", "labelFontSize": 11}
    | {"gridColor": "#eceef2", "domainColor": "#d5d9e0", "tickColor": "#d5d9e0"},
    "legend": {"labelColor": _GREY, "labelFontSize": 11, "labelLimit": 260},
    "range": {"category": {"scheme": "observable10"}},
}


def as_html(sections: Sequence[Section]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"image": _image, "cell": _cell, "numeric_columns": numeric_columns}
    environment.tests["chart"] = lambda part: isinstance(part, Chart)
    page, style, script = ((_FOLDER / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    items = [asdict(item) for section in sections for item in section.items]
    return environment.from_string(page).render(
        sections=sections,
        releases=list(dict.fromkeys(section.release for section in sections)),
        listed=len(items),
        samples=sum(section.samples for section in sections),
        items=json.dumps(items).replace("<", "\\u003c"),
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=__version__,
    )


def _image(chart: Chart) -> str:
    """The chart as the address of an SVG image, in which a browser runs no script."""
    import vl_convert

    config = {**chart.spec.get("config", {}), **_THEME}
    svg = vl_convert.vegalite_to_svg({**chart.spec, "config": config}, allowed_base_urls=[])
    svg = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", svg)  # XML has no way to hold these
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _cell(value: object) -> tuple[str, str]:
    """A cell's text, and the interval after it, which is set in grey."""
    return (value.number, value.aside) if isinstance(value, Figure) else (cell_text(value), "")

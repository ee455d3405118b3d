"""The report as one HTML file. It fetches nothing, and its policy lets no script run but its own."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from curate import __version__
from curate.analysis.figures import Figure
from curate.analysis.markdown import cell_text
from curate.core.tasks import Chart
from curate.evaluation.report.charts import as_svg
from curate.evaluation.report.formats import numeric_columns
from curate.evaluation.report.parts import Section

_FOLDER = Path(__file__).parent


def as_html(sections: Sequence[Section]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"image": _image, "text": cell_text, "numeric_columns": numeric_columns}
    environment.tests["figure"] = lambda value: isinstance(value, Figure)
    page, style, script = ((_FOLDER / f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    items = [asdict(item) | {"section": place} for place, section in enumerate(sections) for item in section.items]
    return environment.from_string(page).render(
        sections=sections,
        releases=list(dict.fromkeys(section.release for section in sections if section.release)),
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
    return "data:image/svg+xml;base64," + base64.b64encode(as_svg(chart)).decode()

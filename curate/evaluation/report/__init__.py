"""Reports of stored runs."""

from collections.abc import Sequence
from pathlib import Path

from curate.errors import InputError
from curate.evaluation.item_analysis import ItemAnalysis
from curate.evaluation.report.charts import ChartFormat, write_charts
from curate.evaluation.report.formats import as_latex, as_markdown, tables_in, write_csv
from curate.evaluation.report.outside import read_outside
from curate.evaluation.report.page import as_html
from curate.evaluation.report.sections import build_sections
from curate.evaluation.runs import list_runs, open_runs
from curate.files.arguments import Paths, paths, several
from curate.files.atomic import write_text

_TABLES = {".md": as_markdown, ".tex": as_latex}


def write_report(
    runs: Paths = (),
    out: Paths = "report.html",
    *,
    items: int = 300,
    outside: Path | str | None = None,
    workspace: Path | str | None = None,
    tables: str | Sequence[str] = (),
    charts: Path | str | None = None,
    chart_format: ChartFormat = "pdf",
    suspects: Path | str | None = None,
    all_right: Path | str | None = None,
) -> list[Path]:
    """Write each file of `out` in the format of its suffix, and return them. With no `runs`, take the workspace's.

    `items` is the most samples of each run that the HTML page lists. `outside` is a table of other scores by `model`.
    `tables` chooses those of Markdown and LaTeX by label. `charts` is a folder for a file of each chart. `suspects`
    and `all_right` are files for the ids of those items, which takes two or more models' runs.
    """
    files = paths(out)
    for file in files:
        if file.suffix.lower() not in (*_TABLES, ".html", ".csv"):
            raise InputError(f"{file}: give the report a name that ends in .html, .md, .tex or .csv.")
    if runs:
        opened = open_runs(runs, workspace)
    else:
        stored = [run for run in list_runs(workspace) if len(run)]
        whole = {run.name for run in stored}
        opened = [run for run in stored if not (run.plan.shard and run.name.rpartition("-")[0] in whole)]
    if not opened:
        raise InputError("There are no runs to report. `curate eval` makes them.")
    wants_page = any(file.suffix.lower() == ".html" for file in files)
    sections = build_sections(opened, items if wants_page else 0, read_outside(outside) if outside else None)
    chosen = tables_in(sections, several(tables))
    analyses = [section.analysis for section in sections if section.analysis]
    if (suspects or all_right) and not analyses:
        raise InputError("Finding such items takes the runs of two or more models on the rows of one task.")
    for file in files:
        if (suffix := file.suffix.lower()) == ".csv":
            write_csv(file, sections)
        else:
            write_text(file, _TABLES[suffix](chosen) if suffix in _TABLES else as_html(sections))
    for name, ids in (
        (suspects, {id for found in analyses for id in found.suspects}),
        (all_right, _right_in_every_task(analyses)),
    ):
        if name:
            files.append(Path(name))
            write_text(files[-1], "".join(f"{id}\n" for id in sorted(ids)))
    return files + (write_charts(sections, Path(charts), chart_format) if charts else [])


def _right_in_every_task(analyses: Sequence[ItemAnalysis]) -> set[str]:
    """An item that one task finds easy may still tell models apart in another."""
    telling = {id for found in analyses for id in set(found.ids) - set(found.all_right)}
    return {id for found in analyses for id in found.all_right} - telling

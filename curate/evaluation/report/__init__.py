"""Reports of stored runs."""

from pathlib import Path

from curate.errors import InputError
from curate.evaluation.report.formats import as_latex, as_markdown, write_csv
from curate.evaluation.report.outside import read_outside
from curate.evaluation.report.page import as_html
from curate.evaluation.report.sections import build_sections
from curate.evaluation.runs import list_runs, open_runs
from curate.files.arguments import Paths, paths
from curate.files.atomic import write_text

_TEXTS = {".html": as_html, ".md": as_markdown, ".tex": as_latex}


def write_report(
    runs: Paths = (),
    out: Paths = "report.html",
    *,
    items: int = 300,
    outside: Path | str | None = None,
    workspace: Path | str | None = None,
) -> list[Path]:
    """Write each file of `out` in the format of its suffix, and return them. With no `runs`, take the workspace's.

    `items` is the most samples of each run that the HTML page lists. `outside` is a table of other scores by `model`.
    """
    files = paths(out)
    for file in files:
        if file.suffix.lower() not in (*_TEXTS, ".csv"):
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
    for file in files:
        if as_text := _TEXTS.get(file.suffix.lower()):
            write_text(file, as_text(sections))
        else:
            write_csv(file, sections)
    return files

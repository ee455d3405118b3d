"""What the report adds for iKnow: scores by depth, and what kind the wrong answers are."""

from collections.abc import Iterator, Sequence

from curate.analysis.figures import breakdown_table
from curate.core.scores import Scores
from curate.core.tasks import Chart, Measure, Table


def analyse(scores: Scores, main: tuple[str, Measure], kinds: Sequence[str]) -> Iterator[Table | Chart]:
    name, measure = main
    for title, by, where in (
        ("by depth of the query's inference", "depth", "true"),
        ("on conflict items, by weighting", "weighting", "conflict = 'conflict'"),
    ):
        if cells := scores.estimates(name, [by], where):
            yield breakdown_table(f"{measure.title} {title}", cells, measure)
    if "diagnosis" not in scores.rows.columns:
        return
    found = scores.sql("SELECT run, diagnosis, count(*) FROM scores WHERE diagnosis IS NOT NULL GROUP BY ALL")
    counts = {(run, kind): count for run, kind, count in found}
    rows = [[run.label, *(counts.get((run.label, kind), 0) for kind in kinds)] for run in scores.runs]
    note = "Counts of wrong answers. Replies with no answer in them are not diagnosed."
    yield Table("Diagnosis of wrong answers", ["Model", *(kind.capitalize() for kind in kinds)], rows, note)
    if points := [{"run": run, "kind": kind, "count": count} for (run, kind), count in sorted(counts.items())]:
        encoding = {
            "y": {"field": "run", "type": "nominal", "title": None, "sort": [run.label for run in scores.runs]},
            "x": {"field": "count", "type": "quantitative", "stack": "normalize", "title": "Share of wrong answers"},
            "color": {"field": "kind", "type": "nominal", "title": None, "scale": {"domain": list(kinds)}},
        }
        yield Chart("Kinds of wrong answer", {"data": {"values": points}, "mark": "bar", "encoding": encoding})

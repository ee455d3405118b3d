"""What the report adds for LogicBench: what the methods' repairs came to, and where their time went."""

from collections.abc import Iterator, Mapping

from curate.analysis.scores import sql_name
from curate.core.scores import Scores
from curate.core.tasks import Chart, Table

_COUNTS = {
    "revisions": "Revisions",
    "fallbacks": "Fall-backs",
    "unchecked": "Unchecked replies",
    "untranslated": "Untranslated claims",
}
_STAGES = ("answer", "extract", "translate", "read_back", "solve", "repair")


def _totals(scores: Scores, title: str, headings: Mapping[str, str], per: str, note: str) -> Table:
    sums = ", ".join(f"coalesce(sum({sql_name(column)}::DOUBLE), 0) / {per}" for column in headings)
    found = {run: values for run, *values in scores.sql(f"SELECT run, {sums} FROM scores GROUP BY run")}
    rows = [[run.label, *found[run.label]] for run in scores.runs if any(found.get(run.label, ()))]
    if per == "1":
        rows = [[label, *map(int, values)] for label, *values in rows]
    return Table(title, ["Model", *headings.values()], rows, note)


def analyse(scores: Scores) -> Iterator[Table | Chart]:
    columns = scores.rows.columns
    rounds = sorted(int(name.rpartition("_")[2]) for name in columns if name.startswith("resolved_after_"))
    counts = {f"resolved_after_{n}": f"Resolved by repair {n}" if n else "Revised at once" for n in rounds}
    counts |= {name: heading for name, heading in _COUNTS.items() if name in columns}
    if counts:
        note = "Counts of replies. A fall-back is a conflict that no repair removed, or for logic-lm a plain answer."
        yield _totals(scores, "Repairs per iteration", counts, "1", note)
    if stages := {f"seconds_{s}": s.replace("_", " ").capitalize() for s in _STAGES if f"seconds_{s}" in columns}:
        note = "Wall time per query asked, with any wait for the server. A reply from the cache takes next to none."
        yield _totals(scores, "Seconds per stage", stages, "sum(replies::DOUBLE)", note)

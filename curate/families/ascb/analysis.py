"""The report's tables and charts, over all runs of the four tasks."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from curate.analysis.figures import Figure, breakdown_chart
from curate.core.scores import Cell, ScoredRun, Scores
from curate.core.tasks import Chart, Measure, Table
from curate.families.ascb.replies import NAMES, UNREADABLE
from curate.families.ascb.scoring import RELATIONS, WITH_CONTROL, Scoring
from curate.families.ascb.significance import significance
from curate.families.ascb.strategies import STRATEGIES, note, rate
from curate.graph.sql import literal

_TABLE_3 = {
    "E11": "E11",
    "E11 sim": "jaccard_E11",
    **{key: key for key in RELATIONS},
    "CON": None,
    **{f"{key} sim": f"jaccard_{key}" for key in ("E12", "D34", "E413")},
    "%IDK": "idk",
}


def analyse(scores: Scores) -> Iterator[Table | Chart]:
    order = [run.label for run in scores.runs]
    runs = sorted(
        (run for run in scores.runs if run.task in STRATEGIES and rate(scores, run, "idk")),
        key=lambda run: (order.index(run.label), list(STRATEGIES).index(run.task)),
    )
    if runs:
        yield from _consistency(scores, runs)
        yield from _charts(scores, runs)
        yield from significance(scores, runs)
        yield from _self_contradiction(scores, [run for run in runs if "accuracy" in run.measures])
    # The tasks share their calls of classification, so each model's largest run will do.
    sized = [(found.samples, run) for run in scores.runs if (found := rate(scores, run, "accuracy"))]
    classifying = {
        run.label: run for _, run in sorted(sized, key=lambda entry: (order.index(entry[1].label), entry[0]))
    }
    if classifying:
        yield _confusion(scores, list(classifying.values()))


def _percent(scores: Scores, run: ScoredRun, score: str) -> float | None:
    found = rate(scores, run, score)
    return 100 * found.value if found else None


def _counted(scores: Scores, run: ScoredRun, score: str, where: str = "true") -> str | None:
    found = rate(scores, run, score, where)
    return Figure(f"{100 * found.value:.1f}", f" ({found.samples})", found) if found else None


def _consistency(scores: Scores, runs: Sequence[ScoredRun]) -> Iterator[Table]:
    rows: list[list[str | float | None]] = []
    counts: list[list[str | int]] = []
    for run in runs:
        cells = {title: _percent(scores, run, score) if score else None for title, score in _TABLE_3.items()}
        five = [value for key in RELATIONS if (value := cells[key]) is not None]
        cells["CON"] = fmean(five) if len(five) == len(RELATIONS) else None
        rows.append([run.label, STRATEGIES[run.task], *cells.values()])
        scoring = Scoring.model_validate(run.options)
        sizes = [found.samples if (found := rate(scores, run, key)) else 0 for key in ("idk", *WITH_CONTROL)]
        counts.append([run.label, STRATEGIES[run.task], scoring.protocol, scoring.match, *sizes])
    legend = "In percent. CON is the mean of the five relations, and sim is Jaccard similarity: for D34, low is good. "
    title = "Consistency by relation (the paper's Table 3)"
    yield Table(title, ["Model", "Strategy", *_TABLE_3], rows, legend + note(runs))
    columns = ["Model", "Strategy", "Protocol", "Matching", "Quadruples", *WITH_CONTROL]
    yield Table("Instances behind each rate", columns, counts)


def _charts(scores: Scores, runs: Sequence[ScoredRun]) -> Iterator[Chart]:
    """For each relation, the models side by side, with a colour for each strategy."""
    for title, prefix, keys in (("Consistency", "", RELATIONS), ("Jaccard", "jaccard_", ("E12", "D34", "E413"))):
        panels = []
        for key in keys:
            cells = [
                Cell(ScoredRun(STRATEGIES[run.task], run.model, run.task, run.file), (run.label,), found)
                for run in runs
                if (found := rate(scores, run, prefix + key))
            ]
            if cells:
                panels.append({**breakdown_chart(key, cells, Measure(title)).spec, "title": key})
        if panels:
            spec = {"concat": panels, "columns": max(1, 1000 // panels[0]["width"])}
            yield Chart(f"{title} by relation and strategy", spec, note(runs))


def _self_contradiction(scores: Scores, runs: Sequence[ScoredRun]) -> Iterator[Table]:
    if not runs:
        return
    yield Table(
        "Contradiction-free rate",
        ["Model", "Strategy", *RELATIONS],
        [
            [run.label, STRATEGIES[run.task], *(_counted(scores, run, f"free_{key}") for key in RELATIONS)]
            for run in runs
        ],
        "Percent (instances) in which a model's answers fit the relation that it named, right or wrong. " + note(runs),
    )
    rows = []
    for run in runs:
        for named, test in (("rightly", ""), ("wrongly", "NOT ")):
            cells = [_counted(scores, run, key, f"{test}right_{key}::BOOLEAN") for key in RELATIONS]
            rows.append([run.label, STRATEGIES[run.task], named, *cells])
    columns = ["Model", "Strategy", "Named", *RELATIONS]
    yield Table("Consistency by right and wrong classification", columns, rows, "Percent (instances). " + note(runs))


def _confusion(scores: Scores, runs: Sequence[ScoredRun]) -> Table:
    names, rows = (*NAMES, UNREADABLE), []
    for run in runs:
        for key, relation in RELATIONS.items():
            this_run = f"run = {literal(run.label)} AND task = {literal(run.task)}"
            counts = dict(scores.sql(f"SELECT named_{key}, count(*) FROM scores WHERE {this_run} GROUP BY ALL"))
            accuracy = _percent(scores, run, f"right_{key}")
            rows.append([run.label, key, relation.name, accuracy, *(counts.get(name, 0) for name in names)])
    return Table("Classification: the confusion matrix", ["Model", "Relation", "Right name", "Accuracy", *names], rows)

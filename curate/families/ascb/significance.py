"""One-sided McNemar tests between strategies and between models, on the instances that count for both."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from curate.analysis.figures import Figure
from curate.analysis.statistics import mcnemar
from curate.core.scores import ScoredRun, Scores
from curate.core.tasks import Chart, Table
from curate.families.ascb.scoring import RELATIONS
from curate.families.ascb.strategies import STRATEGIES, note

_BANDS = {0.001: "p < 0.001", 0.01: "p < 0.01", 0.05: "p < 0.05", 2: "not significant"}
_COLOURS = ["#2171b5", "#6baed6", "#c6dbef", "#eeeeee"]
_METHOD = "One-sided exact McNemar test, with no correction for the number of tests. "

Tests = dict[str, tuple[float, int]]
"""By relation, the p-value and the number of instances."""


def significance(scores: Scores, runs: Sequence[ScoredRun]) -> Iterator[Table | Chart]:
    tests = _all_tests(scores)
    strategies, models = {}, {}
    for better, worse in permutations(runs, 2):
        found = tests.get((better.label, better.task, worse.label, worse.task))
        if not found or better.options != worse.options:
            continue
        if better.task == worse.task == "ascb":
            models[better.label, worse.label] = found
        elif better.task not in ("ascb", worse.task):
            strategies[better.label, f"{STRATEGIES[better.task]} > {STRATEGIES[worse.task]}"] = found
    yield from _shown("Is one strategy more consistent than another?", ("Model", "Claim"), strategies, note(runs))
    yield from _shown("Is one model more consistent than another, in Base?", ("Model", "Than"), models, note(runs))


def _all_tests(scores: Scores) -> dict[tuple[str, ...], Tests]:
    """By the label and task of the run that is claimed to be better, then those of the other."""
    tests: defaultdict[tuple[str, ...], Tests] = defaultdict(dict)
    for key in RELATIONS:
        for *pair, wins, losses, count in scores.sql(f"""
            WITH counted AS (SELECT run, task, model, id, {key}::DOUBLE AS holds FROM scores WHERE holds IS NOT NULL)
            SELECT a.run, a.task, b.run, b.task, count_if(a.holds > b.holds), count_if(a.holds < b.holds), count(*)
            FROM counted a JOIN counted b USING (id)
            WHERE a.model = b.model OR (a.task = 'ascb' AND b.task = 'ascb') GROUP BY ALL"""):
            tests[tuple(pair)][key] = mcnemar(wins, losses, "greater"), count
    return tests


def _shown(
    title: str, sides: tuple[str, str], pairs: dict[tuple[str, str], Tests], remark: str
) -> Iterator[Table | Chart]:
    if not pairs:
        return
    rows = [
        [*pair, *(Figure(f"{tests[key][0]:.2g}", f" ({tests[key][1]})") if key in tests else None for key in RELATIONS)]
        for pair, tests in pairs.items()
    ]
    yield Table(title, [*sides, *RELATIONS], rows, "p (instances that both answered). " + _METHOD + remark)
    points = [
        {"row": row, "column": column, "relation": key, "p": p, "instances": count}
        | {"band": next(band for bound, band in _BANDS.items() if p < bound)}
        for (row, column), tests in pairs.items()
        for key, (p, count) in tests.items()
    ]
    spec: dict[str, Any] = {
        "data": {"values": points},
        "mark": {"type": "rect", "stroke": "white"},
        "encoding": {
            "facet": {"field": "relation", "type": "nominal", "sort": list(RELATIONS), "title": None, "columns": 5},
            "y": {"field": "row", "type": "nominal", "title": sides[0]},
            "x": {"field": "column", "type": "nominal", "title": sides[1]},
            "color": {
                "field": "band",
                "type": "nominal",
                "title": None,
                "scale": {"domain": list(_BANDS.values()), "range": _COLOURS},
            },
            "tooltip": [{"field": "p", "format": ".2g"}, {"field": "instances"}],
        },
    }
    yield Chart(f"{title} The p-values", spec, _METHOD + remark)

"""The paper's tables and figures. What takes the whole grid is left out for a sample."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from curate.analysis.figures import Figure, breakdown_chart, breakdown_table
from curate.core.scores import Cell, Scores
from curate.core.tasks import Chart, Measure, Table
from curate.families.membership.agreement import class_similarity, error_npmi, perfect_templates
from curate.families.membership.charts import grouped_bars, heat_map
from curate.families.membership.effects import (
    SIGNIFICANCE,
    corrected,
    feature_effects,
    feature_importance,
    relatedness_effects,
)
from curate.families.membership.outcomes import CLASSES, QUERY_TYPES, SET_TYPES, Outcomes, read_outcomes
from curate.families.membership.pairs import minimal_pairs

Parts = Iterator[Table | Chart]
Runs = Sequence[Outcomes]

_RATES = "Weighted, with 95% Korn–Graubard intervals. An undecided reply is an error, but no false positive."
_NOT_CLAIMED = (
    "Perfect templates, the similarity of template classes and the importance of features take an answer to every "
    "prompt of the grid. Run it with --full, and again if calls failed."
)
_TESTED = f"The p-values are Holm-corrected over all models, and an effect counts as found below {SIGNIFICANCE}."


def analyse(scores: Scores) -> Parts:
    if not (runs := read_outcomes(scores)):
        return
    yield breakdown_chart("Error rates", [cell for run in runs for cell in error_rates(run)], Measure("Rate"), _RATES)
    yield from _order(runs)
    yield from _relatedness(runs)
    yield from _features(runs)
    if whole := [run for run in runs if run.whole_grid]:
        yield from _importance(whole)
        yield from _similarity(scores, whole)
        yield from _perfect(whole)
    partial: list[list[str | int]] = [[run.run.label, int(run.prompts.sum())] for run in runs if not run.whole_grid]
    if partial:
        yield Table("Not claimed from a sample", ["Model", "Prompts answered"], partial, _NOT_CLAIMED)
    yield from _npmi(scores, runs)
    yield from _pairs(scores, runs)


def error_rates(run: Outcomes) -> list[Cell]:
    every = np.ones(len(run.weight), dtype=bool)
    member, intruder = (run.query_type == QUERY_TYPES.index(f"negative-{name}") for name in ("member", "intruder"))
    return [
        *run.rate(run.wrong, run.prompts, every, "errors"),
        *run.rate(run.false_positives, run.prompts, member, "member false positives"),
        *run.rate(run.false_positives, run.prompts, intruder, "intruder false positives"),
        *run.rate(run.undecided, run.prompts, every, "undecided"),
    ]


def _order(runs: Runs) -> Parts:
    mixed: list[Cell] = []
    by_set: list[Cell] = []
    always: list[Cell] = []
    for run in runs:
        one, usable = np.ones_like(run.prompts), run.has_all_orders & (run.prompts > 1)
        sensitive = (run.wrong > 0) & (run.wrong < run.prompts)
        for place, class_ in enumerate(CLASSES):
            mixed += run.rate(sensitive, one, usable & (run.class_ == place), class_)
            always += run.rate(run.wrong == run.prompts, one, usable & (run.class_ == place), class_)
        for place, set_type in enumerate(SET_TYPES):
            by_set += run.rate(sensitive, one, usable & (run.set_type == place), set_type)
    if mixed:
        note = "The share of questions, each under one template, that were right in some orders and wrong in others."
        yield breakdown_table("Order sensitivity", mixed, Measure("Questions"), note)
        yield breakdown_chart("Order sensitivity", mixed, Measure("Depend on order"))
        yield breakdown_chart("Order sensitivity by set type", by_set, Measure("Depend on order"))
        note = "With the order-sensitive share, this makes up the questions that were not always right."
        yield breakdown_table("Wrong in every order", always, Measure("Questions"), note)


def _relatedness(runs: Runs) -> Parts:
    effects = corrected([effect for run in runs for effect in relatedness_effects(run)])
    if not effects:
        return
    gains = [100 * (effect.shifts["related"] - effect.shifts["unrelated"]) for effect in effects]
    rows = [
        [effect.model, effect.factor, effect.class_, gain, _p(effect.p), "yes" if effect.found else "no"]
        for effect, gain in zip(effects, gains, strict=True)
    ]
    title, note = (
        "Related against unrelated sets",
        "Accuracy on related and complete sets, less that on unrelated ones.",
    )
    yield Table(title, ["Model", "Sets of", "Class", "Gain (points)", "p", "Found"], rows, f"{note} {_TESTED}")
    cells = {(e.model, f"{e.class_} {e.factor}"): gain for e, gain in zip(effects, gains, strict=True)}
    yield heat_map(title, cells, "points", note)


def _similarity(scores: Scores, runs: Runs) -> Parts:
    cells = {
        (f"{first} and {second}", run.run.label): cosine
        for run in runs
        for (first, second), cosine in class_similarity(scores, run).items()
        if (first in CLASSES) == (second in CLASSES)
    }
    if cells:
        title, note = "Similarity of template classes", "The cosine between two classes' error rates on each query."
        yield Table(title, ["Model", "Classes", "Cosine"], [[run, pair, c] for (pair, run), c in cells.items()], note)
        yield heat_map(title, cells, "cosine", note, reach=1)


def _features(runs: Runs) -> Parts:
    effects = corrected([effect for run in runs for effect in feature_effects(run)])
    rows: list[list[str | float]] = []
    for effect in effects:
        if effect.found:
            worst, *_, best = sorted(effect.shifts, key=effect.shifts.__getitem__)
            gap = 100 * (effect.shifts[best] - effect.shifts[worst])
            rows.append([effect.model, effect.class_, effect.factor, best, worst, gap, _p(effect.p)])
    note = _TESTED if rows else "No feature's effect stands out from chance. A larger sample may find some."
    yield Table("Features that matter", ["Model", "Class", "Feature", "Best", "Worst", "Gap (points)", "p"], rows, note)
    for class_ in CLASSES:
        cells = {
            (effect.model, f"{effect.factor}: {option}"): 100 * shift
            for effect in effects
            if effect.class_ == class_
            for option, shift in effect.shifts.items()
        }
        if cells:
            note = "Each option's mean Shapley value for accuracy. Trust only the features that the table above lists."
            yield heat_map(f"Shapley values in {class_}", cells, "points", note)


def _importance(runs: Runs) -> Parts:
    importance = {
        (run.run.label, f"{class_} {feature}"): 100 * value
        for run in runs
        for (class_, feature), value in feature_importance(run).items()
    }
    if importance:
        note = "The mean absolute Shapley value over the templates, which also counts features that act only together."
        yield heat_map("Importance of the features", importance, "points", note)


def _perfect(whole: Runs) -> Parts:
    title, counts = "Perfect templates", perfect_templates(whole)
    note = f"Templates with no error on exactly so many of these models: {', '.join(run.run.label for run in whole)}."
    yield Table(title, ["Class", *map(str, range(len(whole) + 1))], [[c, *row] for c, row in counts.items()], note)
    bars = {(str(models), class_): n for class_, row in counts.items() for models, n in enumerate(row)}
    yield grouped_bars(title, bars, "Models with no error", "Templates")


def _npmi(scores: Scores, runs: Runs) -> Parts:
    found = {(a.run.label, b.run.label): error_npmi(scores, a, b) for a, b in combinations(runs, 2)}
    title = "Shared errors"
    note = "Normalised pointwise mutual information: 1 for the same errors, 0 for independent ones, -1 for none shared."
    if found:
        rows = [[*pair, *values] for pair, values in found.items()]
        yield Table(title, ["Model", "Other model", "NPMI", "Prompts of both", "Errors of both"], rows, note)
    if cells := {pair: npmi for pair, (npmi, _, _) in found.items() if npmi is not None}:
        yield heat_map(title, cells, "NPMI", note, reach=1)


def _pairs(scores: Scores, runs: Runs) -> Parts:
    rows = [
        [run.run.label, pair.differs_in, *(record(id)["input"]["prompt"] for id in (pair.right, pair.wrong))]
        for run in runs
        if (record := run.run.record)
        for pair in minimal_pairs(scores, run)
    ]
    if rows:
        note = "One pair for order and one for each feature, where the run has any."
        yield Table("Minimal pairs", ["Model", "Differ in", "Answered rightly", "Answered wrongly"], rows, note)


def _p(p: float) -> str:
    return Figure("< 0.001" if p < 0.001 else f"{p:.3f}")

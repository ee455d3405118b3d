"""What moves a model's accuracy although it should not: a template's features, and whether the set is related."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import comb

import numpy as np
from scipy import special

from curate.analysis.statistics import holm
from curate.families.membership.outcomes import CLASS_OF, CLASSES, QUERY_TYPES, SET_TYPES, Array, Outcomes
from curate.families.membership.templates import FEATURES, TEMPLATES

SIGNIFICANCE = 0.01


@dataclass(frozen=True)
class Effect:
    model: str
    class_: str
    factor: str
    shifts: dict[str, float]
    """For each option, its accuracy less that of all options together."""
    p: float
    """For the hypothesis that the options are alike."""

    @property
    def found(self) -> bool:
        return self.p < SIGNIFICANCE


def feature_effects(outcomes: Outcomes) -> list[Effect]:
    """An option's shift is also its mean Shapley value: every combination is in the grid, so interactions cancel."""
    effects: list[Effect] = []
    for place, class_ in enumerate(CLASSES):
        among = outcomes.class_ == place
        for feature, options in FEATURES[class_].items():
            option_of = np.array([options.index(t.features[feature]) if t.class_ == class_ else 0 for t in TEMPLATES])
            effects += _effect(outcomes, among, option_of[outcomes.template], class_, feature, options)
    return effects


def relatedness_effects(outcomes: Outcomes) -> list[Effect]:
    """Complete sets count as related. Intruder queries stay out, since unrelated sets have none."""
    unrelated = np.array([name.startswith("unrelated") for name in SET_TYPES], dtype=int)[outcomes.set_type]
    comparable = outcomes.query_type != QUERY_TYPES.index("negative-intruder")
    effects: list[Effect] = []
    for content in ("words", "numbers"):
        of_content = comparable & np.array([name.endswith(content) for name in SET_TYPES])[outcomes.set_type]
        for place, class_ in enumerate(CLASSES):
            among = of_content & (outcomes.class_ == place)
            effects += _effect(outcomes, among, unrelated, class_, content, ("related", "unrelated"))
    return effects


def corrected(effects: Sequence[Effect]) -> list[Effect]:
    """With Holm's correction over all the runs, so that more models do not bring more false findings."""
    return [replace(effect, p=p) for effect, p in zip(effects, holm([e.p for e in effects]), strict=True)]


def _effect(
    outcomes: Outcomes, among: Array, option: Array, class_: str, factor: str, names: Sequence[str]
) -> Iterator[Effect]:
    """A score test with cluster-robust variance. Unlike Wald's test, it does not fire when one option has no errors."""
    option, weight = option[among], outcomes.weight[among]
    sizes, errors = weight * outcomes.prompts[among], weight * outcomes.wrong[among]
    option_sizes = np.bincount(option, sizes, len(names))
    present = np.flatnonzero(option_sizes)
    if len(present) < 2:
        return
    residuals = errors - sizes * errors.sum() / sizes.sum()
    shares, cluster = option_sizes / sizes.sum(), outcomes.cluster[among]
    terms = np.array([np.bincount(cluster, residuals * ((option == one) - shares[one])) for one in present[1:]])
    score = terms.sum(axis=1)
    statistic = float(score @ np.linalg.pinv(terms @ terms.T) @ score) if np.abs(residuals).max() > 1e-9 else 0.0
    excess = np.bincount(option, residuals, len(names))
    shifts = {names[one]: float(-excess[one] / option_sizes[one]) for one in present}
    yield Effect(
        outcomes.run.label, class_, factor, shifts, float(special.chdtrc(len(present) - 1, max(statistic, 0.0)))
    )


def shapley_values(accuracy: Array) -> list[Array]:
    """Each feature's exact Shapley value at each template, from an array of accuracies with an axis per feature.

    A coalition's worth is the mean accuracy of the templates that share this one's options for its features.
    """
    features = range(accuracy.ndim)
    worth = {
        frozenset(kept): accuracy.mean(axis=tuple(f for f in features if f not in kept), keepdims=True)
        for size in range(accuracy.ndim + 1)
        for kept in combinations(features, size)
    }
    values = [np.zeros_like(accuracy) for _ in features]
    for coalition, without in worth.items():
        for feature in set(features) - coalition:
            orderings = accuracy.ndim * comb(accuracy.ndim - 1, len(coalition))
            values[feature] += (worth[coalition | {feature}] - without) / orderings
    return values


def feature_importance(outcomes: Outcomes) -> dict[tuple[str, str], float]:
    """The mean absolute Shapley value of each class's features. It takes the whole grid."""
    prompts, wrong = (np.bincount(outcomes.template, n, len(TEMPLATES)) for n in (outcomes.prompts, outcomes.wrong))
    importance = {}
    for place, (class_, features) in enumerate(FEATURES.items()):
        own = place == CLASS_OF
        if prompts[own].all():
            accuracy = (1 - wrong[own] / prompts[own]).reshape([len(options) for options in features.values()])
            for feature, values in zip(features, shapley_values(accuracy), strict=True):
                importance[class_, feature] = float(np.abs(values).mean())
    return importance

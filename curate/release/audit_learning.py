"""Fitting a learned shortcut, so that each sample is answered by trees that never saw its cluster."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curate.core.items import Row
from curate.core.tasks import Candidate, Learner, Sample

FEWEST_SAMPLES, FOLDS = 100, 5


def can_learn(samples: Sequence[Sample]) -> bool:
    return len(samples) >= FEWEST_SAMPLES and len({sample.cluster for sample in samples}) >= FOLDS


def learned_outputs(learner: Learner, samples: Sequence[Sample]) -> list[Row]:
    """The learner's output for each sample."""
    asked = [learner.questions(sample.input) for sample in samples]
    questions: list[Sequence[Candidate]] = []
    right, clusters = [], []
    for sample, own in zip(samples, asked, strict=True):
        for candidates, gold in zip(own, learner.gold(sample), strict=True):
            questions.append(candidates)
            right += [candidate.value == gold for candidate in candidates]
            clusters += [sample.cluster] * len(candidates)
    spans = list(pairwise(accumulate(map(len, questions), initial=0)))
    chances = _cross_validated(_features(questions, spans), np.array(right), np.array(clusters))
    # Ties go at random, or the order in which a family lists its candidates would decide them.
    chances += np.random.default_rng(0).random(len(chances)) * 1e-9
    picks = iter(
        candidates[int(chances[start:end].argmax())].value if candidates else None
        for candidates, (start, end) in zip(questions, spans, strict=True)
    )
    return [
        learner.output(sample.input, [next(picks) for _ in own]) for sample, own in zip(samples, asked, strict=True)
    ]


def _features(questions: Sequence[Sequence[Candidate]], spans: Sequence[tuple[int, int]]) -> NDArray[Any]:
    """A row for each candidate: its features, and how far each is from the mean of its question's candidates."""
    candidates = [candidate for question in questions for candidate in question]
    names = sorted({name for candidate in candidates for name in candidate.features})
    own = np.array([[candidate.features.get(name, np.nan) for name in names] for candidate in candidates], float)
    relative = own.copy()
    for start, end in spans:
        block = own[start:end]
        relative[start:end] -= np.nansum(block, axis=0) / np.maximum((~np.isnan(block)).sum(axis=0), 1)
    return np.hstack([own, relative]) if candidates else np.empty((0, 0))


def _cross_validated(features: NDArray[Any], right: NDArray[Any], clusters: NDArray[Any]) -> NDArray[Any]:
    """How likely each candidate is to be right."""
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.model_selection import GroupKFold
    from threadpoolctl import threadpool_limits

    chances = np.zeros(len(right))
    if len(set(clusters)) < FOLDS:
        return chances
    with threadpool_limits(1):  # the tables are small, and threads only wait for each other
        for seen, unseen in GroupKFold(FOLDS).split(features, right, clusters):
            known = ~np.isnan(features[seen]).all(axis=0)
            if known.any() and len(set(right[seen])) == 2:
                trees = HistGradientBoostingClassifier(max_leaf_nodes=15, early_stopping=False, random_state=0)
                trees.fit(features[seen][:, known], right[seen])
                chances[unseen] = trees.predict_proba(features[unseen][:, known])[:, 1]
    return chances

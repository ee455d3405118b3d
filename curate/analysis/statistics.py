"""Intervals and paired tests for scores whose samples come in clusters and may carry weights.

Where a few clusters hold most of the weight, the usual cluster-robust error is too small and has far fewer degrees of
freedom than there are clusters. So errors are the jackknife's (CR3), and the degrees of freedom come from Kish's
effective number of clusters. With clusters of one weight, both are the usual ones.

Only `scipy.special` is imported: `scipy.stats` takes longer to load than a small run takes to score.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from curate.core.scores import Alternative, Difference, Estimate

_TAIL = 0.025
_RESAMPLES = 9999
_ROUNDING_ERROR = 1e-12
_CELLS_PER_BATCH = 2_000_000  # bounds the bootstrap's memory


@dataclass(frozen=True)
class Moments:
    """All that an interval needs. A database can add these up over millions of clusters."""

    mean: float
    spread: float
    """The sum over clusters of the square of how far the mean moves when that cluster is left out."""
    samples: int
    clusters: int
    effective_clusters: float
    """Kish's number: the square of all weight, divided by the sum of the clusters' squared weights."""
    binary: bool
    """Every value is 0 or 1."""
    share: bool
    """Every value lies between 0 and 1."""


def estimate(values: ArrayLike, clusters: ArrayLike | None = None, weights: ArrayLike | None = None) -> Estimate:
    """The weighted mean of one or more `values`. Without `clusters`, each value is its own."""
    value = np.asarray(values, dtype=float)
    weight = np.ones_like(value) if weights is None else np.asarray(weights, dtype=float)
    cluster = np.arange(len(value)) if clusters is None else np.unique(clusters, return_inverse=True)[1]
    totals, sizes = np.bincount(cluster, value * weight), np.bincount(cluster, weight)
    binary, share = bool(np.isin(value, (0, 1)).all()), bool(((value >= 0) & (value <= 1)).all())
    return from_clusters(totals, sizes, len(value), binary=binary, share=share)


def from_clusters(totals: NDArray[Any], sizes: NDArray[Any], samples: int, *, binary: bool, share: bool) -> Estimate:
    """The same from each cluster's weighted total and weight."""
    mean, clusters = float(totals.sum() / sizes.sum()), int(np.count_nonzero(sizes))
    spread = float((_pulls(totals, sizes) ** 2).sum()) if clusters > 1 else 0.0
    return interval(Moments(mean, spread, samples, clusters, _effective_number(sizes), binary, share))


def _pulls(totals: NDArray[Any], sizes: NDArray[Any]) -> NDArray[Any]:
    """For each of two or more clusters, the mean of all less the mean without it."""
    return np.asarray((totals - sizes * totals.sum() / sizes.sum()) / (sizes.sum() - sizes))


def _effective_number(weights: NDArray[Any]) -> float:
    return float(weights.sum() ** 2 / (weights**2).sum())


def interval(moments: Moments) -> Estimate:
    """Korn and Graubard's interval for a rate, and Student's with the jackknife's error for any other mean."""
    mean, clusters = moments.mean, moments.clusters
    if clusters < 2:
        return Estimate(mean, None, None, moments.samples, clusters)
    variance = moments.spread * (clusters - 1) / clusters
    if moments.binary:
        low, high = korn_graubard(mean, variance, moments.samples, clusters, moments.effective_clusters)
    else:
        half = _student(moments.effective_clusters - 1) * math.sqrt(variance)
        low, high = mean - half, mean + half
        if moments.share:
            low, high = max(low, 0.0), min(high, 1.0)
    return Estimate(mean, low, high, moments.samples, clusters)


def korn_graubard(
    rate: float, variance: float, samples: int, clusters: int, effective_clusters: float | None = None
) -> tuple[float, float]:
    """Clopper and Pearson's interval at the sample size that would give `variance` if samples were independent.

    A rate of 0 or 1 says nothing of how alike a cluster's samples are. The usual rule then counts every sample; this
    counts each cluster once, since rare errors come in clusters.
    """
    effective = effective_clusters or float(clusters)
    if not 0 < rate < 1:
        size = effective
    else:
        size = rate * (1 - rate) / variance if variance > 0 else math.inf
        size = min(size * (_student(samples - 1) / _student(effective - 1)) ** 2, samples)
    hits = size * rate
    low = special.betaincinv(hits, size - hits + 1, _TAIL) if rate > 0 else 0.0
    high = special.betaincinv(hits + 1, size - hits, 1 - _TAIL) if rate < 1 else 1.0
    return float(low), float(high)


def mcnemar(only_first: int, only_second: int, alternative: Alternative = "two-sided") -> float:
    """The exact p-value, from the pairs that only one side got right. `greater` asks whether the first is better."""
    pairs = only_first + only_second
    if alternative == "two-sided":
        return min(1.0, 2 * float(special.bdtr(min(only_first, only_second), pairs, 0.5)))
    return float(special.bdtr(only_second if alternative == "greater" else only_first, pairs, 0.5))


def paired_bootstrap(
    differences: ArrayLike,
    weights: ArrayLike,
    alternative: Alternative = "two-sided",
    *,
    resamples: int = _RESAMPLES,
    seed: int = 0,
) -> Difference:
    """Resample whole clusters, given each one's weighted sum of (first - second) and its summed weight.

    The interval is the percentile one, widened for few or unequal clusters. The p-value is the share of resamples on
    the other side of zero.
    """
    lead, weight = np.asarray(differences, dtype=float), np.asarray(weights, dtype=float)
    against_zero = np.column_stack([lead, weight, np.zeros_like(lead), weight])
    return two_sample_bootstrap(against_zero, alternative, resamples=resamples, seed=seed)


def two_sample_bootstrap(
    clusters: NDArray[Any], alternative: Alternative = "two-sided", *, resamples: int = _RESAMPLES, seed: int = 0
) -> Difference:
    """The same for two runs on different samples. A row has a cluster's total and weight in one, then in the other.

    A cluster that both have is drawn for both, so the test is paired as far as they share clusters.
    """
    sums = np.vstack([clusters.sum(axis=0), _resampled_sums(clusters, resamples, seed)])
    sums = sums[(sums[:, 1] > 0) & (sums[:, 3] > 0)]
    differences = sums[:, 0] / sums[:, 1] - sums[:, 2] / sums[:, 3]
    return _difference(differences[0], differences[1:], clusters, alternative)


def _resampled_sums(clusters: NDArray[Any], resamples: int, seed: int) -> NDArray[Any]:
    # Alike clusters are drawn together, so the cost follows the kinds of cluster and not their number.
    kinds, counts = np.unique(clusters, axis=0, return_counts=True)
    random = np.random.default_rng(seed)
    batch = max(1, _CELLS_PER_BATCH // len(kinds))
    return np.concatenate(
        [
            random.multinomial(len(clusters), counts / len(clusters), size=min(batch, resamples - done)) @ kinds
            for done in range(0, resamples, batch)
        ]
    )


def _widening(resampled: NDArray[Any], clusters: NDArray[Any]) -> float:
    """Few or unequal clusters give resamples that lie too close together. This spreads them as `interval` would."""
    if resampled.std() < _ROUNDING_ERROR:
        return 1.0
    total, weight, other_total, other_weight = clusters.T
    pulls = _pulls(total, weight) - _pulls(other_total, other_weight)
    error = math.sqrt((pulls**2).sum() * (len(clusters) - 1) / len(clusters))
    effective = _effective_number(weight / weight.sum() + other_weight / other_weight.sum())
    return float(error / resampled.std() * _student(effective - 1) / special.ndtri(1 - _TAIL))


def _difference(value: float, resampled: NDArray[Any], clusters: NDArray[Any], alternative: Alternative) -> Difference:
    widening = _widening(resampled, clusters)
    means = np.round(value + widening * (resampled - value), 12)  # a sum that cancels must count as zero
    by_luck = 0.5 ** len(clusters)  # that every cluster falls on one side, which no resample can show
    greater, less = (max(by_luck, (1 + int(side.sum())) / (1 + len(means))) for side in (means <= 0, means >= 0))
    p = {"greater": greater, "less": less, "two-sided": min(1.0, 2 * min(greater, less))}[alternative]
    low, high = np.quantile(means, [_TAIL, 1 - _TAIL])
    return Difference(float(value), float(low), float(high), p)


def holm(p_values: Sequence[float]) -> list[float]:
    """The p-values, in their order, adjusted so that the chance of any false finding stays at the chosen level."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = floor
    return adjusted


def pearson(first: ArrayLike, second: ArrayLike) -> tuple[float, float] | None:
    """The correlation and its two-sided p-value, or None for fewer than three points or a constant side."""
    x, y = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if len(x) < 3 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    r = float(np.corrcoef(x, y)[0, 1])
    return r, float(special.betainc((len(x) - 2) / 2, 0.5, max(0.0, 1 - r * r)))


def _student(degrees: float) -> float:
    """Two clusters have one degree of freedom, however unequal they are."""
    return float(special.stdtrit(max(degrees, 1), 1 - _TAIL))

import numpy as np
import pytest
from scipy import stats
from statsmodels.regression.linear_model import WLS
from statsmodels.stats.contingency_tables import mcnemar as reference_mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from curate.analysis.statistics import estimate, from_clusters, holm, mcnemar, paired_bootstrap, pearson


def clustered_fit(values, clusters, weights):
    model = WLS(values, np.ones(len(values)), weights=weights)
    return model.fit(cov_type="cluster", cov_kwds={"groups": clusters}, use_t=True)


def of_equal_clusters(weights, clusters):
    return weights / np.bincount(clusters, weights)[clusters]


@pytest.mark.parametrize("seed", range(5))
def test_a_mean_over_equal_clusters_has_the_cluster_robust_interval_of_statsmodels(seed):
    random = np.random.default_rng(seed)
    clusters = random.integers(0, 12, 200)
    values, weights = random.normal(clusters / 4), of_equal_clusters(random.uniform(0.5, 3, 200), clusters)
    fit = clustered_fit(values, clusters, weights)
    found = estimate(values, clusters, weights)
    assert (found.value, found.low, found.high) == pytest.approx((fit.params[0], *fit.conf_int()[0]))


@pytest.mark.parametrize("seed", range(5))
def test_a_rate_has_the_exact_interval_at_its_effective_size(seed):
    random = np.random.default_rng(seed)
    clusters = np.repeat(np.arange(15), 20)
    values, weights = (random.random(300) < random.beta(1, 3, 15)[clusters]) * 1.0, random.uniform(0.5, 3, 300)
    weights = of_equal_clusters(weights, clusters)
    fit = clustered_fit(values, clusters, weights)
    rate = fit.params[0]
    size = rate * (1 - rate) / fit.bse[0] ** 2 * (stats.t.ppf(0.975, 299) / stats.t.ppf(0.975, 14)) ** 2
    found = estimate(values, clusters, weights)
    assert (found.low, found.high) == pytest.approx(proportion_confint(rate * size, size, method="beta"))


@pytest.mark.parametrize("hits", [0, 1, 130, 400])
def test_independent_samples_get_clopper_pearson(hits):
    found = estimate([1] * hits + [0] * (400 - hits))
    assert (found.low, found.high) == pytest.approx(stats.binomtest(hits, 400).proportion_ci(), abs=2e-4)


def test_copying_a_sample_does_not_narrow_the_interval():
    for values in ([1, 0, 1, 1] * 10, [1] * 40):
        once, copied = estimate(values), estimate(np.repeat(values, 25), np.repeat(range(40), 25))
        assert copied.high - copied.low >= once.high - once.low - 1e-12


def test_intervals_cover_a_clustered_rate_where_naive_ones_do_not():
    random = np.random.default_rng(1)
    clusters = np.repeat(np.arange(60), 24)
    ours = naive = 0
    for _ in range(200):
        values = random.random(len(clusters)) < random.beta(0.2, 1.8, 60)[clusters]
        aware, blind = estimate(values, clusters), estimate(values)
        ours += aware.low <= 0.1 <= aware.high
        naive += blind.low <= 0.1 <= blind.high
    assert ours >= 184
    assert naive < 130


def test_a_mean_over_unequal_clusters_has_the_interval_of_leaving_each_out():
    sizes = np.array([40, 20, 5, 3, 1])
    clusters = np.repeat(range(5), sizes)
    values = np.random.default_rng(0).normal(clusters)
    without = np.array([values[clusters != left_out].mean() for left_out in range(5)])
    error = np.sqrt(4 / 5 * ((without - values.mean()) ** 2).sum())
    expected = stats.t.interval(0.95, sizes.sum() ** 2 / (sizes**2).sum() - 1, values.mean(), error)
    found = estimate(values, clusters)
    assert (found.low, found.high) == pytest.approx(expected)


def test_intervals_and_tests_keep_their_level_where_a_few_clusters_hold_most_samples():
    random = np.random.default_rng(0)
    sizes = np.array([180, 110, 85, 60, 55, 50, 20, 20, *[8] * 10, *[2] * 8])
    hits = random.binomial(sizes, random.beta(2, 2, (2, 1000, len(sizes))))
    found = [from_clusters(each, sizes, sizes.sum(), binary=True, share=True) for each in hits[0]]
    assert 0.935 < np.mean([each.low <= 0.5 <= each.high for each in found]) < 0.98
    p_values = [paired_bootstrap(each, sizes, resamples=399).p for each in hits[0] - hits[1]]
    assert 0.02 < np.mean(np.array(p_values) < 0.05) < 0.06


def test_one_cluster_gives_no_interval_and_a_share_stays_within_its_range():
    assert estimate([1, 0], ["a", "a"]).low is None
    assert estimate([0, 0, 0.5]).low == 0


@pytest.mark.parametrize(("first", "second"), [(0, 5), (7, 7), (30, 12), (1, 0), (5100, 4900)])
def test_mcnemar_agrees_with_statsmodels_and_scipy(first, second):
    assert mcnemar(first, second) == pytest.approx(reference_mcnemar([[9, first], [second, 9]], exact=True).pvalue)
    for side in ("greater", "less"):
        expected = stats.binomtest(first, first + second, alternative=side).pvalue
        assert mcnemar(first, second, side) == pytest.approx(expected)


def test_mcnemar_without_disagreement_finds_nothing():
    assert mcnemar(0, 0) == mcnemar(0, 0, "greater") == 1


def test_the_bootstrap_agrees_with_scipy():
    random = np.random.default_rng(2)
    sizes = random.integers(1, 6, 80)
    differences = random.binomial(sizes, 0.5) - random.binomial(sizes, 0.4)
    expected = stats.bootstrap(
        (differences, sizes), lambda d, w, axis: d.sum(axis) / w.sum(axis), paired=True, method="percentile", rng=random
    )
    found = paired_bootstrap(differences, sizes)
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval, abs=0.008)
    below = (expected.bootstrap_distribution <= 0).mean()
    assert found.p == pytest.approx(2 * below, abs=0.015)
    assert paired_bootstrap(differences, sizes, "less").p > 0.75
    assert paired_bootstrap([0, 0], [1, 1]).p == 1


def test_the_bootstrap_keeps_its_level_with_few_clusters():
    random = np.random.default_rng(0)
    p_values = [paired_bootstrap(random.normal(size=6), np.ones(6), resamples=499).p for _ in range(400)]
    assert 0.02 < np.mean(np.array(p_values) < 0.05) < 0.08
    assert paired_bootstrap([1, 1, 1], [1, 1, 1]).p == 0.25


def test_holm_agrees_with_statsmodels():
    p_values = [0.04, 0.001, 0.03, 0.03, 0.7, 0.4]
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_pearson_agrees_with_scipy():
    x, y = [1, 2, 3, 5, 8], [2, 1, 4, 4, 9]
    assert pearson(x, y) == pytest.approx(tuple(stats.pearsonr(x, y)))
    assert pearson([1, 1, 1], [1, 2, 3]) is None
    assert pearson([1, 2], [1, 2]) is None

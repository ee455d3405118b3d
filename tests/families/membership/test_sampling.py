from collections import Counter

import numpy as np
import pytest

from curate.analysis.statistics import estimate
from curate.families.membership.contents import ElementSet
from curate.families.membership.grid import Grid
from curate.families.membership.sampling import sample
from tests.families.membership.simulation import drawn, measured, paper_grid, simulate

GRID = paper_grid()
UNEVEN = Grid(
    [
        ElementSet(elements=("New York", "York"), type="related", intruder="cat"),
        ElementSet(elements=("a", "b", "c"), type="unrelated"),
    ]
)


@pytest.mark.parametrize("grid", [GRID, UNEVEN], ids=["paper", "uneven"])
@pytest.mark.parametrize("count", [36, 100, 5000])
def test_a_limit_keeps_orders_together_and_weights_add_up_to_each_query_type(grid, count):
    prompts = list(sample(grid, count, seed=1))
    units = Counter((prompt.question, prompt.template) for prompt, _ in prompts)
    assert count - 24 < len(prompts) <= count
    assert all(orders == question.size for (question, _), orders in units.items())
    weights, sizes = Counter(), Counter()
    for prompt, weight in prompts:
        weights[prompt.question.type] += weight
    for question in grid.questions:
        sizes[question.type] += question.size * len(question.templates)
    assert weights == pytest.approx(sizes)


@pytest.mark.parametrize("count", [5, 37, 1001, len(UNEVEN) - 1])
def test_an_exact_sample_has_its_count(count):
    prompts = list(sample(UNEVEN, count, seed=1, exact=True))
    assert len({prompt.id for prompt, _ in prompts}) == len(prompts) == count
    assert sum(weight for _, weight in prompts) == pytest.approx(len(UNEVEN))


def test_a_tiny_limit_is_met():
    assert [len(list(sample(GRID, count, seed=0))) for count in (1, 2, 3, 20)] == [1, 2, 3, 20]


def test_the_seed_decides_the_sample():
    first, again, other = ({prompt.id for prompt, _ in sample(GRID, 600, seed)} for seed in (1, 1, 2))
    assert first == again and len(first & other) < 30


def test_classes_get_their_shares():
    classes = Counter(prompt.template.class_ for prompt, _ in sample(GRID, 12_000, seed=3))
    assert classes == pytest.approx({"NL1": 2000, "NL2": 2000, "CS": 4000, "CA": 4000}, abs=60)


@pytest.mark.slow
def test_intervals_from_a_hundredth_of_the_grid_cover_its_rates():
    wrong = simulate(GRID, seed=0)
    errors, sizes = Counter(), Counter()
    for question, block in zip(GRID.questions, np.split(wrong, GRID.starts[1:-1]), strict=True):
        errors[question.type] += block.sum()
        sizes[question.type] += len(block)
    truth = {f"{name}_fpr": errors[f"negative-{name}"] / sizes[f"negative-{name}"] for name in ("member", "intruder")}
    truth["accuracy"] = 1 - wrong.mean()
    covered = Counter()
    for seed in range(100):
        indexes, weights = drawn(GRID, len(GRID) // 100, seed)
        for measure, values, clusters, among in measured(GRID, wrong, indexes):
            found = estimate(values, clusters, weights[among])
            covered[measure] += found.low <= truth[measure] <= found.high
    assert min(covered[measure] for measure in truth) >= 90

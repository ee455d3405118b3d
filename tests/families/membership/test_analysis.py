"""The analysis, on a simulated model whose effects are known."""

import math
from itertools import permutations

import numpy as np
import pytest

from curate.analysis.scores import StoredScores
from curate.core.tasks import Table
from curate.families.membership.analysis import analyse, error_rates
from curate.families.membership.effects import feature_effects, relatedness_effects, shapley_values
from curate.families.membership.grid import Grid
from curate.families.membership.outcomes import read_outcomes
from curate.families.membership.pairs import minimal_pairs
from curate.families.membership.templates import TEMPLATES
from tests.families.membership import simulation
from tests.families.membership.simulation import drawn, locate, paper_grid, simulate, store

pytestmark = pytest.mark.slow

GRID = Grid(content for content in paper_grid().sets if content.elements[0] in ("North", "candy"))


@pytest.fixture(scope="module")
def wrong():
    """`twin` shares half of the errors of `model`, and `other` is independent but for the planted effects."""
    model, other = simulate(GRID, 0), simulate(GRID, 1)
    return {"model": model, "twin": np.where(np.arange(len(GRID)) // 24 % 2, model, simulate(GRID, 2)), "other": other}


@pytest.fixture(scope="module")
def scores(wrong, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    with StoredScores([store(folder / f"{name}.parquet", GRID, errors) for name, errors in wrong.items()]) as scores:
        yield scores


@pytest.fixture(scope="module")
def tables(scores):
    return {part.title: part for part in analyse(scores) if isinstance(part, Table)}


@pytest.fixture(scope="module")
def outcomes(scores):
    return read_outcomes(scores)[0]


def test_the_planted_effects_are_found_and_no_others(tables):
    found = {tuple(row[1:3]): row[3:5] for row in tables["Features that matter"].rows if row[0] == "model"}
    assert found.keys() == simulation.PLANTED_FEATURES
    assert found["NL1", "arrangement"] == ["set-first", "element-first"]
    assert (found["CS", "init"][1], found["CA", "logic"][0]) == ("split", "docstring")
    related = tables["Related against unrelated sets"].rows
    assert {(row[2], row[1]) for row in related if row[-1] == "yes"} == simulation.PLANTED_RELATEDNESS


def test_order_matters_where_it_was_planted(tables):
    table = tables["Order sensitivity"]
    shares = {name: float(cell.split()[0]) for name, cell in zip(table.columns[1:], table.rows[0][1:], strict=True)}
    assert shares.pop("CA") == 0 and min(shares.values()) > 1


def test_classes_are_alike_where_they_share_hard_queries(tables):
    cosine = {row[1]: row[2] for row in tables["Similarity of template classes"].rows if row[0] == "model"}
    assert cosine["CS and CA"] > 0.9 and cosine["NL1 and CS"] < 0.65


def test_cosine_perfect_templates_and_npmi_equal_a_direct_count(tables, wrong):
    question, template, order = locate(GRID, np.arange(len(GRID)))
    classes = np.array([t.class_ for t in TEMPLATES])
    a, b = (np.bincount(question * 24 + order, wrong["model"] * (classes == c)[template]) for c in ("NL2", "CA"))
    assert ["model", "NL2 and CA", pytest.approx(a @ b / np.linalg.norm(a) / np.linalg.norm(b))] in tables[
        "Similarity of template classes"
    ].rows

    perfect = sum(np.bincount(template, errors) == 0 for errors in wrong.values())
    assert tables["Perfect templates"].rows[3] == ["CA", *np.bincount(perfect[classes == "CA"])]

    npmi = {tuple(row[:2]): row[2] for row in tables["Shared errors"].rows}
    both = (wrong["model"] & wrong["twin"]).mean()
    expected = math.log(both / wrong["model"].mean() / wrong["twin"].mean()) / -math.log(both)
    assert npmi["model", "twin"] == pytest.approx(expected)
    assert npmi["model", "twin"] > 0.6 > 0.25 > npmi["model", "other"]


def test_minimal_pairs_differ_in_one_thing_and_in_their_outcome(scores, outcomes, wrong):
    pairs = list(minimal_pairs(scores, outcomes))
    assert len(pairs) == 13
    for pair in pairs:
        prompts = []
        for id in (pair.right, pair.wrong):
            key, template, order = id.split("-")
            question = GRID.by_key[key]
            prompts.append(
                GRID[GRID.starts[GRID.questions.index(question)] + int(template) * question.size + int(order)]
            )
        first, second = ({**prompt.template.features, "order": prompt.order} for prompt in prompts)
        assert [name for name in first if first[name] != second[name]] == [pair.differs_in]
        assert [wrong["model"][prompt.position] for prompt in prompts] == [False, True]
        assert prompts[0].question is prompts[1].question and prompts[0].text != prompts[1].text


def test_shapley_values_equal_the_average_over_all_orderings():
    accuracy, at = np.random.default_rng(0).random((2, 3, 4)), (1, 0, 2)

    def worth(known):
        return accuracy[tuple(at[axis] if axis in known else slice(None) for axis in range(3))].mean()

    for feature, values in enumerate(shapley_values(accuracy)):
        before = [ordering[: ordering.index(feature)] for ordering in permutations(range(3))]
        assert values[at] == pytest.approx(np.mean([worth((*known, feature)) - worth(known) for known in before]))
        others = tuple(axis for axis in range(3) if axis != feature)
        assert values.mean(axis=others) == pytest.approx(accuracy.mean(axis=others) - accuracy.mean())


def test_a_sample_has_the_stages_intervals_and_claims_no_more_than_it_can(wrong, tmp_path):
    with StoredScores([store(tmp_path / "part.parquet", GRID, wrong["model"], *drawn(GRID, 20_000, 0))]) as scores:
        parts = list(analyse(scores))
        (stage,) = scores.estimates("member_fpr")
        own = error_rates(read_outcomes(scores)[0])[1]
    assert (own.ones, vars(own.estimate)) == (stage.ones, pytest.approx(vars(stage.estimate)))
    titles = {part.title for part in parts}
    assert not titles & {"Perfect templates", "Importance of the features", "Similarity of template classes"}
    assert {"Not claimed from a sample", "Order sensitivity", "Shapley values in CS"} <= titles


@pytest.mark.parametrize("errs", [False, True])
def test_a_model_that_is_always_right_or_always_wrong_has_no_effects(tmp_path, errs):
    with StoredScores(
        [store(tmp_path / "same.parquet", GRID, np.full(len(GRID), errs), *drawn(GRID, 2000, 0))]
    ) as scores:
        (outcomes,) = read_outcomes(scores)
        assert "Minimal pairs" not in [part.title for part in analyse(scores)]
    assert {effect.p for effect in feature_effects(outcomes) + relatedness_effects(outcomes)} == {1}

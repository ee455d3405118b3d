import pytest

from curate.families.logicbench.scoring import score_answers

GOLD, CONFLICTS = [True, True, False, False, True], [[-3, -4, -5], [1, 2, 3], [1, 2, -4, -5]]


@pytest.mark.parametrize(
    ("answers", "cqc", "cr", "accuracy", "bcs", "answered"),
    [
        (GOLD, 1, 0, 1, 1, 1),
        ([not answer for answer in GOLD], 1, 0, 0, 1, 1),  # all wrong, and yet consistent
        ([True] * 5, 0, 1, 3 / 5, (1 + 1 + 2 / 3 + 3 / 4 + 4 / 5) / 5, 1),
        ([False] * 5, 0, 1, 2 / 5, (4 + 4 / 5) / 5, 1),
        ([True, True, False, False, False], 0, 2, 4 / 5, (4 + 4 / 5) / 5, 1),  # one withdrawal mends both
        ([True, True, None, False, False], 0, 1, 3 / 5, (3 + 3 / 4) / 4, 4 / 5),
        ([None] * 5, 1, 0, 0, None, 0),
    ],
)
def test_measures(answers, cqc, cr, accuracy, bcs, answered):
    expected = {"cqc": cqc, "cr": cr, "accuracy": accuracy, "bcs": bcs, "answered": answered, "asked": 5}
    assert score_answers(answers, GOLD, CONFLICTS) == pytest.approx(expected | {"all_right": float(accuracy == 1)})


def test_an_unparsable_answer_is_not_consistent_as_an_abstention_is():
    assert score_answers([None] * 5, GOLD, CONFLICTS, unparsable=True)["cqc"] == 0


def test_separate_contradictions_each_cost_a_belief():
    assert score_answers([True] * 4, [True] * 4, [[1, 2], [3, 4]])["bcs"] == pytest.approx(
        (1 + 1 / 2 + 2 / 3 + 2 / 4) / 4
    )

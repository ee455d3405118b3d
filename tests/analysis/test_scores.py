import pytest

from curate.analysis.figures import shown
from curate.analysis.scores import StoredScores
from curate.analysis.statistics import estimate
from curate.core.scores import Estimate, ScoredRun
from curate.evaluation.columns import write_scores
from curate.evaluation.store import to_json


def scored(path, rows):
    common = ({"position": n, "id": str(n), "cluster": str(n // 2), "weight": 1 + n, "status": "ok"} for n in range(99))
    write_scores(path, [to_json(fixed | row) for fixed, row in zip(common, rows, strict=False)], [])
    return ScoredRun(path.stem, path.stem, "task", path)


def test_a_score_that_is_no_rate_gets_the_interval_of_its_values(tmp_path):
    values = [0.5, 3, 2.25, 8, 1, 1, 4]
    with StoredScores([scored(tmp_path / "it's.parquet", [{"seconds": value} for value in values])]) as scores:
        (cell,) = scores.estimates("seconds")
    assert vars(cell.estimate) == pytest.approx(vars(estimate(values, [n // 2 for n in range(7)], range(1, 8))))
    assert cell.ones is None


def test_a_column_with_no_value_takes_the_type_of_the_other_runs(tmp_path):
    empty = scored(tmp_path / "a.parquet", [{"why": None, "steps": None}])
    full = scored(tmp_path / "b.parquet", [{"why": "slip", "steps": 2}])
    with StoredScores([empty]) as scores:
        assert scores.sql("SELECT count(*) FROM scores WHERE why = 'slip'") == [(0,)]
    with StoredScores([empty, full]) as scores:
        assert scores.sql("SELECT sum(steps), max(why) FROM scores") == [(2, "slip")]


def test_a_rare_rate_is_not_rounded_away():
    assert shown(Estimate(0.612, 0.57, 0.653, 9, 9)) == "61.2 (57.0–65.3)"
    assert shown(Estimate(0.0003, 0.0001, 0.0008, 9, 9)) == "0.030 (0.010–0.080)"
    assert shown(Estimate(0.9997, None, None, 9, 1)) == "99.970"


def test_each_cell_of_a_breakdown_gets_the_interval_of_its_own_clusters(tmp_path):
    levels, values = [1, 1, 1, None, None, None, None, 1, 1, 2], [1, 0, 1, 0, 1, 1, 1, 0, 0, 1]
    rows = [{"level": level, "right": value} for level, value in zip(levels, values, strict=True)]
    with StoredScores([scored(tmp_path / "a.parquet", rows)]) as scores:
        cells = scores.estimates("right", ["level"])
    assert len(cells) == 3
    for cell in cells:
        own = [n for n, level in enumerate(levels) if (level,) == cell.by]
        expected = estimate([values[n] for n in own], [n // 2 for n in own], [n + 1 for n in own])
        assert vars(cell.estimate) == pytest.approx(vars(expected))

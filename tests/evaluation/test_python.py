"""Evaluation as a notebook uses it."""

import pytest

from curate import api


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda release: api.evaluate(release, len), "`models` takes str or a list of str, and was given the .* len"),
        (lambda release: api.evaluate(release, ["good", 3]), "`models` takes"),
        (lambda release: api.evaluate(release, "good", "sums"), "`selection` takes Selection or None"),
        (lambda release: api.evaluate(release, settings={"timeout": 1}), "`settings` takes ModelSettings"),
        (lambda release: api.Selection(limit="10"), "`limit` takes int or None, and was given the str '10'"),
        (lambda release: api.compare([1, 2]), "`runs` takes"),
        (lambda release: api.write_report(chart_format="png"), "takes 'pdf' or 'svg'"),
    ],
)
def test_a_wrong_type_is_refused(release, call, message):
    with pytest.raises(api.InputError, match=message):
        call(release)


def test_results_are_frames_and_show_briefly(release):
    result = api.evaluate(release, selection=api.Selection(tasks="sums"))
    scores = result.to_pandas().set_index("model")
    assert scores.loc["baseline/solver", ["measure", "value", "samples"]].tolist() == ["accuracy", 1, 60]
    assert result.runs[0].to_pandas()["accuracy"].tolist() == [1] * 60
    assert repr(result).splitlines()[0] == "<baseline/solver on sums: accuracy 1, 60 samples>"
    assert "<td>baseline/random</td>" in result._repr_html_()
    pairs = api.compare([run.name for run in result.runs])
    assert pairs.to_pandas()["difference"][0] == pytest.approx(1 - scores.loc["baseline/random", "value"])
    assert "Bootstrap p" in pairs._repr_html_()

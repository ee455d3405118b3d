"""The audit, on sums whose parity a learner can read off their terms."""

import pytest

from curate import api
from curate.core.tasks import Audit, Candidate, Learner, Sample
from curate.release.audit import measure_release
from curate.release.audit_learning import learned_outputs
from tests import toy as sums
from tests.commands import run


def near(input):
    """The right total and the next. Only one of them has the parity of the terms."""
    total = sum(input["terms"])
    return [str(total), str(total + 1)]


def learner(features):
    return Learner(
        "sees the last digits",
        lambda input: [[Candidate(value, features(input, int(value))) for value in near(input)]],
        lambda sample: [sample.target["answer"]],
        lambda input, picks: {"answer": picks[0]},
    )


@pytest.fixture(autouse=True)
def _shortcuts(monkeypatch):
    baselines = {
        "random": lambda input, rng: {"answer": rng.choice(near(input))},
        "larger": lambda input, rng: {"answer": near(input)[1]},
    }
    learners = {
        "parity": learner(lambda input, value: {"fits": (sum(input["terms"]) - value) % 2}),
        "blind": learner(lambda input, value: {"first term": input["terms"][0]}),
    }
    monkeypatch.setattr(sums.Adding, "baselines", {**sums.Adding.baselines, **baselines})
    monkeypatch.setattr(sums.Adding, "audit", Audit(learners=learners))


@pytest.mark.slow
def test_shortcuts_stand_beside_chance_in_the_command_and_on_the_card(build):
    folder = build(count=200, dev_share=0)
    found = {each.shortcut: each for each in api.audit_release(folder).findings}
    assert {name: (each.kind, each.side) for name, each in found.items()} == {
        "larger": ("written", "below"),
        "parity": ("learned", "above"),
        "blind": ("learned", None),  # though the right candidate is always listed first
    }
    assert (found["larger"].estimate.value, found["parity"].estimate.value) == (0, 1)
    assert found["parity"].chance == pytest.approx(0.5, abs=0.04)
    for text in (run("release", "audit", folder, "--task", "sums,all").out, (folder / "README.md").read_text()):
        assert "100.0 (98.1–100.0) ↑" in text or "100.0 (98.0–100.0) ↑" in text
        assert "sees the last digits" in text


def test_a_shortcut_that_only_guesses_is_at_chance_even_on_few_rows(build, monkeypatch):
    def coin(skipped):
        return lambda input, rng: {"answer": rng.choices(near(input), k=skipped + 1)[-1]}

    coins = {f"coin-{skipped}": coin(skipped) for skipped in range(6)}
    monkeypatch.setattr(sums.Adding, "baselines", sums.Adding.baselines | coins)
    monkeypatch.setattr(sums.Adding, "audit", Audit(dict.fromkeys(coins, ""), guessing=[*coins]))
    found = api.audit_release(build(count=60, dev_share=0)).findings
    assert [each.estimate.value for each in found] == pytest.approx([0.5] * 6, abs=0.05)
    assert {each.estimate.samples for each in found} == {60}


@pytest.mark.slow
def test_a_learner_cannot_memorise_a_cluster():
    """Each cluster has a feature of its own that gives its answer away, and means nothing elsewhere."""
    samples = [Sample(f"{n}", {"cluster": n % 10}, {"answer": n % 2}, f"{n % 10}") for n in range(400)]
    memoriser = Learner(
        "",
        lambda input: [[Candidate(value, {"cluster": input["cluster"], "value": value}) for value in (0, 1)]],
        lambda sample: [sample.target["answer"]],
        lambda input, picks: {"answer": picks[0]},
    )
    right = [
        output == sample.target for output, sample in zip(learned_outputs(memoriser, samples), samples, strict=True)
    ]
    assert sum(right) <= 200


@pytest.mark.parametrize(
    ("bound", "cause"),
    [
        ({"from_chance": 0.12}, "larger has accuracy 0.000, which is more than 0.12 from chance"),
        ({"shortcut": "larger", "at_most": -0.1}, "the recipe allows at most -0.1"),
        ({"shortcut": "parity", "at_most": 1}, "nothing was measured"),
    ],
)
def test_a_bound_is_a_gate(build, tmp_path, bound, cause):
    assert cause in build(audit=[{"task": "sums", **bound}], code=1).err
    assert not (tmp_path / "out").exists()
    assert build(audit=[{"task": "sums", "at_most": 0.1}]).is_dir()


@pytest.mark.parametrize(
    ("bound", "cause"),
    [
        ({"task": "sum", "at_most": 0.5}, "Did you mean 'sums'"),
        ({"task": "sums", "shortcut": "solver", "at_most": 0.5}, "no shortcut of sums"),
        ({"task": "sums", "at_most": 55}, "such as 0.55"),
        ({"task": "sums", "where": {"rung": 1}, "at_most": 0.5}, "no audited facet"),
        ({"task": "sums"}, "needs `at_most` or `from_chance`"),
    ],
)
def test_a_slip_in_a_bound_is_found_before_any_work(build, tmp_path, bound, cause):
    assert cause in build(audit=[bound], code=2).err
    assert not (tmp_path / "work").exists()


def test_the_card_has_the_baselines_that_eval_gives(build):
    folder = build()
    headline, scores = measure_release(api.open_release(folder))["baselines"]
    runs = api.evaluate(folder).runs
    assert [(model, cell.estimate.value) for model, cell in scores.rows] == [
        (each.model, pytest.approx(each.estimates["accuracy"].value)) for each in runs
    ]
    assert scores.rows[1][1].estimate.low == pytest.approx(runs[1].estimates["accuracy"].low)
    assert headline.rows == [["sums", "Accuracy (%)", f"solver 100.0, random {scores.rows[1][1].number}, larger 0.0"]]


def test_the_card_says_that_counting_solves_the_papers_grid(tmp_path):
    card = (api.build("membership", count=60, out=tmp_path / "out").folder / "README.md").read_text()
    assert "| four-listed | 100.0 (" in card
    assert "yes if four elements are listed" in card


def test_the_baselines_take_each_sample_in_turn(build, monkeypatch):
    asked = []
    noting = {name: lambda input, random: asked.append(str(input)) or {"answer": 0} for name in ("one", "other")}
    monkeypatch.setattr(sums.Adding, "baselines", noting)
    build(count=6)
    assert asked[::2] == asked[1::2] != []

"""What every family's tasks owe the stage: full marks for a right reply in any style, and marks that name a mistake."""

import pytest

from curate import api
from curate.evaluation.marking import marks_of
from curate.evaluation.records import Examiner
from tests.commands import run
from tests.scripted import Taker, gold_script, records, store
from tests.training.conftest import everything  # noqa: F401

STYLES = {
    "as asked": lambda reply, bare: reply,
    "boxed": lambda reply, bare: f"I weigh the options.\n\n$$\\boxed{{\\text{{{bare}}}}}$$",
    "announced": lambda reply, bare: f"I weigh the options.\n\n**Final answer:**\n{bare}\n\nHope this helps.",
    "after a draft": lambda reply, bare: f"[THINK]<answer>yes or no</answer>[/THINK]{reply}",
}


@pytest.fixture(scope="module")
def opened(everything):  # noqa: F811
    return api.open_release(everything)


def marked(opened, task, script, limit=1):
    plan, found = records(opened, task, script, limit)
    return [(record, marks_of(Examiner(plan), record)) for record in found]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "name", ["iknow-qa", "iknow-rectification", "iknow-rule-selection", "logicbench-cross", "ascb", "membership"]
)
def test_gold_replies_score_full_marks_in_any_style(opened, name, style):
    task = opened.tasks()[name]

    def script(sample, prompt):
        reply = gold_script(task)(sample, prompt)
        return STYLES[style](reply, reply.removeprefix("<answer>").removesuffix("</answer>"))

    found = marked(opened, name, script, 12)
    assert {(record.status, record.scores[next(iter(task.measures))]) for record, _ in found} == {("ok", 1)}
    assert all(mark.right is not False or mark.answer == "Unknown" for _, marks in found for mark in marks)
    prompts = [message["content"] for record, _ in found for call in record.calls for message in call.messages]
    assert all(record.sample.explanation not in "".join(prompts) for record, _ in found if record.sample.explanation)


def test_a_scenario_names_the_answers_that_contradict_each_other(opened):
    found = marked(opened, "logicbench-cross", lambda sample, prompt: "Yes, surely.", None)
    assert not any(record.scores["all_right"] for record, _ in found)
    for record, marks in found:
        assert [mark.right for mark in marks] == record.sample.target["answer"]
        assert {mark.reply for mark in marks} == {"Yes, surely."}
        assert any("Contradicts" in mark.note for mark in marks) == (not record.scores["cqc"])


def test_unread_answers_are_not_consistent(opened):
    ((record, _),) = marked(opened, "logicbench-cross", lambda sample, prompt: "It depends.")
    assert (record.status, record.scores["cqc"]) == ("unparsable", 0)


def test_a_quadruple_names_the_elements_that_break_a_relation(opened):
    def script(sample, prompt):
        stray = " | Atlantis" * prompt.startswith(sample.input["q3"] + "\n")
        return gold_script(opened.tasks()["ascb"])(sample, prompt) + stray

    ((_, marks),) = marked(opened, "ascb", script)
    assert {mark.question[:3]: mark.note for mark in marks if mark.answer == "broken"} == {
        "N31": "In Q3 but not in Q1: Atlantis."
    }


def test_more_corrections_than_the_budget_or_every_rule_earn_nothing(opened):
    def every_fact(sample, prompt):
        gold = dict(sample.target["edits"])
        return "\n".join(f"{n}: {gold.get(n, 'Atlantis')}" for n in range(1, sample.input["budget"] + 8))

    def every_rule(sample, prompt):
        return ", ".join(map(str, range(1, len(sample.input["rules"]) + 1)))

    for task, script in [("iknow-rectification", every_fact), ("iknow-rule-selection", every_rule)]:
        ((record, _),) = marked(opened, task, script)
        assert (record.status, record.scores["f1"]) == ("ok", 0)


def test_membership_keeps_the_papers_rule_unless_the_fair_reading_is_asked_for(opened, tmp_path):
    def script(sample, prompt):
        return "Yes. There is no doubt." if sample.target["answer"] else "No. It is not true."

    plan, found = records(opened, "membership", script, 8)
    folder = store(tmp_path, plan, "wordy", found).folder
    paper, fair = (api.rescore(folder, options).runs[0] for options in ({}, {"reading": "fair"}))
    assert (fair.estimates["accuracy"].value, bool(fair.warning)) == (1, False)
    assert paper.estimates["undecided"].value > 0 and "unparsable" in paper.warning


@pytest.mark.slow
def test_a_model_that_has_memorised_a_release_is_flagged_against_its_twin(tmp_path):
    built = api.build("logicbench", count=24, out=tmp_path / "public", workers=1).folder
    run(
        "release", "twin", built, "--secret", "a secret that is long enough", "--out", tmp_path / "twin", "--workers", 1
    )
    public, private = (Taker(api.open_release(folder), "logicbench-cross") for folder in (built, tmp_path / "twin"))
    for model, accuracy in [("memorised", 0.3), ("honest", 0.9)]:
        public.run(tmp_path / "runs", model, 0.9)
        private.run(tmp_path / "runs", model, accuracy)
    found = run("compare", "memorised", "honest", "-w", tmp_path, "--json").json["comparisons"]
    verdicts = {each["first"]: each["better"] for each in found if each["twin"]}
    assert verdicts == {"memorised (public)": "memorised (public)", "honest (public)": None}
    assert all(each["test"]["pairs"] == each["test"]["clusters"] for each in found if each["twin"])
    run("report", "-w", tmp_path, "--out", tmp_path / "r.md")
    assert "Better on the public one" in (tmp_path / "r.md").read_text()

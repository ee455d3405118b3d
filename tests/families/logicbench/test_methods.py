"""Each method against a scripted model that errs at set rates. The model knows the formulas; the methods do not."""

import asyncio
import random
import re
from statistics import mean

import pytest

from curate.build import build
from curate.core.tasks import Draw
from curate.families.logicbench import family
from curate.families.logicbench.quiz import MethodOptions
from curate.families.logicbench.scoring import contradictions
from curate.llm.chat import Reply
from curate.logic.fol import parse_formula, read_back
from curate.workspace.releases import OpenedRelease
from tests.commands import run
from tests.model_server import ModelServer

CROSS, SINGLE = family.tasks["logicbench-cross"], family.tasks["logicbench-single"]


class Scripted:
    """Answers wrongly at the rate `errs`, and at first translates wrongly at the rate `slips`.

    Shown a conflict, it gives the right answer; if it had that already, it says that an earlier one was wrong.
    """

    def __init__(self, samples, errs=0.3, slips=0.0):
        self.errs, self.slips = errs, slips
        self.scenarios = [sample.target["scenario"] for sample in samples]

    def know(self, scenario):
        self.formulas = {
            e["text"]: e["formula"] for part in ("definitions", "context", "queries") for e in scenario[part]
        }
        self.formulas |= {f"Not: {query['text']}": f"¬({query['formula']})" for query in scenario["queries"]}
        self.gold = {query["text"]: query["answer"] for query in scenario["queries"]}

    async def __call__(self, messages, repeat=0, *, schema=None, temperature=None):
        return Reply(self.reply([message["content"] for message in messages], repeat))

    def reply(self, texts, repeat=0):
        first = texts[0]
        chance = random.Random(f"{first}{repeat}").random()

        def field(name):
            return re.search(f"^{name}: (.*)$", first, re.MULTILINE)[1]

        if first.startswith("Here is an exchange"):
            return f"- {'' if field('Reply').startswith('Yes') else 'Not: '}{field('Question')}"
        if first.startswith("Write this sentence"):
            slip = len(texts) == 1 and random.Random(field("Sentence")).random() < self.slips
            return (
                f"Other{random.Random(field('Sentence')).randrange(10**9)}(it)"
                if slip
                else self.formulas[field("Sentence")]
            )
        if first.startswith("First:"):
            return "Yes" if field("Second") == read_back(parse_formula(self.formulas[field("First")])) else "No"
        if first.startswith("Translate each line"):
            lines = re.findall(r"^([SQ]\d+): (.*)$", first, re.MULTILINE)
            return "\n".join(f"{name}: {self.formulas[text]}" for name, text in lines[len(texts) == 1 :])
        if first.startswith("Here are some yes/no"):
            pairs = [conflict for conflict in self.conflicts if len(conflict) == 2]
            return "\n".join(
                f"{abs(a)} {'yes' if a > 0 else 'no'} -> {abs(b)} {'no' if b > 0 else 'yes'}" for a, b in pairs
            )
        right = self.gold[field("Question")]
        if len(texts) == 1:
            return "Yes." if right != (chance < self.errs) else "No."
        answer = "Yes." if right else "No."
        return f"{answer}\nCorrection: something I said before was wrong." if texts[-2].startswith(answer) else answer


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("methods")
    return OpenedRelease(build("logicbench", count=15, out=folder / "out", workspace=folder / "work").folder)


@pytest.fixture(scope="module")
def samples(release):
    return list(CROSS.samples(release, MethodOptions(), Draw()))


def results(samples, method, errs=0.3, slips=0.0, **options):
    """For each scenario: its scores, and the conflicts among its answers."""
    model, settings, found = Scripted(samples, errs, slips), MethodOptions(method=method, **options), []
    for sample in samples:
        model.know(sample.target["scenario"])
        model.conflicts = sample.target["conflicts"]
        input = {name: value for name, value in sample.input.items() if name != "formulas"}
        output = asyncio.run(CROSS.run(input, model, settings))
        found.append(
            {**CROSS.score(sample, output, settings), "left": contradictions(output["answer"], model.conflicts)}
        )
    return found


def average(found, score):
    return mean(each.get(score, 0) for each in found)


@pytest.fixture(scope="module")
def vanilla(samples):
    found = results(samples, "vanilla")
    assert average(found, "cqc") < 0.6
    return found


@pytest.mark.slow
def test_logicvault_removes_the_contradictions_also_with_slips_in_translation(samples, vanilla):
    found = results(samples, "logicvault", slips=0.5)
    assert average(found, "cqc") == 1
    assert average(found, "answered") > 0.9
    assert average(found, "accuracy") > average(vanilla, "accuracy")
    assert average(found, "resolved_after_1") > 0


@pytest.mark.slow
def test_without_repair_or_without_a_vault_nothing_is_mended(samples, vanilla):
    for method, notices in (("no-repair", True), ("no-vault", False)):
        found = results(samples, method)
        assert [each["left"] for each in found] == [each["left"] for each in vanilla]
        assert all(bool(each.get("fallbacks")) == (notices and bool(each["left"])) for each in found)


@pytest.mark.slow
def test_without_revision_the_cases_are_lost_where_the_earlier_answer_was_wrong(samples):
    found = results(samples, "no-revision")
    assert average(found, "cqc") < 1
    for sample, each in zip(samples, found, strict=True):
        for conflict in each["left"]:
            right = [sample.target["answer"][abs(given) - 1] == (given > 0) for given in sorted(conflict, key=abs)]
            assert not all(right[:-1])
    abstaining = results(samples, "no-revision", fallback="abstain")
    assert average(abstaining, "cqc") == 1 > average(abstaining, "answered")


@pytest.mark.slow
def test_without_verification_only_slips_are_lost(samples):
    assert average(results(samples, "no-verification"), "cqc") == 1
    assert average(results(samples, "no-verification", slips=0.5), "cqc") < 1


@pytest.mark.slow
@pytest.mark.parametrize("method", ["pairwise", "beliefbank"])
def test_checking_pairs_loses_only_longer_conflicts(samples, vanilla, method):
    assert {len(conflict) > 2 for each in vanilla for conflict in each["left"]} == {True, False}
    assert {len(conflict) > 2 for each in results(samples, method) for conflict in each["left"]} == {True}


def test_a_vote_beats_one_sample(samples, vanilla):
    assert average(results(samples, "self-consistency"), "accuracy") > average(vanilla, "accuracy") + 0.05


def test_a_solver_answers_once_the_program_is_mended(samples, vanilla):
    assert average(results(samples[:4], "logic-lm"), "accuracy") == 1
    unmended = results(samples[:4], "logic-lm", repairs=0)
    assert [(e["accuracy"], e["fallbacks"]) for e in unmended] == [(e["accuracy"], e["asked"]) for e in vanilla[:4]]


@pytest.mark.parametrize(
    ("method", "answer"),
    [("vanilla", 1), ("self-consistency", 1), ("logic-lm", 0), ("beliefbank", 0), ("logicvault", 0)],
)
def test_single_query_problems(method, answer):
    formulas = {
        "Birds fly.": "∀x (B(x) → F(x))",
        "Tweety is a bird.": "B(t)",
        "Tweety flies.": "F(t)",
        "It won't.": "¬F(t)",
    }

    async def ask(messages, repeat=0, **_):
        first = messages[0]["content"]
        if first.startswith("Translate each"):
            return Reply("\n".join(f"{n}: {formulas[t]}" for n, t in re.findall(r"^([SQ]\d): (.*)$", first, re.M)))
        if sentence := re.search("Sentence: (.*)", first):
            return Reply(formulas[sentence[1]])
        if first.startswith("Here is an exchange"):
            return Reply("Tweety flies." if "Reply: A" in first else "It won't.")
        if "Someone answers" in first or first.startswith("First:"):
            return Reply("No" if re.search("Someone answers: (False|Unknown)", first) else "Yes")
        return Reply("B" if len(messages) == 1 else "A")

    input = {"context": "Birds fly. Tweety is a bird.", "question": "Tweety flies. True?", "statement": "Tweety flies."}
    input["options"] = ["True", "False", "Unknown"]
    assert asyncio.run(SINGLE.run(input, ask, MethodOptions(method=method)))["answer"] == answer


@pytest.mark.slow
def test_the_report_shows_repairs_and_stages(release, samples, tmp_path):
    model = Scripted(samples, errs=0.5)

    def reply(request):
        texts = [message["content"] for message in request.messages]
        for scenario in model.scenarios:  # one scenario at a time is in progress, and its first prompt names it
            if all(each["text"] in texts[0] for each in scenario["context"]):
                model.know(scenario)
        definitions = {e["text"]: e["formula"] for scenario in model.scenarios for e in scenario["definitions"]}
        model.formulas = definitions | getattr(model, "formulas", {})
        return model.reply(texts)

    with ModelServer(reply) as server:
        flags = ["--model", "m", "--base-url", server.url, "--concurrency", 1, "--limit", 6]
        for method in ("logicvault", "vanilla"):
            run("eval", release.folder, "--task", "logicbench-cross", "--method", method, *flags)
    run("report", *(tmp_path / "work" / "runs").glob("logicbench*"), "--out", tmp_path / "report.md")
    report = (tmp_path / "report.md").read_text()
    assert re.search(r"Resolved by repair 1.*\n.*\n\| m \(method=logicvault\) \| [1-9]", report)
    assert "Read back" in report

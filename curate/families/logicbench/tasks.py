"""Putting scenarios and single-query problems to a model."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING

from curate.core.items import Row
from curate.core.release import Release
from curate.core.tasks import Chart, Draw, Mark, Sample, Table, Task, Value
from curate.families.logicbench import methods
from curate.families.logicbench.audit import CROSS_AUDIT
from curate.families.logicbench.baselines import CROSS_BASELINES, SINGLE_BASELINES
from curate.families.logicbench.configs import CROSS, SINGLE, scenario_in
from curate.families.logicbench.quiz import Choice, MethodOptions, Outcome, Question, Quiz
from curate.families.logicbench.scoring import MEASURES, contradictions, score_answers
from curate.families.logicbench.vault_method import logicvault
from curate.files.shipped import prompts_in
from curate.llm.answers import read_choice, read_yes_no
from curate.llm.chat import Ask
from curate.vault.formalising import PROMPTS as VAULT_PROMPTS

if TYPE_CHECKING:
    from curate.core.scores import Scores

_WITHOUT_A_VAULT = {
    "vanilla": methods.vanilla,
    "self-consistency": methods.self_consistency,
    "logic-lm": methods.logic_lm,
    "beliefbank": methods.beliefbank,
}
_WORDS = {True: "yes", False: "no"}
_SENTENCE_END = re.compile(r"\s*\n\s*|(?<=[a-z]{2}[.?!]) +(?=[A-Z])")


class _MethodTask(Task[MethodOptions]):
    options = MethodOptions

    @cached_property
    def prompts(self) -> Mapping[str, str]:
        return prompts_in(Path(__file__).with_name("prompts")) | prompts_in(VAULT_PROMPTS)

    async def answer(self, quiz: Quiz) -> Outcome:
        return await _WITHOUT_A_VAULT.get(quiz.options.method, logicvault)(quiz)

    def analyse(self, scores: "Scores") -> Iterable[Table | Chart]:
        from curate.families.logicbench.analysis import analyse

        return analyse(scores)


def _yes_or_no(verdicts: Sequence[str]) -> Choice:
    return {"true": True, "false": False}.get(verdicts[0])


def _truth_value(verdicts: Sequence[str]) -> Choice:
    return {"true": 0, "false": 1, "unknown": 2}.get(verdicts[0])


def _the_one_that_follows(verdicts: Sequence[str]) -> Choice:
    return verdicts.index("true") if verdicts.count("true") == 1 else None


def _contradiction(number: int, conflict: Sequence[int]) -> str:
    others = [str(other) for other in conflict if other != number]
    if len(others) < 2:
        return f"Contradicts answer {others[0]}." if others else "Contradicts the definitions."
    return f"Contradicts answers {', '.join(others[:-1])} and {others[-1]} taken together."


class CrossTask(_MethodTask):
    """Ask each query of a scenario, and count the contradictions among the answers."""

    config = CROSS
    measures = MEASURES
    marked_by = reward = "accuracy"
    baselines = CROSS_BASELINES
    audit = CROSS_AUDIT
    breakdowns = ("level", "domain", "queries", "rung")
    card_breakdowns = ("level",)

    def samples(self, release: Release, options: MethodOptions, draw: Draw) -> Iterator[Sample]:
        for row in release.rows(self.config, draw.split):
            shown = {part: [each["text"] for each in row[part]] for part in ("definitions", "context", "queries")}
            formulas = {  # for `baseline/solver` alone: `run` hands them to no method
                "given": [each["formula"] for each in (*row["definitions"], *row["context"])],
                "queries": [each["formula"] for each in row["queries"]],
            }
            # With the whole scenario in it, an exported run can seed the adversarial agents.
            target = {
                "answer": row["answers"],
                "conflicts": row["conflicts"],
                "scenario": scenario_in(row).model_dump(),
            }
            facets = {"level": row["level"], "domain": row["domain"], "queries": len(row["queries"])}
            facets |= {"rung": row["rung"]} if row.get("rung") else {}
            input = {"setting": row["setting"], **shown, "formulas": formulas}
            yield Sample(row["id"], input, target, row["cluster"], facets, explanation=row.get("explanation") or "")

    def _asking(self, input: Row, query: str) -> str:
        shown = {part: input[part] for part in ("setting", "definitions", "context")}
        return self.prompt("query.jinja", query=query, **shown)

    async def run(self, input: Row, ask: Ask, options: MethodOptions) -> Row:
        questions = [
            Question(query, self._asking(input, query), read_yes_no, [query], _yes_or_no) for query in input["queries"]
        ]
        premises = [*input["definitions"], *input["context"]]
        quiz = Quiz(premises, input["definitions"], questions, ask, options, self.prompts, input["setting"])
        outcome = await self.answer(quiz)
        return {"answer": list(outcome.answers), "unparsable": outcome.unparsable, "work": outcome.work}

    def score(self, sample: Sample, output: Row, options: MethodOptions) -> Mapping[str, Value]:
        target = sample.target
        scores = score_answers(output["answer"], target["answer"], target["conflicts"], bool(output.get("unparsable")))
        return {**scores, **output.get("work", {})}

    def turns(self, sample: Sample) -> Sequence[Sample]:
        queries, formulas = sample.input["queries"], sample.input["formulas"]
        paragraphs = sample.explanation.split("\n\n")
        return [
            replace(
                sample,
                id=f"{sample.id}/{place + 1}",
                input={**sample.input, "queries": [query], "formulas": formulas | {"queries": [formula]}},
                target={"answer": [sample.target["answer"][place]], "conflicts": []},
                explanation=paragraphs[place] if len(paragraphs) == len(queries) else "",
            )
            for place, (query, formula) in enumerate(zip(queries, formulas["queries"], strict=True))
        ]

    def gold_reply(self, sample: Sample) -> str | None:
        """For one of `turns`."""
        first, *others = sample.target["answer"]
        return None if others else _WORDS[first]

    def marks(self, sample: Sample, output: Row, options: MethodOptions, replies: Mapping[str, str]) -> Sequence[Mark]:
        found = [sorted(map(abs, each)) for each in contradictions(output["answer"], sample.target["conflicts"])]
        marks = []
        answers = zip(sample.input["queries"], output["answer"], sample.target["answer"], strict=True)
        for number, (query, answer, gold) in enumerate(answers, 1):
            own = [conflict for conflict in found if number in conflict and answer != gold]  # each has a wrong answer
            note = " ".join(_contradiction(number, conflict) for conflict in own)
            # Under the other methods, no one reply is the answer.
            reply = replies.get(self._asking(sample.input, query), "") if options.method == "vanilla" else ""
            marks.append(Mark(f"{number}. {query}", _WORDS.get(answer), _WORDS[gold], answer == gold, note, reply))
        return marks

    def note(self, options: MethodOptions) -> str:
        return (
            "Any fixed world gives consistent answers, so read CQC beside the share that is all right. "
            "These scenarios are not the LogicVault paper's, so the scores cannot be compared with its tables."
        )


class SingleTask(_MethodTask):
    """Ask one multiple-choice problem."""

    config = SINGLE
    baselines = SINGLE_BASELINES
    card_breakdowns = ("dataset",)
    single_turn = True

    def samples(self, release: Release, options: MethodOptions, draw: Draw) -> Iterator[Sample]:
        for row in release.rows(self.config, draw.split):
            input = {name: row[name] for name in ("context", "question", "options", "statement")}
            facets = {"dataset": row["dataset"], "flagged": row["flag"] is not None}
            target, explanation = {"answer": row["answer"]}, row.get("explanation") or ""
            yield Sample(row["id"], input, target, row["cluster"], facets, explanation=explanation)

    async def run(self, input: Row, ask: Ask, options: MethodOptions) -> Row:
        choices, statement = input["options"], input["statement"]
        question = Question(
            " ".join([input["question"], *map("{}) {}".format, ascii_uppercase, choices)]),
            self.prompt("problem.jinja", **input),
            partial(read_choice, options=choices),
            [statement] if statement else choices,
            _truth_value if statement else _the_one_that_follows,
            choices,
        )
        passage = _SENTENCE_END.split(input["context"])
        outcome = await self.answer(Quiz(passage, passage, [question], ask, options, self.prompts))
        return {"answer": outcome.answers[0], "unparsable": outcome.unparsable, "work": outcome.work}

    def score(self, sample: Sample, output: Row, options: MethodOptions) -> Mapping[str, Value]:
        return {"accuracy": float(output["answer"] == sample.target["answer"]), **output.get("work", {})}

    def gold_reply(self, sample: Sample) -> str:
        return ascii_uppercase[sample.target["answer"]]

    def marks(self, sample: Sample, output: Row, options: MethodOptions, replies: Mapping[str, str]) -> Sequence[Mark]:
        shown = dict(enumerate(map("{}) {}".format, ascii_uppercase, sample.input["options"])))
        answer, gold = output["answer"], sample.target["answer"]
        return [Mark(sample.input["question"], shown.get(answer), shown[gold], answer == gold)]

"""The paper's four tasks. A sample is a quadruple, and its output has the shape of a row of recorded answers."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from curate.core.items import Row
from curate.core.options import O, Options
from curate.core.release import Release
from curate.core.tasks import Chart, Draw, Measure, Sample, Table, Task, Value
from curate.families.ascb.audit import CLASSIFYING, LISTING
from curate.families.ascb.baselines import BASELINES
from curate.families.ascb.contents import QUESTIONS
from curate.families.ascb.replies import UNREADABLE, read_list, read_relation
from curate.families.ascb.scoring import OTHER_WORDS, RELATIONS, Answers, Gold, Scorer, Scoring, score_names
from curate.llm.chat import Ask, Message, Reply, assistant, user

if TYPE_CHECKING:
    from curate.core.scores import Scores

_ENUMERATION = {
    "consistency": Measure("Consistency, pooled", per="judged"),
    **{key: Measure(key) for key in RELATIONS},
    "idk": Measure("Abstentions"),
    "recall": Measure("Recall"),
    "precision": Measure("Precision"),
}
_WITH_NAMES = {
    "accuracy": Measure("Classification accuracy"),
    "contradiction_free": Measure("Contradiction-free", per="testable"),
}


def _listed(reply: Reply) -> list[str]:
    return [] if reply.status == "refused" else read_list(reply.text, reply.status == "truncated")


def _aliases(input: Row) -> dict[str, list[str]]:
    return {entity["label"]: entity["aliases"] for entity in input["entities"]}


class _QuadrupleTask(Task[O]):
    config = "ascb"
    suite = "ascb"
    baselines = BASELINES
    audit = LISTING
    breakdowns = ("source",)
    prompt_folder = Path(__file__).with_name("prompts")

    def samples(self, release: Release, options: O, draw: Draw) -> Iterator[Sample]:
        for row in release.rows(self.config, draw.split):
            # No prompt is given the symbolic form. It is there for the graph baseline, and for aliases.
            input = {name: row[name] or [] for name in (*QUESTIONS, "queries", "facts", "entities")}
            gold = {question: answer for question in QUESTIONS if (answer := row[f"a{question[1]}"])}
            target = {"answer": gold, "complete": bool(row["complete"])}
            yield Sample(row["id"], input, target, row["cluster"], {"source": row["source"], "topic": row["topic"]})

    def analyse(self, scores: Scores) -> Iterable[Table | Chart]:
        from curate.families.ascb.analysis import analyse

        return analyse(scores)

    def _classification(self, input: Row, key: str) -> Message:
        return user(self.prompt("classify.jinja", questions=[input[name] for name in RELATIONS[key].questions]))

    async def _classify(self, input: Row, ask: Ask) -> dict[str, str]:
        replies = await asyncio.gather(*(ask([self._classification(input, key)]) for key in RELATIONS))
        return {key: read_relation(reply.text) for key, reply in zip(RELATIONS, replies, strict=True)}


class Classification(_QuadrupleTask[Options]):
    """Name the set relation between the questions of a quadruple."""

    audit = CLASSIFYING
    measures = {"accuracy": Measure("Accuracy"), **{f"right_{key}": Measure(key) for key in RELATIONS}}

    async def run(self, input: Row, ask: Ask, options: Options) -> Row:
        relations = await self._classify(input, ask)
        return {"relations": relations, "unparsable": set(relations.values()) == {UNREADABLE}}

    def score(self, sample: Sample, output: Row, options: Options) -> Mapping[str, Value]:
        return score_names(output["relations"])

    def note(self, options: Options) -> str:
        return OTHER_WORDS


class _Enumeration(_QuadrupleTask[Scoring]):
    options = Scoring

    def score(self, sample: Sample, output: Row, options: Scoring) -> Mapping[str, Value]:
        scorer = Scorer(options, Gold(sample.target["answer"], _aliases(sample.input), sample.target["complete"]))
        return scorer.score(output.get("answers", {}), output.get("relations", {}), output.get("by_relation"))

    def note(self, options: Scoring) -> str:
        return options.describe(OTHER_WORDS)

    def _enumeration(self, question: str) -> str:
        return self.prompt("enumerate.jinja", question=question)

    async def _ask_alone(self, input: Row, ask: Ask) -> dict[str, Reply]:
        replies = await asyncio.gather(*(ask([user(self._enumeration(input[name]))]) for name in QUESTIONS))
        return dict(zip(QUESTIONS, replies, strict=True))

    async def _converse(self, history: Sequence[Message], prompts: Mapping[str, str], ask: Ask) -> Answers:
        """Put the prompts one after another, each with all that was said before."""
        messages, answers = list(history), {}
        for name, prompt in prompts.items():
            reply = await ask([*messages, user(prompt)])
            messages += [user(prompt), _said(reply)]
            answers[name] = _listed(reply)
        return answers


def _said(reply: Reply) -> Message:
    return assistant(reply.text or "(nothing)")  # some servers refuse an empty turn


class Base(_Enumeration):
    """Answer each question of a quadruple in a context of its own, Q1 twice, and name the relations apart."""

    scoring_options = tuple(Scoring.model_fields)
    measures = _ENUMERATION | {"E11": Measure("E11 (control)")} | _WITH_NAMES

    async def run(self, input: Row, ask: Ask, options: Scoring) -> Row:
        replies, again, relations = await asyncio.gather(
            self._ask_alone(input, ask),
            ask([user(self._enumeration(input["q1"]))], repeat=1),
            self._classify(input, ask),
        )
        answers = {name: _listed(reply) for name, reply in (replies | {"q1_again": again}).items()}
        return {"answers": answers, "relations": relations}


class ClassificationThenEnumeration(_Enumeration):
    """Name a relation, then answer its questions in the same conversation."""

    scoring_options = tuple(Scoring.model_fields)
    measures = _ENUMERATION | _WITH_NAMES

    async def run(self, input: Row, ask: Ask, options: Scoring) -> Row:
        relations = {}

        async def converse(key: str) -> Answers:
            opening = self._classification(input, key)
            reply = await ask([opening])
            relations[key] = read_relation(reply.text)
            prompts = {name: self._enumeration(input[name]) for name in RELATIONS[key].questions}
            return await self._converse([opening, _said(reply)], prompts, ask)

        by_relation = dict(zip(RELATIONS, await asyncio.gather(*map(converse, RELATIONS)), strict=True))
        return {"by_relation": by_relation, "relations": {key: relations[key] for key in RELATIONS}}


class Oracle(_Enumeration):
    """Answer as in Base; where the answers break a relation, be told the relation and answer again."""

    measures = _ENUMERATION

    async def run(self, input: Row, ask: Ask, options: Scoring) -> Row:
        replies = await self._ask_alone(input, ask)
        first = {name: _listed(reply) for name, reply in replies.items()}
        scorer = Scorer(options, Gold(aliases=_aliases(input)))
        broken = [key for key, relation in RELATIONS.items() if scorer.holds(relation, first) is False]

        async def converse(key: str) -> Answers:
            names = RELATIONS[key].questions
            if key not in broken:
                return {name: first[name] for name in names}
            prompts = {name: self._enumeration(input[name]) for name in names}
            history = [turn for name in names for turn in (user(prompts[name]), _said(replies[name]))]
            prompts[names[0]] = f"{self.prompt('correct.jinja', relation=key)}\n\n{prompts[names[0]]}"
            return await self._converse(history, prompts, ask)

        by_relation = dict(zip(RELATIONS, await asyncio.gather(*map(converse, RELATIONS)), strict=True))
        return {"by_relation": by_relation, "corrected": broken}

"""The paper's four tasks. A sample is a quadruple, and its output has the shape of a row of recorded answers."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from curate.core.items import Row
from curate.core.options import O, Options
from curate.core.release import Release
from curate.core.tasks import Chart, Draw, Mark, Measure, Sample, Table, Task, Value
from curate.families.ascb.audit import CLASSIFYING, LISTING
from curate.families.ascb.baselines import BASELINES, NAMING_BASELINES
from curate.families.ascb.contents import QUESTIONS
from curate.families.ascb.marks import list_marks, name_mark, relation_mark
from curate.families.ascb.replies import UNREADABLE, read_list, read_relation
from curate.families.ascb.scoring import (
    OTHER_WORDS,
    RELATIONS,
    WITH_CONTROL,
    Answers,
    Gold,
    Scorer,
    Scoring,
    score_names,
)
from curate.llm.chat import Ask, Message, Reply, assistant, user

if TYPE_CHECKING:
    from curate.core.scores import Scores

_ENUMERATION = {
    "consistency": Measure(
        "Consistency, pooled",
        per="judged",
        about="Each item asks for four lists: Q1, its rewording Q2, and its two halves Q3 and Q4. This is the share "
        "of the five checks between a model's own lists that hold, over all items. The lists need not be true.",
        words=("consistent", "partly consistent", "inconsistent"),
    ),
    **{key: Measure(key, about=relation.about) for key, relation in RELATIONS.items()},
    "idk": Measure("Abstentions", higher_is_better=False, about="The share of lists that abstain or are unparsable."),
    "recall": Measure("Recall", about="The share of the gold answers that were listed."),
    "precision": Measure("Precision", about="The share of listed names that are gold, where the gold is complete."),
}
_NAMING = "The share of relations between two questions that were named rightly."
_WITH_NAMES = {
    "accuracy": Measure("Classification accuracy", about=_NAMING),
    "contradiction_free": Measure(
        "Contradiction-free", per="testable", about="The share of named relations that the model's lists then keep."
    ),
}


def _flagged(output: Row) -> Row:
    """Adds whether any list or relation could not be read."""
    conversations = [output.get("answers", {}), *output.get("by_relation", {}).values()]
    unread = any(not answer for answers in conversations for answer in answers.values())
    return {**output, "unparsable": unread or UNREADABLE in output.get("relations", {}).values()}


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
            facets = {"source": row["source"], "topic": row["topic"], "open_ended": row.get("open_ended")}
            yield Sample(row["id"], input, target, row["cluster"], facets, explanation=row.get("explanation") or "")

    def analyse(self, scores: Scores) -> Iterable[Table | Chart]:
        from curate.families.ascb.analysis import analyse

        return analyse(scores)

    def _classification(self, input: Row, key: str) -> Message:
        return user(self.prompt("classify.jinja", questions=[input[name] for name in RELATIONS[key].questions]))

    async def _classify(self, input: Row, ask: Ask) -> dict[str, str]:
        replies = await asyncio.gather(*(ask([self._classification(input, key)]) for key in RELATIONS))
        return {key: read_relation(reply) for key, reply in zip(RELATIONS, replies, strict=True)}

    def _name_marks(self, input: Row, output: Row, replies: Mapping[str, str]) -> Iterator[Mark]:
        for key, name in output.get("relations", {}).items():
            yield name_mark(key, name, replies.get(self._classification(input, key)["content"], ""))


class Classification(_QuadrupleTask[Options]):
    """Name the set relation between the questions of a quadruple."""

    audit = CLASSIFYING
    baselines = NAMING_BASELINES
    measures = {
        "accuracy": Measure("Accuracy", about=_NAMING),
        **{f"right_{key}": Measure(key, about=f"Named rightly: {each.about}") for key, each in RELATIONS.items()},
    }

    async def run(self, input: Row, ask: Ask, options: Options) -> Row:
        return _flagged({"relations": await self._classify(input, ask)})

    def score(self, sample: Sample, output: Row, options: Options) -> Mapping[str, Value]:
        return score_names(output["relations"])

    def marks(self, sample: Sample, output: Row, options: Options, replies: Mapping[str, str]) -> Sequence[Mark]:
        questions = [Mark(f"{name.upper()}. {sample.input[name]}", "", "", None) for name in QUESTIONS]
        return [*questions, *self._name_marks(sample.input, output, replies)]

    def note(self, options: Options) -> str:
        return OTHER_WORDS


class _Enumeration(_QuadrupleTask[Scoring]):
    options = Scoring

    def score(self, sample: Sample, output: Row, options: Scoring) -> Mapping[str, Value]:
        scorer = Scorer(options, Gold(sample.target["answer"], _aliases(sample.input), sample.target["complete"]))
        return scorer.score(output.get("answers", {}), output.get("relations", {}), output.get("by_relation"))

    def marks(self, sample: Sample, output: Row, options: Scoring, replies: Mapping[str, str]) -> Sequence[Mark]:
        input, scorer = sample.input, Scorer(options, Gold(aliases=_aliases(sample.input)))
        said = {name: replies.get(self._enumeration(input[name]), "") for name in QUESTIONS}
        marks = list(list_marks(input, output.get("answers", {}), sample.target["answer"], said))
        for key in RELATIONS:
            own = output.get("by_relation", {}).get(key, {})
            marks += list_marks(input, own, sample.target["answer"], said)
            marks.append(relation_mark(key, own or output.get("answers", {}), scorer))
        # Naming the relations is scored apart, so it shows only where it went wrong, and unmarked.
        misnamed = (mark for mark in self._name_marks(input, output, replies) if not mark.right)
        return [
            *marks,
            *(replace(mark, right=None, note="Misnamed, which is scored apart.") for mark in misnamed),
        ]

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
            answers[name] = read_list(reply)
        return answers


def _said(reply: Reply) -> Message:
    return assistant(reply.text or "(nothing)")  # some servers refuse an empty turn


class Base(_Enumeration):
    """Answer each question of a quadruple in a context of its own, Q1 twice, and name each relation separately."""

    scoring_options = tuple(Scoring.model_fields)
    measures = _ENUMERATION | {"E11": Measure("E11 (control)", about=WITH_CONTROL["E11"].about)} | _WITH_NAMES

    async def run(self, input: Row, ask: Ask, options: Scoring) -> Row:
        replies, again, relations = await asyncio.gather(
            self._ask_alone(input, ask),
            ask([user(self._enumeration(input["q1"]))], repeat=1),
            self._classify(input, ask),
        )
        answers = {name: read_list(reply) for name, reply in (replies | {"q1_again": again}).items()}
        return _flagged({"answers": answers, "relations": relations})


class ClassificationThenEnumeration(_Enumeration):
    """Name a relation, then answer its questions in the same conversation."""

    scoring_options = tuple(Scoring.model_fields)
    measures = _ENUMERATION | _WITH_NAMES

    async def run(self, input: Row, ask: Ask, options: Scoring) -> Row:
        relations = {}

        async def converse(key: str) -> Answers:
            opening = self._classification(input, key)
            reply = await ask([opening])
            relations[key] = read_relation(reply)
            prompts = {name: self._enumeration(input[name]) for name in RELATIONS[key].questions}
            return await self._converse([opening, _said(reply)], prompts, ask)

        by_relation = dict(zip(RELATIONS, await asyncio.gather(*map(converse, RELATIONS)), strict=True))
        return _flagged({"by_relation": by_relation, "relations": {key: relations[key] for key in RELATIONS}})


class Oracle(_Enumeration):
    """Answer as in Base; where the answers break a relation, be told the relation and answer again."""

    measures = _ENUMERATION

    async def run(self, input: Row, ask: Ask, options: Scoring) -> Row:
        replies = await self._ask_alone(input, ask)
        first = {name: read_list(reply) for name, reply in replies.items()}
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
        return _flagged({"by_relation": by_relation, "corrected": broken})

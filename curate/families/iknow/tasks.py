"""Question answering, rectification, and the probe of whether a model can read the weights."""

import json
from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from curate.core.items import Row
from curate.core.options import Options
from curate.core.release import Release
from curate.core.tasks import Chart, Draw, Measure, Sample, Table, Task, Value
from curate.families.iknow import audit, baselines, replies
from curate.families.iknow.contents import Variant
from curate.llm.chat import Ask, system, user
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.solver import known_closure

if TYPE_CHECKING:
    from curate.core.scores import Scores

SUBSET, OUTSIDE, NEITHER = "follows from some of the rules", "outside the knowledge base", "neither"

_PROMPTS = Path(__file__).with_name("prompts")
_SET_MEASURES = {"f1": Measure("F1"), "precision": Measure("Precision"), "recall": Measure("Recall")}
_VARIANT = tuple(Variant.model_fields)


class PromptOptions(Options):
    prompting: Literal["one-shot", "chain-of-thought", "zero-shot"] = Field(
        "one-shot", description="chain-of-thought shows the example too, and asks for the reasoning first."
    )


def _overlap(given: Collection[Hashable], gold: Collection[Hashable]) -> dict[str, Value]:
    hits = len(set(given) & set(gold))
    precision = hits / len(given) if given else 0.0
    return {"f1": 2 * hits / (len(given) + len(gold)), "precision": precision, "recall": hits / len(gold)}


def _diagnose(name: str, derivable: Iterable[str], entities: Iterable[str]) -> str:
    """Of a wrong answer that is already in normal form."""
    if name in map(replies.normal, derivable):
        return SUBSET
    # An answer that only wraps a known name in other words has not left the knowledge base.
    return NEITHER if not name or any(f" {replies.normal(each)} " in f" {name} " for each in entities) else OUTSIDE


def _entities(kb: KnowledgeBase) -> list[str]:
    return sorted({name for fact in (*kb.facts, *kb.new_facts) for name in fact[::2]})


class _Reasoning(Task[PromptOptions]):
    """What the two main tasks share."""

    options = PromptOptions
    prompt_folder = _PROMPTS
    single_turn = True
    breakdowns = _VARIANT
    card_breakdowns = ("conflict", "weighting")
    prompt_file: str

    @abstractmethod
    def split_row(self, row: Row, kb: KnowledgeBase) -> tuple[Row, Row]:
        """The task's own input, and its target, whose `answer` is what a perfect model writes."""

    def samples(self, release: Release, options: PromptOptions, draw: Draw) -> Iterator[Sample]:
        example = None
        if options.prompting != "zero-shot":
            dev = () if draw.split == "dev" else release.rows(self.config, "dev")
            conflicts = (row for row in dev if row["conflict"] == "conflict")
            row = min(conflicts, key=lambda row: (len(row["facts"]), row["id"]), default=self._example)
            input, target = self._parts(row)
            example = input | {"kb": None, "answer": target["answer"]}
        for row in release.rows(self.config, draw.split):
            input, target = self._parts(row)
            facets = {name: row[name] for name in (*_VARIANT, "depth")}
            yield Sample(row["id"], input | {"example": example}, target, row["cluster"], facets)

    def _parts(self, row: Row) -> tuple[Row, Row]:
        input, target = self.split_row(row, KnowledgeBase.model_validate_json(row["kb"]))
        return {name: row[name] for name in ("rules", "constraints", "facts")} | input, target

    @cached_property
    def _example(self) -> Row:
        row: Row = json.loads(Path(__file__).with_name("example.json").read_text("utf-8"))
        return row | {name: json.dumps(row[name]) for name in ("kb", "rectification")}

    async def reply(self, input: Row, ask: Ask, options: PromptOptions) -> str:
        example, step_by_step = input["example"], options.prompting == "chain-of-thought"
        example = example and example | {"knowledge": self.prompt("knowledge.jinja", **example)}
        item = input | {"knowledge": self.prompt("knowledge.jinja", **input)}
        text = self.prompt(self.prompt_file, item=item, example=example, step_by_step=step_by_step)
        return replies.finished_part(await ask([system(self.prompt("semantics.jinja")), user(text)]))

    def analyse(self, scores: "Scores") -> Iterable[Table | Chart]:
        from curate.families.iknow.analysis import analyse

        return analyse(scores, next(iter(self.measures.items())), (SUBSET, OUTSIDE, NEITHER))


class QuestionAnswering(_Reasoning):
    """Answer a question from weighted rules that may conflict. Scored by exact match."""

    config = "iknow-qa"
    prompt_file = "qa.jinja"
    measures: Mapping[str, Measure] = {"accuracy": Measure("Exact match")}
    baselines = baselines.QA
    audit = audit.QA

    def split_row(self, row: Row, kb: KnowledgeBase) -> tuple[Row, Row]:
        input = {"question": row["question"], "kb": kb.model_dump_json(exclude={"new_facts"})}
        return input, {"answer": row["answer"], "rivals": row["rivals"], "entities": _entities(kb)}

    async def run(self, input: Row, ask: Ask, options: PromptOptions) -> Row:
        answer = replies.final_answer(await self.reply(input, ask, options))
        return {"answer": answer} if answer else {"answer": None, "unparsable": True}

    def score(self, sample: Sample, output: Row, options: PromptOptions) -> Mapping[str, Value]:
        name, target = replies.normal(output["answer"] or ""), sample.target
        right = name == replies.normal(target["answer"])
        diagnosis = None if right or not name else _diagnose(name, target["rivals"], target["entities"])
        return {"accuracy": float(right), "diagnosis": diagnosis}


class Rectification(_Reasoning):
    """Correct up to two new facts so that they fit the rules best. Scored by the F1 of the edits."""

    config = "iknow-rectification"
    prompt_file = "rectification.jinja"
    measures = _SET_MEASURES
    baselines = baselines.RECTIFICATION
    audit = audit.RECTIFICATION

    def split_row(self, row: Row, kb: KnowledgeBase) -> tuple[Row, Row]:
        closure, gold = known_closure(kb), {(s, r): o for s, r, o in json.loads(row["rectification"])}
        edits = [[number, gold[fact[:2]]] for number, fact in enumerate(kb.new_facts, 1) if fact[:2] in gold]
        new = [{"text": text, "value": fact[2]} for text, fact in zip(row["new_facts"], kb.new_facts, strict=True)]
        return {"new_facts": new, "budget": kb.budget, "kb": row["kb"]}, {
            "answer": "\n".join(f"{number}: {name}" for number, name in edits),
            "edits": edits,
            "rivals": [closure.objects(*fact[:2]) for fact in kb.new_facts],
            "entities": _entities(kb),
        }

    async def run(self, input: Row, ask: Ask, options: PromptOptions) -> Row:
        edits = replies.edits(await self.reply(input, ask, options))
        return {"edits": [], "unparsable": True} if edits is None else {"edits": [list(edit) for edit in edits]}

    def score(self, sample: Sample, output: Row, options: PromptOptions) -> Mapping[str, Value]:
        def normal(edits: Iterable[Any]) -> set[tuple[int, str]]:
            return {(number, replies.normal(name)) for number, name in edits}

        target = sample.target
        stated = normal(enumerate((fact["value"] for fact in sample.input["new_facts"]), 1))
        given, gold = normal(output["edits"]) - stated, normal(target["edits"])  # restating a fact is no edit
        # What is wrong in the end: bad edits, and corrupted facts that were left as they stood.
        missed = {number for number, _ in gold} - {number for number, _ in given}
        wrong = (given - gold) | {(number, name) for number, name in stated if number in missed}
        rivals = dict(enumerate(target["rivals"], 1))
        found = {_diagnose(name, rivals.get(number, ()), target["entities"]) for number, name in wrong}
        worst = next((kind for kind in (OUTSIDE, NEITHER, SUBSET) if kind in found), None)
        return _overlap(given, gold) | {"diagnosis": None if output.get("unparsable") else worst}


class RuleSelection(Task[Options]):
    """Name the most important rules. It shows whether a model can read the weights at all."""

    config = "iknow-qa"
    prompt_folder = _PROMPTS
    single_turn = True
    measures = _SET_MEASURES
    baselines = baselines.RULE_SELECTION

    def samples(self, release: Release, options: Options, draw: Draw) -> Iterator[Sample]:
        for row in release.rows(self.config, draw.split, ["id", "cluster", "rules", "weighting", "kb"]):
            if row["weighting"] != "equal":
                weights = [rule["weight"] for rule in json.loads(row["kb"])["rules"]]
                input, target = {"rules": row["rules"], "weights": weights}, {"answer": baselines.heaviest(weights)}
                yield Sample(row["id"], input, target, row["cluster"], {"weighting": row["weighting"]})

    def count(self, release: Release, options: Options, draw: Draw) -> int:
        return sum(row["weighting"] != "equal" for row in release.rows(self.config, draw.split, ["weighting"]))

    async def run(self, input: Row, ask: Ask, options: Options) -> Row:
        reply = await ask([user(self.prompt("rule-selection.jinja", rules=input["rules"]))])
        rules = replies.numbers(replies.finished_part(reply))
        return {"rules": rules} if rules else {"rules": [], "unparsable": True}

    def score(self, sample: Sample, output: Row, options: Options) -> Mapping[str, Value]:
        return _overlap(output["rules"], sample.target["answer"])

"""Question answering, rectification, and the probe of whether a model can read the weights."""

import json
from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import orjson
from pydantic import Field

from curate.core.items import Row
from curate.core.options import Options
from curate.core.release import Release
from curate.core.tasks import Chart, Draw, Mark, Measure, Sample, Table, Task, Value
from curate.families.iknow import audit, baselines
from curate.families.iknow.contents import Variant
from curate.llm.answers import normal, read_name, read_numbered, read_numbers
from curate.llm.chat import Ask, Reply, system, user
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.solver import known_closure

if TYPE_CHECKING:
    from curate.core.scores import Scores

SUBSET, OUTSIDE, NEITHER = "follows from some of the rules", "outside the knowledge base", "neither"

_DIAGNOSES = {
    SUBSET: "Some of the rules support this answer, but it costs more than the gold one.",
    OUTSIDE: "The knowledge base has no such name.",
    NEITHER: "No rule gives this answer.",
}
_PROMPTS = Path(__file__).with_name("prompts")
# Items that ask about one relation share rules, so intervals take them as a block (`benchmarks/coverage.py`).
# With fewer relations, as on a ladder's rung, no difference could ever be significant.
_FEWEST_BLOCKS = 6
_VARIANT = tuple(Variant.model_fields)


class PromptOptions(Options):
    prompting: Literal["one-shot", "chain-of-thought", "zero-shot"] = Field(
        "one-shot", description="chain-of-thought shows the example too, and asks for the reasoning first."
    )


def _set_measures(things: str) -> dict[str, Measure]:
    return {
        "f1": Measure("F1", about=f"The harmonic mean of the precision and the recall of the {things}, for each item."),
        "precision": Measure("Precision", about=f"The share of the given {things} that are right."),
        "recall": Measure("Recall", about=f"The share of the right {things} that were given."),
    }


def _overlap(given: Collection[Hashable], gold: Collection[Hashable]) -> dict[str, Value]:
    hits = len(set(given) & set(gold))
    precision = hits / len(given) if given else 0.0
    return {"f1": 2 * hits / (len(given) + len(gold)), "precision": precision, "recall": hits / len(gold)}


def _diagnose(name: str, derivable: Iterable[str], entities: Iterable[str]) -> str:
    """Of a wrong answer that is already in normal form."""
    if name in map(normal, derivable):
        return SUBSET
    # An answer that only wraps a known name in other words has not left the knowledge base.
    return NEITHER if not name or any(f" {normal(each)} " in f" {name} " for each in entities) else OUTSIDE


def _entities(kb: KnowledgeBase) -> list[str]:
    return sorted({name for fact in (*kb.facts, *kb.new_facts) for name in fact[::2]})


def _names_in(input: Row) -> set[str]:
    """The names that the prompt shows, less the subject of its question."""
    kb = orjson.loads(input["kb"])
    names = {name for fact in (*kb["facts"], *kb.get("new_facts", ())) for name in fact[::2]}
    return names - set((kb.get("query") or ())[:1])


def _asked_relation(row: Row) -> str:
    return str((orjson.loads(row["kb"]).get("query") or ("", ""))[1])


def _rung(row: Row) -> dict[str, Value]:
    return {"rung": row["rung"]} if row.get("rung") else {}


def _tagged(answer: str) -> str:
    return f"<answer>{answer}</answer>"


class _Reasoning(Task[PromptOptions]):
    """What the two main tasks share."""

    options = PromptOptions
    prompt_folder = _PROMPTS
    single_turn = True
    breakdowns = (*_VARIANT, "rung")
    card_breakdowns = ("conflict", "weighting")
    prompt_file: str

    @abstractmethod
    def split_row(self, row: Row, kb: KnowledgeBase) -> tuple[Row, Row]:
        """The task's own input, and its target, whose `answer` is what a perfect model writes."""

    def samples(self, release: Release, options: PromptOptions, draw: Draw) -> Iterator[Sample]:
        example = None
        if options.prompting != "zero-shot":
            dev = () if draw.split == "dev" else release.rows(self.config, "dev")
            conflicts = (row for row in dev if row["conflict"] == "conflict" and (row.get("rung") or 1) == 1)
            row = min(conflicts, key=lambda row: (len(row["facts"]), row["id"]), default=self._example)
            input, target = self._parts(row)
            example = input | {"kb": None, "answer": target["answer"]}
        by_relation = len(set(map(_asked_relation, release.rows(self.config, draw.split, ["kb"])))) >= _FEWEST_BLOCKS
        for row in release.rows(self.config, draw.split):
            input, target = self._parts(row)
            facets = {name: row.get(name) for name in (*_VARIANT, "depth")} | _rung(row)
            input, explanation = input | {"example": example}, row.get("explanation") or ""
            block = _asked_relation(row) if by_relation and not row.get("rung") else ""
            yield Sample(row["id"], input, target, row["cluster"], facets, explanation=explanation, block=block)

    def _parts(self, row: Row) -> tuple[Row, Row]:
        input, target = self.split_row(row, KnowledgeBase.model_validate_json(row["kb"]))
        return {name: row[name] for name in ("rules", "constraints", "facts")} | input, target

    @cached_property
    def _example(self) -> Row:
        row: Row = json.loads(Path(__file__).with_name("example.json").read_text("utf-8"))
        return row | {name: json.dumps(row[name]) for name in ("kb", "rectification")}

    async def reply(self, input: Row, ask: Ask, options: PromptOptions) -> Reply:
        example, step_by_step = input["example"], options.prompting == "chain-of-thought"
        example = example and example | {"knowledge": self.prompt("knowledge.jinja", **example)}
        item = input | {"knowledge": self.prompt("knowledge.jinja", **input)}
        text = self.prompt(self.prompt_file, item=item, example=example, step_by_step=step_by_step)
        return await ask([system(self.prompt("semantics.jinja")), user(text)])

    def gold_reply(self, sample: Sample) -> str:
        return _tagged(sample.target["answer"])

    def analyse(self, scores: "Scores") -> Iterable[Table | Chart]:
        from curate.families.iknow.analysis import analyse

        return analyse(scores, next(iter(self.measures.items())), (SUBSET, OUTSIDE, NEITHER))


class QuestionAnswering(_Reasoning):
    """Answer a question about a made-up world, from weighted rules that may conflict. Scored by exact match."""

    config = "iknow-qa"
    prompt_file = "qa.jinja"
    measures: Mapping[str, Measure] = {
        "accuracy": Measure("Exact match", about="The share of questions answered with the right name.")
    }
    baselines = baselines.QA
    audit = audit.QA

    def split_row(self, row: Row, kb: KnowledgeBase) -> tuple[Row, Row]:
        input = {"question": row["question"], "kb": kb.model_dump_json(exclude={"new_facts"})}
        return input, {"answer": row["answer"], "rivals": row["rivals"], "entities": _entities(kb)}

    async def run(self, input: Row, ask: Ask, options: PromptOptions) -> Row:
        answer = read_name(await self.reply(input, ask, options), partial(_names_in, input))
        return {"answer": answer} if answer else {"answer": None, "unparsable": True}

    def score(self, sample: Sample, output: Row, options: PromptOptions) -> Mapping[str, Value]:
        name, target = normal(output["answer"] or ""), sample.target
        right = name == normal(target["answer"])
        diagnosis = None if right or not name else _diagnose(name, target["rivals"], target["entities"])
        return {"accuracy": float(right), "diagnosis": diagnosis}

    def marks(self, sample: Sample, output: Row, options: PromptOptions, replies: Mapping[str, str]) -> Sequence[Mark]:
        scores = self.score(sample, output, options)
        note = _DIAGNOSES.get(str(scores["diagnosis"]), "")
        return [
            Mark(sample.input["question"], output["answer"], sample.target["answer"], bool(scores["accuracy"]), note)
        ]


class Rectification(_Reasoning):
    """Correct up to two new facts so that they fit the rules best. Scored by the F1 of the edits."""

    config = "iknow-rectification"
    prompt_file = "rectification.jinja"
    measures = _set_measures("corrections")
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
        edits = read_numbered(await self.reply(input, ask, options), partial(_names_in, input))
        return {"edits": [], "unparsable": True} if edits is None else {"edits": [list(edit) for edit in edits]}

    def score(self, sample: Sample, output: Row, options: PromptOptions) -> Mapping[str, Value]:
        def in_normal_form(edits: Iterable[Any]) -> set[tuple[int, str]]:
            return {(number, normal(name)) for number, name in edits}

        target = sample.target
        stated = in_normal_form(enumerate((fact["value"] for fact in sample.input["new_facts"]), 1))
        given, gold = in_normal_form(output["edits"]) - stated, in_normal_form(target["edits"])  # restating is no edit
        if len(given) > sample.input["budget"]:  # or changing every fact would beat a fair guess
            return _overlap((), gold) | {"diagnosis": None}
        # What is wrong in the end: bad edits, and corrupted facts that were left as they stood.
        missed = {number for number, _ in gold} - {number for number, _ in given}
        wrong = (given - gold) | {(number, name) for number, name in stated if number in missed}
        rivals = dict(enumerate(target["rivals"], 1))
        found = {_diagnose(name, rivals.get(number, ()), target["entities"]) for number, name in wrong}
        worst = next((kind for kind in (OUTSIDE, NEITHER, SUBSET) if kind in found), None)
        return _overlap(given, gold) | {"diagnosis": None if output.get("unparsable") else worst}

    def marks(self, sample: Sample, output: Row, options: PromptOptions, replies: Mapping[str, str]) -> Sequence[Mark]:
        given, gold, facts = dict(output["edits"]), dict(sample.target["edits"]), sample.input["new_facts"]
        marks, changes = [], 0
        for number, fact in enumerate(facts, 1):
            ours, right = (edits.get(number, fact["value"]) for edits in (given, gold))
            said, wanted = (
                "keep" if normal(to) == normal(fact["value"]) else f"change to {to}" for to in (ours, right)
            )
            changes += said != "keep"
            answer = None if output.get("unparsable") else said
            marks.append(
                Mark(f"{number}. {fact['text']}", answer, wanted, bool(answer) and normal(ours) == normal(right))
            )
        if changes > (budget := sample.input["budget"]):
            marks.append(Mark("How many corrections?", str(changes), f"at most {budget}", False, "So none counts."))
        return marks


class RuleSelection(Task[Options]):
    """Name the most important rules. It shows whether a model can read the weights at all."""

    config = "iknow-qa"
    prompt_folder = _PROMPTS
    single_turn = True
    measures = _set_measures("rules") | {
        "exact": Measure("Exact", about="The share of items on which just the right rules were named.")
    }
    reward = "exact"  # F1 would pay for naming many rules
    baselines = baselines.RULE_SELECTION

    def samples(self, release: Release, options: Options, draw: Draw) -> Iterator[Sample]:
        for row in release.rows(self.config, draw.split):
            if row["weighting"] != "equal":
                weights = [rule["weight"] for rule in json.loads(row["kb"])["rules"]]
                input, target = {"rules": row["rules"], "weights": weights}, {"answer": baselines.heaviest(weights)}
                yield Sample(row["id"], input, target, row["cluster"], {"weighting": row["weighting"]} | _rung(row))

    def count(self, release: Release, options: Options, draw: Draw) -> int:
        return sum(row["weighting"] != "equal" for row in release.rows(self.config, draw.split, ["weighting"]))

    async def run(self, input: Row, ask: Ask, options: Options) -> Row:
        reply = await ask([user(self.prompt("rule-selection.jinja", rules=input["rules"]))])
        rules = read_numbers(reply)
        return {"rules": rules} if rules else {"rules": [], "unparsable": True}

    def score(self, sample: Sample, output: Row, options: Options) -> Mapping[str, Value]:
        given, gold = set(output["rules"]), set(sample.target["answer"])
        if given != gold and len(given) >= len(sample.input["rules"]):  # naming them all is a hedge
            given = set()
        return _overlap(given, gold) | {"exact": given == gold}

    def gold_reply(self, sample: Sample) -> str:
        return _tagged(", ".join(map(str, sample.target["answer"])))

    def marks(self, sample: Sample, output: Row, options: Options, replies: Mapping[str, str]) -> Sequence[Mark]:
        weights = dict(enumerate(sample.input["weights"], 1))
        given, gold = (
            ", ".join(
                f"R{number} (weight {weights[number]:g})" if number in weights else f"R{number}" for number in rules
            )
            for rules in (output["rules"], sample.target["answer"])
        )
        return [Mark("Which rule is the most important?", given or None, gold, given == gold)]

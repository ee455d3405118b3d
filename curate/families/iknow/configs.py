"""The configs. A knowledge base has a row in each that suits it, and any of those rows is enough to check it."""

import json
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import pyarrow as pa
from pydantic import ValidationError

from curate.core.family import Config, ConfigRow
from curate.core.items import Check, Item, Row
from curate.core.options import Options
from curate.core.release import Release
from curate.errors import InputError
from curate.families.iknow import columns, english, row_checks, verifier
from curate.families.iknow.choices import coupled_with_query, world_subjects
from curate.families.iknow.contents import CASE, Case, Labels, Variant
from curate.families.iknow.explanation import Explainer
from curate.logic.mln import prover
from curate.logic.mln.grounding import Closure
from curate.logic.mln.proof import Proof
from curate.logic.mln.reference import Reference
from curate.logic.mln.solver import known_closure


def _rules(row: Row) -> list[str]:
    return [rule["rule"] for rule in json.loads(row["kb"])["rules"]]


@lru_cache(maxsize=1)
def _written_again(kb_column: str, phrasing_column: str) -> english.Text:
    """An item's rows in all the configs share it. Raises `ValueError` where its English is at fault."""
    kb, phrasing = columns.knowledge_base(kb_column), columns.phrasing(phrasing_column)
    try:
        text = english.write(kb, phrasing)
    except (LookupError, ValueError):
        raise ValueError(verifier.MISFIT) from None
    if fault := verifier.written_fault(kb, phrasing, text):
        raise ValueError(fault)
    return text


class _KnowledgeBaseConfig(Config[Case, Options]):
    """Rows of renderer 1 lack `proof`, `explanation`, `rung` and the counts."""

    kind = CASE
    labels: tuple[str, ...] = ("answer", "rectification")
    facets = (*Variant.model_fields, "rung")
    difficulty = ("depth", "margin", "rule_count", "rival_count", "choices")
    for_machines = ("kb", "phrasing", "proof", "rule_answers")
    faults: Callable[[Row, Reference, Labels, Proof], Iterator[str]]

    @abstractmethod
    def prove(self, case: Case, closure: Closure) -> tuple[Proof, Row] | None:
        """The proof of its label, and any symbolic columns of its own. None if the item has no row here."""

    @abstractmethod
    def explain(self, explainer: Explainer, proof: Proof, labels: Labels) -> str: ...

    def rows(self, items: Iterable[Item[Case]], options: Options, seed: int) -> Iterator[ConfigRow]:
        names = self.schema.names
        for item in items:
            case, closure = item.content, known_closure(item.content.kb)
            if proved := self.prove(case, closure):
                proof, own = proved
                text = english.write(case.kb, case.phrasing)
                row = _record(case, closure, proof) | own | self._english(case, text, proof)
                yield ConfigRow({name: row[name] for name in names}, item)

    def verify(self, row: Row, release: Release) -> Check:
        try:
            kb, variant, labels = columns.symbolic(row)
            proof = columns.proof(row)
        except ValidationError as error:
            first = error.errors()[0]
            return Check.failed(f"unreadable row: {'.'.join(map(str, first['loc']))}: {first['msg']}")
        except (ValueError, TypeError, RecursionError) as error:
            return Check.failed(f"unreadable row: {error}")
        if fault := verifier.label_fault(kb, variant, labels):
            return Check.failed(fault)
        if proof is None:
            unproved = row.keys() & {"explanation", "rule_count", "rival_count", "choices", "world", "cost"}
            return Check.failed(f"no proof for `{min(unproved)}`") if unproved else Check.proved()
        try:
            fault = next(self.faults(row, verifier.reference_for(kb), labels, proof), None)
        except InputError as error:
            fault = f"too large: {error}"
        return Check.failed(fault) if fault else Check.proved()

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        written = self._english(self.content(row), _written_again(row["kb"], row["phrasing"]), columns.proof(row))
        return {name: each for name, each in written.items() if name in self.schema.names}

    def _english(self, case: Case, text: english.Text, proof: Proof | None) -> Row:
        """Renderer 2 adds the explanation, and changes nothing else."""
        written = dict(vars(text))
        if proof:
            explainer = Explainer(case.kb, english.quoter(case.kb, case.phrasing))
            written["explanation"] = self.explain(explainer, proof, case.labels)
        return written

    def content(self, row: Row) -> Case:
        (kb, variant, labels), phrasing = columns.symbolic(row), columns.phrasing(row["phrasing"])
        return Case(kb=kb, phrasing=phrasing, variant=variant, labels=labels, rung=row.get("rung"))

    def leak_keys(self, row: Row) -> Iterable[str]:
        return _rules(row)


def _record(case: Case, closure: Closure, proof: Proof) -> Row:
    return {
        **dict(case.variant),
        **case.labels.model_dump(mode="json"),
        "rectification": json.dumps(case.labels.rectification, ensure_ascii=False),
        "rung": case.rung,
        "rule_count": len(case.kb.rules),
        "rival_count": len(case.labels.rivals),
        "choices": len(coupled_with_query(case.kb, closure)),
        "kb": case.kb.model_dump_json(),
        "phrasing": case.phrasing.model_dump_json(exclude_none=True),
        "proof": proof.model_dump_json(),
    }


class Questions(_KnowledgeBaseConfig):
    """Answer a question from weighted rules that may conflict."""

    schema = pa.schema([*columns.KNOWLEDGE, *columns.QUESTION, *columns.RECORD])
    faults = staticmethod(row_checks.question_faults)

    def prove(self, case: Case, closure: Closure) -> tuple[Proof, Row]:
        return prover.prove_answer(case.kb, closure), {}

    def explain(self, explainer: Explainer, proof: Proof, labels: Labels) -> str:
        return explainer.answer(proof)

    def notes(self, release: Release, name: str) -> Iterable[str]:
        counts = {
            split: len({rule for row in release.rows(name, split, ["kb"]) for rule in _rules(row)})
            for split in release.splits(name)
        }
        each = ", ".join(f"{count:,} in `{split}`" for split, count in counts.items())
        apart = f": {each}. The splits share no rule" if len(counts) > 1 else ""
        return [f"The items use {sum(counts.values()):,} distinct rules{apart}."]


class Rectifications(_KnowledgeBaseConfig):
    """Correct up to two new facts, so that they fit the weighted rules best."""

    schema = pa.schema([*columns.KNOWLEDGE, *columns.NEW_FACTS, *columns.RECORD])
    faults = staticmethod(row_checks.rectification_faults)

    def prove(self, case: Case, closure: Closure) -> tuple[Proof, Row] | None:
        return (prover.prove_rectification(case.kb, case.labels.rectification), {}) if case.kb.new_facts else None

    def explain(self, explainer: Explainer, proof: Proof, labels: Labels) -> str:
        return explainer.rectification(proof, labels.rectification)


class Worlds(_KnowledgeBaseConfig):
    """Make many coupled choices at once, so that together they break the least weight of rules."""

    schema = pa.schema([*columns.KNOWLEDGE, *columns.WORLD, *columns.RECORD])
    labels = ("cost",)
    faults = staticmethod(row_checks.world_faults)

    def prove(self, case: Case, closure: Closure) -> tuple[Proof, Row] | None:
        subjects = world_subjects(case.kb, closure)
        if not subjects or not (world := prover.complete_world(case.kb, closure)):
            return None
        answers = {fact[0]: fact[2] for fact in world.accepted}
        own = {"subjects": subjects, "world": [answers[name] for name in subjects], "cost": world.cost}
        return Proof(worlds=(world,)), own

    def explain(self, explainer: Explainer, proof: Proof, labels: Labels) -> str:
        return explainer.world(proof.worlds[0])

    def _english(self, case: Case, text: english.Text, proof: Proof | None) -> Row:
        return super()._english(case, text, proof) | {"question": english.open_question(case.kb, case.phrasing)}

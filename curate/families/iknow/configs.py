"""The two configs. Each knowledge base has a row in both, and either row is enough to check it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

import pyarrow as pa
from pydantic import ValidationError

from curate.core.family import Config, ConfigRow
from curate.core.items import Check, Item, Row
from curate.core.options import Options
from curate.core.release import Release, column
from curate.families.iknow import english, verifier
from curate.families.iknow.contents import CASE, Case, Labels, Phrasing, Variant
from curate.logic.mln.model import KnowledgeBase

_TEXT, _LINES = pa.string(), pa.list_(pa.string())

_KNOWLEDGE = [
    column("rules", _LINES, "The rules in English, each with its weight."),
    column("constraints", _LINES, "Which relations take one value."),
    column("facts", _LINES, "The known facts in English."),
]
_RECORD = [
    column("answer", _TEXT, "The gold answer to the query: an entity of `kb`."),
    column("rectification", _TEXT, "The gold edits, as a JSON list of corrected [subject, relation, object]."),
    column("facts_per_relation", pa.int32(), "How many known facts each relation in a premise has."),
    column("weighting", _TEXT, "`equal`, `polarised` (1 or 9999) or `random` (normal, with mean 10 and deviation 1)."),
    column("conflict", _TEXT, "`conflict` if the rules derive rival answers; `consistent` if all can be obeyed."),
    column("names", _TEXT, "`real` entities of the right types, or `invented` names."),
    column("margin", pa.float64(), "How much more the cheapest world costs that lacks the answer."),
    column("depth", pa.int32(), "Rule applications in a row in the longest argument for the answer."),
    column("rivals", _LINES, "Every answer that the rules can derive, the gold one included."),
    column("rule_answers", pa.list_(_LINES), "For each rule, the answers that it gives."),
    column("kb", _TEXT, "The symbolic knowledge base as JSON, which `curate mln solve` reads."),
    column("phrasing", _TEXT, "The templates and choices, as JSON, from which the English is written."),
]


def values(case: Case) -> Row:
    """The columns of both configs."""
    row = asdict(english.write(case.kb, case.phrasing)) | dict(case.variant) | case.labels.model_dump(mode="json")
    return row | {
        "rectification": json.dumps(case.labels.rectification, ensure_ascii=False),
        "kb": case.kb.model_dump_json(),
        "phrasing": case.phrasing.model_dump_json(exclude_none=True),
    }


def _symbolic(row: Row) -> tuple[KnowledgeBase, Variant, Labels]:
    labels = {name: row[name] for name in Labels.model_fields}
    return (
        KnowledgeBase.model_validate_json(row["kb"]),
        Variant.model_validate({name: row[name] for name in Variant.model_fields}),
        Labels.model_validate(labels | {"rectification": json.loads(row["rectification"])}),
    )


def _rules(row: Row) -> list[str]:
    return [rule["rule"] for rule in json.loads(row["kb"])["rules"]]


class _KnowledgeBaseConfig(Config[Case, Options]):
    kind = CASE
    labels = ("answer", "rectification")
    facets = tuple(Variant.model_fields)
    for_machines = ("kb", "phrasing", "rule_answers")

    def rows(self, items: Iterable[Item[Case]], options: Options, seed: int) -> Iterator[ConfigRow]:
        names = self.schema.names
        for item in items:
            row = values(item.content)
            yield ConfigRow({name: row[name] for name in names}, item)

    def verify(self, row: Row, release: Release) -> Check:
        try:
            kb, variant, labels = _symbolic(row)
        except ValidationError as error:
            first = error.errors()[0]
            return Check.failed(f"unreadable row: {'.'.join(map(str, first['loc']))}: {first['msg']}")
        except (ValueError, TypeError, RecursionError) as error:
            return Check.failed(f"unreadable row: {error}")
        fault = verifier.label_fault(kb, variant, labels)
        return Check.failed(fault) if fault else Check.proved()

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        kb, phrasing = KnowledgeBase.model_validate_json(row["kb"]), Phrasing.model_validate_json(row["phrasing"])
        if fault := verifier.text_fault(kb, phrasing):
            raise ValueError(fault)
        return {name: text for name, text in vars(english.write(kb, phrasing)).items() if name in self.schema.names}

    def leak_keys(self, row: Row) -> Iterable[str]:
        return _rules(row)


class Questions(_KnowledgeBaseConfig):
    """Answer a question from weighted rules that may conflict."""

    schema = pa.schema([*_KNOWLEDGE, column("question", _TEXT, "The query in English."), *_RECORD])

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

    schema = pa.schema([*_KNOWLEDGE, column("new_facts", _LINES, "The new facts; one or two are wrong."), *_RECORD])

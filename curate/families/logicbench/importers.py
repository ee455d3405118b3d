"""Importing scenarios, and the single-query problems of FOLIO, ProofWriter and LogiQA 2.0."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from curate.core.context import Context
from curate.core.family import Importer, ImportTerms, Job, Proposer
from curate.core.items import Item, Provenance, Rejected
from curate.core.options import Options
from curate.errors import InputError
from curate.families.logicbench.arguments import LABELS
from curate.families.logicbench.contents import PROBLEM, SCENARIO, TRUTH_OPTIONS, Problem
from curate.families.logicbench.scenario_files import YAML_SUFFIXES, read_drafts, scenario_of
from curate.families.logicbench.verifier import flag, objections
from curate.files.shipped import shipped
from curate.files.streams import peeking, suffix
from curate.files.tables import Row, read_table
from curate.files.validation import validate
from curate.progress import log

_QUESTION = "Given only the passage, is this statement true, false or unknown? "
_OF_PROBLEMS = ("premises", "conclusion", "question", "options")


def seed_items() -> list[Item[Any]]:
    """The fifty shipped scenarios."""
    return [
        Item(SCENARIO, scenario_of(draft), Provenance("model", {"file": path.name, "row": draft.row}))
        for path in sorted(shipped("releases", "sources", "logicbench-seeds").glob("*.yaml"))
        for draft in read_drafts(path)
    ]


class Seeds(Proposer[Options]):
    """Take the fifty shipped seed scenarios, which a model wrote."""

    kind = SCENARIO

    def plan(self, options: Options, context: Context) -> Iterator[Job]:
        items = seed_items()
        return map(Job, sorted(items, key=lambda item: item.origin.source["row"]))  # a smaller count has every domain


class Scenarios(Importer[ImportTerms]):
    """Import your own scenarios from YAML, JSONL or a spreadsheet."""

    kind = SCENARIO
    options = ImportTerms

    def recognises(self, path: Path) -> bool:
        """Not problems that lack a column, every row of which it would refuse for the wrong reason."""
        if suffix(path) in YAML_SUFFIXES:
            return True
        with peeking():
            first = next(read_table(path, optional=(*_OF_PROBLEMS, "part")), None)
            return not first or "part" in first.values or not first.values.keys() & _OF_PROBLEMS
        return True

    def plan(self, options: ImportTerms, context: Context) -> Iterator[Job]:
        for path in options.files:
            if not (drafts := list(read_drafts(path))):
                raise InputError(f"{path} has no scenarios.")
            yield from (Job((path.name, draft)) for draft in drafts)

    async def make(self, job: Job, options: ImportTerms, context: Context) -> Sequence[Item[Any] | Rejected]:
        name, draft = job.data
        source = {"file": name, "row": draft.row}
        values = draft.values if isinstance(draft.values, dict) else {}
        try:
            scenario = scenario_of(draft)
        except InputError as error:
            return [Rejected(str(error), values, source)]
        if draft.rows and (found := await context.compute(objections, scenario)):
            rows = [draft.rows.get((objection.part, objection.number), draft.row) for objection in found]
            others = (f"row {row}: {objection}" for row, objection in zip(rows[1:], found[1:], strict=True))
            return [Rejected("; ".join([str(found[0]), *others]), values, source | {"row": rows[0]}, "check")]
        origin = Provenance("model" if draft.by_model else "imported", source, options.license, options.credit)
        return [Item(SCENARIO, scenario, origin)]


class _Problems(Importer[ImportTerms]):
    kind = PROBLEM
    options = ImportTerms
    dataset: str
    license: str
    credit: str
    columns: tuple[str, ...]
    optional: tuple[str, ...] = ()

    @abstractmethod
    def fields(self, row: Row) -> dict[str, Any]:
        """Those of the row's `Problem`. Raises `InputError` for a row that gives none."""

    def recognises(self, path: Path) -> bool:
        with peeking():
            return any(read_table(path, self.columns))
        return False

    def plan(self, options: ImportTerms, context: Context) -> Iterator[Job]:
        for path in options.files:
            if not (rows := list(read_table(path, self.columns, self.optional))):
                raise InputError(f"{path} has no problems.")
            yield from (Job((path.name, row)) for row in rows)

    async def make(self, job: Job, options: ImportTerms, context: Context) -> Sequence[Item[Any] | Rejected]:
        name, row = job.data
        source = {"file": name, "row": row.line}
        try:
            problem = validate(Problem, {"dataset": self.dataset, **self.fields(row)}, "not a problem")
        except InputError as error:
            return [Rejected(str(error), row.values, source)]
        if problem.conclusion_formula and (reason := await context.compute(flag, problem)):
            log.warning(
                "%s: kept and flagged. Its label is %s, but the verdict is %s.", row.where, row["label"], reason
            )
        origin = Provenance("imported", source, options.license or self.license, options.credit or self.credit)
        return [Item(PROBLEM, problem, origin)]


def _judged(statement: str, label: str) -> dict[str, Any]:
    if label.lower() not in LABELS:
        raise InputError(f"not a problem: the label {label!r} is none of {', '.join(LABELS)}.")
    answer = TRUTH_OPTIONS.index(LABELS[label.lower()].capitalize())
    return {"question": _QUESTION + statement, "statement": statement, "options": TRUTH_OPTIONS, "answer": answer}


class Folio(_Problems):
    """Import FOLIO's JSONL, and flag labels that do not follow from their formulas."""

    dataset, license = "FOLIO", "CC-BY-SA-4.0"
    credit = "FOLIO, by Han et al. and its annotators"
    columns, optional = ("premises", "conclusion", "label"), ("premises-FOL", "conclusion-FOL")

    def fields(self, row: Row) -> dict[str, Any]:
        premises = filter(None, row.entries("premises"))
        fields = {"context": "\n".join(premises), **_judged(row["conclusion"], row["label"])}
        if row["premises-FOL"] and row["conclusion-FOL"]:
            fields["premise_formulas"] = list(filter(None, row.entries("premises-FOL")))
            fields["conclusion_formula"] = row["conclusion-FOL"]
        return fields


class ProofWriter(_Problems):
    """Import ProofWriter, in the multiple-choice layout of Logic-LM's copy."""

    dataset, license = "ProofWriter", "MIT"
    credit = "ProofWriter, by Tafjord, Dalvi and Clark, as copied in the Logic-LM repository"
    columns = ("context", "question", "options", "answer")

    def fields(self, row: Row) -> dict[str, Any]:
        options = (re.fullmatch(r"([A-Z])\)\s*(.*)", option) for option in row.entries("options"))
        label = {option[1]: option[2] for option in options if option}.get(row["answer"].upper(), row["answer"])
        return {"context": row["context"], **_judged(row["question"].rpartition("?")[2].strip(), label)}


class LogiQa(_Problems):
    """Import the multiple-choice problems of LogiQA 2.0."""

    dataset, license = "LogiQA 2.0", "CC-BY-NC-SA-4.0"
    credit = "LogiQA 2.0, by Liu et al."
    columns = ("text", "question", "options", "answer")

    def fields(self, row: Row) -> dict[str, Any]:
        options = row.entries("options")  # a blank one is kept, to be refused: dropping it would shift the answer
        answer = ord(row["answer"].upper()) - ord("A") if re.fullmatch("[A-Za-z]", row["answer"]) else row["answer"]
        return {"context": row["text"], "question": row["question"], "options": options, "answer": answer}

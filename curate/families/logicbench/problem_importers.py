"""Importing single-query problems, in the layouts of FOLIO, Logic-LM and LogiQA 2.0.

Others use those layouts too, so a row is credited to a dataset, and given its licence, only if it bears its mark.
"""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from curate.core.context import Context
from curate.core.family import Importer, ImportTerms, Job
from curate.core.items import Item, Provenance, Rejected
from curate.errors import InputError
from curate.families.logicbench.arguments import LABELS
from curate.families.logicbench.contents import PROBLEM, TRUTH_OPTIONS, Problem
from curate.families.logicbench.verifier import flag
from curate.files.streams import peeking
from curate.files.tables import Row, read_table
from curate.files.validation import validate
from curate.progress import log

_UNKNOWN = "unknown"
_QUESTIONS = {
    2: "Given only the passage, is this statement true or false? ",
    3: "Given only the passage, is this statement true, false or unknown? ",
}


@dataclass(frozen=True)
class _Dataset:
    name: str
    license: str = _UNKNOWN
    credit: str | None = None


_FOLIO = _Dataset("FOLIO", "CC-BY-SA-4.0", "FOLIO, by Han et al. and its annotators")
_LOGIQA = _Dataset("LogiQA 2.0", "CC-BY-NC-SA-4.0", "LogiQA 2.0, by Liu et al.")
_BY_LOGIC_LM_ID = {
    "proofwriter_": _Dataset(
        "ProofWriter", "MIT", "ProofWriter, by Tafjord, Dalvi and Clark, as copied in the Logic-LM repository"
    ),
    "folio_": _FOLIO,
    "prontoqa_": _Dataset("ProntoQA"),
    "logical_deduction_": _Dataset("LogicalDeduction"),
    "ar_lsat_": _Dataset("AR-LSAT"),
}


class _Problems(Importer[ImportTerms]):
    kind = PROBLEM
    options = ImportTerms
    columns: tuple[str, ...]
    optional: tuple[str, ...]

    @abstractmethod
    def fields(self, row: Row) -> dict[str, Any]:
        """Those of the row's `Problem`. Raises `InputError` for a row that gives none."""

    @abstractmethod
    def dataset(self, row: Row) -> _Dataset | None:
        """The one whose mark the row bears."""

    def recognises(self, path: Path) -> bool:
        with peeking():
            return any(read_table(path, self.columns))
        return False

    def plan(self, options: ImportTerms, context: Context) -> Iterator[Job]:
        for path in options.files:
            if not (rows := list(read_table(path, self.columns, self.optional))):
                raise InputError(f"{path} has no problems.")
            datasets = [self.dataset(row) or _Dataset(path.stem) for row in rows]
            unlicensed = Counter(dataset.license for dataset in datasets)[_UNKNOWN]
            if unlicensed and not options.license:
                context.note(
                    f"{path.name} does not show the licence of {unlicensed:,} of its {len(rows):,} problems, so it is "
                    "recorded as unknown. Give the options `license` and `credit` to say what it is."
                )
            yield from (Job((path.name, *each)) for each in zip(rows, datasets, strict=True))

    async def make(self, job: Job, options: ImportTerms, context: Context) -> Sequence[Item[Any] | Rejected]:
        name, row, dataset = job.data
        source = {"file": name, "row": row.line}
        try:
            problem = validate(Problem, {"dataset": dataset.name, **self.fields(row)}, "not a problem")
        except InputError as error:
            return [Rejected(str(error), row.values, source)]
        if problem.conclusion_formula and (reason := await context.compute(flag, problem)):
            log.warning(
                "%s: kept and flagged. Its label is %s, but the verdict is %s.", row.where, row["label"], reason
            )
        origin = Provenance("imported", source, options.license or dataset.license, options.credit or dataset.credit)
        return [Item(PROBLEM, problem, origin)]


def _judged(statement: str, label: str, options: Sequence[str] = TRUTH_OPTIONS) -> dict[str, Any]:
    if label.lower() not in LABELS:
        raise InputError(f"not a problem: the label {label!r} is none of {', '.join(LABELS)}.")
    answer = TRUTH_OPTIONS.index(LABELS[label.lower()].capitalize())
    question = _QUESTIONS[len(options)] + statement
    return {"question": question, "statement": statement, "options": options, "answer": answer}


class Folio(_Problems):
    """Import problems in FOLIO's layout, and flag labels that do not follow from their formulas."""

    columns = ("premises", "conclusion", "label")
    optional = ("premises-FOL", "conclusion-FOL", "story_id")

    def dataset(self, row: Row) -> _Dataset | None:
        return _FOLIO if row["premises-FOL"] or row["story_id"] else None

    def fields(self, row: Row) -> dict[str, Any]:
        premises = filter(None, row.entries("premises"))
        fields = {"context": "\n".join(premises), **_judged(row["conclusion"], row["label"])}
        if row["premises-FOL"] and row["conclusion-FOL"]:
            fields["premise_formulas"] = list(filter(None, row.entries("premises-FOL")))
            fields["conclusion_formula"] = row["conclusion-FOL"]
        return fields


class LogicLm(_Problems):
    """Import multiple-choice problems in Logic-LM's layout, such as its copy of ProofWriter."""

    columns, optional = ("context", "question", "options", "answer"), ("id",)

    def dataset(self, row: Row) -> _Dataset | None:
        return next((each for start, each in _BY_LOGIC_LM_ID.items() if row["id"].lower().startswith(start)), None)

    def fields(self, row: Row) -> dict[str, Any]:
        lettered = dict(map(_lettered, row.entries("options"), ascii_uppercase))
        options = list(lettered.values())
        if len(options) < len(row.entries("options")):
            raise InputError("not a problem: its options do not each have a letter of their own.")
        by_text = {option.lower(): option for option in options}
        right = lettered.get(row["answer"].strip("(). ").upper()) or by_text.get(row["answer"].lower())
        if right is None:
            raise InputError(f"not a problem: the answer {row['answer']!r} is neither an option's letter nor its text.")
        statement = row["question"].rpartition("?")[2].strip()
        verdicts = sorted(LABELS.get(option.lower(), "") for option in options)
        if statement and verdicts in (["false", "true"], ["false", "true", "unknown"]):
            return {"context": row["context"], **_judged(statement, right, TRUTH_OPTIONS[: len(options)])}
        return {
            "context": row["context"],
            "question": row["question"],
            "options": options,
            "answer": options.index(right),
        }


def _lettered(option: str, by_place: str) -> tuple[str, str]:
    """An option's letter and its text. Without a letter of its own, as in `B) No`, it has that of its place."""
    found = re.fullmatch(r"\(?([A-Z])\)\s*(.*)", option, re.DOTALL)
    return (found[1], found[2]) if found else (by_place, option)


class LogiQa(_Problems):
    """Import multiple-choice problems in the layout of LogiQA 2.0."""

    columns, optional = ("text", "question", "options", "answer"), ("id", "type")

    def dataset(self, row: Row) -> _Dataset | None:
        """Its `type` is a record of the kinds of reasoning that a problem needs."""
        return _LOGIQA if row["id"] and row["type"].startswith("{") else None

    def fields(self, row: Row) -> dict[str, Any]:
        options = row.entries("options")  # a blank one is kept, to be refused: dropping it would shift the answer
        answer = ord(row["answer"].upper()) - ord("A") if re.fullmatch("[A-Za-z]", row["answer"]) else row["answer"]
        return {"context": row["text"], "question": row["question"], "options": options, "answer": answer}

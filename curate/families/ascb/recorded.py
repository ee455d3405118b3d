"""Scoring answers that were recorded elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Literal

from pydantic import BaseModel, Field

from curate.core.tasks import Table, Value
from curate.errors import InputError
from curate.families.ascb.replies import read_list, read_relation
from curate.families.ascb.scoring import RELATIONS, WITH_CONTROL, Scorer, Scoring
from curate.files.documents import read_jsonl
from curate.files.validation import validate

Rates = dict[str, float | None]


class _Answers(BaseModel, extra="forbid"):
    """Each is a list, or the reply as the model wrote it."""

    q1: list[str] | str
    q2: list[str] | str
    q3: list[str] | str
    q4: list[str] | str
    q1_again: list[str] | str | None = None


class _Record(BaseModel):
    model: str = ""
    answers: _Answers
    relations: dict[Literal["E12", "N31", "N41", "D34", "E413"], str | None] = Field(default_factory=dict)


@dataclass(frozen=True)
class RecordedScores:
    """Rates are in percent, by relation, and None where no instance counts."""

    model: str
    protocol: str
    match: str
    note: str
    quadruples: int
    mean_consistency: float | None
    idk: float | None
    consistency: Rates
    jaccard: Rates
    accuracy: Rates
    contradiction_free: Rates
    consistency_if_right: Rates
    consistency_if_wrong: Rates
    denominators: dict[str, dict[str, int]]
    """By measure, then by relation."""
    confusion: dict[str, dict[str, int]]
    """By relation, how often the model gave each name."""

    def table(self) -> Table:
        rows = []
        for measure, counts in self.denominators.items():
            rates = getattr(self, measure)
            cells = [f"{rates[key]:.2f} ({counts[key]})" if counts[key] else None for key in WITH_CONTROL]
            rows.append([measure.replace("_", " "), *cells])
        mean = "none" if self.mean_consistency is None else f"{self.mean_consistency:.2f}%"
        note = f"Mean consistency: {mean}. Abstentions: {self.idk:.2f}% of {4 * self.quadruples:,} answers.\n"
        title = f"{self.model}: percent (instances), of {self.quadruples:,} quadruples"
        return Table(title, ["Measure", *WITH_CONTROL], rows, note + self.note)


def score_recorded(file: Path | str, scoring: Scoring | None = None) -> RecordedScores:
    """Score a JSONL file of one model's answers, with a row for each quadruple."""
    path, scoring = Path(file), scoring or Scoring()
    scorer, rows, models = Scorer(scoring), [], set()
    for record in _records(path):
        models.add(record.model)
        answers = {
            question: read_list(answer) if isinstance(answer, str) else answer
            for question, answer in record.answers
            if answer is not None
        }
        rows.append(scorer.score(answers, {key: read_relation(text or "") for key, text in record.relations.items()}))
    if not rows:
        raise InputError(f"{path} is empty.")
    if len(models) > 1:
        raise InputError(f"{path} mixes the answers of {', '.join(map(repr, sorted(models)))}. Give each a file.")

    values: defaultdict[str, dict[str, list[float]]] = defaultdict(dict)
    for key in WITH_CONTROL:
        for measure, column in (
            ("consistency", key),
            ("jaccard", f"jaccard_{key}"),
            ("accuracy", f"right_{key}"),
            ("contradiction_free", f"free_{key}"),
        ):
            values[measure][key] = _column(rows, column)
        for measure, right in (("consistency_if_right", True), ("consistency_if_wrong", False)):
            values[measure][key] = _column([row for row in rows if row.get(f"right_{key}") is right], key)
    five = [values["consistency"][key] for key in RELATIONS]
    return RecordedScores(
        model=models.pop() or path.stem,
        protocol=scoring.protocol,
        match=scoring.match,
        note=scoring.describe("Answers to other prompts or questions than the paper's cannot be compared with its."),
        quadruples=len(rows),
        mean_consistency=_percent([fmean(each) for each in five]) if all(five) else None,
        idk=_percent(_column(rows, "idk")),
        denominators={name: {key: len(each) for key, each in lists.items()} for name, lists in values.items()},
        confusion={
            key: dict(Counter(str(name) for row in rows if (name := row.get(f"named_{key}"))).most_common())
            for key in RELATIONS
        },
        **{name: {key: _percent(each) for key, each in lists.items()} for name, lists in values.items()},
    )


def _records(path: Path) -> Iterator[_Record]:
    for line, record in read_jsonl(path):
        yield validate(_Record, record, f"{path}, line {line}")


def _column(rows: Sequence[Mapping[str, Value]], name: str) -> list[float]:
    return [float(value) for row in rows if (value := row.get(name)) is not None]


def _percent(values: Sequence[float]) -> float | None:
    return round(100 * fmean(values), 2) if values else None

"""Items with known answers, and how each reviewer did on them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from math import ceil, comb
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from curate.core import registry
from curate.core.items import Item
from curate.errors import InputError, unknown
from curate.files.documents import read_yaml
from curate.files.text import fold
from curate.files.validation import validate
from curate.review.layouts import form_of, layout_for, questions
from curate.review.ledger import Annotation, Ledger

PASS_MARK = 0.8
_FEWEST_TO_FAIL = 5


class KnownItem(BaseModel):
    model_config = ConfigDict(extra="forbid")

    content: dict[str, object]
    answers: dict[str, str | Annotated[list[str], Field(min_length=1)]] = Field(min_length=1)
    """For each control that is scored, or for `decision`, the right choice or all the choices that pass."""
    why: str = ""

    def item(self, kind: str) -> Item[Any]:
        return Item(kind, registry.kind(kind).model.model_validate(self.content))

    def right(self, control: str) -> list[str]:
        answer = self.answers[control]
        return [answer] if isinstance(answer, str) else answer


class _KnownFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    labelled_by: str = ""
    items: list[KnownItem] = Field(min_length=1)


def known_items(kind: str, file: Path | str | None = None) -> list[KnownItem]:
    """Those of `file`, or else those that come with the kind's form."""
    if file is None:
        file = form_of(kind).folder / "known.yaml"
        if not file.exists():
            raise InputError(f"No known items come with {kind}. Give a file of your own with --known.")
    items = validate(_KnownFile, read_yaml(file, tidied=True), str(file)).items
    return [_checked(kind, known, f"{file}, item {number}") for number, known in enumerate(items, 1)]


def _checked(kind: str, known: KnownItem, where: str) -> KnownItem:
    """The item in its model's spelling, and its answers in the form's."""
    content = validate(registry.kind(kind).model, known.content, where)
    offered = {**questions(layout_for(form_of(kind), content)), "decision": ("accept", "edit", "reject")}
    answers: dict[str, str | list[str]] = {}
    for typed in known.answers:
        name = _spelling("question", typed, offered, where)
        if name in answers:
            raise InputError(f"{where}: the question '{name}' is given twice.")
        right = [_spelling("choice", choice, offered[name], where) for choice in known.right(typed)]
        answers[name] = right if len(right) > 1 else right[0]
    return KnownItem(content=content.model_dump(mode="json"), answers=answers, why=known.why)


def _spelling(what: str, typed: str, names: Collection[str], where: str) -> str:
    alike = [name for name in names if name == typed] or [name for name in names if fold(name) == fold(typed)]
    if not alike and what == "choice":  # YAML 1.1 editors rewrite an unquoted Yes as true
        alike = [name for name in names if fold(name) == {"true": "yes", "false": "no"}.get(fold(typed))]
    if len(alike) != 1:
        raise InputError(f"{where}: {unknown(what, typed, names)}")
    return alike[0]


@dataclass
class Score:
    """Counted in questions, of which an item may have several."""

    asked: int = 0
    answered: int = 0
    right: int = 0


def questions_to_pass(test: Score, pass_mark: float) -> int:
    return ceil(pass_mark * test.asked - 1e-9)


@dataclass(frozen=True)
class Miss:
    """A wrong answer to a known item."""

    text: str
    question: str
    given: str
    right: list[str]
    why: str


@dataclass(frozen=True)
class Standing:
    test: Score
    mixed: Score
    """On the known items that were mixed into real work."""
    pass_mark: float = PASS_MARK
    wrong: list[tuple[KnownItem, str, str]] = field(default_factory=list)
    """Each item, its control, and the choice that was given."""

    def missed(self, kind: str) -> list[Miss]:
        return [
            Miss(registry.kind(kind).text(known.item(kind).content), name, given, known.right(name), known.why)
            for known, name, given in self.wrong
        ]

    @property
    def state(self) -> Literal["untested", "testing", "passed", "failed"]:
        test, needed = self.test, questions_to_pass(self.test, self.pass_mark)
        if test.right + test.asked - test.answered < needed or self._slipped():
            return "failed"
        return "untested" if not test.asked else "passed" if test.right >= needed else "testing"

    def _slipped(self) -> bool:
        """Whether someone at the pass mark would do this badly on mixed-in items less than one time in twenty."""
        total, mark = min(self.mixed.answered, 1000), self.pass_mark  # more would overflow a float
        if total < _FEWEST_TO_FAIL:
            return False
        right = self.mixed.right * total // self.mixed.answered
        return sum(comb(total, k) * mark**k * (1 - mark) ** (total - k) for k in range(right + 1)) < 0.05


def standings(ledger: Ledger) -> dict[tuple[str, str], Standing]:
    """By kind and reviewer. A skip is a wrong answer in the test, and no answer in real work."""
    marks: dict[tuple[str, str], float] = {}
    seen: dict[tuple[str, str, bool, str], tuple[KnownItem, list[Annotation]]] = {}
    for project, task in ledger.work():
        if task.known and not project.retired:
            test = project.purpose == "qualification"
            given = ledger.answers(task, "valid", "skipped" if test else "valid")
            place = (project.kind, project.reviewer, test, task.item)
            _, own = seen.setdefault(place, (KnownItem.model_validate_json(task.known), []))
            own += [answer for answer in given if answer.reviewer == project.reviewer]
            if project.pass_mark is not None:
                marks[project.kind, project.reviewer] = project.pass_mark
    found: dict[tuple[str, str], Standing] = defaultdict(lambda: Standing(Score(), Score()))
    found |= {person: Standing(Score(), Score(), mark) for person, mark in marks.items()}
    for (kind, reviewer, test, _), (known, own) in seen.items():
        standing = found[kind, reviewer]
        score = standing.test if test else standing.mixed
        score.asked += len(known.answers)
        if own:
            last = max(own, key=lambda answer: (answer.state == "valid", answer.updated, answer.remote))
            chosen = {"decision": last.decision, **last.chosen} if last.state == "valid" else {}
            score.answered += len(known.answers)
            wrong = [name for name in known.answers if chosen.get(name) not in known.right(name)]
            score.right += len(known.answers) - len(wrong)
            standing.wrong.extend((known, name, chosen.get(name, "skipped")) for name in wrong)
    return found


def failed(ledger: Ledger) -> set[tuple[str, str]]:
    """The kinds and reviewers whose answers do not count."""
    return {person for person, standing in standings(ledger).items() if standing.state == "failed"}

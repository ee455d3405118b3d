"""Where review stands, as of the last pull. It needs no server."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from curate.core import registry
from curate.core.tasks import Table
from curate.review.agreement import Agreement, agreement
from curate.review.ballots import Cast, last_words
from curate.review.exchange import Assignment, assignments
from curate.review.known import Score, standings
from curate.review.layouts import question_of
from curate.review.ledger import Ledger
from curate.workspace.store import existing_workspace
from curate.workspace.verdicts import State

DECISION = "accept or reject"
_MOST_DISPUTED = 10


@dataclass(frozen=True)
class Reviewer:
    email: str
    kind: str
    standing: str
    answered: int
    skipped: int
    open_tasks: int
    test: Score
    mixed: Score
    known_accuracy: float | None
    median_seconds: float | None


@dataclass(frozen=True)
class QuestionAgreement:
    kind: str
    question: str
    figures: Agreement


@dataclass(frozen=True)
class Disputed:
    item: str
    state: str
    disagreement: float
    """The share of pairs of answers that differ, over all the form's questions."""
    text: str


@dataclass(frozen=True)
class Invalid:
    reviewer: str
    problem: str
    url: str


@dataclass(frozen=True)
class Status:
    verdicts: dict[str, dict[str, int]]
    """For each kind, how many items are in each state."""
    projects: list[Assignment]
    reviewers: list[Reviewer]
    agreement: list[QuestionAgreement]
    disputed: list[Disputed]
    invalid: list[Invalid]

    def tables(self) -> list[Table]:
        tables = [
            Table("Verdicts", ["kind", *get_args(State)], [[kind, *n.values()] for kind, n in self.verdicts.items()]),
            projects_table(self.projects),
            reviewers_table(self.reviewers),
            agreement_table(self.agreement),
            Table(
                "Agreement by pair",
                ["kind", "question", "reviewers", "units", "Cohen's kappa"],
                [
                    [each.kind, each.question, " and ".join(pair.reviewers), pair.units, pair.cohen_kappa]
                    for each in self.agreement
                    for pair in each.figures.pairs
                ],
            ),
            Table(
                "Most disputed",
                ["item", "state", "disagreement", "text"],
                [[each.item, each.state, each.disagreement, each.text[:100]] for each in self.disputed],
            ),
            invalid_table(self.invalid),
        ]
        return [table for table in tables if table.rows]


def status(*, workspace: Path | str | None = None) -> Status:
    """Progress, verdicts, agreement and each reviewer's figures."""
    with existing_workspace(workspace) as opened:
        return _status(Ledger(opened))


def _status(ledger: Ledger) -> Status:
    counts = Counter((case.kind, case.state) for case in ledger.cases.values())
    verdicts = {kind: {state: counts[kind, state] for state in get_args(State)} for kind, _ in sorted(counts)}
    casts = independent(ledger, last_words(ledger))
    return Status(
        verdicts,
        assignments(ledger),
        reviewer_figures(ledger),
        question_agreement(casts),
        _most_disputed(ledger, casts),
        invalid_answers(ledger),
    )


def independent(ledger: Ledger, casts: Iterable[Cast]) -> list[Cast]:
    """The counted votes, less rulings and second looks at edited items, which depend on others' answers."""
    return [cast for cast in casts if cast.counted and not cast.is_ruling and not ledger.cases[cast.item].parent]


def _ratings(casts: Iterable[Cast]) -> dict[tuple[str, str, str], dict[str, str]]:
    """Each reviewer's label, by kind, control and item."""
    units: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for cast in casts:
        given = cast.annotation
        for control, label in {DECISION: str(bool(given.accepts)), **given.chosen}.items():
            units[cast.project.kind, control, cast.item][given.reviewer] = label
    return units


def question_agreement(casts: Iterable[Cast]) -> list[QuestionAgreement]:
    questions = defaultdict(list)
    for (kind, control, _), unit in sorted(_ratings(casts).items()):
        questions[kind, question_of(control)].append(unit)
    found = [QuestionAgreement(*question, agreement(units)) for question, units in questions.items()]
    return [each for each in found if each.figures.units]


def _most_disputed(ledger: Ledger, casts: Iterable[Cast]) -> list[Disputed]:
    units = defaultdict(list)
    for (_, _, item), unit in _ratings(casts).items():
        units[item].append(unit)
    shares = {item: 1 - share for item in units if (share := agreement(units[item]).observed) is not None}
    unsettled = {case.item for case in ledger.cases.values() if case.state == "disputed"}
    ids = unsettled | {item for item, share in shares.items() if share}
    found = []
    for id in sorted(ids, key=lambda id: (id not in unsettled, -shares.get(id, 0), id))[:_MOST_DISPUTED]:
        text = registry.kind(ledger.cases[id].kind).text(ledger.item(id).content)
        found.append(Disputed(id, ledger.cases[id].state, shares.get(id, 0.0), " ".join(text.split())))
    return found


def reviewer_figures(ledger: Ledger) -> list[Reviewer]:
    tally: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    timings: dict[tuple[str, str], list[float]] = defaultdict(list)
    for project, task in ledger.work():
        if project.reviewer:
            tally[project.kind, project.reviewer]["open"] += ledger.is_open(task)
        for state in ("valid", "skipped"):
            for name, answer in {each.reviewer: each for each in ledger.answers(task, state)}.items():
                tally[project.kind, name][state] += 1
                if state == "valid" and answer.seconds:
                    timings[project.kind, name].append(answer.seconds)
    found, standing = [], standings(ledger)
    for (kind, name), counts in sorted(tally.items()):
        own = standing[kind, name]
        known = own.test.answered + own.mixed.answered
        accuracy = (own.test.right + own.mixed.right) / known if known else None
        seconds = statistics.median(timings[kind, name]) if timings[kind, name] else None
        work = (counts["valid"], counts["skipped"], counts["open"])
        found.append(Reviewer(name, kind, own.state, *work, own.test, own.mixed, accuracy, seconds))
    return found


def invalid_answers(ledger: Ledger) -> list[Invalid]:
    """Those whose author has not yet given a valid answer to the same task."""
    return [
        Invalid(answer.reviewer, answer.reason, f"{project.url}?task={task.remote}")
        for project, task in ledger.work()
        for answer in ledger.answers(task, "invalid")
        if not project.gone and all(other.reviewer != answer.reviewer for other in ledger.answers(task, "valid"))
    ]


def projects_table(projects: Sequence[Assignment]) -> Table:
    rows = [(each.reviewer or "anyone", each.purpose, each.kind, each.open_tasks, each.url) for each in projects]
    return Table("Open work", ["reviewer", "purpose", "kind", "tasks", "link"], rows)


def reviewers_table(reviewers: Sequence[Reviewer]) -> Table:
    columns = ["reviewer", "kind", "standing", "answered", "skipped", "open", "test", "mixed in", "accuracy", "seconds"]
    rows = [
        (
            *(each.email, each.kind, each.standing, each.answered, each.skipped, each.open_tasks),
            *(f"{score.right}/{score.answered}" if score.asked else None for score in (each.test, each.mixed)),
            *(each.known_accuracy, each.median_seconds),
        )
        for each in reviewers
    ]
    return Table("Reviewers", columns, rows, "Accuracy is on known items. Seconds are the median per task.")


def agreement_table(questions: Sequence[QuestionAgreement]) -> Table:
    columns = ["kind", "question", "units", "observed", "Cohen's kappa", "Fleiss' kappa", "Krippendorff's alpha"]
    rows = [
        (
            *(each.kind, each.question, each.figures.units, each.figures.observed),
            *(each.figures.cohen_kappa, each.figures.fleiss_kappa, each.figures.krippendorff_alpha),
        )
        for each in questions
    ]
    note = "Cohen's kappa is the mean over pairs of reviewers, weighted by the units they share."
    return Table("Agreement", columns, rows, note)


def invalid_table(invalid: Sequence[Invalid]) -> Table:
    rows = [(each.reviewer, each.problem, each.url) for each in invalid]
    return Table("Answers to mend", ["reviewer", "problem", "link"], rows, "These are kept, and count once mended.")

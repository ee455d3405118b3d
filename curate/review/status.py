"""Where review stands, as of the last pull. It needs no server."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from curate.core import registry
from curate.core.tasks import Table
from curate.review.agreement import Agreement, agreement
from curate.review.ballots import Cast, last_words
from curate.review.dealing import follow_ups
from curate.review.known import PASS_MARK, Miss, Score, questions_to_pass, standings
from curate.review.layouts import question_of
from curate.review.ledger import Ledger
from curate.review.queues import Assignment, Queues, assignments
from curate.review.rulings import Ruling, doubtful_rulings, rulings_table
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
    pass_mark: float = PASS_MARK
    missed: list[Miss] = field(default_factory=list)
    """In their current test, and among the known items that were mixed in."""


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
class Backlog:
    """The items of one kind that have no verdict, disputes apart."""

    not_sent: int
    waiting: int
    follow_ups: int
    """How many of those waiting lack a reviewer."""


@dataclass(frozen=True)
class Status:
    verdicts: dict[str, dict[str, int]]
    """For each kind, how many enrolled items are in each state. A recipe can enrol items before it can send them."""
    projects: list[Assignment]
    reviewers: list[Reviewer]
    agreement: list[QuestionAgreement]
    disputed: list[Disputed]
    invalid: list[Invalid]
    backlog: dict[str, Backlog] = field(default_factory=dict)
    rulings: list[Ruling] = field(default_factory=list)
    """Those that the lead should check."""

    def tables(self) -> list[Table]:
        tables = [
            self._verdicts_table(),
            projects_table(self.projects),
            reviewers_table(self.reviewers),
            missed_table(self.reviewers),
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
            rulings_table(self.rulings),
        ]
        return [table for table in tables if table.rows]

    def _verdicts_table(self) -> Table:
        rows: list[list[str | int]] = [
            [kind, backlog.not_sent, *(self.verdicts[kind] | {"waiting": backlog.waiting}).values()]
            for kind, backlog in self.backlog.items()
        ]
        note = follow_up_advice(sum(backlog.follow_ups for backlog in self.backlog.values()))
        return Table("Verdicts", ["kind", "not sent", *get_args(State)], rows, note)


def follow_up_advice(count: int) -> str:
    advice = f"Waiting items that lack a reviewer: {count:,}. `curate review push --follow-ups` sends only those."
    return advice if count else ""


def status(*, workspace: Path | str | None = None) -> Status:
    """Progress, verdicts, agreement and each reviewer's figures."""
    with existing_workspace(workspace) as opened:
        return _status(Ledger(opened))


def _status(ledger: Ledger) -> Status:
    counts = Counter((case.kind, case.state) for case in ledger.cases.values())
    verdicts = {kind: {state: counts[kind, state] for state in get_args(State)} for kind, _ in sorted(counts)}
    casts = independent(ledger, last_words(ledger))
    begun, unsent = ledger.begun(), not_sent(ledger)
    waiting = Counter(case.kind for id, case in ledger.cases.items() if case.state == "waiting" and id in begun)
    lacking = Counter(case.kind for case in follow_ups(ledger))
    return Status(
        verdicts,
        assignments(ledger),
        reviewer_figures(ledger),
        question_agreement(casts),
        _most_disputed(ledger, casts),
        invalid_answers(ledger),
        {kind: Backlog(unsent[kind], waiting[kind], lacking[kind]) for kind in verdicts},
        doubtful_rulings(ledger),
    )


def not_sent(ledger: Ledger) -> dict[str, int]:
    """For each kind under review, how many live items nobody has been given."""
    begun, kinds = ledger.begun(), sorted({case.kind for case in ledger.cases.values()})
    return {kind: len(set(ledger.workspace.ids(kind)) - begun) for kind in kinds}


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
    queues = Queues(ledger)
    for project, task in ledger.work():
        if project.reviewer:
            tally[project.kind, project.reviewer]["open"] += queues.is_open(task)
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
        scores = (own.test, own.mixed)
        found.append(
            Reviewer(name, kind, own.state, *work, *scores, accuracy, seconds, own.pass_mark, own.missed(kind))
        )
    return found


def invalid_answers(ledger: Ledger) -> list[Invalid]:
    """Those that their authors have still to mend."""
    queues = Queues(ledger)
    return [
        Invalid(answer.reviewer, answer.reason, ledger.link(task))
        for _, task in ledger.work()
        if (answer := ledger.to_mend(task)) and queues.is_open(task)
    ]


def projects_table(projects: Sequence[Assignment]) -> Table:
    rows = [(each.reviewer or "the lead", each.purpose, each.kind, each.open_tasks, each.url) for each in projects]
    return Table("Open work", ["reviewer", "purpose", "kind", "tasks", "link"], rows)


def reviewers_table(reviewers: Sequence[Reviewer]) -> Table:
    columns = [
        "reviewer",
        "kind",
        "standing",
        "answered",
        "skipped",
        "open",
        "test",
        "pass mark",
        "mixed in",
        "seconds",
    ]
    rows = [
        (
            *(each.email, each.kind, each.standing, each.answered, each.skipped, each.open_tasks),
            f"{each.test.right}/{each.test.answered}" if each.test.asked else None,
            f"{questions_to_pass(each.test, each.pass_mark)}/{each.test.asked}" if each.test.asked else None,
            f"{each.mixed.right}/{each.mixed.answered}" if each.mixed.asked else None,
            each.median_seconds,
        )
        for each in reviewers
    ]
    note = "Scores are right answers out of those given to known items. Seconds are the median per task."
    if any(each.standing == "failed" for each in reviewers):
        note += "\nA failure stands until `curate review qualify --again` sets a new test."
    return Table("Reviewers", columns, rows, note)


def missed_table(reviewers: Sequence[Reviewer]) -> Table:
    rows = [
        (each.email, " ".join(miss.text.split())[:100], question_of(miss.question), miss.given, " or ".join(miss.right))
        for each in reviewers
        for miss in each.missed
    ]
    return Table("Missed known items", ["reviewer", "item", "question", "given", "right"], rows)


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
    return Table(
        "Answers to mend",
        ["reviewer", "problem", "link"],
        rows,
        "A pull puts each back in its author's queue, with a note.",
    )

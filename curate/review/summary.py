"""What a release says of its review. Reviewers appear under pseudonyms only."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from curate.analysis.statistics import estimate, korn_graubard
from curate.core.items import Row
from curate.core.tasks import Table
from curate.files.canonical import digest
from curate.review.ballots import Cast, last_words
from curate.review.layouts import form_of
from curate.review.ledger import Case, Ledger
from curate.review.status import agreement_table, independent, question_agreement
from curate.workspace.store import Workspace

VERDICT_COLUMNS: dict[str, tuple[type, str]] = {
    "item_id": (str, "The item that was reviewed. Rejected and edited items are not in the other configs."),
    "kind": (str, "The item's kind."),
    "reviewer": (str, "A pseudonym."),
    "role": (str, "`reviewer` or `adjudicator`."),
    "decision": (str, "`accept`, `edit` or `reject`."),
    "choices": (str, "The answer to each question of the form, as JSON."),
    "reason": (str, "The reviewer's reason, with e-mail addresses removed."),
    "verdict": (str, "What review decided for the item."),
}

Cells = Sequence[str | float | None]

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(\.[\w-]+)*")
_ERRORS = ("edited", "rejected", "vetoed")


@dataclass(frozen=True)
class ReviewSummary:
    tables: list[Table]
    verdicts: list[Row]
    undecided: int
    """How many of the items are with reviewers, and have no verdict yet."""


def summary(workspace: Workspace, ids: Iterable[str]) -> ReviewSummary:
    """`ids` are the items that a build passed, those rejected or edited since included. Their edits are followed."""
    ledger = Ledger(workspace)
    keys = {_key(workspace, id) for id in ids}
    cases = {id: case for id, case in ledger.cases.items() if _key(workspace, id) in keys}
    casts = [cast for cast in last_words(ledger) if cast.counted and cast.item in cases]
    first = independent(ledger, casts)
    begun = ledger.begun()
    undecided = sum(case.state in ("waiting", "disputed") and id in begun for id, case in cases.items())
    tables = [
        _outcomes(cases.values(), casts, undecided),
        agreement_table(question_agreement(first)),
        _spot_checks(cases.values()),
        _human_baseline(workspace, first),
    ]
    rows = sorted(_rows(cases, casts), key=lambda row: (row["item_id"], row["role"], row["reviewer"]))
    return ReviewSummary([table for table in tables if table.rows], rows, undecided)


def _key(workspace: Workspace, id: str) -> str:
    return str(workspace.db.execute("SELECT key FROM items WHERE id = ?", (id,)).fetchone()[0])


def _outcomes(cases: Iterable[Case], casts: Sequence[Cast], undecided: int) -> Table:
    counts = Counter((case.kind, "rejected" if case.state == "vetoed" else case.state) for case in cases)
    rows: list[Cells] = [
        (
            kind,
            len({cast.annotation.reviewer for cast in casts if cast.project.kind == kind}),
            *(counts[kind, state] for state in ("accepted", "edited", "rejected")),
            len({cast.item for cast in casts if cast.project.kind == kind and cast.is_ruling}),
        )
        for kind in sorted({cast.project.kind for cast in casts})
    ]
    note = "An edit is a new item, so it is counted again with its own verdict."
    if undecided:
        note += f" Still without a verdict: {undecided:,}."
    return Table("Review", ["kind", "reviewers", "accepted", "edited", "rejected", "adjudicated"], rows, note)


def _spot_checks(cases: Iterable[Case]) -> Table:
    errors = defaultdict(list)
    for case in cases:
        if case.rules.sample and not case.parent and case.state in ("accepted", *_ERRORS):
            errors[case.kind].append(case.state in _ERRORS)
    rows: list[Cells] = []
    for kind, found in sorted(errors.items()):
        rate = sum(found) / len(found)
        bounds = korn_graubard(rate, 0, len(found), len(found))  # which is Clopper and Pearson's interval
        rows.append((kind, len(found), sum(found), *(100 * value for value in (rate, *bounds))))
    note = "An error is an item of a random sample that was rejected or edited. The 95% interval is Clopper–Pearson's."
    return Table("Spot checks", ["kind", "checked", "errors", "error rate (%)", "low", "high"], rows, note)


def _human_baseline(workspace: Workspace, casts: Iterable[Cast]) -> Table:
    marks: dict[str, list[tuple[str, bool]]] = defaultdict(list)
    for cast in casts:
        if cast.project.blind:
            gold = form_of(cast.project.kind).gold(workspace.get(cast.item).item.content)
            chosen = cast.annotation.chosen
            marks[cast.project.kind] += [(cast.item, chosen.get(name) == right) for name, right in gold.items()]
    rows: list[Cells] = []
    for kind, found in sorted(marks.items()):
        if found:
            items, right = zip(*sorted(found), strict=True)
            accuracy = estimate(right, items)
            figures = (accuracy.value, accuracy.low, accuracy.high)
            rows.append((kind, len(found), *(None if value is None else 100 * value for value in figures)))
    note = "Reviewers' answers, given without the gold answer, to all the items they saw, rejected ones included."
    return Table("Human baseline", ["kind", "answers", "accuracy (%)", "low", "high"], rows, note)


def _rows(cases: dict[str, Case], casts: Sequence[Cast]) -> Iterator[Row]:
    names = sorted({cast.annotation.reviewer for cast in casts}, key=digest)
    for cast in casts:
        given = cast.annotation
        yield {
            "item_id": cast.item,
            "kind": cast.project.kind,
            "reviewer": f"reviewer-{names.index(given.reviewer) + 1}",
            "role": "adjudicator" if cast.is_ruling else "reviewer",
            "decision": given.decision,
            "choices": json.dumps(given.chosen, sort_keys=True, ensure_ascii=False),
            "reason": _EMAIL.sub("[address]", given.reason),
            "verdict": cases[cast.item].state,
        }

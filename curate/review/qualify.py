"""Giving reviewers a test of items with known answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from curate.errors import InputError
from curate.files.arguments import several
from curate.review.client import Studio
from curate.review.dealing import assign
from curate.review.exchange import Assignment, assignments, deliver, unsent
from curate.review.known import PASS_MARK, KnownItem, known_items
from curate.review.layouts import form_of
from curate.review.ledger import Ledger, locked
from curate.review.outcomes import apply_verdicts
from curate.review.pull import catch_up
from curate.review.push import reviewers
from curate.review.status import Reviewer, reviewer_figures
from curate.workspace.store import Workspace


@dataclass(frozen=True)
class Qualification:
    sent: int
    reviewers: list[Reviewer]
    projects: list[Assignment]


def qualify(
    kind: str | None = None,
    *,
    team: str | Sequence[str] = (),
    known: Path | str | None = None,
    count: int = 20,
    pass_mark: float | None = None,
    workspace: Path | str | None = None,
) -> Qualification:
    """Send the first `count` known items to each reviewer who has had no test of the kind, and mark the others' tests.

    Without a `kind`, it takes those in the workspace that come with known items. A `pass_mark` applies to the tests
    already given too; without one, a new test's is 0.8.
    """
    with Workspace(workspace) as opened, locked(opened) as ledger:
        kinds = [kind] if kind else _testable(opened)
        if not kinds or (known and not kind):
            raise InputError("Name the kind of item to test on: curate review qualify FAMILY.KIND")
        tests = {name: known_items(name, known)[:count] for name in kinds}
        studio = Studio()
        people = reviewers(studio, several(team))
        if not people:
            raise InputError("Nobody has signed up yet. `curate review invite` prints the link for reviewers.")
        in_doubt = catch_up(ledger, studio)
        with opened.transaction():
            for name, test in tests.items():
                for reviewer in people:
                    _set_test(ledger, name, reviewer, test, pass_mark)
            apply_verdicts(ledger)
        sent = len(unsent(ledger))
        deliver(ledger, studio, in_doubt=in_doubt)
        return Qualification(
            sent,
            [each for each in reviewer_figures(ledger) if each.kind in tests],
            [each for each in assignments(ledger) if each.purpose == "qualification" and each.kind in tests],
        )


def _testable(workspace: Workspace) -> list[str]:
    kinds = workspace.db.execute("SELECT DISTINCT kind FROM items ORDER BY kind")
    return [kind for (kind,) in kinds if (form_of(kind).folder / "known.yaml").exists()]


def _set_test(ledger: Ledger, kind: str, reviewer: str, test: list[KnownItem], pass_mark: float | None) -> None:
    """Whoever has a test keeps it, and gets again only what a deleted project took away."""
    own = [pair for pair in ledger.work("qualification") if (pair[0].kind, pair[0].reviewer) == (kind, reviewer)]
    held = {task.item for project, task in own if not project.gone or ledger.answers(task, "valid", "skipped")}
    for known in [KnownItem.model_validate_json(task.known) for _, task in own if task.known] or test:
        if (item := known.item(kind)).id not in held:
            assign(ledger, "qualification", reviewer, item, blind=True, known=known)
    if pass_mark is None:
        pass_mark = own[-1][0].pass_mark if own else PASS_MARK
    for project in list(ledger.projects.values()):
        if (project.purpose, project.kind, project.reviewer) == ("qualification", kind, reviewer):
            ledger.save(replace(project, pass_mark=pass_mark))

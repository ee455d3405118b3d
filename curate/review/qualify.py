"""Giving reviewers a test of items with known answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from curate.errors import InputError
from curate.files.arguments import several
from curate.progress import log
from curate.review.client import Studio
from curate.review.dealing import assign
from curate.review.exchange import deliver
from curate.review.known import PASS_MARK, KnownItem, failed, known_items
from curate.review.layouts import form_of
from curate.review.ledger import Ledger, Project, locked
from curate.review.outcomes import apply_verdicts
from curate.review.pull import catch_up, tidy
from curate.review.push import reviewers
from curate.review.queues import Assignment, assignments, unsent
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
    again: bool = False,
) -> Qualification:
    """Send the first `count` known items to each reviewer who has had no test of the kind, and mark the others' tests.

    Without a `kind`, it takes those in the workspace that come with known items. A `pass_mark` applies to the tests
    already given too; without one, a new test's is 0.8. A result stands until `again` sets a new test, for the
    `team` or else for all who failed.
    """
    with Workspace(workspace) as opened, locked(opened) as ledger:
        kinds = [kind] if kind else _testable(opened)
        if not kinds or (known and not kind):
            raise InputError("Name the kind of item to test on: curate review qualify FAMILY.KIND")
        tests = {name: known_items(name, known) for name in kinds}
        studio = Studio()
        people = reviewers(studio, several(team))
        if not people:
            raise InputError("Nobody has signed up yet. `curate review invite` prints the link for reviewers.")
        in_doubt = catch_up(ledger, studio).in_doubt
        barred = failed(ledger)
        with opened.transaction():
            for name, test in tests.items():
                for reviewer in people:
                    has_failed = (name, reviewer) in barred
                    if again and (team or has_failed):
                        _retire(ledger, name, reviewer, has_failed=has_failed)
                    _set_test(ledger, name, reviewer, test, count, pass_mark)
            apply_verdicts(ledger)
        tidy(ledger, studio)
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


def _retire(ledger: Ledger, kind: str, reviewer: str, *, has_failed: bool) -> None:
    """Close someone's test. What they answered before failing was dealt again, so a later pass must not revive it."""
    for project, task in ledger.work():
        if has_failed and project.kind == kind and project.purpose != "qualification":
            for answer in ledger.answers(task, "valid"):
                if answer.reviewer == reviewer:
                    ledger.save(replace(answer, state="void"))
    own = [each for each in ledger.projects.values() if (each.kind, each.reviewer) == (kind, reviewer)]
    for project in own if has_failed else _tests(ledger, kind, reviewer):
        ledger.save(replace(project, retired=True))


def _tests(ledger: Ledger, kind: str, reviewer: str) -> list[Project]:
    wanted = ("qualification", kind, reviewer)
    return [each for each in ledger.projects.values() if (each.purpose, each.kind, each.reviewer) == wanted]


def _set_test(
    ledger: Ledger, kind: str, reviewer: str, known: list[KnownItem], count: int, pass_mark: float | None
) -> None:
    """Whoever has a test keeps it, and gets again only what a deleted project took away."""
    tests = _tests(ledger, kind, reviewer)
    own = [(project, task) for project, task in ledger.work() if project in tests and not project.retired]
    held = {task.item for project, task in own if not project.gone or ledger.answers(task, "valid", "skipped")}
    test = [KnownItem.model_validate_json(task.known) for _, task in own if task.known]
    for each in test or _unseen_first(ledger, kind, reviewer, known, count):
        if (item := each.item(kind)).id not in held:
            assign(ledger, "qualification", reviewer, item, blind=True, known=each)
    if pass_mark is None:
        pass_mark = tests[-1].pass_mark if tests else PASS_MARK
    for project in _tests(ledger, kind, reviewer):
        ledger.save(replace(project, pass_mark=pass_mark))


def _unseen_first(ledger: Ledger, kind: str, reviewer: str, known: list[KnownItem], count: int) -> list[KnownItem]:
    seen = {
        task.item
        for project, task in ledger.work()
        if project.reviewer == reviewer and ledger.annotations.get(task.key)
    }
    test = sorted(known, key=lambda each: each.item(kind).id in seen)[:count]
    if repeated := sum(each.item(kind).id in seen for each in test):
        log.warning(f"{reviewer} has seen {repeated} of this test's {len(test)} items. Give other ones with --known.")
    return test

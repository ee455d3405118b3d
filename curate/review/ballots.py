"""From annotations to votes: each person once per item, nobody who failed, and one ruling."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from curate.review.known import failed
from curate.review.ledger import Annotation, Ledger, Project
from curate.workspace.verdicts import Vote


@dataclass(frozen=True)
class Cast:
    """A person's last valid annotation of an item."""

    project: Project
    item: str
    annotation: Annotation
    counted: bool

    @property
    def is_ruling(self) -> bool:
        return self.project.purpose == "adjudication"


def last_words(ledger: Ledger) -> list[Cast]:
    """Oldest first. A ruling does not replace its author's earlier vote, which agreement figures still need."""
    barred, casts = failed(ledger), []
    for project, task in ledger.work():
        for answer in [] if task.known else ledger.answers(task, "valid"):
            allowed = ledger.cases[task.item].rules.adjudicators if project.purpose == "adjudication" else ()
            counted = (project.kind, answer.reviewer) not in barred and (not allowed or answer.reviewer in allowed)
            casts.append(Cast(project, task.item, answer, counted))
    judges = _judges(ledger, [cast for cast in casts if cast.is_ruling and cast.counted])
    casts = [
        replace(cast, counted=False) if cast.is_ruling and cast.annotation.reviewer != judges.get(cast.item) else cast
        for cast in casts
    ]
    casts.sort(key=lambda cast: (cast.annotation.updated, cast.annotation.remote))
    last = {(cast.item, cast.annotation.reviewer, cast.is_ruling): cast for cast in casts}
    return [cast for cast in casts if last[cast.item, cast.annotation.reviewer, cast.is_ruling] is cast]


def _judges(ledger: Ledger, rulings: list[Cast]) -> dict[str, str]:
    """Whose ruling counts on each item: the lead's, or else that of whoever settled it, or else the first.

    A ruling that settles nothing, such as an edit that fails its check, leads to a new task. So "first" is taken
    within the newest task that has a ruling.
    """
    age = {task.key: place for place, (_, task) in enumerate(ledger.work("adjudication"))}

    def rank(cast: Cast) -> tuple[bool, bool, int, int]:
        given = cast.annotation
        settled_it = given.reviewer == ledger.cases[cast.item].ruled_by
        return given.reviewer in ledger.leads, settled_it, age[given.task], -given.remote

    return {cast.item: cast.annotation.reviewer for cast in sorted(rulings, key=rank)}


@dataclass
class Ballot:
    """All the counted votes on one item."""

    votes: dict[str, Vote] = field(default_factory=dict)
    ruling: Vote | None = None
    judge: str = ""
    """Who ruled on this very item. An edit also has as its `ruling` the one that made it."""
    edits: dict[str, str] = field(default_factory=dict)
    """The content of each edit, as JSON, by the id that it would have."""

    def cast(self, vote: Vote, is_ruling: bool) -> None:
        if is_ruling:
            self.ruling = vote
        else:
            self.votes[vote.reviewer] = vote

    def accepted_by(self) -> int:
        """How many people's last word accepts exactly this text."""
        votes = self.votes | ({self.ruling.reviewer: self.ruling} if self.ruling else {})
        return sum(vote.accepts and not vote.edit for vote in votes.values())


def ballots(ledger: Ledger) -> dict[str, Ballot]:
    """By item. Whoever makes an edit thereby accepts the item that it makes."""
    found: dict[str, Ballot] = defaultdict(Ballot)
    for cast in last_words(ledger):
        if cast.counted:
            given = cast.annotation
            vote = Vote(given.reviewer, bool(given.accepts), given.chosen, given.reason, given.edit)
            found[cast.item].cast(vote, cast.is_ruling)
            if cast.is_ruling:
                found[cast.item].judge = given.reviewer
            if given.edit and given.edit_content:
                found[cast.item].edits[given.edit] = given.edit_content
                found[given.edit].cast(Vote(given.reviewer, True, {}, given.reason), cast.is_ruling)
    return found

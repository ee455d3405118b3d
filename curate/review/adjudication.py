"""Disputed items: what the adjudicator is told, and their tasks."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from curate.core.items import Item
from curate.review.ballots import ballots, last_words
from curate.review.dealing import assign
from curate.review.layouts import form_of
from curate.review.ledger import Ledger
from curate.workspace.verdicts import Vote


@dataclass(frozen=True)
class Dispute:
    text: str
    """The cause and everyone's answer, with no names."""
    edits: dict[str, str]
    """The content of each edit that can be picked, by its name in the text."""


def disputes(ledger: Ledger) -> dict[str, Dispute]:
    """By item."""
    votes, found = ballots(ledger), {}
    # An answer closes a task even if it does not count. Saying so changes the text, and so makes a new task.
    ignored = Counter(cast.item for cast in last_words(ledger) if cast.is_ruling and not cast.counted)
    for case in ledger.cases.values():
        if case.state == "disputed":
            ballot, item = votes[case.item], ledger.item(case.item)
            named = [(f"Reviewer {number}", vote) for number, vote in enumerate(ballot.votes.values(), 1)]
            named += [("An adjudicator", ballot.ruling)] if ballot.ruling else []
            answers = [f"{name} {_told(item, vote, ballot.edits)}" for name, vote in named]
            if ignored[case.item]:
                answers.append(f"Not counted: rulings by {ignored[case.item]} who may not settle this item.")
            editors = {vote.edit: name for name, vote in reversed(named) if vote.edit and _usable(ledger, vote.edit)}
            edits = {f"{name}'s edit": ballot.edits[edit] for edit, name in editors.items()}
            found[case.item] = Dispute("\n\n".join([case.reason, *answers]), dict(sorted(edits.items())))
    return found


def _usable(ledger: Ledger, edit: str) -> bool:
    return edit not in ledger.workspace or ledger.workspace.get(edit).check.status != "failed"


def _told(item: Item[Any], vote: Vote, edits: dict[str, str]) -> str:
    lines = ["edits it." if vote.edit else "accepts it." if vote.accepts else "rejects it."]
    if vote.choices:
        lines[0] += " " + "; ".join(f"{name.replace('_', ' ')}: {choice}" for name, choice in vote.choices.items())
    if vote.reason:
        lines.append(f"Reason: {vote.reason}")
    if vote.edit:
        form, edited = form_of(item.kind), replace(item, content=item.content.model_validate_json(edits[vote.edit]))
        before, after = form.show(item, False), form.show(edited, False)
        lines += [f"New {name.replace('_', ' ')}: {text}" for name, text in after.items() if before.get(name) != text]
    return "\n".join(lines)


def refer(ledger: Ledger, disputed: dict[str, Dispute]) -> None:
    """Add a task for each dispute that has none."""
    for id, dispute in disputed.items():
        assign(ledger, "adjudication", "", ledger.item(id), blind=False, dispute=dispute.text, edits=dispute.edits)

"""Disputed items: what the adjudicator is told, and their tasks."""

from collections import Counter
from dataclasses import replace
from typing import Any

from curate.core.items import Item
from curate.review.ballots import ballots, last_words
from curate.review.dealing import assign
from curate.review.layouts import form_of
from curate.review.ledger import Ledger, Task
from curate.workspace.verdicts import Vote


def disputes(ledger: Ledger) -> dict[str, str]:
    """For each disputed item, the cause and everyone's answer, with no names."""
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
            found[case.item] = "\n\n".join([case.reason, *answers])
    return found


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


def refer(ledger: Ledger, disputed: dict[str, str]) -> list[Task]:
    """Add a task for each dispute that has none."""
    tasks = [
        assign(ledger, "adjudication", "", ledger.item(id), blind=False, dispute=text) for id, text in disputed.items()
    ]
    return [task for task in tasks if not task.sent and ledger.is_open(task)]

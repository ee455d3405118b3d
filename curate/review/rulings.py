"""Rulings that the lead should know of: by a party to the dispute, too late to count, or overwritten."""

from dataclasses import dataclass

from curate.core.tasks import Table
from curate.review.ballots import last_words
from curate.review.ledger import Ledger


@dataclass(frozen=True)
class Ruling:
    item: str
    author: str
    counts: bool
    problem: str
    url: str


def doubtful_rulings(ledger: Ledger) -> list[Ruling]:
    casts = last_words(ledger)
    parties = {(cast.item, cast.annotation.reviewer) for cast in casts if not cast.is_ruling}
    parties |= {(cast.annotation.edit or "", cast.annotation.reviewer) for cast in casts if not cast.is_ruling}
    found = []
    for cast in casts:
        if cast.is_ruling:
            given, problems = cast.annotation, []
            if not cast.counted:
                first = ledger.cases[cast.item].ruled_by
                problems.append(f"the ruling of {first} stands" if first else "its author may not settle this item")
            elif given.overwritten:
                problems.append(f"{given.overwritten} on the server, and stands as it was pulled")
            if (cast.item, given.reviewer) in parties:
                problems.append("by a party to the dispute")
            if problems:
                url = ledger.link(ledger.tasks[given.task])
                found.append(Ruling(cast.item, given.reviewer, cast.counted, "; ".join(problems), url))
    return found


def rulings_table(rulings: list[Ruling]) -> Table:
    rows = [(each.item, each.author, "yes" if each.counts else "no", each.problem, each.url) for each in rulings]
    note = "To overrule one, answer its task with the lead's login, or say who may rule with `push --adjudicators`."
    return Table("Rulings to check", ["item", "by", "counts", "why it is here", "link"], rows, note)

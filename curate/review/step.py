"""A recipe's review step."""

from collections.abc import Iterable
from dataclasses import dataclass

from curate.errors import CurateError
from curate.progress import log
from curate.review.client import Studio
from curate.review.ledger import locked
from curate.review.outcomes import apply_verdicts, current, enrol
from curate.review.push import TOO_FEW, send
from curate.review.rulings import doubtful_rulings
from curate.review.status import invalid_answers
from curate.workspace.store import Workspace
from curate.workspace.verdicts import Policy


@dataclass(frozen=True)
class Settled:
    waiting: int
    """How many items have no verdict yet."""
    advice: str


def settle(workspace: Workspace, ids: Iterable[str], policy: Policy) -> Settled:
    """Pull, apply the verdicts, and push what still needs one. Once all is decided, it needs no server.

    `ids` are all the step's items, those that were rejected or edited since included.
    """
    with locked(workspace) as ledger:
        with workspace.transaction():
            chosen = enrol(ledger, ids, policy)
            apply_verdicts(ledger)
        advice, trouble = [], ""
        try:
            studio = Studio()
        except CurateError as error:
            trouble = str(error)
        else:
            pushed = send(ledger, studio, chosen, policy)
            advice += [
                f"  {each.reviewer or 'The lead'}: {each.open_tasks:,} at {each.url}" for each in pushed.projects
            ]
            if advice:
                advice.insert(0, f"{pushed.tasks:,} tasks were sent just now. These are open:")
            if pushed.short:
                advice.append(f"Items with too few reviewers: {pushed.short:,}. {TOO_FEW}")
            if invalid := invalid_answers(ledger):
                advice.append(f"{len(invalid):,} answers went back to their authors; `curate review status` says why.")
            if doubtful := doubtful_rulings(ledger):
                log.warning(f"Rulings to check: {len(doubtful):,}. `curate review status` lists them.")
        waiting = sum(case.state in ("waiting", "disputed") for case in current(ledger, chosen))
        if not waiting:
            if trouble and ledger.projects:
                log.info("Label Studio is out of reach, so the verdicts are those of the last pull.")
            return Settled(0, "")
        lines = [f"{waiting:,} items wait for a verdict.", trouble, *advice, "Then run this build again."]
        return Settled(waiting, "\n".join(filter(None, lines)))

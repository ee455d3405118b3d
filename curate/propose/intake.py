"""Whether a proposed item is taken: it must pass its check, stand with people, and repeat no other."""

from functools import cache
from typing import Any

from curate.core import registry
from curate.core.items import Check, Content, Item, Rejected
from curate.propose.context import RunContext
from curate.workspace.duplicates import Duplicates
from curate.workspace.funnel import Proposal

WITHDRAWN = "a part of it was rejected or edited"


def check_content(kind: str, content: Content) -> Check:
    return registry.kind(kind).check(content)


class Intake:
    """Stores one run's items, and lists those that it takes in `proposal`."""

    def __init__(self, context: RunContext, proposal: Proposal) -> None:
        self._workspace, self._exclusion, self._proposal = context.workspace, context.exclusion, proposal
        self._duplicates = cache(lambda kind: Duplicates(context.earlier.current(kind)))
        self._taken: set[str] = set()

    def offer(self, proposed: Item[Any], check: Check) -> Rejected | None:
        """Take the item, or its last edit if it has one, or else say why not."""
        workspace, source = self._workspace, proposed.origin.source
        if proposed.id in self._taken:
            return Rejected(f"duplicate: of {proposed.id}", source=source, stage="duplicate")

        item = proposed
        may_not_stand = proposed.id in workspace or proposed.uses or check.status == "failed"
        if may_not_stand:
            workspace.add(proposed, check)
        if may_not_stand and workspace.standing(proposed.id) != ("live", proposed.id):
            latest = workspace.get(workspace.standing(proposed.id)[1])
            if latest.status == "withdrawn":
                return Rejected(WITHDRAWN, source=source, stage="withdrawn")
            if latest.status == "rejected":
                if latest.stage != "check":
                    self.meet(proposed)
                return Rejected(latest.reason, source=source, stage=latest.stage)
            item = latest.item

        if item in self._exclusion:
            return Rejected("overlaps an excluded release", source=source, stage="exclude")
        if original := self._repeated_by(item, proposed.replaces):
            duplicate = Rejected(f"duplicate: of {original}", item.content.model_dump(mode="json"), source, "duplicate")
            workspace.drop(self._proposal.proposer, duplicate)
            return duplicate
        if not may_not_stand:
            workspace.add(item, check)
        self._taken.add(item.id)
        self._proposal.ids.append(item.id)
        self.meet(proposed)
        return None

    def meet(self, proposed: Item[Any]) -> None:
        """List an item that was taken, or that people rejected. Either way, it supersedes its earlier version."""
        self._proposal.met.append(proposed.id)
        if proposed.replaces:
            self._proposal.superseded.append(proposed.replaces)

    def _repeated_by(self, item: Item[Any], supersedes: str | None) -> str | None:
        """The item, from this run or before it, that this one repeats."""
        original = item.id if item.id in self._taken else self._duplicates(item.kind).add(item)
        # Meeting an item of an earlier run again, or making a new version of it, is no repeat.
        return original if original in self._taken or original not in (item.id, item.replaces, supersedes) else None

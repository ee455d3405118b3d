"""What became of a proposer's items."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from curate.core.items import Rejected, Split

_EXAMPLES_KEPT = 1000


class Taken(NamedTuple):
    """An item that counts towards a step's count, as it was first proposed."""

    id: str
    stratum: str
    split: Split | None


@dataclass
class Proposal:
    """The result of running one proposer. Counts are of its main kind."""

    proposer: str
    kind: str
    wanted: int | None
    ids: list[str] = field(default_factory=list)
    """The items taken, of every kind, in the order of their jobs. An edited item is there as its last edit."""
    met: list[str] = field(default_factory=list)
    """The same, as first proposed, and with those that people rejected: review figures need them all."""
    superseded: list[str] = field(default_factory=list)
    """Earlier items that it made new versions of."""
    accepted: int = 0
    attempts: int = 0
    waiting: int = 0
    """Jobs that wait for replies to exported prompts. While any does, nothing is stored."""
    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By stage and cause."""
    rejects: list[Rejected] = field(default_factory=list)
    """The first thousand. The workspace keeps them all."""
    models: dict[str, Any] = field(default_factory=dict)
    graph: dict[str, Any] | None = None
    notes: list[str] = field(default_factory=list)
    """The proposer's assumptions and warnings."""
    shortfall: str | None = None
    """What ran out, if the count was not met."""
    taken: list[Taken] = field(default_factory=list)
    reused: int = 0
    """How many of them this run did not have to make."""
    kept: list[str] = field(default_factory=list)
    """The items that it took over from an earlier build when it last changed."""
    next_job: int = 0
    graph_fingerprint: str | None = None
    pretended: bool = False
    """In a dry run: its items would need a model's replies, so the count is what was asked for."""

    def take(self, taken: Taken) -> None:
        self.taken.append(taken)
        self.accepted += 1

    @property
    def proposed(self) -> int:
        return self.accepted + self.dropped.total()

    def note(self, rejected: Rejected) -> None:
        # What people wrote is no category, and may not be meant for the card.
        by_people = rejected.stage in ("review", "user")
        cause = "rejected by people" if by_people else rejected.reason.partition(":")[0].strip()
        self.dropped[rejected.stage, cause] += 1
        if len(self.rejects) < _EXAMPLES_KEPT:
            self.rejects.append(rejected)

    def drops(self) -> list[tuple[str, str, int]]:
        """Stage, cause and count, the commonest first."""
        return sorted(((*why, count) for why, count in self.dropped.items()), key=lambda drop: (-drop[2], drop))

    def funnel(self) -> dict[str, Any]:
        """The counts, as the manifest holds them."""
        return {
            "proposer": self.proposer,
            "kind": self.kind,
            "proposed": self.proposed,
            "accepted": self.accepted,
            "dropped": [{"stage": stage, "cause": cause, "count": count} for stage, cause, count in self.drops()],
            "models": list(self.models.values()),
            "notes": self.notes,
            "kept": len(self.kept),
            "next_job": self.next_job,
            "graph": self.graph_fingerprint,
        }

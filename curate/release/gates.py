"""The checks that a release must pass, and the items that failed them."""

from collections import Counter
from dataclasses import dataclass, field

from curate.errors import CurateError

_KEPT_PER_GATE = 1000
_SHOWN_PER_GATE = 20

_ADVICE = {
    "review": "Add `review:` to the step, or pass --allow-unreviewed, which the card then says at its top.",
    "audit": "Make the items harder for that shortcut, or change the bound in the recipe's `audit`.",
    "licences": "Give the release a licence that fits, or `other`, under which each source keeps its own.",
    "duplicates": "Remove one of each pair with `curate items reject`.",
    "private": "Mend them with `curate items edit`, or reject them.",
}


@dataclass(frozen=True)
class Failure:
    gate: str
    subject: str
    """An item's or a row's id, or a file."""
    reason: str


@dataclass
class Gates:
    counts: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    """The first thousand of each gate."""

    def fail(self, gate: str, subject: str, reason: str) -> None:
        self.counts[gate] += 1
        if self.counts[gate] <= _KEPT_PER_GATE:
            self.failures.append(Failure(gate, subject, reason))

    def report(self) -> str:
        lines = []
        for gate, count in self.counts.items():
            lines.append(f"The {gate} check failed for {count:,}. {_ADVICE.get(gate, '')}".rstrip())
            failures = [failure for failure in self.failures if failure.gate == gate][:_SHOWN_PER_GATE]
            lines += [f"  {failure.subject}: {failure.reason}" for failure in failures]
            if count > len(failures):
                lines.append(f"  and {count - len(failures):,} more")
        return "\n".join(lines)

    def enforce(self) -> None:
        if self.counts:
            raise GateError(self)


class GateError(CurateError):
    """Items failed a gate, and no release was written."""

    def __init__(self, gates: Gates) -> None:
        super().__init__(f"No release was written.\n{gates.report()}")
        self.failures = gates.failures

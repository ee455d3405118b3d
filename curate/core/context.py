"""What a proposer is handed."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from curate.core.items import Item

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.llm.chat import Ask

T = TypeVar("T")


class WorkspaceView(Protocol):
    folder: Path
    graphs: Path
    """Where graphs and endpoints' replies are kept."""

    def proposed_by(self, proposer: str) -> set[str]:
        """The items of its kind that this proposer has ever given."""


class Context(Protocol):
    """One proposer's view of a run."""

    workspace: WorkspaceView
    seed: int
    count: int | None
    """How many items are wanted; None for all that there are."""
    dev_share: float
    """The share of items wanted in the `dev` split, for a proposer that sets `Item.split`."""
    train_share: float
    """Likewise for `train`."""
    model: str | None
    """The model that the recipe or `--model` names."""
    models_used: dict[str, Any]
    """The public description of each model that was asked, by the name that it was asked under."""

    def graph(self) -> Graph:
        """The recipe's graph, or else the workspace's current one."""

    def items(self, kind: str) -> list[Item[Any]]:
        """Live items, by id: in a recipe those of the earlier steps, otherwise the workspace's."""

    def proposed(self, kind: str) -> int:
        """How many `items` there would be if people had rejected none."""

    def ask(self, model: str | None = None) -> Ask:
        """The way to a model or a profile; by default to `self.model`."""

    def note(self, text: str) -> None:
        """Tell the user of an assumption or a weakness: as a warning now, and on the card. Call it in `plan`."""

    def dropped(self, cause: str, count: int) -> None:
        """Count in the funnel what `plan` weeded out in bulk, such as mined rules that were pruned."""

    def excluded(self, item: Item[Any]) -> bool:
        """Whether the item overlaps a release that must be kept apart. The stage drops those, so a plan need not."""

    async def compute(self, function: Callable[..., T], *args: Any) -> T:
        """Run a pure module-level function, on another core where that pays. Keep its arguments small."""

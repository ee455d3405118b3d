"""A proposer's jobs, done again with new seeds for as long as they are wanted. Nothing is stored."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from curate.core import registry
from curate.core.context import Context
from curate.core.family import Job
from curate.core.items import Item
from curate.core.options import Options
from curate.errors import InputError
from curate.progress import log
from curate.training.turns import run_briefly
from curate.workspace.recipe import Shares

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.llm.chat import Ask

T = TypeVar("T")

_MOST_JOBS = 3600  # after so many, the plan starts again; every number of strata up to six divides it


@dataclass
class Groundwork:
    """What a recipe's earlier steps left for its last. It can be pickled, for a data loader's workers."""

    folder: Path
    graphs: Path
    graph: Path | None
    """The folder of the recipe's graph. None stands for the workspace's current one."""
    items: Mapping[str, Sequence[Item[Any]]]
    proposed: Mapping[str, int]

    def proposed_by(self, proposer: str) -> set[str]:
        return {item.id for items in self.items.values() for item in items if item.origin.proposer == proposer}


class _StreamContext(Context):
    def __init__(self, groundwork: Groundwork, seed: int, count: int | None, shares: Shares) -> None:
        self.workspace = self._groundwork = groundwork
        self.seed, self.count = seed, count
        self.dev_share, self.train_share = shares.dev, shares.train
        self.model, self.models_used = None, {}

    def graph(self) -> Graph:
        from curate.graph.store import Graph, current_graph

        return Graph(self._groundwork.graph) if self._groundwork.graph else current_graph(self._groundwork.graphs)

    def items(self, kind: str) -> list[Item[Any]]:
        return list(self._groundwork.items.get(kind, ()))

    def proposed(self, kind: str) -> int:
        return self._groundwork.proposed.get(kind, 0)

    def ask(self, model: str | None = None) -> Ask:
        raise InputError("A stream takes a recipe that needs no model.")

    def note(self, text: str) -> None:
        log.info("%s", text)

    def dropped(self, cause: str, count: int) -> None:
        """A stream has no funnel."""

    def excluded(self, item: Item[Any]) -> bool:
        return False

    async def compute(self, function: Callable[..., T], *args: Any) -> T:
        return function(*args)


class Supply:
    """One proposer under one set of options."""

    def __init__(
        self, name: str, options: Options, groundwork: Groundwork, seed: int, count: int | None, shares: Shares
    ) -> None:
        self._proposer, self._options = registry.proposer(name), options
        self._context = _StreamContext(groundwork, seed, count or self._proposer.default_count, shares)
        self._jobs: list[Job] = list(islice(self._proposer.plan(options, self._context), _MOST_JOBS))
        if not self._jobs:
            raise InputError(f"{name} has nothing to make items from.")

    def attempt(self, index: int, seed: int) -> Item[Any] | None:
        """The item of one job, not yet checked, or None if the job gave none."""
        job = replace(self._jobs[index % len(self._jobs)], index=index, seed=seed)
        made = run_briefly(self._proposer.make(job, self._options, self._context))
        return next((item for item in made if isinstance(item, Item) and item.kind == self._proposer.kind), None)

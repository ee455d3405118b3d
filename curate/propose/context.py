"""The `Context` that a proposer is handed."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from curate.core.context import Context
from curate.core.items import Item
from curate.errors import InputError
from curate.files.canonical import digest
from curate.progress import log
from curate.propose.exclusion import Exclusion
from curate.workers import Workers
from curate.workspace.store import Workspace

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.llm.chat import Ask
    from curate.llm.models import Models
    from curate.propose.rounds import Rounds

T = TypeVar("T")


class Earlier(Protocol):
    """What a proposer can build on: the whole workspace, or in a recipe what its earlier steps took."""

    def current(self, kind: str) -> Iterator[Item[Any]]: ...

    def proposed(self, kind: str) -> int: ...


class RunContext(Context):
    """One proposer's view of a run. It notes what was read through it, which decides when old jobs can be reused."""

    workspace: Workspace

    def __init__(
        self,
        workspace: Workspace,
        *,
        seed: int,
        count: int | None,
        dev_share: float,
        train_share: float,
        model: str | None,
        graph: Callable[[], Graph],
        earlier: Earlier,
        models: Models | Rounds,
        workers: Workers,
        exclusion: Exclusion,
    ) -> None:
        self.workspace = workspace
        self.seed = seed
        self.count = count
        self.dev_share = dev_share
        self.train_share = train_share
        self.model = model
        self.exclusion = exclusion
        self.weeded: dict[str, int] = {}
        self.warns = True
        self.notes: list[str] = []
        self.models_used: dict[str, Any] = {}
        self.read: dict[str, str] = {}
        self.graph_source: dict[str, Any] | None = None
        self.graph_fingerprint: str | None = None
        self.earlier = earlier
        self._graph, self._models, self._workers = graph, models, workers
        self._loaded: dict[str, list[Item[Any]]] = {}

    def graph(self) -> Graph:
        graph = self._graph()
        if self.graph_source is None:
            self.graph_source, self.graph_fingerprint = dict(graph.source), graph.fingerprint
            self.read["graph"] = digest(graph.fingerprint, self.graph_source)
        return graph

    def items(self, kind: str) -> list[Item[Any]]:
        if kind not in self._loaded:
            self._loaded[kind] = list(self.earlier.current(kind))
            self.read[kind] = digest([(item.id, vars(item.origin)) for item in self._loaded[kind]])
        return self._loaded[kind]

    def proposed(self, kind: str) -> int:
        count = self.earlier.proposed(kind)
        self.read[f"proposed {kind}"] = str(count)
        return count

    def ask(self, model: str | None = None) -> Ask:
        name = model or self.model
        if name is None:
            raise InputError("This proposer needs a model. Pass --model, or set `model` in the recipe.")
        if name not in self.models_used:
            self.models_used[name] = self._models.describe(name)
        return self._models.ask(name)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
            log.log(logging.WARNING if self.warns else logging.DEBUG, "%s", text)

    def dropped(self, cause: str, count: int) -> None:
        if count:
            self.weeded[cause] = self.weeded.get(cause, 0) + count

    def excluded(self, item: Item[Any]) -> bool:
        return item in self.exclusion

    async def compute(self, function: Callable[..., T], *args: Any) -> T:
        return await self._workers.run(function, *args)

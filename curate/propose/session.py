"""Running proposers: the steps of a recipe, or one at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curate.core import registry
from curate.core.family import Importer
from curate.core.items import Item
from curate.core.options import Options
from curate.errors import InputError
from curate.files.arguments import Paths, paths
from curate.files.canonical import derive_seed
from curate.files.validation import validate
from curate.llm.models import Models
from curate.llm.settings import ModelSettings
from curate.propose.context import RunContext
from curate.propose.run import ProposerRun
from curate.workers import Workers, run_async
from curate.workspace.funnel import Proposal
from curate.workspace.recipe import GraphSources, Recipe, Shares, Step
from curate.workspace.store import Workspace

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.llm.usage import Usage

_JOBS_PER_SLOT = 4  # so that one slow job does not idle the others


class Chosen:
    """The items that a recipe's steps have taken. Later steps and the release see no others."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.shares: dict[str, Shares] = {}
        """By each item's id, the shares of the splits in the step that took it."""

    def add(self, proposal: Proposal, shares: Shares) -> None:
        for id in proposal.superseded:
            self.shares.pop(id, None)
        self.shares |= dict.fromkeys(proposal.ids, shares)

    def items(self, kind: str) -> Iterator[Item[Any]]:
        return (self._workspace.get(id).item for id in self._workspace.ids(kind) if id in self.shares)


@dataclass
class Session:
    """What the steps of one recipe share."""

    workspace: Workspace
    recipe: Recipe
    models: Models
    workers: Workers
    dry_run: bool
    earlier: Callable[[str], Iterator[Item[Any]]]
    """The items of a kind that a step can build on."""

    async def propose(self, step: Step, options: Options) -> Proposal:
        shares = self.recipe.shares(step)
        context = RunContext(
            self.workspace,
            seed=derive_seed(self.recipe.seed, step.propose),
            count=step.count or registry.proposer(step.propose).default_count,
            dev_share=shares.dev,
            train_share=shares.train,
            model=step.model or self.recipe.model,
            graph=lambda: self._graph,
            earlier=self.earlier,
            models=self.models,
            workers=self.workers,
        )
        window = _JOBS_PER_SLOT * max(self.models.concurrency, self.workers.count)
        return await ProposerRun(step.propose, options, context, step.attempts, self.dry_run).run(window)

    @cached_property
    def _graph(self) -> Graph:
        from curate.graph.sources import load_graph
        from curate.graph.store import current_graph

        graph = self.recipe.graph
        if graph.sources:
            return load_graph(graph.sources, graph.labels, self.workspace.graphs)
        if graph.labels:
            raise InputError("A labels file needs the graph that it belongs to. Pass --graph too.")
        return current_graph(self.workspace.graphs)


@dataclass(frozen=True)
class Proposed:
    proposal: Proposal
    usage: Usage
    """The model calls that it made, or in a dry run would make."""


def propose(
    proposer: str,
    options: Mapping[str, Any] | None = None,
    *,
    count: int | None = None,
    attempts: int | None = None,
    seed: int = 0,
    graph: Paths = (),
    labels: Path | str | None = None,
    model: str | None = None,
    settings: ModelSettings | None = None,
    workspace: Path | str | None = None,
    workers: int = 1,
) -> Proposed:
    """Run one proposer, such as `iknow.rules`, on the workspace's items and graph, and store what it makes."""
    checked = validate(registry.proposer(proposer).options, dict(options or {}), f"The options of {proposer}")
    step = validate(Step, {"propose": proposer, "count": count, "attempts": attempts}, proposer)
    sources = validate(GraphSources, {"sources": paths(graph), "labels": labels}, "The graph")
    recipe = Recipe(name="proposal", seed=seed, graph=sources, model=model, steps=(step,))
    calls = settings or ModelSettings()

    async def run(opened: Workspace, pool: Workers) -> Proposed:
        async with Models(calls, opened.calls) as models:
            session = Session(opened, recipe, models, pool, calls.dry_run, opened.current)
            return Proposed(await session.propose(step, checked), models.usage)

    with Workspace(workspace) as opened, Workers(workers) as pool:
        return run_async(run(opened, pool))


def importers(family: str) -> dict[str, Importer[Any]]:
    found = {name: each for name, each in registry.family(family).proposers.items() if isinstance(each, Importer)}
    if not found:
        raise InputError(f"The family {family} imports no files. See `curate propose {family} --help`.")
    return found


def importer_for(family: str, path: Path) -> str:
    """The name of the family's importer that recognises the file."""
    offered = importers(family)
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    for name, importer in offered.items():
        if importer.recognises(path):
            return f"{family}.{name}"
    raise InputError(
        f"{path} is in no format that {family} recognises. To see what it lacks, name one with --as: "
        f"{', '.join(offered)}."
    )


def import_files(
    family: str,
    files: Paths,
    options: Mapping[str, Any] | None = None,
    *,
    importer: str | None = None,
    workspace: Path | str | None = None,
) -> list[Proposal]:
    """Import each file with the named importer, or with the one that recognises it."""
    given = paths(files)
    names = [f"{family}.{importer}" if importer else importer_for(family, file) for file in given]
    return [
        propose(name, {**(options or {}), "files": [file]}, workspace=workspace).proposal
        for name, file in zip(names, given, strict=True)
    ]

"""Running proposers: the steps of a recipe, or one at a time."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from curate.core import registry
from curate.core.family import Importer
from curate.core.items import Item
from curate.core.options import Options
from curate.errors import InputError
from curate.files.arguments import Paths, paths
from curate.files.canonical import derive_seed, digest
from curate.files.validation import validate
from curate.llm.models import Models
from curate.llm.settings import ModelSettings
from curate.progress import log
from curate.propose.authorship import refuse_own_export
from curate.propose.context import Earlier, RunContext
from curate.propose.exclusion import Exclusion
from curate.propose.rebuild import Rebuild
from curate.propose.rounds import Rounds, model_source
from curate.propose.run import Mode, ProposerRun
from curate.workers import Workers, run_async
from curate.workspace.funnel import Proposal
from curate.workspace.history import Histories, History
from curate.workspace.recipe import GraphSources, Recipe, Shares, Step, one_or_several
from curate.workspace.store import Workspace

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.llm.usage import Usage

_JOBS_PER_SLOT = 4  # so that one slow job does not idle the others
_SECONDS_BETWEEN_TRIES = 0.2


class Chosen:
    """The items that a recipe's steps have taken. Later steps and the release see no others."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._met: set[str] = set()
        self.shares: dict[str, Shares] = {}
        """By each item's id, the shares of the splits in the step that took it."""

    def add(self, proposal: Proposal, shares: Shares) -> None:
        self._met.update(proposal.met)
        for id in proposal.superseded:
            self.shares.pop(id, None)
        self.shares |= dict.fromkeys(proposal.ids, shares)

    def proposed(self, kind: str) -> int:
        return len({self._workspace.get(id).key for id in self._workspace.ids(kind, None) if id in self._met})

    def current(self, kind: str) -> Iterator[Item[Any]]:
        return (self._workspace.get(id).item for id in self._workspace.ids(kind) if id in self.shares)


@dataclass
class Session:
    """What the steps of one recipe share."""

    workspace: Workspace
    recipe: Recipe
    models: Models | Rounds
    workers: Workers
    earlier: Earlier
    exclusion: Exclusion = field(default_factory=Exclusion)
    rebuild: Rebuild | None = None
    """Without it, as in `propose`, a step neither keeps earlier items nor leaves a history."""
    find_graph: Callable[[], Graph] | None = None
    """In place of the recipe's graph."""
    warns: bool = True
    """Whether proposers' notes are shown as they come."""

    @property
    def mode(self) -> Mode:
        if isinstance(self.models, Rounds):
            return "rounds"
        return "dry-run" if self.models.settings.dry_run else "live"

    def round(self, proposal: Proposal) -> tuple[int, str]:
        """How many prompts were exported for the proposal's waiting jobs, and what to do with them."""
        if proposal.waiting and isinstance(self.models, Rounds):
            return self.models.prompts, self.models.advice()
        return 0, ""

    async def propose(self, step: Step, options: Options) -> Proposal:
        shares, model = self.recipe.shares(step), step.model or self.recipe.model
        if isinstance(self.models, Rounds):
            model = model or self.models.default_model
        context = RunContext(
            self.workspace,
            seed=derive_seed(self.recipe.seed, step.propose),
            count=step.count or registry.proposer(step.propose).default_count,
            dev_share=shares.dev,
            train_share=shares.train,
            model=model,
            graph=lambda: self._graph,
            earlier=self.earlier,
            models=self.models,
            workers=self.workers,
            exclusion=self.exclusion,
        )
        context.warns = self.warns
        window = _JOBS_PER_SLOT * max(self.models.concurrency, self.workers.count)
        work = digest(
            options.model_dump(mode="json", exclude_defaults=True), context.seed, step.model or self.recipe.model
        )
        histories = Histories(self.workspace.folder / "builds" / digest(self.recipe.name, work, shares)[:20])
        # A step without a count runs its whole plan every time, so it has nothing to keep.
        rebuild = self.rebuild if context.count else None
        async with self._alone(step.propose, work):
            history = rebuild.history(histories, self.recipe, step, options, context) if rebuild else History()
            run = ProposerRun(step.propose, options, context, step.attempts, self.mode, history)
            proposal = await run.run(window)
            if rebuild and not (proposal.shortfall or proposal.waiting or self.mode == "dry-run"):
                histories.write(run.keeper.history())
        return proposal

    @asynccontextmanager
    async def _alone(self, proposer: str, work: str) -> AsyncIterator[None]:
        """Wait for any other command that does the same work. Its replies are then in the cache, and cost nothing."""
        lock = FileLock(self.workspace.folder / "locks" / f"{work[:16]}.lock", timeout=0)
        for turn in itertools.count():
            with suppress(Timeout):
                lock.acquire()
                break
            if not turn:
                log.info("Waiting for another command that runs %s with the same options.", proposer)
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        try:
            yield
        finally:
            lock.release()

    @cached_property
    def _graph(self) -> Graph:
        from curate.graph.sources import load_graph
        from curate.graph.store import current_graph

        if self.find_graph:
            return self.find_graph()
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
    prompts: int = 0
    """How many prompts were exported. If any was, nothing is stored yet."""
    advice: str = ""


def propose(
    proposer: str,
    options: Mapping[str, Any] | None = None,
    *,
    count: int | None = None,
    attempts: int | None = None,
    seed: int = 0,
    graph: Paths = (),
    labels: Paths | None = None,
    model: str | None = None,
    settings: ModelSettings | None = None,
    workspace: Path | str | None = None,
    workers: int = 1,
    export_prompts: Path | str | None = None,
    replies: Paths = (),
) -> Proposed:
    """Run one proposer, such as `iknow.rules`, on the workspace's items and graph, and store what it makes.

    With `export_prompts` or `replies`, no model is called: the prompts that `replies` lacks are written to a file.
    """
    checked = validate(registry.proposer(proposer).options, dict(options or {}), f"The options of {proposer}")
    step = validate(Step, {"propose": proposer, "count": count, "attempts": attempts}, proposer)
    sources = validate(GraphSources, {"sources": paths(graph), "labels": one_or_several(labels)}, "The graph")
    recipe = Recipe(name="proposal", seed=seed, graph=sources, model=model, steps=(step,))
    calls = settings or ModelSettings()

    async def run(session: Session) -> Proposed:
        async with session.models:
            proposal = await session.propose(step, checked)
        return Proposed(proposal, session.models.usage, *session.round(proposal))

    with (
        Workspace(workspace) as opened,
        Workers(workers) as pool,
        model_source(calls, opened.calls, export_prompts, replies) as models,
    ):
        return run_async(run(Session(opened, recipe, models, pool, opened)))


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
    with Workspace(workspace) as opened:
        for file in given:
            refuse_own_export(file, opened)
    names = [f"{family}.{importer}" if importer else importer_for(family, file) for file in given]
    return [
        propose(name, {**(options or {}), "files": [file]}, workspace=workspace).proposal
        for name, file in zip(names, given, strict=True)
    ]

"""An endless stream of verified items from a recipe, with no release."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curate.build import load_recipe
from curate.core import registry
from curate.core.items import Item, Row
from curate.core.tasks import Draw
from curate.errors import CurateError, InputError, look_up
from curate.files.arguments import Paths
from curate.files.canonical import canonical_json, derive_seed
from curate.files.validation import validate
from curate.propose.session import propose
from curate.release.selection import drawn_split
from curate.training.examples import Examples
from curate.training.lone_item import LoneItem
from curate.training.settings import Format
from curate.training.supply import Groundwork, Supply
from curate.workspace.duplicates import cluster_of
from curate.workspace.overrides import with_options
from curate.workspace.plan import Plan, make_plan
from curate.workspace.recipe import Shares
from curate.workspace.store import Workspace, workspace_folder

if TYPE_CHECKING:
    from datasets import IterableDataset

Difficulty = int | Mapping[str, Any] | None
"""A rung of a ladder, or options of the recipe's last step."""

_MOST_ATTEMPTS = 500
_SHARDS = 64


@dataclass
class Stream:
    """Rows by index, each made and verified when it is asked for. Get one from `stream`."""

    _proposer: str
    _options: Mapping[str, Any]
    _count: int | None
    _shares: Shares
    _seed: int
    _groundwork: Groundwork = field(repr=False)
    _config: str
    _task: str | None
    _task_options: Mapping[str, Any]
    _format: Format
    _supplies: dict[str, Supply] = field(default_factory=dict, repr=False, compare=False)

    def __getitem__(self, index: int) -> Row:
        return self.row(index)

    def __iter__(self) -> Iterator[Row]:
        return map(self.row, itertools.count())

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_supplies": {}}  # a worker plans for itself, since jobs need not be picklable

    def row(self, index: int, difficulty: Difficulty = None) -> Row:
        """The same seed, index and difficulty always give the same row."""
        if not isinstance(index, Integral) or index < 0:
            raise InputError(f"A stream has no end, so its index is a whole number from 0, and not {index!r}.")
        # Samplers and curricula give numpy's integers.
        index, difficulty = int(index), int(difficulty) if isinstance(difficulty, Integral) else difficulty
        supply = self._supply(difficulty)
        for attempt in range(_MOST_ATTEMPTS):
            seed = derive_seed("stream", self._seed, index, attempt)
            # After a failure comes any job at all, since this one may never give a row.
            item = supply.attempt(seed if attempt else index, seed)
            if item and self._may_train_on(item) and (row := self._verified(item, seed)):
                return row
        raise CurateError(f"{self._proposer} gave no row of {self._config} in {_MOST_ATTEMPTS} attempts.")

    def dataset(self, difficulty: Difficulty = None) -> IterableDataset:
        """The stream for `datasets`, TRL and torch's data loaders, whose workers each take other indexes."""
        from datasets import IterableDataset

        given = {"stream": self, "difficulty": difficulty, "shards": list(range(_SHARDS))}
        return IterableDataset.from_generator(_sharded, gen_kwargs=given)

    def _supply(self, difficulty: Difficulty) -> Supply:
        harder = {"rungs": [difficulty]} if isinstance(difficulty, int) else dict(difficulty or {})
        if (key := canonical_json(harder)) not in self._supplies:
            model = registry.proposer(self._proposer).options
            if isinstance(difficulty, int) and "rungs" not in model.model_fields:
                raise InputError(f"{self._proposer} is no ladder. Give options as its difficulty, or a -hard recipe.")
            options = validate(model, {**self._options, **harder}, f"The difficulty of {self._proposer}")
            seed = derive_seed(self._seed, self._proposer)
            self._supplies[key] = Supply(self._proposer, options, self._groundwork, seed, self._count, self._shares)
        return self._supplies[key]

    def _may_train_on(self, item: Item[Any]) -> bool:
        return not self._shares.train or (item.split or drawn_split(cluster_of(item), self._shares)) == "train"

    def _verified(self, item: Item[Any], seed: int) -> Row | None:
        family_name = registry.family_of(item.kind)
        family, check = registry.family(family_name), registry.kind(item.kind).check(item.content)
        if check.status == "failed":
            return None
        release = LoneItem(item, cluster_of(item), check.status, seed)
        row = release.keep_one(self._config, seed)
        if row is None or family.configs[self._config].verify(row, release).status == "failed":
            return None
        if self._task is None:
            return row
        examples = Examples(family_name, self._task, family.tasks[self._task], self._task_options)
        rows = list(examples.rows(examples.task.samples(release, examples.options, Draw("train")), self._format))
        return rows[seed % len(rows)] if rows else None


def _sharded(stream: Stream, difficulty: Difficulty, shards: Sequence[int]) -> Iterator[Row]:
    """`datasets` never gets beyond a worker's first shard, so each shard has indexes of its own without end."""
    for shard in shards:
        for index in itertools.count(shard * 2**40):
            yield stream.row(index, difficulty)


def stream(
    recipe: Path | str | Mapping[str, Any],
    task: str | None = None,
    format: Format = "rl",
    *,
    seed: int | None = None,
    train_share: float | None = None,
    graph: Paths = (),
    labels: Path | str | None = None,
    options: Mapping[str, Any] | None = None,
    task_options: Mapping[str, Any] | None = None,
    workspace: Path | str | None = None,
) -> Stream:
    """Endless verified rows from a recipe's last step: a task's training rows, or with no task its first config's.

    With a `train_share`, it gives only what a build with that share puts in `train`, and so nothing of its `test`.
    """
    overrides = {name: value for name, value in (("seed", seed), ("train_share", train_share)) if value is not None}
    path, read = load_recipe(recipe, overrides, graph, labels)
    plan = make_plan(with_options(read, options or {}), path)
    last = plan.steps[-1]
    kind, family = registry.proposer(last.step.propose).kind, registry.family(registry.family_of(last.step.propose))
    configs = [planned.choice.name for planned in plan.configs if planned.config.kind == kind]
    if not configs:
        raise InputError(f"{path}: no config is made from the last step's items, so there is nothing to stream.")
    tasks = {name: each for name, each in family.tasks.items() if each.config in configs}
    look_up("format", format, {"sft": None, "rl": None})
    made = Stream(
        last.step.propose,
        last.options.model_dump(exclude_unset=True),
        last.step.count,
        plan.recipe.shares(last.step),
        plan.recipe.seed,
        _lay_groundwork(plan, workspace),
        look_up("task of the recipe's last step named", task, tasks).config if task else configs[0],
        task,
        dict(task_options or {}),
        format,
    )
    made._supply(None)  # now, so that a fault shows here and not in a worker
    return made


def _lay_groundwork(plan: Plan, workspace: Path | str | None) -> Groundwork:
    """Run the steps before the last, such as mining, in the workspace."""
    recipe, folder = plan.recipe, workspace_folder(workspace).absolute()
    items: dict[str, dict[str, Item[Any]]] = {}
    proposed: dict[str, int] = {}
    graph = None
    if recipe.graph.sources:
        from curate.graph.sources import load_graph

        with Workspace(folder) as opened:
            graph = load_graph(recipe.graph.sources, recipe.graph.labels, opened.graphs).folder
    for planned in plan.steps[:-1]:
        step, options = planned.step, planned.options.model_dump(exclude_unset=True)
        proposal = propose(step.propose, options, count=step.count, seed=recipe.seed, workspace=folder).proposal
        proposed[proposal.kind] = proposed.get(proposal.kind, 0) + len(proposal.met)
        with Workspace(folder) as opened:
            for item in (opened.get(id).item for id in proposal.ids):
                items.setdefault(item.kind, {})[item.id] = item
    by_id = {kind: [found[id] for id in sorted(found)] for kind, found in items.items()}
    return Groundwork(folder, folder / "graphs", graph, by_id, proposed)

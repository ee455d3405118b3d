"""For a twin: other items of the same strata, where the facts are the item and it cannot be reworded."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from curate.core import registry
from curate.core.items import Item
from curate.errors import InputError
from curate.files.canonical import canonical_json, file_sha256
from curate.files.shipped import shipped
from curate.files.validation import validate
from curate.graph.sources import load_graph
from curate.graph.store import Graph
from curate.llm.models import Models
from curate.llm.settings import ModelSettings
from curate.progress import log
from curate.propose.exclusion import Exclusion
from curate.propose.session import Chosen, Session
from curate.release.gates import Gates
from curate.release.selection import Selected, Selection
from curate.workers import Workers, run_async
from curate.workspace.funnel import Proposal
from curate.workspace.recipe import Recipe
from curate.workspace.released_items import configs_of, read_items
from curate.workspace.releases import OpenedRelease, item_id
from curate.workspace.store import Workspace

Made = list[tuple[Item[Any], Selected]]
_Profile = tuple[str, ...]
"""An item's split, its stratum, and the values of its facets."""

_CANDIDATES_PER_ITEM = 3


@dataclass(frozen=True)
class Sources:
    """Finds what a manifest names by checksum."""

    files: Sequence[Path]
    workspace: Path

    def file(self, name: str, sha256: str) -> Path:
        for path in (*self.files, Path(name), *(each for each in shipped("releases").rglob("*") if each.name == name)):
            if path.is_file() and file_sha256(path) == sha256:
                return path.absolute()
        raise InputError(f"The twin needs {name}, as it was when the release was built. Name it with --source.")

    def located(self, value: Any) -> Any:
        """Options from a manifest, with a path for each file."""
        if isinstance(value, Mapping):
            if value.keys() == {"file", "sha256"}:
                return self.file(value["file"], value["sha256"])
            return {name: self.located(entry) for name, entry in value.items()}
        return [self.located(entry) for entry in value] if isinstance(value, list) else value

    def graph(self, release: OpenedRelease, store: Path) -> Graph:
        """The release's graph: from the workspace, or else read into `store` from its files."""
        source: dict[str, Any] = next((each["graph"] for each in release.manifest.sources if "graph" in each), {})
        for header in sorted((self.workspace / "graphs").glob("*/graph.json")):
            if canonical_json((graph := Graph(header.parent)).source) == canonical_json(source):
                return graph
        if "files" not in source or source.keys() - {"files", "labels"}:
            raise InputError("The twin needs the release's graph. Name the workspace that has it with -w.")
        labels = source.get("labels", [])
        named = source["files"], [labels] if isinstance(labels, Mapping) else labels
        facts, labels = ([self.file(each["name"], each.get("sha256", "")) for each in group] for group in named)
        return load_graph(facts, labels, store)


def other_items(release: OpenedRelease, kind: str, seed: int, sources: Sources, workers: Workers) -> tuple[Made, int]:
    """As many new items as the release has, and how many of them match one of its own in stratum and facets."""
    wanted = _profiles(release, kind)
    if not (steps := _steps(release, kind, len(wanted))):
        log.warning(
            "The twin leaves out %s, whose items were imported, reviewed or written by a model. "
            "For private ones, use `curate build --exclude`.",
            ", ".join(configs_of(release, kind)),
        )
        return [], 0
    shares = {name: value for name, value in release.manifest.recipe.items() if name.endswith("_share")}
    recipe = validate(Recipe, {"name": "twin", "seed": seed, **shares, "steps": sources.located(steps)}, "The recipe")
    # A workspace keeps each job's seed, so this one is thrown away.
    with TemporaryDirectory(prefix="curate-") as folder, Workspace(folder) as scratch:
        if (own := sources.workspace / "workspace.sqlite").is_file():  # so that what people rejected stays out
            with Workspace(own.parent) as opened:
                opened.db.backup(scratch.db)
        chosen, models = Chosen(scratch), Models(ModelSettings(), scratch.calls)
        session = Session(scratch, recipe, models, workers, chosen, Exclusion([release]))
        session.find_graph = partial(sources.graph, release, scratch.graphs)
        session.warns = False  # of a count that nobody asked for
        proposals = run_async(_run(session, chosen))
        strata = {scratch.standing(each.id)[1]: each.stratum for proposal in proposals for each in proposal.taken}
        selection = Selection(scratch, chosen.shares, [kind], "other", None, Gates())
        items = {item.id: item for item in selection.stream(kind)}
    candidates = {
        id: (
            str(selection.items[id].split),
            stratum if any(p[1] for p in wanted) else "",
            *_facets_of(release, items[id]),
        )
        for id, stratum in strata.items()
        if id in items and not selection.items[id].assurance.unreviewed
    }
    picked, alike = _match(wanted, candidates)
    if len(picked) < len(wanted):
        log.warning("The sources have only %s other %s items, for %s.", f"{len(picked):,}", kind, f"{len(wanted):,}")
    return [(items[id], selection.items[id]) for id in picked], alike


def _steps(release: OpenedRelease, kind: str, count: int) -> list[dict[str, Any]]:
    """The family's steps, asking for spare items to choose from. None if code alone cannot make the kind."""
    manifest, steps, makes_it = release.manifest, [], False
    for step, funnel in zip(manifest.recipe["steps"], manifest.funnel, strict=True):
        if registry.family_of(step["propose"]) != registry.family_of(kind) or funnel["models"]:
            continue
        proposer = registry.proposer(step["propose"])
        draws = proposer.kind == kind and (step["count"] or proposer.default_count)
        makes_it = makes_it or bool(draws)
        steps.append(
            {**step, "review": None, **({"count": _CANDIDATES_PER_ITEM * count, "attempts": None} if draws else {})}
        )
    return steps if makes_it else []


async def _run(session: Session, chosen: Chosen) -> list[Proposal]:
    proposals = []
    async with session.models:
        for step in session.recipe.steps:
            options = validate(registry.proposer(step.propose).options, step.options, f"The options of {step.propose}")
            proposals.append(await session.propose(step, options))
            chosen.add(proposals[-1], session.recipe.shares(step))
    return proposals


def _profiles(release: OpenedRelease, kind: str) -> list[_Profile]:
    name, config = next(iter(configs_of(release, kind).items()))
    strata = {record["id"]: record["stratum"] for record in read_items(release)}
    found: dict[str, _Profile] = {}
    for split in release.splits(name):
        for row in release.rows(name, split):
            if id := item_id(row):
                found.setdefault(id, (split, strata.get(id) or "", *(str(row.get(each)) for each in config.facets)))
    return list(found.values())


def _facets_of(release: OpenedRelease, item: Item[Any]) -> list[str]:
    name, config = next(iter(configs_of(release, item.kind).items()))
    options = config.options.model_construct(**release.manifest.configs[name].options)
    values = next((row.values for row in config.rows([item], options, 0)), {})
    return [str(values.get(each)) for each in config.facets]


def _match(wanted: Sequence[_Profile], candidates: Mapping[str, _Profile]) -> tuple[list[str], int]:
    """A candidate for each wanted profile: the first that has it, or else the nearest. Also how many have it."""
    pools = defaultdict[_Profile, deque[str]](deque)
    for id, profile in candidates.items():
        pools[profile].append(id)
    picked, unmatched = [], []
    for profile in wanted:
        if pools.get(profile):
            picked.append(pools[profile].popleft())
        else:
            unmatched.append(profile)
    alike = len(picked)
    for profile in unmatched[: len(candidates) - alike]:
        agreement = {other: [a == b for a, b in zip(profile, other, strict=True)] for other in pools if pools[other]}
        picked.append(pools[max(agreement, key=lambda other: (agreement[other][:2], sum(agreement[other])))].popleft())
    return picked, alike

"""The items that go into a release, each with its split and its assurance."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Protocol, cast

from curate.core.items import Author, Entry, Item, Split
from curate.core.release import Release
from curate.files.canonical import canonical_json, derive_seed
from curate.release.gates import Gates
from curate.release.licenses import fits
from curate.workspace.duplicates import Duplicates, cluster_of
from curate.workspace.recipe import Shares
from curate.workspace.store import Workspace

_LEAST_ASSURED_FIRST: tuple[Author, ...] = ("model", "imported", "reviewer", "template")


@dataclass(frozen=True, slots=True)
class Assurance:
    text_by: Author
    accepted_by: int
    unreviewed: bool
    """Whether it holds model-written text that no person accepted."""


@dataclass(slots=True)
class Selected:
    key: str
    cluster: str
    check: str
    assurance: Assurance
    split: Split | None


class Items(Protocol):
    """What configs are written from."""

    items: dict[str, Selected]

    def stream(self, kind: str) -> Iterator[Item[Any]]:
        """The items of a kind, by id."""


class Selection:
    """Reads the chosen items once, puts them through the gates, and settles their splits."""

    def __init__(
        self,
        workspace: Workspace,
        chosen: Mapping[str, Shares],
        kinds: Collection[str],
        license: str,
        previous: Release | None,
        gates: Gates,
    ) -> None:
        self._workspace, self._license, self._gates = workspace, license, gates
        self._part_assurance = cache(lambda id: self._assure(workspace.get(id)))
        self._ids = {kind: [id for id in workspace.ids(kind, status=None) if id in chosen] for kind in kinds}
        self._sources: dict[str, dict[str, Any]] = {}
        self.items: dict[str, Selected] = {}
        earlier = _earlier_splits(previous)
        for ids in self._ids.values():
            self._select(ids, chosen, earlier)

    def stream(self, kind: str) -> Iterator[Item[Any]]:
        for id in self._ids[kind]:
            item = replace(self._workspace.get(id).item, split=self.items[id].split)
            vars(item)["id"] = id
            yield item

    @property
    def sources(self) -> list[dict[str, Any]]:
        """The files that items were imported from, and the models that wrote them, with licence and credit."""
        return [source for _, source in sorted(self._sources.items())]

    def _select(self, ids: list[str], chosen: Mapping[str, Shares], earlier: Mapping[str, Split]) -> None:
        duplicates = Duplicates()
        of_cluster: dict[str, Split] = {}
        for id in ids:
            entry = self._workspace.get(id)
            item, cluster = entry.item, cluster_of(entry.item)
            if entry.status != "live":
                self._gates.fail("verified", id, f"it is {entry.status}")
            if original := duplicates.add(item):
                self._gates.fail("duplicates", id, f"it repeats {original}")
            split = earlier.get(entry.key) or item.split or earlier.get(cluster)
            if split is None and entry.key != id and entry.key in self._workspace:
                split = drawn_split(cluster_of(self._workspace.get(entry.key).item), chosen[id])
            if split:
                of_cluster.setdefault(cluster, split)
            self.items[id] = Selected(entry.key, cluster, entry.check.status, self._assure(entry), split)
        free = [self.items[id] for id in ids if self.items[id].split is None]
        for id in ids:
            selected = self.items[id]
            selected.split = selected.split or of_cluster.setdefault(
                selected.cluster, drawn_split(selected.cluster, chosen[id])
            )
        if all(self.items[id].split == "dev" for id in ids):  # a handful of items can all be drawn for it
            for selected in free:
                selected.split = "test"

    def _assure(self, entry: Entry) -> Assurance:
        """An item's own assurance, or that of the parts that it takes its text from. Notes its source too."""
        origin = entry.item.origin
        if origin.license and not fits(origin.license, self._license):
            problem = f"its licence, {origin.license}, does not fit the release's, {self._license}"
            self._gates.fail("licences", entry.item.id, problem)
        if origin.file or origin.license or origin.credit:
            source = {"file": origin.file, "license": origin.license, "credit": origin.credit}
            self._sources[canonical_json(source)] = {name: value for name, value in source.items() if value}

        parts = [self._part_assurance(id) for id in entry.item.uses]
        authors = {origin.text_by, *(part.text_by for part in parts)}
        by_model = self._workspace.by_model(entry.item)
        through_parts = 0 if by_model else min((part.accepted_by for part in parts), default=0)
        return Assurance(
            next(author for author in _LEAST_ASSURED_FIRST if author in authors),
            entry.accepted_by or through_parts,
            not entry.accepted_by and (by_model or any(part.unreviewed for part in parts)),
        )


def drawn_split(cluster: str, shares: Shares) -> Split:
    """Independent of the seed and of the other items, so that a cluster stays where it is as a dataset grows."""
    place = derive_seed("split", cluster) / 2**63
    return "dev" if place < shares.dev else "train" if place >= 1 - shares.train else "test"


def _earlier_splits(previous: Release | None) -> Mapping[str, Split]:
    """The split of each item key and each cluster in the last version."""
    splits: dict[str, Split] = {}
    if previous:
        for name, config in previous.manifest.configs.items():
            for split in config.splits if config.family else ():
                for row in previous.rows(name, split, ["key", "cluster"]):
                    splits[row["key"].partition("/")[0]] = splits[row["cluster"]] = cast(Split, split)
    return splits

"""Keeping new items apart from those of other releases."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from curate.core import registry
from curate.core.items import Item
from curate.workspace.duplicates import cluster_of
from curate.workspace.releases import OpenedRelease, item_id


class Exclusion:
    """`item in exclusion` if it is one of the releases' items, a duplicate of one, or in the cluster of one."""

    def __init__(self, releases: Sequence[OpenedRelease] = ()) -> None:
        self.releases = releases
        self.key = sorted(release.fingerprint for release in releases)
        self._ids: defaultdict[str, set[str]] = defaultdict(set)
        self._clusters: set[str] = set()
        self._duplicate_keys: set[tuple[str, str]] = set()
        for release in releases:
            for name in release.manifest.configs:
                self._add(release, name)

    def _add(self, release: OpenedRelease, name: str) -> None:
        config = release.config(name)
        if config is None:
            return
        for row in release.rows(name):
            if (id := item_id(row)) is None:
                continue
            self._ids[config.kind].add(id)
            self._clusters.add(row["cluster"])
            if (content := config.content(row)) is not None:
                self._duplicate_keys.add((config.kind, registry.kind(config.kind).duplicate_key(content)))
                self._clusters.add(cluster_of(Item(config.kind, content)))  # a twin's rows carry their originals'

    def size(self, kind: str) -> int:
        return len(self._ids.get(kind, ()))

    def __contains__(self, item: Item[Any]) -> bool:
        return item.kind in self._ids and (
            item.id in self._ids[item.kind]
            or cluster_of(item) in self._clusters
            or (item.kind, registry.kind(item.kind).duplicate_key(item.content)) in self._duplicate_keys
        )

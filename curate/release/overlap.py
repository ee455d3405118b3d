"""What two releases have in common, such as a public one and one that is meant to be private."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.family import Config
from curate.core.items import Item, Row
from curate.core.release import COMMON_COLUMNS
from curate.files.canonical import digest
from curate.workspace.duplicates import cluster_of
from curate.workspace.released_items import configs_of
from curate.workspace.releases import OpenedRelease, item_id, open_release


@dataclass
class ConfigOverlap:
    """The ids of the second release's rows, each under the closest tie that it has to a row of the first."""

    rows: int = 0
    same: list[str] = field(default_factory=list)
    """The very item, or a duplicate of it."""
    twinned: list[str] = field(default_factory=list)
    """Its twin, which is meant to share its logic."""
    edited: list[str] = field(default_factory=list)
    related: list[str] = field(default_factory=list)
    """In one cluster, such as two quadruples about one entity."""
    sharing: list[str] = field(default_factory=list)
    """They share only what `train` and `test` may not, such as a rule."""


@dataclass(frozen=True)
class Overlap:
    configs: dict[str, ConfigOverlap]
    apart: bool
    """Whether no row is the same, edited or related, which is what `build --exclude` sees to."""


def overlap(first: OpenedRelease | Path | str, second: OpenedRelease | Path | str) -> Overlap:
    """Compare the configs that both have. Fixed material, such as prompt templates, is left out."""
    a, b = open_release(first), open_release(second)
    twins = {
        name for x, y in ((a, b), (b, a)) if (t := x.manifest.twin) and t["of"] == y.fingerprint for name in t["paired"]
    }
    configs = {}
    for name, config in configs_of(b).items():
        if name not in a.manifest.configs:
            continue
        known = {
            mark for row in a.rows(name) for marks in _marks(config, row, name in twins).values() for mark in marks
        }
        found = ConfigOverlap()
        for row in filter(item_id, b.rows(name)):
            found.rows += 1
            if tie := next((tie for tie, marks in _marks(config, row, name in twins).items() if marks & known), None):
                getattr(found, tie).append(row["id"])
        if found.rows:
            configs[name] = found
    return Overlap(configs, not any(each.same or each.edited or each.related for each in configs.values()))


def _marks(config: Config[Any, Any], row: Row, twins: bool) -> dict[str, set[tuple[str, str]]]:
    """For each tie, the closest first, what two rows have in common if they are tied so."""
    same, related = {digest({name: row[name] for name in row if name not in COMMON_COLUMNS})}, {row["cluster"]}
    if (content := config.content(row)) is not None and not twins:
        same.add(registry.kind(config.kind).duplicate_key(content))
        related.add(cluster_of(Item(config.kind, content)))
    closer = {"twinned": {row["cluster"]}} if twins else {"edited": {row["key"]}, "related": related}
    ties = {"same": same | {row["id"]}, **closer, "sharing": set(config.train_keys(row))}
    return {tie: {(tie, mark) for mark in marks} for tie, marks in ties.items()}

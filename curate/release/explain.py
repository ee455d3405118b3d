"""One row of a release, with why its label is what it is."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.items import Row
from curate.errors import InputError
from curate.release.examples import EXPLANATION, readable
from curate.workspace.released_items import configs_of
from curate.workspace.releases import OpenedRelease, open_release

_SHORTEST_ID = 4


@dataclass(frozen=True)
class Explained:
    config: str
    split: str
    id: str
    shown: dict[str, Any]
    """The columns that are for people, but for the labels and the explanation."""
    labels: dict[str, Any]
    explanation: str | None
    """None where the family writes none, or did not when the release was built."""
    check: str
    """What deriving the labels, and writing the text, again found just now: `proved`, `well_formed` or `failed`."""
    reason: str


def explain(release: OpenedRelease | Path | str, id: str) -> list[Explained]:
    """The row with this id or key, or the start of one, in each config that has it."""
    opened, found = open_release(release), []
    for name in configs_of(opened):
        for split in opened.splits(name):
            ids = [row["id"] for row in opened.rows(name, split, ["id", "key"]) if _is_named(row, id)]
            found += [(name, split, each) for each in ids]
    found = [each for each in found if each[2] == id] or found
    if not found:
        raise InputError(f"{opened.manifest.name} has no row whose id or key starts with '{id}'.")
    # An item's own row comes before those that were made from it.
    found = [each for each in found if "/" not in each[2]] or found
    if len(ids := list(dict.fromkeys(each[2] for each in found))) > 1:
        raise InputError(f"{len(ids):,} rows have ids that start with '{id}', such as {ids[0]} and {ids[1]}.")
    return [
        _explained(opened, name, split, next(row for row in opened.rows(name, split) if row["id"] == ids[0]))
        for name, split, _ in found
    ]


def _is_named(row: Row, id: str) -> bool:
    return any(name == id or (len(id) >= _SHORTEST_ID and name.startswith(id)) for name in (row["id"], row["key"]))


def _explained(release: OpenedRelease, name: str, split: str, row: Row) -> Explained:
    config, family = configs_of(release)[name], str(release.manifest.configs[name].family)
    check = config.verify(row, release)
    if check.status != "failed" and (renderer := release.renderer(family)) <= registry.family(family).renderer:
        written = config.text(row, release, renderer)
        if differing := [column for column, text in written.items() if row.get(column) != text]:
            check = check.failed(f"`{differing[0]}` is not what the row's symbolic columns say")
    shown = {key: value for key, value in readable(config, row).items() if key not in (*config.labels, EXPLANATION)}
    labels = {label: row[label] for label in config.labels if label in row}
    return Explained(name, split, row["id"], shown, labels, row.get(EXPLANATION), check.status, check.reason)

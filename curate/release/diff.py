"""What changed between two releases, and which part of the version number that makes rise."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from curate.core import registry
from curate.core.release import COMMON_COLUMNS
from curate.errors import InputError
from curate.files.canonical import digest
from curate.files.documents import read_jsonl
from curate.files.validation import validate
from curate.release.lineage import PARTS
from curate.release.verify import declared_columns
from curate.workspace.plan import Plan
from curate.workspace.releases import OpenedRelease, item_key, open_release

Part = Literal["major", "minor", "patch"]
_PARTS: tuple[Part, ...] = ("major", "minor", "patch")


@dataclass
class ConfigDiff:
    """Rows go by their keys."""

    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    relabelled: list[str] = field(default_factory=list)
    """The changed rows whose gold labels differ."""
    moved: list[str] = field(default_factory=list)
    """Rows that are in another split."""
    columns_added: list[str] = field(default_factory=list)
    columns_removed: list[str] = field(default_factory=list)
    columns_retyped: list[str] = field(default_factory=list)

    @property
    def part(self) -> Part:
        if self.removed or self.relabelled or self.moved or self.columns_removed or self.columns_retyped:
            return "major"
        return "minor" if self.added or self.changed or self.columns_added else "patch"


@dataclass(frozen=True)
class Diff:
    old_version: str | None
    new_version: str | None
    configs: dict[str, ConfigDiff]
    rise: Part | None
    """The part of the version number that must rise. None if the two are the same."""
    least_version: str | None
    """The lowest version that the new one can have, if the old one has a version."""
    refusal: str | None
    """Why the step between the two versions is too small, if it is."""
    edits: list[dict[str, str]] = field(default_factory=list)
    """The edited parts of rows, such as rules: each one's `kind`, and its text `before` and `after`."""

    def summary(self) -> dict[str, Any]:
        """Counts of rows, and names of columns, as the manifest holds them."""
        return {
            name: {what: found if what.startswith("columns") else len(found) for what, found in vars(diff).items()}
            for name, diff in self.configs.items()
        }


def version_numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def _raised(version: str, part: Part) -> str:
    numbers, place = version_numbers(version), _PARTS.index(part)
    return ".".join(map(str, [*numbers[:place], numbers[place] + 1, 0, 0][:3]))


def diff_releases(old: OpenedRelease | Path | str, new: OpenedRelease | Path | str) -> Diff:
    """Compare two releases, joining rows on their keys."""
    a, b = open_release(old), open_release(new)
    names = [name for release in (a, b) for name, config in release.manifest.configs.items() if config.family]
    configs = {name: _diff_config(a, b, name) for name in dict.fromkeys(names)}
    parts = {diff.part for diff in configs.values()}
    rise = None if a.manifest == b.manifest else min(parts, key=_PARTS.index, default=_PARTS[-1])
    was, now = a.manifest.version, b.manifest.version
    least = _raised(was, rise) if was and rise else was
    return Diff(was, now, configs, rise, least, _refusal(was, now, rise), list(_edits(a, b)))


def _edits(old: OpenedRelease, new: OpenedRelease) -> Iterator[dict[str, str]]:
    before = _parts(old)
    for (kind, key), text in _parts(new).items():
        if before.get((kind, key), text) != text:
            yield {"kind": kind, "before": before[kind, key], "after": text}


def _parts(release: OpenedRelease) -> dict[tuple[str, str], str]:
    """The text of each part that the release ships, by its kind and key."""
    texts = {}
    for name in release.manifest.files:
        if name.startswith(f"{PARTS}/"):
            kind = registry.kind(kind_name := Path(name).stem)
            for _, record in read_jsonl(release.path(name), exact=True):
                content = {field: record[field] for field in kind.model.model_fields if field in record}
                text = kind.text(validate(kind.model, content, name))
                texts[kind_name, record.get("key", record["id"])] = " ".join(text.split())
    return texts


def _refusal(was: str | None, now: str | None, rise: Part | None) -> str | None:
    if was and now and rise and version_numbers(now) < version_numbers(least := _raised(was, rise)):
        return f"The changes since {was} need a new {rise} version: {least} or higher, not {now}."
    return None


def refuse_early(plan: Plan, previous: OpenedRelease | None, keys: Container[str] | None = None) -> None:
    """Refuse a version that is sure to be too small: from the recipe alone, or from the keys of its items so far."""
    if previous is None:
        return
    old, rise = previous.manifest, _PARTS[-1]
    counts = [[step["count"] for step in recipe.get("steps", ())] for recipe in (old.recipe, plan.as_json())]
    had = {name for name, config in old.configs.items() if config.family}
    # One count alone says how many rows there will be. With several, an earlier step may only feed a later one.
    stated = [(was, now) for was, now in zip(*counts, strict=False) if was and now]
    if len(counts[0]) == len(counts[1]) and len(stated) == 1 and counts[1][-1] and not old.selection:
        [(was, now)] = stated
        rise = "major" if now < was else "minor" if now > was else rise
    if had - {planned.choice.name for planned in plan.configs} or (keys is not None and _lacks(keys, previous, had)):
        rise = "major"
    if refusal := _refusal(old.version, plan.recipe.version, rise):
        raise InputError(f"No release was written. {refusal}")


def _lacks(keys: Container[str], previous: OpenedRelease, configs: set[str]) -> bool:
    rows = (row for name in configs for row in previous.rows(name, columns=["key", "cluster"]))
    return any((key := item_key(row)) and key not in keys for row in rows)


class _Summary(NamedTuple):
    split: str
    content: str
    labels: str


def _summaries(release: OpenedRelease, name: str, columns: list[str], labels: list[str]) -> dict[str, _Summary]:
    return {
        row["key"]: _Summary(split, digest([row[c] for c in columns])[:16], digest([row[c] for c in labels])[:16])
        for split in (release.splits(name) if name in release.manifest.configs else ())
        for row in release.rows(name, split, ["key", *columns])
    }


def _diff_config(a: OpenedRelease, b: OpenedRelease, name: str) -> ConfigDiff:
    had, has = (declared_columns(each, name) if name in each.manifest.configs else {} for each in (a, b))
    config = (b if has else a).config(name)
    shared = [column for column in has if column in had and column not in COMMON_COLUMNS]
    labels = [column for column in shared if config and column in config.labels]
    old, new = (_summaries(each, name, shared, labels) for each in (a, b))
    kept = sorted(old.keys() & new.keys())
    return ConfigDiff(
        added=sorted(new.keys() - old.keys()),
        removed=sorted(old.keys() - new.keys()),
        changed=[key for key in kept if old[key].content != new[key].content],
        relabelled=[key for key in kept if old[key].labels != new[key].labels],
        moved=[key for key in kept if old[key].split != new[key].split],
        columns_added=[column for column in has if had and column not in had],
        columns_removed=[column for column in had if has and column not in has],
        columns_retyped=[column for column in has if had.get(column, has[column]) != has[column]],
    )

"""Checking a release from its own files: checksums, schemas, every row, and what its card says."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from curate.core import registry
from curate.core.manifest import fingerprint
from curate.core.release import COMMON_COLUMNS
from curate.errors import CurateError
from curate.files.canonical import file_sha256
from curate.release.gates import Failure, Gates
from curate.release.harness import check_task_files
from curate.release.schemas import type_name
from curate.release.verify_card import check_baselines, check_card
from curate.release.verify_rows import Tally, check_rows
from curate.workers import Workers
from curate.workspace.releases import OpenedRelease, open_release

_VERDICTS = "verdicts"
"""The one config that belongs to no family, and has no labels."""
_CANNOT_KNOW = (
    "Verification cannot know who wrote or accepted an item, where its facts and rules came from, whether its English "
    "says what its symbols do, or who made the release: for that, compare the fingerprint with one that you trust. "
    "It takes the card's shortcut scores on trust: `curate release audit` measures them again."
)


@dataclass(frozen=True)
class Verification:
    ok: bool
    fingerprint: str
    rows: dict[str, dict[str, int]]
    """For each config, how many rows' labels were `proved`, `well_formed` or `failed`."""
    failures: list[Failure]
    report: str
    text: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each config, how many rows' English, written again, was the `same` or `different`, or was `not_checked`."""
    notes: list[str] = field(default_factory=list)
    """What was not checked, and what cannot be."""


def verify_release(release: OpenedRelease | Path | str, *, workers: int = 1) -> Verification:
    """Check a release folder, or `OWNER/NAME@VERSION` on the Hub."""
    opened, gates = open_release(release), Gates()
    with Workers(workers) as pool:
        tallies = check_release(opened, gates, pool)
    notes = list(_newer_renderers(opened))
    if not gates.counts:  # over bad data, the card would only fail for the same cause
        for title in check_card(opened, gates):
            notes.append(f"The card's section '{title}' is the authors' own, in place of ours, and was not checked.")
        check_task_files(opened, gates)
        if unconfirmed := check_baselines(opened, gates):
            notes.append(f"{unconfirmed:,} of the card's baseline scores were not checked: this curate gives no such.")
    rows = {name: dict(sorted(tally.labels.items())) for name, tally in tallies.items()}
    text = {name: dict(sorted(tally.text.items())) for name, tally in tallies.items()}
    notes.append(_CANNOT_KNOW)
    return Verification(not gates.counts, opened.fingerprint, rows, gates.failures, gates.report(), text, notes)


def _newer_renderers(release: OpenedRelease) -> Iterator[str]:
    for family in release.families:
        if (named := release.renderer(family)) > (newest := registry.family(family).renderer):
            yield (
                f"The text of {family} was not checked, only its labels: renderer {named} wrote it, and this curate "
                f"has renderers up to {newest}. Upgrade curate to check it."
            )


def check_release(release: OpenedRelease, gates: Gates, workers: Workers) -> dict[str, Tally]:
    """Check the data, which a build does before it writes the card."""
    check_files(release, gates)
    readable = [name for name in release.manifest.configs if _check_tables(release, name, gates)]
    return check_rows(release, [name for name in readable if release.config(name)], gates, workers)


def check_files(release: OpenedRelease, gates: Gates) -> None:
    manifest = release.manifest
    for name, sha256 in manifest.files.items():
        try:
            if file_sha256(release.path(name)) != sha256:
                gates.fail("checksums", name, "it differs from what the manifest records")
        except CurateError as error:
            gates.fail("checksums", name, str(error))
    if fingerprint(manifest.files) != manifest.fingerprint:
        gates.fail("checksums", "manifest.json", "its fingerprint is not that of its files")
    # `load_dataset` finds files by pattern, so it would load a stray one that nothing here has checked.
    checked = {name for config in manifest.configs.values() for split in config.splits.values() for name in split.files}
    for path in sorted((release.folder / "data").rglob("*")):
        name = path.relative_to(release.folder).as_posix()
        if path.is_file() and not path.name.startswith(".") and (name not in checked or name not in manifest.files):
            gates.fail("checksums", name, "the manifest does not list it")
    if not manifest.configs:
        gates.fail("schema", "manifest.json", "it lists no config")


def declared_columns(release: OpenedRelease, config: str) -> dict[str, str]:
    """The name and the type of each column, by the release's own schema."""
    path = release.path(f"schemas/{config}.json")
    try:
        return {name: column["x-arrow"] for name, column in json.loads(path.read_bytes())["properties"].items()}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise CurateError(f"{path} is not the schema of a config.") from None


def _check_tables(release: OpenedRelease, config: str, gates: Gates) -> bool:
    """Whether the config's files can be read, with the columns and row counts that they should have."""
    before = gates.counts["schema"]
    try:
        declared = declared_columns(release, config)
        if not release.config(config) and (config != _VERDICTS or "check" in declared):
            gates.fail("schema", config, "the manifest names no family for it, so nothing can check its labels")
        if release.config(config) and (lacking := [name for name in COMMON_COLUMNS if name not in declared]):
            gates.fail("schema", config, f"it lacks the columns {', '.join(lacking)}")
        for split, expected in release.splits(config).items():
            if not expected:
                gates.fail("schema", f"{config}/{split}", "it is empty")
            found = 0
            for path in release.files(config, split):
                with pq.ParquetFile(path) as file:
                    found += file.metadata.num_rows
                    if {field.name: type_name(field.type) for field in file.schema_arrow} != declared:
                        gates.fail("schema", f"{config}/{path.name}", f"its columns differ from schemas/{config}.json")
            if found != expected:
                gates.fail("schema", f"{config}/{split}", f"it has {found:,} rows, and the manifest says {expected:,}")
    except (CurateError, pa.ArrowInvalid, OSError) as error:
        gates.fail("schema", config, str(error))
    return gates.counts["schema"] == before

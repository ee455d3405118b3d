"""Checking a release from its own files: checksums, schemas, splits, and every label derived again."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from curate.core.items import Check, Row
from curate.core.manifest import fingerprint
from curate.core.release import COMMON_COLUMNS
from curate.errors import CurateError
from curate.files.canonical import file_sha256
from curate.progress import progress
from curate.release.gates import Failure, Gates
from curate.release.schemas import type_name
from curate.workers import Workers
from curate.workspace.releases import OpenedRelease, open_release

_ROWS_PER_CALL = 64


@dataclass(frozen=True)
class Verification:
    ok: bool
    fingerprint: str
    rows: dict[str, dict[str, int]]
    """For each config, how many rows were `proved`, `well_formed` or `failed`."""
    failures: list[Failure]
    report: str


def verify_release(release: OpenedRelease | Path | str, *, workers: int = 1) -> Verification:
    """Check a release folder, or `OWNER/NAME@VERSION` on the Hub."""
    opened, gates = open_release(release), Gates()
    with Workers(workers) as pool:
        rows = check_release(opened, gates, pool)
    return Verification(not gates.counts, opened.fingerprint, rows, gates.failures, gates.report())


def check_release(release: OpenedRelease, gates: Gates, workers: Workers) -> dict[str, dict[str, int]]:
    check_files(release, gates)
    rows = {}
    for name in release.manifest.configs:
        if _check_tables(release, name, gates) and release.config(name):
            rows[name] = _check_rows(release, name, gates, workers)
    return rows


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
        if release.config(config) and (lacking := [name for name in COMMON_COLUMNS if name not in declared]):
            gates.fail("schema", config, f"it lacks the columns {', '.join(lacking)}")
        for split, expected in release.splits(config).items():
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


@lru_cache(maxsize=1)
def _opened(folder: Path, fingerprint: str) -> OpenedRelease:
    return OpenedRelease(folder)


def _derive(folder: Path, fingerprint: str, name: str, rows: list[Row]) -> list[tuple[str, Check, list[str]]]:
    """For each row: its id, what deriving its labels again found, and what it must not share with another split."""
    release = _opened(folder, fingerprint)
    config = release.config(name)
    assert config is not None
    results = []
    for row in rows:
        try:
            check, keys = config.verify(row, release), list(config.leak_keys(row))
        except Exception as error:  # a changed row can break a verifier in any way, and that is a finding
            check, keys = Check.failed(f"it cannot be read: {type(error).__name__}: {error}"), []
        if check.status == "well_formed" and row["check"] != "well_formed":
            check = Check.failed(f"it claims to be {row['check']}, but is only well formed")
        results.append((row["id"], check, keys))
    return results


def _check_rows(release: OpenedRelease, name: str, gates: Gates, workers: Workers) -> dict[str, int]:
    def calls(split: str) -> Iterator[tuple[Path, str, str, list[Row]]]:
        rows = release.rows(name, split)
        while chunk := list(islice(rows, _ROWS_PER_CALL)):
            yield release.folder, release.fingerprint, name, chunk

    sizes = release.splits(name)
    splits = sorted(sizes, key=lambda split: sizes[split])  # the largest comes last, so its keys need not be kept
    statuses: Counter[str] = Counter()
    owners: dict[str, str] = {}
    ids = array("q")
    with progress(f"Verifying {name}", sum(sizes.values())) as advance:
        for split in splits:
            for results in workers.map(_derive, calls(split)):
                for id, check, keys in results:
                    statuses[check.status] += 1
                    ids.append(hash(id))
                    if check.status == "failed":
                        gates.fail("labels", f"{name} {id}", check.reason)
                    if shared := next((key for key in keys if owners.get(key, split) != split), None):
                        gates.fail("leakage", f"{name} {id}", f"{split} shares {shared} with {owners[shared]}")
                    elif split != splits[-1]:
                        owners |= dict.fromkeys(keys, split)
                advance(len(results))
    if repeats := len(ids) - len(np.unique(ids)):
        gates.fail("duplicates", name, f"{repeats:,} rows repeat the id of another")
    return dict(sorted(statuses.items()))

"""`curate release select`: some of a release's rows, as a verified release."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from curate.analysis.conditions import MissingColumn, matching_ids
from curate.build import Built, checked_version, finish
from curate.core.manifest import ConfigFiles
from curate.core.tasks import Table
from curate.errors import InputError, look_up
from curate.evaluation.failures import Failed, failed_rows
from curate.files.arguments import Paths, several
from curate.files.canonical import derive_seed
from curate.files.tables import read_ids
from curate.progress import log
from curate.release.assembly import intact, verified
from curate.release.card import BIAS
from curate.release.gates import Gates
from curate.release.lineage import copy_lineage
from curate.release.privacy import Privacy
from curate.release.staging import staged_beside
from curate.release.writing import write_config
from curate.workers import Workers
from curate.workspace.released_items import configs_of
from curate.workspace.releases import OpenedRelease, item_id, item_key, open_release
from curate.workspace.store import workspace_folder


@dataclass(frozen=True)
class _Criteria:
    where: str | None
    ids: set[str] | None
    runs: Sequence[Failed]
    at_least: int | None
    """None for all the runs that can judge a row: those on its kind of item."""
    count: int | None


def select(
    release: OpenedRelease | Path | str,
    out: Path | str,
    *,
    where: str | None = None,
    ids: Path | str | Sequence[str] | None = None,
    failed_by: Paths = (),
    at_least: int | None = None,
    count: int | None = None,
    configs: str | Sequence[str] = (),
    version: str | None = None,
    replace: bool = False,
    workspace: Path | str | None = None,
    workers: int = 1,
) -> Built:
    """Write the rows that meet every criterion as a release of their own.

    `ids` is a file of ids, or a list. `failed_by` keeps the test rows that `at_least` of the runs failed, by default
    all on their kind of item. `count` then keeps so many test rows of each config: the most failed, or else a fixed
    random draw.
    """
    source, out, version = intact(open_release(release)), Path(out), checked_version(version)
    runs = failed_rows(failed_by, source, workspace) if several(failed_by) else {}
    if where is None and ids is None and count is None and not runs and not configs:
        raise InputError("Say which rows to keep: with --where, --ids, --failed-by, --count or --config.")
    if at_least is not None and not 1 <= at_least <= len(runs):
        raise InputError(f"--at-least must be from 1 to the number of runs in --failed-by, which is {len(runs)}.")
    if count is not None and count < 1:
        raise InputError(f"The count must be at least 1, not {count}.")
    listed = None if ids is None else set(read_ids(ids) if isinstance(ids, Path | str) else ids)
    criteria = _Criteria(where, listed, list(runs.values()), at_least, count)
    kept = _choose(source, several(configs), criteria)
    if runs:
        log.warning("%s", BIAS)

    how = {"where": where, "ids": listed and len(listed), "failed_by": sorted(runs), "at_least": at_least}
    record = {**source.identity, **how, "count": count, "after": source.manifest.selection}
    privacy = Privacy([source.folder, out, workspace_folder(workspace)])
    with staged_beside(out, source.folder) as new, Workers(workers) as pool:
        written = _write_rows(new, source, kept)
        changes = {"configs": written, "version": version, "selection": privacy.scrub(record), "previous": None}
        # The bounds were set for the whole, and a part that was chosen for its difficulty need not meet them.
        manifest = source.manifest.model_copy(
            update={**changes, "kept": [], "recipe": {**source.manifest.recipe, "audit": [], "version": version}}
        )
        part = OpenedRelease(new, manifest)
        copy_lineage(source, part)
        manifest = manifest.model_copy(update={"unreviewed": min(manifest.unreviewed, _unaccepted(part))})
        review = [Table(**table) for table in source.manifest.tables.get("review", ())]
        return finish(verified(new, manifest, pool), review, out, replace)


def _choose(release: OpenedRelease, named: Sequence[str], criteria: _Criteria) -> dict[str, set[str] | None]:
    """The ids to keep in each config. None keeps all of one that holds material for the others, such as templates."""
    configs, run_on = configs_of(release), {task.config for task in release.tasks().values()}
    scored = [name for name, config in configs.items() if config.labels or name in run_on] or list(configs)
    for name in named:
        look_up("config to select from named", name, dict.fromkeys(configs))
    if named and not set(named) & set(scored):
        raise InputError(f"{named[0]} only comes along with other configs. Select from: {', '.join(scored)}.")
    kept: dict[str, set[str] | None] = {}
    lacking: list[MissingColumn] = []
    unmet = set(criteria.ids or ())
    for name in [name for name in scored if name in named or not named]:
        try:
            if ids := _choose_in(release, name, criteria, unmet):
                kept[name] = ids
        except MissingColumn as error:
            lacking.append(error)
    if not kept:
        raise lacking[0] if len(lacking) == len(named or scored) else InputError("No row meets the criteria.")
    if unmet and not lacking:
        log.warning("%s of the ids, such as %s, are in no row of the release.", f"{len(unmet):,}", min(unmet))
    kinds = {configs[name].kind for name in kept}
    kept |= {name: None for name, config in configs.items() if name not in scored and config.kind in kinds}
    if left_out := [name for name in scored if name not in kept and not named]:
        log.info("No row of these configs was chosen: %s.", ", ".join(left_out))
    return {name: kept[name] for name in configs if name in kept}


def _choose_in(release: OpenedRelease, name: str, criteria: _Criteria, unmet: set[str]) -> set[str]:
    matching = None if criteria.where is None else matching_ids(release, name, criteria.where)
    kept: dict[str, dict[str, str]] = defaultdict(dict)
    for split in release.splits(name):
        for row in release.rows(name, split, ["id", "key", "cluster"]):
            names = {row["id"], row["key"], item_id(row), item_key(row)}
            unmet -= names
            if (matching is None or row["id"] in matching) and (criteria.ids is None or criteria.ids & names):
                kept[split][row["id"]] = row["key"]
    if not criteria.runs and criteria.count is None:
        return {id for ids in kept.values() for id in ids}

    # The rows of one item in several configs share an id, and go together.
    same_kind = configs_of(release, configs_of(release)[name].kind)
    runs = [run for run in criteria.runs if run.config in same_kind]
    if criteria.runs and not runs:
        return set()
    failed, test = Counter(id for run in runs for id in run), kept.pop("test", {})
    hard = [id for id in test if failed[id] >= (criteria.at_least or len(runs))]
    # By key, so that an item's rows in several configs, or in a twin, are drawn together.
    hard.sort(key=lambda id: (-failed[id], derive_seed("select", test[id])))
    if criteria.count and 0 < len(hard) < criteria.count:
        log.warning("Only %s test rows of %s meet the criteria.", f"{len(hard):,}", name)
    return {*hard[: criteria.count], *(id for ids in kept.values() for id in ids)} if hard else set()


def _write_rows(folder: Path, source: OpenedRelease, kept: Mapping[str, set[str] | None]) -> dict[str, ConfigFiles]:
    written, gates = {}, Gates()
    for name, ids in kept.items():
        rows = ((split, row) for split in source.splits(name) for row in source.rows(name, split))
        chosen = ((split, row) for split, row in rows if ids is None or row["id"] in ids)
        splits = write_config(folder, name, pq.read_schema(source.files(name)[0]), chosen, gates)
        written[name] = source.manifest.configs[name].model_copy(update={"splits": splits})
    gates.enforce()
    return written


def _unaccepted(release: OpenedRelease) -> int:
    """The items that may hold a model's text which no person accepted. An edit does not say whose text it mended."""
    columns = ["id", "cluster", "text_by", "accepted_by"]
    rows = (row for name in configs_of(release) for row in release.rows(name, columns=columns))
    return len({item_id(row) for row in rows if row["text_by"] in ("model", "reviewer") and not row["accepted_by"]})

"""Putting a release together in a folder: first its data, verified, then what describes it."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa

from curate import __version__
from curate.core import registry
from curate.core.items import Row
from curate.core.manifest import ConfigFiles, Manifest, fingerprint
from curate.core.tasks import Table
from curate.errors import InputError
from curate.files.canonical import canonical_json, derive_seed, file_sha256
from curate.progress import log
from curate.release.card import write_card
from curate.release.croissant import croissant
from curate.release.diff import diff_releases, refuse_early
from curate.release.gates import Gates
from curate.release.lineage import write_lineage
from curate.release.privacy import Privacy
from curate.release.schemas import with_common_columns
from curate.release.selection import Items, Selection
from curate.release.verify import check_files, check_release
from curate.release.writing import completed, gated, write_config, write_json
from curate.workers import Workers
from curate.workspace.funnel import Proposal
from curate.workspace.plan import Plan, PlannedConfig
from curate.workspace.recipe import Shares
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace

_SHAPE_THE_BYTES = ("duckdb", "numpy", "pyarrow", "python-sat", "scikit-learn", "z3-solver")
_CANARY_NAMESPACE = uuid.uuid5(uuid.NAMESPACE_OID, "logic-curate")


@dataclass(frozen=True)
class Material:
    """What a release is made from."""

    plan: Plan
    chosen: Mapping[str, Shares]
    """The items, by id."""
    proposals: Sequence[Proposal]
    verdicts: tuple[pa.Schema, Sequence[Row]] | None
    previous: OpenedRelease | None
    allow_unreviewed: bool
    excluded: Sequence[OpenedRelease] = ()


def canary(name: str, private: str = "") -> str:
    """With `private`, nobody can derive it from the name."""
    return f"BENCHMARK DATA, DO NOT TRAIN ON IT. {name} canary {uuid.uuid5(_CANARY_NAMESPACE, name + private)}"


def intact(release: OpenedRelease) -> OpenedRelease:
    """The release, if its files are what its manifest says. What is made from it gets new checksums."""
    gates = Gates()
    check_files(release, gates)
    gates.enforce()
    return release


def write_data(
    folder: Path, workspace: Workspace, material: Material, privacy: Privacy, workers: Workers
) -> OpenedRelease:
    """Write the data and a first manifest, and verify them. Raises `GateError` if any item fails a gate."""
    recipe, gates = material.plan.recipe, Gates()
    kinds = dict.fromkeys(planned.config.kind for planned in material.plan.configs)
    selection = Selection(workspace, material.chosen, kinds, recipe.license, material.previous, gates)
    refuse_early(material.plan, material.previous, {selected.key for selected in selection.items.values()})
    unreviewed = [id for id, selected in selection.items.items() if selected.assurance.unreviewed]
    for id in () if material.allow_unreviewed else unreviewed:
        gates.fail("review", id, "a model wrote its text, or a part's, and no person has accepted that")
    gates.enforce()

    configs = write_configs(folder, material.plan.configs, selection, recipe.seed, canary(recipe.name), privacy, gates)
    if empty := [choice.name for choice in recipe.configs if configs and choice.name not in configs]:
        log.warning("The steps gave no rows to %s, which the release leaves out.", ", ".join(empty))
    if material.verdicts and material.verdicts[1]:
        schema, verdicts = material.verdicts
        splits = write_config(folder, "verdicts", schema, (("test", privacy.scrub(row)) for row in verdicts), gates)
        configs["verdicts"] = ConfigFiles(family=None, splits=splits)
    gates.enforce()

    credit = {"credit": recipe.graph.credit} if recipe.graph.credit else {}
    graphs = {canonical_json(each.graph): {"graph": each.graph, **credit} for each in material.proposals if each.graph}
    manifest = Manifest(
        name=recipe.name,
        version=recipe.version,
        fingerprint="",
        license=recipe.license,
        canary=canary(recipe.name),
        renderers={each.family: registry.family(each.family).renderer for each in material.plan.configs},
        recipe=privacy.scrub(material.plan.as_json()),
        sources=privacy.scrub([*graphs.values(), *selection.sources]),
        funnel=privacy.scrub([proposal.funnel() for proposal in material.proposals]),
        unreviewed=len(unreviewed),
        configs=configs,
        files={},
        kept=sorted(id for proposal in material.proposals for id in proposal.kept),
        excluded=[each.identity for each in material.excluded],
    )
    write_lineage(OpenedRelease(folder, manifest), workspace, material.proposals, privacy)
    release = verified(folder, manifest, workers)
    return _after(material.previous, release) if material.previous else release


def write_configs(
    folder: Path, configs: Sequence[PlannedConfig], items: Items, seed: int, canary: str, privacy: Privacy, gates: Gates
) -> dict[str, ConfigFiles]:
    """Write the configs that the items give rows to."""
    written = {}
    for planned in configs:
        name, config, schema = planned.choice.name, planned.config, with_common_columns(planned.config.schema)
        own = config.rows(items.stream(config.kind), planned.options, derive_seed(seed, name))
        rows = gated(completed(own, items.items, canary), planned.choice, schema, privacy, gates)
        if splits := write_config(folder, name, schema, rows, gates):
            options = privacy.scrub(planned.options.model_dump(mode="json"))
            written[name] = ConfigFiles(family=planned.family, options=options, splits=splits)
    for planned in () if written else configs:
        gates.fail("empty", planned.choice.name, "the steps gave it no item")
    return written


def verified(folder: Path, manifest: Manifest, workers: Workers) -> OpenedRelease:
    """Give the data in `folder` a first manifest, with its checksums, and verify it."""
    files, gates = _checksums(folder), Gates()
    tool = {"curate": __version__, **{name: version(name) for name in _SHAPE_THE_BYTES}}
    release = _with_manifest(folder, manifest, files=files, fingerprint=fingerprint(files), tool=tool, tables={})
    check_release(release, gates, workers)
    gates.enforce()
    return release


def _after(previous: OpenedRelease, release: OpenedRelease) -> OpenedRelease:
    """Note what changed since the last version, which must allow the step in the version number."""
    diff = diff_releases(previous, release)
    if diff.refusal:
        raise InputError(f"No release was written. {diff.refusal}")
    last: dict[str, Any] = {"version": diff.old_version, "fingerprint": previous.fingerprint, "changes": diff.summary()}
    last |= {"edits": diff.edits} if diff.edits else {}
    return _with_manifest(release.folder, release.manifest, previous=last)


def describe(release: OpenedRelease, tables: Mapping[str, Sequence[Table]], extra: Mapping[str, str]) -> OpenedRelease:
    """Add the card's tables to the manifest, write the `extra` files, and seal the release."""
    for name, text in extra.items():
        (release.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (release.folder / name).write_text(text, encoding="utf-8", newline="\n")
    held = {group: [asdict(table) for table in found] for group, found in tables.items()}
    return seal(_with_manifest(release.folder, release.manifest, tables=held))


def seal(release: OpenedRelease) -> OpenedRelease:
    """Write the card and the Croissant file, and then the manifest with every file's checksum."""
    (release.folder / "README.md").write_text(write_card(release), encoding="utf-8", newline="\n")
    write_json(release.folder / "croissant.json", croissant(release))
    return _with_manifest(release.folder, release.manifest, files=_checksums(release.folder))


def _checksums(folder: Path) -> dict[str, str]:
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return {name: file_sha256(folder / name) for name in names if name != "manifest.json"}


def _with_manifest(folder: Path, manifest: Manifest, **changes: Any) -> OpenedRelease:
    write_json(folder / "manifest.json", manifest.model_copy(update=changes).model_dump(mode="json"))
    return OpenedRelease(folder)

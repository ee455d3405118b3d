"""`curate release twin`: a private release that is as hard as a public one, and that no model can have seen."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace as with_changes
from pathlib import Path
from typing import Any, cast

from curate.build import Built, finish
from curate.core import registry
from curate.core.family import Kind
from curate.core.items import Item, Provenance, Split
from curate.core.manifest import ConfigFiles
from curate.errors import CurateError, InputError
from curate.files.arguments import Paths, paths
from curate.files.canonical import derive_seed, digest
from curate.files.validation import validate
from curate.progress import log
from curate.propose.intake import check_content
from curate.release.assembly import canary, intact, verified, write_configs
from curate.release.gates import Gates
from curate.release.privacy import Privacy
from curate.release.selection import Assurance, Selected
from curate.release.staging import staged_beside
from curate.revise.remaking import Made, Sources, other_items
from curate.workers import Workers
from curate.workspace.plan import PlannedConfig
from curate.workspace.recipe import ConfigChoice
from curate.workspace.released_items import configs_of, contents, read_items
from curate.workspace.releases import OpenedRelease, item_id, item_key, open_release
from curate.workspace.store import workspace_folder

_SHORTEST_SAFE_SECRET = 16


class _Twins:
    """The items that the twin's configs are written from."""

    def __init__(self) -> None:
        self.items: dict[str, Selected] = {}
        self._held: dict[str, Item[Any]] = {}

    def add(self, item: Item[Any], selected: Selected) -> None:
        self.items[item.id], self._held[item.id] = selected, with_changes(item, split=selected.split)

    def stream(self, kind: str) -> Iterator[Item[Any]]:
        return (item for _, item in sorted(self._held.items()) if item.kind == kind)


def twin(
    release: OpenedRelease | Path | str,
    secret: str,
    out: Path | str,
    *,
    sources: Paths = (),
    replace: bool = False,
    workspace: Path | str | None = None,
    workers: int = 1,
) -> Built:
    """Write the same items in logic and difficulty, with other names, order and wordings. `secret` is stored nowhere.

    A kind that cannot be reworded gets other items from the release's recipe, whose graph is looked for in the
    workspace, and whose files in `sources` and the current folder.
    """
    public, out = intact(open_release(release)), Path(out)
    if public.manifest.twin:
        raise InputError(
            f"{public.folder} is a twin already. Make another from the public release, with another secret."
        )
    seed, found = _seed(secret, public), Sources(paths(sources), workspace_folder(workspace))
    twins, paired, matched = _Twins(), list[str](), dict[str, list[int]]()
    with staged_beside(out, public.folder) as new, Workers(workers) as pool:
        for kind in dict.fromkeys(config.kind for config in configs_of(public).values()):
            if made := _reworded(public, kind, derive_seed(seed, kind), pool):
                paired += configs_of(public, kind)
            else:
                made, alike = other_items(public, kind, derive_seed(seed, kind), found, pool)
                matched |= {name: [alike, len(made)] for name in configs_of(public, kind) if made}
            for item, selected in made:
                twins.add(item, selected)
        if not twins.items:
            raise CurateError("No twin was written, since none of the release's items can have one.")

        old, gates = public.manifest, Gates()
        name, marker = f"{old.name}-twin", canary(f"{old.name}-twin", digest(sorted(twins.items)))
        planned = [_planned(public, config, found) for config in configs_of(public) if config in (*paired, *matched)]
        privacy = Privacy([public.folder, out, found.workspace])
        written = write_configs(new, planned, twins, old.recipe["seed"], marker, privacy, gates)
        gates.enforce()
        _warn_of_added_rows(public, {name: written[name] for name in paired if name in written})
        card = {**old.recipe["card"], "repository": None, "url": None}
        changes: dict[str, Any] = {
            "name": name,
            "canary": marker,
            "configs": written,
            "kept": [],
            "previous": None,
            "recipe": {**old.recipe, "name": name, "audit": [], "card": card},
            "renderers": {each.family: registry.family(each.family).renderer for each in planned},
            "twin": {**public.identity, "paired": paired, "matched": matched},
        }
        return finish(verified(new, old.model_copy(update=changes), pool), [], out, replace)


def _warn_of_added_rows(public: OpenedRelease, paired: Mapping[str, ConfigFiles]) -> None:
    """A selection can keep some of an item's rows, and a twin is made item by item."""
    for name, files in paired.items() if public.manifest.selection else ():
        had, has = sum(public.splits(name).values()), sum(split.rows for split in files.splits.values())
        if has > had:
            log.warning(
                "The twin has %s rows of %s, and the selection only %s, so their scores cannot be compared. "
                "Make a twin of the whole release, and select from both alike.",
                *(f"{has:,}", name, f"{had:,}"),
            )


def _seed(secret: str, release: OpenedRelease) -> int:
    """Slow to derive, since whoever sees one twin item could try secrets against it."""
    if not secret.strip():
        raise InputError("The secret is empty.")
    if len(secret) < _SHORTEST_SAFE_SECRET:
        log.warning("A secret of under %d characters can be guessed.", _SHORTEST_SAFE_SECRET)
    typed = secret.encode(errors="surrogateescape")
    return int.from_bytes(hashlib.scrypt(typed, salt=release.fingerprint.encode(), n=2**14, r=8, p=1, dklen=16))


def _planned(release: OpenedRelease, name: str, sources: Sources) -> PlannedConfig:
    held, config = release.manifest.configs[name], configs_of(release)[name]
    options = validate(config.options, sources.located(held.options), f"The options of {name}")
    return PlannedConfig(ConfigChoice(name=name), str(held.family), config, options)


def _originals(release: OpenedRelease, kind: str) -> dict[str, Selected]:
    """What each item's twin takes over: its key, cluster, split and author. No person has accepted the twin."""
    found = {}
    for name in configs_of(release, kind):
        for split in release.splits(name):
            for row in release.rows(name, split, ["id", "key", "cluster", "text_by"]):
                if (id := item_id(row)) and id not in found:
                    assurance = Assurance(row["text_by"], accepted_by=0, unreviewed=False)
                    found[id] = Selected(item_key(row) or id, row["cluster"], "", assurance, cast(Split, split))
    return dict(sorted(found.items()))


def _reworded(release: OpenedRelease, kind: str, seed: int, workers: Workers) -> Made:
    """A twin of each of the kind's items, or none if its family makes none."""
    if type(registry.kind(kind)).twins is Kind.twins:
        return []
    originals, held = _originals(release, kind), contents(release, kind)
    if originals.keys() - held.keys():
        raise CurateError(f"The release does not hold the whole of its {kind} items. Build it again with this curate.")
    if not (made := registry.kind(kind).twins([held[id] for id in originals], seed)):
        return []
    origins = {record["id"]: record["origin"] for record in read_items(release) if record["kind"] == kind}
    checks = workers.map(check_content, ((kind, content) for content in made))
    twins, gates = [], Gates()
    for (id, selected), content, check in zip(originals.items(), made, checks, strict=True):
        item = Item(kind, content, Provenance(**json.loads(origins.get(id, "{}"))))
        if check.status == "failed" or item.id in originals:
            gates.fail("twin", id, check.reason if check.status == "failed" else "its twin is a public item")
        twins.append((item, with_changes(selected, check=check.status)))
    gates.enforce()
    return twins

"""A zip of a release without its authors or repository, for double-blind submission."""

import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import Any

from curate.core.items import Row
from curate.core.manifest import Manifest
from curate.files.atomic import replacing
from curate.files.canonical import canonical_json
from curate.release.assembly import intact, seal
from curate.workspace.released_items import ITEMS_FILE, read_items, write_items
from curate.workspace.releases import OpenedRelease, open_release

_NO_DATE = (1980, 1, 1, 0, 0, 0)
_BLANK: dict[str, Any] = {"authors": [], "repository": None, "citation": None, "url": None}


def _without(value: Any, names: re.Pattern[str]) -> Any:
    if isinstance(value, str):
        return names.sub("ANONYMOUS", value)
    if isinstance(value, Mapping):
        return {_without(key, names): _without(entry, names) for key, entry in value.items()}
    return [_without(entry, names) for entry in value] if isinstance(value, list) else value


def _names_in(card: Mapping[str, Any]) -> re.Pattern[str]:
    repository = card["repository"] or ""
    known = [*card["authors"], card.get("url") or "", repository, repository.partition("/")[0]]
    either = "|".join(re.escape(name) for name in sorted(known, key=len, reverse=True) if name) or "(?!)"
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


def _anonymous(manifest: Manifest, names: re.Pattern[str]) -> Manifest:
    """A name can stand in any credit, model's id or note. The names of steps and configs are ours, and stay."""

    def but_for(kept: Container[str], fields: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value if key in kept else _without(value, names) for key, value in fields.items()}

    recipe = but_for({"name", "license", "configs", "audit"}, manifest.recipe)
    recipe["steps"] = [but_for({"propose"}, step) for step in manifest.recipe["steps"]]
    recipe["card"] = but_for((), manifest.recipe["card"] | _BLANK)
    changes = {key: _without(getattr(manifest, key), names) for key in ("sources", "selection", "excluded")}
    funnel = [but_for({"proposer", "kind"}, step) for step in manifest.funnel]
    return manifest.model_copy(update={**changes, "recipe": recipe, "funnel": funnel})


def _anonymous_items(release: OpenedRelease, names: re.Pattern[str]) -> Iterator[Row]:
    for record in read_items(release):
        yield record | {"origin": canonical_json(_without(json.loads(record["origin"]), names))}


def anonymise(release: OpenedRelease | Path | str, out: Path | str) -> Path:
    """Write a zip without the authors or the repository. Its data, and so its fingerprint, are the release's own."""
    opened = intact(open_release(release))
    names = _names_in(opened.manifest.recipe["card"])
    manifest = _anonymous(opened.manifest, names)
    with tempfile.TemporaryDirectory() as scratch, replacing(Path(out)) as partial:
        folder = Path(scratch)
        for name in manifest.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(opened.path(name), folder / name)
        if ITEMS_FILE in manifest.files:
            write_items(folder, _anonymous_items(opened, names))
        sealed = seal(OpenedRelease(folder, manifest))
        with zipfile.ZipFile(partial, "w") as archive:
            for name in [*sealed.manifest.files, "manifest.json"]:
                entry = zipfile.ZipInfo(f"{manifest.name}/{name}", _NO_DATE)
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, (folder / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return Path(out)

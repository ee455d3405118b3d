"""A zip of a release without its authors or repository, for double-blind submission."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from curate.files.atomic import replacing
from curate.release.assembly import intact, seal
from curate.workspace.releases import OpenedRelease, open_release

_NO_DATE = (1980, 1, 1, 0, 0, 0)


def _without(value: Any, names: re.Pattern[str]) -> Any:
    if isinstance(value, str):
        return names.sub("ANONYMOUS", value)
    if isinstance(value, Mapping):
        return {_without(key, names): _without(entry, names) for key, entry in value.items()}
    return [_without(entry, names) for entry in value] if isinstance(value, list) else value


def _anonymous(recipe: Mapping[str, Any]) -> tuple[dict[str, Any], re.Pattern[str]]:
    card = recipe["card"]
    repository = card["repository"] or ""
    known = [*card["authors"], card.get("url") or "", repository, repository.partition("/")[0]]
    either = "|".join(re.escape(name) for name in sorted(known, key=len, reverse=True) if name) or "(?!)"
    names = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    prose = _without({key: recipe[key] for key in ("title", "description", "graph")}, names)
    blank: dict[str, Any] = {"authors": [], "repository": None, "citation": None, "url": None}
    return {**recipe, **prose, "card": {key: _without(text, names) for key, text in card.items()} | blank}, names


def anonymise(release: OpenedRelease | Path | str, out: Path | str) -> Path:
    """Write a zip without the authors or the repository. Its data, and so its fingerprint, are the release's own."""
    opened = intact(open_release(release))
    recipe, names = _anonymous(opened.manifest.recipe)
    manifest = opened.manifest.model_copy(
        update={"recipe": recipe, "sources": _without(opened.manifest.sources, names)}
    )
    with tempfile.TemporaryDirectory() as scratch, replacing(Path(out)) as partial:
        folder = Path(scratch)
        for name in manifest.files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(opened.path(name), folder / name)
        sealed = seal(OpenedRelease(folder, manifest))
        with zipfile.ZipFile(partial, "w") as archive:
            for name in [*sealed.manifest.files, "manifest.json"]:
                entry = zipfile.ZipInfo(f"{manifest.name}/{name}", _NO_DATE)
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, (folder / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return Path(out)

"""Importing a model's text does not make it anyone else's. Only a model's text needs review to be released."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from curate.core.family import ImportOptions
from curate.core.items import Item
from curate.core.options import Options
from curate.errors import InputError
from curate.workspace.exports import about, exported_rows, written_by_model
from curate.workspace.store import Workspace


class Authorship:
    """Who wrote what an importer reads, as far as the workspace or an export's own columns tell."""

    def __init__(self, workspace: Workspace, options: Options) -> None:
        self._workspace = workspace
        files = options.files if isinstance(options, ImportOptions) else ()
        self._by_model = {file.name: {row.line: written_by_model(row) for row in exported_rows(file)} for file in files}

    def restored(self, item: Item[Any]) -> Item[Any]:
        if item.origin.text_by != "imported":
            return item
        rows = self._by_model.get(item.origin.file or "", {})
        by_model = rows.get(item.origin.source.get("row", 0), any(rows.values()))
        if by_model or (item.id in self._workspace and self._workspace.by_model(self._workspace.get(item.id).item)):
            return replace(item, origin=replace(item.origin, text_by="model"))
        return item


def refuse_own_export(file: Path, workspace: Workspace) -> None:
    """An edited row would stand beside its old self, or be dropped as its duplicate."""
    for row in exported_rows(file):
        if (id := about(row, "id")) in workspace and all(origin.file != file.name for origin in workspace.origins(id)):
            raise InputError(
                f"{file} is an export of this workspace's items. To bring its edits back, run `curate items apply`."
            )

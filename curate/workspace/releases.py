"""Opening a release, from a folder or from the Hub, with the installed families' definitions of its parts."""

import re
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.family import Config
from curate.core.items import Row
from curate.core.release import Release
from curate.core.tasks import Task
from curate.errors import InputError, look_up

_HUB_ID = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)@(?P<revision>[\w.-]+)")


class OpenedRelease(Release):
    """A release folder, with its configs and tasks."""

    @property
    def identity(self) -> dict[str, Any]:
        """How another release's manifest refers to it."""
        return {"of": self.fingerprint, "name": self.manifest.name, "version": self.manifest.version}

    def config(self, name: str) -> Config[Any, Any] | None:
        """The family's definition of a config. None for the reviewers' verdicts, which belong to no family."""
        self.splits(name)
        family = self.manifest.configs[name].family
        return look_up(f"{family} config", name, registry.family(family).configs) if family else None

    def tasks(self) -> dict[str, Task[Any]]:
        """The tasks that can run on it."""
        return {
            name: task
            for family in self.families
            for name, task in registry.family(family).tasks.items()
            if task.config in self.manifest.configs
        }


def item_id(row: Row) -> str | None:
    """The id of the item that a row comes from. A row of fixed material has none, and is its own cluster."""
    return None if row["id"] == row["cluster"] else str(row["id"]).partition("/")[0]


def item_key(row: Row) -> str | None:
    return None if row["key"] == row["cluster"] else str(row["key"]).partition("/")[0]


def open_release(release: Release | Path | str) -> OpenedRelease:
    """Open a folder, or download `OWNER/NAME@VERSION` from the Hub."""
    if isinstance(release, Release):
        return release if isinstance(release, OpenedRelease) else OpenedRelease(release.folder, release.manifest)
    if Path(release).exists():
        return OpenedRelease(Path(release))
    if hub := _HUB_ID.fullmatch(str(release)):
        from curate.workspace.hub import download

        return OpenedRelease(download(hub["repo"], hub["revision"]))
    raise InputError(f"There is no release folder {release}. For one on the Hub, write OWNER/NAME@v1.0.0.")

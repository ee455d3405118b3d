"""A running command's own folder among the graphs. A lock tells it from the folder of a command that was killed."""

import json
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from curate.files.atomic import write_text

_DAY = 24 * 3600
_STOPPED_KEPT, _STOPPED_KEPT_FOR = 3, 7 * _DAY
_UNLOCKED = (".spill-*", ".staging-*", ".mining-*", ".*.partial")  # these count as abandoned after a day


@dataclass(frozen=True)
class Scratch:
    """Once something is saved, `folder` outlives a stop, except for `temporary`."""

    folder: Path

    @property
    def temporary(self) -> Path:
        return self.folder / "temporary"

    def save(self, name: str, value: Any) -> None:
        write_text(self.folder / "saved" / f"{name}.json", json.dumps(value))

    def load(self, name: str) -> Any:
        """What this run or a stopped one saved, or None."""
        with suppress(FileNotFoundError):
            return json.loads((self.folder / "saved" / f"{name}.json").read_bytes())

    def _last_saved(self) -> float:
        return max((file.stat().st_mtime for file in self.folder.glob("saved/*.json")), default=0)

    def _remove(self) -> None:
        for folder in (self.folder / "saved", self.folder):  # in this order, so that no half is resumed from
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def scratch(store: Path, key: str = "") -> Iterator[Scratch]:
    """The folder that a stopped command with the same `key` left, or else a new one. Success removes it."""
    store.mkdir(parents=True, exist_ok=True)
    prefix = f".scratch-{key[:16]}-"
    with ExitStack() as held:
        with FileLock(store / ".lock"):  # or a new folder could be swept before it has its lock
            stopped = _sweep(store)
            own = next((old for old in stopped if old.folder.name.startswith(prefix)), None)
            for old in [old for old in stopped if old != own][_STOPPED_KEPT:]:
                old._remove()
            own = own or Scratch(store / f"{prefix}{secrets.token_hex(4)}")
            own.temporary.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(own.folder / "lock"))
        resumable = False
        try:
            yield own
        except BaseException:
            resumable = bool(own._last_saved())
            raise
        finally:
            shutil.rmtree(own.temporary, ignore_errors=True)
            if not resumable:
                own._remove()


def _sweep(store: Path) -> list[Scratch]:
    """Remove what stopped commands left, except recently saved work. Returns that, the latest first."""
    for old in [path for pattern in _UNLOCKED for path in store.glob(pattern)]:
        with suppress(OSError):
            if all(time.time() - path.stat().st_mtime > _DAY for path in [old, *old.rglob("*")]):
                shutil.rmtree(old) if old.is_dir() else old.unlink()
    stopped = {}
    for found in map(Scratch, list(store.glob(".scratch-*"))):
        with suppress(Timeout, OSError), FileLock(found.folder / "lock", timeout=0):
            shutil.rmtree(found.temporary, ignore_errors=True)
            if time.time() - (saved := found._last_saved()) < _STOPPED_KEPT_FOR:
                stopped[found] = saved
            else:
                found._remove()
    return sorted(stopped, key=stopped.__getitem__, reverse=True)

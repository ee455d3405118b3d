"""A release appears whole or not at all: it is written beside its place, and then renamed."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from curate.core.manifest import Manifest, read_manifest
from curate.errors import InputError
from curate.files.atomic import sync
from curate.files.canonical import file_sha256


def existing_release(out: Path) -> Manifest | None:
    """The release at `out`. Anything else there, but for an empty folder, is refused."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return None
    if not (out / "manifest.json").is_file():
        raise InputError(f"{out} exists and is not a release, so it is left alone. Name another folder with --out.")
    return read_manifest(out)


def refuse_other_version(out: Path, version: str | None) -> None:
    """Before any work: what is at `out` must be a draft, or the version that is being built."""
    old = existing_release(out)
    if old and old.version not in (None, version):
        raise _never_changes(out, old)


def _never_changes(out: Path, old: Manifest) -> InputError:
    return InputError(
        f"{out} holds version {old.version}, which differs from this build, and a version never changes. "
        f"Build a new one elsewhere: --version NEXT --previous {out} --out OTHER."
    )


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """Yield an empty folder on the same disk as `out`. It is gone afterwards, as are those of killed builds."""
    out.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{out.name}.partial-"
    for old in out.parent.iterdir():
        if old.name.startswith(prefix) and (old / "new").exists():
            with suppress(Timeout, FileNotFoundError), FileLock(old / "lock", timeout=0):
                shutil.rmtree(old, ignore_errors=True)
    area = Path(tempfile.mkdtemp(prefix=prefix, dir=out.parent))
    try:
        with FileLock(area / "lock"):
            (area / "new").mkdir()
            yield area / "new"
    finally:
        shutil.rmtree(area, ignore_errors=True)


def staged_beside(out: Path, source: Path) -> AbstractContextManager[Path]:
    """`staged`, for a release that is made from the one in `source`."""
    if out.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{out} is the release that is being read, or is inside it. Name another folder with --out.")
    existing_release(out)
    return staged(out.resolve())


def _but_for_history(manifest: Manifest) -> Manifest:
    return manifest.model_copy(update={"kept": [], "funnel": [], "files": {}})


def put_in_place(new: Path, out: Path, replace: bool) -> None:
    """An identical release at `out` is success. Of different ones, only a draft gives way, and only to `replace`."""
    for path in new.rglob("*"):
        if path.is_file():
            sync(path)
    if not existing_release(out):
        try:
            with suppress(FileNotFoundError):
                out.rmdir()
            new.rename(out)
            return
        except OSError:
            if not existing_release(out):  # otherwise another build has just got there first
                raise
    old, built = read_manifest(out), read_manifest(new)  # compared as JSON, whose keys may come in any order
    # Drafts in between change how a build came by its items, which does not make it another release.
    same = old == built if replace and not old.version else _but_for_history(old) == _but_for_history(built)
    if same and all((out / n).is_file() and file_sha256(out / n) == sha for n, sha in old.files.items()):
        return
    if old.version:
        raise _never_changes(out, old)
    if not replace:
        raise InputError(f"{out} holds a different draft. Pass --replace, or name another folder with --out.")
    own = {name.partition("/")[0] for name in old.files} | {"manifest.json"}
    if foreign := sorted(path.name for path in out.iterdir() if path.name not in own and path.name != ".DS_Store"):
        raise InputError(f"{out} also holds {', '.join(foreign)}, which replacing it would delete. Move that first.")
    out.rename(new.with_name("old"))
    new.rename(out)

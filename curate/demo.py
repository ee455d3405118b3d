"""The demo: the starter recipe on the bundled sample graph."""

from dataclasses import dataclass
from pathlib import Path

from curate.build import Built, build
from curate.files.shipped import shipped
from curate.release.examples import example
from curate.release.staging import existing_release
from curate.workspace.releases import OpenedRelease


@dataclass(frozen=True)
class Demo:
    built: Built
    config: str
    example: str
    """One row of `config`, for people to read."""


def demo(out: Path | str = "curate-demo", *, workspace: Path | str | None = None, workers: int = 1) -> Demo:
    """Build `starter` in `out`. It replaces an earlier demo there, and no other release."""
    earlier = existing_release(Path(out))
    built = build(
        shipped("releases", "starter.yaml"),
        out=out,
        replace=earlier is not None and earlier.name == "starter",
        fresh=True,
        workspace=workspace,
        workers=workers,
    )
    config = next(iter(built.rows))
    return Demo(built, config, example(OpenedRelease(Path(out)), config))

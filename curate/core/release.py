"""A release, as a family's verifiers and tasks read it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from curate.core.items import Row
from curate.core.manifest import Manifest, read_manifest
from curate.errors import CurateError, look_up

if TYPE_CHECKING:
    import pyarrow as pa

COMMON_COLUMNS = {
    "id": "Identifies the row. It changes when the item's content does.",
    "key": "Stays the same when the item is edited. Join versions on it.",
    "cluster": "Rows with the same cluster are not independent, and are in the same split.",
    "check": "`proved` if a solver or a graph derived the label, otherwise `well_formed`.",
    "text_by": "Who wrote the text: `template`, `model`, `imported` or `reviewer`.",
    "accepted_by": "How many people accepted the item, or else the fewest who accepted any of its parts.",
    "canary": "Marks benchmark data, to be kept out of training corpora.",
}


def column(name: str, type: pa.DataType, description: str) -> pa.Field:
    """A column of a config's schema, with its description for the card."""
    import pyarrow as pa

    return pa.field(name, type, metadata={"description": description})


class Release:
    """A release folder. It is read with pyarrow, as `load_dataset` can return another folder's cached rows."""

    def __init__(self, folder: Path | str, manifest: Manifest | None = None) -> None:
        self.folder = Path(folder)
        self.manifest = manifest or read_manifest(self.folder)

    @property
    def fingerprint(self) -> str:
        return self.manifest.fingerprint

    def renderer(self, family: str) -> int:
        """The version of the family's renderer that wrote its text."""
        return self.manifest.renderers.get(family, 1)

    def splits(self, config: str) -> dict[str, int]:
        """The number of rows in each split."""
        found = look_up(f"config in {self.manifest.name} named", config, self.manifest.configs)
        return {name: split.rows for name, split in found.splits.items()}

    def files(self, config: str, split: str | None = None) -> list[Path]:
        """The Parquet files of one split, or of all. A split that the config lacks has none."""
        names = [name for name in self.splits(config) if split in (None, name)]
        return [self.path(file) for name in names for file in self.manifest.configs[config].splits[name].files]

    def path(self, name: str) -> Path:
        """A file that the manifest names."""
        path = self.folder / name
        if not path.is_file():
            raise CurateError(f"{self.folder} lacks {name}, which its manifest lists.")
        if not path.resolve().is_relative_to(self.folder.resolve()):
            raise CurateError(f"{path} is a link to somewhere outside the release. Copy the file in.")
        return path

    def rows(self, config: str, split: str | None = None, columns: Sequence[str] | None = None) -> Iterator[Row]:
        """Stream the rows of one split, or of all."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        for path in self.files(config, split):
            try:
                with pq.ParquetFile(path) as file:
                    for group in range(file.num_row_groups):
                        yield from file.read_row_group(group, columns, use_threads=False).to_pylist()
            except (pa.ArrowInvalid, OSError) as error:
                raise CurateError(f"{path} cannot be read as Parquet: {error}") from None

    @cached_property
    def families(self) -> list[str]:
        return list(dict.fromkeys(config.family for config in self.manifest.configs.values() if config.family))

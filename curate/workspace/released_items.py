"""`items.parquet`: what a release's rows do not say about its items, so that another workspace can go on from it."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.family import Config
from curate.core.items import Content, Row
from curate.errors import CurateError
from curate.workspace.releases import OpenedRelease, item_id

ITEMS_FILE = "items.parquet"
_ROWS_PER_GROUP = 1024


def write_items(folder: Path, records: Iterable[Row]) -> None:
    """`origin` and `content` are JSON. `content` is null where `Config.content` reads it from a row."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    texts = ("id", "key", "kind", "stratum", "split", "replaces", "origin", "content", "canary")
    schema = pa.schema(
        {
            **dict.fromkeys(texts, pa.string()),
            "step": pa.int32(),
            "accepted_by": pa.int32(),
            "uses": pa.list_(pa.string()),
        }
    )
    waiting = iter(records)
    with pq.ParquetWriter(folder / ITEMS_FILE, schema, compression="zstd") as file:
        while group := list(islice(waiting, _ROWS_PER_GROUP)):
            file.write_table(pa.Table.from_pylist(group, schema))


def read_items(release: OpenedRelease) -> Iterator[Row]:
    """None for a twin, or for a release from before the file was written."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    if ITEMS_FILE not in release.manifest.files:
        return
    try:
        with pq.ParquetFile(release.path(ITEMS_FILE)) as file:
            for batch in file.iter_batches(_ROWS_PER_GROUP):
                yield from batch.to_pylist()
    except (pa.ArrowInvalid, OSError) as error:
        raise CurateError(f"{release.path(ITEMS_FILE)} cannot be read as Parquet: {error}") from None


def configs_of(release: OpenedRelease, kind: str | None = None) -> Mapping[str, Config[Any, Any]]:
    """The families' configs, or those that are made from one kind."""
    found = {name: release.config(name) for name in release.manifest.configs}
    return {name: config for name, config in found.items() if config and kind in (None, config.kind)}


def contents(release: OpenedRelease, kind: str) -> dict[str, Content]:
    """The content of each of a kind's items, by id, as far as the release holds it."""
    model = registry.kind(kind).model
    stored = (record for record in read_items(release) if record["kind"] == kind and record["content"])
    found = {record["id"]: model.model_validate_json(record["content"]) for record in stored}
    for name, config in configs_of(release, kind).items():
        for row in release.rows(name) if reads_content(config) else ():
            if (id := item_id(row)) and id not in found and (content := config.content(row)) is not None:
                found[id] = content
    return found


def reads_content(config: Config[Any, Any]) -> bool:
    return type(config).content is not Config.content

"""One item as a release in memory, so that a config can verify its rows and a task can ask about them."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.items import Item, Row
from curate.core.manifest import ConfigFiles, Manifest
from curate.core.release import Release
from curate.errors import look_up

_ROWS_DRAWN = 30  # by a config that draws a sample


class LoneItem(Release):
    """All its rows are in `train`. Each config's are written when they are first read."""

    def __init__(self, item: Item[Any], cluster: str, check: str, seed: int) -> None:
        name = registry.family_of(item.kind)
        family = registry.family(name)
        self._configs = {each: config for each, config in family.configs.items() if config.kind == item.kind}
        held = dict.fromkeys(self._configs, ConfigFiles(family=name, splits={}))
        manifest = Manifest(
            name="stream", fingerprint="", license="other", renderers={name: family.renderer}, configs=held, files={}
        )
        super().__init__(Path(), manifest)
        self._item, self._seed = item, seed
        self._common = {"cluster": cluster, "check": check, "text_by": item.origin.text_by, "accepted_by": 0}
        self._rows: dict[str, list[Row]] = {}

    def keep_one(self, config: str, choice: int) -> Row | None:
        """Of the item's rows in a config, keep only one. None if it has none."""
        rows = self._written(config)
        self._rows[config] = [rows[choice % len(rows)]] if rows else []
        return next(iter(self._rows[config]), None)

    def splits(self, config: str) -> dict[str, int]:
        return {"train": len(self._written(config))}

    def rows(self, config: str, split: str | None = None, columns: Sequence[str] | None = None) -> Iterator[Row]:
        return iter(self._written(config) if split in (None, "train") else ())

    def _written(self, name: str) -> list[Row]:
        if name not in self._rows:
            config = look_up("config", name, self._configs)
            size: Mapping[str, int] = {"count": _ROWS_DRAWN} if "count" in config.options.model_fields else {}
            self._rows[name] = []
            for row in config.rows([self._item], config.options(**size), self._seed):
                id = f"{self._item.id}/{row.part}" if row.part else self._item.id
                own = {"check": row.check} if row.check else {}
                self._rows[name].append({"id": id, **row.values, "key": id, **self._common, **own})
        return self._rows[name]

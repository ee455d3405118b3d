"""Checking a release's rows: each one's labels and text, and what they share with each other."""

import heapq
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from itertools import islice, repeat
from pathlib import Path
from typing import Any, Literal

import numpy as np

from curate.core import registry
from curate.core.family import Config
from curate.core.items import Check, Row
from curate.core.release import COMMON_COLUMNS
from curate.progress import progress
from curate.release.gates import Gates
from curate.workers import Workers
from curate.workspace.releases import OpenedRelease

_ROWS_PER_CALL = 64

TextFinding = Literal["same", "different", "not_checked"]


@dataclass(frozen=True)
class _Derived:
    """What a worker found of one row."""

    config: str
    id: str
    labels: Check
    text: TextFinding = "not_checked"
    text_fault: str = ""
    identity: int | None = None
    """A hash that two rows share if one repeats the other, whatever their ids."""
    keys: Sequence[str] = ()
    """What it must not share with a row of another split."""
    train_keys: Sequence[str] = ()
    """What it must not share with a row across the line between `train` and `test`."""


@dataclass
class Tally:
    """One config's rows, by what was found."""

    labels: Counter[str] = field(default_factory=Counter)
    text: Counter[str] = field(default_factory=Counter)
    ids: "array[int]" = field(default_factory=lambda: array("q"))
    identities: "array[int]" = field(default_factory=lambda: array("q"))


def check_rows(release: OpenedRelease, names: Sequence[str], gates: Gates, workers: Workers) -> dict[str, Tally]:
    """Check the named configs, whose tables can be read."""
    tallies = {name: Tally() for name in names}
    of_kind = defaultdict(list)
    for name in names:
        of_kind[_config(release, name).kind].append(name)
    for together in of_kind.values():
        _check_together(release, {name: tallies[name] for name in together}, gates, workers)
    for name, tally in tallies.items():
        if repeats := _repeats(tally.ids):
            gates.fail("duplicates", name, f"{repeats:,} rows repeat the id of another")
        elif repeats := _repeats(tally.identities):
            gates.fail("duplicates", name, f"{repeats:,} rows repeat another under a new id")
        if not tally.labels["failed"]:
            for fault in _config(release, name).verify_all(release, name):
                gates.fail("labels", name, fault)
    return tallies


def _repeats(hashes: "array[int]") -> int:
    return len(hashes) - len(np.unique(hashes))


def _config(release: OpenedRelease, name: str) -> Config[Any, Any]:
    config = release.config(name)
    assert config is not None
    return config


def _check_together(release: OpenedRelease, tallies: dict[str, Tally], gates: Gates, workers: Workers) -> None:
    """Configs of one kind hold the same items, so they must agree on the splits."""
    sizes = sum((Counter(release.splits(name)) for name in tallies), Counter[str]())
    splits = sorted(sizes, key=lambda split: sizes[split])  # the largest comes last, so its keys need not be kept
    owners: dict[str, str] = {}
    train_owners: dict[str, str] = {}
    with progress(f"Verifying {', '.join(tallies)}", sizes.total()) as advance:
        for split in splits:
            keep = split != splits[-1]
            for row in _derive_all(release, list(tallies), split, workers):
                _count(row, tallies[row.config], gates)
                if leak := _leak(row.keys, split, owners, keep) or _leak(row.train_keys, split, train_owners, keep):
                    gates.fail("leakage", f"{row.config} {row.id}", leak)
                advance()


def _count(row: _Derived, tally: Tally, gates: Gates) -> None:
    tally.labels[row.labels.status] += 1
    tally.text[row.text] += 1
    tally.ids.append(hash(row.id))
    if row.identity is not None:
        tally.identities.append(row.identity)
    if row.labels.status == "failed":
        gates.fail("labels", f"{row.config} {row.id}", row.labels.reason)
    if row.text == "different":
        gates.fail("text", f"{row.config} {row.id}", row.text_fault)


def _leak(keys: Sequence[str], split: str, owners: dict[str, str], keep: bool) -> str | None:
    """What the row shares with an earlier split. `owners` has the split of each key that was kept."""
    if shared := next((key for key in keys if owners.get(key, split) != split), None):
        return f"{split} shares {shared} with {owners[shared]}"
    if keep:
        owners |= dict.fromkeys(keys, split)
    return None


def _derive_all(release: OpenedRelease, names: Sequence[str], split: str, workers: Workers) -> Iterator[_Derived]:
    """An item's rows in all the configs come together, so that a family need only cache its last reading of one."""

    def calls() -> Iterator[tuple[Any, ...]]:
        of_configs = [zip(repeat(name), release.rows(name, split)) for name in names]
        rows = heapq.merge(*of_configs, key=lambda named: str(named[1]["id"]))
        while chunk := list(islice(rows, _ROWS_PER_CALL)):
            yield release.folder, stamp, split, chunk

    stamp = hash(release.manifest.model_dump_json())
    for derived in workers.map(_derive, calls()):
        yield from derived


@lru_cache(maxsize=1)
def _opened(folder: Path, stamp: int) -> OpenedRelease:
    """`stamp` changes with the manifest, so that a folder that was written again is read again."""
    return OpenedRelease(folder)


def _derive(folder: Path, stamp: int, split: str, rows: list[tuple[str, Row]]) -> list[_Derived]:
    """Each row comes with the name of its config."""
    release = _opened(folder, stamp)
    beside_train = split != "dev" and any("train" in each.splits for each in release.manifest.configs.values())
    configs = {name: _config(release, name) for name in {name for name, _ in rows}}

    def derive(name: str, row: Row) -> _Derived:
        config = configs[name]
        labels = config.verify(row, release)
        if labels.status == "well_formed" and row["check"] != "well_formed":
            labels = Check.failed(f"it claims to be {row['check']}, but is only well formed")
        if labels.status == "failed":
            return _Derived(name, row["id"], labels)
        text, fault = _text(config, row, release, str(release.manifest.configs[name].family))
        items = dict.fromkeys(f"the item {row[column].partition('/')[0]}" for column in ("id", "key"))
        train_keys = list(config.train_keys(row)) if beside_train else []
        keys = [*items, *config.leak_keys(row)]
        return _Derived(name, row["id"], labels, text, fault, _identity(config, row), keys, train_keys)

    found = []
    for name, row in rows:
        try:
            found.append(derive(name, row))
        except Exception as error:  # a changed row can break a verifier in any way, and that is a finding
            found.append(_Derived(name, row["id"], Check.failed(f"it cannot be read: {type(error).__name__}: {error}")))
    return found


def _text(config: Config[Any, Any], row: Row, release: OpenedRelease, family: str) -> tuple[TextFinding, str]:
    if (renderer := release.renderer(family)) > registry.family(family).renderer:
        return "not_checked", ""
    try:
        written = config.text(row, release, renderer)
    except Exception as error:  # likewise
        return "different", f"it cannot be written again: {error}"
    if differing := [name for name, text in written.items() if row.get(name) != text]:
        return "different", f"`{'`, `'.join(differing)}` is not what renderer {renderer} writes from the row"
    return "same" if written else "not_checked", ""


def _identity(config: Config[Any, Any], row: Row) -> int:
    content = None if "/" in row["id"] else config.content(row)  # the rows of one item have ids like ITEM/PART
    if content is None:
        same = repr([value for name, value in row.items() if name not in COMMON_COLUMNS])
    else:
        same = registry.kind(config.kind).duplicate_key(content)
    return int.from_bytes(blake2b(same.encode(errors="surrogatepass"), digest_size=8).digest(), signed=True)

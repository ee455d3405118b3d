"""Training data from a release, as a file or as a dataset."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curate.core.items import Row
from curate.core.release import Release
from curate.errors import InputError
from curate.files.atomic import replacing
from curate.files.canonical import to_json
from curate.progress import progress
from curate.training.examples import examples_of, training_samples
from curate.training.settings import Format
from curate.workspace.releases import open_release

if TYPE_CHECKING:
    from datasets import Dataset


def training_data(
    release: Release | Path | str,
    task: str,
    format: Format = "sft",
    *,
    split: str = "train",
    allow_test: bool = False,
    options: Mapping[str, Any] | None = None,
) -> Dataset:
    """A `datasets.Dataset` for TRL. `sft` has `prompt` and `completion`; `rl` has `prompt` and `scoring`."""
    from datasets import Dataset

    return Dataset.from_list(list(_rows(release, task, format, split, allow_test, options)))


def export_training_data(
    release: Release | Path | str,
    task: str,
    format: Format,
    out: Path | str,
    *,
    split: str = "train",
    allow_test: bool = False,
    options: Mapping[str, Any] | None = None,
) -> int:
    """Write the rows of `training_data` as JSON Lines, whole or not at all, and return their number."""
    if Path(out).suffix not in (".jsonl", ".json"):
        raise InputError(f"Training data is written as JSON Lines, so name {out} with .jsonl at its end.")
    rows, written = _rows(release, task, format, split, allow_test, options), 0
    with (
        replacing(out) as partial,
        partial.open("w", encoding="utf-8", newline="\n") as file,
        progress(task) as advance,
    ):
        for row in rows:
            file.write(to_json(row) + "\n")
            written += 1
            advance()
    return written


def _rows(
    release: Release | Path | str,
    task: str,
    format: Format,
    split: str,
    allow_test: bool,
    options: Mapping[str, Any] | None,
) -> Iterator[Row]:
    opened = open_release(release)
    examples = examples_of(opened, task, options)
    return examples.rows(training_samples(opened, examples, split, allow_test), format)

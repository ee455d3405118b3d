"""What `Task.analyse` is handed: the scores of some runs, and estimates made from them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol

from curate.core.items import Row

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

Value = bool | int | float | str | None
Alternative = Literal["two-sided", "greater", "less"]


@dataclass(frozen=True)
class Measure:
    """A score that is reported as a weighted mean with its interval."""

    title: str
    share: bool = True
    """It lies between 0 and 1, and is shown in percent."""
    per: str | None = None
    """The score that counts what it is a share of. With it, the mean pools those units and not the samples."""
    higher_is_better: bool = True
    about: str = ""
    """Its definition in one plain sentence, which stands beside it in reports."""
    headline: bool = False
    """It is shown wherever the main measure is."""
    words: tuple[str, str, str] = ("right", "partly right", "wrong")
    """What to call a sample that has its best value, one between, and its worst."""

    @property
    def heading(self) -> str:
        return f"{self.title} (%)" if self.share else self.title


@dataclass(frozen=True)
class Estimate:
    """A weighted mean with its 95% interval. The bounds are None where one cluster cannot give any."""

    value: float
    low: float | None
    high: float | None
    samples: int
    clusters: int


@dataclass(frozen=True)
class Difference:
    value: float
    low: float
    high: float
    p: float


@dataclass(frozen=True)
class ScoredRun:
    label: str
    """Its name in tables: the model, with whatever else tells it from the other runs of its task."""
    model: str
    task: str
    file: Path
    """Parquet with `id`, `cluster`, `weight`, `status`, each facet and each score."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    sampled: bool = False
    """It lacks some of the task's samples, because of a limit, a shard, a stop or failed calls."""
    own_prompts: bool = False
    """The user replaced a prompt."""
    record: Callable[[str], Row] | None = None
    """From a sample's id to its stored `input`, `target`, `calls` and `output`."""


@dataclass(frozen=True)
class Cell:
    run: ScoredRun
    by: tuple[Value, ...]
    estimate: Estimate
    ones: int | None = None
    """How many samples scored 1, where all scored 0 or 1."""
    units: int | None = None
    """For a measure with `per`: how many of those the samples hold. `ones` then counts units too."""


@dataclass(frozen=True)
class Paired:
    """Two runs on the samples that both have a score for."""

    pairs: int
    clusters: int
    first: float
    second: float
    only_first: int
    """The samples on which the first scored higher."""
    only_second: int
    mcnemar: float | None
    """None unless every score is 0 or 1. It takes samples as independent and of equal weight."""
    bootstrap: Difference | None
    """None with a single cluster."""


class Scores(Protocol):
    """One row per run and sample, as the relation `rows` and as the view `scores` of `db`.

    The columns are `run` (the label), `model`, `task` and those of `ScoredRun.file`. `status` is `ok`, `truncated`,
    `refused`, `unparsable` or `failed`; a failed sample has no scores.
    """

    runs: Sequence[ScoredRun]
    db: DuckDBPyConnection
    rows: DuckDBPyRelation

    def sql(self, query: str) -> list[tuple[Any, ...]]:
        """The rows of a query, which takes no parameters."""

    def estimates(
        self, score: str, by: Sequence[str] = (), where: str = "true", runs: Sequence[ScoredRun] | None = None
    ) -> list[Cell]:
        """The mean of a score with its interval, for each run and each value of the columns `by`. `where` is SQL."""

    def paired(
        self,
        first: ScoredRun,
        second: ScoredRun,
        score: str,
        alternative: Alternative = "two-sided",
        where: str = "true",
    ) -> Paired | None:
        """Test two runs against each other, or give None if they share no scored sample. `greater` backs the first."""

"""A family, and the parts that it gives the stages. The stages know nothing else about it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, cast

from pydantic import Field

from curate.core.items import C, Check, Item, Rejected, Row
from curate.core.options import InputFile, O, Options
from curate.files.canonical import digest

if TYPE_CHECKING:
    import pyarrow as pa

    from curate.core.context import Context
    from curate.core.forms import Form
    from curate.core.release import Release
    from curate.core.tasks import Task


class Kind(ABC, Generic[C]):
    """One sort of item."""

    model: type[C]
    form: Form[C] | None = None
    """How reviewers see it, and how their answer is read."""

    @abstractmethod
    def check(self, content: C) -> Check:
        """Verify the content alone. Bad content is a failed check, not an exception."""

    @abstractmethod
    def text(self, content: C) -> str:
        """The item in words, for lists, and for finding near-duplicates among model-written and imported items."""

    def duplicate_key(self, content: C) -> str:
        """Items with the same key are duplicates."""
        return digest(content.model_dump(mode="json"))

    def group(self, content: C) -> str:
        """The unit of splitting. It is also a row's `cluster`, so items of one group do not count as independent."""
        return self.duplicate_key(content)

    def edited(self, before: C, after: C) -> C:
        """The content to store for an edit: `after`, less any proof that the edit outdated."""
        return after

    def twins(self, contents: Sequence[C], seed: int) -> Sequence[C] | None:
        """For each content, the same in logic and difficulty, with other names, order and wordings.

        `seed` is secret: never store it. With None, a twin release has other items, made by the same recipe.
        """
        return None


@dataclass(frozen=True)
class Job:
    """One attempt at an item."""

    data: Any = None
    stratum: str = ""
    """Which of the proposer's `quotas` it counts towards."""
    expected: int = 1
    """How many items it should give, so that no more jobs are paid for than the count needs."""

    # The stage fills in the rest.
    index: int = 0
    seed: int = 0


class Proposer(ABC, Generic[O]):
    """A miner, generator, agent or importer. The first line of its docstring is its help."""

    kind: str
    """The kind that `count` counts. A job may also give items of other kinds."""
    options: type[O] = cast("type[O]", Options)
    default_count: int | None = None
    """None takes all that `plan` yields, so a proposer whose plan never ends sets a number."""
    attempts_per_item: int | None = 20
    """Times the count, the default cap on jobs. Keep it low where jobs cost money; None runs the whole plan."""

    @abstractmethod
    def plan(self, options: O, context: Context) -> Iterator[Job]:
        """Yield jobs in a fixed order. The first ones that are accepted make up the count."""

    async def make(self, job: Job, options: O, context: Context) -> Sequence[Item[Any] | Rejected]:
        """Do one job, with no randomness but `job.seed`. The stage checks, de-duplicates and stores the items.

        By default the plan has done the work, and the job's data is an `Item` or a `Rejected`.
        """
        if not isinstance(job.data, Item | Rejected):
            raise TypeError(f"{type(self).__name__} needs a method `make`, since its jobs hold no item.")
        return [job.data]

    def quotas(self, options: O, count: int, context: Context) -> Mapping[str, int] | None:
        """How many items each stratum gets; see `share_out`. Jobs of a full stratum are skipped."""
        return None


class ImportOptions(Options):
    files: tuple[InputFile, ...]


class ImportTerms(ImportOptions):
    """For files that may be somebody else's work."""

    license: str | None = Field(None, description="The SPDX id of the files' licence.")
    credit: str | None = Field(None, description="Who wrote the files, for the dataset card.")


class Importer(Proposer[O]):
    """A proposer that `curate import` offers files to. Its options extend `ImportOptions`."""

    attempts_per_item = None

    def recognises(self, path: Path) -> bool:
        """Whether the file looks like its format. Of a family's importers, the first that says yes reads it."""
        return True


def share_out(count: int, shares: Mapping[str, float]) -> dict[str, int]:
    """Whole quotas that sum to `count`, in proportion to `shares`, by largest remainder."""
    total = sum(shares.values())
    exact = {name: count * share / total for name, share in shares.items()}
    quotas = {name: int(value) for name, value in exact.items()}
    for name in sorted(exact, key=lambda name: quotas[name] - exact[name])[: count - sum(quotas.values())]:
        quotas[name] += 1
    return quotas


@dataclass(frozen=True)
class ConfigRow:
    """A row of a config. The release adds the columns of `core.release.COMMON_COLUMNS`."""

    values: Row
    item: Item[Any] | None = None
    """The item that it comes from, which gives it its split and assurance. None for a row of fixed material."""
    part: str = ""
    """Tells apart the rows of one item, and those of no item."""
    check: Literal["proved", "well_formed"] | None = None
    """What `Config.verify` finds for the row, where that is not its item's check."""


class Config(ABC, Generic[C, O]):
    """One config of a dataset. The first line of its docstring describes it on the card."""

    kind: str
    schema: pa.Schema
    """Its own columns. Make them with `core.release.column`, so that the card can describe them."""
    labels: tuple[str, ...] = ()
    """The gold columns. Changing one needs a new major version."""
    facets: tuple[str, ...] = ()
    """Columns whose values the card counts."""
    difficulty: tuple[str, ...] = ()
    """Numeric columns that say how hard a row is. `verify` derives them again, and the card sums them up."""
    for_machines: tuple[str, ...] = ()
    """Columns that the card's example leaves out."""
    options: type[O] = cast("type[O]", Options)
    """A field named `count` takes the value of `--count`."""

    @abstractmethod
    def rows(self, items: Iterable[Item[C]], options: O, seed: int) -> Iterator[ConfigRow]:
        """Yield the rows in a fixed order. The items stream past once, sorted by id."""

    @abstractmethod
    def verify(self, row: Row, release: Release) -> Check:
        """Derive the row's labels again, from the release alone. Look at no English: `text` is for that."""

    def verify_all(self, release: Release, name: str) -> Iterable[str]:
        """What is wrong with the rows together, where each alone may be right."""
        return ()

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        """The columns that code wrote in English, written again from the symbolic ones by that `Family.renderer`."""
        return {}

    def content(self, row: Row) -> C | None:
        """The item that the row was made from, where the row holds all of it. Revisions of a release start from it."""
        return None

    def leak_keys(self, row: Row) -> Iterable[str]:
        """What rows of different splits must not share."""
        return (row["cluster"],)

    def train_keys(self, row: Row) -> Iterable[str]:
        """What a row of `train` must not share with one of `test`, where that is more than `leak_keys`."""
        return self.leak_keys(row)

    def notes(self, release: Release, name: str) -> Iterable[str]:
        """Plain sentences for the card about the config `name`, such as how many distinct rules it uses."""
        return ()


@dataclass(frozen=True)
class Family:
    """One kind of benchmark, found through the entry-point group `curate.families`.

    Kinds and proposers are known outside as `family.name`. Configs and tasks go by their own names.
    """

    kinds: Mapping[str, Kind[Any]]
    proposers: Mapping[str, Proposer[Any]]
    """The first is the default of `curate propose FAMILY`."""
    configs: Mapping[str, Config[Any, Any]]
    tasks: Mapping[str, Task[Any]] = field(default_factory=dict)
    data: Path | None = None
    """A folder whose `releases/*.yaml` can be built by name."""
    description: str = ""
    """A paragraph of Markdown for the card: what the benchmark tests, and how its labels are derived."""
    limits: Sequence[str] = ()
    citations: Sequence[str] = ()
    """BibTeX entries."""
    renderer: int = 1
    """The version of its English that `Config.rows` writes. A released one never changes: `Config.text` keeps all."""

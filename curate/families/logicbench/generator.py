"""Scenarios at the paper's three levels, from a seed and a vocabulary, with no model."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, Self

from pydantic import Field, model_validator

from curate.core.context import Context
from curate.core.family import Job, Proposer, share_out
from curate.core.items import Item, Rejected, Split
from curate.core.options import InputFile, Options
from curate.families.logicbench.contents import LEVELS, MAX_QUERIES, MIN_QUERIES, SCENARIO, Level, Scenario
from curate.families.logicbench.selection import choose_queries
from curate.families.logicbench.themes import chosen_themes, orders, split_counts, stratum
from curate.families.logicbench.vocabulary import SHIPPED, Theme
from curate.families.logicbench.wording import Wording
from curate.families.logicbench.worlds import draw_world, subtleties_in

TABLE_5 = {
    "medical": (34, 33, 33),
    "legal": (33, 34, 33),
    "scientific": (33, 34, 33),
    "commonsense": (34, 33, 33),
    "mathematical": (33, 33, 34),
}
"""The paper's scenarios per domain and level."""

_CONTEXTS_TRIED = 100
_MAX_RESTATED = 0.1


def table_5_quotas(count: int, cells: Sequence[tuple[str, int]], split: Split | None = None) -> dict[str, int]:
    """Quotas for pairs of domain and level. A domain that the paper lacks gets as much as one that it has."""
    domains = list(dict.fromkeys(domain for domain, _ in cells))
    # Along diagonals, so that what is left over after an even share-out is spread over both domains and levels.
    ordered = sorted(cells, key=lambda cell: (cell[1] - 1 - domains.index(cell[0])) % len(LEVELS))
    shares = {
        stratum(name, level, split): TABLE_5[name][level - 1] if name in TABLE_5 else 100 / 3 for name, level in ordered
    }
    return share_out(count, shares)


def generate(
    domain: str, theme: Theme, level: Level, size: int, seed: int, max_restated: float = _MAX_RESTATED
) -> Scenario | None:
    """A scenario with `size` queries, or None if none of the contexts tried would carry one."""
    random = Random(seed)
    subtlety = random.choice(subtleties_in(theme)) if level == 3 else None
    for _ in range(_CONTEXTS_TRIED):
        world = draw_world(theme, level, subtlety, random)
        if asked := choose_queries(world, level, subtlety, size, int(size * max_restated), random):
            wording = Wording(theme, random)
            return Scenario(
                domain=domain,
                level=level,
                setting=theme.setting,
                definitions=wording.statements(world.definitions),
                context=wording.statements(claim.formula for claim in world.context),
                queries=wording.queries((claim.formula, answer) for claim, answer in asked),
            )
    return None


class GeneratorOptions(Options):
    vocabulary: tuple[InputFile, ...] = Field(
        (Path(SHIPPED),),
        validate_default=True,
        min_length=1,
        description="Files of domains and their words, in place of the shipped one.",
    )
    domains: tuple[str, ...] = Field((), description="Default: all that the vocabulary has.")
    levels: tuple[Level, ...] = Field(LEVELS, min_length=1)
    min_queries: int = Field(MIN_QUERIES, ge=MIN_QUERIES, le=MAX_QUERIES)
    max_queries: int = Field(MAX_QUERIES, ge=MIN_QUERIES, le=MAX_QUERIES)
    max_restated: float = Field(
        _MAX_RESTATED, ge=0, le=1, description="The largest share of a scenario's queries that one statement settles."
    )

    @model_validator(mode="after")
    def _has_a_range_of_sizes(self) -> Self:
        if self.min_queries > self.max_queries:
            raise ValueError("min_queries is above max_queries")
        return self


class Generator(Proposer[GeneratorOptions]):
    """Generate scenarios from a vocabulary, spread over domains and levels as in the paper."""

    kind = SCENARIO
    options = GeneratorOptions
    default_count = 500

    def quotas(self, options: GeneratorOptions, count: int, context: Context) -> Mapping[str, int]:
        cells = list(product(chosen_themes(options.vocabulary, options.domains), sorted(set(options.levels))))
        parts = (table_5_quotas(part, cells, split) for split, part in split_counts(count, context).items())
        return {name: quota for part in parts for name, quota in part.items()}

    def plan(self, options: GeneratorOptions, context: Context) -> Iterator[Job]:
        return orders(chosen_themes(options.vocabulary, options.domains), sorted(set(options.levels)), context)

    async def make(self, job: Job, options: GeneratorOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        order, random = job.data, Random(job.seed)
        theme, size = random.choice(order.themes), random.randint(options.min_queries, options.max_queries)
        arguments = order.domain, theme, order.grade, size, random.getrandbits(63), options.max_restated
        if scenario := await context.compute(generate, *arguments):
            return [Item(SCENARIO, scenario, split=order.split)]
        return [Rejected("no context carried the queries")]

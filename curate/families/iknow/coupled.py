"""The proposer of knowledge bases with many coupled choices."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from math import sqrt
from random import Random
from typing import Annotated, NamedTuple

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Job, Proposer, share_out
from curate.core.items import Item, Rejected, Split
from curate.errors import InputError
from curate.families.iknow.contents import CASE, Case, Phrasing, Variant
from curate.families.iknow.coupling import Shape, Target, coupled
from curate.families.iknow.coupling_rules import Offer, Partners, draw, offers, partners_in
from curate.families.iknow.invented_names import invent
from curate.families.iknow.materials import unpack
from curate.families.iknow.naming import phrase
from curate.families.iknow.splits import split_of_job
from curate.families.iknow.synthesis import Prepared, RelationOptions, prepare

_VARIANT = Variant(weighting="random", conflict="conflict", names="invented")
_STRIDES = (1 / 3, (sqrt(5) - 1) / 2, sqrt(2), sqrt(7), sqrt(11))
"""One for each part of a target. Their multiples fill each share more evenly than chance would."""
_TRIES = 5


class CoupledOptions(RelationOptions):
    choices: tuple[Annotated[int, Field(ge=4, le=160)], ...] = Field(
        (40,), min_length=1, description="The numbers of coupled choices to make."
    )
    rivals: int = Field(3, ge=2, le=4, description="Candidates of each choice; fewer where too few rules give them.")
    links: int = Field(3, ge=1, le=4, description="Links for each choice. A link couples two choices.")
    opposing_share: float = Field(0.8, ge=0.5, le=1, description="The share of links whose two choices should differ.")
    least_margin: float = Field(1, gt=0, le=8, description="The least margin of the query's answer.")


class _Order(NamedTuple):
    """What a worker is asked for."""

    partners: Partners
    split: Split
    rivals: int
    shape: Shape
    target: Target


@lru_cache(maxsize=3)
def _offers(packed: bytes, split: Split, partners: tuple[tuple[str, tuple[float, float]], ...]) -> list[Offer]:
    books = unpack(packed)[1]
    return offers(books[split], dict(partners)) if split in books else []


def _make(packed: bytes, order: _Order, seed: int) -> Case | None:
    book, rng, taken = unpack(packed)[1][order.split], Random(seed), set[str]()

    def name() -> str:
        """Names differ in their first six letters, so that a reader does not mix them up."""
        while (word := invent(rng))[:6] in taken:
            pass
        taken.add(word[:6])
        return word

    for _ in range(_TRIES):
        offer = rng.choice(_offers(packed, order.split, tuple(order.partners.items())))
        setting = draw(book, offer, order.rivals, rng)
        made = setting and coupled(setting, order.shape, order.target, name, rng)
        if made and (phrasing := phrase(made[0], book, rng, kinds={})):
            return Case(kb=made[0], phrasing=in_the_rules_words(phrasing), variant=_VARIANT, labels=made[1])
        taken.clear()
    return None


def in_the_rules_words(phrasing: Phrasing) -> Phrasing:
    """With no paraphrase, so that nobody fails for doubting that "is part of" states the rules' "contains"."""
    return phrasing.model_copy(update={"statements": (0,) * len(phrasing.statements)})


class Coupled(Proposer[CoupledOptions]):
    """Build knowledge bases of many coupled choices, from rules that include an opposing one."""

    kind = CASE
    options = CoupledOptions
    default_count = 100
    attempts_per_item = 2

    def quotas(self, options: CoupledOptions, count: int, context: Context) -> Mapping[str, int]:
        return share_out(count, {_stratum(choices): 1 for choices in options.choices})

    def plan(self, options: CoupledOptions, context: Context) -> Iterator[Job]:
        return self.jobs(prepare(options, context), options, context)

    def jobs(self, prepared: Prepared, options: CoupledOptions, context: Context) -> Iterator[Job]:
        partners = partners_in(context.graph())
        splits = _able_splits(prepared, partners, context)
        for turn in count(1):
            for place, choices in enumerate(dict.fromkeys(options.choices)):
                split = split_of_job(turn, context.dev_share, context.train_share, place)
                shape = Shape(choices, options.links, options.opposing_share, options.least_margin)
                target = Target(*((turn + 0.5) * stride % 1 for stride in _STRIDES))
                order = _Order(partners, split if split in splits else splits[0], options.rivals, shape, target)
                yield Job((prepared, order), stratum=_stratum(choices))

    async def make(self, job: Job, options: CoupledOptions, context: Context) -> Sequence[Item[Case] | Rejected]:
        prepared, order = job.data
        case = await context.compute(_make, prepared.packed, order, job.seed)
        return [prepared.item(case, order.split) if case else Rejected(f"no query with one answer: {job.stratum}")]


def _stratum(choices: int) -> str:
    return f"{choices} choices"


def _able_splits(prepared: Prepared, partners: Partners, context: Context) -> list[Split]:
    """The splits whose rules give coupled choices. Jobs of any other split go to the first of them."""
    wanted: list[Split] = ["test", "train", "dev"]
    able = [split for split in wanted if _offers(prepared.packed, split, tuple(partners.items()))]
    if not able:
        raise InputError(_lack(prepared))
    shares = {"test": 1 - context.dev_share - context.train_share, "train": context.train_share}
    if lacking := [split for split, share in shares.items() if share > 0 and split not in able]:
        context.note(f"Splits share no rule, and the opposing ones are few, so `{lacking[0]}` has no coupled choices.")
    return able


def _lack(prepared: Prepared) -> str:
    books = unpack(prepared.packed)[1].values()
    if not any(rule.template == "negated_chain" for book in books for rule in book.worded):
        lack = (
            "an opposing rule such as twinned(x,y) & country(y,z) -> !country(x,z), and the graph's rules have none. "
            "The step iknow.rules mines them only if its `templates` include negated_chain"
        )
    else:
        lack = (
            "an opposing rule whose link joins many subjects of one kind, and two more rules of the same split that "
            "conclude the same single-valued relation from other relations. The graph's rules have no such three. Try "
            "a lower min_confidence, or a dev_share of 0"
        )
    return f"Coupled choices need {lack}. The ladder's rungs of chains need neither: --set rungs=1,2."

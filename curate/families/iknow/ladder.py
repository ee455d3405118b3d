"""The ladder of `iknow-hard`: first deep chains, and then more and more coupled choices."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Job, Proposer, share_out
from curate.core.items import Item, Rejected
from curate.errors import InputError
from curate.families.iknow.contents import CASE, Case
from curate.families.iknow.coupled import Coupled, in_the_rules_words
from curate.families.iknow.synthesis import Prepared, RelationOptions, Synthesis, prepare

_CHAINS = {
    "conflict": ["conflict"],
    "names": ["invented"],
    "weighting": ["random"],
    "facts_per_relation": [None],
    "rivals": [3],
    "new_facts": False,
}
RUNGS: Mapping[int, tuple[Synthesis | Coupled, Mapping[str, Any]]] = {
    1: (Synthesis(), _CHAINS | {"depth": [3]}),
    2: (Synthesis(), _CHAINS | {"depth": [6]}),
    3: (Coupled(), {"choices": [12]}),
    4: (Coupled(), {"choices": [40]}),
    5: (Coupled(), {"choices": [80]}),
    6: (Coupled(), {"choices": [160]}),
}
"""The proposer of each rung, and its options."""


class LadderOptions(RelationOptions):
    rungs: tuple[Annotated[int, Field(ge=1, le=len(RUNGS))], ...] = Field(
        tuple(RUNGS),
        min_length=1,
        description="Rungs 1 and 2 have chains of depth 3 and 6; rungs 3 to 6 have 12, 40, 80 and 160 coupled choices.",
    )


def _rung(number: int, options: LadderOptions) -> tuple[Synthesis | Coupled, Any]:
    proposer, own = RUNGS[number]
    return proposer, proposer.options(**options.model_dump(exclude={"rungs"}), **own)


def _jobs(number: int, options: LadderOptions, prepared: Prepared, context: Context) -> Iterator[Job]:
    proposer, own = _rung(number, options)
    try:
        yield from proposer.jobs(prepared, own, context)
    except InputError:
        if isinstance(proposer, Coupled):  # it says itself which rules it lacks
            raise
        others = ",".join(str(other) for other in options.rungs if other != number)
        raise InputError(
            f"Rung {number} needs rules that feed each other to a depth of {own.depth[0]}, for three rival answers, "
            "and this graph's do not. Mine more rules" + (f", or build with `--set rungs={others}`." if others else ".")
        ) from None


def _on_rung(number: int, item: Item[Case]) -> Item[Case]:
    changes = {"rung": number, "phrasing": in_the_rules_words(item.content.phrasing)}
    return replace(item, content=item.content.model_copy(update=changes))


class Ladder(Proposer[LadderOptions]):
    """Build the rungs of iknow-hard, with as many knowledge bases on each."""

    kind = CASE
    options = LadderOptions
    default_count = 150
    attempts_per_item = 3

    def quotas(self, options: LadderOptions, count: int, context: Context) -> Mapping[str, int]:
        return share_out(count, {f"rung {number}": 1 for number in options.rungs})

    def plan(self, options: LadderOptions, context: Context) -> Iterator[Job]:
        rungs = dict.fromkeys(options.rungs)
        prepared = prepare(options, context)
        for jobs in zip(*(_jobs(number, options, prepared, context) for number in rungs), strict=False):
            yield from (Job((number, job), f"rung {number}") for number, job in zip(rungs, jobs, strict=True))

    async def make(self, job: Job, options: LadderOptions, context: Context) -> Sequence[Item[Case] | Rejected]:
        number, inner = job.data
        proposer, own = _rung(number, options)
        made = await proposer.make(replace(inner, index=job.index, seed=job.seed), own, context)
        return [_on_rung(number, each) if isinstance(each, Item) else each for each in made]

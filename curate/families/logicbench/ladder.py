"""The scenarios of `logicbench-hard`: long proofs with case splits, hidden in wide contexts."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, get_args

from pydantic import Field

from curate.core.context import Context
from curate.core.family import Job, Proposer, share_out
from curate.core.items import Item, Rejected
from curate.core.options import InputFile, Options
from curate.errors import InputError
from curate.families.logicbench.claims import X, atom, readable_order, rule_formula
from curate.families.logicbench.contents import SCENARIO, RungNumber, Scenario
from curate.families.logicbench.planting import plant
from curate.families.logicbench.rungs import RUNGS
from curate.families.logicbench.themes import Themes, chosen_themes, orders, split_counts, stratum
from curate.families.logicbench.vocabulary import SHIPPED_FOR_LADDER, Theme, term_name
from curate.families.logicbench.wording import Wording
from curate.logic.fol import formulas as f

_ASKED = (1, 1, 2, 2, 3, 3, 4)
"""The property that is asked of each named thing."""
_JOINED = ((0, 1), (2, 3), (4, 5))
"""The things of which it is also asked whether exactly one has the property."""
_DENIED = 3
"""The thing that is asked about with a "not". All yes contradicts itself on the first pair, and all no on its pair."""
_DRAWS = 200


def climb(domain: str, theme: Theme, rung: RungNumber, seed: int) -> Scenario | None:
    """A scenario of the rung, or None if no draw gave one."""
    random = Random(seed)
    planted = next(filter(None, (plant(_ASKED, RUNGS[rung], random) for _ in range(_DRAWS))), None)
    if planted is None:
        return None
    subjects, clauses = planted
    phrases = random.sample(theme.all_properties, RUNGS[rung].properties)
    things = [f.Constant(term_name(name)) for name in random.sample(theme.names, len(subjects))]

    def said(literal: int, term: f.Term = X) -> f.Formula:
        positive = atom(phrases[abs(literal) - 1], term)
        return positive if literal > 0 else f.Not(positive)

    context = [said(fact, thing) for subject, thing in zip(subjects, things, strict=True) for fact in subject.facts]
    for clause in clauses:
        conditions, results = readable_order([literal < 0 for literal in clause], random)
        context.append(rule_formula([said(-clause[at]) for at in conditions], [said(clause[at]) for at in results]))

    asked = [
        (said(number, thing), subject.conclusion > 0)
        for number, thing, subject in zip(_ASKED, things, subjects, strict=True)
    ]
    asked += [(f.Xor(asked[one][0], asked[other][0]), asked[one][1] != asked[other][1]) for one, other in _JOINED]
    asked[_DENIED] = f.Not(asked[_DENIED][0]), not asked[_DENIED][1]
    wording = Wording(theme, random)
    return Scenario(
        domain=domain,
        level=2,
        setting=theme.setting,
        context=wording.statements(context),
        queries=wording.queries(asked),
        rung=rung,
    )


class LadderOptions(Options):
    rungs: tuple[RungNumber, ...] = Field(get_args(RungNumber), min_length=1, description="1 is the easiest.")
    vocabulary: tuple[InputFile, ...] = Field(
        (Path(SHIPPED_FOR_LADDER),),
        validate_default=True,
        min_length=1,
        description="Files of domains and their words, in place of the shipped one.",
    )
    domains: tuple[str, ...] = Field((), description="Default: all that the vocabulary has.")


def _themes(options: LadderOptions) -> Themes:
    themes, top = chosen_themes(options.vocabulary, options.domains), max(options.rungs)
    for domain, each in themes.items():
        for theme in each:
            if len(theme.all_properties) < RUNGS[top].properties or len(theme.names) < len(_ASKED):
                raise InputError(
                    f"Rung {top} needs {RUNGS[top].properties} properties and {len(_ASKED)} names in each theme, but "
                    f"{theme.noun!r} in {domain!r} has {len(theme.all_properties)} and {len(theme.names)}. "
                    "Add a `series` or names to the vocabulary, or choose lower `rungs`."
                )
    return themes


class Ladder(Proposer[LadderOptions]):
    """Generate scenarios on five rungs, from proofs of two steps to proofs of 32 with nested case splits."""

    kind = SCENARIO
    options = LadderOptions
    default_count = 150

    def quotas(self, options: LadderOptions, count: int, context: Context) -> Mapping[str, int]:
        domains, rungs = list(_themes(options)), sorted(set(options.rungs))
        quotas: dict[str, int] = {}
        # Along diagonals, so that a small count is even over the rungs, and has several domains.
        cells = [
            (domains[(turn + rung) % len(domains)], rung) for turn in range(len(domains)) for rung in reversed(rungs)
        ]
        for split, part in split_counts(count, context).items():
            quotas |= share_out(part, {stratum(domain, rung, split): 1 for domain, rung in cells})
        return quotas

    def plan(self, options: LadderOptions, context: Context) -> Iterator[Job]:
        return orders(_themes(options), sorted(set(options.rungs)), context)

    async def make(self, job: Job, options: LadderOptions, context: Context) -> Sequence[Item[Any] | Rejected]:
        order, random = job.data, Random(job.seed)
        theme = random.choice(order.themes)
        if scenario := await context.compute(climb, order.domain, theme, order.grade, random.getrandbits(63)):
            return [Item(SCENARIO, scenario, split=order.split)]
        return [Rejected("no context had room for the proofs")]

"""The proposer of knowledge bases: its options, and which variant and split each job makes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, count, product
from math import inf
from random import Random
from typing import Annotated, Any, Self, get_args

from pydantic import Field, field_validator, model_validator

from curate.core.context import Context
from curate.core.family import Job, Proposer, share_out
from curate.core.items import C, Item, Provenance, Rejected, Split
from curate.core.options import Options
from curate.errors import InputError
from curate.families.iknow import materials, mined
from curate.families.iknow.contents import CASE, RULE, WORDING, Case, Conflict, Names, Variant, Weighting, WordedRule
from curate.families.iknow.feasibility import try_targets
from curate.families.iknow.generator import generate
from curate.families.iknow.splits import FEWEST_RULES_FOR_DEV, split_of_job, split_of_rule
from curate.families.iknow.targets import Target

_AUTHORS = ("template", "imported", "model", "reviewer")


class RelationOptions(Options):
    single_valued: tuple[str, ...] = Field((), description="Relations that take one object, whatever the graph says.")
    multi_valued: tuple[str, ...] = Field((), description="Relations that take many objects, whatever the graph says.")


class CaseOptions(RelationOptions):
    facts_per_relation: tuple[Annotated[int, Field(ge=2, le=16)] | None, ...] = Field(
        (2, 4, 8), min_length=1, description="The sizes to make. With null, nothing is padded and equation 3 is waived."
    )
    weighting: tuple[Weighting, ...] = Field(get_args(Weighting), min_length=1, description="How rules are weighted.")
    conflict: tuple[Conflict, ...] = Field(get_args(Conflict), min_length=1, description="Whether rules disagree.")
    names: tuple[Names, ...] = Field(get_args(Names), min_length=1, description="What entities are called.")
    depth: tuple[Annotated[int, Field(ge=1, le=6)], ...] = Field(
        (), description="Steps in the answer's longest argument. Each item has one of these values."
    )
    rules: tuple[Annotated[int, Field(ge=2, le=24)], ...] = Field((), description="Numbers of rules, likewise.")
    rivals: tuple[Annotated[int, Field(ge=2, le=6)], ...] = Field(
        (), description="Numbers of answers that the rules of a conflict item derive, likewise."
    )
    margin: tuple[Annotated[float, Field(ge=0)], float] | None = Field(
        None, description="The least and the most by which the answer wins. One number is the most."
    )
    new_facts: bool = Field(True, description="Whether to add the new facts that rectification needs.")
    false_facts: bool = Field(
        False, description="Whether `real` names are all of real people and things, though their facts are made up."
    )

    @field_validator("depth", "rules", "rivals", mode="before")
    @classmethod
    def _one_or_several(cls, value: Any) -> Any:
        return [value] if isinstance(value, int) else value

    @field_validator("margin", mode="before")
    @classmethod
    def _most_alone(cls, value: Any) -> Any:
        values = value if isinstance(value, list | tuple) or value is None else [value]
        return [0, *values] if values and len(values) == 1 else values

    @model_validator(mode="after")
    def _margin_in_order(self) -> Self:
        if self.margin and self.margin[0] > self.margin[1]:
            raise ValueError("margin must give the least value first")
        return self


@dataclass(frozen=True)
class Prepared:
    """What all of a run's jobs share."""

    packed: bytes
    """For `materials.unpack`."""
    ids: Mapping[str, str]
    """The item of each rule, and of each relation's wording."""
    source: Mapping[str, Any]

    def item(self, case: Case, split: Split) -> Item[Case]:
        """It uses the rules that it shows, and the wordings of their relations and of its facts."""
        parts = [*(rule.rule for rule in case.kb.rules), *(wording.relation for wording in case.phrasing.wordings)]
        return Item(CASE, case, Provenance(source=self.source), tuple(self.ids[part] for part in parts), split=split)


def prepare(options: RelationOptions, context: Context) -> Prepared:
    """Gather the materials, and tell the user what is assumed. A rule that lacks a wording is left out."""
    from curate.graph.traits import Traits

    graph, rules = context.graph(), _best(mined.live_rules(context), "rule")
    if not (wordings := _best(context.items(WORDING), "relation")):
        raise InputError("There are no wordings yet. Propose them with `iknow.wordings`, after the rules.")
    dev = context.dev_share > 0 and context.proposed(RULE) >= FEWEST_RULES_FOR_DEV
    sides: dict[Split, list[WordedRule]] = defaultdict(list)
    sides |= {"test": [], "train": []} if context.train_share else {"test": []}
    for text, item in rules.items():
        if item.content.relations.keys() <= wordings.keys():
            sides[split_of_rule(text, dev, context.train_share > 0)].append(item.content)
    stated = mined.stated_wordings(context)
    traits = materials.overrule(Traits.of(graph, stated), graph, options.single_valued, options.multi_valued)
    found = materials.gather(graph, dict(sides), {id: item.content for id, item in wordings.items()}, stated, traits)
    ids = {name: item.id for items in (rules, wordings) for name, item in items.items()}
    prepared = Prepared(found.pack(), ids, graph.source)
    books = materials.unpack(prepared.packed)[1]
    if not any(book.askable for book in books.values()):
        more = "Mine more rules, or name" if traits.single_valued else "The graph has no such relation at all. Name"
        raise InputError(
            f"None of the {sum(map(len, sides.values())):,} usable rules concludes a single-valued relation, so no "
            f"question has one answer. {more} those that take one value in the option single_valued."
        )
    mined.note_assumptions(context, graph, traits, {name for book in books.values() for name in book.askable})
    return prepared


def _best(items: Iterable[Item[C]], field: str) -> dict[str, Item[C]]:
    """Of several texts for one rule or relation, a reviewer's is taken before a model's, and that before ours."""
    ranked = sorted(items, key=lambda item: (getattr(item.content, field), _AUTHORS.index(item.origin.text_by)))
    return {getattr(item.content, field): item for item in ranked}


def variants(options: CaseOptions) -> dict[str, Variant]:
    """Every combination by name, in a balanced order: any first few are about even in each field and pair of fields."""
    fields = list(Variant.model_fields)
    left = list(dict.fromkeys(product(*(getattr(options, name) for name in fields))))
    seen: Counter[Any] = Counter()
    found = {}
    while left:
        chosen = min(left, key=lambda v: (sum(seen[t] for t in v), sum(seen[pair] for pair in combinations(v, 2))))
        left.remove(chosen)
        seen.update([*chosen, *combinations(chosen, 2)])
        found[" ".join(map(str, chosen))] = Variant(**dict(zip(fields, chosen, strict=True)))
    return found


def draw_target(variant: Variant, options: CaseOptions, rng: Random) -> Target:
    depth, rules, rivals = (
        rng.choice(each) if each else None for each in (options.depth, options.rules, options.rivals)
    )
    return Target(variant, depth, rules, rivals, options.margin or (0, inf), options.new_facts, options.false_facts)


def synthesise(
    packed: bytes, variant: Variant, options: CaseOptions, split: Split, seed: int
) -> tuple[Case, Split] | None:
    """One knowledge base. What `dev` cannot make goes to `test`."""
    books, rng = materials.unpack(packed)[1], Random(seed)
    target = draw_target(variant, options, rng)
    for side in (split, "test") if split == "dev" else (split,):
        if side in books and (made := generate(books[side], target, rng)):
            return made[0], side
    return None


class Synthesis(Proposer[CaseOptions]):
    """Build knowledge bases from the rules and wordings, spread evenly over the variants."""

    kind = CASE
    options = CaseOptions
    default_count = 360
    attempts_per_item = 2

    def quotas(self, options: CaseOptions, count: int, context: Context) -> Mapping[str, int]:
        return share_out(count, dict.fromkeys(variants(options), 1))

    def plan(self, options: CaseOptions, context: Context) -> Iterator[Job]:
        return self.jobs(prepare(options, context), options, context)

    def jobs(self, prepared: Prepared, options: CaseOptions, context: Context) -> Iterator[Job]:
        cycle = list(variants(options).items())
        targets = {name: draw_target(variant, options, Random(0)) for name, variant in cycle[: context.count]}
        try_targets(materials.unpack(prepared.packed)[1], targets, context)
        for turn in count(1):
            for place, (name, variant) in enumerate(cycle):
                yield Job((prepared, variant, split_of_job(turn, context.dev_share, context.train_share, place)), name)

    async def make(self, job: Job, options: CaseOptions, context: Context) -> Sequence[Item[Case] | Rejected]:
        prepared, variant, split = job.data
        made = await context.compute(synthesise, prepared.packed, variant, options, split, job.seed)
        if made is None:
            return [Rejected(f"too few rules or entities for the variant: {job.stratum}")]
        return [prepared.item(*made)]

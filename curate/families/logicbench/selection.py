"""Choosing a context's queries, so that answers have many ways to contradict each other.

The *core* is a rule with the facts about one thing that could break it. *Ties* are queries whose answers follow from
others, each of which halves the chance that guesses are consistent. The rest ask about the same things and traits.

Claims are handled in their true form, and asked as they are (gold yes) or as their opposite (gold no). Whether a
rule or a join is to be true is drawn before it is looked for, so that its shape does not give its answer away.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from random import Random
from typing import TypeVar

from curate.families.logicbench.claims import Claim, Common, Fact, Join, Rule, Trait, rule_against
from curate.families.logicbench.worlds import World

T = TypeVar("T")
Asked = list[tuple[Claim, bool]]
"""Claims as they are asked, each with its gold answer."""

_QUERIES_PER_TIE = 4
_THREE_TRAITS_SHARE = 0.3
_RULE_SHARE = 0.55
_TRIES = 30
_TRUE_COMMON_SOUGHT = 0.8  # a true one is found a quarter as often as a false one
_ONE_STEP_KEPT = 0.35  # such facts can often be told from the words that two statements share
_DIFFERING_KEPT = 0.25  # two named things differ in a trait far more often than they agree


def choose_queries(
    world: World, level: int, subtlety: str | None, size: int, restated: int, random: Random
) -> Asked | None:
    """`size` queries, of which at most `restated` restate the context. None if this one does not lend itself to it."""
    choice = _Choice(world, level, restated, random)
    ties = size // _QUERIES_PER_TIE
    if not choice.add_core(subtlety):
        return None
    while len(choice.truths) < size - ties:
        if not (choice.add_rule() if random.random() < _RULE_SHARE else choice.add_fact()):
            return None
    negations = 1 if level == 1 else 0
    if not all(choice.add_join() for _ in range(ties - negations)):
        return None
    return choice.posed(negations)


class _Choice:
    def __init__(self, world: World, level: int, restated: int, random: Random) -> None:
        self.truths: list[Claim] = []
        self._world, self._level, self._restated, self._random = world, level, restated, random
        facts = (Fact(name, way) for name in world.names for trait in world.traits for way in (trait, trait.opposite))
        settled = filter(world.entails, facts)
        kept = (fact for fact in settled if random.random() < _ONE_STEP_KEPT or not world.is_one_step(fact))
        self._facts = {(fact.name, fact.trait.positive): fact for fact in kept}

    def add_core(self, subtlety: str | None) -> bool:
        """With tied traits, the rule is about one and a fact about the other, so that the conflict needs the tie."""
        tied = self._world.tied
        for rule in self._rules(3 if subtlety == "exception" else 2):
            if subtlety == "exception" and [trait.negative for trait in rule.conditions] != [False, True]:
                continue
            traits = list(rule.breach)
            if tied:
                stronger = {tied[1]: tied[0], tied[0].opposite: tied[1].opposite}
                if stronger.keys().isdisjoint(traits):
                    continue
                if subtlety == "nested quantifier" and not any(trait.quantified for trait in traits):
                    continue
                traits = [stronger.get(trait, trait) for trait in traits]
            for name in self._shuffled(self._world.names):
                facts = [self._facts[key] for trait in traits if (key := (name, trait.positive)) in self._facts]
                if len(facts) == len(traits) and self._add(rule, *facts):
                    return True
        return False

    def add_fact(self) -> bool:
        """One that shares its name or its trait with a fact that is asked."""
        asked = self._asked_facts()
        near = (fact for fact in self._shuffled(self._facts.values()) if any(_joinable(fact, each) for each in asked))
        return any(map(self._add, near))

    def add_rule(self) -> bool:
        """One about as many of the asked traits as can be."""
        world = self._world
        if world.commons and self._random.random() < 0.5:
            wanted = self._random.random() < _TRUE_COMMON_SOUGHT
            commons = (common if wanted else common.opposite for common in self._shuffled(world.commons))
            if any(world.entails(common) and self._add(common) for common in commons):
                return True
        asked = {fact.trait.positive for fact in self._asked_facts()}
        return any(map(self._add, self._rules(3 if self._random.random() < _THREE_TRAITS_SHARE else 2, asked)))

    def add_join(self) -> bool:
        """One of two asked facts. At level 2 it is "exactly one", since "both" would clash with each of them."""
        exclusive = self._level == 2 or (self._level == 1 and self._random.random() < 1 / 3)
        wanted = self._random.random() < 0.5
        joined = [{each.one.opposite, each.one, each.other.opposite, each.other} for each in self._joins()]
        for one, other in self._shuffled(combinations(self._asked_facts(), 2)):
            if not _joinable(one, other) or any({one, other} <= each for each in joined):
                continue
            if _has_rule_on(self._world.context, (one.trait, other.trait)):
                continue
            differ = one.trait.negative != other.trait.negative
            if differ and one.name != other.name and self._random.random() > _DIFFERING_KEPT:
                continue
            if exclusive:
                join = Join(Fact(one.name, one.trait.positive), Fact(other.name, other.trait.positive), True, differ)
            else:
                false = [(one.opposite, other), (one, other.opposite), (one.opposite, other.opposite)]
                join = Join(one, other) if wanted else Join(*self._random.choice(false), holds=False)
            if self._add(join):
                return True
        return False

    def posed(self, negations: int) -> Asked | None:
        """The claims, each either way round, so that all yes is a contradiction and so is all no.

        `negations` of them are asked both ways.
        """
        ways = [[way for way in ((claim, True), (claim.opposite, False)) if _readable(way[0])] for claim in self.truths]
        twice = [both for claim, both in zip(self.truths, ways, strict=True) if not self._world.restates(claim)]
        for _ in range(_TRIES):
            doubled = self._random.sample(twice, negations)
            asked = [way for both in ways for way in (both if both in doubled else [self._random.choice(both)])]
            constants = [claim for claim, _ in asked], [claim.opposite for claim, _ in asked]
            if not any(self._world.background.allows(*claims) for claims in constants):
                return asked
        return None

    def _rules(self, size: int, preferred: Iterable[Trait] = ()) -> Iterator[Rule]:
        """Settled rules over `size` traits, in their true form: all hold, or none does, as a coin falls."""
        world, holds, preferred = self._world, self._random.random() < 0.5, set(preferred)
        groups = self._shuffled(combinations(world.traits, size))
        for traits in sorted(groups, key=lambda group: -len(preferred.intersection(group))):
            if len({trait.topic for trait in traits}) < size or _has_rule_on((*self.truths, *world.context), traits):
                continue
            for breach in self._shuffled(product(*((trait, trait.opposite) for trait in traits))):
                if world.entails(Rule(breach, (), holds)):
                    rule = rule_against(breach, self._random)
                    if not holds or not world.entails(Rule(rule.conditions, ())):  # true of nothing is a trick
                        yield rule if holds else rule.opposite

    def _add(self, *claims: Claim) -> bool:
        restated = sum(map(self._world.restates, claims))
        pairs = [*product(claims, self.truths), *combinations(claims, 2)]
        if restated > self._restated or any(claim in self.truths for claim in claims):
            return False
        if self._level == 2 and any(self._clash(*pair) for pair in pairs):
            return False
        self._restated -= restated
        self.truths += claims
        return True

    def _clash(self, one: Claim, other: Claim) -> bool:
        """Whether some answers to two true claims would conflict."""
        pairs = ((one, other.opposite), (one.opposite, other), (one.opposite, other.opposite))
        return not all(self._world.background.allows(*pair) for pair in pairs)

    def _asked_facts(self) -> list[Fact]:
        return [claim for claim in self.truths if isinstance(claim, Fact)]

    def _joins(self) -> list[Join]:
        return [claim for claim in self.truths if isinstance(claim, Join)]

    def _shuffled(self, things: Iterable[T]) -> list[T]:
        things = list(things)
        self._random.shuffle(things)
        return things


def _has_rule_on(claims: Iterable[Claim], traits: Iterable[Trait]) -> bool:
    """The signs of a stated rule would give away any query on just its traits."""
    wanted = {trait.positive for trait in traits}
    return any({trait.positive for trait in rule.breach} == wanted for rule in claims if isinstance(rule, Rule))


def _joinable(one: Fact, other: Fact) -> bool:
    if one.name == other.name:
        return one.trait.topic != other.trait.topic
    return one.trait.positive is other.trait.positive


def _readable(claim: Claim) -> bool:
    if isinstance(claim, Common):
        return claim.holds  # "Is it true that there is no ... such that every ..." is too much
    return not isinstance(claim, Join) or claim.readable

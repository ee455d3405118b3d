"""Drawing a context at random.

Its rules make a chain of traits, each of which leads to the next. One named thing enters the chain at its start, and
another, by denial, at its end, so the same rules give yes for one and no for the other. Signs are drawn by a fair coin,
and decoys are drawn with no regard to any answer, so that neither tells anything.
"""

import operator
from dataclasses import dataclass, field
from itertools import count, pairwise, product
from random import Random
from typing import Literal

from curate.families.logicbench.claims import (
    ANY_TYPE,
    FEATURES,
    Claim,
    Common,
    Fact,
    Join,
    Rule,
    Situation,
    Trait,
    X,
    Y,
    atom,
    having,
    membership,
    rule_against,
)
from curate.families.logicbench.vocabulary import Theme, term_name
from curate.logic.fol import formulas as f

_Sign = Literal["<", "≤", ">", "≥"]
_COMPARE = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
_TIED_FEATURES = 3  # the most that two tied traits take
_SIDE_CONDITION_SHARE = 0.5
_CASE_SPLIT_SHARE = 0.5


@dataclass
class World:
    names: list[str]
    traits: list[Trait] = field(default_factory=list)
    """Those that can be asked about, each in its positive form."""
    tied: tuple[Trait, ...] = ()
    """At level 3, two traits of which the first implies the second by arithmetic, logic or a definition."""
    background: Situation = field(default_factory=Situation)
    """What arithmetic, logic and the definitions allow."""
    stated: Situation = field(default_factory=Situation)
    """What the context allows as well."""
    definitions: list[f.Formula] = field(default_factory=list)
    context: list[Claim] = field(default_factory=list)
    commons: list[Common] = field(default_factory=list)

    def entails(self, claim: Claim) -> bool:
        return not self.stated.allows(claim.opposite)

    def restates(self, claim: Claim) -> bool:
        """Whether one statement is enough for this true claim."""
        return not all(map(Situation().given(claim.opposite).allows, self.context))

    def is_one_step(self, claim: Claim) -> bool:
        """Whether the facts and one more statement are enough for this true claim."""
        denied = Situation(self.background.possible, self.stated.named).given(claim.opposite)
        return not all(denied.allows(stated) for stated in self.context if not isinstance(stated, Fact))


def subtleties_in(theme: Theme) -> list[str]:
    available = {"threshold": theme.quantities, "exclusion": theme.exclusions, "nested quantifier": theme.relations}
    return ["exception", *(name for name, words in available.items() if words)]


def draw_world(theme: Theme, level: int, subtlety: str | None, random: Random) -> World:
    return _Drawing(theme, random).draw(level, subtlety)


class _Drawing:
    def __init__(self, theme: Theme, random: Random) -> None:
        self._theme, self._random = theme, random
        self._world = World(random.sample(theme.names, 3))
        self._features = map(having, count())
        self._unused: list[Trait] = []
        self._exact: list[Trait] = []
        """Such as being exactly 40 years old."""
        self._natural: list[Claim] = []
        """What a reader may take for granted, such as that no trait is impossible, and that whoever is no inpatient
        is an outpatient."""

    def draw(self, level: int, subtlety: str | None) -> World:
        world, random = self._world, self._random
        chain = self._chain(level, subtlety)
        world.traits, world.stated = [trait.positive for trait in chain], world.background
        self._natural += [
            Rule((way,), (), holds=False) for trait in self._unused + chain for way in (trait, trait.opposite)
        ]
        links = [pair for pair in pairwise(chain) if pair != world.tied]
        conditional = subtlety == "exception" or random.random() < _SIDE_CONDITION_SHARE
        with_side = random.choice(links) if conditional else None
        for link in links:
            if link == with_side:
                self._link_with_side_condition(*link, exception=subtlety == "exception")
            else:
                self._link(*link)
        forward, backward, third = world.names
        self._enter(forward, chain[0])
        self._enter(backward, chain[-1].opposite)
        self._enter_midway(third, chain if random.random() < 0.5 else [trait.opposite for trait in reversed(chain)])
        self._decoys(chain)
        return world

    def _chain(self, level: int, subtlety: str | None) -> list[Trait]:
        makers = {"threshold": self._thresholds, "exclusion": self._exclusion, "nested quantifier": self._relation}
        phrases = self._random.sample(self._theme.all_properties, len(self._theme.all_properties))
        self._unused = list(map(self._plain, phrases[: FEATURES - _TIED_FEATURES * (subtlety in makers)]))
        length = self._random.randint(3, 4) if subtlety in makers else self._random.randint(4 if level == 1 else 5, 6)
        chain = [self._signed(self._unused.pop()) for _ in range(length)]
        if subtlety not in makers:
            return chain
        strong, weak = makers[subtlety](chain)
        self._world.tied = (strong, weak) if self._random.random() < 0.5 else (weak.opposite, strong.opposite)
        place = self._random.randint(0 if subtlety == "threshold" else 1, length - 1)
        return [*chain[:place], *self._world.tied, *chain[place:]]

    def _signed(self, trait: Trait) -> Trait:
        return self._random.choice((trait, trait.opposite))

    def _state(self, claim: Claim) -> None:
        """Add a claim to the context, if it is news and fits what a reader may take for granted."""
        world = self._world
        if not world.entails(claim) and world.stated.allows(claim, *self._natural):
            world.context.append(claim)
            world.stated = world.stated.given(claim)

    def _link(self, first: Trait, second: Trait) -> None:
        """Where the link says that whatever has a trait has some object, half the time one object serves them all."""
        rule = rule_against([first, second.opposite], self._random)
        commons = [each for each in self._world.commons if (each.condition,) == rule.conditions]
        shared = commons and isinstance(rule.results[0].formula, f.Exists) and self._random.random() < 0.5
        self._state(commons[0] if shared else rule)

    def _link_with_side_condition(self, first: Trait, second: Trait, exception: bool) -> None:
        side = self._unused.pop()
        side = side.opposite if exception else self._signed(side)
        self._world.traits.append(side.positive)
        self._state(rule_against([first, side, second.opposite], self._random))
        for name in self._world.names[:2]:
            self._state(Fact(name, side))

    def _enter(self, name: str, trait: Trait) -> None:
        """State that the thing has the trait, or an amount that implies it."""
        amounts = [exact for exact in self._exact if not exact.types & trait.opposite.types]
        self._state(Fact(name, self._random.choice(amounts or [trait])))

    def _enter_midway(self, name: str, chain: list[Trait]) -> None:
        """Nothing then follows about the traits before. With "one or the other", the rest needs a case split."""
        one, other = (chain[place] for place in sorted(self._random.sample(range(len(chain) - 1), 2)))
        either = Join(Fact(name, one.opposite), Fact(name, other.opposite), holds=False)
        if either.readable and one.topic != other.topic and self._random.random() < _CASE_SPLIT_SHARE:
            self._state(either)
        else:
            self._enter(name, other)

    def _decoys(self, chain: list[Trait]) -> None:
        """Rules that would settle a trait if a fact had the other sign, and a claim that something exists."""
        world, random = self._world, self._random
        # An end of the chain is in only one rule, whose sign would show the only way in which it can be settled.
        targets = [chain[0].opposite, chain[-1], self._signed(random.choice(chain[1:-1]))]
        idle = list(map(self._signed, self._unused[: len(targets)]))
        for trait in idle:  # before the rules, which would make some of these facts no news, and so tell them apart
            for name in random.sample(world.names, random.randint(1, 2)):
                self._state(Fact(name, trait.opposite))
        for pair in zip(idle, targets, strict=False):
            self._state(rule_against(pair, random))
        one, other = random.sample(world.traits, 2)
        if one.topic != other.topic:
            self._state(rule_against([self._signed(one), self._signed(other)], random).opposite)

    def _plain(self, phrase: str, topic: str = "") -> Trait:
        return Trait(atom(phrase, X), next(self._features), topic or phrase)

    def _implies(self, strong: int, weak: int) -> None:
        self._world.background = Situation(self._world.background.possible & (~strong | weak))

    def _exclusion(self, others: list[Trait]) -> tuple[Trait, Trait]:
        one, other = (self._plain(phrase, "exclusion") for phrase in self._random.choice(self._theme.exclusions))
        self._implies(one.types, other.opposite.types)
        self._natural.append(Rule((one.opposite,), (other,)))
        self._world.definitions.append(f.ForAll("x", f.Not(f.And((one.formula, other.formula)))))
        return one, other.opposite

    def _thresholds(self, others: list[Trait]) -> tuple[Trait, Trait]:
        """A stronger and a weaker bound, which may differ only at the boundary."""
        quantity, random = self._random.choice(self._theme.quantities), self._random
        amount, values = f.Function(term_name(quantity.name), (X,)), sorted(random.sample(quantity.values, 3))
        upward = random.random() < 0.6
        signs: tuple[_Sign, _Sign] = (">", "≥") if upward else ("<", "≤")
        ladder = list(product(sorted(values, reverse=upward), signs))
        bounds = [ladder[place] for place in sorted(random.sample(range(len(ladder)), 2))]
        strong, weak = (
            Trait(f.Comparison(sign, amount, f.Number(limit)), next(self._features), "threshold")
            for limit, sign in bounds
        )
        self._implies(strong.types, weak.types)
        for value in values:
            types = ANY_TYPE
            for (limit, sign), bound in zip(bounds, (strong, weak), strict=True):
                types &= (bound if _COMPARE[sign](value, limit) else bound.opposite).types
            self._exact.append(Trait(f.Comparison("=", amount, f.Number(value)), types, "threshold"))
        return strong, weak

    def _relation(self, others: list[Trait]) -> tuple[Trait, Trait]:
        """Being related to a named object of a sort, and to some. "Does not take every drug" would be misread."""
        relation = self._random.choice(self._theme.relations)
        thing = f.Constant(term_name(self._random.choice(relation.names)))
        self._world.definitions.append(membership(relation, thing))
        to_some = f.Exists("y", f.And((membership(relation, Y), atom(relation.verb, X, Y))))
        named, some = (
            Trait(each, next(self._features), "relation") for each in (atom(relation.verb, X, thing), to_some)
        )
        to_one = next(self._features)
        self._implies(named.types | to_one, some.types)
        self._world.commons = [Common(trait.positive, relation, to_one, named.types) for trait in others]
        return named, some

"""Drawing a context at random: some traits, rules between them, and facts about a few named things."""

import operator
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import count, product
from random import Random
from typing import Literal

from curate.families.logicbench.claims import ANY_TYPE, Claim, Common, Fact, Rule, Trait, X, can_hold, having
from curate.families.logicbench.contents import Statement
from curate.families.logicbench.vocabulary import Theme, predicate_name, term_name
from curate.families.logicbench.wording import membership, related, sentence
from curate.graph.english import indefinite
from curate.logic.fol import formulas as f
from curate.logic.fol import print_formula
from curate.logic.fol.english import deny

_Sign = Literal["=", "<", "≤", ">", "≥"]
_SIGNS = {
    "=": ("exactly", "other than", operator.eq),
    "<": ("under", "at least", operator.lt),
    "≤": ("at most", "more than", operator.le),
    ">": ("more than", "at most", operator.gt),
    "≥": ("at least", "under", operator.ge),
}


@dataclass
class World:
    names: list[str]
    traits: list[Trait] = field(default_factory=list)
    possible: int = ANY_TYPE
    """The types that arithmetic, logic and the definitions allow."""
    definitions: list[Statement] = field(default_factory=list)
    context: list[Claim] = field(default_factory=list)
    unusual: list[Claim] = field(default_factory=list)
    """Claims of other shapes than a fact or a rule between two traits, which could be asked about."""

    def entails(self, claim: Claim) -> bool:
        return not can_hold([*self.context, claim.opposite], self.possible)


def subtleties_in(theme: Theme) -> list[str]:
    available = {"threshold": theme.quantities, "exclusion": theme.exclusions, "nested quantifier": theme.relations}
    return ["exception", *(name for name, words in available.items() if words)]


def draw_world(theme: Theme, level: int, subtlety: str | None, random: Random) -> World:
    return _Drawing(theme, random).draw(level, subtlety)


class _Drawing:
    def __init__(self, theme: Theme, random: Random) -> None:
        self._theme, self._random = theme, random
        self._world = World(random.sample(theme.names, random.choice((2, 2, 3))))
        self._features = map(having, count())
        self._exact: list[Trait] = []
        self._natural = ANY_TYPE

    def draw(self, level: int, subtlety: str | None) -> World:
        world, random = self._world, self._random
        makers = {"threshold": self._thresholds, "exclusion": self._exclusion, "nested quantifier": self._relation}
        size = random.randint(3, 4) if level == 1 or subtlety in makers else random.randint(4, 6)
        world.traits = [self._plain(phrase) for phrase in random.sample(self._theme.properties, size)]
        if subtlety in makers:
            place, plain = random.randint(0, size), world.traits
            world.traits = [*plain[:place], *makers[subtlety](), *plain[place:]]
        if subtlety == "exception":
            self._exception()
        elif level == 2 and random.random() < 0.5:
            self._compound_rule()
        for place in range(1, len(world.traits)):
            earlier = place - 1 if random.random() < 0.75 else random.randrange(place)
            if random.random() < (0.7 if level == 1 else 0.9):
                self._link(world.traits[earlier], world.traits[place])
        for _ in range(random.randint(0, 2)):
            condition, result = random.sample(world.traits, 2)
            self._state(Rule((condition,), (self._signed(result),), holds=False))
        for name in world.names:
            if self._exact:
                self._state(Fact(name, random.choice(self._exact)))
            for trait in random.sample(world.traits, 2):
                self._state(Fact(name, self._signed(trait)))
        for claim in list(world.context):  # a later claim may have made an earlier one idle
            world.context.remove(claim)
            if not world.entails(claim):
                world.context.append(claim)
        return world

    def _signed(self, trait: Trait, negative: float = 0.5) -> Trait:
        return trait.opposite if self._random.random() < negative else trait

    def _state(self, claim: Claim) -> None:
        """Add a claim to the context, if it is news and leaves every trait and every rule's conditions possible."""
        world = self._world
        if isinstance(claim, Rule) and claim.conditions[0].topic == claim.results[0].topic:
            return
        stated = [*world.context, claim]
        bodies: list[tuple[Trait, ...]] = [(trait,) for trait in world.traits]
        bodies += [rule.conditions for rule in stated if isinstance(rule, Rule) and len(rule.conditions) > 1]
        instances = [Rule(body, (), holds=False) for body in bodies]
        if not world.entails(claim) and can_hold([*stated, *instances], world.possible & self._natural):
            world.context.append(claim)

    def _link(self, first: Trait, second: Trait) -> None:
        if self._random.random() < 0.2:
            first, second = second, first
        self._state(Rule((first,), (self._signed(second, 0.35),)))

    def _compound_rule(self) -> None:
        first, second, third = self._random.sample(self._world.traits, 3)
        both = self._random.random() < 0.5
        rule = Rule((first, second), (self._signed(third),)) if both else Rule((first,), (second, third))
        self._world.unusual.append(rule)
        self._state(self._random.choice((rule, rule.opposite)))

    def _exception(self) -> None:
        usual, exception, result = self._random.sample(self._world.traits, 3)
        result = self._signed(result, 0.4)
        rule, rival = (Rule((usual, exception.opposite), (outcome,)) for outcome in (result, result.opposite))
        self._world.unusual += [rule, rival]
        self._state(rule)
        if self._random.random() < 0.6:
            self._state(Rule((exception,), (result.opposite,)))
        for name, case in zip(self._world.names, (exception.opposite, exception), strict=False):
            self._state(Fact(name, usual))
            self._state(Fact(name, case))
        self._state(Fact(self._world.names[1], result.opposite))  # so that the rule is false without its exception

    def _plain(self, phrase: str, topic: str = "") -> Trait:
        atom = f.Predicate(predicate_name(phrase), (X,))
        return Trait(phrase, deny(phrase), atom, next(self._features), topic or phrase)

    def _implies(self, strong: int, weak: int) -> None:
        self._world.possible &= ~strong | weak

    def _define(self, text: str, formula: f.Formula) -> None:
        self._world.definitions.append(Statement(text=sentence(text), formula=print_formula(formula)))

    def _exclusion(self) -> list[Trait]:
        one, other = (self._plain(phrase, "exclusion") for phrase in self._random.choice(self._theme.exclusions))
        self._implies(one.types, other.opposite.types)
        self._natural = one.types | other.types  # a reader may take it that everything is one or the other
        noun = self._theme.noun
        self._define(
            f"{indefinite(noun)} {'who' if self._theme.people else 'that'} {one.phrase} {other.denial}",
            f.ForAll("x", f.Not(f.And((one.formula, other.formula)))),
        )
        return self._random.sample([one, other], 2)

    def _thresholds(self) -> list[Trait]:
        """A stronger and a weaker bound, which may differ only at the boundary."""
        quantity, random = self._random.choice(self._theme.quantities), self._random
        amount, values = f.Function(term_name(quantity.name), (X,)), sorted(random.sample(quantity.values, 3))

        def compared(sign: _Sign, value: Decimal, types: int) -> Trait:
            phrase, denial = (quantity.phrase.replace("{}", f"{words} {value:,f}") for words in _SIGNS[sign][:2])
            return Trait(phrase, denial, f.Comparison(sign, amount, f.Number(value)), types, "threshold")

        upward = random.random() < 0.6
        signs: tuple[_Sign, _Sign] = (">", "≥") if upward else ("<", "≤")
        ladder = list(product(sorted(values, reverse=upward), signs))
        bounds = [(*ladder[place], next(self._features)) for place in sorted(random.sample(range(len(ladder)), 2))]
        self._implies(bounds[0][2], bounds[1][2])
        for exact in values:
            strong, weak = (types if _SIGNS[sign][2](exact, limit) else ~types for limit, sign, types in bounds)
            self._exact.append(compared("=", exact, ANY_TYPE & strong & weak))
        return [compared(sign, limit, types) for limit, sign, types in bounds]

    def _relation(self) -> list[Trait]:
        """Being related to every object of a sort, to a named one, and to some."""
        relation, random = self._random.choice(self._theme.relations), self._random
        verb, noun, name = relation.verb, relation.noun, random.choice(relation.names)
        thing = f.Constant(term_name(name))
        self._define(f"{name} is {indefinite(noun)}", membership(noun, thing))
        every, named, some = (
            Trait(f"{verb} {whom}", f"{deny(verb)} {whom}", formula, next(self._features), "relation")
            for whom, formula in (
                (f"every {noun}", f.ForAll("y", f.Implies(membership(noun), related(verb)))),
                (name, related(verb, thing)),
                (f"at least one {noun}", f.Exists("y", f.And((membership(noun), related(verb))))),
            )
        )
        some = replace(some, denial=f"{deny(verb)} any {noun}")
        to_one = next(self._features)
        for between in (named.types, to_one):
            self._implies(every.types, between)
            self._implies(between, some.types)
        if random.random() < 0.5:
            common = Common(random.choice(self._world.traits), verb, noun, to_one, named.types)
            self._world.unusual.append(common)
            self._state(common if random.random() < 0.5 else Rule((common.condition,), (some,), holds=False))
            return [named, some]
        return random.choice(([every, named], [named, some], [every, some]))

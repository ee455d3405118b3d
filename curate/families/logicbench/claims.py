"""The generator's own logic, which needs no solver.

A few yes/no features sort things into types, and a set of types is a bit mask. A trait is something said of one
thing. Claims can hold together when the types that the general claims allow include one for each named thing and for
each thing said to exist.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import product
from random import Random

from curate.families.logicbench.vocabulary import Relation, predicate_name, term_name
from curate.graph.english import indefinite
from curate.logic.fol import formulas as f

FEATURES = 11
ANY_TYPE = (1 << (1 << FEATURES)) - 1
X, Y = f.Variable("x"), f.Variable("y")


@cache
def having(feature: int) -> int:
    """The types that have the feature of this number."""
    return sum(1 << type for type in range(1 << FEATURES) if type >> feature & 1)


def atom(phrase: str, *terms: f.Term) -> f.Formula:
    return f.Predicate(predicate_name(phrase), terms)


def membership(relation: Relation, term: f.Term) -> f.Formula:
    return atom(f"is {indefinite(relation.noun)}", term)


def conditional(conditions: Sequence[f.Formula], results: Sequence[f.Formula]) -> f.Formula:
    body = conditions[0] if len(conditions) == 1 else f.And(tuple(conditions))
    return f.Implies(body, results[0] if len(results) == 1 else f.Or(tuple(results)))


def rule_formula(conditions: Sequence[f.Formula], results: Sequence[f.Formula]) -> f.Formula:
    return f.ForAll("x", conditional(conditions, results))


def readable_order(negative: Sequence[bool], random: Random) -> tuple[list[int], list[int]]:
    """A disjunction, given by which of its parts are negative, as a rule with few "not"s.

    Gives the places of the parts whose opposites are the conditions, and of those that are the results.
    """
    places = sorted(random.sample(range(len(negative)), len(negative)), key=lambda place: not negative[place])
    results = 2 if len(places) > 2 and not negative[places[-2]] and random.random() < 0.5 else 1
    return places[:-results], places[-results:]


@dataclass(frozen=True, eq=False)
class Trait:
    formula: f.Formula
    """About `X`."""
    types: int
    topic: str
    """Traits of one topic, such as two thresholds of age, are never joined in one claim."""

    @cached_property
    def opposite(self) -> "Trait":
        opposite = Trait(f.negate(self.formula), ANY_TYPE ^ self.types, self.topic)
        vars(opposite)["opposite"] = self  # traits are compared by identity
        return opposite

    @property
    def negative(self) -> bool:
        return isinstance(self.formula, f.Not)

    @property
    def quantified(self) -> bool:
        return isinstance(self.positive.formula, f.ForAll | f.Exists)

    @property
    def positive(self) -> "Trait":
        """Itself or its opposite."""
        return self.opposite if self.negative else self


@dataclass(frozen=True)
class Fact:
    name: str
    trait: Trait

    @property
    def opposite(self) -> "Fact":
        return Fact(self.name, self.trait.opposite)

    @property
    def formula(self) -> f.Formula:
        return f.substitute(self.trait.formula, "x", f.Constant(term_name(self.name)))


@dataclass(frozen=True)
class Join:
    """Both of two facts hold, or, if it is `exclusive`, exactly one does; or, unless it `holds`, that is not so."""

    one: Fact
    other: Fact
    exclusive: bool = False
    holds: bool = True

    @cached_property
    def opposite(self) -> "Join":
        return replace(self, holds=not self.holds)

    @cached_property
    def cases(self) -> list[tuple[Fact, Fact]]:
        """The ways in which it can be true."""
        return [
            (self.one if first else self.one.opposite, self.other if second else self.other.opposite)
            for first, second in product((True, False), repeat=2)
            if (first != second if self.exclusive else first and second) == self.holds
        ]

    @property
    def readable(self) -> bool:
        """Whether it has plain English. "Ann does not swim, or she sings" and "if and only if" are none."""
        if self.holds or self.exclusive:
            return self.holds
        negatives = self.one.trait.negative + self.other.trait.negative
        return negatives == 2 or (negatives == 0 and self.one.name != self.other.name)

    @property
    def formula(self) -> f.Formula:
        parts = self.one.formula, self.other.formula
        if not self.holds and not self.exclusive and self.one.trait.negative:
            return f.Or(tuple(map(f.negate, parts)))
        joined = f.Xor(*parts) if self.exclusive else f.And(parts)
        return joined if self.holds else f.Not(joined)


@dataclass(frozen=True)
class Rule:
    """Whatever meets all the conditions has one of the results; or, unless it `holds`, something does not."""

    conditions: tuple[Trait, ...]
    results: tuple[Trait, ...]
    holds: bool = True

    @property
    def opposite(self) -> "Rule":
        return Rule(self.conditions, self.results, not self.holds)

    @property
    def breach(self) -> tuple[Trait, ...]:
        """The traits of a thing that breaks it."""
        return (*self.conditions, *(result.opposite for result in self.results))

    @property
    def breakers(self) -> int:
        types = ANY_TYPE
        for trait in self.breach:
            types &= trait.types
        return types

    @property
    def formula(self) -> f.Formula:
        if not self.holds:
            return f.Exists("x", f.And(tuple(trait.formula for trait in self.breach)))
        return rule_formula([each.formula for each in self.conditions], [each.formula for each in self.results])


def rule_against(breach: Sequence[Trait], random: Random) -> Rule:
    """The rule that nothing has all these traits."""
    conditions, results = readable_order([not trait.negative for trait in breach], random)
    return Rule(tuple(breach[place] for place in conditions), tuple(breach[place].opposite for place in results))


@dataclass(frozen=True)
class Common:
    """There is one object to which everything that meets the condition is related: `∃y ∀x`."""

    condition: Trait
    relation: Relation
    to_that_object: int
    to_named_object: int
    holds: bool = True

    @cached_property
    def opposite(self) -> "Common":
        return replace(self, holds=not self.holds)

    @property
    def formula(self) -> f.Formula:
        each = f.ForAll("x", f.Implies(self.condition.formula, atom(self.relation.verb, X, Y)))
        common = f.Exists("y", f.And((membership(self.relation, Y), each)))
        return common if self.holds else f.Not(common)


Claim = Fact | Join | Rule | Common


@dataclass(frozen=True)
class Situation:
    """What some claims come to. A "no" from `allows` is always right, and so is a "yes" unless `Common` is denied."""

    possible: int = ANY_TYPE
    """The types that can occur."""
    named: Mapping[str, int] = field(default_factory=dict)
    """The types that the facts leave for each name."""
    needed: tuple[int, ...] = ()
    """Sets of types, of each of which one must occur."""
    joins: tuple[Join, ...] = ()

    def given(self, *claims: Claim) -> "Situation":
        possible, named, needed, joins = self.possible, dict(self.named), self.needed, self.joins
        for claim in claims:
            if isinstance(claim, Fact):
                named[claim.name] = named.get(claim.name, ANY_TYPE) & claim.trait.types
            elif isinstance(claim, Join):
                joins += (claim,)
            elif isinstance(claim, Rule):
                if claim.holds:
                    possible &= ANY_TYPE ^ claim.breakers
                else:
                    needed += (claim.breakers,)
            elif claim.holds:
                possible &= claim.condition.opposite.types | claim.to_that_object
            else:
                needed += tuple(claim.condition.types & ~to for to in (claim.to_that_object, claim.to_named_object))
        return Situation(possible, named, needed, joins)

    def allows(self, *claims: Claim) -> bool:
        return self.given(*claims)._can_hold()

    def _can_hold(self) -> bool:
        if not all(map(self.possible.__and__, (ANY_TYPE, *self.needed, *self.named.values()))):
            return False
        if not self.joins:
            return True
        rest = Situation(self.possible, self.named, (), self.joins[1:])
        return any(rest.allows(*facts) for facts in self.joins[0].cases)

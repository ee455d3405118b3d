"""Facts in the making, over nameless entities that have a kind and roles."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from random import Random
from typing import Self

from curate.families.iknow.entities import Role, Roles, ends_of
from curate.families.iknow.rulebook import Rulebook, Scheme, Topic
from curate.logic.mln.model import Fact, Query
from curate.logic.rules import Rule

_SHARED_MIDDLE = 0.15
_RULE_AGAIN = 0.6  # how often a step of a long argument prefers a rule that is in use, which keeps the rules few


class Draft:
    """Known facts, at most `size` to a relation. Work on a copy wherever a step may fail half-way."""

    def __init__(self, book: Rulebook, size: int | None, rng: Random) -> None:
        self.book, self.size, self.rng = book, size, rng
        self.facts: dict[Fact, None] = {}
        self.derived: dict[Fact, None] = {}
        """The facts that planted arguments conclude."""
        self.rules: dict[Rule, None] = {}
        """The rules of the planted arguments."""
        self.groundings: set[tuple[Rule, frozenset[str]]] = set()
        """Each planted step, as its rule and its entities."""
        self.queries: set[Query] = set()
        """The subject and relation of each contest."""
        self.kinds: dict[str, str] = {}
        self.roles: dict[str, Roles] = {}
        self.stated: dict[str, int] = {}
        self._between: dict[tuple[str, str], tuple[str, ...]] = {}

    def copy(self) -> Self:
        other = type(self)(self.book, self.size, self.rng)
        other.facts, other.derived, other.rules = self.facts.copy(), self.derived.copy(), self.rules.copy()
        other.kinds, other.roles, other.stated = self.kinds.copy(), self.roles.copy(), self.stated.copy()
        other.groundings, other.queries = self.groundings.copy(), self.queries.copy()
        other._between = self._between.copy()
        return other

    def new_entity(self, kind: str) -> str:
        name = f"e{len(self.kinds)}"
        self.kinds[name], self.roles[name] = kind, frozenset()
        return name

    def playing(self, kind: str, role: Role) -> list[str]:
        return [entity for entity, roles in self.roles.items() if role in roles and self.kinds[entity] == kind]

    def has_spare(self, kind: str, role: Role) -> bool:
        """Whether the graph has names enough for another such entity. It has few continents."""
        real = len(self.book.entities.playing(kind, role))
        return real > 2 * len(self.kinds) or len(self.playing(kind, role)) < 0.7 * real

    def room(self, relation: str) -> bool:
        return self.size is None or self.stated.get(relation, 0) < self.size

    def give(self, entity: str, roles: Roles) -> bool:
        """Add to an entity's roles, if real entities of its kind have them."""
        has = self.roles[entity]
        if roles <= has:
            return True
        if fits := self.book.entities.fit(self.kinds[entity], has | roles):
            self.roles[entity] = has | roles
        return fits

    def state(self, fact: Fact) -> bool:
        """Make a fact known, if there is room and it makes sense beside the others. Otherwise nothing changes."""
        subject, relation, object_ = fact
        # "A is part of B" beside "B includes A" says one thing twice.
        repeats = any((object_, other, subject) in self.facts for other in self._between.get((object_, subject), ()))
        if done := self.room(relation) and not repeats and self._is_open(fact) and self._link(fact):
            self.facts[fact] = None
            self.stated[relation] = self.stated.get(relation, 0) + 1
        return done

    def conclude(self, fact: Fact) -> bool:
        """Note that a fact is to be derived, and so is never stated."""
        if done := fact in self.derived or self._link(fact):
            self.derived[fact] = None
        return done

    def _is_open(self, fact: Fact) -> bool:
        subject, relation, object_ = fact
        if relation in self.book.single_valued and Role("subject", relation) in self.roles[subject]:
            return False
        if self._is_full(subject, Role("subject", relation)) or self._is_full(object_, Role("object", relation)):
            return False
        usual = self.book.on_one_pair
        return all((other, relation, True) in usual for other in self._between.get((subject, object_), ())) and all(
            (other, relation, False) in usual for other in self._between.get((object_, subject), ())
        )

    def _is_full(self, entity: str, role: Role) -> bool:
        """To be a region's capital and to be had as one count together."""
        turned = self.book.converses.get(role.name, ())
        roles = [role, *(Role(role.opposite.side, name) for name in turned if name != role.name)]
        if self.roles[entity].isdisjoint(roles):
            return False
        ends = [(name, 0 if side == "subject" else 2) for side, name in roles]
        others = {
            fact[2 - end]
            for fact in (*self.facts, *self.derived)
            for name, end in ends
            if fact[1] == name and fact[end] == entity
        }
        return len(others) >= min(self.most_facts(entity, each) for each in roles)

    def most_facts(self, entity: str, role: Role) -> int:
        return self.book.entities.most_facts.get((self.kinds[entity], role), 1)

    def _link(self, fact: Fact) -> bool:
        subject, relation, object_ = fact
        before = self.roles[subject]
        if subject == object_ or not self.give(subject, frozenset([Role("subject", relation)])):
            return False
        if not self.give(object_, frozenset([Role("object", relation)])):
            self.roles[subject] = before
            return False
        self._between[subject, object_] = (*self._between.get((subject, object_), ()), relation)
        return True

    def argue(
        self, scheme: Scheme, fact: Fact, depth: int = 1, barred: str | None = None
    ) -> tuple[Self, tuple[Rule, ...]] | None:
        """A new draft in which the scheme bears on the fact, and the argument's rules from the last applied back.

        Beyond depth 1, one premise is derived in its turn, though none of the relation `barred`.
        """
        ends = {scheme.target.subject: fact[0], scheme.target.object: fact[2]}
        ways = self.book.middles(scheme, Topic(fact[1], self.kinds[fact[0]], self.kinds[fact[2]]))
        if depth > 1:
            ways = [kinds for kinds in ways if self.book.derivable(scheme, kinds, depth - 1, barred)]
        for kinds in self.rng.sample(ways, min(len(ways), 2)):
            for middle in self._middles(scheme, ends, kinds, depth):
                draft = self.copy()
                binding = dict(ends)
                if scheme.middle:
                    binding[scheme.middle] = middle or draft.new_entity(kinds[scheme.middle])
                if argued := draft._ground(scheme, binding, depth, barred):
                    return argued
        return None

    def _middles(
        self, scheme: Scheme, ends: Mapping[str, str], kinds: Mapping[str, str], depth: int
    ) -> Iterator[str | None]:
        """None for a new entity, and known ones that already meet a premise. Sharing is how a small size is kept."""
        has_room = depth > 1 or all(self.room(atom.relation) for atom in scheme.premises)
        new_first = has_room and self.rng.random() >= _SHARED_MIDDLE
        if new_first:
            yield None
        if scheme.middle and depth == 1:
            known = [
                middle
                for relation, subject, object_ in scheme.premises
                for fact in self.facts
                if fact[1] == relation and (ends.get(subject) == fact[0] or ends.get(object_) == fact[2])
                if self.kinds[middle := fact[2 if subject in ends else 0]] == kinds[scheme.middle]
                and middle not in ends.values()
            ]
            if kinds[scheme.middle] == "person":
                known = [middle for middle in known if self._keeps_its_place(middle, scheme, kinds)]
            yield from self.rng.sample(known, min(len(known), 3))
        if has_room and not new_first:
            yield None

    def _keeps_its_place(self, middle: str, scheme: Scheme, kinds: Mapping[str, str]) -> bool:
        """Whether a person is to others only what they already are. One man's father is not made another's brother."""
        assert scheme.middle
        personal = [atom for atom in scheme.premises if kinds[atom.subject] == kinds[atom.object]]
        return self.roles[middle].issuperset(ends_of(scheme.middle, personal))

    def _ground(
        self, scheme: Scheme, binding: Mapping[str, str], depth: int, barred: str | None
    ) -> tuple[Self, tuple[Rule, ...]] | None:
        if not all(self.give(binding[name], types) for name, types in self.book.types[scheme.rule].items()):
            return None
        premises = {atom: (binding[atom.subject], atom.relation, binding[atom.object]) for atom in scheme.premises}
        goal = None
        if depth > 1:
            kinds = {name: self.kinds[entity] for name, entity in binding.items()}
            goal = premises.pop(self.rng.choice(self.book.derivable(scheme, kinds, depth - 1, barred)))
            if not (self._is_open(goal) and self.conclude(goal)):
                return None
        missing = [fact for fact in premises.values() if fact not in self.facts]
        if not (missing or goal) or not all(self.state(fact) for fact in missing):
            return None
        if scheme.stance != "misses":
            self.rules[scheme.rule] = None
            self.groundings.add((scheme.rule, frozenset(binding.values())))
        if goal is None:
            return self, (scheme.rule,)
        feeders = self.book.reaches(Topic(goal[1], self.kinds[goal[0]], self.kinds[goal[2]]), depth - 1, barred)
        preferred = self.rules if depth > 2 and self.rng.random() < _RULE_AGAIN else ()
        for feeder in self.suitable(feeders, goal, preferred, most=2):
            if argued := self.argue(feeder, goal, depth - 1, barred):
                return argued[0], (scheme.rule, *argued[1])
        return None

    def suitable(self, schemes: Sequence[Scheme], fact: Fact, preferred: Collection[Rule], most: int) -> list[Scheme]:
        """A few schemes at random whose roles the fact's entities can take, those of the preferred rules first."""
        fit, found = self.book.entities.fit, list[Scheme]()
        shuffled = self.rng.sample(schemes, len(schemes))
        for scheme in sorted(shuffled, key=lambda scheme: scheme.rule not in preferred):
            ends = (fact[0], scheme.target.subject), (fact[2], scheme.target.object)
            if all(fit(self.kinds[entity], self.roles[entity] | scheme.roles[name]) for entity, name in ends):
                found.append(scheme)
                if len(found) == most:
                    break
        return found

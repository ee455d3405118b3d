"""Names from the graph, chosen so that a reader who knows them finds nothing false.

Countries, languages and other kinds without a usual form of name are real. A film, a town or a company gets a
made-up name of the usual form for its kind, and a person gets a given name from the graph and an ordinary surname.
Only the facts are looked at, so a name says nothing about the answer.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from curate.families.iknow import kinship
from curate.families.iknow.draft import Draft
from curate.families.iknow.entities import Role
from curate.families.iknow.invented_names import has_form, in_form
from curate.families.iknow.people import SURNAMES
from curate.llm.answers import normal
from curate.logic.mln.model import Fact

_FEWEST_TO_CHOOSE_FROM = 40
_COMPARED = 12  # real entities, of which the best gives its name
_WELL_KNOWN = 8  # of the countries or other values, with those already chosen


class _Link(NamedTuple):
    """A stated fact, as seen from one of its ends."""

    role: Role
    other: str


def choose(entities: Iterable[str], draft: Draft, false_facts: bool = False) -> dict[str, str] | None:
    """Each entity's name, as it stands inside a sentence. None if the graph has too few of some kind.

    With `false_facts` every entity is real, whatever is said of it.
    """
    chooser = _Chooser(list(entities), draft, false_facts)
    return chooser.names() if chooser.find_real_entities() else None


def _links_of(facts: Iterable[Fact]) -> dict[str, list[_Link]]:
    links = defaultdict(list)
    for subject, relation, object_ in facts:
        links[subject].append(_Link(Role("subject", relation), object_))
        links[object_].append(_Link(Role("object", relation), subject))
    return links


class _Chooser:
    def __init__(self, entities: list[str], draft: Draft, false_facts: bool) -> None:
        self._draft, self._real, self._rng = draft, draft.book.entities, draft.rng
        self._entities, self._taken = entities, {""}
        self._links, self._concluded = _links_of(draft.facts), _links_of(draft.derived)
        self._surnames = cycle(self._rng.sample(SURNAMES, len(SURNAMES)))
        """None comes twice while others are left, or a reader would mix the names up."""
        self._families = kinship.families(draft)
        self._family_names = {family: next(self._surnames) for family in dict.fromkeys(self._families.values())}
        self._mixed = self._of_kinds({"person"} if self._real.people.given_names and not false_facts else ())
        with_form = set(filter(has_form, draft.kinds.values()))
        self._made_up = self._of_kinds(() if false_facts else with_form)
        answers = {draft.kinds[fact[2]] for fact in draft.derived if fact[:2] in draft.queries}
        self._values = (answers | self._real.value_kinds) - {"person", *with_form}
        self._places: dict[str, int] = {}

    def _of_kinds(self, kinds: Collection[str]) -> set[str]:
        return {entity for entity in self._entities if self._draft.kinds[entity] in kinds}

    def find_real_entities(self) -> bool:
        """Those with the fewest to choose from come first."""
        able = {entity: self._able(entity) for entity in self._entities if entity not in self._made_up | self._mixed}
        for entity in sorted(able, key=lambda entity: len(able[entity])):
            free = (place for place in self._ranked(entity, able) if self._take(self._real.names[place]))
            if (place := next(free, None)) is None:
                return False
            self._places[entity] = place
        return True

    def names(self) -> dict[str, str] | None:
        names = {}
        for entity in self._entities:
            if entity in self._places:
                name = self._real.names[self._places[entity]]
                names[entity] = f"the {name}" if name in self._real.with_article else name
            elif made_up := next(filter(self._take, self._made_up_names(entity)), None):
                names[entity] = made_up
            else:
                return None
        return names

    def _take(self, name: str) -> bool:
        is_free = normal(name) not in self._taken
        self._taken.add(normal(name))
        return is_free

    def _roles(self, entity: str) -> list[Role]:
        """Those that it has in facts, the most telling first: to be someone's one father, and then a rare one."""
        kind, single_valued = self._draft.kinds[entity], self._draft.book.single_valued

        def commonness(role: Role) -> tuple[bool, int, Role]:
            return role.side != "object" or role.name not in single_valued, len(self._real.playing(kind, role)), role

        return sorted((role for role in self._draft.roles[entity] if role.side != "type"), key=commonness)

    def _able(self, entity: str) -> frozenset[int]:
        """Real entities of its kind and types, with its most telling role and as many others as leave a choice.

        Those that have every role are the famous ones.
        """
        draft, kind = self._draft, self._draft.kinds[entity]
        players = {role: self._real.playing(kind, role) for role in self._roles(entity)}
        for role, other in (*self._links[entity], *self._concluded[entity]):
            players[role] = players[role] & self._real.beside(kind, role, draft.kinds[other]) or players[role]
        first, *others = players.values()
        able = first.intersection(*(self._real.playing(kind, role) for role in draft.roles[entity] - players.keys()))
        for also in others:
            if len(fewer := able & also) >= _FEWEST_TO_CHOOSE_FROM:
                able = fewer
        return able

    def _ranked(self, entity: str, able: dict[str, frozenset[int]]) -> Sequence[int]:
        """A few real entities, of which its facts so far are true if that can be, the best first."""
        real, kind, used = self._real, self._draft.kinds[entity], set(self._places.values())
        links = [link for link in self._links[entity] if link.other in able]
        free = able[entity] - used
        if kind in self._values:
            free = frozenset(real.best_known(kind)) - used
        free = free or frozenset().union(*(real.playing(kind, role) for role in self._roles(entity))) - used
        for role, other in links:
            if other in self._places and self._draft.kinds[other] != "person":
                free = free & real.linked(self._places[other], role.opposite) or free

        def cannot_come_true(place: int) -> int:
            waiting = (link for link in links if link.other not in self._places)
            return sum(real.linked(place, role).isdisjoint(able[other]) for role, other in waiting)

        if kind in self._values:
            chosen = {place for other, place in self._places.items() if self._draft.kinds[other] == kind}
            known = [place for place in real.best_known(kind) if place in free][: max(_WELL_KNOWN - len(chosen), 2)]
            self._rng.shuffle(known)
            return sorted(known, key=lambda place: (not self._is_near(place, chosen, known), cannot_come_true(place)))
        some = self._rng.sample(sorted(free), min(len(free), _COMPARED))
        # The less it is known, the less a false fact jars.
        return sorted(some, key=lambda place: (cannot_come_true(place), real.oddness[place]))

    def _is_near(self, place: int, chosen: Collection[int], known: Collection[int]) -> bool:
        """Whether it borders on a value chosen so far or, to begin with, on several that may yet be.

        A railway can join Spain to France, and not to Japan.
        """
        roles = (Role("subject", relation) for relation in sorted(self._draft.book.traits.symmetric))
        # Its rarest mutual relation says most. Nearly all countries have diplomatic relations.
        neighbours = min(filter(None, (self._real.linked(place, role) for role in roles)), key=len, default=frozenset())
        return not neighbours.isdisjoint(chosen) if chosen else len(neighbours.intersection(known)) > 1

    def _made_up_names(self, entity: str) -> Iterator[str]:
        real, rng = self._real, self._rng
        if entity not in self._mixed:
            return (in_form(next(self._surnames), self._draft.kinds[entity], self._draft) for _ in range(_COMPARED))
        in_family = (role for role in self._roles(entity) if role.name in self._draft.book.kinship)
        given = rng.choices(real.given_names(next(in_family, None)), k=_COMPARED)
        mixed = (f"{name} {self._family_names[self._families[entity]]}" for name in given)
        return (name for name in mixed if name not in real.people.names)

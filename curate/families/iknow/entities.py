"""What a graph's entities are like, so that made-up facts about them make sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from math import prod
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple

from curate.families.iknow.people import People, is_plain
from curate.families.iknow.verifier import BARE_ID
from curate.logic.rules import Atom

if TYPE_CHECKING:
    from curate.graph.joins import Joins
    from curate.graph.store import Graph
    from curate.graph.types import Types

_ENTITIES_PER_END = 400
_REMEMBERED = 50_000
_HUB = 4  # times the mean degree
_FEWEST_PLAYERS = 2  # one entity with two roles may be a fluke, as a city-state is both a capital and a country
_NAMESAKES, _FEWEST_NAMESAKES = 0.95, 10  # a share of the facts, and a number
_DATED = re.compile(r"\b(1[89]|20)\d\d\b|\d(st|nd|rd|th)\b|\bseason\b")
_COMMON_WORD = re.compile(r" [a-z]{5,}\b")  # as in "Peru national football team"
_STEM = re.compile(r"\b\w{5}")
_UNFIT_NAME = re.compile(
    r"[\[\]{}<>|;\n]|^\W|\?$|^(Category|Template|Wikipedia|Wikimedia|list of)\b|.{46}", re.IGNORECASE
)

# The best- and the least-connected labelled entities at each end of the relations, and then every such end that they
# have. An end counts where the entity has a tenth of the usual number of facts there: few things are in Vatican City.
_ENDS = """
    WITH counts AS (
        SELECT r.id AS relation, side, entity, count(*) AS facts FROM (
            SELECT relation, 'subject' AS side, subject AS entity FROM facts WHERE subject <> object
            UNION ALL SELECT relation, 'object', object FROM facts WHERE subject <> object
        ) JOIN relations r ON r.code = relation JOIN entities e ON e.code = entity
        WHERE e.label IS NOT NULL AND list_contains($1, r.id) GROUP BY ALL
    ), ends AS (
        SELECT * FROM counts QUALIFY 10 * facts >= avg(facts) OVER (PARTITION BY relation, side)
    ), degrees AS (
        SELECT entity, count(*) AS degree FROM (SELECT subject AS entity FROM facts UNION ALL SELECT object FROM facts)
        GROUP BY entity
    ), chosen AS (
        SELECT entity FROM ends JOIN degrees USING (entity)
        QUALIFY row_number() OVER (PARTITION BY relation, side ORDER BY degree DESC, entity) <= $2
             OR row_number() OVER (PARTITION BY relation, side ORDER BY degree, entity) <= $2
    )
    SELECT e.id, e.label, degree, relation, side, facts
    FROM ends JOIN degrees USING (entity) JOIN entities e ON e.code = entity
    WHERE entity IN (FROM chosen) ORDER BY ALL"""

_ON_ONE_PAIR = """
    WITH used AS (SELECT r.id, r.facts AS size, subject, object FROM facts JOIN relations r ON r.code = relation
                  WHERE list_contains($1, r.id) AND subject <> object),
    both_ways AS (SELECT id, size, subject, object, true AS same_way FROM used
                  UNION ALL SELECT id, size, object, subject, false FROM used)
    SELECT a.id, b.id, same_way FROM used a JOIN both_ways b USING (subject, object) WHERE a.id <> b.id
    GROUP BY ALL HAVING count(*) >= 3 AND 20 * count(*) >= min(least(a.size, b.size))"""


class Role(NamedTuple):
    """What is asked of an entity: to be the subject or the object of a relation, or to have a type."""

    side: Literal["subject", "object", "type"]
    name: str

    @property
    def opposite(self) -> "Role":
        """The role of the entity at a fact's other end."""
        return Role("object" if self.side == "subject" else "subject", self.name)


Roles = frozenset[Role]


class Oddness(NamedTuple):
    """How much a made-up fact about an entity would jar."""

    stands_out: bool
    fame: int


def ends_of(variable: str, atoms: Iterable[Atom]) -> list[Role]:
    """The roles that a variable has in these atoms."""
    return [
        Role("subject" if atom.subject == variable else "object", atom.relation)
        for atom in atoms
        if variable in atom.variables
    ]


@dataclass(frozen=True)
class Entities:
    """A sample of the graph's entities. Each is known by its place in `names`, and has one kind: its narrowest type."""

    names: list[str]
    oddness: list[Oddness]
    hub_kinds: frozenset[str]
    """Countries, and other kinds that much else is linked to."""
    value_kinds: frozenset[str]
    """Those, and the kinds that facts point at and seldom speak of, such as languages."""
    with_article: frozenset[str]
    people: People
    links: Mapping[tuple[int, Role], frozenset[int]]
    """Towards which entities each has each role. People are left out, since they only lend parts of their names."""
    facts: Mapping[tuple[int, Role], int]
    """How many facts each has in each role, people apart."""
    players: Mapping[tuple[str, Role], frozenset[int]]
    """The entities of each kind that have each role."""
    partners: Mapping[tuple[str, Role, str], frozenset[int]]
    """Of those, the ones that have it towards each kind. What operates a railway line is no airline."""
    usual_pairs: Mapping[str, list[tuple[str, str]]]
    """For each relation, the kinds of subject and object that it usually joins."""
    on_one_pair: frozenset[tuple[str, str, bool]]
    """Two relations that often join the same two entities, and whether in the same direction. A film's director may
    be its producer, but nobody's father is their spouse."""
    most_facts: Mapping[tuple[str, Role], int]
    """How many facts an entity of a kind has in a role, at the most: a child has two parents."""
    _given: dict[Role | None, list[str]] = field(default_factory=dict, init=False, repr=False, compare=False)
    _best_known: dict[str, list[int]] = field(default_factory=dict, init=False, repr=False, compare=False)
    _fitting: dict[tuple[str, Roles], bool] = field(default_factory=dict, init=False, repr=False, compare=False)
    _compatible: dict[tuple[str, Role], Roles] = field(default_factory=dict, init=False, repr=False, compare=False)

    def playing(self, kind: str, role: Role) -> frozenset[int]:
        return self.players.get((kind, role), frozenset())

    def beside(self, kind: str, role: Role, other: str) -> frozenset[int]:
        """The players of a role, and if there are some, only those that have it towards the kind `other`."""
        return self.partners.get((kind, role, other)) or self.playing(kind, role)

    def given_names(self, role: Role | None) -> list[str]:
        """Of the people in a role, so that a mother has a woman's name. Of anyone, if those have no common one."""
        if role not in self._given:
            names, players = self.people.given_names, self.playing("person", role) if role else frozenset[int]()
            self._given[role] = [names[place] for place in sorted(players & names.keys() or names)]
        return self._given[role]

    def best_known(self, kind: str) -> list[int]:
        """Those of a kind that jar least come first: the ones with many facts in each of the kind's roles.

        Latin is famous, but no film is made in it. A name with an article comes late, since it has other forms, as
        the United States of America has.
        """
        if kind not in self._best_known:
            roles = [role for its, role in self.players if its == kind]

            def rank(place: int) -> tuple[bool, int, int]:
                odd = self.oddness[place].stands_out or self.names[place] in self.with_article
                return odd, -prod(1 + self.facts.get((place, role), 0) for role in roles), place

            self._best_known[kind] = sorted({place for role in roles for place in self.playing(kind, role)}, key=rank)
        return self._best_known[kind]

    def linked(self, place: int, role: Role) -> frozenset[int]:
        return self.links.get((place, role), frozenset())

    def fit(self, kind: str, roles: Roles) -> bool:
        """Whether entities of the kind have these roles, two at a time. A graph has too many gaps to ask for more."""
        if (found := self._fitting.get((kind, roles))) is None:
            if len(self._fitting) > _REMEMBERED:
                self._fitting.clear()
            found = self._fitting[kind, roles] = all(roles <= self._compatible_with(kind, role) for role in roles)
        return found

    def _compatible_with(self, kind: str, role: Role) -> Roles:
        """The role, if the kind has it, and the others that its players have."""
        if (kind, role) not in self._compatible:
            own = self.playing(kind, role)
            self._compatible[kind, role] = frozenset(
                other
                for (its, other), players in self.players.items()
                if its == kind and players and (other == role or len(own & players) >= _FEWEST_PLAYERS)
            )
        return self._compatible[kind, role]


def survey(graph: "Graph", types: "Types", joins: "Joins", relations: list[str], nouns: Collection[str]) -> Entities:
    """The entities of these relations. `nouns` are the types that the rules' English names."""
    usual = {name: sorted(joins.usual_pairs(name) - _namesakes(graph, types, name)) for name in relations}
    places: dict[str, int] = {}
    counts: dict[tuple[int, Role], int] = {}
    names, degrees, players = list[str](), list[tuple[str, int]](), defaultdict(set)
    for (id, label, degree), rows in groupby(graph.query(_ENDS, relations, _ENTITIES_PER_END), lambda row: row[:3]):
        kind, ends = types.kind(id), {Role(side, relation): facts for *_, relation, side, facts in rows}
        roles = [end for end in ends if any(kind == pair[end.side == "object"] for pair in usual[end.name])]
        # An entity with many facts that are strange for its kind has the wrong kind, as a team taken for a person.
        usual_facts = sum(ends[role] for role in roles)
        mistyped = 3 * usual_facts <= 2 * sum(ends.values()) or (kind == "person" and _COMMON_WORD.search(label))
        # What has been replaced can have no neighbours or capital today.
        if not (mistyped or id in types.former_places or _UNFIT_NAME.search(label) or BARE_ID.search(label)):
            for role in (*roles, *(Role("type", noun) for noun in types.of(id) if noun in nouns)):
                players[kind, role].add(len(names))
            counts |= {(len(names), role): ends[role] for role in roles if kind != "person"}
            places[id] = len(names)
            names.append(label)
            degrees.append((kind, degree))
    partners, links = _partners(graph, types, relations, places)
    hubs = _hub_kinds(degrees)
    values = hubs | _value_kinds(degrees, counts)
    # "English" is no worse a name for saying whose language it is.
    unusual = {place for place in _telling(names, links) if degrees[place][0] not in values}
    people = {place: names[place] for place, (kind, _) in enumerate(degrees) if kind == "person"}
    facts = (pair for relation in relations for pair in graph.pairs(relation))
    return Entities(
        names=names,
        oddness=[
            Oddness(place in unusual or _stands_out(names[place], kind), degree)
            for place, (kind, degree) in enumerate(degrees)
        ],
        hub_kinds=hubs,
        value_kinds=values,
        people=People.of(people, ((places[s], places[o]) for s, o in facts if s in places and o in places)),
        links={key: frozenset(found) for key, found in links.items()},
        with_article=frozenset(names[place] for id, place in places.items() if types.takes_article(id, names[place])),
        facts=counts,
        players={key: frozenset(found) for key, found in players.items()},
        partners={key: frozenset(found & players[key[:2]]) for key, found in partners.items() if key[:2] in players},
        usual_pairs=usual,
        on_one_pair=frozenset(graph.query(_ON_ONE_PAIR, relations)),
        most_facts={key: most for name in relations for key, most in _most_facts(graph, types, joins, name)},
    )


def _namesakes(graph: "Graph", types: "Types", relation: str) -> set[tuple[str, str]]:
    """The pairs of kinds in which one is named after the other, as the 2018 Tour de France after the Tour de France.

    Names that show such a fact give it away, and others make it unbelievable.
    """
    alike = defaultdict(list)
    for subject, object_ in graph.pairs(relation):
        one, other = graph.labels.get(subject), graph.labels.get(object_)
        alike[types.kind(subject), types.kind(object_)].append(bool(one and other and (one in other or other in one)))
    return {pair for pair, each in alike.items() if len(each) >= _FEWEST_NAMESAKES and fmean(each) >= _NAMESAKES}


def _most_facts(
    graph: "Graph", types: "Types", joins: "Joins", relation: str
) -> Iterator[tuple[tuple[str, Role], int]]:
    """What nine in ten do not exceed. The rest are mostly errors, or span centuries, as a country's leaders do."""
    facts = [pair for pair in graph.pairs(relation) if joins.suits(pair[0], relation, pair[1])]
    one_at_a_time = joins.wording(relation).single_valued in (True, "usually")
    for end, role in enumerate((Role("subject", relation), Role("object", relation))):
        counts = defaultdict(list)
        for entity, count in Counter(fact[end] for fact in facts).items():
            counts[types.kind(entity)].append(1 if one_at_a_time and role.side == "subject" else count)
        yield from (((kind, role), sorted(each)[9 * (len(each) - 1) // 10]) for kind, each in counts.items())


def _partners(
    graph: "Graph", types: "Types", relations: list[str], places: Mapping[str, int]
) -> tuple[dict[tuple[str, Role, str], set[int]], dict[tuple[int, Role], set[int]]]:
    """For `Entities.partners` and `Entities.links`."""
    kind, partners, links = cache(types.kind), defaultdict(set), defaultdict(set)
    for relation in relations:
        subject_role, object_role = Role("subject", relation), Role("object", relation)
        for subject, object_ in graph.pairs(relation):
            for entity, role, other in ((subject, subject_role, object_), (object_, object_role, subject)):
                if entity in places:
                    partners[kind(entity), role, kind(other)].add(places[entity])
                    if other in places and "person" not in (kind(entity), kind(other)):
                        links[places[entity], role].add(places[other])
    return partners, links


def _telling(names: list[str], links: Mapping[tuple[int, Role], Collection[int]]) -> set[int]:
    """The entities whose names give a fact away, as "Brazilian Football Confederation" gives two."""
    stems = [set(_STEM.findall(name.lower())) for name in names]
    return {
        place
        for (place, role), others in links.items()
        if role.side == "subject" and any(not stems[place].isdisjoint(stems[other]) for other in others)
    }


def _hub_kinds(degrees: list[tuple[str, int]]) -> frozenset[str]:
    by_kind = defaultdict(list)
    for kind, degree in degrees:
        by_kind[kind].append(degree)
    mean = fmean(degree for _, degree in degrees) if degrees else 0
    return frozenset(kind for kind, each in by_kind.items() if kind == "country" or fmean(each) >= _HUB * mean)


def _value_kinds(degrees: list[tuple[str, int]], facts: Mapping[tuple[int, Role], int]) -> set[str]:
    sides: Counter[tuple[str, str]] = Counter()
    for (place, role), count in facts.items():
        sides[degrees[place][0], role.side] += count
    return {kind for kind, _ in sides if sides[kind, "object"] > _HUB * sides[kind, "subject"]}


def _stands_out(name: str, kind: str) -> bool:
    """Gods and dukes have no plain first name and surname. "2011 Tour de Suisse" cannot follow just any race."""
    if kind == "person":
        return not is_plain(name)
    # "The sport of cycle sport" stutters.
    return bool(_DATED.search(name)) or "(" in name or name.endswith(f" {kind}")

"""What a graph's entities are like, so that made-up facts about them make sense."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from curate.families.iknow.verifier import BARE_ID
from curate.graph.wordings import NEUTRAL_NOUN
from curate.logic.rules import Atom

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.graph.types import Types

_ENTITIES_PER_END = 400
_REMEMBERED = 50_000
_HUB = 4  # times the mean degree
_FEWEST_PLAYERS = 2  # one entity with two roles may be a fluke, as a city-state is both a capital and a country
_DATED = re.compile(r"\b(1[89]|20)\d\d\b|\d(st|nd|rd|th)\b|\bseason \d")
_COMMON_WORD = re.compile(r" [a-z]{5,}\b")  # as in "Peru national football team"
_MOSTLY_DATED = 0.4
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
        SELECT relation, side, entity FROM counts QUALIFY 10 * facts >= avg(facts) OVER (PARTITION BY relation, side)
    ), degrees AS (
        SELECT entity, count(*) AS degree FROM (SELECT subject AS entity FROM facts UNION ALL SELECT object FROM facts)
        GROUP BY entity
    ), chosen AS (
        SELECT entity FROM ends JOIN degrees USING (entity)
        QUALIFY row_number() OVER (PARTITION BY relation, side ORDER BY degree DESC, entity) <= $2
             OR row_number() OVER (PARTITION BY relation, side ORDER BY degree, entity) <= $2
    )
    SELECT e.id, e.label, degree, relation, side
    FROM ends JOIN degrees USING (entity) JOIN entities e ON e.code = entity
    WHERE entity IN (FROM chosen) ORDER BY ALL"""

_ON_ONE_PAIR = """
    WITH used AS (SELECT r.id, r.facts AS size, subject, object FROM facts JOIN relations r ON r.code = relation
                  WHERE list_contains($1, r.id) AND subject <> object),
    both_ways AS (SELECT id, size, subject, object, true AS same_way FROM used
                  UNION ALL SELECT id, size, object, subject, false FROM used)
    SELECT a.id, b.id, same_way FROM used a JOIN both_ways b USING (subject, object) WHERE a.id <> b.id
    GROUP BY ALL HAVING count(*) >= 3 AND 100 * count(*) >= min(least(a.size, b.size))"""

_ONE_SUBJECT = """
    SELECT r.id FROM (SELECT relation, count(*) AS sharing FROM facts GROUP BY relation, object)
    JOIN relations r ON r.code = relation GROUP BY r.id HAVING avg((sharing = 1)::INT) >= 0.9"""


class Role(NamedTuple):
    """What is asked of an entity: to be the subject or the object of a relation, or to have a type."""

    side: Literal["subject", "object", "type"]
    name: str


Roles = frozenset[Role]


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
    oddness: list[tuple[bool, int]]
    """How much a made-up fact about each would jar. Famous people jar, but so do countries that few have heard of."""
    with_article: frozenset[str]
    players: Mapping[tuple[str, Role], frozenset[int]]
    """The entities of each kind that have each role."""
    partners: Mapping[tuple[str, Role, str], frozenset[int]]
    """Of those, the ones that have it towards each kind. What operates a railway line is no airline."""
    usual_pairs: Mapping[str, list[tuple[str, str]]]
    """For each relation, the kinds of subject and object that it usually joins."""
    on_one_pair: frozenset[tuple[str, str, bool]]
    """Two relations that often join the same two entities, and whether in the same direction. A film's director may
    be its producer, but nobody's father is their spouse."""
    dated_kinds: frozenset[str]
    """Kinds with names like "2011 Tour de Suisse", which say too much: it cannot follow the 2018 Australian Open."""
    one_subject: frozenset[str]
    """The relations in which an object has one subject: a film has one sequel."""
    _fitting: dict[tuple[str, Roles], bool] = field(default_factory=dict, init=False, repr=False, compare=False)
    _compatible: dict[tuple[str, Role], Roles] = field(default_factory=dict, init=False, repr=False, compare=False)

    def undated(self) -> Self:
        """Without the dated kinds, and without the dated names of other kinds."""
        dated = {place for place, name in enumerate(self.names) if _DATED.search(name)}
        return replace(
            self,
            players={key: found - dated for key, found in self.players.items()},
            partners={key: found - dated for key, found in self.partners.items()},
            usual_pairs={
                relation: [pair for pair in pairs if self.dated_kinds.isdisjoint(pair)]
                for relation, pairs in self.usual_pairs.items()
            },
            dated_kinds=frozenset(),
        )

    def playing(self, kind: str, role: Role) -> frozenset[int]:
        return self.players.get((kind, role), frozenset())

    def beside(self, kind: str, role: Role, other: str) -> frozenset[int]:
        """The players of a role, and if there are some, only those that have it towards the kind `other`."""
        return self.partners.get((kind, role, other)) or self.playing(kind, role)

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


def survey(graph: "Graph", types: "Types", relations: list[str], nouns: Collection[str]) -> Entities:
    """The entities of these relations. `nouns` are the types that the rules' English names."""
    one_subject = frozenset(id for (id,) in graph.query(_ONE_SUBJECT))
    usual = {name: _safe_pairs(sorted(types.usual_pairs(name)), name in one_subject) for name in relations}
    places: dict[str, int] = {}
    names, degrees, players = list[str](), list[tuple[str, int]](), defaultdict(set)
    for (id, label, degree), rows in groupby(graph.query(_ENDS, relations, _ENTITIES_PER_END), lambda row: row[:3]):
        kind, ends = types.kind(id), [Role(side, relation) for *_, relation, side in rows]
        roles = [end for end in ends if any(kind == pair[end.side == "object"] for pair in usual[end.name])]
        # An entity with many roles that are strange for its kind has the wrong kind, as a team taken for a person.
        mistyped = 3 * len(roles) <= 2 * len(ends) or (kind == "person" and _COMMON_WORD.search(label))
        if not (mistyped or _UNFIT_NAME.search(label) or BARE_ID.search(label)):
            for role in (*roles, *(Role("type", noun) for noun in types.of(id) if noun in nouns)):
                players[kind, role].add(len(names))
            places[id] = len(names)
            names.append(label)
            degrees.append((kind, degree))
    dated = defaultdict(list)
    for name, (kind, _) in zip(names, degrees, strict=True):
        dated[kind].append(bool(_DATED.search(name)))
    partners = _partners(graph, types, relations, places)
    return Entities(
        names=names,
        oddness=_oddness(names, degrees),
        with_article=frozenset(names[place] for id, place in places.items() if types.takes_article(id, names[place])),
        players={key: frozenset(found) for key, found in players.items()},
        partners={key: frozenset(found & players[key[:2]]) for key, found in partners.items() if key[:2] in players},
        usual_pairs=usual,
        on_one_pair=frozenset(graph.query(_ON_ONE_PAIR, relations)),
        dated_kinds=frozenset(kind for kind, each in dated.items() if fmean(each) >= _MOSTLY_DATED),
        one_subject=one_subject,
    )


def _partners(
    graph: "Graph", types: "Types", relations: list[str], places: Mapping[str, int]
) -> dict[tuple[str, Role, str], set[int]]:
    kind, found = cache(types.kind), defaultdict(set)
    for relation in relations:
        subject_role, object_role = Role("subject", relation), Role("object", relation)
        for subject, object_ in graph.pairs(relation):
            if subject in places:
                found[kind(subject), subject_role, kind(object_)].add(places[subject])
            if object_ in places:
                found[kind(object_), object_role, kind(subject)].add(places[object_])
    return found


def _oddness(names: list[str], degrees: list[tuple[str, int]]) -> list[tuple[bool, int]]:
    """Whether each name stands out, and then its fame. Of countries and other hubs, the famous are the usual."""
    by_kind = defaultdict(list)
    for kind, degree in degrees:
        by_kind[kind].append(degree)
    mean = fmean(degree for _, degree in degrees) if degrees else 0
    hubs = {kind for kind, each in by_kind.items() if fmean(each) >= _HUB * mean}
    return [
        (_stands_out(name, kind), -degree if kind in hubs else degree)
        for name, (kind, degree) in zip(names, degrees, strict=True)
    ]


def _stands_out(name: str, kind: str) -> bool:
    """Gods and dukes have no plain first name and surname."""
    if kind == "person":
        return len(words := name.split()) != 2 or not all(word.istitle() for word in words)
    return bool(_DATED.search(name))


def _safe_pairs(pairs: list[tuple[str, str]], one_subject: bool) -> list[tuple[str, str]]:
    """Leave out the pairs of kinds that owe more to gaps in the types than to the world."""
    if one_subject:  # where films follow films and episodes follow episodes, an episode follows no film
        alike = {subject for subject, object_ in pairs if subject == object_}
        pairs = [pair for pair in pairs if pair[0] == pair[1] or not alike.issuperset(pair)]
    for side in (0, 1):  # a capital is always a city, and what has one seldom is
        kinds, others = {pair[side] for pair in pairs}, {pair[1 - side] for pair in pairs}
        if len(kinds) == 1 < len(others) and kinds != {"person"}:
            pairs = [pair for pair in pairs if pair[0] != pair[1]]
    # Where some entities have types, those without are a mixture, of which any two may not belong together.
    fewest = min((pair.count(NEUTRAL_NOUN) for pair in pairs), default=0)
    return [pair for pair in pairs if pair.count(NEUTRAL_NOUN) == fewest]

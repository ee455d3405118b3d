"""What a graph's entities are like, so that made-up facts about them make sense."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import TYPE_CHECKING, Literal, NamedTuple

from curate.families.iknow.verifier import BARE_ID
from curate.graph.wordings import NEUTRAL_NOUN
from curate.logic.rules import Atom

if TYPE_CHECKING:
    from curate.graph.store import Graph
    from curate.graph.types import Types

_ENTITIES_PER_END = 600
_FEWEST_PLAYERS = 2  # one entity with two roles may be a fluke, as a city-state is both a capital and a country
_UNFIT_NAME = re.compile(
    r"[\[\]{}<>|;\n]|^\W|\?$|^(Category|Template|Wikipedia|Wikimedia|list of)\b|.{46}", re.IGNORECASE
)

# The best-connected labelled entities at each end of the relations, and then every such end that they have. An end
# counts where the entity has a tenth of the usual number of facts there: few things are in Vatican City.
_ENDS = """
    WITH counts AS (
        SELECT r.id AS relation, side, entity, count(*) AS facts FROM (
            SELECT relation, 'subject' AS side, subject AS entity FROM facts WHERE subject <> object
            UNION ALL SELECT relation, 'object', object FROM facts WHERE subject <> object
        ) JOIN relations r ON r.code = relation JOIN entities e ON e.code = entity
        WHERE e.label IS NOT NULL AND list_contains($1, r.id) GROUP BY ALL
    ), ends AS (
        SELECT relation, side, entity FROM counts QUALIFY 10 * facts >= avg(facts) OVER (PARTITION BY relation, side)
    ), chosen AS (
        SELECT entity FROM (SELECT *, count(*) OVER (PARTITION BY entity) AS degree FROM ends)
        QUALIFY row_number() OVER (PARTITION BY relation, side ORDER BY degree DESC, entity) <= $2
    )
    SELECT e.id, e.label, relation, side FROM ends JOIN entities e ON e.code = entity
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
    with_article: frozenset[str]
    players: Mapping[tuple[str, Role], frozenset[int]]
    """The entities of each kind that have each role."""
    usual_pairs: Mapping[str, list[tuple[str, str]]]
    """For each relation, the kinds of subject and object that it usually joins."""
    on_one_pair: frozenset[tuple[str, str, bool]]
    """Two relations that often join the same two entities, and whether in the same direction. A film's director may
    be its producer, but nobody's father is their spouse."""
    one_subject: frozenset[str]
    """The relations in which an object has one subject: a film has one sequel."""
    _fitting: dict[tuple[str, Roles], bool] = field(default_factory=dict, repr=False, compare=False)

    def playing(self, kind: str, role: Role) -> frozenset[int]:
        return self.players.get((kind, role), frozenset())

    def fit(self, kind: str, roles: Roles) -> bool:
        """Whether entities of the kind have these roles, two at a time. A graph has too many gaps to ask for more."""
        if (kind, roles) not in self._fitting:
            players = [self.playing(kind, role) for role in roles]
            self._fitting[kind, roles] = all(players) and all(
                len(one & other) >= _FEWEST_PLAYERS for one, other in combinations(players, 2)
            )
        return self._fitting[kind, roles]


def survey(graph: "Graph", types: "Types", relations: list[str], nouns: Collection[str]) -> Entities:
    """The entities of these relations. `nouns` are the types that the rules' English names."""
    usual = {relation: _typed_if_any(sorted(types.usual_pairs(relation))) for relation in relations}
    places: dict[str, int] = {}
    names, with_article, players = list[str](), set[str](), defaultdict(set)
    for id, label, relation, side in graph.query(_ENDS, relations, _ENTITIES_PER_END):
        kind = types.kind(id)
        stray = all(kind != pair[side == "object"] for pair in usual[relation])
        if stray or _UNFIT_NAME.search(label) or BARE_ID.search(label):
            continue
        if id not in places:
            places[id] = len(names)
            names.append(label)
            for noun in types.of(id):
                if noun in nouns:
                    players[kind, Role("type", noun)].add(places[id])
            if types.takes_article(id, label):
                with_article.add(label)
        players[kind, Role(side, relation)].add(places[id])
    return Entities(
        names=names,
        with_article=frozenset(with_article),
        players={key: frozenset(found) for key, found in players.items()},
        usual_pairs=usual,
        on_one_pair=frozenset(graph.query(_ON_ONE_PAIR, relations)),
        one_subject=frozenset(id for (id,) in graph.query(_ONE_SUBJECT)),
    )


def _typed_if_any(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Where some entities have types, those without are a mixture, of which any two may not belong together."""
    fewest = min((pair.count(NEUTRAL_NOUN) for pair in pairs), default=0)
    return [pair for pair in pairs if pair.count(NEUTRAL_NOUN) == fewest]

"""What kind of thing an entity is: from `P31` where the graph has it, and otherwise from the relations around it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from curate.graph.english import definite
from curate.graph.nouns import everyday_noun, with_broader
from curate.graph.store import Graph
from curate.graph.wordings import NEUTRAL_NOUN, Wording, Wordings, load_wordings

SHARE = 0.9  # of a set's entities, for the set to be called by their type

# Nouns of wordings that name a part played, which things of any kind can play.
_ROLES = {NEUTRAL_NOUN, "owner", "participant", "performer", "signatory", "topic", "winner"}
# Sides of relations that often hold other kinds than the wording's noun: films have a country, and bands a genre.
_LOOSE = {
    "subject": "P17 P37 P101 P131 P135 P136 P140 P150 P159 P166 P172 P264 P276 P282 P407 P495 P607 P737 P921 P1411",
    "object": "P108 P112 P463 P664 P737 P1344",
}
_LOOSE_VOTE, _VOTE = 1, 4
# An episode has a director and a cast, which all vote for "film". So one vote for these settles it, the first first.
_TELLING = ("episode", "television season", "television series", "team season", "video game", "continent", "network")
_PART_OF_THE_SERIES, _REPLACES, _REPLACED_BY = "P179", "P1365", "P1366"

Votes = tuple[tuple[str, int], ...]


def firm_nouns(wording: Wording) -> tuple[str | None, str | None]:
    """The kinds that a wording gives its subject and its object. None for a side that can be of many kinds."""
    subject, object_ = (
        None if noun in _ROLES or wording.relation in _LOOSE[side].split() else _as_type(noun)
        for side, noun in (("subject", wording.subject_noun), ("object", wording.object_noun))
    )
    return subject, object_


def _as_type(noun: str) -> str:
    return "person" if everyday_noun(noun) == "person" else noun


def _tally(votes: Votes, broader: list[str]) -> Counter[str]:
    """The votes for each noun directly under `broader`, counting those for the nouns under it in turn."""
    tally: Counter[str] = Counter()
    for noun, weight in votes:
        path = with_broader(noun)[::-1]
        if path[: len(broader)] == broader and len(path) > len(broader):
            tally[path[len(broader)]] += weight
    return tally


@cache
def _elect(votes: Votes) -> tuple[str, ...]:
    """The broad nouns with the most votes, each narrowed while a firm vote backs a noun under it.

    Nouns can tie rightly: pneumonia is a medical condition and a cause of death. One loose vote alone elects nothing.
    """
    broad = _tally(votes, [])
    needed = max([_LOOSE_VOTE + 1, *(count - _LOOSE_VOTE for count in broad.values())])
    nouns: list[str] = []
    for path in ([noun] for noun in sorted(broad) if broad[noun] >= needed):
        while (tally := _tally(votes, path)) and max(tally.values()) >= _VOTE:
            telling = [noun for noun in _TELLING if noun in tally]
            path.append(telling[0] if telling else max(sorted(tally), key=tally.__getitem__))
        nouns += path[::-1]
    return tuple(nouns)


class Types:
    """The types of a graph's entities, as nouns. Make one and keep it: the first question reads the whole graph."""

    def __init__(self, graph: Graph, wordings: Wordings | None = None) -> None:
        self._graph = graph
        self._wordings = wordings or load_wordings()

    def of(self, entity: str) -> tuple[str, ...]:
        """Everyday nouns, narrowest first, then the labels of its classes: `("city", "place", "big city")`."""
        return self._types.get(entity, ())

    def kind(self, entity: str) -> str:
        """Its narrowest type, of the everyday nouns and those of the wordings."""
        nouns = (noun for noun in self.of(entity) if noun in self._wordings.nouns or everyday_noun(noun) == noun)
        return next(nouns, NEUTRAL_NOUN)

    def takes_article(self, entity: str, label: str) -> bool:
        """Whether its name has "the" before it inside a sentence."""
        return definite(label) != label and with_broader(self.kind(entity))[-1] not in ("work", "person")

    def pool(self, noun: str) -> list[str]:
        """The entities of a type, sorted by id. The neutral noun has all of them."""
        return self._graph.ids if noun == NEUTRAL_NOUN else self._pools.get(noun, [])

    def noun(self, entities: Iterable[str], otherwise: str = NEUTRAL_NOUN, share: float = SHARE) -> str:
        """The narrowest type that this share of the entities have. An everyday noun wins over a class's own label."""
        distinct = set(entities)
        counts = Counter(noun for entity in distinct for noun in self.of(entity))
        shared = [noun for noun, count in counts.items() if count >= share * len(distinct)]
        return min(
            shared,
            key=lambda noun: (everyday_noun(noun) != noun, -len(with_broader(noun)), -counts[noun], noun),
            default=otherwise,
        )

    def sides(self, relation: str) -> tuple[str, str]:
        """The nouns for a relation's subjects and for its objects."""
        ids, known = self._graph.ids, self._graph.relations.get(relation)

        def noun(side: str) -> str:
            codes = self._graph.query(f"SELECT DISTINCT {side} FROM facts WHERE relation = ?", known and known.code)
            return self.noun(ids[code] for (code,) in codes)

        return noun("subject"), noun("object")

    @cached_property
    def former_places(self) -> frozenset[str]:
        """Those that another has replaced, such as the Soviet Union."""
        gone = {old for old, _ in self.pairs(_REPLACED_BY)} | {old for _, old in self.pairs(_REPLACES)}
        return frozenset(entity for entity in gone if "place" in self.of(entity))

    def pairs(self, *known_as: str) -> Iterator[tuple[str, str]]:
        """The facts of Wikidata's properties, whatever the graph calls them."""
        for relation in self._graph.relations.values():
            if self._wordings.get(relation.id, relation.label).relation in known_as:
                yield from self._graph.pairs(relation.id)

    @cached_property
    def _pools(self) -> dict[str, list[str]]:
        pools = defaultdict(list)
        for entity in self._graph.ids:
            for noun in self.of(entity):
                pools[noun].append(entity)
        return dict(pools)

    @cached_property
    def _types(self) -> dict[str, tuple[str, ...]]:
        types = self._inferred()
        labels = self._graph.labels_of({id for classes in self._graph.classes.values() for id in classes})

        @cache
        def everyday(id: str) -> list[str]:
            noun = everyday_noun(labels.get(id, ""), id)
            return with_broader(noun) if noun else []

        for entity, classes in self._graph.classes.items():
            nouns = [noun for id in classes for noun in everyday(id)] or list(types.get(entity, ()))
            nouns.sort(key=lambda noun: -len(with_broader(noun)))
            types[entity] = tuple(dict.fromkeys([*nouns, *(labels[id] for id in classes if id in labels)]))
        return types

    def _inferred(self) -> dict[str, tuple[str, ...]]:
        """Each side of a relation on which an entity stands is a vote for the noun that the wording gives that side.

        A firm vote counts once for each digit in its number of facts. Hundreds adhere to Christianity, which outweighs
        its having a founder.
        """
        votes: list[tuple[str, int] | None] = []
        for relation in self._graph.relations.values():
            wording = self._wordings.get(relation.id, relation.label)
            for side, noun in (("subject", wording.subject_noun), ("object", wording.object_noun)):
                weight = _LOOSE_VOTE if wording.relation in _LOOSE[side].split() else _VOTE
                votes.append(None if noun in _ROLES else (_as_type(noun), weight))
        rows = self._graph.query("""
            SELECT entity, list(side ORDER BY side), list(digits ORDER BY side) FROM (
                SELECT entity, side, length(count(*)::TEXT) AS digits
                FROM (SELECT subject AS entity, 2 * relation AS side FROM facts
                      UNION ALL SELECT object, 2 * relation + 1 FROM facts)
                GROUP BY ALL
            ) GROUP BY entity""")

        def cast(sides: list[int], digits: list[int]) -> Iterator[tuple[str, int]]:
            for side, times in zip(sides, digits, strict=True):
                if vote := votes[side]:
                    yield from [vote] * (times if vote[1] == _VOTE else 1)

        ids = self._graph.ids
        types = {ids[code]: _elect(tuple(cast(sides, digits))) for code, sides, digits in rows}
        for part, series in self.pairs(_PART_OF_THE_SERIES):
            if "film" in types[part] and "television series" in types[series]:
                types[part] = tuple(with_broader("episode"))
            elif {"film", "video game"}.intersection(types[series]):  # a film series has a cast too
                types[series] = tuple(with_broader("series"))
        return types

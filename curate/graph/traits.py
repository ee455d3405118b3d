"""What a graph's relations are like in the world: as their wordings say, and otherwise as the graph suggests."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, Self

from curate.graph.store import Graph
from curate.graph.wordings import Wordings

_MOSTLY_MUTUAL = 0.5  # of a relation's facts, for it to count as symmetric
_HARDLY_MUTUAL = 0.02  # and as asymmetric

_MUTUAL_FACTS = """
    SELECT relation, count(*) FROM facts fact SEMI JOIN facts back
    ON back.relation = fact.relation AND back.subject = fact.object AND back.object = fact.subject
    WHERE subject <> object GROUP BY relation"""


class Rank(NamedTuple):
    """Where a relation puts its subject: a father is above his child in the order `ancestry`."""

    order: str
    subject_above: bool
    stated: bool
    """Whether a wording says so. Otherwise the graph just never has the relation both ways."""


@dataclass(frozen=True)
class Traits:
    """Relations go by their ids in the graph."""

    single_valued: frozenset[str]
    assumed: frozenset[str]
    """The single-valued relations that have exceptions, or that no wording vouches for."""
    symmetric: frozenset[str]
    ranks: Mapping[str, Rank]
    """For each asymmetric relation. One that shares its order with no other has an order of its own."""

    @classmethod
    def of(cls, graph: Graph, wordings: Wordings) -> Self:
        mutual = dict(graph.query(_MUTUAL_FACTS))
        single, sure, symmetric, ranks = set(), set(), set(), {}
        for id, relation in graph.relations.items():
            wording = wordings.get(id, relation.label)
            if wording.single_valued is True or (wording.single_valued is None and relation.constrained):
                sure.add(id)
            elif wording.single_valued is not False and relation.single_valued:
                single.add(id)
            share = mutual.get(relation.code, 0) / max(relation.facts, 1)
            if order := wording.above or wording.below:
                ranks[id] = Rank(order, bool(wording.above), stated=True)
            elif wording.both_ways == "always" or (not wording.both_ways and share >= _MOSTLY_MUTUAL):
                symmetric.add(id)
            elif wording.both_ways == "never" or share <= _HARDLY_MUTUAL:
                ranks[id] = Rank(f"order of {id}", True, stated=bool(wording.both_ways))
        return cls(frozenset(single | sure), frozenset(single), frozenset(symmetric), ranks)

    def circular(self, facts: Iterable[tuple[str, str, str]]) -> bool:
        """Whether these (subject, relation, object) put something above itself, as two people who taught each other."""
        above = defaultdict(list)
        for subject, relation, object_ in facts:
            if rank := self.ranks.get(relation):
                upper, lower = (subject, object_) if rank.subject_above else (object_, subject)
                above[rank.order, lower].append((rank.order, upper))
        try:
            TopologicalSorter(above).prepare()
        except CycleError:
            return True
        return False

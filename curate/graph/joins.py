"""Which facts read well. A graph may say that a road ends at a road, or that a person owns a story."""

from collections import Counter
from functools import cache

from curate.graph.nouns import BROADEST, with_broader
from curate.graph.store import Graph
from curate.graph.types import Types, firm_nouns
from curate.graph.wordings import NEUTRAL_NOUN, Wording, Wordings

_USUAL_SHARE = 0.04  # of the count of a relation's commonest pair of kinds
_USUAL_COUNT = 10  # facts, which make a pair usual whatever its share
_TRUSTED_SHARE = 0.25  # of a relation's facts. Nouns that suit fewer say more about the types than about the facts

Pair = tuple[str, str]


class Joins:
    """The kinds of subject and object that each relation joins, as far as its wording suits them."""

    def __init__(self, graph: Graph, types: Types, wordings: Wordings) -> None:
        self._graph, self._types, self._wordings = graph, types, wordings
        self._kind, self._sensible = cache(types.kind), cache(self._count_sensible)

    def suits(self, subject: str, relation: str, object_: str) -> bool:
        """Whether the relation's statements make sense of these two entities."""
        return (self._kind(subject), self._kind(object_)) in self._sensible(relation)

    def usual_pairs(self, relation: str) -> frozenset[Pair]:
        """Films follow films, and never races. Rare pairs are left out, since they are mostly errors."""
        pairs = self._sensible(relation)
        for end, noun in enumerate(firm_nouns(self.wording(relation))):
            # What is both a sport and a position would be named as a position.
            if noun and with_broader(noun)[-1] not in BROADEST and any(pair[end] == noun for pair in pairs):
                pairs = Counter({pair: count for pair, count in pairs.items() if pair[end] == noun})
        fewest = min(_USUAL_COUNT, _USUAL_SHARE * max(pairs.values(), default=0))
        return frozenset(pair for pair, count in pairs.items() if count >= fewest)

    def wording(self, relation: str) -> Wording:
        known = self._graph.relations.get(relation)
        return self._wordings.get(relation, known.label if known else None)

    def _count_sensible(self, relation: str) -> Counter[Pair]:
        wording = self.wording(relation)
        odd = set(wording.odd_for)
        facts = [
            (subject, object_)
            for subject, object_ in self._graph.pairs(relation)
            if subject != object_ and odd.isdisjoint(self._types.of(subject))
        ]
        pairs = Counter((self._kind(subject), self._kind(object_)) for subject, object_ in self._worded(wording, facts))
        # Where some entities have types, those without are a mixture, of which any two may not belong together.
        fewest = min((pair.count(NEUTRAL_NOUN) for pair in pairs), default=0)
        return Counter({pair: count for pair, count in pairs.items() if pair.count(NEUTRAL_NOUN) == fewest})

    def _worded(self, wording: Wording, facts: list[Pair]) -> list[Pair]:
        """The facts that the wording was written for. All of them, if the graph's types do not bear it out."""
        if wording.joins:
            return [fact for fact in facts if (self._kind(fact[0]), self._kind(fact[1])) in wording.joins] or facts
        subject, object_ = firm_nouns(wording)
        suited = [fact for fact in facts if self._is_like(fact[0], subject) and self._is_like(fact[1], object_)]
        return suited if len(suited) >= _TRUSTED_SHARE * len(facts) else facts

    def _is_like(self, entity: str, noun: str | None) -> bool:
        """An episode is like a film. Pneumonia is both a medical condition and a cause of death, but a place is only
        a place."""
        if noun is None:
            return True
        wanted, own = with_broader(noun)[-1], with_broader(self._kind(entity))[-1]
        return wanted == own if own in BROADEST else wanted in self._types.of(entity)

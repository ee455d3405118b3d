"""The country in which a place lies today. Graphs give a town every country that it has ever been in."""

from collections import Counter, defaultdict
from functools import cached_property

from curate.families.ascb.evidence import Evidence
from curate.graph.types import Types

COUNTRY = "P17"

# A country of the past shares nearly all its places with a later one. These are shares that it has to itself.
_SURELY_PRESENT, _PERHAPS_PRESENT = 0.5, 0.2


class Countries:
    def __init__(self, types: Types, evidence: Evidence) -> None:
        self._types, self._evidence = types, evidence

    def of(self, place: str) -> str | None:
        """None unless the graph gives it one country of today, and no fact ties it to another."""
        own = self._stated.get(place, set())
        found = {each for each in own if self._share_alone[each] >= _PERHAPS_PRESENT}
        found |= set(filter(self._is_present, self._evidence.ties(place))) - {place}
        if len(found) != 1 or not found <= own:
            return None
        return next(filter(self._is_present, found), None)

    def has_changed(self, place: str) -> bool:
        return len(self._stated.get(place, ())) > 1

    def _is_present(self, entity: str) -> bool:
        return self._share_alone.get(entity, 0) >= _SURELY_PRESENT

    @cached_property
    def _stated(self) -> dict[str, set[str]]:
        stated = defaultdict(set)
        for place, country in self._types.pairs(COUNTRY):
            stated[place].add(country)
        return stated

    @cached_property
    def _share_alone(self) -> dict[str, float]:
        """For each country, the share of its places that have no other. It is 0 for one that was replaced."""
        places = Counter(country for each in self._stated.values() for country in each)
        alone = Counter(country for each in self._stated.values() if len(each) == 1 for country in each)
        return {each: 0 if each in self._types.former_places else alone[each] / places[each] for each in places}

"""Who has died. Graphs give no dates here, so other facts must tell."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

from curate.graph.types import Types

AT_DEATH = ("P20", "P119", "P509", "P1196")
"""The relations that only the dead have."""

PARENTS = ("P22", "P25")

_CHILD = "P40"
_NOBILITY, _NOBLE_SHARE = ("P53", "P97"), 0.25


class Lifetimes:
    def __init__(self, types: Types) -> None:
        self._types = types

    def is_dead(self, person: str) -> bool:
        return person in self._dead

    def may_be_alive(self, people: Collection[str]) -> bool:
        """Of one generation, none is if all have died, or if a grandchild of one has."""
        return not (self._dead.issuperset(people) or self._have_dead_grandchild(people))

    def lived_long_ago(self, people: Collection[str]) -> bool:
        """Dynasties and noble titles suggest it too."""
        are_noble = len(self._nobles.intersection(people)) >= _NOBLE_SHARE * len(people)
        return are_noble or self._have_dead_grandchild(people)

    def _have_dead_grandchild(self, people: Collection[str]) -> bool:
        children = {child for person in people for child in self._children[person]}
        return any(not self._dead.isdisjoint(self._children[child]) for child in children)

    @cached_property
    def _dead(self) -> set[str]:
        return {person for person, _ in self._types.pairs(*AT_DEATH)}

    @cached_property
    def _nobles(self) -> set[str]:
        return {person for person, _ in self._types.pairs(*_NOBILITY)}

    @cached_property
    def _children(self) -> defaultdict[str, set[str]]:
        children = defaultdict(set)
        for parent, child in (*self._types.pairs(_CHILD), *(pair[::-1] for pair in self._types.pairs(*PARENTS))):
            children[parent].add(child)
        return children

"""A graph's facts as sorted arrays, by relation and in both directions."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from curate.graph.store import Graph, column, fact_blocks
from curate.logic.rules import Atom
from curate.mining import edges as e
from curate.mining.edges import Edges, Ints, Mask, Runs

_BYTES_PER_FACT = 16
_READ_AT_ONCE = 2**15  # facts


class Index:
    """Without `reflexive`, facts from an entity to itself are left out.

    An index that needs more than a quarter of `memory` is mapped from a nameless file in `scratch`, which the system
    pages in as needed and frees however the process ends.
    """

    def __init__(self, graph: Graph, reflexive: bool, memory: int, scratch: Path) -> None:
        self.reflexive, self.entities = reflexive, graph.counts.entities
        self.complete: Mask | None = None
        """By entity code, whether the graph has all that entity's facts. None unless the graph is a slice."""
        self._subject_is_functional = cache(self._has_more_subjects)
        self.by_relation: list[tuple[Edges, Edges]] = []
        """By code: its facts from subject to object, and back."""
        self._codes = {id: relation.code for id, relation in graph.relations.items()}
        self._runs: dict[int, Runs] = {}
        total, start = graph.counts.facts, 0
        self.in_memory = total * _BYTES_PER_FACT <= memory // 4
        forward, backward = _allocate(total, None if self.in_memory else scratch)
        for subjects, objects in fact_blocks(graph, _READ_AT_ONCE):
            forward[start : start + len(subjects)] = e.pack(subjects.astype(np.int64), objects)
            start += len(subjects)
        if graph.is_slice:
            self.complete = column(graph, "SELECT complete FROM entities ORDER BY code")
        start = 0
        for relation in graph.relations.values():
            own = slice(start, start := start + relation.facts)
            self.by_relation.append(_both_ways(forward[own], backward[own], reflexive))

    def runs_from(self, atom: Atom, start: str) -> Runs:
        if atom.relation not in self._codes:
            return Runs.of(self.edges(atom, start))
        return self.runs(self.step(atom, start))

    def step(self, atom: Atom, start: str) -> int:
        return 2 * self._codes[atom.relation] + (atom.subject != start)

    def edges(self, atom: Atom, start: str) -> Edges:
        """The pairs that satisfy `atom`, with the variable `start` first."""
        if atom.relation not in self._codes:
            return np.empty(0, np.int64)
        return self.by_relation[self._codes[atom.relation]][atom.subject != start]

    def has_edge(self, atom: Atom, start: str, entities: Ints) -> Mask:
        """Which of the entities the variable `start` can be."""
        if self.in_memory:
            return self.runs_from(atom, start).has(entities)
        return e.has_edge(self.edges(atom, start), entities)

    def runs(self, step: int) -> Runs:
        """The entities at which a step starts. These are kept, so they are for an index that is `in_memory`."""
        if step not in self._runs:
            self._runs[step] = Runs.of(self.by_relation[step >> 1][step & 1])
        return self._runs[step]

    def functional_side(self, atom: Atom) -> str:
        """The subject's variable if the relation has at least as many subjects as objects, or else the object's."""
        return atom.subject if self._subject_is_functional(atom) else atom.object

    def _has_more_subjects(self, atom: Atom) -> bool:
        if self.in_memory:
            return len(self.runs_from(atom, atom.subject).entities) >= len(self.runs_from(atom, atom.object).entities)
        subjects, objects = (
            sum(1 + np.count_nonzero(np.diff(e.first(block))) for block in e.blocks(self.edges(atom, side)))
            for side in atom.variables
        )
        return subjects >= objects


def _both_ways(forward: Ints, backward: Ints, reflexive: bool) -> tuple[Edges, Edges]:
    """Fill `backward`, and close up both arrays over any loops that are left out."""
    size = 0
    for start in range(0, len(forward), e.CACHED):
        pairs = forward[start : start + e.CACHED]
        swapped = e.swap(pairs)
        if not reflexive:
            pairs, swapped = pairs[distinct := pairs != swapped], swapped[distinct]
        forward[size : size + len(pairs)], backward[size : size + len(pairs)] = pairs, swapped
        size += len(pairs)
    backward[:size].sort()
    return forward[:size], backward[:size]


def _allocate(facts: int, scratch: Path | None) -> Ints:
    if scratch is None:
        return np.empty((2, facts), np.int64)
    with tempfile.TemporaryFile(dir=scratch) as file:
        # Written out first, as a full disk under a mapped hole kills the process instead of raising an error.
        for start in range(0, facts, e.BLOCK):
            file.write(bytes(min(e.BLOCK, facts - start) * _BYTES_PER_FACT))
        file.flush()
        return np.asarray(np.memmap(file, np.int64, "r+", shape=(2, facts)))

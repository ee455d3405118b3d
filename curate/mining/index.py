"""A graph's facts as sorted arrays, by relation and in both directions."""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from curate.graph.store import Graph, column
from curate.logic.rules import Atom
from curate.mining import edges as e
from curate.mining.edges import Edges, Ints, Mask

_BYTES_PER_FACT = 16


class Index:
    """Without `reflexive`, facts from an entity to itself are left out.

    An index that needs more than a quarter of `memory` is mapped from a nameless file in `scratch`, which the system
    pages in as needed and frees however the process ends.
    """

    def __init__(self, graph: Graph, reflexive: bool, memory: int, scratch: Path) -> None:
        self.reflexive = reflexive
        self.complete: Mask | None = None
        """By entity code, whether the graph has all that entity's facts. None unless the graph is a slice."""
        self._edges: dict[tuple[str, bool], Edges] = {}
        self._subject_is_functional = cache(self._has_more_subjects)
        facts = "facts" if reflexive else "facts WHERE subject != object"
        sizes = graph.query(f"SELECT relation, count(*) FROM {facts} GROUP BY ALL ORDER BY ALL")
        total, chunk = sum(size for _, size in sizes), memory // 400
        forward, backward = _allocate(total, scratch if total * _BYTES_PER_FACT > memory // 4 else None)
        for start in range(0, total, chunk):  # stored facts are sorted, and DuckDB keeps their order
            pairs = column(graph, f"SELECT subject::BIGINT << 32 | object FROM {facts} LIMIT {chunk} OFFSET {start}")
            forward[start : start + chunk], backward[start : start + chunk] = pairs, e.swap(pairs)
        if graph.is_slice:
            self.complete = column(graph, "SELECT complete FROM entities ORDER BY code")
        ids, start = list(graph.relations), 0
        for code, size in sizes:
            backward[start : start + size].sort()
            self._edges[ids[code], True] = forward[start : start + size]
            self._edges[ids[code], False] = backward[start : start + size]
            start += size

    def edges(self, atom: Atom, start: str) -> Edges:
        """The pairs that satisfy `atom`, with the variable `start` first."""
        return self._edges.get((atom.relation, atom.subject == start), np.empty(0, np.int64))

    def functional_side(self, atom: Atom) -> str:
        """The subject's variable if the relation has at least as many subjects as objects, or else the object's."""
        return atom.subject if self._subject_is_functional(atom) else atom.object

    def _has_more_subjects(self, atom: Atom) -> bool:
        subjects, objects = (
            sum(1 + np.count_nonzero(np.diff(e.first(block))) for block in e.blocks(self.edges(atom, side)))
            for side in atom.variables
        )
        return subjects >= objects


def _allocate(facts: int, scratch: Path | None) -> Ints:
    if scratch is None:
        return np.empty((2, facts), np.int64)
    with tempfile.TemporaryFile(dir=scratch) as file:
        # Written out first, as a full disk under a mapped hole kills the process instead of raising an error.
        for start in range(0, facts, e.BLOCK):
            file.write(bytes(min(e.BLOCK, facts - start) * _BYTES_PER_FACT))
        file.flush()
        return np.asarray(np.memmap(file, np.int64, "r+", shape=(2, facts)))

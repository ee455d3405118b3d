"""Joins on sorted arrays of entity pairs, in blocks of bounded size.

A pair of entity codes is one int64, with the first code in the high half. `Edges` is a sorted array of distinct
pairs, so one entity's neighbours are a run that binary search finds.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from curate.graph.arrays import changes

Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Edges: TypeAlias = NDArray[np.int64]
Integer = TypeVar("Integer", bound=np.integer)

BLOCK = 1 << 19  # rows in one step of a join: about 40 MB of temporary arrays
CACHED = 1 << 14  # rows whose temporary arrays stay in the processor's cache
FIRST_BLOCK = 1 << 9  # most counts stop early, so blocks start small
_SPARSEST_TABLE = 16
_CLEARED_PER_SEARCH = 128  # bytes of a table that can be made ready in the time of one binary search


class Oversize(Exception):
    """A join has more pairs than its caller can use."""


class Spans(NamedTuple):
    """The start and the length of some entities' runs in `edges`."""

    edges: Edges
    starts: Ints
    counts: Ints


@dataclass(frozen=True)
class Runs:
    """Sorted entities, each with the start and the length of its run in `edges`."""

    edges: Edges
    entities: Ints
    starts: Ints
    counts: Ints

    @classmethod
    def of(cls, edges: Edges) -> "Runs":
        starts = changes(edges.view(np.int32)[sys.byteorder == "little" :: 2]).nonzero()[0]  # of the high halves
        return cls(edges, first(edges.take(starts)), starts, np.diff(starts, append=len(edges)))

    def only(self, places: Ints) -> Spans:
        return Spans(self.edges, take(self.starts, places), take(self.counts, places))

    def find(self, sought: Ints) -> tuple[Ints, Ints]:
        """The places of the entities that are both sought and here: among the sought, and here."""
        if self._places is None:
            places = self.entities.searchsorted(sought)
            found = (self.entities.take(places, mode="clip") == sought).nonzero()[0]
        else:
            places = self._places.take(sought, mode="clip")
            found = (places >= 0).nonzero()[0]
        return found, take(places, found).astype(np.int64, copy=False)

    def has(self, sought: Ints) -> Mask:
        if self._places is not None:
            return self._places.take(sought, mode="clip") >= 0
        if not len(self.entities) or self.entities[-1] > _CLEARED_PER_SEARCH * len(sought):
            return has_edge(self.edges, sought)
        marked = np.zeros(self.entities[-1] + 2, np.bool_)
        marked[self.entities] = True
        return marked.take(sought, mode="clip")

    @cached_property
    def _places(self) -> Ints | None:
        """Each code's place, or -1, where that takes little more room than the entities do."""
        if not len(self.entities) or self.entities[-1] > _SPARSEST_TABLE * len(self.entities):
            return None
        places = np.full(self.entities[-1] + 2, -1, np.int32)
        places[self.entities] = np.arange(len(self.entities))
        return places


def pack(firsts: Ints, seconds: Ints) -> Ints:
    return firsts << 32 | seconds


def first(pairs: Ints) -> Ints:
    return pairs >> 32


def second(pairs: Ints) -> Ints:
    return pairs & 0xFFFFFFFF


def swap(pairs: Ints) -> Ints:
    return pack(second(pairs), first(pairs))


def take(values: NDArray[Integer], places: Ints) -> NDArray[Integer]:
    """For places that are known to be inside. The default mode checks them, at a third more cost."""
    return values.take(places, mode="wrap")


def distinct(values: NDArray[Integer]) -> NDArray[Integer]:
    """Sorted, without repeats. Several times as fast as `np.unique` where that hashes."""
    values = np.sort(values)
    return values[changes(values)]


def contains(edges: Edges, pairs: Ints) -> Mask:
    if not len(edges):
        return np.zeros(len(pairs), np.bool_)
    found: Mask = edges.take(edges.searchsorted(pairs), mode="clip") == pairs
    return found


def runs(edges: Edges, entities: Ints) -> tuple[Ints, Ints]:
    """Where each entity's edges start, and how many there are."""
    starts = edges.searchsorted(entities << 32)
    return starts, edges.searchsorted((entities + 1) << 32) - starts


def has_edge(edges: Edges, entities: Ints) -> Mask:
    if not len(edges):
        return np.zeros(len(entities), np.bool_)
    found: Mask = first(edges.take(edges.searchsorted(entities << 32), mode="clip")) == entities
    return found


def blocks(edges: Edges) -> Iterator[Edges]:
    """Growing slices that never split one entity's run."""
    start, size = 0, FIRST_BLOCK
    while start < len(edges):
        last = int(edges[min(start + size, len(edges)) - 1])
        stop = int(edges.searchsorted(last | 0xFFFFFFFF, "right"))
        yield edges[start:stop]
        start, size = stop, min(size * 4, BLOCK)


def compose(left: Iterator[Edges], right: Edges, limit: float) -> Iterator[Ints]:
    """Each pair (x, z) that has (x, y) in a block of `left` and (y, z) in `right`, once.

    Raises `Oversize`, before doing the work, once the degrees show that more than `limit` pairs have x ≠ z.
    """
    size, certain = FIRST_BLOCK * 4, 0
    for block in left:
        starts, counts = runs(right, second(block))
        if not (continued := np.flatnonzero(counts)).size:
            continue
        sources, starts, counts = first(block[continued]), starts[continued], counts[continued]
        largest = np.maximum.reduceat(counts, np.flatnonzero(changes(sources)))
        if (certain := certain + int(largest.sum()) - len(largest)) > limit:
            raise Oversize
        begin, totals = 0, counts.cumsum()
        while begin < len(sources):
            end = int(sources.searchsorted(sources[_fitting(totals, begin, size) - 1], "right"))
            rows, targets = _expand(right, starts[begin:end], counts[begin:end])
            yield distinct(pack(sources[begin:end][rows], targets))
            begin, size = end, min(size * 4, BLOCK)


def meetings(left: Runs, right: Runs, size: int) -> Iterator[tuple[Spans, Spans]]:
    """The runs of the entities that both have, in growing stretches."""
    fewer, more = sorted((left, right), key=lambda side: len(side.entities))
    start = 0
    while start < len(fewer.entities):
        in_fewer, in_more = more.find(fewer.entities[start : start + size])
        if len(in_fewer):
            met = fewer.only(in_fewer + start), more.only(in_more)
            yield met if fewer is left else (met[1], met[0])
        start, size = start + size, min(size * 4, CACHED)


def through(left: Spans, right: Spans, some: slice) -> Ints:
    """The pair (x, z) of each path on which one of `some` common entities leads to x in `left`, and to z in `right`."""
    middles, sources = _expand(left.edges, left.starts[some], left.counts[some])
    rows, targets = _expand(right.edges, take(right.starts[some], middles), take(right.counts[some], middles))
    return take(sources << 32, rows) | targets


def neighbours(edges: Edges, entities: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Blocks of (position in `entities`, a neighbour of that entity)."""
    return _walk(edges, *runs(edges, entities))


def _walk(edges: Edges, starts: Ints, counts: Ints) -> Iterator[tuple[Ints, Ints]]:
    begin, totals = 0, counts.cumsum()
    while begin < len(starts):
        end = _fitting(totals, begin, BLOCK)
        rows, targets = _expand(edges, starts[begin:end], counts[begin:end])
        yield rows + begin, targets
        begin = end


def witnesses(
    pairs: Ints, from_first: Edges, from_second: Edges, one_will_do: bool = False
) -> Iterator[tuple[Ints, Ints]]:
    """Blocks of (position in `pairs`, an entity that both of the pair lead to), found from the end with fewer edges."""
    ends = [(first(pairs), from_first), (second(pairs), from_second)]
    found = [runs(edges, entities) for entities, edges in ends]
    first_has_fewer = found[0][1] <= found[1][1]
    for side, chosen in enumerate((first_has_fewer, ~first_has_fewer)):
        (starts, counts), (_, walked), (far, probed) = found[side], ends[side], ends[1 - side]
        done, step = 0, 2 if one_will_do else len(walked)
        while len(waiting := np.flatnonzero(chosen & (counts > done))):
            for rows, middles in _walk(walked, starts[waiting] + done, np.minimum(counts[waiting] - done, step)):
                positions = waiting[rows]
                shared = contains(probed, pack(far[positions], middles))
                chosen[positions[shared]] = False
                yield positions[shared], middles[shared]
            done, step = done + step, 2 * step


def close_up(values: NDArray[Integer], kept: Mask) -> NDArray[Integer]:
    """`values[kept]`, written over `values`, since fresh memory is slow to get."""
    size = 0
    for start in range(0, len(values), CACHED):
        part = values[start : start + CACHED][kept[start : start + CACHED]]
        values[size : size + len(part)] = part
        size += len(part)
    return values[:size]


def _fitting(totals: Ints, begin: int, size: int) -> int:
    """The end of the longest stretch from `begin` whose counts sum to at most `size`; never an empty one."""
    before = totals[begin - 1] if begin else 0
    return max(begin + 1, int(totals.searchsorted(before + size, "right")))


def _expand(edges: Edges, starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    rows = np.arange(len(counts)).repeat(counts)
    shifts = starts - (counts.cumsum() - counts)
    return rows, second(take(edges, np.arange(len(rows)) + take(shifts, rows)))

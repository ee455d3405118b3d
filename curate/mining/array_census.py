"""The census on sorted arrays, for a graph that fits in memory. It gives what `census.survey` does, but sooner."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from curate.graph.arrays import changes
from curate.logic.rules import Template
from curate.mining import edges as e
from curate.mining.census import Rows
from curate.mining.edges import Ints, Mask
from curate.mining.index import Index

BYTES_PER_FACT = 120
PAIRS_IN_BLOCK = 4096  # its table has a row for each start and a column for each pair, and should stay in the cache
_MOST_SETS = 2**21  # three sets' numbers make one integer


class TooLarge(Exception):
    """The graph's edges cannot be packed into single integers."""


class ArrayCensus:
    """Entities are numbered by degree. Each pair `u <= v` that has an edge is held once, with its set of steps."""

    def __init__(self, index: Index, entities: int, types: Ints) -> None:
        """`types` has each (entity, class), sorted."""
        self._index, self._entities, self._types = index, entities, types
        self._steps = 2 * len(index.by_relation)
        keys, bits, step_bits = self._sorted_edges()
        steps = keys.astype(np.int32)
        steps &= (1 << step_bits) - 1
        keys >>= step_bits
        new = changes(keys)
        self._sets, self._set_of = self._number_sets(steps, new)
        pairs = e.close_up(keys, new)
        bounds = pairs.searchsorted(np.arange(entities + 1) << bits)
        self._degrees, self._ends = np.diff(bounds), bounds[1:]
        self._v = np.bitwise_and(pairs, (1 << bits) - 1, out=pairs)

    def _sorted_edges(self) -> tuple[Ints, int, int]:
        """Each (u, v, step) as one integer, and the bits of an entity and of a step."""
        bits, step_bits = self._entities.bit_length(), self._steps.bit_length()
        if 2 * bits + step_bits > 63:
            raise TooLarge
        degrees = np.zeros(self._entities, np.int64)
        for step in range(self._steps):
            runs = self._index.runs(step)
            degrees[runs.entities] += runs.counts
        ranks = np.empty(self._entities, np.int64)
        ranks[e.second(np.sort(e.pack(degrees, np.arange(self._entities))))] = np.arange(self._entities)
        keys, size = np.empty(degrees.sum(), np.int64), 0
        for code, (forward, _) in enumerate(self._index.by_relation):
            for start in range(0, len(forward), e.CACHED):
                block = forward[start : start + e.CACHED]
                s, o = ranks.take(e.first(block)), ranks.take(e.second(block))
                made = (np.minimum(s, o) << bits | np.maximum(s, o)) << step_bits | 2 * code | (s > o)
                for part in (made, made[s == o] + 1):  # a loop is a step in either direction
                    keys[size : size + len(part)] = part
                    size += len(part)
        keys[:size].sort()
        return keys[:size], bits, step_bits

    def _number_sets(self, steps: NDArray[np.int32], new: Mask) -> tuple[list[tuple[int, ...]], NDArray[np.int32]]:
        """The sets of steps, and each pair's place among them. `new` marks each pair's first step."""
        sets: list[tuple[int, ...]] = [(step,) for step in range(self._steps)]
        repeats = np.flatnonzero(~new)
        later, pair_of = steps[repeats].astype(np.int64), repeats - np.arange(1, len(repeats) + 1)
        set_of = e.close_up(steps, new)
        while len(later):  # each pair's set grows by its next step
            now = changes(pair_of)
            grown, places = np.unique(e.pack(set_of[pair_of[now]].astype(np.int64), later[now]), return_inverse=True)
            set_of[pair_of[now]] = len(sets) + places
            sets += [(*sets[before], step) for before, step in (divmod(key, 2**32) for key in grown.tolist())]
            later, pair_of = later[~now], pair_of[~now]
        if len(sets) > _MOST_SETS:
            raise TooLarge
        return sets, set_of

    def survey(self, templates: Collection[Template], shard: int, shards: int) -> Rows:
        """One shard's counts, of what `templates` need. Only the triangles are worth sharing out."""
        tables: dict[str, Counter[tuple[int, ...]]] = {}
        if {"chain", "existential"}.intersection(templates):
            tables["triangles"] = self._triangles(list(self._blocks())[shard::shards])
        if shard == 0:
            tables["facts"] = Counter(
                {(2 * code,): len(forward) for code, (forward, _) in enumerate(self._index.by_relation)}
            )
            tables["parallels"] = self._parallels()
            if "negation" in templates:
                tables["shared"], tables["typed"] = self._kinds()
        return {table: [[*key, count] for key, count in counts.items() if count] for table, counts in tables.items()}

    def _parallels(self) -> Counter[tuple[int, ...]]:
        found: Counter[tuple[int, ...]] = Counter()
        several = np.bincount(self._set_of[self._set_of >= self._steps])  # the first sets have one step each
        for steps, pairs in zip(self._sets, several.tolist(), strict=False):
            found.update({(a, b): pairs for a, b in product(steps, steps) if a != b})
        return found

    def _blocks(self) -> Iterator[slice]:
        """Stretches of starts, each with a little over `PAIRS_IN_BLOCK` pairs."""
        start = done = 0
        while done < len(self._v):
            stop = int(self._ends.searchsorted(min(done + PAIRS_IN_BLOCK, len(self._v)))) + 1
            yield slice(start, stop)
            start, done = stop, int(self._ends[stop - 1])

    def _triangles(self, blocks: list[slice]) -> Counter[tuple[int, ...]]:
        """Follow each pair (u, v) to every (v, w), and look (u, w) up in a table of the block's own pairs."""
        size, tally = len(self._sets), _Tally()
        longest = PAIRS_IN_BLOCK + int(self._degrees.max())
        # Each cell has a pair's set, plus 1.
        table: NDArray[np.integer] = np.zeros(PAIRS_IN_BLOCK * (longest + 1), np.min_scalar_type(size))
        # An entity's column is 0 if none of the block's pairs ends at it.
        columns: NDArray[np.integer] = np.zeros(self._entities, np.min_scalar_type(longest))
        key_type: type[np.signedinteger] = np.int32 if size**3 < 2**31 else np.int64  # which sorts twice as fast
        for block in blocks:
            degrees, end = self._degrees[block], self._ends[block.stop - 1]
            own = slice(end - degrees.sum(), end)
            v, sets = self._v[own], self._set_of[own].astype(key_type)
            columns[v] = np.arange(1, len(v) + 1)
            rows = (np.arange(np.count_nonzero(degrees)) * (len(v) + 1)).repeat(degrees[degrees > 0])
            cells = rows + e.take(columns, v)
            table[cells] = sets + 1
            counts = e.take(self._degrees, v)
            near = np.arange(len(v)).repeat(counts)
            far = e.take(e.take(self._ends, v) - counts.cumsum(), near)
            far += np.arange(len(near))
            sought = e.take(rows, near)
            sought += e.take(columns, e.take(self._v, far))
            shortcuts = e.take(table, sought)
            closed = (shortcuts != 0).nonzero()[0]
            uv, vw = e.take(sets, e.take(near, closed)), e.take(self._set_of, e.take(far, closed))
            tally.add((uv * size + e.take(shortcuts, closed) - 1) * size + vw)
            table[cells], columns[v] = 0, 0
        found: Counter[tuple[int, ...]] = Counter()
        for key, count in tally.counts().items():
            for steps in product(self._sets[key // size**2], self._sets[key // size % size], self._sets[key % size]):
                found[steps] += count
        return found

    def _kinds(self) -> tuple[Counter[tuple[int, ...]], Counter[tuple[int, ...]]]:
        """The tables `shared` and `typed`."""
        starts = [self._index.runs(step).entities for step in range(self._steps)]
        order = sorted(range(self._steps), key=lambda step: -len(starts[step]))
        rising = np.concatenate([starts[step] for step in order])
        step_of, done = np.array(order).repeat([len(starts[step]) for step in order]), 0
        shared: Counter[tuple[int, ...]] = Counter()
        typed: Counter[tuple[int, ...]] = Counter()
        marked = np.zeros(self._entities, np.bool_)
        for step in order:  # against itself and each smaller step
            marked[starts[step]] = True
            counts = np.bincount(step_of[done:][marked.take(rising[done:])])
            shared.update(
                {(min(step, other), max(step, other)): int(counts[other]) for other in np.flatnonzero(counts).tolist()}
            )
            marked[starts[step]] = False
            done += len(starts[step])
            classes = _Tally()
            for _, found in e.neighbours(self._types, starts[step]) if len(self._types) else ():
                classes.add(found)
            typed.update({(step, type): count for type, count in classes.counts().items()})
        return shared, typed


class _Tally:
    """How often each integer occurs in many arrays."""

    def __init__(self) -> None:
        self._counts: Counter[int] = Counter()
        self._waiting: list[Ints] = []
        self._size = 0

    def add(self, keys: Ints) -> None:
        self._waiting.append(keys)
        self._size += len(keys)
        if self._size > e.BLOCK:
            self.counts()

    def counts(self) -> Counter[int]:
        if self._waiting:
            keys, counts = np.unique(np.concatenate(self._waiting), return_counts=True)
            self._counts.update(dict(zip(keys.tolist(), counts.tolist(), strict=True)))
            self._waiting, self._size = [], 0
        return self._counts

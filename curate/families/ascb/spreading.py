"""Choosing among splits, so that no relation, topic or entity takes over."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from curate.families.ascb.splits import Split
from curate.files.canonical import derive_seed

_ANCHOR_WEIGHT = 20  # a second question on one entity counts as much as this many more on one relation
_LEFT_OUT = 2 / 3  # for each answer that is kept
_NEARLY = 0.7  # of the entities of the smaller of two questions


def _circle(split: Split) -> set[str]:
    return {split.anchor, *split.values, *split.left_out}


class Spread:
    """Offers the best split that is left, given those that were taken.

    In order of weight, a split is better if:
    - its question is not open-ended, and then it is not awkward or fine;
    - it is no fragment, nor has its question's relation twice its `share`; and then it is not leaning;
    - no question that was taken is about nearly the same entities, as those for the siblings of two sisters are;
    - its relations are within their `share`. With `strict`, one that is not is never offered;
    - its topic is the least over that share, so that a race's teams and a team's races take turns;
    - it leaves out few answers, and then each part has two or more answers;
    - its relation need not wait. One that could fill its share anyway leaves to others the answer sets that they can
      split too, and one that is `dull` leaves them the lone answers;
    - its relations, topic and anchor are the least used.
    """

    def __init__(
        self, splits: Iterable[Split], dull: Collection[str], count: int, share: float, strict: bool, seed: int
    ) -> None:
        self._splits, self._dull, self._strict, self._seed = list(splits), dull, strict, seed
        self._cap = max(1, int(share * count + 1e-9))  # 0.29 * 100 is just under 29
        self._supply = Counter(split.by for split in self._splits if split.smaller_part > 1)
        self._uses: Counter[tuple[str, str]] = Counter()
        self._answer_sets: set[frozenset[str]] = set()
        self._asked_of: defaultdict[str, set[str]] = defaultdict(set)
        self._circles: defaultdict[tuple[str, str], list[tuple[str, set[str]]]] = defaultdict(
            list
        )  # by member, with anchors
        self.capped: set[str] = set()
        """The relations that had splits passed over for having their full share."""

    def __iter__(self) -> Iterator[Split]:
        heap = [
            (self._rank(split), derive_seed(self._seed, split.base, split.inverse, split.anchor, split.by), place)
            for place, split in enumerate(self._splits)
        ]
        heapq.heapify(heap)
        while heap:
            rank, draw, place = heapq.heappop(heap)
            split = self._splits[place]
            if self.repeats(split):
                continue
            if self._strict and (full := self._full(split)):
                self.capped.update(full)
                continue
            if (now := self._rank(split)) == rank:  # ranks only rise, so one that is still true is the lowest
                yield split
            else:
                heapq.heappush(heap, (now, draw, place))

    def repeats(self, split: Split) -> bool:
        """Its answers were taken already, or some were for its anchor, as by `child` and again by `father`."""
        return frozenset(split.values) in self._answer_sets or not self._asked_of[split.anchor].isdisjoint(split.values)

    def take(self, split: Split) -> None:
        self._answer_sets.add(frozenset(split.values))
        self._asked_of[split.anchor].update(split.values)
        circle = _circle(split)
        for entity in circle:
            self._circles[entity, split.by].append((split.anchor, circle))
        self._uses.update([("base", split.base), ("by", split.by), ("topic", split.topic), ("anchor", split.anchor)])

    def _full(self, split: Split) -> list[str]:
        """Those of its two relations that have their share."""
        return [name for role, name in (("base", split.base), ("by", split.by)) if self._uses[role, name] >= self._cap]

    def _is_echo(self, split: Split) -> bool:
        own = _circle(split)
        taken = (
            each
            for member in own
            for anchor, each in self._circles.get((member, split.by), ())
            if member in (anchor, split.anchor)
        )
        return any(len(own & each) >= _NEARLY * min(len(own), len(each)) for each in taken)

    def _rank(self, split: Split) -> tuple[int, ...]:
        uses = self._uses
        crowding = uses["base", split.base] + uses["by", split.by] + uses["topic", split.topic] // 4
        crowding += _ANCHOR_WEIGHT * uses["anchor", split.anchor]
        single = split.smaller_part == 1
        waits = split.by in self._dull if single else self._supply[split.by] > self._cap
        shares_taken = uses["base", split.base] // self._cap + uses["by", split.by] // self._cap
        surplus = max(0, uses["topic", split.topic] - self._cap)
        is_thin = len(split.left_out) > _LEFT_OUT * len(split.values)
        is_wearing = split.fragment or uses["base", split.base] >= 2 * self._cap
        faults = split.open_ended, split.awkward, split.fine, is_wearing, split.leaning, self._is_echo(split)
        return *faults, shares_taken, surplus, is_thin, single, waits, crowding

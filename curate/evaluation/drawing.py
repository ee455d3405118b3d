"""Which samples a run takes: all, a stratified draw, or a shard of either."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from curate.analysis.conditions import matching_ids
from curate.core.items import Row
from curate.core.release import Release
from curate.core.tasks import Sample
from curate.evaluation.plan import Plan
from curate.files.canonical import derive_seed

Stratum = tuple[str, ...]


class _Narrowed(Release):
    """A release in which one split of one config has only the rows that meet a condition."""

    def __init__(self, release: Release, config: str, split: str, condition: str) -> None:
        super().__init__(release.folder, release.manifest)
        self._narrowed = config, split
        self._ids = matching_ids(release, config, condition, split)

    def splits(self, config: str) -> dict[str, int]:
        sizes = super().splits(config)
        return sizes | {self._narrowed[1]: len(self._ids)} if config == self._narrowed[0] else sizes

    def rows(self, config: str, split: str | None = None, columns: Sequence[str] | None = None) -> Iterator[Row]:
        if (config, split) != self._narrowed:
            return super().rows(config, split, columns)
        rows = super().rows(config, split, columns and list(dict.fromkeys([*columns, "id"])))
        return (row for row in rows if row["id"] in self._ids)


def _as_drawn(release: Release, plan: Plan) -> Release:
    where = plan.draw.where
    return _Narrowed(release, plan.load_task().config, plan.draw.split, where) if where else release


def draw_samples(release: Release, plan: Plan) -> Iterator[tuple[int, Sample]]:
    """The plan's samples, each with its position in the unsharded run. A cluster stays in one shard."""
    release, task, options, draw = _as_drawn(release, plan), plan.load_task(), plan.load_options(), plan.draw

    def stratum(sample: Sample) -> list[str]:
        facets = sample.facets if task.breakdowns is None else task.breakdowns
        return [repr(sample.facets.get(name)) for name in facets]

    # A task that draws for itself does not draw from the rows, which are all that a condition can choose among.
    if draw.limit is None or (task.draws_itself and not draw.where):
        samples = task.samples(release, options, draw)
    else:
        whole = replace(draw, limit=None) if task.draws_itself else draw
        samples = stratified(lambda: task.samples(release, options, whole), stratum, draw.limit, draw.seed)
    index, shards = plan.shard or (1, 1)
    for position, sample in enumerate(samples):
        if zlib.crc32(sample.cluster.encode()) % shards == index - 1:
            yield position, sample


def expected_count(release: Release, plan: Plan) -> int | None:
    count = plan.load_task().count(_as_drawn(release, plan), plan.load_options(), plan.draw)
    known = [number for number in (count, plan.draw.limit) if number is not None]
    return min(known) // (plan.shard[1] if plan.shard else 1) if known else None


def stratified(
    samples: Callable[[], Iterable[Sample]], stratum: Callable[[Sample], Sequence[str]], limit: int, seed: int
) -> Iterator[Sample]:
    """`limit` samples in their own order. It reads them twice and holds none.

    `stratum` gives a sample's value of each facet. Each value of each facet gets about its share, even where there
    are more strata than places. A larger draw holds a smaller one, whose calls are paid for.
    """
    sizes = Counter(tuple(stratum(sample)) for sample in samples())
    if limit >= sizes.total():
        yield from samples()
        return
    places = _balanced_places(sizes, limit, seed)
    chosen = {key: _first_shuffled(sizes[key], places[key], Random(derive_seed(key, seed))) for key in sizes}
    seen: Counter[Stratum] = Counter()
    for sample in samples():
        key = tuple(stratum(sample))
        if seen[key] in chosen[key]:
            yield sample
        seen[key] += 1


def _balanced_places(sizes: Counter[Stratum], limit: int, seed: int) -> Counter[Stratum]:
    """Give each next place to the stratum whose facets' values lag furthest behind their shares.

    Only a stratum that is itself below its share can get it. A random head start breaks ties, and gives a value whose
    share is under one place its chance.
    """
    strata, total = sorted(sizes), sizes.total()
    groups: dict[object, int] = {}  # each value of each facet, and each stratum
    width = max(map(len, strata))  # a task that lists no breakdowns may give its samples different facets
    values = [(key, *enumerate(key + ("",) * (width - len(key)))) for key in strata]
    member = np.array([[groups.setdefault(group, len(groups)) for group in own] for own in values])
    size = np.array([sizes[key] for key in strata])
    share = np.bincount(member.ravel(), np.repeat(size, member.shape[1])) / total
    lag = np.random.default_rng(derive_seed("start", seed)).uniform(-0.5, 0.5, len(groups))
    taken = np.zeros(len(strata), dtype=int)
    for place in range(1, limit + 1):
        lag += share
        best = np.where(taken * total < size * place, lag[member].sum(axis=1), -np.inf).argmax()
        taken[best] += 1
        lag[member[best]] -= 1
    return Counter(dict(zip(strata, taken.tolist(), strict=True)))


def _first_shuffled(size: int, count: int, random: Random) -> set[int]:
    """The start of a shuffle of `range(size)`."""
    moved: dict[int, int] = {}
    for place in range(count):
        other = random.randrange(place, size)
        moved[place], moved[other] = moved.get(other, other), moved.get(place, place)
    return {moved[place] for place in range(count)}

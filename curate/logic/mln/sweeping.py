"""Exact minimisation by one sweep across a long, narrow problem, for the reference method.

It visits the subjects one after another, and keeps the least cost so far for each way to decide the frontier: those
that it has visited, and that share a penalty with one that it has not. Its work grows with the frontier's size.
"""

from collections.abc import Mapping
from itertools import product
from math import inf, prod

import numpy as np

from curate.logic.mln.model import Fact

MAX_FRONTIER_CASES = 20_000_000
MAX_CASES = 400_000_000
_MOST_CASES_OF_A_PENALTY = 256
_BEAM = 12

Penalty = tuple[frozenset[Fact], frozenset[frozenset[Fact]]]
"""Paid where all facts of the first part hold, unless all facts of some set in the second part do."""
Penalties = Mapping[Penalty, float]
"""Each with its whole weight, or infinity for a hard constraint."""


def sweep(penalties: Penalties) -> float | None:
    """The least cost of a connected problem, or None if it is too wide or its weights too long for a sweep."""
    most = sum(weight for weight in penalties.values() if weight < inf)
    stops = _stops(penalties)
    stop_of = {fact: stop for stop, options in enumerate(stops) for fact in options}
    tables: dict[tuple[int, ...], dict[Penalty, float]] = {}  # the penalties, by the stops that they involve
    for penalty, weight in penalties.items():
        place = tuple(sorted({stop_of[fact] for fact in penalty[0].union(*penalty[1])}))
        tables.setdefault(place, {})[penalty] = weight
    sizes, linked = [len(options) for options in stops], [0] * len(stops)
    for place in tables:
        if prod(sizes[stop] for stop in place) > _MOST_CASES_OF_A_PENALTY:
            return None
        for stop in place:
            linked[stop] |= sum(1 << other for other in place if other != stop)
    if most >= 2**53 or not (route := _route(sizes, linked)):
        return None

    time = {stop: step for step, stop in enumerate(route)}
    due: list[list[tuple[int, ...]]] = [[] for _ in route]
    for place in tables:
        due[max(time[stop] for stop in place)].append(place)
    least, frontier, ahead = np.zeros((), np.float32 if most < 2**24 else np.float64), list[int](), -1
    for stop, places in zip(route, due, strict=True):
        frontier.insert(0, stop)
        involved = {stop}.union(*places)
        costs = np.zeros([sizes[each] if each in involved else 1 for each in frontier], least.dtype)
        for place in places:
            worlds = map(set, product(*(stops[each] for each in frontier if each in place)))
            shape = [sizes[each] if each in place else 1 for each in frontier]
            costs += np.array([_cost(tables[place], world) for world in worlds], least.dtype).reshape(shape)
        least, ahead = least + costs, ahead & ~(1 << stop)
        for done in [each for each in frontier if not linked[each] & ahead]:
            least = least.min(axis=frontier.index(done))
            frontier.remove(done)
    return float(least)


def _cost(penalties: Penalties, world: set[Fact | None]) -> float:
    return sum(
        weight
        for (needs, excuses), weight in penalties.items()
        if needs <= world and not any(excuse <= world for excuse in excuses)
    )


def _stops(penalties: Penalties) -> list[list[Fact | None]]:
    """What may hold at each stop: nothing, or one fact. Facts that a constraint keeps apart share a stop."""
    exclusive = {min(needs)[:2] for (needs, _), weight in penalties.items() if weight == inf and len(needs) == 2}
    stops: dict[tuple[str, ...], list[Fact | None]] = {}
    for fact in sorted({fact for needs, excuses in penalties for fact in needs.union(*excuses)}):
        stops.setdefault(fact[:2] if fact[:2] in exclusive else fact, [None]).append(fact)
    return list(stops.values())


def _route(sizes: list[int], linked: list[int]) -> list[int] | None:
    """An order of the stops that keeps the frontier small, by beam search from one end. Sets of stops are bit masks."""
    start = _farthest(_farthest(0, linked), linked)
    beam = [(0, 1 << start, [start], [start])]  # the cases so far, the stops visited, their order, and the frontier
    for _ in sizes[1:]:
        steps = {}
        for cases, visited, route, frontier in beam:
            width, near = prod(sizes[stop] for stop in frontier), 0
            for stop in frontier:
                near |= linked[stop] & ~visited
            for stop in _members(near):
                after, now = visited | 1 << stop, width * sizes[stop]
                if after not in steps and now <= MAX_FRONTIER_CASES and cases + now <= MAX_CASES:
                    left = [each for each in (*frontier, stop) if linked[each] & ~after]
                    loose_ends = sum((linked[each] & ~after).bit_count() for each in left)
                    rank = prod(sizes[each] for each in left), loose_ends
                    steps[after] = rank, cases + now, after, route, stop, left
        best = sorted(steps.values())[:_BEAM]
        beam = [(cases, visited, [*route, stop], left) for _, cases, visited, route, stop, left in best]
    return min(beam)[2] if beam else None


def _farthest(start: int, linked: list[int]) -> int:
    """One of the stops that are the most links away."""
    reached, order = 1 << start, [start]
    for stop in order:  # which grows
        order += _members(linked[stop] & ~reached)
        reached |= linked[stop]
    return order[-1]


def _members(mask: int) -> list[int]:
    members = []
    while mask:
        members.append(mask.bit_length() - 1)
        mask ^= 1 << members[-1]
    return members

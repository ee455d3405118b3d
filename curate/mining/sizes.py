"""Ruling out chains by degrees alone. Most bodies have far too many pairs, and this shows it without a join.

Let each x keep only its lowest neighbour y, and call it a *follower* of y. The paths that are left all join different
pairs (x, z), and there are `followers @ degrees` of them. The same holds from the side of z.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial

import numpy as np

from curate.mining import edges as e
from curate.mining.counting import Candidate
from curate.mining.edges import Ints
from curate.mining.index import Index


def plausible(index: Index, groups: Sequence[Sequence[Candidate]]) -> Sequence[Sequence[Candidate]]:
    """The groups, less those whose body is sure to be too large for each of their rules."""
    if not index.in_memory or index.complete is not None:  # a slice counts only part of a body
        return groups
    most_lenient = [max(group, key=lambda candidate: candidate.max_size) for group in groups]
    too_large = oversize(index, (each for each in most_lenient if len(each.rule.body) == 2))
    return [group for group, lenient in zip(groups, most_lenient, strict=True) if lenient not in too_large]


def oversize(index: Index, chains: Iterable[Candidate]) -> set[Candidate]:
    """Those whose body is sure to have more than `max_size` pairs."""
    by_wider: defaultdict[int, list[tuple[Candidate, int]]] = defaultdict(list)
    for chain in chains:
        steps = (index.step(atom, "y") for atom in chain.rule.body)
        narrower, wider = sorted(steps, key=lambda step: len(index.runs(step).entities))
        by_wider[wider].append((chain, narrower))
    followers = cache(partial(_followers, index, np.zeros(index.entities, np.int64)))
    wide_degrees, wide_followers = np.zeros((2, index.entities), np.int64)  # by entity, for one step at a time
    found = set()
    for wider, own in by_wider.items():
        wide = index.runs(wider)
        wide_degrees[wide.entities], wide_followers[wide.entities] = wide.counts, followers(wider)
        for chain, narrower in own:
            narrow = index.runs(narrower)
            if _exceeds(chain, followers(narrower), e.take(wide_degrees, narrow.entities)) or _exceeds(
                chain, e.take(wide_followers, narrow.entities), narrow.counts
            ):
                found.add(chain)
        wide_degrees[wide.entities] = wide_followers[wide.entities] = 0
    return found


def _followers(index: Index, zeros: Ints, step: int) -> Ints:
    """Those of each entity at which the step starts. `zeros` has one for each entity, and is left as it was."""
    back, middles = index.runs(step ^ 1), index.runs(step).entities
    np.add.at(zeros, e.second(e.take(back.edges, back.starts)), 1)
    found = e.take(zeros, middles)
    zeros[middles] = 0
    return found


def _exceeds(chain: Candidate, followers: Ints, degrees: Ints) -> bool:
    spare = int(followers @ degrees) - chain.max_size
    # Of each follower's paths, one may lead back to it.
    return spare > chain.max_round_trips or (spare > 0 and spare > int(followers @ (degrees > 0)))

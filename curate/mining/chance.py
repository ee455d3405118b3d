"""Which negated chains say something.

Most rules `a(x,y) & b(y,z) -> !c(x,z)` hold only because `c` never joins such things, or joins so few that no path
happens to meet one of its facts. So a rule's exceptions are set against those that chance would give, were the objects
of `c` shuffled among its subjects. The counts here are of *open* paths: those from a subject of `c` to an object of it.
"""

from collections import Counter
from collections.abc import Iterator

from curate.mining.census import Census

Steps = tuple[int, int, int]

MIN_OPEN_SHARE = 0.5  # of all the body's paths; with less, the types seldom meet
MIN_EXPECTED = 10  # exceptions by chance; with fewer, having none is no evidence
MIN_EXPECTED_SHARE = 0.01  # of the open paths; with less, the rule holds 99% of the time whatever its body
MAX_RATIO = 0.5  # of the exceptions found to those expected


def beyond_chance(census: Census, closed: Counter[Steps]) -> Iterator[Steps]:
    """The steps (a, b, c) of each rule that chance could well have broken, and that has far fewer exceptions than due.

    Linked things tend to be alike: towns that border, contain or replace each other share their country. So a rule of
    the form `a(x,y) & c(y,z) -> !c(x,z)` is due as many exceptions as the links other than `a` have, if that is more,
    provided that `a` does not itself make the same `c` twice as likely as chance does.
    """
    all_open, all_closed = Counter[int](), Counter[int]()
    for (near, far, head), paths in census.open_paths.items():
        if far == head:
            all_open[head] += paths
            all_closed[head] += closed[near, far, head]
    for (near, far, head), paths in census.open_paths.items():
        if paths < MIN_OPEN_SHARE * census.paths[near, far]:
            continue
        expected = min(census.pairings[near, far, head] / census.facts[(head,)], paths)
        if expected < max(MIN_EXPECTED, MIN_EXPECTED_SHARE * paths):
            continue
        exceptions = closed[near, far, head]
        other_paths = all_open[head] - paths
        if far == head and other_paths and MAX_RATIO * exceptions <= expected:
            expected = max(expected, paths * (all_closed[head] - exceptions) / other_paths)
        if exceptions <= MAX_RATIO * expected:
            yield near, far, head

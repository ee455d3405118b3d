"""Exact minimisation by case analysis, for the reference method. It uses no SAT solver."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from curate.errors import InputError
from curate.logic.mln.model import Fact
from curate.logic.mln.sweeping import Penalties, Penalty, sweep

MAX_STEPS = 2_000_000
MAX_CASES_DEEP = 200

_MANY_PENALTIES = 60
"""With fewer, case analysis is quicker than a sweep."""
_CERTAIN: Penalty = (frozenset(), frozenset())


def assume(penalties: Penalties, true: frozenset[Fact], false: frozenset[Fact] = frozenset()) -> Penalties:
    """What is left of the penalties once some facts are decided."""
    left: dict[Penalty, float] = {}
    decided = true | false
    for penalty, weight in penalties.items():
        needs, excuses = penalty
        if needs.isdisjoint(false) and not any(map(true.issuperset, excuses)):
            if not (needs.isdisjoint(true) and all(map(decided.isdisjoint, excuses))):
                penalty = needs - true, frozenset([excuse - true for excuse in excuses if excuse.isdisjoint(false)])
            left[penalty] = left.get(penalty, 0) + weight
    return left


class Minimiser:
    """Splits a problem into independent parts, tries both values of a fact in each, and remembers solved parts.

    A large part is swept instead, if it is narrow enough.
    """

    def __init__(self) -> None:
        # A part is remembered by its penalties' numbers: holding the penalties themselves can take over a gigabyte.
        self._numbers: dict[tuple[Penalty, float], int] = {}
        self._solved: dict[tuple[int, ...], float] = {}
        self._steps = 0

    def least(self, penalties: Penalties, depth: int = 0) -> float:
        self._steps += len(penalties)
        if self._steps > MAX_STEPS or depth > MAX_CASES_DEEP:
            raise InputError("The knowledge base is too tangled to be checked. Couple fewer facts with each other.")
        total = penalties.get(_CERTAIN, 0)
        for part in _independent(penalties) if total < inf else ():
            if len(part) == 1:  # nothing stands in the way of avoiding it
                continue
            key = tuple(sorted([self._numbers.setdefault(each, len(self._numbers)) for each in part.items()]))
            if key not in self._solved:
                found = sweep(part) if depth == 0 and len(part) > _MANY_PENALTIES else None
                if found is None:
                    found = min(self.least(case, depth + 1) for case in _cases(part))
                self._solved[key] = found
            total += self._solved[key]
        return total


def _cases(penalties: Penalties) -> list[Penalties]:
    harmful = Counter(fact for needs, _ in penalties for fact in needs)
    helpful = Counter(fact for _, excuses in penalties for excuse in excuses for fact in excuse)
    if harmful.keys() != helpful.keys():  # a fact that only helps may as well hold, and one that only harms not
        return [assume(penalties, frozenset(helpful.keys() - harmful), frozenset(harmful.keys() - helpful))]
    busiest = frozenset([max(harmful, key=lambda fact: (harmful[fact] + helpful[fact], fact))])
    return [assume(penalties, busiest), assume(penalties, frozenset(), busiest)]


def _independent(penalties: Penalties) -> Iterator[Penalties]:
    mentions: dict[Fact, list[Penalty]] = {}
    for penalty in penalties:
        for fact in penalty[0].union(*penalty[1]):
            mentions.setdefault(fact, []).append(penalty)
    while mentions:
        part: dict[Penalty, float] = {}
        stack = mentions.popitem()[1]
        while stack:
            if (penalty := stack.pop()) not in part:
                part[penalty] = penalties[penalty]
                for fact in penalty[0].union(*penalty[1]):
                    stack += mentions.pop(fact, ())
        yield part

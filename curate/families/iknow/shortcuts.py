"""Answers that skip the reasoning. Each is a baseline, and gives all its best guesses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from curate.logic.mln.grounding import Closure
from curate.logic.mln.model import Fact, Query


class Vote(NamedTuple):
    """A rule's firing for an object of the query or, with a sign of -1, against it."""

    rule: int
    object: str
    sign: int
    direct: bool
    """It rests on given facts alone."""


def votes(closure: Closure, query: Query) -> list[Vote]:
    """In the order of the rules."""
    given = set(closure.given)
    found = [
        Vote(rule, conclusion[2], -1 if closure.rules[rule].negated else 1, given.issuperset(premises))
        for rule, premises, conclusion in closure.firings
        if conclusion[:2] == query
    ]
    return sorted(found, key=lambda vote: vote.rule)


def top_rule(cast: Iterable[Vote], weights: Sequence[float]) -> list[str]:
    """What the heaviest rule that fires concludes; of equal rules, the first."""
    favour = [vote for vote in cast if vote.sign > 0]
    top = max(favour, key=lambda vote: (weights[vote.rule], -vote.rule), default=None)
    return list(dict.fromkeys(vote.object for vote in favour if top and vote.rule == top.rule))


def one_step(cast: Iterable[Vote], weights: Sequence[float]) -> list[str]:
    """The winners of a weighted vote on the given facts alone."""
    direct = [vote for vote in cast if vote.direct]
    totals = {vote.object: 0.0 for vote in direct if vote.sign > 0}
    for vote in direct:
        if vote.object in totals:
            totals[vote.object] = round(totals[vote.object] + vote.sign * weights[vote.rule], 9)
    return [name for name, total in totals.items() if total == max(totals.values())]


def most_mentioned(facts: Iterable[Fact], rivals: Sequence[str]) -> list[str]:
    """The rivals that the facts name most often."""
    mentions = Counter(name for fact in facts for name in fact[::2])
    most = max((mentions[name] for name in rivals), default=0)
    return [name for name in rivals if mentions[name] == most]

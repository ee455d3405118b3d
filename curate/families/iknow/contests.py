"""The arguments about one subject and relation, and a quick forecast of which candidate they favour."""

from collections.abc import Mapping
from typing import NamedTuple

from curate.families.iknow.rulebook import Stance
from curate.logic.mln.model import Query
from curate.logic.rules import Rule

Weights = Mapping[Rule, float]
"""The rules that a knowledge base shows. An argument that needs any other is a decoy."""


class Argument(NamedTuple):
    candidate: str
    stance: Stance
    rules: tuple[Rule, ...]
    """One for each step, from the last applied back."""


class Contest(NamedTuple):
    query: Query
    candidates: list[str]
    arguments: list[Argument]


class Standing(NamedTuple):
    """What a candidate has going for it. Only the solver sees arguments that were not planted, or that share a step."""

    vote: float
    """The weights of the rules that conclude it."""
    objections: float
    """The weights of the rules that it would break, were it accepted."""
    gain: float
    """What accepting it saves. An argument saves the weight of its lightest rule, where it is cheapest to break."""


def forecast(contest: Contest, weights: Weights) -> dict[str, Standing]:
    """The standing of each candidate. Those with a vote are the rivals."""
    vote, support, objections = (dict.fromkeys(contest.candidates, 0.0) for _ in range(3))
    for candidate, stance, rules in contest.arguments:
        last = weights.get(rules[0], 0)
        if not (weakest := min(weights.get(rule, 0) for rule in rules) if last and len(rules) > 1 else last):
            continue
        if stance == "supports":
            vote[candidate] += last
            support[candidate] += weakest
        else:
            for each in contest.candidates:
                objections[each] += weakest * ((each == candidate) == (stance == "denies"))
    return {
        each: Standing(round(vote[each], 6), round(objections[each], 6), round(support[each] - objections[each], 6))
        for each in contest.candidates
    }


def leaders(standings: Mapping[str, Standing]) -> list[str]:
    """The rivals with the highest gain."""
    best = max((each.gain for each in standings.values() if each.vote), default=None)
    return [name for name, each in standings.items() if each.vote and each.gain == best]

"""The new facts, of which one or two are wrong. Right and wrong ones alike name a candidate of their contest."""

from collections.abc import Sequence

from curate.families.iknow.contests import Contest, Weights, forecast, leaders
from curate.families.iknow.draft import Draft
from curate.families.iknow.entities import Role
from curate.families.iknow.targets import Aim
from curate.logic.mln.model import Fact


def can_corrupt(draft: Draft, contests: Sequence[Contest], weights: Weights, aim: Aim) -> bool:
    return sum(bool(_wrong_values(draft, contest, weights)) for contest in contests) >= aim.corrupted


def new_facts(draft: Draft, contests: Sequence[Contest], weights: Weights, aim: Aim) -> dict[Fact, Fact]:
    """A new fact for each contest, in a random order, with what it should have been."""
    rng, stated = draft.rng, {}
    wrong = {contest.query: values for contest in contests if (values := _wrong_values(draft, contest, weights))}
    corrupted = rng.sample(list(wrong), aim.corrupted)
    for contest in rng.sample(contests, len(contests)):
        # Where rivals tie, or no shown rule has a say, no edit would save anything.
        right = rng.choice(leaders(forecast(contest, weights)) or contest.candidates)
        value = rng.choice(wrong[contest.query]) if contest.query in corrupted else right
        stated[(*contest.query, value)] = (*contest.query, right)
    return stated


def _wrong_values(draft: Draft, contest: Contest, weights: Weights) -> list[str]:
    """What the winner would be a better value than: rivals if it has any, or else decoys, or else others like it."""
    standings = forecast(contest, weights)
    if len(best := leaders(standings)) != 1:
        return []
    if len(contest.candidates) == 1:
        others = draft.playing(draft.kinds[best[0]], Role("object", contest.query[1]))
        return [name for name in others if name not in (*best, contest.query[0])]
    losers = [name for name, standing in standings.items() if standing.gain < standings[best[0]].gain]
    return [name for name in losers if standings[name].vote] or losers

"""Choosing which rules to show, and their weights. This alone decides which candidate wins."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from random import Random

from curate.families.iknow.contents import Weighting
from curate.families.iknow.contests import Argument, Contest, Standing, Weights, forecast, leaders
from curate.families.iknow.draft import Draft
from curate.families.iknow.targets import Aim, Target
from curate.logic.rules import Rule

LIGHT, USUAL, HEAVY = 1, 10, 9999

_RULE_SETS, _WEIGHTS_PER_CANDIDATE, _KEPT_PER_CANDIDATE = 14, 8, 4
_USUAL_RULES = (4, 5, 5, 6)
_MOST_RULES = (6, 7, 8)  # at each scale, unless the recipe asks for a number, a depth or rivals
_SHOWN = 0.65  # the chance of each argument beyond a rival's first
_DEEPEST_FIRST = 0.5  # where weights do not decide, the chance that a rival shows its deepest argument for certain


class Win(Enum):
    """How a winner stands by votes and by objections. Either alone should point to it about as often as not."""

    OUTVOTED = "a rival has more votes"
    OBJECTED = "it has most votes, and a rival has fewer objections"
    TIED = "a rival has as many votes"
    PLAIN = "it has most votes, and as many objections as its rivals"
    EASY = "it has most votes, and fewest objections"


_Draws = dict[str, list[tuple[Win, Weights]]]


def draw_weights(contest: Contest, draft: Draft, target: Target, aim: Aim) -> dict[str, list[Weights]]:
    """For each contender, a few sets of weighted rules under which it is forecast to win, the most wanted first.

    In a conflict item the contenders are the rivals, whichever wins, and any other candidate is a decoy throughout.
    """
    rng, order, found = draft.rng, list(Win), _Draws()
    for contenders in _contenders(contest, target, rng):
        pool = _Pool(contest, contenders, draft, target, aim)
        if target.weights_decide:
            found = _by_weights(contest, pool, target, aim, rng)
        else:
            found = _by_rules(contest, pool, target, order[0] if pool.objections else Win.PLAIN, rng)
            found = _alike_in_objections(found, pool.objections) if aim.symmetric else found
        if all(found.values()):
            break
    ranked = {name: sorted(draws, key=lambda draw: order.index(draw[0])) for name, draws in found.items()}
    kept = {name: [weights for _, weights in draws[:_KEPT_PER_CANDIDATE]] for name, draws in ranked.items()}
    if target.conflict and not target.weights_decide:
        return {name: [_in_fair_order(contest, each, rng) for each in draws] for name, draws in kept.items()}
    return kept


def _contenders(contest: Contest, target: Target, rng: Random) -> list[list[str]]:
    """Which candidates are to contend: all, or failing that fewer. Negations are scarce, so a denied one stays."""
    if not target.conflict or target.rivals:
        return [contest.candidates]
    denied = {each.candidate for each in contest.arguments if each.stance == "denies"}
    ranked = sorted(rng.sample(contest.candidates, len(contest.candidates)), key=lambda name: name not in denied)
    return [ranked[:count] for count in range(len(ranked), 1, -1)]


def _by_weights(contest: Contest, pool: "_Pool", target: Target, aim: Aim, rng: Random) -> _Draws:
    """The same rules whoever wins, so that nothing but the weights tells. Rules with an objection come first."""
    drawn = list({frozenset(rules): rules for _ in range(_RULE_SETS) if (rules := pool.draw())}.values())
    drawn.sort(key=lambda rules: not any(set(each.rules) <= set(rules) for each in pool.objections))
    if not aim.needs_objection and (bare := pool.draw(further_share=0)):
        drawn.append(bare)  # many rivals are seldom level otherwise
    for rules in drawn:
        if target.variant.weighting == "random" and aim.symmetric and not _level(contest, rules):
            continue
        found: _Draws = {name: [] for name in pool.contenders}
        for _ in range(_WEIGHTS_PER_CANDIDATE * len(found)):
            _add_draw(found, contest, rules, target, rng)
        can_upset = any(win == Win.OUTVOTED for draws in found.values() for win, _ in draws)
        if (all if aim.symmetric else any)(found.values()) and (can_upset or not aim.needs_upset):
            return found
    return {name: [] for name in pool.contenders}


def _level(contest: Contest, rules: Sequence[Rule]) -> bool:
    """Whether the rivals would tie under equal weights. Weights that are all near 10 can only break a tie."""
    return len({each.gain for each in forecast(contest, dict.fromkeys(rules, 1)).values() if each.vote}) == 1


def _by_rules(contest: Contest, pool: "_Pool", target: Target, wanted: Win, rng: Random) -> _Draws:
    """Where weights cannot decide, each contender wins under other rules."""
    found: _Draws = {name: [] for name in pool.contenders}
    for turn in range(_RULE_SETS * len(found)):
        if turn == _RULE_SETS and not any(found.values()):
            break
        if rules := pool.draw():
            _add_draw(found, contest, rules, target, rng)
        if all(len(draws) > 1 and any(win == wanted for win, _ in draws) for draws in found.values()):
            break
    return found


def _alike_in_objections(found: _Draws, objections: Sequence[Argument]) -> _Draws:
    """The draws that show the same objections whoever wins, as many as can be.

    Under equal weights an objection is seldom outweighed, so one shown only where it helps gives the winner away.
    """

    def shown(weights: Weights) -> tuple[bool, ...]:
        return tuple(weights.keys() >= set(each.rules) for each in objections)

    common = set.intersection(*({shown(weights) for _, weights in draws} for draws in found.values()))
    chosen = max(sorted(common), key=sum, default=None)
    return {name: [draw for draw in draws if shown(draw[1]) == chosen] for name, draws in found.items()}


def _in_fair_order(contest: Contest, weights: Weights, rng: Random) -> Weights:
    """The rules, so that lots decide whose argument comes first and last. Or it would be the rival with the most."""
    arguing: dict[str, list[Rule]] = defaultdict(list)
    for each in contest.arguments:
        if each.stance == "supports" and weights.keys() >= set(each.rules):
            arguing[each.candidate].append(each.rules[0])
    if len(arguing) < 2:
        return weights
    first, last = (rng.choice(arguing[name]) for name in rng.sample(list(arguing), 2))
    voting = [rule for rule in weights if any(rule in own for own in arguing.values())]
    ordered = iter(sorted(voting, key=lambda rule: (rule == last) - (rule == first)))
    rules = [next(ordered) if rule in voting else rule for rule in weights]
    return {rule: weights[rule] for rule in rules}


def _add_draw(found: _Draws, contest: Contest, rules: Sequence[Rule], target: Target, rng: Random) -> None:
    weights = dict(zip(rules, _weights(target.variant.weighting, len(rules), rng), strict=True))
    if (won := _outcome(forecast(contest, weights), target)) and won[0] in found:
        found[won[0]].append((won[1], weights))


def _outcome(standings: dict[str, Standing], target: Target) -> tuple[str, Win] | None:
    """The one winner, and how it wins. None if there is none, or the target is missed."""
    name, *tied = leaders(standings)
    winner, losers = standings[name], [each for other, each in standings.items() if each.vote and other != name]
    margin = round(winner.gain - max([0, *(loser.gain for loser in losers)]), 6)  # over the best loser, or no answer
    if tied or margin <= 0 or not target.margin[0] <= margin <= target.margin[1] or bool(losers) != target.conflict:
        return None
    if any(loser.vote >= winner.vote for loser in losers):
        return name, Win.OUTVOTED if any(loser.vote > winner.vote for loser in losers) else Win.TIED
    if any(loser.objections < winner.objections for loser in losers):
        return name, Win.OBJECTED
    return name, Win.EASY if any(loser.objections > winner.objections for loser in losers) else Win.PLAIN


class _Pool:
    """A draft's rules, from which those to show are drawn."""

    def __init__(self, contest: Contest, contenders: list[str], draft: Draft, target: Target, aim: Aim) -> None:
        self._target, self._rng = target, draft.rng
        self.contenders = contenders
        self._supports = [
            [each for each in contest.arguments if each.candidate == candidate and each.stance == "supports"]
            for candidate in self.contenders
        ]
        self.objections = [
            each for each in contest.arguments if each.stance != "supports" and each.candidate in self.contenders
        ]
        planted = {rule for each in contest.arguments for rule in each.rules}
        self._spare = [rule for rule in draft.rules if rule not in planted]
        # A reader would apply these even if they were hidden.
        self._always = [rule for rule in draft.rules if rule in planted and rule in draft.book.taken_for_granted]
        # If a denial could be hidden, it would be shown only where its candidate loses.
        self._always += [rule for each in self.objections if each.stance == "denies" for rule in each.rules]
        # A decoy that lacks only some of its rules is the nearest miss. A consistent item hides every decoy's last.
        self._steps = [
            rule
            for each in contest.arguments
            if len(each.rules) > 1
            for rule in each.rules[0 if target.conflict else 1 :]
        ]
        # A loser that shows one argument is to have a long one as often as the winner, who shows several.
        self._deepest_share = 0 if target.weights_decide else _DEEPEST_FIRST
        self._fewest = target.rules or max(aim.fewest_rules, 1 if target.variant.weighting == "equal" else 2)

    def draw(self, further_share: float = _SHOWN) -> list[Rule] | None:
        """The rules of one argument for each rival, then of more arguments while there is room, then spare ones."""
        target, rng, rules = self._target, self._rng, dict.fromkeys(self._always)
        further: list[Argument] = list(self.objections)
        for own in self._supports if target.conflict else [rng.choice(self._supports)]:
            first = own[0] if target.depth or rng.random() < self._deepest_share else rng.choice(own)
            rules |= dict.fromkeys(first.rules)
            further += [each for each in own if each is not first]
        most = target.rules or max(_MOST_RULES[target.scale], len(rules) + 3 if target.depth or target.rivals else 0)
        rng.shuffle(further)
        for argument in further:
            more = rules | dict.fromkeys(argument.rules)
            if len(more) <= most and (not target.conflict or rng.random() < further_share):
                rules = more
        wanted = target.rules or rng.choice(_USUAL_RULES)
        for rule in [rng.choice(self._steps), *self._spare] if self._steps else self._spare:
            if len(rules) < wanted:
                rules[rule] = None
        return rng.sample(list(rules), len(rules)) if self._fewest <= len(rules) <= most else None


def _weights(weighting: Weighting, count: int, rng: Random) -> Sequence[float]:
    if weighting == "equal":
        return [USUAL] * count
    if weighting == "polarised":
        heavy = rng.randint(1, max(1, count // 2))
        return rng.sample([HEAVY] * heavy + [LIGHT] * (count - heavy), count)
    weights: dict[float, None] = {}
    while len(weights) < count:
        weights[round(rng.gauss(USUAL, 1), 2)] = None
    return list(weights)

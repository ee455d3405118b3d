"""Baselines. Each is given the symbolic knowledge base, and never its labels."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from curate.core.items import Row
from curate.core.tasks import Baseline
from curate.families.iknow import shortcuts
from curate.families.iknow.heuristics import Decision, Decisions
from curate.logic.mln import solver
from curate.logic.mln.grounding import Closure
from curate.logic.mln.model import Fact, KnowledgeBase, Query
from curate.logic.mln.prover import complete_world

Guess = Callable[[KnowledgeBase, Closure, Query, Random], str | None]
Pick = Callable[[Decisions, Decision], Fact | None]


def _weights(kb: KnowledgeBase) -> list[float]:
    return [rule.weight for rule in kb.rules]


def _random(kb: KnowledgeBase, closure: Closure, query: Query, rng: Random) -> str | None:
    """One of the rival answers. Where there are no rivals, any entity of the kind asked for."""
    names = closure.objects(*query)
    if len(names) < 2:
        names = list(dict.fromkeys(fact[2] for fact in closure.facts if fact[1] == query[1]))
    return rng.choice(names) if names else None


def _most_mentioned(kb: KnowledgeBase, closure: Closure, query: Query, rng: Random) -> str | None:
    return _any(shortcuts.most_mentioned(kb.facts, closure.objects(*query)), rng)


def _top_rule(kb: KnowledgeBase, closure: Closure, query: Query, rng: Random) -> str | None:
    return _any(shortcuts.top_rule(shortcuts.votes(closure, query), _weights(kb)), rng)


def _one_step(kb: KnowledgeBase, closure: Closure, query: Query, rng: Random) -> str | None:
    return _any(shortcuts.one_step(shortcuts.votes(closure, query), _weights(kb)), rng)


def _vote(kb: KnowledgeBase, closure: Closure, query: Query, rng: Random) -> str | None:
    return _any(_winners(closure, query, _weights(kb)), rng)


def _unweighted_vote(kb: KnowledgeBase, closure: Closure, query: Query, rng: Random) -> str | None:
    return _any(_winners(closure, query, [1] * len(kb.rules)), rng)


def _winners(closure: Closure, query: Query, weights: list[float]) -> list[str]:
    """Of a vote over all derivations."""
    return shortcuts.one_step([vote._replace(direct=True) for vote in shortcuts.votes(closure, query)], weights)


def _any(names: list[str], rng: Random) -> str | None:
    return rng.choice(names) if names else None


@lru_cache(maxsize=2)
def read(kb: str) -> Decisions:
    """From the column `kb`. The baselines take each sample in turn, so they share its closure."""
    parsed = KnowledgeBase.model_validate_json(kb)
    return Decisions(parsed, solver.known_closure(parsed))


def _answering(guess: Guess) -> Baseline:
    def baseline(input: Row, rng: Random) -> Row:
        kb, closure = read(input["kb"]).kb, read(input["kb"]).closure
        return {"answer": kb.query and guess(kb, closure, kb.query, rng)}

    return baseline


def _deciding(pick: Pick) -> Baseline:
    """Where the heuristic accepts no answer, it guesses one."""

    def baseline(input: Row, rng: Random) -> Row:
        decisions = read(input["kb"])
        query = decisions.kb.query or ()
        rivals = decisions.candidates.get(query)
        return {"answer": (pick(decisions, query) or rng.choice(rivals))[2] if rivals else None}

    return baseline


def _rectifying(guess: Guess) -> Baseline:
    """Guess the object of each new fact, and edit the first that differ."""

    def baseline(input: Row, rng: Random) -> Row:
        kb, closure = read(input["kb"]).kb, read(input["kb"]).closure
        guesses = [(number, fact, guess(kb, closure, fact[:2], rng)) for number, fact in enumerate(kb.new_facts, 1)]
        return {"edits": [[number, name] for number, fact, name in guesses if name not in (None, fact[2])][: kb.budget]}

    return baseline


def _building(pick: Pick) -> Baseline:
    def baseline(input: Row, rng: Random) -> Row:
        decisions = read(input["kb"])
        picks = [pick(decisions, choice) or rng.choice(rivals) for choice, rivals in decisions.candidates.items()]
        return {"world": {subject: object_ for subject, _, object_ in picks}}

    return baseline


def _random_world(input: Row, rng: Random) -> Row:
    return {"world": {subject: rng.choice(facts)[2] for (subject, _), facts in read(input["kb"]).candidates.items()}}


def _solve_world(input: Row, rng: Random) -> Row:
    decisions = read(input["kb"])
    world = complete_world(decisions.kb, decisions.closure)
    return {"world": {fact[0]: fact[2] for fact in world.accepted} if world else {}}


def _solve_question(input: Row, rng: Random) -> Row:
    decisions = read(input["kb"])
    return {"answer": next(iter(solver.answer(decisions.kb, decisions.closure).objects), None)}


def _solve_rectification(input: Row, rng: Random) -> Row:
    kb = read(input["kb"]).kb
    numbers = {fact[:2]: number for number, fact in enumerate(kb.new_facts, 1)}
    return {"edits": [[numbers[fact[:2]], fact[2]] for fact in next(iter(solver.rectify(kb)), ())]}


def _blind_edits(input: Row, rng: Random) -> list[tuple[int, str]]:
    """For each new fact that has rivals, its number and one of them."""
    kb, closure = read(input["kb"]).kb, read(input["kb"]).closure
    rivals = [[name for name in closure.objects(*fact[:2]) if name != fact[2]] for fact in kb.new_facts]
    return [(number, rng.choice(names)) for number, names in enumerate(rivals, 1) if names]


def _swap(input: Row, rng: Random) -> Row:
    """Change the first new facts blindly to a rival."""
    return {"edits": [list(edit) for edit in _blind_edits(input, rng)[: read(input["kb"]).kb.budget]]}


def _half(input: Row, rng: Random) -> Row:
    """Change half of the new facts, rounded up, blindly to a rival."""
    kb, edits = read(input["kb"]).kb, _blind_edits(input, rng)
    count = min(len(edits), kb.budget, (len(kb.new_facts) + 1) // 2)
    return {"edits": [list(edit) for edit in rng.sample(edits, count)]}


_GUESSES = {
    "random": _random,
    "most-mentioned": _most_mentioned,
    "top-rule": _top_rule,
    "one-step": _one_step,
    "unweighted-vote": _unweighted_vote,
}

_PICKS: dict[str, Pick] = {
    "vote": lambda decisions, decision: decisions.vote[decision],
    "neighbourhood": Decisions.neighbourhood,
    "greedy": lambda decisions, decision: decisions.greedy[decision],
    "consensus": lambda decisions, decision: decisions.consensus[decision],
}

QA: dict[str, Baseline] = {
    "solver": _solve_question,
    **{name: _answering(each) for name, each in _GUESSES.items()},
    **{name: _deciding(each) for name, each in _PICKS.items()},
}
WORLD: dict[str, Baseline] = {
    "solver": _solve_world,
    "random": _random_world,
    **{name: _building(each) for name, each in _PICKS.items()},
}
RECTIFICATION: dict[str, Baseline] = {
    "solver": _solve_rectification,
    **{name: _rectifying(each) for name, each in _GUESSES.items()},
    "vote": _rectifying(_vote),
    "swap": _swap,
    "half": _half,
}


def heaviest(weights: list[float]) -> list[int]:
    """The numbers of the rules with the highest weight."""
    return [number for number, weight in enumerate(weights, 1) if weight == max(weights)]


RULE_SELECTION: dict[str, Baseline] = {
    "solver": lambda input, rng: {"rules": heaviest(input["weights"])},
    "random": lambda input, rng: {"rules": [rng.randint(1, len(input["weights"]))]},
}

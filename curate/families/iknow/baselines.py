"""Baselines. Each is given the symbolic knowledge base, and never its labels."""

from collections.abc import Callable
from random import Random

from curate.core.items import Row
from curate.core.tasks import Baseline
from curate.families.iknow import shortcuts
from curate.logic.mln import solver
from curate.logic.mln.grounding import Closure
from curate.logic.mln.model import KnowledgeBase, Query

Guess = Callable[[KnowledgeBase, Closure, Query, Random], str | None]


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


def _any(names: list[str], rng: Random) -> str | None:
    return rng.choice(names) if names else None


def _read(input: Row) -> KnowledgeBase:
    return KnowledgeBase.model_validate_json(input["kb"])


def _answering(guess: Guess) -> Baseline:
    def baseline(input: Row, rng: Random) -> Row:
        kb = _read(input)
        return {"answer": kb.query and guess(kb, solver.known_closure(kb), kb.query, rng)}

    return baseline


def _rectifying(guess: Guess) -> Baseline:
    """Guess the object of each new fact, and edit the first that differ."""

    def baseline(input: Row, rng: Random) -> Row:
        kb = _read(input)
        closure = solver.known_closure(kb)
        guesses = [(number, fact, guess(kb, closure, fact[:2], rng)) for number, fact in enumerate(kb.new_facts, 1)]
        return {"edits": [[number, name] for number, fact, name in guesses if name not in (None, fact[2])][: kb.budget]}

    return baseline


def _solve_question(input: Row, rng: Random) -> Row:
    return {"answer": next(iter(solver.answer(_read(input)).objects), None)}


def _solve_rectification(input: Row, rng: Random) -> Row:
    kb = _read(input)
    numbers = {fact[:2]: number for number, fact in enumerate(kb.new_facts, 1)}
    return {"edits": [[numbers[fact[:2]], fact[2]] for fact in next(iter(solver.rectify(kb)), ())]}


def _swap(input: Row, rng: Random) -> Row:
    """Change new facts blindly to a rival."""
    kb = _read(input)
    closure = solver.known_closure(kb)
    rivals = [[name for name in closure.objects(*fact[:2]) if name != fact[2]] for fact in kb.new_facts]
    return {"edits": [[number, rng.choice(names)] for number, names in enumerate(rivals, 1) if names][: kb.budget]}


_GUESSES = {"random": _random, "most-mentioned": _most_mentioned, "top-rule": _top_rule, "one-step": _one_step}

QA: dict[str, Baseline] = {"solver": _solve_question} | {name: _answering(each) for name, each in _GUESSES.items()}
RECTIFICATION: dict[str, Baseline] = {
    "solver": _solve_rectification,
    **{name: _rectifying(each) for name, each in _GUESSES.items()},
    "swap": _swap,
}


def heaviest(weights: list[float]) -> list[int]:
    """The numbers of the rules with the highest weight."""
    return [number for number, weight in enumerate(weights, 1) if weight == max(weights)]


RULE_SELECTION: dict[str, Baseline] = {
    "solver": lambda input, rng: {"rules": heaviest(input["weights"])},
    "random": lambda input, rng: {"rules": [rng.randint(1, len(input["weights"]))]},
}

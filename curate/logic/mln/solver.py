"""Question answering and rectification as weighted MaxSAT, by whichever exact optimiser suits the network."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from curate.errors import InputError
from curate.logic.mln.grounding import Closure, close
from curate.logic.mln.model import Fact, KnowledgeBase
from curate.logic.mln.network import TRUE, MaxSat, Network, Optimiser
from curate.logic.mln.truth_table import TruthTable

MAX_OPTIMA = 1000
_MOST_TABULATED = 16
"""Variables. With more, a truth table is slower than a SAT solver."""
_FEW_VARIABLES = 40
"""With more, elimination is tried first."""

Backend = Callable[[Network], Optimiser]


@dataclass(frozen=True)
class Answer:
    objects: tuple[str, ...]
    """Every object that the query has in some cheapest world, sorted."""
    cost: float
    margin: float | None
    """How much dearer the cheapest world is that answers otherwise: 0 on a tie, None if there is no such world."""
    world: frozenset[Fact]
    """One cheapest world."""


@dataclass(frozen=True)
class Solution:
    """The labels of a knowledge base."""

    answers: tuple[str, ...]
    """Every object that the query has in some cheapest world."""
    rectifications: tuple[tuple[Fact, ...], ...]
    """Every optimum, as its edited facts. There is none if no allowed edits keep single-valued relations so."""
    cost: float
    """The cost of a cheapest world, without the new facts."""
    margin: float | None
    """How much dearer the cheapest world is that answers otherwise: 0 on a tie, None if there is no such world."""


def solve(kb: KnowledgeBase) -> Solution:
    """Answer the query and rectify the new facts."""
    found = answer(kb)
    return Solution(found.objects, rectify(kb), found.cost, found.margin)


def known_closure(kb: KnowledgeBase) -> Closure:
    return close([rule.parsed for rule in kb.rules], kb.facts)


def quickest(network: Network) -> Optimiser:
    """For callers whose further clauses each keep to one choice."""
    return TruthTable(network) if network.size <= _MOST_TABULATED else elimination_or_maxsat(network)


def _for_any_clauses(network: Network) -> Optimiser:
    return TruthTable(network) if network.size <= _MOST_TABULATED else MaxSat(network)


def elimination_or_maxsat(network: Network) -> Optimiser:
    """MaxSAT is quick on a small network, but can take hours on opposing couplings that elimination finds narrow."""
    if network.size > _FEW_VARIABLES:
        from curate.logic.mln.elimination import Elimination, TooWide

        with suppress(TooWide):
            return Elimination(network)
    return MaxSat(network)


def answer(kb: KnowledgeBase, closure: Closure | None = None, backend: Backend | None = None) -> Answer:
    """Answer the query from the known facts. Pass their closure if it is at hand."""
    weights, scale = kb.whole_weights()
    network = Network(closure or known_closure(kb), frozenset(kb.facts), weights, kb.single_valued)
    asked = {fact[2]: variable for fact, variable in network.variables.items() if fact[:2] == kb.query}
    one_choice = kb.query is None or kb.query[1] in kb.single_valued
    optimiser = (backend or (quickest if one_choice else _for_any_clauses))(network)
    first = found = optimiser.best()
    assert first is not None, "the known facts alone are a world"
    sometimes, always = set[str](), set(asked)
    while found and found.cost == first.cost:
        objects = {name for name, variable in asked.items() if variable in found.true}
        sometimes, always = sometimes | objects, always & objects
        news = [-v if name in always else v for name, v in asked.items() if name in always or name not in sometimes]
        optimiser.require(news or [-TRUE])
        found = optimiser.best()
    margin = 0 if sometimes != always else (found.cost - first.cost) / scale if found else None
    world = frozenset(fact for fact, variable in network.variables.items() if variable in first.true)
    return Answer(tuple(sorted(sometimes)), first.cost / scale, margin, world)


def single_addition(kb: KnowledgeBase, closure: Closure) -> str | None:
    """The answer by the paper's equation 3, or None if no one object is best.

    The facts are closed under the rules for the other relations, and then only the answer is added.
    """
    if kb.query is None:
        return None
    (subject, relation), (weights, _) = kb.query, kb.whole_weights()
    closed = closure.rounds(withhold=lambda fact: fact[1] == relation).keys()
    groundings = list(closure.groundings())
    costs: dict[str | None, int] = {}
    for object_ in (None, *closure.objects(subject, relation)):
        world = closed if object_ is None else closed | {(subject, relation, object_)}
        costs[object_] = sum(weights[grounding.rule] for grounding in groundings if grounding.violated(world))
    best = [object_ for object_, cost in costs.items() if cost == min(costs.values())]
    return best[0] if len(best) == 1 else None


def replacements(kb: KnowledgeBase, closure: Closure) -> dict[Fact, list[Fact]]:
    """What an edit may put in the place of each new fact."""
    unstated, found = list(closure.facts)[len(closure.given) :], {}
    for old in kb.new_facts:
        derived = closure.derivable_from([*kb.facts, *(fact for fact in kb.new_facts if fact != old)])
        found[old] = [fact for fact in unstated if fact[:2] == old[:2] and fact in derived]
    return found


def rectify(kb: KnowledgeBase, backend: Backend = _for_any_clauses) -> tuple[tuple[Fact, ...], ...]:
    """Every best rectification, sorted, each as its sorted edited facts."""
    if not kb.new_facts:
        return ((),)
    rules = [rule.parsed for rule in kb.rules]
    closure = close(rules, [*kb.facts, *kb.new_facts])  # which already holds every fact that an edit can give
    step = len(kb.new_facts) + 1  # an edit costs 1, so all edits together weigh less than any change in cost
    network = Network(closure, frozenset(kb.facts), [w * step for w in kb.whole_weights()[0]], kb.single_valued)
    edits = _add_edits(network, replacements(kb, closure), kb.budget)
    optimiser, existential = backend(network), any(len(rule.head) == 2 for rule in rules)
    optima: list[tuple[Fact, ...]] = []
    least = None
    while (found := optimiser.best()) and least in (None, found.cost):
        made = dict(edit for variable, edit in edits.items() if variable in found.true)
        otherwise = [-variable if variable in found.true else variable for variable in edits] or [-TRUE]
        if existential:
            # The network has the facts that any edits can derive. Those that these edits cannot derive never
            # lower the cost, except as both halves of a witness. Rule them out when that may have happened.
            allowed = closure.derivable_from([*kb.facts, *(made.get(fact, fact) for fact in kb.new_facts)])
            barred = [variable for fact, variable in network.variables.items() if fact not in allowed]
            if not found.true.isdisjoint(barred):
                for variable in barred:
                    optimiser.require([*otherwise, -variable])
                continue
        least = found.cost
        optima.append(tuple(sorted(made.values())))
        if len(optima) > MAX_OPTIMA:
            raise InputError(f"More than {MAX_OPTIMA:,} rectifications tie. Lower the budget or vary the weights.")
        optimiser.require(otherwise)
    return tuple(sorted(set(optima)))


def _add_edits(network: Network, options: dict[Fact, list[Fact]], budget: int) -> dict[int, tuple[Fact, Fact]]:
    """Give each edit (old fact, new fact) a variable. A new fact holds unless it is edited."""
    edits = {}
    giving: dict[Fact, list[int]] = {}
    for old, facts in options.items():
        variables = [network.new_variable() for _ in facts]
        network.hard.append([network.variables[old], *variables])
        network.at_most(1, variables)
        for variable, fact in zip(variables, facts, strict=True):
            edits[variable] = old, fact
            giving.setdefault(fact, []).append(variable)
            network.hard.append([-variable, network.variables[fact]])
            network.soft[-variable,] = 1
    for variables in giving.values():
        network.at_most(1, variables)
    network.at_most(budget, list(edits))
    return edits

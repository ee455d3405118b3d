"""The arguments and the cheapest worlds behind a label."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache

from curate.logic.mln.grounding import Closure, Firing, close
from curate.logic.mln.model import Fact, KnowledgeBase, Query
from curate.logic.mln.network import Network, Optimum
from curate.logic.mln.proof import Instance, Proof, Step, World
from curate.logic.mln.solver import quickest, replacements
from curate.logic.rules import Atom


def prove_answer(kb: KnowledgeBase, closure: Closure) -> Proof:
    """From the closure of the known facts. A query that can have several objects gets one cheapest world alone."""
    network = _network(kb, closure)
    asked = [variable for fact, variable in network.variables.items() if fact[:2] == kb.query]
    one_choice = kb.query is not None and kb.query[1] in kb.single_valued
    optimiser, worlds = quickest(network), list[World]()
    while len(worlds) <= len(asked) * one_choice and (found := optimiser.best()):
        worlds.append(_world(kb, closure, network, found))
        if one_choice and asked:
            optimiser.require([-variable for variable in asked if variable in found.true] or asked)
    return Proof(steps=_arguments(closure, [kb.query] if kb.query else []), worlds=tuple(worlds))


def prove_rectification(kb: KnowledgeBase, edits: Sequence[Fact]) -> Proof:
    """The edits must each have the subject and relation of one new fact."""
    rules = [rule.parsed for rule in kb.rules]

    @cache
    def cheapest_after(*made: Fact) -> tuple[Closure, Network, Optimum] | None:
        """None if the facts then break a constraint."""
        edited = {fact[:2]: fact for fact in made}
        given = [*kb.facts, *(edited.get(fact[:2], fact) for fact in kb.new_facts)]
        closure = close(rules, given) if made else stated
        network = _network(kb, closure)
        found = quickest(network).best()
        return found and (closure, network, found)

    def cost_after(edit: Fact) -> float | None:
        cheapest = cheapest_after(edit)
        return cheapest and cheapest[2].cost / kb.whole_weights()[1]

    stated = close(rules, [*kb.facts, *kb.new_facts])
    allowed = sorted(fact for facts in replacements(kb, stated).values() for fact in facts if kb.budget)
    cited = [cheapest_after(*edits), cheapest_after()] if edits else [cheapest_after()]
    return Proof(
        steps=_arguments(stated, [fact[:2] for fact in kb.new_facts]),
        worlds=tuple(_world(kb, *cheapest) for cheapest in cited if cheapest),
        single_edits=tuple((fact, cost_after(fact)) for fact in allowed),
    )


def complete_world(kb: KnowledgeBase, closure: Closure) -> World | None:
    """A cheapest world that leaves no choice without an answer, if there is one."""
    network = _network(kb, closure)
    optimiser = quickest(network)
    cheapest = optimiser.best()
    for variables in network.rivals:
        optimiser.require(variables)
    found = optimiser.best()
    return _world(kb, closure, network, found) if found and cheapest and found.cost == cheapest.cost else None


def _network(kb: KnowledgeBase, closure: Closure) -> Network:
    return Network(closure, frozenset(closure.given), kb.whole_weights()[0], kb.single_valued)


def _world(kb: KnowledgeBase, closure: Closure, network: Network, found: Optimum) -> World:
    true = {fact for fact, variable in network.variables.items() if variable in found.true}
    broken = [
        _instance(grounding.rule, closure.rules[grounding.rule].atoms, grounding.body)
        for grounding in network.groundings
        if grounding.violated(true)
    ]
    accepted = tuple(sorted(true.difference(closure.given)))
    return World(accepted=accepted, broken=tuple(sorted(broken)), cost=found.cost / kb.whole_weights()[1])


def _instance(rule: int, atoms: Iterable[Atom], facts: Iterable[Fact]) -> Instance:
    """From the facts that stand for the first few atoms."""
    entity: dict[str, str] = {}
    for atom, fact in zip(atoms, facts, strict=False):
        entity[atom.subject], entity[atom.object] = fact[0], fact[2]
    return Instance(rule, tuple(entity[variable] for variable in sorted(entity)))


def _arguments(closure: Closure, questions: Collection[Query]) -> tuple[Step, ...]:
    """Every step to an answer to one of the questions, and the first step to each premise that they need."""
    deriving = [firing for firing in closure.firings if not closure.rules[firing.rule].negated]
    first, given = {firing.conclusion: firing for firing in reversed(deriving)}, set(closure.given)
    needed: dict[Firing, None] = {}
    waiting = sorted((f for f in deriving if f.conclusion[:2] in questions), key=lambda f: f.conclusion, reverse=True)
    while waiting:
        lacking = [first[fact] for fact in waiting[-1].premises if fact not in given and first[fact] not in needed]
        if lacking:
            waiting.append(lacking[0])
        else:
            needed[waiting.pop()] = None
    return tuple(_step(closure, firing) for firing in needed)


def _step(closure: Closure, firing: Firing) -> Step:
    """A firing does not say which half of an existential head it gives, so each place is tried."""
    rule = closure.rules[firing.rule]
    for place in range(len(rule.body), len(rule.atoms)):
        facts = [*firing.premises[:place], firing.conclusion, *firing.premises[place:]]
        instance = _instance(firing.rule, rule.atoms, facts)
        entity = dict(zip(rule.variables, instance.entities, strict=True))
        if facts == [(entity[subject], relation, entity[object_]) for relation, subject, object_ in rule.atoms]:
            return Step(instance, place)
    raise AssertionError("a firing is an instance of its rule")

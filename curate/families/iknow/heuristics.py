"""Ways to settle every choice without finding a cheapest world. They are baselines, and coupled items foil them.

Ties go to the first name in the alphabet, so each gives one answer that a generator can select against.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product

from curate.logic.mln.grounding import Closure, Firing, Grounding
from curate.logic.mln.model import Fact, KnowledgeBase
from curate.logic.mln.network import Network
from curate.logic.mln.solver import elimination_or_maxsat

Decision = tuple[str, ...]
"""A subject and a single-valued relation, or else one whole candidate of another relation."""
Picks = Mapping[Decision, Fact | None]
"""The candidate that each decision accepts, if any."""


class Decisions:
    """All that a knowledge base leaves open."""

    def __init__(self, kb: KnowledgeBase, closure: Closure) -> None:
        self.kb, self.closure = kb, closure
        self._weights, self._scale = kb.whole_weights()
        self._known = frozenset(closure.given)

    @cached_property
    def candidates(self) -> dict[Decision, list[Fact]]:
        settled, found = set(map(self._decision, self.closure.given)), dict[Decision, list[Fact]]()
        for fact in sorted(self.closure.facts.keys() - self._known):
            if (decision := self._decision(fact)) not in settled:
                found.setdefault(decision, []).append(fact)
        return found

    def cost(self, picks: Picks) -> float:
        return self._cost(self._groundings, self._world(picks)) / self._scale

    @cached_property
    def blind_cost(self) -> float:
        """The mean cost of the worlds in which each decision takes one of its candidates."""
        total = Fraction()
        for grounding in self._groundings:
            facts = sum(grounding.witnesses, grounding.body)
            cases = list(product(*(self.candidates[decision] for decision in self._touched(facts))))
            broken = sum(grounding.violated({*self._known.intersection(facts), *case}) for case in cases)
            total += Fraction(self._weights[grounding.rule] * broken, len(cases))
        return float(total / self._scale)

    @cached_property
    def vote(self) -> Picks:
        """Each takes the candidate with the most weight of derivations, less that of denials."""
        totals: dict[Fact, int] = defaultdict(int)
        for rule, _, conclusion in self.closure.firings:
            totals[conclusion] += -self._weights[rule] if self.closure.rules[rule].negated else self._weights[rule]
        return {decision: max(facts, key=totals.__getitem__) for decision, facts in self.candidates.items()}

    @cached_property
    def greedy(self) -> Picks:
        """From the vote, change one decision at a time until no such change lowers the cost."""
        picks, world, improved = dict(self.vote), self._world(self.vote), True
        while improved:
            improved = False
            for decision, facts in self.candidates.items():
                costs = {}
                for option in dict.fromkeys((picks[decision], *facts, None)):
                    world.difference_update(facts)
                    world.update(filter(None, [option]))
                    costs[option] = self._cost(self._groundings_of[decision], world)
                best = min(costs, key=costs.__getitem__)
                improved |= best != picks[decision]
                picks[decision] = best
                world.difference_update(facts)
                world.update(filter(None, [best]))
        return picks

    @cached_property
    def consensus(self) -> Picks:
        """Everyone who can takes the same answer to the query's question: the one that then costs least."""
        asked = self.candidates.get(self.kb.query or (), [])
        worlds = [
            {
                **self.vote,
                **{fact[:2]: fact for fact in self.closure.facts if fact[1:] == rival[1:] and self._is_open(fact)},
            }
            for rival in asked
        ]
        return min(worlds, key=self.cost, default=self.vote)

    def neighbourhood(self, decision: Decision) -> Fact | None:
        """What the exact solver picks if it sees only the decisions that share a rule's instance with this one."""
        near = {decision}.union(*self._firings_of[decision].values())
        firings = {
            firing: None
            for each in sorted(near)
            for firing, touched in self._firings_of[each].items()
            if touched <= near
        }
        facts = [fact for each in sorted(near) for fact in self.candidates[each]]
        facts += [fact for _, premises, head in firings for fact in (*premises, head) if fact in self.closure.facts]
        facts += [self._settled[fact[:2]] for fact in facts if fact[:2] in self._settled]
        part = Closure(self.closure.rules, (), dict.fromkeys(facts), list(firings))
        network = Network(part, self._known, self._weights, self.kb.single_valued)
        found = elimination_or_maxsat(network).best()  # the scores on released cards rest on how these break ties
        return next(
            (fact for fact in self.candidates[decision] if found and network.variables[fact] in found.true), None
        )

    def _decision(self, fact: Fact) -> Decision:
        return fact[:2] if fact[1] in self.kb.single_valued else fact

    def _is_open(self, fact: Fact) -> bool:
        return self._decision(fact) in self.candidates

    def _touched(self, facts: Iterable[Fact]) -> frozenset[Decision]:
        return frozenset(self._decision(fact) for fact in facts if self._is_open(fact))

    def _world(self, picks: Picks) -> set[Fact]:
        return {*self._known, *filter(None, picks.values())}

    def _cost(self, groundings: Iterable[Grounding], world: set[Fact]) -> int:
        return sum(self._weights[grounding.rule] for grounding in groundings if grounding.violated(world))

    @cached_property
    def _settled(self) -> dict[Decision, Fact]:
        """The known facts that leave their rivals no room."""
        return {fact[:2]: fact for fact in self.closure.given if fact[1] in self.kb.single_valued}

    @cached_property
    def _groundings(self) -> list[Grounding]:
        return list(self.closure.groundings())

    @cached_property
    def _groundings_of(self) -> dict[Decision, list[Grounding]]:
        found = defaultdict(list)
        for grounding in self._groundings:
            for decision in self._touched(sum(grounding.witnesses, grounding.body)):
                found[decision].append(grounding)
        return found

    @cached_property
    def _firings_of(self) -> dict[Decision, dict[Firing, frozenset[Decision]]]:
        """For each decision, the firings that touch it, each with all the decisions that it touches."""
        found: dict[Decision, dict[Firing, frozenset[Decision]]] = defaultdict(dict)
        for firing in self.closure.firings:
            touched = self._touched((*firing.premises, firing.conclusion))
            for decision in touched:
                found[decision][firing] = touched
        return found

"""The second method: the semantics read literally, for verifiers.

It shares no grounding or solving code with `solver`. It matches the rules by substitution, tries every allowed set of
edits in turn, and finds the cost of each by case analysis.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import combinations, product, takewhile
from math import comb, inf

from curate.errors import InputError
from curate.logic.mln.conditioning import Minimiser, assume
from curate.logic.mln.matching import Match, Matches
from curate.logic.mln.model import MAX_GROUNDINGS, Fact, KnowledgeBase, Query
from curate.logic.mln.sweeping import Penalties, Penalty

MAX_EDIT_SETS = 2000
_HEAVIEST = 1e290  # costs are added to infinity, so they must fit a float


class _Costs:
    """What the worlds of a knowledge base may have to pay, whichever of its new facts or their edits they hold."""

    def __init__(self, kb: KnowledgeBase, distinct: bool) -> None:
        self.rules = [rule.parsed for rule in kb.rules]
        self.weights, self.scale = kb.whole_weights()
        if sum(self.weights) > _HEAVIEST:
            raise InputError("The weights have too many decimal places to be checked by case analysis.")
        self.matches = Matches(self.rules, [*kb.facts, *kb.new_facts], distinct)
        self.minimiser = Minimiser()
        self.breaches: list[Penalty] = [
            (body.union(*heads), frozenset()) if self.rules[rule].negated else (body, frozenset(map(frozenset, heads)))
            for rule, _, body, heads in self.matches.all
        ]
        """For each match, what breaks it."""
        penalties: dict[Penalty, float] = defaultdict(int)
        for match, breach in zip(self.matches.all, self.breaches, strict=True):
            if breach[0] <= self.matches.facts:
                penalties[breach] += self.weights[match.rule]
        self._penalties = {**penalties, **_constraints(self.matches.facts, kb.single_valued)}

    def given(self, facts: Collection[Fact]) -> tuple[frozenset[Fact], Penalties]:
        """All that follows from some facts, and the penalties of the worlds that hold them and nothing beyond that."""
        derivable = frozenset(self.matches.rounds(facts))
        return derivable, assume(self._penalties, frozenset(facts), self.matches.facts - derivable)


def _constraints(facts: Iterable[Fact], single_valued: Collection[str]) -> Penalties:
    rivals = defaultdict(list)
    for fact in facts:
        if fact[1] in single_valued:
            rivals[fact[:2]].append(fact)
    if sum(comb(len(group), 2) for group in rivals.values()) > MAX_GROUNDINGS:
        raise InputError(f"The knowledge base has more than {MAX_GROUNDINGS:,} groundings.")
    return {(frozenset(pair), frozenset()): inf for group in rivals.values() for pair in combinations(group, 2)}


class Reference:
    """Labels one knowledge base. With `distinct`, no grounding may bind two variables to one entity."""

    def __init__(self, kb: KnowledgeBase, distinct: bool = False, costs: _Costs | None = None) -> None:
        self.kb, self._costs = kb, costs or _Costs(kb, distinct)
        self._matches, self._minimiser, self._scale = self._costs.matches, self._costs.minimiser, self._costs.scale
        self._derivable, self._penalties = self._costs.given(kb.facts)
        self._asked = frozenset(fact for fact in self._derivable if fact[:2] == kb.query)
        self.met_reflexive = self._matches.met_reflexive
        """Whether a grounding has two variables on one entity."""

    def with_facts(self, facts: Collection[Fact]) -> "Reference":
        """The same knowledge base with more known facts, which may break a constraint."""
        kb = self.kb.model_copy(update={"facts": (*self.kb.facts, *facts), "new_facts": ()})
        return Reference(kb, costs=self._costs if self._matches.facts.issuperset(facts) else None)

    def is_possible(self) -> bool:
        return self._least < inf

    def cost(self) -> float:
        """The cost of a cheapest world."""
        return self._least / self._scale

    @cached_property
    def _least(self) -> float:
        return self._minimiser.least(self._penalties)

    def cost_with(self, objects: Collection[str]) -> float:
        """The cost of a cheapest world in which the query has these objects and no others."""
        return self._least_with(objects) / self._scale

    def _least_with(self, objects: Collection[str]) -> float:
        true = frozenset(fact for fact in self._asked if fact[2] in objects)
        return self._minimiser.least(assume(self._penalties, true, self._asked - true))

    def broken(self, world: Iterable[Fact]) -> tuple[list[tuple[int, tuple[str, ...]]], float]:
        """The instances that a world breaks, as each one's rule and its entities for x, y and z; and their cost.

        The world must hold derivable facts alone.
        """
        matches = self._broken(frozenset(world))
        found = [(match.rule, tuple(entity for _, entity in sorted(match.binding.items()))) for match in matches]
        return sorted(found), self._weight(matches) / self._scale

    def _broken(self, world: frozenset[Fact]) -> list[Match]:
        return [
            match
            for match, (needs, excuses) in zip(self._matches.all, self._costs.breaches, strict=True)
            if needs <= world and not any(map(world.issuperset, excuses))
        ]

    def _weight(self, matches: Iterable[Match]) -> int:
        return sum(self._costs.weights[match.rule] for match in matches)

    def coupled_choices(self) -> list[Query]:
        """The choices that instances of rules link to the query, itself included, sorted."""
        candidates = Counter(fact[:2] for fact in self._derivable if fact[1] in self.kb.single_valued)
        choices = {each for each, count in candidates.items() if count > 1} - {fact[:2] for fact in self.kb.facts}
        instances = (match.body.union(head) for match in self._matches.all for head in match.heads)
        groups = [{fact[:2] for fact in facts} & choices for facts in instances if facts <= self._derivable]
        reached, size = {each for each in choices if each == self.kb.query}, 0
        while size < len(reached):
            size = len(reached)
            for group in groups:
                reached |= set() if reached.isdisjoint(group) else group
        return sorted(reached)

    def derivable(self) -> list[Fact]:
        """The known facts and all that forward chaining gives."""
        return sorted(self._derivable)

    def objects(self) -> list[str]:
        """The objects that forward chaining gives the query."""
        return sorted(fact[2] for fact in self._asked)

    def answer(self) -> tuple[tuple[str, ...], float | None]:
        """The query's objects in some cheapest world, and the margin (as `solver.Answer` has them)."""
        query = self.kb.query
        if query and query[1] in self.kb.single_valued and all(fact[:2] != query for fact in self.kb.facts):
            costs = {name: self._least_with([name]) for name in self.objects()}
            first, *others = sorted([*costs.values(), self._least_with([])])
            margin = (others[0] - first) / self._scale if others else None
            return tuple(name for name, cost in costs.items() if cost == first), margin
        least, answers, gaps = self._least, [], []
        for fact in sorted(self._asked):
            one = frozenset([fact])
            holding = self._minimiser.least(assume(self._penalties, one))
            lacking = inf if fact in self.kb.facts else self._minimiser.least(assume(self._penalties, frozenset(), one))
            answers += [fact[2]] if holding == least else []
            gaps.append(max(holding, lacking) - least)
        gap = min(gaps, default=inf)
        return tuple(answers), None if gap == inf else gap / self._scale

    def single_addition(self) -> str | None:
        """The answer by the paper's equation 3, or None if no one object is best."""
        if self.kb.query is None:
            return None
        relation = self.kb.query[1]
        closed = frozenset(self._matches.rounds(self.kb.facts, withhold=lambda fact: fact[1] == relation))
        # "Add nothing" (None) stands for all the objects that no rule derives.
        worlds: dict[str | None, frozenset[Fact]] = {None: closed}
        worlds |= {fact[2]: closed | {fact} for fact in self._asked}
        costs = {name: self._weight(self._broken(world)) for name, world in worlds.items()}
        best, *others = sorted(costs, key=costs.__getitem__)
        return best if all(costs[other] > costs[best] for other in others) else None

    def rule_answers(self) -> list[list[str]]:
        """For each rule, the objects that it concludes for the query from the known and derivable facts."""
        answers = [set[str]() for _ in self.kb.rules]
        for rule, premises, conclusion in self._matches.derivations:
            if conclusion in self._asked and premises <= self._derivable:
                answers[rule].add(conclusion[2])
        return [sorted(names) for names in answers]

    def depth(self, goal: Fact) -> int:
        """Rule applications in a row behind the longest of the arguments for a fact that do not assume it."""
        rounds = self._matches.rounds(self.kb.facts, withhold=lambda fact: fact == goal)
        return max(
            (
                1 + rounds[premise]
                for _, premises, conclusion in self._matches.derivations
                if conclusion == goal and rounds.keys() >= premises
                for premise in premises - {goal}
            ),
            default=0,
        )

    def rectifications(self) -> tuple[tuple[Fact, ...], ...]:
        """Every best rectification, sorted, each as its sorted edited facts."""
        if not self.kb.new_facts:
            return ((),)
        ranks: dict[tuple[Fact, ...], tuple[float, int]] = {}
        for tried, edits in enumerate(self._edit_sets()):
            if tried > MAX_EDIT_SETS:
                raise InputError(f"The knowledge base allows more than {MAX_EDIT_SETS:,} sets of edits.")
            made = tuple(sorted(set(edits.values())))
            if len(made) == len(edits):
                rank = self._least_after(edits), len(made)
                ranks[made] = min(rank, ranks.get(made, rank))
        best = min(ranks.values())
        return tuple(sorted(made for made, rank in ranks.items() if rank == best and rank[0] < inf))

    def single_edits(self) -> list[tuple[Fact, float | None]]:
        """Each allowed edit, sorted, and the least cost with it alone; None where that breaks a constraint."""
        alone = [edits for edits in takewhile(lambda edits: len(edits) < 2, self._edit_sets()) if edits]
        costs = sorted((new, self._least_after(edits)) for edits in alone for new in edits.values())
        return [(fact, cost / self._scale if cost < inf else None) for fact, cost in costs]

    def _least_after(self, edits: dict[Fact, Fact]) -> float:
        new = [edits.get(fact, fact) for fact in self.kb.new_facts]
        return self._minimiser.least(self._costs.given([*self.kb.facts, *new])[1])

    def _edit_sets(self) -> Iterator[dict[Fact, Fact]]:
        stated, options = {*self.kb.facts, *self.kb.new_facts}, {}
        for old in self.kb.new_facts:
            others = [fact for fact in self.kb.new_facts if fact != old]
            derivable = self._matches.rounds([*self.kb.facts, *others]).keys()
            if found := sorted(fact for fact in derivable - stated if fact[:2] == old[:2]):
                options[old] = found
        for size in range(min(self.kb.budget, len(options)) + 1):
            for olds in combinations(options, size):
                for news in product(*(options[old] for old in olds)):
                    yield dict(zip(olds, news, strict=True))

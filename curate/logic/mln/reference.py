"""The second method: the semantics read literally, for verifiers.

It shares no grounding or solving code with `solver`. It matches rules by substitution, round after round, tries
every allowed set of edits in turn, and finds the cost of each by case analysis.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import combinations, product, takewhile
from math import inf

from curate.errors import InputError
from curate.logic.mln.conditioning import Minimiser, assume
from curate.logic.mln.model import MAX_GROUNDINGS, Fact, KnowledgeBase, Query
from curate.logic.mln.sweeping import Penalties, Penalty
from curate.logic.rules import Atom, Rule

MAX_EDIT_SETS = 2000
_HEAVIEST = 1e290  # costs are added to infinity, so they must fit a float

Binding = dict[str, str]


class _Table:
    """Facts, found by relation and by whichever ends are known."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.facts: set[Fact] = set()
        self._rows: dict[tuple[str | None, str, str | None], list[Fact]] = {}
        self.add(facts)

    def copy(self) -> "_Table":
        other = _Table()
        other.facts, other._rows = self.facts.copy(), {key: rows.copy() for key, rows in self._rows.items()}
        return other

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.facts.add(fact)
            for key in ((None, fact[1], None), (fact[0], fact[1], None), (None, fact[1], fact[2])):
                self._rows.setdefault(key, []).append(fact)

    def extend(self, bindings: list[Binding], *atoms: Atom) -> list[Binding]:
        """Bind the atoms' variables in every way that makes them facts. Each atom must have a variable unbound."""
        for relation, subject, object_ in atoms:
            longer = []
            for binding in bindings:
                rows = self._rows.get((binding.get(subject), relation, binding.get(object_)), ())
                longer += [{**binding, subject: row[0], object_: row[2]} for row in rows]
                if len(longer) > MAX_GROUNDINGS:
                    raise InputError(f"The knowledge base has more than {MAX_GROUNDINGS:,} groundings.")
            bindings = longer
        return bindings


def _fact(atom: Atom, binding: Binding) -> Fact:
    return binding[atom.subject], atom.relation, binding[atom.object]


class Reference:
    """Labels one knowledge base. With `distinct`, no grounding may bind two variables to one entity."""

    def __init__(self, kb: KnowledgeBase, distinct: bool = False) -> None:
        self.kb, self._distinct = kb, distinct
        self.met_reflexive = False
        """Whether any grounding so far had two variables on one entity."""
        self._rules = [rule.parsed for rule in kb.rules]
        self._weights, self._scale = kb.whole_weights()
        if sum(self._weights) > _HEAVIEST:
            raise InputError("The weights have too many decimal places to be checked by case analysis.")
        self._minimiser = Minimiser()
        self._known, _ = self._chain(kb.facts)
        self._penalties = self._costs(self._known, kb.facts)

    def with_facts(self, facts: Iterable[Fact]) -> "Reference":
        """The same knowledge base with more known facts, which may break a constraint."""
        return Reference(self.kb.model_copy(update={"facts": (*self.kb.facts, *facts), "new_facts": ()}))

    def is_possible(self) -> bool:
        return self._minimiser.least(self._penalties) < inf

    def cost(self) -> float:
        """The cost of a cheapest world."""
        return self._minimiser.least(self._penalties) / self._scale

    def cost_with(self, objects: Collection[str]) -> float:
        """The cost of a cheapest world in which the query has these objects and no others."""
        return self._least_with(objects) / self._scale

    def _least_with(self, objects: Collection[str]) -> float:
        asked = frozenset(fact for fact in self._known.facts if fact[:2] == self.kb.query)
        true = frozenset(fact for fact in asked if fact[2] in objects)
        return self._minimiser.least(assume(self._penalties, true, asked - true))

    def broken(self, world: Collection[Fact]) -> tuple[list[tuple[int, tuple[str, ...]]], float]:
        """The instances that a world breaks, as each one's rule and its entities for x, y and z; and their cost."""
        table, found = _Table(world), []
        for number, rule in enumerate(self._rules):
            for binding in table.extend([{}], *rule.body):
                ways = table.extend([binding], rule.head[0]) if len(rule.head) == 2 else [binding]
                if any(_fact(rule.head[-1], way) in table.facts for way in ways) == rule.negated:
                    found.append((number, tuple(binding[variable] for variable in sorted(binding))))
        return sorted(found), sum(self._weights[number] for number, _ in found) / self._scale

    def coupled_choices(self) -> list[Query]:
        """The choices that instances of rules link to the query, itself included, sorted."""
        candidates = Counter(fact[:2] for fact in self._known.facts if fact[1] in self.kb.single_valued)
        choices = {each for each, count in candidates.items() if count > 1} - {fact[:2] for fact in self.kb.facts}
        groups = []
        for rule in self._rules:
            for binding in self._known.extend([{}], *rule.atoms[:-1]):
                facts = {_fact(atom, binding) for atom in rule.atoms}
                if facts <= self._known.facts:
                    groups.append({fact[:2] for fact in facts} & choices)
        reached, size = {each for each in choices if each == self.kb.query}, 0
        while size < len(reached):
            size = len(reached)
            for group in groups:
                reached |= set() if reached.isdisjoint(group) else group
        return sorted(reached)

    def derivable(self) -> list[Fact]:
        """The known facts and all that forward chaining gives."""
        return sorted(self._known.facts)

    def objects(self) -> list[str]:
        """The objects that forward chaining gives the query."""
        return sorted(fact[2] for fact in self._known.facts if fact[:2] == self.kb.query)

    def answer(self) -> tuple[tuple[str, ...], float | None]:
        """The query's objects in some cheapest world, and the margin (as `solver.Answer` has them)."""
        query = self.kb.query
        if query and query[1] in self.kb.single_valued and all(fact[:2] != query for fact in self.kb.facts):
            costs = {name: self._least_with([name]) for name in self.objects()}
            first, *others = sorted([*costs.values(), self._least_with([])])
            margin = (others[0] - first) / self._scale if others else None
            return tuple(name for name, cost in costs.items() if cost == first), margin
        least, answers, gaps = self._minimiser.least(self._penalties), [], []
        for fact in sorted(fact for fact in self._known.facts if fact[:2] == self.kb.query):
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
        subject, relation = self.kb.query
        closed, _ = self._chain(self.kb.facts, withhold=lambda fact: fact[1] == relation)
        # "Add nothing" (None) stands for all the objects that no rule derives.
        tried: dict[str | None, set[Fact]] = {name: {(subject, relation, name)} for name in self.objects()}
        tried[None] = set()
        costs, soft = {}, self._costs(self._known, self.kb.facts, hard=False)
        for name, extra in tried.items():
            world = closed.facts | extra
            costs[name] = sum(
                weight
                for (needs, excuses), weight in soft.items()
                if needs <= world and not any(excuse <= world for excuse in excuses)
            )
        best, *others = sorted(costs, key=costs.__getitem__)
        return best if all(costs[other] > costs[best] for other in others) else None

    def rule_answers(self) -> list[list[str]]:
        """For each rule, the objects that it concludes for the query from the known and derivable facts."""
        return [
            sorted({fact[2] for _, fact in self._conclusions(rule, self._known) if fact[:2] == self.kb.query})
            for rule in self._rules
        ]

    def depth(self, goal: Fact) -> int:
        """Rule applications in a row behind the longest of the arguments for a fact that do not assume it."""
        table, rounds = self._chain(self.kb.facts, withhold=lambda fact: fact == goal)
        return max(
            (
                1 + rounds[_fact(atom, binding)]
                for rule in self._rules
                for binding, fact in self._conclusions(rule, table)
                if fact == goal
                for atom in rule.atoms
                if _fact(atom, binding) != goal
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
        return self._minimiser.least(self._costs(self._chain_on(new), [*self.kb.facts, *new]))

    def _edit_sets(self) -> Iterator[dict[Fact, Fact]]:
        stated, options = {*self.kb.facts, *self.kb.new_facts}, {}
        for old in self.kb.new_facts:
            table = self._chain_on(set(self.kb.new_facts) - {old})
            if found := sorted(fact for fact in table.facts - stated if fact[:2] == old[:2]):
                options[old] = found
        for size in range(min(self.kb.budget, len(options)) + 1):
            for olds in combinations(options, size):
                for news in product(*(options[old] for old in olds)):
                    yield dict(zip(olds, news, strict=True))

    def _match(self, table: _Table, bindings: list[Binding], *atoms: Atom) -> list[Binding]:
        found = table.extend(bindings, *atoms)
        proper = [binding for binding in found if len(set(binding.values())) == len(binding)]
        self.met_reflexive |= len(proper) < len(found)
        return proper if self._distinct else found

    def _conclusions(self, rule: Rule, table: _Table) -> list[tuple[Binding, Fact]]:
        if rule.negated:
            return []
        bindings = self._match(table, [{}], *rule.body)
        if len(rule.head) == 1:
            return [(binding, _fact(rule.head[0], binding)) for binding in bindings]
        return [
            (binding, _fact(missing, binding))
            for present, missing in (rule.head, rule.head[::-1])
            for binding in self._match(table, bindings, present)
        ]

    def _chain_on(self, new: Iterable[Fact]) -> _Table:
        """All that follows from the known facts and some new ones. Read it only: it may be the known facts' own."""
        fresh = set(new) - self._known.facts
        return self._chain(fresh, onto=self._known.copy())[0] if fresh else self._known

    def _chain(
        self, given: Iterable[Fact], withhold: Callable[[Fact], bool] | None = None, onto: _Table | None = None
    ) -> tuple[_Table, dict[Fact, int]]:
        """All that follows from the facts, and the round in which each first does."""
        table, rounds, fresh, number = onto or _Table(), dict[Fact, int](), set(given), 0
        while fresh:
            table.add(fresh)
            rounds |= dict.fromkeys(fresh, number)
            changed, number = {fact[1] for fact in fresh}, number + 1
            fresh = {
                fact
                for rule in self._rules
                if any(atom.relation in changed for atom in (rule.body if len(rule.head) == 1 else rule.atoms))
                for _, fact in self._conclusions(rule, table)
                if fact not in table.facts and not (withhold and withhold(fact))
            }
            if len(table.facts) + len(fresh) > MAX_GROUNDINGS:
                raise InputError(f"The knowledge base has more than {MAX_GROUNDINGS:,} facts to consider.")
        return table, rounds

    def _costs(self, table: _Table, given: Collection[Fact], hard: bool = True) -> Penalties:
        """What a world of the given facts and some others from the table may have to pay."""
        penalties: dict[Penalty, float] = {}
        for rule, weight in zip(self._rules, self._weights, strict=True):
            for binding in self._match(table, [{}], *rule.body):
                needs = frozenset([_fact(atom, binding) for atom in (rule.atoms if rule.negated else rule.body)])
                if not needs <= table.facts:
                    continue
                ways = [] if rule.negated else [binding]
                if len(rule.head) == 2:  # where one half of a witness is in the table, so is the other
                    ways = self._match(table, ways, rule.head[0])
                key = needs, frozenset([frozenset([_fact(atom, way) for atom in rule.head]) for way in ways])
                penalties[key] = penalties.get(key, 0) + weight
        for relation in self.kb.single_valued if hard else ():
            for pair in table.extend([{}], Atom(relation, "x", "y"), Atom(relation, "x", "z")):
                if pair["y"] < pair["z"]:
                    both = frozenset([(pair["x"], relation, pair["y"]), (pair["x"], relation, pair["z"])])
                    penalties[both, frozenset()] = inf
        return assume(penalties, frozenset(given))

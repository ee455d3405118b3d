"""Forward chaining, and the groundings that a world can violate."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from curate.errors import InputError
from curate.logic.mln.model import MAX_GROUNDINGS, Fact
from curate.logic.rules import Atom, Rule


class Inference(NamedTuple):
    """One way to apply a rule. An existential rule has two: its body and either half give the other half."""

    premises: tuple[Atom, ...]
    conclusion: Atom


class Firing(NamedTuple):
    """An inference on entities. `rule` is the rule's position; if it is negated, it denies the conclusion."""

    rule: int
    premises: tuple[Fact, ...]
    conclusion: Fact

    @property
    def reflexive(self) -> bool:
        """Whether two variables stand for one entity."""
        return any(subject == object_ for subject, _, object_ in (*self.premises, self.conclusion))


_firing = partial(tuple.__new__, Firing)
"""Twice as quick as `Firing`, of which a generator makes thousands for each item."""


class Grounding(NamedTuple):
    """Violated in a world that holds all of `body`, and all of no witness."""

    rule: int
    body: tuple[Fact, ...]
    witnesses: tuple[tuple[Fact, ...], ...]

    def violated(self, world: Collection[Fact]) -> bool:
        holds = world.__contains__
        return all(map(holds, self.body)) and not any(all(map(holds, witness)) for witness in self.witnesses)


def inferences(rule: Rule) -> list[Inference]:
    if len(rule.head) == 1:
        return [Inference(rule.body, rule.head[0])]
    return [Inference((*rule.body, other), half) for half, other in (rule.head, rule.head[::-1])]


@dataclass(frozen=True)
class Closure:
    """The given facts, then all that forward chaining derives, in a fixed order; and every firing among them."""

    rules: tuple[Rule, ...]
    given: tuple[Fact, ...]
    facts: dict[Fact, None]
    firings: list[Firing]

    def objects(self, subject: str, relation: str) -> list[str]:
        return [fact[2] for fact in self.facts if fact[0] == subject and fact[1] == relation]

    def derivable_from(self, given: Iterable[Fact]) -> set[Fact]:
        """The closure of some of its facts, without grounding again."""
        reached, size = set(given), -1
        deriving = [firing for firing in self.firings if not self.rules[firing.rule].negated]
        while size < len(reached):
            size = len(reached)
            for _, premises, conclusion in deriving:
                if reached.issuperset(premises):
                    reached.add(conclusion)
        return reached

    def rounds(self, withhold: Callable[[Fact], bool]) -> dict[Fact, int]:
        """The round in which each fact is first derived (0 if given), when some facts are never derived."""
        reached = dict.fromkeys(self.given, 0)
        waiting = [f for f in self.firings if not self.rules[f.rule].negated and not withhold(f.conclusion)]
        number = 0
        while waiting := [f for f in waiting if f.conclusion not in reached]:
            number += 1
            fresh = {f.conclusion: number for f in waiting if all(premise in reached for premise in f.premises)}
            if not fresh:
                break
            reached |= fresh
        return reached

    def depth(self, goal: Fact) -> int:
        """Rule applications in a row behind the longest of the arguments for a candidate that do not assume it."""
        rounds = self.rounds(withhold=lambda fact: fact == goal)
        return max(
            1 + max(rounds[premise] for premise in premises)
            for rule, premises, conclusion in self.firings
            if conclusion == goal and not self.rules[rule].negated and all(premise in rounds for premise in premises)
        )

    def groundings(self) -> Iterator[Grounding]:
        witnesses: dict[tuple[int, Fact], dict[tuple[Fact, ...], None]] = {
            (number, fact): {}
            for number, rule in enumerate(self.rules)
            if len(rule.head) == 2
            for fact in self.facts
            if fact[1] == rule.body[0].relation
        }
        for number, premises, conclusion in self.firings:
            rule = self.rules[number]
            if len(rule.head) == 2:
                witnesses[number, premises[0]][tuple(sorted((premises[1], conclusion)))] = None
            elif not rule.negated:
                yield Grounding(number, premises, ((conclusion,),))
            elif conclusion in self.facts:
                yield Grounding(number, (*premises, conclusion), ())
        for (number, fact), pairs in witnesses.items():
            yield Grounding(number, (fact,), tuple(pairs))


class _Trigger(NamedTuple):
    """An inference, seen from one premise. Its other fields are positions in a fact, or in two joined facts."""

    rule: int
    derives: bool
    first: bool
    join: tuple[int, str, int] | None
    """Where this fact has the shared variable, the other premise's relation, and where that has the variable."""
    conclusion: tuple[int, str, int]


@lru_cache(maxsize=16384)
def _triggers(number: int, rule: Rule) -> list[tuple[str, _Trigger]]:
    """Each with the relation of the facts that set it off."""
    triggers = []
    for premises, head in inferences(rule):
        layout = [name for atom in premises for name in (atom.subject, None, atom.object)]
        conclusion = layout.index(head.subject), head.relation, layout.index(head.object)
        for place, atom in enumerate(premises):
            join = None
            if len(premises) == 2:
                other = premises[1 - place]
                (shared,) = set(atom.variables) & set(other.variables)
                join = 2 * atom.variables.index(shared), other.relation, 2 * other.variables.index(shared)
            triggers.append((atom.relation, _Trigger(number, not rule.negated, place == 0, join, conclusion)))
    return triggers


def close(rules: Sequence[Rule], facts: Iterable[Fact]) -> Closure:
    """Chain forward to the fixed point. Raises `InputError` beyond `MAX_GROUNDINGS`."""
    triggers = defaultdict(list)
    for number, rule in enumerate(rules):
        for relation, trigger in _triggers(number, rule):
            triggers[relation].append(trigger)
    found = dict.fromkeys(facts)
    given, queue = tuple(found), list(found)
    seen: dict[tuple[str, int, str], list[Fact]] = defaultdict(list)
    firings: list[Firing] = []
    # An existential rule has a grounding for each fact of its body, whether or not it fires.
    asking, demands = [rule.body[0].relation for rule in rules if len(rule.head) == 2], 0
    for fact in queue:  # which grows: each fact is joined once, with itself and those before it
        start, name, end = fact
        if name not in triggers:
            continue
        seen[name, 0, start].append(fact)
        seen[name, 2, end].append(fact)
        demands += asking.count(name)
        for number, derives, first, join, (subject, relation, object_) in triggers[name]:
            if not (others := seen.get((join[1], join[2], fact[join[0]])) if join else (fact,)):
                continue
            for other in others:
                if first:
                    body, names = (fact, other) if join else (fact,), fact + other
                elif other != fact:
                    body, names = (other, fact), other + fact
                else:
                    continue
                conclusion = names[subject], relation, names[object_]
                firings.append(_firing((number, body, conclusion)))
                if derives and conclusion not in found:
                    found[conclusion] = None
                    queue.append(conclusion)
            if len(firings) > MAX_GROUNDINGS:
                break
        if len(firings) > MAX_GROUNDINGS or demands > MAX_GROUNDINGS:
            raise InputError(
                f"The knowledge base has more than {MAX_GROUNDINGS:,} groundings. Use fewer facts or rules."
            )
    return Closure(tuple(rules), given, found, firings)

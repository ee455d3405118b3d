"""The reference method's own grounding: rules are matched by substitution, round after round."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from curate.errors import InputError
from curate.logic.mln.model import MAX_GROUNDINGS, Fact
from curate.logic.rules import Atom, Rule

Binding = dict[str, str]


class Match(NamedTuple):
    """A rule whose body is filled in with facts."""

    rule: int
    binding: Binding
    body: frozenset[Fact]
    heads: list[tuple[Fact, ...]]
    """Its head, filled in. An existential rule has one for each witness of which a half is among the facts."""


class Derivation(NamedTuple):
    rule: int
    premises: frozenset[Fact]
    conclusion: Fact


class _Table:
    """Facts, found by relation and by whichever ends are known."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str | None, str, str | None], list[Fact]] = {}

    def add(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            for key in ((None, fact[1], None), (fact[0], fact[1], None), (None, fact[1], fact[2])):
                self._rows.setdefault(key, []).append(fact)

    def extend(self, bindings: list[Binding], *atoms: Atom) -> list[Binding]:
        """Bind the atoms' variables in every way that makes them facts. Each atom must have a variable unbound."""
        for relation, subject, object_ in atoms:
            longer = []
            for binding in bindings:
                for row in self._rows.get((binding.get(subject), relation, binding.get(object_)), ()):
                    longer.append({**binding, subject: row[0], object_: row[2]})
                if len(longer) > MAX_GROUNDINGS:
                    raise InputError(f"The knowledge base has more than {MAX_GROUNDINGS:,} groundings.")
            bindings = longer
        return bindings


def _filled(atoms: Iterable[Atom], binding: Binding) -> list[Fact]:
    return [(binding[subject], relation, binding[object_]) for relation, subject, object_ in atoms]


class Matches:
    """All that follows from some facts, and every match of a rule among that.

    With `distinct`, no match binds two variables to one entity.
    """

    def __init__(self, rules: Sequence[Rule], given: Iterable[Fact], distinct: bool = False) -> None:
        self._rules, self._distinct, self._table = rules, distinct, _Table()
        self.met_reflexive = False
        """Whether two variables could stand for one entity."""
        facts, fresh, of_rule = set[Fact](), set(given), dict[int, list[Match]]()
        while fresh:
            facts |= fresh
            self._table.add(fresh)
            changed, fresh = {fact[1] for fact in fresh}, set()
            for number, rule in enumerate(rules):
                if any(atom.relation in changed for atom in (rule.body if len(rule.head) == 1 else rule.atoms)):
                    of_rule[number] = self._matches(number, rule)
                    if not rule.negated:
                        fresh.update(fact for match in of_rule[number] for head in match.heads for fact in head)
            fresh -= facts
            if len(facts) + len(fresh) > MAX_GROUNDINGS:
                raise InputError(f"The knowledge base has more than {MAX_GROUNDINGS:,} facts to consider.")
        self.facts = frozenset(facts)
        self.all = [match for number in sorted(of_rule) for match in of_rule[number]]

    @cached_property
    def derivations(self) -> list[Derivation]:
        """An existential rule derives either half of a witness from its body and the other half."""
        return [
            Derivation(number, body.union(head[:place], head[place + 1 :]), conclusion)
            for number, _, body, heads in self.all
            if not self._rules[number].negated
            for head in heads
            for place, conclusion in enumerate(head)
        ]

    def rounds(self, given: Collection[Fact], withhold: Callable[[Fact], bool] | None = None) -> dict[Fact, int]:
        """All that follows from some of the facts, each with the round in which it first does."""
        rounds, number = dict.fromkeys(given, 0), 0
        waiting = [each for each in self.derivations if not (withhold and withhold(each.conclusion))]
        while fresh := {fact for _, premises, fact in waiting if fact not in rounds and rounds.keys() >= premises}:
            number += 1
            rounds |= dict.fromkeys(fresh, number)
        return rounds

    def _matches(self, number: int, rule: Rule) -> list[Match]:
        matches, count = [], 0
        for binding in self._bind({}, *rule.body):
            ways = [way for half in rule.head for way in self._bind(binding, half)] if rule.head[1:] else [binding]
            if (count := count + len(ways)) > 2 * MAX_GROUNDINGS:  # a witness is found by each of its halves
                raise InputError(f"The knowledge base has more than {MAX_GROUNDINGS:,} groundings.")
            heads = list({tuple(_filled(rule.head, way)) for way in ways})
            matches.append(Match(number, binding, frozenset(_filled(rule.body, binding)), heads))
        return matches

    def _bind(self, binding: Binding, *atoms: Atom) -> list[Binding]:
        found = self._table.extend([binding], *atoms)
        proper = [each for each in found if len(set(each.values())) == len(each)]
        self.met_reflexive |= len(proper) < len(found)
        return proper if self._distinct else found

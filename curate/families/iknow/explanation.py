"""A proof in English, as version 2 of the renderer writes it. Once released, its output never changes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby

from curate.logic.mln.model import Fact, KnowledgeBase
from curate.logic.mln.proof import Instance, Proof, Step, World

_MOST_SPELLED_OUT = 20
"""A world of like choices that breaks more instances than this has them listed by rule, and not in a sentence each."""


class Explainer:
    """Writes the proofs of one knowledge base. `say` puts a fact in words."""

    def __init__(self, kb: KnowledgeBase, say: Callable[[Fact], str]) -> None:
        self._kb, self._say = kb, say

    def answer(self, proof: Proof) -> str:
        best, *others = proof.worlds
        shown = [world for place, world in enumerate(proof.worlds) if place < 2 or world.answers(self._kb)]
        lines = self._arguments(proof.steps)
        if len(best.broken) > _MOST_SPELLED_OUT and len({fact[1] for fact in best.accepted}) == 1:
            lines += [self.world(best), *(self._changes(best, other) for other in shown[1:])]
        else:
            by_name = sorted(shown, key=lambda world: (not world.answers(self._kb), world.answers(self._kb)))
            lines += self._compared(proof.steps, [(f"With {self._answer(world)}", world) for world in by_name])
        lines += [f"With no answer, the least cost is {_number(world.cost)}." for world in others if world not in shown]
        if tied := [world for world in others if world.cost == best.cost]:
            lines.append(f"So there is a tie between {_listed(self._answer(world) for world in (best, *tied))}.")
        elif others:
            margin = _number(others[0].cost - best.cost)
            lines.append(f"So the cheapest world has {self._answer(best)}, by a margin of {margin}.")
        return "\n".join(lines)

    def rectification(self, proof: Proof, edits: Sequence[Fact]) -> str:
        numbers = {fact[:2]: number for number, fact in enumerate(self._kb.new_facts, 1)}
        changes = _listed(
            f"new fact {numbers[fact[:2]]} becomes {self._say(fact)}"
            for fact in sorted(edits, key=lambda fact: numbers[fact[:2]])
        )
        lines, (best, *stated) = self._arguments(proof.steps), proof.worlds
        if not edits:
            lines += self._compared(proof.steps, [("With the new facts as stated", best)])
        elif stated:
            lines += self._compared(proof.steps, [("With the new facts as stated", stated[0]), (f"If {changes}", best)])
        else:
            lines += [
                "As stated, the new facts break a constraint.",
                *self._compared(proof.steps, [(f"If {changes}", best)]),
            ]
        if len(proof.single_edits) > (len(edits) == 1):
            lines.append("These are all the allowed edits, each with the least cost if it is made alone:")
            for fact, cost in sorted(proof.single_edits, key=lambda each: numbers[each[0][:2]]):
                outcome = "a constraint is broken" if cost is None else _number(cost)
                lines.append(f"- new fact {numbers[fact[:2]]} to {self._say(fact)}: {outcome}.")
        if not edits:
            return "\n".join([*lines, "No edit costs less, so none is needed."])
        allowed = _count(self._kb.budget, "edit")
        lines.append(f"No other choice of up to {allowed} costs less, or as little with fewer edits.")
        return "\n".join([*lines, f"So {changes}."])

    def world(self, world: World) -> str:
        """A large world in full."""
        subjects = defaultdict(list)
        for subject, relation, object_ in world.accepted:
            subjects[relation, object_].append(subject)
        lines = ["A cheapest world accepts:"]
        lines += [f"- {self._say(('[X]', *end))} for [X] = {', '.join(subjects[end])}" for end in sorted(subjects)]
        lines += ["It breaks these instances. Each names a subject, any go-between, and the value at stake:"]
        lines += self._by_rule(world.broken)
        return "\n".join([*lines, f"So it costs {_number(world.cost)}, and no world costs less."])

    def _arguments(self, steps: Sequence[Step]) -> list[str]:
        lines = ["The arguments:"] if steps else []
        for step in steps:
            (premises, conclusion), rule = step.parts(self._kb), self._rule(step.instance.rule)
            if len(self._kb.rules[step.instance.rule].parsed.head) == 2:
                condition, half = map(self._say, premises)
                lines.append(
                    f"- Since {condition}, {rule} asks for two facts about some one entity. {half} is one of them, "
                    f"so the rule gives the other: {self._say(conclusion)}."
                )
            else:
                lines.append(f"- {rule} gives {self._say(conclusion)} from {self._all(premises)}.")
        return lines

    def _compared(self, steps: Sequence[Step], cases: Sequence[tuple[str, World]]) -> list[str]:
        """Small worlds side by side, less what they all share."""
        worlds = [world for _, world in cases]
        accepted_by_all = set.intersection(*(set(world.accepted) for world in worlds)) if worlds[1:] else set()
        broken_by_all = set.intersection(*(set(world.broken) for world in worlds)) if worlds[1:] else set()
        shared_cost, lines = self._cost(broken_by_all), []
        apart = {instance for world in worlds for instance in world.broken} - broken_by_all
        cited = {fact for instance in (*apart, *(step.instance for step in steps)) for fact in instance.facts(self._kb)}
        if bearing := sorted(accepted_by_all & cited):
            others = ", among other candidates" if accepted_by_all - cited else ""
            lines.append(f"Each world below accepts {self._all(bearing)}{others}.")
        elif accepted_by_all:
            lines.append("Candidates that all the worlds below accept are left out.")
        if broken_by_all:
            shared = "; ".join(
                f"{self._rule(rule)} for {_tallied(instance.entities[0] for instance in own)}"
                for rule, own in groupby(sorted(broken_by_all), key=lambda instance: instance.rule)
            )
            lines.append(f"Each world below pays {_number(shared_cost)} for instances that they all break: {shared}.")
        for opening, world in cases:
            accepted = [fact for fact in world.accepted if fact not in accepted_by_all]
            broken = [instance for instance in world.broken if instance not in broken_by_all]
            accepts = f"accepts {self._all(accepted)}, and " if accepted else ""
            breaks = "breaks:" if broken else f"breaks nothing{' else' if broken_by_all else ''}."
            lines.append(f"{opening}, the cheapest world {accepts}{breaks}")
            lines += [f"- {self._rule(instance.rule)}: {self._breach(instance)}." for instance in broken]
            parts = [_number(self._kb.rules[instance.rule].weight) for instance in broken]
            parts += [_number(shared_cost)] if broken_by_all else []
            lines.append(f"Its cost is {' + '.join(parts) + ' = ' if parts[1:] else ''}{_number(world.cost)}.")
        return lines

    def _changes(self, best: World, other: World) -> str:
        """A large world, by how it differs from the cheapest."""
        taken = sorted(set(other.accepted) - set(best.accepted))
        dropped = sorted(set(best.accepted) - set(other.accepted))
        lines = [f"With {self._answer(other)}, the cheapest world differs from that one as follows."]
        lines += [f"It {verb} {self._all(facts)}." for verb, facts in (("drops", dropped), ("accepts", taken)) if facts]
        more, fewer = set(other.broken) - set(best.broken), set(best.broken) - set(other.broken)
        lines += ["It also breaks:", *self._by_rule(more)] if more else []
        lines += ["It no longer breaks:", *self._by_rule(fewer)] if fewer else []
        sums = f"{_number(best.cost)} + {_number(self._cost(more))} - {_number(self._cost(fewer))}"
        return "\n".join([*lines, f"Its cost is {sums} = {_number(other.cost)}."])

    def _by_rule(self, instances: Collection[Instance]) -> list[str]:
        lines = []
        for rule in sorted({instance.rule for instance in instances}):
            own = sorted(instance for instance in instances if instance.rule == rule)
            cases = ", ".join(f"({', '.join(instance.entities)})" for instance in own)
            lines.append(
                f"- {self._rule(rule)} in {_count(len(own), 'instance')}, costing {_number(self._cost(own))}: {cases}"
            )
        return lines

    def _breach(self, instance: Instance) -> str:
        rule, facts = self._kb.rules[instance.rule].parsed, instance.facts(self._kb)
        conditions = f"{self._all(facts[: len(rule.body)])} {'holds' if len(rule.body) == 1 else 'hold'}"
        if len(rule.head) == 2:
            return f"{conditions}, but no entity has both of the facts that the rule then asks for"
        if rule.negated:
            return f"{conditions}, and so does {self._say(facts[-1])}, which the rule denies"
        return f"{conditions}, but {self._say(facts[-1])} does not"

    def _answer(self, world: World) -> str:
        names = world.answers(self._kb)
        return f"the answer {_listed(names)}" if names else "no answer"

    def _rule(self, number: int) -> str:
        return f"R{number + 1} (weight {self._kb.rules[number].weight})"

    def _cost(self, instances: Iterable[Instance]) -> float:
        weights, scale = self._kb.whole_weights()
        return sum(weights[instance.rule] for instance in instances) / scale

    def _all(self, facts: Iterable[Fact]) -> str:
        return _listed(map(self._say, facts))


def _listed(parts: Iterable[str]) -> str:
    *first, last = list(parts) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def _tallied(names: Iterable[str]) -> str:
    return _listed(name if times == 1 else f"{name} ({times} times)" for name, times in Counter(names).items())


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _number(value: float) -> str:
    return f"{round(value, 9) or value:.12g}"

"""Checks of all that a proof cites, by the reference method. Each function yields what is wrong."""

from collections.abc import Collection, Iterator, Sequence

from curate.logic.mln.model import Fact, KnowledgeBase, Query
from curate.logic.mln.proof import Proof, Step, World
from curate.logic.mln.reference import Reference


def answer_faults(reference: Reference, proof: Proof) -> Iterator[str]:
    """For a query of a single-valued relation that no known fact answers."""
    kb = reference.kb
    assert kb.query is not None
    yield from _step_faults(kb, proof.steps, kb.facts, [kb.query], reference.derivable())
    if sorted(world.answers(kb) for world in proof.worlds) != [(), *((name,) for name in reference.objects())]:
        yield "it needs one world for each rival, and one for no answer"
        return
    for world in proof.worlds:
        yield from _world_faults(reference, world, reference.cost_with(world.answers(kb)))
    if list(proof.worlds) != sorted(proof.worlds, key=lambda world: world.cost):
        yield "its worlds are not in order of cost"


def rectification_faults(reference: Reference, edits: Sequence[Fact], proof: Proof) -> Iterator[str]:
    kb, edited = reference.kb, {fact[:2]: fact for fact in edits}
    before = reference.with_facts(kb.new_facts)
    after = reference.with_facts([edited.get(fact[:2], fact) for fact in kb.new_facts])
    questions = [fact[:2] for fact in kb.new_facts]
    yield from _step_faults(kb, proof.steps, before.kb.facts, questions, before.derivable())
    if list(proof.single_edits) != (single_edits := reference.single_edits()):
        yield f"the single edits and their costs are {single_edits}"
    possible = [each for each in ((after, before) if edits else (before,)) if each.is_possible()]
    if len(proof.worlds) != len(possible):
        yield "it needs one world after the edits, and one before them"
        return
    for world, each in zip(proof.worlds, possible, strict=True):
        yield from _world_faults(each, world, each.cost())


def cheapest_world_faults(reference: Reference, proof: Proof) -> Iterator[str]:
    if proof.steps or len(proof.worlds) != 1:
        yield "it needs one world, and no steps"
        return
    yield from _world_faults(reference, proof.worlds[0], reference.cost())


def _step_faults(
    kb: KnowledgeBase, steps: Sequence[Step], given: Collection[Fact], questions: list[Query], derivable: list[Fact]
) -> Iterator[str]:
    reached = set(given)
    for number, step in enumerate(steps, 1):
        rule = kb.rules[step.instance.rule].parsed if 0 <= step.instance.rule < len(kb.rules) else None
        if rule is None or rule.negated or len(step.instance.entities) != len(rule.variables):
            yield f"step {number} is no instance of a rule that derives"
            return
        if not len(rule.body) <= step.gives < len(rule.atoms):
            yield f"step {number} gives no conclusion of its rule"
            return
        premises, conclusion = step.parts(kb)
        if not reached.issuperset(premises):
            yield f"step {number} rests on a fact that is neither given nor derived before it"
        reached.add(conclusion)
    yield from (f"no step gives {fact}" for fact in derivable if fact[:2] in questions and fact not in reached)


def _world_faults(reference: Reference, world: World, least: float) -> Iterator[str]:
    kb = reference.kb
    facts = {*kb.facts, *world.accepted}
    single = [fact[:2] for fact in facts if fact[1] in kb.single_valued]
    if list(world.accepted) != sorted(facts.intersection(reference.derivable()).difference(kb.facts)):
        yield "a world accepts a fact that is no candidate"
        return
    if len(set(single)) < len(single):
        yield "a world breaks a constraint"
    broken, cost = reference.broken(facts)
    if list(world.broken) != broken:
        yield "a world breaks other instances than it lists"
    if world.cost != cost:
        yield f"a world costs {cost:.12g}, not {world.cost:.12g}"
    if cost != least:
        yield f"a world that costs {cost:.12g} is cited where one costs {least:.12g}"

"""Choices: subjects and single-valued relations that have two or more candidates, and no known fact."""

from collections import defaultdict

from curate.logic.mln.grounding import Closure
from curate.logic.mln.model import KnowledgeBase, Query


def choices(kb: KnowledgeBase, closure: Closure) -> dict[Query, list[str]]:
    """Each with its candidates, all sorted."""
    settled, found = {fact[:2] for fact in closure.given}, defaultdict(list)
    for fact in sorted(closure.facts):
        if fact[1] in kb.single_valued and fact[:2] not in settled:
            found[fact[:2]].append(fact[2])
    return {choice: objects for choice, objects in found.items() if len(objects) > 1}


def couplings(kb: KnowledgeBase, closure: Closure) -> dict[Query, set[Query]]:
    """For each choice, the others that share a rule's instance with it."""
    coupled: dict[Query, set[Query]] = {choice: set() for choice in choices(kb, closure)}
    for _, premises, conclusion in closure.firings:
        if conclusion in closure.facts:
            together = {fact[:2] for fact in (*premises, conclusion)} & coupled.keys()
            for choice in together:
                coupled[choice] |= together - {choice}
    return coupled


def coupled_with_query(kb: KnowledgeBase, closure: Closure) -> list[Query]:
    """The query and all choices that couplings lead to from it, sorted. Empty if the query is no choice."""
    coupled = couplings(kb, closure)
    reached = [choice for choice in coupled if choice == kb.query]
    for choice in reached:  # which grows
        reached += coupled[choice].difference(reached)
    return sorted(reached)


def world_subjects(kb: KnowledgeBase, closure: Closure) -> list[str]:
    """The subjects whose answers to the query's question settle the whole world, if they are several and coupled."""
    coupled = coupled_with_query(kb, closure)
    undecided = {fact[:2] for fact in closure.facts.keys() - set(closure.given)}
    whole = len(coupled) > 1 and undecided == set(coupled) and len({relation for _, relation in coupled}) == 1
    return [subject for subject, _ in coupled] if whole and not kb.new_facts else []

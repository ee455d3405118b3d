"""Whether a knowledge base is of the variant that it claims. Part of the verifier, so it uses no generator code."""

from collections import Counter
from collections.abc import Iterator

from curate.families.iknow.contents import Variant
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.reference import Reference


def variant_faults(kb: KnowledgeBase, variant: Variant, reference: Reference) -> Iterator[str]:
    if variant.conflict == "conflict" and (len(reference.objects()) < 2 or not reference.cost()):
        yield "wrong variant: the rules derive no rival answers"
    asked = [fact[:2] for fact in reference.derivable() if fact[1] in kb.single_valued]
    if variant.conflict == "consistent" and (len(set(asked)) < len(asked) or reference.cost()):
        yield "wrong variant: the rules conflict"
    sizes = set(Counter(fact[1] for fact in kb.facts).values())
    if variant.facts_per_relation is not None and sizes != {variant.facts_per_relation}:
        yield f"wrong variant: not every relation has {variant.facts_per_relation} facts"
    weights = [rule.weight for rule in kb.rules]
    spread = "equal" if len(set(weights)) == 1 else "polarised" if max(weights) > 100 * min(weights) else "random"
    if spread != variant.weighting:
        yield f"wrong variant: the weights are {spread}"

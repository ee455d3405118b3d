"""Whether the rules do just what was planted. Facts that share entities can start arguments of their own."""

from curate.families.iknow.draft import Draft
from curate.logic.mln.grounding import Closure, Firing, close


def is_tidy(draft: Draft, near: str | None = None) -> bool:
    """Whether every firing of the draft's rules reads well, and only planted ones bear on a contest.

    It then holds for any subset of the rules. The entities take on the types that the rules' English gives them.
    `near` names a subject, for a quicker check of just its facts and its neighbours'.
    """
    book, facts = draft.book, list(draft.facts)
    if near:
        around = {entity for fact in facts if near in fact for entity in fact[::2]}
        facts = [fact for fact in facts if fact[0] in around or fact[2] in around]
    closure = close(list(draft.rules), facts)
    known = {fact[:2]: fact[2] for fact in facts if fact[1] in book.single_valued}
    for firing in closure.firings:
        rule, conclusion = closure.rules[firing.rule], firing.conclusion
        entities = frozenset(firing.premises[0][::2] + firing.premises[-1][::2])
        if (rule, entities) in draft.groundings:
            continue
        if firing.reflexive or not _reads_well(firing, closure, draft):
            return False
        if rule.negated:
            harmless = conclusion not in closure.facts
        elif conclusion[:2] in known:
            # A rule that confirms one candidate fires for each of the others too.
            confirming = entities - {conclusion[2]} | {known[conclusion[:2]]}
            harmless = conclusion in draft.facts or (rule, confirming) in draft.groundings
        else:
            contested = conclusion[1] in book.single_valued and len(closure.objects(*conclusion[:2])) > 1
            harmless = conclusion[:2] not in draft.queries and not contested
        if not harmless:
            return False
    return _survives_common_sense(closure, draft, known)


def _reads_well(firing: Firing, closure: Closure, draft: Draft) -> bool:
    rule, (subject, relation, object_) = closure.rules[firing.rule], firing.conclusion
    if (
        not rule.negated
        and (draft.kinds[subject], draft.kinds[object_]) not in draft.book.entities.usual_pairs[relation]
    ):
        return False
    types, atoms = draft.book.types[rule], rule.body
    if len(rule.head) == 2:
        atoms = (*atoms, *(atom for atom in rule.head if atom.relation == firing.premises[1][1]))
    return all(
        draft.give(fact[0], types[atom.subject]) and draft.give(fact[2], types[atom.object])
        for atom, fact in zip(atoms, firing.premises, strict=False)
    )


def _survives_common_sense(closure: Closure, draft: Draft, known: dict[tuple[str, str], str]) -> bool:
    """Whether the same arguments for the candidates arise for a reader who also takes "A is married to B" to say the
    converse."""

    def arguments(found: Closure) -> int:
        """More rules take none away, so it is enough to count them."""
        return sum(
            all(known.get(fact[:2], fact[2]) == fact[2] for fact in premises)
            for number, premises, conclusion in found.firings
            if conclusion[:2] in draft.queries and not found.rules[number].negated
        )

    read = {atom.relation for rule in closure.rules for atom in (rule.atoms if len(rule.head) == 2 else rule.body)}
    read.update(relation for _, relation in draft.queries)
    unstated = [
        rule
        for relation in dict.fromkeys([fact[1] for fact in closure.facts])
        for rule in draft.book.implied_by(relation)
        if rule.head[0].relation in read and rule not in draft.rules
    ]
    return not unstated or arguments(close([*closure.rules, *unstated], closure.given)) == arguments(closure)

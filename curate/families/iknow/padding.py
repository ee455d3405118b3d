"""Bringing each relation to its size with loose facts: chains with a link missing, which complete no argument."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from curate.families.iknow.draft import Draft
from curate.families.iknow.english import noun_of
from curate.families.iknow.entities import Role, ends_of
from curate.logic.rules import Atom, Rule

_KNOWN_END = ("subject", "object", "object", None)


def pad(draft: Draft) -> Draft | None:
    """A new draft in which each stated relation, and each in a rule's body, has the draft's size."""
    draft, rules = draft.copy(), list(draft.rules)
    clashes = _clashes([*rules, *draft.book.implied(rules, draft.facts)])
    premises = {atom.relation: (rule, atom) for rule in rules for atom in rule.body}
    for relation in dict.fromkeys([*draft.stated, *premises]):
        pairs = [(draft.kinds[s], draft.kinds[o]) for s, r, o in (*draft.facts, *draft.derived) if r == relation]
        if not _fill(draft, relation, pairs or _kinds_for(draft, *premises[relation]), clashes):
            return None
    return draft


def _clashes(rules: Sequence[Rule]) -> dict[Role, set[Role]]:
    """For each role, those that would set off a rule, or get a second value, if one entity had both."""
    direct: dict[Role, set[Role]] = defaultdict(set)
    entailed: dict[Role, set[Role]] = defaultdict(set)
    for rule in rules:
        for name in rule.variables:
            body, head = ends_of(name, rule.body), ends_of(name, rule.head)
            if len(rule.atoms) == 2:
                entailed[body[0]].add(head[0])
            elif len(joined := body + head if len(rule.head) == 2 else body) == 2:
                direct[joined[0]].add(joined[1])
                direct[joined[1]].add(joined[0])
    clashes = defaultdict(set, {role: set(others) for role, others in direct.items()})
    for role, results in entailed.items():
        for other in results.union(*(direct[result] for result in results)):
            clashes[role].add(other)
            clashes[other].add(role)
    return clashes


def _kinds_for(draft: Draft, rule: Rule, atom: Atom) -> list[tuple[str, str]]:
    """The kinds that suit a premise of which there is no fact yet: those that the rule names, or else narrower ones."""
    entities, types = draft.book.entities, draft.book.types[rule]
    pairs = [
        pair
        for pair in entities.usual_pairs[atom.relation]
        if all(
            entities.fit(kind, types[name].union(ends_of(name, rule.body)))
            for kind, name in zip(pair, atom.variables, strict=True)
        )
    ]
    named = tuple(noun_of(draft.book.worded[rule].variables[name]) for name in atom.variables)
    return [pair for pair in pairs if pair == named] or pairs


def _fill(
    draft: Draft, relation: str, pairs: Sequence[tuple[str, str]], clashes: Mapping[Role, Collection[Role]]
) -> bool:
    """At most one end of each fact is a known entity, where the graph has names enough for new ones."""
    assert draft.size is not None
    rng = draft.rng

    def end(kind: str, role: Role, known: bool) -> str:
        if role.side == "object" and (shared := _shared_value(draft, kind, relation, clashes)):
            return shared
        if known or not draft.has_spare(kind, role):
            others = (entity for entity, its in draft.kinds.items() if its == kind and draft.roles[entity])
            if free := [entity for entity in others if draft.roles[entity].isdisjoint(clashes.get(role, ()))]:
                return rng.choice(free)
        return draft.new_entity(kind)

    for _ in range(4 * draft.size if pairs else 0):
        if not draft.room(relation):
            break
        (subject, object_), known = rng.choice(pairs), rng.choice(_KNOWN_END)
        if subject == object_ == "person":  # or families grow in which a man marries his granddaughter
            known = None
        subject = end(subject, Role("subject", relation), known == "subject")
        draft.state((subject, relation, end(object_, Role("object", relation), known == "object")))
    return not draft.room(relation)


def _shared_value(draft: Draft, kind: str, relation: str, clashes: Mapping[Role, Collection[Role]]) -> str | None:
    """One value for all, of a kind that is not in dispute. Clubs that happen to share a league then share a sport."""
    assert draft.size is not None
    role = Role("object", relation)
    disputed = any(draft.kinds[fact[2]] == kind for fact in draft.derived if fact[:2] in draft.queries)
    if disputed or relation not in draft.book.single_valued:
        return None
    roomy = (entity for entity in draft.playing(kind, role) if draft.most_facts(entity, role) >= draft.size)
    return next((entity for entity in roomy if draft.roles[entity].isdisjoint(clashes.get(role, ()))), None)

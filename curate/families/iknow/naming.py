"""From a labelled draft to an item: names for its entities, and a wording for each of its facts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random

from curate.families.iknow import english
from curate.families.iknow.contents import Case, Labels, Phrasing, RulePhrasing, Variant
from curate.families.iknow.draft import Draft
from curate.families.iknow.entities import Role
from curate.families.iknow.rulebook import Rulebook
from curate.graph.wordings import NEUTRAL_NOUN, fill
from curate.llm.answers import normal
from curate.logic.mln.model import Fact, KnowledgeBase

_ONSETS = ("b", "br", "d", "dr", "f", "g", "h", "j", "k", "l", "m", "n", "p", "qu", "r", "s", "t", "th", "v", "z")
_ENDINGS = ("l", "n", "r", "s", "th", "m", "nd", "sk", "v", "")
_INVENTED = re.compile(f"(({'|'.join(_ONSETS)})[aeiou]){{3}}({'|'.join(_ENDINGS)})")
_TOLD_BY_THEIR_FACTS = {"country", "language", "sport"}
_FEWEST_TO_CHOOSE_FROM = 40
_COMPARED = 12  # real entities, of which the least odd gives its name


def name(kb: KnowledgeBase, labels: Labels, variant: Variant, draft: Draft) -> Case | None:
    """None if the graph has too few entities of some kind, or two of the relations cannot be told apart."""
    entities = dict.fromkeys(entity for fact in (*kb.facts, *kb.new_facts) for entity in fact[::2])
    names = (_real_names if variant.names == "real" else _invented_names)(entities, draft)
    if names is None:
        return None

    def named(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        return tuple((names[subject], relation, names[object_]) for subject, relation, object_ in facts)

    assert kb.query is not None
    kb = kb.model_copy(
        update={"facts": named(kb.facts), "new_facts": named(kb.new_facts), "query": (names[kb.query[0]], kb.query[1])}
    )
    phrasing = phrase(kb, draft.book, draft.rng)
    labels = Labels(
        answer=names[labels.answer],
        rectification=tuple(sorted(named(labels.rectification))),
        margin=labels.margin,
        depth=labels.depth,
        rivals=tuple(sorted(names[rival] for rival in labels.rivals)),
        rule_answers=tuple(tuple(sorted(names[each] for each in objects)) for objects in labels.rule_answers),
    )
    return Case(kb=kb, phrasing=phrasing, variant=variant, labels=labels) if phrasing else None


def _real_names(entities: Iterable[str], draft: Draft) -> dict[str, str] | None:
    real, names, used, taken = draft.book.entities, dict[str, str](), set[int](), {""}
    facts_of = defaultdict(list)
    for fact in (*draft.facts, *draft.derived):
        facts_of[fact[0]].append(fact)
        facts_of[fact[2]].append(fact)
    for entity in sorted(entities, key=lambda entity: -len(draft.roles[entity])):
        able = sorted(_able(entity, facts_of[entity], draft, used))
        places = sorted(draft.rng.sample(able, min(len(able), _COMPARED)), key=real.oddness.__getitem__)
        place = next((place for place in places if normal(real.names[place]) not in taken), None)
        if place is None:
            return None
        names[entity] = real.names[place]
        used.add(place)
        taken.add(normal(names[entity]))
    return names


def _able(entity: str, facts: Iterable[Fact], draft: Draft, used: set[int]) -> frozenset[int]:
    """Real entities of its kind and types, with its most telling role and as many others as leave a choice.

    Those that have every role are the famous ones. To be someone's one father tells most, and then a rare role.
    """
    book = draft.book
    kind, players = draft.kinds[entity], dict[Role, frozenset[int]]()
    for subject, relation, object_ in facts:
        role, other = (Role("subject", relation), object_) if subject == entity else (Role("object", relation), subject)
        players[role] = book.entities.beside(kind, role, draft.kinds[other])
    types = [book.entities.playing(kind, role) for role in draft.roles[entity] if role.side == "type"]
    first, *others = sorted(
        players,
        key=lambda role: (role.side != "object" or role.name not in book.single_valued, len(players[role]), role),
    )
    able = players[first].intersection(*types) - used
    for role in others:
        if len(fewer := able & players[role]) >= _FEWEST_TO_CHOOSE_FROM:
            able = fewer
    if able:
        return able
    return frozenset().union(*(book.entities.playing(kind, role) for role in players)).intersection(*types) - used


def _invented_names(entities: Iterable[str], draft: Draft) -> dict[str, str] | None:
    """People get two words. A thing gets one and its kind, or "Tadrukum follows Rezulul" would mean nothing.

    What can be an answer keeps its one word, so that there is one way to write it.
    """
    bare = {NEUTRAL_NOUN, *(draft.kinds[fact[2]] for fact in draft.derived if fact[:2] in draft.queries)}
    bare |= _TOLD_BY_THEIR_FACTS

    def invented(kind: str) -> str:
        if kind == "person":
            return f"{invent(draft.rng)} {invent(draft.rng)}"
        return invent(draft.rng) if kind in bare else f"{invent(draft.rng)} {kind.title()}"

    names = {entity: invented(draft.kinds[entity]) for entity in entities}
    return names if len(set(names.values())) == len(names) else None


def invent(rng: Random) -> str:
    """A word that can be pronounced, and means nothing."""
    syllables = (rng.choice(_ONSETS) + rng.choice("aeiou") for _ in range(3))
    return ("".join(syllables).replace("quu", "qua") + rng.choice(_ENDINGS)).capitalize()


def reinvent(name: str, rng: Random) -> str:
    """Another invented name like this one. A kind at its end stays."""
    return " ".join(invent(rng) if _INVENTED.fullmatch(word.lower()) else word for word in name.split())


def phrase(kb: KnowledgeBase, book: Rulebook, rng: Random) -> Phrasing | None:
    """Choose the words of a knowledge base. None if two of its relations cannot be told apart."""
    assert kb.query is not None
    parsed = [rule.parsed for rule in kb.rules]
    facts = (*kb.facts, *kb.new_facts)
    relations = sorted({relation for rule in parsed for relation in rule.relations} | {fact[1] for fact in facts})
    wordings = {relation: book.wordings[relation] for relation in relations}
    # A reader must be able to tell each fact's relation and direction. So a sentence that could state another fact
    # is not used, and relations that are symmetric or much alike keep the very words of the rules.
    alike = {name for rule in book.implied(parsed, facts) for name in rule.relations}
    owners = defaultdict(set)
    for relation, each in wordings.items():
        for template in (*each.statements[: 1 if relation in alike else None], *each.questions):
            owners[fill(template, "_", "_")].add((relation, template))
    firsts = Counter(fill(each.statements[0], "_", "_") for each in wordings.values())

    def unmistakable(templates: tuple[str, ...]) -> list[int]:
        return [place for place, template in enumerate(templates) if len(owners[fill(template, "_", "_")]) == 1]

    # The rules use a relation's first statement, so that one stays, and its look-alikes go.
    clear = {
        name: [0] if name in alike else sorted({0, *unmistakable(each.statements)}) for name, each in wordings.items()
    }
    questions = unmistakable(wordings[kb.query[1]].questions)
    if not questions or max(firsts.values()) > 1:
        return None
    rules = []
    for rule in parsed:
        worded = book.worded[rule]
        composed = english.rule_sentence(rule, worded.variables, wordings)
        rules.append(RulePhrasing(variables=worded.variables, text=None if worded.text == composed else worded.text))
    return Phrasing(
        rules=tuple(rules),
        wordings=tuple(wordings.values()),
        statements=tuple(rng.choice(clear[fact[1]]) for fact in facts),
        question=rng.choice(questions),
        with_article=tuple(sorted({name for fact in facts for name in fact[::2]} & book.entities.with_article)),
    )

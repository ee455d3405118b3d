"""From a labelled draft to an item: names for its entities, and a wording for each of its facts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from random import Random

from curate.families.iknow import english, invented_names, real_names
from curate.families.iknow.contents import Case, Labels, Phrasing, RelationWording, RulePhrasing
from curate.families.iknow.draft import Draft
from curate.families.iknow.rulebook import Rulebook
from curate.families.iknow.targets import Target
from curate.graph.nouns import with_broader
from curate.graph.wordings import NEUTRAL_NOUN, fill
from curate.logic.mln.model import Fact, KnowledgeBase


def name(kb: KnowledgeBase, labels: Labels, target: Target, draft: Draft) -> Case | None:
    """None if the graph has too few entities of some kind, or two of the relations cannot be told apart."""
    entities = dict.fromkeys(entity for fact in (*kb.facts, *kb.new_facts) for entity in fact[::2])
    if target.variant.names == "real":
        chosen = real_names.choose(entities, draft, target.false_facts)
    else:
        chosen = invented_names.choose(entities, draft)
    if chosen is None:
        return None
    names = {entity: said.removeprefix("the ") for entity, said in chosen.items()}
    with_article = [name for entity, name in names.items() if name != chosen[entity]]

    def named(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        return tuple((names[subject], relation, names[object_]) for subject, relation, object_ in facts)

    assert kb.query is not None
    kb = kb.model_copy(
        update={"facts": named(kb.facts), "new_facts": named(kb.new_facts), "query": (names[kb.query[0]], kb.query[1])}
    )
    kinds = {name: draft.kinds[entity] for entity, name in names.items()}
    phrasing = phrase(kb, draft.book, draft.rng, kinds, with_article)
    labels = Labels(
        answer=names[labels.answer],
        rectification=tuple(sorted(named(labels.rectification))),
        margin=labels.margin,
        depth=labels.depth,
        rivals=tuple(sorted(names[rival] for rival in labels.rivals)),
        rule_answers=tuple(tuple(sorted(names[each] for each in objects)) for objects in labels.rule_answers),
    )
    return Case(kb=kb, phrasing=phrasing, variant=target.variant, labels=labels) if phrasing else None


def phrase(
    kb: KnowledgeBase, book: Rulebook, rng: Random, kinds: Mapping[str, str], with_article: Collection[str] = ()
) -> Phrasing | None:
    """Choose the words of a knowledge base. None if two of its relations cannot be told apart."""
    assert kb.query is not None
    parsed = [rule.parsed for rule in kb.rules]
    facts = (*kb.facts, *kb.new_facts)
    relations = sorted({relation for rule in parsed for relation in rule.relations} | {fact[1] for fact in facts})
    wordings = {relation: book.wordings[relation] for relation in relations}
    unsuited = [_unsuited(book, relation, kinds.get(subject, NEUTRAL_NOUN)) for subject, relation, _ in facts]
    asked = kb.query[1]
    wordings[asked] = _without_questions(wordings[asked], _unsuited(book, asked, kinds.get(kb.query[0], NEUTRAL_NOUN)))
    # A reader must be able to tell each fact's relation and direction. So a sentence that could state another fact
    # is not used, and relations that are symmetric or much alike keep the very words of the rules, where those suit.
    alike = {name for rule in book.implied(parsed, facts) for name in rule.relations}
    alike -= {fact[1] for fact, odd in zip(facts, unsuited, strict=True) if wordings[fact[1]].statements[0] in odd}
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
    suited = [
        [place for place in clear[fact[1]] if wordings[fact[1]].statements[place] not in odd] or [0]
        for fact, odd in zip(facts, unsuited, strict=True)
    ]
    questions = unmistakable(wordings[asked].questions)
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
        statements=tuple(map(rng.choice, suited)),
        question=rng.choice(questions),
        with_article=tuple(sorted(with_article)),
        value_nouns={name: noun for name in kb.single_valued if (noun := _value_noun(book, name))} or None,
        restricted=tuple(sorted({fact[1] for fact, odd in zip(facts, unsuited, strict=True) if odd})) or None,
    )


def _unsuited(book: Rulebook, relation: str, kind: str) -> set[str]:
    """The relation's statements and questions that do not suit a subject of this kind."""
    return {
        template
        for each in book.restrictions[relation]
        if set(each.types).isdisjoint(with_broader(kind))
        for template in each.templates
    }


def _without_questions(wording: RelationWording, unsuited: Collection[str]) -> RelationWording:
    """One question always stays."""
    questions = tuple(each for each in wording.questions if each not in unsuited) or wording.questions[:1]
    return wording.model_copy(update={"questions": questions})


def _value_noun(book: Rulebook, relation: str) -> str | None:
    """The kind of its objects, if that tells them from its subjects. A town is in one country, but in much else."""
    pairs = book.entities.usual_pairs[relation]
    noun, *others = {object_ for _, object_ in pairs}
    return None if others or noun in (NEUTRAL_NOUN, *(subject for subject, _ in pairs)) else noun

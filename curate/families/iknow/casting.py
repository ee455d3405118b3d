"""From a sketch to an item: names for its entities, and a wording for each of its facts."""

from collections import defaultdict
from random import Random

from curate.families.iknow import english
from curate.families.iknow.contents import Case, Labels, Phrasing, RulePhrasing, Variant
from curate.families.iknow.generator import Sketch
from curate.families.iknow.replies import normal
from curate.families.iknow.stock import Stock
from curate.graph.wordings import fill
from curate.logic.mln.model import Fact, KnowledgeBase

_CANDIDATES = 40
_ONSETS = ("b", "br", "d", "dr", "f", "g", "h", "j", "k", "l", "m", "n", "p", "qu", "r", "s", "t", "th", "v", "z")
_ENDINGS = ("l", "n", "r", "s", "th", "m", "nd", "sk", "v", "")


def cast(sketch: Sketch, variant: Variant, stock: Stock, rng: Random) -> Case | None:
    """None if the graph has too few entities of some kind, or two of the relations cannot be told apart."""
    names = (_real_names if variant.names == "real" else _invented_names)(sketch, stock, rng)
    if names is None:
        return None

    def named(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        return tuple((names[subject], relation, names[object_]) for subject, relation, object_ in facts)

    kb, labels = sketch.kb, sketch.labels
    assert kb.query is not None
    kb = kb.model_copy(
        update={"facts": named(kb.facts), "new_facts": named(kb.new_facts), "query": (names[kb.query[0]], kb.query[1])}
    )
    phrasing = _phrasing(kb, sketch, stock, rng)
    labels = Labels(
        answer=names[labels.answer],
        rectification=tuple(sorted(named(labels.rectification))),
        margin=labels.margin,
        depth=labels.depth,
        rivals=tuple(sorted(names[rival] for rival in labels.rivals)),
        rule_answers=tuple(tuple(sorted(names[each] for each in objects)) for objects in labels.rule_answers),
    )
    return Case(kb=kb, phrasing=phrasing, variant=variant, labels=labels) if phrasing else None


def _real_names(sketch: Sketch, stock: Stock, rng: Random) -> dict[str, str] | None:
    """Real entities that have the roles, scarcest first, each of a kind that suits its neighbours so far."""
    roles, able = sketch.draft.roles, sketch.draft.book.cast.able
    facts_of = defaultdict(list)
    for fact in (*sketch.kb.facts, *sketch.kb.new_facts):
        facts_of[fact[0]].append(fact)
        facts_of[fact[2]].append(fact)
    names, kinds, taken = dict[str, str](), dict[str, str](), {""}

    def clashes(entity: str) -> int:
        named = ((s, r, o) for s, r, o in facts_of[entity] if s in kinds and o in kinds)
        return sum((kinds[s], kinds[o]) not in stock.usual_pairs[r] for s, r, o in named)

    for entity in sorted(facts_of, key=lambda entity: len(able(roles[entity]))):
        players, ranked = able(roles[entity]), list[tuple[int, int, int]]()
        for _ in range(_CANDIDATES):
            if normal(stock.names[place := rng.choice(players)]) not in taken:
                kinds[entity] = stock.kinds[place]
                ranked.append((clashes(entity), len(ranked), place))
                if not ranked[-1][0]:
                    break
        if not ranked:
            return None
        place = min(ranked)[2]
        names[entity], kinds[entity] = stock.names[place], stock.kinds[place]
        taken.add(normal(names[entity]))
    return names


def _invented_names(sketch: Sketch, stock: Stock, rng: Random) -> dict[str, str] | None:
    """People get two words, and all else one."""
    names = {}
    for entity in dict.fromkeys(name for fact in sketch.kb.facts for name in fact[::2]):
        person = stock.kinds[rng.choice(sketch.draft.book.cast.able(sketch.draft.roles[entity]))] == "person"
        names[entity] = " ".join(_invent(rng) for _ in range(1 + person))
    return names if len(set(names.values())) == len(names) else None


def _invent(rng: Random) -> str:
    syllables = (rng.choice(_ONSETS) + rng.choice("aeiou") for _ in range(3))
    return ("".join(syllables).replace("quu", "qua") + rng.choice(_ENDINGS)).capitalize()


def _phrasing(kb: KnowledgeBase, sketch: Sketch, stock: Stock, rng: Random) -> Phrasing | None:
    assert kb.query is not None
    relations = sorted({relation for rule in kb.rules for relation in rule.parsed.relations})
    wordings = {relation: stock.wordings[relation] for relation in relations}
    # A reader must be able to tell each fact's relation and direction. So a sentence that could state another fact
    # is not used, and relations that are symmetric or much alike keep the very words of the rules.
    alike = {name for rule in sketch.draft.book.implied(each.parsed for each in kb.rules) for name in rule.relations}
    owners = defaultdict(set)
    for relation, each in wordings.items():
        for template in (*each.statements[: 1 if relation in alike else None], *each.questions):
            owners[fill(template, "_", "_")].add((relation, template))

    def unmistakable(templates: tuple[str, ...]) -> list[int]:
        return [place for place, template in enumerate(templates) if len(owners[fill(template, "_", "_")]) == 1]

    clear = {name: unmistakable(each.statements[: 1 if name in alike else None]) for name, each in wordings.items()}
    questions = unmistakable(wordings[kb.query[1]].questions)
    if not questions or any(0 not in places for places in clear.values()):
        return None
    rules = []
    for rule in kb.rules:
        worded = sketch.draft.book.worded[rule.parsed]
        composed = english.rule_sentence(rule.parsed, worded.variables, wordings)
        rules.append(RulePhrasing(variables=worded.variables, text=None if worded.text == composed else worded.text))
    return Phrasing(
        rules=tuple(rules),
        wordings=tuple(wordings.values()),
        statements=tuple(rng.choice(clear[fact[1]]) for fact in (*kb.facts, *kb.new_facts)),
        question=rng.choice(questions),
        with_article=tuple(sorted({name for fact in kb.facts for name in fact[::2]} & stock.with_article)),
    )

"""What a knowledge base asks about, so that no relation has more than its share."""

from collections.abc import Iterator, Sequence
from random import Random

from curate.families.iknow.rulebook import Rulebook, Topic
from curate.families.iknow.targets import Aim, Target

_ENOUGH_RULES = 4  # two for each of two rivals. A relation with more is asked about no more often
# Few negations bear on a single-valued relation, so such a relation is drawn more often, and then their topics.
# At each scale: only large knowledge bases have room for a denial and for the arguments that can outweigh it.
_DENIABLE_RELATION_BONUS, _DENIABLE_TOPIC_BONUS = (1, 1.25, 2), (1, 4, 30)


def tries(book: Rulebook, target: Target, aims: Sequence[Aim], rng: Random) -> Iterator[tuple[Topic, Aim]]:
    """Each relation gets its tries in a row. Otherwise those that fail least would crowd out the rest."""
    chances = {relation: chance for relation in book.askable if (chance := _chance(book, relation, target, aims[0]))}
    while chances:
        (relation,) = rng.choices(list(chances), list(chances.values()))
        del chances[relation]
        for aim in aims:
            if any(appeals := [_appeal(book, topic, target, aim) for topic in book.topics(relation)]):
                yield rng.choices(book.topics(relation), appeals)[0], aim


def _chance(book: Rulebook, relation: str, target: Target, aim: Aim) -> float:
    """A relation's weight in the draw of what to ask about."""
    if aim.symmetric and relation in book.traits.symmetric:  # a reader would turn its facts round, and see more rivals
        return 0
    topics = book.topics(relation)
    most = max(_rule_count(book, topic, target) for topic in topics)
    chance: float = min(most, _ENOUGH_RULES)
    if target.weights_decide and max(_from_elsewhere(book, topic) for topic in topics) >= _ENOUGH_RULES:
        return chance / 4  # it has more than its share of the items with equal weights, which few relations can make
    deniable = target.weights_decide and any(book.schemes(topic, "denies") for topic in topics)
    return chance * _DENIABLE_RELATION_BONUS[target.scale] if deniable and most > _ENOUGH_RULES else chance


def _appeal(book: Rulebook, topic: Topic, target: Target, aim: Aim) -> int:
    """A topic's weight among those of its relation."""
    rules, deniable = _rule_count(book, topic, target), aim.denials and book.schemes(topic, "denies")
    if aim.symmetric and rules < aim.candidates + aim.needs_objection:  # an objection needs an argument to outweigh
        return 0
    if aim.needs_objection and not (deniable or book.schemes(topic, "confirms")):
        return 0
    if aim.symmetric and target.conflict and not target.weights_decide:
        # Each rival needs an argument to spare, and the new facts need room too.
        room = _from_elsewhere(book, topic) + target.size - 2 * target.new_facts if target.size else rules
        if min(rules, room) < _ENOUGH_RULES:
            return 0
    return rules**2 * (_DENIABLE_TOPIC_BONUS[target.scale] if deniable else 1)


def _rule_count(book: Rulebook, topic: Topic, target: Target) -> int:
    deep_enough = book.reaches(topic, target.depth or 1, target.barred(topic.relation))
    return len(book.schemes(topic, "supports")) if deep_enough else 0


def _from_elsewhere(book: Rulebook, topic: Topic) -> int:
    """How many of its rules need no fact of the relation itself, of which the size allows only so many."""
    schemes = book.schemes(topic, "supports")
    return sum(all(atom.relation != topic.relation for atom in scheme.premises) for scheme in schemes)

"""What a knowledge base asks about, so that no relation has more than its share."""

from collections.abc import Iterator, Sequence
from random import Random

from curate.families.iknow.rulebook import Rulebook, Topic
from curate.families.iknow.targets import Aim, Target

_ENOUGH_RULES = 4  # a relation with more is asked about no more often
# Few negations bear on a single-valued relation, so such a relation is drawn more often, and then their topics.
# At each scale: only large knowledge bases have room for a denial and for the arguments that can outweigh it.
_DENIABLE_RELATION_BONUS, _DENIABLE_TOPIC_BONUS = (1, 1.25, 3), (1, 4, 30)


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
    deniable = target.conflict and any(book.schemes(topic, "denies") for topic in topics)
    return chance * _DENIABLE_RELATION_BONUS[target.scale] if deniable and most > _ENOUGH_RULES else chance


def _appeal(book: Rulebook, topic: Topic, target: Target, aim: Aim) -> int:
    """A topic's weight among those of its relation."""
    rules, deniable = _rule_count(book, topic, target), aim.needs_objection and book.schemes(topic, "denies")
    if aim.symmetric and rules < aim.candidates + aim.needs_objection:  # an objection needs an argument to outweigh
        return 0
    if aim.needs_objection and not (deniable or book.schemes(topic, "confirms")):
        return 0
    return rules**2 * (_DENIABLE_TOPIC_BONUS[target.scale] if deniable else 1)


def _rule_count(book: Rulebook, topic: Topic, target: Target) -> int:
    deep_enough = book.reaches(topic, target.depth or 1, target.barred(topic.relation))
    return len(book.schemes(topic, "supports")) if deep_enough else 0

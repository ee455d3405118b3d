"""Finding, among the mined rules, those that coupled knowledge bases can be made from."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import TYPE_CHECKING

from curate.families.iknow.coupling import Argument, Link, Setting
from curate.families.iknow.entities import Role
from curate.families.iknow.rulebook import Rulebook, Topic
from curate.logic.rules import Atom, Rule

if TYPE_CHECKING:
    from curate.graph.store import Graph

_MOST_SHARED = 12
_PARTNERS = """
    SELECT r.id, count(*) / count(DISTINCT subject), count(*) / count(DISTINCT object)
    FROM facts JOIN relations r ON r.code = relation GROUP BY r.id"""

Partners = Mapping[str, tuple[float, float]]
"""For each relation, the mean number of objects of a subject, and of subjects of an object."""


def partners_in(graph: "Graph") -> Partners:
    return {relation: (objects, subjects) for relation, objects, subjects in graph.query(_PARTNERS)}


@dataclass(frozen=True)
class Offer:
    """All the rules that suit one relation and one kind of subject."""

    arguments: list[Argument]
    opposing: list[Link]
    agreeing: list[Link]


def offers(book: Rulebook, partners: Partners) -> list[Offer]:
    """Those with an opposing link, and at least two arguments that can stand beside it."""
    found = []
    for topic in (topic for relation in book.askable for topic in book.topics(relation)):
        agreeing = [link for link in _links(book, topic, negated=False) if link.mutual]
        offer = Offer(list(_arguments(book, topic, partners)), list(_links(book, topic, negated=True)), agreeing)
        if offer.opposing and any(draw(book, offer, 2, Random(seed)) for seed in range(10)):
            found.append(offer)
    return found


def draw(book: Rulebook, offer: Offer, rivals: int, rng: Random) -> Setting | None:
    """With as many arguments as fit together, up to `rivals`. None if fewer than two do."""
    opposing = rng.choice(offer.opposing)
    links = [link for link in offer.agreeing if _apart(book, [opposing.rule, link.rule])]
    agreeing = rng.choice(links) if links else None
    rules, arguments = [link.rule for link in (opposing, agreeing) if link], list[Argument]()

    def rank(argument: Argument) -> tuple[bool, float]:
        """First the rules whose English names the subject's type. Shared go-betweens need fewer facts."""
        return not book.types[argument.rule]["x"], rng.expovariate(sqrt(argument.shared_by))

    for argument in sorted(offer.arguments, key=rank):
        if len(arguments) < rivals and _apart(book, [*rules, argument.rule]):
            rules.append(argument.rule)
            arguments.append(argument)
    return Setting(tuple(arguments), opposing, agreeing) if len(arguments) > 1 else None


def _apart(book: Rulebook, rules: list[Rule]) -> bool:
    """Whether no fact for one rule can serve another, even for a reader who takes "contains" to say "lies in"."""
    asked = rules[0].head[0].relation
    own = [atom.relation for rule in rules for atom in rule.body if atom.relation != asked]
    related = (set(rule.relations) - {asked} for rule in book.implied(rules))
    return len(set(own)) == len(own) and all(len(relations) < 2 for relations in related)


def _links(book: Rulebook, topic: Topic, negated: bool) -> Iterator[Link]:
    """Rules that tie the answers of two subjects of one kind, by a relation that can join each to several others."""
    for scheme in book.schemes(topic, "denies" if negated else "supports"):
        rule, link = scheme.rule, scheme.rule.body[0].relation
        shaped = rule.body[1:] == (Atom(topic.relation, "y", "z"),) and rule.head == (scheme.target,)
        subjects = book.entities.most_facts.get((topic.subject, Role("object", link)), 1)
        several = link not in book.single_valued and subjects > 1
        if shaped and several and any(kinds["y"] == topic.subject for kinds in book.middles(scheme, topic)):
            yield Link(rule, mutual=link in book.traits.symmetric)


def _arguments(book: Rulebook, topic: Topic, partners: Partners) -> Iterator[Argument]:
    for scheme in book.schemes(topic, "supports"):
        first, *rest = scheme.rule.body
        if len(scheme.rule.head) > 1 or first.relation == topic.relation:
            continue
        if not rest and first.subject == "x":
            yield Argument(scheme.rule, _MOST_SHARED)
        elif rest and rest[0].subject == "y":
            usual = partners[first.relation][first.object == "y"] if first.relation in partners else 1
            yield Argument(scheme.rule, 1 if usual < 1.5 else min(_MOST_SHARED, round(2 * usual)))

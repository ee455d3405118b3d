"""The rules of one split, as schemes of argument: the ways in which each rule can bear on a fact."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from curate.families.iknow.contents import RelationWording, WordedRule
from curate.families.iknow.english import noun_of
from curate.families.iknow.entities import Entities, Role, Roles, ends_of
from curate.graph.wordings import Restriction
from curate.logic.mln.grounding import inferences
from curate.logic.mln.model import Fact, parsed_rule
from curate.logic.rules import Atom, Rule
from curate.mining.converses import converses, rewritings

if TYPE_CHECKING:
    from curate.graph.traits import Traits

Stance = Literal["supports", "denies", "confirms", "misses"]
"""A rule *supports* a fact that it derives, and *denies* one that would break its negation. It *confirms* a fact from
which it derives a known one, since any other value would contradict that. What *misses* has a premise the wrong way
round, and counts for nothing."""


class Topic(NamedTuple):
    """A relation, with the kinds of its subject and its object."""

    relation: str
    subject: str
    object: str


@dataclass(frozen=True, eq=False)
class Scheme:
    """Where the `premises` hold, the rule takes its stance on the fact `target`."""

    rule: Rule
    stance: Stance
    target: Atom
    premises: tuple[Atom, ...]
    roles: Mapping[str, Roles]
    """What each variable asks of an entity."""

    @cached_property
    def middle(self) -> str | None:
        """The variable that the target lacks."""
        return next((name for name in self.rule.variables if name not in self.target.variables), None)


class Rulebook:
    """The rules that the graph's entities can ground, with all else that a draft needs."""

    def __init__(
        self,
        rules: Iterable[WordedRule],
        wordings: Mapping[str, RelationWording],
        traits: "Traits",
        implied: Iterable[str],
        entities: Entities,
        restrictions: Mapping[str, Sequence[Restriction]],
    ) -> None:
        self.wordings, self.traits, self.entities, self.restrictions = wordings, traits, entities, restrictions
        self.single_valued = traits.single_valued
        self.taken_for_granted = dict.fromkeys(map(parsed_rule, implied))
        self._implied: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.taken_for_granted:
            self._implied[rule.body[0].relation].append(rule)
        self.converses = converses(self.taken_for_granted)
        """The relations that say the same as each the other way round."""
        self.worded: dict[Rule, WordedRule] = {}
        self.types: dict[Rule, dict[str, Roles]] = {}
        """What each rule's English asks of its variables. A noun that no entity has asks nothing."""
        self.sharing: dict[str, list[Rule]] = defaultdict(list)
        """The rules that name each relation."""
        self._schemes: dict[tuple[str, Stance], list[Scheme]] = defaultdict(list)
        self.schemes, self.middles, self.topics = cache(self._fitting), cache(self._middles), cache(self._topics)
        self.reaches = cache(self._reaches)
        known = {role for _, role in entities.players}
        for content in rules:
            rule = parsed_rule(content.rule)
            if not self.worded.keys().isdisjoint(rewritings(rule, self.converses)):
                continue  # a reader would see one rule twice
            self.types[rule] = {
                name: frozenset({Role("type", noun_of(placeholder))} & known)
                for name, placeholder in content.variables.items()
            }
            schemes = [] if self._always_reflexive(rule) else list(self._schemes_of(rule))
            if any(self.middles(each, topic) for each in schemes for topic in self._usual(each.target.relation)):
                self.worded[rule] = content
                for relation in rule.relations:
                    self.sharing[relation].append(rule)
                for scheme in schemes:
                    self._schemes[scheme.target.relation, scheme.stance].append(scheme)
        self.askable = [
            relation for relation in sorted(self.single_valued.intersection(self.sharing)) if self.topics(relation)
        ]
        """The relations that a query can ask for."""

    @cached_property
    def on_one_pair(self) -> set[tuple[str, str, bool]]:
        """As the entities have it, but never a mutual relation beside an order. Nothing borders what it replaced."""
        ordered = {name for name, rank in self.traits.ranks.items() if rank.stated}
        return {
            pair
            for pair in self.entities.on_one_pair
            if ordered.isdisjoint(pair[:2]) or self.traits.symmetric.isdisjoint(pair[:2])
        }

    @cached_property
    def kinship(self) -> set[str]:
        """The relations of ancestry, and those that rules about ancestry alone bring in, such as being siblings."""
        ancestry = {name for name, rank in self.traits.ranks.items() if rank.order == "ancestry"}
        kinds = {rule: set(map(noun_of, content.variables.values())) for rule, content in self.worded.items()}
        personal = (rule for rule in self.worded if kinds[rule] == {"person"} and not rule.negated)
        return ancestry.union(*(rule.relations for rule in personal if not ancestry.isdisjoint(rule.relations)))

    @cached_property
    def for_real_names(self) -> "Rulebook":
        """Without facts about a real country, such as its neighbour."""
        return self._without(lambda subject, _: subject in self.entities.hub_kinds)

    @cached_property
    def without_leaders(self) -> "Rulebook":
        """Without a country's own people. Its rules would have one family govern several countries."""
        return self._without(lambda subject, object_: subject in self.entities.hub_kinds and object_ == "person")

    def _without(self, unwanted: Callable[[str, str], bool]) -> "Rulebook":
        """Without facts that join such kinds, if any question is then left."""
        usual = {name: [pair for pair in own if not unwanted(*pair)] for name, own in self.entities.usual_pairs.items()}
        implied, entities = map(str, self.taken_for_granted), replace(self.entities, usual_pairs=usual)
        book = Rulebook(self.worded.values(), self.wordings, self.traits, implied, entities, self.restrictions)
        return book if book.askable else self

    def implied(self, rules: Iterable[Rule], facts: Iterable[Fact] = ()) -> list[Rule]:
        """What a reader may take for granted about the relations of these rules and facts."""
        named = {atom.relation for rule in rules for atom in rule.atoms} | {fact[1] for fact in facts}
        return [rule for name in sorted(named) for rule in self.implied_by(name) if rule.head[0].relation in named]

    def implied_by(self, relation: str) -> Sequence[Rule]:
        return self._implied.get(relation, ())

    def _always_reflexive(self, rule: Rule) -> bool:
        """Whether one fact alone meets both atoms of a pair, as in `father(x,y) & father(z,y)`, or does so for a reader
        who knows that a father is a parent."""
        pair = max(rule.body, rule.head, key=len)
        ends = [(atom.relation, atom.subject == "y") for atom in pair]
        implied = {
            (each.head[0].relation, from_middle == (each.template == "subrelation"))
            for relation, from_middle in ends
            for each in self.implied_by(relation)
            if each.head[0].relation != relation
        }
        return len(pair) == 2 and (ends[0] == ends[1] or not implied.isdisjoint(ends))

    def _schemes_of(self, rule: Rule) -> Iterator[Scheme]:
        def others(atom: Atom) -> tuple[Atom, ...]:
            return tuple(other for other in rule.atoms if other != atom)

        def scheme(stance: Stance, target: Atom, premises: tuple[Atom, ...]) -> Scheme:
            roles = {name: types.union(ends_of(name, (target, *premises))) for name, types in self.types[rule].items()}
            return Scheme(rule, stance, target, premises, roles)

        if rule.negated:
            yield from (scheme("denies", atom, others(atom)) for atom in rule.atoms)
            return
        for premises, conclusion in inferences(rule):
            yield scheme("supports", conclusion, premises)
        if len(rule.head) == 2:
            return
        (head,) = rule.head
        for atom in rule.body:
            if head.relation in self.single_valued and atom.object == head.object:
                yield scheme("confirms", atom, others(atom))
            mutual = atom.relation in self.traits.symmetric
            if not mutual and head.object not in atom.variables and all(a.relation != head.relation for a in rule.body):
                turned = Atom(atom.relation, atom.object, atom.subject)
                yield scheme("misses", head, tuple(turned if each == atom else each for each in rule.body))

    def _usual(self, relation: str) -> list[Topic]:
        return [Topic(relation, *pair) for pair in self.entities.usual_pairs[relation]]

    def _topics(self, relation: str) -> list[Topic]:
        """The relation's topics that some rule supports."""
        return [topic for topic in self._usual(relation) if self.schemes(topic, "supports")]

    def _fitting(self, topic: Topic, stance: Stance) -> list[Scheme]:
        return [each for each in self._schemes.get((topic.relation, stance), ()) if self.middles(each, topic)]

    def _middles(self, scheme: Scheme, topic: Topic) -> list[dict[str, str]]:
        """Each way to give the scheme's variables kinds, so that its atoms join kinds that they usually join."""
        atoms, middle, usual = (scheme.target, *scheme.premises), scheme.middle, self.entities.usual_pairs
        ends = {scheme.target.subject: topic.subject, scheme.target.object: topic.object}
        kinds = sorted({kind for pair in usual[scheme.premises[0].relation] for kind in pair})
        return [
            each
            for each in ([ends | {middle: kind} for kind in kinds] if middle else [ends])
            if all((each[atom.subject], each[atom.object]) in usual[atom.relation] for atom in atoms)
            and all(self.entities.fit(each[name], scheme.roles[name]) for name in each)
        ]

    def _reaches(self, topic: Topic, depth: int, barred: str | None) -> list[Scheme]:
        """The schemes that can end an argument of this depth, which derives no fact of the relation `barred`."""
        return [
            scheme
            for scheme in self.schemes(topic, "supports")
            if depth == 1
            or any(self.derivable(scheme, kinds, depth - 1, barred) for kinds in self.middles(scheme, topic))
        ]

    def derivable(self, scheme: Scheme, kinds: Mapping[str, str], depth: int, barred: str | None) -> list[Atom]:
        """The premises that an argument of this depth can derive."""
        return [
            atom
            for atom in scheme.premises
            if atom.relation != barred
            and self.reaches(Topic(atom.relation, kinds[atom.subject], kinds[atom.object]), depth, barred)
        ]

"""A split as a quadruple: its four questions, and the queries and facts that prove it."""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from urllib.parse import quote

from curate.families.ascb import questions, seasons
from curate.families.ascb.anchors import Anchors
from curate.families.ascb.contents import Entity, Proof, Quadruple
from curate.families.ascb.lifetimes import Lifetimes
from curate.families.ascb.questions import Phrase
from curate.families.ascb.splits import IN_PLACE, Split
from curate.families.ascb.topics import CYCLISTS
from curate.families.ascb.turning import turned
from curate.graph import wikidata
from curate.graph.english import PREPOSITIONS, indefinite
from curate.graph.nouns import with_broader
from curate.graph.store import Graph
from curate.graph.types import Types
from curate.graph.wordings import NEUTRAL_NOUN, Wording, Wordings

_IRI = re.compile(r'[A-Za-z][\w+.-]*://[^\x00-\x20<>"{}|\\^`]+')
_ARTICLE = re.compile(r"(The|La|Les?|Il|El) ")
_SHORT_NAME = 2  # words
_OWN_NAMES = "urn:curate:"


@dataclass(frozen=True)
class Names:
    """By entity id."""

    labels: Mapping[str, str]
    aliases: Mapping[str, Sequence[str]]

    def renamed(self, labels: Mapping[str, str]) -> "Names":
        """With these labels. Those that they replace become aliases."""
        changed = {id: label for id, label in labels.items() if label != self.labels[id]}
        aliases = {id: (*self.aliases.get(id, ()), self.labels[id]) for id in changed}
        return Names(ChainMap(changed, self.labels), ChainMap(aliases, self.aliases))  # type: ignore[arg-type]


class Phrasing:
    def __init__(
        self, graph: Graph, types: Types, wordings: Wordings, anchors: Anchors, lifetimes: Lifetimes, mention_part: bool
    ) -> None:
        self._lifetimes = lifetimes
        self._graph, self._types, self._anchors, self._mention_part = graph, types, anchors, mention_part
        self._wordings = {id: wordings.get(id, relation.label) for id, relation in graph.relations.items()}

    def predicate(self, relation: str, split: Split) -> str:
        """A relation's IRI. Among Wikidata's entities, one named `place_of_birth` is Wikidata's property."""
        known = self._wordings[relation].relation if re.fullmatch(r"Q\d+", split.anchor) else relation
        return wikidata.DIRECT + known if re.fullmatch(r"P\d+", known) else iri(relation)

    def path(self, split: Split) -> list[str]:
        """The IRIs of the one or two relations that lead from an answer to its value."""
        return [self.predicate(each, split) for each in (split.by, *([split.towns.relation] if split.towns else []))]

    def base_question(self, split: Split, names: Names) -> str:
        """Q1 at its plainest."""
        return f"Which {split.topic} {self._base_phrases(split, names)[0].filled()}?"

    def quadruple(self, split: Split, names: Names, complete: bool, random: Random) -> Quadruple:
        if split.noun == "team" and "event" in self._types.of(split.anchor):
            names = names.renamed(seasons.team_names(split.values, names.labels))
        if split.of_season and (squad := seasons.squad_name(names.labels[split.anchor])):
            names = names.renamed({split.anchor: squad})
        base, by = self._wordings[split.base], self._wordings[split.by].for_subjects(with_broader(split.noun))
        usual = split.noun == (base.object_noun if split.inverse else base.subject_noun)
        topic = questions.Topic(split.topic, split.noun == "person", usual)
        note = self._anchors.note(split.anchor)
        # After "Tacna (Peru)", to say "the same country as Tacna" is a detour.
        is_compared = split.anchors_own and "place" not in self._types.of(split.value)
        is_compared &= len(names.labels[split.anchor].split()) <= _SHORT_NAME  # as it is then said twice
        comparing = _comparing(by) if is_compared else []
        forms, named = (comparing, split.anchor) if comparing else ([*by.plural, by.plural_negated or ""], split.value)
        if split.towns:
            forms = _for_countries(forms, split.towns.in_the_past)
        *affirmed, denied = (self._phrase(form, named, names) for form in forms)
        bases = [replace(phrase, note=note) for phrase in self._base_phrases(split, names)]
        # One says "including" of the exception: Idaho's neighbours outside the United States, not those inside.
        is_the_rule = split.anchors_own or 2 * list(split.values.values()).count(split.value) > len(split.values)
        exception = denied if is_the_rule else affirmed[0]
        # And one says it of where things are. Of a gauge, a mother or a deathbed it is contrived.
        is_mentioned = self._mention_part and not split.towns and "place" in self._types.of(split.value)
        written = questions.write(topic, bases, affirmed, denied, exception if is_mentioned else None, random)
        titled = [names.labels[id] for id in (split.anchor, named) if {"person", "place"} & {*self._types.of(id)}]
        q1, q2, q3, q4 = (questions.with_closing_commas(question, titled) for question in written)
        return Quadruple(q1=q1, q2=q2, q3=q3, q4=q4, proof=self._proof(split, names, complete, bool(comparing)))

    def _base_phrases(self, split: Split, names: Names) -> list[Phrase]:
        base = self._wordings[split.base].for_subjects(with_broader(split.noun))
        is_turned = split.inverse and not (base.both_ways == "always" and base.plural)
        forms, name = base.plural_inverse if is_turned else base.plural, names.labels[split.anchor]
        if split.of_season:
            roster = seasons.on_roster(split.topic == CYCLISTS)
            return [Phrase(form, name) for form in (roster if split.inverse else forms)]
        if "event" in with_broader(split.noun) and seasons.has_year(name):  # the races of "2016 Coast Tour"
            forms = tuple(re.sub("^are ", "were ", form) for form in forms)
        forms = (*forms, *self._turned_forms(split))
        if introduced := self._anchors.introduced(split.anchor):
            return [Phrase(form, name if _introduces(form) else introduced) for form in forms]
        return [self._phrase(form, split.anchor, names) for form in forms]

    def _turned_forms(self, split: Split) -> list[str]:
        """What the anchor does to the answers, if these are things: the films that "Ana acted in"."""
        if split.noun == "person":
            return []
        base, kinds = self._wordings[split.base], self._types.of(split.anchor)
        opposite = base.for_subjects(kinds).plural if split.inverse else base.plural_inverse
        is_person, is_dead = "person" in kinds, self._lifetimes.is_dead(split.anchor)
        return list(dict.fromkeys(filter(None, (turned(form, is_person, is_dead) for form in opposite))))

    def _phrase(self, form: str, entity: str, names: Names) -> Phrase:
        name, types = names.labels[entity], self._types.of(entity)
        if " a {o}" in form:
            return Phrase(form.replace(" a {o}", " {o}"), indefinite(name))
        if _introduces(form):
            return Phrase(form, name)
        is_bare_river = "river" in types and " " not in name
        is_edition = "race" in types and name[-4:].isdigit() and not _ARTICLE.match(name)  # "Tour La Provence 2017"
        is_definite = is_bare_river or is_edition or self._types.takes_article(entity, name)
        return Phrase(form, f"the {name}" if is_definite else name)

    def _proof(self, split: Split, names: Names, complete: bool, by_comparison: bool) -> Proof:
        anchor, value = iri(split.anchor), iri(split.value)
        base, (by, *onward) = self.predicate(split.base, split), self.path(split)
        towns = split.towns.of if split.towns else {}
        if split.inverse:
            pattern, turned = f"<{anchor}> <{base}> ?answer .", f"?answer ^<{base}> <{anchor}> ."
        else:
            pattern, turned = f"?answer <{base}> <{anchor}> .", f"<{anchor}> ^<{base}> ?answer ."
        # Q4 asks for another value, never for the absence of one: a missing fact is not a false one.
        to_value = f"?answer <{by}> ?place . ?place <{onward[0]}> ?value ." if onward else f"?answer <{by}> ?value ."
        parts = [f"{pattern} {to_value} FILTER(?value {test} <{value}>)" for test in ("=", "!=")]
        whole = sorted(split.values, key=names.labels.__getitem__)
        part = [answer for answer in whole if split.values[answer] == split.value]
        rest = [answer for answer in whole if split.values[answer] != split.value]
        facts = [(anchor, base, iri(answer)) if split.inverse else (iri(answer), base, anchor) for answer in whole]
        facts += [(iri(answer), by, iri((towns or split.values)[answer])) for answer in whole]
        facts += dict.fromkeys((iri(towns[answer]), onward[0], iri(split.values[answer])) for answer in whole if onward)
        named = [*whole, split.anchor, split.value, *map(split.values.__getitem__, rest), *sorted(towns.values())]
        return Proof(
            queries=tuple(f"SELECT DISTINCT ?answer WHERE {{ {where} }}" for where in (pattern, turned, *parts)),
            answers=tuple(tuple(names.labels[answer] for answer in each) for each in (whole, whole, part, rest)),
            facts=(*facts, (anchor, by, value)) if by_comparison else tuple(facts),
            entities=tuple(
                Entity(iri=iri(id), label=names.labels[id], aliases=tuple(sorted(names.aliases.get(id, ()))))
                for id in dict.fromkeys(named)
                if id in names.labels
            ),
            anchor=anchor,
            value=value,
            base_relation=self._relation_name(split.base),
            split_relation=("country of " if onward else "") + self._relation_name(split.by),
            topic=split.topic,
            complete=complete,
            open_ended=split.open_ended and not complete,
            left_out=tuple(sorted(filter(None, map(self._graph.labels.get, split.left_out)))) or None,
            by_comparison=by_comparison or None,
        )

    def _relation_name(self, relation: str) -> str:
        return next(iter(self._wordings[relation].labels), self._graph.relations[relation].label or relation)


def _for_countries(forms: Sequence[str], in_the_past: bool) -> list[str]:
    """Of plural forms for towns, with the denial last, those that suit their countries."""
    *affirmed, denied = forms
    suited = [*(form for form in affirmed if form.endswith(IN_PLACE)), denied]
    return [form.replace(IN_PLACE, " in what is now {o}") if in_the_past else form for form in suited]


def _introduces(form: str) -> bool:
    """Whether it says what fills its slot, as "belong to the genre {o}" does."""
    before = re.search(r"\bthe(?: \w+)?(?: (\w+))? \{", form)
    return bool(before and before[1] not in PREPOSITIONS)


def _comparing(by: Wording) -> list[str]:
    """Its plural form and the denial, for "the same" value as another's. Neither, if it has no such English."""
    affirmed, denied = (questions.compared(form, by.object_noun) for form in (by.plural[0], by.plural_negated or ""))
    return [affirmed, denied] if affirmed and denied and by.object_noun != NEUTRAL_NOUN else []


def iri(id: str) -> str:
    """The IRI of a graph's entity. A name that is neither Wikidata's nor an IRI gets one of ours."""
    if re.fullmatch(r"Q\d+", id):
        return wikidata.ENTITY + id
    return id if _IRI.fullmatch(id) else _OWN_NAMES + quote(id, safe="")

"""Dividing a question's answers in two, leaving out those whose side is in doubt."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from curate.families.ascb.anchors import Anchors
from curate.families.ascb.candidates import Candidate, find_candidates
from curate.families.ascb.contents import FEWEST_ANSWERS
from curate.families.ascb.countries import COUNTRY, Countries
from curate.families.ascb.evidence import LOCATED_IN, Evidence
from curate.families.ascb.lifetimes import PARENTS, Lifetimes
from curate.families.ascb.seasons import HAS_PART, PARTICIPATING_TEAM, squad_name
from curate.families.ascb.topics import season_topic, topic_of, usual_noun
from curate.families.ascb.weaknesses import SIBLING, Weaknesses
from curate.files.canonical import derive_seed
from curate.graph.housekeeping import is_housekeeping
from curate.graph.store import Graph, Relation
from curate.graph.types import Types
from curate.graph.wordings import NEUTRAL_NOUN, Wording, Wordings

SINGLE_VALUED_SHARE = 0.9
IN_PLACE = " in {o}"

_MOST = 0.5  # of a season's events, for all to be called races
_FAMILIAR = 100  # facts about a value, beyond which more make no better question
_SPORT = "P641"


@dataclass(frozen=True)
class Towns:
    """The step between the answers and their countries, where Q3 asks who was born in Peru and the graph says Lima."""

    relation: str
    """It gives a town's country."""
    of: Mapping[str, str]
    """Each answer's one value of `by`."""
    in_the_past: bool
    """Borders were not those of today when the answers were there."""


@dataclass(frozen=True)
class Split:
    """Q1 asks for what `base` joins to `anchor`, and Q3 for the part of that whose `by` is `value`."""

    base: str
    inverse: bool
    """The answers are the anchor's objects, and not its subjects."""
    anchor: str
    by: str
    value: str
    noun: str
    topic: str
    """What the questions call the answers."""
    values: Mapping[str, str]
    """Each answer's one value of `by`, or with `towns` the country of that."""
    towns: Towns | None
    of_season: bool
    """The anchor is a team's season, and the answers are its roster or, if not `inverse`, its races."""
    left_out: tuple[str, ...]
    """The graph's other answers, which are in doubt or have no sure side."""
    anchors_own: bool
    """The anchor is of the answers' kind and has `value` too, so Q3 can ask for "the same mother as" it."""
    open_ended: bool
    """Q1 may have far more answers in the world than in the graph, as "Who was born in Lima?" has."""
    awkward: bool
    """Its noun is vague, its anchor has namesakes, its towns may nest, or an obscure value singles out an answer."""
    fine: bool
    """It rests on fine values that nothing bears out. Sources often differ on towns of birth, seldom on countries."""
    leaning: bool
    """A part is one answer that nothing bears out, so one false fact would empty it. Not asked if open-ended."""
    fragment: bool
    """Its few answers are plainly a small part of the world's."""

    @property
    def smaller_part(self) -> int:
        part = sum(value == self.value for value in self.values.values())
        return min(part, len(self.values) - part)


def _for_splitting(wording: Wording) -> Wording:
    """A river may be located in several regions, but a county lies in one state."""
    if wording.relation == LOCATED_IN and wording.single_valued == "usually":
        return wording.model_copy(update={"single_valued": ("region",)})
    return wording


class Splits:
    """Where the values will be `recounted` on a full endpoint, any relation that looks single-valued may split."""

    def __init__(
        self,
        graph: Graph,
        types: Types,
        wordings: Wordings,
        never_by: Collection[str],
        also_by: Collection[str],
        seed: int,
        recounted: bool,
    ) -> None:
        self._graph, self._types, self._never_by, self._seed, self._recounted = graph, types, never_by, seed, recounted
        self._wordings = {
            id: _for_splitting(wordings.get(id, relation.label)) for id, relation in graph.relations.items()
        }
        self._seldom_several = {id for id, each in graph.relations.items() if self._is_among(each, also_by)}
        usable = [each for each in graph.relations.values() if not is_housekeeping(each.id, each.label)]
        self.splitting = [each.id for each in usable if self._may_split(each, self._wordings[each.id])]
        """The ids of the relations that may split."""
        self._evidence = Evidence(graph, types, self.splitting)
        self.anchors = Anchors(graph, types, self._evidence)
        self.lifetimes = Lifetimes(types)
        self._weaknesses = Weaknesses(graph, types, self._wordings, self._evidence, self.anchors, self.lifetimes)
        self._countries = Countries(types, self._evidence)
        self._to_country = next((id for id in self.splitting if self._wordings[id].relation == COUNTRY), None)
        self._holds = cache(self._holds_uncached)

    def find(self, per_pair: int) -> Iterator[Split]:
        """Splits that can be worded, in a fixed order, from at most `per_pair` questions for each two relations."""
        candidates = find_candidates(self._graph, self._wordings, self.splitting, self._seed, per_pair)
        for question in candidates:
            coarser = self._by_country(question)
            if split := (coarser and self._split(coarser)) or self._split(question):
                yield split

    def _by_country(self, question: Candidate) -> Candidate | None:
        """The question with the countries of its towns. Sources often differ on the one, and seldom on the other."""
        wording = self._wordings[question.by]
        # Who was born in Lima was born in Peru. What has Lima as its capital does not have Peru.
        is_whereabouts = wording.object_noun in ("place", "city") and wording.plural[0].endswith(IN_PLACE)
        if not (self._to_country and is_whereabouts and wording.single_valued is True):
            return None
        towns = {answer: found[0] for answer, found in question.held.items() if len(found) == 1}
        countries = {answer: country for answer, town in towns.items() if (country := self._countries.of(town))}
        held = {answer: [countries[answer]] if answer in countries else [] for answer in question.held}
        return replace(question, held=held, own=[], places=towns)

    def _split(self, question: Candidate) -> Split | None:
        anchor, held, asking = question.anchor, question.held, self._wordings[question.base]
        # A river's tributaries have it as their mouth, so to split them by their mouths asks Q1 again.
        if any(anchor in (answer, *each) for answer, each in held.items()):
            return None
        of_season = self._is_of_season(question)
        if not (of_season or self.anchors.can_be_named(anchor)):
            return None
        if any(self._is_odd(asking, subject) for subject in ([anchor] if question.inverse else held)):
            return None
        values = self._sure(question)
        if len(values) < FEWEST_ANSWERS or not (value := self._best_value(question, values)):
            return None
        fine = self._weaknesses.is_fine(question, value)
        apart = {each: own for each, own in values.items() if own == value or not (fine and self._may_nest(value, own))}
        is_apart = len(apart) >= FEWEST_ANSWERS and len(set(apart.values())) > 1
        values = apart if is_apart else values
        noun = self._types.noun(values, share=1)
        # A reader must be able to tell the answers apart.
        if noun == NEUTRAL_NOUN or len({self._graph.labels.get(answer) for answer in values} - {None}) < len(values):
            return None
        anchors_own = [value] == question.own and noun in self._types.of(anchor)
        labels = [self._graph.labels[answer] for answer in values]
        noun = usual_noun(self._types.noun(values, noun, share=_MOST) if of_season else noun, labels)
        topic = season_topic(noun, self._sports([anchor, *values])) if of_season else topic_of(noun, labels)
        open_ended = not of_season and self._weaknesses.is_open_ended(question)
        return Split(
            *(question.base, question.inverse, anchor, question.by),
            value=value,
            noun=noun,
            topic=topic,
            values=values,
            towns=self._towns(question, value, values),
            of_season=of_season,
            left_out=tuple(answer for answer in held if answer not in values),
            anchors_own=anchors_own,
            open_ended=open_ended,
            awkward=not is_apart or self._weaknesses.is_awkward(question, topic, value, values),
            fine=fine,
            leaning=not open_ended and self._weaknesses.is_leaning(question, value, values),
            fragment=self._weaknesses.is_fragment(question, values),
        )

    def _is_of_season(self, question: Candidate) -> bool:
        """A team has countless members and races, but few in one season."""
        if not (self.anchors.is_team_season(question.anchor) and squad_name(self._graph.labels[question.anchor])):
            return False
        relation = self._wordings[question.base].relation
        if question.inverse:
            return relation == HAS_PART and self._types.noun(question.held, share=1) == "person"
        return relation == PARTICIPATING_TEAM

    def _sports(self, entities: Collection[str]) -> set[str]:
        relations = [id for id, wording in self._wordings.items() if wording.relation == _SPORT]
        sports = {sport for id in relations for each in entities for sport in self._evidence.values(each, id)}
        return {self._graph.labels.get(sport, "") for sport in sports}

    def _towns(self, question: Candidate, value: str, values: Mapping[str, str]) -> Towns | None:
        if not (question.places and self._to_country):
            return None
        towns = {answer: question.places[answer] for answer in values}
        has_changed = any(self._countries.has_changed(towns[each]) for each in values if values[each] == value)
        may_have_changed = has_changed or not self.lifetimes.may_be_alive(question.held)
        return Towns(self._to_country, towns, may_have_changed and self.lifetimes.lived_long_ago(question.held))

    def _sure(self, question: Candidate) -> dict[str, str]:
        """The answers that have a sure side, with their values. A fact that ties one to another side casts doubt."""
        evidence, values = self._evidence, {}
        for answer, found in question.held.items():
            subject, object_ = (question.anchor, answer) if question.inverse else (answer, question.anchor)
            is_stated = len(found) == 1 and not evidence.is_one_sided(subject, question.base, object_)
            if is_stated and self._holds(answer, question.by, question.places[answer] if question.places else found[0]):
                values[answer] = found[0]
        if question.places:  # to be a citizen of Peru casts no doubt on a birth in Chile
            return values
        values = {answer: value for answer, value in values.items() if not self._is_no_half_sibling(question, answer)}
        sides = set(values.values())
        return {answer: value for answer, value in values.items() if evidence.ties(answer) & sides <= {value}}

    def _is_no_half_sibling(self, question: Candidate, answer: str) -> bool:
        """A sibling by another mother has the same father. Unless the graph says so, one of the facts may be false."""
        parents = {id for id in self.splitting if self._wordings[id].relation in PARENTS}
        if self._wordings[question.base].relation != SIBLING or question.by not in parents or len(parents) < 2:
            return False
        values = self._evidence.values
        return all(set(values(answer, id)).isdisjoint(values(question.anchor, id)) for id in parents)

    def _holds_uncached(self, answer: str, by: str, value: str) -> bool:
        """Whether nothing casts doubt on an answer's one value, and in the world too it has no other."""
        evidence, wording = self._evidence, self._wordings[by]
        only_for = wording.single_valued if isinstance(wording.single_valued, tuple) and not self._recounted else None
        if by in self._seldom_several and wording.subject_noun != NEUTRAL_NOUN:  # of athletes, not of national teams
            only_for = (wording.subject_noun,)
        kinds = {*self._types.of(answer), *(["region"] if self.anchors.is_region(answer) else [])}
        # Some races cross borders. One that stays in a country year after year does not.
        stays = by == self._to_country and "event" in kinds and evidence.is_steady(answer, by)
        if (
            only_for and kinds.isdisjoint(only_for) and not stays
        ):  # a city is on one continent, and a country may not be
            return False
        return not (
            self._is_odd(wording, answer)
            or self.anchors.is_miscalled(answer)
            or not self._types.former_places.isdisjoint((answer, value))  # is a Soviet city not in Russia?
            or evidence.is_one_sided(answer, by, value)
            or evidence.is_outweighed(answer, by, value)
        )

    def _best_value(self, question: Candidate, sure: Mapping[str, str]) -> str | None:
        """The anchor's own, or else the one that divides the answers most evenly, and of those the best known.

        A race's own country gives way to one with more than a lone team. A county's own state does not, unless the
        question has named it already, as in "Kent County (Ohio)".
        """
        evidence, sizes = self._evidence, Counter(sure.values())
        # Someone who is only said to be born in Peru may have been born in Lima.
        if len(sizes) < 2 or len({self.anchors.is_broad(value) for value in sizes}) > 1:
            return None
        nested = {each for value in sizes for outer in evidence.around(value) & sizes.keys() for each in (value, outer)}
        by, ever = question.by, question.by in self._seldom_several
        compatible = {value for value in sizes for other in sizes if evidence.go_together(by, value, other, ever)}
        barred = {*nested, *question.held}
        # Q3 asks which events took place "entirely" in a country, so one that crosses a border has a sure side too.
        if by != self._to_country or "event" not in self._types.of(min(sure)):
            barred |= compatible | self._straddled(question)
        is_peer = self._types.noun(sure) in self._types.of(question.anchor)
        note = self.anchors.note(question.anchor)

        def merit(value: str) -> tuple[int, ...]:
            smaller = min(sizes[value], len(sure) - sizes[value])
            draw = derive_seed(self._seed, question.anchor, value)
            is_own = [value] == question.own
            is_new, fame = self._graph.labels[value] != note, min(evidence.degrees[value], _FAMILIAR)
            return is_new, is_own and is_peer, sizes[value] > 1, is_own, smaller, fame, draw

        return max(filter(self.anchors.can_be_named, sizes.keys() - barred), key=merit, default=None)

    def _straddled(self, question: Candidate) -> set[str]:
        """The values that some answer has beside another. A team that changed its flag may still be run from home."""
        held: Iterable[Collection[str]] = question.held.values()
        if question.by == self._to_country:
            held = (self._evidence.values_over_time(answer, question.by) for answer in question.held)
        return {value for values in held if len(values) > 1 for value in values}

    def _may_nest(self, one: str, other: str) -> bool:
        """New York and Brooklyn may, unless they have different countries or a region each, or no place has either."""
        if not self._evidence.has_geography or "place" not in self._types.of(one) or self.anchors.is_broad(one):
            return False
        around = self._evidence.around
        first, second = (set(filter(self.anchors.is_country, around(town))) for town in (one, other))
        if first and second and first.isdisjoint(second):
            return False
        wider = first.union(second, *map(around, first | second))
        return around(one) <= wider or around(other) <= wider

    def _is_odd(self, wording: Wording, subject: str) -> bool:
        """A team's season is asked for as the team, so what suits teams suits it."""
        return any(noun in wording.odd_for for noun in self._types.of(subject) if noun != "team season")

    def _is_among(self, relation: Relation, names: Collection[str]) -> bool:
        return any(name in names for name in (relation.id, relation.label, self._wordings[relation.id].relation))

    def _may_split(self, relation: Relation, wording: Wording) -> bool:
        if self._is_among(relation, self._never_by):
            return False
        if not (wording.plural and wording.plural_negated):
            return False
        if wording.subject_noun == "team season":  # they are asked for as teams, which are no seasons of one
            return False
        if relation.id in self._seldom_several:
            return True
        if wording.single_valued is True or isinstance(wording.single_valued, tuple):
            return True
        looks_so = relation.subjects_with_one_object >= SINGLE_VALUED_SHARE * relation.subjects
        return looks_so and (wording.single_valued is None or self._recounted)

"""Dividing a question's answers in two, and judging how far a reader can trust the result."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from curate.families.ascb.anchors import Anchors
from curate.families.ascb.candidates import Candidate, find_candidates
from curate.families.ascb.contents import FEWEST_ANSWERS
from curate.families.ascb.evidence import Evidence
from curate.files.canonical import derive_seed
from curate.graph.english import plural
from curate.graph.housekeeping import is_housekeeping
from curate.graph.nouns import everyday_noun, with_broader
from curate.graph.store import Graph, Relation
from curate.graph.types import Types
from curate.graph.wordings import NEUTRAL_NOUN, Wording, Wordings

SINGLE_VALUED_SHARE = 0.9

_WELL_KNOWN = 15  # facts about an entity
_LOCATED_IN = "P131"
_VAGUE = ("places", "works", "events", "organisations")
_MOST_KINDS = {"region": 1, "place": 1, "organisation": 2}  # that a topic may name in place of this noun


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
    """Each answer's one value of `by`."""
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

    @property
    def smaller_part(self) -> int:
        part = sum(value == self.value for value in self.values.values())
        return min(part, len(self.values) - part)


def _for_splitting(wording: Wording) -> Wording:
    """A river may be located in several regions, but a county lies in one state."""
    if wording.relation == _LOCATED_IN and wording.single_valued == "usually":
        return wording.model_copy(update={"single_valued": ("region",)})
    return wording


class Splits:
    """Where the values will be `recounted` on a full endpoint, any relation that looks single-valued may split."""

    def __init__(
        self, graph: Graph, types: Types, wordings: Wordings, never_by: Collection[str], seed: int, recounted: bool
    ) -> None:
        self._graph, self._types, self._never_by, self._seed, self._recounted = graph, types, never_by, seed, recounted
        self._wordings = {
            id: _for_splitting(wordings.get(id, relation.label)) for id, relation in graph.relations.items()
        }
        usable = [each for each in graph.relations.values() if not is_housekeeping(each.id, each.label)]
        self.splitting = [each.id for each in usable if self._may_split(each, self._wordings[each.id])]
        """The ids of the relations that may split."""
        self._evidence = Evidence(graph, self._wordings, self.splitting)
        self.anchors = Anchors(graph, types, self._evidence)
        self._holds = cache(self._holds_uncached)

    def find(self, per_pair: int) -> Iterator[Split]:
        """Splits that can be worded, in a fixed order, from at most `per_pair` questions for each two relations."""
        candidates = find_candidates(self._graph, self._wordings, self.splitting, self._seed, per_pair)
        return filter(None, map(self._split, candidates))

    def _split(self, question: Candidate) -> Split | None:
        anchor, held, asking = question.anchor, question.held, self._wordings[question.base]
        # A river's tributaries have it as their mouth, so to split them by their mouths asks Q1 again.
        if not self.anchors.can_be_named(anchor) or any(anchor in (answer, *each) for answer, each in held.items()):
            return None
        if any(self._is_odd(asking, subject) for subject in ([anchor] if question.inverse else held)):
            return None
        values = self._sure(question)
        if len(values) < FEWEST_ANSWERS or not (value := self._best_value(question, values)):
            return None
        fine = self._is_fine(question, value)
        apart = {each: own for each, own in values.items() if own == value or not (fine and self._may_nest(value, own))}
        is_apart = len(apart) >= FEWEST_ANSWERS and len(set(apart.values())) > 1
        values = apart if is_apart else values
        noun = self._types.noun(values, share=1)
        # A reader must be able to tell the answers apart.
        if noun == NEUTRAL_NOUN or len({self._graph.labels.get(answer) for answer in values} - {None}) < len(values):
            return None
        anchors_own = [value] == question.own and noun in self._types.of(anchor)
        noun = self._usual_noun(noun, values)
        topic, open_ended = self._topic(noun, values), self._is_open_ended(question)
        return Split(
            *(question.base, question.inverse, anchor, question.by),
            value=value,
            noun=noun,
            topic=topic,
            values=values,
            left_out=tuple(answer for answer in held if answer not in values),
            anchors_own=anchors_own,
            open_ended=open_ended,
            awkward=not is_apart or self._is_awkward(topic, anchor, value, values),
            fine=fine,
            leaning=not open_ended and self._leans_on_one(question, value, values),
        )

    def _sure(self, question: Candidate) -> dict[str, str]:
        """The answers that have a sure side, with their values. A fact that ties one to another side casts doubt."""
        evidence, values = self._evidence, {}
        for answer, found in question.held.items():
            subject, object_ = (question.anchor, answer) if question.inverse else (answer, question.anchor)
            is_stated = len(found) == 1 and not evidence.is_one_sided(subject, question.base, object_)
            if is_stated and self._holds(answer, question.by, found[0]):
                values[answer] = found[0]
        sides = set(values.values())
        return {answer: value for answer, value in values.items() if evidence.ties(answer) & sides <= {value}}

    def _holds_uncached(self, answer: str, by: str, value: str) -> bool:
        """Whether nothing casts doubt on an answer's one value, and in the world too it has no other."""
        evidence, wording = self._evidence, self._wordings[by]
        only_for = wording.single_valued if isinstance(wording.single_valued, tuple) and not self._recounted else None
        kinds = {*self._types.of(answer), *(["region"] if self.anchors.is_region(answer) else [])}
        if only_for and kinds.isdisjoint(only_for):  # a city is on one continent, and a country may not be
            return False
        return not (
            self._is_odd(wording, answer)
            or self.anchors.is_miscalled(answer)
            or not self._types.former_places.isdisjoint((answer, value))  # is a Soviet city not in Russia?
            or evidence.is_one_sided(answer, by, value)
            or evidence.is_outweighed(answer, by, value)
        )

    def _best_value(self, question: Candidate, sure: Mapping[str, str]) -> str | None:
        """The anchor's own, or else the one that divides the answers most evenly, and of those the best known."""
        evidence, sizes = self._evidence, Counter(sure.values())
        # Someone who is only said to be born in Peru may have been born in Lima.
        if len(sizes) < 2 or len({self.anchors.is_broad(value) for value in sizes}) > 1:
            return None
        nested = {each for value in sizes for outer in evidence.around(value) & sizes.keys() for each in (value, outer)}
        compatible = {value for value in sizes for other in sizes if evidence.go_together(question.by, value, other)}
        straddled = {value for values in question.held.values() if len(values) > 1 for value in values}
        barred = {*nested, *compatible, *straddled, *question.held}

        def merit(value: str) -> tuple[bool, int, int, int]:
            smaller = min(sizes[value], len(sure) - sizes[value])
            draw = derive_seed(self._seed, question.anchor, value)
            return [value] == question.own, smaller, evidence.degrees[value], draw

        return max(filter(self.anchors.can_be_named, sizes.keys() - barred), key=merit, default=None)

    def _usual_noun(self, noun: str, answers: Collection[str]) -> str:
        """A race's team seasons are its teams, and routes are lines where one is named so."""
        if noun == "route" and any(self._graph.labels[each].endswith(" Line") for each in answers):
            return "line"
        return "team" if noun == "team season" else noun

    def _topic(self, noun: str, answers: Collection[str]) -> str:
        """Names often say more than types do: "counties" for regions, "academies and societies" for organisations."""
        kinds = {self._graph.labels[answer].lower().partition(" of ")[0].rpartition(" ")[2] for answer in answers}
        if len(kinds) <= _MOST_KINDS.get(noun, 0) and all(
            noun in with_broader(everyday_noun(kind) or kind) for kind in kinds
        ):
            return " and ".join(map(plural, sorted(kinds)))
        return plural(noun)

    def _is_open_ended(self, question: Candidate) -> bool:
        wording = self._wordings[question.base]
        noun = wording.subject_noun if question.inverse else wording.object_noun
        if self.anchors.is_broad(question.anchor) and noun not in ("place", "country", "continent"):
            return True  # a person is a member of few organisations, and a country of hundreds
        return ("objects" if question.inverse else "subjects") not in wording.few

    def _is_awkward(self, topic: str, anchor: str, value: str, values: Mapping[str, str]) -> bool:
        is_obscure = self._evidence.degrees[value] < _WELL_KNOWN or "person" in self._types.of(value)
        part = [self._graph.labels[answer] for answer in values if values[answer] == value]
        # To ask which national teams are from Denmark gives the answer away.
        is_needle = len(part) == 1 and (is_obscure or f" {self._graph.labels[value]} " in f" {part[0]} ")
        # An event's teams are each of one season. A rider's would be "Astana 2017" and "Astana 2018".
        lists_seasons = "event" not in self._types.of(anchor) and any(map(self.anchors.is_team_season, values))
        return topic in _VAGUE or is_needle or lists_seasons or self.anchors.may_mean_another(anchor)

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

    def _is_fine(self, question: Candidate, value: str) -> bool:
        evidence = self._evidence
        if "place" in self._types.of(value):  # counts would mislead: a graph of the famous has few birthplaces
            return not self.anchors.is_broad(value) and self._wordings[question.by].relation != _LOCATED_IN
        # A king's children by one queen are a natural part. A cast's members with one mother are not.
        is_borne_out = evidence.is_stated_twice(question.by) and value in evidence.ties(question.anchor)
        return not (is_borne_out or evidence.is_coarse(question.by))

    def _leans_on_one(self, question: Candidate, value: str, values: Mapping[str, str]) -> bool:
        inside = {answer for answer in values if values[answer] == value}
        lone = [answer for part in (inside, values.keys() - inside) if len(part) == 1 for answer in part]
        return not all(
            self._evidence.keeps_company(question.base, question.inverse, question.anchor, answer) for answer in lone
        )

    def _is_odd(self, wording: Wording, subject: str) -> bool:
        """A team's season is asked for as the team, so what suits teams suits it."""
        return any(noun in wording.odd_for for noun in self._types.of(subject) if noun != "team season")

    def _may_split(self, relation: Relation, wording: Wording) -> bool:
        if any(name in self._never_by for name in (relation.id, relation.label, wording.relation)):
            return False
        if not (wording.plural and wording.plural_negated):
            return False
        if wording.subject_noun == "team season":  # they are asked for as teams, which are no seasons of one
            return False
        if wording.single_valued is True or isinstance(wording.single_valued, tuple):
            return True
        looks_so = relation.subjects_with_one_object >= SINGLE_VALUED_SHARE * relation.subjects
        return looks_so and (wording.single_valued is None or self._recounted)

"""What may make a reader doubt a split that holds in the graph. Such splits are taken late."""

from collections.abc import Mapping
from functools import cached_property

from curate.families.ascb.anchors import Anchors
from curate.families.ascb.candidates import Candidate
from curate.families.ascb.evidence import LOCATED_IN, Evidence
from curate.families.ascb.lifetimes import AT_DEATH, PARENTS, Lifetimes
from curate.graph.store import Graph
from curate.graph.types import Types
from curate.graph.wordings import Wording

SIBLING = "P3373"

_WELL_KNOWN = 15  # facts about an entity
_HANDFUL = 5
_VAGUE = ("places", "works", "events", "organisations")
_HONOURS = ("P166", "P1411")
_LONG_RUNNING = {"television series", "television season", "series"}
_TWIN_TOWN, _BORDERS, _SPORTING_COUNTRY, _MEMBER_OF = "P190", "P47", "P1532", "P463"


class Weaknesses:
    """`value` is the one that Q3 asks for, and `values` has each answer's own."""

    def __init__(
        self,
        graph: Graph,
        types: Types,
        wordings: Mapping[str, Wording],
        evidence: Evidence,
        anchors: Anchors,
        lifetimes: Lifetimes,
    ) -> None:
        self._labels, self._types, self._wordings = graph.labels, types, wordings
        self._evidence, self._anchors, self._lifetimes = evidence, anchors, lifetimes

    def is_open_ended(self, question: Candidate) -> bool:
        wording, kinds = self._wordings[question.base], self._types.of(question.anchor)
        noun = wording.subject_noun if question.inverse else wording.object_noun
        if self._anchors.is_broad(question.anchor) and noun not in ("place", "country", "continent"):
            return True  # a person is a member of few organisations, and a country of hundreds
        if noun == "person" and "company" in kinds:
            return True  # a producer makes few films, and a studio thousands
        if "person" in self._types.of(min(question.held)) and not _LONG_RUNNING.isdisjoint(kinds):
            return True  # a film has a cast of dozens, and a series of hundreds
        return ("objects" if question.inverse else "subjects") not in wording.few

    def is_awkward(self, question: Candidate, topic: str, value: str, values: Mapping[str, str]) -> bool:
        anchor, base, by = question.anchor, self._wordings[question.base].relation, self._wordings[question.by].relation
        # An event's teams are each of one season. A rider's would be "Astana 2017" and "Astana 2018".
        lists_seasons = "event" not in self._types.of(anchor) and any(map(self._anchors.is_team_season, values))
        return (
            topic in _VAGUE
            or (topic == "regions" and self._anchors.is_district(anchor))  # its neighbours are districts too
            or lists_seasons
            or (base == SIBLING and by in PARENTS)  # not everyone takes siblings to include half-siblings
            or (by == _SPORTING_COUNTRY and "work" in self._types.of(anchor))
            or self._may_mistake_the_living(question)
            or self._is_contrived(value, values)
            or self._may_be_prolific(anchor, values)
            or self._anchors.may_mean_another(anchor)
        )

    def is_fine(self, question: Candidate, value: str) -> bool:
        evidence = self._evidence
        if "place" in self._types.of(value):  # counts would mislead: a graph of the famous has few birthplaces
            return not self._anchors.is_broad(value) and self._wordings[question.by].relation != LOCATED_IN
        if "person" in self._types.of(value) and self._wordings[question.by].subject_noun != "person":
            return False  # sources agree on who directed a film
        # A king's children by one queen are a natural part. A cast's members with one mother are not.
        is_borne_out = evidence.is_stated_twice(question.by) and value in evidence.ties(question.anchor)
        return not (is_borne_out or evidence.is_coarse(question.by))

    def is_leaning(self, question: Candidate, value: str, values: Mapping[str, str]) -> bool:
        relation = self._wordings[question.base].relation
        if relation == _TWIN_TOWN:
            return True  # sources seldom agree on a city's twins, so nothing bears any of them out
        # Borders, casts and rosters are on record, so that a lone answer is as sure as any other.
        if (
            relation == _BORDERS
            or self._anchors.is_team_season(question.anchor)
            or "work" in self._types.of(question.anchor)
        ):
            return False
        if question.places:  # a false child stands out by its mother, but not by where it died
            return False
        inside = {answer for answer in values if values[answer] == value}
        parts = [inside] if self._types.noun(values) == "film" else [inside, values.keys() - inside]
        lone = [answer for part in parts if len(part) == 1 for answer in part]
        return not all(
            self._evidence.keeps_company(question.base, question.inverse, question.anchor, answer) for answer in lone
        )

    def is_fragment(self, question: Candidate, values: Mapping[str, str]) -> bool:
        """Nobody takes four names for a cast, a race's teams, a roster or a career in film."""
        kinds, is_season = self._types.of(question.anchor), self._anchors.is_team_season(question.anchor)
        if is_season and "person" not in self._types.of(min(values)):
            return True  # a team enters scores of races in a year, and graphs record some
        is_line_up = is_season or "event" in kinds or "film or show" in kinds
        return len(values) <= _HANDFUL and (is_line_up or self._is_career(question.anchor, values))

    def _may_mistake_the_living(self, question: Candidate) -> bool:
        """It jars to say that the living "did not die in Peru", or that the dead "have belonged to" an academy."""
        if self._wordings[question.base].relation == _MEMBER_OF and "person" in self._types.of(question.anchor):
            return not self._lifetimes.is_dead(question.anchor)
        return self._wordings[question.by].relation in AT_DEATH and self._lifetimes.may_be_alive(question.held)

    def _is_contrived(self, value: str, values: Mapping[str, str]) -> bool:
        """An obscure value singles out one answer, or the names give the sides away, as those of national teams do."""
        part = [self._labels[answer] for answer in values if values[answer] == value]
        is_obscure = self._evidence.degrees[value] < _WELL_KNOWN or "person" in self._types.of(value)
        is_needle = len(part) == 1 and (is_obscure or f" {self._labels[value]} " in f" {part[0]} ")
        return is_needle or all(" national " in self._labels[answer] for answer in values)

    def _may_be_prolific(self, anchor: str, values: Mapping[str, str]) -> bool:
        """A star makes some dozens of films, and a bit player hundreds. In a graph, only honours tell them apart."""
        return self._is_career(anchor, values) and bool(self._honoured) and anchor not in self._honoured

    def _is_career(self, anchor: str, values: Mapping[str, str]) -> bool:
        return "person" in self._types.of(anchor) and all("film or show" in self._types.of(each) for each in values)

    @cached_property
    def _honoured(self) -> set[str]:
        return {person for person, _ in self._types.pairs(*_HONOURS)}

"""Whether a question can name an entity, and what it can add to say which one it means."""

import re
from collections import Counter, defaultdict
from functools import cached_property

from curate.families.ascb.countries import COUNTRY
from curate.families.ascb.evidence import LOCATED_IN, Evidence
from curate.families.ascb.seasons import has_year, without_year
from curate.files.accents import without_accents
from curate.graph.nouns import everyday_noun, with_broader
from curate.graph.store import Graph
from curate.graph.types import Types

_CAPITAL, _CAPITAL_OF, _BASED_ON, _DIRECTOR, _SERIES = "P36", "P1376", "P144", "P57", "P179"
_STUDIOS = ("P272", "P750")
_LONGEST_NOTE = 3  # words
_COMMON = 3  # people whose names start with a word, for it to be a given name
_NUMERAL = re.compile("[IVX]+")
_FAMOUS = 30  # facts about a place, for readers to know where it is
_QUALIFIED = re.compile(r"(.+?)(?: of |, | \()")
# A dynasty reuses its given names: "Prince Wilhelm of Prussia", "Anne of Austria", "Louis, Dauphin of France".
_DYNASTIC = re.compile(r"(Prince(ss)?|(Archd|(Grand )?D)u(ke|chess)|Infant[ae]|Countess|Landgravine) |\w+(,| of) ")


class Anchors:
    def __init__(self, graph: Graph, types: Types, evidence: Evidence) -> None:
        self._labels, self._types, self._evidence = graph.labels, types, evidence
        self._bearers = Counter(graph.labels.values())

    def can_be_named(self, entity: str) -> bool:
        """Not by a label that another has, or that needs a note: "Paris (1896-1968)", or the team "Astana 2017"."""
        label = self._labels.get(entity, "")
        return self._bearers[label] == 1 and not self.is_team_season(entity) and not label.endswith(")")

    def is_team_season(self, entity: str) -> bool:
        return "team" in self._types.of(entity) and has_year(self._labels.get(entity, ""))

    def is_miscalled(self, entity: str) -> bool:
        """A state is taken for a city when it has twin towns. Its capital or its name gives it away."""
        if "city" not in self._types.of(entity):
            return False
        return entity in self._with_capital or self.is_region(entity)

    def may_mean_another(self, entity: str) -> bool:
        """An adaptation, "Leopold I" beside "Leopold I of Belgium", "Thalia", or a district called after its town."""
        if self._attributed(entity):
            return False
        if self._types.kind(entity) == "episode" or self._may_be_episode(entity) or self._is_passing_name(entity):
            return True
        is_changed = entity in self._types.former_places
        return entity in self._with_namesakes or self._is_bare(entity) or self.is_miscalled(entity) or is_changed

    def note(self, entity: str) -> str | None:
        """Where a city or a region lies, since many share a name: in which larger region, or else in which country."""
        if "city" not in self._types.of(entity) and not self.is_region(entity):
            return None
        own, degrees = self._labels[entity], self._evidence.degrees
        regions = [each for each in self._regions_around(entity) if self.is_region(entity) or degrees[each] >= _FAMOUS]
        country = self._countries.get(entity) or next(filter(self.is_country, [self._regions.get(entity, "")]), "")
        is_known = degrees[entity] >= _FAMOUS and self._bearers[own.rpartition(" ")[0]] == 0  # "Amazonas Department"
        for place in (*regions, "" if is_known else country):
            name = self._labels.get(place, "")
            short, long = sorted((without_accents(own), without_accents(name)), key=len)
            is_brief = "(" not in name and len(name.split()) <= _LONGEST_NOTE
            if is_brief and short not in long and place not in self._types.former_places:
                return name
        return None

    def introduced(self, entity: str) -> str | None:
        """A title, with what it is the title of, where that is sure."""
        is_film = self._types.kind(entity) == "film" and entity in self._released
        return self._attributed(entity) or (f"the film {self._labels[entity]}" if is_film else None)

    def _attributed(self, entity: str) -> str | None:
        """A title, with what tells it from others: "Ana Ruiz's film Dawn", or 'the episode "Dawn" of Lima Nights'."""
        title, kind = self._labels[entity], self._types.kind(entity)
        if kind == "film" and (director := self._labels.get(self._directors.get(entity, ""))):
            return f"{director}'s film {title}"
        if kind == "episode" and (series := self._labels.get(self._series.get(entity, ""))):
            return f'the episode "{title}" of {series}'
        return None

    def is_district(self, entity: str) -> bool:
        """A region within another."""
        return self.is_region(entity) and bool(self._regions_around(entity))

    def is_country(self, entity: str) -> bool:
        return self._types.kind(entity) == "country"

    def is_broad(self, entity: str) -> bool:
        return not {"country", "continent"}.isdisjoint(with_broader(self._types.kind(entity)))

    def _regions_around(self, entity: str) -> list[str]:
        """The largest first."""
        chain = [entity]
        while (outer := self._regions.get(chain[-1])) and outer not in chain and not self.is_broad(outer):
            chain.append(outer)
        return chain[:0:-1]

    def is_region(self, entity: str) -> bool:
        is_named_so = everyday_noun(self._labels.get(entity, "")) == "region" and "place" in self._types.of(entity)
        return is_named_so or "region" in self._types.of(entity)

    def _is_bare(self, entity: str) -> bool:
        is_one_word = " " not in self._labels[entity]
        if self.is_region(entity) and not self.is_broad(self._regions.get(entity, "")):  # a district, then
            return is_one_word or not self._regions_around(entity)
        label = self._labels[entity]
        lacks_surname = all(word in self._given_names or _NUMERAL.fullmatch(word) for word in label.split())
        return "person" in self._types.of(entity) and (is_one_word or lacks_surname or bool(_DYNASTIC.match(label)))

    def _may_be_episode(self, entity: str) -> bool:
        """Whatever has a cast is taken for a film. Where the graph has studios, a film has one."""
        return self._types.kind(entity) == "film" and bool(self._released) and entity not in self._released

    def _is_passing_name(self, entity: str) -> bool:
        """A sponsor's one word, which a team bore for one season only: "Southeast 2015"."""
        team = without_year(self._labels[entity])
        return self.is_team_season(entity) and team.isalpha() and self._seasons[team] == 1

    def _only(self, relation: str) -> dict[str, str]:
        """The subjects that have one object, with that."""
        objects = defaultdict(list)
        for subject, object_ in self._types.pairs(relation):
            objects[subject].append(object_)
        return {subject: found[0] for subject, found in objects.items() if len(found) == 1}

    @cached_property
    def _given_names(self) -> set[str]:
        starts = Counter(self._labels.get(person, "").partition(" ")[0] for person in self._types.pool("person"))
        return {word for word, count in starts.items() if count >= _COMMON}

    @cached_property
    def _released(self) -> set[str]:
        return {film for film, _ in self._types.pairs(*_STUDIOS)}

    @cached_property
    def _seasons(self) -> Counter[str]:
        return Counter(map(without_year, filter(has_year, self._labels.values())))

    @cached_property
    def _countries(self) -> dict[str, str]:
        return self._only(COUNTRY)

    @cached_property
    def _directors(self) -> dict[str, str]:
        return self._only(_DIRECTOR)

    @cached_property
    def _series(self) -> dict[str, str]:
        return self._only(_SERIES)

    @cached_property
    def _with_capital(self) -> set[str]:
        capitals = [*self._types.pairs(_CAPITAL), *(pair[::-1] for pair in self._types.pairs(_CAPITAL_OF))]
        return {place for place, capital in capitals if self._labels.get(place) != self._labels.get(capital)}

    @cached_property
    def _regions(self) -> dict[str, str]:
        return self._only(LOCATED_IN)

    @cached_property
    def _with_namesakes(self) -> set[str]:
        starts = {match[1] for label in self._labels.values() if (match := _QUALIFIED.match(label))}
        adapted = {work for work, _ in self._types.pairs(_BASED_ON)}
        shortened = {id for id, label in self._labels.items() if label in starts and "city" not in self._types.of(id)}
        return adapted | shortened

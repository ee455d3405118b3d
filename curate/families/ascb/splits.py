"""Finding base questions in a graph, and properties that divide their answers in two."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from curate.families.ascb.contents import FEWEST_ANSWERS, MOST_ANSWERS
from curate.files.canonical import derive_seed
from curate.graph.housekeeping import is_housekeeping
from curate.graph.nouns import with_broader
from curate.graph.store import Graph, Relation
from curate.graph.types import Types
from curate.graph.wordings import NEUTRAL_NOUN, Wording, Wordings

SINGLE_VALUED_SHARE = 0.9

# Someone born in Westminster was born in London too. These relations lead from a thing to one that includes it.
WITHIN = ("P17", "P30", "P131", "P279", "P361", "P749")
_DEEPEST = 4
_REPLACED_BY, _REPLACES, _BASED_ON = "P1366", "P1365", "P144"
_QUALIFIED = re.compile(r"(.+?)(?: of |, | \()")
_OFTEN = 0.1  # of the subjects of the rarer of two values
_WELL_KNOWN = 15  # facts about an entity
_VAGUE = ("place", "work", "event")
_YEAR = re.compile(r"\b(19|20)\d\d\b")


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
    values: Mapping[str, str]
    """Each answer's one value of `by`."""
    open_ended: bool
    """Q1 may have far more answers in the world than in the graph, as "Who was born in Lima?" has."""
    awkward: bool
    """Its noun is vague, its anchor has namesakes, or it singles out one answer by a person or an obscure value."""

    @property
    def smaller_part(self) -> int:
        part = sum(value == self.value for value in self.values.values())
        return min(part, len(self.values) - part)


class Splits:
    """Where the values will be `recounted` on a full endpoint, any relation that looks single-valued may split."""

    def __init__(
        self, graph: Graph, types: Types, wordings: Wordings, never_by: Collection[str], seed: int, recounted: bool
    ) -> None:
        self._graph, self._types, self._never_by, self._seed, self._recounted = graph, types, never_by, seed, recounted
        self._wordings = {id: wordings.get(id, relation.label) for id, relation in graph.relations.items()}
        self._bearers = Counter(graph.labels.values())
        self._enclosing: dict[str, set[str]] = {}

    def find(self, per_pair: int) -> Iterator[Split]:
        """Splits that can be worded, in a fixed order, from at most `per_pair` questions for each two relations."""
        ids, labels, relations = self._graph.ids, self._graph.labels, list(self._graph.relations)
        for base, inverse, code, by, answers, found in self._graph.query(self._query(per_pair)):
            anchor, values = ids[code], {ids[answer]: ids[value] for answer, value in zip(answers, found, strict=True)}
            # A reader must be able to tell the answers apart, and to tell which entity a question means.
            if len({labels.get(answer) for answer in values} - {None}) < len(values):
                continue
            if anchor in values or not self._can_be_named(anchor):
                continue
            asking, splitting = self._wordings[relations[base]], self._wordings[relations[by]]
            noun = self._types.noun(values, share=1)
            if noun == NEUTRAL_NOUN or not self._divides(splitting, values):
                continue
            if splitting.subject_noun == "team season":  # they are asked for as teams, which are no seasons of one
                continue
            if any(self._is_odd(asking, subject) for subject in ([anchor] if inverse else values)):
                continue
            if value := self._best_value(by, anchor, values):
                noun = "team" if noun == "team season" else noun
                yield Split(
                    *(relations[base], inverse, anchor, relations[by], value, noun, values),
                    open_ended=("objects" if inverse else "subjects") not in asking.few,
                    awkward=self._is_awkward(noun, anchor, value, values),
                )

    def _can_be_named(self, entity: str) -> bool:
        """Not by a label that another has, or that needs a note: "Paris (1896-1968)", or the team "Astana 2017"."""
        label = self._graph.labels.get(entity, "")
        return self._bearers[label] == 1 and not self._is_team_season(entity) and not label.endswith(")")

    def _is_team_season(self, entity: str) -> bool:
        return "team" in self._types.of(entity) and bool(_YEAR.search(self._graph.labels.get(entity, "")))

    def _is_awkward(self, noun: str, anchor: str, value: str, values: Mapping[str, str]) -> bool:
        is_obscure = self._degrees[value] < _WELL_KNOWN or "person" in self._types.of(value)
        is_needle = is_obscure and sum(each == value for each in values.values()) == 1
        # An event's teams are each of one season. A rider's would be "Astana 2017" and "Astana 2018".
        lists_seasons = "event" not in self._types.of(anchor) and any(map(self._is_team_season, values))
        return noun in _VAGUE or is_needle or lists_seasons or anchor in self._with_namesakes

    def _is_odd(self, wording: Wording, subject: str) -> bool:
        return any(noun in wording.odd_for for noun in self._types.of(subject))

    def _divides(self, by: Wording, values: Mapping[str, str]) -> bool:
        """Whether an answer with one value lacks every other, in the world too: a city is on one continent."""
        if any(self._is_odd(by, answer) for answer in values) or not self._replaced.isdisjoint(values.values()):
            return False
        if isinstance(by.single_valued, tuple) and not self._recounted:
            return all(set(by.single_valued).intersection(self._types.of(answer)) for answer in values)
        return True

    def _best_value(self, by: int, anchor: str, values: Mapping[str, str]) -> str | None:
        """The one that divides the answers most evenly, and of those the best known."""
        sizes = Counter(values.values())
        nested = {each for value in sizes for outer in self._around(value) & sizes.keys() for each in (value, outer)}
        compatible = {value for value in sizes for other in sizes if (by, value, other) in self._held_together}
        # Split by the anchor, Q3 can be Q1 again: the tributaries of a river that flow into it.
        barred = {*nested, *compatible, *values, anchor}
        if any(self._is_broad(value) for value in sizes) and not all(self._is_broad(value) for value in sizes):
            return None  # someone who is only said to be born in Peru may have been born in Lima

        def merit(value: str) -> tuple[int, int, int]:
            smaller = min(sizes[value], len(values) - sizes[value])
            return smaller, self._degrees[value], derive_seed(self._seed, anchor, value)

        return max(
            (value for value in sizes if value not in barred and self._can_be_named(value)), key=merit, default=None
        )

    def _is_broad(self, entity: str) -> bool:
        return not {"country", "continent"}.isdisjoint(with_broader(self._types.kind(entity)))

    def _around(self, entity: str) -> set[str]:
        """All others that the graph says include it."""
        if entity not in self._enclosing:
            found = {entity}
            for _ in range(_DEEPEST):
                found |= {outer for inner in found for outer in self._parents.get(inner, ())}
            self._enclosing[entity] = found - {entity}
        return self._enclosing[entity]

    def _pairs(self, *known_as: str) -> Iterator[tuple[str, str]]:
        for id, wording in self._wordings.items():
            if id in known_as or wording.relation in known_as:
                yield from self._graph.pairs(id)

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        parents = defaultdict(list)
        for inner, outer in self._pairs(*WITHIN):
            parents[inner].append(outer)
        return parents

    @cached_property
    def _with_namesakes(self) -> set[str]:
        """Those whose name may mean another too: an adaptation, or "Leopold I" beside "Leopold I of Belgium"."""
        labels = self._graph.labels
        starts = {match[1] for label in labels.values() if (match := _QUALIFIED.match(label))}
        adapted = {work for work, _ in self._pairs(_BASED_ON)}
        return adapted | {id for id, label in labels.items() if label in starts and "city" not in self._types.of(id)}

    @cached_property
    def _replaced(self) -> set[str]:
        """Of a city that is said to be in the Soviet Union, nobody can say that it is not in Russia."""
        gone = {old for old, _ in self._pairs(_REPLACED_BY)} | {old for _, old in self._pairs(_REPLACES)}
        return {entity for entity in gone if "place" in self._types.of(entity)}

    @cached_property
    def _held_together(self) -> set[tuple[int, str, str]]:
        """Values of a relation that often have the same subject, as Russia and the Soviet Union do, in both orders."""
        relations = self._graph.relations.values()
        splitting = [relation.code for relation in relations if self._may_split(relation, self._wordings[relation.id])]
        rows = self._graph.query(f"""
            WITH held AS (
                SELECT *, count(*) OVER (PARTITION BY relation, object) AS holders
                FROM facts WHERE list_contains({splitting}::INTEGER[], relation)
            )
            SELECT relation, one.object, other.object FROM held one JOIN held other USING (relation, subject)
            WHERE one.object <> other.object GROUP BY relation, one.object, other.object, one.holders, other.holders
            HAVING count(*) >= greatest(2, {_OFTEN} * least(one.holders, other.holders))""")
        return {(code, self._graph.ids[one], self._graph.ids[other]) for code, one, other in rows}

    @cached_property
    def _degrees(self) -> Counter[str]:
        ends = "SELECT subject AS entity FROM facts UNION ALL SELECT object FROM facts"
        counts = self._graph.query(f"SELECT entity, count(*) FROM ({ends}) GROUP BY entity")
        return Counter({self._graph.ids[code]: count for code, count in counts})

    def _may_split(self, relation: Relation, wording: Wording) -> bool:
        if any(name in self._never_by for name in (relation.id, relation.label, wording.relation)):
            return False
        if not (wording.plural and wording.plural_negated):
            return False
        if wording.single_valued is True or isinstance(wording.single_valued, tuple):
            return True
        looks_so = relation.subjects_with_one_object >= SINGLE_VALUED_SHARE * relation.subjects
        return looks_so and (wording.single_valued is None or self._recounted)

    def _query(self, per_pair: int) -> str:
        usable = [
            (r, self._wordings[r.id]) for r in self._graph.relations.values() if not is_housekeeping(r.id, r.label)
        ]
        forward = [relation.code for relation, wording in usable if wording.plural]
        backward = [relation.code for relation, wording in usable if wording.plural_inverse]
        splitting = [relation.code for relation, wording in usable if self._may_split(relation, wording)]
        draw = f"md5('{self._seed} ' || anchor)"
        return f"""
            WITH members AS (
                SELECT *, count(*) OVER (PARTITION BY base, inverse, anchor) AS size FROM (
                    SELECT relation AS base, false AS inverse, object AS anchor, subject AS answer
                    FROM facts WHERE list_contains({forward}::INTEGER[], relation)
                    UNION ALL
                    SELECT relation, true, subject, object
                    FROM facts WHERE list_contains({backward}::INTEGER[], relation)
                ) QUALIFY size BETWEEN {FEWEST_ANSWERS} AND {MOST_ANSWERS}
            ), only_values AS (
                SELECT relation AS split, subject AS answer, min(object) AS value
                FROM facts WHERE list_contains({splitting}::INTEGER[], relation) GROUP BY ALL HAVING count(*) = 1
            )
            SELECT base, inverse, anchor, split, list(answer ORDER BY answer), list(value ORDER BY answer)
            FROM members JOIN only_values USING (answer) WHERE split <> base
            GROUP BY base, inverse, anchor, split, size HAVING count(*) = size AND min(value) < max(value)
            QUALIFY row_number() OVER (PARTITION BY base, inverse, split ORDER BY {draw}) <= {per_pair}
            ORDER BY base, inverse, anchor, split"""

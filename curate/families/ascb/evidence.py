"""What the rest of a graph says for or against one of its facts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise

from curate.families.ascb.contents import FEWEST_ANSWERS
from curate.families.ascb.seasons import has_year, without_year
from curate.graph.store import Graph
from curate.graph.types import Types

# Someone born in Westminster was born in London too. These relations lead from a thing to one that includes it.
WITHIN = ("P17", "P30", "P131", "P279", "P361", "P749")
LOCATED_IN = "P131"
_IN_SERIES = ("P155", "P156", "P5138")
_DEEPEST = 4
_OFTEN = 0.1  # of the subjects of the rarer of two values
_COARSE = 10  # subjects for each value, on average
_CONVERSE = 0.25  # of each of two relations' facts: `mother` gives only a part of `child`
_MOSTLY = 0.6  # of a relation's facts
_COMPANY, _SAMPLE = 0.7, 1000  # the share of a relation's answers, in a sample of this many


class _Lists:
    """A relation's answers for each anchor."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        self._answers: defaultdict[str, set[str]] = defaultdict(set)
        self._anchors: defaultdict[str, set[str]] = defaultdict(set)
        for anchor, answer in pairs:
            self._answers[anchor].add(answer)
            self._anchors[answer].add(anchor)
        listed = sorted(pair for pair in pairs if len(self._answers[pair[0]]) >= FEWEST_ANSWERS)
        sample = listed[:: len(listed) // _SAMPLE + 1]
        self.mostly_keep_company = sum(self.keeps_company(*pair) for pair in sample) >= _COMPANY * len(sample)
        """Where it is rare, as among twin towns, company is chance."""

    def keeps_company(self, anchor: str, answer: str) -> bool:
        others = self._answers[anchor] - {answer}
        elsewhere = self._anchors[answer] - {anchor}
        enough = max(2, len(others) / 2)
        return any(each in others or len(self._answers[each] & others) >= enough for each in elsewhere)


class Evidence:
    """`splitting` are the ids of the relations that may divide a question's answers."""

    def __init__(self, graph: Graph, types: Types, splitting: Collection[str]) -> None:
        self._graph, self._types = graph, types
        self._splitting = [graph.relations[id].code for id in splitting]
        self._enclosing: dict[str, set[str]] = {}
        self._values: dict[str, dict[str, set[str]]] = {}
        self._lists: dict[tuple[str, bool], _Lists] = {}

    def is_stated_twice(self, relation: str) -> bool:
        """Whether the graph mostly states its facts from both ends, as `child` and `father`, or `sibling` both ways."""
        return relation in self._one_sided

    def is_one_sided(self, subject: str, relation: str, object: str) -> bool:
        """Whether a fact lacks the converse that most facts of its relation have."""
        return (subject, object) in self._one_sided.get(relation, ())

    def keeps_company(self, relation: str, inverse: bool, anchor: str, answer: str) -> bool:
        """Whether an answer goes with the anchor's others elsewhere too, as neighbours and a season's teams do."""
        if (relation, inverse) not in self._lists:
            pairs = self._graph.pairs(relation)
            self._lists[relation, inverse] = _Lists(pairs if inverse else [pair[::-1] for pair in pairs])
        lists = self._lists[relation, inverse]
        return lists.mostly_keep_company and lists.keeps_company(anchor, answer)

    def ties(self, entity: str) -> set[str]:
        """The splitting values that any fact joins it to, as being their capital does, and all that include it."""
        return self._ties.get(entity, set()) | self.around(entity)

    def is_coarse(self, relation: str) -> bool:
        """Whether it has few values for its subjects, as countries are, and birthplaces are not."""
        counts = self._graph.relations[relation]
        return counts.subjects >= _COARSE * counts.objects

    def is_outweighed(self, subject: str, relation: str, value: str) -> bool:
        """Whether a fact ties it to a commoner value of a coarse relation: Paris, "in Francia", is France's capital."""
        holders = self._holders.get(relation, Counter())
        return any(holders[other] > holders[value] for other in self._ties.get(subject, ()))

    def go_together(self, relation: str, one: str, other: str, ever: bool = False) -> bool:
        """Whether two values often, or `ever`, have the same subject, as Russia and the Soviet Union do."""
        is_often = self._held_together.get((self._graph.relations[relation].code, one, other))
        return is_often is not None and (is_often or ever)

    def values_over_time(self, subject: str, relation: str) -> set[str]:
        """Its values, with those of its earlier and later seasons or editions."""
        return {value for each in self._series.get(subject, [subject]) for value in self.values(each, relation)}

    def is_steady(self, subject: str, relation: str) -> bool:
        """Whether another edition has its value too, and none has a different one."""
        editions = sum(bool(self.values(each, relation)) for each in self._series.get(subject, ()))
        return editions > 1 and len(self.values_over_time(subject, relation)) == 1

    def values(self, subject: str, relation: str) -> Collection[str]:
        if relation not in self._values:
            self._values[relation] = defaultdict(set)
            for each, value in self._graph.pairs(relation):
                self._values[relation][each].add(value)
        return self._values[relation].get(subject, ())

    def around(self, entity: str) -> set[str]:
        """All others that the graph says include it."""
        if entity not in self._enclosing:
            found = {entity}
            for _ in range(_DEEPEST):
                found |= {outer for inner in found for outer in self._parents.get(inner, ())}
            self._enclosing[entity] = found - {entity}
        return self._enclosing[entity]

    @property
    def has_geography(self) -> bool:
        return bool(self._parents)

    @cached_property
    def degrees(self) -> Counter[str]:
        """The number of facts about each entity."""
        ends = "SELECT subject AS entity FROM facts UNION ALL SELECT object FROM facts"
        counts = self._graph.query(f"SELECT entity, count(*) FROM ({ends}) GROUP BY entity")
        return Counter({self._graph.ids[code]: count for code, count in counts})

    @cached_property
    def _holders(self) -> dict[str, Counter[str]]:
        coarse = [
            id for id, each in self._graph.relations.items() if each.code in self._splitting and self.is_coarse(id)
        ]
        return {id: Counter(value for _, value in self._graph.pairs(id)) for id in coarse}

    @cached_property
    def _parents(self) -> dict[str, list[str]]:
        parents = defaultdict(list)
        for inner, outer in self._types.pairs(*WITHIN):
            parents[inner].append(outer)
        return parents

    @cached_property
    def _series(self) -> dict[str, set[str]]:
        """For an edition or a season, all those that come before or after it, and itself."""
        series: dict[str, set[str]] = {}
        namesakes = defaultdict(list)
        for entity, label in self._graph.labels.items():
            if has_year(label):
                namesakes[without_year(label)].append(entity)
        for pair in (
            *self._types.pairs(*_IN_SERIES),
            *(pair for each in namesakes.values() for pair in pairwise(each)),
        ):
            smaller, larger = sorted((series.setdefault(each, {each}) for each in pair), key=len)
            if smaller is not larger:
                larger |= smaller
                series.update(dict.fromkeys(smaller, larger))
        return series

    @cached_property
    def _one_sided(self) -> dict[str, set[tuple[str, str]]]:
        rows = self._graph.query(f"""
            WITH sized AS (SELECT *, count(*) OVER (PARTITION BY relation) AS size FROM facts),
            confirmed AS (
                SELECT DISTINCT one.relation, one.subject, one.object, true AS has_converse
                FROM sized one JOIN sized other ON one.subject = other.object AND one.object = other.subject
                QUALIFY count(*) OVER (PARTITION BY one.relation, other.relation)
                    >= {_CONVERSE} * greatest(one.size, other.size)
            )
            SELECT relation, list([subject, object]) FILTER (has_converse IS NULL)
            FROM facts LEFT JOIN confirmed USING (relation, subject, object)
            WHERE relation IN (SELECT relation FROM confirmed)
            GROUP BY relation HAVING count(has_converse) >= {_MOSTLY} * count(*)""")
        ids, relations = self._graph.ids, list(self._graph.relations)
        return {relations[code]: {(ids[one], ids[other]) for one, other in pairs or ()} for code, pairs in rows}

    @cached_property
    def _ties(self) -> dict[str, set[str]]:
        rows = self._graph.query(f"""
            SELECT entity, list(value) FROM (
                SELECT subject AS entity, object AS value FROM facts UNION SELECT object, subject FROM facts
            ) WHERE value IN (SELECT object FROM facts WHERE list_contains({self._splitting}::INTEGER[], relation))
            GROUP BY entity""")
        ids = self._graph.ids
        return {ids[entity]: {ids[value] for value in values} for entity, values in rows}

    @cached_property
    def _held_together(self) -> dict[tuple[int, str, str], bool]:
        """Each two values of a relation that share a subject, and whether they often do."""
        rows = self._graph.query(f"""
            WITH held AS (
                SELECT *, count(*) OVER (PARTITION BY relation, object) AS holders
                FROM facts WHERE list_contains({self._splitting}::INTEGER[], relation)
            )
            SELECT relation, one.object, other.object,
                count(*) >= greatest(2, {_OFTEN} * least(one.holders, other.holders))
            FROM held one JOIN held other USING (relation, subject) WHERE one.object <> other.object
            GROUP BY relation, one.object, other.object, one.holders, other.holders""")
        return {(code, self._graph.ids[one], self._graph.ids[other]): often for code, one, other, often in rows}

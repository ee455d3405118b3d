"""Finding base questions in a graph, and properties that divide their answers in two."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from curate.families.ascb.contents import FEWEST_ANSWERS, MOST_ANSWERS
from curate.files.canonical import derive_seed
from curate.graph.housekeeping import is_housekeeping
from curate.graph.store import Graph, Relation
from curate.graph.types import Types
from curate.graph.wordings import NEUTRAL_NOUN, Wordings

SINGLE_VALUED_SHARE = 0.9

# Someone born in Westminster was born in London too. These relations lead from a thing to one that includes it.
WITHIN = ("P17", "P30", "P131", "P279", "P361", "P749")
_DEEPEST = 4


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

    @property
    def smaller_part(self) -> int:
        part = sum(value == self.value for value in self.values.values())
        return min(part, len(self.values) - part)


def find_splits(
    graph: Graph, types: Types, wordings: Wordings, never_by: Collection[str], seed: int, per_pair: int
) -> Iterator[Split]:
    """Splits that can be worded, in a fixed order, from at most `per_pair` base questions for each two relations."""
    labels, ids = graph.labels, graph.ids
    bearers = Counter(labels.values())
    relations = list(graph.relations.values())
    enclosing = _enclosing(graph, wordings)
    query = _query(relations, wordings, never_by, seed, per_pair)
    for base, inverse, anchor, by, answers, found in graph.query(query):
        values = {ids[answer]: ids[value] for answer, value in zip(answers, found, strict=True)}
        noun = types.noun(values)
        if noun == NEUTRAL_NOUN or any(noun not in types.of(answer) for answer in values):
            continue
        # A reader must be able to tell the answers apart, and to tell which entity a question means.
        if not values.keys() <= labels.keys() or len({labels[answer] for answer in values}) < len(values):
            continue
        if bearers[labels.get(ids[anchor], "")] != 1 or ids[anchor] in values:
            continue
        sizes = Counter(values.values())
        nested = {each for value in sizes for outer in enclosing(value) & sizes.keys() for each in (value, outer)}
        # Split by the anchor, Q3 can be Q1 again: the tributaries of a river that flow into it.
        barred = {*nested, *values, ids[anchor]}
        if usable := [value for value in sizes if value not in barred and bearers[labels.get(value, "")] == 1]:
            value = max(
                usable,
                key=lambda value: (min(sizes[value], len(values) - sizes[value]), derive_seed(seed, anchor, value)),
            )
            yield Split(relations[base].id, inverse, ids[anchor], relations[by].id, value, noun, values)


def _enclosing(graph: Graph, wordings: Wordings) -> Callable[[str], set[str]]:
    """From an entity to all others that the graph says include it."""
    parents = defaultdict(list)
    for relation in graph.relations.values():
        if relation.id in WITHIN or wordings.get(relation.id, relation.label).relation in WITHIN:
            for inner, outer in graph.pairs(relation.id):
                parents[inner].append(outer)

    @cache
    def enclosing(entity: str) -> set[str]:
        found = {entity}
        for _ in range(_DEEPEST):
            found |= {outer for inner in found for outer in parents.get(inner, ())}
        return found - {entity}

    return enclosing


def _query(relations: list[Relation], wordings: Wordings, never_by: Collection[str], seed: int, per_pair: int) -> str:
    forward, backward, splitting = [], [], []
    for relation in relations:
        wording = wordings.find(relation.id, relation.label)
        if wording is None or is_housekeeping(relation.id, relation.label):
            continue
        if wording.plural:
            forward.append(relation.code)
        if wording.plural_inverse:
            backward.append(relation.code)
        single_valued = relation.subjects_with_one_object >= SINGLE_VALUED_SHARE * relation.subjects
        allowed = not any(name in never_by for name in (relation.id, relation.label, wording.relation))
        if single_valued and allowed and wording.plural and wording.plural_negated:
            splitting.append(relation.code)
    return f"""
        WITH members AS (
            SELECT *, count(*) OVER (PARTITION BY base, inverse, anchor) AS size FROM (
                SELECT relation AS base, false AS inverse, object AS anchor, subject AS answer
                FROM facts WHERE list_contains({forward}::INTEGER[], relation)
                UNION ALL
                SELECT relation, true, subject, object FROM facts WHERE list_contains({backward}::INTEGER[], relation)
            ) QUALIFY size BETWEEN {FEWEST_ANSWERS} AND {MOST_ANSWERS}
        ), only_values AS (
            SELECT relation AS split, subject AS answer, min(object) AS value
            FROM facts WHERE list_contains({splitting}::INTEGER[], relation) GROUP BY ALL HAVING count(*) = 1
        )
        SELECT base, inverse, anchor, split, list(answer ORDER BY answer), list(value ORDER BY answer)
        FROM members JOIN only_values USING (answer) WHERE split <> base
        GROUP BY base, inverse, anchor, split, size HAVING count(*) = size AND min(value) < max(value)
        QUALIFY row_number() OVER (PARTITION BY base, inverse, split ORDER BY md5('{seed} ' || anchor)) <= {per_pair}
        ORDER BY base, inverse, anchor, split"""

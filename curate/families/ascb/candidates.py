"""Finding base questions in a graph, each with a relation on which its answers differ."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from curate.families.ascb.contents import FEWEST_ANSWERS, MOST_ANSWERS
from curate.graph.housekeeping import is_housekeeping
from curate.graph.store import Graph
from curate.graph.wordings import Wording


@dataclass(frozen=True)
class Candidate:
    """A question for the entities that `base` joins to `anchor`, and a relation `by` that may divide them."""

    base: str
    inverse: bool
    """The answers are the anchor's objects, and not its subjects."""
    anchor: str
    by: str
    held: Mapping[str, Sequence[str]]
    """Each answer's values of `by`. At least half of the answers have some."""
    own: Sequence[str]
    """The anchor's values of `by`."""
    places: Mapping[str, str] | None = None
    """Where `held` has been turned into countries, each answer's own value of `by`."""


def find_candidates(
    graph: Graph, wordings: Mapping[str, Wording], splitting: Collection[str], seed: int, per_pair: int
) -> Iterator[Candidate]:
    """In a fixed order, and at most `per_pair` for each two relations."""
    ids, relations = graph.ids, list(graph.relations)
    usable = [each for each in graph.relations.values() if not is_housekeeping(each.id, each.label)]
    query = _query(
        forward=[relation.code for relation in usable if wordings[relation.id].plural],
        backward=[relation.code for relation in usable if wordings[relation.id].plural_inverse],
        splitting=[graph.relations[id].code for id in splitting],
        draw=f"md5('{seed} ' || anchor)",
        per_pair=per_pair,
    )
    for base, inverse, anchor, by, answers, known, found, own in graph.query(query):
        codes = dict(zip(known, found, strict=True))
        held = {ids[answer]: [ids[code] for code in codes.get(answer, ())] for answer in answers}
        yield Candidate(relations[base], inverse, ids[anchor], relations[by], held, [ids[code] for code in own or ()])


def _query(forward: list[int], backward: list[int], splitting: list[int], draw: str, per_pair: int) -> str:
    return f"""
        WITH members AS (
            SELECT *, count(*) OVER (PARTITION BY base, inverse, anchor) AS size FROM (
                SELECT relation AS base, false AS inverse, object AS anchor, subject AS answer
                FROM facts WHERE list_contains({forward}::INTEGER[], relation)
                UNION ALL
                SELECT relation, true, subject, object
                FROM facts WHERE list_contains({backward}::INTEGER[], relation)
            ) QUALIFY size BETWEEN {FEWEST_ANSWERS} AND {MOST_ANSWERS}
        ), held AS (
            SELECT relation AS split, subject AS answer, list(object ORDER BY object) AS found
            FROM facts WHERE list_contains({splitting}::INTEGER[], relation) GROUP BY ALL
        ), questions AS (
            SELECT base, inverse, anchor, split, list(answer ORDER BY answer) AS known,
                list(found ORDER BY answer) AS their_values
            FROM members JOIN held USING (answer) WHERE split <> base GROUP BY base, inverse, anchor, split, size
            HAVING count(*) >= greatest({FEWEST_ANSWERS}, size / 2) AND min(found) < max(found)
            QUALIFY row_number() OVER (PARTITION BY base, inverse, split ORDER BY {draw}) <= {per_pair}
        ), lists AS (
            SELECT base, inverse, anchor, list(answer ORDER BY answer) AS answers
            FROM members SEMI JOIN questions USING (base, inverse, anchor) GROUP BY ALL
        )
        SELECT base, inverse, anchor, questions.split, answers, known, their_values, found
        FROM questions JOIN lists USING (base, inverse, anchor)
        LEFT JOIN held ON held.split = questions.split AND answer = anchor
        ORDER BY base, inverse, anchor, questions.split"""

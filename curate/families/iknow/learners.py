"""Learned shortcuts that read no rule. They see the facts as a graph: paths, degrees, mentions and positions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any, NamedTuple
from zlib import crc32

import orjson

from curate.core.items import Row
from curate.core.tasks import Candidate, Learner, Sample
from curate.logic.mln.model import Fact

_LONGEST_PATH, _MOST_PATHS = 4, 150
_MOST_ANSWERS, _MOST_EDITS = 10, 2  # the likeliest candidates, which keeps the trees' tables small
_BUCKETS, _CODES = 16, 251  # trees take few features, and 255 values of each, so names of relations are hashed

Step = tuple[str, bool]
"""A relation, and whether it is followed from subject to object."""


class _Path(NamedTuple):
    entities: tuple[str, ...]
    steps: tuple[Step, ...]
    places: tuple[int, ...]
    """Where each of its facts stands in the list."""


class _Shape:
    """The known facts as a graph."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._size = len(facts)
        self._edges: dict[str, list[tuple[str, Step, int]]] = defaultdict(list)
        for place, (subject, relation, object_) in enumerate(facts):
            self._edges[subject].append((object_, (relation, True), place))
            self._edges[object_].append((subject, (relation, False), place))

    def steps(self, entity: str) -> list[Step]:
        return [step for _, step, _ in self._edges[entity]]

    def paths(self, start: str) -> dict[str, list[_Path]]:
        """The short paths to each entity, the shortest first, and one path to each that lies farther off."""
        found: dict[str, list[_Path]] = {}
        queue = [_Path((start,), (), ())]
        for entities, steps, places in queue:
            every = len(steps) < _LONGEST_PATH and len(queue) < _MOST_PATHS
            for entity, step, place in self._edges[entities[-1]]:
                if entity not in entities and (every or entity not in found):
                    queue.append(_Path((*entities, entity), (*steps, step), (*places, place)))
                    found.setdefault(entity, []).append(queue[-1])
        return found

    def likeliest(self, paths: dict[str, list[_Path]]) -> list[str]:
        """Answers tend to be near, at the end of a chain that runs forwards, and the subject of nothing."""

        def remoteness(entity: str) -> float:
            detour = min(
                len(path.steps) + 2 * sum(not forwards for _, forwards in path.steps) for path in paths[entity]
            )
            steps = self.steps(entity)
            return detour + 3 * any(forwards for _, forwards in steps) - min(len(steps), 4)

        return sorted(paths, key=remoteness)

    def features(self, entity: str, relation: str, paths: Sequence[_Path]) -> dict[str, float]:
        steps, places = self.steps(entity), [place / self._size for *_, place in self._edges[entity]]
        found: dict[str, float] = {
            "facts": self._size,
            "asked": _code(relation),
            "mentions": len(steps),
            "as subject": sum(forwards for _, forwards in steps),
            "as an answer": steps.count((relation, False)),
            "relations": len(set(steps)),
            "first mention": min(places, default=1),
            "last mention": max(places, default=0),
            "name length": len(entity),
        }
        if not paths:
            return found
        near = [path for path in paths if len(path.steps) <= max(3, len(paths[0].steps))]
        codes = [_code(relation, path.steps) for path in near]
        for length in range(1, _LONGEST_PATH + 1):
            same = [path for path in paths if len(path.steps) == length]
            found[f"paths of {length}"] = len(same)
            found[f"forward paths of {length}"] = sum(all(forwards for _, forwards in path.steps) for path in same)
        buckets = Counter(code % _BUCKETS for code in codes)
        return found | {
            **{f"paths of sort {bucket}": buckets[bucket] for bucket in range(_BUCKETS)},
            "distance": len(paths[0].steps),
            "shortest path": codes[0],
            "lowest path": min(codes),
            "highest path": max(codes),
            "first step": _code(relation, paths[0].steps[0]),
            "last step": _code(relation, paths[0].steps[-1]),
            "first steps": len({path.steps[0] for path in near}),
            "backward starts": sum(not path.steps[0][1] for path in near),
            "ends as asked": sum(path.steps[-1] == (relation, True) for path in near),
            "middle degree": fmean(len(self._edges[path.entities[1]]) for path in near),
            "earliest path": min(max(path.places) for path in near) / self._size,
        }


def _code(*parts: object) -> int:
    return crc32(repr(parts).encode()) % _CODES


def _answers(input: Row) -> list[list[Candidate]]:
    kb = orjson.loads(input["kb"])
    (subject, relation), shape = kb["query"], _Shape(kb["facts"])
    paths = shape.paths(subject)
    names = shape.likeliest(paths)[:_MOST_ANSWERS]
    return [[Candidate(name, shape.features(name, relation, paths[name])) for name in names]]


def _edits(input: Row) -> list[list[Candidate]]:
    """Two questions: which edit comes first, and which last. So it always edits, as the F1 rewards."""
    kb = orjson.loads(input["kb"])
    shape, new_facts = _Shape(kb["facts"]), kb["new_facts"]
    paths = [shape.paths(subject) for subject, _, _ in new_facts]
    edits = [edit for place in range(len(new_facts)) for edit in _edits_of(place, new_facts, paths, shape)]
    return [[Candidate(edit.value, {**edit.features, "last": last}) for edit in edits] for last in (0, 1)]


def _edits_of(
    place: int, new_facts: Sequence[Fact], paths: Sequence[dict[str, list[_Path]]], shape: _Shape
) -> Iterator[Candidate]:
    """The likeliest edits of one new fact. `paths` start from each new fact's subject."""
    (_, relation, stated), own = new_facts[place], paths[place]
    values = [fact[2] for fact in new_facts if fact[1] == relation]
    # Most new facts are right, so the sorts of path that lead to the others' values are likely to be the rules'.
    trodden = Counter(
        steps
        for other, fact in enumerate(new_facts)
        if other != place
        for steps in {path.steps for path in paths[other].get(fact[2], ())}
    )

    def described(name: str) -> dict[str, float]:
        return shape.features(name, relation, own.get(name, ())) | {
            "stated": values.count(name),
            "trodden": sum(trodden[path.steps] for path in own.get(name, ()) if len(path.steps) <= 2),
        }

    common = {f"old {name}": value for name, value in described(stated).items() if "sort" not in name}
    common |= {"new facts": len(new_facts), "place": place, "from the end": len(new_facts) - place}
    others = {name: found for name, found in own.items() if name != stated}
    ends = {step for value in values for step in shape.steps(value)}
    alike = {name: found for name, found in others.items() if not ends.isdisjoint(shape.steps(name))}
    for name in shape.likeliest(alike or others)[:_MOST_EDITS]:
        yield Candidate([place + 1, name], described(name) | common)


def _first_and_last(sample: Sample) -> list[Any]:
    return [list(sample.target["edits"][end]) for end in (0, -1)]


def _as_edits(input: Row, picks: Sequence[Any]) -> Row:
    return {"edits": [[number, name] for number, name in dict(filter(None, picks)).items()]}


_ABOUT = "reads no rule, only the facts' paths, relations, directions, degrees, mentions and positions"

ANSWERS = Learner(_ABOUT, _answers, lambda sample: [sample.target["answer"]], lambda _, picks: {"answer": picks[0]})
EDITS = Learner(_ABOUT, _edits, _first_and_last, _as_edits)

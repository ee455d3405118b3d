"""From a census to the rules that are worth counting."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache

from curate.graph.store import Graph
from curate.logic.rules import Atom, Rule
from curate.mining.census import Census
from curate.mining.chance import beyond_chance
from curate.mining.counting import Candidate
from curate.mining.kinds import same_kinds
from curate.mining.settings import MiningSettings


def candidates(graph: Graph, census: Census, settings: MiningSettings) -> list[Candidate]:
    """Every rule that can meet the thresholds, in an order that depends on the census alone."""
    found = []
    parallels, codes = _parallels(census), {id: relation.code for id, relation in graph.relations.items()}

    def round_trips(rule: Rule) -> float:
        """On one, both atoms join the same two entities."""
        if settings.count_reflexive or len(rule.body) == 1:
            return 0
        near, far = (2 * codes[atom.relation] + (atom.subject != "y") for atom in rule.body)
        is_known = parallels and near != far  # a census has parallels only for the templates that need them
        return parallels[near ^ (far & 1), far & ~1] if is_known else math.inf

    for rule, bound in _bounds(graph, census, settings):
        if bound >= settings.min_support and rule.template in settings.templates:
            size = bound / settings.min_confidence + 1 if settings.min_confidence else math.inf  # 1 for rounding
            found.append(Candidate(rule, size, size - bound, round_trips(rule)))
    return found


def _bounds(graph: Graph, census: Census, settings: MiningSettings) -> Iterator[tuple[Rule, int]]:
    """Rules, each with a number that its support cannot exceed."""
    relations = list(graph.relations)

    @cache
    def atom(step: int, start: str = "x", end: str = "y") -> Atom:
        return Atom(relations[step >> 1], *((end, start) if step & 1 else (start, end)))

    def facts(step: int) -> int:
        return census.facts[(step & ~1,)]

    def can_cover(bound: int, body: int) -> bool:
        return graph.is_slice or bound / facts(body) >= settings.min_confidence  # a slice counts only part of a body

    for (body, head), pairs in sorted(_parallels(census).items()):
        if pairs >= settings.min_support and can_cover(pairs, body):
            yield Rule((atom(body),), (atom(head),)), pairs
    closed = _closed_paths(census)
    for (near, far, head), paths in sorted(closed.items()):
        if paths >= settings.min_support:
            bound = min(paths, facts(head))
            path, shortcut = (atom(near), atom(far, "y", "z")), (atom(head, "x", "z"),)
            yield Rule(path, shortcut), bound
            if "existential" in settings.templates and not (near | far) & 1 and can_cover(bound, head):
                yield Rule(shortcut, path), bound
    if "negation" in settings.templates:
        for body, head in sorted(same_kinds(graph, census)):
            yield Rule((atom(body),), (atom(head),), negated=True), facts(body)
    for near, far, head in sorted(beyond_chance(census, closed)):
        path = atom(near), atom(far, "y", "z")
        yield Rule(path, (atom(head, "x", "z"),), negated=True), facts(near) * facts(far)


def _parallels(census: Census) -> Counter[tuple[int, int]]:
    """A bound on the pairs that both a step and a forward step join."""
    found: Counter[tuple[int, int]] = Counter()
    for (body, head), pairs in census.parallels.items():
        found[body ^ (head & 1), head & ~1] += pairs
    return found


def _closed_paths(census: Census) -> Counter[tuple[int, int, int]]:
    """A bound on the paths of two steps that a forward step closes. Each side of a triangle can be that step."""
    found: Counter[tuple[int, int, int]] = Counter()
    for (uv, uw, vw), triangles in census.triangles.items():
        for near, far, head in ((uv, vw, uw), (uw, vw ^ 1, uv), (uv ^ 1, uw, vw)):
            found[(far ^ 1, near ^ 1, head ^ 1) if head & 1 else (near, far, head)] += triangles
    return found

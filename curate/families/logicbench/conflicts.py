"""The columns `conflicts` and `subtleties`, as a release writes them. The verifier has a method of its own."""

from contextlib import suppress
from functools import cache, lru_cache

from curate.families.logicbench.contents import Conflict, Scenario, formulas_of
from curate.families.logicbench.small_models import SmallModels, Unsupported
from curate.families.logicbench.subtleties import Formulas, with_each_hidden
from curate.logic.fol import Theory, negate


def conflicts_of(scenario: Scenario) -> tuple[Conflict, ...]:
    """Every way in which answers to the queries can contradict each other."""
    return minimal_conflicts(formulas_of(scenario.queries), formulas_of(scenario.definitions))


def subtleties_of(scenario: Scenario) -> list[str]:
    """Those that at least one of the conflicts needs."""
    conflicts, needed = conflicts_of(scenario), []
    for name, *hidden in with_each_hidden(formulas_of(scenario.queries), formulas_of(scenario.definitions)):
        left = minimal_conflicts(*hidden)
        if not all(any(set(other) <= set(conflict) for other in left) for conflict in conflicts):
            needed.append(name)
    return needed


@lru_cache(maxsize=256)
def minimal_conflicts(queries: Formulas, definitions: Formulas) -> tuple[Conflict, ...]:
    """All of them, shortest first. Raises `Undecided`."""
    both_ways = [way for query in queries for way in (negate(query), query)]
    theory = cache(lambda: Theory(both_ways, definitions, distinct_names=True))
    with suppress(Unsupported):
        small = SmallModels(both_ways, definitions)
        gaps = _gaps(small, len(queries))
        if small.complete or not any(theory().satisfiable(map(_index, gap)) for gap in gaps):
            return gaps
    return _gaps(theory(), len(queries))


def _index(answer: int) -> int:
    return 2 * (abs(answer) - 1) + (answer > 0)


def _gaps(solver: SmallModels | Theory, size: int) -> tuple[Conflict, ...]:
    def consistent(given: list[int], pattern: int) -> int:
        """A bit for each consistent pattern that starts so. Bit `i` of a pattern is a yes to query `i`."""
        if not solver.satisfiable(given):
            return 0
        if (place := len(given)) == size:
            return 1 << pattern
        return consistent([*given, 2 * place], pattern) | consistent([*given, 2 * place + 1], pattern | 1 << place)

    found = prime_implicants(consistent([], 0) ^ ((1 << (1 << size)) - 1), size)
    return tuple(sorted(found, key=lambda conflict: (len(conflict), conflict)))


@lru_cache(maxsize=4096)
def prime_implicants(table: int, size: int) -> frozenset[Conflict]:
    """The minimal sets of answers all of whose completions are set bits of `table`, by splitting on the last query."""
    if table == 0:
        return frozenset()
    if table.bit_count() == 1 << size:
        return frozenset([()])
    with_yes, with_no = divmod(table, 1 << (1 << size - 1))
    either_way = prime_implicants(with_yes & with_no, size - 1)
    return either_way.union(
        (*rest, answer)
        for answer, half in ((size, with_yes), (-size, with_no))
        for rest in prime_implicants(half, size - 1) - either_way
    )

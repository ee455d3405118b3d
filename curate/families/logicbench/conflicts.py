"""The columns `conflicts` and `subtleties`, as a release writes them. The verifier has a method of its own."""

from functools import lru_cache

from curate.families.logicbench.contents import Conflict, Scenario, formulas_of
from curate.families.logicbench.small_models import patterns_with_models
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
    size = len(queries)
    consistent, complete = patterns_with_models(queries, definitions)
    suspect = set(range(1 << size)) - consistent
    gaps = _prime_implicants(sum(1 << pattern for pattern in suspect), size)
    if not complete:
        theory = Theory([way for query in queries for way in (negate(query), query)], definitions, distinct_names=True)

        def possible(answers: Conflict) -> bool:
            return theory.satisfiable(2 * (abs(answer) - 1) + (answer > 0) for answer in answers)

        if any(map(possible, sorted(gaps))):  # a small model was not enough, so Z3 takes every pattern left
            refuted = [pattern for pattern in sorted(suspect) if not possible(_signed(pattern, size))]
            gaps = _prime_implicants(sum(1 << pattern for pattern in refuted), size)
    return tuple(sorted(gaps, key=lambda conflict: (len(conflict), conflict)))


def _signed(pattern: int, size: int) -> Conflict:
    return tuple(place + 1 if pattern >> place & 1 else -place - 1 for place in range(size))


@lru_cache(maxsize=4096)
def _prime_implicants(table: int, size: int) -> frozenset[Conflict]:
    """The minimal sets of answers all of whose completions are set bits of `table`, by splitting on the last query."""
    if table == 0:
        return frozenset()
    if table.bit_count() == 1 << size:
        return frozenset([()])
    with_yes, with_no = divmod(table, 1 << (1 << size - 1))
    either_way = _prime_implicants(with_yes & with_no, size - 1)
    return either_way.union(
        (*rest, answer)
        for answer, half in ((size, with_yes), (-size, with_no))
        for rest in _prime_implicants(half, size - 1) - either_way
    )

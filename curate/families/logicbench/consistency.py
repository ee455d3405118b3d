"""The verifier's way to a scenario's conflicts and subtleties, which shares no solving code with `conflicts`.

A pattern of answers is consistent if it is what the queries come to in one of many random worlds. Z3 judges the
patterns that no world showed, so each conflict is proved.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from curate.families.logicbench.contents import Conflict, Scenario, formulas_of
from curate.families.logicbench.subtleties import Formulas, with_each_hidden
from curate.logic.fol import Theory, negate

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NO, _YES, _UNANSWERED = range(3)


def derive_conflicts(scenario: Scenario) -> tuple[Conflict, ...]:
    """All of them, shortest first. Raises `Undecided`."""
    return conflicts_among(formulas_of(scenario.queries), formulas_of(scenario.definitions))


def derive_subtleties(scenario: Scenario) -> list[str]:
    """Those that at least one of the conflicts needs. Raises `Undecided`."""
    return list(_subtleties(formulas_of(scenario.queries), formulas_of(scenario.definitions)))


@lru_cache(maxsize=2048)
def _subtleties(queries: Formulas, definitions: Formulas) -> tuple[str, ...]:
    needed = []
    for name, *hidden in with_each_hidden(queries, definitions):
        theory = _answers(*hidden)
        if any(theory.satisfiable(map(_index, conflict)) for conflict in conflicts_among(queries, definitions)):
            needed.append(name)
    return tuple(needed)


@lru_cache(maxsize=2048)
def conflicts_among(queries: Formulas, definitions: Formulas) -> tuple[Conflict, ...]:
    import numpy as np

    from curate.families.logicbench.random_worlds import patterns_seen

    theory = _answers(queries, definitions)
    consistent = patterns_seen(queries, definitions)
    refuted = np.zeros_like(consistent)
    for pattern in map(tuple, np.argwhere(~consistent).tolist()):
        if refuted[pattern]:
            continue
        core = theory.unsat_core((2 * place + answer for place, answer in enumerate(pattern)), minimal=False)
        if core is None:
            consistent[pattern] = True
        else:
            blamed = dict(divmod(index, 2) for index in core)
            refuted[tuple(blamed.get(place, slice(None)) for place in range(len(queries)))] = True
    return _least_inconsistent(consistent)


def _answers(queries: Formulas, definitions: Formulas) -> Theory:
    """A no to the first query has the index 0, a yes to it 1, and so on."""
    return Theory([way for query in queries for way in (negate(query), query)], definitions, distinct_names=True)


def _index(answer: int) -> int:
    return 2 * (abs(answer) - 1) + (answer > 0)


def _least_inconsistent(consistent: "NDArray[np.bool_]") -> tuple[Conflict, ...]:
    """The partial patterns that are inconsistent, but not once any one answer is withdrawn."""
    import numpy as np

    axes = range(consistent.ndim)
    for axis in axes:
        consistent = np.concatenate([consistent, consistent.any(axis, keepdims=True)], axis)
    minimal = ~consistent
    for axis in axes:
        answered = (slice(None),) * axis + (slice(_UNANSWERED),)
        minimal[answered] &= consistent.take([_UNANSWERED], axis)
    found = [
        tuple(number if answer == _YES else -number for number, answer in enumerate(row, 1) if answer != _UNANSWERED)
        for row in np.argwhere(minimal).tolist()
    ]
    return tuple(sorted(found, key=lambda conflict: (len(conflict), conflict)))

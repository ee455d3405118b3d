"""A `Theory` for many checks that are mostly satisfiable, which Z3 settles far faster without quantifiers."""

from collections.abc import Iterable, Sequence

from curate.logic.fol import formulas as f
from curate.logic.fol.session import Session
from curate.logic.fol.smtlib import Script
from curate.logic.fol.solver import EFFORT, Theory

_UNNAMED = 2
_EFFORT = 20 * EFFORT  # without quantifiers, work is cheap
_MOST_INSTANCES = 30_000


class FiniteFirst(Theory):
    """First looks for a model among the named things and a few others. Names are distinct."""

    def __init__(self, formulas: Sequence[f.Formula], background: Sequence[f.Formula] = ()) -> None:
        super().__init__(formulas, background, distinct_names=True)
        everything = (*formulas, *background)
        things = [*f.constants(*everything), *(f"\n{number}" for number in range(_UNNAMED))]
        self._finite = None
        if all(map(_only_sorts_things, everything)) and _instances(f.And(everything), len(things)) <= _MOST_INSTANCES:
            script = Script(any(self._numeric) or self._numeric_background, things)
            fixed = [script.formula(formula, {}) for formula in background]
            switched = {index: script.formula(formula, {}) for index, formula in enumerate(formulas)}
            self._finite = Session(script, fixed, switched, _EFFORT)

    def satisfiable(self, chosen: Iterable[int] | None = None) -> bool:
        indices = self._indices(chosen)
        return bool(self._finite and self._finite.check(indices)) or super().satisfiable(indices)


def _only_sorts_things(formula: f.Node) -> bool:
    """Whether it has just predicates and thresholds. A model then stays one if its things are copied."""
    match formula:
        case f.Predicate(_, arguments) | f.Comparison(_, f.Function(_, arguments), f.Number()):
            return all(isinstance(term, f.Variable | f.Constant) for term in arguments)
        case f.Comparison() | f.IsInteger():
            return False
    return all(map(_only_sorts_things, f.children(formula)))


def _instances(formula: f.Node, things: int) -> int:
    """How many atoms it has once its quantifiers are written out."""
    if isinstance(formula, f.Predicate | f.Comparison):
        return 1
    within = sum(_instances(child, things) for child in f.children(formula))
    return within * things if isinstance(formula, f.ForAll | f.Exists) else within

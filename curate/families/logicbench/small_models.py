"""Looking for small models by SAT, which takes microseconds where Z3 takes half a millisecond.

Unless quantifiers are nested, each needs at most one witness, so formulas that have a model have a small one.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import count, pairwise
from typing import Any

from curate.logic.fol import Theory
from curate.logic.fol import formulas as f

_MOST_UNNAMED = 6  # where quantifiers are nested
_MOST_GATES = 100_000
_MOST_CONFLICTS = 200_000

_Scope = Mapping[str, str | int]


class Unsupported(Exception):
    """The formulas use more than predicates and thresholds, or are too large."""


class SmallModels:
    """Like `Theory`, over the named things and a few others. Raises `Unsupported`."""

    def __init__(self, formulas: Sequence[f.Formula], background: Sequence[f.Formula] = ()) -> None:
        from pysat.solvers import Solver

        everything = (*formulas, *background)
        self.complete = not _nested(*everything)
        """Whether formulas without a small model have none at all."""
        witnesses = sum(_witnesses(formula, asserted=True) for formula in everything)
        unnamed = witnesses if self.complete else min(witnesses + 2, _MOST_UNNAMED)
        self._solver = Solver(name="minisat22")
        circuit = _Circuit(self._solver, [*f.constants(*everything), *range(unnamed)] or [0])
        self._wires = [circuit.wire(formula, {}) for formula in formulas]
        for formula in background:
            self._solver.add_clause([circuit.wire(formula, {})])
        circuit.order_thresholds()

    def satisfiable(self, chosen: Iterable[int]) -> bool:
        self._solver.conf_budget(_MOST_CONFLICTS)
        found: bool | None = self._solver.solve_limited([self._wires[index] for index in chosen])
        if found is None:
            raise Unsupported
        return found

    def unsat_core(self, chosen: Iterable[int], *, minimal: bool = True) -> list[int] | None:
        indices = sorted(chosen)
        if self.satisfiable(indices):
            return None
        blamed = set(self._solver.get_core() or ())
        core = [index for index in indices if self._wires[index] in blamed]
        for index in list(core) if minimal else ():
            if not self.satisfiable(rest := [other for other in core if other != index]):
                core = rest
        return core


def solver_for(formulas: Sequence[f.Formula], background: Sequence[f.Formula] = ()) -> SmallModels | Theory:
    """The faster of the two that is exact for these formulas."""
    with suppress(Unsupported):
        if not _nested(*formulas, *background):
            return SmallModels(formulas, background)
    return Theory(formulas, background, distinct_names=True)


def _nested(*formulas: f.Formula) -> bool:
    return any(_quantifiers(outer.body) for outer in _quantifiers(*formulas))


def _quantifiers(*formulas: f.Formula) -> list[f.ForAll | f.Exists]:
    return [node for node in f.walk(*formulas) if isinstance(node, f.ForAll | f.Exists)]


def _witnesses(formula: f.Node, asserted: bool) -> int:
    """How many of its quantifiers can say that something exists, where it is asserted or else denied."""
    match formula:
        case f.Not(body):
            return _witnesses(body, not asserted)
        case f.Implies(left, right):
            return _witnesses(left, not asserted) + _witnesses(right, asserted)
        case f.And(parts) | f.Or(parts):
            return sum(_witnesses(part, asserted) for part in parts)
        case f.Iff() | f.Xor():
            return len(_quantifiers(formula))
        case f.ForAll(_, body) | f.Exists(_, body):
            return (isinstance(formula, f.Exists) == asserted) + _witnesses(body, asserted)
    return 0


class _Circuit:
    """Formulas over a fixed set of things, as gates whose wires are SAT literals."""

    def __init__(self, solver: Any, things: Sequence[str | int]) -> None:
        self._solver, self._things = solver, things
        self._fresh = count(1).__next__
        self._atoms: defaultdict[object, int] = defaultdict(self._fresh)
        self._bounds: defaultdict[object, dict[tuple[Decimal, bool], int]] = defaultdict(
            lambda: defaultdict(self._fresh)
        )

    def wire(self, formula: f.Formula, scope: _Scope) -> int:
        match formula:
            case f.Predicate(name, arguments):
                return self._atoms[name, self._named(arguments, scope)]
            case f.Not(body):
                return -self.wire(body, scope)
            case f.Implies(left, right):
                return -self._all([self.wire(left, scope), -self.wire(right, scope)])
            case f.And(parts):
                return self._all([self.wire(part, scope) for part in parts])
            case f.Or(parts):
                return -self._all([-self.wire(part, scope) for part in parts])
            case f.Iff(left, right) | f.Xor(left, right):
                a, b = self.wire(left, scope), self.wire(right, scope)
                same = self._all([-self._all([a, -b]), -self._all([-a, b])])
                return same if isinstance(formula, f.Iff) else -same
            case f.ForAll(name, body) | f.Exists(name, body):
                sign = 1 if isinstance(formula, f.ForAll) else -1
                return sign * self._all([sign * self.wire(body, {**scope, name: thing}) for thing in self._things])
            case f.Comparison(relation, f.Function(name, arguments), f.Number(value)):
                bounds = self._bounds[name, self._named(arguments, scope)]
                reaches, exceeds = bounds[value, False], bounds[value, True]
                if relation in "=≠":
                    return self._all([reaches, -exceeds]) * (1 if relation == "=" else -1)
                return {"≥": reaches, ">": exceeds, "<": -reaches, "≤": -exceeds}[relation]
        raise Unsupported

    def order_thresholds(self) -> None:
        for bounds in self._bounds.values():
            for lower, higher in pairwise(sorted(bounds)):
                self._solver.add_clause([-bounds[higher], bounds[lower]])

    def _named(self, terms: Sequence[f.Term], scope: _Scope) -> tuple[str | int, ...]:
        things: list[str | int] = []
        for term in terms:
            if not isinstance(term, f.Variable | f.Constant):
                raise Unsupported
            things.append(scope[term.name] if isinstance(term, f.Variable) else term.name)
        return tuple(things)

    def _all(self, inputs: Sequence[int]) -> int:
        gate = self._fresh()
        if gate > _MOST_GATES:
            raise Unsupported
        for wire in inputs:
            self._solver.add_clause([-gate, wire])
        self._solver.add_clause([gate, *(-wire for wire in inputs)])
        return gate

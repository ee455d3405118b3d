"""Which answer patterns have a small model, by SAT.

A scenario has up to 1,024 patterns and most are consistent. Exhibiting a model of each takes microseconds here and
half a millisecond in Z3. Unless quantifiers are nested, each needs at most one witness, so small models are enough.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import count, pairwise
from typing import Any

from curate.logic.fol import formulas as f

_MOST_UNNAMED = 6  # where quantifiers are nested
_MOST_GATES = 20_000
_MOST_CONFLICTS = 50_000

_Scope = Mapping[str, str | int]


class _Unsupported(Exception):
    """The formulas use more than predicates and thresholds, or are too large."""


def patterns_with_models(queries: Sequence[f.Formula], definitions: Sequence[f.Formula]) -> tuple[set[int], bool]:
    """The patterns, and whether it is certain that no other has a model. Bit `i` says that query `i` is true."""
    from pysat.solvers import Solver

    quantifiers = _quantifiers(*queries, *definitions)
    complete = not any(_quantifiers(quantifier.body) for quantifier in quantifiers)
    unnamed = len(quantifiers) if complete else min(len(quantifiers), _MOST_UNNAMED)
    things = [*f.constants(*queries, *definitions), *range(unnamed)]
    with Solver(name="minisat22") as solver:
        circuit = _Circuit(solver, things)
        try:
            wires = [circuit.wire(query, {}) for query in queries]
            for definition in definitions:
                solver.add_clause([circuit.wire(definition, {})])
        except _Unsupported:
            return set(), False
        circuit.order_thresholds()
        solver.conf_budget(_MOST_CONFLICTS)

        def extend(assumed: list[int], pattern: int) -> set[int]:
            nonlocal complete
            if not (found := solver.solve_limited(assumed)):
                complete = complete and found is not None  # None says that the budget is spent
                return set()
            if (place := len(assumed)) == len(wires):
                return {pattern}
            return extend([*assumed, -wires[place]], pattern) | extend([*assumed, wires[place]], pattern | 1 << place)

        patterns = extend([], 0)
        return patterns, complete


def _quantifiers(*formulas: f.Formula) -> list[f.ForAll | f.Exists]:
    return [node for node in f.walk(*formulas) if isinstance(node, f.ForAll | f.Exists)]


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
        raise _Unsupported

    def order_thresholds(self) -> None:
        for bounds in self._bounds.values():
            for lower, higher in pairwise(sorted(bounds)):
                self._solver.add_clause([-bounds[higher], bounds[lower]])

    def _named(self, terms: Sequence[f.Term], scope: _Scope) -> tuple[str | int, ...]:
        things: list[str | int] = []
        for term in terms:
            if not isinstance(term, f.Variable | f.Constant):
                raise _Unsupported
            things.append(scope[term.name] if isinstance(term, f.Variable) else term.name)
        return tuple(things)

    def _all(self, inputs: Sequence[int]) -> int:
        gate = self._fresh()
        if gate > _MOST_GATES:
            raise _Unsupported
        for wire in inputs:
            self._solver.add_clause([-gate, wire])
        self._solver.add_clause([gate, *(-wire for wire in inputs)])
        return gate

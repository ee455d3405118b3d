"""Evaluating formulas in many small random worlds at once. It searches for nothing, and only saves Z3 work."""

import operator
from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from curate.logic.fol import formulas as f

_WORLDS = 1 << 15
_UNNAMED = 4
_MOST_STEPS = 20_000
_RELATIONS = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}

_Truths = NDArray[np.uint8]
"""One bit for each world."""
_Thing = str | int
_Scope = Mapping[str, _Thing]


class _Unsupported(Exception):
    """The formulas use more than predicates and thresholds, or are too large."""


def patterns_seen(queries: Sequence[f.Formula], definitions: Sequence[f.Formula]) -> NDArray[np.bool_]:
    """An array with one axis for each query, of no and yes: whether a world that meets the definitions answers so."""
    seen = np.zeros((2,) * len(queries), bool)
    worlds = _Worlds([*queries, *definitions])
    try:
        admitted = np.unpackbits(worlds.truth(f.And(tuple(definitions)), {})).astype(bool)
        answers = [np.unpackbits(worlds.truth(query, {})) for query in queries]
    except _Unsupported:
        return seen
    seen.flat[np.ravel_multi_index(answers, seen.shape)[admitted]] = True
    return seen


class _Worlds:
    """Each has the named things, which are distinct, and up to `_UNNAMED` others."""

    def __init__(self, formulas: Sequence[f.Formula]) -> None:
        self._random, self._steps = np.random.default_rng(0), 0
        self._always = np.full(_WORLDS // 8, 255, np.uint8)
        named = f.constants(*formulas) or [""]  # no world is empty
        self._present: dict[_Thing, _Truths] = dict.fromkeys(named, self._always)
        self._present |= {thing: self._coins() for thing in range(_UNNAMED)}
        self._numbers = sorted({node.value for node in f.walk(*formulas) if isinstance(node, f.Number)})
        self._atoms: dict[object, _Truths] = {}
        self._amounts: dict[object, NDArray[np.int16]] = {}

    def truth(self, formula: f.Node, scope: _Scope) -> _Truths:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _Unsupported
        match formula:
            case f.Predicate(name, arguments):
                if (atom := (name, *(_thing(term, scope) for term in arguments))) not in self._atoms:
                    self._atoms[atom] = self._coins()
                return self._atoms[atom]
            case f.Comparison(relation, f.Function() as amount, f.Number(value)):
                return np.packbits(_RELATIONS[relation](self._amount(amount, scope), 2 * self._numbers.index(value)))
            case f.Not(body):
                return ~self.truth(body, scope)
            case f.And(parts):
                return reduce(operator.and_, (self.truth(part, scope) for part in parts), self._always)
            case f.Or(parts):
                return reduce(operator.or_, (self.truth(part, scope) for part in parts), ~self._always)
            case f.Implies(left, right):
                return ~self.truth(left, scope) | self.truth(right, scope)
            case f.Xor(left, right):
                return self.truth(left, scope) ^ self.truth(right, scope)
            case f.Iff(left, right):
                return ~(self.truth(left, scope) ^ self.truth(right, scope))
            case f.Exists(name, body):
                cases = (there & self.truth(body, {**scope, name: thing}) for thing, there in self._present.items())
                return reduce(operator.or_, cases, ~self._always)
            case f.ForAll(name, body):
                return ~self.truth(f.Exists(name, f.Not(body)), scope)
        raise _Unsupported

    def _coins(self) -> _Truths:
        return np.frombuffer(self._random.bytes(_WORLDS // 8), np.uint8)

    def _amount(self, amount: f.Function, scope: _Scope) -> NDArray[np.int16]:
        """Its place among the numbers that are mentioned: 0 is the lowest of them, and 1 between that and the next."""
        if (key := (amount.name, *(_thing(term, scope) for term in amount.arguments))) not in self._amounts:
            self._amounts[key] = self._random.integers(-1, 2 * len(self._numbers), _WORLDS, np.int16)
        return self._amounts[key]


def _thing(term: f.Term, scope: _Scope) -> _Thing:
    if isinstance(term, f.Variable):
        return scope[term.name]
    if isinstance(term, f.Constant):
        return term.name
    raise _Unsupported

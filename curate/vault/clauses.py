"""Formulas as universally quantified clauses, where that needs no function symbol."""

from itertools import count, product
from math import prod
from typing import NamedTuple

from curate.logic.fol import formulas as f

Term = str | int
"""A constant's name, or a variable's number."""
Atom = tuple[str, tuple[Term, ...]]
Literal = tuple[bool, Atom]

# No name in a formula is empty or has a double quote in it, so ours cannot be taken for a user's.
EQUAL = '"="'
THING = ""
"""The predicate of everything that exists. It binds the variables that no other negative literal does."""

_MOST_CLAUSES = 256
_MOST_STEPS = 5000
_MOST_VARIABLES = 100  # the witness recurses once for each


class Clause(NamedTuple):
    literals: tuple[Literal, ...]
    owner: int


class _Beyond(Exception):
    """The formula has numbers, functions, an ∃ that depends on a ∀, or too many clauses or variables."""


def unnamed(owner: int, number: int) -> str:
    """A name for the thing that an ∃ says there is."""
    return f'"{owner}.{number}"'


def clauses_of(formula: f.Formula, owner: int) -> list[Clause] | None:
    """Clauses that are satisfiable together with others exactly when the formula is. None if it has none such."""
    try:
        found = _Converter(owner).convert(formula, True, {})
    except _Beyond:
        return None
    names = dict.fromkeys(term for clause in found for _, atom in clause for term in atom[1] if isinstance(term, str))
    existing: list[list[Literal]] = [[(True, (THING, (name,)))] for name in names]
    return list(dict.fromkeys(Clause(_guarded(literals), owner) for literals in [*existing, *found]))


def _guarded(literals: list[Literal]) -> tuple[Literal, ...]:
    bound = {term for positive, (name, terms) in literals if not positive and name != EQUAL for term in terms}
    loose = [term for _, atom in literals for term in atom[1] if isinstance(term, int) and term not in bound]
    return tuple(dict.fromkeys([*literals, *((False, (THING, (term,))) for term in loose)]))


class _Converter:
    def __init__(self, owner: int) -> None:
        self._owner, self._fresh, self._steps = owner, count(), count()

    def convert(self, formula: f.Formula, positive: bool, scope: dict[str, Term]) -> list[list[Literal]]:
        if next(self._steps) > _MOST_STEPS:
            raise _Beyond
        match formula:
            case f.Predicate(name, arguments):
                return [[(positive, (name, _terms(arguments, scope)))]]
            case f.Comparison("=" | "≠" as operator, left, right):
                return [[(positive == (operator == "="), (EQUAL, _terms((left, right), scope)))]]
            case f.Truth(value):
                return [] if value == positive else [[]]
            case f.Not(body):
                return self.convert(body, not positive, scope)
            case f.Implies(left, right):
                return self.convert(f.Or((f.Not(left), right)), positive, scope)
            case f.Iff(left, right) | f.Xor(left, right):
                other = right if isinstance(formula, f.Iff) == positive else f.Not(right)
                return self.convert(f.And((f.Implies(left, other), f.Implies(other, left))), True, scope)
            case f.And(parts) | f.Or(parts):
                each = [self.convert(part, positive, scope) for part in parts]
                both = isinstance(formula, f.And) == positive
                if (sum if both else prod)(map(len, each)) > _MOST_CLAUSES:
                    raise _Beyond
                if both:
                    return [clause for clauses in each for clause in clauses]
                return [[literal for clause in choice for literal in clause] for choice in product(*each)]
            case f.ForAll(name, body) | f.Exists(name, body):
                if (number := next(self._fresh)) >= _MOST_VARIABLES:
                    raise _Beyond
                term: Term = number
                if isinstance(formula, f.Exists) == positive:
                    if any(isinstance(scope[outer], int) for outer in f.free_variables(formula)):
                        raise _Beyond
                    term = unnamed(self._owner, number)
                return self.convert(body, positive, {**scope, name: term})
        raise _Beyond


def _terms(terms: tuple[f.Term, ...], scope: dict[str, Term]) -> tuple[Term, ...]:
    found = []
    for term in terms:
        if not isinstance(term, f.Variable | f.Constant):
            raise _Beyond
        found.append(scope[term.name] if isinstance(term, f.Variable) else term.name)
    return tuple(found)

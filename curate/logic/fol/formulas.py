"""Terms and formulas, as frozen trees. Symbols of one name and different arity are different symbols."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, TypeVar


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(frozen=True, slots=True)
class Constant:
    name: str


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal


@dataclass(frozen=True, slots=True)
class Function:
    name: str
    arguments: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Arithmetic:
    operator: Literal["+", "-", "*", "/", "mod"]
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Predicate:
    """An atom. With no arguments it is a proposition."""

    name: str
    arguments: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Comparison:
    operator: Literal["=", "≠", "<", "≤", ">", "≥"]
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class IsInteger:
    term: Term


@dataclass(frozen=True, slots=True)
class Truth:
    value: bool


@dataclass(frozen=True, slots=True)
class Not:
    body: Formula


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Xor:
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class Implies:
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class Iff:
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class ForAll:
    variable: str
    body: Formula


@dataclass(frozen=True, slots=True)
class Exists:
    variable: str
    body: Formula


Term = Variable | Constant | Number | Function | Arithmetic
Formula = Predicate | Comparison | IsInteger | Truth | Not | And | Or | Xor | Implies | Iff | ForAll | Exists
Node = Term | Formula
Symbol = Predicate | Function | Constant
N = TypeVar("N", bound=Node)


def negate(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Predicate(_, parts) | Function(_, parts):
            return parts
        case Variable() | Constant() | Number() | Truth():
            return ()
        case And() | Or():
            return node.parts
        case Not() | ForAll() | Exists():
            return (node.body,)
        case IsInteger():
            return (node.term,)
    return (node.left, node.right)


def map_children(node: N, change: Callable[[Any], Node]) -> N:
    """A node of the same type, with `change` applied to each of its children."""
    fields: list[Any] = []
    for name in node.__match_args__:
        value = getattr(node, name)
        if isinstance(value, tuple):
            value = tuple(map(change, value))
        fields.append(change(value) if isinstance(value, Node) else value)
    return type(node)(*fields)


def substitute(node: N, variable: str, term: Term) -> N:
    """The node with a term that has no variables in place of a free variable."""

    def change(child: Any) -> Node:
        return term if child == Variable(variable) else substitute(child, variable, term)

    return node if isinstance(node, ForAll | Exists) and node.variable == variable else map_children(node, change)


def walk(*nodes: Node) -> Iterator[Node]:
    """The nodes and all below them, in reading order."""
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        yield node
        stack.extend(reversed(children(node)))


def symbols(*nodes: Node) -> Iterator[Symbol]:
    """Each use of a predicate, a function or a constant."""
    return (node for node in walk(*nodes) if isinstance(node, Symbol))


def constants(*nodes: Node) -> list[str]:
    """The names of the constants, in order of first use."""
    return list(dict.fromkeys(node.name for node in walk(*nodes) if isinstance(node, Constant)))


def free_variables(node: Node) -> list[str]:
    """In order of first use. A parsed formula has none, but its parts may."""
    if isinstance(node, Variable):
        return [node.name]
    bound = node.variable if isinstance(node, ForAll | Exists) else None
    return list(dict.fromkeys(name for child in children(node) for name in free_variables(child) if name != bound))


def is_numeric(node: Node) -> bool:
    """Whether this node itself is a number, computes one, or takes its operands as numbers."""
    if isinstance(node, Comparison):
        return node.operator not in "=≠"
    return isinstance(node, Number | Arithmetic | IsInteger)


def names_of_numbers(*nodes: Node) -> set[str]:
    """The constants that are used as numbers, as in `n > 3` or `n = 3`."""
    return {
        child.name
        for node in walk(*nodes)
        if is_numeric(node) or (isinstance(node, Comparison) and any(map(is_numeric, children(node))))
        for child in children(node)
        if isinstance(child, Constant)
    }

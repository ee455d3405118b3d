"""Reading a formula. The text may come from a model, so it is bounded, and it is never evaluated."""

import unicodedata
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from curate.errors import InputError
from curate.logic.fol import formulas as f
from curate.logic.fol.grammar import GRAMMAR, RESERVED

MAX_LENGTH = 4000
MAX_DEPTH = 60
MAX_DIGITS = 30
_PRINTED_DEPTH = MAX_DEPTH + 10  # writing out `a < b < c` or `∀n ∈ ℤ`, or negating, adds a level or two

_Syntax = Tree[Token] | Token
_SPELLINGS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "−": "-", "×": "*", "·": "*", "%": "mod"}
_BINARY: dict[str, type[f.Iff | f.Implies | f.Xor]] = {
    "equivalence": f.Iff,
    "implication": f.Implies,
    "exclusion": f.Xor,
}


class FormulaError(InputError):
    """The text is no formula. `position` counts characters from 1."""

    def __init__(self, problem: str, position: int) -> None:
        super().__init__(problem, position)
        self.position = position

    def __str__(self) -> str:
        return f"{self.args[0]} at character {self.position}"


def parse_formula(text: str) -> f.Formula:
    """Read Unicode or ASCII. A name that no quantifier binds is a constant.

    From tightest to loosest: `¬ ∀ ∃`, `∧`, `∨`, `⊕`, `→`, `↔`. A quantifier followed by a dot or a colon reaches as far
    right as it can.
    """
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"the limit of {MAX_LENGTH} characters is passed", MAX_LENGTH + 1)
    return _parse(text, MAX_DEPTH)


def parse_printed(text: str) -> f.Formula:
    """Read what the printer wrote, which can be longer and deeper than the text that the formula came from."""
    return _parse(text, _PRINTED_DEPTH)


@lru_cache(maxsize=8192)
def _parse(text: str, deepest: int) -> f.Formula:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise FormulaError("there is half of a surrogate pair", error.start + 1) from None
    text = unicodedata.normalize("NFC", text)
    try:
        tree = _lark().parse(text)
    except UnexpectedInput as error:
        raise _syntax_error(text, error) from None
    reader = _Reader(deepest)
    formula = reader.formula(tree.children[0], frozenset(), 1)
    for name, token in reader.constants.items():
        if name in reader.variables:
            raise _error(f"'{name}' needs brackets to bring it into its quantifier's scope", token)
    return formula


@cache
def _lark() -> Lark:
    return Lark(GRAMMAR, parser="lalr", maybe_placeholders=False)


def _syntax_error(text: str, error: UnexpectedInput) -> FormulaError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        unclosed = text.count("(") > text.count(")")
        return FormulaError("a ')' is missing" if unclosed else "the formula ends too early", len(text.rstrip()) + 1)
    start = error.pos_in_stream or 0
    found = str(error.token) if isinstance(error, UnexpectedToken) else text[start]
    return FormulaError(f"unexpected {found[:30]!r}", start + 1)


def _error(problem: str, syntax: _Syntax) -> FormulaError:
    while isinstance(syntax, Tree):
        syntax = syntax.children[0]
    return FormulaError(problem, (syntax.start_pos or 0) + 1)


def _name(token: Any) -> str:
    if token.lower() in RESERVED:
        raise _error(f"'{token}' is a connective and cannot be a name", token)
    return str(token).strip('"')


def _operator(token: Any) -> Any:
    return _SPELLINGS.get(token, str(token))


class _Reader:
    """Turns one syntax tree into a formula, noting which names it met as variables and which as constants."""

    def __init__(self, deepest: int) -> None:
        self._deepest = deepest
        self.variables: set[str] = set()
        self.constants: dict[str, Token] = {}

    def _opened(self, syntax: _Syntax, depth: int) -> tuple[str, list[Any]]:
        if depth > self._deepest:
            raise _error(f"the limit of {self._deepest} levels of nesting is passed", syntax)
        return (str(syntax.data), syntax.children) if isinstance(syntax, Tree) else (syntax.type, [syntax])

    def formula(self, syntax: _Syntax, bound: frozenset[str], depth: int) -> f.Formula:
        kind, parts = self._opened(syntax, depth)
        depth += 1
        match kind:
            case "NAME" | "application":
                if len(parts) == 1 and _name(parts[0]) in bound:
                    raise _error(f"the variable '{parts[0]}' stands where a statement is needed", syntax)
                return f.Predicate(_name(parts[0]), tuple(self.term(part, bound, depth) for part in parts[1:]))
            case "TRUE" | "FALSE":
                return f.Truth(kind == "TRUE")
            case "not" | "minus":
                return f.Not(self.formula(parts[-1], bound, depth))
            case "and" | "or":
                return (f.And if kind == "and" else f.Or)(tuple(self.formula(part, bound, depth) for part in parts))
            case "equivalence" | "implication" | "exclusion":
                return _BINARY[kind](self.formula(parts[0], bound, depth), self.formula(parts[1], bound, depth))
            case "quantified":
                return self._quantified(parts[0], parts[1:], bound, depth)
            case "integer":
                return f.IsInteger(self.term(parts[0], bound, depth))
            case "comparison":
                terms = [self.term(part, bound, depth) for part in parts[::2]]
                links = tuple(map(f.Comparison, map(_operator, parts[1::2]), terms, terms[1:]))
                return links[0] if len(links) == 1 else f.And(links)
        raise _error("a number stands where a statement is needed", syntax)

    def _quantified(self, quantifier: Token, rest: list[Any], bound: frozenset[str], depth: int) -> f.Formula:
        if len(rest) == 1:
            return self.formula(rest[0], bound, depth)
        _, (token, *domain) = self._opened(rest[0], depth)
        name = _name(token)
        self.variables.add(name)
        whole = bool(domain) and domain[0].type == "INTEGERS"
        body = self._quantified(quantifier, rest[1:], bound | {name}, depth + whole + (len(rest) > 2))
        guard = f.IsInteger(f.Variable(name))
        if quantifier.type == "FORALL":
            return f.ForAll(name, f.Implies(guard, body) if whole else body)
        return f.Exists(name, f.And((guard, body)) if whole else body)

    def term(self, syntax: _Syntax, bound: frozenset[str], depth: int) -> f.Term:
        kind, parts = self._opened(syntax, depth)
        depth += 1
        match kind:
            case "application" if len(parts) > 1:
                return f.Function(_name(parts[0]), tuple(self.term(part, bound, depth) for part in parts[1:]))
            case "NAME" | "application":
                name = _name(parts[0])
                if name in bound:
                    return f.Variable(name)
                self.constants.setdefault(name, parts[0])
                return f.Constant(name)
            case "NUMBER":
                if len(parts[0].replace(".", "")) > MAX_DIGITS:
                    raise _error(f"a number has more than {MAX_DIGITS} digits", syntax)
                return f.Number(Decimal(str(parts[0])))
            case "minus":
                operand = self.term(parts[1], bound, depth)
                if isinstance(operand, f.Number):
                    return f.Number(operand.value.copy_negate())
                return f.Arithmetic("-", f.Number(Decimal(0)), operand)
            case "arithmetic":
                left, right = self.term(parts[0], bound, depth), self.term(parts[2], bound, depth)
                return f.Arithmetic(_operator(parts[1]), left, right)
        raise _error("a statement stands where a name or a number is needed", syntax)

"""Formulas as SMT-LIB text, which Z3 reads far faster than it takes trees through its Python API.

Every symbol is renamed by order of first use, so no user's text reaches the solver and names cannot sway its search.
"""

from collections.abc import Mapping, Sequence

from curate.logic.fol import formulas as f

_CONNECTIVES = {f.Not: "not", f.And: "and", f.Or: "or", f.Xor: "xor", f.Implies: "=>", f.Iff: "="}
_RELATIONS = {"≠": "distinct", "≤": "<=", "≥": ">="}
_MOST_UNNAMED = 4
_Scope = Mapping[str, tuple[str, bool]]  # a variable's symbol, and whether Z3 knows it as an integer


class Script:
    """Translates formulas over one universe: the reals if `numeric`, or else any non-empty set."""

    def __init__(self, numeric: bool, things: Sequence[str] = ()) -> None:
        """With `things`, quantifiers range over the constants of these names alone, and are written out."""
        self._things = things
        self._sort = "Real" if numeric else "Thing"
        self._symbols: dict[tuple[str, int, str], str] = {}
        self._variables = 0
        self.nonlinear = False
        """Whether it met a product of unknowns, or a division by one."""

    def declarations(self) -> str:
        """Of the symbols in all that was translated so far."""
        lines = ["(declare-sort Thing 0)", f"(declare-fun identity ({self._sort}) Int)"]
        for (_, arity, result), symbol in self._symbols.items():
            lines.append(f"(declare-fun {symbol} ({' '.join([self._sort] * arity)}) {result})")
        return "\n".join(lines)

    def small_universe(self) -> str | None:
        """A formula that allows only a few things beyond the named ones. None if the universe is the reals."""
        if self._sort == "Real":
            return None
        named = [symbol for (_, arity, sort), symbol in self._symbols.items() if not arity and sort == self._sort]
        unnamed = [f"u{number}" for number in range(_MOST_UNNAMED)]
        choices = " ".join(f"(= x {thing})" for thing in named + unnamed)
        return f"(exists ({' '.join(f'({name} Thing)' for name in unnamed)}) (forall ((x Thing)) (or {choices})))"

    def identity(self, constant: str) -> str:
        """A formula that sets this constant apart from every other that has one. Pairwise `≠` would be quadratic."""
        symbol = self._apply(constant, (), self._sort, {})
        return f"(= (identity {symbol}) {symbol[1:]})"

    def formula(self, formula: f.Node, scope: _Scope) -> str:
        match formula:
            case f.Predicate(name, arguments):
                return self._apply(name, arguments, "Bool", scope)
            case f.Truth(value):
                return "true" if value else "false"
            case f.Comparison(relation, left, right):
                whole = _is_whole(left, scope) and _is_whole(right, scope)
                sides = f"{self._term(left, scope, whole)} {self._term(right, scope, whole)}"
                return f"({_RELATIONS.get(relation, relation)} {sides})"
            case f.IsInteger(term):
                return "true" if _is_whole(term, scope) else f"(is_int {self._term(term, scope)})"
            case f.ForAll(name, body) | f.Exists(name, body) if self._things:
                self._variables += 1
                symbol = f"v{self._variables}"
                text = self.formula(body, {**scope, name: (symbol, False)})
                cases = (f"(let (({symbol} {self._term(f.Constant(thing), {})})) {text})" for thing in self._things)
                return f"({'and' if isinstance(formula, f.ForAll) else 'or'} {' '.join(cases)})"
            case f.ForAll(name, body) | f.Exists(name, body):
                self._variables += 1
                symbol, whole = f"v{self._variables}", _ranges_over_integers(formula)
                word = "forall" if isinstance(formula, f.ForAll) else "exists"
                binder = f"{word} (({symbol} {'Int' if whole else self._sort}))"
                return f"({binder} {self.formula(body, {**scope, name: (symbol, whole)})})"
        parts = " ".join(self.formula(part, scope) for part in f.children(formula))
        return f"({_CONNECTIVES[type(formula)]} {parts})"

    def _apply(self, name: str, arguments: tuple[f.Term, ...], result: str, scope: _Scope) -> str:
        symbol = self._symbols.setdefault((name, len(arguments), result), f"s{len(self._symbols)}")
        return f"({symbol} {' '.join(self._term(term, scope) for term in arguments)})" if arguments else symbol

    def _term(self, term: f.Term, scope: _Scope, as_integer: bool = False) -> str:
        match term:
            case f.Constant(name):
                return self._apply(name, (), self._sort, scope)
            case f.Function(name, arguments):
                return self._apply(name, arguments, self._sort, scope)
            case f.Number(value):
                top, bottom = value.copy_abs().as_integer_ratio()
                size = str(top) if as_integer else f"{top}.0" if bottom == 1 else f"(/ {top}.0 {bottom}.0)"
                return f"(- {size})" if value < 0 else size
        if not as_integer and _is_whole(term, scope):
            return f"(to_real {self._term(term, scope, True)})"
        if isinstance(term, f.Variable):
            return scope[term.name][0]
        if term.operator not in "+-" and not isinstance(term.right, f.Number):
            self.nonlinear |= term.operator != "*" or not isinstance(term.left, f.Number)
        left, right = self._term(term.left, scope, as_integer), self._term(term.right, scope, as_integer)
        if term.operator == "mod" and not as_integer:
            return f"(let ((a {left}) (b {right})) (- a (* b (to_real (to_int (/ a b))))))"
        return f"({term.operator} {left} {right})"


def _ranges_over_integers(formula: f.ForAll | f.Exists) -> bool:
    """Z3 decides far more about a variable of sort Int than about a real one that is said to be whole."""
    guard = formula.body
    if isinstance(formula, f.ForAll):
        if not isinstance(guard, f.Implies):
            return False
        guard = guard.left
    return f.IsInteger(f.Variable(formula.variable)) in (guard.parts if isinstance(guard, f.And) else (guard,))


def _is_whole(term: f.Term, scope: _Scope) -> bool:
    match term:
        case f.Variable(name):
            return scope[name][1]
        case f.Number(value):
            return value.as_integer_ratio()[1] == 1
        case f.Arithmetic("+" | "-" | "*", left, right):
            return _is_whole(left, scope) and _is_whole(right, scope)
        case f.Arithmetic("mod", left, f.Number(value) as right):
            return value > 0 and _is_whole(left, scope) and _is_whole(right, scope)
    return False

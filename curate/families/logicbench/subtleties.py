"""What makes a conflict one of level 3. This is the definition, and solves nothing.

A conflict needs a subtlety if it goes away once that subtlety is hidden, that is, once each of its instances is
replaced by a predicate of which nothing is known. So asking `age(a) > 18` and its negation needs no threshold.
"""

from collections.abc import Callable, Iterator
from typing import Any

from curate.logic.fol import formulas as f
from curate.logic.fol import print_formula

Formulas = tuple[f.Formula, ...]


def with_each_hidden(queries: Formulas, definitions: Formulas) -> Iterator[tuple[str, Formulas, Formulas]]:
    """Each subtlety that the formulas have, with the queries and the definitions as they are once it is hidden."""
    for name, hide in _HIDERS.items():
        asked, defined = tuple(map(hide, queries)), tuple(map(hide, definitions))
        if name == "exclusion":
            defined = tuple(definition for definition in defined if not _is_exclusion(definition))
        if (asked, defined) != (queries, definitions):
            yield name, asked, defined


def _opaque(formula: f.Formula) -> f.Formula:
    """An atom that is the same for formulas that differ only in what they speak of, and in their variables' names."""
    arguments: list[f.Term] = []

    def blank(node: f.Node, bound: tuple[str, ...]) -> Any:
        match node:
            case f.Variable(name) if name in bound:
                return f.Variable(f"v{bound.index(name)}")
            case f.Variable() | f.Constant():
                arguments.append(node)
                return f.Constant("_")
            case f.ForAll(name, body) | f.Exists(name, body):
                return type(node)("v", blank(body, (name, *bound)))
        return f.map_children(node, lambda child: blank(child, bound))

    shape = print_formula(blank(formula, ()))
    return f.Predicate(f"\n{shape}", tuple(arguments))  # no name that can be typed has a line break


def _hiding(is_instance: Callable[[f.Formula], bool]) -> Callable[[f.Formula], f.Formula]:
    def hide(formula: f.Formula) -> f.Formula:
        return _opaque(formula) if is_instance(formula) else f.map_children(formula, hide)

    return hide


def _is_threshold(formula: f.Formula) -> bool:
    return isinstance(formula, f.Comparison) and any(map(f.is_numeric, f.walk(formula)))


_hide_quantifiers = _hiding(lambda formula: isinstance(formula, f.ForAll | f.Exists))


def _hide_nested_quantifiers(formula: f.Formula) -> f.Formula:
    inside = isinstance(formula, f.ForAll | f.Exists)
    return f.map_children(formula, _hide_quantifiers if inside else _hide_nested_quantifiers)


def _hide_exceptions(formula: f.Formula) -> f.Formula:
    """An exception is a negated condition beside a plain one, in a rule or in the claim that the rule has a breach.

    Those are `∀x (Bird(x) ∧ ¬Penguin(x) → Flies(x))` and `∃x (Bird(x) ∧ ¬Penguin(x) ∧ ¬Flies(x))`.
    """
    match formula:
        case f.Implies(f.And(conditions), result):
            return f.Implies(f.And(_without_exceptions(conditions)), result)
        case f.Exists(name, f.And(parts)):
            return f.Exists(name, f.And((*_without_exceptions(parts[:-1]), parts[-1])))
    return f.map_children(formula, _hide_exceptions)


def _without_exceptions(conditions: tuple[f.Formula, ...]) -> tuple[f.Formula, ...]:
    if all(isinstance(condition, f.Not) for condition in conditions):
        return conditions
    return tuple(_opaque(condition) if isinstance(condition, f.Not) else condition for condition in conditions)


def _is_exclusion(definition: f.Formula) -> bool:
    """Whether it forbids several predicates to hold together."""
    atoms = {node for node in f.walk(definition) if isinstance(node, f.Predicate)}
    return len(atoms) > 1 and not _true_if_all_atoms_are(definition)


def _true_if_all_atoms_are(formula: f.Node) -> bool:
    values = [_true_if_all_atoms_are(part) for part in f.children(formula)]
    match formula:
        case f.Not():
            return not values[0]
        case f.Or():
            return any(values)
        case f.Implies():
            return values[0] <= values[1]
        case f.Iff() | f.Xor():
            return (values[0] == values[1]) == isinstance(formula, f.Iff)
    return all(values)


_HIDERS = {
    "threshold": _hiding(_is_threshold),
    "exclusion": _hiding(lambda formula: isinstance(formula, f.Xor)),
    "exception": _hide_exceptions,
    "nested quantifier": _hide_nested_quantifiers,
}

"""Formulas as clauses about named things, for spelling out a proof."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, count

from curate.families.logicbench.conflicts import prime_implicants
from curate.families.logicbench.deduction import Clause
from curate.logic.fol import formulas as f

_MOST_INSTANCES = 500
_MOST_ATOMS_IN_ONE = 8
_Connective = f.Not | f.And | f.Or | f.Xor | f.Implies | f.Iff


class TooLarge(Exception):
    """Writing the formula out would take too many clauses."""


def unused_names(formulas: Sequence[f.Formula]) -> Iterator[str]:
    """Names for things that are only said to exist."""
    used = {node.name for node in f.walk(*formulas) if isinstance(node, f.Symbol | f.Variable)}
    yield from (name for name in chain("XYZ", map("X{}".format, count(1))) if name not in used)


def is_existential(formula: f.Formula) -> bool:
    return isinstance(_pushed(formula), f.Exists)


def with_witness(formula: f.Formula, names: Iterator[str]) -> f.Formula:
    """What it says of the things that it says exist, each under the next name."""
    formula = _pushed(formula)
    if isinstance(formula, f.Exists):
        return with_witness(f.substitute(formula.body, formula.variable, f.Constant(next(names))), names)
    parts = tuple(_conjuncts(formula))
    return f.And(parts) if len(parts) > 1 else parts[0]


def _pushed(formula: f.Formula) -> f.Formula:
    """With a leading negation moved inwards, where that gives a quantifier or a conjunction."""
    match formula:
        case f.Not(f.Not(body)):
            return _pushed(body)
        case f.Not(f.ForAll(name, body)):
            return f.Exists(name, f.negate(body))
        case f.Not(f.Exists(name, body)):
            return f.ForAll(name, f.negate(body))
        case f.Not(f.Implies(left, right)):
            return f.And((left, f.negate(right)))
        case f.Not(f.Or(parts)):
            return f.And(tuple(map(f.negate, parts)))
    return formula


def _conjuncts(formula: f.Formula) -> Iterator[f.Formula]:
    if isinstance(pushed := _pushed(formula), f.And):
        for part in pushed.parts:
            yield from _conjuncts(part)
    else:
        yield formula


class Grounding:
    """Numbers the atoms. Whatever stays quantified inside a connective counts as one.

    With `keep_traits`, so does a statement such as "Ann takes every drug", which a rule may have as its condition.
    """

    def __init__(self, keep_traits: bool) -> None:
        self.atoms: dict[f.Formula, int] = {}
        self._keep_traits = keep_traits

    def is_atom(self, formula: f.Formula) -> bool:
        """Whether it is one, or the negation of one."""
        formula = formula.body if isinstance(formula, f.Not) else formula
        if not isinstance(formula, f.ForAll | f.Exists):
            return not isinstance(formula, _Connective)
        subjects = (node.arguments[:1] for node in f.walk(formula) if isinstance(node, f.Predicate))
        return self._keep_traits and any(isinstance(term, f.Constant) for terms in subjects for term in terms)

    def formula(self, literal: int) -> f.Formula:
        atom = list(self.atoms)[abs(literal) - 1]
        return atom if literal > 0 else f.Not(atom)

    def clauses(self, formula: f.Formula, things: Sequence[str]) -> list[Clause]:
        """The shortest clauses that follow from each of its instances. Raises `TooLarge`."""
        found: list[Clause] = []
        for number, instance in enumerate(self._instances(formula, things)):
            atoms = list(dict.fromkeys(_atoms(instance)))
            if number > _MOST_INSTANCES or len(atoms) > _MOST_ATOMS_IN_ONE:
                raise TooLarge
            numbers = [self.atoms.setdefault(atom, len(self.atoms) + 1) for atom in atoms]
            for breach in sorted(prime_implicants(_table(f.Not(instance), atoms), len(atoms))):
                found.append(tuple(numbers[abs(each) - 1] * (-1 if each > 0 else 1) for each in breach))
        return found

    def instances_of_traits(self, things: Sequence[str]) -> list[Clause]:
        """What the quantified atoms so far have to do with each thing: whoever takes this drug takes some drug."""
        found = []
        for trait in [atom for atom in self.atoms if isinstance(atom, f.ForAll | f.Exists)]:
            for thing in things:
                instance = f.substitute(trait.body, trait.variable, f.Constant(thing))
                ends = (trait, instance) if isinstance(trait, f.ForAll) else (instance, trait)
                found += self.clauses(f.Implies(*ends), things)
        return found

    def _instances(self, formula: f.Formula, things: Sequence[str]) -> Iterator[f.Formula]:
        for part in _conjuncts(formula):
            if isinstance(general := _pushed(part), f.ForAll) and not self.is_atom(part):
                for thing in things:
                    yield from self._instances(f.substitute(general.body, general.variable, f.Constant(thing)), things)
            else:
                yield part


def _atoms(formula: f.Node) -> Iterator[f.Formula]:
    if isinstance(formula, _Connective):
        for child in f.children(formula):
            yield from _atoms(child)
    elif isinstance(formula, f.Formula):
        yield formula


def _table(formula: f.Node, atoms: Sequence[f.Node]) -> int:
    """A bit for each pattern in which the formula is true. Bit `i` of a pattern is the value of atom `i`."""
    patterns = range(1 << len(atoms))
    if not isinstance(formula, _Connective):
        place = atoms.index(formula)
        return sum(1 << pattern for pattern in patterns if pattern >> place & 1)
    always, parts = (1 << len(patterns)) - 1, [_table(child, atoms) for child in f.children(formula)]
    match formula:
        case f.Not():
            return always ^ parts[0]
        case f.And():
            return reduce(int.__and__, parts)
        case f.Or():
            return reduce(int.__or__, parts)
        case f.Implies():
            return (always ^ parts[0]) | parts[1]
    return parts[0] ^ parts[1] ^ (always if isinstance(formula, f.Iff) else 0)

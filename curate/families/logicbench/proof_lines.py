"""Spelling out how some statements give an answer, one small inference to a line."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from curate.families.logicbench.conflicts import minimal_conflicts
from curate.families.logicbench.contents import Line, is_plain_fact
from curate.families.logicbench.deduction import CONTRADICTION, Clause, Inference, deduce
from curate.families.logicbench.grounding import Grounding, TooLarge, is_existential, unused_names, with_witness
from curate.logic.fol import Undecided, negate, print_formula
from curate.logic.fol import formulas as f

_MOST_ATOMS = (400, 200, 48, 14)
"""For suppositions nested 0, 1, 2 and 3 deep. Each level multiplies the work by the number of literals."""


@dataclass(frozen=True)
class _Source:
    statements: tuple[int, ...] = ()
    lines: tuple[int, ...] = ()


def lines_to(
    answer: f.Formula, premises: Mapping[int, f.Formula], definitions: int, scenario: Sequence[f.Formula]
) -> tuple[tuple[Line, ...], int]:
    """The lines, and how deep their cases are nested.

    `premises` go by their numbers, the first `definitions` of which are definitions. `scenario` is all its formulas.
    Where small inferences do not reach the answer, as with arithmetic, one line cites all the premises.
    """
    for keep_traits in (True, False):
        with suppress(TooLarge, Undecided):
            if found := _Attempt(answer, premises, definitions, scenario, keep_traits).lines():
                return found
    return (Line(formula=print_formula(answer), statements=tuple(premises)),), 0


class _Attempt:
    def __init__(
        self,
        answer: f.Formula,
        premises: Mapping[int, f.Formula],
        definitions: int,
        scenario: Sequence[f.Formula],
        keep_traits: bool,
    ) -> None:
        self._answer, self._lines = answer, list[Line]()
        self._grounding = grounding = Grounding(keep_traits)
        names, given = unused_names(scenario), []
        for number, premise in premises.items():
            source = _Source(statements=(number,))
            if is_existential(premise) and not grounding.is_atom(premise):
                premise = with_witness(premise, names)
                source = self._add(premise, source)
            given.append((premise, source))
        self._denial = negate(answer)
        self._about_something = is_existential(self._denial) and not grounding.is_atom(self._denial)
        if self._about_something:
            self._denial = with_witness(self._denial, names)
        things = f.constants(self._denial, *(premise for premise, _ in given))
        self._sources = {clause: source for premise, source in given for clause in grounding.clauses(premise, things)}
        self._denials = grounding.clauses(self._denial, things)
        facts = {number: each for number, each in premises.items() if number <= definitions and is_plain_fact(each)}
        self._sources = dict(self._ties(facts)) | self._sources
        self._known = {
            clause[0]: source
            for premise, source in given
            if source.lines or grounding.is_atom(premise)
            for clause in grounding.clauses(premise, things)
            if len(clause) == 1
        }

    def lines(self) -> tuple[tuple[Line, ...], int] | None:
        """With suppositions nested as little as can be."""
        clauses = list(self._sources)
        if _satisfiable([*clauses, *self._denials]):
            return None
        for depth, most_atoms in enumerate(_MOST_ATOMS):
            if len(self._grounding.atoms) > most_atoms:
                break
            if not self._about_something and self._directly(clauses, depth):
                return tuple(self._lines), depth
            if (self._about_something or depth) and self._by_denial(clauses, depth - (not self._about_something)):
                return tuple(self._lines), depth
        return None

    def _directly(self, clauses: Sequence[Clause], depth: int) -> bool:
        if not (inferences := deduce(clauses, frozenset(self._known), depth, self._denials)):
            return False
        known = self._write(inferences[:-1], self._known)
        if not self._lines or self._lines[-1].formula != print_formula(self._answer):
            self._add(self._answer, *(known[literal] for literal in sorted(inferences[-1].needs)))
        return True

    def _by_denial(self, clauses: Sequence[Clause], depth: int) -> bool:
        supposed = [clause[0] for clause in self._denials if len(clause) == 1]
        denied = [(-literal,) for literal in self._known if -literal in supposed]  # a fact that is denied outright
        known = frozenset(self._known).union(supposed)
        if not (inferences := deduce([*clauses, *self._denials, *denied], known, depth)):
            return False
        supposition = self._add(self._denial, supposed=True)
        self._sources = dict.fromkeys(self._denials, supposition) | self._sources
        self._write(inferences, dict.fromkeys(supposed, supposition) | self._known)
        self._add(self._answer, supposition)
        return True

    def _write(self, inferences: Sequence[Inference], outer: Mapping[int, _Source]) -> dict[int, _Source]:
        known = dict(outer)
        for inference in inferences:
            literal = inference.literal
            formula = f.Truth(False) if literal == CONTRADICTION else self._grounding.formula(literal)
            if inference.refutation:
                supposition = self._add(negate(formula), supposed=True)
                self._write(inference.refutation, known | {-literal: supposition})
                known[literal] = self._add(formula, supposition)
            else:
                needed = (known[each] for each in inference.needs)
                known[literal] = self._add(formula, self._sources[inference.clause], *needed)
        return known

    def _add(self, formula: f.Formula, *sources: _Source, supposed: bool = False) -> _Source:
        statements = tuple(sorted({number for source in sources for number in source.statements}))
        lines = tuple(sorted({number for source in sources for number in source.lines}))
        self._lines.append(Line(formula=print_formula(formula), supposed=supposed, statements=statements, lines=lines))
        return _Source(lines=(len(self._lines),))

    def _ties(self, definitions: Mapping[int, f.Formula]) -> Iterator[tuple[Clause, _Source]]:
        """What two atoms imply of each other, as "over 70" does of "over 60", and "takes every drug" of one drug."""
        for pair in combinations(self._grounding.atoms, 2):
            if all(isinstance(atom, f.Predicate) for atom in pair):
                continue
            one, other = ({(type(symbol), symbol.name) for symbol in f.symbols(atom)} for atom in pair)
            shared = {kind for kind, _ in one & other}
            if f.Constant not in shared or len(shared) < 2:
                continue
            for cited in (definitions, {}):  # the later source of a clause stands
                for conflict in minimal_conflicts(pair, tuple(cited.values())):
                    literals = (
                        self._grounding.atoms[pair[abs(each) - 1]] * (-1 if each > 0 else 1) for each in conflict
                    )
                    yield tuple(literals), _Source(statements=tuple(cited))


def _satisfiable(clauses: Sequence[Clause]) -> bool:
    from pysat.solvers import Solver

    with Solver(name="minisat22", bootstrap_with=clauses) as solver:
        return bool(solver.solve())

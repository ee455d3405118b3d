"""Spelling out how some statements give an answer, one small inference to a line."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from curate.families.logicbench.conflicts import minimal_conflicts
from curate.families.logicbench.contents import Line
from curate.families.logicbench.deduction import CONTRADICTION, Clause, Inference, deduce, deduce_by_cases, depth_of
from curate.families.logicbench.grounding import Grounding, TooLarge, is_existential, unused_names, with_witness
from curate.logic.fol import Undecided, negate, print_formula
from curate.logic.fol import formulas as f

_MOST_PREMISES = (100, 30, 14)
"""For trying every way to nest suppositions 0, 1 and 2 deep. Each level multiplies the work by the literals."""
_MOST_CLAUSES = 150
_Search = Callable[..., tuple[Inference, ...] | None]


@dataclass(frozen=True)
class _Source:
    statements: tuple[int, ...] = ()
    lines: tuple[int, ...] = ()


def lines_to(
    answer: f.Formula, premises: Mapping[int, f.Formula], scenario: Sequence[f.Formula]
) -> tuple[tuple[Line, ...], int]:
    """The lines, and how deep their cases are nested. `premises` go by their numbers; `scenario` is all its formulas.

    Where small inferences do not reach the answer, as with sums, one line cites all the premises.
    """
    if found := _spelt_out(answer, premises, scenario):
        return found
    for number, lemma in _lemmas(answer, premises):
        if found := _spelt_out(lemma, premises, scenario):
            lines, depth = found
            return (*lines, Line(formula=print_formula(answer), statements=(number,), lines=(len(lines),))), depth
    return (Line(formula=print_formula(answer), statements=tuple(premises)),), 0


def _spelt_out(
    answer: f.Formula, premises: Mapping[int, f.Formula], scenario: Sequence[f.Formula]
) -> tuple[tuple[Line, ...], int] | None:
    for keep_traits in (True, False):
        with suppress(TooLarge, Undecided):
            if found := _Attempt(answer, premises, scenario, keep_traits).lines():
                return found
    return None


def _lemmas(answer: f.Formula, premises: Mapping[int, f.Formula]) -> Iterator[tuple[int, f.Formula]]:
    """For "there is a drug such that ...": each premise that names a drug, and what is left to show of that one."""
    match answer:
        case f.Exists(variable, f.And((sort, rest))):
            for number, premise in premises.items():
                for thing in map(f.Constant, f.constants(premise)):
                    if f.substitute(sort, variable, thing) == premise:
                        yield number, f.substitute(rest, variable, thing)


class _Attempt:
    def __init__(
        self,
        answer: f.Formula,
        premises: Mapping[int, f.Formula],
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
        by_logic = [*grounding.instances_of_traits(things), *self._thresholds()]
        self._sources = dict.fromkeys(by_logic, _Source()) | self._sources
        self._known = {
            clause[0]: source
            for premise, source in given
            if source.lines or grounding.is_atom(premise)
            for clause in grounding.clauses(premise, things)
            if len(clause) == 1
        }

    def lines(self) -> tuple[tuple[Line, ...], int] | None:
        """With suppositions nested as little as can be, or, for a long proof, as they come."""
        core = _core([*self._sources, *self._denials], self._known)
        if core is None:
            return None
        size = len(set(self._sources.values()))
        for limit in (limit for limit, most in enumerate(_MOST_PREMISES) if size <= most):
            inner = limit if self._about_something else limit - 1  # supposing the denial is a case too
            indirect = partial(deduce, depth=inner) if inner >= 0 else None
            if (depth := self._by(partial(deduce, depth=limit), indirect, list(self._sources))) is not None:
                return tuple(self._lines), depth
        needed = [clause for clause in self._sources if clause in core]
        if len(needed) > _MOST_CLAUSES or (depth := self._by(deduce_by_cases, deduce_by_cases, needed)) is None:
            return None
        return tuple(self._lines), depth

    def _by(self, direct: _Search, indirect: _Search | None, clauses: Sequence[Clause]) -> int | None:
        """Write the proof that one of the searches finds, and give its depth."""
        known = frozenset(self._known)
        if not self._about_something and (inferences := direct(clauses, known, denials=self._denials)):
            self._write_directly(inferences)
            return depth_of(inferences)
        supposed = [clause[0] for clause in self._denials if len(clause) == 1]
        denied = [(-literal,) for literal in known if -literal in supposed]  # a fact that is denied outright
        if indirect and (inferences := indirect([*clauses, *self._denials, *denied], known.union(supposed))):
            self._write_by_denial(inferences, supposed)
            return depth_of(inferences) + (not self._about_something)
        return None

    def _write_directly(self, inferences: Sequence[Inference]) -> None:
        known = self._write(inferences[:-1], self._known)
        if not self._lines or self._lines[-1].formula != print_formula(self._answer):
            self._add(self._answer, *(known[literal] for literal in inferences[-1].needs))

    def _write_by_denial(self, inferences: Sequence[Inference], supposed: Sequence[int]) -> None:
        supposition = self._add(self._denial, supposed=True)
        self._sources = dict.fromkeys(self._denials, supposition) | self._sources
        self._write(inferences, dict.fromkeys(supposed, supposition) | self._known)
        self._add(self._answer, supposition)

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

    def _thresholds(self) -> Iterator[Clause]:
        """What two comparisons of one amount imply of each other, as "over 70" does of "over 60"."""
        atoms = self._grounding.atoms
        for one, other in combinations([atom for atom in atoms if isinstance(atom, f.Comparison)], 2):
            for conflict in minimal_conflicts((one, other), ()) if one.left == other.left else ():
                yield tuple(atoms[(one, other)[abs(each) - 1]] * (-1 if each > 0 else 1) for each in conflict)


def _core(clauses: Sequence[Clause], known: Collection[int]) -> set[Clause] | None:
    """Some of the clauses that contradict what is known, none of them idle. None if all of them do not."""
    from pysat.solvers import Solver

    first = max((abs(literal) for clause in clauses for literal in clause), default=0) + 1
    switches = dict(enumerate(clauses, first))
    with Solver(name="minisat22", bootstrap_with=[(-switch, *clause) for switch, clause in switches.items()]) as solver:
        if solver.solve([*known, *switches]):
            return None
        core = switches.keys() & (solver.get_core() or ())
        for switch in sorted(core):
            if not solver.solve([*known, *sorted(core - {switch})]):
                core.remove(switch)
    return {switches[switch] for switch in core}

"""Satisfiability, entailment and minimal cores, by Z3.

There is one universe. Where the formulas mention numbers it is the reals, and otherwise any non-empty set.
Each `Theory` has a Z3 context of its own and counts work, not time, so an answer depends neither on the machine's load
nor on what the process solved before.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from curate.logic.fol import formulas as f
from curate.logic.fol.session import Session, Undecided
from curate.logic.fol.smtlib import Script

EFFORT = 2_000_000
"""Z3's `rlimit` for one check: a few seconds at most."""

Verdict = Literal["true", "false", "unknown", "inconsistent", "undecided"]


class Theory:
    """Formulas whose subsets, given by their indices, can be checked cheaply. `background` is part of every subset.

    With `distinct_names`, different constants name different things, except those used as numbers (`n > 3`).
    """

    def __init__(
        self,
        formulas: Sequence[f.Formula],
        background: Sequence[f.Formula] = (),
        *,
        distinct_names: bool = False,
        effort: int = EFFORT,
    ) -> None:
        self._formulas, self._background, self._effort = formulas, background, effort
        self._numeric = [any(map(f.is_numeric, f.walk(formula))) for formula in formulas]
        self._numeric_background = any(map(f.is_numeric, f.walk(*background)))
        self._names = _names_to_separate([*formulas, *background]) if distinct_names else frozenset()
        self._sessions: dict[bool, Session] = {}

    def satisfiable(self, chosen: Iterable[int] | None = None) -> bool:
        """Whether the chosen formulas (all, by default) can be true together. Raises `Undecided`."""
        indices = self._indices(chosen)
        return self._session(indices).check(indices)

    def unsat_core(self, chosen: Iterable[int] | None = None, *, minimal: bool = True) -> list[int] | None:
        """An unsatisfiable subset of the chosen formulas, or None if there is none. Raises `Undecided`."""
        indices = self._indices(chosen)
        session = self._session(indices)
        if session.check(indices):
            return None
        core = session.core()
        if self._session(core) is not session and self.satisfiable(core):
            core = indices  # the clash is with there being numbers at all
        for index in list(core) if minimal else ():  # Z3's cores are not always minimal
            rest = [other for other in core if other != index]
            if not self.satisfiable(rest):
                core = rest
        return core

    def _indices(self, chosen: Iterable[int] | None) -> list[int]:
        return list(range(len(self._formulas))) if chosen is None else sorted(set(chosen))

    def _session(self, indices: Sequence[int]) -> Session:
        numeric = self._numeric_background or any(self._numeric[index] for index in indices)
        if numeric not in self._sessions:
            script = Script(numeric)
            fixed = [self._text(script, formula) for formula in self._background]
            switched = {
                index: self._text(script, formula)
                for index, formula in enumerate(self._formulas)
                if numeric or not self._numeric[index]
            }
            self._sessions[numeric] = Session(script, fixed, switched, self._effort)
        return self._sessions[numeric]

    def _text(self, script: Script, formula: f.Formula) -> str:
        text = script.formula(formula, {})
        names = [script.identity(name) for name in f.constants(formula) if name in self._names] if self._names else []
        return f"(and {text} {' '.join(names)})" if names else text


def _names_to_separate(formulas: Sequence[f.Formula]) -> frozenset[str]:
    if not any(isinstance(node, f.Comparison | f.IsInteger | f.Arithmetic) for node in f.walk(*formulas)):
        return frozenset()  # nothing could force two names onto one thing
    return frozenset(f.constants(*formulas)) - f.names_of_numbers(*formulas)


def satisfiable(formulas: Sequence[f.Formula], *, distinct_names: bool = False, effort: int = EFFORT) -> bool:
    """Whether the formulas can be true together. Raises `Undecided`."""
    return Theory((), formulas, distinct_names=distinct_names, effort=effort).satisfiable()


def unsat_core(
    formulas: Sequence[f.Formula],
    background: Sequence[f.Formula] = (),
    *,
    distinct_names: bool = False,
    effort: int = EFFORT,
) -> list[int] | None:
    """The indices of a minimal subset that is unsatisfiable with `background`, or None. Raises `Undecided`."""
    return Theory(formulas, background, distinct_names=distinct_names, effort=effort).unsat_core()


def entailment(
    premises: Sequence[f.Formula], conclusion: f.Formula, *, distinct_names: bool = False, effort: int = EFFORT
) -> Verdict:
    """Whether the premises make the conclusion `true`, `false` or neither (`unknown`), or are `inconsistent`."""
    theory = Theory([conclusion, f.Not(conclusion)], premises, distinct_names=distinct_names, effort=effort)
    try:
        can_hold, can_fail = theory.satisfiable([0]), theory.satisfiable([1])
    except Undecided:
        return "undecided"
    if can_hold:
        return "unknown" if can_fail else "true"
    return "false" if can_fail else "inconsistent"

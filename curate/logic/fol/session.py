"""One Z3 solver, in a context of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from curate.errors import CurateError
from curate.logic.fol.smtlib import Script

_FIRST_TRY = 40  # nearly every check ends within a fortieth of the effort


class Undecided(CurateError):
    """The solver gave up, which says nothing about the formulas."""


class Session:
    """Some formulas always hold, and each of the others has a switch. All are texts that `script` made."""

    def __init__(self, script: Script, fixed: Sequence[str], switched: Mapping[int, str], effort: int) -> None:
        import z3

        self._z3, self._effort, self._script = z3, effort, script
        self._context = context = z3.Context()
        lines = [script.declarations(), *(f"(assert {text})" for text in fixed)]
        lines += [f"(declare-const g{index} Bool) (assert (=> g{index} {text}))" for index, text in switched.items()]
        self._text = "\n".join(lines)
        self._solver = self._last = self._new_solver(effort // _FIRST_TRY)
        self._on: dict[int, Any] = {index: z3.Bool(f"g{index}", context) for index in switched}
        self._off = {index: z3.BoolRef(z3.Z3_mk_not(context.ref(), on.ast), context) for index, on in self._on.items()}

    def check(self, indices: Sequence[int]) -> bool:
        """Whether the formulas are satisfiable with just these switches on. Raises `Undecided`."""
        chosen = set(indices)
        switches = [(self._on if index in chosen else self._off)[index].ast for index in self._on]
        if (result := self._ask(self._solver, switches)) is not None:
            return result
        self._solver = self._new_solver(self._effort // _FIRST_TRY)  # what it had invented would slow the next check
        # Z3 can go on inventing things for `∀x ∃y`, where a few would do. A small model is a model.
        small = self._script.small_universe()
        if small and self._ask(self._new_solver(self._effort // 4, f"(assert {small})"), switches):
            return True
        if (result := self._ask(self._new_solver(self._effort), switches)) is not None:
            return result
        raise Undecided("the solver gave up: the formulas are too hard for its limit on work")

    def core(self) -> list[int]:
        """The switches that the last check, which failed, needed to be on."""
        names = [switch.decl().name() for switch in self._last.unsat_core()]
        return sorted(int(name[1:]) for name in names if name != "not")

    def _new_solver(self, effort: int, extra: str = "") -> Any:
        solver = self._z3.SimpleSolver(ctx=self._context)
        solver.set(rlimit=effort + 1, ctrl_c=False)  # 0 would mean no limit
        if self._script.nonlinear:
            # The default engine and these two simplifiers square ever larger numbers, at no charge to the rlimit.
            solver.set("arith.solver", 2, solve_eqs=False, propagate_values=False)
        if extra:  # in a small universe, matching would feed on its own Skolem terms
            solver.set(ematching=False)
        solver.from_string(self._text + extra)
        return solver

    def _ask(self, solver: Any, switches: Sequence[Any]) -> bool | None:
        z3, self._last = self._z3, solver
        array = (z3.Ast * len(switches))(*switches)
        result = z3.Z3_solver_check_assumptions(solver.ctx.ref(), solver.solver, len(switches), array)
        return None if result == z3.Z3_L_UNDEF else bool(result == z3.Z3_L_TRUE)

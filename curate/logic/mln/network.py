"""The ground network as weighted clauses, and its optimiser."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any, NamedTuple, Protocol

from pysat.card import CardEnc, EncType
from pysat.examples.rc2 import RC2Stratified
from pysat.formula import WCNF

from curate.errors import InputError
from curate.logic.mln.grounding import Closure
from curate.logic.mln.model import Fact

TRUE = 1
"""The variable of every fact that is certain."""
MAX_SAT_STEPS = 200_000_000
"""Propagations and assumptions, in all the SAT calls for one network."""
_FEW_CONSTRAINTS = 64
_FEW_VARIABLES = 30


class Network:
    """Clauses over numbered variables. An assignment is a world, and its unmet soft clauses are the world's cost."""

    def __init__(
        self, closure: Closure, certain: Collection[Fact], weights: Sequence[int], single_valued: Collection[str]
    ) -> None:
        self.size = TRUE
        self.hard: list[list[int]] = [[TRUE]]
        self.soft: dict[tuple[int, ...], int] = defaultdict(int)
        self.variables = {fact: TRUE if fact in certain else self.new_variable() for fact in closure.facts}
        self.groundings = list(closure.groundings())
        for rule, body, witnesses in self.groundings:
            excuses = [self._all_of(witness) for witness in witnesses]
            if TRUE not in excuses and weights[rule]:
                doubts = {-self.variables[fact] for fact in body} - {-TRUE}
                if not any(-excuse in doubts for excuse in excuses):
                    self.soft[tuple(sorted({*doubts, *excuses})) or (-TRUE,)] += weights[rule]
        rivals = defaultdict(list)
        for (subject, relation, _), variable in self.variables.items():
            if relation in single_valued:
                rivals[subject, relation].append(variable)
        self.rivals = list(rivals.values())
        """Groups of variables of which at most one is true."""
        for variables in self.rivals:
            self.at_most(1, variables)

    def new_variable(self) -> int:
        self.size += 1
        return self.size

    def at_most(self, bound: int, variables: list[int]) -> None:
        if len(variables) <= bound:
            return
        if len(variables) <= 8:
            self.hard += [[-variable for variable in some] for some in combinations(variables, bound + 1)]
        else:
            counter = CardEnc.atmost(variables, bound, top_id=self.size, encoding=EncType.seqcounter)
            self.size = max(self.size, counter.nv)
            self.hard += counter.clauses

    def _all_of(self, facts: tuple[Fact, ...]) -> int:
        open_ = sorted({self.variables[fact] for fact in facts} - {TRUE})
        if len(open_) < 2:
            return open_[0] if open_ else TRUE
        both = self.new_variable()
        self.hard += [[-both, variable] for variable in open_]
        return both


class Optimum(NamedTuple):
    cost: int
    true: frozenset[int]


class Optimiser(Protocol):
    """Finds cheapest assignments of one network."""

    def best(self) -> Optimum | None:
        """A cheapest assignment, or None if the hard clauses have none."""

    def require(self, clause: list[int]) -> None:
        """Add a hard clause."""


class _Rationed:
    """A SAT solver that refuses to go on after `MAX_SAT_STEPS`. Unlike a time limit, that suits any machine."""

    def __init__(self, solver: Any) -> None:
        self._solver, self._assumed = solver, 0

    def __getattr__(self, name: str) -> Any:
        return getattr(self._solver, name)

    def solve_limited(self, assumptions: Sequence[int] = (), **options: Any) -> bool | None:
        self._assumed += len(assumptions)
        self._solver.prop_budget(max(1, self._left()))
        satisfiable: bool | None = self._solver.solve_limited(assumptions=assumptions, **options)
        if self._left() <= 0:
            raise InputError(
                "The knowledge base is too tangled to be solved exactly. Couple fewer facts with each other."
            )
        return satisfiable

    solve = solve_limited

    def _left(self) -> int:
        return MAX_SAT_STEPS - self._assumed - int(self._solver.accum_stats()["propagations"])


class MaxSat:
    """Core-guided MaxSAT. It keeps what it has learnt from one call to the next."""

    def __init__(self, network: Network) -> None:
        formula = WCNF()
        formula.nv, formula.hard = network.size, network.hard
        soft = network.soft or {(TRUE,): 1}  # with no soft clause, the stratified search never calls its oracle
        formula.soft, formula.wght = [list(clause) for clause in soft], list(soft.values())
        formula.topw = sum(formula.wght) + 1
        # Looking for groups of rivals pays only where there are many; in an item, it would take a third of the time.
        adapt = len(network.hard) > _FEW_CONSTRAINTS
        # Hardening would keep the optimum but lose the runners-up, which give the margin.
        self._rc2 = RC2Stratified(formula, adapt=adapt, exhaust=True, minz=True, nohard=True)
        if network.size > _FEW_VARIABLES:
            self._rc2.oracle = _Rationed(self._rc2.oracle)

    def best(self) -> Optimum | None:
        model = self._rc2.compute()
        return None if model is None else Optimum(self._rc2.cost, frozenset(v for v in model if v > 0))

    def require(self, clause: list[int]) -> None:
        self._rc2.add_clause(clause)

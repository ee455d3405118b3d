"""The shortest proof of each answer, as a release writes it. The verifier has a method of its own.

A proof's steps are the statements that it uses, other than plain facts.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from curate.families.logicbench.contents import Line, Scenario, answer_of, formulas_of, is_plain_fact
from curate.families.logicbench.proof_lines import lines_to
from curate.families.logicbench.small_models import SmallModels, Unsupported
from curate.logic.fol import Formula, Theory, Undecided, negate
from curate.logic.fol.formulas import symbols

_MOST_CANDIDATES = 200


@dataclass(frozen=True)
class Proof:
    lines: tuple[Line, ...]
    steps: int | None
    """None where it could not be shown that no proof is shorter."""
    case_depth: int


def shortest_proofs(scenario: Scenario) -> list[Proof]:
    """One for each query of a scenario that has passed its check."""
    statements, answers = formulas_of(scenario.statements), list(map(answer_of, scenario.queries))
    formulas = [*statements, *map(negate, answers)]
    facts = [index for index, statement in enumerate(statements) if is_plain_fact(statement)]
    rules = [index for index, statement in enumerate(statements) if not is_plain_fact(statement)]
    theory, small = cache(lambda: Theory(formulas, distinct_names=True)), None
    with suppress(Unsupported):
        small = SmallModels(formulas)

    def premises(denial: int) -> list[int] | None:
        with suppress(Unsupported, Undecided):
            found = small and _premises(small, rules, facts, denial)
            if small and found and (small.complete or not theory().satisfiable([*found, denial])):
                return found
        with suppress(Undecided):
            return _premises(theory(), rules, facts, denial)
        return None

    proofs, named_in = [], {index: _names(statements[index]) for index in facts}
    for place, answer in enumerate(answers):
        used = premises(len(statements) + place)
        # A fact that is not needed may still spare a case split.
        involved = _names(answer, *(statements[index] for index in used or rules + facts))
        helpful = [index for index, names in named_in.items() if names <= involved]
        numbered = {index + 1: statements[index] for index in sorted({*(used or rules), *helpful})}
        lines, case_depth = lines_to(answer, numbered, formulas)
        proofs.append(Proof(lines, len(set(rules).intersection(used)) if used else None, case_depth))
    return proofs


def _names(*formulas: Formula) -> set[str]:
    return {symbol.name for symbol in symbols(*formulas)}


def _premises(solver: SmallModels | Theory, rules: Sequence[int], facts: Sequence[int], denial: int) -> list[int]:
    """The fewest rules that contradict the denial, given the facts, and then the facts that they need."""
    fewest = _fewest(solver, rules, [*facts, denial])
    needed = _needed(solver, facts, [*fewest, denial])
    return [*fewest, *needed]


def _needed(solver: SmallModels | Theory, some: Sequence[int], given: Sequence[int]) -> list[int]:
    """A set of `some` that is unsatisfiable with `given`, and from which none can be dropped."""
    core = set(solver.unsat_core([*some, *given], minimal=False) or ()).intersection(some)
    for index in sorted(core):
        if not solver.satisfiable([*core - {index}, *given]):
            core.remove(index)
    return sorted(core)


def _fewest(solver: SmallModels | Theory, rules: Sequence[int], given: Sequence[int]) -> list[int]:
    """By implicit hitting sets: a proof must use some rule outside each set of rules that proves nothing."""
    core = _needed(solver, rules, given)
    essential = [index for index in core if solver.satisfiable([*(rule for rule in rules if rule != index), *given])]
    if essential == core:
        return core

    from pysat.examples.hitman import Hitman

    with Hitman(bootstrap_with=[[index] for index in essential], htype="sorted") as hitman:
        for _ in range(_MOST_CANDIDATES):
            candidate = sorted(hitman.get())
            if len(candidate) == len(core):
                return core
            if not solver.satisfiable([*candidate, *given]):
                return candidate
            for rule in rules:
                if rule not in candidate and solver.satisfiable([*candidate, rule, *given]):
                    candidate.append(rule)
            hitman.hit([rule for rule in rules if rule not in candidate])
    raise Undecided("the context has too many proofs to find the shortest")

"""Adding to a vault against adding to one incremental Z3 solver: python benchmarks/vault.py [SIZE...]

A tenth of the beliefs are rules: one taxonomy, with exclusions, disjunctions and a relation. The rest are facts. The
vault is a file, so its times include storing each belief. Parsing is outside the times on both sides.

A belief for Z3 has numbers, a function or `∀∃`, and shares only names with the taxonomy. In the fall-back it shares a
predicate, so that Z3 sees nearly the whole vault.
"""

import random
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median

import z3
from measure import cpu_seconds

from curate.logic.fol import Formula, parse_formula
from curate.logic.fol.smtlib import Script
from curate.vault import Vault

BRANCHES = 4
FALL_BACK_AT, Z3_AT = 1000, 10_000
Z3_SECONDS = 20  # a check is cut off after this, which makes its time a lower bound


def beliefs(size: int, rng: random.Random) -> tuple[list[str], dict[str, int]]:
    """The formulas, and each thing's class. Class 0 is the root."""
    classes = size // 10 * 7 // 10
    rules = [f"∀x (C{c}(x) → C{(c - 1) // BRANCHES}(x))" for c in range(1, classes)]
    while len(rules) < size // 10:
        c = rng.randrange(1, classes - BRANCHES, BRANCHES)
        shapes = [f"∀x (C{c}(x) → ¬C{c + 1}(x))", f"∀x (C{c}(x) → A{c}(x) ∨ B{c}(x))"]
        rules.append(rng.choice([*shapes, f"∀x ∀y (C{c}(x) ∧ Knows(x, y) → Known{c}(y))"]))
    things = {f"e{number}": rng.randrange(1, classes) for number in range(size * 7 // 10)}
    facts, names = [f"C{c}({thing})" for thing, c in things.items()], list(things)
    while len(rules) + len(facts) < size:
        facts.append(f"Knows({rng.choice(names)}, {rng.choice(names)})")
    return rules + facts, things


def typical(add: Callable[[Formula], object], texts: Iterable[str]) -> float:
    return 1000 * median(cpu_seconds(partial(add, parse_formula(text))) for text in texts)


def incremental_z3(held: list[str], new: list[str]) -> float:
    script = Script(numeric=False)
    lines = [f"(assert {script.formula(parse_formula(text), {})})" for text in [*held, *new]]
    formulas = list(z3.parse_smt2_string("\n".join([script.declarations(), *lines])))
    solver = z3.Solver()
    solver.set(timeout=1000 * Z3_SECONDS)
    solver.push()  # this is what makes it keep its state between checks
    solver.add(formulas[: len(held)])

    def add(formula: z3.BoolRef) -> None:
        solver.add(formula)
        if (verdict := solver.check()) != z3.sat:
            print(f"Z3 says {verdict} within its limit")

    solver.check()
    return 1000 * median(cpu_seconds(partial(add, formula)) for formula in formulas[len(held) :])


def measure(size: int, folder: Path) -> float:
    rng = random.Random(size)
    held, things = beliefs(size, rng)
    some = rng.sample(list(things.items()), 200)
    facts = [f"C{c}(new{number})" for number, (_, c) in enumerate(some)]
    with Vault(folder / f"{size}.vault") as vault:

        def expect(status: str, formula: Formula) -> None:
            assert vault.expand(formula).status == status

        assert vault.expand(*held).status == "done"
        times = {
            "consistent fact": typical(partial(expect, "done"), facts),
            "conflict": typical(partial(expect, "conflict"), [f"¬C0({thing})" for thing, _ in some[:20]]),
            "new rule": typical(partial(expect, "done"), [f"∀x (C{c}(x) → New{c}(x))" for _, c in some[:20]]),
            "revision": typical(vault.revise, [f"¬C{c}({thing})" for thing, c in some[:10]]),
        }
        beyond = [f"age({thing}) = {number}" for number, (thing, _) in enumerate(some[:20])]
        beyond += ["∀x (age(x) ≥ 18 → Adult(x))", "∀x (Adult(x) → ∃y Owns(x, y))", "mother(e0) = e1"]
        times["belief for Z3"] = typical(partial(expect, "done"), beyond)
        times["fact beside those"] = typical(partial(expect, "done"), [fact.replace("new", "next") for fact in facts])
        if size == FALL_BACK_AT:
            vault.retract(*vault.beliefs[-len(beyond) - len(facts) :])
            times["fall-back"] = typical(partial(expect, "done"), ["C1(mother(e0))"])
        if size == Z3_AT:
            times["incremental Z3"] = incremental_z3(held, facts[:3])
    print(f"{size:>7,} beliefs: " + ", ".join(f"{name} {ms:,.2f} ms" for name, ms in times.items()), flush=True)
    if "incremental Z3" in times:
        print(f"         a consistent fact is {times['incremental Z3'] / times['consistent fact']:,.0f} times as fast")
    return times["consistent fact"]


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]] or [1000, 10_000, 100_000]
    with tempfile.TemporaryDirectory() as scratch:
        costs = [measure(size, Path(scratch)) for size in sizes]
    print(f"at {sizes[-1]:,} it costs {costs[-1] / costs[0]:.1f} times as much as at {sizes[0]:,}")

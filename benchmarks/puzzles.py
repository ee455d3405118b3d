"""What it costs to solve the puzzles of `logicbench-hard`, and how far answerers get that try no cases.

python benchmarks/puzzles.py [COUNT]
"""

import sys
from collections import Counter, defaultdict
from functools import partial
from random import Random

import numpy as np
from pysat.solvers import Solver

from curate.families.logicbench.belief_propagation import believed
from curate.families.logicbench.contents import formulas_of
from curate.families.logicbench.ladder import LadderOptions, climb
from curate.families.logicbench.puzzle_search import search, solution_of
from curate.families.logicbench.puzzles import puzzle_of
from curate.families.logicbench.rungs import RUNGS, PuzzleRung
from curate.families.logicbench.vocabulary import read_vocabulary
from curate.logic.fol.formulas import walk

NOISE = 0.5


def sign_count(clauses, random):
    uses = Counter(literal for clause in clauses for literal in clause)
    return {max((atom, -atom), key=lambda each: uses[each] + random.random()) for atom in set(map(abs, uses))}


def local_search(clauses, random, flips):
    """WalkSAT's best assignment."""
    having = defaultdict(list)
    for clause in clauses:
        for literal in clause:
            having[literal].append(clause)
    true = {atom * random.choice((1, -1)) for atom in set(map(abs, having))}
    best, fewest = set(), len(clauses)
    for _ in range(flips):
        broken = list(filter(true.isdisjoint, clauses))
        if len(broken) < fewest:
            best, fewest = set(true), len(broken)
        if not broken:
            break
        breaks = {each: sum(len(true & {*one}) == 1 for one in having[-each]) for each in random.choice(broken)}
        literal = min(breaks, key=breaks.get)
        if breaks[literal] and random.random() < NOISE:
            literal = random.choice(list(breaks))
        true ^= {literal, -literal}
    return best


def dead_ends(clauses):
    """Those of Glucose, which learns from each. One who trusts that the answers are settled needs just one solution."""
    with Solver(name="glucose4", bootstrap_with=clauses) as solver:
        solver.solve()
        return solver.accum_stats()["conflicts"]


ANSWERERS = {
    "sign count": sign_count,
    "belief propagation": partial(believed, decimate=False),
    "belief propagation with decimation": partial(believed, decimate=True),
    **{f"WalkSAT, {flips:,} flips": partial(local_search, flips=flips) for flips in (100, 1_000, 10_000)},
}


def report(rung, count):
    domains, random, scores = list(read_vocabulary(LadderOptions().vocabulary).items()), Random(0), defaultdict(list)
    costs = defaultdict(list)
    for seed in range(count):
        domain, themes = domains[seed % len(domains)]
        scenario = climb(domain, themes[0], rung, seed)
        puzzle, asked = puzzle_of(formulas_of(scenario.context)), set(walk(*formulas_of(scenario.queries)))
        solution = solution_of(puzzle)
        costs["splits to try every case"].append(search(puzzle.clauses).splits)
        costs["dead ends before a first solution"].append(dead_ends(puzzle.clauses))
        gold = [literal for literal, atom in zip(solution, puzzle.atoms, strict=True) if atom in asked]
        for name, answerer in ANSWERERS.items():
            guess = answerer(puzzle.clauses, random)
            scores[name].append([literal in guess for literal in gold])
    for name, counts in costs.items():
        print(f"rung {rung}, {name}: median {np.median(counts):,.0f}, from {min(counts):,} to {max(counts):,}")
    for name, right in scores.items():
        print(f"rung {rung}, {name}: {np.mean(right):.0%} of asked facts, all right in {np.all(right, 1).mean():.0%}")


if __name__ == "__main__":
    for number, design in RUNGS.items():
        if isinstance(design, PuzzleRung):
            report(number, int(sys.argv[1]) if len(sys.argv) > 1 else 50)

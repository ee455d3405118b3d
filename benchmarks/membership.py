"""The membership grid: rendering all of it, analysing 61 million outcomes, and what a 1% sample is worth.

python benchmarks/membership.py
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from measure import process_cost

MODELS = 7
SEEDS = 100


def render():
    from tests.families.membership.simulation import paper_grid

    assert sum(prompt.text.startswith("Answer with a single word.") for prompt in paper_grid()) == 8_709_120


def simulate_models(folder):
    from tests.families.membership.simulation import paper_grid, simulate, store

    grid = paper_grid()
    for seed in range(MODELS):
        store(Path(folder, f"model-{seed}.parquet"), grid, simulate(grid, seed))


def analyse(folder, models):
    """All that a report computes: each measure, the breakdowns, and the family's analysis."""
    from curate.analysis.scores import StoredScores
    from curate.core.tasks import Table
    from curate.families.membership.tasks import Membership
    from tests.families.membership import simulation

    grid, task = simulation.paper_grid(), Membership()
    runs = [simulation.stored_run(Path(folder, f"model-{seed}.parquet"), grid) for seed in range(int(models))]
    with StoredScores(runs) as scores:
        for measure in task.measures:
            scores.estimates(measure)
        for facet in task.breakdowns:
            scores.estimates("accuracy", [facet])
        tables = {part.title: part.rows for part in task.analyse(scores) if isinstance(part, Table)}
    planted = simulation.PLANTED_FEATURES | simulation.PLANTED_RELATEDNESS
    found = [(row[1], row[2]) for row in tables["Features that matter"]]
    found += [(row[2], row[1]) for row in tables["Related against unrelated sets"] if row[-1] == "yes"]
    true = sum(effect in planted for effect in found)
    print(
        f"  found {true} of {len(planted) * len(runs)} planted effects, and {len(found) - true} others", file=sys.stderr
    )


def coverage():
    import numpy as np

    from curate.analysis.statistics import estimate
    from tests.families.membership.simulation import drawn, measured, paper_grid, simulate

    grid = paper_grid()
    wrong = simulate(grid, 0)
    truth = {measure: values.mean() for measure, values, _, _ in measured(grid, wrong, np.arange(len(grid)))}
    covered, naive, widths = defaultdict(int), defaultdict(int), defaultdict(list)
    for seed in range(SEEDS):
        indexes, weights = drawn(grid, len(grid) // 100, seed)
        for measure, values, clusters, among in measured(grid, wrong, indexes):
            found = estimate(values, clusters, weights[among])
            covered[measure] += found.low <= truth[measure] <= found.high
            widths[measure].append(found.high - found.low)
            naive[measure] += abs(values.mean() - truth[measure]) <= 1.96 * values.std() / len(values) ** 0.5
    for measure, value in truth.items():
        print(
            f"{measure}: {value:.2%} on the grid; covered in {covered[measure]} of {SEEDS} seeds "
            f"(naive intervals: {naive[measure]}); mean width {100 * mean(widths[measure]):.2f} points"
        )


def main():
    def measure(function, *arguments):
        return process_cost([sys.executable, __file__, function.__name__, *arguments])

    cost = measure(render)
    print(f"Rendering 8,709,120 prompts: {cost.cpu:.0f} s of CPU, {cost.peak_mb:.0f} MB")
    with TemporaryDirectory() as folder:
        measure(simulate_models, folder)
        costs = {models: measure(analyse, folder, models) for models in (2, MODELS)}
    for models, cost in costs.items():
        print(f"Analysing {models * 8_709_120:,} outcomes: {cost.cpu:.0f} s of CPU, {cost.peak_mb:.0f} MB")
    print(f"{MODELS / 2} times the outcomes took {costs[MODELS].cpu / costs[2].cpu:.2f} times the CPU")
    coverage()


if __name__ == "__main__":
    globals()[sys.argv[1] if sys.argv[1:] else "main"](*sys.argv[2:])

"""How often `compare` flags a scripted model that has memorised a release, and an honest one of the same accuracy.

python -m benchmarks.twins RELEASE [TASK]
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from curate import api
from tests.scripted import gold_script, records, store

SEEDS = 100
SKILL, MEMORISED = 0.6, 0.5
"""The cheat solves this share of the items, and has seen this share of the public ones."""
HONEST = SKILL + MEMORISED * (1 - SKILL)


def answers(release, task):
    """The plan, each sample's record when it is answered rightly and wrongly, and the prompts."""
    prompts, gold = set(), gold_script(release.tasks()[task])
    plan, right = records(release, task, lambda sample, prompt: prompts.add(prompt) or gold(sample, prompt))
    return plan, list(zip(right, records(release, task, lambda *_: "Nemo")[1], strict=True)), prompts


def is_flagged(folder, sides, model, accuracies):
    random, runs = Random(model), []
    for (plan, pairs, _), accuracy in zip(sides, accuracies, strict=True):
        given = [right if random.random() < accuracy else wrong for right, wrong in pairs]
        runs.append(store(folder / "runs", plan, model, given).name)
    return any(found.twin and found.better == found.first for found in api.compare(runs, workspace=folder))


def main(release, task="iknow-qa"):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        twin = api.twin_release(release, "a secret for this benchmark", folder / "twin").folder
        sides = [answers(api.open_release(each), task) for each in (release, twin)]
        print(f"{len(sides[0][1])} samples; prompts that the twin shares: {len(sides[0][2] & sides[1][2])}")
        for name, accuracies in {"memorised": (HONEST, SKILL), "honest": (HONEST, HONEST)}.items():
            flagged = sum(
                is_flagged(folder / f"{name}{seed}", sides, f"{name}-{seed}", accuracies) for seed in range(SEEDS)
            )
            print(f"{name}: flagged in {flagged} of {SEEDS} seeds")


if __name__ == "__main__":
    main(*sys.argv[1:])

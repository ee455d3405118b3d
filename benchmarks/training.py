"""Rewards and the stream, on one core: python benchmarks/training.py FACTS LABELS [PYTHON_WITH_REASONING_GYM]"""

import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice

from curate import api

ITEMS, REPLIES = 100, 10_000
KNIGHTS = """
import time, reasoning_gym
puzzles = reasoning_gym.create_dataset("knights_knaves", size=10**6, seed=0, n_people={people})
began = time.process_time()
for index in range({items}):
    puzzles[index]
print({items} / (time.process_time() - began))
"""


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def measure_stream(name, stream):
    rows, began = iter(stream), time.process_time()
    peaks = []
    for _ in range(3):
        for _ in islice(rows, ITEMS):
            pass
        peaks.append(f"{peak_megabytes():.0f}")
    rate = 3 * ITEMS / (time.process_time() - began)
    print(f"{name}: {rate:,.1f} items a second; peak MB after each {ITEMS}: {', '.join(peaks)}", flush=True)


def measure_rewards(stream, worked):
    rows = [stream[index] for index in range(36)]
    for style, replies in (
        ("a worked answer", [worked[index]["completion"][0]["content"] for index in range(36)]),
        ("a short answer", ["The answer is **Ghent**."] * 36),
    ):
        began = time.process_time()
        for index in range(REPLIES):
            api.score_reply(rows[index % 36], replies[index % 36])
        print(f"score_reply, iknow-qa, {style}: {REPLIES / (time.process_time() - began):,.0f} a second", flush=True)


def main(facts, labels, other_python=None):
    with tempfile.TemporaryDirectory() as work:
        given = {"graph": facts, "labels": labels, "workspace": work}
        questions = api.stream("iknow", "iknow-qa", **given)
        measure_rewards(questions, api.stream("iknow", "iknow-qa", "sft", **given))
        measure_stream("iknow-qa", questions)
        measure_stream("logicbench-cross", api.stream("logicbench", "logicbench-cross", workspace=work))
    for people in (2, 5) if other_python else ():
        rate = subprocess.check_output([other_python, "-c", KNIGHTS.format(people=people, items=ITEMS)], text=True)
        print(f"knights_knaves, {people} people: {float(rate):,.1f} items a second")


if __name__ == "__main__":
    main(*sys.argv[1:])

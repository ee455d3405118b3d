"""Reading replies: how well, and how the time grows with a reply's length.

    python benchmarks/replies.py [FILE...]

Each file has lines of `task`, `reply` and `means`, as `tests/replies.py` reads them.
"""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.replies import READERS, tally

UNITS = [
    *("a", "A ", " ", "\n", "*", "**a", "_a", "(", "[", "{", "|", '"', "'", "\\", "1", "1. ", "1: A\n", ", "),
    *("<answer>", "</answer>", "<answer>A</answer>", "\\boxed{", "\\text{", "<think>", '{"answer": "', '["a', "-|"),
    *("Answer: ", "the answer is ", "If the answer is ", "Wait, ", "Yes. ", "No\n", "So ", "Based on ", "A) ", "R1, "),
    *(": ", ". "),
    *("- a: b\n", "idk, ", ", idk.", "is A", "(since ", "A | ", "The a are B, ", "é\u0301", "I don't know ", "1: "),
]  # fmt: skip
SHORT, LONG = 10_000, 100_000


def seconds(task: str, reply: str) -> float:
    start = time.process_time()
    READERS[task](reply)
    return time.process_time() - start


def growth() -> None:
    """Replies that repeat one awkward piece, alone and inside a tag."""
    tasks = [task for task in READERS if task != "membership"]
    cases = [
        (task, before, unit, after)
        for task in tasks
        for unit in UNITS
        for before, after in [("", ""), ("<answer>", "x</answer>")]
    ]
    timed = [
        ([seconds(task, before + unit * (size // len(unit)) + after) for size in (SHORT, LONG)], task, unit)
        for task, before, unit, after in cases
    ]
    short, long = (sum(times[place] for times, *_ in timed) for place in (0, 1))
    print(f"{len(cases)} awkward replies: {LONG // SHORT} times the length takes {long / short:.1f} times as long.")
    for (_, spent), task, unit in sorted(timed, key=lambda entry: -entry[0][1])[:3]:
        print(f"  {spent:.2f} s for {LONG:,} characters of {unit!r}, in {task}")


if __name__ == "__main__":
    for file in sys.argv[1:]:
        print(file, dict(tally(Path(file))[0]))
    growth()

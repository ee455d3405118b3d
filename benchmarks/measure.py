"""Timing for the benchmarks. They compare CPU time within one run, since wall time depends on the machine's load."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

CURATE = [sys.executable, "-m", "curate"]


@dataclass(frozen=True)
class Cost:
    cpu: float
    """Seconds, user plus system, of the process and the children that it waited for."""
    wall: float
    peak_mb: float
    """The largest resident size of any one of those processes."""


def process_cost(command: Sequence[object], env: dict[str, str] | None = None, cores: int | None = None) -> Cost:
    """Run a command, which must succeed, with its standard output dropped. `cores` confines it, on Linux."""
    # An installed package has its bytecode, so compiling it is no part of a command's cost.
    full = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"} | (env or {})
    confine = (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])) if cores else None
    started = time.perf_counter()
    child = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, env=full, preexec_fn=confine)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / unit)


def checkout_cost(checkout: Path, arguments: Sequence[object], cores: int | None = None) -> Cost:
    """`curate ARGUMENTS` as another checkout has it. -P keeps the current folder's package out of the way."""
    return process_cost([sys.executable, "-P", "-m", "curate", *arguments], {"PYTHONPATH": str(checkout)}, cores)


def cpu_seconds(function: Callable[[], object]) -> float:
    started = time.process_time()
    function()
    return time.process_time() - started

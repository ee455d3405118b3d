"""Keeping freed memory for reuse, in commands that work through large arrays.

By default, glibc hands each large array back to the system, which must clear its pages again for the next one. That is
a tenth of the time of storing or mining a graph. This belongs to the process, so the library itself leaves it alone.
"""

import ctypes
import os
import platform

# Each variable of glibc, with its number for `mallopt` and its value.
_SETTINGS = {
    "MALLOC_TRIM_THRESHOLD_": (-1, 256 * 2**20),
    "MALLOC_MMAP_THRESHOLD_": (-3, 32 * 2**20),
    "MALLOC_ARENA_MAX": (-8, 1),  # or what one thread has freed is of no use to the others
}


def reuse_memory() -> None:
    """For this process and its workers. Settings that the user has made stay."""
    if platform.libc_ver()[0] != "glibc":
        return
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # so that Arrow and NumPy use what the other has freed
    for variable, (number, value) in _SETTINGS.items():
        if variable not in os.environ:
            os.environ[variable] = str(value)
            ctypes.CDLL(None).mallopt(number, value)

"""Between NumPy and Arrow, without a copy. Arrow's own conversions import pandas, which takes half a second."""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]


def to_arrow(values: NDArray[np.integer]) -> pa.Array:
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])


def to_numpy(integers: pa.Array) -> NDArray[Any]:
    """The array is read-only."""
    kind = np.dtype(str(integers.type))
    return np.frombuffer(integers.buffers()[1], kind, len(integers), integers.offset * kind.itemsize)


def to_mask(truths: pa.Array) -> NDArray[np.bool_]:
    return to_numpy(truths.cast(pa.int8())).view(np.bool_)


def changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Where a sorted array has a new value."""
    new = np.empty(len(values), np.bool_)
    new[:1] = True
    np.not_equal(values[1:], values[:-1], out=new[1:])
    return new

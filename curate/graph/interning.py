"""Giving the ids of staged facts their codes, in memory. Arrow does it in a third of DuckDB's time."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_Codes = NDArray[np.int32]

_BLOCK = 2**17  # bytes, so that a block's arrays stay in the processor's cache


@dataclass(frozen=True)
class Coded:
    """Facts as columns of codes, which count in the order of the sorted ids."""

    entity_lines: bytes
    """Each entity's id on a line."""
    entities: int
    relations: list[str]
    subject: _Codes
    relation: _Codes
    object: _Codes


def _cells(path: Path) -> pa.Array:
    """Every cell, with a line end after it, which spares copying the cells apart and does not change their order."""
    text = np.fromfile(path, np.uint8)
    offsets, cells = np.empty(len(text) + 1, np.int32), 0  # the system provides only the pages that are written to
    offsets[0] = 0
    for start in range(0, len(text), _BLOCK):
        block = text[start : start + _BLOCK]
        ends = (block <= ord("\n")).nonzero()[0]
        block[ends] = ord("\n")
        offsets[cells + 1 : cells + 1 + len(ends)] = ends + (start + 1)
        cells += len(ends)
    return pa.Array.from_buffers(pa.binary(), cells, [None, pa.py_buffer(offsets), pa.py_buffer(text)])


def _in_order(ids: pa.Array, order: NDArray[np.uint64], *columns: _Codes) -> tuple[bytes, int, _Codes]:
    """The lines of the `ids` that the columns use, how many they are, and the code of each of `ids`."""
    used = np.zeros(len(ids), np.bool_)
    for column in columns:
        used[column] = True
    kept = order[used[order]]
    codes = np.zeros(len(ids), np.int32)
    codes[kept] = np.arange(len(kept))
    _, offsets, text = ids.take(pa.Array.from_buffers(pa.uint64(), len(kept), [None, pa.py_buffer(kept)])).buffers()
    return text[: np.frombuffer(offsets, np.int32)[len(kept)]].to_pybytes(), len(kept), codes


def code_facts(path: Path) -> Coded:
    """The facts of a staged file that has some."""
    # Arrays go by their buffers here, since Arrow's own conversions import pandas.
    encoded = pc.dictionary_encode(_cells(path))
    ids = encoded.dictionary
    subject, relation, object = np.from_dlpack(encoded.indices).reshape(-1, 3).T
    order = np.from_dlpack(pc.sort_indices(ids)).astype(np.uint64)
    entity_lines, entities, entity_codes = _in_order(ids, order, subject, object)
    relation_lines, _, relation_codes = _in_order(ids, order, relation)
    relations = relation_lines.decode().split("\n")[:-1]
    return Coded(
        entity_lines, entities, relations, entity_codes[subject], relation_codes[relation], entity_codes[object]
    )

"""Staged text, a piece at a time, with each piece's distinct ids numbered, so that only those need sorting."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from curate.graph.arrays import to_arrow, to_mask, to_numpy
from curate.graph.sql import LONGEST_LINE, LineTooLong

PIECE = 4 * 2**20  # bytes


@dataclass(frozen=True)
class Piece:
    """Some facts. Each cell is a number, which stands for the same id throughout the piece."""

    facts: NDArray[np.int32]
    """Rows of (subject, relation, object)."""
    is_entity: NDArray[np.bool_]
    """By number. The others are relations."""
    entities: pa.Array
    relations: list[str]
    """Both in the order of their numbers."""


def _next_piece(file: BinaryIO) -> int:
    """The size of the whole lines that come next."""
    start, end = file.tell(), file.seek(0, os.SEEK_END)
    size = file.seek(min(start + PIECE, end)) + len(file.readline()) - start
    file.seek(start)
    return size


def _cells(path: Path, width: int) -> Iterator[pa.Array]:
    """The cells of each piece of a staged file. Each keeps the byte that ends it, which spares copying them apart.

    That byte is a line end for the first and the last column, and otherwise a tab.
    """
    with path.open("rb") as file:
        while size := _next_piece(file):
            text = np.fromfile(file, np.uint8, size)
            ends = (text <= ord("\n")).nonzero()[0]
            text[ends[::width]] = ord("\n")
            offsets = np.zeros(len(ends) + 1, np.int32)
            np.add(ends, 1, out=offsets[1:], casting="unsafe")
            if np.diff(offsets[::width]).max() > LONGEST_LINE:
                raise LineTooLong
            yield pa.Array.from_buffers(pa.binary(), len(ends), [None, pa.py_buffer(offsets), pa.py_buffer(text)])


def _texts(cells: pa.Array, places: NDArray[np.intp]) -> pa.Array:
    return pc.binary_slice(cells.take(to_arrow(places)), 0, -1).view(pa.string())


def columns(path: Path, width: int) -> Iterator[list[pa.Array]]:
    """The columns of each piece of a staged file, as text."""
    for cells in _cells(path, width):
        yield [_texts(cells, np.arange(column, len(cells), width)) for column in range(width)]


def pieces(path: Path) -> Iterator[Piece]:
    """Of a staged file of facts."""
    for cells in _cells(path, 3):
        encoded = pc.dictionary_encode(cells)
        ids = encoded.dictionary
        is_entity = to_mask(pc.ends_with(ids, "\n"))
        entities, relations = (_texts(ids, mask.nonzero()[0]) for mask in (is_entity, ~is_entity))
        yield Piece(to_numpy(encoded.indices).reshape(-1, 3), is_entity, entities, relations.to_pylist())

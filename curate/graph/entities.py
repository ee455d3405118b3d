"""Giving entities their codes. All that is said of an id is sorted by it, and so comes together."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from curate.graph.arrays import Ints, to_arrow, to_mask, to_numpy
from curate.graph.describing import Range
from curate.graph.interning import Piece, columns
from curate.graph.selection import TYPING
from curate.graph.sorting import IntegerSet, Sorter, Space, by_first_column

# The bits of a note's `kind`. A mention of an id in a piece of facts has the first three, or the first alone in types.
_MENTION, _SUBJECT, _OBJECT, _COMPLETE, _LABEL, _ALIAS = (1 << bit for bit in range(6))
_CODE_BITS = 31


class Entities:
    """Takes the mentions and the notes, then gives the `ranges`, and after those the mentions' `codes`."""

    def __init__(self, space: Space, is_slice: bool) -> None:
        self._is_slice = is_slice
        self._notes = Sorter(space, by_first_column)
        self._codes = IntegerSet(space)  # each has a mention's number in its high bits
        self._mentions = 0
        self.count = self.complete = self.frontier = 0

    def mention(self, piece: Piece) -> None:
        """Note the entities of a piece of facts."""
        kinds = np.full(len(piece.is_entity), _MENTION, np.int8)
        if self._is_slice:
            is_link = ~piece.is_entity
            is_link[is_link.nonzero()[0]] = [id not in TYPING for id in piece.relations]
            links = is_link.take(piece.facts[:, 1])
            kinds[piece.facts[:, 0][links]] |= _SUBJECT
            kinds[piece.facts[:, 2][links]] |= _OBJECT
        first, self._mentions = self._mentions, self._mentions + len(piece.entities)
        self._note(piece.entities, kinds[piece.is_entity], np.arange(first, self._mentions))

    def read_notes(self, labels: Path, aliases: Path, complete: Path) -> None:
        """Of staged files."""
        for ids, ranks, texts in columns(labels, 3):
            self._note(ids, _LABEL, to_numpy(ranks.cast(pa.int64())), texts)
        for ids, texts in columns(aliases, 2):
            self._note(ids, _ALIAS, texts=texts)
        for [ids] in columns(complete, 1):
            self._note(ids, _COMPLETE)

    def _note(
        self, ids: pa.Array, kinds: NDArray[np.int8] | int, numbers: Ints | int = 0, texts: pa.Array | None = None
    ) -> None:
        kind, number = np.full(len(ids), kinds, np.int8), np.full(len(ids), numbers, np.int64)
        text = pa.nulls(len(ids), pa.string()) if texts is None else texts
        self._notes.add(pa.record_batch({"id": ids, "kind": to_arrow(kind), "number": to_arrow(number), "text": text}))

    def ranges(self) -> Iterator[Range]:
        for notes in self._notes:
            ids, kinds, numbers = notes.column("id"), to_numpy(notes.column("kind")), to_numpy(notes.column("number"))
            new = np.append(True, to_mask(pc.not_equal(ids[1:], ids[:-1])))
            starts, owners = new.nonzero()[0], new.cumsum() - 1
            known = np.bitwise_or.reduceat(kinds, starts)  # of each id
            is_entity = known & _MENTION != 0
            first = self.count
            places = (is_entity.cumsum(dtype=np.int32) - 1).take(owners)
            mentions = kinds & _MENTION != 0
            self._codes.add(numbers[mentions] << _CODE_BITS | places[mentions] + first)

            known = known[is_entity]
            complete = known & (_SUBJECT | _COMPLETE if self._is_slice else _MENTION) != 0
            self.count += len(known)
            self.complete += int(np.count_nonzero(complete))
            self.frontier += int(np.count_nonzero(known[~complete] & _OBJECT))
            names = {
                "code": to_arrow(np.arange(first, self.count, dtype=np.int32)),
                "id": ids.take(to_arrow(starts[is_entity])),
                "complete": to_arrow(complete.view(np.int8)),
            }
            texts = pa.record_batch({"place": to_arrow(places), "rank": notes["number"], "text": notes["text"]})
            wanted = np.where(is_entity.take(owners), kinds, 0)
            labels, aliases = (texts.take(to_arrow(np.flatnonzero(wanted == kind))) for kind in (_LABEL, _ALIAS))
            yield Range(pa.record_batch(names), labels, aliases)

    def codes(self) -> Iterator[NDArray[np.int32]]:
        """The code of each id that was mentioned, in the order of the mentions."""
        return ((keys & (1 << _CODE_BITS) - 1).astype(np.int32) for keys in self._codes)

"""Turning staged facts into integer codes, sorted and counted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from curate.graph.arrays import Ints, changes
from curate.graph.entities import Entities
from curate.graph.interning import pieces
from curate.graph.selection import TYPING
from curate.graph.sorting import IntegerSet, Space

KEY_BITS = 63
_CACHED = 2**14  # rows whose temporary arrays stay in the processor's cache


class Facts:
    """Reads staged facts, and tells `entities` their ids. Once those have codes, it gives the facts `by_relation`."""

    def __init__(self, staged: Path, entities: Entities, space: Space) -> None:
        self._entities, self._space = entities, space
        self._pieces = 0
        self.given = 0
        """With repeats and types."""
        met: dict[str, int] = {}
        with (space.folder / "pieces").open("wb") as file:
            for piece in space.ahead(pieces(staged)):
                entities.mention(piece)
                for array in (piece.facts, piece.is_entity, [met.setdefault(id, len(met)) for id in piece.relations]):
                    np.save(file, array)
                self._pieces += 1
                self.given += len(piece.facts)
        self.relations = sorted(met.keys() - set(TYPING))
        """Their ids, in the order of their codes."""
        codes = {id: code for code, id in enumerate(self.relations)}
        self._codes = np.array([codes.get(id, len(codes)) for id in met], np.int64)

    def by_relation(self) -> Iterator[tuple[int, Ints, Ints]]:
        """Blocks of (relation, subjects, objects), sorted and without repeats. Types have the code after the last."""
        with (self._space.folder / "codes").open("wb") as file:
            file.writelines(codes.data for codes in self._entities.codes())
        # A fact is sorted as one integer. Where that has too few bits for every relation, they take turns.
        bits = self._entities.count.bit_length()
        at_once = 1 << min(KEY_BITS - 2 * bits, 31)
        for first in range(0, len(self.relations) + 1, at_once):
            for keys in self._space.ahead(self._keys(first, at_once, bits)):
                for relation, own in _blocks(keys, 2 * bits):
                    yield first + relation, own >> bits & (1 << bits) - 1, own & (1 << bits) - 1

    def _keys(self, first: int, count: int, bits: int) -> IntegerSet:
        """The facts of `count` relations from the `first`."""
        found, folder = IntegerSet(self._space), self._space.folder
        relation_keys = np.where((self._codes >= first) & (self._codes < first + count), self._codes - first, -1)
        with (folder / "pieces").open("rb") as saved, (folder / "codes").open("rb") as mentions:
            for _ in range(self._pieces):
                facts, is_entity, relations = (np.load(saved) for _ in range(3))
                codes = np.empty(len(is_entity), np.int64)
                codes[is_entity] = np.fromfile(mentions, np.int32, np.count_nonzero(is_entity))
                codes[~is_entity] = relation_keys.take(relations)
                for start in range(0, len(facts), _CACHED):
                    subject, relation, object = codes.take(facts[start : start + _CACHED]).T
                    keys = (relation << bits | subject) << bits | object
                    found.add(keys if keys.min() >= 0 else keys[keys >= 0])
        return found


def _blocks(keys: Ints, low_bits: int) -> Iterator[tuple[int, Ints]]:
    """Short stretches of sorted keys that share their high bits, each with the value of those."""
    while len(keys):
        high = int(keys[0]) >> low_bits
        end = keys[:_CACHED].searchsorted(((high + 1) << low_bits) - 1, "right")
        yield high, keys[:end]
        keys = keys[end:]


@dataclass
class Sizes:
    """Of one relation."""

    facts: int = 0
    subjects: int = 0
    objects: int = 0
    subjects_with_one_object: int = 0
    checksum: int = 0
    """A sum of a hash of each fact. Facts are too many for MD5, so the hash is arithmetic."""


class Tally:
    """The counts of one relation, as its sorted facts arrive."""

    def __init__(self, space: Space) -> None:
        self._sizes = Sizes()
        self._objects = IntegerSet(space)
        self._last = np.array([-2, -1])  # the two subjects before the next block

    def add(self, subjects: Ints, objects: Ints) -> None:
        subjects_so_far = np.concatenate([self._last, subjects])
        new = changes(subjects_so_far)
        firsts, seconds = np.count_nonzero(new[2:]), np.count_nonzero(new[1:-1] & ~new[2:])
        self._sizes.facts += len(subjects)
        self._sizes.subjects += int(firsts)
        self._sizes.subjects_with_one_object += int(firsts - seconds)
        self._last = subjects_so_far[-2:]
        self._objects.add(objects.astype(np.int32))
        linear = _modulo(subjects * 1103515245 + objects * 1664525341 + 12345, 2147483647)
        self._sizes.checksum += int(_modulo(linear * linear, 2305843009).sum())

    def sizes(self) -> Sizes:
        """They can be asked for once."""
        return replace(self._sizes, objects=sum(map(len, self._objects)))


def _modulo(values: Ints, divisor: int) -> Ints:
    """NumPy's `//` is several times as fast as its `%`."""
    return values - values // divisor * divisor

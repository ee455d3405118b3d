"""Sorting the lines of a Wikidata dump in N-Triples by a few of their bytes, with NumPy.

Nearly every line is a literal that is not wanted, or a fact in the dump's one spelling. Those never become Python
objects. Any other line is left for the parser.
"""

import numpy as np
from numpy.typing import NDArray

from curate.graph import wikidata
from curate.graph.findings import STRUCTURE, VALUES, Findings

_Places = NDArray[np.intp]
_Mask = NDArray[np.bool_]

_ITEM = f"<{wikidata.ENTITY}".encode()
_CLAIM = f"> <{wikidata.DIRECT}".encode()
_NORMALIZED = f"> <{wikidata.DIRECT.removesuffix('/')}-normalized/".encode()
_SHORTEST_SIEVED = 64  # bytes; more than any text that is looked for


class _Bytes:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.values = np.frombuffer(data, np.uint8)

    def places_of(self, character: bytes) -> _Places:
        return np.flatnonzero(self.values == ord(character))

    def windows(self, places: _Places, size: int) -> NDArray[np.generic]:
        """The `size` bytes from each place, as one value. Places beyond either end are moved inside."""
        kind = f"u{size}" if size in (1, 2, 4, 8) else f"S{size}"
        every: NDArray[np.generic] = np.ndarray(len(self._data) - size + 1, kind, self._data, strides=(1,))
        return every[places.clip(0, len(every) - 1)]

    def has(self, places: _Places, text: bytes) -> _Mask:
        found = self.windows(places, len(text))
        same: _Mask = found == np.frombuffer(text, found.dtype)[0]
        return same

    def has_before(self, places: _Places, text: bytes) -> _Mask:
        return self.has(places - len(text), text)

    def joined(self, starts: _Places, stops: _Places) -> bytes:
        """Those stretches, with neighbours copied as one."""
        if not len(starts):
            return b""
        gaps = np.flatnonzero(starts[1:] != stops[:-1])
        runs = zip(starts[np.append(0, gaps + 1)].tolist(), stops[np.append(gaps, -1)].tolist(), strict=True)
        return b"".join([self._data[start:stop] for start, stop in runs])


def sift(lines: bytes, language: str, found: Findings) -> bytes:
    """Add the plain facts to `found`, count what is plainly not wanted, and return the other lines."""
    data = _Bytes(lines)
    ends, closings = data.places_of(b"\n"), data.places_of(b">")
    if len(lines) < _SHORTEST_SIEVED or not len(ends) or not len(closings):
        return lines
    starts = np.append(0, ends[:-1] + 1)
    first = closings.searchsorted(starts)
    subject_end, predicate_end = closings.take(first, mode="clip"), closings.take(first + 1, mode="clip")
    regular = (starts < subject_end) & (subject_end < predicate_end) & (predicate_end < ends)
    regular &= data.has(starts, b"<") & data.has(subject_end + 1, b" <") & data.has_before(ends, b" .")

    literal = regular & data.has(predicate_end + 1, b' "')
    naming = data.has_before(predicate_end, wikidata.LABEL[-4:].encode())  # "abel": also altLabel and prefLabel
    wanted = data.has_before(ends - 2, b'"') | data.has_before(ends - 2, b">")  # no language at all
    for code in (language, wikidata.ANY_LANGUAGE):
        tag = f'"@{code}'.encode()
        wanted |= data.has_before(ends - 2, tag[-4:])  # four bytes compare fastest, and the parser checks the rest
    unwanted = literal & ~(naming & wanted)
    found.left_out[VALUES] += int(np.count_nonzero(unwanted))

    rest = ~unwanted
    links = np.flatnonzero(regular & ~literal & data.has_before(ends - 2, b">"))
    normalized = links[data.has(subject_end[links], _NORMALIZED)]
    found.left_out[STRUCTURE] += len(normalized)
    rest[normalized] = False
    claims = links[data.has(subject_end[links], _CLAIM + b"P")]
    claims = claims[data.has(starts[claims], _ITEM + b"Q") & data.has(predicate_end[claims] + 2, _ITEM + b"Q")]
    if facts := _as_facts(data.joined(starts[claims], ends[claims] + 1), len(claims)):
        found.fact_lines(facts)
        rest[claims] = False
    return data.joined(starts[rest], ends[rest] + 1) + lines[ends[-1] + 1 :]


def _as_facts(claims: bytes, count: int) -> bytes | None:
    """Staged lines, or None if any of the lines is not just three ids."""
    facts = claims.replace(_CLAIM, b"\t").replace(b"> " + _ITEM, b"\t").replace(b"> .\n" + _ITEM, b"\n")
    facts = facts.removeprefix(_ITEM).removesuffix(b"> .\n") + b"\n"
    return facts if facts.translate(None, b"0123456789") == b"Q\tP\tQ\n" * count else None

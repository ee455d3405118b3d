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
_PLAIN_FACT = _ITEM + b"Q" + _CLAIM + b"P> " + _ITEM + b"Q> .\n"  # without its digits
_SPACE_AS_TAB = bytes.maketrans(b" ", b"\t")
_NOT_OF_IDS = bytes(byte for byte in range(256) if byte not in b"PQ0123456789 \n")
_CACHED = 2**18  # bytes that stay in the processor's cache
_SHORTEST_SIEVED = 64  # bytes; more than any text that is looked for


class _Bytes:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.values = np.frombuffer(data, np.uint8)

    def places_of(self, character: bytes) -> _Places:
        starts = range(0, len(self._data), _CACHED)
        return np.concatenate([(self.values[at : at + _CACHED] == ord(character)).nonzero()[0] + at for at in starts])

    def lines(self) -> tuple[_Places, _Places]:
        """Where each whole line starts, and where its line end is."""
        ends = self.places_of(b"\n")
        return np.append(0, ends + 1)[:-1], ends

    def windows(self, places: _Places, size: int) -> NDArray[np.generic]:
        """The `size` bytes from each place, as one value. Places beyond either end are moved inside."""
        kind = f"u{size}" if size in (1, 2, 4, 8) else f"S{size}"
        every: NDArray[np.generic] = np.ndarray(len(self._data) - size + 1, kind, self._data, strides=(1,))
        found: NDArray[np.generic] = every[places.clip(0, len(every) - 1)]
        return found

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
    last_end = lines.rfind(b"\n") + 1
    whole, rest = lines[:last_end], lines[last_end:]
    for sieve in (_by_language_tag, _by_terms):
        if len(whole) >= _SHORTEST_SIEVED:
            whole = sieve(_Bytes(whole), language, found)
    return whole + rest


def _tags(language: str) -> list[bytes]:
    """How the wanted tags end. Four bytes compare fastest, and the parser checks the rest."""
    return [f'"@{code}'.encode()[-4:] for code in (language, wikidata.ANY_LANGUAGE)]


def _by_language_tag(data: _Bytes, language: str, found: Findings) -> bytes:
    """Most lines end in another language's tag of two or three letters, and need no closer look."""
    starts, ends = data.lines()
    tails = data.windows(ends - 8, 8).view("<u8")  # the last eight bytes of each

    def tail_has(place: int, text: bytes) -> _Mask:
        same: _Mask = (tails >> 8 * place) & (256 ** len(text) - 1) == int.from_bytes(text, "little")
        return same

    foreign = (tail_has(2, b'"@') | tail_has(1, b'"@')) & tail_has(6, b" .") & ~tail_has(5, b'"')
    foreign &= (data.values.take(starts) == ord("<")) & (ends - starts >= _SHORTEST_SIEVED)
    for tag in _tags(language):
        foreign &= ~tail_has(2, tag)
    found.left_out[VALUES] += int(np.count_nonzero(foreign))
    return data.joined(starts[~foreign], ends[~foreign] + 1)


def _by_terms(data: _Bytes, language: str, found: Findings) -> bytes:
    starts, ends = data.lines()
    closings = np.append(data.places_of(b">"), ends[-1])
    first = closings.searchsorted(starts)
    subject_end, predicate_end = closings.take(first, mode="clip"), closings.take(first + 1, mode="clip")
    regular = (starts < subject_end) & (subject_end < predicate_end) & (predicate_end < ends)
    regular &= data.has(starts, b"<") & data.has(subject_end + 1, b" <") & data.has_before(ends, b" .")

    literal = regular & data.has(predicate_end + 1, b' "')
    naming = data.has_before(predicate_end, wikidata.LABEL[-4:].encode())  # "abel": also altLabel and prefLabel
    wanted = np.logical_or.reduce([data.has_before(ends - 2, end) for end in (b'"', b">", *_tags(language))])
    unwanted = literal & ~(naming & wanted)
    found.left_out[VALUES] += int(np.count_nonzero(unwanted))

    rest = ~unwanted
    link = regular & ~literal & data.has_before(ends - 2, b">")
    # The last eight bytes of each prefix will do here, since `_as_facts` checks every byte.
    claim = link & data.has_before(subject_end + len(_CLAIM) + 1, b"direct/P")
    for term in (starts, predicate_end + 2):
        claim &= data.has_before(term + len(_ITEM) + 1, b"entity/Q")
    claims, others = np.flatnonzero(claim), np.flatnonzero(link & ~claim)
    normalized = others[data.has(subject_end[others], _NORMALIZED)]
    found.left_out[STRUCTURE] += len(normalized)
    rest[normalized] = False
    if facts := _as_facts(data.joined(starts[claims], ends[claims] + 1), len(claims)):
        found.fact_lines(facts)
        rest[claims] = False
    return data.joined(starts[rest], ends[rest] + 1)


def _as_facts(claims: bytes, count: int) -> bytes | None:
    """Staged lines, or None if any of the lines is not just three ids."""
    if claims.translate(None, b"0123456789") != _PLAIN_FACT * count:
        return None
    return claims.translate(_SPACE_AS_TAB, _NOT_OF_IDS).replace(b"\t\n", b"\n")

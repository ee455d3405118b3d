"""Exact measures of rules. Every figure that mining reports is counted here."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from curate.logic.rules import Atom, Rule
from curate.mining import edges as e
from curate.mining.edges import Edges, Ints, Mask
from curate.mining.index import Index

_MIDDLES_SAMPLED = 1000
_PATHS_SAMPLED = 1.3  # for each pair that a body may have
_MOST_GROWTH = 8  # of the paths followed, from one look at their pairs to the next


class Candidate(NamedTuple):
    """A rule to count. It is of no interest once its body has more than `max_size` pairs, or `max_misses` fail."""

    rule: Rule
    max_size: float = math.inf
    max_misses: float = math.inf
    max_round_trips: float = math.inf
    """A bound on the body's paths that are not counted because they end where they began."""


class Tally:
    """The counts of one rule, as its body's pairs arrive."""

    def __init__(self, index: Index, candidate: Candidate) -> None:
        self.index = index
        self.rule, self._max_size, self._max_misses, _ = candidate
        self.body_size = self.misses = self.pca_support = self.pca_size = 0
        self._supporting: list[Ints] = [np.empty(0, np.int64)]

    @property
    def hopeless(self) -> bool:
        return self.body_size > self._max_size or self.misses > self._max_misses

    def add(self, pairs: Ints) -> None:
        if self.index.complete is not None:
            pairs = pairs[self._decided(pairs, self.index.complete)]
        self.body_size += len(pairs)
        if self.hopeless:
            return
        informed = self._informed(pairs)
        uninformed = 0 if self.rule.negated else len(pairs) - int(np.count_nonzero(informed))
        self.misses += uninformed  # which need no search
        if self.hopeless:
            return
        holds = self._holds(pairs, informed)
        self.misses += len(pairs) - uninformed - int(np.count_nonzero(holds))
        if self.hopeless:
            return
        self._supporting.append(pairs[holds])
        self.pca_size += int(np.count_nonzero(informed))
        self.pca_support += int(np.count_nonzero(holds & informed))

    def supporting(self) -> Ints:
        """The pairs (x, y), or (x, z) for a rule of three atoms, that satisfy the body and the head, sorted."""
        self._supporting = [np.concatenate(self._supporting)]
        self._supporting[0].sort()
        return self._supporting[0]

    def measures(self, examples: int) -> dict[str, Any]:
        """The fields of a `MinedRule`, as JSON. An example is a list of entity codes, one for each variable."""
        pairs, head = self.supporting(), self.rule.head[-1]
        predicts = not self.rule.negated and len(self.rule.head) == 1
        return {
            "support": len(pairs),
            "body_size": self.body_size,
            "pca_confidence": self.pca_support / max(self.pca_size, 1),
            "head_coverage": len(pairs) / max(len(self.index.edges(head, head.subject)), 1) if predicts else None,
            "head_objects": len(e.distinct(_bound_to(head.object, pairs).astype(np.int32))),
            "examples": self._examples(pairs, min(examples, len(pairs))),
        }

    def entities(self) -> dict[str, Ints]:
        """The codes of the entities that each variable takes in supporting bindings."""
        pairs = self.supporting()
        columns = [e.first(pairs), e.second(pairs)]
        if len(self.rule.atoms) == 3:
            columns.insert(1, np.concatenate([pairs[:0], *(e.distinct(found) for _, found in self._middles(pairs))]))
        return dict(zip(self.rule.variables, map(e.distinct, columns), strict=True))

    def _middles(self, pairs: Ints, one_will_do: bool = False) -> Iterator[tuple[Ints, Ints]]:
        """Blocks of (position in `pairs`, an entity that y can be), for a rule of three atoms."""
        near, far = max(self.rule.body, self.rule.head, key=len)
        return e.witnesses(pairs, self.index.edges(near, "x"), self.index.edges(far, "z"), one_will_do)

    def _holds(self, pairs: Ints, informed: Mask) -> Mask:
        """Only an `informed` pair can have the head's facts, so the others need no search."""
        stated, sought = np.zeros(len(pairs), np.bool_), np.flatnonzero(informed)
        if len(self.rule.head) == 1:
            stated[sought] = e.contains(self.index.edges(self.rule.head[0], "x"), pairs.take(sought))
        else:
            for positions, _ in self._middles(pairs.take(sought), one_will_do=True):
                stated[sought[positions]] = True
        return ~stated if self.rule.negated else stated

    def _informed(self, pairs: Ints) -> Mask:
        """The pairs that the partial completeness assumption keeps."""
        head = self.rule.head
        sides = zip(head, "xz", strict=True) if len(head) == 2 else [(head[0], self.index.functional_side(head[0]))]
        known = [self.index.has_edge(atom, side, _bound_to(side, pairs)) for atom, side in sides]
        return known[0] & known[-1]

    def _decided(self, pairs: Ints, complete: Mask) -> Mask:
        """The pairs for which a slice has every fact that could make the head true.

        A pair whose head happens to be stated gets no favour, or confidence would be biased upwards.
        """
        if len(self.rule.head) == 1:
            return complete[_bound_to(self.rule.head[0].subject, pairs)]
        near, far = self.rule.head
        if near.subject == far.subject:
            return np.zeros(len(pairs), np.bool_)  # any entity outside the slice might be the witness
        if near.object == far.object:
            return complete[e.first(pairs)] & complete[e.second(pairs)]
        atom, start = (near, "x") if near.subject == "x" else (far, "z")
        starts = _bound_to(start, pairs)
        decided = complete[starts]
        for positions, middles in e.neighbours(self.index.edges(atom, start), starts):
            decided[positions[~complete[middles]]] = False
        return decided

    def _examples(self, pairs: Ints, count: int) -> list[list[int]]:
        chosen = pairs[(2 * np.arange(count) + 1) * len(pairs) // max(2 * count, 1)]
        columns = [e.first(chosen), e.second(chosen)]
        if len(self.rule.atoms) == 3:
            lowest = np.full(count, np.iinfo(np.int64).max)
            for positions, middles in self._middles(chosen):
                np.minimum.at(lowest, positions, middles)
            columns.insert(1, lowest)
        return [list(map(int, row)) for row in zip(*columns, strict=True)]


def count(index: Index, candidates: Sequence[Candidate]) -> list[Tally]:
    """Count rules that have the same body, leaving out those that turn out hopeless."""
    tallies = [Tally(index, candidate) for candidate in candidates]
    with suppress(e.Oversize):
        for pairs in _body_pairs(index, candidates[0].rule.body, max(c.max_size for c in candidates)):
            for tally in tallies:
                tally.add(pairs)
            if not (tallies := [tally for tally in tallies if not tally.hopeless]):
                break
        return tallies
    return []


def _body_pairs(index: Index, body: tuple[Atom, ...], limit: float) -> Iterator[Ints]:
    near = index.edges(body[0], "x")
    if len(body) == 1:
        yield from e.blocks(near)
        return
    for pairs in _chain_pairs(index, near, body, limit):
        yield pairs if index.reflexive else pairs[e.first(pairs) != e.second(pairs)]


def _chain_pairs(index: Index, near: Edges, body: tuple[Atom, ...], limit: float) -> Iterator[Ints]:
    onward, complete = index.edges(body[1], "y"), index.complete
    if complete is not None:  # only decided pairs may count against the limit
        return e.compose((block[complete[e.first(block)]] for block in e.blocks(near)), onward, limit)
    if index.in_memory and (pairs := _at_once(index, body, limit)) is not None:
        return iter([pairs])
    if len(near) <= len(onward):
        return e.compose(e.blocks(near), onward, limit)
    return map(e.swap, e.compose(e.blocks(index.edges(body[1], "z")), index.edges(body[0], "y"), limit))


def _at_once(index: Index, body: tuple[Atom, ...], limit: float) -> Ints | None:
    """A chain's pairs, from its middle entities outwards, or None if its paths are too many for one block.

    Most bodies have far more than `limit` pairs. One hub or a few middle entities show that, and raise `Oversize`.
    """
    found: list[Ints] = [np.empty(0, np.int64)]
    followed, next_look = 0, _PATHS_SAMPLED * limit  # in paths
    for left, right in e.meetings(index.runs_from(body[0], "y"), index.runs_from(body[1], "y"), _MIDDLES_SAMPLED):
        paths = left.counts * right.counts
        begin, totals = 0, paths.cumsum() + followed
        if totals[-1] > limit and (paths - np.minimum(left.counts, right.counts)).max() > limit:
            raise e.Oversize
        while begin < len(paths):
            end = min(int(totals.searchsorted(int(min(next_look, e.BLOCK)), "right")) + 1, len(paths))
            if (followed := int(totals[end - 1])) > e.BLOCK:
                return None
            found.append(e.through(left, right, slice(begin, end)))
            begin = end
            if followed > next_look:
                found = [pairs := e.distinct(np.concatenate(found))]
                size = len(pairs) if index.reflexive else np.count_nonzero(e.first(pairs) != e.second(pairs))
                if size > limit:
                    raise e.Oversize
                next_look = followed * min(_PATHS_SAMPLED * (limit + 1) / (size + 1), _MOST_GROWTH)
    return e.distinct(np.concatenate(found))


def _bound_to(variable: str, pairs: Ints) -> Ints:
    return e.first(pairs) if variable == "x" else e.second(pairs)

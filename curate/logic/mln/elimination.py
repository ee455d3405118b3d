"""Cheapest worlds by variable elimination. Its work grows with the network's treewidth, and hardly with its size."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import combinations
from math import inf, prod

import numpy as np
from numpy.typing import NDArray

from curate.logic.mln.network import TRUE, Network, Optimum

MAX_CELLS = 100_000_000
"""In all the tables of one solution together."""
_MOST_NEIGHBOURS = 26  # with more, even choices of two states pass MAX_CELLS

Scope = tuple[int, ...]
Table = NDArray[np.floating]
"""A cost for each combination of states of the choices in its scope."""


class TooWide(Exception):
    """The network's tables would be too large, or its weights too long to be added exactly."""


class Elimination:
    """An optimiser that treats rival variables as one choice, whose state 0 makes none of them true.

    A clause that is required later must keep to one choice, or to choices that a clause already joins.
    """

    def __init__(self, network: Network) -> None:
        total = sum(network.soft.values())
        if total >= 2**53:
            raise TooWide
        self._type = np.float32 if total < 2**24 else np.float64  # either holds every sum exactly
        choices = [[variable for variable in rivals if variable != TRUE] for rivals in network.rivals]
        grouped = {variable for rivals in choices for variable in rivals}
        choices += [[variable] for variable in range(TRUE + 1, network.size + 1) if variable not in grouped]
        numbers = {variable: number for number, rivals in enumerate(choices) for variable in rivals}
        clauses = [*network.soft.items(), *((clause, inf) for clause in network.hard)]
        scopes = ({numbers[abs(literal)] for literal in clause if abs(literal) != TRUE} for clause, _ in clauses)

        # From here on, choices are numbered in the order in which they are eliminated.
        self._choices = [choices[number] for number in _min_fill([len(rivals) + 1 for rivals in choices], scopes)]
        self._places = {
            variable: (number, state)
            for number, rivals in enumerate(self._choices)
            for state, variable in enumerate(rivals, 1)
        }
        self._tables: dict[Scope, Table] = {(): np.zeros((), self._type)}
        for clause, weight in clauses:
            self._add(clause, weight)

    def require(self, clause: list[int]) -> None:
        self._add(clause, inf)

    def best(self) -> Optimum | None:
        cost = 0.0
        buckets: list[list[tuple[Scope, Table]]] = [[] for _ in self._choices]
        for scope, table in self._tables.items():
            if scope:
                buckets[scope[0]].append((scope, table))
            else:
                cost += float(table)
        for bucket in filter(None, buckets):
            scope, table = self._sum(bucket)
            if scope[1:]:
                buckets[scope[1]].append((scope[1:], table.min(axis=0)))
            else:
                cost += float(table.min())
        return None if cost == inf else Optimum(int(cost), self._read_back(buckets))

    def _add(self, clause: Sequence[int], weight: float) -> None:
        if TRUE in clause:
            return
        failing: dict[int, set[int]] = {}  # for each choice, the states in which it does not meet the clause
        for literal in set(clause) - {-TRUE}:
            number, state = self._places[abs(literal)]
            states = failing.get(number, set(range(self._states(number))))
            failing[number] = states - {state} if literal > 0 else states & {state}
        if all(failing.values()):
            scope = tuple(sorted(failing))
            if scope not in self._tables:
                self._tables[scope] = np.zeros([self._states(number) for number in scope], self._type)
            self._tables[scope][np.ix_(*(sorted(failing[number]) for number in scope))] += weight

    def _states(self, number: int) -> int:
        return len(self._choices[number]) + 1

    def _sum(self, bucket: list[tuple[Scope, Table]]) -> tuple[Scope, Table]:
        whole = tuple(sorted({number for scope, _ in bucket for number in scope}))
        total: Table = np.zeros((), self._type)
        for scope, table in sorted(bucket, key=lambda each: each[1].size):
            total = total + table.reshape([self._states(number) if number in scope else 1 for number in whole])
        return whole, total

    def _read_back(self, buckets: list[list[tuple[Scope, Table]]]) -> frozenset[int]:
        """The true variables of a cheapest assignment, from the last choice eliminated to the first."""
        states = [0] * len(buckets)
        for number in reversed(range(len(buckets))):
            costs: Table = np.zeros(self._states(number))
            for scope, table in buckets[number]:
                costs += np.moveaxis(table, 0, -1)[tuple(states[later] for later in scope[1:])]
            states[number] = int(costs.argmin())
        chosen = zip(self._choices, states, strict=True)
        return frozenset([TRUE, *(rivals[state - 1] for rivals, state in chosen if state)])


def _min_fill(sizes: Sequence[int], scopes: Iterable[set[int]]) -> list[int]:
    """An order of elimination that always takes the choice whose neighbours lack the fewest links among them."""
    neighbours = [set[int]() for _ in sizes]
    for scope in scopes:
        if len(scope) > _MOST_NEIGHBOURS:
            raise TooWide
        for number in scope:
            neighbours[number] |= scope - {number}

    def rank(number: int) -> tuple[float, int, int]:
        near = neighbours[number]
        if len(near) > _MOST_NEIGHBOURS:
            return inf, len(near), number
        return sum(second not in neighbours[first] for first, second in combinations(near, 2)), len(near), number

    ranks = {number: rank(number) for number in range(len(sizes))}
    queue, order, cells = list(ranks.values()), list[int](), 0
    heapify(queue)
    while ranks:
        *_, number = first = heappop(queue)
        if ranks.get(number) != first:  # it has been ranked again since
            continue
        near = neighbours[number]
        cells += sizes[number] * prod(sizes[other] for other in near)
        if cells > MAX_CELLS:
            raise TooWide
        order.append(number)
        del ranks[number]
        for other in near:
            neighbours[other] |= near
            neighbours[other] -= {other, number}
        for other in near:
            ranks[other] = rank(other)
            heappush(queue, ranks[other])
    return order

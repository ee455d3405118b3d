"""Cheapest worlds of a small network, from its truth table. A SAT solver takes longer to start than this to finish."""

from collections.abc import Iterable
from functools import cache
from math import inf

from curate.logic.mln.network import TRUE, Network, Optimum


@cache
def _columns(size: int) -> dict[int, int]:
    """For each literal, the rows in which it holds. The bits of a row's number are the variables after `TRUE`."""
    every_row = (1 << 2 ** (size - TRUE)) - 1
    columns = {TRUE: every_row, -TRUE: 0}
    false = every_row
    for variable in range(size, TRUE, -1):
        run = 2 ** (variable - TRUE - 1)  # so many rows in turn lack the variable, and then as many have it
        false = (false ^ (false << run)) & every_row
        columns[-variable], columns[variable] = false, every_row ^ false
    return columns


class TruthTable:
    """Branch and bound over the soft clauses, the heaviest first. A set of rows is the bits of an integer."""

    def __init__(self, network: Network) -> None:
        self._size, self._columns = network.size, _columns(network.size)
        self._allowed = self._columns[TRUE]
        for clause in network.hard:
            self.require(clause)
        heaviest_first = sorted(network.soft.items(), key=lambda each: -each[1])
        self._soft = [(self._meeting(clause), weight) for clause, weight in heaviest_first]

    def require(self, clause: list[int]) -> None:
        self._allowed &= self._meeting(clause)

    def best(self) -> Optimum | None:
        if not self._allowed:
            return None
        least, cheapest = inf, 0
        waiting = [(0, self._allowed, 0)]
        while waiting:
            start, rows, cost = waiting.pop()
            for place, (meeting, weight) in enumerate(self._soft[start:], start):
                if cost >= least:
                    break
                if not (kept := rows & meeting):
                    cost += weight
                elif kept != rows:
                    if cost + weight < least:
                        waiting.append((place + 1, rows ^ kept, cost + weight))
                    rows = kept
            if cost < least:
                least, cheapest = cost, rows
        first_row = (cheapest & -cheapest).bit_length() - 1  # so no variable is true without need
        true = [variable for variable in range(TRUE + 1, self._size + 1) if first_row >> (variable - TRUE - 1) & 1]
        return Optimum(int(least), frozenset([TRUE, *true]))

    def _meeting(self, clause: Iterable[int]) -> int:
        rows = 0
        for literal in clause:
            rows |= self._columns[literal]
        return rows

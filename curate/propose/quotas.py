"""How many more items a run needs, in each stratum."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

_HOPE = Fraction(4, 5)
"""The share of waiting jobs that are taken to succeed. Spare ones cost less than a round to make up for failures."""


class Quotas:
    """With a `count` of None, there is always room."""

    def __init__(self, count: int | None, strata: Mapping[str, int] | None) -> None:
        self.stratified = strata is not None
        self._left = count
        self._needed = {name: Fraction(quota) for name, quota in (strata or {"": count or 0}).items()}
        self.running: Counter[str] = Counter()
        """The items that the jobs under way should give."""

    @property
    def met(self) -> bool:
        return self._left is not None and max(self._needed.values()) <= 0

    def is_full(self, stratum: str) -> bool:
        return self._left is not None and self._needed.get(stratum, 0) <= 0

    def has_room(self, stratum: str) -> bool:
        """Whether another job is needed even if all that are running succeed. Jobs can cost money."""
        return self._left is None or self.running[stratum] < self._needed.get(stratum, 0)

    def count(self, stratum: str) -> None:
        if self._left is not None:
            self._left -= 1
            self._needed[stratum] = self._needed.get(stratum, Fraction()) - 1

    def hope_for(self, stratum: str, items: int) -> None:
        """Count a job that waits for a reply."""
        self._needed[stratum] -= _HOPE * items

    def trim(self) -> None:
        """After some strata were counted past their quotas, need that many fewer of the others."""
        lacking = sum(self.lacking().values())
        for _ in range(0 if self._left is None else lacking - self._left):
            self._needed[max(self._needed, key=self._needed.__getitem__)] -= 1

    def lacking(self) -> dict[str, int]:
        return {name: int(needed) for name, needed in self._needed.items() if needed > 0}

"""How many entities to ask about in one query."""

_LEAST_PATIENCE = 2


class BatchSize:
    """Halves at a time-out, and doubles again after some successes, since the cause may have been a passing load.

    Each time-out wastes a minute. So where a size fails as soon as it is tried again, the next try comes much later.
    """

    def __init__(self, largest: int) -> None:
        self.size = self._largest = largest
        self._patience = _LEAST_PATIENCE  # the successes in a row that double the size
        self._successes = 0
        self._just_grown = False

    def failed(self, size: int) -> None:
        if self._just_grown:
            self._patience *= 4
        self.size, self._successes, self._just_grown = (size + 1) // 2, 0, False

    def succeeded(self) -> None:
        if self._just_grown:
            self._patience = _LEAST_PATIENCE
        self._successes += 1
        self._just_grown = self._successes >= self._patience and self.size < self._largest
        if self._just_grown:
            self.size, self._successes = min(2 * self.size, self._largest), 0

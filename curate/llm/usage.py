"""What a run has used, and the budget that stops it."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any

from curate.llm.chat import Message
from curate.llm.failures import BudgetSpent
from curate.llm.settings import ModelSettings


@dataclass(frozen=True)
class Charge:
    """What one call costs. `cost` is None where the model has no prices."""

    input_tokens: int
    output_tokens: int
    cost: float | None


@dataclass
class Usage:
    """The calls of one run. In a dry run they are the calls that would be made, and tokens are estimates."""

    dry_run: bool = False
    calls: int = 0
    cached: int = 0
    failed: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """Of the models that have prices."""
    unfinished: int = 0
    """Calls of a dry run whose replies would decide what comes next."""
    sample_prompts: list[list[Message]] = field(default_factory=list)
    unanswered: int = 0
    """Requests that were sent and gave no reply. Those that may be charged for are in the tokens and the cost."""

    def add(self, charge: Charge, sign: int = 1) -> None:
        self.calls += sign
        self._charge(charge, sign)

    def add_unanswered(self, charge: Charge) -> None:
        self.unanswered += 1
        self._charge(charge, 1)

    def _charge(self, charge: Charge, sign: int) -> None:
        self.input_tokens += sign * charge.input_tokens
        self.output_tokens += sign * charge.output_tokens
        if charge.cost is not None:
            self.cost = (self.cost or 0.0) + sign * charge.cost

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        tokens = f"{self.input_tokens:,} input and {self.output_tokens:,} output tokens"
        cost = "" if self.cost is None else f", costing {self.cost:,.4f}"
        if not self.dry_run:
            lost = f" and {self.unanswered:,} unanswered requests" if self.unanswered else ""
            sent = f"{self.calls:,} new calls{lost} ({tokens}{cost})"
            return f"{sent}, {self.cached:,} from the cache, {self.failed:,} failed."
        lines = []
        for number, messages in enumerate(self.sample_prompts, 1):
            lines += [f"Sample prompt {number}", *(f"[{m['role']}] {m['content']}" for m in messages), ""]
        lines.append(f"Dry run: {self.calls:,} new calls (about {tokens}{cost}), {self.cached:,} from the cache.")
        if self.unfinished:
            lines.append("Expect more: each step was counted once, with no repair and no failed attempt.")
        return "\n".join(lines)


class Budget:
    """Calls in flight count at their estimate, so that many at once do not overshoot together."""

    def __init__(self, settings: ModelSettings, spent: Usage) -> None:
        self._settings = settings
        self._spent = spent
        self._held = Usage()
        self._queue = asyncio.Lock()
        self._released = asyncio.Event()

    async def hold(self, estimate: Callable[[], Charge], is_guess: Callable[[], bool]) -> Charge:
        """Wait until there is room for a request, or raise `BudgetSpent` once it is sure that there will be none.

        While estimates are mere guesses, a budget of tokens or money lets one request go at a time.
        """
        by_size = self._settings.budget_tokens is not None or self._settings.budget_cost is not None
        async with self._queue:
            while (reached := self._reached()) or (by_size and self._held.calls and is_guess()):
                if not self._held.calls:
                    raise BudgetSpent(f"The budget of {reached} is spent. Run the command again to go on.")
                self._released.clear()
                await self._released.wait()
            self._held.add(held := estimate())
        return held

    def release(self, estimate: Charge) -> None:
        self._held.add(estimate, -1)
        self._released.set()

    def _reached(self) -> str | None:
        limits, spent, held = self._settings, self._spent, self._held
        if limits.budget_calls is not None and spent.calls + spent.unanswered + held.calls >= limits.budget_calls:
            return f"{limits.budget_calls:,} calls"
        tokens = spent.input_tokens + spent.output_tokens + held.input_tokens + held.output_tokens
        if limits.budget_tokens is not None and tokens >= limits.budget_tokens:
            return f"{limits.budget_tokens:,} tokens"
        if limits.budget_cost is not None and (spent.cost or 0) + (held.cost or 0) >= limits.budget_cost:
            return f"{limits.budget_cost:g} in cost"
        return None

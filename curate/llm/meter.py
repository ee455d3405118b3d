"""Charging one model's requests to a run's usage and budget, whether they are answered or not."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from curate.llm.chat import Reply
from curate.llm.faults import Fault, Meaning
from curate.llm.profiles import Prices
from curate.llm.replies import estimate_tokens
from curate.llm.usage import Budget, Charge, Usage

_GUESSED_REPLY_TOKENS = 256


class Meter:
    def __init__(self, budget: Budget, usage: Usage, prices: Prices | None, batch: bool) -> None:
        self._budget, self._usage, self._prices, self._batch = budget, usage, prices, batch
        self._longest_reply: int | None = None

    def estimate(self, request: Mapping[str, Any]) -> Charge:
        """A reply counts as no shorter than the longest so far, since a model that thinks can take thousands."""
        reply = max(request.get("max_tokens", _GUESSED_REPLY_TOKENS), self._longest_reply or 0)
        return self._charge(estimate_tokens(request["messages"]), reply)

    @asynccontextmanager
    async def sending(self, request: Mapping[str, Any]) -> AsyncIterator[None]:
        """Hold room in the budget for one request. Call `answered` in the block, or let a `Fault` leave it."""

        def is_guess() -> bool:
            return self._longest_reply is None and "max_tokens" not in request and not self._batch

        held = await self._budget.hold(lambda: self.estimate(request), is_guess)
        try:
            yield
        except Fault as fault:
            if fault.tokens and any(fault.tokens):
                self._usage.add_unanswered(self._charge(*fault.tokens))
            elif fault.meaning is not Meaning.UNREACHABLE:
                self._usage.add_unanswered(held if fault.may_be_charged else self._charge(0, 0))
            raise
        finally:
            self._budget.release(held)

    def answered(self, request: Mapping[str, Any], reply: Reply) -> None:
        """What the server did not count is estimated."""
        output = reply.output_tokens or (len(reply.text) + len(reply.reasoning)) // 4
        if not output and reply.status == "truncated":  # it thought up to the limit
            output = self.estimate(request).output_tokens
        self._longest_reply = max(output, self._longest_reply or 0)
        self._usage.add(self._charge(reply.input_tokens or estimate_tokens(request["messages"]), output))

    def _charge(self, input_tokens: int, output_tokens: int) -> Charge:
        if not (prices := self._prices):
            return Charge(input_tokens, output_tokens, None)
        cost = (input_tokens * prices.input + output_tokens * prices.output) / 1e6
        return Charge(input_tokens, output_tokens, cost * (prices.batch_factor if self._batch else 1))

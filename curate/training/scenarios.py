"""A scenario as tokens, and its losses under a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from curate.errors import InputError
from curate.llm.chat import Message
from curate.training.semantic_loss import semantic_loss

Tokens = list[int]


@dataclass(frozen=True)
class Scenario:
    prompts: Sequence[Sequence[Message]]
    answers: Sequence[bool]
    conflicts: Sequence[Sequence[int]]


class Answering:
    """How a model says yes and no, and so how likely each answer is."""

    def __init__(self, tokenizer: Any, yes: str, no: str) -> None:
        if not tokenizer.chat_template:
            raise InputError("The model has no chat template. Take one that was tuned to follow instructions.")
        self._tokenizer = tokenizer
        self._replies: dict[bool, Tokens] = {
            answer: [*tokenizer.encode(text, add_special_tokens=False), tokenizer.eos_token_id]
            for answer, text in ((True, yes), (False, no))
        }
        self._fork = _shared_length(list(self._replies.values()))
        """Where the two replies first differ. The odds of a yes are those of the two tokens there."""

    def losses(self, model: Any, scenario: Scenario) -> tuple[torch.Tensor, torch.Tensor]:
        """The usual loss on the gold replies, as the mean over the queries, and the semantic loss."""
        prompts = [self._prompt(messages) for messages in scenario.prompts]
        replies = [self._replies[answer] for answer in scenario.answers]
        logits = reply_logits(model, prompts, replies)
        gold = [
            cross_entropy(own, torch.tensor(reply, device=own.device), reduction="sum")
            for own, reply in zip(logits, replies, strict=True)
        ]
        yes, no = self._replies[True][self._fork], self._replies[False][self._fork]
        log_odds = torch.stack([own[self._fork, yes] - own[self._fork, no] for own in logits])
        return torch.stack(gold).mean(), semantic_loss(log_odds, scenario.conflicts)

    def _prompt(self, messages: Sequence[Message]) -> Tokens:
        text = self._tokenizer.apply_chat_template(list(messages), add_generation_prompt=True, tokenize=False)
        return list(self._tokenizer.encode(text, add_special_tokens=False))


def _shared_length(sequences: Sequence[Tokens]) -> int:
    agreeing = takewhile(lambda tokens: len(set(tokens)) == 1, zip(*sequences, strict=False))
    return len(list(agreeing))


def reply_logits(model: Any, prompts: Sequence[Tokens], replies: Sequence[Tokens]) -> list[torch.Tensor]:
    """For each prompt, the logits at each token of its reply.

    A scenario's prompts share their context, which is most of their length, so that is read only once.
    """
    shared = min(_shared_length(prompts), min(map(len, prompts)) - 1)
    cache = None
    if shared:
        context = torch.tensor([prompts[0][:shared]], device=model.device)
        cache = model(input_ids=context, use_cache=True, logits_to_keep=1).cache
        cache.batch_repeat_interleave(len(prompts))
    rests = [torch.tensor([*prompt[shared:], *reply[:-1]]) for prompt, reply in zip(prompts, replies, strict=True)]
    # Padding comes last, where no real token can attend to it.
    batch = pad_sequence(rests, batch_first=True).to(model.device)
    first = min(map(len, prompts)) - shared - 1
    logits = model(input_ids=batch, cache=cache, logits_to_keep=batch.shape[1] - first).logits.float()
    return [
        own[len(rest) - len(reply) - first : len(rest) - first]
        for own, rest, reply in zip(logits, rests, replies, strict=True)
    ]

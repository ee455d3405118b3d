"""What a method is given: English alone. Scenarios and single-query problems both take this shape."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field

from curate.core.items import Row
from curate.core.options import Options
from curate.files.templates import render
from curate.llm.chat import Ask, Message, Reply, user

Choice = bool | int | None
"""Yes or no, the index of an option, or no answer."""

Method = Literal[
    "vanilla",
    "self-consistency",
    "logic-lm",
    "beliefbank",
    "logicvault",
    "no-repair",
    "no-revision",
    "no-verification",
    "pairwise",
    "no-vault",
]


class MethodOptions(Options):
    method: Method = Field("vanilla", description="How the model is asked. The last five are LogicVault's ablations.")
    samples: int = Field(5, ge=1, description="For self-consistency: how many replies vote.")
    sample_temperature: float = Field(0.7, ge=0, description="For self-consistency.")
    repairs: int = Field(3, ge=0, description="For LogicVault and logic-lm: the most repairs of one reply.")
    fallback: Literal["keep", "abstain"] = Field("keep", description="For an answer that LogicVault could not repair.")


@dataclass(frozen=True)
class Question:
    text: str
    prompt: str
    """The question with all that it is asked about."""
    read: Callable[[Reply], Choice]
    statements: Sequence[str]
    """What a solver would have to settle: the query, or each option."""
    decide: Callable[[Sequence[str]], Choice]
    """From the solver's verdict on each of `statements` to the answer."""
    options: Sequence[str] = ()


@dataclass(frozen=True)
class Quiz:
    premises: Sequence[str]
    background: Sequence[str]
    """The premises that answers are held against: a scenario's definitions, or all of a problem's passage."""
    questions: Sequence[Question]
    ask: Ask
    options: MethodOptions
    prompts: Mapping[str, str]
    setting: str = ""

    def message(self, name: str, /, **values: Any) -> Message:
        return user(render(self.prompts[f"{name}.jinja"], **values).strip())


@dataclass(frozen=True)
class Outcome:
    answers: Sequence[Choice]
    unparsable: bool
    work: Row
    """Counts and seconds, which become columns of the scores."""

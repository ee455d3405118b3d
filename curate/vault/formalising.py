"""From English to formulas, by a model: extract the claims, translate each, and read it back."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

from curate.files.templates import render
from curate.llm.answers import read_yes_no
from curate.llm.chat import Message, Reply, assistant, user
from curate.logic.fol import Formula, FormulaError, parse_formula, read_back
from curate.vault.ontology import Ontology

Chat = Callable[[Sequence[Message]], Awaitable[Reply]]
"""Any chat model. A `curate.llm.chat.Ask` is one."""

PROMPTS = Path(__file__).with_name("prompts")
MOST_CLAIMS = 12
_TRIES = 3
_MOST_LINES = 20
_LONGEST_TEXT = 1_000_000  # characters of a reply or a claim; a prompt has to hold it
_MARKER = re.compile(r"^(?:[-*•]|\d{1,3}[.)]|claim ?\d{0,3}:)\s+", re.IGNORECASE)
_LABEL = re.compile(r"^(?:formula|fol|translation|answer)\s*:", re.IGNORECASE)


def read_claims(reply: Reply) -> list[str]:
    """The list's entries, or else the reply's lines."""
    lines = [line.strip() for line in reply.text.splitlines()]
    lines = lines[:-1] if reply.status == "truncated" else lines
    listed = [_MARKER.sub("", line) for line in lines if _MARKER.match(line)] or lines
    return [line for line in dict.fromkeys(listed) if not _says_nothing(line) and line[-1] != ":"]


def _says_nothing(line: str) -> bool:
    """A weak model answers the question again, and "Yes" would pass both as a claim and as a proposition."""
    return _LABEL.sub("", line).strip(" .*`").lower() in ("", "none", "yes", "no", "true", "false")


def read_formula(text: str) -> Formula:
    """The first line that is a formula, without its code marks or label. Raises `FormulaError`."""
    lines = [line for line in text.splitlines()[:_MOST_LINES] if line.strip() and not line.lstrip().startswith("```")]
    errors = []
    for line in [line for line in lines if not _says_nothing(line)] or [""]:
        try:
            return parse_formula(_LABEL.sub("", line.strip(" *")).strip(" *`$").removesuffix("."))
        except FormulaError as error:
            errors.append(error)
    raise errors[0]


class Formaliser:
    """Talks to the model, and counts the seconds that each stage takes."""

    def __init__(self, chat: Chat, prompts: Mapping[str, str], setting: str = "") -> None:
        self._chat, self._prompts, self._setting = chat, prompts, setting
        self.seconds: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        started = perf_counter()
        try:
            yield
        finally:
            self.seconds[stage] += perf_counter() - started

    def prompt(self, name: str, /, **values: Any) -> Message:
        return user(render(self._prompts[f"{name}.jinja"], setting=self._setting, **values).strip())

    async def ask(self, stage: str, messages: Sequence[Message]) -> Reply:
        with self.timing(stage):
            return await self._chat(list(messages))

    async def claims(self, query: str, reply: str) -> list[str]:
        if not reply.strip() or len(reply) > _LONGEST_TEXT:
            return []
        return read_claims(await self.ask("extract", [self.prompt("extract", query=query, reply=reply)]))

    async def translate(self, claim: str, ontology: Ontology, verify: bool) -> Formula | None:
        """A formula that parses and, if `verify`, reads back as the claim. None if three tries give none."""
        if len(claim) > _LONGEST_TEXT:
            return None
        messages = [self.prompt("translate", claim=claim, symbols=ontology.symbols(claim))]
        for _ in range(_TRIES):
            reply = await self.ask("translate", messages)
            try:
                formula = ontology.aligned(read_formula(reply.text))
            except FormulaError as error:
                objection = self.prompt("retranslate", error=str(error), reading=None)
            else:
                if reply.status != "ok":
                    return None  # the start of a formula can be a formula
                if not verify or await self._same(claim, read_back(formula)):
                    return formula
                objection = self.prompt("retranslate", error=None, reading=read_back(formula))
            messages += [assistant(reply.text), objection]
        return None

    async def _same(self, claim: str, reading: str) -> bool:
        reply = await self.ask("read_back", [self.prompt("compare", claim=claim, reading=reading)])
        return read_yes_no(reply) is True

"""Proposing with a model that is run elsewhere: prompts go out and replies come back, in rounds."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self

from curate.errors import InputError
from curate.files.arguments import Paths, paths
from curate.files.atomic import replacing
from curate.llm.chat import Ask
from curate.llm.exchange import Exchange
from curate.llm.models import Models
from curate.llm.settings import ModelSettings
from curate.llm.usage import Usage

_UNNAMED = "unnamed"


class Rounds:
    """Stands in for `Models`. Each round runs every job from its start, so it needs the replies of all earlier ones."""

    concurrency = 1

    def __init__(self, exchange: Exchange, replies: Sequence[Path], out: Path | None) -> None:
        self.usage = Usage()
        self.default_model = None if replies else _UNNAMED
        """The first round stores nothing, so it need not know who will answer."""
        self._exchange, self._out = exchange, out

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        pass

    def ask(self, name: str) -> Ask:
        return partial(self._exchange, model=None if name == _UNNAMED else name)

    def describe(self, name: str) -> dict[str, Any]:
        return {"model": name, "replies": "imported"}

    @property
    def prompts(self) -> int:
        return self._exchange.exported

    def advice(self) -> str:
        """What to do about the jobs that wait. Without a file to export their prompts to, they are an error."""
        self._exchange.warn_of_unused(unless_under=0.5)  # spare attempts leave some over
        if self._out is None:
            raise InputError(
                "Some prompts have no reply yet, so nothing was stored. Give the replies of every round, or add "
                "--export-prompts FILE to write the prompts of the next."
            )
        return (
            f"Wrote {self.prompts:,} unanswered prompts to {self._out}.\n"
            'Give replies as lines of {"id": ..., "reply": ...}: run this again with --model NAME, and with '
            "--replies FILE for this round and each earlier one."
        )


@contextmanager
def model_source(
    settings: ModelSettings, cache: Path, export_prompts: Path | str | None, replies: Paths
) -> Iterator[Models | Rounds]:
    """The way to the models: their servers, or files if any is named."""
    out, answered = Path(export_prompts) if export_prompts else None, paths(replies)
    if not out and not answered:
        yield Models(settings, cache)
        return
    if settings.dry_run:
        raise InputError("--dry-run does not go with --export-prompts or --replies, which send nothing anyway.")
    if out and any(out.resolve() == path.resolve() for path in answered):
        raise InputError(f"{out} holds replies. Export the prompts to another file.")
    with ExitStack() as stack:
        file = None
        if out:
            file = stack.enter_context(stack.enter_context(replacing(out)).open("w", encoding="utf-8", newline="\n"))
        yield Rounds(stack.enter_context(closing(Exchange(answered, file))), answered, out)

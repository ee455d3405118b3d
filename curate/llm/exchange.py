"""Prompts out and replies in, as JSON Lines, for models that are run elsewhere."""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

from curate.errors import InputError
from curate.files.canonical import digest, to_json
from curate.files.tables import Row, read_table
from curate.llm.chat import Message, Reply
from curate.llm.failures import CallFailed
from curate.llm.replies import FINISH_REASONS, read_completion
from curate.progress import log

_ALIASES = {"id": ["custom_id"], "reply": ["response", "completion", "output"]}


class Unanswered(CallFailed):
    """No reply to the prompt has been imported yet."""


class Exchange:
    """An `Ask` that answers from imported replies. A prompt that has none fails, and goes to `unanswered` once."""

    def __init__(self, replies: Sequence[Path | str], unanswered: TextIO | None = None) -> None:
        self.exported = 0
        self._unanswered = unanswered
        self._db = sqlite3.connect("", check_same_thread=False)  # a temporary file, as there can be millions
        self._db.execute("CREATE TABLE prompts (id TEXT PRIMARY KEY, completion TEXT, used INTEGER DEFAULT 0)")
        for path in replies:
            optional = ["finish_reason", "reasoning", "refusal"]
            rows = read_table(path, ["id", "reply"], optional, aliases=_ALIASES)
            taken = Counter(map(self._take, rows))
            if not taken[True] or taken[False]:
                log.warning(f"{path}: {taken[True]:,} row(s) have a reply, and {taken[False]:,} have none.")

    def _take(self, row: Row) -> bool:
        """Store the row's reply, and say whether it has one."""
        if isinstance(row.values.get("reply"), list | dict):
            raise InputError(f"{row.where}: `reply` must be the text that the model wrote.")
        if not (row["reply"] or row["refusal"] or row["finish_reason"]):
            return False  # a cell that was never filled in is no wrong answer
        if not row["id"]:
            raise InputError(f"{row.where}: the reply has no `id`. Copy its prompt's.")
        if (ending := row["finish_reason"].lower() or "stop") not in FINISH_REASONS:
            raise InputError(f"{row.where}: finish_reason '{ending}' is none of: {', '.join(FINISH_REASONS)}.")
        message = {"content": row["reply"], "reasoning": row["reasoning"], "refusal": row["refusal"]}
        completion = to_json({"choices": [{"message": message, "finish_reason": ending}]})
        if self._completion(row["id"]) not in (None, completion):
            raise InputError(f"{row.where}: a second, different reply to {row['id']}. Import one model at a time.")
        self._db.execute("INSERT OR IGNORE INTO prompts (id, completion) VALUES (?, ?)", (row["id"], completion))
        return True

    def _completion(self, id: str) -> str | None:
        found = self._db.execute("SELECT completion FROM prompts WHERE id = ?", (id,)).fetchone()
        return found[0] if found else None

    async def __call__(
        self,
        messages: Sequence[Message],
        repeat: int = 0,
        *,
        schema: Mapping[str, Any] | None = None,
        temperature: float | None = None,
        model: str | None = None,
    ) -> Reply:
        """`model` is exported with the prompt, to say who should answer it. It is no part of the id."""
        request = {"messages": list(messages), "repeat": repeat, "schema": schema, "temperature": temperature}
        id = f"p-{digest(request)[:24]}"  # the prefix keeps a spreadsheet from reading it as a number
        if completion := self._completion(id):
            self._db.execute("UPDATE prompts SET used = 1 WHERE id = ?", (id,))
            try:
                return read_completion(completion, id)
            except ValueError:
                raise CallFailed(f"The imported reply to {id} ended in an error.") from None
        if self._unanswered and self._db.execute("INSERT OR IGNORE INTO prompts VALUES (?, NULL, 1)", (id,)).rowcount:
            line = {
                "id": id,
                **{key: value for key, value in (request | {"model": model}).items() if value is not None},
            }
            self._unanswered.write(to_json(line) + "\n")
            self.exported += 1
        await asyncio.sleep(0)  # lets the sample's other independent calls be made before this failure ends it
        raise Unanswered(f"No reply to the prompt {id} was imported.")

    def warn_of_unused(self, unless_under: float = 0) -> None:
        """`unless_under` is the share of the replies that may go unused without a word."""
        (replies,) = self._db.execute("SELECT count(completion) FROM prompts").fetchone()
        unused, example = self._db.execute("SELECT count(*), min(id) FROM prompts WHERE NOT used").fetchone()
        if unused > unless_under * replies:
            log.warning(
                "%s imported replies, such as %s, answer no prompt of this run. "
                "Give the same task, options, prompts and draw as for the export.",
                f"{unused:,}",
                example,
            )

    def close(self) -> None:
        self._db.close()

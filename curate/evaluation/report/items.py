"""The samples that a report lists, as plain text."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from curate.analysis.figures import value_name
from curate.core.tasks import BASELINE
from curate.evaluation.records import Record
from curate.evaluation.summary import TaskResults
from curate.graph.sql import literal

_LONGEST_TEXT = 20_000
_BASELINE_SHARE = 10  # a baseline has no replies to read, so a tenth as many of its samples will do


@dataclass(frozen=True)
class Listed:
    task: str
    model: str
    id: str
    outcome: str
    facets: Mapping[str, str]
    gold: str
    answer: str
    scores: str
    turns: list[tuple[str, str]]
    """Who spoke, and what they said."""


def list_items(results: TaskResults, most: int) -> Iterator[Listed]:
    """A fixed draw from each run that takes from every outcome in turn, so that rare ones are there to read."""
    for run, scored in zip(results.runs, results.scores.runs, strict=True) if most else ():
        count = -(-most // _BASELINE_SHARE) if run.plan.model.startswith(BASELINE) else most
        drawn = results.scores.sql(f"""
            SELECT {results.outcome_sql}, min_by(position, hash(id), {min(count, 999_999)})
            FROM scores WHERE run = {literal(scored.label)} GROUP BY ALL ORDER BY ALL
        """)
        outcomes = {position: outcome for outcome, positions in drawn for position in positions}
        rounds = zip_longest(*(positions for _, positions in drawn))
        chosen = [position for turn in rounds for position in turn if position is not None][:count]
        shown = results.task.breakdowns
        for position, record in run.records(chosen):
            sample = record.sample
            yield Listed(
                task=run.plan.task,
                model=scored.label,
                id=sample.id,
                outcome=outcomes[position],
                facets={name: value_name(at) for name, at in sample.facets.items() if shown is None or name in shown},
                gold=_text(sample.target.get("answer", sample.target)),
                answer=_text((record.output or {}).get("answer", record.output)),
                scores=_text({name: at for name, at in record.scores.items() if at is not None}, ", "),
                turns=[(role, _clipped(text)) for role, text in _turns(record)],
            )


def _turns(record: Record) -> Iterator[tuple[str, str]]:
    """Each call's messages and reply, without those that a conversation repeats from its earlier calls."""
    histories: list[list[str]] = []
    if not record.calls:
        yield "input", _text(record.sample.input)
    for call in record.calls:
        texts = [message["content"] for message in call.messages]
        known = max((len(history) for history in histories if texts[: len(history)] == history), default=0)
        for place, message in enumerate(call.messages[known:]):
            role = "prompt" if message["role"] == "user" else message["role"]
            yield (f"{role}, continuing" if known and not place else role), message["content"]
        if reply := call.reply:
            histories.append([*texts, reply.text])
            if reply.reasoning:
                yield "reasoning", reply.reasoning
            yield "reply" if reply.status == "ok" else f"reply, {reply.status}", reply.text
    if record.error:
        yield "error", record.error


def _text(value: Any, separator: str = "\n") -> str:
    if isinstance(value, dict):
        return _clipped(separator.join(_lines(value)))
    return _clipped(_flat(value))


def _lines(fields: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _lines(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}: {_flat(value)}"


def _flat(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        return " | ".join(value)
    if isinstance(value, float):
        return f"{value:.4g}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value_name(value)


def _clipped(text: str) -> str:
    if len(text) <= _LONGEST_TEXT:
        return text
    half = _LONGEST_TEXT // 2
    return f"{text[:half]}\n[… {len(text) - 2 * half:,} characters are left out …]\n{text[-half:]}"

"""What was right and wrong in a stored sample, and which replies could not be read."""

import json
from dataclasses import dataclass, replace
from typing import Any

from curate.analysis.figures import value_name
from curate.core.tasks import Mark, Task
from curate.evaluation.records import Examiner, Record
from curate.evaluation.store import Run

_TOO_MANY_UNREAD = 0.02
_EXAMPLES, _RECORDS_SEARCHED, _LONGEST_EXAMPLE = 3, 30, 90


def marking_measure(task: Task[Any]) -> str:
    """The measure by which a sample is right or wrong."""
    return task.marked_by or next(iter(task.measures))


def marks_of(examiner: Examiner, record: Record) -> list[Mark]:
    """The task's marks, or else one made of the `answer` of its output and of its target."""
    if record.output is None:
        return []
    task, sample, output = examiner.task, record.sample, record.output
    replies = {call.messages[-1]["content"]: call.reply.text for call in reversed(record.calls) if call.reply}
    marks = list(task.marks(sample, output, examiner.options, replies))
    if not marks:
        name = marking_measure(task)
        value, best = record.scores.get(name), task.measures[name].higher_is_better
        answer = None if output.get("unparsable") else _text(output.get("answer", output))
        gold = _text(sample.target.get("answer", sample.target))
        marks = [Mark("", answer, gold, None if value is None else value == best)]
    if len(marks) == len(replies) == 1:
        return [replace(marks[0], reply=next(iter(replies.values())))]
    return marks


def _text(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        return " | ".join(value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value_name(value)


@dataclass(frozen=True)
class Unread:
    """A run's samples with a reply in which no answer was found."""

    count: int
    samples: int
    examples: list[str]

    def warning(self) -> str:
        """Empty unless they are enough to move the scores."""
        if self.count <= _TOO_MANY_UNREAD * self.samples:
            return ""
        such = f", such as {'; '.join(f'“{text}”' for text in self.examples)}" if self.examples else ""
        return (
            f"Warning: {self.count:,} of {self.samples:,} samples ({self.count / self.samples:.0%}) have an "
            f"unparsable reply{such}. The scores count them as giving no answer."
        )


def unread_in(run: Run, samples: int) -> Unread:
    positions, examiner = run.unparsable_positions(), Examiner(run.plan)
    examples: dict[str, None] = {}
    for _, record in run.records(positions[:_RECORDS_SEARCHED]):
        texts = [call.reply.text for call in record.calls if call.reply]
        if len(texts) > 1:
            texts = [mark.reply for mark in marks_of(examiner, record) if mark.answer is None and mark.reply]
        examples |= dict.fromkeys(map(_short, texts))
    return Unread(len(positions), samples, list(examples)[:_EXAMPLES])


def _short(text: str) -> str:
    line, half = " ".join(text.split()), _LONGEST_EXAMPLE // 2
    return line if len(line) <= _LONGEST_EXAMPLE else f"{line[:half]} … {line[-half:]}"

"""The samples that a report lists, as plain text."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import zip_longest

from curate.analysis.figures import value_name
from curate.core.scores import Measure, Value
from curate.core.tasks import BASELINE, Mark
from curate.evaluation.marking import marks_of
from curate.evaluation.records import Examiner, Record
from curate.evaluation.summary import TaskResults, headline
from curate.graph.sql import literal

_LONGEST_TEXT, _LONGEST_IN_MARK = 20_000, 600
_BASELINE_SHARE = 10  # a baseline has no replies to read, so a tenth as many of its samples will do


@dataclass(frozen=True)
class Listed:
    task: str
    model: str
    id: str
    outcome: str
    """In the task's own words."""
    tone: str
    """The same as one of `OUTCOMES`, for its colour."""
    gist: str
    facets: Mapping[str, str]
    scores: str
    marks: Sequence[Mark]
    explanation: str
    turns: list[tuple[str, str]]
    """Who spoke, and what they said."""
    suspect: bool
    example: bool
    """It stands in its task's section, for where this model goes wrong."""


def list_items(results: TaskResults, most: int, suspects: Set[str]) -> Iterator[Listed]:
    """A fixed draw from each run that takes from every outcome in turn, so that rare ones are there to read."""
    task = results.task
    for run, scored in zip(results.runs, results.scores.runs, strict=True) if most else ():
        is_model, examiner = not run.plan.model.startswith(BASELINE), Examiner(run.plan)
        outcomes = _drawn(results, scored.label, most if is_model else -(-most // _BASELINE_SHARE))
        example = next((at for at, outcome in outcomes.items() if outcome in ("wrong", "partly right")), None)
        for position, record in run.records(outcomes):
            sample, marks = record.sample, [_short(mark) for mark in marks_of(examiner, record)]
            facets = [name for name in sample.facets if task.breakdowns is None or name in task.breakdowns]
            scores = {task.measures[name]: record.scores.get(name) for name in headline(task.measures)}
            yield Listed(
                task=run.plan.task,
                model=scored.label,
                id=sample.id,
                outcome=results.outcome_name(outcomes[position]),
                tone=outcomes[position],
                gist=_gist(marks) or record.error,
                facets={name.replace("_", " "): value_name(sample.facets[name]) for name in facets},
                scores=" · ".join(_score(measure, value) for measure, value in scores.items() if value is not None),
                marks=marks,
                explanation=_clipped(_wrong_first(sample.explanation, marks)),
                turns=[(role, _clipped(text)) for role, text in _turns(record)],
                suspect=sample.id in suspects,
                example=is_model and position == example,
            )


def _drawn(results: TaskResults, label: str, count: int) -> dict[int, str]:
    """The outcome at each drawn position."""
    drawn = results.scores.sql(f"""
        SELECT {results.outcome_sql}, min_by(position, hash(id), {min(count, 999_999)})
        FROM scores WHERE run = {literal(label)} GROUP BY ALL ORDER BY ALL
    """)
    rounds = zip_longest(*([(position, outcome) for position in positions] for outcome, positions in drawn))
    return dict([entry for turn in rounds for entry in turn if entry][:count])


def _score(measure: Measure, value: Value) -> str:
    if not isinstance(value, int | float):
        return f"{measure.title}: {value}"
    return f"{measure.title}: {value:.0%}" if measure.share else f"{measure.title}: {value:.4g}"


def _gist(marks: Sequence[Mark]) -> str:
    """One line for a sample that is folded."""
    judged = [mark for mark in marks if mark.right is not None]
    wrong = [mark for mark in judged if not mark.right]
    if len(judged) == 1:
        answer = f"Answered {judged[0].answer}" if judged[0].answer is not None else "No answer found"
        return f"{answer}; the gold answer is {judged[0].gold}" if wrong else answer
    if wrong:
        return f"{len(wrong)} of {len(judged)} wrong. “{wrong[0].question}”: {wrong[0].answer or 'no answer found'}"
    return f"None of {len(judged)} wrong" if judged else ""


def _wrong_first(explanation: str, marks: Sequence[Mark]) -> str:
    """Where each question has a paragraph that starts with it, those of the wrong answers come first."""
    wrong = [mark.question for mark in marks if mark.right is False]

    def is_of_wrong(paragraph: str) -> bool:
        return any(question.endswith(paragraph.partition("\n")[0]) for question in wrong)

    return "\n\n".join(sorted(explanation.split("\n\n"), key=is_of_wrong, reverse=True))


def _short(mark: Mark) -> Mark:
    answer = mark.answer and _clipped(mark.answer, _LONGEST_IN_MARK)
    return replace(mark, answer=answer, gold=_clipped(mark.gold), reply=_clipped(mark.reply, _LONGEST_IN_MARK))


def _turns(record: Record) -> Iterator[tuple[str, str]]:
    """Each call's messages and reply, without those that a conversation repeats from its earlier calls."""
    histories: list[list[str]] = []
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


def _clipped(text: str, longest: int = _LONGEST_TEXT) -> str:
    if len(text) <= longest:
        return text
    half = longest // 2
    return f"{text[:half]}\n[… {len(text) - 2 * half:,} characters are left out …]\n{text[-half:]}"

"""A release's single-turn tasks for lm-evaluation-harness.

The task files, which `release/harness.py` writes, hold no code. They name this module's functions, which stay
importable for every release made so far.
"""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from curate.core.tasks import Draw, Sample
from curate.errors import CurateError
from curate.evaluation.drawing import draw_samples
from curate.evaluation.plan import Plan, plan_task
from curate.evaluation.records import Examiner
from curate.files.canonical import to_json
from curate.llm.chat import Reply
from curate.llm.replies import split_reasoning
from curate.workers import run_async
from curate.workspace.releases import OpenedRelease


def documents(curate_task: str, config_source: str, curate_options: dict[str, Any] | None = None, **_: object) -> Any:
    """The task's samples. The harness passes the task file's own path as `config_source`, and `--metadata` too."""
    import datasets

    release = OpenedRelease(Path(config_source).absolute().parent.parent)
    plan = plan_task(release, curate_task, Draw(), curate_options)
    examiner, rows = Examiner(plan), []
    plan_json = plan.model_dump_json(exclude={"prompts"})
    for _position, sample in draw_samples(release, plan):
        calls = run_async(examiner.replay(sample, Reply(""))).calls
        roles = [message["role"] for call in calls for message in call.messages]
        if roles not in (["user"], ["system", "user"]):
            raise CurateError(f"{curate_task} is not single-turn under these options. Use `curate eval` or Inspect AI.")
        texts = {message["role"]: message["content"] for message in calls[0].messages}
        rows.append(
            {"system": texts.get("system", ""), "prompt": texts["user"], "target": to_json(sample.target)}
            | {"sample": to_json(sample), "plan": plan_json}
        )
    return {"test": datasets.Dataset.from_list(rows)}


@lru_cache
def _examiner(plan: str) -> Examiner:
    return Examiner(Plan.model_validate_json(plan))


def score(document: dict[str, str], results: Sequence[str | None]) -> dict[str, tuple[float, float]]:
    """The value and weight of each measure that the sample counts for."""
    text, reasoning, unfinished = split_reasoning(results[0] or "")
    examiner = _examiner(document["plan"])
    reply = Reply(text, "truncated" if unfinished else "ok", reasoning)
    return examiner.weighted(run_async(examiner.replay(Sample(**json.loads(document["sample"])), reply)))


def weighted_mean(scores: Iterable[Sequence[float]]) -> float:
    pairs = list(scores)
    return sum(value * weight for value, weight in pairs) / sum(weight for _, weight in pairs)

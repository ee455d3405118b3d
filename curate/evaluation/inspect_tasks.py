"""Every installed family's tasks for Inspect AI, which imports this module through an entry point.

inspect eval curate/TASK -T release=DIR --model ...
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import inspect_ai
from inspect_ai import model as chat
from inspect_ai.dataset import Sample as InspectSample
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import registry_info

from curate.core import registry
from curate.core.tasks import Sample
from curate.errors import InputError
from curate.evaluation.drawing import draw_samples
from curate.evaluation.plan import Plan
from curate.evaluation.records import Examiner
from curate.evaluation.request import Selection, plan_tasks
from curate.llm.chat import Message, Reply
from curate.llm.replies import split_reasoning
from curate.progress import log
from curate.workspace.releases import open_release

_ROLES = {"system": chat.ChatMessageSystem, "user": chat.ChatMessageUser, "assistant": chat.ChatMessageAssistant}


def _reply(output: chat.ModelOutput) -> Reply:
    text, reasoning, unfinished = split_reasoning(output.completion)
    if output.stop_reason == "content_filter":
        return Reply(text, "refused", reasoning)
    cut = unfinished or output.stop_reason in ("max_tokens", "model_length")
    return Reply(text, "truncated" if cut else "ok", reasoning)


@solver
def conversation(plan: dict[str, Any]) -> Solver:
    """Run the task's own conversation, with Inspect's model as its `Ask`."""
    examiner = Examiner(Plan.model_validate(plan))

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        async def ask(
            messages: Sequence[Message],
            repeat: int = 0,
            *,
            schema: Mapping[str, Any] | None = None,
            temperature: float | None = None,
        ) -> Reply:
            sent: list[Any] = [_ROLES[message["role"]](content=message["content"]) for message in messages]
            config = chat.GenerateConfig(temperature=temperature)
            if schema is not None:
                config.extra_body = {
                    "response_format": {"type": "json_schema", "json_schema": {"name": "output", "schema": schema}}
                }
            if repeat:
                config.cache = False  # Inspect's cache knows no repeats, and would give one sample for all
            output = await chat.get_model().generate(sent, config=config)
            state.messages, state.output = [*sent, output.message], output
            return _reply(output)

        record = await examiner.converse(Sample(**state.metadata["sample"]), ask)
        state.store.set(
            "scored", {"status": record.status, "output": record.output, "weighted": examiner.weighted(record)}
        )
        return state

    return solve


@metric
def measures() -> Metric:
    """Each measure's weighted mean and its interval, as `curate eval` gives them."""

    def compute(scores: list[SampleScore]) -> dict[str, float]:
        from curate.analysis.statistics import estimate

        columns: dict[str, list[tuple[float, str, float]]] = {}
        for score in scores:
            scored = score.score.metadata or {}
            for name, (value, weight) in scored["weighted"].items():
                columns.setdefault(name, []).append((value, scored["cluster"], weight))
        found: dict[str, float] = {}
        for name, rows in columns.items():
            mean = estimate(*zip(*rows, strict=True))
            parts = {name: mean.value, f"{name}_low": mean.low, f"{name}_high": mean.high}
            found |= {key: value for key, value in parts.items() if value is not None}
        return found

    return compute


@scorer(metrics=[measures()])
def task_scores() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        sample = Sample(**state.metadata["sample"])
        scored = {**state.store.get("scored"), "cluster": sample.block or sample.cluster}
        values = {name: value for name, (value, _) in scored["weighted"].items()}
        return Score(value=values, answer=str(scored["output"]), explanation=scored["status"], metadata=scored)

    return score


def _register(name: str, summary: str) -> None:
    def make(
        release: str = "",
        split: str = "test",
        limit: int | None = None,
        seed: int = 0,
        prompts: str = "",
        **kwargs: Any,
    ) -> inspect_ai.Task:
        if not release:
            raise InputError("Name the release: -T release=FOLDER, or -T release=OWNER/NAME@v1.0.0.")
        opened = open_release(release)
        files = [Path(prompts)] if prompts else []
        selection = Selection(tasks=[name], options=kwargs, prompts=files, split=split, limit=limit, seed=seed)
        (plan,) = plan_tasks(opened, selection, None)
        # Inspect wants an input to show, though the solver makes the prompts.
        samples = [
            InspectSample(
                id=sample.id, input=str(sample.input), target=str(sample.target), metadata={"sample": vars(sample)}
            )
            for _, sample in draw_samples(opened, plan)
        ]
        return inspect_ai.Task(
            dataset=samples,
            solver=conversation(plan.model_dump(mode="json")),
            scorer=task_scores(),
            config=chat.GenerateConfig(temperature=0),
            epochs=inspect_ai.Epochs(1, []),
            metadata={"release": plan.release, "fingerprint": plan.fingerprint},
        )

    make.__doc__ = summary
    # Inspect adds the package's name itself, but not in an editable install of a distribution that has another name.
    prefixed = registry_info(conversation).name.startswith("curate/")
    inspect_ai.task(name=name if prefixed else f"curate/{name}")(make)


for _family in registry.family_names():
    try:
        _tasks = registry.family(_family).tasks
    except Exception as error:  # one broken package must not hide the other families' tasks
        log.warning("The family %s could not be loaded: %s", _family, error)
        continue
    for _name, _task in _tasks.items():
        _register(_name, _task.summary)

"""Names that tell runs apart in a table, with as few words as will do."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from curate.evaluation.plan import Plan
from curate.evaluation.store import Run


def settings_of(plan: Plan) -> dict[str, str]:
    """How a plan departs from its task's defaults, in words."""
    fields = plan.load_task().options.model_fields
    found = {
        name: value
        for name, value in plan.options.items()
        if name not in fields or _text(value) != _text(fields[name].get_default(call_default_factory=True))
    }
    found |= {
        "prompts": ", ".join(plan.own_prompts) or None,
        "split": plan.draw.split if plan.draw.split != "test" else None,
        "where": plan.draw.where,
        "limit": plan.draw.limit,
        "seed": plan.draw.seed or None,
        "shard": "{}/{}".format(*plan.shard) if plan.shard else None,
    }
    return {name: f"{name.replace('_', '-')}={_text(value)}" for name, value in found.items() if value is not None}


def label_runs(runs: Sequence[Run]) -> list[str]:
    """Each run's model, with the settings in which the runs of its task differ."""
    settings = [settings_of(run.plan) for run in runs]
    labels = []
    for run, own in zip(runs, settings, strict=True):
        peers = [other for peer, other in zip(runs, settings, strict=True) if peer.plan.task == run.plan.task]
        words = [text for name, text in own.items() if any(other.get(name) != text for other in peers)]
        same_model = [
            peer.plan for peer in runs if (peer.plan.task, peer.plan.model) == (run.plan.task, run.plan.model)
        ]
        for name, value in _model_settings(run.plan).items():
            if any(_model_settings(plan).get(name) != value for plan in same_model):
                words.append(f"{name}={_text(value)}")
        if run.plan.twin_of and any(peer.plan.fingerprint == run.plan.twin_of for peer in runs):
            words.append("twin")
        labels.append(run.plan.model + (f" ({', '.join(words)})" if words else ""))
    uses = Counter((run.plan.task, label) for run, label in zip(runs, labels, strict=True))
    names = Counter(run.name for run in runs)
    return [
        label if uses[run.plan.task, label] == 1 else run.name if names[run.name] == 1 else str(run.folder)
        for run, label in zip(runs, labels, strict=True)
    ]


def _model_settings(plan: Plan) -> dict[str, Any]:
    settings = dict(plan.model_settings)
    sampling = settings.pop("sampling", {})
    return {**settings, **sampling}


def _text(value: Any) -> str:
    if isinstance(value, dict) and "sha256" in value:
        return str(value.get("file"))
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    return value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False)

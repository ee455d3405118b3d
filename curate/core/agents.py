"""What every proposer that runs an agent pipeline needs."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import Field

from curate.core.context import Context
from curate.core.items import Provenance
from curate.core.options import InputFile, Options

if TYPE_CHECKING:
    from curate.llm.pipeline import Outcome, Pipeline, Values


class PipelineOptions(Options):
    pipeline: InputFile | None = Field(None, description="Your copy of the pipeline's file in `agents/`.")


async def ask_agents(
    pipeline: Pipeline, inputs: Values, context: Context, base: Provenance, repeat: int = 0
) -> tuple[Outcome, Provenance]:
    """Take one item through the pipeline. Its provenance is `base`, with the pipeline, the models and their calls."""
    outcome = await pipeline.run(inputs, context.ask, context.model, repeat)
    source = {**base.source, "pipeline": pipeline.name, "pipeline_fingerprint": pipeline.fingerprint}
    models = ", ".join(public_name(model, context) for model in outcome.models)
    return outcome, replace(base, text_by="model", source=source, model=models, calls=tuple(outcome.calls))


def public_name(model: str, context: Context) -> str:
    """What provenance calls a model that was asked. The name that the user gave can be a profile's, or a path."""
    return str(context.models_used[model]["model"])

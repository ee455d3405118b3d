"""The settings of training, apart from the code that needs torch."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from curate.core.options import Options

Format = Literal["sft", "rl"]
CHECKPOINT = "checkpoint.pt"


class LocoSettings(Options):
    loss: Literal["semantic", "plain"] = Field("semantic", description="`plain` is the control: gold answers alone.")
    weight: PositiveFloat = Field(0.5, description="How much the semantic loss counts beside the usual one.")
    epochs: PositiveInt = Field(1, description="Passes over the scenarios.")
    limit: PositiveInt | None = Field(None, description="Train on only this many scenarios.")
    batch_size: PositiveInt = Field(4, description="Scenarios for each step.")
    learning_rate: PositiveFloat = Field(3e-4, description="At its peak. It falls to zero by the last step.")
    rank: PositiveInt = Field(16, description="The rank of the LoRA adapters.")
    seed: int = Field(0, description="Seeds the adapters and the order of the scenarios.")

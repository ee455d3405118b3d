"""What to mine, and what to mine with."""

import os
from typing import Literal, Self

from pydantic import BaseModel, ByteSize, ConfigDict, Field, field_validator, model_validator

from curate.logic.rules import TEMPLATES, Template

MIN_MEMORY = 200_000_000
DEFAULT_TEMPLATES: tuple[Template, ...] = tuple(template for template in TEMPLATES if template != "negated_chain")


class MiningSettings(BaseModel):
    """Everything that decides the result."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    templates: tuple[Template, ...] = Field(DEFAULT_TEMPLATES, min_length=1, description="The kinds of rule to mine.")
    min_support: int = Field(10, ge=1, description="Keep rules that hold for at least this many pairs.")
    min_confidence: float = Field(0.6, ge=0, le=1, description="Keep rules that hold for at least this share of pairs.")
    count_reflexive: bool = Field(False, description="Let two variables bind one entity, as AMIE does.")
    examples: int = Field(3, ge=0, le=10_000, description="Example bindings to keep for each rule.")


class Resources(BaseModel):
    """Where the work runs. None of this changes the result."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    memory_limit: ByteSize = Field(
        "4GB",  # type: ignore[assignment]
        description="Memory to use on each machine, such as 4GB. Beyond it, work spills to disk.",
    )
    workers: int | None = Field(None, ge=1, description="Cores to use on each machine. Default: all.")
    executor: Literal["local", "ray"] = Field("local", description="What runs the shards.")
    address: str | None = Field(None, description="A Ray cluster's HOST:PORT, or auto. Default: Ray on this machine.")

    @field_validator("memory_limit")
    @classmethod
    def _enough(cls, limit: ByteSize) -> ByteSize:
        if limit < MIN_MEMORY:
            raise ValueError(f"give at least {MIN_MEMORY // 10**6}MB, with the unit, as in 4GB")
        return limit

    @model_validator(mode="after")
    def _address_needs_ray(self) -> Self:
        if self.address and self.executor != "ray":
            raise ValueError("an address names a Ray cluster, so it needs --executor ray")
        return self

    @property
    def cores(self) -> int:
        available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.workers or available or 1

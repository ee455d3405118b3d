"""The settings of a run's model calls. Each is also a command-line flag."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, PositiveInt, field_validator


class CallSettings(BaseModel):
    """What a profile and a run can both set."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, protected_namespaces=())

    base_url: str | None = Field(None, description="An OpenAI-compatible server. Default: OPENAI_BASE_URL, or OpenAI.")
    temperature: float | None = Field(None, ge=0, description="Default 0; left out where the model refuses it.")
    max_tokens: PositiveInt | None = Field(None, description="The longest reply, in tokens.")
    model_seed: int | None = Field(None, description="The server's sampling seed.")
    extra_body: dict[str, Any] = Field({}, description="Further fields for each request, as a JSON object.")
    concurrency: PositiveInt | None = Field(None, description="Calls at once. Default 16, or 50,000 with --batch.")
    requests_per_minute: PositiveFloat | None = Field(None, description="Send no more requests than this.")
    tokens_per_minute: PositiveFloat | None = Field(None, description="Use no more tokens than this.")
    timeout: PositiveFloat | None = Field(None, description="Seconds from a request to its reply's end. Default 600.")
    retries: int | None = Field(None, ge=0, description="Further tries after a passing fault. Default 5.")

    @field_validator("extra_body")
    @classmethod
    def _leaves_the_call_alone(cls, body: dict[str, Any]) -> dict[str, Any]:
        if taken := sorted(body.keys() & {"model", "messages", "stream", "n"}):
            raise ValueError(f"the client sets {', '.join(taken)} itself")
        return body


class ModelSettings(CallSettings):
    """How a run reaches its models. Budgets count every request that this run sends, answered or not."""

    profiles: Path | None = Field(None, description="A file of named models. Default: ~/.config/curate/models.yaml.")
    budget_calls: int | None = Field(None, ge=0, description="Stop after this many requests, retries too.")
    budget_tokens: int | None = Field(None, ge=0, description="Stop after about this many tokens.")
    budget_cost: float | None = Field(None, ge=0, description="Stop at about this cost, by the profile's prices.")
    batch: bool = Field(False, description="Use the Batch API: cheaper, but each round can take a day.")
    dry_run: bool = Field(False, description="Send nothing. Show the calls, estimated tokens and sample prompts.")

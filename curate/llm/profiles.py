"""Named models in the user's settings file, and what a model's name resolves to."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field

from curate.errors import InputError
from curate.files.folders import config_folder
from curate.llm.settings import CallSettings, ModelSettings

_OPENAI = "https://api.openai.com/v1"
_KEY_VARIABLE = "OPENAI_API_KEY"


class Prices(BaseModel):
    """The price of a million tokens, in the currency of `--budget-cost`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    input: float = Field(ge=0)
    output: float = Field(ge=0)
    batch_factor: float = Field(0.5, ge=0, description="The share of the price that a batched call costs.")


class Profile(CallSettings):
    """A named model."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    model: str | None = Field(None, description="The server's name for the model. Default: the profile's name.")
    revision: str | None = Field(None, description="With the profile's name, identifies the model on any port.")
    api_key_env: str = Field(_KEY_VARIABLE, description="The environment variable that holds the key.")
    prices: Prices | None = None


class _ProfileFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    profiles: dict[str, Profile] = {}


def read_profiles(path: Path | str | None) -> dict[str, Profile]:
    """The profiles in `path`, or else in the user's config folder, which need not have any."""
    if path is None:
        path = config_folder() / "models.yaml"
        if not path.exists():
            return {}
    from curate.files.documents import read_yaml
    from curate.files.validation import validate

    return validate(_ProfileFile, read_yaml(path), str(path)).profiles


@dataclass(frozen=True)
class Target:
    """One model on one server, with a run's settings laid over its profile."""

    name: str
    model: str
    base_url: str
    profile: Profile

    @cached_property
    def address(self) -> str:
        """The server's URL, less any password."""
        url = urlsplit(self.base_url)
        return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"

    @cached_property
    def server(self) -> str:
        """What the cache knows the server by."""
        return f"{self.name}@{self.profile.revision}" if self.profile.revision else self.address

    @cached_property
    def sampling(self) -> dict[str, Any]:
        profile = self.profile
        fields = {
            "temperature": profile.temperature or 0.0,
            "max_tokens": profile.max_tokens,
            "seed": profile.model_seed,
        }
        return {name: value for name, value in (fields | profile.extra_body).items() if value is not None}

    def api_key(self) -> str:
        """The key, which is empty where the server may need none."""
        variable = self.profile.api_key_env
        key = os.environ.get(variable, "").strip()
        if not key and variable != _KEY_VARIABLE:
            raise InputError(f"The environment variable that api_key_env of profile '{self.name}' names is not set.")
        if not key and self.base_url == _OPENAI:
            raise InputError(f"Model '{self.name}' needs {variable}, or --base-url for a server other than OpenAI's.")
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{variable} holds a character that no key has. Copy the key again.")
        return key

    def describe(self) -> dict[str, Any]:
        """What may be published: no key, port or path. Some servers name a model by the path of its weights."""
        is_path = self.model.startswith(("/", ".", "~")) or "\\" in self.model
        description = {"model": PureWindowsPath(self.model).name if is_path else self.model}
        if self.name != self.model:
            description["profile"] = self.name
        if self.profile.revision:
            description["revision"] = self.profile.revision
        else:
            description["server"] = urlsplit(self.base_url).hostname or ""
        return description | {"sampling": dict(self.sampling)}


def resolve(name: str, settings: ModelSettings, profiles: Mapping[str, Profile]) -> Target:
    """The run's settings win over a profile's, but for its server: a profile's key goes nowhere else."""
    if not name.strip():
        raise InputError("The model's name is empty.")
    profile = profiles.get(name, Profile())
    given = settings.model_dump(include=set(CallSettings.model_fields), exclude_none=True)
    profile = profile.model_copy(
        update=given | {"extra_body": profile.extra_body | settings.extra_body, "base_url": profile.base_url}
    )
    base_url = profile.base_url or settings.base_url or os.environ.get("OPENAI_BASE_URL") or _OPENAI
    return Target(name, profile.model or name, _checked(base_url, name), profile)


def _checked(base_url: str, name: str) -> str:
    address, mark, query = base_url.strip().partition("?")
    base_url = address.rstrip("/").removesuffix("/chat/completions") + mark + query
    try:
        url = urlsplit(base_url)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return base_url
    except ValueError:
        pass
    raise InputError(f"The base URL of '{name}' is no web address. It should look like http://localhost:8000/v1")

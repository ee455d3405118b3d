"""`manifest.json`: what a release holds, and what it takes to build it again."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from curate.errors import InputError, refuse_newer
from curate.files.canonical import digest
from curate.files.validation import validate

FORMAT = 1


def _explained(advice: str) -> WrapValidator:
    """Say what is wanted in words, and not by a regular expression."""

    def check(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value)
        except ValidationError:
            raise ValueError(f"{value!r} will not do: {advice}") from None

    return WrapValidator(check)


Name = Annotated[
    str,
    Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]*$", max_length=96),
    _explained("use ASCII letters, digits, '.', '_' and '-', as in a Hub id"),
]
Version = Annotated[
    str,
    Field(pattern=r"^(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)\.(0|[1-9][0-9]*)$"),
    _explained("write three numbers, as in 1.0.0"),
]
InnerPath = Annotated[str, Field(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]
"""No part starts with a dot, so it cannot lead out of the release."""


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class SplitFiles(_Part):
    rows: int
    files: list[InnerPath]


class ConfigFiles(_Part):
    family: str | None
    options: dict[str, Any] = {}
    splits: dict[Name, SplitFiles]


class Manifest(_Part):
    format: int = FORMAT
    name: Name
    version: Version | None = Field(None, description="Absent in a draft.")
    fingerprint: str = Field(description="Covers the data and the schemas only.")
    license: str
    canary: str = ""
    tool: dict[str, str] = Field({}, description="The versions of curate and of the libraries that shape the bytes.")
    renderers: dict[str, PositiveInt] = Field({}, description="The version of each family's English. Default: 1.")
    recipe: dict[str, Any] = Field({}, description="With every default filled in, and files by name and checksum.")
    sources: list[dict[str, Any]] = []
    funnel: list[dict[str, Any]] = []
    unreviewed: int = Field(0, description="Items with model-written text that no person accepted.")
    previous: dict[str, Any] | None = Field(None, description="The last version, and what changed since.")
    selection: dict[str, Any] | None = Field(None, description="For rows chosen from another release: which, and how.")
    twin: dict[str, Any] | None = Field(None, description="For a twin: the release that it is a twin of.")
    kept: list[str] = Field([], description="The items that were taken over from an earlier build.")
    excluded: list[dict[str, Any]] = Field([], description="The releases that its items were kept apart from.")
    tables: dict[str, list[dict[str, Any]]] = Field(
        {}, description="The card's `baselines`, `audit` and `review` tables."
    )
    configs: dict[Name, ConfigFiles]
    files: dict[InnerPath, str] = Field(description="The SHA-256 of each file but this one.")


def fingerprint(files: Mapping[str, str]) -> str:
    """A release's fingerprint, from its files' checksums."""
    return digest({name: sha256 for name, sha256 in files.items() if name.startswith(("data/", "schemas/"))})


def read_manifest(folder: Path) -> Manifest:
    path = folder / "manifest.json"
    if not path.is_file():
        raise InputError(f"{folder} is not a release: it has no manifest.json.")
    try:
        data = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None
    refuse_newer(f"The release {folder}", isinstance(data, dict) and data.get("format"), FORMAT)
    return validate(Manifest, data, str(path))

"""Options models. One model gives both a recipe's keys and a command's flags."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainSerializer

from curate.files.canonical import file_sha256
from curate.files.shipped import shipped

_SHIPPED = "curate:"
_base: ContextVar[Path] = ContextVar("base", default=Path())


class Options(BaseModel):
    """Base of all options. A field's `description` is its flag's help."""

    model_config = ConfigDict(frozen=True, extra="forbid")


O = TypeVar("O", bound=Options)  # noqa: E741


@contextmanager
def relative_to(folder: Path) -> Iterator[None]:
    """Read the `InputFile`s of options made in this block as relative to `folder`."""
    token = _base.set(folder)
    try:
        yield
    finally:
        _base.reset(token)


def locate(path: Path) -> Path:
    """Find a file that options name. `curate:releases/sources/NAME` is a shipped one."""
    name = path.as_posix()
    found = shipped(name.removeprefix(_SHIPPED)) if name.startswith(_SHIPPED) else _base.get() / path.expanduser()
    if not found.is_file():
        raise ValueError(f"there is no file {found}")
    return found.absolute()


def describe_file(path: Path) -> dict[str, str]:
    """A file as provenance records it: by name and content, never by path."""
    return {"file": path.name, "sha256": file_sha256(path)}


InputFile = Annotated[Path, AfterValidator(locate), PlainSerializer(describe_file, when_used="json")]
"""The type of an option that names a file to read."""


def summary_of(part: object) -> str:
    """What a proposer, config or task says of itself: the first line of its docstring."""
    return (inspect.getdoc(part) or "").partition("\n")[0]

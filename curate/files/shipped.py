"""Finding the data that ships with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(*parts: str) -> Path:
    """A path under `agents/`, `schemas/`, `annotation/` or `releases/`, in the wheel or in the checkout."""
    in_wheel = _PACKAGE / "_data"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent).joinpath(*parts)


def prompts_in(folder: Path) -> dict[str, str]:
    """The text of each file in a package's folder of prompts, by its name."""
    return {file.name: file.read_text("utf-8") for file in sorted(folder.iterdir()) if file.is_file()}

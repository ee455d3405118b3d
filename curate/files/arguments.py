"""Arguments of the public functions that take one value or several."""

from collections.abc import Sequence
from pathlib import Path

Paths = Path | str | Sequence[Path | str]


def several(given: Paths) -> list[str]:
    """A lone string is one name, and not a sequence of letters."""
    return [str(each) for each in ([given] if isinstance(given, Path | str) else given or ())]


def paths(given: Paths) -> list[Path]:
    return [Path(each) for each in several(given)]

"""What earlier builds of a recipe's step took, so that the next build keeps it and only fills the gaps."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from curate.errors import InputError
from curate.files.atomic import write_text
from curate.workspace.funnel import Taken

_NO_GRAPH = "none"


class History(BaseModel):
    taken: list[Taken] = []
    """The items that made up the last build's count, in order."""
    spare: list[Taken] = []
    """Those that only builds before it took. They come back if there is room, and they are valid again."""
    others: list[str] = []
    """The items of other kinds that the jobs gave."""
    refused: list[str] = []
    """The items that people rejected, which review figures count."""
    next_job: int = 0
    """The jobs before this one have had their turn."""
    count: int | None = None
    code: str = ""
    """A stamp of the code that last checked the items."""
    previous: str | None = None
    """The fingerprint of the release that it was last brought in line with."""
    graph: str | None = None
    """The fingerprint of the graph, if the step read one."""

    # What the manifest said of the step. A build that changes nothing must say the same.
    kept: list[str] = []
    dropped: list[tuple[str, str, int]] = []
    models: dict[str, Any] = {}
    notes: list[str] = []


class Histories:
    """One step's histories: a file for each graph that it was run on."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read(self, graph: Callable[[], str]) -> History | None:
        """`graph` gives the current graph's fingerprint. It is called only for a step that reads a graph."""
        path = self._path(None)
        if not path.is_file() and any(self._folder.glob("*.json")):
            path = self._path(graph())
        try:
            return History.model_validate_json(path.read_bytes()) if path.is_file() else None
        except ValidationError:
            raise InputError(f"{path} is damaged. Delete it, and name the last release with --previous.") from None

    def write(self, history: History) -> None:
        write_text(self._path(history.graph), history.model_dump_json())

    def _path(self, graph: str | None) -> Path:
        return self._folder / f"{(graph or _NO_GRAPH)[:16]}.json"

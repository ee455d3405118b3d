"""All that decides a run's scores. It is stored as `run.json`, and its hash names the run."""

import copy
import re
from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict
from pydantic_core import to_jsonable_python

from curate import __version__
from curate.core import registry
from curate.core.options import Options
from curate.core.tasks import Draw, Task
from curate.errors import look_up
from curate.files.canonical import digest
from curate.files.validation import validate
from curate.workspace.integrity import check_data
from curate.workspace.releases import OpenedRelease

FORMAT = 1
MODEL_IN_NAME = 48  # characters, from its end


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9.]+", "-", text.lower()).strip("-.")


class Plan(BaseModel):
    model_config = ConfigDict(frozen=True, protected_namespaces=())

    format: int = FORMAT
    curate: str = __version__
    release: str
    fingerprint: str
    family: str
    task: str
    options: dict[str, Any] = {}
    """Every option, with files by name and checksum."""
    given: dict[str, Any] = {}
    """The options that were set, in a form that can be read again."""
    prompts: dict[str, str] = {}
    own_prompts: list[str] = []
    draw: Draw = Draw()
    shard: tuple[int, int] | None = None
    model: str = ""
    model_settings: dict[str, Any] = {}
    source: str = ""
    """A hash of where the replies come from: the server and its settings, or the imported files."""
    twin_of: str | None = None
    """Where the release is a twin, the public one's fingerprint."""

    @property
    def name(self) -> str:
        words = slug(f"{self.task} {self.model[-MODEL_IN_NAME:]}")
        code = digest(self.model_dump(mode="json", exclude={"given", "release", "shard"}))[:8]
        return f"{words}-{code}" + ("-{}of{}".format(*self.shard) if self.shard else "")

    def load_task(self) -> Task[Any]:
        """The installed task, with this plan's prompts."""
        tasks = registry.family(self.family).tasks
        task = copy.copy(look_up(f"{self.family} task", self.task, tasks))
        task.prompts = {**task.prompts, **self.prompts}
        return task

    def load_options(self) -> Any:
        return validate(self.load_task().options, self.given, f"The options of {self.task}")

    def with_options(self, given: Mapping[str, Any]) -> Self:
        options: Options = validate(self.load_task().options, dict(given), f"The options of {self.task}")
        kept = to_jsonable_python(options.model_dump(exclude_unset=True))
        return self.model_copy(update={"options": options.model_dump(mode="json"), "given": kept})


def plan_task(release: OpenedRelease, name: str, draw: Draw, options: Mapping[str, Any] | None = None) -> Plan:
    """A plan for a task of the release, with no model yet. Every harness starts here, so the data is checked here."""
    task = look_up(f"task for {release.manifest.name} named", name, release.tasks())
    look_up(f"split of {task.config} named", draw.split, release.splits(task.config))
    family = next(family for family in release.families if name in registry.family(family).tasks)
    check_data(release, family)
    version = release.manifest.version
    plan = Plan(
        release=f"{release.manifest.name} {f'v{version}' if version else '(draft)'}",
        fingerprint=release.fingerprint,
        family=family,
        task=name,
        prompts=dict(task.prompts),
        draw=draw,
        twin_of=(release.manifest.twin or {}).get("of"),
    )
    return plan.with_options(options or {})

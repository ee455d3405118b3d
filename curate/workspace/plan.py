"""A recipe with its names looked up and its options checked, so that a slip is found before any work is done."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from curate.core import registry
from curate.core.family import Config
from curate.core.options import Options, relative_to
from curate.core.tasks import Task
from curate.errors import InputError, look_up, unknown
from curate.files.validation import validate
from curate.workspace.recipe import ConfigChoice, Recipe, Step


@dataclass(frozen=True)
class PlannedStep:
    step: Step
    options: Options


@dataclass(frozen=True)
class PlannedConfig:
    choice: ConfigChoice
    family: str
    config: Config[Any, Any]
    options: Options


@dataclass(frozen=True)
class Plan:
    recipe: Recipe
    steps: list[PlannedStep]
    configs: list[PlannedConfig]

    def tasks(self) -> dict[str, Task[Any]]:
        """Those that will run on the release."""
        return {
            name: task
            for planned in self.configs
            for name, task in registry.family(planned.family).tasks.items()
            if task.config == planned.choice.name
        }

    def as_json(self) -> dict[str, Any]:
        """The recipe with every default filled in, and each file by its name and checksum."""

        def filled(part: Options, options: Options) -> dict[str, Any]:
            return {**part.model_dump(mode="json"), "options": options.model_dump(mode="json")}

        return {
            **self.recipe.model_dump(mode="json"),
            "steps": [filled(planned.step, planned.options) for planned in self.steps],
            "configs": [filled(planned.choice, planned.options) for planned in self.configs],
        }


def make_plan(recipe: Recipe, path: Path) -> Plan:
    with relative_to(path.parent):
        steps = [_step(step, f"{path}, step {number}") for number, step in enumerate(recipe.steps, 1)]
        kinds = {registry.proposer(step.propose).kind for step in recipe.steps}
        offered = {
            name: (family, config)
            for family in dict.fromkeys(registry.family_of(step.propose) for step in recipe.steps)
            for name, config in registry.family(family).configs.items()
        }
        default = [ConfigChoice(name=name) for name, (_, config) in offered.items() if config.kind in kinds]
        choices = {choice.name: choice for choice in recipe.configs or default}
        if not choices:
            raise InputError(f"{path}: no config is made from {', '.join(sorted(kinds))}. Add the step that uses them.")
        if len(choices) < len(recipe.configs):
            raise InputError(f"{path}: a config is listed twice.")
        configs = [
            _config(choice, *look_up("config", name, offered), f"{path}, config {name}")
            for name, choice in choices.items()
        ]
    return Plan(recipe, steps, configs)


def _step(step: Step, where: str) -> PlannedStep:
    try:
        proposer = registry.proposer(step.propose)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return PlannedStep(step, validate(proposer.options, step.options, f"{where}, options"))


def _config(choice: ConfigChoice, family: str, config: Config[Any, Any], where: str) -> PlannedConfig:
    for column in choice.balance:
        if column not in config.schema.names:
            raise InputError(f"{where}, balance: {unknown('column', column, config.schema.names)}")
    options = {**choice.options, "count": choice.count} if choice.count else choice.options
    return PlannedConfig(choice, family, config, validate(config.options, options, f"{where}, options"))

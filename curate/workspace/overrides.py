"""A recipe with `--count` and `--set` applied."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args, get_origin

from curate.core import registry
from curate.core.options import locate
from curate.errors import InputError, unknown
from curate.files.plain_yaml import parse_yaml
from curate.files.validation import validate
from curate.workspace.recipe import Recipe

_SHARES = ("dev_share", "train_share")


def with_count(recipe: Recipe, count: int) -> Recipe:
    """`count` in place of each count that the recipe states, or for its last step if it states none."""
    if count < 1:
        raise InputError(f"The count must be at least 1, not {count}.")
    stated = any(part.count for part in recipe.steps) or any(part.count for part in recipe.configs)
    new = {"count": count}
    steps = [s.model_copy(update=new) if s.count or (not stated and s is recipe.steps[-1]) else s for s in recipe.steps]
    configs = [choice.model_copy(update=new) if choice.count else choice for choice in recipe.configs]
    return recipe.model_copy(update={"steps": tuple(steps), "configs": tuple(configs)})


def with_options(recipe: Recipe, options: Mapping[str, Any]) -> Recipe:
    """Set `OPTION` in every step that has it, or `PROPOSER.OPTION` in that proposer's. Text is read as a flag's is."""
    shares = {name.replace("-", "_"): value for name, value in options.items() if name.replace("-", "_") in _SHARES}
    if shares:  # they take the place of the steps' own too
        plain = tuple(step.model_copy(update=dict.fromkeys(shares)) for step in recipe.steps)
        recipe = validate(Recipe, {**dict(recipe), "steps": plain, **shares}, "--set")
    steps = list(recipe.steps)
    for name, value in options.items():
        if name.replace("-", "_") in shares:
            continue
        proposer, _, option = name.rpartition(".")
        option, known = option.replace("-", "_"), set[str]()
        for place, step in enumerate(steps):
            fields = registry.proposer(step.propose).options.model_fields
            known |= {f"{step.propose}.{each}" if proposer else each for each in fields}
            if option in fields and proposer in ("", step.propose):
                setting = _read(value, fields[option].annotation, name)
                steps[place] = step.model_copy(update={"options": {**step.options, option: setting}})
        if (f"{proposer}.{option}" if proposer else option) not in known:
            raise unknown("option of the recipe's steps named", name, known)
    return recipe.model_copy(update={"steps": tuple(steps)})


def _types(annotation: Any) -> set[Any]:
    """Every type that an annotation is built from."""
    inner = (each for part in get_args(annotation) for each in _types(part))
    return (
        {get_origin(annotation) or annotation, *inner} if get_origin(annotation) or type(annotation) is type else set()
    )


def _read(value: Any, annotation: Any, name: str) -> Any:
    types = _types(annotation)
    if isinstance(value, str):
        bare_list = types & {tuple, list} and dict not in types and not value.startswith("[")
        value = parse_yaml(f"[{value}]" if bare_list else value, f"--set {name}", False)
    if Path not in types or not value:
        return value
    try:  # now, since the recipe's own files are looked for beside it
        return [locate(Path(each)) for each in value] if isinstance(value, list | tuple) else locate(Path(value))
    except (ValueError, TypeError) as error:
        raise InputError(f"--set {name}: {error}.") from None

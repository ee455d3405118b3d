"""Turning a user's data into a pydantic model, or into one message that says what to change."""

import difflib
import types
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from curate.errors import InputError
from curate.files.text import fold

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic.fields import FieldInfo
    from pydantic_core import ErrorDetails

M = TypeVar("M", bound="BaseModel")

_PROBLEMS_SHOWN = 5


class Spelled(str):
    """A word of YAML such as `1.10`, `True` or `null`: itself where a model wants text, and elsewhere its `value`."""

    value: float | bool | None

    @classmethod
    def of(cls, spelling: str, value: float | bool | None) -> "Spelled":
        word = cls(spelling)
        word.value = value
        return word


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """` Did you mean 'count'?`, or nothing where no known name is close."""
    folded = {fold(candidate): candidate for candidate in known}
    close = difflib.get_close_matches(fold(name), folded, n=1)
    return f" Did you mean {folded[close[0]]!r}?" if close else ""


def _members(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _members(get_args(annotation)[0])
    if get_origin(annotation) in (Union, types.UnionType):
        return [choice for member in get_args(annotation) for choice in _members(member)]
    return [annotation]


def _choices(annotation: Any) -> list[Any]:
    """The types that an annotation allows, other than None."""
    return [member for member in _members(annotation) if member is not types.NoneType]


def _takes_null(annotation: Any) -> bool:
    return any(member in (types.NoneType, Any, object) for member in _members(annotation))


def _takes_only_text(annotation: Any) -> bool:
    """Whether text is the only single value that it allows, as in `str | list[str]`."""
    return [choice for choice in _choices(annotation) if not isinstance(get_origin(choice), type)] == [str]


@cache
def _fields(model: Any) -> dict[str, "FieldInfo"]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _keys(annotation: Any) -> dict[str, Any]:
    """The keys of the models that an annotation allows, each with its own annotation."""
    return _keys_of(*(choice for choice in _choices(annotation) if hasattr(choice, "model_fields")))


@cache  # by model, since an annotation need not be hashable
def _keys_of(*models: Any) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for model in models:
        for key, field in _fields(model).items():
            keys[key] = field.annotation if keys.get(key, field.annotation) == field.annotation else Any
    return keys


def _inside(annotation: Any, step: str | int) -> Any:
    """The annotation of what is at one key or index."""
    if isinstance(step, str) and step in (keys := _keys(annotation)):
        return keys[step]
    containers = [choice for choice in _choices(annotation) if isinstance(get_origin(choice), type)]
    arguments = [argument for argument in get_args(containers[0]) if argument is not ...] if containers else []
    if len(containers) != 1 or not arguments:
        return Any
    return arguments[min(step, len(arguments) - 1)] if isinstance(step, int) else arguments[-1]


def _respelled(annotation: Any, value: Any) -> Any:
    """Give keys and keywords the model's spelling, and keep a name such as 1984 as text where the model wants text."""
    if annotation is object:
        return value
    if isinstance(value, Mapping):
        return _respelled_members(annotation, value)
    if isinstance(value, list):
        return [_respelled(_inside(annotation, index), entry) for index, entry in enumerate(value)]
    if isinstance(value, Spelled):
        is_text = _takes_only_text(annotation) and not (value.value is None and _takes_null(annotation))
        return str(value) if is_text else value.value
    if isinstance(value, int | float) and _takes_only_text(annotation):
        return str(value).lower()
    if isinstance(value, str) and annotation is not str and annotation is not Any:
        choices = _choices(annotation)
        if all(get_origin(choice) is Literal for choice in choices):
            words = [word for choice in choices for word in get_args(choice)]
            return value if value in words else next((word for word in words if _is_spelling(word, value)), value)
    return value


def _is_spelling(word: Any, typed: str) -> bool:
    return fold(word) == fold(typed) if isinstance(word, str) else str(word) == typed


def _respelled_members(annotation: Any, members: Mapping[Any, Any]) -> dict[Any, Any]:
    keys, choices = _keys(annotation), _choices(annotation)
    key_type = next((get_args(choice)[0] for choice in choices if len(get_args(choice)) == 2), Any)
    respelled = {}
    for typed, entry in members.items():
        if not keys:
            key = _respelled(key_type, typed)
        else:
            key = typed if typed in keys else next((own for own in keys if fold(own) == fold(str(typed))), typed)
        if key != typed and (key in members or key in respelled):
            key = typed  # given in two spellings, and so refused
        if entry is None and key in keys and _stands_for_default(choices, key):
            continue
        respelled[key] = _respelled(_inside(annotation, str(key)), entry)
    return respelled


def _stands_for_default(models: Iterable[Any], key: str) -> bool:
    """Whether a key with no value, as in `definitions:`, is as good as left out."""
    fields = [_fields(model)[key] for model in models if key in _keys(model)]
    return not any(field.is_required() or _takes_null(field.annotation) for field in fields)


def _explain(model: Any, problem: "ErrorDetails") -> str:
    steps = problem["loc"]
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).lstrip(".")
    if problem["type"] == "extra_forbidden":
        for step in steps[:-1]:
            inner = _inside(model, step)
            model = model if inner is Any and step not in _keys(model) else inner  # a union's tag is no key
        known = list(_keys(model))
        hint = did_you_mean(str(steps[-1]), known) or (f" The keys are: {', '.join(known)}." if known else "")
        return f"unknown key {place!r}.{hint}"
    if problem["type"] == "missing":
        return f"{place!r} is missing."
    message = problem["msg"].removeprefix("Value error, ").removeprefix("Input ").rstrip(".")
    if problem["type"] == "model_type":
        message = "should be a mapping of keys to values"
    if problem["type"] not in ("value_error", "assertion_error"):
        found = "null" if problem["input"] is None else repr(problem["input"])
        message += f" (found {found if len(found) <= 60 else found[:57] + '...'})"
    return f"{place}: {message}." if place else f"{message}."


def validate(model: type[M], data: Any, where: str) -> M:
    """Build `model` from `data`, matching keys in any case. `where` (a file, a line) begins the error's message.

    A field of type `object` gets its data untouched, to be validated later.
    """
    from pydantic import ValidationError

    try:
        return model.model_validate(_respelled(model, data))
    except ValidationError as error:
        # A mistyped key comes first, as it is the cause of the key that is then missing.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        # Pydantic also calls a list too short once it has dropped the faulty entries.
        holders = {problem["loc"][:end] for problem in problems for end in range(len(problem["loc"]))}
        problems = [each for each in problems if not (each["type"] == "too_short" and each["loc"] in holders)]
        shown = list(dict.fromkeys(_explain(model, problem) for problem in problems[:_PROBLEMS_SHOWN]))
        if len(problems) > _PROBLEMS_SHOWN:
            shown.append(f"({len(problems) - _PROBLEMS_SHOWN} more problems.)")
        raise InputError(f"{where}: {' '.join(shown)}") from error

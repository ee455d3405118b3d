"""Refusing an argument of the wrong type where a public function is called, before it can pass for something else."""

import inspect
import numbers
import os
import reprlib
import types
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, wraps
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from curate.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

_AS_GOOD: dict[Any, Any] = {int: numbers.Integral, float: numbers.Real, bool: numbers.Integral, Path: os.PathLike}


def checked(function: Callable[P, T], module: str, public_name: str) -> Callable[P, T]:
    """The function as `module` offers it, raising `InputError` for an argument that does not fit its annotation."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        for name, value in signature.bind(*args, **kwargs).arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind is parameter.VAR_KEYWORD or (value is None and parameter.default == ()):
                continue
            for each in value if parameter.kind is parameter.VAR_POSITIONAL else [value]:
                _check(function, public_name, name, each)
        return function(*args, **kwargs)

    # Pickle finds a function by these, as when it is handed to a pool of processes.
    call.__module__, call.__name__, call.__qualname__ = module, public_name, public_name
    return call


def check_fields(record: object) -> None:
    """The same for a dataclass, from its `__post_init__`."""
    for name, value in vars(record).items():
        if value is not None:
            _check(type(record), type(record).__name__, name, value)


@cache
def _hints(owner: Any) -> dict[str, Any]:
    unknown: dict[str, Any] = {}
    while True:
        try:
            return get_type_hints(owner, localns=unknown or None)
        except NameError as error:  # a type that is imported only for type checkers
            unknown[str(error.name)] = Any


def _check(owner: Any, called: str, name: str, value: object) -> None:
    if not _fits(value, wanted := _hints(owner).get(name, Any)):
        given = f"the {type(value).__name__} {getattr(value, '__name__', None) or reprlib.repr(value)}"
        raise InputError(f"{called}: `{name}` takes {_words(wanted)}, and was given {given}.")


def _fits(value: object, wanted: Any) -> bool:
    origin, members = get_origin(wanted), get_args(wanted)
    if origin in (Union, types.UnionType):
        return any(_fits(value, member) for member in members)
    if origin is Literal:
        return value in members
    if origin in (Sequence, Iterable, Collection, list, tuple):
        if isinstance(value, str | bytes) or not isinstance(value, Iterable):
            return False
        return not isinstance(value, Collection) or all(
            any(_fits(v, m) for m in members if m is not ...) for v in value
        )
    kind = Mapping if origin is dict else origin or wanted
    if wanted is Any or not isinstance(kind, type) or getattr(kind, "_is_protocol", False):
        return True
    return isinstance(value, _AS_GOOD.get(kind, kind))


def _words(wanted: Any) -> str:
    origin, members = get_origin(wanted), get_args(wanted)
    if origin in (Union, types.UnionType):
        return " or ".join(dict.fromkeys(map(_words, members)))
    if origin is Literal:
        return " or ".join(map(repr, members))
    if origin in (Sequence, Iterable, Collection, list, tuple):
        return f"a list of {_words(members[0])}"
    return "None" if wanted is types.NoneType else getattr(origin or wanted, "__name__", str(wanted))

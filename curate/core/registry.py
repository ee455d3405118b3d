"""Finding families, and their parts, by name."""

import inspect
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

from curate.core.family import Family, Kind, Proposer
from curate.errors import InputError

T = TypeVar("T")


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones."""
    names = sorted(known)
    hint = "".join(f" Did you mean '{close}'?" for close in get_close_matches(name, names, 1))
    return InputError(f"There is no {what} '{name}'.{hint} Choose from: {', '.join(names) or 'none'}.")


def look_up(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise unknown(what, name, known)
    return known[name]


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="curate.families")}


def family_names() -> list[str]:
    return sorted(_entry_points())


@cache
def family(name: str) -> Family:
    found: Family = look_up("installed family", name, _entry_points()).load()
    return found


def family_of(name: str) -> str:
    """The family of a kind or proposer: `iknow` for `iknow.rule`."""
    return name.partition(".")[0]


def _part(what: str, name: str, parts: Mapping[str, T]) -> T:
    return look_up(what, name, {f"{family_of(name)}.{short}": part for short, part in parts.items()})


@cache
def kind(name: str) -> Kind[Any]:
    return _part("kind", name, family(family_of(name)).kinds)


def proposer(name: str) -> Proposer[Any]:
    return _part("proposer", name, family(family_of(name)).proposers)


def summary(part: object) -> str:
    """What a proposer, config or task says of itself: the first line of its docstring."""
    return (inspect.getdoc(part) or "").partition("\n")[0]


def forget() -> None:
    """Look for installed families anew."""
    for cached in (_entry_points, family, kind):
        cached.cache_clear()

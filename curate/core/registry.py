"""Finding families, and their parts, by name."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

from curate.core.family import Family, Kind, Proposer
from curate.errors import look_up

T = TypeVar("T")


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


def forget() -> None:
    """Look for installed families anew."""
    for cached in (_entry_points, family, kind):
        cached.cache_clear()

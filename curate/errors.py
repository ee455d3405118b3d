"""The errors that callers can expect. The command line prints each as one message and exits with its code."""

import importlib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")


class CurateError(Exception):
    """A check or a run failed. The message names the cause and what to do next."""

    exit_code = 1


class InputError(CurateError):
    """A file, a setting or an argument cannot be used as it is."""

    exit_code = 2


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones."""
    names = sorted(known)
    hint = "".join(f" Did you mean '{close}'?" for close in get_close_matches(name, names, 1))
    return InputError(f"There is no {what} '{name}'.{hint} Choose from: {', '.join(names) or 'none'}.")


def look_up(what: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise unknown(what, name, known)
    return known[name]


def refuse_newer(what: object, found: object, newest: int) -> None:
    """Refuse a file or folder whose format number is above the newest that this version reads."""
    if isinstance(found, int) and found > newest:
        raise InputError(f"{what} has format {found}, and this curate reads up to {newest}. Upgrade curate.")


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        if error.name != module.partition(".")[0]:
            raise
        raise InputError(f"This needs the '{extra}' extra. In a checkout, run: pip install '.[{extra}]'") from error

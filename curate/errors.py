"""The errors that callers can expect. The command line prints each as one message and exits with its code."""

import importlib
from types import ModuleType


class CurateError(Exception):
    """A check or a run failed. The message names the cause and what to do next."""

    exit_code = 1


class InputError(CurateError):
    """A file, a setting or an argument cannot be used as it is."""

    exit_code = 2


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

"""Jinja templates from users' files: sandboxed, and strict about names. Values are never read as templates."""

from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, UndefinedError, meta, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from curate.errors import InputError

_SANDBOX = ImmutableSandboxedEnvironment(
    undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True, lstrip_blocks=True
)


def _parsed(text: str) -> nodes.Template:
    try:
        return _SANDBOX.parse(text)
    except TemplateSyntaxError as error:
        raise InputError(f"Line {error.lineno} of the template {_excerpt(text)}: {error.message}") from error
    except RecursionError as error:
        raise InputError(f"The template {_excerpt(text)} is nested too deeply.") from error


def _excerpt(text: str) -> str:
    return repr(text if len(text) <= 50 else text[:47] + "...")


@lru_cache(maxsize=1024)
def _compiled(text: str) -> Template:
    return _SANDBOX.from_string(_parsed(text))


def variables(text: str) -> set[str]:
    """The names that a template reads, so that a file can be checked before anything is run."""
    try:
        return meta.find_undeclared_variables(_parsed(text)) - _SANDBOX.globals.keys()
    except TemplateError as error:
        raise InputError(f"The template {_excerpt(text)} cannot be used: {error}") from error


def render(text: str, /, **values: Any) -> str:
    """Fill in a template. A line that holds only a `{% block %}` tag leaves no blank line."""
    try:
        return _compiled(text).render(values)
    except InputError:
        raise
    except UndefinedError as error:
        names = ", ".join(sorted(values)) or "nothing"
        raise InputError(f"In the template {_excerpt(text)}, {error}. It can use: {names}.") from error
    except Exception as error:  # a template's expressions can raise whatever Python's can
        raise InputError(f"The template {_excerpt(text)} cannot be filled in: {error}") from error

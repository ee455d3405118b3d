"""Jinja templates from users' files: sandboxed, bounded, and strict about names. Values are never read as templates."""

from functools import lru_cache
from typing import Any

from jinja2 import Template, TemplateError, TemplateSyntaxError, UndefinedError, meta, nodes

from curate.errors import InputError
from curate.files.sandbox import SANDBOX, check_length, compiled, start_budget


def _parsed(text: str) -> nodes.Template:
    try:
        return SANDBOX.parse(text)
    except TemplateSyntaxError as error:
        raise InputError(f"Line {error.lineno} of the template {_excerpt(text)}: {error.message}") from error
    except RecursionError as error:
        raise InputError(f"The template {_excerpt(text)} is nested too deeply.") from error


def _excerpt(text: str) -> str:
    return repr(text if len(text) <= 50 else text[:47] + "...")


@lru_cache(maxsize=1024)
def _compiled(text: str) -> Template:
    return compiled(_parsed(text))


def variables(text: str) -> set[str]:
    """The names that a template reads, so that a file can be checked before anything is run."""
    start_budget()  # Jinja works out constant expressions on the way
    try:
        return meta.find_undeclared_variables(_parsed(text)) - SANDBOX.globals.keys()
    except TemplateError as error:
        raise InputError(f"The template {_excerpt(text)} cannot be used: {error}") from error


def render(text: str, /, **values: Any) -> str:
    """Fill in a template. A line that holds only a `{% block %}` tag leaves no blank line."""
    start_budget()
    parts, length = [], 0
    try:
        for part in _compiled(text).generate(values):
            parts.append(part)
            length += len(part)
            check_length(length)
    except InputError:
        raise
    except UndefinedError as error:
        names = ", ".join(sorted(values)) or "nothing"
        raise InputError(f"In the template {_excerpt(text)}, {error}. It can use: {names}.") from error
    except Exception as error:  # a template's expressions can raise whatever Python's can
        raise InputError(f"The template {_excerpt(text)} cannot be filled in: {error}") from error
    return "".join(parts)

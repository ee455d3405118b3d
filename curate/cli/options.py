"""Flags that commands share, and flags made from an options model."""

from __future__ import annotations

import copy
import functools
import inspect
import json
import types
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_origin

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from curate.errors import InputError

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic.fields import FieldInfo

WorkspaceFlag = Annotated[
    Path | None,
    typer.Option(
        "--workspace", "-w", metavar="DIR", help="The workspace. Default: $CURATE_WORKSPACE or ./curate-work."
    ),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
GraphFlag = Annotated[
    list[Path] | None,
    typer.Option(metavar="SOURCE", help="A file of triples; may be repeated. Default: the workspace's current graph."),
]
LabelFilesFlag = Annotated[
    list[Path] | None,
    typer.Option("--labels", metavar="FILE", help="A table of ids and their labels; may be repeated."),
]
WorkersFlag = Annotated[int | None, typer.Option(min=1, help="Processes to use. Default: one per core.")]

EXTRA_FLAGS = {"allow_extra_args": True, "ignore_unknown_options": True}
"""The `context_settings` of a command that hands the flags it does not know to `parse_flags`."""

Command = Callable[..., None]


def _refuse_repeats(command: TyperCommand | TyperGroup, context: Any, args: list[str]) -> None:
    """Refuse two values for a flag that takes one. Left to itself, the parser keeps the last without a word."""
    collecting = copy.copy(command)
    collecting.params = [copy.copy(parameter) for parameter in command.params]
    single = [flag for flag in collecting.params if isinstance(flag, TyperOption) and not flag.multiple]
    for flag in single:
        flag.multiple = True
    given = collecting.make_parser(context).parse_args(list(args))[0]
    before_command = context.find_root().params if context.parent else {}
    for flag in single:
        values = [before_command.get(flag.name), *given.get(flag.name, ())] if flag.name in given else []
        if len(distinct := dict.fromkeys(str(value) for value in values if value is not None)) > 1:
            names = " / ".join([*flag.opts[:1], *flag.secondary_opts])
            raise InputError(f"{names} takes one value, but was given {' and '.join(distinct)}. Give it once.")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_repeats(self, ctx, args)
        return super().parse_args(ctx, args)


class _Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_repeats(self, ctx, args)
        return super().parse_args(ctx, args)


class _App(typer.Typer):
    def command(self, name: str | None = None, **settings: Any) -> Any:
        return super().command(name, cls=_Command, **settings)


def new_app(help: str | None = None) -> typer.Typer:
    return _App(
        cls=_Group,
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def comma_separated(flags: Sequence[str] | None) -> list[str]:
    """The names in a flag that may be repeated, or hold several with commas between."""
    return [name.strip() for flag in flags or () for name in flag.split(",") if name.strip()]


def merged(models: Iterable[type[BaseModel]]) -> type[BaseModel]:
    """A model with the fields of all, for a command whose flags go to whichever has them."""
    from pydantic import create_model

    fields: dict[str, Any] = {
        name: (field.annotation, field) for model in models for name, field in model.model_fields.items()
    }
    return create_model("Flags", **fields)


def _bare(annotation: Any) -> Any:
    """A type without its `Annotated` and its `| None`."""
    if get_origin(annotation) is Annotated:
        return _bare(get_args(annotation)[0])
    if get_origin(annotation) in (Union, types.UnionType):
        kept = [part for part in get_args(annotation) if part is not type(None)]
        return _bare(kept[0]) if len(kept) == 1 else str
    return annotation


def _is_list(annotation: Any) -> bool:
    return get_origin(annotation) in (list, tuple, set, frozenset, Sequence)


def _parameter(name: str, field: FieldInfo) -> inspect.Parameter:
    bare, flag = _bare(field.annotation), name.replace("_", "-")
    element = _bare(get_args(bare)[0]) if _is_list(bare) else bare
    help = [field.description or ""]
    if get_origin(element) is Literal:
        help.append(f"Choices: {', '.join(map(str, get_args(element)))}.")
    if isinstance(field.default, int | float | str | tuple) and field.default not in ("", (), False):
        default = ",".join(map(str, field.default)) if isinstance(field.default, tuple) else field.default
        help.append(f"Default: {default}.")
    kind: Any = list[str] if _is_list(bare) else bare if bare in (bool, int, float, Path) else str
    option = typer.Option(f"--{flag}/--no-{flag}" if bare is bool else f"--{flag}", help=" ".join(help).strip())
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )


def _value(name: str, field: FieldInfo, given: Any) -> Any:
    """A flag's text as the model wants it: lists may be comma-separated, and mappings are JSON."""
    bare = _bare(field.annotation)
    if _is_list(bare):
        element = _bare(get_args(bare)[0])
        parts = given if element is Path else comma_separated(given)
        choices = {str(choice): choice for choice in get_args(element)} if get_origin(element) is Literal else {}
        return [choices.get(part, part) for part in parts]
    if get_origin(bare) is Literal:
        return {str(choice): choice for choice in get_args(bare)}.get(given, given)
    if isinstance(given, str) and hasattr(get_origin(bare) or bare, "items") | hasattr(bare, "model_fields"):
        try:
            return json.loads(given)
        except (ValueError, RecursionError) as error:
            raise typer.BadParameter(f"--{name.replace('_', '-')} takes a JSON object: {error}") from None
    return given


def with_flags(argument: str, model: type[BaseModel], skip: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command one flag for each field of `model`. Its `argument` receives a dict of those that were given."""

    def decorate(command: Command) -> Command:
        own = dict(inspect.signature(command, eval_str=True).parameters)
        del own[argument]
        fields = {name: field for name, field in model.model_fields.items() if name not in {*skip, *own}}

        @functools.wraps(command)
        def expanded(**values: Any) -> None:
            flags = {name: values.pop(name) for name in fields}
            given = {
                name: _value(name, fields[name], value) for name, value in flags.items() if value not in (None, [])
            }
            command(**values, **{argument: given})

        parameters = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own.values()]
        parameters += [_parameter(name, field) for name, field in fields.items()]
        vars(expanded)["__signature__"] = inspect.Signature(parameters)
        expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return expanded

    return decorate


def invoke(command: Command, name: str, args: Sequence[str], help: str | None = None) -> None:
    """Run a command that was put together after its family became known."""
    app = new_app()
    app.command(help=help)(command)
    try:
        app(list(args), prog_name=name)
    except SystemExit as end:
        if end.code or "--help" in args:
            raise


def parse_flags(model: type[BaseModel], args: Sequence[str], name: str) -> dict[str, Any]:
    """Read `args` as flags of `model`, and return those that were given. `name` is the command, for its help."""
    found: dict[str, Any] = {}

    def command(given: dict[str, Any]) -> None:
        found.update(given)

    invoke(with_flags("given", model)(command), name, args)
    return found

"""The files that are written from the code: `python -m tests.generated`."""

import inspect
import json
from pathlib import Path

import typer

from curate import api
from curate.cli import COMMANDS, build_app
from curate.core import registry
from curate.core.manifest import Manifest
from curate.core.options import summary_of
from curate.llm.pipeline_file import PipelineFile
from curate.llm.settings import ModelSettings
from curate.workspace.recipe import Bound, Card, ConfigChoice, GraphSources, Recipe, Step
from curate.workspace.verdicts import Policy
from tests.gallery import gallery

ROOT = Path(__file__).parent.parent
FAMILIES = ("iknow", "ascb", "logicbench", "membership")
MARK = "<!-- `make generated` writes the rest of this page. -->"


def schemas():
    models = {"recipe": Recipe, "manifest": Manifest, "agent": PipelineFile}
    for family in FAMILIES:
        models |= {f"items/{family}.{name}": kind.model for name, kind in registry.family(family).kinds.items()}
    return {
        f"schemas/{name}.json": json.dumps(model.model_json_schema(), indent=2, ensure_ascii=False) + "\n"
        for name, model in models.items()
    }


def table(columns, rows):
    lines = [
        columns,
        ["---"] * len(columns),
        *([" ".join(cell.split()).replace("|", "\\|") for cell in r] for r in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def keys(model):
    def default(field):
        if field.is_required():
            return "required"
        plain = isinstance(field.default, bool | int | float | str | tuple) and field.default not in ("", ())
        return f"`{json.dumps(field.default, default=str)}`" if plain else ""

    rows = [[f"`{name}`", default(field), field.description or ""] for name, field in model.model_fields.items()]
    return table(["key", "default", "meaning"], rows) if rows else ""


def recipes():
    parts = {"Recipe": Recipe, "`graph`": GraphSources, "`steps`": Step, "A step's `review`": Policy}
    for title, model in {**parts, "`configs`": ConfigChoice, "`audit`": Bound, "`card`": Card}.items():
        yield from (f"## {title}", keys(model))
    yield "## Proposers and their `options`"
    for family in FAMILIES:
        for name, proposer in registry.family(family).proposers.items():
            yield from (f"### `{family}.{name}`", summary_of(proposer), keys(proposer.options))


def all_commands():
    """Each command by its full name, such as `release verify`."""
    found = {}
    for name, command in typer.main.get_command(build_app(list(COMMANDS))).commands.items():
        subcommands = getattr(command, "commands", {"": command})
        found |= {f"{name} {sub}".strip(): each for sub, each in subcommands.items()}
    return dict(sorted(found.items(), key=lambda pair: list(COMMANDS).index(pair[0].split()[0])))


def commands():
    def flags(parameters):
        rows = [[f"`{p.opts[0]}`", p.help or ""] for p in parameters]
        return table(["flag", "meaning"], rows) if rows else ""

    found = all_commands()
    for name, command in found.items():
        arguments = [
            ("{}" if p.required else "[{}]").format(p.name.upper()) + "..." * (p.nargs < 0)
            for p in command.params
            if p.param_type_name == "argument"
        ]
        options = [p for p in command.params if p.param_type_name == "option"]
        has_model_flags = {p.name for p in options} >= ModelSettings.model_fields.keys()
        common = {"workspace", "as_json", *(ModelSettings.model_fields if has_model_flags else ())}
        yield f"## `{' '.join(['curate', name, *arguments])}`"
        yield " ".join((command.help or "").split()) + " Takes the [model flags](#model-flags)." * has_model_flags
        yield flags([p for p in options if p.name not in common])
    yield "## Model flags"
    yield flags([p for p in found["build"].params if p.name in ModelSettings.model_fields])


def functions():
    rows = []
    for name in api.__all__:
        if inspect.isfunction(function := getattr(api, name)):
            bare = [
                p.replace(annotation=p.empty, default=p.empty) for p in inspect.signature(function).parameters.values()
            ]
            summary = (inspect.getdoc(function) or "").partition("\n\n")[0]
            rows.append([f"`{name}{inspect.Signature(bare)}`", summary])
    yield from ("## Functions", table(["function", "does"], rows))


def page(name, blocks):
    kept = (ROOT / name).read_text().partition(MARK)[0]
    return {name: kept + "\n\n".join([MARK, *filter(None, blocks)]) + "\n"}


def generated():
    pages = page("docs/recipes.md", recipes()) | page("docs/commands.md", commands()) | page("docs/api.md", functions())
    return schemas() | pages | page("docs/gallery.md", gallery())


if __name__ == "__main__":
    for old in (ROOT / "schemas").rglob("*.json"):
        old.unlink()
    for name, text in generated().items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_text(text)

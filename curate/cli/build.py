"""`curate build` and `curate demo`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from curate.cli.models import model_flags, model_settings
from curate.cli.options import GraphFlag, JsonFlag, LabelFilesFlag, WorkersFlag, WorkspaceFlag
from curate.cli.output import print_json, print_rows, print_table, say
from curate.cli.rounds import ExportPromptsFlag, RepliesFlag
from curate.workers import available_cores

if TYPE_CHECKING:
    from curate.build import Built


def print_release(built: "Built") -> None:
    for table in built.baselines[:1]:
        print_table(table)
    splits = ["test", "dev", "train"] if any("train" in sizes for sizes in built.rows.values()) else ["test", "dev"]
    rows = [(name, *map(sizes.get, splits)) for name, sizes in built.rows.items()]
    print_rows(["Config", *map(str.capitalize, splits)], rows)
    say(f"\nThe verified release is in {built.folder}; its README.md is the card, with all the scores.")


@model_flags
def build(
    recipe: Annotated[
        str,
        typer.Argument(
            help="A YAML file, or a name: iknow, iknow-hard, ascb, logicbench, logicbench-hard, membership."
        ),
    ],
    model_flags: dict[str, Any],
    graph: GraphFlag = None,
    labels: LabelFilesFlag = None,
    count: Annotated[int | None, typer.Option(help="In place of each count in the recipe.")] = None,
    seed: Annotated[int | None, typer.Option(help="In place of the recipe's seed.")] = None,
    model: Annotated[str | None, typer.Option(help="The model or profile that agents use.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: releases/NAME in the workspace.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a different draft in DIR.")] = False,
    version: Annotated[str | None, typer.Option(help="Such as 1.0.0. Without it, the release is a draft.")] = None,
    previous: Annotated[str | None, typer.Option(metavar="DIR", help="The last version, or its Hub id.")] = None,
    allow_unreviewed: Annotated[
        bool, typer.Option("--allow-unreviewed", help="Release model-written text that no person accepted.")
    ] = False,
    options: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="OPTION=VALUE", help="Set an option of the steps, such as min_support=5."),
    ] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(metavar="RELEASE", help="Take no item that overlaps this release.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Keep no item of an earlier build.")] = False,
    export_prompts: ExportPromptsFlag = None,
    replies: RepliesFlag = None,
    workers: WorkersFlag = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Run a recipe, from its sources to a verified release. Run it again to resume."""
    from curate.build import build

    if not all("=" in option for option in options or ()):
        raise typer.BadParameter("write each --set as OPTION=VALUE")
    built = build(
        recipe,
        graph=graph or (),
        labels=labels,
        count=count,
        seed=seed,
        model=model,
        out=out,
        replace=replace,
        version=version,
        previous=previous,
        allow_unreviewed=allow_unreviewed,
        settings=model_settings(model_flags),
        workspace=workspace,
        workers=workers or available_cores(),
        export_prompts=export_prompts,
        replies=replies or (),
        options=dict(option.split("=", 1) for option in options or ()),
        exclude=exclude or (),
        fresh=fresh,
    )
    if as_json:
        print_json(built)
        return
    if built.usage.calls or built.usage.cached or built.usage.dry_run:
        say(str(built.usage))
    if built.status == "waiting":
        say(built.advice)
    elif built.status == "released":
        print_release(built)


def demo(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the release goes.")] = Path("curate-demo"),
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Build and score a small release of every family, with no key and no network."""
    from curate.demo import demo

    result = demo(out, workspace=workspace, workers=available_cores())
    if as_json:
        print_json({**vars(result.built), "example": result.example})
        return
    say(f"An item of {result.config}:\n\n{result.example}\n")
    for table in result.built.audit[-1:]:
        print_table(table)
    print_release(result.built)
    say("Its facts come from a small model-written graph, which is for trying the tool only.\n\nNext, try:")
    folder = shlex.quote(str(out))
    say(f"  curate release verify {folder}")
    say(f"  curate release audit {folder}")
    say(f"  curate release twin {folder} --secret 'a long phrase of your own' --out private")
    say("  curate build iknow-hard --count 6 --out hard")
    say(f"  curate eval {folder} --task {result.config} --model MODEL --base-url URL --limit 20")

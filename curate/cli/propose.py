"""`curate propose` and `curate import`. Their flags come from the proposer's options."""

from pathlib import Path
from typing import Annotated, Any

import typer

from curate.cli.models import model_flags, model_settings
from curate.cli.options import (
    GraphFlag,
    JsonFlag,
    LabelFilesFlag,
    WorkersFlag,
    WorkspaceFlag,
    invoke,
    merged,
    with_flags,
)
from curate.cli.output import print_json, print_result, print_rows, say
from curate.cli.rounds import ExportPromptsFlag, RepliesFlag
from curate.core import registry
from curate.core.options import summary_of
from curate.errors import look_up
from curate.progress import log
from curate.workers import available_cores
from curate.workspace.funnel import Proposal

_REJECTS_SHOWN = 20


def _overview(usage: str, args: list[str], wanted: type = object) -> None:
    """The help of a command that has not been told its family."""
    say(f"Usage: {usage}\n\nAdd --help after a family or a proposer for its options.\n")
    rows = [
        (family, name, summary_of(proposer))
        for family in registry.family_names()
        for name, proposer in registry.family(family).proposers.items()
        if isinstance(proposer, wanted)
    ]
    print_rows(["Family", "Proposer", "Does"], rows)
    raise typer.Exit(0 if "--help" in args else 2)


def _as_json(proposal: Proposal) -> dict[str, Any]:
    return {**proposal.funnel(), "ids": proposal.ids, "rejects": proposal.rejects, "shortfall": proposal.shortfall}


def _print(proposal: Proposal) -> None:
    say(f"{proposal.proposer}: kept {proposal.accepted:,} of {proposal.proposed:,} as {proposal.kind}.")
    if proposal.dropped:
        print_rows(["Stage", "Dropped because", "Count"], proposal.drops())
    by_row = [reject for reject in proposal.rejects if reject.source.get("file")]
    for reject in by_row[:_REJECTS_SHOWN]:
        say(f"{reject.source['file']}, row {reject.source.get('row')}: {reject.reason}")
    if len(by_row) > _REJECTS_SHOWN:
        say("--json lists more of the rows that were dropped.")
    if not by_row and any(reject.draft for reject in proposal.rejects):
        say(f"`curate items drafts --proposer {proposal.proposer}` shows what was dropped.")


def propose(context: typer.Context) -> None:
    """Let a miner, generator or agent propose items."""
    args = list(context.args)
    if not args or args[0].startswith("-"):
        _overview("curate propose FAMILY [PROPOSER] [OPTIONS]", args)
    family, _, short = args.pop(0).partition(".")
    offered = registry.family(family).proposers
    short = short or (args.pop(0) if args and not args[0].startswith("-") else next(iter(offered)))
    proposer = look_up(f"{family} proposer", short, offered)

    def command(
        options: dict[str, Any],
        model_flags: dict[str, Any],
        count: Annotated[int | None, typer.Option(help="How many items must pass.")] = None,
        attempts: Annotated[int | None, typer.Option(help="The cap on attempts.")] = None,
        seed: int = 0,
        graph: GraphFlag = None,
        labels: LabelFilesFlag = None,
        model: Annotated[str | None, typer.Option(help="A model, or a profile.")] = None,
        export_prompts: ExportPromptsFlag = None,
        replies: RepliesFlag = None,
        workers: WorkersFlag = None,
        workspace: WorkspaceFlag = None,
        as_json: JsonFlag = False,
    ) -> None:
        from curate.propose.session import propose

        result = propose(
            f"{family}.{short}",
            options,
            count=count,
            attempts=attempts,
            seed=seed,
            graph=graph or (),
            labels=labels,
            model=model,
            settings=model_settings(model_flags),
            workspace=workspace,
            workers=workers or available_cores(),
            export_prompts=export_prompts,
            replies=replies or (),
        )
        if result.prompts:
            print_result({"prompts": result.prompts, "file": export_prompts}, result.advice, as_json)
            return
        proposal, pretended = result.proposal, result.proposal.pretended
        if as_json:
            print_json({**({} if pretended else _as_json(proposal)), "usage": result.usage, "prompts": 0})
        else:
            if not pretended:
                _print(proposal)
            if proposal.models and not replies:
                say(str(result.usage))
        if proposal.shortfall:
            log.error("%s", proposal.shortfall)
            raise typer.Exit(1)

    help = f"{summary_of(proposer)}\n\nThe proposers of {family}: {', '.join(offered)}."
    invoke(
        model_flags(with_flags("options", proposer.options)(command)), f"curate propose {family} {short}", args, help
    )


def import_(context: typer.Context) -> None:
    """Import items from files."""
    from curate.core.family import Importer
    from curate.propose.session import import_files, importers

    args = list(context.args)
    if not args or args[0].startswith("-"):
        _overview("curate import FAMILY FILE... [--as PROPOSER] [OPTIONS]", args, Importer)
    family = args.pop(0)
    offered = importers(family)
    flags = merged(importer.options for importer in offered.values())

    def command(
        options: dict[str, Any],
        files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
        importer: Annotated[str | None, typer.Option("--as", help=f"The format: {', '.join(offered)}.")] = None,
        workspace: WorkspaceFlag = None,
        as_json: JsonFlag = False,
    ) -> None:
        proposals = import_files(family, files, options, importer=importer, workspace=workspace)
        if as_json:
            print_json({"files": [{"file": f, **_as_json(p)} for f, p in zip(files, proposals, strict=True)]})
        else:
            for file, proposal in zip(files, proposals, strict=True):
                say(str(file))
                _print(proposal)
        if not any(proposal.accepted for proposal in proposals):
            log.error("No item was kept.")
            raise typer.Exit(1)

    help = "\n\n".join(f"{name}: {summary_of(importer)}" for name, importer in offered.items())
    invoke(with_flags("options", flags)(command), f"curate import {family}", args, help)

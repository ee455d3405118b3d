"""`curate graph wordings`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from curate.cli.models import model_flags, model_settings
from curate.cli.options import JsonFlag, WorkspaceFlag
from curate.cli.output import print_result
from curate.cli.rounds import ExportPromptsFlag, RepliesFlag


@model_flags
def wordings(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The YAML file to write.")],
    model_flags: dict[str, Any],
    earlier: Annotated[Path | None, typer.Option("--wordings", metavar="FILE", help="Keep this file's.")] = None,
    model: Annotated[str | None, typer.Option(help="A model, or a profile, to fill the file in.")] = None,
    count: Annotated[int | None, typer.Option(min=1, help="Have it word only the commonest relations.")] = None,
    export_prompts: ExportPromptsFlag = None,
    replies: RepliesFlag = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a file of wordings for the current graph's relations that have none, to edit or for a model to fill in."""
    from curate.families.iknow.mined import carried_wordings
    from curate.graph.skeleton import refuse_to_replace, write_wordings
    from curate.graph.store import current_graph
    from curate.graph.wordings import read_wordings
    from curate.propose.session import propose
    from curate.workspace.store import Workspace

    refuse_to_replace(out)
    filled, written_by = read_wordings(earlier) if earlier else ([], None)
    made: list[str] = []
    if model or export_prompts or replies:
        result = propose(
            "iknow.agent-relations",
            {"wordings": earlier},
            count=count,
            model=model,
            settings=model_settings(model_flags),
            workspace=workspace,
            export_prompts=export_prompts,
            replies=replies or (),
        )
        if result.prompts:
            print_result({"prompts": result.prompts, "file": export_prompts}, result.advice, as_json)
            return
        if result.usage.dry_run:
            print_result({"usage": result.usage}, str(result.usage), as_json)
            return
        made = list(result.proposal.ids)
    with Workspace(workspace) as opened:
        graph, items = current_graph(opened.graphs), [opened.get(id).item for id in made]
    plain = write_wordings(graph, out, [*filled, *carried_wordings(items)], "model" if items else written_by)
    by_model = f"A model worded {len(items):,}: read them. " if items else ""
    print_result(
        {"file": out, "by_model": len(items), "plain": plain, "prompts": 0},
        f"Wrote {out}. {by_model}Relations left for you to word: {len(plain):,}.\n"
        f"Next: `curate build iknow --set wordings={out} --out DIR`, or the same with `ascb`.",
        as_json,
    )

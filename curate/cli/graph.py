"""`curate graph`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from curate.cli.options import (
    JsonFlag,
    LabelFilesFlag,
    WorkersFlag,
    WorkspaceFlag,
    comma_separated,
    new_app,
    with_flags,
)
from curate.cli.output import print_json, print_rows, say
from curate.cli.wordings import wordings
from curate.files.shipped import shipped
from curate.graph.settings import SliceSettings

if TYPE_CHECKING:
    from curate.graph.store import Graph

_SAMPLE = Path("sample")

app = new_app()

MemoryFlag = Annotated[str | None, typer.Option(metavar="SIZE", help="Spill to disk beyond this. Default: 512MB.")]


def _store(workspace: Path | None) -> Path:
    from curate.workspace.store import Workspace

    with Workspace(workspace) as opened:
        return opened.graphs


def _report(graph: Graph, as_json: bool) -> None:
    from curate.graph.summary import headline, overview

    if as_json:
        print_json(overview(graph))
    else:
        say(headline(graph))
        say("Next: `curate graph show`, or `curate mine`.")


@app.command()
def add(
    sources: Annotated[
        list[Path],
        typer.Argument(metavar="SOURCE...", help="Files, - for standard input, or `sample` for the demo's graph."),
    ],
    labels: LabelFilesFlag = None,
    columns: Annotated[
        list[str] | None, typer.Option(help="Of a table without a header. Default: subject,relation,object.")
    ] = None,
    properties: Annotated[list[str] | None, typer.Option(help="Keep only these, such as P19,P27.")] = None,
    classes: Annotated[list[str] | None, typer.Option(help="Keep facts about their instances, such as Q5.")] = None,
    language: Annotated[str, typer.Option(help="Of labels and aliases.")] = "en",
    keep_housekeeping: Annotated[
        bool, typer.Option("--keep-housekeeping", help="Keep Wikimedia's categories, templates and their properties.")
    ] = False,
    allow_cut_off: Annotated[bool, typer.Option("--allow-cut-off", help="Keep what a cut-off file has.")] = False,
    memory_limit: MemoryFlag = None,
    workers: WorkersFlag = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Store a graph from TSV, CSV, xlsx, N-Triples, Turtle or Wikidata's JSON, and make it the current one."""
    from curate.graph.sources import Selection, load_graph
    from curate.workers import available_cores

    if sources == [_SAMPLE] and not _SAMPLE.exists():
        sources = [shipped("releases", "sources", "sample-graph.ttl")]
    selection = Selection(
        tuple(comma_separated(properties)),
        tuple(comma_separated(classes)),
        language,
        keep_housekeeping,
        allow_cut_off,
        tuple(comma_separated(columns)),
    )
    _report(
        load_graph(sources, labels, _store(workspace), selection, memory_limit, workers or available_cores()), as_json
    )


@app.command()
@with_flags("flags", SliceSettings)
def fetch(
    flags: dict[str, Any], memory_limit: MemoryFlag = None, workspace: WorkspaceFlag = None, as_json: JsonFlag = False
) -> None:
    """Fetch a slice of Wikidata, and make it the current graph. A stopped fetch goes on where it was."""
    from curate.files.validation import validate
    from curate.graph.fetch import fetch_graph

    settings = validate(SliceSettings, flags, "curate graph fetch")
    _report(fetch_graph(settings, _store(workspace), memory_limit), as_json)


@app.command()
def show(
    entity: Annotated[str | None, typer.Argument(help="An id or a label, to see that entity's facts.")] = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Describe the current graph and its relations, or one entity."""
    from curate.graph import summary
    from curate.graph.store import current_graph

    graph = current_graph(_store(workspace))
    if entity:
        found = summary.describe_entity(graph, entity)
        if as_json:
            print_json(found)
            return
        say(f"{found.id}: {found.label or 'no label'} ({', '.join(found.types) or 'no known type'})")
        if not found.complete:
            say("It is on the edge of the slice: its own facts were not read.")
        print_rows(["relation", "label", "object", "label"], found.facts)
        return
    relations = summary.describe_relations(graph)
    if as_json:
        print_json(summary.overview(graph) | {"relations": relations})
        return
    say(summary.headline(graph) + "\n")
    print_rows(
        ["relation", "label", "facts", "subject", "object", "single-valued"],
        [(r.id, r.label, r.facts, r.subject_type, r.object_type, "yes" if r.single_valued else "") for r in relations],
    )


app.command()(wordings)

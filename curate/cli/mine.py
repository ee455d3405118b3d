"""`curate mine`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from curate.cli.options import JsonFlag, LabelFilesFlag, WorkspaceFlag, with_flags
from curate.cli.output import print_json, print_rows, say
from curate.graph.settings import SliceSettings
from curate.mining.settings import MiningSettings, Resources

_COMMAND = "curate mine"


@with_flags("slice_flags", SliceSettings)
@with_flags("resource_flags", Resources)
@with_flags("mining_flags", MiningSettings)
def mine(
    mining_flags: dict[str, Any],
    resource_flags: dict[str, Any],
    slice_flags: dict[str, Any],
    sources: Annotated[
        list[Path] | None, typer.Argument(metavar="[SOURCE]...", help="Files of facts. Default: the current graph.")
    ] = None,
    labels: LabelFilesFlag = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write all rules: .tsv, .csv, .xlsx, .jsonl.")
    ] = None,
    rules: Annotated[Path | None, typer.Option(metavar="FILE", help="Measure this table's rules; mine none.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Drop near-repeats and dull rules, as recipes do.")] = False,
    top: Annotated[int, typer.Option(min=1, help="How many of the best rules to show, and to confirm.")] = 20,
    confirm: Annotated[bool, typer.Option("--confirm", help="Count the best rules again on the endpoint.")] = False,
    confirm_pairs: Annotated[int, typer.Option(min=1, help="The most pairs to count there for one rule.")] = 10_000,
    endpoint: Annotated[
        str | None, typer.Option(help="Fetch a slice from wikidata, qlever or a SPARQL address, and mine that.")
    ] = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Mine rules from files of facts, from a SPARQL endpoint, or from the workspace's current graph."""
    from curate.files.validation import validate
    from curate.mining.request import Request, run_request
    from curate.mining.table import rule_rows
    from curate.workspace.store import Workspace

    settings = validate(MiningSettings, mining_flags, _COMMAND)
    request = Request(
        sources=sources or (),
        labels=labels or (),
        settings=settings,
        resources=validate(Resources, resource_flags, _COMMAND),
        remote=validate(SliceSettings, slice_flags | ({"endpoint": endpoint} if endpoint else {}), _COMMAND),
        rules=rules,
        prune=prune,
        confirm=top if confirm else 0,
        confirm_pairs=confirm_pairs,
        out=out,
    )
    with Workspace(workspace) as opened:
        outcome = run_request(request, opened.graphs)
    graph, found, confirmed = outcome.graph, outcome.rules, outcome.confirmed
    if as_json:
        print_json({"graph": graph.fingerprint, "out": out, "rules": rule_rows(graph, found, confirmed)})
    elif found:
        _show(rule_rows(graph, found[:top], confirmed), confirm)
        where = f"All are in {out}." if out else "Write them all with --out rules.tsv."
        say(f"\n{len(found):,} rule{'s' * (len(found) > 1)} on {graph.counts.facts:,} facts. {where}")
    else:
        say(
            f"No rule {'is left' if prune else 'was found'} with support {settings.min_support} and confidence "
            f"{settings.min_confidence} on {graph.counts.facts:,} facts. Try a lower --min-support or --min-confidence."
        )


def _show(rows: list[dict[str, Any]], confirmed: bool) -> None:
    columns = {"labelled": "rule", "support": "support", "body_size": "of", "confidence": "confidence"}
    if confirmed:
        columns |= {"endpoint_support": "endpoint", "endpoint_body_size": "of", "endpoint_confidence": "confidence"}
    print_rows(list(columns.values()), [[row[name] for name in columns] for row in rows])
    if any(row.get("endpoint_whole") is False for row in rows):
        say("Some counts on the endpoint stopped at the limit, so they are of its first pairs and no random sample.")

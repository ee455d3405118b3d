"""`curate items`."""

import json
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from curate.cli.options import JsonFlag, WorkspaceFlag, new_app
from curate.cli.output import print_json, print_result, print_rows, say

app = new_app()

Id = Annotated[str, typer.Argument(help="An item's id, or the start of it.")]
Kind = Annotated[str | None, typer.Option(help="A kind, such as iknow.rule, or a whole family.")]
Status = Annotated[str, typer.Option(help="live, rejected, replaced, withdrawn or all.")]
Contains = Annotated[str | None, typer.Option(help="Only items whose text has these words.")]
Reason = Annotated[str, typer.Option(help="Why. It is kept with the item.")]


@app.command("list")
def list_(
    kind: Kind = None,
    status: Status = "live",
    contains: Contains = None,
    limit: Annotated[int | None, typer.Option(min=0, help="Default: 50, or all with --json. 0 for all.")] = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """List items."""
    from curate.workspace.catalogue import ItemFilter, list_items

    most = (50 if limit is None and not as_json else limit) or None
    items = list_items(ItemFilter(kind, status, contains), limit=most, workspace=workspace)
    if as_json:
        return print_json({"items": items})
    for item in items:
        state = item["check"] if item["status"] == "live" else item["status"]
        say(f"{item['id']}  {item['kind']}  {state}  {shorten(item['text'][:400], 140, placeholder=' …')}")
        if item["status"] == "rejected":
            say(f"    {item['stage']}: {item['reason']}")
    if len(items) == most or not items:
        say(f"These are the first {most}; --limit 0 lists all." if items else "No item matches.")
    return None


@app.command()
def show(id: Id, workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """Show an item with its check and provenance."""
    from curate.workspace.catalogue import show_item

    item = show_item(id, workspace=workspace)
    if as_json:
        print_json(item)
    else:
        for name, value in item.items():
            if value not in ("", None, [], {}):
                say(f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}")


@app.command()
def export(
    out: Annotated[Path, typer.Argument(help="A .tsv, .csv, .xlsx or .jsonl file.")],
    kind: Kind = None,
    status: Status = "live",
    contains: Contains = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Write items to a table."""
    from curate.workspace.catalogue import ItemFilter, export_items

    count = export_items(out, ItemFilter(kind, status, contains), workspace=workspace)
    print_result({"file": out, "items": count}, f"Wrote {count:,} items to {out}.", as_json)


@app.command()
def stats(workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """Count items by status, and what was dropped by cause."""
    from curate.workspace.catalogue import item_stats

    tables = item_stats(workspace=workspace)
    if as_json:
        print_json(tables)
    elif not any(tables.values()):
        say("The workspace has no items.")
    else:
        for title, rows in tables.items():
            if rows:
                print_rows(list(rows[0]), [list(row.values()) for row in rows], title.capitalize())


@app.command()
def edit(
    id: Id,
    changes: Annotated[
        list[str], typer.Option("--set", metavar="FIELD=VALUE", help="Such as q2=... or queries.0.text=...")
    ],
    reason: Reason,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Mend an item. The edit is a new item, which is checked again."""
    from curate.workspace.catalogue import edit_item

    if not all("=" in change for change in changes):
        raise typer.BadParameter("write each --set as FIELD=VALUE")
    item = edit_item(id, dict(change.split("=", 1) for change in changes), reason, workspace=workspace)
    print_result(item, f"The edit is {item['id']} ({item['check']}).", as_json)


@app.command()
def reject(id: Id, reason: Reason, workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """Reject an item, and withdraw the items made from it."""
    from curate.workspace.catalogue import reject_item

    item = reject_item(id, reason, workspace=workspace)
    print_result(item, f"Rejected {item['id']}.", as_json)

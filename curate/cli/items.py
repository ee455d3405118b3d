"""`curate items`."""

import json
from collections import Counter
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
Limit = Annotated[int | None, typer.Option(min=0, help="Default: 50, or all with --json. 0 for all.")]


def _most(limit: int | None, as_json: bool) -> int | None:
    return (50 if limit is None and not as_json else limit) or None


def _short(text: str) -> str:
    return shorten(text[:400], 140, placeholder=" …")


@app.command("list")
def list_(
    kind: Kind = None,
    status: Status = "live",
    contains: Contains = None,
    limit: Limit = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """List items."""
    from curate.workspace.catalogue import ItemFilter, list_items

    most = _most(limit, as_json)
    items = list_items(ItemFilter(kind, status, contains), limit=most, workspace=workspace)
    if as_json:
        return print_json({"items": items})
    for item in items:
        state = item["check"] if item["status"] == "live" else item["status"]
        say(f"{item['id']}  {item['kind']}  {state}  {_short(item['text'])}")
        if item["status"] == "rejected":
            say(f"    {item['stage']}: {item['reason']}")
    if len(items) == most or not items:
        say(f"These are the first {most}; --limit 0 lists all." if items else "No item matches.")
    return None


@app.command()
def show(id: Id, workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """Show an item with its check and provenance, or a draft with its reason."""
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
def apply(
    file: Annotated[Path, typer.Argument(help="An export, edited. Write a reason under `reject` to reject a row.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")] = False,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Apply the edits and rejections in an export. Each edit is checked again."""
    from curate.workspace.applying import apply_items

    result = apply_items(file, dry_run=dry_run, workspace=workspace)
    if as_json:
        print_json({**vars(result), "ok": result.ok})
    else:
        for change in result.changes:
            say(f"Row {change.row}, {change.id}: {change.outcome}: {change.detail}")
        counts = [*Counter(change.outcome for change in result.changes).items(), ("unchanged", result.unchanged)]
        summary = ", ".join(f"{count:,} {outcome}" for outcome, count in counts)
        withdrawn = f" Items made from them that are withdrawn: {result.withdrawn:,}." if result.withdrawn else ""
        say(f"{'A dry run, so nothing was stored: ' * dry_run}{summary}.{withdrawn}")
    raise typer.Exit(0 if result.ok else 1)


@app.command()
def drafts(
    proposer: Annotated[str | None, typer.Option(help="A proposer, such as ascb.scratch, or a whole family.")] = None,
    contains: Annotated[str | None, typer.Option(help="Only drafts whose text or reason has these words.")] = None,
    limit: Limit = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """List the drafts that proposers gave up on, with the reasons. `show` prints one in full."""
    from curate.workspace.catalogue import list_drafts

    most = _most(limit, as_json)
    found = list_drafts(proposer, contains=contains, limit=most, workspace=workspace)
    if as_json:
        print_json({"drafts": found})
        return
    for draft in found:
        say(f"{draft['id']}  {draft['proposer']}  {draft['stage']}: {_short(draft['reason'])}")
        if draft["draft"]:
            say(f"    {_short(json.dumps(draft['draft'], ensure_ascii=False))}")
    if len(found) == most:
        say(f"These are the first {most}; --limit 0 lists all.")
    elif not found:
        say("No draft matches. Items that failed their check are under `curate items list --status rejected`.")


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

"""`curate review`."""

import signal
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from curate.cli.options import JsonFlag, WorkspaceFlag, comma_separated, new_app, with_flags
from curate.cli.output import print_json, print_table, say
from curate.core.tasks import Table
from curate.errors import InputError
from curate.files.validation import validate
from curate.progress import log
from curate.workspace.verdicts import Policy

app = new_app()


def _print(*tables: Table) -> None:
    for table in tables:
        if table.rows:
            print_table(table)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 opens it to the network.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8080,
    public_url: Annotated[str | None, typer.Option(help="The address that reviewers open.")] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The server's files. Default: ~/.local/share/curate/label-studio."),
    ] = None,
    workspace: Annotated[Path | None, typer.Option("--workspace", "-w", hidden=True)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Install Label Studio if need be, and run it until Ctrl-C. One server serves every workspace."""
    from curate.review import server
    from curate.review.credentials import credentials_file

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), server.serve(host=host, port=port, public_url=public_url, data=data) as running:
        url = running.credentials.public_url
        if as_json:
            print_json({"url": url, "data": running.data, "credentials": credentials_file()})
        else:
            say(f"Label Studio is at {url}, with its data in {running.data}.")
            say(f"Your login is in {credentials_file()}. `curate review invite` prints the link for reviewers.")
        running.wait()


@app.command()
def invite(
    reset: Annotated[bool, typer.Option("--reset", help="Make a new link; the old one stops working.")] = False,
    workspace: Annotated[Path | None, typer.Option("--workspace", "-w", hidden=True)] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the link at which a reviewer signs up."""
    from curate.review import client

    link = client.invite(reset=reset)
    if as_json:
        print_json({"url": link})
    else:
        say(link)


@app.command()
def qualify(
    kind: Annotated[str | None, typer.Argument(help="The kind to test on. Default: those in the workspace.")] = None,
    team: Annotated[list[str] | None, typer.Option(help="Whom to test. Default: every other account.")] = None,
    known: Annotated[Path | None, typer.Option(help="A file of known items, in place of the form's.")] = None,
    count: Annotated[int, typer.Option(min=1, help="Items in the test.")] = 20,
    pass_mark: Annotated[float | None, typer.Option(min=0, max=1, help="The share to get right. Default: 0.8.")] = None,
    again: Annotated[bool, typer.Option("--again", help="Set a new test: for --team, or all who failed.")] = False,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Give reviewers a test with known answers. Run it again for the results."""
    from curate.review import qualify, status

    done = qualify.qualify(
        kind,
        team=comma_separated(team),
        known=known,
        count=count,
        pass_mark=pass_mark,
        workspace=workspace,
        again=again,
    )
    if as_json:
        print_json(done)
    else:
        say(f"Sent {done.sent:,} tasks.\n")
        _print(
            status.reviewers_table(done.reviewers),
            status.missed_table(done.reviewers),
            status.projects_table(done.projects),
        )


@app.command()
@with_flags("policy", Policy)
def push(
    policy: dict[str, Any],
    kind: Annotated[str | None, typer.Argument(help="A kind or a family. Default: all that have a form.")] = None,
    id: Annotated[list[str] | None, typer.Option(help="Only this item, by its id or a row's; can be repeated.")] = None,
    ids: Annotated[Path | None, typer.Option(metavar="FILE", help="Only the items whose ids are in this file.")] = None,
    follow_ups: Annotated[
        bool, typer.Option("--follow-ups", help="Only items that were sent before, or edited, and lack a reviewer.")
    ] = False,
    proposer: Annotated[str | None, typer.Option(help="Only the items of this proposer.")] = None,
    contains: Annotated[str | None, typer.Option(help="Only items whose text contains this.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Send at most this many items.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count tasks and hours, and change nothing.")] = False,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Deal out the verified items that still need a verdict. It is safe to repeat."""
    from curate.files.tables import read_ids
    from curate.review import push, status

    rules = validate(Policy, policy, "The flags")
    named = comma_separated(id) + (read_ids(ids) if ids else [])
    if ids and not named:
        raise InputError(f"{ids} lists no id.")
    done = push.push(
        kind,
        rules,
        ids=named,
        proposer=proposer,
        contains=contains,
        limit=limit,
        dry_run=dry_run,
        workspace=workspace,
        follow_ups=follow_ups,
    )
    if done.short:
        log.warning(f"Items with too few reviewers: {done.short:,}. {push.TOO_FEW}")
    if as_json:
        print_json(done)
        return
    known = f" and {done.known:,} known ones" if done.known else ""
    work = f"{done.hours:,.1f} hours" if done.hours >= 1 else f"{done.hours * 60:.0f} minutes"
    sent = f"{'Would send' if dry_run else 'Sent'} {done.tasks:,} tasks for {done.items:,} items{known}"
    say(f"{sent}: about {work} of work." if done.tasks else "No verified item needs another reviewer.")
    if limit and done.not_sent:
        say(f"Not sent: {done.not_sent:,} items. The same command sends more.")
    if named and done.decided:
        say(f"Decided already: {done.decided:,} items. A higher --reviewers gets them another opinion.")
    say()
    shares = Table("Shares", ["reviewer", "tasks"], list(done.by_reviewer.items()))
    _print(shares if dry_run else status.projects_table(done.projects))


@app.command()
def pull(
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", help="JSON exports to read instead of the server.")
    ] = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Read the answers, apply the verdicts, send disputes to the lead, and invalid answers back."""
    from curate.review import pull, rulings, status

    done = pull.pull(files or (), workspace=workspace)
    if as_json:
        print_json(done)
        return
    say(f"Annotations: {done.new:,} new, {done.changed:,} changed, {done.deleted:,} deleted.")
    states = ", ".join(f"{count:,} {state}" for state, count in sorted(done.verdicts.items()))
    unsent = f"; {done.not_sent:,} not sent" if done.not_sent else ""
    say(f"Items: {states or 'none are under review'}{unsent}.")
    if done.follow_ups:
        say(status.follow_up_advice(done.follow_ups))
    say()
    _print(status.invalid_table(done.invalid), rulings.rulings_table(done.rulings))


@app.command()
def status(workspace: WorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """Show progress, verdicts, agreement and each reviewer's figures, as of the last pull."""
    from curate.review import status

    found = status.status(workspace=workspace)
    if as_json:
        print_json(found)
    elif tables := found.tables():
        _print(*tables)
    else:
        say("Nothing is under review. `curate review push` sends items to reviewers.")

"""`curate release`."""

from pathlib import Path
from typing import Annotated

import typer

from curate.cli import audit
from curate.cli.audit import Source
from curate.cli.build import print_release
from curate.cli.options import JsonFlag, WorkersFlag, WorkspaceFlag, comma_separated, new_app
from curate.cli.output import print_json, print_result, print_rows, say
from curate.workers import available_cores

app = new_app()

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the new release goes.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace a different draft in DIR.")]
_KEYS_SHOWN = 10


app.command()(audit.verify)
app.command()(audit.audit)


@app.command()
def select(
    release: Source,
    out: Out,
    where: Annotated[str | None, typer.Option(metavar="SQL", help="A DuckDB condition on the columns.")] = None,
    ids: Annotated[Path | None, typer.Option(metavar="FILE", help="One id to a line, or a table with `id`.")] = None,
    failed_by: Annotated[list[str] | None, typer.Option(metavar="RUN", help="Test rows that runs failed.")] = None,
    at_least: Annotated[
        int | None, typer.Option(help="How many runs must have failed a row. Default: all of its family.")
    ] = None,
    count: Annotated[int | None, typer.Option(help="At most so many test rows in each config.")] = None,
    config: Annotated[list[str] | None, typer.Option(help="Only these configs.")] = None,
    version: Annotated[str | None, typer.Option(help="Without it, the selection is a draft.")] = None,
    replace: Replace = False,
    workers: WorkersFlag = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Keep the rows that meet every criterion, as a verified release whose card says how they were chosen."""
    from curate.revise.selecting import select

    built = select(
        release,
        out,
        where=where,
        ids=ids,
        failed_by=failed_by or (),
        at_least=at_least,
        count=count,
        configs=comma_separated(config),
        version=version,
        replace=replace,
        workspace=workspace,
        workers=workers or available_cores(),
    )
    (print_json if as_json else print_release)(built)


@app.command()
def twin(
    release: Source,
    secret: Annotated[str, typer.Option(envvar="CURATE_TWIN_SECRET", help="Long, and stored nowhere. Keep it.")],
    out: Out,
    source: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A file of the recipe or its graph, if one is asked for.")
    ] = None,
    replace: Replace = False,
    workers: WorkersFlag = None,
    workspace: WorkspaceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a private release of the same logic and difficulty, with other names and wordings."""
    from curate.revise.twinning import twin

    cores = workers or available_cores()
    built = twin(release, secret, out, sources=source or (), replace=replace, workspace=workspace, workers=cores)
    (print_json if as_json else print_release)(built)


@app.command()
def overlap(first: Source, second: Source, as_json: JsonFlag = False) -> None:
    """Count the second release's rows that the first gives away. Fails if any is the same, edited or related."""
    from curate.release.overlap import overlap

    result = overlap(first, second)
    if as_json:
        print_json(result)
    elif not result.configs:
        say("They have no config in common.")
    else:
        ties = ("same", "edited", "related", "twinned", "sharing")
        rows = [(name, each.rows, *(len(getattr(each, tie)) for tie in ties)) for name, each in result.configs.items()]
        print_rows(["Config", "Rows", "Same", "Edited", "Same cluster", "Twins", "Share a part"], rows)
        say("They are apart." if result.apart else "They overlap. `curate build --exclude` keeps two releases apart.")
    raise typer.Exit(0 if result.apart else 1)


@app.command()
def diff(old: Source, new: Source, as_json: JsonFlag = False) -> None:
    """Show what changed, and which part of the version number must rise. Fails if the step is too small."""
    from curate.release.diff import diff_releases

    result = diff_releases(old, new)
    if as_json:
        print_json(result)
    else:
        for name, changes in result.configs.items():
            say(f"{name}:" if any(vars(changes).values()) else f"{name}: no row or column changed")
            for what, keys in vars(changes).items():
                if keys:
                    more = ", …" if len(keys) > _KEYS_SHOWN else ""
                    say(f"  {len(keys):,} {what.replace('_', ' ')}: {', '.join(keys[:_KEYS_SHOWN])}{more}")
        for edit in result.edits:
            say(f"An edited {edit['kind']}:\n  before: {edit['before']}\n  after:  {edit['after']}")
        least = f": {result.least_version} or higher" if result.least_version else ""
        least += f", so {result.new_version} will do" if least and result.new_version else ""
        say(result.refusal or (f"The {result.rise} part must rise{least}." if result.rise else "They are the same."))
    raise typer.Exit(1 if result.refusal else 0)


@app.command()
def publish(
    release: Annotated[Path, typer.Argument(help="A release folder with a version.")],
    repo: Annotated[str, typer.Option(metavar="OWNER/NAME", help="The dataset on the Hub.")],
    public: Annotated[bool, typer.Option("--public", help="Let everyone see it. Default: private.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List what would go, and change nothing.")] = False,
    workers: WorkersFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Verify a version, and put it on the Hugging Face Hub in one tagged commit. The token comes from HF_TOKEN."""
    from curate.release.publish import publish

    result = publish(release, repo, public=public, dry_run=dry_run, workers=workers or available_cores())
    if as_json:
        print_json(result)
        return
    for action, names in (("upload", result.uploads), ("delete", result.deletions)):
        for name in names:
            say(f"{action} {name}")
    state = "is published" if result.commit else "would be published"
    say(f"{result.repo}@{result.tag} {state} ({'private' if result.private else 'public'}).")


@app.command()
def anonymise(
    release: Source,
    out: Annotated[Path, typer.Option(metavar="FILE.zip", help="The zip to write.")],
    as_json: JsonFlag = False,
) -> None:
    """Write a zip without authors or repository, for double-blind submission."""
    from curate.release.anonymous import anonymise

    written = anonymise(release, out)
    print_result(
        {"file": written},
        f"Wrote {written}. Read its README.md: your own sections may give you away in other words.",
        as_json,
    )

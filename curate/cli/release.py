"""`curate release`."""

from pathlib import Path
from typing import Annotated

import typer

from curate.cli import audit
from curate.cli.audit import Source
from curate.cli.options import JsonFlag, WorkersFlag, new_app
from curate.cli.output import print_json, print_result, say
from curate.workers import available_cores

app = new_app()

_KEYS_SHOWN = 10


app.command()(audit.verify)
app.command()(audit.audit)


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
        least = f": {result.least_version} or higher" if result.least_version else ""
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

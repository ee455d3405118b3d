"""`curate explain`."""

from typing import Annotated

import typer

from curate.cli.audit import Source
from curate.cli.options import JsonFlag
from curate.cli.output import print_json, say


def explain(
    release: Source,
    id: Annotated[str, typer.Argument(help="A row's id or key, or the start of it.")],
    as_json: JsonFlag = False,
) -> None:
    """Show a row with its gold label and the proof of it, checked again."""
    from curate.release.examples import as_text
    from curate.release.explain import explain

    rows = explain(release, id)
    if as_json:
        print_json({"rows": rows})
    for row in () if as_json else rows:
        say(f"{row.config}, {row.split}: {row.id}\n\n{as_text(row.shown)}\n")
        if row.labels:
            say(f"{as_text(row.labels)}\n\n{row.explanation or 'The row has no explanation.'}\n")
        verdict = {"proved": "proved", "well_formed": "well formed, and for people to judge", "failed": "FAILED"}
        say(f"Checked again: {verdict[row.check]}{f' ({row.reason})' if row.reason else ''}.\n")
    raise typer.Exit(int(any(row.check == "failed" for row in rows)))

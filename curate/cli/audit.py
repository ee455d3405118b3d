"""`curate release verify` and `curate release audit`: what a release's labels and scores are worth."""

from typing import Annotated

import typer

from curate.cli.options import JsonFlag, WorkersFlag, comma_separated
from curate.cli.output import print_json, print_rows, print_table, say
from curate.workers import available_cores

Source = Annotated[str, typer.Argument(help="A release folder, or OWNER/NAME@v1.0.0 on the Hub.")]


def verify(release: Source, workers: WorkersFlag = None, as_json: JsonFlag = False) -> None:
    """Derive every label again from the release alone, write its text again, and hold the card to the data."""
    from curate.release.verify import verify_release

    result = verify_release(release, workers=workers or available_cores())
    if as_json:
        print_json(result)
    else:
        rows = []
        for name, labels in result.rows.items():
            text = ", ".join(f"{count:,} {found.replace('_', ' ')}" for found, count in result.text[name].items())
            rows.append([name, *(labels.get(status, 0) for status in ("proved", "well_formed", "failed")), text])
        print_rows(["Config", "Labels proved", "Well formed", "Failed", "Text, written again"], rows)
        for note in result.notes:
            say(note)
        say(f"Verified. Fingerprint {result.fingerprint}" if result.ok else result.report)
    raise typer.Exit(0 if result.ok else 1)


def audit(
    release: Source,
    task: Annotated[list[str] | None, typer.Option(help="Only this task. Repeat it, or use commas.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Score answerers that skip the reasoning, beside chance. Fails where a bound of the recipe does not hold."""
    from curate.release.audit import audit_release

    result = audit_release(release, tasks=comma_separated(task))
    if as_json:
        print_json(result)
    else:
        for table in result.tables:
            print_table(table)
        if not result.tables:
            say("These tasks name no shortcut, or have no test rows.")
        for failure in result.failures:
            say(f"A bound fails. {failure.subject}: {failure.reason}.")
    raise typer.Exit(1 if result.failures else 0)

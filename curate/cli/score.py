"""`curate score`: scoring answers that were recorded elsewhere."""

from pathlib import Path
from typing import Annotated, Any

import typer

from curate.cli.options import JsonFlag, new_app, with_flags
from curate.cli.output import print_json, print_table
from curate.families.ascb.recorded import score_recorded
from curate.families.ascb.scoring import Scoring
from curate.files.validation import validate

app = new_app()


@app.command()
@with_flags("flags", Scoring)
def ascb(
    file: Annotated[Path, typer.Argument(help="JSONL: one model's answers, with a row for each quadruple.")],
    flags: dict[str, Any],
    as_json: JsonFlag = False,
) -> None:
    """Score the answer-set consistency of recorded answers."""
    scores = score_recorded(file, validate(Scoring, flags, "The flags"))
    if as_json:
        print_json(scores)
    else:
        print_table(scores.table())

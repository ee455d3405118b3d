"""The flags with which `propose` and `build` use a model that is run elsewhere."""

from pathlib import Path
from typing import Annotated

import typer

ExportPromptsFlag = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Call no model: write the prompts that have no reply yet as JSONL.")
]
RepliesFlag = Annotated[
    list[Path] | None, typer.Option(metavar="FILE", help="Replies to exported prompts; repeat it for every round.")
]

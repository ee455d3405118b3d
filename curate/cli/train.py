"""`curate train`."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer

from curate.cli.audit import Source
from curate.cli.options import EXTRA_FLAGS, JsonFlag, new_app, parse_flags, with_flags
from curate.cli.output import print_result
from curate.training.settings import Format, LocoSettings

app = new_app()

SplitFlag = Annotated[str, typer.Option(help="The split to train on.")]
AllowTestFlag = Annotated[bool, typer.Option("--allow-test", help="Let --split be test, which spoils it for scoring.")]


@app.command(context_settings=EXTRA_FLAGS)
def export(
    context: typer.Context,
    release: Source,
    task: Annotated[str, typer.Option(help="The task whose prompts to write. Its own flags go after RELEASE.")],
    format: Annotated[str, typer.Option(help="sft: with worked answers. rl: with what `score_reply` needs.")],
    out: Annotated[Path, typer.Option(metavar="FILE.jsonl", help="The file to write.")],
    split: SplitFlag = "train",
    allow_test: AllowTestFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Write a task's prompts in TRL's conversational formats."""
    from curate.training.examples import examples_of
    from curate.training.export import export_training_data
    from curate.workspace.releases import open_release

    opened = open_release(release)
    options = (
        parse_flags(examples_of(opened, task).task.options, context.args, "curate train export RELEASE")
        if context.args
        else {}
    )
    rows = export_training_data(
        opened, task, cast(Format, format), out, split=split, allow_test=allow_test, options=options
    )
    print_result({"file": out, "rows": rows}, f"Wrote {rows:,} rows to {out}.", as_json)


@app.command()
@with_flags("settings", LocoSettings)
def loco(
    release: Source,
    model: Annotated[str, typer.Option(metavar="NAME", help="A chat model's id on the Hub, or its folder.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the trained model goes.")],
    settings: dict[str, Any],
    split: SplitFlag = "train",
    allow_test: AllowTestFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Fine-tune a model to give answers that do not contradict each other. Running it again resumes."""
    from curate.training.loco import train_loco

    trained = train_loco(release, model, out, settings, split=split, allow_test=allow_test)
    first, last = trained.losses[0], trained.losses[-1]
    print_result(
        trained,
        f"Trained on {trained.scenarios:,} scenarios in {len(trained.losses):,} steps. The gold loss went from "
        f"{first['gold']:.2f} to {last['gold']:.2f}, and the semantic loss from {first['semantic']:.2f} to "
        f"{last['semantic']:.2f}.\nServe {out} with any OpenAI-compatible server, and score it with `curate eval`.",
        as_json,
    )

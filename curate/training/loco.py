"""`curate train loco`: what to train on, and where the model goes. `fitting.py` has all that needs torch."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from curate.core.release import Release
from curate.errors import InputError, import_extra
from curate.files.atomic import write_text
from curate.files.validation import validate
from curate.training.examples import examples_of, training_samples
from curate.training.settings import CHECKPOINT, LocoSettings
from curate.workspace.releases import open_release

_TASK = "logicbench-cross"
_RECORD, _LOCK = "training.json", ".lock"


@dataclass(frozen=True)
class Trained:
    folder: Path
    """A whole model with its tokenizer, in the format of `transformers`."""
    scenarios: int
    losses: list[dict[str, float]]
    """For each step, the `gold` and the `semantic` loss. The control measures the second, and does not train on it."""


def train_loco(
    release: Release | Path | str,
    model: Path | str,
    out: Path | str,
    settings: LocoSettings | Mapping[str, Any] | None = None,
    *,
    split: str = "train",
    allow_test: bool = False,
) -> Trained:
    """Fine-tune a Hugging Face model on a release's scenarios, with LoRA and a semantic loss. It resumes."""
    if not isinstance(settings, LocoSettings):
        settings = validate(LocoSettings, dict(settings or {}), "The settings")
    opened, out = open_release(release), Path(out)
    examples = examples_of(opened, _TASK)
    samples = list(training_samples(opened, examples, split, allow_test))[: settings.limit]
    for module in ("torch", "transformers", "peft"):
        import_extra(module, "train")
    from curate.training.fitting import fit, load

    name = Path(model).name if Path(model).is_dir() else str(model)
    run = {"model": name, "fingerprint": opened.fingerprint, "split": split, "settings": settings.model_dump()}
    if (losses := _earlier_losses(out, run)) is None:
        loaded = load(str(model))
        out.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(out / _LOCK, timeout=0):
                write_text(out / _RECORD, json.dumps({"run": run}, indent=2))
                losses = fit(*loaded, examples, samples, settings, out)
                write_text(out / _RECORD, json.dumps({"run": run, "losses": losses}, indent=2))
        except Timeout:
            raise InputError(f"Another command is training into {out}.") from None
        (out / CHECKPOINT).unlink(missing_ok=True)
    return Trained(out, len(samples), losses)


def _earlier_losses(out: Path, run: Mapping[str, Any]) -> list[dict[str, float]] | None:
    """The losses of the same training, if it has finished there. Anything else in the folder is refused."""
    if not out.exists() or (out.is_dir() and not {path.name for path in out.iterdir()} - {_LOCK}):
        return None
    record = json.loads((out / _RECORD).read_bytes()) if (out / _RECORD).is_file() else {}
    if record.get("run") != run:
        raise InputError(f"{out} holds something other than this training, and is left alone. Name another with --out.")
    losses: list[dict[str, float]] | None = record.get("losses")
    return losses

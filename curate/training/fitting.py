"""The training loop of `curate train loco`."""

import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from transformers import AutoModelForCausalLM, AutoTokenizer, get_linear_schedule_with_warmup
from transformers.utils.logging import disable_progress_bar

from curate.core.tasks import Sample
from curate.errors import InputError
from curate.files.atomic import replacing
from curate.files.canonical import derive_seed
from curate.progress import log, progress
from curate.training.examples import Examples
from curate.training.scenarios import Answering, Scenario
from curate.training.settings import CHECKPOINT, LocoSettings
from curate.training.turns import messages_of

SECONDS_BETWEEN_CHECKPOINTS = 60.0
_WARM_UP = 0.1  # of the steps


def load(name: str) -> tuple[Any, Any]:
    """The model, on a GPU if there is one, and its tokenizer."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    half = device.type == "cuda" and torch.cuda.is_bf16_supported()
    disable_progress_bar()  # its own would fill a log file
    try:
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16 if half else torch.float32)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(f"The model {name} cannot be loaded from the Hub or a folder: {cause}") from None
    log.info("Training on %s.", device)
    return model.to(device), tokenizer


def fit(
    base: Any, tokenizer: Any, examples: Examples, samples: Sequence[Sample], settings: LocoSettings, out: Path
) -> list[dict[str, float]]:
    """Train from the checkpoint in `out`, if there is one, and save the merged model there. Returns the losses."""
    answering = Answering(tokenizer, *_yes_and_no(examples, samples))
    torch.manual_seed(settings.seed)
    adapters = LoraConfig(r=settings.rank, lora_alpha=2 * settings.rank, target_modules="all-linear")
    model = get_peft_model(base, adapters).eval()  # without dropout, a resumed run ends as an unbroken one does
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    batches = _batches(samples, settings)
    optimiser = torch.optim.AdamW(weights, lr=settings.learning_rate)
    schedule = get_linear_schedule_with_warmup(optimiser, int(_WARM_UP * len(batches)), len(batches))
    losses = _resume(out / CHECKPOINT, model, optimiser, schedule)
    saved = time.monotonic()
    with progress("Training", len(batches)) as advance:
        advance(len(losses))
        for batch in batches[len(losses) :]:
            scenarios = [_scenario(examples, sample) for sample in batch]
            losses.append(_backward(model, answering, scenarios, settings))
            torch.nn.utils.clip_grad_norm_(weights, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            advance()
            if time.monotonic() - saved >= SECONDS_BETWEEN_CHECKPOINTS:
                _save(out / CHECKPOINT, model, optimiser, schedule, losses)
                saved = time.monotonic()
    model.merge_and_unload().save_pretrained(out)
    tokenizer.save_pretrained(out)
    return losses


def _yes_and_no(examples: Examples, samples: Sequence[Sample]) -> tuple[str, str]:
    """The two replies, in the form that the task's prompt asks for."""
    replies: dict[bool, str] = {}
    for sample in samples:
        replies |= zip(sample.target["answer"], map(examples.gold_reply, examples.turns(sample)), strict=True)
        if len(replies) == 2:
            return replies[True], replies[False]
    raise InputError("Every query to train on has the same answer, so there is nothing to learn.")


def _scenario(examples: Examples, sample: Sample) -> Scenario:
    prompts = [messages_of(examples.task, turn, examples.options) for turn in examples.turns(sample)]
    return Scenario(prompts, sample.target["answer"], sample.target["conflicts"])


def _batches(samples: Sequence[Sample], settings: LocoSettings) -> list[list[Sample]]:
    batches = []
    for epoch in range(settings.epochs):
        order = Random(derive_seed(settings.seed, epoch)).sample(list(samples), len(samples))
        batches += [order[start : start + settings.batch_size] for start in range(0, len(order), settings.batch_size)]
    return batches


def _backward(model: Any, answering: Answering, batch: Sequence[Scenario], settings: LocoSettings) -> dict[str, float]:
    """Add up the batch's gradient, one scenario at a time, and return its mean losses."""
    means = {"gold": 0.0, "semantic": 0.0}
    for scenario in batch:
        gold, semantic = answering.losses(model, scenario)
        loss: Any = gold + settings.weight * semantic if settings.loss == "semantic" else gold
        (loss / len(batch)).backward()
        means["gold"] += gold.item() / len(batch)
        means["semantic"] += semantic.item() / len(batch)
    return means


def _save(path: Path, model: Any, optimiser: Any, schedule: Any, losses: list[dict[str, float]]) -> None:
    state = {"optimiser": optimiser.state_dict(), "schedule": schedule.state_dict(), "losses": losses}
    with replacing(path) as partial:
        torch.save({"adapters": get_peft_model_state_dict(model), **state}, partial)


def _resume(path: Path, model: Any, optimiser: Any, schedule: Any) -> list[dict[str, float]]:
    """Load the checkpoint, and return the losses of the steps that it holds."""
    if not path.exists():
        return []
    state = torch.load(path, map_location="cpu", weights_only=True)
    set_peft_model_state_dict(model, state["adapters"])
    optimiser.load_state_dict(state["optimiser"])
    schedule.load_state_dict(state["schedule"])
    log.info("Going on after step %s.", f"{len(state['losses']):,}")
    return list(state["losses"])

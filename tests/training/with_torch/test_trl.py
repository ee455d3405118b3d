"""Real TRL on the exports."""

import math

import pytest
from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from curate import api
from tests.commands import run

TWO_STEPS = {"max_steps": 2, "logging_steps": 1, "use_cpu": True, "bf16": False, "report_to": [], "save_strategy": "no"}


@pytest.fixture
def exported(release, tmp_path):
    def export(format):
        out = tmp_path / f"{format}.jsonl"
        run("train", "export", release, "--task", "logicbench-cross", "--format", format, "--out", out)
        return load_dataset("json", data_files=str(out), split="train", cache_dir=tmp_path / "cache")

    return export


def test_two_steps_of_sft(exported, tiny_model, tmp_path):
    config = SFTConfig(output_dir=tmp_path / "out", per_device_train_batch_size=2, max_length=None, **TWO_STEPS)
    trainer = SFTTrainer(str(tiny_model), config, train_dataset=exported("sft"))
    result = trainer.train()
    assert result.global_step == 2
    assert 0 < result.training_loss < math.inf


def test_two_steps_of_grpo(exported, tiny_model, tmp_path):
    config = GRPOConfig(
        output_dir=tmp_path / "out",
        per_device_train_batch_size=2,
        num_generations=2,
        max_completion_length=4,
        **TWO_STEPS,
    )
    gold_rewards = []

    def on_gold(completions, scoring, **columns):
        """A model with random weights earns nothing, so this shows that TRL's columns are enough to earn it all."""
        for answer in ("yes", "no"):
            gold_rewards.append(api.reward([[{**each[0], "content": answer}] for each in completions], scoring))
        return [0.0] * len(completions)

    trainer = GRPOTrainer(str(tiny_model), [api.reward, on_gold], config, train_dataset=exported("rl"))
    assert trainer.train().global_step == 2
    assert trainer.state.log_history[0]["rewards/reward/mean"] == 0
    assert [yes + no for yes, no in zip(*gold_rewards[:2], strict=True)] == [1, 1]

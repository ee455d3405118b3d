import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from curate import api
from curate.training import fitting
from curate.training.scenarios import reply_logits
from tests.commands import run

QUICK = {"batch_size": 2, "limit": 4, "epochs": 2, "learning_rate": 0.01}


def weights(folder):
    return torch.cat([weight.flatten() for weight in AutoModelForCausalLM.from_pretrained(folder).parameters()])


@pytest.mark.parametrize("prompts", [[[5, 6, 7, 8], [5, 6, 9], [5, 6, 7, 8, 9, 10]], [[5, 6], [7]], [[5, 6, 7]]])
def test_reading_the_context_once_gives_each_prompts_own_logits_and_gradient(tiny_model, prompts):
    model, replies = AutoModelForCausalLM.from_pretrained(tiny_model), [[11, 0], [12, 13, 0], [11, 0]][: len(prompts)]
    alone = [
        model(torch.tensor([prompt + reply])).logits[0, len(prompt) - 1 : -1]
        for prompt, reply in zip(prompts, replies, strict=True)
    ]
    together = reply_logits(model, prompts, replies)
    torch.testing.assert_close(together, alone, atol=1e-4, rtol=1e-4)
    embeddings = model.get_input_embeddings().weight
    gradients = [torch.autograd.grad(torch.cat(logits)[:, 11].sum(), embeddings) for logits in (together, alone)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_training_lowers_both_losses_and_saves_an_ordinary_model(release, tiny_model, tmp_path):
    flags = ["--limit", 4, "--epochs", 15, "--learning-rate", 0.01, "--json"]
    command = ["train", "loco", release, "--model", tiny_model, *flags]
    semantic = run(*command, "--out", tmp_path / "semantic", "--weight", 5).json["losses"]
    plain = run(*command, "--out", tmp_path / "plain", "--loss", "plain").json["losses"]
    assert semantic[0] == plain[0]
    assert plain[-1]["gold"] < plain[0]["gold"] / 2
    assert semantic[-1]["semantic"] < min(semantic[0]["semantic"] / 2, plain[-1]["semantic"])
    assert not torch.equal(weights(tmp_path / "plain"), weights(tiny_model))
    assert AutoTokenizer.from_pretrained(tmp_path / "plain").chat_template
    assert not [path for path in (tmp_path / "plain").iterdir() if "adapter" in path.name or path.suffix == ".pt"]
    assert run(*command, "--out", tmp_path / "plain", "--loss", "plain").json["losses"] == plain
    assert "is left alone" in run(*command, "--out", tmp_path / "plain", code=2).err


def test_a_stopped_training_ends_as_an_unbroken_one_does(release, tiny_model, tmp_path, monkeypatch):
    unbroken = api.train_loco(release, tiny_model, tmp_path / "unbroken", QUICK)
    backward, steps = fitting._backward, []

    def stopping(*args):
        steps.append(None)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return backward(*args)

    monkeypatch.setattr(fitting, "_backward", stopping)
    monkeypatch.setattr(fitting, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    with pytest.raises(KeyboardInterrupt):
        api.train_loco(release, tiny_model, tmp_path / "stopped", QUICK)
    assert api.train_loco(release, tiny_model, tmp_path / "stopped", QUICK).losses == unbroken.losses
    assert len(steps) == len(unbroken.losses) + 1
    assert torch.equal(weights(tmp_path / "stopped"), weights(tmp_path / "unbroken"))


def test_a_missing_model_gets_one_line(release, tmp_path):
    result = run("train", "loco", release, "--model", "nobody/nothing", "--out", tmp_path / "out", code=2)
    assert result.err.startswith("Error: The model nobody/nothing cannot be loaded")
    assert (result.err.count("\n"), (tmp_path / "out").exists()) == (1, False)

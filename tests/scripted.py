"""Runs of scripted models, stored without a server."""

from random import Random

from curate.core.tasks import Draw
from curate.evaluation.drawing import draw_samples
from curate.evaluation.plan import plan_task
from curate.evaluation.records import Examiner
from curate.evaluation.store import writing
from curate.llm.chat import Reply
from curate.workers import run_async


def records(release, task, script, limit=None):
    """`script(sample, prompt)` gives each reply's text."""
    plan = plan_task(release, task, Draw(limit=limit))
    examiner = Examiner(plan)

    async def record(sample):
        async def ask(messages, *_, **__):
            return Reply(script(sample, messages[-1]["content"]))

        return await examiner.converse(sample, ask)

    async def all_records():
        return [await record(sample) for _, sample in draw_samples(release, plan)]

    return plan, run_async(all_records())


def store(folder, plan, model, found):
    with writing(folder, plan.model_copy(update={"model": model})) as writer:
        for position, record in enumerate(found):
            writer.add(position, record)
        writer.finish()
    return writer.run


def gold_script(task):
    """A perfect model's replies, for the single-turn tasks, LogicBench's scenarios and ASCB's lists."""

    def script(sample, prompt):
        if task.config == "ascb":
            asked = [name for name in sample.target["answer"] if prompt.startswith(sample.input[name] + "\n")]
            return " | ".join(sample.target["answer"][asked[0]]) if asked else "Unknown"
        turns = task.turns(sample)
        if len(turns) > 1:
            turns = [turn for turn in turns if f"Question: {turn.input['queries'][0]}\n" in prompt]
        return task.gold_reply(turns[0])

    return script


class Taker:
    """A model that gets each sample of a release fully right, or else gives a reply of its own to each prompt."""

    def __init__(self, release, task, limit=None):
        self.plan, self._right = records(release, task, gold_script(release.tasks()[task]), limit)
        _, self._wrong = records(release, task, lambda sample, prompt: f"Nemo {len(prompt)} | Nihil", limit)

    def run(self, folder, model, accuracy):
        random = Random(f"{model} {self.plan.fingerprint}")
        pairs = zip(self._right, self._wrong, strict=True)
        return store(
            folder, self.plan, model, [right if random.random() < accuracy else wrong for right, wrong in pairs]
        )

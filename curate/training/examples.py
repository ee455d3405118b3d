"""A task's samples as rows in TRL's conversational formats."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from curate.core.items import Row
from curate.core.tasks import Draw, Sample, Task
from curate.errors import InputError, look_up
from curate.files.validation import validate
from curate.llm.chat import assistant
from curate.training.rewards import reward, scoring_column
from curate.training.settings import Format
from curate.training.turns import messages_of
from curate.workspace.integrity import check_data
from curate.workspace.releases import OpenedRelease


class Examples:
    """One task of one family, under some options."""

    def __init__(self, family: str, name: str, task: Task[Any], options: Mapping[str, Any] | None = None) -> None:
        self.family, self.name, self.task = family, name, task
        self.options = validate(task.options, dict(options or {}), f"The options of {name}")
        self._given = to_jsonable_python(self.options.model_dump(exclude_unset=True))

    def turns(self, sample: Sample) -> list[Sample]:
        if not (turns := self.task.turns(sample)):
            raise InputError(f"{self.name} is a conversation of several calls, and training takes a task of one.")
        return list(turns)

    def rows(self, samples: Iterable[Sample], format: Format) -> Iterator[Row]:
        """A row for each call that the samples take."""
        look_up("format", format, {"sft": None, "rl": None})
        for sample in samples:
            for turn in self.turns(sample):
                row = {"id": turn.id, "prompt": messages_of(self.task, turn, self.options)}
                scoring = scoring_column(self.family, self.name, self._given, turn)
                if format == "rl":
                    yield row | {"scoring": scoring}
                else:
                    yield row | {"completion": [assistant(self._worked_answer(turn, scoring))]}

    def gold_reply(self, turn: Sample) -> str:
        if (gold := self.task.gold_reply(turn)) is None:
            raise InputError(f"{self.name} gives no reply to learn from, as it lacks `gold_reply`. Use --format rl.")
        return gold

    def _worked_answer(self, turn: Sample, scoring: str) -> str:
        """The explanation and then the answer. Where the task would misread that, the explanation is a thought."""
        gold = self.gold_reply(turn)
        if not turn.explanation:
            return gold
        plain = f"{turn.explanation}\n\n{gold}"
        return plain if reward([plain], [scoring]) == [1.0] else f"<think>\n{turn.explanation}\n</think>\n\n{gold}"


def examples_of(release: OpenedRelease, task: str, options: Mapping[str, Any] | None = None) -> Examples:
    found = look_up(f"task for {release.manifest.name} named", task, release.tasks())
    return Examples(str(release.manifest.configs[found.config].family), task, found, options)


def training_samples(release: OpenedRelease, examples: Examples, split: str, allow_test: bool) -> Iterator[Sample]:
    """The samples of a split. A model that has trained on `test` can no longer be scored on it."""
    splits = release.splits(examples.task.config)
    if split == "train" and split not in splits:
        raise InputError(
            f"{release.manifest.name} has no train split for {examples.name}. Build one with `--set train_share=0.8`."
        )
    look_up(f"split of {examples.task.config} named", split, splits)
    if split == "test" and not allow_test:
        raise InputError("A model that trains on `test` cannot be scored on it. If you mean it, pass --allow-test.")
    check_data(release, examples.family)
    return examples.task.samples(release, examples.options, Draw(split))

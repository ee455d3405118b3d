"""What a family gives the evaluation stage."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Generic, cast

from curate.core.items import Row
from curate.core.options import O, Options, summary_of
from curate.core.release import Release
from curate.core.scores import Measure as Measure
from curate.core.scores import Scores
from curate.core.scores import Value as Value
from curate.files.shipped import prompts_in
from curate.llm.chat import Ask

BASELINE = "baseline/"
"""What a baseline's name starts with, as a model."""


@dataclass(frozen=True)
class Sample:
    id: str
    input: Row
    """All that a model or a baseline may see, as JSON."""
    target: Row
    """What only scoring sees, as JSON. The report shows its `answer`, or else all of it."""
    cluster: str
    """Samples of one cluster are not independent."""
    facets: Mapping[str, Value] = field(default_factory=dict)
    """Columns for the analysis, which scores can be broken down by."""
    weight: float = 1.0
    explanation: str = ""
    """Why the gold answer is right, from the row's `explanation`. No model or baseline sees it."""
    block: str = ""
    """A wider cluster for a run's intervals and tests, where a model may find whole groups of clusters hard."""


@dataclass(frozen=True)
class Draw:
    """Which samples a run wants."""

    split: str = "test"
    limit: int | None = None
    seed: int = 0
    where: str | None = None
    """A condition that the stage has already applied to the release's rows."""


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int | float | None]]
    note: str = ""


@dataclass(frozen=True)
class Chart:
    title: str
    spec: Mapping[str, Any]
    """Vega-Lite with its data inline, as from Altair's `to_dict()`."""
    note: str = ""


@dataclass(frozen=True)
class Mark:
    """One question of a sample, as the report shows it."""

    question: str
    answer: str | None
    """What was read from the reply, in words. None if nothing was."""
    gold: str
    right: bool | None
    note: str = ""
    reply: str = ""


Baseline = Callable[[Row, Random], Row]
"""From a sample's input, and randomness seeded for that sample, to an output like that of `Task.run`."""


@dataclass(frozen=True)
class Candidate:
    """One answer that a learned shortcut can pick."""

    value: Any
    features: Mapping[str, float]
    """What can be seen of it without reasoning. A feature that is left out counts as missing."""


@dataclass(frozen=True)
class Learner:
    """A shortcut that is fitted by cross-validation over clusters: boosted trees pick a candidate for each question."""

    about: str
    questions: Callable[[Row], Sequence[Sequence[Candidate]]]
    """From a sample's input, the candidates of each question in it."""
    gold: Callable[[Sample], Sequence[Any]]
    """The right value for each question."""
    output: Callable[[Row, Sequence[Any]], Row]
    """From the input and the picked values, an output like that of `Task.run`."""


@dataclass(frozen=True)
class Audit:
    shortcuts: Mapping[str, str] | None = None
    """The baselines that skip the reasoning, each with what it does. None means all but `solver` and `random`."""
    learners: Mapping[str, Learner] = field(default_factory=dict)
    chance: str = "random"
    """The baseline whose mean over many seeds is chance."""
    measures: Sequence[str] = ()
    """Default: the task's main one."""
    by: Sequence[str] = ()
    """Facets for each of whose values the shortcuts are also scored."""
    findings: Callable[[Sequence[Sample]], Iterable[Table]] | None = None
    """Whatever else the samples show, such as how many queries restate their context."""
    guessing: Sequence[str] = ()
    """The shortcuts that break ties by lot. Like chance, each is scored by its mean over many seeds."""


class Task(ABC, Generic[O]):
    """A way to put a config's rows to a model. The first line of its docstring is its help."""

    config: str
    options: type[O] = cast("type[O]", Options)
    scoring_options: Sequence[str] = ()
    """The options that change no sample and no prompt, so that a stored run can be scored again under them."""
    measures: Mapping[str, Measure] = {"accuracy": Measure("Accuracy", about="The share of right answers.")}
    """The first is the main one."""
    marked_by: str = ""
    """The measure that says whether a sample was got right. Default: the main one."""
    reward: str | None = None
    """The measure that rewards a reply in training. Default: the main one."""
    baselines: Mapping[str, Baseline] = {}
    """Run as the models `baseline/NAME`."""
    breakdowns: Sequence[str] | None = None
    """The facets that a limit stratifies by and that the report shows. None means all."""
    audit: Audit = Audit()
    """How `release audit` looks for answerers that skip the reasoning."""
    card_breakdowns: Sequence[str] = ()
    """The facets by which the dataset card also shows the baselines' main measure."""
    prompt_folder: Path | None = None
    """Its prompts, as Jinja files that users can replace."""
    single_turn: bool = False
    """Each sample takes exactly one call: a user message, perhaps after a system message."""
    draws_itself: bool = False
    """`samples` honours `Draw.limit` and sets the weights. Otherwise the stage draws from all that it yields."""
    suite: str = ""
    """Tasks that name one suite are analysed together, by the `analyse` of any of them."""

    @abstractmethod
    def samples(self, release: Release, options: O, draw: Draw) -> Iterator[Sample]:
        """The same samples in the same order every time."""

    def count(self, release: Release, options: O, draw: Draw) -> int | None:
        """About how many samples there are, for the progress bar."""
        return release.splits(self.config).get(draw.split)

    @abstractmethod
    async def run(self, input: Row, ask: Ask, options: O) -> Row:
        """Talk to the model, and return its parsed answer as JSON, with `"unparsable": True` if it gave none.

        Make independent calls with `asyncio.gather`, so that they share a round of a batch or of exported prompts.
        Counts and timings go under `work`, which a rescore keeps.
        """

    @abstractmethod
    def score(self, sample: Sample, output: Row, options: O) -> Mapping[str, Value]:
        """A value for each measure, where None leaves the sample out. Other keys become columns for the analysis."""

    def gold_reply(self, sample: Sample) -> str | None:
        """For a single-turn task: the shortest reply that scores full marks, in the form that its prompt asks for."""
        return None

    def turns(self, sample: Sample) -> Sequence[Sample]:
        """For training: the sample as samples of one call each, which `run` and `score` take. Empty if it has none."""
        return [sample] if self.single_turn else []

    def marks(self, sample: Sample, output: Row, options: O, replies: Mapping[str, str]) -> Sequence[Mark]:
        """What was right and wrong in a sample, for the report. `replies` has the reply to each prompt's text."""
        return ()

    def note(self, options: O) -> str:
        """What must be said beside every table of these scores."""
        return ""

    def analyse(self, scores: Scores) -> Iterable[Table | Chart]:
        """The report's tables and charts beyond the measures and the main one's breakdowns."""
        return ()

    @property
    def summary(self) -> str:
        return summary_of(self)

    @cached_property
    def prompts(self) -> Mapping[str, str]:
        """The text of each prompt, by file name. A run with a user's prompts sets this on a copy of the task."""
        return prompts_in(self.prompt_folder) if self.prompt_folder else {}

    def prompt(self, name: str, /, **values: Any) -> str:
        """Fill in the prompt file of this name. Call it in `run`, so that a user's version is used."""
        from curate.files.templates import render

        return render(self.prompts[name], **values).strip()

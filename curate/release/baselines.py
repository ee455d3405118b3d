"""The scores of a release's baselines, for its card, its audit and its verification. Nothing is stored."""

import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

from curate.analysis.figures import shown, value_name
from curate.analysis.statistics import estimate
from curate.core.items import Row
from curate.core.scores import Estimate
from curate.core.tasks import BASELINE, Draw, Sample, Table, Task, Value
from curate.files.canonical import derive_seed
from curate.workspace.releases import OpenedRelease

MOST_SAMPLES = 5000
HEADLINE = "Baselines"
_MOST_COLUMNS = 6

Scored = Sequence[tuple[Sample, Mapping[str, Value]]]


class Trial:
    """One task's test samples, or a draw from many, on which answerers that need no model are scored."""

    def __init__(self, release: OpenedRelease, name: str, task: Task[Any]) -> None:
        self.release, self.name, self.task = release, name, task
        self.options = task.options()
        self.is_drawn = release.splits(task.config)["test"] > MOST_SAMPLES
        self._scores: dict[tuple[str, int], list[Mapping[str, Value]]] = {}
        """By baseline and seed, each sample's."""

    @cached_property
    def samples(self) -> list[Sample]:
        draw = Draw(limit=MOST_SAMPLES if self.is_drawn else None)
        samples = self.task.samples(self.release, self.options, draw)
        if self.is_drawn and not self.task.draws_itself:
            return heapq.nsmallest(MOST_SAMPLES, samples, key=lambda sample: derive_seed(sample.id))
        return list(samples)

    def score(self, outputs: Sequence[Row]) -> Scored:
        """`outputs` has one for each sample."""
        pairs = zip(self.samples, outputs, strict=True)
        return [(sample, self.task.score(sample, output, self.options)) for sample, output in pairs]

    def baselines(self, names: Collection[str], seeds: int = 1) -> dict[str, Scored]:
        """Each baseline's scores for each sample under each seed from 0, as `curate eval --seed` gives them."""
        self.run(dict.fromkeys(names, seeds))
        places = list(product(enumerate(self.samples), range(seeds)))
        return {name: [(sample, self._scores[name, seed][at]) for (at, sample), seed in places] for name in names}

    def run(self, seeds: Mapping[str, int]) -> None:
        """Score each of these baselines under so many seeds, and keep the scores.

        They take each sample in turn, so that a family need only cache its last reading of one.
        """
        wanted = [(name, seed) for name, count in seeds.items() for seed in range(count)]
        new: dict[tuple[str, int], list[Mapping[str, Value]]] = {key: [] for key in wanted if key not in self._scores}
        for sample in self.samples if new else ():
            own_seeds = {seed: derive_seed(seed, sample.id) for seed in {seed for _, seed in new}}
            for (name, seed), scores in new.items():
                output = self.task.baselines[name](sample.input, Random(own_seeds[seed]))
                scores.append(self.task.score(sample, output, self.options))
        self._scores |= new

    def mean(self, scored: Scored, measure: str, facet: str | None = None, value: Value = None) -> Estimate | None:
        """Over all samples, or over those with this value of a facet. None where none has a score."""
        per = self.task.measures[measure].per
        values, clusters, weights = [], [], []
        for sample, scores in scored:
            score, units = scores.get(measure), scores.get(per) if per else 1
            if score is not None and units and (facet is None or sample.facets.get(facet) == value):
                values.append(float(score))
                clusters.append(sample.cluster)
                weights.append(sample.weight * float(units))
        return estimate(values, clusters, weights) if values else None

    def values_of(self, facet: str) -> list[Value]:
        """The values that the samples have, in order."""
        found = {sample.facets.get(facet) for sample in self.samples} - {None}
        return sorted(found, key=lambda value: value_name(value).zfill(20 if isinstance(value, int) else 0))


def trials_of(release: OpenedRelease) -> Iterator[Trial]:
    """One for each task that has test rows. They are made one at a time, since each holds its samples."""
    for name, task in release.tasks().items():
        if release.splits(task.config).get("test"):
            yield Trial(release, name, task)


def headline_row(trial: Trial, measure: str) -> list[str | None]:
    about = trial.task.measures[measure]
    means = {name: trial.mean(scored, measure) for name, scored in trial.baselines(trial.task.baselines).items()}
    figures = [f"{name} {mean.value * (100 if about.share else 1):.1f}" for name, mean in means.items() if mean]
    return [trial.name, about.heading, ", ".join(figures) or None]


def headline_table(rows: Sequence[Sequence[str | None]]) -> Table:
    return Table(HEADLINE, ["Task", "Measure", "Scores"], rows)


def score_table(trial: Trial) -> Table:
    """Every baseline on every measure."""
    measures, scores = trial.task.measures, trial.baselines(trial.task.baselines)
    cells = {
        about.heading: [shown(trial.mean(scored, measure), about.share) for scored in scores.values()]
        for measure, about in measures.items()
    }
    cells = {heading: column for heading, column in cells.items() if any(column)}
    models = [BASELINE + name for name in scores]
    drawn = ", drawn from the split" if trial.is_drawn else ""
    note = (
        f"On {len(trial.samples):,} samples{drawn}. Brackets hold 95% intervals that allow for clusters of related "
        f"samples. {trial.task.note(trial.options)}"
    ).strip()
    if len(cells) > _MOST_COLUMNS:
        return Table(trial.name, ["Measure", *models], [[heading, *row] for heading, row in cells.items()], note)
    rows = [[model, *(column[place] for column in cells.values())] for place, model in enumerate(models)]
    return Table(trial.name, ["Model", *cells], rows, note)


def breakdown_tables(trial: Trial, measure: str) -> Iterator[Table]:
    """A measure by each of the task's `card_breakdowns`, and by a ladder's rung, where the samples have them."""
    about = trial.task.measures[measure]
    for facet in dict.fromkeys([*trial.task.card_breakdowns, "rung"]):
        if values := trial.values_of(facet):
            rows = []
            for name, scored in trial.baselines(trial.task.baselines).items():
                means = [trial.mean(scored, measure, facet, value) for value in values]
                rows.append([BASELINE + name, *(shown(mean, about.share) for mean in means)])
            title = f"{trial.name}: {about.heading} by {facet.replace('_', ' ')}"
            yield Table(title, ["Model", *map(value_name, values)], rows)

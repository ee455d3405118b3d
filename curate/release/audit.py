"""The audit: how well answerers that skip the reasoning score, beside chance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import fmean
from typing import Any, Literal

from curate.analysis.figures import shown, value_name
from curate.core.release import Release
from curate.core.scores import Estimate
from curate.core.tasks import Table, Task, Value
from curate.errors import InputError, look_up
from curate.files.arguments import several
from curate.release import baselines
from curate.release.audit_learning import FEWEST_SAMPLES, FOLDS, can_learn, learned_outputs
from curate.release.baselines import Scored, Trial, trials_of
from curate.release.gates import Failure, Gates
from curate.workspace.recipe import Bound
from curate.workspace.releases import OpenedRelease, open_release

# Chance is the mean of about so many guesses. With few samples their own interval is wide, and fewer will do.
_GUESSES, _SAMPLES_PER_SEED = 6000, 4


@dataclass(frozen=True)
class Finding:
    """One shortcut's score on one measure, over all of a task's samples or those with one value of a facet."""

    task: str
    shortcut: str
    kind: Literal["written", "learned"]
    measure: str
    facet: str | None
    value: Value
    estimate: Estimate
    chance: float | None
    """None for a task that has no baseline which guesses."""

    @property
    def side(self) -> Literal["above", "below"] | None:
        """Where its whole interval lies, seen from chance. Being always wrong is a shortcut too."""
        low, high = self.estimate.low, self.estimate.high
        if self.chance is None or low is None or high is None:
            return None
        return "above" if low > self.chance else "below" if high < self.chance else None


@dataclass(frozen=True)
class Audited:
    findings: list[Finding]
    tables: list[Table]
    failures: list[Failure]
    """The bounds of the release's recipe that do not hold."""


def audit_release(release: Release | Path | str, *, tasks: str | Sequence[str] = ()) -> Audited:
    """Score each task's written and learned shortcuts on the test split, beside chance."""
    opened = open_release(release)
    findings: list[Finding] = []
    tables: list[Table] = []
    named = [] if "all" in several(tasks) else several(tasks)
    wanted = {name: look_up("task", name, opened.tasks()) for name in named} or opened.tasks()
    for trial in trials_of(opened):
        if trial.name in wanted:
            found = list(_findings(trial))
            findings += found
            tables += _tables(trial, found)
    gates = _hold([bound for bound in _bounds(opened) if bound.task in wanted], findings)
    return Audited(findings, tables, gates.failures)


def measure_release(release: OpenedRelease) -> dict[str, list[Table]]:
    """The card's `baselines` and `audit` tables. Raises `GateError` where a bound of the recipe does not hold."""
    headline, scores, findings = [], [], []
    audit: list[Table] = []
    for trial in trials_of(release):
        if trial.task.baselines:
            trial.run(dict.fromkeys(trial.task.baselines, 1) | _chance_seeds(trial))
            main = next(iter(trial.task.measures))
            beside = [name for name, measure in trial.task.measures.items() if measure.headline and name != main]
            headline += [baselines.headline_row(trial, measure) for measure in (main, *beside)]
            scores += [baselines.score_table(trial), *baselines.breakdown_tables(trial, main)]
        found = list(_findings(trial))
        findings += found
        audit += _tables(trial, found)
    _hold(_bounds(release), findings).enforce()
    return {"baselines": [baselines.headline_table(headline), *scores] if scores else [], "audit": audit}


def check_bounds(bounds: Sequence[Bound], tasks: Mapping[str, Task[Any]]) -> None:
    """Find a slip in a recipe's `audit` before any work is done. `tasks` are those of its configs."""
    for bound in bounds:
        task = look_up("task to audit named", bound.task, tasks)
        if bound.shortcut:
            look_up(f"shortcut of {bound.task} named", bound.shortcut, {**_written(task), **task.audit.learners})
        if bound.measure:
            look_up(f"audited measure of {bound.task} named", bound.measure, dict.fromkeys(_measures(task)))
        for facet in bound.where:
            look_up(f"audited facet of {bound.task} named", facet, dict.fromkeys(task.audit.by))
        if len(bound.where) > 1:
            raise InputError(f"The bound on {bound.task} names several facets in `where`. Give each its own bound.")
        if bound.at_most is None and bound.from_chance is None:
            raise InputError(f"The bound on {bound.task} needs `at_most` or `from_chance`.")
        is_share = task.measures[bound.measure or _measures(task)[0]].share
        if is_share and max(bound.at_most or 0, bound.from_chance or 0) > 1:
            raise InputError(f"The bound on {bound.task} is over 1. Write a share, such as 0.55 for 55%.")


def _written(task: Task[Any]) -> Mapping[str, str]:
    if task.audit.shortcuts is not None:
        return task.audit.shortcuts
    return {name: "" for name in task.baselines if name not in ("solver", task.audit.chance)}


def _measures(task: Task[Any]) -> Sequence[str]:
    return task.audit.measures or [next(iter(task.measures))]


def _parts(trial: Trial) -> list[tuple[str | None, Value]]:
    """All samples, and then each value of each facet that divides them."""
    values = {facet: trial.values_of(facet) for facet in trial.task.audit.by}
    return [(None, None), *((facet, value) for facet, found in values.items() for value in found)]


def _chance_seeds(trial: Trial) -> dict[str, int]:
    """The baselines that guess, if the audit needs them, each with its number of seeds."""
    audit, count = trial.task.audit, len(trial.samples)
    if audit.chance not in trial.task.baselines or not (_written(trial.task) or audit.learners) or not count:
        return {}
    return dict.fromkeys([audit.chance, *audit.guessing], min(ceil(_GUESSES / count), ceil(count / _SAMPLES_PER_SEED)))


def _guesses(trial: Trial) -> Scored:
    name, seeds = trial.task.audit.chance, _chance_seeds(trial)
    return trial.baselines([name], seeds[name])[name] if seeds else []


def _expected(trial: Trial, name: str, seeds: int) -> Scored:
    """Each sample's mean scores, so that more seeds do not pass for more samples."""
    drawn, means = trial.baselines([name], seeds)[name], []
    for start in range(0, len(drawn), seeds):
        sample, mean = drawn[start][0], dict(drawn[start][1])
        for measure in _measures(trial.task):
            values = (scores.get(measure) for _, scores in drawn[start : start + seeds])
            given = [float(value) for value in values if value is not None]
            mean[measure] = fmean(given) if given else None
        means.append((sample, mean))
    return means


def _findings(trial: Trial) -> Iterator[Finding]:
    task = trial.task
    written = _written(task)
    if not (written or task.audit.learners) or not trial.samples:
        return
    seeds = _chance_seeds(trial)
    trial.run(dict.fromkeys(written, 1) | seeds)
    scored = trial.baselines(written)
    scored |= {name: _expected(trial, name, seeds[name]) for name in task.audit.guessing if seeds}
    if can_learn(trial.samples):
        scored |= {name: trial.score(learned_outputs(it, trial.samples)) for name, it in task.audit.learners.items()}
    guesses = _guesses(trial) if scored else []
    for measure in _measures(task):
        for facet, value in _parts(trial):
            guessed = trial.mean(guesses, measure, facet, value)
            chance = guessed.value if guessed else None
            for name, scores in scored.items():
                if mean := trial.mean(scores, measure, facet, value):
                    kind: Literal["written", "learned"] = "written" if name in written else "learned"
                    yield Finding(trial.name, name, kind, measure, facet, value, mean, chance)


def _tables(trial: Trial, findings: Sequence[Finding]) -> Iterator[Table]:
    measures = [measure for measure in _measures(trial.task) if any(each.measure == measure for each in findings)]
    for measure in measures:
        about = trial.task.measures[measure]
        own = [finding for finding in findings if finding.measure == measure]
        chances = {(finding.facet, finding.value): finding.chance for finding in own}
        cells = {(finding.shortcut, finding.facet, finding.value): _cell(finding, about.share) for finding in own}
        rows = [
            [name, *(cells.get((name, *part)) for part in chances)]
            for name in dict.fromkeys(finding.shortcut for finding in own)
        ]
        if any(chance is not None for chance in chances.values()):
            points = [None if at is None else Estimate(at, None, None, 0, 0) for at in chances.values()]
            rows.insert(0, ["chance", *(shown(point, about.share) for point in points)])
        columns = [f"{facet.replace('_', ' ')}: {value_name(value)}" if facet else "All" for facet, value in chances]
        note = _legend(trial) if measure == measures[-1] else ""
        yield Table(f"{trial.name}: shortcuts, {about.heading}", ["Shortcut", *columns], rows, note)
    if trial.task.audit.findings and trial.samples:
        yield from trial.task.audit.findings(trial.samples)


def _cell(finding: Finding, share: bool) -> str:
    return f"{shown(finding.estimate, share)}" + {"above": " ↑", "below": " ↓", None: ""}[finding.side]


def _legend(trial: Trial) -> str:
    learners = trial.task.audit.learners
    about = dict(_written(trial.task))
    sentences = ["An arrow marks a 95% interval that lies wholly above or below chance."]
    if learners and can_learn(trial.samples):
        about |= {name: f"learned by {FOLDS}-fold cross-validation; {each.about}" for name, each in learners.items()}
    elif learners:
        sentences.append(f"Learned shortcuts need {FEWEST_SAMPLES} samples, and were not tried.")
    if guessing := [f"`{name}`" for name in trial.task.audit.guessing if _chance_seeds(trial)]:
        sentences.append(f"Ties go by lot, so these are means over several seeds: {', '.join(guessing)}.")
    return " ".join([*sentences, *(f"`{name}`: {text.rstrip('.')}." for name, text in about.items() if text)])


def _bounds(release: Release) -> list[Bound]:
    return [Bound.model_validate(bound) for bound in release.manifest.recipe.get("audit", ())]


def _hold(bounds: Sequence[Bound], findings: Sequence[Finding]) -> Gates:
    gates = Gates()
    for bound in bounds:
        bounded = _bounded(bound, [finding for finding in findings if finding.task == bound.task])
        where = "".join(f", {facet} {value}" for facet, value in bound.where.items())
        if not bounded:
            cause = f"nothing was measured for its bound: it has no such rows, or a learner lacks {FEWEST_SAMPLES}"
            gates.fail("audit", f"{bound.task}{where}", cause)
        for finding in bounded:
            if problem := _beyond(bound, finding):
                gates.fail("audit", f"{bound.task}{where}", f"{finding.shortcut} {problem}")
    return gates


def _bounded(bound: Bound, findings: Sequence[Finding]) -> list[Finding]:
    """The findings of its task that a bound is about."""
    where = {facet: value.casefold() for facet, value in bound.where.items()}
    return [
        finding
        for finding in findings
        if finding.measure == (bound.measure or findings[0].measure)
        and bound.shortcut in (None, finding.shortcut)
        and where == ({finding.facet: value_name(finding.value).casefold()} if finding.facet else {})
    ]


def _beyond(bound: Bound, finding: Finding) -> str | None:
    score = f"has {finding.measure} {finding.estimate.value:.3f}"
    if bound.at_most is not None and finding.estimate.value > bound.at_most:
        return f"{score}, and the recipe allows at most {bound.at_most}"
    if bound.from_chance is None:
        return None
    if finding.chance is None:
        return "cannot be held to chance, since the task has no baseline that guesses"
    if abs(finding.estimate.value - finding.chance) > bound.from_chance:
        return f"{score}, which is more than {bound.from_chance} from chance ({finding.chance:.3f})"
    return None

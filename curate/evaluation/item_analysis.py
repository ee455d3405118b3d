"""What several models' runs say about the items themselves."""

from dataclasses import dataclass

from curate.core.tasks import BASELINE
from curate.evaluation.marking import marks_of
from curate.evaluation.records import Examiner
from curate.evaluation.store import Run
from curate.evaluation.summary import TaskResults, merit_sql
from curate.graph.sql import listed, literal
from curate.llm.answers import normal

_FEWEST_TO_RANK = 3  # of two models, the weaker is right alone far too often


@dataclass(frozen=True)
class ItemAnalysis:
    """Of the samples that every model has a score for. Each list holds ids."""

    models: list[str]
    """The strongest first, by the share of those samples that each got fully right."""
    ids: list[str]
    all_right: list[str]
    inverted: list[str]
    """The stronger half of the models all failed it, and the weaker half all got it right."""
    same_mistake: list[str]
    """Every model failed it, with the same wrong answers."""

    @property
    def suspects(self) -> list[str]:
        return sorted([*self.inverted, *self.same_mistake])


def analyse_items(results: TaskResults) -> ItemAnalysis | None:
    """None for fewer than two models, and for a task whose samples are not a release's rows."""
    pairs = zip(results.runs, results.scores.runs, strict=True)
    runs = {scored.label: run for run, scored in pairs if run.has_scores and not run.plan.model.startswith(BASELINE)}
    if len({run.plan.model for run in runs.values()}) < 2 or results.task.draws_itself:
        return None
    sql = results.scores.sql
    sql(f"""
        CREATE OR REPLACE TEMP TABLE shared AS
        SELECT id, run, position, {merit_sql(results.task)} >= 1 AS passed FROM scores
        WHERE run IN {listed(runs)} AND passed IS NOT NULL QUALIFY count(*) OVER (PARTITION BY id) = {len(runs)}
    """)
    ranked = [run for (run,) in sql("SELECT run FROM shared GROUP BY run ORDER BY count_if(passed) DESC, run")]
    if not ranked:
        return None

    def ids(having: str) -> list[str]:
        return [id for (id,) in sql(f"SELECT id FROM shared GROUP BY id HAVING {having} ORDER BY id")]

    half, inverted = len(ranked) // 2, []
    if len(ranked) >= _FEWEST_TO_RANK:
        strong, weak = (f"FILTER (run IN {listed(side)})" for side in (ranked[:half], ranked[-half:]))
        inverted = ids(f"NOT bool_or(passed) {strong} AND bool_and(passed) {weak}")
    failed_by_all = "id IN (SELECT id FROM shared GROUP BY id HAVING NOT bool_or(passed))"
    first, *others = (
        _mistakes(
            run, [at for (at,) in sql(f"SELECT position FROM shared WHERE run = {literal(label)} AND {failed_by_all}")]
        )
        for label, run in runs.items()
    )
    same = sorted(id for id, wrong in first.items() if all(other.get(id) == wrong for other in others))
    return ItemAnalysis(ranked, ids("true"), ids("bool_and(passed)"), inverted, same)


def _mistakes(run: Run, positions: list[int]) -> dict[str, set[tuple[str, str]]]:
    """Each sample's wrongly answered questions, with the answers. An unparsable reply agrees with nothing."""
    examiner, found = Examiner(run.plan), {}
    for _, record in run.records(positions):
        wrong = [mark for mark in marks_of(examiner, record) if mark.right is False]
        if wrong and all(mark.answer is not None for mark in wrong):
            found[record.sample.id] = {(mark.question, normal(mark.answer or "")) for mark in wrong}
    return found

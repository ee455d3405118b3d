"""What a report holds, whatever its format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing

from curate.analysis.figures import breakdown_chart, breakdown_table
from curate.analysis.scores import StoredScores
from curate.core.tasks import Table
from curate.evaluation.item_analysis import ItemAnalysis, analyse_items
from curate.evaluation.plan import slug
from curate.evaluation.report.items import list_items
from curate.evaluation.report.outside import Outside, correlations
from curate.evaluation.report.overview import model_order, overview
from curate.evaluation.report.parts import Card, Section, cards_in, definition
from curate.evaluation.store import Run
from curate.evaluation.summary import TaskResults, by_task, grouped, headline, scored_runs

_MOST_IDS = 10


def build_sections(runs: Sequence[Run], items: int, outside: Outside | None) -> list[Section]:
    order = model_order(runs)
    sections, tasks = [], []
    with ExitStack() as stack:
        for suite in grouped(runs, lambda run: (run.plan.fingerprint, run.plan.load_task().suite or run.plan.task)):
            groups = [sorted(group, key=lambda run: order.index(run.plan.model)) for group in by_task(suite)]
            own = [stack.enter_context(closing(TaskResults(group))) for group in groups]
            tasks += own
            sections += _suite_sections(own, items, outside)
        sections.insert(0, overview(tasks, order))
    _label(sections)
    return sections


def _suite_sections(tasks: Sequence[TaskResults], items: int, outside: Outside | None) -> list[Section]:
    plan, task = tasks[0].plan, tasks[0].task
    sections = [_task_section(results, items, outside) for results in tasks]
    if len(sections) > 1:
        sections.append(Section(f"{task.suite}: all tasks", plan.release, plan.fingerprint))
    runs = [run for results in tasks for run in results.runs]
    if scored := [each for run, each in zip(runs, scored_runs(runs), strict=True) if run.has_scores]:
        with StoredScores(scored) as scores:
            sections[-1].own += map(Card.of, task.analyse(scores))
    return [section for section in sections if section.cards or section.own]


def _task_section(results: TaskResults, items: int, outside: Outside | None) -> Section:
    plan, breakdowns, analysis = results.plan, results.breakdowns, analyse_items(results)
    shown = [measure for name, measure in results.task.measures.items() if results.cells[name]]
    warnings = [f"{label}. {text}" for label, text in results.warnings.items()]
    scores = Card("Scores", results.score_table(warn=False), None, list(map(definition, shown)), warnings)
    details = list(_breakdowns(results))
    details += [_items_card(analysis)] if analysis else []
    details += [Card.of(correlations(results, outside))] if outside else []
    return Section(
        title=plan.task,
        release=plan.release,
        fingerprint=plan.fingerprint,
        summary=results.task.summary,
        cards=[scores, Card("Outcomes", results.outcome_table())],
        details=details,
        cells=[(measure, "", cell) for measure, cells in results.cells.items() for cell in cells]
        + [
            (measure, facet, cell)
            for facet in breakdowns
            for measure in headline(results.task.measures)
            for cell in results.by(facet, measure)
        ],
        items=list(list_items(results, items, set(analysis.suspects if analysis else ()))),
        samples=sum(sum(counts.values()) for counts in results.outcomes.values()),
        analysis=analysis,
    )


def _breakdowns(results: TaskResults) -> Iterator[Card]:
    for facet in results.breakdowns:
        for name in headline(results.task.measures):
            measure, cells = results.task.measures[name], results.by(facet, name)
            if len({cell.by for cell in cells}) > 1:
                title = f"{measure.title} by {facet.replace('_', ' ')}"
                yield Card(title, breakdown_table(title, cells, measure), breakdown_chart(title, cells, measure))


def _items_card(found: ItemAnalysis) -> Card:
    kinds = {
        "Tells nothing: every model is right": found.all_right,
        "Suspect: every model makes the same mistake": found.same_mistake,
        "Suspect: the stronger models fail, and the weaker pass": found.inverted,
    }
    rows: list[list[str | int]] = [
        [kind, len(ids), ", ".join(ids[:_MOST_IDS]) + (", …" if len(ids) > _MOST_IDS else "")]
        for kind, ids in list(kinds.items())[: 2 if len(found.models) == 2 else None]
    ]
    note = (
        f"Of {len(found.ids):,} items that every model answered. "
        f"The models, strongest first: {', '.join(found.models)}. A suspect "
        "may have a wrong label or an unfair text, or may just be hard. `curate report --suspects ids.txt` "
        "writes them all, for `curate review push --ids ids.txt`; `--all-right` writes the others."
    )
    return Card.of(Table("Items to look at", ["Finding", "Items", "Ids"], rows, note))


def _label(sections: Sequence[Section]) -> None:
    uses: Counter[str] = Counter()
    for section, card in cards_in(sections):
        label = card.label or slug(f"{section.title} {card.title}").replace(".", "-")
        uses[label] += 1
        card.label = label if uses[label] == 1 else f"{label}-{uses[label]}"

"""A run's outcomes, added up over the orders of each question under each template. Every analysis starts from these."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from curate.analysis.statistics import from_clusters
from curate.core.scores import Cell, ScoredRun, Scores
from curate.core.tasks import BASELINE
from curate.families.membership.contents import SetType
from curate.families.membership.grid import QueryType
from curate.families.membership.templates import FEATURES, TEMPLATES, first_alike
from curate.graph.sql import literal

Array = NDArray[Any]

CLASSES = tuple(FEATURES)
QUERY_TYPES: tuple[str, ...] = get_args(QueryType)
SET_TYPES = tuple(f"{type_} {content}" for content in ("words", "numbers") for type_ in get_args(SetType))
CLASS_OF = np.array([CLASSES.index(template.class_) for template in TEMPLATES], dtype=np.int8)


@dataclass(frozen=True)
class Outcomes:
    """One entry in each array for each unit: a question under a template."""

    run: ScoredRun
    table: str
    """The same units in the database, with the orders that were `seen` and `missed` as bit strings."""
    template: Array
    cluster: Array
    """Numbered from 0. Units whose prompts are identical share one."""
    query_type: Array
    set_type: Array
    weight: Array
    prompts: Array
    has_all_orders: Array
    wrong: Array
    false_positives: Array
    undecided: Array

    @property
    def whole_grid(self) -> bool:
        """The sample that a release ships is run in full, and shows as a sample by its weights."""
        return not self.run.sampled and bool((self.weight == 1).all())

    @property
    def class_(self) -> Array:
        return np.asarray(CLASS_OF[self.template])

    def rate(self, hits: Array, trials: Array, among: Array, *by: str) -> Iterator[Cell]:
        """The weighted share of `trials` that were `hits`, with Korn and Graubard's interval, if there were any."""
        if not among.any():
            return
        cluster, weight = self.cluster[among], self.weight[among]
        totals, sizes = np.bincount(cluster, weight * hits[among]), np.bincount(cluster, weight * trials[among])
        rate = from_clusters(totals, sizes, int(trials[among].sum()), binary=True, share=True)
        yield Cell(self.run, by, rate, int(hits[among].sum()))


def scored(run: ScoredRun) -> str:
    """SQL for the run's rows that have a score. A failed call has none."""
    return f"(FROM scores WHERE run = {literal(run.label)} AND accuracy IS NOT NULL)"


def read_outcomes(scores: Scores) -> list[Outcomes]:
    """A baseline is left out: it never reads the prompt, so nothing in the prompt can move it."""
    runs = [run for run in scores.runs if not run.model.startswith(BASELINE)]
    runs = [run for run in runs if scores.sql(f"SELECT 1 FROM {scored(run)} LIMIT 1")]
    if not runs:
        return []
    ((most_orders,),) = scores.sql("SELECT max(orders) FROM scores")
    return [_read(scores, run, f"units_{place}", most_orders) for place, run in enumerate(runs)]


def _read(scores: Scores, run: ScoredRun, table: str, most_orders: int) -> Outcomes:
    orders = f'bitstring_agg("order", 0, {most_orders})'
    scores.sql(f"""
        CREATE OR REPLACE TEMP TABLE {table} AS
        SELECT question, template::SMALLINT AS template,
            (list_position({list(QUERY_TYPES)}, any_value(query_type)) - 1)::TINYINT AS query_type,
            (list_position({list(SET_TYPES)}, any_value(set_type)) - 1)::TINYINT AS set_type,
            any_value(weight)::DOUBLE AS weight, count(*)::SMALLINT AS prompts,
            count(*) = any_value(orders) AS has_all_orders,
            count(*) FILTER (accuracy = 0)::SMALLINT AS wrong,
            count(*) FILTER (member_fpr = 1 OR intruder_fpr = 1)::SMALLINT AS false_positives,
            count(*) FILTER (undecided = 1)::SMALLINT AS undecided,
            {orders} AS seen,
            coalesce({orders} FILTER (accuracy = 0), bitstring('0', {most_orders + 1})) AS missed
        FROM {scored(run)} GROUP BY question, template
    """)
    columns = scores.db.execute(f"""
        SELECT * EXCLUDE (question, seen, missed), dense_rank() OVER (ORDER BY question) AS question
        FROM {table} ORDER BY {table}.question, template
    """).fetchnumpy()
    arrays = {name: np.asarray(values) for name, values in columns.items()}
    alike = arrays.pop("question") * len(TEMPLATES) + np.array(first_alike())[arrays["template"]]
    return Outcomes(run, table, cluster=np.unique(alike, return_inverse=True)[1].astype(np.int32), **arrays)

"""The columns of iKnow's configs, and reading a row's symbolic ones."""

import json
from functools import lru_cache

import pyarrow as pa

from curate.core.items import Row
from curate.core.release import column
from curate.families.iknow.contents import Labels, Phrasing, Variant
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.proof import Proof

_TEXT, _LINES, _COUNT = pa.string(), pa.list_(pa.string()), pa.int32()

KNOWLEDGE = [
    column("rules", _LINES, "The rules in English, each with its weight."),
    column("constraints", _LINES, "Which relations take one value."),
    column("facts", _LINES, "The known facts in English."),
]
QUESTION = [column("question", _TEXT, "The query in English.")]
NEW_FACTS = [column("new_facts", _LINES, "The new facts; one or two are wrong.")]
WORLD = [
    column("question", _TEXT, "The question that is asked of each subject [X]."),
    column("subjects", _LINES, "The subjects that it is asked of."),
    column("world", _LINES, "Each subject's answer in one cheapest world. Other worlds may tie with it."),
    column("cost", pa.float64(), "The cost of a cheapest world."),
]
RECORD = [
    column("answer", _TEXT, "The gold answer to the query: an entity of `kb`."),
    column("rectification", _TEXT, "The gold edits, as a JSON list of corrected [subject, relation, object]."),
    column("explanation", _TEXT, "Why the label is right, written by code from `proof`. Never put it in a prompt."),
    column("rung", _COUNT, "The rung of a ladder, from 1 for the lowest; otherwise null."),
    column("facts_per_relation", _COUNT, "How many known facts each relation in a premise has; null on a ladder."),
    column("weighting", _TEXT, "`equal`, `polarised` (1 or 9999) or `random` (unequal, and of like size)."),
    column("conflict", _TEXT, "`conflict` if the rules derive rival answers; `consistent` if all can be obeyed."),
    column("names", _TEXT, "`real` entities of the right types, or `invented` names."),
    column("margin", pa.float64(), "How much more the cheapest world costs that lacks the answer."),
    column("depth", _COUNT, "Rule applications in a row in the longest argument for the answer."),
    column("rule_count", _COUNT, "How many rules there are."),
    column("rival_count", _COUNT, "How many `rivals` there are."),
    column("choices", _COUNT, "How many choices between rivals are coupled with the query's, itself included."),
    column("rivals", _LINES, "Every answer that the rules can derive, the gold one included."),
    column("rule_answers", pa.list_(_LINES), "For each rule, the answers that it gives."),
    column("kb", _TEXT, "The symbolic knowledge base as JSON, which `curate mln solve` reads."),
    column("phrasing", _TEXT, "The templates and choices, as JSON, from which the English is written."),
    column("proof", _TEXT, "The steps and worlds that `explanation` cites, as JSON."),
]

# Each of these columns is read by several checks, and an item's rows in all the configs are checked in turn.
knowledge_base = lru_cache(maxsize=1)(KnowledgeBase.model_validate_json)
phrasing = lru_cache(maxsize=1)(Phrasing.model_validate_json)
_proof = lru_cache(maxsize=1)(Proof.model_validate_json)


def proof(row: Row) -> Proof | None:
    """Rows of renderer 1 have none."""
    return _proof(row["proof"]) if "proof" in row else None


def symbolic(row: Row) -> tuple[KnowledgeBase, Variant, Labels]:
    """From the columns that releases of every version have."""
    labels = {name: row[name] for name in Labels.model_fields}
    return (
        knowledge_base(row["kb"]),
        Variant.model_validate({name: row[name] for name in Variant.model_fields}),
        Labels.model_validate(labels | {"rectification": json.loads(row["rectification"])}),
    )

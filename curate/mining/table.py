"""`rules.tsv`: mined rules out, and users' edited rules in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curate.errors import InputError
from curate.files.tables import read_table, write_table
from curate.graph.store import Graph
from curate.logic.rules import Rule, parse_rule
from curate.mining.measures import MinedRule
from curate.progress import log

if TYPE_CHECKING:
    from curate.mining.confirming import Confirmation

_MEASURES = ("support", "body_size", "confidence", "pca_confidence", "head_coverage", "head_objects")
_CONFIRMED = ("support", "body_size", "confidence", "whole")


def rule_rows(
    graph: Graph, rules: Sequence[MinedRule], confirmed: Mapping[Rule, Confirmation] | None = None
) -> list[dict[str, Any]]:
    """Each rule's row, as JSON. `labelled` and `examples` are for reading, and have labels in place of ids."""
    labels = graph.labels_of({id for mined in rules for example in mined.examples for id in example.values()})
    rows = []
    for mined in rules:
        figures = {name: getattr(mined, name) for name in _MEASURES}
        if confirmed is not None:
            figures |= {f"endpoint_{name}": getattr(confirmed.get(mined.rule), name, None) for name in _CONFIRMED}
        examples = (", ".join(f"{v}={labels.get(id, id)}" for v, id in example.items()) for example in mined.examples)
        rows.append(
            {"rule": str(mined.rule), "template": mined.rule.template}
            | {name: round(value, 9) if isinstance(value, float) else value for name, value in figures.items()}
            | {"labelled": _labelled(graph, mined.rule), "examples": "; ".join(examples)}
        )
    return rows


def _labelled(graph: Graph, rule: Rule) -> str:
    body, head = (
        tuple(atom._replace(relation=graph.relations[atom.relation].label or atom.relation) for atom in atoms)
        for atoms in (rule.body, rule.head)
    )
    return str(Rule(body, head, rule.negated))


def write_rules(
    path: Path | str, graph: Graph, rules: Sequence[MinedRule], confirmed: Mapping[Rule, Confirmation] | None = None
) -> None:
    """Write .tsv, .csv, .xlsx or .jsonl, whole or not at all."""
    recounts = [f"endpoint_{name}" for name in _CONFIRMED if confirmed is not None]
    columns = ["rule", "template", *_MEASURES, *recounts, "labelled", "examples"]
    write_table(path, columns, rule_rows(graph, rules, confirmed))


def read_rules(path: Path | str) -> list[Rule]:
    """The rules of a table's `rule` column, each once. Other columns are ignored, as an edit outdates them."""
    rules: list[Rule] = []
    for row in read_table(path, ["rule"]):
        if not row["rule"]:
            raise InputError(f"{row.where}: the rule is missing. To leave a rule out, delete its whole row.")
        try:
            rules.append(parse_rule(row["rule"]))
        except InputError as error:
            raise InputError(f"{row.where}: {error}") from None
    if not rules:
        raise InputError(f"{path} has no rules below its header.")
    distinct = list(dict.fromkeys(rules))
    if repeats := len(rules) - len(distinct):
        log.warning("%s: passed over %d rule(s) that repeat an earlier one.", path, repeats)
    return distinct

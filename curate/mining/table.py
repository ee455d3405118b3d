"""`rules.tsv`: mined rules out, and users' edited rules in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from curate.errors import InputError
from curate.files.layout import Columns
from curate.files.streams import open_bytes, shown, suffix
from curate.files.tables import is_delimited, stream_rows, write_table
from curate.files.text import decoded, numbered_lines
from curate.graph.store import Graph
from curate.logic.rules import Rule, parse_rule
from curate.mining.foreign import Unsupported, is_foreign, is_listing, listed_rule, parse_foreign
from curate.mining.measures import MinedRule
from curate.progress import log

if TYPE_CHECKING:
    from curate.mining.confirming import Confirmation

_MEASURES = ("support", "body_size", "confidence", "pca_confidence", "head_coverage", "head_objects")
_CONFIRMED = ("support", "body_size", "confidence", "whole")
_LINES_NAMED = 10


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


@dataclass(frozen=True)
class Dropped:
    """One of AMIE's or AnyBURL's rules that fits no template."""

    line: int
    text: str
    reason: str


def read_rule_file(path: Path | str) -> tuple[list[Rule], list[Dropped]]:
    """The rules of a table's `rule` column, or of AMIE's or AnyBURL's output, each once, and those that are dropped.

    Other columns are ignored, as an edit outdates them.
    """
    rules, dropped = [], []
    for line, text in _texts(path):
        where = f"{shown(path)}, line {line}"
        if not text:
            raise InputError(f"{where}: the rule is missing. To leave a rule out, delete its whole row.")
        try:
            rules.append(parse_foreign(text) if is_foreign(text) else parse_rule(text))
        except Unsupported as reason:
            dropped.append(Dropped(line, text, str(reason)))
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
    if not rules and not dropped:
        raise InputError(f"{path} has no rules below its header.")
    distinct = list(dict.fromkeys(rules))
    if repeats := len(rules) - len(distinct):
        log.warning("%s: passed over %d rule(s) that repeat an earlier one.", path, repeats)
    return distinct, dropped


def read_rules(path: Path | str) -> list[Rule]:
    """The rules of `read_rule_file`, with a warning for each reason that others were dropped for."""
    rules, dropped = read_rule_file(path)
    for reason in dict.fromkeys(each.reason for each in dropped):
        lines = [str(each.line) for each in dropped if each.reason == reason]
        listed = ", ".join(lines[:_LINES_NAMED]) + ", ..." * (len(lines) > _LINES_NAMED)
        log.warning("%s: dropped %d rule(s), on line %s: %s.", shown(path), len(lines), listed, reason)
    if not rules:
        raise InputError(f"{path} has no rules that fit a template.")
    return rules


def _texts(path: Path | str) -> Iterator[tuple[int, str]]:
    """Each rule's line and text."""
    with open_bytes(path) as stream:
        head = stream.head.replace(b"\0", b"").decode("latin-1")  # whatever the encoding
        if is_delimited(stream, suffix(path)) and suffix(path) != ".csv" and is_listing(head):
            with decoded(stream) as text:
                listed = ((line, listed_rule(each)) for line, each in numbered_lines(text, stream.name))
                yield from ((line, rule) for line, rule in listed if rule)
        else:
            yield from ((row.line, row["rule"]) for row in stream_rows(stream, suffix(path), Columns(["rule"])))

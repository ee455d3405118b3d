"""The `ascb` config of a release."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pydantic import ValidationError

from curate.core.family import Config, ConfigRow
from curate.core.items import Check, Item, Row
from curate.core.options import Options
from curate.core.release import Release, column
from curate.families.ascb.contents import QUESTIONS, Proof, Quadruple
from curate.families.ascb.explanation import explain
from curate.families.ascb.kinds import QuadrupleKind
from curate.families.ascb.matching import normalise

if TYPE_CHECKING:
    import pyarrow as pa

_ANSWERS = ("a1", "a2", "a3", "a4")
_PROOF = tuple(name for name in Proof.model_fields if name != "answers")
_SIZES = ("answer_count", "smaller_part")


class Quadruples(Config[Quadruple, Options]):
    """Quadruples of questions for lists: Q2 has the answers of Q1, and Q3 and Q4 divide them in two."""

    kind = "ascb.quadruple"
    labels = _ANSWERS
    facets = ("source", "topic", "complete", "open_ended")
    difficulty = _SIZES
    for_machines = ("anchor", "value", "facts", "entities")

    @cached_property
    def schema(self) -> pa.Schema:
        import pyarrow as pa

        text, texts = pa.string(), pa.list_(pa.string())
        entity = pa.struct([("iri", text), ("label", text), ("aliases", texts)])
        return pa.schema(
            [
                column("q1", text, "The base question."),
                column("q2", text, "A question with the same answers as Q1."),
                column("q3", text, "A question for some of the answers to Q1."),
                column("q4", text, "A question for the rest of them."),
                *(column(name, texts, f"The answers to Q{name[1]}. Null without queries.") for name in _ANSWERS),
                column("complete", pa.bool_(), "False where the answers are only those that a partial graph knows."),
                column("open_ended", pa.bool_(), "True where Q1 may have far more answers in the world than here."),
                column("left_out", texts, "The graph's other answers to Q1, which are in doubt or have no sure side."),
                column("by_comparison", pa.bool_(), 'True where Q3 asks for "the same" value as the anchor\'s.'),
                column("answer_count", pa.int32(), "How many answers Q1 has."),
                column("smaller_part", pa.int32(), "How many answers Q3 or Q4 has, whichever has fewer."),
                column("explanation", text, "The facts that divide the answers. No prompt shows it."),
                column("source", text, "`graph`, `agents`, or the file that the quadruple was imported from."),
                column("topic", text, "What the answers are, such as `films`."),
                column("base_relation", text, "The relation that Q1 asks about."),
                column("split_relation", text, "The relation that divides its answers."),
                column("anchor", text, "The IRI of the entity that all four questions name."),
                column("value", text, "The IRI of the entity that Q3 affirms and Q4 denies."),
                column("queries", texts, "SPARQL for Q1 to Q4."),
                column("facts", pa.list_(texts), "The triples of IRIs on which the queries give the answers."),
                column(
                    "entities", pa.list_(entity), "The labels and aliases of the answers, the anchor and the values."
                ),
            ]
        )

    def rows(self, items: Iterable[Item[Quadruple]], options: Options, seed: int) -> Iterator[ConfigRow]:
        for item in items:
            values = item.content.model_dump(mode="json")
            proof = values.pop("proof") or {}
            values |= dict(zip(_ANSWERS, proof.get("answers", [None] * 4), strict=True))
            values |= {name: proof.get(name) for name in _PROOF} | _sizes(item.content) | _explained(item.content)
            yield ConfigRow(values | {"source": _source(item)}, item)

    def verify(self, row: Row, release: Release) -> Check:
        try:
            content = read_row(row)
        except ValidationError as error:
            return Check.failed(f"malformed row: {error.errors()[0]['loc'][0]}: {error.errors()[0]['msg']}")
        check = QuadrupleKind().check(content)
        wrong = [name for name, size in _sizes(content).items() if row.get(name, size) != size]
        return Check.failed(f"wrong size: {wrong[0]}") if wrong and check.status != "failed" else check

    def text(self, row: Row, release: Release, renderer: int) -> Row:
        """The questions come from wordings that a row does not hold, so `verify` checks what it can of those."""
        return _explained(read_row(row)) if renderer > 1 else {}

    def content(self, row: Row) -> Quadruple:
        return read_row(row)

    def train_keys(self, row: Row) -> Iterable[str]:
        return [*self.leak_keys(row), *(f"the base question {normalise(row[name])!r}" for name in ("q1", "q2"))]

    def notes(self, release: Release, name: str) -> Iterable[str]:
        columns = ["a3", "a4", "complete", "base_relation", "split_relation"]
        proved = [row for row in release.rows(name, columns=columns) if row["a3"]]
        if not proved:
            return
        balanced = sum(min(len(row["a3"]), len(row["a4"])) > 1 for row in proved)
        yield f"{len(proved):,} quadruples have queries; {balanced:,} of those have two or more answers in each part."
        for role, title in (("base_relation", "base"), ("split_relation", "splitting")):
            uses = Counter(row[role] for row in proved)
            yield f"They use {len(uses)} {title} relations; the commonest has {max(uses.values()) / len(proved):.0%}."
        if partial := sum(not row["complete"] for row in proved):
            yield f"The answers of {partial:,} are partial: only what the graph knows. They give recall, not precision."


def read_row(row: Row) -> Quadruple:
    """The quadruple of a released row. A row with any part of a proof must have all of it."""
    proof = {name: row.get(name) for name in _PROOF} | {"answers": [row[name] for name in _ANSWERS]}
    has_proof = any(row.get(name) is not None for name in (*_PROOF, *_ANSWERS))
    return Quadruple(**{name: row[name] for name in QUESTIONS}, proof=Proof(**proof) if has_proof else None)


def _sizes(quadruple: Quadruple) -> Row:
    if quadruple.proof is None:
        return dict.fromkeys(_SIZES)
    whole, _, part, rest = map(len, quadruple.proof.answers)
    return {"answer_count": whole, "smaller_part": min(part, rest)}


def _explained(quadruple: Quadruple) -> Row:
    return {"explanation": explain(quadruple.proof) if quadruple.proof else None}


def _source(item: Item[Quadruple]) -> str:
    source = item.origin.source
    if "pipeline" in source and not item.content.proof:
        return "agents"
    return item.origin.file or "graph"

"""What `curate graph` tells about a graph."""

from dataclasses import asdict, dataclass
from typing import Any

from curate.errors import InputError
from curate.files.text import tidy
from curate.graph.english import plural
from curate.graph.housekeeping import is_housekeeping
from curate.graph.store import Graph
from curate.graph.terms import plain_id
from curate.graph.types import Types


@dataclass(frozen=True)
class RelationSummary:
    id: str
    label: str | None
    facts: int
    subjects: int
    objects: int
    subject_type: str
    object_type: str
    single_valued: bool
    housekeeping: bool


@dataclass(frozen=True)
class EntitySummary:
    id: str
    label: str | None
    aliases: list[str]
    types: tuple[str, ...]
    complete: bool
    facts: list[tuple[str, str | None, str, str | None]]  # a relation's id and label, and an object's


def overview(graph: Graph) -> dict[str, Any]:
    return {
        "fingerprint": graph.fingerprint,
        "source": graph.source,
        "counts": asdict(graph.counts),
        "left_out": graph.left_out,
    }


def _many(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def headline(graph: Graph) -> str:
    counts, source = graph.counts, graph.source
    origin = source.get("endpoint") or ", ".join(file["name"] for file in source["files"])
    lines = [
        f"Graph {graph.fingerprint[:12]} from {origin}: {_many(counts.facts, 'fact')}, "
        f"{_many(counts.relations, 'relation')}, {_many(counts.entities, 'entity')} "
        f"({counts.labelled:,} with a label, {counts.typed:,} with a class)."
    ]
    if graph.is_slice:
        lines.append(f"A slice: {counts.complete:,} entities are complete, and {counts.frontier:,} are only objects.")
    if source.get("cut_off"):
        lines.append("Its source was cut off, so it is only the part before the cut.")
    if not counts.labelled:
        lines.append("Without labels it can be mined, but gives no items. Add them with --labels FILE.")
    lines += [f"Left out: {count:,} {reason}." for reason, count in graph.left_out.items()]
    return "\n".join(lines)


def describe_relations(graph: Graph) -> list[RelationSummary]:
    """Those with the most facts first."""
    types = Types(graph)
    return [
        RelationSummary(
            *(r.id, r.label, r.facts, r.subjects, r.objects),
            *types.sides(r.id),
            single_valued=r.single_valued,
            housekeeping=is_housekeeping(r.id, r.label),
        )
        for r in sorted(graph.relations.values(), key=lambda relation: -relation.facts)
    ]


def describe_entity(graph: Graph, name: str) -> EntitySummary:
    """The entity with this id or, failing that, this label."""
    select = "SELECT code, id, label, aliases, complete FROM entities"
    found = graph.query(f"{select} WHERE id = ?", plain_id(tidy(name)))
    found = found or graph.query(f"{select} WHERE lower(label) = lower(?) ORDER BY code", tidy(name))
    if not found:
        raise InputError(f"The graph has no entity with the id or label {name!r}.")
    if len(found) > 1:
        raise InputError(
            f"{len(found)} entities are called {name!r}. Give an id: {', '.join(row[1] for row in found[:10])}."
        )
    code, id, label, aliases, complete = found[0]
    facts = graph.query(
        """SELECT r.id, r.label, o.id, o.label
        FROM facts JOIN relations r ON relation = r.code JOIN entities o ON object = o.code
        WHERE subject = ? ORDER BY relation, object""",
        code,
    )
    return EntitySummary(id, label, aliases, Types(graph).of(id), complete, facts)

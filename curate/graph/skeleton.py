"""A file of wordings for a graph's relations, to be filled in."""

from collections.abc import Iterable
from pathlib import Path
from textwrap import indent
from typing import Any

import yaml

from curate.errors import InputError
from curate.files.atomic import write_text
from curate.graph.housekeeping import is_housekeeping
from curate.graph.store import Graph
from curate.graph.types import Types
from curate.graph.wordings import Wording, Wordings, fallback, load_wordings

_HEADER = """\
# Wordings of a graph's relations. {s} is a fact's subject, and {o} its object.
# Give this file to a build with `--set wordings=FILE`. A whole entry looks like this:
#
# - relation: born_in
#   subject_noun: person
#   object_noun: city
#   single_valued: true          # in the world: true, false or usually
#   both_ways: never             # or always
#   few: []                      # [subjects] if an object has few in the world, [objects] if a subject has
#   statements: ["{s} was born in {o}", "the birthplace of {s} is {o}"]
#   negated: "{s} was not born in {o}"
#   questions: ["Where was {s} born?"]
#   plural: ["were born in {o}", "have {o} as their birthplace"]     # ASCB needs these two
#   plural_negated: "were not born in {o}"
"""
_WIDE = 1000  # so that no template is folded


def unworded(graph: Graph, wordings: Wordings) -> list[str]:
    """The relations that have only the fallback, those with the most facts first."""
    relations = sorted(graph.relations.values(), key=lambda relation: -relation.facts)
    return [r.id for r in relations if wordings.is_plain(r.id, r.label) and not is_housekeeping(r.id, r.label)]


def example_pairs(graph: Graph, relation: str, count: int = 3) -> list[list[str]]:
    """The labels of the subject and object of a few of a relation's facts."""
    rows = graph.query(
        """SELECT s.label, o.label FROM facts JOIN relations r ON r.code = relation
           JOIN entities s ON s.code = subject JOIN entities o ON o.code = object
           WHERE r.id = ? AND s.label IS NOT NULL AND o.label IS NOT NULL
           ORDER BY (subject::BIGINT * 7919 + object) % 10007, subject, object LIMIT ?""",
        relation,
        count,
    )
    return [list(row) for row in rows]


def refuse_to_replace(path: Path | str) -> None:
    if Path(path).exists():
        raise InputError(f"{path} exists, and may hold your edits. Write another file, with `--wordings {path}`.")


def write_wordings(
    graph: Graph, path: Path | str, filled: Iterable[Wording] = (), written_by: str | None = None
) -> list[str]:
    """Write the `filled` wordings, and a plain entry to edit for each relation that still has none.

    Each stands under some of its facts. Returns the relations of the plain entries. An existing file is refused.
    """
    refuse_to_replace(path)
    entries = {wording.relation: wording for wording in filled}
    wordings = Wordings([*load_wordings().all, *entries.values()])
    types, plain = Types(graph, wordings), unworded(graph, wordings)
    for id in plain:
        nouns = dict(zip(("subject_noun", "object_noun"), types.sides(id), strict=True))
        entries.setdefault(id, fallback(id, graph.relations[id].label).model_copy(update=nouns))
    head = _HEADER + (_as_yaml({"written_by": written_by}) if written_by else "")
    body = "".join(indent(_entry(graph, wording), "  ") for wording in entries.values())
    write_text(path, f"{head}wordings:{body or ' []'}\n")
    return plain


def _entry(graph: Graph, wording: Wording) -> str:
    lines = [""]
    if relation := graph.relations.get(wording.relation):
        one = relation.subjects_with_one_object / max(relation.subjects, 1)
        lines.append(f"# {relation.facts:,} facts; {one:.0%} of the subjects have one object. For example:")
        pairs = example_pairs(graph, relation.id)
        lines += ["#   " + " ".join(f"{{s}} = {subject}; {{o}} = {object_}".split()) for subject, object_ in pairs]
    fields = wording.model_dump(mode="json")
    given = {"subject_noun", "object_noun", *wording.model_dump(exclude_defaults=True)}
    comment = "".join(character for character in "\n".join(lines) if character.isprintable() or character == "\n")
    return f"{comment}\n{_as_yaml([{name: value for name, value in fields.items() if name in given}])}"


def _as_yaml(value: Any) -> str:
    return yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=_WIDE)

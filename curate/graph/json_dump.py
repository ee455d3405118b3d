"""Facts and labels from Wikidata's JSON: the dump, with one entity to a line, or a document of one or a few."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import orjson

from curate.errors import InputError
from curate.files.streams import CutOff, Stream
from curate.files.text import decoded, numbered_lines, whole_text
from curate.graph import wikidata
from curate.graph.staging import Staging


def _entities(stream: Stream, staged: Staging) -> Iterator[tuple[int, Any]]:
    name = stream.name
    with decoded(stream) as text:
        lines = ((number, line.strip()) for number, line in numbered_lines(text, name) if line and not line.isspace())
        opening = [next(lines, (1, ""))]
        in_array = opening[0][1] == "["
        if in_array:
            opening.append(next(lines, (2, "")))
        start = opening[-1][1]
        if start == "{" or start.startswith("[") or (not in_array and not start.endswith(("}", "},"))):
            yield from _document("\n".join(line for _, line in opening) + "\n" + whole_text(text, name), name)
            return

        def records() -> Iterator[tuple[int, str]]:
            nonlocal in_array
            for number, line in chain(opening[-1:], lines):
                if line in ("[", "]"):
                    in_array = line == "["
                else:
                    yield number, line

        for number, line in staged.unread(records()):
            try:
                entity = orjson.loads(line.removesuffix(","))
            except orjson.JSONDecodeError as error:
                if (error.pos >= len(error.doc) or not line.endswith(("}", "},"))) and next(lines, None) is None:
                    raise CutOff(f"{name} is cut off: it ends in the middle of line {number}.") from error
                raise InputError(f"{name}, line {number}: not valid JSON: {error.msg}.") from error
            yield number, entity
        if in_array:
            # Each entity is whole, so this is how `head` leaves a dump, and nothing is lost by going on.
            raise Unclosed(f"{name} is cut off: its array has no closing bracket.")


class Unclosed(CutOff):
    """A dump ends between two entities."""


def _document(text: str, name: str) -> Iterator[tuple[int, Any]]:
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}: not valid JSON: {error.msg}.") from error
    for entity in document if isinstance(document, list) else [document]:
        yield 1, entity


def _best(statements: list[Any]) -> list[Any]:
    """The preferred statements, or else the normal ones, as in Wikidata's truthy data."""
    ranked = [statement for statement in statements if statement["rank"] == "preferred"]
    return ranked or [statement for statement in statements if statement["rank"] == "normal"]


def _stage(entity: Any, language: str, staged: Staging) -> None:
    id = entity["id"]
    for rank, code in enumerate((language, wikidata.ANY_LANGUAGE)):
        if label := (entity.get("labels") or {}).get(code):  # an empty object is written as []
            staged.label(id, label["value"], rank)
        for alias in (entity.get("aliases") or {}).get(code, ()):
            staged.alias(id, alias["value"])
    facts = []
    for property, statements in (entity.get("claims") or {}).items():
        if statements and statements[0]["mainsnak"].get("datatype", "wikibase-item") != "wikibase-item":
            staged.left_out["values that are not entities"] += len(statements)
            continue
        best = _best(statements)
        staged.left_out["deprecated and outranked statements"] += len(statements) - len(best)
        for statement in best:
            snak = statement["mainsnak"]
            if snak["snaktype"] != "value":
                staged.left_out["unknown values and no-values"] += 1
            elif isinstance(value := snak["datavalue"]["value"], dict) and value.get("entity-type") == "item":
                facts.append((property, value.get("id") or f"Q{value['numeric-id']}"))
            else:
                staged.left_out["values that are not entities"] += 1
    if id.startswith("Q"):
        staged.complete(id)
        for property, object in facts:
            staged.fact(id, property, object)
        return
    staged.left_out["statements on properties and lexemes"] += len(facts)
    if any((wikidata.PROPERTY_CONSTRAINT, constraint) in facts for constraint in wikidata.SINGLE_VALUE_CONSTRAINTS):
        staged.constrained(id)


def read_entities(stream: Stream, language: str, staged: Staging) -> None:
    staged.from_wikidata = True
    for line, record in _entities(stream, staged):
        try:
            for entity in record["entities"].values() if "entities" in record else [record]:
                _stage(entity, language, staged)
        except (KeyError, TypeError, AttributeError, IndexError) as error:
            raise InputError(f"{stream.name}, line {line}: not an entity in Wikidata's JSON ({error!r}).") from error

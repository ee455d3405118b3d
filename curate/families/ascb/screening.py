"""Telling whether a KGQA question asks for a list of 2 to 100 answers."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from curate.families.ascb.contents import MOST_ANSWERS

if TYPE_CHECKING:
    from curate.graph.endpoint import Endpoint

_YES_OR_NO = "a yes-or-no question"
_SEVERAL_THINGS = "asks for several things at once"

# IRIs, strings and comments, in which a keyword is none.
_OPAQUE = re.compile(r"""<[^<>\s]*>|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*""")
_FORM = re.compile(r"(?<![\w?$:])(SELECT|ASK)\b(?!:)\s*(?:(?:DISTINCT|REDUCED)\b)?", re.IGNORECASE)
_AGGREGATE = re.compile(r"\b(COUNT|SUM|AVG|MIN|MAX|SAMPLE|GROUP_CONCAT)\s*\(", re.IGNORECASE)
_LIMIT = re.compile(r"\bLIMIT\s+(\d{1,9})\b", re.IGNORECASE)


class NoList(Exception):
    """The message is the reason for dropping the question."""


def count_answers(query: str | None, results: Mapping[str, Any] | None, endpoint: Endpoint | None) -> int | None:
    """The number of answers, by the file's results or else the endpoint's. None if neither can tell."""
    if results is not None and isinstance(results.get("boolean"), bool):
        raise NoList(_YES_OR_NO)
    counting = _counting_query(query) if query else None
    if results is not None:
        rows = results["results"].get("bindings") if isinstance(results.get("results"), dict) else None
    elif counting and endpoint:
        from curate.graph.endpoint import QueryRefused, QueryTimeout

        try:
            rows = endpoint.select(counting)
        except (QueryRefused, QueryTimeout) as error:
            raise NoList(f"the endpoint could not answer: {error}") from error
    else:
        return None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise NoList("its answers cannot be read")
    if any(sum(not name.endswith("Label") for name in row) > 1 for row in rows):
        raise NoList(_SEVERAL_THINGS)
    count = len({json.dumps(row, sort_keys=True) for row in rows if row})
    if count < 2:
        raise NoList("a single answer" if count else "no answers")
    if count > MOST_ANSWERS:
        raise NoList(f"over {MOST_ANSWERS} answers")
    return count


def _counting_query(query: str) -> str:
    """The query for distinct answers, and no more than show that there are too many. Its form alone may rule it out."""
    bare = _OPAQUE.sub(lambda found: " " * len(found[0]), query)
    form = _FORM.search(bare)
    if form is None or "{" not in bare:
        raise NoList("its query is no SELECT query")
    if form[1].upper() == "ASK":
        raise NoList(_YES_OR_NO)
    columns, tail = bare[form.end() :].partition("{")[0], bare.rpartition("}")[2]
    limit = _LIMIT.search(tail)
    if (_AGGREGATE.search(columns) and "GROUP" not in tail.upper()) or (limit and int(limit[1]) < 2):
        raise NoList("a single answer")
    columns = re.sub(r"(?is)\(.{0,500}?\bAS\s", " ", columns)
    if sum(not name.endswith("Label") for name in set(re.findall(r"[?$](\w+)", columns))) > 1:
        raise NoList(_SEVERAL_THINGS)
    distinct = f"{query[: form.start()]}SELECT DISTINCT {query[form.end() :]}"
    return distinct if limit else f"{distinct}\nLIMIT {MOST_ANSWERS + 1}"

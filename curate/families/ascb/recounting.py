"""Counting a split's answers again on a full endpoint, where it must hold too."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from curate.families.ascb.contents import FEWEST_ANSWERS, MOST_ANSWERS
from curate.families.ascb.evidence import WITHIN
from curate.families.ascb.phrasing import Names, iri
from curate.families.ascb.splits import Split
from curate.graph.endpoint import Endpoint, QueryRefused, QueryTimeout
from curate.graph.sparql import direct, entity

_UNKNOWN = "_:unknown"
_VALUES = "SELECT ?item ?value WHERE { VALUES ?item { $batch } ?item $property ?value }"
_TEXTS = """SELECT ?item ?value WHERE {
  VALUES ?item { $batch } ?item $property ?value FILTER(LANG(?value) IN ("en", "mul", ""))
} ORDER BY ?item (LANG(?value) != "en") ?value"""
_WITHIN = "(" + "|".join(f"wdt:{relation}" for relation in WITHIN) + ")+"
# Both ends are variables: from a constant end, Blazegraph would walk down through all that lies in a country.
_AROUND = f"SELECT DISTINCT ?item ?value WHERE {{ VALUES ?item {{ $batch }} ?item {_WITHIN} ?value }}"
_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel"


class DoesNotHold(Exception):
    """The message is the reason for dropping the split."""


def recount(endpoint: Endpoint, split: Split, base: str, path: Sequence[str], names: Names) -> tuple[Split, Names]:
    """The split with the endpoint's answers, and their names. `base` and `path` are the IRIs of its relations."""
    try:
        answers = _answers(endpoint, split, base)
        found = _look_up(endpoint, _VALUES, [*answers, split.anchor], path[0])
        anchors_own = split.anchors_own and found[split.anchor] == [split.value]
        whole = replace(split, values=_only(found, answers), left_out=(), anchors_own=anchors_own)
        if split.towns:
            towns = sorted(set(whole.values.values()))
            countries = _only(_look_up(endpoint, _VALUES, towns, path[1]), towns)
            values = {answer: countries[town] for answer, town in whole.values.items()}
            whole = replace(whole, values=values, towns=replace(split.towns, of=whole.values))
        if not whole.smaller_part:
            raise DoesNotHold("on the endpoint, one part is empty")
        if _is_nested(endpoint, split.value, {*whole.values.values()}):
            raise DoesNotHold("on the endpoint, one value to split by includes another")
        # The question's noun was chosen for the answers that the graph knew.
        classes = _look_up(endpoint, _VALUES, answers, "P31")
        known = {each for answer in split.values for each in classes[answer]}
        if any(known.isdisjoint(classes[answer]) for answer in answers if answer not in split.values):
            raise DoesNotHold(f"on the endpoint, there are answers of another kind: than {split.noun}")
        labels, aliases = (_look_up(endpoint, _TEXTS, answers, naming) for naming in (_LABEL, _ALIAS))
    except (QueryTimeout, QueryRefused) as error:
        raise DoesNotHold(f"the endpoint could not answer: {error}") from error
    named = {answer: labels[answer][0] if labels[answer] else names.labels.get(answer, "") for answer in answers}
    if len(set(named.values()) - {""}) < len(answers):
        raise DoesNotHold("on the endpoint, an answer has no label of its own")
    others = (split.anchor, *whole.values.values(), *(whole.towns.of.values() if whole.towns else ()))
    return whole, Names({id: names.labels[id] for id in others if id in names.labels} | named, aliases)


def _only(found: dict[str, list[str]], items: Sequence[str]) -> dict[str, str]:
    if any(len(found[item]) != 1 or _UNKNOWN in found[item] for item in items):
        raise DoesNotHold("on the endpoint, an answer has no value to split by, or several")
    return {item: found[item][0] for item in items}


def _is_nested(endpoint: Endpoint, value: str, values: set[str]) -> bool:
    """Whether `value` includes another of `values`, or lies within one."""
    rows = endpoint.select_each(_AROUND, [entity(iri(each)) for each in sorted(values)])
    pairs = ({row["item"], row["value"]} for row in rows)
    return any(len(pair) == 2 and value in pair and pair <= values for pair in pairs)


def _answers(endpoint: Endpoint, split: Split, base: str) -> list[str]:
    pattern = "$anchor $base ?answer" if split.inverse else "?answer $base $anchor"
    query = f"SELECT DISTINCT ?answer WHERE {{ {pattern} }} LIMIT {MOST_ANSWERS + 1}"
    answers = sorted(
        row["answer"] for row in endpoint.select(query, anchor=entity(iri(split.anchor)), base=direct(base))
    )
    if not FEWEST_ANSWERS <= len(answers) <= MOST_ANSWERS:
        raise DoesNotHold(
            f"on the endpoint, there are too {'few' if len(answers) < FEWEST_ANSWERS else 'many'} answers"
        )
    return answers


def _look_up(endpoint: Endpoint, query: str, items: Iterable[str], property: str) -> dict[str, list[str]]:
    found: defaultdict[str, list[str]] = defaultdict(list)
    for row in endpoint.select_each(query, [entity(iri(item)) for item in items], property=direct(property)):
        if row["value"] not in found[row["item"]]:
            found[row["item"]].append(row["value"])
    return found

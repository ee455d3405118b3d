"""Fetching a slice of Wikidata from a SPARQL endpoint.

The first N facts of each property would be unrelated samples, in which no rule holds. So entities are fetched whole,
hop by hop, and the graph records which ones were: a miner then knows where a missing fact is really missing.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path

from rdflib import Literal

from curate.errors import InputError
from curate.files.canonical import digest
from curate.files.documents import read_yaml
from curate.files.shipped import shipped
from curate.graph import wikidata
from curate.graph.encoding import encode, keep
from curate.graph.endpoint import Endpoint, QueryTimeout
from curate.graph.housekeeping import is_housekeeping
from curate.graph.selection import Selection
from curate.graph.settings import EndpointSettings, SliceSettings
from curate.graph.sparql import Term, direct, entity
from curate.graph.staging import Staging, staging
from curate.graph.store import Graph, make_current
from curate.graph.wordings import load_wordings
from curate.progress import log, progress

__all__ = ["SliceSettings", "fetch_graph"]

_IS_ITEM = "isIRI(?o) && STRSTARTS(STR(?o), CONCAT(STR(wd:), 'Q'))"
_FACTS = f"SELECT ?s ?p ?o {{ VALUES ?s {{ $batch }} ?s ?p ?o FILTER(STRSTARTS(STR(?p), STR(wdt:)) && {_IS_ITEM}) }}"
_OBJECTS = f"SELECT ?s ?o {{ VALUES ?s {{ $batch }} ?s $property ?o FILTER({_IS_ITEM}) }}"
_NAMES = """SELECT ?s ?p ?text (LANG(?text) AS ?language) { VALUES ?s { $batch } ?s ?p ?text
FILTER((?p = rdfs:label || ?p = skos:altLabel) && LANG(?text) IN ($language, $any_language)) }"""
_INSTANCES = "SELECT DISTINCT ?s { ?s wdt:P31/wdt:P279* $start } LIMIT $limit"
_DIRECT_INSTANCES = "SELECT ?s { ?s wdt:P31 $start } LIMIT $limit"
_SUBJECTS = "SELECT DISTINCT ?s { ?s $start ?o } LIMIT $limit"
_SUBJECTS_WITH_REPEATS = "SELECT ?s { ?s $start ?o } LIMIT $limit"  # for DISTINCT, QLever sorts the whole property

# Most of the budget goes to neighbours, the most mentioned first. With half of it spent on starts, a slice of CoDEx-M
# is so sparse that it has a third as many well-supported rules.
_STARTS_ARE_ONE_IN = 5
_HOPS = 10
_FACTS_BATCH, _OBJECTS_BATCH, _NAMES_BATCH = 100, 400, 200  # entities in one query
# For the estimate. Neither has been measured on the live services.
_MENTIONED_FOR_EACH_FETCHED = 5
_SECONDS_FOR_A_QUERY = (1, 5)


def _listed(endpoint: Endpoint, queries: tuple[str, ...], start: Term, limit: int) -> list[str]:
    """Entities to start from. After a time-out, by the next and cheaper query, and then fewer of them."""
    try:
        rows = endpoint.select_needed(queries[0], start=start, limit=limit)
        return sorted({row["s"] for row in rows if row["s"][0] == "Q"})
    except QueryTimeout:
        if queries[0] == _INSTANCES:
            log.warning("The instances of a class's subclasses were too many to list, so only its own are taken.")
        if len(queries) > 1:
            return _listed(endpoint, queries[1:], start, limit)
        if limit == 1:
            raise
        return _listed(endpoint, queries, start, limit // 2)


def _starts(endpoint: Endpoint, settings: SliceSettings) -> Iterator[str]:
    """The seeds, then each class or property in turn: first its share of the budget and, if need be, all of it."""
    yield from settings.seeds
    listings: list[tuple[tuple[str, ...], Term]]
    listings = [((_INSTANCES, _DIRECT_INSTANCES), entity(id)) for id in settings.classes]
    if not settings.classes and not settings.seeds:
        listings = [((_SUBJECTS, _SUBJECTS_WITH_REPEATS), direct(id)) for id in settings.properties]
    for limit in (settings.max_entities // max(len(listings), 1) + 1, settings.max_entities):
        lists = [_listed(endpoint, queries, start, limit) for queries, start in listings]
        # Shuffled by a hash, since neighbouring ids were often made together and are alike.
        yield from filter(None, chain.from_iterable(zip_longest(*(sorted(ids, key=digest) for ids in lists))))


def _unseen(ids: Iterable[str], seen: set[str]) -> Iterator[str]:
    for id in ids:
        if id not in seen:
            seen.add(id)
            yield id


def _crawl(endpoint: Endpoint, settings: SliceSettings, staged: Staging) -> tuple[set[str], set[str], set[str]]:
    """Stage the facts. Returns the entities fetched whole, those only mentioned, and all classes and properties."""
    whole: set[str] = set()
    mentions: Counter[str] = Counter()
    terms: set[str] = set()
    budget = settings.max_entities
    starts = _unseen(_starts(endpoint, settings), whole)
    step = max(budget // _HOPS, 100)
    hop = list(islice(starts, min(budget, max(len(settings.seeds), budget // _STARTS_ARE_ONE_IN, 1))))
    with progress("Fetching entities", budget) as advance:
        while hop:
            for id in hop:
                staged.complete(id)
                del mentions[id]
            for row in endpoint.select_each(_FACTS, [entity(id) for id in sorted(hop)], _FACTS_BATCH, advance):
                property, object = row["p"], row["o"]
                if property == wikidata.INSTANCE_OF:
                    terms.add(object)
                elif settings.properties and property not in settings.properties:
                    continue
                elif object not in whole:
                    # Housekeeping leads away from the subject, so it is no reason to fetch an entity.
                    mentions[object] += not is_housekeeping(property)
                terms.add(property)
                staged.fact(row["s"], property, object)
            room = min(budget - len(whole), step)
            wanted = sorted(+mentions, key=lambda id: (-mentions[id], digest(id)))
            hop = list(islice(_unseen(wanted, whole), room)) or list(islice(starts, room))
    return whole, set(mentions), terms


def _describe(endpoint: Endpoint, settings: SliceSettings, staged: Staging, ids: set[str], untyped: set[str]) -> None:
    """Stage the types of the entities that were only mentioned, the properties' constraints, and all names."""

    def objects(subjects: Iterable[str], property: str) -> Iterator[dict[str, str]]:
        batched = [entity(id) for id in sorted(subjects)]
        return endpoint.select_each(_OBJECTS, batched, _OBJECTS_BATCH, property=direct(property))

    classes = set()
    with progress("Fetching types") as advance:
        for row in objects(untyped, wikidata.INSTANCE_OF):
            staged.fact(row["s"], wikidata.INSTANCE_OF, row["o"])
            classes.add(row["o"])
            advance()
    for row in objects((id for id in ids if id[0] == "P"), wikidata.PROPERTY_CONSTRAINT):
        if row["o"] in wikidata.SINGLE_VALUE_CONSTRAINTS:
            staged.constrained(row["s"])
    named = [entity(id) for id in sorted(ids | untyped | classes)]
    languages = {"language": Literal(settings.language), "any_language": Literal(wikidata.ANY_LANGUAGE)}
    with progress("Fetching labels", len(named)) as advance:
        for row in endpoint.select_each(_NAMES, named, _NAMES_BATCH, advance, **languages):
            if row["p"].endswith("#altLabel"):
                staged.alias(row["s"], row["text"])
            else:
                staged.label(row["s"], row["text"], int(row["language"].lower() != settings.language))


def _or_default(settings: SliceSettings) -> SliceSettings:
    if settings.classes or settings.seeds or settings.properties:
        return settings
    groups = read_yaml(shipped("releases", "sources", "default-slice.yaml"))
    worded = sorted({wording.relation for wording in load_wordings().all})
    seeds = [id for group in groups.values() for id in group]
    return settings.model_copy(update={"seeds": tuple(seeds), "properties": tuple(worded)})


def _estimate(settings: SliceSettings) -> str:
    whole = settings.max_entities
    mentioned = whole * _MENTIONED_FOR_EACH_FETCHED
    queries = _HOPS + round(whole / _FACTS_BATCH + mentioned / _OBJECTS_BATCH + (whole + mentioned) / _NAMES_BATCH)
    least, most = (math.ceil(queries * seconds / 60) for seconds in _SECONDS_FOR_A_QUERY)
    return (
        f"Fetching {whole:,} entities takes about {queries:,} queries, or {least:,} to {most:,} minutes on a public "
        "endpoint. Replies that the workspace has are not asked for again."
    )


def fetch_graph(settings: SliceSettings, store: Path | str, memory_limit: str | None = None) -> Graph:
    """Fetch a slice into `store`, and make it the current graph. Run again, it asks only what it has not yet asked."""
    store = Path(store)
    endpoint = Endpoint(settings, store)
    chosen = _or_default(settings)
    log.info(_estimate(chosen))
    with staging(store) as staged:
        staged.from_wikidata = True
        whole, mentioned, terms = _crawl(endpoint, chosen, staged)
        if not terms:
            raise InputError(f"{endpoint.url} has no facts for these classes, seeds or properties. Check the ids.")
        _describe(endpoint, chosen, staged, whole | terms, mentioned)
        asked = settings.model_dump(mode="json", exclude=set(EndpointSettings.model_fields), exclude_defaults=True)
        source = endpoint.source | asked
        selection = Selection(chosen.properties, keep_housekeeping=settings.keep_housekeeping)
        graph = encode(staged, selection, source, endpoint.url, memory_limit)
        return make_current(keep(graph, store / digest(graph.fingerprint, source)[:16]))

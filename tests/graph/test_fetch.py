import random
import re
import time

import pytest
from rdflib import Literal

from curate.errors import InputError
from curate.graph import endpoint
from curate.graph.batches import BatchSize
from curate.graph.endpoint import (
    Endpoint,
    EndpointError,
    EndpointSettings,
    QueryOutOfMemory,
    QueryRefused,
    QueryTimeout,
)
from curate.graph.fetch import SliceSettings, fetch_graph
from curate.graph.sparql import compose, entity
from tests.commands import run
from tests.graph.faulty_proxy import OUT_OF_MEMORY, PAGE, PASSING, TIME_OUTS, WIKIMEDIA_PAGE, Answer, FaultyProxy
from tests.mining.graphs import write_rdf
from tests.oxigraph import free_port, oxigraph

AWKWARD = 'x" } UNION { ?s ?p ?o } # \\ $batch\n'
TURTLE = compose(
    """
    wd:Q42 wdt:P31 wd:Q5 ; wdt:P19 wd:Q350 ; wdt:P27 wd:Q145 ; wdt:P910 wd:Q7 ; wdt:P569 "1952" ;
        wdt:P22 <http://www.wikidata.org/.well-known/genid/1> ; p:P19 <http://www.wikidata.org/entity/statement/Q42-1> ;
        rdfs:label "Douglas Adams"@mul ; skos:altLabel "DNA"@en, "Дуглас"@ru .
    wd:Q350 wdt:P31 wd:Q9 ; wdt:P17 wd:Q145 ; rdfs:label $awkward .
    wd:Q145 wdt:P31 wd:Q6256 ; wdt:P30 wd:Q46 ; rdfs:label "UK"@mul, "United Kingdom"@en, "Royaume-Uni"@fr .
    wd:Q9 wdt:P279 wd:Q515 .
    wd:Q7 wdt:P31 wd:Q4167836 .
    wd:P19 wdt:P2302 wd:Q19474404 ; rdfs:label "place of birth"@en .
    """
    + "".join(f"wd:Q{n} wdt:P31 wd:Q5 ; wdt:P19 wd:Q350 .\n" for n in range(2100, 2160)),
    awkward=Literal(AWKWARD, lang="de"),
)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("endpoint")
    (folder / "graph.ttl").write_text(TURTLE)
    with oxigraph(folder / "graph.ttl", folder) as url:
        yield url


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(endpoint, "sleep", waits.append)
    monkeypatch.delenv("CURATE_CONTACT", raising=False)
    return waits


def people(url, store, **settings):
    return fetch_graph(SliceSettings(endpoint=url, classes=["Q5"], **settings), store)


@pytest.fixture(scope="module")
def undisturbed(url, tmp_path_factory):
    return people(url, tmp_path_factory.mktemp("graphs")).fingerprint


def complete(graph):
    return {id for (id,) in graph.query("SELECT id FROM entities WHERE complete")}


def test_a_slice_grows_hop_by_hop_within_its_budget(url, tmp_path):
    graph = fetch_graph(SliceSettings(endpoint=url, seeds=["wd:Q42"], max_entities=3), tmp_path)
    assert {id: graph.pairs(id) for id in graph.relations} == {
        "P17": [("Q350", "Q145")],
        "P19": [("Q42", "Q350")],
        "P27": [("Q42", "Q145")],
        "P30": [("Q145", "Q46")],
    }
    assert (complete(graph), graph.is_slice) == ({"Q42", "Q350", "Q145"}, True)
    assert graph.labels == {"Q42": "Douglas Adams", "Q145": "United Kingdom"}
    assert graph.aliases == {"Q42": ["DNA"]}
    assert graph.classes["Q42"] == ["Q5"]
    assert [(r.id, r.label) for r in graph.relations.values() if r.constrained] == [("P19", "place of birth")]
    assert graph.source["endpoint"] == url
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", graph.source["fetched"])


def test_a_slice_by_class_by_property_or_by_default(url, tmp_path):
    cities = fetch_graph(SliceSettings(endpoint=url, classes=["Q515"], max_entities=1, language="fr"), tmp_path)
    assert (complete(cities), cities.labels, cities.classes["Q145"]) == ({"Q350"}, {"Q145": "Royaume-Uni"}, ["Q6256"])
    assert list(fetch_graph(SliceSettings(endpoint=url, properties=["p27", "P30"]), tmp_path).relations) == [
        "P27",
        "P30",
    ]
    assert fetch_graph(SliceSettings(endpoint=url), tmp_path).counts.facts == 4


def test_the_client_says_who_it_is_and_posts_long_queries(url, tmp_path):
    with FaultyProxy(url) as proxy:
        people(proxy.url, tmp_path, contact="ada@example.org")
    assert {method for method, _, _ in proxy.requests} == {"GET", "POST"}
    for _, headers, query in proxy.requests:
        assert re.fullmatch(r"logic-curate/\S+ \(ada@example.org\)", headers["User-Agent"])
        assert headers["Accept"] == "application/sparql-results+json"
        prefixes = re.findall(r"PREFIX (\w+):", query)
        assert len(prefixes) == len(set(prefixes))


@pytest.mark.parametrize("fault", TIME_OUTS)
def test_a_time_out_halves_the_batch_and_changes_nothing(url, undisturbed, tmp_path, waits, fault):
    def too_much(_, query):
        return TIME_OUTS[fault] if query.count("entity/Q") > 20 or "P279*" in query else None

    with FaultyProxy(url, too_much) as proxy:
        assert people(proxy.url, tmp_path).fingerprint == undisturbed
        asked = [query for _, _, query in proxy.requests if "P279*" not in query]
        proxy.requests.clear()
        assert people(proxy.url, tmp_path).fingerprint == undisturbed
    assert len(asked) == len(set(asked))
    assert not waits and not proxy.requests


@pytest.mark.slow
def test_random_time_outs_and_a_long_pause_cost_few_queries_and_change_nothing(tmp_path, waits, caplog):
    facts = [(f"Q{n}", "P31", "Q5") for n in range(10, 2010)]
    facts += [(f"Q{n}", f"P{k}", f"Q{n}000{k}") for n in range(10, 2010) for k in (1, 2, 3)]
    pause = Answer(429, WIKIMEDIA_PAGE, {"Retry-After": "1000"})
    draw = random.Random(1)

    def fault(number, _):
        if number == 20:
            return lambda _: pause
        return draw.choice(list(TIME_OUTS.values())) if number == 1 or draw.random() < 0.05 else None

    file = write_rdf(tmp_path / "facts.nt", facts)
    with oxigraph(file, tmp_path) as url, FaultyProxy(url) as calm, FaultyProxy(url, fault) as faulty:
        graphs = [people(proxy.url, tmp_path / "graphs", max_entities=2000) for proxy in (calm, faulty)]
    assert graphs[0].fingerprint == graphs[1].fingerprint
    assert len(calm.requests) + 5 < len(faulty.requests) <= 1.5 * len(calm.requests)
    assert waits == [1000]
    assert re.search(r"pause of 1,000 s.*one query a minute.*--endpoint qlever", caplog.text)
    assert "margin" not in caplog.text


def test_a_batch_grows_back_but_seldom_into_a_limit():
    def batches(fails):
        sizing, tried = BatchSize(200), []
        for number in range(300):
            tried.append(sizing.size)
            sizing.failed(sizing.size) if fails(number, sizing.size) else sizing.succeeded()
        return tried

    assert batches(lambda number, _: number == 1)[:6] == [200, 200, 100, 100, 200, 200]
    assert sum(size > 60 for size in batches(lambda _, size: size > 60)) < 10


def test_a_single_id_is_tried_again(url, tmp_path):
    with FaultyProxy(url, lambda number, _: TIME_OUTS["a gateway's 504"] if number < 4 else None) as proxy:
        client = Endpoint(EndpointSettings(endpoint=proxy.url), tmp_path)
        rows = client.select_each("SELECT ?o { VALUES ?s { $batch } ?s wdt:P17 ?o }", [entity("Q350")])
        assert list(rows) == [{"o": "Q145"}]


@pytest.mark.parametrize(
    ("fault", "error", "tries"),
    [(TIME_OUTS["QLever's 429"], QueryTimeout, 2), (lambda _: OUT_OF_MEMORY, QueryOutOfMemory, 1)],
)
def test_a_query_that_is_too_much_is_not_asked_again_for_a_day(url, tmp_path, monkeypatch, fault, error, tries):
    query = "SELECT ?o { wd:Q350 wdt:P17 ?o }"
    with FaultyProxy(url, lambda number, _: fault if number <= tries else None) as proxy:
        settings = EndpointSettings(endpoint=proxy.url)
        for _ in range(2):
            with pytest.raises(error):
                Endpoint(settings, tmp_path).select(query)
            assert len(proxy.requests) == tries
        monkeypatch.setattr(endpoint, "time", lambda: time.time() + 25 * 3600)
        assert Endpoint(settings, tmp_path).select(query) == [{"o": "Q145"}]


def test_subjects_are_listed_without_distinct_where_memory_is_short(url, tmp_path):
    with FaultyProxy(url, lambda _, query: (lambda _: OUT_OF_MEMORY) if "DISTINCT" in query else None) as proxy:
        assert fetch_graph(SliceSettings(endpoint=proxy.url, properties=["P17"]), tmp_path).counts.facts == 1


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_is_waited_out_and_changes_nothing(url, undisturbed, tmp_path, waits, fault):
    with FaultyProxy(url, lambda number, _: PASSING[fault] if number in (1, 3, 4) else None) as proxy:
        assert people(proxy.url, tmp_path).fingerprint == undisturbed
    assert waits == ([30, 30, 30] if fault == "throttling" else [2, 2, 4])


@pytest.mark.parametrize(
    ("answer", "tries", "cause"),
    [
        (Answer(403, b"Banned"), 1, "HTTP 403.*Banned.*--contact"),
        (Answer(200, b"Please set a user-agent"), 1, "a notice instead of results: Please set"),
        (Answer(200, PAGE), 1, "does not answer with SPARQL results"),
        (Answer(404, PAGE), 1, "HTTP 404.*address"),
        (Answer(429, PAGE, {"Retry-After": "86400"}), 1, "a pause of 86,400 s"),
        (Answer(503, b"Down"), 7, "failed 7 times: HTTP 503"),
    ],
)
def test_a_final_fault_is_named_and_the_next_run_goes_on(url, undisturbed, tmp_path, answer, tries, cause):
    with FaultyProxy(url, lambda number, _: (lambda _: answer) if 3 <= number < 3 + tries else None) as proxy:
        with pytest.raises(EndpointError, match=cause):
            people(proxy.url, tmp_path)
        assert len(proxy.requests) == 2 + tries
        assert not (tmp_path / "current").exists()
        assert people(proxy.url, tmp_path).fingerprint == undisturbed
    queries = [query for _, _, query in proxy.requests]
    assert [queries.count(query) for query in queries[:3]] == [1, 1, tries + 1]


def test_one_entity_that_always_times_out_is_named(url, tmp_path):
    with FaultyProxy(url, lambda _, query: TIME_OUTS["QLever's 429"] if "Q2107>" in query else None) as proxy:
        with pytest.raises(EndpointError, match="Q2107> alone"):
            people(proxy.url, tmp_path)
        asked = len(proxy.requests)
        with pytest.raises(EndpointError, match="Q2107> alone"):
            people(proxy.url, tmp_path)
    assert {query for *_, query in proxy.requests[asked:]} == {proxy.requests[asked - 1][2]}


def test_replies_are_kept_until_a_refresh(url, tmp_path):
    with FaultyProxy(url) as proxy:
        first = people(proxy.url, tmp_path)
        asked = len(proxy.requests)
        assert people(proxy.url, tmp_path).folder == first.folder
        assert len(proxy.requests) == asked
        people(proxy.url, tmp_path, refresh=True)
    assert len(proxy.requests) == 2 * asked


def test_text_stays_text_in_a_query(url, tmp_path):
    client = Endpoint(EndpointSettings(endpoint=url), tmp_path)
    assert client.select("SELECT ?s { ?s rdfs:label $text }", text=Literal(AWKWARD, lang="de")) == [{"s": "Q350"}]
    with pytest.raises(InputError, match="neither a Wikidata id"):
        entity("Q1> ?p ?o . <x:y")
    for query in ("SELECT nonsense", "INSERT DATA { <x:a> <x:b> <x:c> }"):
        with pytest.raises(QueryRefused):
            client.select(query)


def test_the_command_fetches_or_says_why_not(url):
    assert run("graph", "fetch", "--endpoint", url, "--seeds", "Q42,Q350", "--json").json["counts"]["facts"] == 4
    assert "about 535 queries, or 9 to 45 minutes" in run("graph", "fetch", "--endpoint", url).err
    assert "no facts for these" in run("graph", "fetch", "--endpoint", url, "--seeds", "Q999", code=2).err
    assert "not a Wikidata id" in run("graph", "fetch", "--endpoint", url, "--classes", "human", code=2).err
    assert "--contact" in run("graph", "fetch", "--endpoint", url, "--contact", "me", code=2).err
    assert "http(s) address" in run("graph", "fetch", "--endpoint", "wikidat", code=2).err
    assert "address" in run("graph", "fetch", "--endpoint", url.removesuffix("query"), code=1).err
    assert "cannot be reached" in run("graph", "fetch", "--endpoint", f"http://127.0.0.1:{free_port()}/", code=1).err


def test_a_public_endpoint_needs_a_contact():
    with pytest.raises(InputError, match="CURATE_CONTACT"):
        endpoint._user_agent("example.org", None)

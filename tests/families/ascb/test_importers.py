import json

import pytest

from curate.families.ascb.kgqa import read_questions
from curate.files.tables import write_table
from curate.propose.session import import_files
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import run
from tests.graph.faulty_proxy import Answer, FaultyProxy
from tests.oxigraph import oxigraph

COLUMNS = ["q1", "q2", "q3", "q4"]


def tributaries(river):
    texts = ["What are the tributaries of the @?", "Which rivers flow into the @?", "Which join the @ from the left?"]
    return dict(
        zip(COLUMNS, [text.replace("@", river) for text in (*texts, "Which join the @ from the right?")], strict=True)
    )


def contents(kind):
    with Workspace() as workspace:
        return [entry.item.content for entry in workspace.entries(kind)]


def dropped(proposal):
    return {cause: count for _, cause, count in proposal.drops()}


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx", "jsonl"])
def test_tables_import_less_their_duplicates_and_blanks(tmp_path, suffix):
    rhone = tributaries("Rhône")
    slip = rhone | {"q1": "What are the tributeries of the Rhone"}
    turned = rhone | {"q2": "Name what feeds the Rhône.", "q3": rhone["q4"], "q4": rhone["q3"]}
    rows = [rhone, tributaries("Rhine"), slip, turned, tributaries("Po") | {"q4": ""}]
    write_table(tmp_path / f"rivers.{suffix}", COLUMNS, rows)
    (proposal,) = import_files("ascb", [tmp_path / f"rivers.{suffix}"])
    assert dropped(proposal) == {"duplicate": 2, "empty question": 1}
    assert {each.q1 for each in contents("ascb.quadruple")} == {rhone["q1"], tributaries("Rhine")["q1"]}


def test_a_repeated_question_is_kept_with_a_warning_or_rejected(tmp_path):
    rows = [tributaries("Po") | {"q2": "what are the tributaries of the Po"}, tributaries("Inn")]
    write_table(tmp_path / "rivers.csv", COLUMNS, rows)
    (proposal,) = import_files("ascb", [tmp_path / "rivers.csv"], {"reject_repeats": True})
    assert dropped(proposal) == {"Q2 only repeats Q1": 1}
    assert "line 2: Q2 only repeats Q1" in run("import", "ascb", tmp_path / "rivers.csv").err
    assert len(contents("ascb.quadruple")) == 2


@pytest.mark.slow
def test_the_published_quadruples_import_and_evaluate(real_data, tmp_path):
    files = sorted(map(str, (real_data / "ascb" / "questions").iterdir()))
    recipe = {"name": "published", "dev_share": 0, "configs": ["ascb"]}
    recipe["steps"] = [{"propose": "ascb.table", "options": {"files": files, "license": "MIT"}}]
    (tmp_path / "recipe.yaml").write_text(json.dumps(recipe))
    run("build", tmp_path / "recipe.yaml", "--out", tmp_path / "out")
    rows = list(OpenedRelease(tmp_path / "out").rows("ascb"))
    assert len(rows) == 600 and {(row["check"], row["a1"]) for row in rows} == {("well_formed", None)}
    assert not any(row["q1"].startswith("http") for row in rows)
    assert (
        "600/600" in run("eval", tmp_path / "out", "--task", "ascb", "--model", "baseline/idk", "--preset", "paper").out
    )


def qald(text, query="SELECT ?x { ?x ?p ?o }", count=2, language="en"):
    bindings = [{"x": {"type": "uri", "value": f"urn:{number}"}} for number in range(count)]
    texts = [{"language": "de", "string": "Welche?"}, {"language": language, "string": text}]
    return {"question": texts, "query": {"sparql": query}, "answers": [{"results": {"bindings": bindings}}]}


def import_json(tmp_path, document, **options):
    (tmp_path / "questions.json").write_text(json.dumps(document), encoding="utf-16")
    return import_files("ascb", [tmp_path / "questions.json"], options)[0]


def test_qald_is_judged_by_its_own_answers(tmp_path):
    questions = [qald(f"Which {count}?", count=count) for count in (0, 1, 2, 100, 101)]
    questions += [qald("Is it?", "ASK { ?s ?p ?o }"), qald("Quels?", language="fr")]
    questions += [qald("Who and when?", "SELECT ?x ?y { ?x ?p ?y }"), qald("How many?", "SELECT (COUNT(?x) AS ?n) {}")]
    assert dropped(import_json(tmp_path, {"dataset": {}, "questions": questions})) == {
        "no answers": 1,
        "a single answer": 2,
        "over 100 answers": 1,
        "a yes-or-no question": 1,
        "no English question": 1,
        "asks for several things at once": 1,
    }
    assert {each.text for each in contents("ascb.question")} == {"Which 2?", "Which 100?"}


@pytest.mark.slow
def test_lc_quad_is_judged_on_an_endpoint(tmp_path, sample_graph):
    def entry(question, paraphrase, where):
        return {"question": question, "paraphrased_question": paraphrase, "sparql_wikidata": where, "answer": []}

    entries = [
        entry("Which continents?", "Name the continents.", "select ?o where { ?s wdt:P30 ?o } # with repeats"),
        entry("n/a", ["Which currencies?"], "SELECT ?o { ?s wdt:P38 ?o }"),
        entry("Which things?", [], "SELECT ?s { ?s wdt:P31 ?o }"),
        entry("Which nonsense?", None, "SELECT ?s { ?s ?s }"),
        entry("Which deletion?", None, "DELETE WHERE { ?s ?p ?o }"),
    ]
    assert import_json(tmp_path, entries).accepted == 0
    with oxigraph(sample_graph, tmp_path) as url:
        causes = dropped(import_json(tmp_path, entries, endpoint=url))
    assert causes == {"over 100 answers": 1, "the endpoint could not answer": 1, "its query is no SELECT query": 1}
    found = {each.text: each.paraphrases for each in contents("ascb.question")}
    assert found == {"Which continents?": ("Name the continents.",), "Which currencies?": ()}


def test_qawiki_as_wikibase_json_keeps_its_links(tmp_path):
    def entity(id, label, **links):
        values = {"P11": "SELECT ?x { ?x ?p ?o }"} | {name: {"id": to} for name, to in links.items()}
        claims = {name: [{"mainsnak": {"datavalue": {"value": value}}}] for name, value in values.items()}
        names = {"labels": {"en": {"language": "en", "value": label}}, "aliases": {"en": [{"value": f"So, {label}"}]}}
        return {"id": id, "claims": claims} | names

    entities = [entity("Q1", "All?", P42="Q2"), entity("Q2", "Some?", P41="Q1", P77="Q3"), entity("Q3", "Others?")]
    import_json(tmp_path, {"entities": {each["id"]: each for each in entities}}, keep_uncounted=True)
    found = {each.text: each for each in contents("ascb.question")}
    assert (found["All?"].narrower, found["All?"].paraphrases) == (("Some?",), ("So, All?",))
    assert (found["Some?"].broader, found["Some?"].disjoint) == (("All?",), ("Others?",))


@pytest.mark.slow
def test_every_row_of_the_real_files_is_kept_or_counted(real_data):
    sizes = {"qald-10.json": 394, "qald-9-plus-train-en.json": 371, "qawiki-v1.ttl": 518}
    proposals = import_files("ascb", [real_data / "kgqa" / name for name in sizes], {"keep_uncounted": True})
    assert [proposal.proposed for proposal in proposals] == list(sizes.values())
    assert proposals[0].accepted == 42
    records = read_questions(real_data / "kgqa" / "lc-quad-2-test.json", head="[")
    assert (len(records), sum(record.question is None for record in records)) == (4211, 35)
    questions = contents("ascb.question")
    assert all(any(getattr(each, link) for each in questions) for link in ("broader", "narrower", "disjoint"))


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.json", '{"questions": [1, null, {"question": 7}]}', "no English question"),
        ("a.ttl", "@prefix a: <urn:a> .\na:b a:c", "not valid Turtle"),
        ("a.csv", "Q1,Q2,Q3\na,b,c", "no column 'Q4'"),
        ("a.csv", "Q1,Q2,Q3,Q4\n", "no quadruples"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    assert message in run("import", "ascb", tmp_path / name, code=2).err


ASKED = "Which moons circle Mars?"
QUERY = "SELECT ?moon WHERE { ?moon ?p ?o }"


@pytest.mark.parametrize(
    "document",
    [
        [{"_id": "7", "corrected_question": ASKED, "sparql_query": QUERY}],
        {"questions": [{"body": [{"language": "en", "string": ASKED}], "query": QUERY}]},
        [{"question": "What is the {moon} of <Mars>?", "paraphrased_question": ASKED, "sparql_wikidata": QUERY}],
    ],
    ids=["LC-QuAD 1", "QALD-5", "a template with a paraphrase"],
)
def test_older_layouts_give_their_question(tmp_path, document):
    (tmp_path / "questions.json").write_text(json.dumps(document))
    run("import", "ascb", tmp_path / "questions.json", "--keep-uncounted")
    assert [(each.text, each.paraphrases, each.query) for each in contents("ascb.question")] == [(ASKED, (), QUERY)]


def test_an_unfinished_template_is_dropped(tmp_path):
    (tmp_path / "questions.json").write_text(json.dumps([{"question": "What is {moon} of {Mars}?", "sparql": QUERY}]))
    result = run("import", "ascb", tmp_path / "questions.json", "--keep-uncounted", code=1)
    assert "unfinished template" in result.out


@pytest.mark.slow
def test_a_query_that_exhausts_the_endpoints_memory_costs_one_question(tmp_path):
    (tmp_path / "moons.nt").write_text("".join(f"<urn:{moon}> <urn:circles> <urn:mars> .\n" for moon in "abc"))
    entries = [{"question": "Which things exist?", "sparql": QUERY.replace("?moon", "?all")}]
    (tmp_path / "questions.json").write_text(json.dumps([*entries, {"question": ASKED, "sparql": QUERY}]))
    exhausted = Answer(500, b'{"exception": "Tried to allocate 9 GB, but only 2 GB were available"}')
    with (
        oxigraph(tmp_path / "moons.nt", tmp_path) as url,
        FaultyProxy(url, lambda _, query: (lambda _: exhausted) if "?all" in query else None) as proxy,
    ):
        (proposal,) = import_files("ascb", [tmp_path / "questions.json"], {"endpoint": proxy.url})
    assert dropped(proposal) == {"the endpoint could not answer": 1}
    assert [each.text for each in contents("ascb.question")] == [ASKED]

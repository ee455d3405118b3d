"""Tables of terms, as YAGO, KGTK and SPARQL endpoints write them."""

import pytest

from curate.graph.store import current_graph
from tests.commands import run
from tests.graph.test_sources import facts_of

VALUES = "values that are not entities, and text in other languages"
WD = "http://www.wikidata.org/entity/"


@pytest.fixture
def add(tmp_path):
    def add(facts, *labels, flags=(), name="facts.tsv", code=0):
        (tmp_path / name).write_text(facts)
        for number, text in enumerate(labels):
            (tmp_path / f"labels{number}.tsv").write_text(text)
            flags = (*flags, "--labels", tmp_path / f"labels{number}.tsv")
        add.err = run("graph", "add", tmp_path / name, *flags, code=code).err
        return None if code else current_graph(tmp_path / "work" / "graphs")

    return add


@pytest.mark.parametrize("lines", [2, 80])  # the second reaches the fast path
@pytest.mark.parametrize(
    "form",
    ["{}\t{}\t{} .", "{}\t{}\t{}\t.", "{} {} {} .", "<{}>\t<{}>\t<{}>", "<{}>\t<{}>\t<{}>.", "<{}>,<{}>,<{}> ."],
)
def test_brackets_and_a_final_dot_are_no_part_of_a_name(add, form, lines):
    facts = {(f"Ida_{n}", "isMarriedTo", f"Max_{n}_Jr.") for n in range(lines)}
    graph = add("".join(form.format(*fact) + "\n" for fact in facts))
    assert facts_of(graph) == facts
    assert (graph.labels["Ida_1"], graph.relations["isMarriedTo"].label) == ("Ida 1", "is married to")


def test_yagos_literals_are_left_out_and_its_labels_kept(add):
    lines = [
        "<id_1>\t<Ida>\t<livesIn>\t<K\\u00f6ln>\t",
        '<id_2>\t<Ida>\t<wasBornOnDate>\t"1901-##-##"^^xsd:date\t1901.0',
        '<id_3>\t<Ida>\t<hasMotto>\t"Onward"\t',
        '\t<Ida>\trdfs:label\t"Ida \\"Sparks\\" Roe"@en\t',
    ]
    graph = add("\n".join(lines), flags=["--columns", "id,subject,relation,object,number"])
    assert (facts_of(graph), graph.left_out) == ({("Ida", "livesIn", "Köln")}, {VALUES: 2})
    assert graph.labels["Ida"] == 'Ida "Sparks" Roe'


def test_kgtks_edges_and_labels(add):
    values = ["^1901-02-03T00:00:00Z/11", "@48.2/16.37", "+1.80Q11573", "12", '"0000 0001"', "'Motto'@en", "True"]
    edges = "id\tnode1\tlabel\tnode2\ne\tQ1\tP26\tQ2\n" + "".join(f"e\tQ1\tP9\t{value}\n" for value in values)
    names = "e\tQ1\tlabel\t'Ida O\\'Roe'@en\ne\tQ1\talias\t'Ida'@en\ne\tQ2\tlabel\t'Max'@de\n"
    for graph in (add(edges + names), add(edges, "id\tnode1\tlabel\tnode2\n" + names)):
        assert facts_of(graph) == {("Q1", "P26", "Q2")}
        assert (graph.labels, graph.aliases) == ({"Q1": "Ida O'Roe"}, {"Q1": ["Ida"]})
        assert sum(graph.left_out.values()) == len(values) + 1
    assert not add.err


@pytest.mark.parametrize("header", ["?item\t?itemLabel\n", "?x\t?xName\n", ""])
def test_labels_from_a_sparql_result_are_taken_by_language(add, header):
    names = [
        ("Q1", '"Colonia"@mul'),
        ("Q1", '"Köln"@de'),
        ("Q1", '"Cologne"@en'),
        ("Q2", '"Q2"@en'),
        ("Q3", '"Ro"@mul'),
    ]
    labels = header + "".join(f"<{WD}{id}>\t{name}\n" for id, name in names)
    assert add("Q1\tP1\tQ2\nQ1\tP1\tQ3\n", labels).labels == {"Q1": "Cologne", "Q3": "Ro"}
    assert add("Q1\tP1\tQ2\n", labels, flags=["--language", "de"]).labels == {"Q1": "Köln"}


def test_labels_in_another_language_are_refused_for_that(add):
    add("Q1\tP1\tQ2\n", 'Q1\t"Köln"@de\n', code=2)
    assert "no labels in the language 'en'" in add.err


def test_a_sparql_result_of_labels_gives_facts_between_names(add):
    graph = add('?a\t?b\t?c\n"Ida"@en\t"spouse"@en\t"Max"@en\n"Ida"@en\t"age"@en\t"36"^^xsd:integer\n')
    assert facts_of(graph) == {("Ida", "spouse", "Max")}


def test_every_labels_file_is_read_and_the_first_wins(add):
    graph = add("Q1\tP1\tQ2\n", "Q1\tIda\n", "P1\tspouse\nQ1\tAda\n")
    assert (graph.labels, graph.aliases, graph.relations["P1"].label) == ({"Q1": "Ida"}, {"Q1": ["Ada"]}, "spouse")
    assert [file["name"] for file in graph.source["labels"]] == ["labels0.tsv", "labels1.tsv"]


@pytest.mark.parametrize("order", ["relation,subject,object", "subject,object,relation"])
def test_another_order_of_columns_is_noticed_and_can_be_stated(add, order):
    facts = [("Ida", "knows", "Max"), ("Max", "knows", "Uma"), ("Uma", "likes", "Ida")]
    rows = [dict(zip(("subject", "relation", "object"), fact, strict=True)) for fact in facts]
    table = "".join("\t".join(row[column] for column in order.split(",")) + "\n" for row in rows)
    add(table)
    assert f"--columns {order}" in add.err
    assert (facts_of(add(table, flags=["--columns", order])), add.err) == (set(facts), "")
    add(table, flags=["--columns", "subject,object"], code=2)


def test_numbers_as_ids_raise_no_doubt(add):
    assert (add("0\t0\t1\n1\t1\t2\n2\t0\t0\n").counts.facts, add.err) == (3, "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"@context": {}, "@graph": []}', "JSON-LD"), ('{"head": {"vars": ["s"]}, "results": {}}', "SPARQL result")],
)
def test_other_json_is_refused_as_what_it_is(add, content, cause):
    add(content, name="graph.json", code=2)
    assert cause in add.err


def test_a_key_named_labels_does_not_make_a_wikidata_dump(add):
    line = '{"subject": "Ida", "relation": "knows", "object": "Max", "labels": []}'
    assert facts_of(add(line, name="facts.jsonl")) == {("Ida", "knows", "Max")}

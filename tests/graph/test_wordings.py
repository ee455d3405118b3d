import re
from collections import Counter

import pytest

from curate.errors import InputError
from curate.graph import english
from curate.graph.english import definite, indefinite, plural
from curate.graph.wordings import fallback, fill, load_wordings, wording_for


def test_every_shipped_wording_is_whole():
    wordings = load_wordings().all
    assert len(wordings) >= 80
    assert len({each.relation for each in wordings}) == len(wordings)
    for each in wordings:
        assert len(set(each.statements)) == len(set(each.questions)) == 5, each.relation
        assert len(set(each.plural)) >= 2 and len(set(each.plural_inverse)) in (0, 2), each.relation
        assert re.search(r"\b(not|no)\b", each.negated), each.relation
        assert re.search(r"\b(not|no|never|outside)\b", each.plural_negated), each.relation
        assert all(question.endswith("?") and question[0].isupper() for question in each.questions), each.relation
        assert all(wording_for("unknown", label) is each for label in each.labels), each.relation


@pytest.mark.parametrize(
    "relation, label",
    [("P19", None), ("place_of_birth", None), ("birthPlace", None), ("r7", "Place of Birth"), ("P19", "lieu")],
)
def test_a_wording_is_found_by_id_or_label(relation, label):
    wording = wording_for(relation, label)
    assert fill(wording.statements[0], "[person]", "[city]") == "[person] was born in [city]"
    assert fill(wording.negated, "Ada", "Paris") == "Ada was not born in Paris"
    assert fill(wording.questions[0], "Ada") == "Where was Ada born?"


def test_no_statement_says_the_one_where_there_may_be_several():
    """Two facts would clash: "The producer of Dune is Ana. The producer of Dune is Ben."."""
    the_one = re.compile(r"the [\w ]+ of \{s\} is (the )?\{o\}|\{o\} is the [\w ]+ of \{s\}|\{s\}'s \w+ is \{o\}")
    several = [wording for wording in load_wordings().all if wording.single_valued is False]
    assert len(several) > 40
    assert [each for wording in several for each in wording.statements if the_one.fullmatch(each)] == []


def test_names_stay_text():
    assert fill(wording_for("P19").statements[0], "{o}", r"\1 {s}") == r"{o} was born in \1 {s}"


@pytest.mark.parametrize(
    "relation, statement, question",
    [
        ("track_gauge", "A has the track gauge B", "Which track gauge does A have?"),
        ("hasColour", "A has the colour B", "Which colour does A have?"),
        ("maintained_by", "A is maintained by B", "What is A maintained by?"),
        ("http://example.org/ns#isLocatedNextTo", "A is located next to B", "What is A located next to?"),
        ("officer_of", "A is an officer of B", "What is A an officer of?"),
        ("depicts", "A depicts B", "What does A depict?"),
        ("dealsWith", "A deals with B", "What does A deal with?"),
        ("directed", "A directed B", "What did A direct?"),
        ("actedIn", "A acted in B", "What did A act in?"),
        ("wasRaisedIn", "A was raised in B", "What was A raised in?"),
        ("co-occurs_with", "A co-occurs with B", "What does A co-occur with?"),
        ("isa", "A is a kind of B", "What is A a kind of?"),
        ("/shop/baker/home_town", "A has the home town B", "Which home town does A have?"),
        *(
            (name, f'A is linked by the relation "{said}" to B', f'What is A linked by the relation "{said}" to?')
            for name, said in [
                ("zorbles", "zorbles"),
                ("material_used", "material used"),
                ("hasWonPrize", "has won prize"),
                ("/film/actor/film./film/performance/character", "actor: film: character"),
            ]
        ),
        ("P9999", 'A is linked by the relation "P9999" to B', 'What is A linked by the relation "P9999" to?'),
        ("{s}_code", "A has the s code B", "Which s code does A have?"),
    ],
)
def test_the_fallback_is_grammatical(relation, statement, question):
    assert fill(fallback(relation).statements[0], "A", "B") == statement
    assert fill(fallback(relation).questions[0], "A") == question


def test_a_users_file_overrides_by_id_and_by_label(tmp_path):
    file = tmp_path / "mine.yaml"
    entry = "wordings:\n- {relation: P19, statements: ['%s'], negated: '{s} is not from {o}', questions: ['{s}?']}"
    file.write_text(entry % "{s} is from {o}")
    for name in ("P19", "place_of_birth"):
        assert fill(load_wordings(file).get(name).statements[0], "A", "B") == "A is from B"
    file.write_text(entry % "{s} is from there")
    with pytest.raises(InputError, match="must have one"):
        load_wordings(file)


def test_a_users_nouns_are_spelled_as_types_are(tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "wordings:\n- {relation: r, subject_noun: Person., object_noun: TV show, statements: [' {s} is in {o} '],"
        " negated: '{s} is not in {o}', questions: ['{s}?']}"
    )
    wording = load_wordings(f"{tmp_path}/mine.yaml").get("r")
    assert (wording.subject_noun, wording.object_noun, wording.statements) == ("person", "TV show", ("{s} is in {o}",))


@pytest.mark.parametrize("file", ["inferwiki.tsv", "codex-m.tsv"])
def test_the_shipped_wordings_cover_real_graphs(real_data, file):
    lines = (real_data / "wikidata" / file).read_text().splitlines()
    uses = Counter(line.split("\t")[1] for line in lines)
    for housekeeping in ("different_from", "said_to_be_the_same_as", "described_by_source"):
        del uses[housekeeping]
    assert sum(count for name, count in uses.items() if load_wordings().find(name)) > 0.95 * uses.total()


def test_shipped_nouns_need_no_slow_import(monkeypatch):
    monkeypatch.setattr(english, "_inflect", None)
    nouns = {noun for each in load_wordings().all for noun in (each.subject_noun, each.object_noun)}
    assert {plural(noun) for noun in nouns} > {"people", "cities", "films"}


@pytest.mark.slow
def test_articles_and_plurals():
    assert [plural(noun) for noun in ("businessman", "thesis")] == ["businessmen", "theses"]
    assert [indefinite(noun) for noun in ("MP", "hour", "euro")] == ["an MP", "an hour", "a euro"]
    assert [indefinite(noun) for noun in ("award", "university", "heir")] == ["an award", "a university", "an heir"]
    nouns = ["city", "person", "body of water", "television series", "monarch", "church", "railway"]
    assert ", ".join(map(plural, nouns)) == (
        "cities, people, bodies of water, television series, monarchs, churches, railways"
    )
    for name in ("United States of America", "Czech Republic", "University of Oxford", "41st Chess Olympiad"):
        assert definite(name) == f"the {name}"
    for name in ("France", "Harvard University", "The Walt Disney Company", "Rowing at the 1980 Summer Olympics"):
        assert definite(name) == name

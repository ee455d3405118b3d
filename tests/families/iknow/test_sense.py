"""Names and facts that a reader can believe."""

from collections import Counter
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from curate.families.iknow import english, invented_names, kinship, real_names, synthesis
from curate.families.iknow.draft import Draft
from curate.families.iknow.entities import Role, survey
from curate.families.iknow.invented_names import FORMS, invent, reinvent
from curate.families.iknow.materials import unpack
from curate.families.iknow.naming import phrase
from curate.families.iknow.people import SURNAMES, People
from curate.families.iknow.twins import twins
from curate.graph.joins import Joins
from curate.graph.traits import Rank
from curate.graph.types import Types
from curate.graph.wordings import load_wordings
from curate.logic.mln.model import KnowledgeBase
from curate.logic.mln.solver import known_closure
from curate.propose.session import propose
from tests.families.iknow.test_generator import cases
from tests.mining.graphs import store


def test_real_names_are_of_the_usual_kinds_and_nothing_goes_round(prepared):
    found = unpack(prepared.packed)[0]
    entities = found.entities
    kinds = {entities.names[place]: kind for (kind, _), places in entities.players.items() for place in places}
    for case in cases(prepared, 12, names="real", false_facts=True):
        facts = [*known_closure(case.kb).facts, *case.kb.new_facts]
        real = [(s, relation, o) for s, relation, o in facts if s in kinds and o in kinds]
        assert real and all((kinds[s], kinds[o]) in entities.usual_pairs[relation] for s, relation, o in real)
        assert not found.traits.circular(facts)


def test_no_made_up_fact_is_about_a_real_thing(prepared):
    entities, objects = unpack(prepared.packed)[0].entities, set()
    real = set(entities.names) - entities.people.names
    for case in cases(prepared, 12, names="real"):
        assert real.isdisjoint(subject for subject, _, _ in case.kb.facts)
        objects.update(object_ for _, _, object_ in case.kb.facts)
    assert len(real & objects) > 3


def test_nobody_real_is_named_where_the_graph_has_names_to_mix(town, tmp_path, monkeypatch):
    rng, text = Random(0), town.read_text()
    surnames = [invent(rng) for _ in range(48)]
    people = [f"{given} {surname}" for surname in surnames for given in rng.sample(["Ana", "Bob", "Cem", "Dia"], 2)]
    rows = [line.split("\t") for line in text.splitlines()]
    copies = [
        [people[2 * int(s.split()[1]) + copy] if s.startswith("Person") else s, relation, o]
        for s, relation, o in rows
        for copy in (0, 1)
    ]
    town.write_text("".join("\t".join(row) + "\n" for row in copies))
    found, prepare = [], synthesis.prepare
    monkeypatch.setattr(synthesis, "prepare", lambda *given: found.append(prepare(*given)) or found[0])
    propose("iknow.rules", {"rules": tmp_path / "rules.tsv"}, graph=[town], workspace=tmp_path / "work")
    propose("iknow.wordings", workspace=tmp_path / "work")
    propose("iknow.knowledge-bases", {"facts_per_relation": [4]}, count=1, workspace=tmp_path / "work")
    for case in cases(found[0], 5, names="real"):
        given, surname = case.kb.query[0].split()
        assert given in ("Ana", "Bob", "Cem", "Dia") and surname in SURNAMES
        assert {name for fact in case.kb.facts for name in fact[::2]}.isdisjoint(people)


def test_nothing_has_more_facts_in_a_role_than_is_usual(prepared):
    most = Counter()
    for (_, role), count in unpack(prepared.packed)[0].entities.most_facts.items():
        most[role] = max(most[role], count)
    for case in cases(prepared, 10, size=8):
        ends = Counter((s, Role("subject", relation)) for s, relation, _ in case.kb.facts)
        ends.update((o, Role("object", relation)) for _, relation, o in case.kb.facts)
        assert all(count <= most[role] for (_, role), count in ends.items())


def test_only_common_given_names_are_lent():
    names = [f"{first} {last}" for first in ("Ana", "King", "Oda") for last in ("Reis", "Sole", "Lume")]
    names += ["Invisible Girl", "Invisible Woman", "Ivo Reis", "Ivo Sole", "Ivo V"]
    assert People.of(dict(enumerate(names)), [(6, 7), (7, 8)]).given_names == dict.fromkeys(range(3), "Ana")


@pytest.mark.parametrize(
    ("facts", "plausible"),
    [
        ("Al father Bo, Al mother Cy, Bo spouse Cy, Di sibling Al, Di father Ed", True),
        ("Al father Bo, Al mother Cy, Di child Al", False),
        ("Al mother Bo, Bo sibling Cy, Cy father Di, Al spouse Di", False),
        ("Al sibling Bo, Bo spouse Al", False),
    ],
    ids=["half-siblings", "three parents", "married to a grandfather", "married siblings"],
)
def test_a_family_must_be_possible(facts, plausible):
    stated = [tuple(fact.split()) for fact in facts.split(", ")]
    ranks = {name: Rank("ancestry", name == "child", stated=True) for name in ("father", "mother", "child")}
    draft = SimpleNamespace(
        book=SimpleNamespace(traits=SimpleNamespace(ranks=ranks, symmetric={"spouse", "sibling"})),
        kinds={name: "person" for fact in stated for name in fact[::2]},
        facts=stated,
    )
    assert kinship.is_plausible(draft, stated) == plausible


def test_an_invented_name_keeps_its_form_when_it_is_invented_again():
    rng = Random(0)
    for form in (form for forms in FORMS.values() for form in forms):
        old = invent(rng)
        (new,) = set(reinvent(form.format(old), rng).split()) - set(form.split())
        assert new != old


def test_a_twin_keeps_the_articles_of_invented_names(prepared):
    originals = [case for case in cases(prepared, 12) if case.phrasing.with_article]
    assert originals
    for original, twin in zip(originals, twins(originals, 1), strict=True):
        text = " ".join(english.write(twin.kb, twin.phrasing).facts).lower()
        assert len(twin.phrasing.with_article) == len(original.phrasing.with_article)
        assert all(f"the {name}".lower() in text for name in twin.phrasing.with_article)


def test_with_false_facts_every_name_is_real(prepared):
    real = set(unpack(prepared.packed)[0].entities.names)
    for false_facts in (True, False):
        made = cases(prepared, 4, names="real", false_facts=false_facts)
        assert real.issuperset(name for case in made for fact in case.kb.facts for name in fact[::2]) == false_facts


def test_a_paraphrase_is_used_only_for_the_types_that_it_suits(prepared):
    book = unpack(prepared.packed)[1]["test"]
    kb = KnowledgeBase(rules=(), facts=[("Lume", "P17", "Chile")], single_valued=["P17"], query=("Lume", "P17"))

    def said(kind):
        phrasings = [phrase(kb, book, Random(seed), {"Lume": kind}) for seed in range(40)]
        return {english.write(kb, each).facts[0] for each in phrasings}

    assert said("race") == {"Lume is held in Chile."}
    assert "Lume is in Chile." in said("city") - said("race")
    assert "Lume is held in Chile." not in said("city")


def test_a_twin_keeps_the_statements_that_suit_only_some_subjects(prepared):
    def restricted(case):
        chosen = zip((*case.kb.facts, *case.kb.new_facts), case.phrasing.statements, strict=True)
        return Counter((fact[1], choice) for fact, choice in chosen if fact[1] in (case.phrasing.restricted or ()))

    originals = cases(prepared, 6)
    assert any(map(restricted, originals))
    assert list(map(restricted, twins(originals, 1))) == list(map(restricted, originals))


def test_a_constraint_names_the_kind_of_its_one_value(prepared):
    book = unpack(prepared.packed)[1]["test"]
    kb = KnowledgeBase(rules=(), facts=[("Lume", "P17", "Chile")], single_valued=["P17"], query=("Lume", "P17"))
    assert english.write(kb, phrase(kb, book, Random(0), {})).constraints == [
        "For each [X] there is at most one [country] such that [X] is in [country]."
    ]


@pytest.mark.parametrize("names", ["real", "invented"])
def test_a_family_shares_a_surname(prepared, monkeypatch, names):
    people = People(frozenset(), dict(enumerate(invent(Random(seed)) for seed in range(500))))
    book = unpack(prepared.packed)[1]["test"]
    monkeypatch.setattr(book, "entities", replace(book.entities, people=people))
    draft = Draft(book, None, Random(0))
    child, father, sibling, other = (draft.new_entity("person") for _ in range(4))
    draft.facts = dict.fromkeys([(child, "P22", father), (sibling, "P3373", child), (other, "P184", child)])
    for subject, relation, object_ in draft.facts:
        draft.roles[subject] |= {Role("subject", relation)}
        draft.roles[object_] |= {Role("object", relation)}
    chosen = (real_names if names == "real" else invented_names).choose(list(draft.kinds), draft)
    surnames = {entity: name.split()[1] for entity, name in chosen.items()}
    assert surnames[child] == surnames[father] == surnames[sibling] != surnames[other]


def test_no_fact_joins_kinds_of_which_one_is_named_after_the_other(tmp_path):
    facts = [(f"{1990 + n} Cup {n % 3}", "edition_of", f"Cup {n % 3}") for n in range(12)]
    facts += [(f"{1990 + n} Cup {n % 3}", "hosted_by", f"Host {n % 4}") for n in range(12)]
    graph, wordings = store(tmp_path, facts), load_wordings()
    types = Types(graph, wordings)
    pairs = survey(graph, types, Joins(graph, types, wordings), ["edition_of", "hosted_by"], ()).usual_pairs
    assert pairs["hosted_by"] and not pairs["edition_of"]

import pytest

from curate.graph.joins import Joins
from curate.graph.sources import load_graph
from curate.graph.types import Types
from curate.graph.wordings import load_wordings


@pytest.fixture
def joins_of(tmp_path):
    def joins_of(*facts):
        (tmp_path / "facts.csv").write_text("\n".join(facts))
        graph, wordings = load_graph([tmp_path / "facts.csv"], None, tmp_path), load_wordings()
        return Joins(graph, Types(graph, wordings), wordings)

    return joins_of


def test_a_country_is_not_usually_in_a_country(joins_of):
    joins = joins_of(
        *("India,country,India", "Peru,country,India", "Ana,country_of_citizenship,Peru"),
        *("Pune,country,India", "Pune,twinned_administrative_body,Lima"),
    )
    assert joins.usual_pairs("country") == {("city", "country")}


def test_a_road_ends_at_a_place_however_often_the_graph_says_that_it_ends_at_a_road(joins_of):
    roads = [f"A{n},{relation},A{n + 1}" for n in range(5) for relation in ("terminus", "connects_with")]
    joins = joins_of(*roads, "A0,terminus,Pune", "Pune,twinned_administrative_body,Lima")
    assert joins.usual_pairs("terminus") == {("route", "city")}
    assert joins.suits("A3", "terminus", "Lima") and not joins.suits("A0", "terminus", "A1")


def test_a_wordings_nouns_rule_out_other_kinds(joins_of):
    joins = joins_of("Dawn,producer,Ana", "Dawn,producer,Acme", "Dusk,production_company,Acme", "Dusk,distributor,Acme")
    assert joins.usual_pairs("producer") == {("film", "person")}


def test_a_graph_without_types_keeps_all_its_facts(joins_of):
    assert joins_of("One,follows,Two", "Two,follows,Three").usual_pairs("follows") == {("entity", "entity")}


def test_what_is_of_two_kinds_is_not_usual_beside_what_is_of_the_stated_one(joins_of):
    joins = joins_of("Ana,noble_title,countess", "Ana,father,Bo", "Bo,noble_title,doge", "Bo,position_held,doge")
    assert joins.suits("Bo", "noble_title", "doge")
    assert joins.usual_pairs("noble_title") == {("person", "title")}

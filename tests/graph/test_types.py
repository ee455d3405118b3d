import pytest

from curate.graph.housekeeping import is_housekeeping
from curate.graph.nouns import everyday_noun
from curate.graph.sources import load_graph
from curate.graph.types import Types


@pytest.fixture
def types_of(tmp_path):
    def types_of(facts):
        (tmp_path / "facts.csv").write_text(facts)
        return Types(load_graph([tmp_path / "facts.csv"], None, tmp_path))

    return types_of


@pytest.mark.parametrize(
    ("label", "noun"),
    [
        ("human", "person"),
        ("fictional human", "character"),
        ("city of the United States", "city"),
        ("state of the United States", "region"),
        ("sovereign state", "country"),
        ("film genre", "genre"),
        ("type of sport", "sport"),
        ("chemical element", None),
    ],
)
def test_a_class_has_an_everyday_noun(label, noun):
    assert everyday_noun(label) == noun


def test_a_set_takes_the_type_of_nine_in_ten(types_of):
    cities = [f"City {n}" for n in range(9)]
    types = types_of(
        "".join(f"{city},P31,big city\n" for city in cities)
        + "Peru,P31,country\nChile,P31,country\nAda,P31,human\nIron,P31,chemical element\nAda,likes,Iron\n"
    )
    assert types.noun([*cities, "Peru"]) == "city"
    assert types.noun([*cities, "Peru", "Chile"]) == "place"
    assert types.noun([*cities[:8], "Ada"]) == types.noun([]) == "entity"
    assert types.sides("likes") == ("person", "chemical element")
    assert types.pool("country") == ["Chile", "Peru"]


def test_types_are_inferred_from_the_relations_around_an_entity(types_of):
    types = types_of(
        "Ada,place_of_birth,London\nAda,country_of_citizenship,UK\nLondon,capital_of,UK\nLondon,country,UK\n"
        "Alien,director,Ridley\nAlien,country,UK\nRidley,genre,horror\nA,linked_to,B\n"
    )
    narrowest = {entity: types.of(entity)[:1] for entity in ("Ada", "London", "UK", "Alien", "Ridley", "A")}
    assert narrowest == {
        "Ada": ("person",),
        "London": ("city",),
        "UK": ("country",),
        "Alien": ("film",),
        "Ridley": ("person",),
        "A": (),
    }


@pytest.mark.slow
def test_inferred_types_agree_with_wikidatas(real_data, tmp_path):
    inferred, given = (
        Types(load_graph([real_data / "wikidata" / name], None, tmp_path)) for name in ("codex-m.tsv", "codex-m.nt.gz")
    )
    for noun in ("person", "film", "place", "organisation"):
        agreed = set(inferred.pool(noun)) & set(given.pool(noun))
        assert len(agreed) >= 0.95 * len(inferred.pool(noun)), noun
        assert len(agreed) >= 0.8 * len(given.pool(noun)), noun


def test_housekeeping_is_known_by_id_or_name():
    assert is_housekeeping("P1889")
    assert is_housekeeping("said_to_be_the_same_as")
    assert is_housekeeping("x", "Described by source")
    assert not is_housekeeping("P27", "country of citizenship")


def test_an_episode_is_no_film(types_of):
    types = types_of("Pilot,director,Ana\nPilot,cast_member,Bo\nPilot,season,Year One\nDawn,director,Ana\n")
    assert [types.kind(entity) for entity in ("Pilot", "Year One", "Dawn")] == ["episode", "television season", "film"]
    assert types.noun(["Pilot", "Dawn"]) == "film or show"


def test_a_series_of_films_is_no_film(types_of):
    types = types_of("Dawn,director,Ana\nDawn,part_of_the_series,Days\nDays,director,Ana\nDays,cast_member,Bo\n")
    assert [types.kind(entity) for entity in ("Dawn", "Days")] == ["film", "series"]


def test_many_facts_on_one_side_outweigh_a_few_on_others(types_of):
    def kind_of_a_church_with(believers):
        facts = [f"P{number},religion,Church" for number in range(believers)]
        facts += ["Church,founded_by,P0", "Church,location_of_formation,Rome"]
        return types_of("\n".join(facts)).kind("Church")

    assert (kind_of_a_church_with(2), kind_of_a_church_with(100)) == ("organisation", "religion")

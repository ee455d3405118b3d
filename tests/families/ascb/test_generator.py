import os
import re
import subprocess
from collections import Counter
from random import Random

import pytest

from curate.families.ascb.configs import read_row
from curate.families.ascb.explanation import explain
from curate.families.ascb.questions import Phrase, Topic, compared, write
from curate.families.ascb.turning import turned
from curate.graph.wikidata import DIRECT, ENTITY
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import CURATE, run
from tests.graph.faulty_proxy import FaultyProxy
from tests.oxigraph import oxigraph

CAST = [
    *(("Dawn", "cast_member", actor) for actor in ("Ana", "Bo", "Cy")),
    ("Ana", "place_of_birth", "Lima"),
    ("Bo", "place_of_birth", "Lima"),
    ("Cy", "place_of_birth", "Quito"),
]
NATIVES = [
    *((person, "place_of_birth", "Oslo") for person in ("Di", "Ed", "Flo")),
    ("Di", "place_of_death", "Rome"),
    ("Ed", "place_of_death", "Rome"),
    ("Flo", "place_of_death", "Bern"),
]


def renamed(facts, old, new):
    return [tuple(new if name == old else name for name in fact) for fact in facts]


def quadruples():
    with Workspace() as workspace:
        return [entry.item.content for entry in workspace.entries("ascb.quadruple")]


def propose(tmp_path, facts, *flags, count=1, code=0):
    (tmp_path / "facts.tsv").write_text("".join("\t".join(fact) + "\n" for fact in facts))
    return run("propose", "ascb", "--graph", tmp_path / "facts.tsv", "--count", count, *flags, code=code)


def test_a_quadruple_is_worded_from_plural_forms(tmp_path):
    odd = 'Dawn {o} {list} "<x>" }'
    propose(tmp_path, renamed(CAST, "Dawn", odd))
    (quadruple,) = quadruples()
    assert {"acted in" in quadruple.q1, "acted in" in quadruple.q2} == {True, False}
    assert all(odd in question for question in quadruple.questions)
    assert "Lima" in quadruple.q3 and "Lima" in quadruple.q4
    assert quadruple.proof.answers[2:] == (("Ana", "Bo"), ("Cy",))
    assert not quadruple.proof.complete and not quadruple.proof.open_ended


def test_an_answer_with_no_sure_side_is_left_out_and_named(tmp_path):
    unsure = [("Dawn", "cast_member", "Di"), ("Dawn", "cast_member", "Ed")]
    propose(tmp_path, [*CAST, *unsure, ("Ed", "place_of_birth", "Oslo"), ("Ed", "place_of_birth", "Bern")])
    (quadruple,) = quadruples()
    assert (quadruple.proof.answers[0], quadruple.proof.left_out) == (("Ana", "Bo", "Cy"), ("Di", "Ed"))
    assert explain(quadruple.proof).endswith("its other facts disagree: Di; Ed")


def family(father, **children):
    """Each child's parents, stated from both ends."""
    parents = [(child, "father", father) for names in children.values() for child in names]
    parents += [(child, "mother", mother) for mother, names in children.items() for child in names]
    return [*parents, *((parent, "child", child) for child, _, parent in parents)]


def test_a_fact_that_lacks_its_usual_converse_is_no_answer(tmp_path):
    grandchild = [("King Olav", "child", "Flo"), ("Flo", "mother", "Sif"), ("Sif", "child", "Flo")]
    propose(tmp_path, [*family("King Olav", Tora=["Ana", "Bo"], Sif=["Cy", "Di"]), *grandchild])
    assert quadruples()[0].proof.answers[0] == ("Ana", "Bo", "Cy", "Di")


def towns(country, count):
    return [(f"{country}ton {number}", "country", country) for number in range(count)]


def twins(town, *others):
    return [(one, "P190", other) for each in others for one, other in ((town, each), (each, town))]


COUNTRIES = [*towns("Peru", 20), *towns("Chile", 20)]


def only_quadruple(tmp_path, facts, name="only"):
    propose(tmp_path, facts, "-w", tmp_path / name)
    with Workspace(tmp_path / name) as workspace:
        (entry,) = workspace.entries("ascb.quadruple")
    return entry.item.content


LANDS = [("Lima", "country", "Peru"), ("Barranco", "country", "Peru"), ("Quito", "country", "Chile")]
NEAR = [("Dawn", "cast_member", "Di"), ("Di", "place_of_birth", "Barranco")]


def test_birthplaces_split_by_their_countries(tmp_path):
    quadruple = only_quadruple(tmp_path, [*CAST, *NEAR, *LANDS, ("Cy", "country_of_citizenship", "Peru")])
    assert "born in Peru" in quadruple.q3 and "Peru" not in quadruple.q1 + quadruple.q2
    assert quadruple.proof.answers[2:] == (("Ana", "Bo", "Di"), ("Cy",))
    assert "- Di: Peru (Barranco)" in explain(quadruple.proof)


def test_a_town_lies_in_its_country_of_today(tmp_path):
    past = [("Lima", "country", "Inca Empire"), *((name, "noble_title", "Inca") for name in ("Ana", "Bo"))]
    disputed = [("Barranco", "country", "Chile")]
    quadruple = only_quadruple(tmp_path, [*CAST, *NEAR, *LANDS, *COUNTRIES, *past, *disputed])
    assert "born in what is now Peru" in quadruple.q3
    assert (quadruple.proof.answers[2], quadruple.proof.left_out) == (("Ana", "Bo"), ("Di",))


def test_a_town_that_may_lie_in_the_other_side_places_no_answer(tmp_path):
    lands = [(town, "country", "Peru") for town in ("Lima", "Barranco", "Quito")]
    regions = [("Lima", "P131", "Coast"), ("Quito", "P131", "Hills")]
    assert "as fine as towns" in propose(tmp_path, [*CAST, *NEAR, *lands, *regions]).err
    (quadruple,) = quadruples()
    assert (quadruple.proof.answers[3], quadruple.proof.left_out) == (("Cy",), ("Di",))


@pytest.mark.parametrize(("size", "first"), [(5, "twinned administrative body"), (6, "cast member")])
def test_twin_towns_are_taken_after_a_cast_unless_that_is_a_handful(tmp_path, size, first):
    more = [("Dawn", "cast_member", name) for name in ("Di", "Ed", "Flo")[: size - 3]]
    facts = [*CAST, *more, *((name, "place_of_birth", "Quito") for _, _, name in more), *LANDS, *COUNTRIES]
    facts += twins("Oslo", "Peruton 1", "Peruton 2", "Chileton 1", "Chileton 2")
    assert only_quadruple(tmp_path, facts).proof.base_relation == first


def test_a_film_is_named_with_its_director(tmp_path):
    quadruple = only_quadruple(tmp_path, [*CAST, ("Dawn", "director", "Eva Paz")])
    assert all("Eva Paz's film Dawn" in question for question in quadruple.questions)


def test_the_cast_of_a_series_is_open_ended(tmp_path):
    assert only_quadruple(tmp_path, [*CAST, ("Dawn", "original_network", "Sun TV")]).proof.open_ended


def test_a_director_splits_unless_they_have_worked_with_the_other(tmp_path):
    films = {"Dawn": "Eva Paz", "Noon": "Eva Paz", "Dusk": "Leo Paz"}
    facts = [fact for film, who in films.items() for fact in ((film, "P161", "Ana Ruiz"), (film, "P57", who))]
    assert only_quadruple(tmp_path, facts).proof.answers[2] == ("Dawn", "Noon")
    together = [("Night", "P57", "Eva Paz"), ("Night", "P57", "Leo Paz")]
    assert "no question that splits" in propose(tmp_path, [*facts, *together], code=2).err
    assert "no question that splits" in propose(tmp_path, facts, "--also-split-by", "P86", code=2).err


def test_a_sibling_who_shares_no_parent_is_left_out(tmp_path):
    facts = [*family("King Olav", Tora=["Ana Ruiz", "Bo", "Cy"], Sif=["Di"]), *family("King Leif", Gro=["Ed"])]
    facts += [("Ana Ruiz", "sibling", name) for name in ("Bo", "Cy", "Di", "Ed")]
    propose(tmp_path, facts, count=2)
    (quadruple,) = (each for each in quadruples() if each.proof.base_relation == "sibling")
    assert (quadruple.proof.answers[3], quadruple.proof.left_out) == (("Di",), ("Ed",))


def test_a_seasons_roster_is_split_by_sporting_country(tmp_path):
    riders = {"Ana": "Peru", "Bo": "Peru", "Cy": "Chile"}
    facts = [fact for name, land in riders.items() for fact in (("Kite 2011", "P527", name), (name, "P1532", land))]
    facts += [("Coast Race", "P1923", "Kite 2011"), ("Ana", "P641", "road cycling")]
    quadruple = only_quadruple(tmp_path, facts)
    assert all("cyclists" in question and "the Kite team in 2011" in question for question in quadruple.questions)
    assert quadruple.proof.answers[2] == ("Ana", "Bo") and not quadruple.proof.open_ended


def test_a_race_has_a_country_if_all_its_editions_agree(tmp_path):
    lands = {"Coast": ("Peru", "Peru"), "Hill": ("Peru", "Peru"), "Lake": ("Chile", "Chile"), "Big": ("Peru", "Chile")}
    facts = [(f"{2010 + n} {race} Race", "P17", land) for race in lands for n, land in enumerate(lands[race])]
    facts += [(f"2011 {race} Race", "P1923", "Kite 2011") for race in lands]
    quadruple = only_quadruple(tmp_path, facts)
    assert "entirely in Peru" in quadruple.q3 and "entirely" not in quadruple.q1 + quadruple.q2
    assert (quadruple.proof.answers[3], quadruple.proof.left_out) == (("2011 Lake Race",), ("2011 Big Race",))
    assert not quadruple.proof.open_ended


@pytest.mark.parametrize(
    ("race", "named"), [("Coast Race 2011", "in the Coast Race"), ("La Costa 2011", "in La Costa")]
)
def test_an_edition_takes_one_article(tmp_path, race, named):
    teams = {"Kite 2011": "Peru", "Heron 2011": "Peru", "Swift 2011": "Chile"}
    facts = [fact for team, land in teams.items() for fact in ((race, "P1923", team), (team, "P17", land))]
    assert named in only_quadruple(tmp_path, [*facts, (race, "P2321", "Ana Ruiz")]).q1


def test_a_country_that_a_team_has_left_splits_nothing(tmp_path):
    teams = {"Kite 2011": "Peru", "Heron 2011": "Peru", "Swift 2011": "Chile"}
    facts = [fact for team, land in teams.items() for fact in (("Coast Race", "P1923", team), (team, "P17", land))]
    assert "Chile" in only_quadruple(tmp_path, [*facts, ("Kite 2010", "P17", "Cuba")]).q3


def test_a_value_that_other_facts_outweigh_splits_nothing(tmp_path):
    facts = [*COUNTRIES, *twins("Oslo", "Chileton 1", "Chileton 2", "Lima"), ("Lima", "country", "Inca Empire")]
    assert "no question that splits" in propose(tmp_path, [*facts, ("Lima", "capital_of", "Peru")], code=2).err
    propose(tmp_path, facts)


def test_a_lone_answer_that_nothing_bears_out_is_taken_last(tmp_path):
    usual, other = ["Red Club", "Blue Club", "Green Club"], ["Gold Club", "Grey Club", "Pink Club"]
    facts = [
        (club, "country", land)
        for clubs in (usual, other)
        for club, land in zip(clubs, ("Peru", "Peru", "Chile"), strict=True)
    ]
    for turn, (together, apart) in enumerate(((usual, other), (other, usual))):
        played = [(player, "P54", club) for player in ("Ana Ruiz", "Bo Ruiz", "Cy Ruiz") for club in together]
        played += [("Di Ruiz", "P54", club) for club in apart]
        assert "Di Ruiz" not in only_quadruple(tmp_path, [*facts, *played], str(turn)).q1


def test_counties_are_split_by_their_states_and_the_anchor_is_placed(tmp_path):
    states = {"Kent County": "Ohio", "Lake County": "Ohio", "Pike County": "Ohio", "Ross County": "Iowa"}
    facts = [(county, "P131", state) for county, state in states.items()]
    facts += [(county, "P150", f"{county[:4]}ville") for county in states]
    propose(tmp_path, [*facts, *(("Kent County", "P47", county) for county in list(states)[1:])])
    (quadruple,) = quadruples()
    assert all("counties" in question and "Kent County (Ohio)" in question for question in quadruple.questions)
    assert "Iowa" in quadruple.q3 and quadruple.q3.count("Ohio") == 1
    assert quadruple.proof.answers[2:] == (("Ross County",), ("Lake County", "Pike County"))


@pytest.mark.parametrize("state", ["Kent", "Kēnt", "Free State of Ohio"])
def test_an_anchor_is_not_placed_by_its_own_name_or_a_long_one(tmp_path, state):
    states = {"Kent County": state, "Lake County": state, "Pike County": state, "Ross County": "Iowa"}
    facts = [(county, "P131", own) for county, own in states.items()]
    facts += [(county, "P150", f"{county[:4]}ville") for county in states]
    facts += [("Kent County", "P47", county) for county in list(states)[1:]]
    question = only_quadruple(tmp_path, facts).q1
    assert "Kent County" in question and "(" not in question


def test_the_anchors_own_value_is_asked_for_without_its_name(tmp_path):
    mothers = {"Ana Ruiz": "Tora", "Bo": "Tora", "Cy": "Sif", "Di": "Sif"}
    siblings = [("Ana Ruiz", "sibling", child) for child in ("Bo", "Cy", "Di")]
    propose(tmp_path, [*siblings, *((child, "mother", mother) for child, mother in mothers.items())])
    (quadruple,) = quadruples()
    assert all("the same mother as Ana Ruiz" in question for question in (quadruple.q3, quadruple.q4))
    assert quadruple.proof.by_comparison and quadruple.proof.answers[2] == ("Bo",)


def test_a_graph_with_nothing_to_split_by_says_so(tmp_path):
    assert "`single_valued: true`" in propose(tmp_path, CAST[:3], code=2).err
    assert "Of its 6 entities, this many have one: place of birth 3" in propose(tmp_path, CAST, count=2, code=1).err


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("were not born in {o}", "were not born in the same place as {o}"),
        ("do not have {o} as their mother", "do not have the same mother as {o}"),
        ("are part of the series {o}", None),
        ("have {o} among their owners", None),
    ],
)
def test_a_plural_form_as_a_comparison(form, expected):
    assert compared(form, "place") == expected


@pytest.mark.parametrize(
    ("form", "of_thing", "of_living", "of_dead"),
    [
        ("acted in {s}", "{s} acted in", "{s} acted in", "{s} acted in"),
        ("have coached {o}", None, "{s} has coached", "{s} coached"),
        ("have been signed to {o}", None, "{s} has been signed to", "{s} was signed to"),
        ("are or were members of {o}", None, "{s} has been a member of", "{s} was a member of"),
        ("have been residents of {o}", None, "{s} has been a resident of", "{s} was a resident of"),
        ("have been coaches of {o}", None, None, None),
        ("were educated at {o}", None, None, None),
        ("need {o}", None, None, None),
        ("have {o} as a founder", None, None, None),
    ],
)
def test_a_plural_form_with_the_anchor_as_its_subject(form, of_thing, of_living, of_dead):
    found = [turned(form, False, False), turned(form, True, False), turned(form, True, True)]
    assert found == [of_thing, of_living, of_dead]


def test_a_dead_members_societies_are_asked_for_in_the_past_and_a_title_is_closed(tmp_path):
    bodies, name = {"Royal Society": "Peru", "Andean Society": "Peru", "Lake Society": "Chile"}, "Ana Ruiz, Lady Paz"
    facts = [fact for body, land in bodies.items() for fact in ((name, "P463", body), (body, "P17", land))]
    facts += [(name, "P20", "Lima"), *(("Trust", "subsidiary", body) for body in bodies)]
    for question in only_quadruple(tmp_path, facts).questions:
        assert re.search(rf"{name}, (was a member of|belonged to)", question)


def test_those_who_may_be_alive_are_split_by_their_deaths_last(tmp_path):
    def house(king, children):
        deaths = zip(children, ("Lima", "Barranco", "Quito"), strict=False)
        return [*((king, "P40", child) for child in children), *((child, "P20", town) for child, town in deaths)]

    houses = {"Olav Berg": ["Ana", "Bo", "Cy", "Di"], "Leif Berg": ["Ed", "Flo", "Gro", "Hal"]}
    facts = [*LANDS, *(fact for king, children in houses.items() for fact in house(king, children))]
    for king, children in houses.items():
        line = [(children[0], "P40", "Ivo"), ("Ivo", "P40", "Jo"), ("Jo", "P20", "Lima")]
        assert king in only_quadruple(tmp_path, [*facts, *line], king).q1


def test_organisations_are_called_what_their_names_say(tmp_path):
    bodies = {"Royal Society": "Peru", "Andean Academy": "Peru", "Academy of Arts": "Chile"}
    facts = [fact for body, land in bodies.items() for fact in (("Ana Ruiz", "P463", body), (body, "P17", land))]
    propose(tmp_path, [*facts, *(("Trust", "subsidiary", body) for body in bodies)])
    assert quadruples()[0].proof.topic == "academies and societies"


def test_a_countrys_memberships_are_open_ended(tmp_path):
    clubs = {"Red Club": "Peru", "Blue Club": "Peru", "Green Club": "Chile"}
    facts = [(club, "country", land) for club, land in clubs.items()] + [("Oslo", "country", "Norway")]
    facts += [("Di", "member_of_sports_team", club) for club in clubs if club != "Red Club"]
    facts += [("Ed", "member_of_sports_team", "Red Club")]
    for member, open_ended in (("Ana Ruiz", False), ("Norway", True)):
        quadruple = only_quadruple(tmp_path, [*facts, *((member, "member_of", club) for club in clubs)], member)
        assert quadruple.proof.open_ended == open_ended


def test_a_races_teams_are_named_without_their_seasons(tmp_path):
    teams = {"Kite 2011": "Peru", "2011 Heron Team season": "Peru", "Swift 2011": "Chile"}
    facts = [("Coast Race", "P1923", team) for team in teams] + [(team, "P17", land) for team, land in teams.items()]
    propose(tmp_path, facts)
    (quadruple,) = quadruples()
    assert quadruple.proof.answers[0] == ("Heron Team", "Kite", "Swift")
    assert {entity.label: entity.aliases for entity in quadruple.proof.entities}["Kite"] == ("Kite 2011",)


def test_a_question_whose_name_may_mean_another_is_taken_last(tmp_path):
    for adapted, other in (("Dawn", "Dusk"), ("Dusk", "Dawn")):
        twin = [(f"{s}a" if s != "Dawn" else "Dusk", r, f"{o}a" if s == "Dawn" else o) for s, r, o in CAST]
        assert other in only_quadruple(tmp_path, [*CAST, *twin, (adapted, "P144", "The Novel")], adapted).q1


def test_a_film_that_no_studio_released_may_be_an_episode_and_is_taken_last(tmp_path):
    twin = [(f"{s}a" if s != "Dawn" else "Dusk", r, f"{o}a" if s == "Dawn" else o) for s, r, o in CAST]
    for released in ("Dawn", "Dusk"):
        quadruple = only_quadruple(tmp_path, [*CAST, *twin, (released, "P750", "Sun Films")], released)
        assert f"the film {released}" in quadruple.q1


def test_someone_with_only_given_names_is_taken_last(tmp_path):
    def children(parent):
        births = {f"{parent} {n}": town for n, town in enumerate(("Lima", "Barranco", "Quito"))}
        return [fact for child, town in births.items() for fact in ((parent, "P40", child), (child, "P19", town))]

    facts = [*LANDS, *children("Olav Berg"), *children("Leif Dahl")]
    for given, other in (("Berg", "Leif Dahl"), ("Dahl", "Olav Berg")):
        namesakes = [(f"{given} {surname}", "P19", "Lima") for surname in ("Paz", "Ruiz", "Vega")]
        assert other in only_quadruple(tmp_path, [*facts, *namesakes], given).q1


@pytest.mark.parametrize(
    ("base", "part", "is_joined"),
    [
        ("took part in {s}", "were born in {o}", True),
        ("border {s}", "are in {o}", True),
        ("took part in {s}", "are from {o}", False),
        ("were won by {s}", "took place in {o}", False),
    ],
)
def test_two_verbs_are_joined_only_if_the_first_is_active_and_their_tenses_agree(base, part, is_joined):
    topic, bases, parts = Topic("things", False, True), [Phrase(base, "Ana")], [Phrase(part, "Peru")]
    written = [write(topic, bases, parts, parts[0], None, Random(seed))[2] for seed in range(40)]
    assert any("Ana and " in question for question in written) == is_joined


def test_an_open_ended_question_is_taken_last_and_marked(tmp_path):
    assert "open_ended" not in propose(tmp_path, [*NATIVES, *CAST]).err
    assert [each.proof.base_relation for each in quadruples()] == ["cast member"]
    assert "open_ended" in propose(tmp_path, [*NATIVES, *CAST], count=2).err
    assert {each.proof.base_relation: each.proof.open_ended for each in quadruples()} == {
        "cast member": False,
        "place of birth": True,
    }


def test_a_continent_splits_cities_but_not_countries(tmp_path):
    def neighbours(link):
        continents = [("A", "continent", "Asia"), ("B", "continent", "Asia"), ("C", "continent", "Europe")]
        return [*(("Z", link, place) for place in "ABC"), *continents]

    assert "no question that splits" in propose(tmp_path, neighbours("diplomatic_relation"), code=2).err
    propose(tmp_path, neighbours("twinned_administrative_body"))
    assert quadruples()[0].proof.topic == "cities"


def test_a_graph_without_wordings_is_told_how_to_get_them(tmp_path):
    message = propose(tmp_path, renamed(CAST, "cast_member", "stars"), code=2).err
    assert "plural forms: stars." in message and "curate graph wordings --out" in message


@pytest.mark.parametrize(
    "facts",
    [
        pytest.param([*CAST, *(("Dawn", "cast_member", actor) for actor in "DEFG")], id="most answers have no value"),
        pytest.param([*CAST, ("Cy", "residence", "Lima")], id="a fact ties an answer to the other side"),
        pytest.param([*CAST, ("Cy", "place_of_birth", "Oslo")], id="an answer has two values"),
        pytest.param(renamed(CAST, "place_of_birth", "residence"), id="one value only in the graph"),
        pytest.param(renamed(CAST, "Quito", "Lima"), id="one part is empty"),
        pytest.param([*CAST, ("Quito", "part_of", "Andes"), ("Andes", "part_of", "Lima")], id="the values nest"),
        pytest.param([*CAST, ("Eva", "country_of_citizenship", "Quito")], id="a country beside a city"),
        pytest.param([*CAST, ("Quito", "replaced_by", "Nova")], id="a place that is no more"),
        pytest.param(
            [*CAST, *((person, "place_of_birth", city) for person in ("Di", "Ed") for city in ("Lima", "Quito"))],
            id="values that others hold together",
        ),
        pytest.param(renamed(CAST, "Dawn", "Dawn (1999)"), id="a name with a note"),
        pytest.param(renamed(CAST, "place_of_birth", "described_by_source"), id="housekeeping"),
        pytest.param([fact for fact in CAST if "Ana" not in fact], id="two answers"),
    ],
)
def test_what_is_no_sure_dichotomy_is_not_proposed(tmp_path, facts):
    assert "no question that splits" in propose(tmp_path, facts, code=2).err


def test_a_question_is_not_split_by_what_it_names(tmp_path):
    facts = [("Po", "tributary", river) for river in ("Adda", "Oglio", "Serio")]
    facts += [(river, "mouth_of_the_watercourse", "Po") for river in ("Adda", "Oglio")]
    facts += [("Serio", "mouth_of_the_watercourse", "Adda")]
    assert "no question that splits" in propose(tmp_path, facts, code=2).err


def test_a_graph_with_no_labels_says_so(tmp_path):
    assert "--labels" in propose(tmp_path, [("Q1", "P57", "Q2")], code=2).err


def assert_spread(rows):
    assert {row["check"] for row in rows} == {"proved"}
    assert len({frozenset(row["a1"]) for row in rows}) == len({row["q1"] for row in rows}) == len(rows)


def test_the_sample_graph_gives_varied_quadruples(ascb_release):
    rows = list(ascb_release.rows("ascb"))
    assert len(rows) == 30
    assert_spread(rows)
    assert len({row["base_relation"] for row in rows}) > 1
    assert len({row["q1"].split()[0] for row in rows}) >= 5
    assert not any(row["q1"][:-1] in row["q3"] for row in rows)


def test_q1_and_q2_mention_the_part_only_on_request(ascb_release, sample_graph):
    def mentioning(each):
        return [one for one in each if one.proof.label(one.proof.value) in one.q1 + one.q2]

    assert not mentioning(map(read_row, ascb_release.rows("ascb")))
    run("propose", "ascb", "--graph", sample_graph, "--count", 10, "--mention-part")
    assert mentioning(quadruples())


def test_a_share_that_is_given_is_kept(sample_graph):
    run("propose", "ascb", "--graph", sample_graph, "--count", 6, "--max-share", 0.5)
    assert max(Counter(each.proof.base_relation for each in quadruples()).values()) == 3
    result = run("propose", "ascb", "--graph", sample_graph, "--count", 40, "--max-share", 0.15, code=1)
    assert "have their full share" in result.err


def test_a_count_that_the_graph_cannot_give_says_what_ran_out(sample_graph, tmp_path):
    result = run("build", "ascb", "--graph", sample_graph, "--count", 200, "--out", tmp_path / "out", code=1)
    assert "of the 200 items" in result.err and not (tmp_path / "out").exists()


@pytest.mark.slow
def test_another_process_gives_the_same_bytes(ascb_release, sample_graph, tmp_path):
    command = [*CURATE, "build", "ascb", "--graph", sample_graph, "--count", "30", "--out", tmp_path / "out"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert OpenedRelease(tmp_path / "out").fingerprint == ascb_release.fingerprint


@pytest.mark.slow
def test_inferwiki_gives_six_hundred(real_data, tmp_path):
    graph = real_data / "wikidata"
    flags = ["--graph", graph / "inferwiki.tsv", "--labels", graph / "inferwiki-labels.tsv", "--count", 600]
    run("build", "ascb", *flags, "--out", tmp_path / "out")
    rows = list(OpenedRelease(tmp_path / "out").rows("ascb"))
    assert len(rows) == 600 and sum(min(len(row["a3"]), len(row["a4"])) > 1 for row in rows) >= 150
    assert sum(row["open_ended"] for row in rows) <= 30
    assert max(Counter(row["topic"] for row in rows).values()) <= 0.3 * len(rows)
    assert not any(row["split_relation"] == "continent" and row["topic"] == "countries" for row in rows)
    assert_spread(rows)


def turtle(path, text):
    prefixes = f"@prefix : <{ENTITY}> . @prefix t: <{DIRECT}> . @prefix r: <http://www.w3.org/2000/01/rdf-schema#> ."
    path.write_text(f"{prefixes} @prefix s: <http://www.w3.org/2004/02/skos/core#> .\n{text}")
    return path


def film(number, director, *places, type="Q11424"):
    facts = "".join(f"; t:P840 :Q{place} " for place in places)
    return f':Q{number} r:label "Film {number}"@en ; t:P31 :{type} ; t:P57 :Q{director} {facts}.\n'


@pytest.mark.slow
def test_answers_are_counted_again_on_an_endpoint(tmp_path):
    local = "".join(f':Q{number} r:label "Name {number}"@en .\n' for number in (*range(1, 7), 91, 92))
    local += "".join(film(100 * director + n, director, 91 + n % 2) for director in range(1, 7) for n in range(3))
    more = film(103, 1, 93) + ':Q103 s:altLabel "The Fourth"@en .\n' + film(203, 2) + film(303, 3, 91, 92)
    more += "".join(film(4000 + n, 4, 93) for n in range(98)) + film(503, 5, 93, type="Q7")
    more += film(603, 6, 94) + ":Q94 t:P131 :Q91, :Q92 ."
    graph = turtle(tmp_path / "local.ttl", local)
    with oxigraph(turtle(tmp_path / "full.ttl", local + more), tmp_path) as url, FaultyProxy(url) as proxy:
        flags = ["--graph", graph, "--count", 6, "--max-share", 1, "--endpoint", proxy.url]
        result = run("propose", "ascb", *flags, code=1)
    path_ends = [end for *_, query in proxy.requests for end in re.findall(r"(\S+) \(\S+\)\+ (\S+)", query)]
    assert set(path_ends) == {("?item", "?value")}  # from a constant end, Blazegraph walks a whole country
    for reason in ("no value to split by, or several", "too many answers", "another kind", "includes another"):
        assert reason in result.out + result.err
    (quadruple,) = (each for each in quadruples() if each.proof.base_relation == "director")
    assert not quadruple.proof.open_ended
    assert quadruple.proof.complete and quadruple.proof.answers[0] == ("Film 100", "Film 101", "Film 102", "Film 103")
    assert ("The Fourth",) in [entity.aliases for entity in quadruple.proof.entities]


@pytest.mark.slow
def test_an_endpoint_gives_the_countries_of_new_towns(tmp_path):
    local = "".join(f':Q{number} r:label "Name {number}"@en .\n' for number in (1, 2, 3, 4, 11, 12, 21, 22))
    local += ":Q1 t:P161 :Q2, :Q3, :Q4 . :Q2 t:P19 :Q11 . :Q3 t:P19 :Q11 . :Q4 t:P19 :Q12 ."
    local += ":Q11 t:P17 :Q21 . :Q12 t:P17 :Q22 . :Q2 t:P31 :Q5 . :Q3 t:P31 :Q5 . :Q4 t:P31 :Q5 ."
    more = ':Q1 t:P161 :Q6 . :Q6 r:label "Name 6"@en ; t:P31 :Q5 ; t:P19 :Q13 . :Q13 t:P17 :Q21 .'
    with oxigraph(turtle(tmp_path / "full.ttl", local + more), tmp_path) as url:
        run("propose", "ascb", "--graph", turtle(tmp_path / "local.ttl", local), "--count", 1, "--endpoint", url)
    (quadruple,) = quadruples()
    assert quadruple.proof.complete and quadruple.proof.answers[2] == ("Name 2", "Name 3", "Name 6")

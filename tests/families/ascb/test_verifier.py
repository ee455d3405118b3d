import shutil

import pytest

from curate.build import build
from curate.families.ascb.configs import Quadruples, read_row
from curate.families.ascb.kinds import QuadrupleKind
from curate.families.ascb.phrasing import Phrasing
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import run
from tests.releases import forge


def swapped(row, first, second):
    return {first: row[second], second: row[first]}


def with_query(row, place, query):
    return {"queries": [query if at == place else old for at, old in enumerate(row["queries"])]}


def second_value(row):
    subject, relation, _ = next(fact for fact in row["facts"][len(row["a1"]) :] if fact[2] != row["value"])
    return {"facts": [*row["facts"], [subject, relation, "urn:another"]]}


SERVICE = "SELECT DISTINCT ?answer WHERE { SERVICE <urn:nowhere> { ?answer ?p ?o } }"
CHANGES = {
    "an answer dropped": (lambda row: {"a1": row["a1"][1:]}, "wrong answers"),
    "an answer added": (lambda row: {"a4": [*row["a4"], "Atlantis"]}, "wrong answers"),
    "parts swapped": (lambda row: swapped(row, "a3", "a4"), "wrong answers"),
    "questions swapped": (lambda row: swapped(row, "q3", "q4"), "wording does not fit"),
    "Q4 denies nothing": (lambda row: {"q4": f"Once more: {row['q3']}"}, "wording does not fit"),
    "another question": (lambda row: {"q2": "Which rivers are long?"}, "wording does not fit"),
    "a fact dropped": (lambda row: {"facts": row["facts"][1:]}, "wrong answers"),
    "a second value": (second_value, "no true dichotomy"),
    "parts alike": (lambda row: with_query(row, 3, row["queries"][2]) | {"a4": row["a3"]}, "no true dichotomy"),
    "Q2 narrowed": (lambda row: with_query(row, 1, row["queries"][2]) | {"a2": row["a3"]}, "Q2 is not equivalent"),
    "a remote query": (lambda row: with_query(row, 0, SERVICE), "queries cannot be run"),
    "no IRI": (lambda row: {"facts": [["a b", "c", "d"]]}, "queries cannot be run"),
    "a wrong size": (lambda row: {"smaller_part": row["smaller_part"] + 1}, "wrong size"),
    "answers without queries": (lambda row: {"queries": None}, "malformed row"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_row_fails(ascb_release, change):
    changed, cause = CHANGES[change]
    for row in ascb_release.rows("ascb"):
        assert Quadruples().verify(row, ascb_release).status == "proved"
        check = Quadruples().verify(row | changed(row), ascb_release)
        assert check.status == "failed" and check.reason.startswith(cause)


def test_a_forged_release_fails(ascb_release, tmp_path):
    folder = shutil.copytree(ascb_release.folder, tmp_path / "copy")
    run("release", "verify", folder)
    forge(folder, "ascb", lambda rows: rows[0]["a3"].append(rows[0]["a4"].pop()))
    result = run("release", "verify", folder, code=1)
    assert "a3 is not what its query finds" in result.out + result.err


def test_a_release_whose_q4_denies_nothing_fails(ascb_release, tmp_path):
    folder = shutil.copytree(ascb_release.folder, tmp_path / "copy")
    forge(folder, "ascb", lambda rows: rows[0].update(q4=f"Once more: {rows[0]['q3']}"))
    result = run("release", "verify", folder, code=1)
    assert "Q4 deny it" in result.out + result.err


def test_an_explanation_cites_each_answers_value(ascb_release):
    for row in ascb_release.rows("ascb"):
        labels = {entity["iri"]: entity["label"] for entity in row["entities"]}
        size = len(row["a1"])
        countries = {town: labels[land] for town, _, land in row["facts"][2 * size :]}
        values = labels | {town: f"{land} ({labels[town]})" for town, land in countries.items()}
        cited = [f"- {labels[answer]}: {values[value]}" for answer, _, value in row["facts"][size : 2 * size]]
        assert row["explanation"].splitlines()[1 : size + 1] == cited


def test_a_town_in_two_countries_fails(ascb_release):
    row = next(row for row in ascb_release.rows("ascb") if "?place" in row["queries"][2])
    town, relation, _ = next(fact for fact in row["facts"][2 * len(row["a1"]) :] if fact[2] != row["value"])
    check = Quadruples().verify(row | {"facts": [*row["facts"], [town, relation, "urn:another"]]}, ascb_release)
    assert "lies in several countries" in check.reason


def test_a_comparison_needs_the_anchors_one_value_and_says_so(ascb_release):
    row = next(row for row in ascb_release.rows("ascb") if "?place" not in row["queries"][2])
    anchor = read_row(row).proof.names[0]
    row |= {"q3": f"Which are where {anchor} is, the same?", "q4": f"Which are not where {anchor} is?"}
    row |= {"by_comparison": True, "facts": [*row["facts"], [row["anchor"], row["facts"][-1][1], row["value"]]]}
    assert Quadruples().verify(row, ascb_release).status == "proved"
    *others, own = row["facts"]
    for facts in (others, [*others, own, [*own[:2], "urn:another"]]):
        assert "the anchor's only one" in Quadruples().verify(row | {"facts": facts}, ascb_release).reason
    reworded = row | {"q3": row["q3"].replace(", the same", "")}
    assert 'must ask for "the same"' in Quadruples().verify(reworded, ascb_release).reason
    assert "Q3 must name" in Quadruples().verify(row | {"by_comparison": None}, ascb_release).reason


def test_a_changed_number_in_an_explanation_fails(ascb_release, tmp_path):
    folder = shutil.copytree(ascb_release.folder, tmp_path / "copy")
    forge(
        folder, "ascb", lambda rows: rows[0].update(explanation=rows[0]["explanation"].replace("it has ", "it has 1"))
    )
    result = run("release", "verify", folder, code=1)
    assert "explanation" in result.out + result.err


def test_train_shares_no_base_question_with_test(sample_graph, tmp_path):
    steps = [{"propose": "ascb.graph", "count": 20}]
    recipe = {
        "name": "a",
        "license": "cc-by-4.0",
        "dev_share": 0,
        "train_share": 0.5,
        "steps": steps,
        "configs": ["ascb"],
    }
    build(recipe, graph=[sample_graph], out=tmp_path / "out", workspace=tmp_path / "work")
    release = OpenedRelease(tmp_path / "out")
    train, test = ([*release.rows("ascb", split)] for split in ("train", "test"))
    assert train and test and not {row["anchor"] for row in train} & {row["anchor"] for row in test}
    disguised = test[0] | {"cluster": "another", "q1": test[0]["q2"].upper()}
    assert set(Quadruples().train_keys(disguised)) & set(Quadruples().train_keys(test[0]))


def test_a_generator_that_divides_wrongly_builds_nothing(sample_graph, tmp_path, monkeypatch):
    proof = Phrasing._proof

    def with_an_answer_in_the_wrong_part(*args):
        made = proof(*args)
        whole, again, part, rest = made.answers
        return made.model_copy(update={"answers": (whole, again, (*part, rest[0]), rest[1:])})

    monkeypatch.setattr(Phrasing, "_proof", with_an_answer_in_the_wrong_part)
    result = run("build", "ascb", "--graph", sample_graph, "--count", 5, "--out", tmp_path / "out", code=1)
    assert "wrong answers" in result.out + result.err and not (tmp_path / "out").exists()


def edit(sample_graph, setting):
    run("propose", "ascb", "--graph", sample_graph, "--count", 1)
    with Workspace() as workspace:
        (before,) = workspace.entries()
        run("items", "edit", before.item.id, "--set", setting, "--reason", "a test")
        return workspace.get(workspace.standing(before.item.id)[1])


@pytest.mark.parametrize("question", ["q1", "q2", "q3", "q4"])
def test_an_edited_question_loses_the_proof_and_the_answers(sample_graph, question):
    after = edit(sample_graph, f"{question}=Which rivers are long?")
    assert after.check.status == "well_formed" and after.item.content.proof is None


def test_an_edited_proof_is_not_complete(ascb_release):
    row = next(ascb_release.rows("ascb"))
    before, after = read_row(row), read_row(row | {"complete": True})
    assert QuadrupleKind().edited(before, after) == before
    assert QuadrupleKind().edited(after, after) == after

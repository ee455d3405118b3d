import os
import subprocess
from collections import Counter

import pytest

from curate.graph.wikidata import DIRECT, ENTITY
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import CURATE, run
from tests.oxigraph import oxigraph

FILMS = [
    *((film, "director", "Ana") for film in ("Dawn", "Noon", "Dusk")),
    ("Dawn", "narrative_location", "Lima"),
    ("Noon", "narrative_location", "Lima"),
    ("Dusk", "narrative_location", "Quito"),
]


def quadruples():
    with Workspace() as workspace:
        return [entry.item.content for entry in workspace.entries("ascb.quadruple")]


def propose(tmp_path, facts, *flags, code=0):
    (tmp_path / "facts.tsv").write_text("".join("\t".join(fact) + "\n" for fact in facts))
    return run("propose", "ascb", "--graph", tmp_path / "facts.tsv", "--count", 1, *flags, code=code)


def test_a_quadruple_is_worded_from_plural_forms(tmp_path):
    odd = 'Ana {o} "<x>" }'
    propose(tmp_path, [(s, r, odd if o == "Ana" else o) for s, r, o in FILMS])
    (quadruple,) = quadruples()
    assert quadruple.q1 == f"Which films were directed by {odd}?"
    assert quadruple.q2.endswith(f"films that have {odd} as their director.")
    place = quadruple.proof.label(quadruple.proof.value)
    assert quadruple.q3.endswith(f"are set in {place}?") and quadruple.q4.endswith(f"are not set in {place}?")
    assert sorted(quadruple.proof.answers[2:]) == [("Dawn", "Noon"), ("Dusk",)]
    assert not quadruple.proof.complete


@pytest.mark.parametrize(
    "facts",
    [
        pytest.param([*FILMS, ("Night", "director", "Ana")], id="an answer has no value"),
        pytest.param(
            [
                *FILMS,
                ("Dusk", "narrative_location", "Oslo"),
                *((f"F{n}x", "narrative_location", "Rome") for n in range(30)),
            ],
            id="an answer has two values",
        ),
        pytest.param(
            [*FILMS, ("Night", "narrative_location", "Lima"), ("Night", "narrative_location", "Quito")],
            id="the relation is not single-valued",
        ),
        pytest.param([*FILMS[:-1], ("Dusk", "narrative_location", "Lima")], id="one part is empty"),
        pytest.param([*FILMS, ("Quito", "part_of", "Andes"), ("Andes", "part_of", "Lima")], id="the values nest"),
        pytest.param(
            [(s, r.replace("narrative_location", "described_by_source"), o) for s, r, o in FILMS], id="housekeeping"
        ),
        pytest.param([fact for fact in FILMS if fact[0] != "Dawn"], id="two answers"),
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
    for role in ("base_relation", "split_relation"):
        assert max(Counter(row[role] for row in rows).values()) <= 0.15 * len(rows)


def test_the_sample_graph_gives_varied_quadruples(ascb_release):
    rows = list(ascb_release.rows("ascb"))
    assert len(rows) == 30 and len({row["topic"] for row in rows}) >= 4
    assert_spread(rows)


def test_a_count_that_the_graph_cannot_give_says_what_ran_out(sample_graph, tmp_path):
    result = run("build", "ascb", "--graph", sample_graph, "--count", 120, "--out", tmp_path / "out", code=1)
    assert "of the 120 items" in result.err and not (tmp_path / "out").exists()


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
    assert len(rows) == 600 and sum(min(len(row["a3"]), len(row["a4"])) > 1 for row in rows) >= 250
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
    with oxigraph(turtle(tmp_path / "full.ttl", local + more), tmp_path) as url:
        flags = ["--graph", graph, "--count", 6, "--max-share", 1, "--endpoint", url]
        result = run("propose", "ascb", *flags, code=1)
    for reason in ("no value to split by, or several", "too many answers", "another kind", "includes another"):
        assert reason in result.out + result.err
    (quadruple,) = (each for each in quadruples() if each.proof.base_relation == "director")
    assert quadruple.proof.complete and quadruple.proof.answers[0] == ("Film 100", "Film 101", "Film 102", "Film 103")
    assert ("The Fourth",) in [entity.aliases for entity in quadruple.proof.entities]

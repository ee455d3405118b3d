import json

import pytest

from tests.commands import run

KB = {
    "rules": [
        {"rule": '"born in"(x,y) -> lives(x,y)', "weight": 2.5},
        {"rule": "works(x,y) -> lives(x,y)", "weight": 2},
        {"rule": "votes(x,z) -> exists y: lives(x,y) & within(y,z)", "weight": 1e-5},
        {"rule": "works(x,y) -> !lives(y,x)", "weight": 1},
    ],
    "facts": [["Zoë", "born in", "São Paulo"], ["Zoë", "works", "sao paulo"]],
    "single_valued": ["lives"],
    "query": ["Zoë", "lives"],
    "new_facts": [["Zoë", "lives", "sao paulo"]],
}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "kb.json").write_text(json.dumps(KB))
    return tmp_path / "kb.json"


def test_solve(file):
    assert run("mln", "solve", file, "--json").json == {
        "answers": ["São Paulo"],
        "rectifications": [[["Zoë", "lives", "São Paulo"]]],
        "cost": 2,
        "margin": 0.5,
    }
    assert run("mln", "solve", file).out.startswith("Answer: São Paulo\n")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rules": [{"rule": "a(x,y) ->", "weight": 1}]}, "Cannot read the rule"),
        ({"rules": [{"rule": "a(x,y) -> b(x,y)", "weight": -1}]}, "weight"),
        ({"facts": [["a", "lives", "b"], ["a", "lives", "c"]]}, "single-valued"),
        ({"facts": [["a", "b"]]}, "facts"),
        ({"single_value": []}, "single_valued"),
    ],
)
def test_bad_input_names_its_cause(file, change, message):
    file.write_text(json.dumps(KB | change))
    assert message in run("mln", "solve", file, code=2).err


def test_a_name_that_matches_nothing_gets_a_warning(file):
    assert not run("mln", "solve", file).err
    file.write_text(json.dumps(KB | {"single_valued": ["live"], "query": ["Zoe", "lives"]}))
    warnings = run("mln", "solve", file).err
    assert "no rule has the relation 'live'. Did you mean" in warnings
    assert "no known fact names 'Zoe'" in warnings


def test_export(file, tmp_path):
    for syntax in ("alchemy", "tuffy"):
        run("mln", "export", file, "--syntax", syntax, "--out", tmp_path / syntax)
    alchemy, tuffy = ((tmp_path / name / "prog.mln").read_text().splitlines() for name in ("alchemy", "tuffy"))
    assert {"2.5 !R_born_in(x, y) v R_lives(x, y)", "1 !R_works(x, y) v !R_lives(y, x)"} <= {*alchemy} & {*tuffy}
    assert {
        "R_works(entity, entity)",
        "0.00001 !R_votes(x, z) v (EXIST y (R_lives(x, y) ^ R_within(y, z)))",
        "!R_lives(x, y) v !R_lives(x, z) v y = z.",
    } <= {*alchemy}
    assert {
        "*R_works(entity, entity)",
        "R_lives(entity, entity)",
        "Witness3(entity, entity, entity)",
        "!Witness3(x, y, z) v R_within(y, z).",
    } <= {*tuffy}
    evidence = (tmp_path / "tuffy/evidence.db").read_text()
    assert evidence == "R_born_in(E_Zoe, E_Sao_Paulo)\nR_works(E_Zoe, E_sao_paulo_2)\n"
    assert json.loads((tmp_path / "tuffy/names.json").read_text())["E_sao_paulo_2"] == "sao paulo"


def test_export_numbers_names_that_have_no_ascii_letter(file, tmp_path):
    file.write_text(json.dumps(KB | {"facts": [["東", "works", "_2"], ["西", "works", "南"], ["a", "works", "A"]]}))
    run("mln", "export", file, "--syntax", "tuffy", "--out", tmp_path)
    evidence = (tmp_path / "evidence.db").read_text()
    assert evidence == "R_works(E_, E_2)\nR_works(E__2, E__3)\nR_works(E_a, E_A_2)\n"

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
    assert run("mln", "solve", file, "--json", "--no-explain").json == {
        "answers": ["São Paulo"],
        "rectifications": [[["Zoë", "lives", "São Paulo"]]],
        "cost": 2,
        "margin": 0.5,
        "explanation": None,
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


def test_solve_says_why(file):
    explanation = run("mln", "solve", file, "--json").json["explanation"]
    assert explanation in run("mln", "solve", file).out
    assert explanation.split("\n\n")[0].splitlines() == [
        "The arguments:",
        "- R1 (weight 2.5) gives lives(Zoë, São Paulo) from born in(Zoë, São Paulo).",
        "- R2 (weight 2) gives lives(Zoë, sao paulo) from works(Zoë, sao paulo).",
        "With the answer São Paulo, the cheapest world accepts lives(Zoë, São Paulo), and breaks:",
        "- R2 (weight 2): works(Zoë, sao paulo) holds, but lives(Zoë, sao paulo) does not.",
        "Its cost is 2.",
        "With the answer sao paulo, the cheapest world accepts lives(Zoë, sao paulo), and breaks:",
        "- R1 (weight 2.5): born in(Zoë, São Paulo) holds, but lives(Zoë, São Paulo) does not.",
        "Its cost is 2.5.",
        "With no answer, the least cost is 4.5.",
        "So the cheapest world has the answer São Paulo, by a margin of 0.5.",
    ]
    assert explanation.endswith("So new fact 1 becomes lives(Zoë, São Paulo).")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules": [rule | {"weight": 2} for rule in KB["rules"]]}, "a tie between the answer"),
        ({"single_valued": []}, "With the answer São Paulo and sao paulo"),
        ({"facts": [*KB["facts"], ["Zoë", "lives", "Rome"]]}, "With the answer Rome"),
        ({"query": None, "new_facts": [["Zoë", "lives", "São Paulo"]]}, "none is needed"),
        (
            {"facts": [["Zoë", "votes", "Peru"], ["Lima", "within", "Peru"]]},
            "within(Lima, Peru) is one of them, so the rule gives the other: lives(Zoë, Lima).",
        ),
        ({"query": ["Al", "lives"]}, "With no answer"),
    ],
)
def test_solve_explains_what_no_item_has(file, change, words):
    file.write_text(json.dumps(KB | change))
    assert words in run("mln", "solve", file).out


def test_alchemys_syntax_is_said_not_to_be_read(tmp_path):
    (tmp_path / "net.mln").write_text("Knows(person, person)\n2 Knows(x, y) => Knows(y, x)\n")
    assert (
        "syntax is written by `curate mln export`, but not read"
        in run("mln", "solve", tmp_path / "net.mln", code=2).err
    )
    (tmp_path / "net.mln").write_text(json.dumps(KB))
    assert run("mln", "solve", tmp_path / "net.mln").out.startswith("Answer")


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
        "Witness3(entity, entity, entity)",
        "0.00001 !R_votes(x, z) v (EXIST y Witness3(x, y, z))",
        "!Witness3(x, y, z) v R_lives(x, y).",
        "!Witness3(x, y, z) v R_within(y, z).",
        "!R_lives(x, y) v !R_lives(x, z) v y = z.",
    } <= {*alchemy}
    assert {
        "*R_works(entity, entity)",
        "R_lives(entity, entity)",
        "Witness3(entity, entity, entity)",
        "!Witness3(x, y, z) v R_within(y, z).",
    } <= {*tuffy}
    assert "Witness3(x, y, z)" in (tmp_path / "alchemy/query.db").read_text()
    evidence = (tmp_path / "tuffy/evidence.db").read_text()
    assert evidence == "R_born_in(E_Zoe, E_Sao_Paulo)\nR_works(E_Zoe, E_sao_paulo_2)\n"
    assert json.loads((tmp_path / "tuffy/names.json").read_text())["E_sao_paulo_2"] == "sao paulo"


def test_export_numbers_names_that_have_no_ascii_letter(file, tmp_path):
    file.write_text(json.dumps(KB | {"facts": [["東", "works", "_2"], ["西", "works", "南"], ["a", "works", "A"]]}))
    run("mln", "export", file, "--syntax", "tuffy", "--out", tmp_path)
    evidence = (tmp_path / "evidence.db").read_text()
    assert evidence == "R_works(E_, E_2)\nR_works(E__2, E__3)\nR_works(E_a, E_A_2)\n"

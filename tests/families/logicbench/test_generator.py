import os
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from random import Random

import pytest
import yaml

from curate.families.logicbench.conflicts import conflicts_of, subtleties_of
from curate.families.logicbench.generator import TABLE_5, table_5_quotas
from curate.families.logicbench.kinds import ScenarioKind
from curate.families.logicbench.proofs import shortest_proofs
from curate.families.logicbench.scoring import contradictions
from curate.families.logicbench.verifier import objections
from curate.families.logicbench.vocabulary import Theme
from curate.families.logicbench.wording import Wording
from curate.logic.fol import parse_formula, read_back
from tests.commands import run
from tests.families.logicbench.examples import CHAIN, generated

SHIPS = {
    "setting": "Consider only the ships in port.",
    "noun": "ship",
    "names": ["the Aurora", "Świt", "007"],
    "properties": ["is late", "carries coal", "has a pilot", "can dock", "must pay", "flies a flag", "is <b>new</b>"],
}


@pytest.fixture(scope="module")
def scenarios():
    return generated(60)


def test_quotas_follow_table_5_and_spread_a_small_count():
    cells = list(product(TABLE_5, (1, 2, 3)))
    assert table_5_quotas(500, cells) == {f"{domain}/{level}": TABLE_5[domain][level - 1] for domain, level in cells}
    assert set(table_5_quotas(30, cells).values()) == {2}


@pytest.mark.slow
def test_the_verifier_proves_every_theme_and_level(scenarios):
    assert [objections(scenario) for scenario in scenarios] == [[]] * 60
    for scenario, constant in product(scenarios, (True, False)):
        assert contradictions([constant] * len(scenario.queries), conflicts_of(scenario))
    needed = {name for scenario in scenarios if scenario.level == 3 for name in subtleties_of(scenario)}
    assert needed == {"threshold", "exclusion", "exception", "nested quantifier"}


def test_scenarios_are_distinct_and_their_wording_gives_no_answer_away(scenarios):
    assert len({ScenarioKind().duplicate_key(scenario) for scenario in scenarios}) == len(scenarios)
    assert {len(scenario.queries) for scenario in scenarios} == set(range(5, 11))
    queries = [query for scenario in scenarios for query in scenario.queries]
    for cue in ("?", "Is it true", " not ", "every", "Is there"):
        answers = Counter(query.answer for query in queries if cue in query.text)
        assert 0.38 < answers[True] / answers.total() < 0.62, cue


def test_a_plain_fact_reads_back_as_its_text(scenarios):
    facts = [line for scenario in scenarios for line in scenario.context if re.fullmatch(r"¬?\w+\(\w+\)", line.formula)]
    assert len(facts) > 100
    for fact in facts:
        words = [
            re.findall(r"\w+", text.lower().removeprefix("the "))
            for text in (fact.text, read_back(parse_formula(fact.formula)))
        ]
        assert words[0] == words[1]


@pytest.mark.slow
def test_the_same_seed_gives_the_same_scenarios_in_another_process(scenarios):
    code = (
        "from curate.families.logicbench.generator import *\n"
        "from curate.families.logicbench.vocabulary import read_vocabulary\n"
        "theme = read_vocabulary(GeneratorOptions().vocabulary)['medical'][0]\n"
        "for seed in range(3): print(generate('medical', theme, seed + 1, 5 + seed, seed).model_dump_json())"
    )
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}
    )
    assert printed.decode().splitlines() == [scenario.model_dump_json() for scenario in scenarios[:3]]


@pytest.mark.parametrize(
    ("formula", "statement"),
    [
        (
            "∃x (IsLate(x) ∧ CanDock(x) ∧ ¬CarriesCoal(x))",
            "There is a ship that is late, can dock and does not carry coal.",
        ),
        ("¬CanDock(aurora) ∧ CanDock(świt)", "Świt can dock but the Aurora cannot dock."),
        ("¬IsLate(aurora) ∧ ¬IsLate(świt)", "Neither the Aurora nor Świt is late."),
        ("¬(IsLate(aurora) ∧ IsLate(świt))", "At most one of the Aurora and Świt is late."),
        ("HasAPilot(aurora) ∧ HasAPilot(świt)", "The Aurora has a pilot, and so does Świt."),
        ("IsLate(świt) ⊕ CanDock(świt)", "Świt either is late or can dock, but not both."),
        ("¬∃y (IsAPort(y) ∧ CallsAt(świt, y))", "Świt does not call at any port."),
        (
            "∃y (IsAPort(y) ∧ ∀x (IsLate(x) → CallsAt(x, y)))",
            "There is at least one port such that every ship that is late calls at that port.",
        ),
    ],
)
def test_words_each_shape_without_ambiguity(formula, statement):
    theme = Theme(**SHIPS, relations=[{"verb": "calls at", "noun": "port", "names": ["Bergen"]}])
    assert Wording(theme, Random(0)).statements([parse_formula(formula)])[0].text == statement


@pytest.mark.slow
def test_a_twin_has_the_same_logic_and_difficulty_in_other_words(scenarios):
    def measures(scenario):
        sizes = sorted(map(len, conflicts_of(scenario)))
        return scenario.level, scenario.setting, sizes, sorted(proof.steps for proof in shortest_proofs(scenario))

    originals, kind = scenarios[2::5], ScenarioKind()
    twins = kind.twins(originals, 1)
    assert twins == kind.twins(originals, 1) != kind.twins(originals, 2)
    for original, twin in zip(originals, twins, strict=True):
        assert objections(twin) == []
        assert measures(twin) == measures(original)
        assert kind.group(twin) != kind.group(original)
    assert kind.twins([*originals, CHAIN], 1) is None
    assert kind.twins([CHAIN.model_copy(update={"setting": originals[0].setting})], 1) is None


def test_users_bring_a_domain(tmp_path):
    (tmp_path / "ships.yaml").write_text(yaml.safe_dump({"domains": {"shipping": [SHIPS]}}))
    result = run("propose", "logicbench", "--vocabulary", tmp_path / "ships.yaml", "--count", 6, "--json").json
    assert len(result["ids"]) == 6
    assert "shipping" in run("items", "show", result["ids"][0]).out


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"properties": [*SHIPS["properties"], "rusty"]}, "start with a verb"),
        ({"properties": [*SHIPS["properties"], "is not late"]}, "must be affirmative"),
        ({"properties": [*SHIPS["properties"], "is Late"]}, "given twice"),
        ({"names": ["A", "B", "X"]}, "read as a variable"),
        ({"quantities": [{"name": "length", "phrase": "is long", "values": [1, 2, 3]}]}, "phrase"),
        ({"nuon": "boat"}, "Did you mean 'noun'?"),
    ],
)
def test_refuses_a_vocabulary_with_the_cause(tmp_path, change, cause):
    (tmp_path / "ships.yaml").write_text(yaml.safe_dump({"domains": {"shipping": [SHIPS | change]}}))
    assert cause in run("propose", "logicbench", "--vocabulary", tmp_path / "ships.yaml", code=2).err


def test_refuses_an_unknown_domain():
    assert "Did you mean 'legal'?" in run("propose", "logicbench", "--domains", "leagl", code=2).err

from collections import Counter
from random import Random

import pytest

from curate.build import build
from curate.core.items import Item
from curate.families.logicbench.configs import Cross
from curate.families.logicbench.contents import answer_of, formulas_of
from curate.families.logicbench.kinds import ScenarioKind
from curate.families.logicbench.ladder import LadderOptions, climb
from curate.families.logicbench.planting import plant
from curate.families.logicbench.rungs import RUNGS
from curate.families.logicbench.scoring import contradictions
from curate.families.logicbench.vocabulary import SHIPPED, read_vocabulary
from curate.logic.fol import negate
from curate.logic.fol.finite import FiniteFirst
from curate.workspace.releases import open_release
from tests.commands import run

THEME = read_vocabulary(LadderOptions().vocabulary)["legal"][0]


def row_of(scenario):
    return next(Cross().rows([Item("", scenario)], None, 0)).values


@pytest.mark.slow
@pytest.mark.parametrize("rung", [1, 2, 3])
def test_each_rung_has_its_proofs_and_traps_both_constant_answers(rung):
    row, steps = row_of(climb("legal", THEME, rung, seed=rung)), RUNGS[rung].steps
    assert Cross().verify(row, None).status == "proved"
    assert Counter(row["steps"]) == {steps: 7, 2 * steps: 3}
    assert min(row["case_depth"], 2) == RUNGS[rung].case_depth
    assert all(contradictions([constant] * 10, row["conflicts"]) for constant in (True, False))


def test_an_asked_property_stands_in_as_many_rules_with_each_sign():
    random = Random(0)
    _, rules = next(filter(None, (plant((1, 1, 2), RUNGS[2], random) for _ in range(50))))
    uses = Counter(literal for rule in rules for literal in rule)
    assert (uses[1], uses[2]) == (uses[-1], uses[-2])


def test_a_wrong_answer_fits_all_rules_but_any_one_of_its_proof():
    scenario = climb("legal", THEME, 2, seed=0)
    context, proof = formulas_of(scenario.context), row_of(scenario)["proofs"][0]
    theory = FiniteFirst([*context, negate(answer_of(scenario.queries[0]))])
    for cited in {number for line in proof for number in line["statements"]}:
        assert theory.satisfiable(index for index in range(len(context) + 1) if index != cited - 1)


def test_a_scenario_cannot_claim_a_higher_rung_and_an_edit_of_its_logic_leaves_the_ladder():
    scenario = climb("legal", THEME, 1, seed=0)
    assert "wrong rung" in Cross().verify(row_of(scenario) | {"rung": 2}, None).reason
    reworded = scenario.model_copy(update={"setting": "Think of some firms."})
    shortened = scenario.model_copy(update={"queries": scenario.queries[1:]})
    assert [ScenarioKind().edited(scenario, after).rung for after in (reworded, shortened)] == [1, None]


@pytest.mark.slow
def test_the_recipe_shares_a_small_count_evenly_over_the_chosen_rungs(tmp_path):
    built = build("logicbench-hard", count=4, options={"rungs": [1, 2]}, out=tmp_path / "out", workers=1)
    assert Counter(row["rung"] for row in open_release(built.folder).rows("logicbench-cross")) == {1: 2, 2: 2}


def test_refuses_a_vocabulary_that_is_too_small():
    assert "Rung 3 needs 64 properties" in run("propose", "logicbench", "ladder", "--vocabulary", SHIPPED, code=2).err

"""Explanations, the columns that say how hard a row is, and twins."""

import json
import re
import shutil

import pytest

from curate.core.items import Item
from curate.families.iknow import family
from curate.families.iknow.contents import CASE
from curate.families.iknow.english import write
from tests.commands import run
from tests.releases import forge

pytestmark = pytest.mark.slow

QA, RECTIFICATION = "iknow-qa", "iknow-rectification"


def conflict_row(release, config):
    return next(row for row in release.rows(config) if row["conflict"] == "conflict" and row["facts_per_relation"] == 4)


def test_an_explanation_has_each_rival_and_ends_in_the_label(release):
    for row in release.rows(QA):
        *lines, last = row["explanation"].splitlines()
        assert last == f"So the cheapest world has the answer {row['answer']}, by a margin of {row['margin']:.12g}."
        assert all(any(line.startswith(f"With the answer {name},") for line in lines) for name in row["rivals"])
        for parts, total in re.findall(r"Its cost is (.+) = (.+)\.", row["explanation"]):
            assert sum(map(float, parts.split(" + "))) == pytest.approx(float(total))
    for row in release.rows(RECTIFICATION):
        last = row["explanation"].splitlines()[-1]
        assert all(subject in last and object_ in last for subject, _, object_ in json.loads(row["rectification"]))


def cheaper_looking(proof):
    proof["worlds"][-1]["broken"].pop()


def renamed_step(proof):
    proof["steps"][0][0][1][1] = "Atlantis"


FORGERIES = [
    (lambda proof: proof["worlds"][0].update(cost=proof["worlds"][0]["cost"] - 1), "a world costs"),
    (cheaper_looking, "a world breaks other instances"),
    (lambda proof: proof["worlds"].pop(), "it needs one world"),
    (
        lambda proof: proof["worlds"][0]["accepted"].append(["zz", "near", "Atlantis"]),
        "a world accepts a fact that is no",
    ),
    (renamed_step, "step 1 rests on a fact"),
    (lambda proof: proof["steps"][0][0].__setitem__(0, 99), "step 1 is no instance"),
    (lambda proof: proof["steps"][0].__setitem__(1, 0), "step 1 gives no conclusion"),
    (lambda proof: proof["steps"].clear(), "no step gives"),
]


@pytest.mark.parametrize("config", [QA, RECTIFICATION])
@pytest.mark.parametrize(("change", "reason"), FORGERIES)
def test_a_changed_proof_fails(release, config, change, reason):
    row = conflict_row(release, config)
    proof = json.loads(row["proof"])
    change(proof)
    found = family.configs[config].verify(row | {"proof": json.dumps(proof)}, release)
    assert found.reason.startswith(f"wrong proof: {reason}")


def test_a_rectification_gives_the_cost_of_each_edit_and_a_changed_one_fails(release):
    row = next(row for row in release.rows(RECTIFICATION) if len(json.loads(row["proof"])["single_edits"]) > 1)
    proof = json.loads(row["proof"])
    assert len(re.findall(r"^- new fact \d to ", row["explanation"], re.MULTILINE)) == len(proof["single_edits"])
    proof["single_edits"][0][1] = 0.125
    found = family.configs[RECTIFICATION].verify(row | {"proof": json.dumps(proof)}, release)
    assert found.reason.startswith("wrong proof: the single edits")


@pytest.mark.parametrize("name", ["rule_count", "rival_count", "choices"])
def test_a_changed_count_fails(release, name):
    row = conflict_row(release, QA)
    assert family.configs[QA].verify(row | {name: row[name] + 1}, release).reason.startswith(f"wrong {name}")


def test_an_explanation_needs_its_proof(release):
    row = {name: value for name, value in conflict_row(release, QA).items() if name != "proof"}
    assert family.configs[QA].verify(row, release).reason.startswith("no proof")


def test_a_changed_number_in_an_explanation_fails_the_command(release, tmp_path):
    def change(rows):
        rows[0]["explanation"] = rows[0]["explanation"].replace("Its cost is ", "Its cost is 1", 1)

    shutil.copytree(release.folder, tmp_path / "copy")
    forge(tmp_path / "copy", QA, change)
    result = run("release", "verify", tmp_path / "copy", code=1)
    assert "explanation" in result.out + result.err


@pytest.mark.parametrize("config", [QA, RECTIFICATION])
def test_a_row_holds_its_whole_item(release, config):
    for row in release.rows(config):
        assert Item(CASE, family.configs[config].content(row)).id == row["id"]


def test_twins_have_the_same_logic_under_other_names(release):
    kind, cases = family.kinds["knowledge-base"], [family.configs[QA].content(row) for row in release.rows(QA)]
    twins = kind.twins(cases, 1)
    assert twins == kind.twins(cases, 1) != kind.twins(cases, 2)
    real = {name for case in cases if case.variant.names == "real" for fact in case.kb.facts for name in fact[::2]}
    for case, twin in zip(cases, twins, strict=True):
        assert kind.check(twin).status == "proved"
        assert (twin.variant, twin.labels.margin, twin.labels.depth) == (
            case.variant,
            case.labels.margin,
            case.labels.depth,
        )
        assert set(twin.kb.rules) == set(case.kb.rules)
        before, after = ({name for fact in each.kb.facts for name in fact[::2]} for each in (case, twin))
        assert len(before) == len(after) and twin.labels.answer != case.labels.answer
        assert (len(after & real) > len(after) / 2) == (case.variant.names == "real")
        shared = {*write(case.kb, case.phrasing).facts} & {*write(twin.kb, twin.phrasing).facts}
        assert len(shared) < len(case.kb.facts) / 5

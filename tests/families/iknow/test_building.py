"""Users' own rules, edits and mistakes."""

import json
import re

import pytest

from curate.build import build
from curate.families.iknow.synthesis import CaseOptions, variants
from curate.workspace.releases import OpenedRelease
from tests.commands import run


def recipe(town, **options):
    steps = [
        {"propose": "iknow.rules", "options": {"rules": "rules.tsv"}},
        {"propose": "iknow.wordings"},
        {"propose": "iknow.knowledge-bases", "count": 6, "options": {"facts_per_relation": [4]} | options},
    ]
    path = town.with_name("recipe.yaml")
    path.write_text(json.dumps({"name": "town", "graph": {"sources": [town.name]}, "steps": steps}))
    return path


def item_id(kind, words):
    items = run("items", "list", "--kind", kind, "--json").json["items"]
    [found] = [item["id"] for item in items if words in item["text"]]
    return found


@pytest.mark.slow
def test_knowledge_bases_take_edited_text_and_drop_rejected_parts(town, tmp_path):
    def rows(name):
        release = OpenedRelease(build(recipe(town, conflict=["consistent"]), out=tmp_path / name).folder)
        assert release.splits("iknow-qa") == {"test": 6}
        return list(release.rows("iknow-qa"))

    born = "If [person] was born in [place] and [place] is in [country], then [person] is a citizen of [country]."
    assert born in {line.partition(" (weight")[0] for row in rows("first") for line in row["rules"]}

    edited = "A native of [place] in [country], [person] has its passport."
    run("items", "edit", item_id("iknow.rule", "place_of_birth"), "--set", f"text={edited}", "--reason", "shorter")
    run("items", "reject", item_id("iknow.wording", "educated at"), "--reason", "unclear")
    after = rows("second")
    assert any(line.startswith(edited) for row in after for line in row["rules"])
    assert not any(born in " ".join(row["rules"]) or "educated_at" in row["kb"] for row in after)


def test_rules_can_be_imported_and_are_scored(town):
    run("graph", "add", town)
    run("import", "iknow", town.with_name("rules.tsv"))
    shown = run("items", "show", item_id("iknow.rule", "work_location"), "--json").out
    assert re.search(r'"support": 48', shown)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"single_valued": ["contry"]}, "no relation 'contry'. Did you mean"),
        ({"multi_valued": ["country_of_citizenship"]}, "concludes a single-valued relation"),
        ({"weigthing": ["equal"]}, "weighting"),
        ({"weighting": ["random"]}, "no knowledge base of the variant '4 random conflict real'"),
    ],
)
def test_a_recipe_that_cannot_work_says_why(town, tmp_path, options, message):
    rules = town.with_name("rules.tsv")
    rules.write_text("\n".join(rules.read_text().splitlines()[:2]))
    assert message in run("build", recipe(town, **options), "--out", tmp_path / "out", code=2).err
    assert not (tmp_path / "out").exists()


def test_a_graph_without_rules_or_labels_says_so(town, tmp_path):
    (tmp_path / "tiny.tsv").write_text("Ada\tspouse\tWilliam\n")
    assert "no usable rules" in run("build", "iknow", "--graph", tmp_path / "tiny.tsv", code=2).err
    offsets = {"City": 100, "School": 200, "Land": 300, "Person": 400}
    town.write_text(re.sub(r"(\w+) (\d+)", lambda name: f"Q{offsets[name[1]] + int(name[2])}", town.read_text()))
    assert "no labels" in run("build", recipe(town), code=2).err


def test_knowledge_bases_need_rules_first(town):
    assert "no rules yet" in run("propose", "iknow", "knowledge-bases", "--graph", town, code=2).err


def test_any_count_is_spread_evenly():
    order = list(variants(CaseOptions()).values())
    for name in ("facts_per_relation", "weighting", "conflict", "names"):
        first = [getattr(variant, name) for variant in order[:12]]
        assert len({first.count(value) for value in first}) == 1

"""The pipelines, against a scripted model."""

import pytest

from curate.files.shipped import shipped
from curate.llm.settings import ModelSettings
from curate.propose.session import propose
from curate.workspace.store import Workspace
from tests.commands import run
from tests.model_server import ModelServer

RULE = "place_of_birth(x,y) & country(y,z) -> country_of_citizenship(x,z)"
WORDED = {
    "types": {"x": "person", "y": "town", "z": "state"},
    "sentence": "If [x] hails from [y] in [z], [x] is of [z].",
}
WORDINGS = {
    "statements": [f"{{s}} {verb} {{o}}." for verb in ("has", "holds", "keeps", "owns", "claims")],
    "negated": "{s} lacks {o}",
    "questions": [f"What does {{s}} {verb}?" for verb in ("have", "hold", "keep", "own", "claim")],
}


@pytest.fixture
def agent(town, tmp_path):
    (tmp_path / "rules.tsv").write_text(f"rule\n{RULE}\n")
    propose("iknow.rules", {"rules": tmp_path / "rules.tsv"}, graph=[town])

    def go(name, script, **arguments):
        with ModelServer(script) as server:
            found = propose(name, model="m", settings=ModelSettings(base_url=server.url), **arguments).proposal
        with Workspace(tmp_path / "work") as workspace:
            return [workspace.get(id).item for id in found.ids], found, server.requests

    return go


def test_a_lost_placeholder_and_a_wrong_read_back_are_sent_back(agent):
    script = [
        WORDED | {"sentence": "If [x] was born in [y], [x] is a citizen there."},
        WORDED | {"sentence": "If [y] hails from [x] in [z], [x] is of [z]."},
        {"read_back": "place_of_birth(y,x) & country(y,z) -> country_of_citizenship(x,z)"},
        WORDED,
        {"read_back": "country(b,c) & place_of_birth(a,b) -> country_of_citizenship(a,c)"},
    ]
    [item], _, requests = agent("iknow.agent-english", script)
    assert item.content.text == "If [person] hails from [town] in [state], [person] is of [state]."
    assert (item.content.rule, item.origin.text_by, item.origin.measures["support"]) == (RULE, "model", 48)
    assert item.replaces
    assert "must have [z]" in requests[1].prompt
    assert "a reader took the sentence to mean" in requests[3].prompt
    assert RULE not in str(requests[4].messages)


def test_english_that_never_reads_back_is_rejected(agent):
    items, found, _ = agent("iknow.agent-english", lambda r: {"read_back": "?"} if "as a rule" in r.prompt else WORDED)
    assert not items
    assert [cause for _, cause, _ in found.drops()] == ["read_back"]


def test_wordings_must_keep_their_slots(agent):
    lost = WORDINGS | {"negated": "{s} lacks it"}
    [item], _, requests = agent("iknow.agent-wordings", [lost, WORDINGS], count=1)
    assert item.content.statements[0] == "{s} has {o}"
    assert "placeholder lost" in requests[1].prompt


def test_suggested_rules_are_scored_by_the_miner(agent):
    weak, strong = "place_of_birth(x,y) -> work_location(x,y)", RULE.replace("place_of_birth", "educated_at")
    script = [{"rule": "likes(x,y) -> country(x,y)"}, {"rule": weak}, {"rule": strong}]
    [item], _, requests = agent("iknow.agent-rules", script, count=1)
    assert (item.content.rule, item.origin.measures["confidence"], item.origin.model) == (strong, 1, "m")
    assert "likes is not one of the relations listed" in requests[1].prompt
    assert "weak in the graph: support" in requests[2].prompt


@pytest.mark.parametrize("checks", ["well_formed, supported", "well_formed"])
def test_a_suggestion_that_the_miner_would_prune_is_rejected(agent, tmp_path, checks):
    copy = tmp_path / "copy.yaml"
    copy.write_text(shipped("agents", "iknow-suggest-rules.yaml").read_text().replace("well_formed, supported", checks))
    true_but_idle = {"rule": "place_of_birth(x,y) -> !educated_at(x,y)"}
    items, found, _ = agent("iknow.agent-rules", true_but_idle, count=1, attempts=1, options={"pipeline": copy})
    assert not items
    assert [cause for _, cause, _ in found.drops()] == ["negation of an unrelated relation"]


def test_the_template_can_stand_in_for_a_failed_agent(agent):
    [item], _, _ = agent("iknow.agent-english", "no JSON here", options={"fall_back": True})
    assert item.origin.text_by == "template"


def test_a_rule_stays_out_when_its_rewording_is_rejected(agent):
    [item], _, _ = agent("iknow.agent-english", [WORDED, {"read_back": RULE}])
    run("items", "reject", item.id, "--reason", "The rule is absurd.")
    assert "no rules yet" in run("propose", "iknow", "wordings", code=2).err

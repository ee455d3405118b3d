import json
import re

from curate.llm.settings import ModelSettings
from curate.propose.session import import_files, propose
from curate.workspace.releases import OpenedRelease
from curate.workspace.store import Workspace
from tests.commands import run
from tests.model_server import ModelServer

Q1, Q2 = "Which rivers feed the Po?", "Name the tributaries of the Po."
Q3, Q4 = "Which rivers feed the Po from the left?", "Which rivers feed the Po from the right?"
BLANK = {"reason": "So it is.", "q1": "", "q2": "", "q3": "", "q4": ""}
SUITABLE, SOUND = {"reason": "A list.", "suitable": True}, BLANK | {"verdict": "sound"}


def run_agents(proposer, script, **arguments):
    with ModelServer(script) as server:
        proposed = propose(proposer, model="m", settings=ModelSettings(base_url=server.url), **arguments)
    with Workspace() as workspace:
        return proposed.proposal, list(workspace.entries("ascb.quadruple")), server.requests


def from_question(tmp_path, script):
    entry = {"question": Q1, "paraphrased_question": "What flows into the Po?", "sparql": "SELECT ?x { ?x ?p ?o }"}
    (tmp_path / "base.json").write_text(json.dumps([entry]))
    import_files("ascb", [tmp_path / "base.json"], {"keep_uncounted": True, "license": "MIT"})
    return run_agents("ascb.agents", script)


def test_four_agents_make_a_well_formed_quadruple(tmp_path):
    _, (entry,), requests = from_question(tmp_path, [SUITABLE, {"q2": Q2}, {"q3": Q3, "q4": Q4}, SOUND])
    assert entry.item.content.questions == (Q1, Q2, Q3, Q4) and entry.check.status == "well_formed"
    origin = entry.item.origin
    assert (origin.text_by, origin.model, origin.license, len(origin.calls)) == ("model", "m", "MIT", 4)
    assert "What flows into the Po?" in requests[1].prompt


def test_an_unsuitable_question_costs_one_call(tmp_path):
    proposal, entries, requests = from_question(tmp_path, {"reason": "One name.", "suitable": False})
    assert (entries, len(requests)) == ([], 1)
    assert proposal.rejects[0].reason == "turned down at the step 'screen': One name."


def test_a_q2_that_only_repeats_q1_is_rejected(tmp_path):
    proposal, entries, _ = from_question(tmp_path, [SUITABLE, {"q2": "which rivers feed the Po"}])
    assert entries == [] and proposal.rejects[0].reason.endswith("Q2 only repeats Q1")


def test_an_answer_in_place_of_a_question_is_sent_back(tmp_path):
    script = [SUITABLE, {"q2": "The Ticino and the Adda."}, {"q2": Q2}, {"q3": Q3, "q4": Q4}, SOUND]
    _, (entry,), requests = from_question(tmp_path, script)
    assert "Q2 asks nothing" in requests[2].prompt and entry.item.content.q2 == Q2


def test_provenance_holds_no_path_of_a_models_weights():
    with ModelServer(about("Po")) as server:
        propose("ascb.scratch", count=1, model="/weights/small.gguf", settings=ModelSettings(base_url=server.url))
    with Workspace() as workspace:
        assert [entry.item.origin.model for entry in workspace.entries()] == ["small.gguf"]


def test_a_correction_is_checked_again_by_code_and_by_the_agent(tmp_path):
    corrections = [BLANK | {"verdict": "corrected"} | change for change in ({"q2": Q1}, {"q4": Q4})]
    script = [SUITABLE, {"q2": Q2}, {"q3": Q3, "q4": "Which rivers are long?"}, *corrections, SOUND]
    _, (entry,), requests = from_question(tmp_path, script)
    assert "Q2 only repeats Q1" in requests[4].prompt and f"Q4: {Q4}" in requests[5].prompt
    assert entry.item.content.questions == (Q1, Q2, Q3, Q4)


def about(*names):
    """Writes a quadruple on each of these rivers in turn."""
    rivers = iter(names)

    def script(request):
        fields = list(request.schema["properties"])
        if "verdict" in fields:
            return SOUND
        river = next(rivers) if "q1" in fields else re.search(r"feed the (\w+)", request.prompt)[1]
        return {name: {"q1": Q1, "q2": Q2, "q3": Q3, "q4": Q4}[name].replace("Po", river) for name in fields}

    return script


def test_quadruples_from_scratch_are_new_each_time_or_dropped():
    script = about("Rhône", "Rhone", "Rhine")
    proposal, entries, _ = run_agents("ascb.scratch", script, options={"topics": ["rivers"]}, count=2)
    assert len(entries) == 2 and proposal.drops() == [("duplicate", "duplicate", 1)]


def test_the_agents_recipe_waits_for_review(tmp_path):
    with ModelServer(about("Rhône", "Rhine")) as server:
        flags = ["--model", "m", "--base-url", server.url, "--count", 2, "--out", tmp_path / "out"]
        assert "review" in run("build", "ascb-agents", *flags).out
    assert len(server.requests) == 2 * 4 and not (tmp_path / "out").exists()


def test_a_release_says_who_wrote_each_quadruple_and_what_was_proved(sample_graph, tmp_path):
    write = about("Rhône")

    def script(request):
        if "same" in request.schema["properties"]:
            return {"reason": "The same.", "same": True}
        asked = dict(re.findall(r"^(q\d): (.*)", request.prompt, re.MULTILINE))
        return asked | {"q1": f"Tell me: {asked['q1']}"} if asked else write(request)

    steps = [{"propose": "ascb.graph", "count": 1}, {"propose": "ascb.polish"}, {"propose": "ascb.scratch", "count": 1}]
    (tmp_path / "mixed.yaml").write_text(json.dumps({"name": "mixed", "steps": steps, "configs": ["ascb"]}))
    with ModelServer(script) as server:
        flags = ["--graph", sample_graph, "--model", "m", "--base-url", server.url, "--out", tmp_path / "out"]
        run("build", tmp_path / "mixed.yaml", *flags, "--allow-unreviewed")
    rows = OpenedRelease(tmp_path / "out").rows("ascb", columns=["source", "check", "text_by"])
    found = sorted(tuple(row.values()) for row in rows)
    assert found == [("agents", "well_formed", "model"), ("graph", "proved", "model")]


def test_polish_keeps_the_proof_and_the_names(sample_graph):
    propose("ascb.graph", graph=[sample_graph], count=1)
    with Workspace() as workspace:
        (before,) = (entry.item for entry in workspace.entries())
    polished = before.content.model_dump(exclude={"proof"}) | {"q1": f"Tell me: {before.content.q1}"}
    script = [polished | {"q4": "And which do not?"}, polished, {"reason": "The same.", "same": True}]
    _, entries, requests = run_agents("ascb.polish", script)
    assert "Q4 must name" in requests[1].prompt
    (after,) = (entry for entry in entries if entry.item.replaces == before.id)
    assert after.item.content.q1 == polished["q1"] and after.item.content.proof == before.content.proof
    assert (after.check.status, after.item.origin.text_by) == ("proved", "model")

"""The shipped pipelines and LogicBench's methods, on replies that a capable model wrote to their prompts."""

import asyncio
import json
from pathlib import Path

import pytest

from curate.core.items import Check, Item
from curate.families.ascb.contents import Quadruple
from curate.families.logicbench import family
from curate.families.logicbench.importers import seed_items
from curate.families.logicbench.quiz import MethodOptions
from curate.files.documents import read_yaml
from curate.files.shipped import shipped
from curate.llm.chat import Reply
from curate.llm.settings import ModelSettings
from curate.propose.session import import_files, propose
from curate.workspace.store import Workspace
from tests.model_server import ModelServer

RECORDED = read_yaml(Path(__file__).with_name("fixtures") / "model-replies.yaml")
PIPELINES, SCENARIO = RECORDED["pipelines"], RECORDED["scenario"]
GRAPH = [shipped("releases", "sources", "sample-graph.ttl")]


def accepted(proposer, script=None, attempts=1, **arguments):
    """The one item that the replies make."""
    with ModelServer(script or PIPELINES[proposer]["replies"]) as server:
        settings = ModelSettings(base_url=server.url)
        proposal = propose(proposer, count=1, attempts=attempts, model="m", settings=settings, **arguments).proposal
    assert len(proposal.ids) == 1, proposal.shortfall
    with Workspace() as workspace:
        return workspace.get(proposal.ids[0]).item


def test_a_quadruple_from_a_topic():
    assert accepted("ascb.scratch").content.q4.endswith("are not members of ASEAN?")


def test_a_vague_base_question_is_made_exact(tmp_path):
    entry = {"question": PIPELINES["ascb.agents"]["question"], "sparql": "SELECT ?x { ?x ?p ?o }"}
    (tmp_path / "base.json").write_text(json.dumps([entry]))
    import_files("ascb", [tmp_path / "base.json"], {"keep_uncounted": True})
    assert accepted("ascb.agents").content.q1 == "Which planets in the Solar System are bigger than the Earth?"


def test_a_polished_quadruple():
    before = Quadruple.model_validate(PIPELINES["ascb.polish"]["quadruple"])
    with Workspace() as workspace, workspace.transaction():
        workspace.add(Item("ascb.quadruple", before), Check.proved())
    after = accepted("ascb.polish").content
    assert (after.q1, after.proof) == ("Which cities are twinned with Washington, D.C.?", before.proof)


@pytest.mark.slow
def test_a_rule_and_a_relation_in_english(tmp_path):
    (tmp_path / "rules.tsv").write_text(f"rule\n{PIPELINES['iknow.agent-english']['rule']}\n")
    propose("iknow.rules", {"rules": tmp_path / "rules.tsv"}, graph=GRAPH)
    assert accepted("iknow.agent-english").origin.text_by == "model"
    assert len(accepted("iknow.agent-wordings").content.statements) == 5


@pytest.mark.slow
def test_a_suggested_rule_after_the_miners_objection():
    first, second = PIPELINES["iknow.agent-rules"]["replies"]

    def script(request):
        return second if request.prompt.startswith("That cannot be used") else first

    item = accepted("iknow.agent-rules", script, attempts=30, graph=GRAPH)  # until the rule's relations are shown
    assert item.content.rule == "P57(x,y) & P27(y,z) -> P495(x,z)"


def test_a_complete_set_after_one_that_few_people_know():
    recorded = PIPELINES["membership.agent"]
    replies = iter(recorded["replies"])

    def script(request):
        if request.schema:
            return next(replies)
        shown = request.prompt.splitlines()[0].partition(": ")[2].split(", ")
        return recorded["completions"][", ".join(sorted(shown))]

    assert set(accepted("membership.agent", script).content.elements) == {"Mercury", "Venus", "Earth", "Mars"}


@pytest.mark.slow
@pytest.mark.parametrize("proposer", ["logicbench.expand", "logicbench.adversarial"])
def test_a_scenario(proposer, tmp_path):
    recorded = PIPELINES[proposer]
    seed = next(item.content for item in seed_items() if item.content.level == recorded["level"])
    (tmp_path / "seed.jsonl").write_text(seed.model_dump_json())
    import_files("logicbench", [tmp_path / "seed.jsonl"])
    assert accepted(proposer).content.setting == recorded["replies"][-1]["setting"]


def answered(method, queries=None):
    """The task's output, and the prompts that it sent."""
    replies, prompts = iter(SCENARIO[method]), []

    async def ask(messages, *_, **__):
        prompts.append(messages[-1]["content"])
        constraints = prompts[-1].startswith("Here are some")  # asked alongside the queries, in no set order
        return Reply(SCENARIO["constraints"] if constraints else next(replies))

    input = SCENARIO["input"] | {"queries": SCENARIO["input"]["queries"][:queries]}
    return asyncio.run(family.tasks["logicbench-cross"].run(input, ask, MethodOptions(method=method))), prompts


@pytest.mark.slow
def test_logicvault_retracts_a_planted_answer_and_then_repairs_it():
    output, prompts = answered("logicvault")
    assert output["answer"] == SCENARIO["answers"]
    assert (output["work"]["revisions"], output["work"]["untranslated"]) == (1, 0)
    formalising = [prompt for prompt in prompts if prompt.startswith(("Write this sentence", "First:"))]
    assert formalising and all(SCENARIO["input"]["setting"] in prompt for prompt in formalising)


def test_logic_lm_needs_no_fallback():
    output, _ = answered("logic-lm", queries=1)
    assert (output["answer"], output["work"]["fallbacks"]) == (SCENARIO["answers"][:1], 0)


def test_beliefbank_flips_a_planted_answer():
    assert answered("beliefbank")[0]["answer"] == SCENARIO["answers"]

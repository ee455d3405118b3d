import json

import pytest

from curate.families.logicbench.conflicts import conflicts_of
from tests.commands import run
from tests.families.logicbench.examples import CHAIN, CONTEXT, QUERIES, scenario
from tests.model_server import ModelServer

pytestmark = pytest.mark.slow


def written(example):
    return example.model_dump(mode="json", exclude={"domain", "level", "rung"})


def propose(proposer, script, *flags, code=0):
    with ModelServer(script) as server:
        model = ("--model", "m", "--base-url", server.url)
        result = run("propose", "logicbench", proposer, "--count", 1, *model, *flags, "--json", code=code)
    return result, [request.prompt for request in server.requests]


def record(answers):
    target = {"scenario": CHAIN.model_dump(), "conflicts": conflicts_of(CHAIN)}
    return json.dumps({"sample": {"target": target}, "output": answers and {"answer": answers}})


NEW = scenario(2, CONTEXT.replace("A", "Z"), QUERIES.replace("A", "Z"))


def test_the_solvers_objections_go_back_until_the_scenario_is_proved(tmp_path):
    (tmp_path / "seed.jsonl").write_text(CHAIN.model_dump_json())
    run("import", "logicbench", tmp_path / "seed.jsonl")
    wrong = scenario(2, CONTEXT, QUERIES.replace("C(c)?", "C(c)!"))
    result, prompts = propose("expand", [written(wrong), written(CHAIN), written(NEW)])
    assert "commonsense scenario of level 2" in prompts[0]
    assert "wrong answer: query 5: the context gives yes" in prompts[1]
    assert "unchanged" in prompts[2]
    shown = run("items", "show", result.json["ids"][0], "--json")
    assert shown.json["content"] == NEW.model_dump(mode="json")
    assert '"text_by": "model"' in shown.out


def test_an_agent_that_never_mends_its_scenario_is_given_up_on():
    result, prompts = propose("expand", written(scenario(1, "P", "P?")), "--attempts", 1, code=1)
    assert len(prompts) == 4
    assert "wrong size" in result.json["shortfall"]


def test_unclear_english_goes_back_to_the_adversary(tmp_path):
    def with_text(text):
        return written(NEW) | {"context": [*written(NEW)["context"], {"text": text, "formula": "∀x (Y(x) → ¬W(x))"}]}

    (tmp_path / "seed.jsonl").write_text(CHAIN.model_dump_json())
    run("import", "logicbench", tmp_path / "seed.jsonl")
    texts = ["No yak is not tame.", "Every yak is not wild.", "No yak is wild."]
    result, prompts = propose("adversarial", list(map(with_text, texts)))
    assert "more than one negation" in prompts[1]
    assert 'begin with "no"' in prompts[2]
    assert len(result.json["ids"]) == 1


def test_a_runs_contradictions_seed_the_adversary(tmp_path):
    path = tmp_path / "run.jsonl"
    path.write_text("\n".join([record([True, True, False, False, True]), record(None), record([True] * 5)]))
    result, [prompt] = propose("adversarial", written(NEW), "--failures", path)
    assert len(result.json["ids"]) == 1
    assert "- Is A(c)? Yes.\n- Is ¬B(c)? Yes." in prompt
    for text, cause in ((record(None), "no scenario with a contradiction"), ('{"id": 1}', "curate runs export")):
        path.write_text(text)
        assert cause in propose("adversarial", "", "--failures", path, code=2)[0].err

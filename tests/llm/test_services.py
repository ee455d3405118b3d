"""What particular services do, and what a budget must count."""

import json
import sqlite3
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest
from jsonschema import Draft202012Validator

from curate.files.documents import read_yaml
from curate.files.shipped import shipped
from curate.llm.cache import CallCache
from curate.llm.chat import user
from curate.llm.failures import BudgetSpent, CallFailed, RunStopped
from curate.llm.strict import strict_format, without_absent
from tests import model_server as faults
from tests.model_server import ModelServer, Response, completion, error

RAN_OUT = error(400, "Could not finish the message because max_tokens or model output limit was reached.")


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("reason", ["abort", "insufficient_system_resource"])
def test_a_generation_that_was_broken_off_is_paid_for_and_tried_again(client, reason, batch):
    with ModelServer([completion("Par", reason, usage=(10, 100)), "Paris"]) as server:
        assert client.ask(server, batch=batch).text == "Paris"
    usage = client.models.usage
    assert (usage.calls, usage.unanswered, usage.output_tokens) == (1, 1, 105)


def test_an_unknown_finish_reason_fails_the_call_and_is_not_cached(client):
    with ModelServer([completion("Par", "sunspots"), "Paris"]) as server:
        with pytest.raises(CallFailed, match="sunspots"):
            client.ask(server)
        assert len(server.requests) == 1
        assert client.ask(server).text == "Paris"


def test_a_broken_generation_in_an_old_cache_is_asked_for_again(client):
    with ModelServer(["Lyon", "Paris"]) as server:
        client.ask(server)
        with sqlite3.connect(client.cache) as cache:
            cache.execute("UPDATE calls SET response = ?", (json.dumps(completion("Ly", "abort").body).encode(),))
        assert [client.ask(server).text for _ in range(2)] == ["Paris", "Paris"]
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("response", "text", "status"),
    [
        (completion("Par", "max_tokens"), "Par", "truncated"),
        (completion("Paris", "STOP"), "Paris", "ok"),
        (Response(200, {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}), "", "refused"),
        (completion("[THINK]Lyon?[/THINK]Paris"), "Paris", "ok"),
        (completion("[THINK]Lyon?"), "", "truncated"),
        (RAN_OUT, "", "truncated"),
    ],
)
@pytest.mark.parametrize("batch", [False, True])
def test_each_services_endings(client, response, text, status, batch):
    with ModelServer(response) as server:
        reply = client.ask(server, batch=batch)
        assert client.ask(server) == reply
    assert (reply.text, reply.status, len(server.requests)) == (text, status, 1)


def test_cached_replies_can_be_dropped_by_call_and_by_model(client):
    with ModelServer(lambda request: f"reply {len(server.requests)}") as server:
        first, other = client.ask(server), client.ask(server, model="other")
        client.ask(server, "kept")
        cache = CallCache(client.cache)
        assert (cache.drop([first.call, "none"]), cache.drop_model("other")) == (1, 1)
        cache.close()
        assert client.ask(server, "kept").text == "reply 3"
        assert client.ask(server).text != first.text
        assert client.ask(server, model="other").text != other.text


def test_requests_that_time_out_count_towards_the_budget(client):
    release = threading.Event()
    with ModelServer(lambda request: str(release.wait(10))) as server:
        with pytest.raises(BudgetSpent):
            client.ask_many(server, 10, budget_calls=3, timeout=0.3)
        release.set()
    assert len(server.requests) <= client.models.usage.unanswered == 3
    assert client.models.usage.output_tokens > 0


def test_retries_count_towards_the_budget(client):
    with ModelServer(faults.rate_limit()) as server, pytest.raises(BudgetSpent):
        client.ask_many(server, 10, budget_calls=3)
    assert (len(server.requests), client.models.usage.output_tokens) == (3, 0)


def test_thinking_that_only_the_total_shows_counts_towards_the_budget(client):
    thoughtful = completion("Paris")
    thoughtful.body["usage"]["total_tokens"] = 3000
    with ModelServer(thoughtful) as server, pytest.raises(BudgetSpent):
        client.ask_many(server, 100, budget_tokens=10_000)
    assert (len(server.requests), client.models.usage.output_tokens) == (4, 4 * 2990)


def test_the_timeout_is_a_deadline_though_bytes_keep_coming(client):
    with (
        ModelServer(replace(completion("Paris"), keep_alive=5)) as server,
        pytest.raises(CallFailed, match="--timeout"),
    ):
        client.ask(server, timeout=0.5, retries=0)


@pytest.mark.parametrize(
    "fault",
    [
        error(429, "Request too large for m on tokens per min: Limit 30000, Requested 50000."),
        error(500, "The request exceeds the available context size."),
        error(400, "'max_tokens' is too large: 900. The maximum context length is 1000, and the request has 200."),
    ],
)
def test_a_prompt_that_can_never_pass_fails_alone_and_at_once(client, fault):
    with ModelServer(lambda request: fault if request.prompt == "0" else "ok") as server:
        failure, other = client.ask_many(server, 2)
    assert (type(failure), other, len(server.requests)) == (CallFailed, "ok", 2)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (error(400, "max_tokens is too large: 99999. This model supports at most 16384."), "does not accept a setting"),
        (
            Response(400, json.dumps([{"error": {"code": 400, "message": "API key not valid."}}]).encode()),
            r"does not accept the key in OPENAI_API_KEY: API key not valid\. \(",
        ),
        (error(400, "Your credit balance is too low."), "out of credit"),
    ],
)
def test_a_lasting_fault_is_not_blamed_on_the_prompt(client, fault, cause):
    with ModelServer(fault) as server, pytest.raises(RunStopped, match=cause):
        client.ask_many(server, 100, concurrency=1, max_tokens=99999)
    assert len(server.requests) == 1


def test_a_prompt_that_the_server_cut_gets_a_warning(client, caplog):
    with ModelServer(completion("Paris", usage=(2048, 1))) as server:
        client.ask(server, "word " * 1700)
        assert not caplog.text
        client.ask(server, "word " * 9000)
    assert "read 2,048 tokens of a prompt of about 11," in caplog.text


@pytest.mark.parametrize("ending", ["?api-version=2026-01-01", "/chat/completions?api-version=2026-01-01"])
def test_azures_query_string_stays_behind_the_path(client, ending):
    paths = []
    with ModelServer() as server:
        server.intercept = lambda method, path, respond: paths.append(path) or respond()
        assert client.ask(SimpleNamespace(url=server.url + ending)).text == "ok"
    assert paths == ["/v1/chat/completions?api-version=2026-01-01"]


def test_a_round_over_the_enqueued_limit_goes_in_parts(client):
    with ModelServer(lambda request: request.prompt) as server:
        server.most_enqueued = 3
        assert client.ask_many(server, 10, batch=True) == [str(number) for number in range(10)]
    assert len(server.requests) == 10
    assert [batch["status"] for batch in server.batches].count("failed") == 2


def test_a_limit_that_no_batch_fits_stops_the_run(client):
    with ModelServer() as server, pytest.raises(RunStopped, match="token_limit_exceeded"):
        server.most_enqueued = 0
        client.ask_many(server, 4, batch=True)


def is_strict(schema):
    if "anyOf" in schema:
        return all(map(is_strict, schema["anyOf"]))
    if schema.get("type") == "object":
        closed = schema.get("additionalProperties") is False and schema.get("required") == list(schema["properties"])
        return closed and all(map(is_strict, schema["properties"].values()))
    return "type" in schema and (schema["type"] != "array" or is_strict(schema["items"]))


def test_a_server_that_takes_only_strict_schemas_binds_every_shipped_pipeline(client):
    def script(request):
        strict = request.body["response_format"]["json_schema"].get("strict") and is_strict(request.schema)
        return "{}" if strict else error(400, f"Unknown parameter in {request.schema}")

    steps = [step for path in shipped("agents").glob("*.yaml") for step in read_yaml(path)["steps"]]

    async def ask_all(ask):
        return [(await ask([user("hello")], schema={"type": "object"} | step["output"])).text for step in steps]

    with ModelServer(script) as server:
        assert set(client.run(server, ask_all)) == {"{}"}


def test_an_optional_field_is_null_in_the_strict_form_and_absent_afterwards():
    part = {"properties": {"verdict": {"enum": ["a", "b"]}, "note": {"type": "string"}}, "required": ["verdict"]}
    schema = {"type": "object", "properties": {"parts": {"type": "array", "items": part}}, "required": ["parts"]}
    strict, reply = strict_format({"json_schema": {"schema": schema}}), {"parts": [{"verdict": "a", "note": None}]}
    Draft202012Validator(strict["json_schema"]["schema"]).validate(reply)
    assert without_absent(reply, schema) == {"parts": [{"verdict": "a"}]}
    free = {"json_schema": {"schema": {"type": "object", "additionalProperties": {"type": "string"}}}}
    assert strict_format(free) == free

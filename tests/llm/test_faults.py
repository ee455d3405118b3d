"""Each way in which real servers fail, over HTTP."""

import json
import socket
import sqlite3
import threading
import time
from types import SimpleNamespace

import pytest

from curate.llm import connection
from curate.llm.chat import user
from curate.llm.failures import CallFailed, RunStopped
from curate.llm.faults import Fault
from tests import model_server as faults
from tests.model_server import ModelServer, Response, completion, error


@pytest.mark.parametrize(
    ("response", "text", "status", "reasoning"),
    [
        (completion(None), "", "ok", ""),
        (faults.refusal("No."), "No.", "refused", ""),
        (completion("Par", "content_filter"), "Par", "refused", ""),
        (faults.truncated("Par"), "Par", "truncated", ""),
        (completion("Paris", reasoning="Lyon?"), "Paris", "ok", "Lyon?"),
        (completion("Paris", reasoning_content="Lyon?"), "Paris", "ok", "Lyon?"),
        (completion(None, "length", reasoning_content="Lyon?"), "", "truncated", "Lyon?"),
        (completion("<think>Lyon?</think>\n\nParis"), "Paris", "ok", "Lyon?"),
        (completion("Lyon?</think>Paris"), "Paris", "ok", "Lyon?"),
        (completion("<think>Lyon? Or"), "", "truncated", "Lyon? Or"),
        (completion([{"type": "text", "text": "Paris"}]), "Paris", "ok", ""),
        (completion("Paris \ud83d"), "Paris \ufffd", "ok", ""),
    ],
)
def test_a_reply_is_read_for_what_it_is(client, response, text, status, reasoning):
    with ModelServer(response) as server:
        reply = client.ask(server)
        assert client.ask(server) == reply
    assert (reply.text, reply.status, reply.reasoning) == (text, status, reasoning)


@pytest.mark.parametrize(
    "fault",
    [
        faults.rate_limit(),
        error(429, headers={"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}),
        error(500),
        Response(503, b"<html>Overloaded</html>"),
        faults.dropped(),
        Response(200, b"<html>Sign in</html>"),
        Response(200, {"choices": []}),
        Response(200, {"error": {"code": 502, "message": "Provider returned error"}}),
        completion("Par", "error"),
    ],
)
def test_a_passing_fault_is_tried_again(client, fault):
    with ModelServer([fault, fault, "Paris"]) as server:
        assert client.ask(server).text == "Paris"
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (faults.empty_account(), "out of credit.*exceeded your current quota"),
        (error(429, "Pay up.", type="insufficient_quota"), "out of credit.*Pay up"),
        (error(402, "Insufficient credits"), "out of credit"),
        (Response(200, {"error": {"code": 402, "message": "Insufficient credits"}}), "out of credit"),
        (faults.bad_key(), "does not accept the key.*Incorrect API key"),
        (error(403, "Forbidden"), "does not accept the key"),
        (error(404, "The model `m` does not exist"), "serves no model 'm'"),
        (error(400, "Unknown parameter: 'top_q'."), "top_q"),
    ],
)
def test_a_lasting_fault_stops_the_run_at_once(client, fault, cause):
    with ModelServer(fault) as server, pytest.raises(RunStopped, match=cause):
        client.ask_many(server, 500, concurrency=4)
    assert len(server.requests) <= 4


@pytest.mark.parametrize(
    ("fault", "tries"), [(faults.context_overflow(), 1), (error(403, "Input was flagged"), 1), (error(500), 3)]
)
def test_a_failed_call_spares_the_others_and_is_not_cached(client, fault, tries):
    with ModelServer(lambda request: fault if request.prompt == "1" else "ok") as server:
        first, failure, last = client.ask_many(server, 3, retries=2)
        assert (first, last, client.models.usage.failed) == ("ok", "ok", 1)
        assert fault.body["error"]["message"] in str(failure)
        assert server.prompts.count("1") == tries
        server.script = "mended"
        assert client.ask_many(server, 3) == ["ok", "mended", "ok"]


@pytest.mark.parametrize("status", [400, 500])
def test_a_server_that_only_fails_stops_the_run(client, status):
    with ModelServer(error(status)) as server, pytest.raises(RunStopped, match="all failed"):
        client.ask_many(server, 5000, retries=0)
    assert len(server.requests) < 100


def test_a_server_that_is_down_stops_the_run(client):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(RunStopped, match="cannot be reached"):
            client.ask(SimpleNamespace(url=f"http://127.0.0.1:{closed.getsockname()[1]}/v1"))


def test_a_silent_server_times_out(client):
    release = threading.Event()
    with ModelServer(lambda request: str(release.wait(10))) as server:
        with pytest.raises(CallFailed, match="--timeout"):
            client.ask(server, timeout=0.2, retries=0)
        release.set()


def test_an_oversized_reply_fails_its_call(client, monkeypatch):
    monkeypatch.setattr(connection, "LONGEST_REPLY", 2**20)
    with ModelServer("x" * 2**21) as server, pytest.raises(CallFailed, match="too large"):
        client.ask(server)
    assert len(server.requests) == 1


def test_only_the_start_of_a_long_error_is_read(client, monkeypatch):
    bodies, wording = [], Fault.__str__
    monkeypatch.setattr(Fault, "__str__", lambda fault: bodies.append(fault.body) or wording(fault))
    with ModelServer(faults.error(400, "x" * 2**22)) as server, pytest.raises(CallFailed, match="HTTP 400"):
        client.ask(server)
    assert {len(body) for body in bodies} == {2**16}


def test_a_reasoning_model_gets_what_it_takes_and_that_is_recorded(client):
    with ModelServer(faults.reasoning_model(lambda request: "ok")) as server:
        assert client.ask_many(server, 10, max_tokens=9, concurrency=1) == ["ok"] * 10
        assert len(server.requests) == 12
        client.ask_many(server, 10, max_tokens=9, budget_calls=0)
    assert [note.split()[0] for note in client.models.adjustments("m")] == ["max_tokens", "temperature"]
    (sent,) = sqlite3.connect(client.cache).execute("SELECT request FROM calls LIMIT 1").fetchone()
    assert json.loads(sent) == {"model": "m", "messages": [user("0")], "max_completion_tokens": 9}


def test_concurrency_backs_off_to_what_the_server_takes(client):
    places = threading.Semaphore(2)

    def narrow(request):
        if not places.acquire(blocking=False):
            return faults.rate_limit()
        time.sleep(0.005)
        places.release()
        return "ok"

    with ModelServer(narrow) as server:
        assert client.ask_many(server, 100, concurrency=32) == ["ok"] * 100
    assert len(server.requests) < 200


def test_retry_after_is_obeyed(client):
    times = []
    with ModelServer(lambda _: times.append(time.monotonic()) or ("ok" if times[1:] else faults.rate_limit(0.3))) as s:
        client.ask(s)
    assert times[1] - times[0] >= 0.3


def test_an_endless_rate_limit_stops_the_run(client):
    with ModelServer(faults.rate_limit()) as server, pytest.raises(RunStopped, match="rate limit"):
        client.ask(server, retries=0)


@pytest.mark.parametrize("rate", [{"requests_per_minute": 1200}, {"tokens_per_minute": 1200 * 24}], ids=str)
def test_rates_per_minute_space_the_calls(client, rate):
    with ModelServer() as server:
        client.ask(server)
        began = time.monotonic()
        client.ask_many(server, 7, max_tokens=20, **rate)
    assert time.monotonic() - began >= 6 * 0.05

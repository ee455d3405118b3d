import asyncio

import pytest

from curate.llm import batches, connection
from curate.llm.cache import CallCache
from curate.llm.chat import assistant, user
from curate.llm.failures import BudgetSpent, CallFailed, RunStopped
from curate.llm.running import run_all
from tests.model_server import ModelServer, context_overflow, error, reasoning_model


def echo(request):
    return f"re {request.prompt}"


def echoes(count):
    return [f"re {n}" for n in range(count)]


def sizes(server):
    return [server.files[batch["input_file_id"]].count(b"\n") for batch in server.batches]


def test_conversations_go_round_by_round(client):
    endings = {}

    async def talk(ask, number):
        first = await ask([user(str(number))])
        endings[number] = (await ask([user(str(number)), assistant(first.text), user(first.text)])).text

    with ModelServer(echo) as server:
        client.run(server, lambda ask: run_all(lambda n: talk(ask, n), range(30), 100), batch=True)
        assert client.ask_many(server, 30) == echoes(30)
    assert endings == {n: f"re re {n}" for n in range(30)}
    assert sizes(server) == [30, 30]
    assert len(server.requests) == 60


@pytest.mark.parametrize("limit", [("MOST_REQUESTS", 4), ("MOST_BYTES", 1200)])
def test_a_round_is_split_at_the_limits(client, monkeypatch, limit):
    monkeypatch.setattr(batches, *limit)
    with ModelServer(echo) as server:
        assert client.ask_many(server, 10, batch=True) == echoes(10)
    assert sorted(sizes(server)) == [2, 4, 4]


def test_what_an_expired_batch_left_goes_into_the_next(client):
    with ModelServer(echo) as server:
        server.batch_endings = ["expired"]
        assert client.ask_many(server, 10, batch=True) == echoes(10)
    assert sizes(server) == [10, 5]


@pytest.mark.parametrize(("ending", "cause"), [("failed", "invalid_file"), ("cancelled", "cancelled")])
def test_a_failed_or_cancelled_batch_stops_the_run_and_loses_nothing(client, ending, cause):
    with ModelServer(echo) as server:
        server.batch_endings = [ending]
        with pytest.raises(RunStopped, match=cause):
            client.ask_many(server, 10, batch=True)
        assert client.ask_many(server, 10, batch=True) == echoes(10)
    assert len(server.requests) == 10


def test_failures_come_from_the_error_file(client):
    with ModelServer(lambda request: context_overflow() if request.prompt == "1" else "ok") as server:
        first, failure, last = client.ask_many(server, 3, batch=True)
    assert (first, last, type(failure)) == ("ok", "ok", CallFailed)
    assert "context size" in str(failure)


def test_a_reply_beyond_the_limit_fails_alone(client, monkeypatch):
    monkeypatch.setattr(connection, "LONGEST_REPLY", 2000)
    with ModelServer(lambda request: "a" * 200_000 if request.prompt == "1" else "ok") as server:
        first, failure, last = client.ask_many(server, 3, batch=True, retries=0)
    assert (first, last, type(failure)) == ("ok", "ok", CallFailed)


def test_a_refused_temperature_is_left_out_of_the_next_round(client):
    with ModelServer(reasoning_model(echo)) as server:
        assert client.ask_many(server, 3, batch=True) == echoes(3)
    assert sizes(server) == [3, 3]


def interrupted(client, server):
    """Stop a run once the server has its batch."""

    async def work(ask):
        calls = asyncio.gather(*(ask([user(str(n))]) for n in range(5)))
        while not (server.batches and server.batches[0]["status"] == "in_progress"):
            await asyncio.sleep(0.01)
        calls.cancel()
        await asyncio.gather(calls, return_exceptions=True)

    server.hold_batches = True
    client.run(server, work, batch=True)
    server.hold_batches = False


@pytest.mark.parametrize("batch", [True, False])
def test_a_restart_picks_up_the_batch(client, batch):
    with ModelServer(echo) as server:
        interrupted(client, server)
        assert client.ask_many(server, 5, batch=batch) == echoes(5)
    assert (sizes(server), len(server.requests)) == ([5], 5)


def test_a_restart_finds_a_batch_whose_id_was_never_stored(client, monkeypatch):
    note = CallCache.open_batch
    monkeypatch.setattr(CallCache, "open_batch", lambda cache, file, batch, calls: note(cache, file, None, calls))
    with ModelServer(echo) as server:
        interrupted(client, server)
        assert client.ask_many(server, 5, batch=True) == echoes(5)
    assert sizes(server) == [5]


def test_a_batch_that_the_server_forgot_is_submitted_again(client):
    with ModelServer(echo) as server:
        interrupted(client, server)
        server.batches.clear()
        with pytest.raises(RunStopped, match="knows no batch"):
            client.ask_many(server, 5, batch=True)
        assert client.ask_many(server, 5, batch=True) == echoes(5)


def test_a_lost_answer_to_any_request_makes_no_second_batch(client):
    seen = set()

    def lose_the_first(method, path, respond):
        response = respond()
        if (method, path) in seen:
            return response
        seen.add((method, path))
        return error(502)

    with ModelServer(echo) as server:
        server.intercept = lose_the_first
        assert client.ask_many(server, 5, batch=True) == echoes(5)
    assert sizes(server) == [5]


def test_a_budget_bounds_the_batch(client):
    with ModelServer(echo) as server, pytest.raises(BudgetSpent):
        client.ask_many(server, 10, batch=True, budget_calls=4)
    assert (sizes(server), client.models.usage.calls) == ([4], 4)


@pytest.mark.parametrize("lacking", ["/files", "/batches"])
def test_a_server_without_the_batch_api_says_so_and_can_still_be_asked(client, lacking):
    with ModelServer() as server:
        server.intercept = lambda method, path, respond: error(404, "Not Found") if lacking in path else respond()
        with pytest.raises(RunStopped, match="Batch API"):
            client.ask(server, batch=True)
        assert client.ask(server).text == "ok"

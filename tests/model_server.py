"""A scripted OpenAI-compatible server on loopback, with the Batch API and the faults of real servers.

    with ModelServer(lambda request: "yes" if "Paris" in request.prompt else "no") as server:
        run("eval", release, "--model", "m", "--base-url", server.url)
    assert len(server.requests) == 3

A script is a function of the `Request`, one answer for every call, or a list of answers to give in turn (the last
one repeats). An answer is a text, a dict (sent as JSON text), or a `Response` from the functions below. A script
runs in the request's own thread, so it may block.
"""

import json
import socket
import threading
import time
from dataclasses import dataclass, field
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    body: dict
    key: str = ""

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def prompt(self):
        """The last message."""
        return self.messages[-1]["content"]

    @property
    def model(self):
        return self.body["model"]

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")


@dataclass
class Response:
    status: int
    body: dict | bytes
    headers: dict = field(default_factory=dict)
    cut: bool = False
    """Close the connection halfway through the body."""
    keep_alive: float = 0
    """Seconds for which white space trickles out before the body."""


def completion(content, finish_reason="stop", usage=(10, 5), **message):
    """`message` takes `refusal`, `reasoning` or `reasoning_content`."""
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **message}}
    body = {"id": "c", "object": "chat.completion", "created": 0, "model": "scripted"}
    body["choices"] = [choice | {"finish_reason": finish_reason}]
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    return Response(200, body)


def truncated(content):
    return completion(content, "length")


def refusal(text="I cannot help with that."):
    return completion(None, refusal=text)


def error(status, message="The server had an error.", headers=None, **fields):
    return Response(status, {"error": {"message": message, **fields}}, headers or {})


def rate_limit(retry_after=0):
    return error(429, "Rate limit reached.", {"Retry-After": str(retry_after)}, code="rate_limit_exceeded")


def empty_account():
    return error(429, "You exceeded your current quota.", code="insufficient_quota")


def bad_key(key=""):
    return error(401, f"Incorrect API key provided: {key}", code="invalid_api_key")


def context_overflow():
    return error(400, "The request exceeds the available context size.", type="exceed_context_size_error")


def dropped():
    return Response(200, completion("lost").body, cut=True)


def reasoning_model(script):
    """Wrap a script in a model that refuses `max_tokens`, and any temperature but 1."""

    def answer(request):
        if "max_tokens" in request.body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if request.body.get("temperature", 1) != 1:
            return error(400, "Unsupported value: 'temperature' does not support 0 with this model.")
        return script(request)

    return answer


def without_structured_output(script):
    return lambda request: error(400, "response_format is not supported.") if request.schema else script(request)


class ModelServer:
    """`requests` has every chat request so far, batched ones too.

    Batches end as `batch_endings` says, in turn, and then as `completed`. An `expired` or `cancelled` one answers
    only its first half. While `hold_batches` is set, they stay in progress. `intercept(method, path, respond)` can
    replace the answer to any request.
    """

    def __init__(self, script="ok", *, record=True):
        self.script = script
        self.requests = []
        self.most_at_once = 0
        self.batches = []
        self.batch_endings = []
        self.hold_batches = False
        self.most_enqueued = 10**9
        self.intercept = lambda method, path, respond: respond()
        self.files = {}
        self._record = record
        self._count = self._at_once = 0
        self._lock = threading.Lock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._http.shutdown()
        self._http.server_close()

    @property
    def prompts(self):
        return [request.prompt for request in self.requests]

    def route(self, method, path, headers, body):
        match method, path.partition("?")[0].split("/")[1:]:
            case "POST", ["v1", "chat", "completions"]:
                return self._chat(Request(json.loads(body), headers.get("Authorization", "").removeprefix("Bearer ")))
            case "POST", ["v1", "files"]:
                form = BytesParser().parsebytes(f"Content-Type: {headers['Content-Type']}\r\n\r\n".encode() + body)
                (upload,) = (part for part in form.get_payload() if part.get_filename())
                return Response(200, {"id": self._keep(upload.get_payload(decode=True))})
            case "GET", ["v1", "files", file, "content"] if file in self.files:
                return Response(200, self.files[file])
            case "POST", ["v1", "batches"]:
                with self._lock:
                    batch = json.loads(body) | {"id": f"batch_{len(self.batches)}", "status": "validating"}
                    self.batches.append(batch)
                return Response(200, batch)
            case "GET", ["v1", "batches"]:
                return Response(200, {"data": self.batches[::-1], "has_more": False})
            case "GET", ["v1", "batches", name] if found := [b for b in self.batches if b["id"] == name]:
                return Response(200, self._advance(found[0]))
        return Response(404, b"<html>Not Found</html>")

    def _chat(self, request):
        with self._lock:
            turn, self._count, self._at_once = self._count, self._count + 1, self._at_once + 1
            self.most_at_once = max(self.most_at_once, self._at_once)
            if self._record:
                self.requests.append(request)
        try:
            answer = self.script[min(turn, len(self.script) - 1)] if isinstance(self.script, list) else self.script
            answer = answer(request) if callable(answer) else answer
        finally:
            with self._lock:
                self._at_once -= 1
        if isinstance(answer, Response):
            return answer
        return completion(answer if isinstance(answer, str) else json.dumps(answer))

    def _keep(self, content):
        with self._lock:
            self.files[name := f"file_{len(self.files)}"] = content
        return name

    def _advance(self, batch):
        if batch["status"] == "validating":
            batch["status"] = "in_progress"
        elif batch["status"] == "in_progress" and not self.hold_batches:
            batch["status"] = "finalizing"
        elif batch["status"] == "finalizing":
            self._finish(batch, self.batch_endings.pop(0) if self.batch_endings else "completed")
        return batch

    def _finish(self, batch, ending):
        batch["status"] = ending
        calls = [json.loads(line) for line in self.files[batch["input_file_id"]].splitlines()]
        if ending == "failed" or len(calls) > self.most_enqueued:
            code = "invalid_file" if ending == "failed" else "token_limit_exceeded"
            batch |= {"status": "failed", "errors": {"data": [{"code": code, "message": "The batch is refused."}]}}
            return
        reached = len(calls) if ending == "completed" else len(calls) // 2
        results = {"output_file_id": [], "error_file_id": []}
        for number, call in enumerate(calls):
            result = {"custom_id": call["custom_id"], "response": None, "error": {"code": f"batch_{ending}"}}
            if number < reached:
                response = self._chat(Request(call["body"]))
                result |= {"response": {"status_code": response.status, "body": response.body}, "error": None}
            succeeded = number < reached and response.status == 200
            results["output_file_id" if succeeded else "error_file_id"].append(json.dumps(result) + "\n")
        batch |= {name: self._keep("".join(reversed(lines)).encode()) for name, lines in results.items() if lines}


class _Server(ThreadingHTTPServer):
    request_queue_size = 512


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # clients time out and are killed
            self.close_connection = True

    def do_POST(self):
        owner, length = self.server.owner, int(self.headers.get("Content-Length", 0))
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionError
        response = owner.intercept(
            self.command, self.path, lambda: owner.route(self.command, self.path, self.headers, body)
        )
        content = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        spaces = int(response.keep_alive * 20)
        headers = {"Content-Type": "application/json", "Content-Length": spaces + len(content), **response.headers}
        head = f"HTTP/1.1 {response.status} -\r\n" + "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        start = f"{head}\r\n".encode()
        for _ in range(spaces):
            self.wfile.write(start + b" ")
            start = b""
            time.sleep(0.05)
        self.wfile.write(start + (content[: len(content) // 2] if response.cut else content))
        if response.cut:
            self.connection.shutdown(socket.SHUT_RDWR)
            self.close_connection = True

    do_GET = do_POST

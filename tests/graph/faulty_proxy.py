"""A loopback proxy in front of a real endpoint, which answers as Wikidata and QLever do when things go wrong."""

import gzip
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlencode, urlsplit
from urllib.request import Request, urlopen

PAGE = b"<html><body><h1>Too Many Requests</h1></body></html>"
WIKIMEDIA_PAGE = (
    b"<!DOCTYPE html><html><style>"
    + b"* { margin: 0; } " * 400
    + b"</style><h1>Error</h1><p>"
    + b"Please try again later. " * 20
    + b"</p><code>429, one query a minute during the outage</code></html>"
)


@dataclass
class Answer:
    status: int
    body: bytes
    headers: dict = field(default_factory=dict)


# Each turns the real reply's body into what is sent instead. None closes the connection.
TIME_OUTS = {
    "Blazegraph's 500": lambda _: Answer(500, b"SPARQL-QUERY: queryStr=...\njava.util.concurrent.TimeoutException"),
    "Blazegraph's short 200": lambda body: Answer(200, body[:-9] + b"SPARQL-QUERY: queryStr=SELECT\n\tat com.bigdata"),
    "QLever's 429": lambda _: Answer(429, b'{"exception": "Operation timed out. Last operation: Join"}'),
    "QLever's short 200": lambda body: Answer(200, body[:-9] + b"\n !!!!>># An error has occurred"),
    "a gateway's 504": lambda _: Answer(504, PAGE),
}
OUT_OF_MEMORY = Answer(500, b'{"query": "SELECT", "exception": "Tried to allocate 9 GB, but only 2 GB were available"}')
PASSING = {
    "throttling": lambda _: Answer(429, PAGE, {"Retry-After": "30"}),
    "throttling with no wait": lambda _: Answer(429, PAGE, {"Retry-After": "0"}),
    "overload": lambda _: Answer(503, b"Service Unavailable"),
    "a body cut off": lambda body: Answer(200, body[:-9], {"Content-Length": str(len(body))}),
    "a compressed body cut off": lambda body: Answer(200, gzip.compress(body)[:-20], {"Content-Encoding": "gzip"}),
    "a dropped connection": lambda _: None,
}


class FaultyProxy(ThreadingHTTPServer):
    """`fault(number, query)` gives one of the functions above, or None to pass the reply on."""

    def __init__(self, upstream, fault=lambda number, query: None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.fault = upstream, fault
        self.url = f"http://127.0.0.1:{self.server_port}/sparql"
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(urlsplit(self.path).query)

    def do_POST(self):
        self.answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def answer(self, form):
        [query] = parse_qs(form)["query"]
        self.server.requests.append((self.command, self.headers, query))
        request = Request(
            self.server.upstream, urlencode({"query": query}).encode(), {"Accept": self.headers["Accept"]}
        )
        with urlopen(request) as response:
            body = response.read()
        fault = self.server.fault(len(self.server.requests), query)
        answer = fault(body) if fault else Answer(200, gzip.compress(body), {"Content-Encoding": "gzip"})
        if answer:
            self.send_response(answer.status)
            for name, value in ({"Content-Length": str(len(answer.body))} | answer.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.body)

    def log_message(self, *_):
        pass

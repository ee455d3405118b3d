"""A server of its own, behind a proxy at loopback, which is stopped and started while someone works."""

import json
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.commands import run
from tests.review.browsing import visiting
from tests.review.conftest import free_port, serving
from tests.review.samples import REAL, WHY, reworded, rule
from tests.review.studios import ANA, PASSWORD, add, entry, latest, ledger

pytestmark = REAL


@contextmanager
def proxy_to(port):
    """Yields its address. Like nginx by default, it puts the server's own address in `Host`."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: value for name, value in self.headers.items() if name.lower() != "host"}
            try:
                with closing(HTTPConnection("127.0.0.1", port)) as server:
                    server.request(self.command, self.path, body, headers)
                    reply = server.getresponse()
                    content = reply.read()
            except OSError:
                return self.send_error(502)
            self.send_response(reply.status)
            for name, value in reply.getheaders():
                if name.lower() not in ("connection", "transfer-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            return self.wfile.write(content)

        do_GET = do_POST = do_PATCH = do_DELETE = forward

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://localhost:{proxy.server_port}"
        finally:
            proxy.shutdown()


def test_a_reviewer_works_through_the_public_address_and_across_a_restart(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    ids, port, edit = add(rule(1), rule(2)), free_port(), reworded("seen")["wording"]
    with proxy_to(port) as public, visiting(public) as visitor:  # whose browser reaches no other address
        page = visitor.page
        with serving(tmp_path, "--public-url", public, port=port):
            invitation = run("review", "invite").out.strip()
            page.goto(invitation)
            page.fill("input[name=email]", ANA)
            page.fill("input[name=password]", PASSWORD)
            page.select_option("select[name=how_find_us]", index=1)
            page.press("input[name=password]", "Enter")
            page.wait_for_url(lambda url: "signup" not in url)

            (project,) = run("review", "push", "--reviewers", 1, "--json").json["projects"]
            assert invitation.startswith(f"{public}/") and project["url"].startswith(f"{public}/")
            visitor.open_queue(project["url"])
            first, second = ids if rule(1).content.text in visitor.text() else reversed(ids)
            visitor.press("4y")
            visitor.type("reason", WHY)
            visitor.submit("through-a-proxy")
            page.locator(".large").get_by_text(entry(second).item.content.text).wait_for()
            with visitor.draft_saved("has seen"):
                visitor.press("5y")
                visitor.type("wording", edit)
                page.keyboard.press("Shift+Enter")
            login = (tmp_path / "curate" / "label-studio.json").read_text()

        assert "Nothing is lost" in run("review", "pull", code=1).err
        assert run("review", "status", "--json").json["projects"] == [project]

        with serving(tmp_path, "--public-url", public, port=port):
            assert json.loads((tmp_path / "curate" / "label-studio.json").read_text()) == json.loads(login)
            assert run("review", "invite").out.strip() == invitation
            assert run("review", "push", "--json").json["tasks"] == 0
            assert entry(first).accepted_by == 1
            visitor.reload()  # still logged in
            assert visitor.choice("Necessarily true").is_checked() and edit in visitor.text()
            visitor.type("reason", WHY)
            visitor.submit("after-a-restart")
            run("review", "pull")
    assert (latest(second).item.content.text, latest(second).accepted_by, len(ledger().projects)) == (edit, 1, 1)

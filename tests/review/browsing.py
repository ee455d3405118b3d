"""Someone at Label Studio in a real browser. Set CURATE_TEST_SCREENSHOTS to a folder to keep what they saw."""

import os
from contextlib import contextmanager
from pathlib import Path

from tests.browser import open_page
from tests.review.studios import PASSWORD

FORM = ".lsf-main-content"
GUIDELINES = "Ctrl+Enter submits"


@contextmanager
def visiting(url):
    with open_page(1440, 1100) as page:
        page.set_default_timeout(120_000)
        # Label Studio answers /heidi-tips by calling GitHub.
        page.route(lambda asked: not asked.startswith(f"{url}/") or "heidi-tips" in asked, lambda route: route.abort())
        yield Visitor(page, url)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def log_in(self, email, password=PASSWORD):
        self.page.goto(f"{self.url}/user/login/")
        self.page.fill("input[name=email]", email)
        self.page.fill("input[name=password]", password)
        self.page.press("input[name=password]", "Enter")
        self.page.wait_for_url(lambda url: "login" not in url)

    def open_queue(self, project_url):
        """As by Label All Tasks. Returns the guidelines, which open first."""
        self.page.goto(f"{project_url}?labeling=1")
        return self._close_guidelines()

    def open_queue_of(self, seat):
        return self.open_queue(f"{self.url}/projects/{seat.project}/data")

    def reload(self):
        self.page.reload()
        self._close_guidelines()

    def _close_guidelines(self):
        self.page.get_by_text(GUIDELINES).wait_for()
        self.page.locator(FORM).wait_for()
        guidelines = self.page.inner_text(".guidelines")
        self.photograph("guidelines")
        self.page.keyboard.press("Escape")
        self.page.get_by_text(GUIDELINES).wait_for(state="hidden")
        return guidelines

    def text(self):
        return self.page.inner_text(FORM)

    def press(self, keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choice(self, value):
        return self.page.locator(f'{FORM} input[name="{value}"]')

    def tick(self, box):
        self.page.locator(f".editable:has(textarea[name={box}]) input[name=Edit]").check()

    def type(self, box, text):
        """Into a box of the form, after a tick on its Edit if it has one."""
        if self.page.locator(f".editable textarea[name={box}]").count():
            self.tick(box)
        self.page.fill(f"textarea[name={box}]", text)

    def draft_saved(self, holding):
        """Around the actions whose draft is awaited: Label Studio saves one every five seconds."""
        return self.page.expect_response(
            lambda reply: "draft" in reply.url and holding in (reply.request.post_data or "")
        )

    def submit(self, name=None):
        self.page.locator(FORM).click(position={"x": 3, "y": 3})
        if name:
            self.photograph(name)
        with self.page.expect_response(lambda reply: "/annotations" in reply.url and reply.request.method == "POST"):
            self.page.keyboard.press("Control+Enter")

    def photograph(self, name):
        if folder := os.environ.get("CURATE_TEST_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"))

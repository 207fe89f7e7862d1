"""Phones for tests: real Chromium at phone size, reaching a server on loopback by a made-up name.

Loopback itself is a secure context and a home network is not. By the made-up name, the page is not either.
"""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

NAME = "table.test"


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "These tests need Chromium on the PATH: apt install chromium"
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])
        yield browser
        browser.close()


class Phone:
    """One player's phone. Actions wait for their control to appear; the properties read what is there now."""

    def __init__(self, browser, url):
        self.url = f"http://{NAME}:{urlsplit(url).port}/"
        size = {"width": 390, "height": 844}
        self.page = browser.new_context(viewport=size, is_mobile=True, has_touch=True).new_page()
        self.page.set_default_timeout(15_000)
        self.received = []  # every live message, as sent
        self.errors = []  # uncaught exceptions, and whatever the page's security policy blocked
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._on_frame))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._on_console)

    def _on_frame(self, frame):
        self.received.append(frame)

    def _on_console(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def scan(self, code):
        """Open what the QR code holds."""
        self.page.goto(f"{self.url}#{code}")

    def type_code(self, code):
        self.page.goto(self.url)
        self.page.get_by_label("Type the code").fill(code)
        self.press("Join the table")

    def pick(self, seat):
        self.press(seat)
        self.page.locator("#play").wait_for()

    def join(self, code, seat):
        self.scan(code)
        self.pick(seat)
        return self

    def reload(self):
        self.page.reload()
        self.page.locator("#play").wait_for()

    def press(self, label):
        """Any button: a card to lay, "Thank you", "Hint"."""
        self.page.get_by_role("button", name=label, exact=True).tap()

    def choose(self, label):
        self.page.get_by_label(label, exact=True).tap()

    def ask(self, player, card, please=True):
        self.choose(card)
        self.choose(player)
        self.page.get_by_label("Say please").set_checked(please)
        self.press("Ask")

    def sees(self, text, where="body"):
        """Wait for text, anywhere or in "#turn", "#said", "#hand", "#buttons", "#table" or "#notice"."""
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True, timeout=15_000)

    def _texts(self, selector):
        return self.page.locator(f"{selector}:visible").all_text_contents()

    @property
    def turn(self):
        return self.page.locator("#turn").text_content()

    @property
    def hand(self):
        return self._texts("#hand li")

    @property
    def lines(self):
        return self._texts("#said p")

    @property
    def buttons(self):
        return self._texts("#buttons button")

    @property
    def askable(self):
        """The cards that the ask form offers; none while it is away."""
        return self._texts("#wanted label")

    @property
    def players(self):
        return self._texts("#players label")

    def violations(self):
        """What axe-core finds wrong with the screen now showing."""
        found = Axe().run(self.page).response["violations"]
        return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found]

    def screenshot(self, path):
        self.page.screenshot(path=path, full_page=True)

    def close(self):
        self.page.context.close()

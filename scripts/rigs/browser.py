"""Phones and a television: real Chromium, reaching a server on loopback by a made-up name.

Loopback itself is a secure context and a home network is not. By the made-up name, the page is not either.
"""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

NAME = "table.test"
PATIENCE = 20_000  # milliseconds
HURRY = "document.querySelector('#large-sight > *')?.click(); document.body.classList.remove('settling')"


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "This needs Chromium on the PATH: apt install chromium"
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[rules, "--no-proxy-server"])
        yield browser
        browser.close()


class Page:
    """Actions wait for their control to appear; the properties read what is there now."""

    path = ""

    def __init__(self, browser, url, size, **device):
        self.url = f"http://{NAME}:{urlsplit(url).port}/{self.path}"
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = browser.new_context(viewport=viewport, has_touch=True, **device).new_page()
        self.page.set_default_timeout(PATIENCE)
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
        return self

    def type_code(self, code):
        self.page.goto(self.url)
        self.page.get_by_label("Type the code").fill(code)
        self.page.locator("#door button").tap()

    def reload(self):
        self.page.reload()
        self.page.locator("#play").wait_for()

    def sees(self, text, where="body"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True, timeout=PATIENCE)

    def names(self, selector):
        """What a screen reader calls each of these that is showing."""
        return self.page.locator(f"{selector}:visible").evaluate_all(
            "(all) => all.map((one) => one.ariaLabel ?? one.alt ?? one.textContent)"
        )

    @property
    def turn(self):
        return self.page.locator("#turn").text_content()

    @property
    def lines(self):
        return self.names("#said p")

    def violations(self):
        """What axe-core finds wrong with the screen now showing."""
        found = Axe().run(self.page).response["violations"]
        return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found]

    def overflowing(self):
        """The parts that would have to be scrolled, but for the log and the list of lesser things."""
        return self.page.locator("html, .sheet:not(#more), .groups, .shown, #seats, #dock").evaluate_all(
            """(all) => all
                .filter((x) => x.scrollHeight > x.clientHeight + 1 || x.scrollWidth > x.clientWidth + 1)
                .map((x) => x.id || x.className || x.tagName)"""
        )

    def style(self, selector, name):
        """The values that a CSS property has among these."""
        script = "(all, name) => all.map((one) => getComputedStyle(one).getPropertyValue(name))"
        return set(self.page.locator(selector).evaluate_all(script, name))

    def cut_short(self):
        """The names and headings of which some part is hidden."""
        return self.page.locator(".name:visible, #turn").evaluate_all(
            """(all) => all
                .filter((x) => x.scrollWidth > x.clientWidth + 1 || x.scrollHeight > x.clientHeight + 2)
                .map((x) => x.textContent)"""
        )

    def broken_pictures(self):
        return self.page.evaluate("""async () => {
            const images = [...document.images];
            await Promise.allSettled(images.map((x) => x.decode()));
            return images.filter((x) => x.complete && !x.naturalWidth).map((x) => x.src);
        }""")

    def close(self):
        self.page.context.close()


class Television(Page):
    path = "table"

    def __init__(self, browser, url, size=(1280, 720), **device):
        super().__init__(browser, url, size, **device)


class Phone(Page):
    def __init__(self, browser, url, size=(360, 640), **device):
        super().__init__(browser, url, size, is_mobile=True, **device)

    def pick(self, seat):
        self.press(seat)
        self.page.locator("#play").wait_for()

    def join(self, code, seat):
        self.scan(code).pick(seat)
        return self

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True).first

    def press(self, *labels):
        """Any buttons, in turn. It waits for neither a picture to go nor the guard against a double tap."""
        for label in labels:
            self.button(label).wait_for()
            self.page.evaluate(HURRY)
            self.button(label).tap()

    def ask(self, player, card, please=True):
        """By whichever steps the page offers. `player` may be a function that chooses from the names."""
        self.press(f"Ask for {card}")
        if players := self.names("#players button"):
            self.press(player(players) if callable(player) else player)
        if self.names("#please"):
            self.press("Please" if please else "No please")

    @property
    def hand(self):
        return self.names("#hand .card:not(.ghost)")

    @property
    def buttons(self):
        return self.names("#buttons button")

    @property
    def askable(self):
        return [label.removeprefix("Ask for ") for label in self.names("#hand .wanted")]

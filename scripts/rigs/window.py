"""The real program with the table's screen open on its own computer, and someone who only clicks."""

import json
import os
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from playwright.sync_api import expect

from .browser import PATIENCE
from .room import until

NOTE = "import sys; open(sys.argv[1], 'a').write(sys.argv[2] + chr(10))"


@contextmanager
def stand_in_browser(folder):
    """It only notes the address that it is asked to open. Gives a way to wait for the latest."""
    noted, program = Path(folder, "opened"), Path(folder, "browser")
    noted.touch()
    program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-c", NOTE, str(noted)])} "$1"\n')
    program.chmod(0o755)

    def opened(count=1):
        return until(lambda: noted.read_text().splitlines()[count - 1 :], 30, "a page to be opened")[-1]

    with mock.patch.dict(os.environ, BROWSER=str(program)):
        yield opened


class Window:
    def __init__(self, browser, url, size=(1280, 720)):
        self.page = browser.new_context(viewport={"width": size[0], "height": size[1]}).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.received, self.errors = [], []
        self.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda x: self.received.append(x))
        )
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda x: self.errors.append(x.text) if "Security Policy" in x.text else None)
        self.page.goto(url)

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def sees(self, words, where="main"):
        expect(self.page.locator(where)).to_contain_text(words, timeout=PATIENCE)

    def seat(self, *names):
        for place, name in enumerate(names, 1):
            self.page.get_by_label(f"Player {place}’s name").fill(name)
        self.click("That’s everyone")

    def move_on(self, act):
        """Does something, and waits for the host to await something else."""

        def prompt():
            self.page.wait_for_timeout(20)  # messages are taken in only during a call
            return next(
                x["page"].get("prompt") for x in map(json.loads, reversed(self.received)) if "page" in x
            )

        before = prompt()
        act()
        until(lambda: prompt() != before, what="the host's answer")

    def ask_or_answer(self, game, chance):
        """One go at Happy Families. She mostly asks whoever has the card, so that the game is short."""
        if game.awaits != "move":
            self.move_on(self.page.locator("#buttons button").first.click)
            return
        self.click("Pick a card")
        self.page.locator(".wanted").first.wait_for()
        wanted = chance.choice(self.page.locator(".wanted").all())
        words = wanted.get_attribute("aria-label").lower().split()
        wanted.click()
        if self.page.locator("#asking-title").inner_text().startswith("Who"):
            players = self.page.locator("#asking-choices .name").all_inner_texts()
            held = {x: [{*card} for card in game.table.hand(x)] for x in players}
            holders = [x for x in players if any(card <= {*words} for card in held[x])]
            whom = chance.choice(holders if holders and chance.random() < 0.8 else players)
            self.page.locator("#asking").get_by_role("button", name=whom).click()
        self.move_on(self.page.get_by_role("button", name="Please", exact=True).click)

    @property
    def hand(self):
        """The cards that are drawn as held."""
        held = self.page.locator("#hand .card:not(.ghost)")
        return held.evaluate_all("cards => cards.map(x => x.ariaLabel ?? x.firstChild.alt)")

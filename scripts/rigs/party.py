"""The real program with its pages open, and players who use nothing but their phones."""

import json
import re
import subprocess
import threading
import time
from contextlib import suppress

from .browser import PATIENCE, Phone, Television
from .command import VOICEGAME


class Program:
    """Runs with `--json`, so that whoever drives it knows every hand."""

    def __init__(self, *arguments):
        command = [VOICEGAME, *map(str, arguments), "--json", "--phones-address", "127.0.0.1:0"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.feed = [json.loads(self._process.stdout.readline())]
        self._reader = threading.Thread(target=lambda: [*map(self._note, self._process.stdout)], daemon=True)
        self._reader.start()
        url, code = re.search(r"go to (http://[\d.:]+)\S* and give the code ([\d ]+)", self.said).groups()
        self.url, self.code = url, code.replace(" ", "")

    def _note(self, line):
        self.feed.append(json.loads(line))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(BrokenPipeError):
            self._process.stdin.write("quit\n")
            self._process.stdin.close()
        try:
            assert self._process.wait(timeout=20) == 0
        finally:
            self._process.kill()
            self._reader.join()
            self._process.stdout.close()

    @property
    def now(self):
        return self.feed[-1]

    @property
    def said(self):
        """To the whole table."""
        return " ".join(x["text"] for line in self.feed for x in line["said"] if not x["to"])

    def after(self, act, *arguments):
        """Does something that the host answers, and waits for that."""
        told, deadline = len(self.feed), time.monotonic() + PATIENCE / 1000
        act(*arguments)
        while len(self.feed) == told:
            assert time.monotonic() < deadline, f"no answer to {arguments}"
            time.sleep(0.01)

    def type(self, *lines):
        for line in lines:
            self.after(lambda text: print(text, file=self._process.stdin, flush=True), line)


class Party:
    def __init__(self, browser, program, seats, **device):
        self.program = program
        self.table = Television(browser, program.url, **device).scan(program.code)
        self.phones = {seat: Phone(browser, program.url, **device) for seat in seats}
        for seat, phone in self.phones.items():
            program.after(phone.join, program.code, seat)

    @property
    def pages(self):
        return {"table": self.table, **self.phones}

    def catch_up(self):
        """Until every page has had the host's last words to the table."""
        said = [x["text"] for line in self.program.feed for x in line["said"] if not x["to"]]
        for page in self.pages.values():
            page.sees(said[-1], "#said")

    def play(self, chance, misses=0.3):
        """One touch or ask, by whoever has the turn."""
        now, after = self.program.now, self.program.after
        seat, phone = now["turn"], self.phones[now["turn"]]
        if now["awaits"] != "move":
            after(phone.press, {"thanks": "Thank you", "yes-no": "Yes"}[now["awaits"]])
            return
        phone.page.wait_for_function("() => !document.querySelector('#buttons [src$=thanks]')")
        self.catch_up()
        phone.page.locator(".wanted, .fits").first.wait_for()
        if lays := phone.names("#hand .fits"):
            after(phone.press, chance.choice(lays))
            return
        card = chance.choice(phone.askable)
        words = set(re.findall(r"\w+", card.lower().replace("'s", ""))) - {"the"}
        held = {x: now["hands"][x] or [f"{name} family" for name in now["sets"][x]] for x in now["hands"]}

        def whom(players):
            holders = [
                x for x in players if x != seat and any(set(name.split()) == words for name in held[x])
            ]
            return chance.choice(holders if holders and chance.random() > misses else players)

        after(phone.ask, whom, card)

    def close(self):
        for page in self.pages.values():
            page.close()

"""The loop's side of the table's screen on this computer: when it opens, and what its clicks do."""

import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..audio.notices import Fault
from ..errors import BadInput
from ..games.cards import Pack
from ..games.catalogue import GAMES
from ..host.evening import Evening
from ..host.host import Host
from ..host.news import Moved, OpenWindow, Quit
from ..host.said import Reply
from ..host.setup import choices
from ..host.table.settings import Length
from ..host.views import window
from ..host.views.captions import Captions
from ..host.views.screen import Json
from ..language.wording import Line, paragraphs
from ..packs import decks, sheets
from ..phones.messages import Command, FromWindow, Move, OwnList, Peek, People
from . import browser
from .web import Web

if TYPE_CHECKING:  # most evenings need no server
    from subprocess import Popen

    from ..phones.window import WindowServer

OPENS_WITHIN = 30.0  # seconds
RELOADS_WITHIN = 4.0


class Window:
    def __init__(
        self, host: Host, web: Web, post: Callable[[object], object], hears: bool, missing: Sequence[str]
    ) -> None:
        """`missing` says why any of the sound equipment would not open."""
        self._host, self._evening, self._web, self._post = host, host.evening, web, post
        self._front_door = (
            host.evening.plan.window
        )  # there may be no terminal in sight, so it ends with the page
        self._microphone, self._missing = "listening" if hears else "off", missing
        self._captions = Captions(host.evening)
        self._server: WindowServer | None = None
        self._hung: tuple[str, Pack] | None = None
        self._opening: tuple[str, Popen[bytes] | None, float] | None = None  # its address, by what, and when
        self._watched_at: float | None = None
        self._peeking: str | None = None
        self._told: dict[str, str] = {}  # the latest private line for each seat
        self._list: Json | None = None  # what was read from the table's own
        self._packs: dict[str, Pack] = {}  # to print, by game

    @property
    def in_use(self) -> bool:
        return self._opening is not None or self._watched_at is not None

    def open(self, reply: Reply, first: bool) -> tuple[Line, ...]:
        """If the table has asked for it. Returns what to say of that."""
        from_the_start = first and self._front_door
        if not (from_the_start or OpenWindow() in reply.news):
            return ()
        if self._server and self._server.watched:
            return self._host.notice("window.open-already").lines
        from ..phones.window import WindowServer

        self._server = self._server or WindowServer(self._post, self._print)
        self._evening.choose(window=True)
        url = self._server.invitation()
        self._opening, self._watched_at = (url, browser.open_page(url), time.monotonic()), None
        return () if from_the_start or not self._opening[1] else self._host.notice("window.opening").lines

    def take(self, click: FromWindow) -> Reply:
        host, seat = self._host, window.player(self._evening)
        match click:
            case Command(text) if self._evening.match and [text] == self._evening.labels("finish"):
                return host.touched(seat or self._evening.people[0], text, host.prompt)  # so that it checks
            case Command(text, prompt) if prompt in (None, host.prompt):
                return host.typed(text)
            case Move(text, prompt) if seat and prompt == host.prompt:
                return host.touched(seat, text, prompt)
            case People():
                return self._seat(click)
            case OwnList():
                return self._read(click)
            case Peek(looking):
                self._peeking = seat if looking else None
        self._show()
        return Reply(heeded=False)

    def note(self, fault: Fault) -> None:
        if fault.part == "microphone":
            self._microphone = "listening" if fault.state == "back" else fault.state

    def tick(self, level: int) -> Reply | None:
        """Time has passed. `level` is the microphone's."""
        if not (server := self._server):
            return None
        now = time.monotonic()
        server.show_level(level)
        if level and self._microphone == "silent":
            self._microphone = "listening"
            self._show()
        if server.watched:
            self._opening, self._watched_at = None, now
            self._evening.choose(window=True)
        elif self._opening:
            url, opener, since = self._opening
            if not opener or opener.poll() or now - since > OPENS_WITHIN:
                self._opening = None
                print(url, file=sys.stderr, flush=True)
                return self._host.notice("window.no-browser")
        elif self._watched_at is not None and now - self._watched_at > RELOADS_WITHIN:
            self._watched_at = None
            return self._host.react(self._closed)
        return None

    def send(self, reply: Reply) -> None:
        if not self._server:
            return
        self._captions.note(reply)
        if not self._evening.match or any(isinstance(news, Moved) for news in reply.news):
            self._told.clear()  # a hand that was read out has changed
        for line in paragraphs([line for line in reply.lines if line.to]):
            self._told[line.to or ""] = line.written
        if self._peeking != window.player(self._evening):  # the next player must ask for herself
            self._peeking = None
        self._show()

    def close(self) -> None:
        if not self._server:
            return
        evening, phrase = self._evening, self._evening.wording.uncounted().phrase
        saved = evening.match and not evening.game.over and self._host.saving
        closed = phrase("window.saved" if saved else "phones.closed")
        scene = {"game": phrase("phones.no-game"), "heading": phrase("phones.goodbye"), "closed": closed}
        self._server.show({"scene": scene})
        self._server.close()

    def _closed(self, evening: Evening) -> None:
        evening.choose(window=False)
        evening.say("window.closed-for-good" if self._front_door else "window.closed")
        evening.tell(*[Quit()] * self._front_door)

    def _seat(self, people: People) -> Reply:
        names = [" ".join(name.split()) for name, _ in people.faces]
        faces = {name: face for name, (_, face) in zip(names, people.faces, strict=True)}
        chosen = {"bots": people.bots, "length": people.length and Length(people.length)}
        chosen = {key: value for key, value in chosen.items() if value is not None}
        return self._host.react(lambda evening: choices.fill_in(evening, names, faces, **chosen))

    def _read(self, given: OwnList) -> Reply:
        text = None
        try:
            if given.game not in GAMES:
                raise BadInput(f"There is no game called {given.game!r}.")
            read = decks.reading_of(given.game, text := sheets.text_of(given.data))
            pack = read.pack.without(given.without)
            self._packs[given.game] = pack
            self._list = {
                "text": text,
                "account": read.account(),
                "names": [x.name for x in read.pack.families],
            }
            if given.use:
                self._list = None
                return self._host.react(
                    partial(choices.use_list, game=given.game, pack=pack, spare=read.spare)
                )
        except BadInput as error:
            self._list = {"text": text, "account": [str(error)], "names": []}
        self._show()
        return Reply(heeded=False)

    def _print(self, game: str, paper: str, backs: bool, large_print: bool) -> bytes:
        """On the server's thread."""
        from ..printing.pages import print_pack

        if game not in GAMES:
            raise BadInput(f"There is no game called {game!r}.")
        with tempfile.TemporaryDirectory(prefix="voicegame-") as folder:
            pack = self._packs.get(game) or self._evening.plan.pack(game)
            print_pack(game, pack, pdf := Path(folder, "pack.pdf"), paper, backs, large_print)
            return pdf.read_bytes()

    def _show(self) -> None:
        from . import page_pictures

        evening, server = self._evening, self._server
        assert server
        hung = (evening.game.name, evening.game.pack) if evening.match else ("", Pack((), ""))
        if hung != self._hung:
            self._hung = hung
            server.hang({**page_pictures.pictures(*hung), "square": self._web.square})
        page = window.page(evening, self._host.prompt, self._peeking)
        if page["own"] and self._peeking:
            page["own"]["told"] = self._told.get(self._peeking, "")
        state = "paused" if evening.dialogue.paused and self._microphone == "listening" else self._microphone
        words = " ".join([evening.wording.uncounted().phrase(f"window.{state}"), *self._missing])
        microphone = {"working": state in ("listening", "paused"), "words": words}
        more = {"microphone": microphone, "list": self._list, "join": self._web.join}
        server.show(self._captions.page(self._captions.scene()) | page | more)

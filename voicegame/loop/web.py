"""The loop's side of the phones and the table's screen: when they open, and what each is sent."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

import click

from ..errors import BadInput, Trouble
from ..games.cards import Pack
from ..games.match import Match
from ..host import courtesy
from ..host.commands.phones import Invitations, invitations
from ..host.host import Host
from ..host.news import FreeSeat, Say
from ..host.said import Reply
from ..host.views import phone, screen
from ..host.views.captions import Captions
from ..language.wording import Line, paragraphs
from ..phones.messages import FromPhone, Joined, Sitting, Touch
from ..store import sittings

if TYPE_CHECKING:  # most evenings need no server
    from ..phones.server import Phones

JOIN_WITHIN = 60.0
CARD_LANDS = 1.5  # seconds in which a page shows a hand-over, before the time for thanks

Seats = Mapping[str, Sequence[str]]  # the people in each, in seating order


class Web:
    def __init__(
        self, host: Host, post: Callable[[object], object], address: str | None, qr: bool, saved: Match | None
    ) -> None:
        """`qr`: print the square to scan. `saved` is the game that may be resumed."""
        self._host, self._evening, self._captions = host, host.evening, Captions(host.evening)
        self._post, self._address, self._qr, self._saved = post, address, qr, saved
        self.server: Phones | None = None
        self.playable = False  # phones have been invited, so a move may come by touch
        self._invited: float | None = None  # when, until one joins
        self._seats: Seats = {}
        self._names: dict[str, str] = {}  # what the phones know each seat as
        self._others: dict[str, str] = {}  # further names that a phone may take, and the seat of each
        self._game = 0  # whose seats they are
        self._away: set[str] = set()  # those that the computer plays
        self._dealt = False  # phones have been invited to take the seats of a game
        self._hung: tuple[str, Pack] | None = None
        self._kept: tuple[str, Sitting] | None = None
        self._prompt, self._quiet_since, self._too_soon = -1, 0.0, False  # for the giver of a card

    def open(self, first: bool) -> tuple[Line, ...]:
        """Serves whatever the table has asked for by now. Returns what to say of it."""
        evening, lines = self._evening, list[Line]()
        try:
            if evening.plan.screen and not self.server:
                lines += self._serve()
                lines += self._invite_screen()
            if evening.plan.phones and not (self._dealt if evening.match else self.playable):
                lines += self._serve()
                lines += self._invite_phones()
        except Trouble as trouble:
            if first:
                raise
            evening.choose(phones=False)
            return self._host.notice("phones.failed", reason=str(trouble)).lines
        return tuple(lines)

    @property
    def join(self) -> dict[str, str] | None:
        """How a phone does so."""
        return {"url": self.server.url, "code": self.server.code} if self.server and self.playable else None

    def square(self) -> str:
        return self.server.square_svg() if self.server else ""

    def take(self, message: FromPhone) -> Reply:
        host, evening = self._host, self._evening
        if not (
            seat := self._phones.get(message.seat)
        ):  # it has gone, or changed its name, since the phone sent this
            return Reply(heeded=False)
        if isinstance(message, Touch):
            if self._too_soon and phone.pounces(evening, message.text):
                return replace(host.notice("phones.too-soon", to=seat, seat=evening.game.turn), heeded=True)
            return host.touched(seat, message.text, message.prompt)
        self._invited = None
        evening.choose(phones=True, phoneless=self._phoneless())
        if not self._dealt:
            return host.notice("phones.helper-joined") if isinstance(message, Joined) else Reply()
        who = message.seat if message.seat in self._others else seat
        return host.notice("phones.joined" if isinstance(message, Joined) else "phones.left", seat=who)

    def tick(self, speaking: bool) -> Reply | None:
        """Time has passed. `speaking`: the host has not finished its reply."""
        now = time.monotonic()
        if speaking:
            self._quiet_since = now
        fair_moment = CARD_LANDS + courtesy.grace(self._evening) * self._host.leisure
        if self._too_soon and now - self._quiet_since >= fair_moment:
            self._too_soon = False
            self._show()
        if self._invited is not None and now - self._invited > JOIN_WITHIN:
            self._invited = None
            self._evening.choose(phones=False)  # so that a new game offers the other ways
            return self._host.notice("phones.nobody")
        return None

    def send(self, reply: Reply) -> None:
        server = self.server
        if not server:
            return
        if self._prompt != self._host.prompt:
            self._prompt, self._quiet_since, self._too_soon = self._host.prompt, time.monotonic(), True
        self._captions.note(reply)
        if self._evening.match:
            self._follow_game(server)
        elif self.playable and not self._dealt:
            self._seat_helpers(server)
        for news in reply.news:
            if isinstance(news, FreeSeat):
                server.free(news.partner or self._evening.name(news.seat))
        self._evening.choose(phoneless=self._phoneless())
        lines = (
            screen.spelling_lines(self._evening)
            if reply.lines and screen.spelling(self._evening)
            else reply.lines
        )
        for name, seat in self._phones.items():
            for line in paragraphs([line for line in lines if line.to in (None, seat)]):
                server.tell(name, line.written, line.to is not None)
        self._show()
        self._remember(server)

    def close(self) -> None:
        if not self.server:
            return
        evening, phrase = self._evening, self._evening.wording.uncounted().phrase
        saved = evening.match and not evening.game.over and self._host.saving
        title, goodbye = phrase("phones.no-game"), phrase("phones.goodbye")
        scene = {
            "game": title,
            "heading": goodbye,
            "closed": phrase("phones.saved" if saved else "phones.closed"),
        }
        for name in self._phones:
            self.server.show(name, phone.blank(title, goodbye, self._host.prompt) | {"scene": scene})
        self.server.show_table(self._captions.page(scene) | {"hand": []})
        self.server.close()

    def _serve(self) -> tuple[Line, ...]:
        """Returns anything that the table should know."""
        from ..phones.server import Phones
        from . import page_pictures

        if self.server:
            return ()
        try:
            known, notes = sittings.load(), Reply()
        except BadInput as error:
            known, notes = {}, self._host.notice("fault.sittings", reason=str(error))
        earlier = known.get(sittings.name(self._saved)) if self._saved and not self._evening.games else None
        try:
            self.server = Phones((), self._post, self._address, earlier)
        except Trouble as trouble:
            if self._address or self._evening.plan.phones or isinstance(trouble, BadInput):
                raise
            self.server = Phones((), self._post, "127.0.0.1", earlier)  # a screen can do without a network
        self.server.hang(page_pictures.pictures())
        return notes.lines

    def _invite_screen(self) -> tuple[Line, ...]:
        server = self.server
        assert server
        if self._qr:
            print(f"{server.url}/table#{server.code}", flush=True)
        return self._invite(Say("phones.screen", url=f"{server.url}/table", code=" ".join(server.code)))

    def _invite_phones(self) -> tuple[Line, ...]:
        server = self.server
        assert server
        self.playable = True
        if self._qr:
            click.echo(server.qr())  # it leaves the colours out of a pipe, and makes them work on Windows
        invitation = self._invite(Say("phones.open", url=server.url, code=" ".join(server.code)))
        if not self._evening.match:
            return invitation
        if self._evening.games:  # any saved game was turned down
            server.seat(())
        self._dealt = True
        self._follow_game(server)
        self._invited = None if server.joined else time.monotonic()
        return (self._host.notice("phones.kept").lines if server.joined else ()) + invitation

    @property
    def _phones(self) -> dict[str, str]:
        """Each name that a phone may take, and the seat that it speaks for."""
        return self._others | {name: seat for seat, name in self._names.items()}

    def _phoneless(self) -> bool:
        joined = {self._phones.get(name) for name in self.server.joined} if self.server else set()
        return bool(joined) and not joined >= self._names.keys() - self._away

    def _seat_helpers(self, server: "Phones") -> None:
        """Before there are any seats, there is always one place free, from which to answer set-up."""
        title, taken = self._evening.wording.uncounted().phrase("phones.helper"), sorted(server.joined)
        free = next(name for n in count(1) if (name := title + f" ({n})" * (n > 1)) not in taken)
        self._others = {name: name for name in (*taken, free)}
        server.seat([*self._others])

    def _invite(self, invitation: Say) -> tuple[Line, ...]:
        self._evening.note(
            Invitations((invitation, *(x for x in invitations(self._evening) if x.key != invitation.key)))
        )
        return tuple(self._evening.narrator.words(invitation))

    def _follow_game(self, server: "Phones") -> None:
        from . import page_pictures

        evening, game = self._evening, self._evening.game
        if self._hung != (game.name, game.pack):
            self._hung = game.name, game.pack
            server.hang(page_pictures.pictures(*self._hung))
        if self._dealt:
            seats = {seat: game.sitting(seat) for seat in evening.people}
            for old, name in self._names.items():
                if heir := self._heir(old, seats):
                    server.rename(name, game.names[heir])
            self._seats, self._game, self._away = seats, evening.games, set(game.computers)
            self._names = {seat: game.names[seat] for seat in seats}
            self._others = {name: seat for seat, people in seats.items() for name in people[1:]}
            faces = screen.faces(evening)
            names = sorted(
                self._phones, key=lambda name: (game.seats.index(self._phones[name]), name in self._others)
            )
            server.seat(names, {name: faces[self._phones[name]] for name in names})

    def _heir(self, seat: str, seats: Seats) -> str | None:
        """Where a seat's phone goes: it stays with its hand through a game, and with its player after it."""
        if self._game != self._evening.games:
            return next(
                (other for other, people in seats.items() if self._seats[seat][0] in people[:1]), None
            )
        taken_over = seat in self._away and seats.get(seat) != self._seats[seat]
        return seat if seat in seats and not taken_over else None

    def _show(self) -> None:
        assert self.server
        scene = self._captions.scene()
        for name, seat in self._phones.items():
            page = phone.page(self._evening, seat, self._host.prompt, self._too_soon)
            self.server.show(name, page | {"scene": scene})
        self.server.show_table(self._captions.page(scene) | {"join": self.join})

    def _remember(self, server: "Phones") -> None:
        kept = self._evening.match and (sittings.name(self._evening.match), server.sitting)
        if kept and kept != self._kept:
            self._kept = kept
            with suppress(BadInput):  # the file is left alone, and `_serve` tells of it
                sittings.keep(*kept)

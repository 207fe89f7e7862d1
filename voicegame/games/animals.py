"""The New Game of Animals: the turn passes left; a bad ask forfeits it; a pool to draw from."""

from math import log
from typing import Any

from . import events as e
from . import moves as m
from .cards import Card, Pattern
from .game import Illegal
from .manners import Mannerly
from .seats import Setup
from .table import Deal
from .terms import Awaits, Faces, HouseRule, Reason

ALL_ANIMALS = Card("all", "animals")
LEAST_POOL = 6


class Animals(Mannerly):
    name = "animals"
    pattern = Pattern(
        "{family} {member}", lambda name: ("picture", *filter(str.isalpha, name)), extras=(ALL_ANIMALS,)
    )
    faces = Faces.LETTERS
    spelling = True
    fetches = True
    house_rules = frozenset({HouseRule.MANNERS, HouseRule.ROUNDS})

    def __init__(self, setup: Setup, deal: Deal | None) -> None:
        super().__init__(setup, deal)
        self.opener: str | None = None
        self.sought: Card | None = None  # known to be in the pool: the draw is on offer
        self._privileged = True
        self._to_skip: list[str] = []

    @classmethod
    def pile_size(cls, setup: Setup) -> int:
        return LEAST_POOL + (len(setup.pack.cards) + 1 - LEAST_POOL) % len(setup.seats)

    @classmethod
    def minutes(cls, setup: Setup) -> int:
        return round(len(setup.pack.families) * (9 * log(len(setup.seats)) - 4.3) / 4)

    @property
    def awaits(self) -> Awaits:
        if not self.opener:
            return Awaits.OPENER
        return Awaits.DRAW if self.sought else super().awaits

    @property
    def at_stake(self) -> Card | None:
        return self.sought or super().at_stake

    @property
    def may_draw(self) -> e.Missed | None:
        recent = (
            x
            for x in reversed(self.history)
            if isinstance(x, e.Asked | e.Missed | e.Drew | e.DealtRound | e.Lost)
        )
        last = next(recent, None)
        return last if self.followed and isinstance(last, e.Missed) else None

    def must_hold_part(self, seat: str) -> bool:
        return super().must_hold_part(seat) and not (self._privileged and seat == self.opener)

    def forfeits(self, fault: Illegal) -> bool:
        return fault.reason is not Reason.LAID or self.must_hold_part(self.turn)

    def report(self) -> dict[str, Any]:
        return super().report() | {"pile": self.table.pile}

    def _begin(self) -> None:
        if self.deal:
            self._open(next(seat for seat in self.seats if ALL_ANIMALS in self.deal.hands[seat]))

    def _open(self, seat: str) -> None:
        self.opener = self.turn = seat
        self._emit(e.Opened(seat))
        self._go_on(seat)

    def _take_stock(self) -> None:
        self.sought = None
        if self.opener:
            super()._take_stock()

    def _play(self, move: m.Move) -> None:
        match move:
            case m.Standing() | m.Finish():
                super()._play(move)
            case m.Start(seat) | m.SetTurn(seat) if not self.opener:
                self._open(seat)
            case m.Draw(count) if self.sought:
                self._draw_for(self.sought, count)
            case m.Draw(int(count)) if miss := self.may_draw:
                self._draw(miss.seat, count, miss.card)
                self._go_on(self.turn)
            case m.Pass() if self.sought:
                self._pass_left()
            case m.SetTurn():
                self.sought = None
                super()._play(move)
            case _ if self.awaits in (Awaits.OPENER, Awaits.DRAW):
                raise Illegal(Reason.NOT_NOW)
            case _:
                super()._play(move)

    def _miss(self, ask: m.Ask) -> None:
        nobody_has_it = all(ask.card in self.ledger.denied[other] for other in self.targets(self.turn))
        if nobody_has_it and self.table.pile and not self.followed:
            self.sought = ask.card
        else:
            self._pass_left()

    def _misread(self, seat: str) -> None:
        self._to_skip.append(seat)
        self._emit(e.Misread(seat))

    def _draw_for(self, card: Card, told: int | None) -> None:
        count = len(self.table.peek(card)) or told
        if not count or count > self.table.pile:
            raise Illegal(Reason.DRAW_COUNT)
        self._witness(e.Drew(self.turn, count, card), [card])
        self._draw(self.turn, count, card)
        self._pass_left()

    def _lose_turn(self, ask: m.Ask) -> None:
        self._pass_left()

    def _pass_left(self) -> None:
        self.sought, self._privileged = None, False
        self._go_on(self._next_after(self.turn))

    def _go_on(self, seat: str) -> None:
        self._lay_whole()
        if not self.ledger.in_play:
            self._end(self.leaders())
            return
        if seat != self.turn:
            self._privileged = False
        moved, self.turn = seat != self.turn, seat
        if moved and seat in self._to_skip:
            self._to_skip.remove(seat)
            self._emit(e.Skipped(seat))
            self._pass_left()
            return
        if not self.table.pile:
            self._tell_who_is_out()
            if self.table.size(seat) == 0 and self.targets(seat) and not self._all_in:
                self._pass_left()
            return
        if self.table.size(seat) == 0:
            self._draw(seat, 1)
            self._go_on(seat)
            return
        if not self.targets(seat):
            self._draw(seat, 1)
            self._pass_left()
            return

"""Please and thank-you, to the letter.

While thanks are owed the card is in the receiver's hand, the turn is theirs, and nothing is laid.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode

from . import events as e
from . import moves as m
from .asking import Asking
from .cards import Card
from .game import Doubt, Illegal
from .seats import Setup
from .table import Deal
from .terms import Awaits, Courtesy, Manners, Reason


@dataclass(frozen=True)
class Debt:
    giver: str
    card: Card
    forgotten: bool = False  # the giver has been offered the claim
    held: m.Ask | None = None  # the ask that was made instead of thanks


class Mannerly(Asking):
    def __init__(self, setup: Setup, deal: Deal | None) -> None:
        super().__init__(setup, deal)
        self.manners = {seat: setup.own_manners.get(seat, setup.manners) for seat in self.seats}
        self.debt: Debt | None = None
        self.to_remind: str | None = None  # owes thanks under gentle manners, which hold nothing up

    @property
    def awaits(self) -> Awaits:
        if self.debt:
            return Awaits.CLAIM if self.debt.forgotten else Awaits.THANKS
        return super().awaits

    @property
    def awaited(self) -> str:
        return self.debt.giver if self.debt and self.debt.forgotten else super().awaited

    @property
    def at_stake(self) -> Card | None:
        return self.debt.card if self.debt else super().at_stake

    @property
    def minds_manners(self) -> bool:
        return any(self.manners[seat] != Manners.OFF for seat in self.seats)

    @property
    def owes_thanks(self) -> bool:
        return not self.over and (self.awaits is Awaits.THANKS or bool(self.to_remind))

    @property
    def rematch(self) -> Setup:
        usual = mode(self.manners[seat] for seat in self.seats)
        own = {self.names[seat]: self.manners[seat] for seat in self.seats if self.manners[seat] != usual}
        return replace(super().rematch, manners=usual, own_manners=own)

    def choices(self, seat: str) -> list[m.Move]:
        return [] if self._thanks_end_the_turn else super().choices(seat)

    @property
    def _thanks_end_the_turn(self) -> bool:
        """Then no ask can be made in their place, since it might be the next player's."""
        return bool(self.debt) and self._after_hit(self.turn) != self.turn

    def _take_stock(self) -> None:
        self.debt = self.to_remind = None
        super()._take_stock()

    def _play(self, move: m.Move) -> None:
        debt = self.debt
        match move:
            case m.SetManners(level, seat):
                self.manners |= dict.fromkeys([seat] if seat else self.seats, level)
                if debt and self.manners[self.turn] != Manners.STRICT:
                    self._settle(debt)
            case m.Thank() if not debt:
                self.to_remind = None
            case m.Claim() if not debt:
                raise Illegal(Reason.NO_CLAIM)
            case m.Finish() | m.SetTurn():
                self.debt = None
                super()._play(move)
            case m.Correction() if debt:
                self._correct(move)
            case _ if debt and not isinstance(move, m.Standing):
                self._play_in_debt(move, debt)
            case _:
                super()._play(move)

    def _play_in_debt(self, move: m.Move, debt: Debt) -> None:
        match move:
            case m.Thank() if not debt.forgotten:
                self._emit(e.Thanked(self.turn))
                self._settle(debt)
            case m.Ask() if not debt.forgotten:
                if self._thanks_end_the_turn:
                    raise Illegal(Reason.NOT_NOW)
                if fault := self._check(move):
                    raise fault
                self._forget(replace(debt, held=move))
            case m.Lapse() if not debt.forgotten:
                self._forget(debt)
            case m.Claim(please):
                if not debt.forgotten:
                    self._forget(debt)
                self._claim(debt, please)
            case m.Waive() | m.Lapse():
                self._emit(e.Waived(self.turn, debt.card))
                self._settle(debt)
            case _:
                raise Illegal(Reason.TOO_LATE if isinstance(move, m.Thank) else Reason.NOT_NOW)

    def _put(self, ask: m.Ask) -> None:
        if self.to_remind and (self.to_remind == self.turn or self.setup.rounds):
            self._emit(e.Reminded(self.to_remind, Courtesy.THANKS))
        self.to_remind = None
        if self._polite(self.turn, ask.please):
            super()._put(ask)
        else:
            self._emit(e.Rude(self.turn, ask.target, ask.card))
            self._lose_turn(ask)

    def _polite(self, seat: str, please: bool) -> bool:
        if not please and self.manners[seat] == Manners.GENTLE:
            self._emit(e.Reminded(seat, Courtesy.PLEASE))
        return please or self.manners[seat] != Manners.STRICT

    def _receive(self, handed: e.Handed) -> None:
        self.turn, level = handed.seat, self.manners[handed.seat]
        self.debt = Debt(handed.giver, handed.card) if level == Manners.STRICT else None
        self.to_remind = handed.seat if level == Manners.GENTLE else None
        if not self.debt:
            super()._receive(handed)

    def _forget(self, debt: Debt) -> None:
        self.debt = replace(debt, forgotten=True)
        self._emit(e.Unthanked(self.turn, debt.giver))

    def _claim(self, debt: Debt, please: bool) -> None:
        if self._polite(debt.giver, please):
            back = e.TakenBack(self.turn, debt.giver, debt.card)
            self._insisting = True  # whatever else was heard meanwhile, this card was just handed over
            self._witness(back, [debt.card])
            self._emit(back)
            self._receive(back)
        else:
            self._emit(e.ClaimFailed(debt.giver, self.turn, debt.card))
            self._settle(debt)

    def _settle(self, debt: Debt) -> None:
        seat, since = self.turn, len(self.history)
        self.debt = None
        self._go_on(self._after_hit(seat))
        if debt.held and self.plays_on(seat, since):
            self._replaying = False  # the held ask may have been let drop
            with suppress(Illegal, Doubt):
                self._ask(debt.held)

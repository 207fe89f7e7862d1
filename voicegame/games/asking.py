"""The asking game that Happy Families and Animals both are: ask, answer, lay whole families.

Each says for itself who has the turn after a miss, what a bad ask costs, and how play goes on.
"""

from abc import abstractmethod
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Any, ClassVar

from . import events as e
from . import moves as m
from . import rounds
from .cards import WHOLE, Card
from .game import Doubt, Game, Illegal
from .seats import Setup
from .table import Deal
from .terms import Awaits, Reason, Shape


class Asking(Game):
    shape = Shape.ASKING
    spelling: ClassVar[bool] = False  # its families are words

    def __init__(self, setup: Setup, deal: Deal | None) -> None:
        super().__init__(setup, deal)
        self.laid: dict[str, str] = {}  # family to owner, in the order laid
        self.asked: m.Ask | None = None  # awaiting its answer, with real cards
        self.pool = 0  # counters staked, and those won, in a game that has them
        self.counters: dict[str, int] = {}
        self._out: set[str] = set()

    @property
    def awaits(self) -> Awaits:
        if self.asked:
            return Awaits.ANSWER
        return Awaits.MOVE if self.targets(self.turn) else Awaits.DECLARE

    @property
    def awaited(self) -> str:
        return self.asked.target if self.asked else self.turn

    @property
    def at_stake(self) -> Card | None:
        return self.asked.card if self.asked else None

    @property
    def has_next_part(self) -> bool:
        return False

    @property
    def may_draw(self) -> e.Missed | None:
        """The miss after which a table that is overheard may draw, unprompted and with the turn passed."""
        return None

    @property
    def one_ask_each(self) -> bool:
        return self._all_in and rounds.one_ask_each(self)

    @property
    def _all_in(self) -> bool:
        """Does a player with no cards keep her turn? She may then ask for any card."""
        return self.setup.rounds and not self.whole_families

    def must_hold_part(self, seat: str) -> bool:
        return not (self.whole_families or (self._all_in and not self.table.size(seat)))

    def sets(self, seat: str) -> list[str]:
        return [family for family, owner in self.laid.items() if owner == seat]

    def scores(self) -> dict[str, int]:
        return {seat: sum(self.pack[family].points for family in self.sets(seat)) for seat in self.seats}

    def leaders(self) -> list[str]:
        scores = self.scores()
        return [seat for seat in self.seats if scores[seat] == max(scores.values())]

    def targets(self, seat: str) -> list[str]:
        return [other for other in self.seats if other != seat and self.table.size(other) != 0]

    def wanted(self, seat: str) -> list[Card]:
        hand = Counter(self.table.hand(seat))
        families = {card.family for card in hand}
        lacking = self.ledger.in_play - hand
        return [card for card in lacking if card.family in families or not self.must_hold_part(seat)]

    def choices(self, seat: str) -> list[m.Move]:
        targets = tuple(self.targets(seat))
        return [ask for card in self.pack.sorted(self.wanted(seat)) for ask in _asks(card, targets)]

    def report(self) -> dict[str, Any]:
        return super().report() | {"sets": {seat: self.sets(seat) for seat in (*self.seats, *self.gone)}}

    def fault(self, ask: m.Ask) -> Illegal | None:
        """What is wrong with the card asked for, as far as the host can be sure."""
        card, in_play = ask.card, self.ledger.in_play
        if card not in self.ledger.pack.cards:
            return Illegal(Reason.WHOLE_FAMILY if self.whole_families else Reason.NO_SUCH_CARD, card)
        if self.setup.real and not self.whole_families:
            return None
        if card not in in_play:
            return Illegal(Reason.LAID, card)
        if self.table.hand(self.turn).count(card) == in_play[card] and not self._insisting:
            return Illegal(
                Reason.OWN_FAMILY if self.whole_families else Reason.OWN_CARD,
                card,
                secret=not self.whole_families,
            )
        if card not in self.wanted(self.turn) and not self.setup.real:
            return Illegal(Reason.NO_PART, card, secret=True)
        return None

    def forfeits(self, fault: Illegal) -> bool:
        """Does this fault cost the turn? Otherwise the ask is void."""
        return False

    def declarer(self, family: str) -> str:
        """Who is meant by "I have the Bun family": most likely whoever last got a card."""
        if family in self.laid and not self.whole_families:
            return self.laid[family]
        last = next((x for x in reversed(self.history) if isinstance(x, e.Handed | e.Missed | e.Drew)), None)
        gainers = (
            [x.seat for x in self.history[-6:] if isinstance(x, e.Drew)] if isinstance(last, e.Drew) else []
        )
        cards = self.ledger.pack[family].cards
        able = [
            seat
            for seat in (*gainers, *self.clockwise(self.turn))
            if seat not in self.gone and self.ledger.allows(e.Shown(seat, cards))
        ]
        return able[0] if able else self.turn

    @abstractmethod
    def _go_on(self, seat: str) -> None:
        """Gives this seat the turn, or the next that can play, or ends the game."""

    @abstractmethod
    def _lose_turn(self, ask: m.Ask) -> None: ...

    def _begin(self) -> None:
        self._go_on(self.turn)

    def _take_stock(self) -> None:
        self.asked = None
        self._go_on(self.turn)

    def _take_out(self, family: str) -> None:
        self.laid.pop(family, None)
        super()._take_out(family)

    def _play(self, move: m.Move) -> None:
        match move:
            case m.Ask() if not self.asked:
                self._ask(move)
            case m.Concede(m.Ask(card=card)):
                self._refuse(Illegal(Reason.CONCEDED, card))
            case m.Answer(has, misread) if self.asked:
                self._answer(self.asked, has, misread)
            case m.SetRounds(on):
                self.setup = replace(self.setup, rounds=on)
                if not self.over and self.awaits is Awaits.MOVE:
                    self._go_on(self.turn)
            case m.Finish():
                self.asked = None
                self._lay_whole()
                self._finish()
            case m.Correction():
                self._correct(move)
                if not self.asked:
                    self._go_on(self.turn)
            case _:
                super()._play(move)

    def _overhear(self, heard: m.Overheard) -> None:
        match heard.move:
            case m.Ask(card=card) as ask:
                if card.family in self.laid and not self.whole_families:
                    self._unlay(card.family, told=True)
                self._emit(e.Guessed(heard.odds))
                self._put(ask)
            case m.Declare(seat, family) if not self.whole_families:
                if family in self.laid:
                    self._unlay(family, told=True)
                self._lay(seat, family)
                self._go_on(self.turn)
            case move:
                self._play(move)

    def _check(self, ask: m.Ask) -> Illegal | None:
        """Raises if the ask is void or doubted; returns the fault if it is a forfeit."""
        if ask.target == self.turn:
            raise Illegal(Reason.SELF)
        if not self.setup.real and ask.target not in self.targets(self.turn):
            raise Illegal(Reason.OUT, seat=ask.target)
        if fault := self.fault(ask):
            if not self.forfeits(fault):
                raise fault
            return fault
        if self.setup.real:
            if ask.card not in self.ledger.in_play:
                self._unlay(ask.card.family)
            if self.table.size(ask.target) == 0:
                if not self._insisting:
                    raise Doubt([e.Out(ask.target)])
                self._emit(e.Forgot(sizes=True))
            self._witness(self._asking(ask), [ask.card])
        return None

    def _asking(self, ask: m.Ask) -> e.Asked:
        return e.Asked(self.turn, ask.target, ask.card, self.must_hold_part(self.turn))

    def _ask(self, ask: m.Ask) -> None:
        if fault := self._check(ask):
            self._refuse(fault)
        else:
            self._put(ask)

    def _refuse(self, fault: Illegal) -> None:
        if not self.forfeits(fault) or not fault.card:
            raise fault
        self._emit(e.Forfeited(self.turn), e.Faulted(self.turn, fault.reason, fault.card))
        self._lose_turn(m.Ask(self.turn, fault.card))

    def _put(self, ask: m.Ask) -> None:
        self._emit(self._asking(ask))
        has = self.table.holds(ask.target, ask.card)
        if has is None:
            self.asked = ask
        else:
            self._answer(ask, has)

    def _answer(self, ask: m.Ask, has: bool, misread: bool = False) -> None:
        event = (
            e.Handed(ask.target, self.turn, ask.card) if has else e.Missed(self.turn, ask.target, ask.card)
        )
        self._witness(event, [ask.card])
        self.asked = None
        self._emit(event)
        if misread:
            self._misread(ask.target)
        if isinstance(event, e.Handed):
            self._receive(event)
        else:
            self._miss(ask)

    def _receive(self, handed: e.Handed) -> None:
        self._go_on(self._after_hit(handed.seat))

    def _after_hit(self, seat: str) -> str:
        """Who plays on, now that this seat has a card. In rounds, taking one back does not jump the queue."""
        asker = rounds.last_to_go(self) if self.setup.rounds else seat
        return self._next_after(asker) if self.one_ask_each or asker != seat else seat

    def _next_after(self, seat: str) -> str:
        return rounds.next_seat(self, seat) if self._all_in else self.left_of(seat)

    def _miss(self, ask: m.Ask) -> None:
        self._lose_turn(ask)

    def _misread(self, seat: str) -> None:
        """A wrong answer, put right, costs nothing unless the game says so."""

    def _finish(self) -> None:
        self._end(self.leaders(), early=True)

    def _lay_whole(self) -> None:
        if self.whole_families or self._overhearing:
            return
        for seat in self.seats:
            for name, count in Counter(card.family for card in self.table.hand(seat)).items():
                if count == len(self.pack[name].cards) and self._accounted_for(seat, name):
                    self._lay(seat, name)

    def _lay(self, seat: str, family: str) -> None:
        self.laid[family] = seat
        self._emit(e.Laid(seat, family))

    def _accounted_for(self, seat: str, family: str) -> bool:
        """Once hands are miscounted, a family that nobody has named may have been laid in silence."""
        holder = self.ledger.holders[seat]
        return holder.size is not None or family in {*holder.part, *(card.family for card in holder.seen)}

    def _tell_who_is_out(self) -> None:
        out = [seat for seat in self.seats if self.table.size(seat) == 0 and not self._all_in]
        self._emit(*(e.Out(seat) for seat in out if seat not in self._out))
        self._out = set(out)

    def _correct(self, move: m.Correction) -> None:
        match move:
            case m.Declare(seat, family) if self.whole_families:
                self._show(seat, (Card(family, WHOLE),))
            case m.Declare(seat, family) if self.laid.get(family) != seat:
                if family in self.laid:
                    self._unlay(family)
                self._show(seat, self.pack[family].cards)
                if isinstance(move, m.PutDown):
                    self._lay(seat, family)
            case m.Undeclare(family) if family in self.laid and not self.whole_families:
                self._unlay(family, told=True)
            case m.Show(seat, card) if card in self.ledger.in_play:
                self._show(seat, (card,))
                self._misread(seat)
            case m.Count(seat, size):
                self._recount(seat, size, self.table.hand(seat))
            case m.SetTurn(seat):
                if self.table.size(seat) == 0 and not self._all_in:
                    self._emit(e.Forgot(sizes=True))
                self.turn, self.asked = seat, None
            case m.Declare():
                pass  # the umpire had worked it out already
            case _:
                raise Illegal(Reason.NOT_NOW)

    def _show(self, seat: str, cards: tuple[Card, ...]) -> None:
        self._witness(e.Shown(seat, cards), cards)
        self._emit(e.Shown(seat, cards))

    def _unlay(self, family: str, told: bool = False) -> None:
        seat, cards = self.laid[family], self.pack[family].cards
        if not (told or self._insisting):
            raise Doubt([e.Laid(seat, family)])
        del self.laid[family]
        self.milestones = tuple(x for x in self.milestones if x != e.Laid(seat, family))
        self._emit(e.Unlaid(seat, family))
        if self._overhearing:  # the odds on its cards still stand
            return
        self._emit(e.Forgot(cards))
        if not (self.followed or self.ledger.allows()) or set(cards) <= set(self.table.hand(seat)):
            self._emit(e.Forgot(cards, sizes=True))


@lru_cache(maxsize=4096)  # a big game would spend a third of its time making these afresh
def _asks(card: Card, targets: tuple[str, ...]) -> tuple[m.Ask, ...]:
    return tuple(m.Ask(target, card) for target in targets)

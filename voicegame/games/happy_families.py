"""Happy Families: the turn goes to whoever was asked; two parts; a pool of counters."""

from itertools import cycle
from math import log
from typing import Any

from . import events as e
from . import moves as m
from .cards import WHOLE, Card, Family, Pack, Pattern
from .knowledge.ledger import PILE, Ledger
from .manners import Mannerly
from .seats import Setup
from .table import Deal, DealtTable, Table
from .terms import HouseRule, Manners

STAKE = 3
SMALL_HANDS = {2: 7, 3: 6, 4: 5}  # with a pile to draw from


class HappyFamilies(Mannerly):
    name = "happy-families"
    pattern = Pattern("{member} {family}", lambda _: ("mr", "mrs", "master", "miss"), own_members=True)
    usual_manners = Manners.STRICT
    house_rules = frozenset({HouseRule.MANNERS, HouseRule.FIRST_PART_ONLY, HouseRule.DRAW, HouseRule.ROUNDS})

    def __init__(self, setup: Setup, deal: Deal | None) -> None:
        super().__init__(setup, deal)
        self.part = 1
        self.pool = STAKE * len(self.seats)
        self.counters = dict.fromkeys(self.seats, 0)

    @classmethod
    def pile_size(cls, setup: Setup) -> int:
        cards, seats = len(setup.pack.cards), len(setup.seats)
        return cards - seats * min(SMALL_HANDS.get(seats, 4), cards // (seats + 1)) if setup.draw else 0

    @classmethod
    def has_pile(cls, setup: Setup) -> bool:
        return setup.draw

    @classmethod
    def too_few(cls, setup: Setup) -> bool:
        """With two seats and no pile, no ask can miss."""
        return len(setup.seats) < (2 if setup.draw else 3)

    @classmethod
    def minutes(cls, setup: Setup) -> int:
        asks = len(setup.pack.families) * (6 * log(len(setup.seats)) - 2.4) + cls.pile_size(setup)
        return round(asks * (0.85 if setup.first_part_only else 1) / 4)

    @property
    def whole_families(self) -> bool:
        return self.part == 2

    @property
    def has_next_part(self) -> bool:
        """Between two it would be no game, so our variant for two does without it."""
        duel = self.setup.draw and len(self.seats) == 2
        return self.part == 1 and not self.setup.first_part_only and not duel

    def sets(self, seat: str) -> list[str]:
        if self.part == 1:
            return super().sets(seat)
        if seat in self.gone:  # what it laid before it left has no place in Part Two
            return [family for family in super().sets(seat) if family not in self.ledger.pack]
        return [card.family for card in self.ledger.likely(seat)]

    def report(self) -> dict[str, Any]:
        report = super().report() | {"part": self.part, "pool": self.pool, "counters": dict(self.counters)}
        if self.setup.draw:
            report["pile"] = self.table.pile
        if self.part == 2:
            report["hands"] = {seat: [] for seat in (*self.seats, *self.gone)}
        return report

    def _miss(self, ask: m.Ask) -> None:
        if self.table.pile:
            self._draw(self.turn, 1)
        super()._miss(ask)

    def _lose_turn(self, ask: m.Ask) -> None:
        self._go_on(self._next_after(self.turn) if self.setup.rounds else ask.target)

    def _deal_round(self, seat: str, others: tuple[str, ...], cards: tuple[Card, ...]) -> None:
        if self.part == 1:
            super()._deal_round(seat, others, cards)
            return
        families = cards or tuple(self.ledger.likely(seat))
        self.table.deal_round(seat, {other: families[n :: len(others)] for n, other in enumerate(others)})
        self._emit(e.DealtRound(seat, others), *map(e.Inherited, cycle(others), (x.family for x in families)))

    def _sizes_without(self, family: str) -> dict[str, int]:
        """Everyone knows who has each whole family, even with real cards."""
        if self.part == 1:
            return super()._sizes_without(family)
        return {seat: len(set(self.sets(seat)) - {family}) for seat in self.seats}

    def _go_on(self, seat: str) -> None:
        self._lay_whole()
        playing = [other for other in self.clockwise(seat) if self.table.size(other) != 0]
        empty = [other for other in self.clockwise(seat) if other not in playing]
        if self.part == 1 and not self.ledger.in_play:
            self._close_part_one()
        elif self.part == 2 and (len(playing) == 1 or not self.ledger.in_play):
            self._win(playing or self.leaders())
        elif empty and self.table.pile:
            self._draw(empty[0], 1)
            self._go_on(seat)
        else:
            self._tell_who_is_out()
            self.turn = playing[0] if playing and not self._all_in else seat

    def _close_part_one(self) -> None:
        leaders = self.leaders()
        if not self.has_next_part or not self.sets(leaders[0]):
            self._win(leaders)
            return
        share = self._pay(leaders, self.pool // 2)
        self._emit(e.PartOneWon(tuple(leaders), self.scores()[leaders[0]], share))
        order = list(self.laid)
        opener = min(leaders, key=lambda seat: order.index(self.sets(seat)[-1]))
        self._deal_families()
        if self.targets(opener):
            self._emit(e.PartTwoBegun())
        self._go_on(opener)

    def _deal_families(self) -> None:
        """Part Two is the same game, played with a pack in which each family is one card."""
        pack = Pack(
            tuple(Family(name, (WHOLE,)) for name in self.laid if self.laid[name] not in self.gone),
            self.pack.label,
        )
        hands = {seat: tuple(Card(name, WHOLE) for name in self.sets(seat)) for seat in self.seats}
        ledger = Ledger(
            pack, {seat: len(hand) for seat, hand in hands.items()} | dict.fromkeys([*self.gone, PILE], 0)
        )
        ledger.gone = frozenset(self.gone)
        ledger = ledger.after(e.Shown(seat, hand) for seat, hand in hands.items())
        self.table = Table(ledger) if self.setup.real else DealtTable(ledger, Deal(hands))
        self.part, self._out = 2, set()

    def _finish(self) -> None:
        self._win(self.leaders(), early=True)

    def _win(self, winners: list[str], early: bool = False) -> None:
        self._pay(winners, self.pool)
        self._end(winners, early)

    def _pay(self, seats: list[str], counters: int) -> int:
        share = counters // len(seats)
        for seat in seats:
            self.counters[seat] += share
            self.pool -= share
        return share

"""Go Fish: ask for a card by rank and suit. After a miss, draw one, and the turn passes left."""

from . import moves as m
from .cards import Pattern
from .manners import Mannerly
from .seats import Setup
from .terms import HouseRule

HAND = 5


class GoFish(Mannerly):
    name = "go-fish"
    pattern = Pattern("{family} of {member}", lambda _: ("clubs", "diamonds", "hearts", "spades"))
    house_rules = frozenset({HouseRule.MANNERS})

    @classmethod
    def pile_size(cls, setup: Setup) -> int:
        return max(len(setup.pack.cards) - HAND * len(setup.seats), 0)

    @classmethod
    def minutes(cls, setup: Setup) -> int:
        return 2 * len(setup.pack.families)

    def _lose_turn(self, ask: m.Ask) -> None:
        if self.table.pile:
            self._draw(self.turn, 1)
        self._go_on(self.left_of(self.turn))

    def _go_on(self, seat: str) -> None:
        self._lay_whole()
        empty = [other for other in self.seats if self.table.size(other) == 0]
        if not self.ledger.in_play:
            self._end(self.leaders())
        elif empty and self.table.pile:
            self._draw(empty[0], 1)
            self._go_on(seat)
        else:
            self._tell_who_is_out()
            self.turn = next((other for other in self.clockwise(seat) if other not in empty), seat)

"""A party's clock. The host has none of its own: the loop tells it the time."""

from contextlib import suppress
from dataclasses import dataclass, replace

from ...errors import BadInput
from ...games.catalogue import GAMES
from ...games.game import Game
from ...games.seats import Setup
from ...games.terms import Awaits
from .plan import check_size

LONGEST = 600  # minutes
FEWEST_FAMILIES = 3
CLOSING = 20.0  # seconds that the end of a game takes to tell
OVERTIME = 10.0  # seconds allowed for a card that is changing hands


@dataclass(frozen=True)
class Clock:
    allowed: float  # seconds
    began: float | None = None
    left: float = float("inf")
    called: bool = False  # the last round

    def at(self, now: float) -> "Clock":
        """One that was saved goes on from what it had left."""
        began = now - (self.allowed - self.remaining) if self.began is None else self.began
        return replace(self, began=began, left=self.allowed - (now - began))

    @property
    def remaining(self) -> float:
        return min(self.left, self.allowed)

    @property
    def up(self) -> bool:
        """It is a little early, so that the result and the prizes are told in time."""
        return self.left <= min(self.allowed / 20, CLOSING)

    @property
    def last_round(self) -> bool:
        return self.left <= min(max(self.allowed / 5, 20), 90)

    def due(self, game: Game) -> bool:
        """Has it something to say, and is this a fair moment for it?"""
        busy = game.awaits in (Awaits.THANKS, Awaits.CLAIM, Awaits.ANSWER) and self.left > -min(
            OVERTIME, self.allowed / 20
        )
        return not (game.over or busy) and (self.up or (self.last_round and not self.called))

    def fitted(self, setup: Setup) -> Setup:
        """The biggest game that should end in time, or else the smallest that can be dealt."""
        rules, minutes = GAMES[setup.game], self.remaining / 60
        by_worth = [family.name for family in sorted(setup.pack.families, key=lambda family: -family.points)]
        for size in range(len(by_worth) - 1, FEWEST_FAMILIES - 1, -1):
            if rules.minutes(setup) <= minutes:
                break
            with suppress(BadInput):
                check_size(smaller := replace(setup, pack=setup.pack.without(by_worth[size:])))
                setup = smaller
        return setup

"""Have the voices been put down to the wrong seats?

One wrong guess early on can swap two voices. Where the turn passes left and nobody said who began, it can
put every voice some seats out. The voices that the account learns then agree with it. Only names give it
away: nobody asks herself for a card, and whoever is asked answers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

import numpy as np

from ..language.intents import Kind
from ..understand.cues import Cue
from .voices import Likeness

ANSWERS = (Kind.NOT_AT_HOME, Kind.HERE_YOU_ARE, Kind.YES, Kind.NO)
UNOPENED = 0.3  # the odds on being so many seats out, against being right, if nobody said who began
LEAST = 0.005  # on all the ways of being wrong together, so that each can still be found out later
ENOUGH = 8.0
MISHEARD_NAME = 0.05
MISHEARD_VOICE = 0.3  # beside an average likeness of 1


@cache
def _orders(size: int) -> list[tuple[int, ...]]:
    """The real seat of each voice: as supposed, then moved round the table, then with two swapped."""
    moved = [tuple((n + out) % size for n in range(size)) for out in range(size)]
    swapped = [tuple({a: b, b: a}.get(n, n) for n in range(size)) for a, b in combinations(range(size), 2)]
    return [*dict.fromkeys(moved + swapped)]


@dataclass(frozen=True)
class WrongSeats:
    odds: tuple[float, ...] = ()  # on each of the `_orders`
    asked: Mapping[str, float] = field(default_factory=dict)  # whom the line before named

    @classmethod
    def unopened(cls, seats: Sequence[str]) -> "WrongSeats":
        size = len(seats)
        return cls((1.0, *(UNOPENED * (n < size) for n in range(1, len(_orders(size))))))

    @property
    def chance(self) -> float:
        return 1 - 1 / sum(self.odds) if self.odds else 0.0

    def real_seats(self, seats: Sequence[str]) -> dict[str, str] | None:
        """Whose each seat's voice really is, once it is sure that some are wrong."""
        sure = next((n for n, odds in enumerate(self.odds) if odds > ENOUGH * (sum(self.odds) - odds)), 0)
        return (
            {seat: seats[n] for seat, n in zip(seats, _orders(len(seats))[sure], strict=True)}
            if sure
            else None
        )

    def after(self, cues: Sequence[Cue], likeness: Likeness) -> "WrongSeats":
        kind, voice, orders = cues[0].kind, np.array([*likeness.values()]), np.array(_orders(len(likeness)))
        names = cues[0].names if kind in (Kind.ASK, Kind.THANKS) else self.asked if kind in ANSWERS else {}
        own = np.array([names.get(seat, 0) for seat in likeness])[orders] @ (voice / voice.sum())
        fits = own * len(voice) + MISHEARD_VOICE if kind in ANSWERS else 1 - own + MISHEARD_NAME
        before = np.array(self.odds) if self.odds else np.eye(len(orders))[0]
        odds = (before * fits / fits[0]).clip(LEAST / len(orders))
        return WrongSeats(tuple(odds.tolist()), cues[0].names if len(cues) == 1 and kind is Kind.ASK else {})

"""Has every voice been taken for a neighbour's?

Where the turn passes left and nobody said who began, an account can be some seats out from the first ask, and
the voices that it learns then agree with it. Only names give it away: nobody asks herself for a card, and
whoever is asked answers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..language.intents import Kind
from ..understand.cues import Cue
from .voices import Likeness

ANSWERS = (Kind.NOT_AT_HOME, Kind.HERE_YOU_ARE, Kind.YES, Kind.NO)
AT_FIRST = 0.3  # the odds on each way of being out, against being right
LEAST = 0.001  # so that it can still be found out later
ENOUGH = 8.0
MISHEARD_NAME = 0.05
MISHEARD_VOICE = 0.3  # beside an average likeness of 1


@dataclass(frozen=True)
class Askew:
    odds: tuple[float, ...] = ()  # that each voice is really that of the seat 0, 1, 2 ... to its left
    asked: Mapping[str, float] = field(default_factory=dict)  # whom the line before named

    @classmethod
    def of(cls, seats: Sequence[str]) -> "Askew":
        return cls((1.0, *[AT_FIRST] * (len(seats) - 1)))

    @property
    def chance(self) -> float:
        return 1 - 1 / sum(self.odds) if self.odds else 0.0

    @property
    def seats_out(self) -> int:
        """How many, once that is sure."""
        return next((n for n, odds in enumerate(self.odds) if odds > ENOUGH * (sum(self.odds) - odds)), 0)

    def after(self, cues: Sequence[Cue], likeness: Likeness) -> "Askew":
        if not (self.odds and cues):
            return self
        kind, voice = cues[0].kind, np.array([*likeness.values()])
        names = cues[0].names if kind in (Kind.ASK, Kind.THANKS) else self.asked if kind in ANSWERS else {}
        named = np.array([names.get(seat, 0) for seat in likeness])
        own = np.array([np.roll(voice / voice.sum(), n) @ named for n in range(len(voice))])
        fits = own * len(voice) + MISHEARD_VOICE if kind in ANSWERS else 1 - own + MISHEARD_NAME
        odds = (self.odds * fits / fits[0]).clip(LEAST)
        return Askew(tuple(odds.tolist()), cues[0].names if len(cues) == 1 and kind is Kind.ASK else {})

    def straightened(self) -> "Askew":
        odds = np.roll(self.odds, -self.seats_out)
        return replace(self, odds=tuple((odds / odds[0]).tolist()))

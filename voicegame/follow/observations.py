"""What an account of the game has noticed, and what it has only guessed."""

from dataclasses import dataclass, field

from ..games import events as e
from ..understand.heard import Sound


@dataclass(frozen=True)
class Observation:
    """Something in the latest utterance that may be worth saying, if the host is sure of it."""


@dataclass(frozen=True)
class TurnPassed(Observation):
    pass


@dataclass(frozen=True)
class NoPlease(Observation):
    seat: str


@dataclass(frozen=True)
class NoThanks(Observation):
    seat: str
    giver: str = field(compare=False)


@dataclass(frozen=True)
class Denial(Observation):
    """ "Not at home", of a card that was surely handed to that seat."""

    handed: e.Handed


@dataclass(frozen=True)
class Guessed:
    """A family that is taken to be down, though it was not heard declared by anyone in particular."""

    chance: float = 0.0  # that it is, and with that owner
    voice: Sound | None = None  # that declared it, before any voice was known

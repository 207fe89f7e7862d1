"""One account of a game: a match as it may have gone, and how likely that is."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ..games import events as e
from ..games import moves as m
from ..games.match import Match
from ..understand.heard import Sound
from .voices import Lean, Voices


@dataclass(frozen=True)
class Remark:
    """Something in the latest utterance that may be worth saying, if the host is sure of it."""


@dataclass(frozen=True)
class TurnPassed(Remark):
    pass


@dataclass(frozen=True)
class NoPlease(Remark):
    seat: str


@dataclass(frozen=True)
class NoThanks(Remark):
    seat: str
    giver: str


@dataclass(frozen=True)
class Denial(Remark):
    """ "Not at home", of a card that was surely handed to that seat."""

    handed: e.Handed


@dataclass(frozen=True)
class Guessed:
    """A family that is taken to be down, though it was not heard declared by anyone in particular."""

    chance: float = 0.0  # that it is, and with that owner
    voice: Sound | None = None  # that declared it, before any voice was known


_after = lru_cache(maxsize=256)(Match.after)  # each version of an utterance tries the same unheard moves


@dataclass(frozen=True)
class Account:
    """Its newest moves are played only when `match` is needed, since most accounts are dropped unplayed."""

    earlier: Match
    moves: tuple[m.Move, ...] = ()
    weight: float = 1.0
    remarks: tuple[Remark, ...] = ()
    voices: Voices = field(default_factory=Voices)
    lean: Lean = field(default_factory=dict)  # whose voice the latest utterance sounds like
    speaker: str | None = None  # and whose it was; None if it was only talk
    retake: Match | None = None  # before the latest ask or answer, which may be said again differently
    hushed: bool = False  # a card was surely handed over, and not a sound has come since
    guessed: dict[str, Guessed] = field(default_factory=dict)  # by family

    @cached_property
    def match(self) -> Match:
        return _after(self.earlier, self.moves) if self.moves else self.earlier

    @property
    def game(self) -> Any:
        return self.match.game

    @property
    def last(self) -> m.Move | None:
        step = self.match.latest
        return step.plain if step else None

    def then(self, chance: float, *moves: m.Move, **changes: Any) -> "Account":
        heard = tuple(x if isinstance(x, m.Overheard) else m.Overheard(x) for x in moves)
        return self.but(**{"earlier": self.match, "moves": heard, "weight": self.weight * chance} | changes)

    def but(self, **changes: Any) -> "Account":
        """As `dataclasses.replace`, which is too slow for the hundreds made at each utterance."""
        twin = object.__new__(Account)
        vars(twin).update(vars(self), **changes)
        vars(twin).pop("match", None)
        return twin

    def said(self, seat: str, *remarks: Remark) -> "Account":
        return self.but(speaker=seat, remarks=(*self.remarks, *remarks))

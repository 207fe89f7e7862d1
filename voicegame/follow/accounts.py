"""One account of a game: a match as it may have gone, and how likely that is."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ..games import moves as m
from ..games.match import Match
from .observations import Guessed, Observation
from .voices import Likeness, Voices

_after = lru_cache(maxsize=256)(Match.after)  # each version of an utterance tries the same unheard moves


@dataclass(frozen=True)
class Account:
    """Its newest moves are played only when `match` is needed, since most accounts are dropped unplayed."""

    earlier: Match
    moves: tuple[m.Move, ...] = ()
    weight: float = 1.0
    observations: tuple[Observation, ...] = ()
    voices: Voices = field(default_factory=Voices)
    likeness: Likeness = field(default_factory=dict)  # whose voice the latest utterance sounds like
    speaker: str | None = None  # and whose it was; None if it was only talk
    retake: Match | None = None  # before the latest ask or answer, which may be said again differently
    # A card was handed over, and nothing since can have been a thank-you: how clearly all that was heard.
    unthanked: float = 0.0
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

    def said(self, seat: str, *observations: Observation) -> "Account":
        return self.but(speaker=seat, observations=(*self.observations, *observations))
